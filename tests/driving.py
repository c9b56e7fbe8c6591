"""Driving widgets without a browser: find a control by its label, and read what is on show."""

import csv
import io

import ipywidgets as w
from lxml import html

from terrain_analysis.widgets.kit import Clickable, Download


def visible(widget, kind=w.Widget):
    """The widgets of a kind that a user would see."""
    if widget.layout.display == "none":
        return []
    inside = [found for child in getattr(widget, "children", ()) for found in visible(child, kind)]
    return [widget, *inside] if isinstance(widget, kind) else inside


def control(widget, label):
    (found,) = [each for each in visible(widget) if getattr(each, "description", None) == label]
    return found


def choose(widget, **values):
    """``choose(widget, base_hex="Woods")`` sets the control labelled Base hex."""
    for name, value in values.items():
        label = name.replace("_", " ").capitalize()
        (visible(widget, w.ToggleButtons)[0] if name == "view" else control(widget, label)).value = value


def page(widget):
    """All the HTML on show, parsed."""
    parts = (each.value for each in visible(widget, w.HTML | Clickable))
    return html.fromstring(f"<div>{' '.join(parts)}</div>")


def text(widget):
    return " ".join(" ".join(page(widget).itertext()).split())


def click(widget, *words):
    """Click the first row or cell that has all these words."""
    for box in visible(widget, Clickable):
        for element in html.fromstring(f"<div>{box.value}</div>").xpath("//*[@data-key]"):
            if set(words) <= {*element.itertext(), element.get("data-key")}:
                box.picked = element.get("data-key")
                return
    raise AssertionError(f"Nothing to click has {words}.")


def saved(widget, kind):
    """The name and the bytes that a download button gives."""
    (button,) = [each for each in visible(widget, Download) if each.description == kind]
    return button.make()


def csv_rows(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
