"""Keeps a game's rules, and cells such as "As Swamp", pointing at a thing that is renamed or copied."""

import json
from collections.abc import Callable

from terrain_analysis.drafting.sheet import EFFECTS, Sheet
from terrain_analysis.model.names import alternatives
from terrain_analysis.rules.game import Game
from terrain_analysis.rules.naming import terrains_called, terrains_printed

TERRAIN_TESTS = ("terrain", "with", "without")


def reword_rules(sheet: Sheet, keys: tuple[str, ...], reword: Callable[[str], list[str]]) -> None:
    """Replace each word under these tests by the words that ``reword`` gives for it."""
    for rule in sheet.tables["rules"]:
        test = json.loads(rule["test"])
        for key in test.keys() & set(keys):
            test[key] = list(dict.fromkeys(new for word in test[key] for new in reword(word)))
        rule["test"] = json.dumps(test, ensure_ascii=False)


def repoint(sheet: Sheet, game: Game, old: str, new: str) -> None:
    """``game`` is the chart before the terrain was renamed."""

    def target(words: str) -> str:
        if whole := terrains_printed(game, words):
            return new if whole[0] == old else words
        parts = [new if terrains_called(game, part)[:1] == [old] else part for part in alternatives(words)]
        return " or ".join(parts) if new in parts else words

    for rule in sheet.tables["rules"]:
        if rule["action"] in ("treat_as", "include"):
            rule["target"] = target(rule["target"])
    for row in (row for table in EFFECTS for row in sheet.tables[table] if row["target"]):
        if (words := target(row["target"])) != row["target"]:
            row.update(target=words, among=0)
