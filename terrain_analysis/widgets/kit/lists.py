"""Lists to pick from: ipywidgets' own in the kernel, with a view that has a search box when they are long."""

from typing import Any

import ipywidgets as w
from anywidget import AnyWidget
from traitlets import List, Unicode, observe

from terrain_analysis.widgets.kit.frame import script


class _List(AnyWidget):  # type: ignore[misc]
    _esm = script("list.js")
    _option_keys = List(Unicode()).tag(sync=True)
    """Each option's value in the page: its own where that is text, so that a label can change freely."""

    @observe("options")
    def _key_options(self, _: object) -> None:
        self._option_keys = [
            value if isinstance(value, str) else label for label, value in self._options_full
        ]


class PickOne(_List, w.Dropdown):  # type: ignore[misc]
    @observe("value")
    def _propagate_value(self, change: Any) -> None:
        # To ipywidgets None means that nothing is picked, even where it is the value of "(none)".
        if change.new is None and None in self._options_values:
            self.index = self._options_values.index(None)
        else:
            w.Dropdown._propagate_value(self, change)


class PickMany(_List, w.SelectMultiple):  # type: ignore[misc]
    pass
