"""What widgets show: pictures, tables, lines of Python and download buttons."""

import json
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from html import escape
from typing import Any

import pandas as pd
from anywidget import AnyWidget
from matplotlib.figure import Figure
from traitlets import Unicode

from terrain_analysis.output.writers import csv_bytes
from terrain_analysis.plot.render import picture
from terrain_analysis.plot.svg import themed_svg
from terrain_analysis.widgets.kit.frame import Frame, script

_PRINT_DPI = 200


class Picture(AnyWidget):  # type: ignore[misc]
    """A matplotlib Figure as SVG, in the page's theme, at its own size or narrower if the window is."""

    # The SVG is part of the page, and not an image, so that it can take its greys from the page.
    _esm = """export default { render({ model, el }) {
      const show = () => { el.innerHTML = model.get("value"); };
      model.on("change:value", show);
      show();
    } };"""
    value = Unicode().tag(sync=True)

    def __init__(self) -> None:
        super().__init__()
        self.add_class("ta-picture")

    def show(self, figure: Figure) -> None:
        self.value = themed_svg(figure)


class Clickable(AnyWidget):  # type: ignore[misc]
    """HTML in a scrolling box. A click or Enter on an element with ``data-key`` sets ``picked`` to that key.

    The element is highlighted. One with the class ``marked`` is scrolled into view.
    """

    _esm = script("clickable.js")
    value = Unicode().tag(sync=True)
    picked = Unicode().tag(sync=True)


class Download(AnyWidget):  # type: ignore[misc]
    """A button that saves a file. ``make`` gives its name and bytes, and is called only on a click."""

    _esm = script("download.js")
    description = Unicode().tag(sync=True)

    def __init__(self, frame: Frame, description: str, make: Callable[[], tuple[str, bytes]]) -> None:
        super().__init__(description=description)
        self._frame, self.make = frame, make
        self.on_msg(self._answer)

    def _answer(self, _: object, request: dict[str, Any], __: object) -> None:
        name, buffers = None, []
        with self._frame.guard():
            name, content = self.make()
            buffers = [content]
        self.send({"ticket": request["ticket"], "name": name}, buffers)


def downloads(
    frame: Frame,
    *,
    name: Callable[[], str],
    table: Callable[[], pd.DataFrame],
    figure: Callable[[], Figure] | None = None,
) -> list[Download]:
    """Buttons for the table as CSV and the figure as PNG and SVG. ``name`` has no suffix."""

    def button(kind: str, content: Callable[[], bytes]) -> Download:
        return Download(frame, kind.upper(), lambda: (f"{name()}.{kind}", content()))

    buttons = [button("csv", lambda: csv_bytes(table()))]
    if figure:
        buttons.append(button("png", lambda: picture(figure(), "png", dpi=_PRINT_DPI)))
        buttons.append(button("svg", lambda: picture(figure(), "svg")))
    return buttons


def table(
    headings: Sequence[str], lines: Iterable[Sequence[str]], *, right: Iterable[str] = (), keyed: bool = False
) -> str:
    """Plain text as an HTML table. The columns named in ``right`` hold figures.

    With ``keyed``, a row keeps to one line, and its number is its key in a ``Clickable``.
    """
    figures = set(right)
    styles = [' class="figure"' if heading in figures else "" for heading in headings]

    @cache  # A long table says the same few things many times.
    def cell(tag: str, style: str, text: str) -> str:
        return f'<{tag}{style} title="{escape(text)}">{escape(text)}</{tag}>'

    def cells(tag: str, texts: Sequence[str]) -> str:
        return "".join([cell(tag, style, text) for style, text in zip(styles, texts, strict=True)])

    body = "".join(
        (f'<tr data-key="{number}" tabindex="0">' if keyed else "<tr>") + cells("td", line) + "</tr>"
        for number, line in enumerate(lines)
    )
    head = cells("th", headings)
    return f'<table class="ta-table"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'


def hint(words: str) -> str:
    return f'<div class="ta-hint">{escape(words)}</div>'


def code(*lines: str) -> str:
    """Lines of Python as HTML. A click selects a whole line, ready to copy."""
    return '<div class="ta-code">' + "".join(f"<code>{escape(line)}</code>" for line in lines) + "</div>"


def call(function: str, first: str, *args: object, **options: object) -> str:
    """A call as a user would type it. ``first`` is source already, and options that are None are left out."""
    given = [f"{name}={literal(value)}" for name, value in options.items() if value is not None]
    return f"{function}({', '.join([first, *map(literal, args), *given])})"


def literal(value: object) -> str:
    """A name, a number or a list of them as Python, in double quotes as the docs write it."""
    return repr(value) if isinstance(value, bool) else json.dumps(value, ensure_ascii=False)
