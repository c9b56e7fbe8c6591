"""The words of an aid's cells: as printed where that still says the same, and otherwise spelt out.

A cell may have owed its meaning to a heading, a profile or its neighbours, none of which the aid has.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product

from terrain_analysis.model.charts import Charts, rows
from terrain_analysis.model.figures import exact, figure
from terrain_analysis.model.names import fold, listed
from terrain_analysis.model.schema import Row
from terrain_analysis.notation import Column, Effect, Entry, Legend, read_column, split_stack
from terrain_analysis.notation.writing import with_marks, write_cell
from terrain_analysis.output.flat import plain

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


def wordings(game: Charts, legend: Legend) -> list[Wording]:
    roles = {cell["source"]: cell["role"] for cell in rows(game, "cells")}
    printed: dict[str, dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
    for table in ("movement", "combat"):
        for row in rows(game, table):
            printed[row["source"]][row["terrain"]].append(row | {"table": table})
    cases = _cases(game, printed)
    cells = [own for terrains in printed.values() for own in terrains.values()]
    mixed = [Entry(own[0]["raw"], own[0]["terrain"]) for own in cells if own[0]["table"] != own[-1]["table"]]
    writer = _Writer(legend, _legend_words(game, legend), _tables_by_weather(cells), mixed[:8])
    return [
        wording
        for source, terrains in printed.items()
        for wording in writer.cell(terrains, roles.get(source), cases.get(source))
    ]


def _legend_words(game: Charts, legend: Legend) -> dict[str, dict[str, str]]:
    """By table and kind, the chart's own abbreviation, or else the words in full."""
    keys = [n["key"] for n in rows(game, "notes") if n["kind"] == "legend" and (n["key"] or "").isalpha()]
    words = {"movement": dict(_WORDS), "combat": dict(_WORDS)}
    for table, key in product(words, reversed(keys)):
        kinds = [effect.kind for effect in read_column(Column(table, table, (Entry(key, ""),)), legend)[0]]
        if len(kinds) == 1 and kinds[0] in _WORDS:
            words[table][kinds[0]] = key
    return words


def _tables_by_weather(cells: Sequence[list[Row]]) -> set[str]:
    """The tables that have columns by weather. In the others, a few cells name a weather in their words."""
    found = set()
    for table in ("movement", "combat"):
        weathers = [{row["weather"] for row in own} for own in cells if own[0]["table"] == table]
        if 3 * sum(None not in named and len(named) <= 2 for named in weathers) >= len(weathers):
            found.add(table)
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
        unprinted = (
            case in listed(r["condition"]) and not set(fold(case).split()) <= set(fold(r["raw"]).split())
            for r in line
        )
        if all(unprinted) and not any(row["raw"].startswith(("[", "(")) for row in line):
            cases |= dict.fromkeys((row["source"] for row in line), case)
    return cases


def tidy(text: str | None) -> str:
    """One line of printable text, with raised marks as a printer would set them."""
    line = " ".join(str(plain(text or "")).split())
    return re.sub(r"\^\{([^{}]*)\}", lambda found: with_marks("", re.split(r"[ ,]+", found[1])), line)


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
    words: Mapping[str, Mapping[str, str]]
    by_weather: set[str]
    mixed: Sequence[Entry]
    """Some of the chart's cells that hold both costs and combat effects."""

    def cell(
        self, terrains: Mapping[str, list[Row]], role: str | None, case: str | None
    ) -> Iterator[Wording]:
        sub_rows = list(dict.fromkeys((r["terrain"], r["unit"]) for own in terrains.values() for r in own))
        raw = next(iter(terrains.values()))[0]["raw"] or ""
        stack = split_stack(raw, len(sub_rows), self.legend) if len(sub_rows) > 1 else None
        parts = dict(zip(sub_rows, stack, strict=True)) if stack else {}
        for terrain, own in terrains.items():
            table = role if role in ("movement", "combat") else own[-1]["table"]
            whole = None if parts and len(terrains) > 1 else self._as_printed(raw, table, own)
            if whole and (slot := _slot(table, own, whole[1])):
                yield Wording(terrain, slot, whole[0], own, case)
                continue
            places: dict[Slot, list[Row]] = defaultdict(list)
            for row in own:
                weather = row["weather"] if row["table"] in self.by_weather else None
                places[row["table"], row["unit"], weather].append(row)
            for slot, found in places.items():
                text, remainder = self._text(slot, found, [parts.get((terrain, slot[1]), raw), raw], case)
                yield Wording(terrain, slot, text, found, case, remainder)

    def _as_printed(self, raw: str, table: str, own: list[Row]) -> tuple[str, list[Effect]] | None:
        """The text, if by itself it means just these rows."""
        if own[0]["status"] == "corrected":
            return None
        mixed = any(row["table"] != table for row in own)
        for text in dict.fromkeys([_typeset(tidy(raw)), tidy(raw)]):
            # Only its neighbours show that the "3 Cav" of "3 Cav No ATE" is a cost.
            entries = (Entry(text, own[0]["terrain"]), *(self.mixed if mixed else ()))
            effects = read_column(Column(table, MIXED if mixed else table, entries), self.legend)[0]
            effects = sorted(effects, key=lambda effect: effect.table == "combat")
            if len(effects) == len(own) and all(map(_same, effects, own)):
                return text, effects
        return None

    def _text(self, slot: Slot, own: list[Row], texts: list[str], case: str | None) -> tuple[str, str | None]:
        """What stands in one column of the aid, and what goes into a note for lack of room."""
        for text in texts if all(row["weather"] == slot[2] for row in own) else ():
            found = self._as_printed(text, slot[0], own)
            if found and not any(effect.unit or effect.weather for effect in found[1]):
                return found[0], None
        raw = tidy(own[0]["raw"])
        if any(row["kind"] == "unknown" for row in own):
            # Its text must not pass for a figure now that it stands somewhere else.
            return _NO_READING, raw
        ordered = [
            row | {"condition": ", ".join(word for word in listed(row["condition"]) if word != case)}
            for row in sorted(own, key=lambda row: not row["primary"])
        ]
        words = {**self.words[slot[0]], **({"other_terrain": "+0"} if raw in ("0", "+0") else {})}
        whole, main = (tidy(write_cell(each, slot[1], slot[2], words)) for each in (ordered, ordered[:1]))
        if own[0]["status"] != "corrected":
            return whole, None
        # A correction gives the figure of a cell in words, and the words are still worth having.
        if len(raw.split()) > 3 and raw[1:].islower() and not re.search(r"\d", raw):
            whole, main = f"{whole}; {raw}", f"{main}; {raw}"
        crowded = main != whole and len(whole) > _LONGEST_CORRECTION
        return (f"{main} {SEE_BELOW}", whole) if crowded else (whole, None)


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
