"""A web page as a tree of the elements that a wide screen shows, each with its style.

Lexbor builds the tree by the browser's rules, so hand-written HTML is repaired as a browser repairs it. It is
given the text alone: nothing that a page links to is ever fetched.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any

import tinycss2
from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from terrain_analysis.formats import limits

Style = dict[str, str]

_UNSEEN = {"head", "script", "style", "title", "template", "select", "iframe", "nav", "comment", "xml"}
# What the style sheets of common sites do, for a page that was saved or copied without them.
_USUAL_STYLES = """
[hidden], .sortkey, .sr-only, .visually-hidden {display: none}
.mw-editsection, .mw-cite-backlink, .tooltiptext {display: none}
.sup, .superscript, .align-super {vertical-align: super}
"""
_PROPERTIES = {"display", "visibility", "text-decoration", "text-decoration-line", "font-family", "font-size"}
_PROPERTIES |= {"vertical-align", "font-variant-position", "position", "top", "bottom", "content"}
_NARROW_OR_PRINT = re.compile(r"max-(?:device-)?width|width ?<|print|portrait|speech")
_ADDED_TEXT = re.compile(r"::?(before|after)$")
_NESTING = re.compile(r"<(/?)(?:div|table|[uo]l|section|blockquote)\b", re.IGNORECASE)
_DEEPEST = 2_000
_MOST_STYLE_MATCHES = 50_000_000


@dataclass(eq=False)
class Element:
    tag: str
    attributes: dict[str, str]
    style: Style
    content: list["Element | str"] = field(default_factory=list)

    @property
    def children(self) -> list["Element"]:
        return [child for child in self.content if isinstance(child, Element)]

    def descendants(self) -> Iterator["Element"]:
        for child in self.children:
            yield child
            yield from child.descendants()

    def text(self) -> str:
        return "".join(child if isinstance(child, str) else child.text() for child in self.content)


class Page:
    def __init__(self, text: str) -> None:
        tags = text.count("<")
        limits.check_cells(tags // 3)
        if max(accumulate(-1 if closes else 1 for closes in _NESTING.findall(text)), default=0) > _DEEPEST:
            raise RecursionError  # the parser's time grows with the square of the depth
        self._tree = LexborHTMLParser(text.encode("utf-8", "ignore"))
        self._styles: dict[int, Style] = defaultdict(dict)
        sheets = [
            node.text()
            for node in self._tree.css("style")
            if not _NARROW_OR_PRINT.search(node.attributes.get("media") or "")
        ]
        rules = [
            rule for sheet in [_USUAL_STYLES, *sheets] for rule in _rules(tinycss2.parse_stylesheet(sheet))
        ]
        if len(rules) * tags > _MOST_STYLE_MATCHES:
            raise limits.too_large(f"it has {len(rules):,} style rules for {tags:,} tags")
        for selector, style in sorted(rules, key=lambda rule: _specificity(rule[0])):
            self._apply(selector, style)

    def shown(self, *, with_closed_panels: bool = False) -> Element:
        """``with_closed_panels`` also shows the tabs and pop-ups that hold a table or a list."""
        opened: set[int] = set()
        for holder in self._tree.css("table, ul, ol") if with_closed_panels else []:
            node: LexborNode | None = holder
            while node is not None and node.mem_id not in opened:
                opened.add(node.mem_id)
                node = node.parent
        root = Element("html", {}, {})
        self._fill(root, self._tree.root, opened)
        return root

    def _apply(self, selector: str, style: Style) -> None:
        if added := _ADDED_TEXT.search(selector):
            selector, style = selector[: added.start()], {added[1]: style.get("content", "")}
        try:
            nodes = self._tree.css(selector)
        except SelectolaxError:
            return  # a browser skips a selector that it does not know, too
        for node in nodes:
            self._styles[node.mem_id] |= style

    def _fill(self, element: Element, node: Any, opened: set[int]) -> None:
        for child in node.iter(include_text=True):
            if child.is_text_node:
                element.content.append(child.text_content)
            elif child.is_element_node and child.tag not in _UNSEEN:
                attributes = {name: value or "" for name, value in child.attributes.items()}
                style = self._styles.get(child.mem_id, {}) | _style(attributes.get("style", ""))
                if child.mem_id in opened:
                    style |= {"display": "", "visibility": ""}
                if style.get("display") != "none":
                    element.content.append(inner := Element(child.tag, attributes, style))
                    if style.get("visibility") not in ("hidden", "collapse"):
                        self._fill(inner, child, opened)


def _rules(nodes: list[Any]) -> Iterator[tuple[str, Style]]:
    """Each selector with what it sets, of the few properties that change what a cell says."""
    for node in nodes:
        if node.type == "qualified-rule" and (style := _style(node.content)):
            selectors = tinycss2.serialize(token for token in node.prelude if token.type != "comment")
            yield from ((selector.strip(), style) for selector in selectors.split(","))
        elif (
            node.type == "at-rule"
            and node.lower_at_keyword in ("media", "layer", "supports")
            and node.content
        ):
            queries = tinycss2.serialize(node.prelude).lower().split(",")
            if not all(map(_NARROW_OR_PRINT.search, queries)):
                yield from _rules(tinycss2.parse_rule_list(node.content))


def _style(declarations: Any) -> Style:
    return {
        found.lower_name: tinycss2.serialize(found.value).strip().lower()
        for found in (tinycss2.parse_blocks_contents(declarations) if declarations else [])
        if found.type == "declaration" and found.lower_name in _PROPERTIES
    }


def _specificity(selector: str) -> tuple[int, int]:
    return selector.count("#"), selector.count(".") + selector.count("[") + selector.count(":")
