"""The body of a chart as listings: one terrain, for one unit and weather, with its cells."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace

from terrain_analysis.formats.document import Cell
from terrain_analysis.model.names import fold
from terrain_analysis.model.vocabulary import CATCH_ALL, unit_classes
from terrain_analysis.notation import split_stack
from terrain_analysis.reading.layout.blanks import Blanks, Content, unwrapped
from terrain_analysis.reading.layout.names import Name, last_parenthesis, read_name, run_together, sub_rows
from terrain_analysis.reading.layout.ragged import Ragged
from terrain_analysis.reading.layout.table import BLANK, Cells, Chart, Doubt, Reading, filled, share
from terrain_analysis.reading.layout.words import (
    cell_is,
    heading,
    is_section,
    is_terrain,
    is_unit,
    one_line,
    placement_in,
    unit_in,
    weather_in,
)

_SET_OFF = re.compile(r"(.{3,40}?)(?: [-–—]|[,:]) (.{2,30})")
_SYMBOL = re.compile(r"\S (?=\w)")


@dataclass
class Listing:
    chart: Chart
    name: Name
    cell: Cell
    """Where the name is printed."""
    row: Cells = field(default_factory=list)
    contents: dict[int, Content] = field(default_factory=dict)
    section: str = ""
    placement: str | None = None
    unit: str = ""
    weather: str = ""
    role: str | None = None
    """Given by a label, in a table whose rows are movement in one place and combat in another."""
    condition: str = ""
    doubt: Doubt | None = None


def _qualified(listing: Listing, label: str, key_heading: str = "") -> Listing:
    """The listing narrowed by a label, which is a weather, a unit, a role or else part of the name."""
    tags, said = heading(key_heading).tags, heading(label)
    if "weather_key" in tags or (
        weather_in(label) and not cell_is(label, "kinds") and not tags & {"unit_key", "units"}
    ):
        return replace(listing, weather=weather_in(label) or label)
    if tags & {"unit_key", "units"} or unit_in(label):
        return replace(listing, unit="" if fold(label) in ("all", "any") else label)
    if said.role and said.known:
        subject = label if said.role == "property" else said.label
        return replace(listing, role=said.role, unit=subject or listing.unit)
    if fold(label) == fold(listing.name.terrain):
        return listing
    name = replace(listing.name, terrain=f"{listing.name.terrain} ({label})")
    return replace(listing, name=name, placement=placement_in(label) or listing.placement)


def _stacked(listing: Listing, count: int, reading: Reading) -> dict[int, list[str]]:
    """The cells that hold one value for each of ``count`` sub-rows."""
    stacks = {}
    for each in listing.chart.effects:
        content = listing.contents.get(each.at)
        parts = split_stack(content.text, count, reading.legend) if content else None
        if parts and (each.role == "movement" or all(map(reading.is_value, parts))):
            stacks[each.at] = parts
    return stacks


def _share_out(whole: Listing, parts: list[Listing], stacks: dict[int, list[str]]) -> list[Listing]:
    """Give each sub-row its value. A cell that does not split holds for them all."""
    common = {at: content for at, content in whole.contents.items() if at not in stacks}
    one_terrain = len({part.name.terrain for part in parts}) == 1
    for index, part in enumerate(parts):
        own = {at: replace(whole.contents[at], text=stack[index]) for at, stack in stacks.items()}
        part.contents = own if one_terrain else own | common
    return [*parts, replace(whole, name=parts[0].name, contents=common)] if one_terrain else parts


def _split(listing: Listing, text: str, reading: Reading) -> list[Listing]:
    """The listings of one printed row."""

    def named(name: str) -> Listing:
        return replace(listing, name=read_name(name, listing.chart.names.heading, reading))

    base, labels = sub_rows(text, reading)
    if labels and (stacks := _stacked(listing, len(labels), reading)):
        weathers = all(map(weather_in, labels))
        units = not weathers and any(map(unit_in, labels))
        parts = [
            _qualified(named(base), label, "weather" if weathers else "unit" if units else "")
            for label in labels
        ]
        return _share_out(listing, parts, stacks)
    lines = text.split("\n")
    if len(lines) > 1 and any(
        content.text.count("\n") == len(lines) - 1 for content in listing.contents.values()
    ):
        stacks = _stacked(listing, len(lines), reading)
        if stacks and all(map(is_terrain, lines)):
            return _share_out(listing, list(map(named, lines)), stacks)
    names = run_together(text)
    if len(names) == 1:
        return [named(text)]
    message = (
        f"The cell at {listing.cell.source} was read as {len(names)} names run together: {'; '.join(names)}. "
        "Give each a row of its own to be sure."
    )
    reading.find(Doubt("names_run_together", message), listing.cell, "note")
    return _share_out(listing, list(map(named, names)), _stacked(listing, len(names), reading))


class _Walk:
    """Goes down a chart's rows, and remembers the labels that hold for the rows below them."""

    def __init__(self, chart: Chart, reading: Reading) -> None:
        self.chart, self.reading, self.blanks = chart, reading, Blanks(chart)
        self.ragged = Ragged(chart, reading)
        self.listings: list[Listing] = []
        captions = [*chart.names.headings, *chart.titles[-1:]]
        section = next((text for text in captions if placement_in(text) == "hexside"), "")
        self.scope = Listing(
            chart, Name(""), BLANK, section=section, placement="hexside" if section else None
        )
        self.scope.condition = chart.condition
        self.previous = BLANK
        self.opener = BLANK
        """A terrain with no figures of its own, over its sub-rows."""
        self.keys: dict[int, str] = {}
        names = [cell.text for cell in filled(chart.table.column(chart.names.at))]
        self.repeats = len(set(names)) < len(names)
        self.cases = _cases(names)
        self.symbols = len(names) > 3 and share([_SYMBOL.match(name) is not None for name in names]) > 0.8

    def label(self, cell: Cell) -> None:
        text = one_line(cell.text)
        said = heading(text)
        self.reading.mark([cell], "section")
        self.blanks.new_section()
        if weather := weather_in(text):
            self.scope = replace(self.scope, weather=weather)
        elif (unit := unit_in(text)) and (self.scope.unit or unit_classes(unit) != CATCH_ALL):
            self.scope = replace(self.scope, unit=unit)
        elif "weather_key" in said.tags:
            self.scope = replace(self.scope, weather="")
        else:
            self.scope = replace(self.scope, section=text.rstrip(":"), placement=placement_in(text))
        if said.known and said.strong:
            self.scope.role, self.scope.doubt = said.role, None
        elif said.tags & {"cover", "combat"} and "movement" not in said.tags and self._is_all_movement():
            self.scope.role, self.scope.doubt = (
                "combat",
                Doubt(
                    "guessed_column",
                    f"The rows under {text!r} ({cell.source}) were read as combat, although their "
                    "columns are about movement. Give them a header of their own.",
                ),
            )

    def _is_all_movement(self) -> bool:
        """Whether the columns were taken for movement only because units head them."""
        return bool(self.listings) and all(e.role == "movement" and not e.stated for e in self.chart.effects)

    def lone_cell(self, row: Cells, below: Cells) -> None:
        """A label, a terrain over its sub-rows, or a terrain whose cells are all blank."""
        cell, at = filled(row)[0], self.chart.names.at
        under = below[at].text if below else ""
        indented = at > 0 and cell is row[at] and not row[0].text
        # Snow or Mud heads a block only if it stands first or the terrains come round again.
        ground = cell_is(cell.text, "grounds") and bool(self.listings) and not self.repeats
        if not ground and (is_section(cell.text) or not (indented or is_terrain(cell.text))):
            self.label(cell)
        elif _is_sub_row(under):
            self.opener = cell
            self.reading.mark([cell], "terrain")
        elif cell is not row[at] or cell.column_span > 1 or _heads_names(cell.text, under):
            self.label(cell)
        else:
            self.row(row)

    def row(self, row: Cells) -> None:
        chart = self.chart
        for each in chart.fields:
            if each.role == "section" and row[each.at].text and row[each.at].text != self.keys.get(each.at):
                self.keys[each.at] = row[each.at].text
                self.label(row[each.at])
                self.opener = row[each.at] if is_terrain(row[each.at].text) else BLANK
            self.reading.mark([row[each.at]], "section" if each.role == "key" else each.role)
        cell, labels = row[chart.names.at], self._labels(row)
        if self.opener.text and _is_sub_row(cell.text):
            cell, labels = self.opener, [*labels, (one_line(cell.text).strip("-–• "), "")]
        elif self.previous.text and cell.text in self.cases:
            self.reading.mark([cell], "terrain")
            cell, labels = self.previous, [*labels, (one_line(cell.text), "")]
        elif (
            self.previous.text
            and cell_is(cell.text.lstrip("-–.… ").partition(" ")[0], "links")
            and (not cell.text[0].isupper())
        ):
            self.reading.mark([cell], "terrain")
            cell, labels = self.previous, [*labels, (one_line(cell.text).lstrip("-–.… "), "")]
        else:
            self.opener = BLANK
            cell = cell if cell.text or not labels else self.previous
        if not cell.text:
            self._nameless(row)
            return
        self.previous = cell
        self.reading.mark([cell], "terrain")
        listing = replace(self.scope, cell=cell, row=row, contents=self.blanks.fill(row))
        listing.doubt = self.ragged.doubt(row, cell) or listing.doubt
        text = _SYMBOL.sub("", cell.text, 1) if self.symbols else cell.text
        for stack in (row[each.at].text for each in chart.fields if each.role == "key"):
            # Summer over Winter in one cell, beside a line for each in the cells of figures.
            stacked = f"{one_line(text)}\n{stack}"
            if "\n" in stack and _stacked(listing, len(sub_rows(stacked, self.reading)[1]), self.reading):
                text, labels = stacked, [label for label in labels if label[0] != one_line(stack)]
        for part in _split(listing, text, self.reading):
            for label, key_heading in labels:
                part = _qualified(part, label, key_heading)
            self.listings.append(part)

    def _labels(self, row: Cells) -> list[tuple[str, str]]:
        labels = []
        for each in self.chart.fields:
            if each.role == "key" and row[each.at] is not row[self.chart.names.at]:
                # A key to the left of the names is printed once for its run of rows.
                held = self.keys.get(each.at, "") if each.at < self.chart.names.at else ""
                self.keys[each.at] = one_line(row[each.at].text) or held
                labels.append((self.keys[each.at], "unit" if each.by_unit else each.heading))
        return [label for label in labels if label[0]]

    def as_note(self, row: Cells) -> Cell:
        cells = filled(row)
        note = replace(cells[0], text=" | ".join(cell.text for cell in cells))
        self.reading.tables["notes"].append({"kind": "text", "text": note.text, "source": note.source})
        self.reading.roles.update({cell.source: "note" for cell in cells})
        return note

    def _nameless(self, row: Cells) -> None:
        note = self.as_note(row)
        message = f"The row at {note.source} has no terrain name, so it is only a note. Give it a name."
        self.reading.find(Doubt("nameless_row", message), note)
        if self.listings and any(self.reading.is_value(row[each.at].text) for each in self.chart.effects):
            above = self.listings[-1]
            above.doubt = above.doubt or Doubt(
                "nameless_row",
                f"The figures of {above.name.terrain} ({above.cell.source}) may hold in one case only, since "
                "a row of figures with no name follows them. Give that row a name.",
            )


def _is_sub_row(text: str) -> bool:
    return cell_is(text, "kinds") or (not is_terrain(text) and bool(unit_in(text) or weather_in(text)))


def _cases(names: list[str]) -> set[str]:
    """Units or weathers that come round under terrains that are each listed once, as their exceptions."""
    counts = Counter(names)
    again = {name for name, count in counts.items() if count > 1}
    if not again or names[0] in again or not all(unit_in(name) or weather_in(name) for name in again):
        return set()
    return again | {name for name in counts if unit_in(name)}


def _heads_names(label: str, name: str) -> bool:
    """Whether a terrain word is a label over the name below it: RIVERS or Rivers over Minor River."""
    plural = label.endswith("s") and fold(label)[:-1] in fold(name).split()
    return plural or (label.isupper() and not name.isupper())


def _label_of(name: str) -> tuple[str, str]:
    """``Marsh`` and ``Armor`` for ``Marsh (Armor)``, ``Marsh - Armor`` or ``Marsh, Armor``."""
    base, label = last_parenthesis(name)
    found = None if label else _SET_OFF.fullmatch(name)
    if found and is_terrain(found[1]) and (unit_in(found[2]) or weather_in(found[2])):
        return found[1], found[2]
    return base, label


def _lift_parentheses(listings: list[Listing]) -> None:
    """``River (Dry)`` beside ``River (Snow)`` is one terrain in two weathers; likewise for units."""
    kin: dict[str, list[tuple[Listing, str]]] = defaultdict(list)
    for listing in listings:
        base, label = _label_of(listing.name.terrain)
        kin[base].append((listing, label))
    for base, group in kin.items():
        labels = {label for _, label in group}
        weathers = all(weather_in(label) for label in labels if label)
        units = all(is_unit(label) for label in labels if label) and any(map(unit_in, labels))
        for listing, label in group if len(labels) > 1 and (weathers or units) else []:
            listing.name = replace(listing.name, terrain=base)
            if weathers:
                listing.weather = weather_in(label) or listing.weather
            else:
                listing.unit = label or listing.unit


def listings_of(chart: Chart, reading: Reading) -> list[Listing]:
    walk = _Walk(chart, reading)
    for row in chart.table.head:
        reading.mark(row, "header")
    body = unwrapped(chart, reading)
    for row, below in zip(body, [*body[1:], []], strict=True):
        if len(filled(row)) == 1:
            walk.lone_cell(row, below)
        elif not below and cell_is(row[chart.names.at].text, "sums"):
            walk.as_note(row)
        elif filled(row):
            walk.row(row)
    _lift_parentheses(walk.listings)
    return walk.listings
