"""Web pages. The parser is given the text alone, so nothing that a page links to is ever fetched."""

import re
from collections import Counter
from collections.abc import Iterator

from lxml import etree

from terrain_analysis.formats import limits
from terrain_analysis.formats.archive import Element
from terrain_analysis.formats.document import Grid, Text
from terrain_analysis.formats.flow import Paragraph, Part, Preformatted, Slot, Table, flow_blocks
from terrain_analysis.formats.runs import Position, join_runs, tidy
from terrain_analysis.formats.text.markup import POSITION_OF_TAG, picture_name

_UNSEEN = {"script", "style", "title", "template", "select", "svg", "iframe", "nav", "comment", "xml"}
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_BLOCKS = _HEADINGS | {
    "p",
    "div",
    "li",
    "ul",
    "ol",
    "dl",
    "dt",
    "section",
    "article",
    "header",
    "footer",
    "hr",
}
_BLOCKS |= {"blockquote", "center", "figure", "figcaption", "summary", "tr", "td", "th", "main", "aside"}
_HIDDEN_CLASSES = {
    "sortkey",
    "sr-only",
    "visually-hidden",
    "mw-editsection",
    "mw-cite-backlink",
    "tooltiptext",
}
_HIDDEN = re.compile(r"display: ?none|visibility: ?hidden")
_RAISED = re.compile(r"vertical-align: ?super")
_SPACE = re.compile(r"\s+")
_SIMPLE_SELECTOR = re.compile(r"\w*\.([\w-]+)")
_RAISED_DIGITS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_SAMPLED_ROWS = 40


def read_html(text: str) -> list[Grid | Text]:
    limits.check_cells(text.count("<") // 3)
    parser = etree.HTMLParser(
        encoding="utf-8", no_network=True, remove_comments=True, remove_pis=True, huge_tree=True
    )
    root = etree.fromstring(text.replace("\x00", "").encode("utf-8", "ignore"), parser)
    if root is None:
        return []
    if any(error.level_name == "FATAL" for error in parser.error_log):
        # The parser gave up part of the way, and the rest of the chart would be lost unseen.
        raise RecursionError
    page = _Page(root)
    blocks = flow_blocks(page.parts(root))
    holders = [] if any(isinstance(block, Grid) for block in blocks) else list(root.iter("table", "ul", "ol"))
    if holders:
        # The chart is in a pop-up or a tab that is not open.
        page.opened = {parent for holder in holders for parent in (holder, *holder.iterancestors())}
        blocks = flow_blocks(page.parts(root))
    return blocks


def _class_styles(root: Element) -> dict[str, str]:
    """The page's rules for single classes, with which word processors raise and hide text."""
    styles: dict[str, str] = {}
    for sheet in root.iter("style"):
        depth, selectors = 0, ""
        for words, brace in re.findall(r"([^{}]*+)([{}]|\Z)", sheet.text or ""):
            if brace == "{":
                depth, selectors = depth + 1, "" if depth else words.rpartition("*/")[2].replace("<!--", "")
                continue
            for found in filter(
                None, (_SIMPLE_SELECTOR.fullmatch(one.strip()) for one in selectors.split(","))
            ):
                styles[found[1]] = (styles.get(found[1], "") + words.lower())[-2000:]
            depth, selectors = max(0, depth - 1), ""
    return styles


def _span(cell: Element, name: str, for_zero: int = 1) -> int:
    found = re.match(r"\s*(\d{1,12})", cell.get(name, ""))
    return (int(found[1]) or for_zero) if found else 1


class _Page:
    def __init__(self, root: Element) -> None:
        self.class_styles = _class_styles(root)
        self.opened: set[Element] = set()

    def parts(self, element: Element) -> list[Part]:
        parts: list[Part] = [Paragraph([])]
        self._inside(element, parts, self._position(element, "plain"))
        return [part for part in parts if not isinstance(part, Paragraph) or part.runs or part.picture]

    def _style(self, element: Element) -> str:
        classes = element.get("class", "").split()
        return (
            "".join(self.class_styles.get(name, "") for name in classes)
            + str(element.get("style", "")).lower()
        )

    def _is_shown(self, element: Element) -> bool:
        if not isinstance(element.tag, str) or element.tag in _UNSEEN:
            return False
        if not element.attrib or element in self.opened:
            return True
        hidden = element.get("hidden") is not None or _HIDDEN_CLASSES.intersection(
            element.get("class", "").split()
        )
        return not hidden and not _HIDDEN.search(self._style(element))

    def _position(self, element: Element, inherited: Position) -> Position:
        style = self._style(element) if element.attrib else ""
        if inherited == "struck" or "line-through" in style:
            return "struck"
        if _RAISED.search(style) and element.tag not in _BLOCKS:
            return "raised"
        return POSITION_OF_TAG.get(element.tag, inherited)

    def _inside(self, element: Element, parts: list[Part], position: Position) -> None:
        _write(parts, element.text, position)
        number = _span(element, "start") if element.tag == "ol" else 0
        for child in element:
            if self._is_shown(child):
                label = _label(element, number) if child.tag == "li" else ""
                number += child.tag == "li"
                self._add(child, parts, self._position(child, position), label)
            _write(parts, child.tail, position)

    def _add(self, element: Element, parts: list[Part], position: Position, label: str) -> None:
        name, last = element.tag, _last(parts)
        if name == "br":
            last.runs.append(("\n", "plain"))
        elif name == "img":
            last.picture = last.picture or picture_name(
                element.get("alt") or element.get("title"), element.get("src")
            )
        elif name == "pre":
            parts.append(Preformatted(_preformatted(element)))
        elif name == "table":
            parts += self._table(element)
        elif name in _BLOCKS and (table := self._table_of_blocks(element)):
            parts.append(table)
        elif name in _BLOCKS:
            if not (name == "p" and element.getparent().tag == "li" and element.getprevious() is None):
                parts.append(Paragraph([(label, "plain")] if label else [], heading=name in _HEADINGS))
            self._inside(element, parts, position)
            if name != "dt":
                parts.append(Paragraph([]))
        else:
            _write(parts, ": " if name == "dd" and last.runs else "", "plain")
            self._inside(element, parts, position)
            if name == "dd":
                parts.append(Paragraph([]))

    def _members(self, element: Element, *names: str) -> Iterator[Element]:
        """The nearest elements of these names, through wrappers such as <tbody> and <form>."""
        for child in filter(self._is_shown, element):
            if child.tag in names:
                yield child
            elif child.tag != "table":
                yield from self._members(child, *names)

    def _table(self, element: Element) -> list[Part]:
        rows = sorted(self._members(element, "tr", "thead"), key=lambda row: row.getparent().tag == "tfoot")
        table = Table()
        for row in (one for group in rows for one in [*self._members(group, "tr")] or [group]):
            in_head = "thead" in (row.tag, row.getparent().tag)
            table.rows.append([self._slot(cell, in_head) for cell in self._members(row, "td", "th")])
            if self._position(row, "plain") == "struck":
                for slot in table.rows[-1]:
                    slot.content = []
        if (caption := element.find("caption")) is not None:
            runs = [run for part in self.parts(caption) if isinstance(part, Paragraph) for run in part.runs]
            table.caption = join_runs(runs) or None
        return [table]

    def _slot(self, cell: Element, in_head: bool) -> Slot:
        content = self.parts(cell)
        if not content and len(cell) and (title := cell.get("title") or cell[0].get("title")):
            content = [Paragraph([], picture=tidy(title))]
        return Slot(
            content, _span(cell, "rowspan", limits.SPAN), _span(cell, "colspan"), in_head or cell.tag == "th"
        )

    def _table_of_blocks(self, element: Element) -> Table | None:
        """Rows of <div> or <li>, with equal numbers of parts, that a style sheet shows as a table."""
        if len(element) < 2 or element.tag in ("tr", "p"):
            return None
        rows = list(self._block_rows(element))
        widths = Counter(len(self._cells(row)) for row in rows[:_SAMPLED_ROWS] if len(row))
        width, count = widths.most_common(1)[0] if widths else (0, 0)
        if width < 2 or count < 3 or count < widths.total() * 0.7:
            return None
        if next(element.iterdescendants("table", "pre", "h1", "h2"), None) is not None:
            return None
        cells = [self._cells(row) or [row] for row in rows]
        return Table(
            [
                [self._slot(cell, False) for cell in row]
                for row in cells
                if "".join(row[0].getparent().itertext()).strip()
            ]
        )

    def _block_rows(self, element: Element) -> Iterator[Element]:
        for child in filter(self._is_shown, element):
            if child.get("role") == "rowgroup" or re.search(
                r"(?i)(?:table|t)-?(?:body|head)", child.get("class", "")
            ):
                yield from (
                    [child] if len(self._cells(child)) == len(child) > 1 and not len(child[0]) else child
                )
            else:
                yield child

    def _cells(self, row: Element) -> list[Element]:
        while not (row.text or "").strip() and not any((child.tail or "").strip() for child in row):
            children = list(filter(self._is_shown, row))
            if len(children) != 1:
                return (
                    children if all(child.tag in ("div", "span", "li", "img") for child in children) else []
                )
            row = children[0]
        return []


def _label(parent: Element, number: int) -> str:
    if parent.tag != "ol":
        return "- "
    kind = parent.get("type", "")
    return f"{chr(ord(kind) + (number - 1) % 26) if kind in ('a', 'A') else number}. "


def _last(parts: list[Part]) -> Paragraph:
    last = parts[-1]
    if not isinstance(last, Paragraph):
        last = Paragraph([])
        parts.append(last)
    return last


def _write(parts: list[Part], text: str | None, position: Position) -> None:
    if text and (text.strip() or _last(parts).runs):
        _last(parts).runs.append((_SPACE.sub(" ", text), position))


def _preformatted(element: Element) -> str:
    """Raised digits become ¹ and ², which keep the columns in line."""
    for raised in element.iter("sup"):
        text = raised.text or ""
        raised.text = text.translate(_RAISED_DIGITS) if text.isdigit() else f"^{{{text}}}" if text else ""
    for line_break in element.iter("br"):
        line_break.text = "\n"
    return "".join(element.itertext())
