"""Goes down the rows of a table as its Layout says, and gives the listings."""

import re
from dataclasses import replace

from terrain_analysis.formats.document import Cell
from terrain_analysis.model.layout import Doubt, Layout, RowLayout
from terrain_analysis.model.vocabulary import CATCH_ALL, unit_classes
from terrain_analysis.reading.apply.listing import Content, Listing, narrowed
from terrain_analysis.reading.apply.names import Name, sub_rows
from terrain_analysis.reading.apply.output import Output
from terrain_analysis.reading.apply.stacked import join_twin_names, split, stacks, with_listed_names_apart
from terrain_analysis.reading.tables.shapes import look
from terrain_analysis.reading.tables.table import BLANK, Cells, Table, filled, share
from terrain_analysis.reading.tables.words import (
    cell_is,
    heading,
    is_terrain,
    one_line,
    placement_in,
    titles_of,
    unit_in,
    weather_in,
)

_MAP_SYMBOL = re.compile(r"\S (?=\w)")
_LABELS = ("unit", "weather", "label")


def _joined_rows(table: Table, layout: Layout, output: Output) -> list[tuple[Cells, RowLayout]]:
    """The body, with each continuation joined to the cells above it."""
    rows: list[tuple[Cells, RowLayout]] = []
    for row, own in zip(table.body, layout.rows, strict=True):
        if own.kind != "continuation":
            rows.append((list(row), own))
            continue
        above = rows[-1][0]
        for at, cell in enumerate(row):
            if cell.text:
                output.mark([cell], layout.columns[at].role)
                above[at] = replace(above[at], text=f"{above[at].text}\n{cell.text}")
    return rows


def _merged(blank: Cell, printed: Cell, where: str) -> Content:
    place = blank.source or f"the cell beside {printed.source}"
    message = (
        f"The cell at {place} is blank, and was read as merged with the one {where} ({printed.source}). "
        "If that is wrong, fill it in."
    )
    return Content(blank if blank.source else printed, printed.text, Doubt("merged_cell", message))


class _Walk:
    """Remembers the labels and cells that hold for the rows below them."""

    def __init__(self, table: Table, layout: Layout, output: Output) -> None:
        self.layout, self.output = layout, output
        self.listings: list[Listing] = []
        titles = titles_of(table)
        captions = [*layout.columns[layout.names].headings, *titles[-1:]]
        section = next((text for text in captions if placement_in(text) == "hexside"), "")
        self.scope = Listing(layout, titles, Name(""), BLANK, section=section, condition=layout.condition)
        self.scope.placement = "hexside" if section else None
        self.last_name = BLANK
        self.above: dict[int, Cell] = {}
        self.labels: dict[int, str] = {}
        names = table.texts(layout.names)
        self.has_symbols = len(names) > 3 and share(map(_MAP_SYMBOL.match, names)) > 0.8

    def section(self, cell: Cell) -> None:
        text = one_line(cell.text)
        self.output.mark([cell], "section")
        self.above = {}
        if weather := weather_in(text):
            self.scope = replace(self.scope, weather=weather)
        elif (unit := unit_in(text)) and (self.scope.unit or unit_classes(unit) != CATCH_ALL):
            self.scope = replace(self.scope, unit=unit)
        elif "weather_key" in heading(text).tags:
            self.scope = replace(self.scope, weather="")
        else:
            self.scope = replace(self.scope, section=text.rstrip(":"), placement=placement_in(text))

    def row(self, row: Cells, own: RowLayout) -> None:
        cell, labels = self._name_and_labels(row, own)
        if not cell.text:
            self._nameless(row)
            return
        self.last_name = cell
        self.output.mark([cell], "terrain")
        listing = replace(self.scope, cell=cell, row=row, contents=self._contents(row, own), role=own.role)
        listing.doubt = Doubt("doubtful_text", cell.doubt) if cell.doubt else own.doubt
        text = _MAP_SYMBOL.sub("", cell.text, 1) if self.has_symbols else cell.text
        for label in [label for label in labels if "\n" in label[0]]:
            # Summer over Winter in one cell, beside a line for each in the cells of figures.
            stacked = f"{one_line(text)}\n{label[0]}"
            if stacks(listing, len(sub_rows(stacked, self.output.legend)[1]), self.output.legend):
                text = stacked
                labels.remove(label)
        for part in split(listing, text, self.output):
            for words, kind in labels:
                part = narrowed(part, one_line(words), kind)
            self.listings.append(part)

    def _name_and_labels(self, row: Cells, own: RowLayout) -> tuple[Cell, list[tuple[str, str]]]:
        names = self.layout.names
        cell, labels = row[names], list[tuple[str, str]]()
        for at, column in enumerate(self.layout.columns):
            text = row[at].text
            if row[at] is not row[names]:
                self.output.mark([row[at]], "section" if column.role in _LABELS else column.role)
            if column.role == "section" and text:
                if text != self.labels.get(at) and row[at] is not row[names]:
                    self.section(row[at])
                self.labels[at] = text
                cell = row[at] if not cell.text and is_terrain(text) else cell
            elif column.role in _LABELS and row[at] is not row[names]:
                # A label to the left of the names is printed once for its run of rows.
                self.labels[at] = text or (self.labels.get(at, "") if at < names else "")
                labels += [(self.labels[at], column.role)] if self.labels[at] else []
        if own.kind == "sub_row":
            self.output.mark([cell], "terrain")
            return self.last_name, [*labels, (cell.text.strip("-–•.… "), "label")]
        if cell_is(cell.text, "kinds") and is_terrain(self.scope.section):
            self.output.mark([cell], "terrain")
            return replace(cell, text=self.scope.section), [*labels, (cell.text, "label")]
        opened = [row[at] for at in range(names) if row[at].text and self.layout.columns[at].role in _LABELS]
        if not cell.text and opened and not (unit_in(opened[-1].text) or weather_in(opened[-1].text)):
            # A group heading with nothing under it is the row's own name, unless that is a property's.
            return (BLANK if heading(opened[-1].text).role == "property" else opened[-1]), []
        return (cell if cell.text or not labels else self.last_name), labels

    def _contents(self, row: Cells, own: RowLayout) -> dict[int, Content]:
        """By column. A cell that is simply empty is left out."""
        found: dict[int, Content] = {}
        for at in self.layout.effects:
            cell, role = row[at], self.layout.columns[at].role
            if cell_is(cell.text, "ditto") and at in self.above:
                found[at] = self._ditto(cell, self.above[at], found.get(at - 1))
            elif cell.text or cell.doubt:
                found[at], self.above[at] = Content(cell, cell.text), cell
            elif at in own.merged_across:
                same = (row[n] for n in self.layout.effects if self.layout.columns[n].role == role)
                found[at] = _merged(cell, [*filled(same), row[self.layout.effects[0]]][0], "beside it")
            elif at in own.merged_down and at in self.above:
                found[at] = _merged(cell, self.above[at], "above")
        return found

    def _ditto(self, cell: Cell, above: Cell, left: Content | None) -> Content:
        """The cell above, unless that is a whole cost in a row of extras, or the other way round."""
        shapes = {look(text, self.output.legend).shape for text in (above.text, left.text if left else "")}
        if left is None or shapes != {"plain", "plus"}:
            return Content(cell, above.text)
        message = f"The ditto mark at {cell.source} was read as the cell to its left. Write the figure out."
        return Content(cell, left.text, Doubt("merged_cell", message))

    def note(self, row: Cells) -> Cell:
        cells = filled(row)
        note = replace(cells[0], text=" | ".join(cell.text for cell in cells))
        self.output.tables["notes"].append({"kind": "text", "text": note.text, "source": note.source})
        self.output.roles.update({cell.source: "note" for cell in cells})
        return note

    def _nameless(self, row: Cells) -> None:
        note = self.note(row)
        message = f"The row at {note.source} has no terrain name, so it is only a note. Give it a name."
        self.output.find(Doubt("nameless_row", message), note)
        if (
            self.listings
            and not any(cell.text for cell in row[: self.layout.names])
            and any(look(row[at].text, self.output.legend).is_value for at in self.layout.effects)
        ):
            above = self.listings[-1]
            above.doubt = above.doubt or Doubt(
                "nameless_row",
                f"The figures of {above.name.terrain} ({above.cell.source}) may hold in one case only, since "
                "a row of figures with no name follows them. Give that row a name.",
            )


def listings_of(table: Table, layout: Layout, output: Output) -> list[Listing]:
    walk = _Walk(table, layout, output)
    for row in table.head:
        output.mark(row, "header")
    for row, own in _joined_rows(table, layout, output):
        if own.kind == "section":
            walk.section(filled(row)[0])
        elif own.kind == "parent":
            walk.last_name = filled(row)[0]
        elif own.kind == "note":
            walk.note(row)
        else:
            walk.row(row, own)
    join_twin_names(walk.listings)
    return with_listed_names_apart(walk.listings)
