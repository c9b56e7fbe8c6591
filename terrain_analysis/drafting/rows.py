"""Adding, renaming, classing, moving and removing a draft's terrains."""

import re
from collections.abc import Sequence

from terrain_analysis.drafting.references import (
    TERRAIN_TESTS,
    add_aliases,
    names_in_notes,
    release_name,
    repoint,
    reword_rules,
)
from terrain_analysis.drafting.sheet import EFFECTS, Sheet, new_row
from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.schema import TERRAIN_CLASSES, Row, empty_tables
from terrain_analysis.model.vocabulary import terrain_class
from terrain_analysis.reading import choose_clear_terrain, classify_terrains
from terrain_analysis.rules.game import Game
from terrain_analysis.rules.naming import terrains_printed

_WITH_TERRAIN = (*EFFECTS, "terrains", "properties", "findings", "sentences")


def add(sheet: Sheet, name: str) -> None:
    release_name(sheet.tables["terrains"], name)
    alone = empty_tables() | {"terrains": [new_row("terrains", terrain=name)]}
    classify_terrains(alone)
    sheet.tables["terrains"] += alone["terrains"]
    kind = alone["terrains"][0]["terrain_class"].replace("_", " ")
    # The reader's own message would send the designer to a profile.
    message = f"{name!r} is not a terrain that the vocabulary knows, so its class is {kind}. Set its class."
    sheet.tables["findings"] += [finding | {"message": message} for finding in alone["findings"]]
    _settle_clear(sheet)


def copy(sheet: Sheet, game: Game, old: str, name: str) -> None:
    sheet.tables["terrains"].append(sheet.terrains[old] | {"terrain": name, "label": name, "aliases": None})
    add_aliases([sheet.terrains[name]], names_in_notes(sheet, [sheet.terrains[old]]))
    for table in (*EFFECTS, "properties", "sentences"):
        sheet.tables[table] += [
            row | {"terrain": name} for row in sheet.tables[table] if row["terrain"] == old
        ]
    reword_rules(sheet, TERRAIN_TESTS, lambda word: [word, name] if old in _meant(game, word) else [word])


def rename(sheet: Sheet, game: Game, old: str, new: str) -> None:
    def reword(word: str) -> list[str]:
        meant = _meant(game, word)
        return [new if name == old else name for name in meant] if old in meant else [word]

    reword_rules(sheet, TERRAIN_TESTS, reword)
    repoint(sheet, game, old, new)
    add_aliases([sheet.terrains[old]], names_in_notes(sheet, [sheet.terrains[old]]))
    release_name(sheet.tables["terrains"], new)
    sheet.drop_findings("class", terrain=old)
    for row in (row for table in _WITH_TERRAIN for row in sheet.tables[table] if row.get("terrain") == old):
        row["terrain"] = new
    if sheet.facts["clear_terrain"] == old:
        sheet.facts["clear_terrain"] = new
    row = sheet.terrains[new]
    row["label"] = new
    # A class that only the old name gave goes with it, unless the vocabulary has nothing to say of the new.
    if row["terrain_class"] == (terrain_class(old) or "other") and (found := terrain_class(new)):
        set_kind(sheet, new, found, None)


def remove(sheet: Sheet, name: str) -> None:
    if len(sheet.terrains) == 1:
        raise ChartError(f"{name} is the draft's only terrain. Add another before you remove it.")
    for table in _WITH_TERRAIN:
        sheet.tables[table] = [row for row in sheet.tables[table] if row.get("terrain") != name]
    _settle_clear(sheet)


def move(sheet: Sheet, name: str, place: int) -> None:
    """Make it the terrain with that many before it."""
    order = [other for other in sheet.terrains if other != name]
    order.insert(place, name)
    for table in (*EFFECTS, "terrains", "properties"):
        sheet.tables[table].sort(key=lambda row: order.index(row["terrain"]))


def set_kind(sheet: Sheet, name: str, kind: str | None, placement: str | None) -> None:
    row = sheet.terrains[name]
    if kind:
        row["terrain_class"] = kind
        sheet.drop_findings("class", terrain=name)
    if placement:
        row["placement"] = placement
        sheet.drop_findings("placement", terrain=name)
    _settle_clear(sheet)


def set_marks(sheet: Sheet, name: str, marks: Sequence[str]) -> None:
    """However they are typed: "a, b", "(a)(b)" or "*"."""
    found = re.findall(r"[^\s,()\[\]]+", " ".join(marks))
    sheet.terrains[name]["marks"] = ",".join(dict.fromkeys(found)) or None


def _meant(game: Game, word: str) -> list[str]:
    return [] if word in TERRAIN_CLASSES else terrains_printed(game, word)


def _settle_clear(sheet: Sheet) -> None:
    def is_clear(row: Row | None) -> bool:
        return row is not None and (row["terrain_class"], row["placement"]) == ("clear", "hex")

    terrains = sheet.terrains
    now = terrains.get(sheet.facts["clear_terrain"])
    if is_clear(now) or (now and now["placement"] == "hex" and not any(map(is_clear, terrains.values()))):
        return
    sheet.drop_findings("clear")
    # Only hexes are offered, or the placement that the designer has just set could be undone.
    choose_clear_terrain(
        sheet.tables | {"terrains": [r for r in terrains.values() if r["placement"] == "hex"]}
    )
