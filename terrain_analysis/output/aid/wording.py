"""The words of an aid's cells: as printed where that still says the same, and otherwise spelt out.

A cell may have owed its meaning to a heading, a profile or its neighbours, none of which the aid has.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from terrain_analysis.model.charts import Charts, rows
from terrain_analysis.model.figures import exact, figure
from terrain_analysis.model.names import fold, listed
from terrain_analysis.model.schema import Row
from terrain_analysis.model.spelling import figure_in_notation, has_figure, qualified, raised
from terrain_analysis.notation import Column, Effect, Entry, Legend, read_column, split_stack
from terrain_analysis.output.flat import plain

AS_PRINTED, SPELT_OUT, MAIN_EFFECT = range(3)
"""How far a cell is reworded. Each is a fall-back for the one before."""

MIXED = "Exceptions and combat effects"
"""The heading of a column whose cells hold costs for some units as well."""
SEE_BELOW = "‡"
_LONGEST_CORRECTION = 24
_NO_READING = "#N/A"
_WORDS = {
    "prohibited": "Prohibited",
    "other_terrain": "Other terrain",
    "not_applicable": "Not applicable",
    "none": "No effect",
}
Slot = tuple[str, str | None, str | None]
"""A column of the aid: movement or combat, a unit and a weather."""


@dataclass(frozen=True)
class Wording:
    """One cell of the aid."""

    terrain: str
    slot: Slot
    text: str
    rows: Sequence[Row]
    case: str | None = None
    """The condition of its whole line, as where the chart lists the terrain a second time."""
    remainder: str | None = None
    """The whole of a cell of which only the main effect is in ``text``."""


def wordings(game: Charts, legend: Legend, levels: Mapping[str, int]) -> list[Wording]:
    """``levels`` says, by source, which cells are to be reworded however they read alone."""
    roles = {cell["source"]: cell["role"] for cell in rows(game, "cells")}
    keys = [note["key"] for note in rows(game, "notes") if note["kind"] == "legend" and note["key"]]
    printed: dict[str, dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
    for table in ("movement", "combat"):
        for row in rows(game, table):
            printed[row["source"]][row["terrain"]].append(row | {"table": table})
    found: list[Wording] = []
    cases = _cases(game, printed)
    cells = (own for terrains in printed.values() for own in terrains.values())
    mixed = [Entry(own[0]["raw"], own[0]["terrain"]) for own in cells if own[0]["table"] != own[-1]["table"]]
    for source, terrains in printed.items():
        writer = _Writer(legend, keys, levels.get(source, AS_PRINTED), cases.get(source), mixed[:8])
        found += writer.cell(terrains, roles.get(source))
    return found


def _cases(game: Charts, printed: Mapping[str, Mapping[str, list[Row]]]) -> dict[str, str]:
    """By source, the condition that all the effects of a line have and none of its cells prints."""
    lines: dict[object, list[Row]] = defaultdict(list)
    for cell in rows(game, "cells"):
        for own in printed.get(cell["source"], {}).values():
            lines[cell["grid"], cell["row"]] += own
    cases: dict[str, str] = {}
    for line in lines.values():
        case = next(iter(listed(line[0]["condition"])), "")
        unprinted = (case in listed(r["condition"]) and fold(case) not in fold(r["raw"]) for r in line)
        if all(unprinted) and not any(row["raw"].startswith(("[", "(")) for row in line):
            cases |= dict.fromkeys((row["source"] for row in line), case)
    return cases


def tidy(text: str | None) -> str:
    """One line of printable text, with raised marks as a printer would set them."""
    line = " ".join(str(plain(text or "")).split())
    return re.sub(r"\^\{([^{}]*)\}", lambda found: with_marks("", re.split(r"[ ,]+", found[1])), line)


def with_marks(text: str, marks: Sequence[str]) -> str:
    """``Woods* (a, b)``, or ``2¹``."""
    numbers = "˒".join(raised(mark) for mark in marks if mark.isdigit())
    signs = "".join(mark for mark in marks if not mark.isalnum())
    letters = ", ".join(mark for mark in marks if mark.isalnum() and not mark.isdigit())
    return text + numbers + signs + (f" ({letters})" if letters else "")


def _typeset(text: str) -> str:
    text = re.sub(r"(?<![\d/.])(?:(\d) )?([123])/([234])(?![\d/])", _fraction, text)
    return re.sub(r"(^|[;:,.=] )([-+]) (?=\d)", r"\1\2", text)


def _fraction(found: re.Match[str]) -> str:
    whole, over, under = found[1] or "", int(found[2]), int(found[3])
    return whole + figure(over / under) if over < under and (over, under) != (2, 4) else found[0]


def _same(effect: Effect, row: Row) -> bool:
    values = [None if value is None else exact(value) for value in (effect.value, row["value"])]
    return (effect.table, effect.kind, values[0]) == (row["table"], row["kind"], values[1])


@dataclass(frozen=True)
class _Writer:
    legend: Legend
    keys: Sequence[str]
    level: int
    case: str | None
    mixed: Sequence[Entry]
    """Some of the chart's cells that hold both costs and combat effects."""

    def read(self, text: str, table: str, terrain: str, *, mixed: bool = False) -> list[Effect]:
        # Only its neighbours show that the "3 Cav" of "3 Cav No ATE" is a cost.
        entries = (Entry(text, terrain), *(self.mixed if mixed else ()))
        effects = read_column(Column(table, MIXED if mixed else table, entries), self.legend)[0]
        return sorted(effects, key=lambda effect: effect.table == "combat")

    def faithful(self, raw: str, table: str, own: list[Row]) -> tuple[str, list[Effect]] | None:
        """The text, if it reads as just these rows."""
        if self.level > AS_PRINTED or own[0]["status"] == "corrected":
            return None
        mixed = any(row["table"] != table for row in own)
        for text in dict.fromkeys([_typeset(tidy(raw)), tidy(raw)]):
            effects = self.read(text, table, own[0]["terrain"], mixed=mixed)
            if len(effects) == len(own) and all(map(_same, effects, own)):
                return text, effects
        return None

    def cell(self, terrains: Mapping[str, list[Row]], role: str | None) -> Iterator[Wording]:
        sub_rows = list(dict.fromkeys((r["terrain"], r["unit"]) for own in terrains.values() for r in own))
        raw = next(iter(terrains.values()))[0]["raw"] or ""
        stack = split_stack(raw, len(sub_rows), self.legend) if len(sub_rows) > 1 else None
        parts = dict(zip(sub_rows, stack, strict=True)) if stack else {}
        for terrain, own in terrains.items():
            table = role if role in ("movement", "combat") else own[-1]["table"]
            whole = None if parts and len(terrains) > 1 else self.faithful(raw, table, own)
            if whole and (slot := _slot(table, own, whole[1])):
                yield Wording(terrain, slot, whole[0], own, self.case)
                continue
            places: dict[Slot, list[Row]] = defaultdict(list)
            for row in own:
                places[row["table"], row["unit"], row["weather"]].append(row)
            for slot, found in places.items():
                yield self.place(slot, found, [parts.get((terrain, slot[1]), raw), raw])

    def place(self, slot: Slot, own: list[Row], texts: list[str]) -> Wording:
        terrain = own[0]["terrain"]
        for text in texts:
            found = self.faithful(text, slot[0], own)
            if found and not any(effect.unit or effect.weather for effect in found[1]):
                return Wording(terrain, slot, found[0], own, self.case)
        if any(row["kind"] == "unknown" for row in own):
            # Its text must not pass for a figure now that it stands somewhere else.
            return Wording(terrain, slot, _NO_READING, own, self.case, tidy(own[0]["raw"]))
        ordered = sorted(own, key=lambda row: not row["primary"])
        whole, main = self.spelt_out(ordered), self.spelt_out(ordered[:1])
        crowded = own[0]["status"] == "corrected" and len(whole) > _LONGEST_CORRECTION
        if main != whole and (crowded or self.level >= MAIN_EFFECT):
            return Wording(terrain, slot, f"{main} {SEE_BELOW}", own, self.case, whole)
        return Wording(terrain, slot, whole, own, self.case)

    def spelt_out(self, own: list[Row]) -> str:
        clauses: dict[str, list[str]] = defaultdict(list)
        for row in own:
            when = " and ".join(word for word in listed(row["condition"]) if word != self.case)
            clauses[when].append(self.clause(row))
        text = "; ".join(
            (" & " if when else "; ").join(dict.fromkeys(said)) + (f" if {when}" if when else "")
            for when, said in clauses.items()
        )
        raw = tidy(own[0]["raw"])
        # A correction gives the figure of a cell in words, and the words are still worth having.
        worded = own[0]["status"] == "corrected" and len(raw.split()) > 3 and raw[1:].islower()
        return f"{text}; {raw}" if worded and self.level == AS_PRINTED and not re.search(r"\d", raw) else text

    def clause(self, row: Row) -> str:
        marks = listed(row["marks"])
        if has_figure(row):
            text = figure_in_notation(row)
        elif row["kind"] == "same_as":
            text = f"As {tidy(row['target'])}"
        elif row["kind"] == "text":
            text = tidy(row["detail"]) or (marks.pop(0) if marks else tidy(row["raw"]))
        elif row["kind"] == "other_terrain" and tidy(row["raw"]) in ("0", "+0"):
            text = "+0"
        else:
            known = (
                k for k in self.keys if [e.kind for e in self.read(k, row["table"], "")] == [row["kind"]]
            )
            text = next((key for key in known if key.isalpha()), _WORDS[row["kind"]])
        text = qualified(text, row)
        # The legend's own letters stand bare, and a footnote's in parentheses.
        bare = [mark for mark in marks if mark in self.keys and mark.isalpha()]
        return " ".join([with_marks(text, [mark for mark in marks if mark not in bare]), *bare])


def _slot(table: str, own: list[Row], effects: list[Effect]) -> Slot | None:
    """The column of a cell that is kept whole: the unit and weather that the cell does not name itself."""
    pairs = list(zip(own, effects, strict=True))
    units = {row["unit"] for row, effect in pairs if not effect.unit and row["table"] == table}
    # In a "Winter (Snow)" column, a figure in parentheses takes its weather from the heading's.
    weathers = {
        row["weather"]
        for row, effect in pairs
        if not effect.weather and "parenthesized" not in (effect.condition or "")
    }
    named = all(row["unit"] == effect.unit for row, effect in pairs if effect.unit)
    if len(units) > 1 or len(weathers) > 1 or not named:
        return None
    return table, next(iter(units), None), next(iter(weathers), None)
