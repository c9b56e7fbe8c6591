"""Keeps a game's rules, notes and cells such as "As Swamp" pointing at what is renamed or copied."""

import json
from collections.abc import Callable

from terrain_analysis.drafting.sheet import EFFECTS, Sheet
from terrain_analysis.model.names import alternatives, bare, fold, listed
from terrain_analysis.model.schema import Row
from terrain_analysis.notation.sentences.tokens import stems
from terrain_analysis.rules.game import Game
from terrain_analysis.rules.naming import terrains_called, terrains_printed

TERRAIN_TESTS = ("terrain", "with", "without", "with_other_than")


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
        if old in (cited := json.loads(rule.get("note_text") or "{}")):  # The note in the terrain's own row.
            rule["note_text"] = json.dumps(
                {new if k == old else k: v for k, v in cited.items()}, ensure_ascii=False
            )
        if rule["action"] in ("treat_as", "include", "no_dearer_than"):
            rule["target"] = target(rule["target"])
    for row in (row for table in EFFECTS for row in sheet.tables[table] if row["target"]):
        if (words := target(row["target"])) != row["target"]:
            row.update(target=words, among=0)


def names_in_notes(sheet: Sheet, rows: list[Row]) -> list[str]:
    """Those names of a terrain, unit or weather that the notes may be using."""
    texts = [note["text"] or "" for note in sheet.tables["notes"] if note["kind"] != "title"]
    said = set(stems(" ".join(texts + [row["value"] or "" for row in sheet.tables["properties"]])))
    names = (
        name
        for row in rows
        for name in (*(row.get(key) for key in ("terrain", "label", "name")), *listed(row.get("aliases")))
    )
    return [
        bare(name).replace(",", "/")
        for name in dict.fromkeys(filter(None, names))
        if any(set(stems(part)[:1]) & said for part in alternatives(bare(name)))
    ]


def add_aliases(rows: list[Row], names: list[str]) -> None:
    for row in rows:
        row["aliases"] = ",".join(dict.fromkeys([*listed(row.get("aliases")), *names])) or None


def release_name(rows: list[Row], name: str) -> None:
    """A name that is given anew no longer means what once had it."""
    for row in rows:
        if fold(name) in map(fold, aliases := listed(row.get("aliases"))):
            row["aliases"] = ",".join(alias for alias in aliases if fold(alias) != fold(name)) or None
