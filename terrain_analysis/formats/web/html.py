"""The paragraphs and tables of a web page."""

import re

from terrain_analysis.formats import limits
from terrain_analysis.formats.document import Grid, Text
from terrain_analysis.formats.flow import Paragraph, Part, Preformatted, Slot, Table, flow_blocks
from terrain_analysis.formats.runs import Position, join_runs, tidy
from terrain_analysis.formats.text.markup import POSITION_OF_TAG, picture_name
from terrain_analysis.formats.unread import GUESSED, UNREAD, in_font
from terrain_analysis.formats.web.block_tables import rows_of_blocks
from terrain_analysis.formats.web.page import Element, Page

_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_BLOCKS = _HEADINGS | {"p", "div", "li", "ul", "ol", "dl", "dt", "section", "article", "header", "footer"}
_BLOCKS |= {"hr", "blockquote", "center", "figure", "figcaption", "summary", "main", "aside"}
_NOT_UNDERSTOOD = {"math", "mjx-container", "canvas", "object", "embed", "meter", "progress"}
_UPWARDS = re.compile(r"super|(?:[1-9]|0?\.\d*[1-9])")
_SPACE = re.compile(r"\s+")
_RAISED_DIGITS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def read_html(text: str) -> list[Grid | Text]:
    page = Page(text)
    blocks = flow_blocks(_parts(page.shown()))
    if any(isinstance(block, Grid) for block in blocks):
        return blocks
    return flow_blocks(_parts(page.shown(with_closed_panels=True)))


def _parts(element: Element, position: Position = "plain") -> list[Part]:
    parts: list[Part] = [Paragraph([])]
    _add_content(element, parts, _position(element, position))
    return [part for part in parts if not isinstance(part, Paragraph) or part.runs or part.picture]


def _position(element: Element, inherited: Position) -> Position:
    style = element.style
    if inherited == "struck" or any("line-through" in value for value in style.values()):
        return "struck"
    if style and element.tag not in _BLOCKS | {"td", "th", "tr"}:
        if _is_lifted(style):
            return "raised"
        if style.get("vertical-align") == "sub":
            return "lowered"
    return POSITION_OF_TAG.get(element.tag, inherited)


def _is_lifted(style: dict[str, str]) -> bool:
    align = style.get("vertical-align", "")
    if _UPWARDS.match(align) or style.get("font-variant-position") == "super":
        return True
    if style.get("position") == "relative":
        return style.get("top", "").startswith("-") or bool(_UPWARDS.match(style.get("bottom", "")))
    # Only smaller type rises when it is set against the top of its line.
    return align in ("top", "text-top") and "font-size" in style


def _add_content(element: Element, parts: list[Part], position: Position, font: str = "") -> None:
    font = element.style.get("font-family") or element.attributes.get("face") or font
    number = _number(element, "start") if element.tag == "ol" else 0
    for child in element.content:
        if isinstance(child, str):
            _write(parts, in_font(child, font.partition(",")[0]) if font else child, position)
        else:
            label = _label(element, number) if child.tag == "li" else ""
            number += child.tag == "li"
            _add(child, parts, _position(child, position), font, label)
    # A style sheet may add a sign, such as a plus or an asterisk, that the page's text does not have.
    added = element.style.get("before", "") + element.style.get("after", "")
    if re.search(r"""["'][^"'\s]|counter""", added):
        _write(parts, GUESSED, position)


def _add(element: Element, parts: list[Part], position: Position, font: str, label: str) -> None:
    name, last, attributes = element.tag, _last(parts), element.attributes
    if name == "br":
        last.runs.append(("\n", "plain"))
    elif name in ("img", "svg"):
        described = attributes.get("alt") or attributes.get("title") or attributes.get("aria-label")
        last.picture = last.picture or picture_name(described, attributes.get("src"))
    elif name in _NOT_UNDERSTOOD:
        _write(parts, UNREAD, position)
    elif name == "input" and attributes.get("type", "text") in ("text", "number"):
        _write(parts, attributes.get("value", ""), position)
    elif name == "pre":
        parts.append(Preformatted(_preformatted(element)))
    elif name == "table":
        parts.append(_table(element))
    elif name in _BLOCKS and (rows := rows_of_blocks(element)):
        parts.append(Table([[_slot(cell, "plain", 1) for cell in row] for row in rows]))
    elif name in _BLOCKS:
        _add_block(element, parts, position, font, label)
    else:
        _write(parts, ": " if name == "dd" and last.runs else "", "plain")
        _add_content(element, parts, position, font)
        parts += [Paragraph([])] if name == "dd" else []


def _add_block(element: Element, parts: list[Part], position: Position, font: str, label: str) -> None:
    last = _last(parts)
    # A list item's first paragraph stays on the line of its number.
    if not (element.tag == "p" and last.is_list_item and len(last.runs) == 1):
        runs = [(label, position)] if label else []
        parts.append(Paragraph(runs, heading=element.tag in _HEADINGS, is_list_item=bool(label)))
    _add_content(element, parts, position, font)
    if element.tag != "dt":
        parts.append(Paragraph([]))


def _table(element: Element) -> Table:
    table = Table()
    order = {"thead": 0, "tbody": 1, "tfoot": 2}
    for group in sorted(
        (one for one in element.children if one.tag in order), key=lambda one: order[one.tag]
    ):
        rows = [row for row in group.children if row.tag == "tr"]
        for number, row in enumerate(rows):
            position = _position(row, "plain")
            cells = [cell for cell in row.children if cell.tag in ("td", "th")]
            table.rows.append(
                [_slot(cell, position, len(rows) - number, group.tag == "thead") for cell in cells]
            )
    for caption in (child for child in element.children if child.tag == "caption"):
        runs = [run for part in _parts(caption) if isinstance(part, Paragraph) for run in part.runs]
        table.caption = join_runs(runs) or None
    return table


def _slot(cell: Element, position: Position, rows_left: int, in_head: bool = False) -> Slot:
    """A cell reaches down no further than its group of rows, and all the way with rowspan="0"."""
    content = [] if position == "struck" else _parts(cell)
    titles = [one.attributes.get("title") for one in [cell, *cell.children[:1]] if cell.children]
    if not content and position != "struck" and any(titles):
        content = [Paragraph([], picture=tidy(next(filter(None, titles))))]
    down = min(_number(cell, "rowspan") or limits.SPAN, rows_left)
    return Slot(content, down, _number(cell, "colspan") or 1, in_head or cell.tag == "th")


def _number(element: Element, attribute: str) -> int:
    found = re.match(r"\s*(\d{1,12})", element.attributes.get(attribute, ""))
    return int(found[1]) if found else 1


def _label(parent: Element, number: int) -> str:
    if parent.tag != "ol":
        return "- "
    kind = parent.attributes.get("type", "")
    return f"{chr(ord(kind) + (number - 1) % 26) if kind in ('a', 'A') else number}. "


def _last(parts: list[Part]) -> Paragraph:
    last = parts[-1]
    if not isinstance(last, Paragraph):
        last = Paragraph([])
        parts.append(last)
    return last


def _write(parts: list[Part], text: str, position: Position) -> None:
    if text and (text.strip() or (_last(parts).runs and not _last(parts).runs[-1][0].endswith(" "))):
        _last(parts).runs.append((_SPACE.sub(" ", text), position))


def _preformatted(element: Element | str) -> str:
    """Raised digits become ¹ and ², which keep the columns in line."""
    if isinstance(element, str):
        return element
    text = "\n" if element.tag == "br" else "".join(map(_preformatted, element.content))
    if text and _position(element, "plain") == "raised":
        return text.translate(_RAISED_DIGITS) if text.isdigit() else f"^{{{text}}}"
    return text
