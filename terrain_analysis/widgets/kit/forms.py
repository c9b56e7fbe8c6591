"""Text boxes and buttons, and the lines that they stand on."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import ipywidgets as w

from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.files import as_path
from terrain_analysis.widgets.kit.frame import Frame, labelled, row


def text(label: str, value: str = "", placeholder: str = "", **options: Any) -> Any:
    return labelled(w.Text(description=label, value=value, placeholder=placeholder, **options))


def button(frame: Frame, label: str, act: Callable[[], None], *, primary: bool = False) -> Any:
    made = w.Button(description=label, button_style="primary" if primary else "").add_class("ta-action")
    made.on_click(frame.guard()(lambda _: act()))
    return made


def on_enter(box: Any, default: Any) -> None:
    """Let Enter in a text box press a button. ``on_submit`` is deprecated, but its message is still sent."""
    box.on_msg(lambda _, content, __: content.get("event") == "submit" and default.click())


def on_change(frame: Frame, control: Any, act: Callable[[Any], None]) -> Any:
    control.observe(frame.guard()(lambda change: act(change.new)), "value")
    return control


def form(*children: Any) -> Any:
    """Fields and their buttons, on one line where they fit."""
    return row(*children).add_class("ta-form")


def show(widget: Any, visible: object) -> None:
    widget.layout.display = None if visible else "none"


def refill(box: Any, *children: Any) -> None:
    """Give a box new children. The kernel and the browser keep a widget until it is closed."""
    old, box.children = list(box.children), children
    while old:
        widget = old.pop()
        old += getattr(widget, "children", ())
        for each in (widget, widget.layout, getattr(widget, "style", None)):
            if each is not None:
                each.close()


def typed_path(box: Any) -> Path:
    if not box.value.strip():
        raise ChartError(f"Fill in “{box.description}” first.")
    return as_path(box.value.strip(), "my-charts")


def typed_allowance(typed: str) -> float | None:
    """What was typed into an allowance box. None where it is empty."""
    if not typed.strip():
        return None
    try:
        number = float(typed.replace(",", ".").replace("½", ".5"))
    except ValueError:
        raise ChartError(f"The allowance {typed!r} is not a number. Type one such as 4 or 7.5.") from None
    return int(number) if number.is_integer() else number
