"""Word files, read from their XML with tracked changes accepted. python-docx drops inserted text."""

from collections import Counter
from collections.abc import Iterator

from terrain_analysis.formats import limits
from terrain_analysis.formats.archive import Archive, Element, attribute, is_on, tag
from terrain_analysis.formats.document import Grid, Text
from terrain_analysis.formats.flow import Paragraph, Part, Slot, Table, flow_blocks, with_tabbed_tables
from terrain_analysis.formats.runs import Position, Run, symbol_font, tidy

_GONE = ("del", "moveFrom", "Fallback", "pPr")
_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_NOTES = ("footnote", "endnote")


def read_docx(archive: Archive) -> list[Grid | Text]:
    reader = _Reader(archive)
    parts = with_tabbed_tables(reader.parts(archive.xml("word/document.xml").find("{*}body")))
    for kind in _NOTES:
        for note in archive.optional_xml(f"word/{kind}s.xml"):
            if number := reader.notes.get((kind, attribute(note, "id"))):
                paragraphs = [part for part in reader.parts(note) if isinstance(part, Paragraph)]
                runs: list[Run] = [(str(number), "raised")]
                for paragraph in paragraphs:
                    runs += [(" ", "plain"), *paragraph.runs]
                parts.append(Paragraph(runs))
    return flow_blocks(parts)


def _find(element: Element, *names: str) -> Iterator[Element]:
    """The nearest elements of these names, through wrappers such as links and insertions."""
    for child in element:
        if tag(child) in names:
            yield child
        elif tag(child) not in _GONE:
            yield from _find(child, *names)


def _value(element: Element, path: str, default: str = "") -> str:
    return attribute(element.find("{*}" + path.replace("/", "/{*}")), "val", default)


def _position(font: Element) -> Position | None:
    if font is None:
        return None
    if any(is_on(font.find(f"{{*}}{name}")) for name in ("strike", "dstrike", "vanish")):
        return "struck"
    positions: dict[str, Position] = {"superscript": "raised", "subscript": "lowered", "baseline": "plain"}
    return positions.get(_value(font, "vertAlign"))


class _Reader:
    def __init__(self, archive: Archive) -> None:
        styles = archive.optional_xml("word/styles.xml").iterfind("{*}style")
        self.styles = {attribute(style, "styleId"): style for style in styles}
        numbering = archive.optional_xml("word/numbering.xml")
        kinds = {attribute(kind, "abstractNumId"): kind for kind in numbering.iterfind("{*}abstractNum")}
        self.lists = {
            attribute(entry, "numId"): kinds.get(_value(entry, "abstractNumId"))
            for entry in numbering.iterfind("{*}num")
        }
        self.items: Counter[tuple[str, str]] = Counter()
        self.notes: dict[tuple[str, str], int] = {}

    def parts(self, element: Element) -> list[Part]:
        parts: list[Part] = []
        for child in _find(element, "p", "tbl"):
            if tag(child) == "tbl":
                parts.append(self._table(child))
                continue
            parts.append(self._paragraph(child))
            for text_box in _find(child, "txbxContent"):
                parts += self.parts(text_box)
        return parts

    def _paragraph(self, element: Element) -> Paragraph:
        style = self.styles.get(_value(element, "pPr/pStyle"))
        name = "" if style is None else _value(style, "name").lower()
        runs = [run for child in _find(element, "r", "f") for run in self._runs(child)]
        if runs and not name.startswith("heading"):
            listed = element if style is None or _value(element, "pPr/numPr/numId") else style
            runs.insert(0, (self._label(listed), "plain"))
        picture = tidy(attribute(element.find(".//{*}docPr"), "descr"))
        return Paragraph(runs, name.startswith(("heading", "title")), picture)

    def _label(self, element: Element) -> str:
        """A list item's number or letter, which Word does not store."""
        key = _value(element, "pPr/numPr/numId"), _value(element, "pPr/numPr/ilvl", "0")
        kind = self.lists.get(key[0])
        levels = [] if kind is None else kind.iterfind("{*}lvl")
        level = next((level for level in levels if attribute(level, "ilvl") == key[1]), None)
        if level is None:
            return ""
        number = int(_value(level, "start", "1")) + self.items[key]
        self.items[key] += 1
        letter = chr(ord("a") + (number - 1) % 26)
        label = {"decimal": str(number), "lowerLetter": letter, "upperLetter": letter.upper()}
        if (shown := label.get(_value(level, "numFmt"))) is None:
            return "- "
        pattern = _value(level, "lvlText").replace(f"%{int(key[1]) + 1}", shown)
        return f"{shown}. " if "%" in pattern else f"{pattern} "

    def _runs(self, run: Element) -> Iterator[Run]:
        if tag(run) == "f":
            # An equation's fraction.
            above, below = ("".join(side.itertext()) for side in _find(run, "num", "den"))
            yield f" {above}/{below}", "plain"
            return
        style = self.styles.get(_value(run, "rPr/rStyle"))
        inherited = None if style is None else _position(style.find("{*}rPr"))
        position = _position(run.find("{*}rPr")) or inherited or "plain"
        for child in run:
            name = tag(child)
            if name == "t":
                yield symbol_font(child.text or ""), position
            elif name in _CHARACTERS:
                yield _CHARACTERS[name], position
            elif name == "sym":
                yield symbol_font(chr(int(attribute(child, "char"), 16))), position
            elif name.removesuffix("Reference") in _NOTES:
                key = name.removesuffix("Reference"), attribute(child, "id")
                yield str(self.notes.setdefault(key, len(self.notes) + 1)), "raised"

    def _table(self, element: Element) -> Table:
        table = Table(caption=tidy(_value(element, "tblPr/tblCaption")) or None)
        above: dict[int, Slot] = {}
        for row in _find(element, "tr"):
            if row.find("{*}trPr/{*}del") is None:
                slots, above = self._row(row, above)
                table.rows.append(slots)
        return table

    def _row(self, row: Element, above: dict[int, Slot]) -> tuple[list[Slot], dict[int, Slot]]:
        """The row's own cells, and the cell that starts in each of its columns."""
        column = int(_value(row, "trPr/gridBefore", "0"))
        limits.check_span(column, "the start of a row")
        slots = [Slot([]) for _ in range(column)]
        starts: dict[int, Slot] = {}
        header = is_on(row.find("{*}trPr/{*}tblHeader"))
        for cell in _find(row, "tc"):
            across = max(1, int(_value(cell, "tcPr/gridSpan", "1")))
            if _continues(cell, "vMerge") and column in above:
                starts[column] = above[column]
                above[column].row_span += 1
            elif _continues(cell, "hMerge") and slots:
                slots[-1].column_span += across
            else:
                starts[column] = Slot(self.parts(cell), 1, across, header)
                slots.append(starts[column])
            column += across
        return slots, starts


def _continues(cell: Element, merge: str) -> bool:
    mark = cell.find(f"{{*}}tcPr/{{*}}{merge}")
    return mark is not None and attribute(mark, "val") != "restart"
