"""The picture that a chart was read from, where the user chooses the page and the region."""

import io
from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import ipywidgets as w
from anywidget import AnyWidget
from traitlets import Float, List, Unicode

from terrain_analysis.formats import Pages, Region, open_pages
from terrain_analysis.model.errors import ChartError
from terrain_analysis.widgets import kit
from terrain_analysis.widgets.importing import controls
from terrain_analysis.widgets.importing.steps import Opened, pieces

if TYPE_CHECKING:
    from PIL.Image import Image

_ADVICE = "Drag a box round the chart to read only that. Click a cell to check it."


class PageView(AnyWidget):  # type: ignore[misc]
    _esm = controls.asset("page_view.js")
    picture = Unicode().tag(sync=True)
    region = List(Float()).tag(sync=True)
    cell = List(Float()).tag(sync=True)


class PagePanel:
    """``read`` gets a page and a region to read instead; ``pick`` gets the address of a clicked cell."""

    def __init__(
        self, frame: kit.Frame, read: Callable[[int, Region | None], None], pick: Callable[[str], None]
    ) -> None:
        self._read, self._pick = read, pick
        self._opened: Opened | None = None
        self._pages: Pages | None = None
        self._view, self._list = PageView(), kit.pick_one("Page")
        self._view.on_msg(frame.guard()(lambda _, request, __: self._receive(request)))
        kit.on_change(frame, self._list, lambda _: self._turn())
        self._whole = kit.button(frame, "Read this page", lambda: read(self._list.value, None))
        large = w.ToggleButton(description="Enlarge").add_class("ta-action")
        self._hint = w.HTML()
        self.box = kit.stack(kit.form(self._list, self._whole, large), self._view, self._hint).add_class(
            "ta-page"
        )
        kit.on_change(
            frame, large, lambda on: (self.box.add_class if on else self.box.remove_class)("ta-large")
        )

    def show(self, opened: Opened) -> None:
        if opened is self._opened:
            return
        if not self._opened or opened.path != self._opened.path or not (opened.page or opened.region):
            self._pages = None
            with suppress(ChartError):  # the file has gone since it was read
                self._pages = open_pages(opened.path) if opened.has_pages and opened.path else None
        self._opened = None  # no page is drawn while the list is filled
        kit.show(self.box, self._pages)
        if self._pages:
            kit.offer(self._list, [(title, n) for n, title in enumerate(self._pages.titles, 1)])
            self._list.value = min(
                next(iter(opened.document.pages), opened.page or 1), len(self._list.options)
            )
            kit.show(self._list, len(self._pages.titles) > 1)
        self._opened = opened
        self._turn()

    def crop_html(self, source: str) -> str:
        """Outline a cell on the page, and give its picture. Empty if it has none."""
        area = self._opened.document.area_of(source) if self._opened and self._pages and source else None
        if area and self._pages:
            self._list.value = area.page
            self._view.cell = list(area[1:])
            return f'<img class="ta-crop" alt="As printed" src="{_data_url(self._pages.crop(area))}">'
        self._view.cell = []
        return ""

    def _turn(self) -> None:
        if not (self._opened and self._pages):
            return
        page, opened = self._list.value, self._opened
        is_read = page in (opened.document.pages or [opened.page or 1])
        self._view.region = list(opened.region or ()) if is_read else []
        self._view.picture, self._view.cell = "", []
        self._whole.description = "Read the whole page" if self._view.region else "Read this page"
        kit.show(self._whole, self._view.region or opened.document.pages != (page,))
        try:
            self._view.picture, self._hint.value = _data_url(self._pages.image(page)), kit.hint(_ADVICE)
        except ChartError as error:  # a module's chart may be text
            self._hint.value = kit.hint(str(error))
        kit.show(self._view, self._view.picture)

    def _receive(self, request: dict[str, Any]) -> None:
        if "region" in request:
            self._read(self._list.value, tuple(request["region"]))
        elif self._opened:
            x, y = request["point"]
            for piece in pieces(self._opened.document):
                area = piece.area
                if (
                    area
                    and area.page == self._list.value
                    and area.left <= x <= area.right
                    and area.top <= y <= area.bottom
                ):
                    self._pick(piece.source)
                    return


def _data_url(image: "Image") -> str:
    image.convert("RGB").save(out := io.BytesIO(), "JPEG", quality=88)
    return f"data:image/jpeg;base64,{b64encode(out.getvalue()).decode()}"
