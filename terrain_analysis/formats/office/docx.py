"""Word files, read from their XML with tracked changes accepted. python-docx drops inserted text."""

import re
from collections import Counter
from collections.abc import Iterator

from terrain_analysis.formats import limits
from terrain_analysis.formats.archive import Archive, Element, attribute, is_on, tag
from terrain_analysis.formats.document import Grid, Text
from terrain_analysis.formats.flow import Paragraph, Part, Slot, Table, flow_blocks, with_tabbed_tables
from terrain_analysis.formats.runs import Position, Run, tidy
from terrain_analysis.formats.unread import UNREAD, in_font

_GONE = ("del", "moveFrom", "Fallback", "pPr")
_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_NOTES = ("footnote", "endnote")
# The parts of an equation, other than plain text and fractions, whose meaning is in their shape.
_SHAPED = ("sSup", "sSub", "sSubSup", "sPre", "rad", "nary", "m", "eqArr", "d", "limLow", "limUpp")
# Fields that Word draws from their instruction, and stores no text for.
_DRAWN_FIELD = re.compile(r"\s*(?:EQ|SYMBOL)\b", re.IGNORECASE)
_NARROWEST_COLUMN_TWIPS = 80


def read_docx(archive: Archive, main_part: str) -> list[Grid | Text]:
    reader = _Reader(archive.related_xml(main_part, "styles"), archive.related_xml(main_part, "numbering"))
    parts = with_tabbed_tables(reader.parts(archive.xml(main_part).find("{*}body")))
    for kind in _NOTES:
        for note in archive.related_xml(main_part, f"{kind}s"):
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
    lift = _value(font, "position", "0")  # in half points; a nudge of one or two only evens out a line
    if re.fullmatch(r"-?\d+", lift) and abs(int(lift)) > 2:
        return "raised" if int(lift) > 0 else "lowered"
    return positions.get(_value(font, "vertAlign"))


class _Reader:
    def __init__(self, styles: Element, numbering: Element) -> None:
        self.styles = {attribute(style, "styleId"): style for style in styles.iterfind("{*}style")}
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
        runs = [run for child in _find(element, "r", "f", *_SHAPED) for run in self._runs(child)]
        if any(_DRAWN_FIELD.match(attribute(field, "instr")) for field in _find(element, "fldSimple")):
            runs.append((UNREAD, "plain"))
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
        if tag(run) != "r":
            sides = ["".join(side.itertext()) for side in _find(run, "num", "den")]
            yield f" {'/'.join(sides)}" if tag(run) == "f" else UNREAD, "plain"
            return
        style = self.styles.get(_value(run, "rPr/rStyle"))
        inherited = None if style is None else _position(style.find("{*}rPr"))
        position = _position(run.find("{*}rPr")) or inherited or "plain"
        for child in run:
            name = tag(child)
            if name == "t":
                yield in_font(child.text or "", attribute(run.find("{*}rPr/{*}rFonts"), "ascii")), position
            elif name in _CHARACTERS:
                yield _CHARACTERS[name], position
            elif name == "sym":
                yield in_font(chr(int(attribute(child, "char"), 16)), attribute(child, "font")), position
            elif name == "object" or (name == "instrText" and _DRAWN_FIELD.match(child.text or "")):
                yield UNREAD, position
            elif name.removesuffix("Reference") in _NOTES:
                key = name.removesuffix("Reference"), attribute(child, "id")
                yield str(self.notes.setdefault(key, len(self.notes) + 1)), "raised"

    def _table(self, element: Element) -> Table:
        table = Table(caption=tidy(_value(element, "tblPr/tblCaption")) or None)
        above: dict[int, Slot] = {}
        # A border that was dragged by a hair leaves a column that nobody sees.
        widths = [attribute(column, "w") for column in element.iterfind("{*}tblGrid/{*}gridCol")]
        slivers = {
            n
            for n, width in enumerate(widths)
            if width.isdigit() and 0 < int(width) < _NARROWEST_COLUMN_TWIPS
        }
        for row in _find(element, "tr"):
            if row.find("{*}trPr/{*}del") is None:
                slots, above = self._row(row, above, slivers)
                table.rows.append(slots)
        return table

    def _row(
        self, row: Element, above: dict[int, Slot], slivers: set[int]
    ) -> tuple[list[Slot], dict[int, Slot]]:
        """The row's own cells, and the cell that starts in each of its columns."""
        column = int(_value(row, "trPr/gridBefore", "0"))
        limits.check_span(column, "the start of a row")
        slots = [Slot([]) for n in range(column) if n not in slivers]
        starts: dict[int, Slot] = {}
        header = is_on(row.find("{*}trPr/{*}tblHeader"))
        for cell in _find(row, "tc"):
            span = max(1, int(_value(cell, "tcPr/gridSpan", "1")))
            across = max(1, span - sum(column <= n < column + span for n in slivers))
            if _continues(cell, "vMerge") and column in above:
                starts[column] = above[column]
                above[column].row_span += 1
            elif _continues(cell, "hMerge") and slots:
                slots[-1].column_span += across
            else:
                starts[column] = Slot(self.parts(cell), 1, across, header)
                slots.append(starts[column])
            column += span
        return slots, starts


def _continues(cell: Element, merge: str) -> bool:
    mark = cell.find(f"{{*}}tcPr/{{*}}{merge}")
    return mark is not None and attribute(mark, "val") != "restart"
