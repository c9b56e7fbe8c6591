"""The widget's list of maps, and the controls that open and save them."""

import warnings
from collections.abc import Callable
from pathlib import Path, PurePosixPath
from typing import Any

import ipywidgets as w

from terrain_analysis.maps import mapfile
from terrain_analysis.maps.hexmap import HexMap, ground_of
from terrain_analysis.maps.importing import Layout, is_tileset, open_map, renamed, says_its_layout
from terrain_analysis.model.errors import ChartError, ChartWarning
from terrain_analysis.widgets import kit
from terrain_analysis.widgets.mapping.questions import NameQuestions
from terrain_analysis.widgets.mapping.shelf import OpenMap, Shelf

_LAYOUTS: kit.Options = [
    ("Flat tops, even columns lower", Layout("flat", "even")),
    ("Flat tops, odd columns lower", Layout("flat", "odd")),
    ("Pointed tops, even rows to the right", Layout("pointed", "even")),
    ("Pointed tops, odd rows to the right", Layout("pointed", "odd")),
]


class MapFiles(w.VBox):  # type: ignore[misc]
    """Opens on ``given``, or else on the map that was saved last, or else on the bundled map ``usual``."""

    def __init__(
        self, frame: kit.Frame, given: HexMap | None, usual: str, work: str, redraw: Callable[[], None]
    ) -> None:
        self._frame, self._redraw, self._folder, self._shelf = frame, redraw, kit.working_folder(), Shelf()
        self._quiet = True
        self._maps, self._layout = kit.pick_one("Map"), kit.pick_one("The file's hexes have", _LAYOUTS)
        self._name, self._problems = kit.text("Save as"), w.HTML()
        self._open = w.FileUpload(description="Open a map", multiple=True, layout={"width": "auto"})
        self._confirm, self._unsaved = kit.Confirm(frame), kit.Unsaved(frame, work)
        self.questions = NameQuestions(frame, lambda: self.change(self._answered(self.shown.map)))
        save = kit.button(frame, "Save map", self._save, primary=True)
        self._discard = kit.button(frame, "Discard", self._ask_to_discard)
        kit.on_enter(self._name, save)
        line = (
            self._maps,
            self._open.add_class("ta-map-check"),
            self._layout,
            self._name,
            save,
            self._discard,
            self._unsaved,
        )
        super().__init__([kit.form(*line), self._confirm, self._problems])
        self.add_class("ta-stack")
        files = self._folder.maps()
        self._read(files)
        latest = self._shelf.saved_as(max(files, key=lambda name: files[name].stat().st_mtime, default=""))
        self._place = (
            latest
            if latest is not None and given is None
            else self._shelf.place_of(given or HexMap.load(usual))
        )
        self._show(self._place)
        self._on_users_change(self._maps, self._changed)
        self._on_users_change(self._layout, self._laid_out)
        self._on_users_change(self._open, self._opened)

    def _on_users_change(self, control: Any, act: Callable[[Any], None]) -> None:
        kit.on_change(
            self._frame, control, lambda new: None if self._quiet or new in (None, ()) else act(new)
        )

    @property
    def shown(self) -> OpenMap:
        return self._shelf.maps[self._place]

    def recall(self) -> None:
        def resume(content: bytes) -> None:
            place = self._shelf.resume(content)
            self._changed(self._place if place is None else place)

        self._unsaved.recall(resume)

    def read_folder(self) -> None:
        self._read(self._folder.maps())
        self._show(self._place, keep_name=True)

    def _read(self, files: dict[str, Path]) -> None:
        problems = self._shelf.read_folder(files)
        self._problems.value = kit.hint(f"A saved map cannot be opened. {' '.join(problems)}")
        kit.show(self._problems, problems)

    def change(self, to: HexMap) -> None:
        self.shown.change(to)
        self._changed(self._place)

    def undo(self) -> None:
        if len(self.shown.history) > 1:
            self.shown.history.pop()
        self._changed(self._place)

    def rename_terrain(self, old: str, new: str) -> None:
        for each in self._shelf.maps:
            each.history = [
                HexMap(renamed(ground_of(one), {old: new})) if old in ground_of(one).names() else one
                for one in each.history
            ]
        self._keep()

    def _ask_to_discard(self) -> None:
        def discard() -> None:
            self.shown.discard()
            self._changed(self._shelf.options()[0][1] if self.shown.gone else self._place)

        self._confirm.ask(f"What is unsaved of {self.shown.name} will be lost.", "Discard it", discard)

    def download(self) -> tuple[str, bytes]:
        return "map.csv", mapfile.csv_bytes(ground_of(self.shown.map))

    def _changed(self, place: int) -> None:
        self._confirm.dismiss()
        self._show(place, keep_name=place == self._place)
        self._keep()
        self._redraw()

    def _keep(self) -> None:
        if content := self._shelf.unsaved_work(self._place):
            self._unsaved.keep(content)
        else:
            self._unsaved.clear()

    def _show(self, place: int, *, keep_name: bool = False) -> None:
        """Set the controls, without their taking that for the user's doing."""
        self._quiet, self._place = True, place
        try:
            kit.offer(self._maps, self._shelf.options())
            self._maps.value, grid = place, ground_of(self.shown.map).grid
            self._layout.value = Layout(grid.orientation, grid.shifted)
            kit.show(self._layout, self.shown.files)
            kit.show(self._discard, self.shown.unsaved)
            self._name.value = self._name.value if keep_name else self.shown.name
        finally:
            self._quiet = False

    def _answered(self, hexmap: HexMap) -> HexMap:
        on_it = ground_of(hexmap).names()
        return hexmap.with_names({name: new for name, new in self.questions.answers.items() if name in on_it})

    def _parsed(self, name: str, files: dict[str, bytes], layout: Layout) -> HexMap:
        ground = open_map(files[name], name, layout, lambda source: files.get(PurePosixPath(source).name))
        return self._answered(HexMap(ground))

    def _opened(self, uploads: list[dict[str, Any]]) -> None:
        """A Tiled map's tileset is picked together with it."""
        files = {upload["name"]: bytes(upload["content"]) for upload in uploads}
        self._open.value = ()
        for name in [name for name, content in files.items() if not is_tileset(content)] or list(files):
            with warnings.catch_warnings(record=True, action="always", category=ChartWarning) as caught:
                hexmap = self._parsed(name, files, Layout())
            again = {} if says_its_layout(files[name]) else {name: files[name]}
            self._changed(self._shelf.add(OpenMap(hexmap.name or name, [hexmap], None, files=again)))
            if said := [str(each.message) for each in caught or () if each.category is ChartWarning]:
                self._frame.say(" ".join(said), "warning")

    def _laid_out(self, layout: Layout) -> None:
        shown = self.shown
        (name,) = shown.files
        as_it_lies = self._parsed(name, shown.files, Layout(shown.map.orientation, shown.map.shifted))

        def read_again() -> None:
            self.change(self._parsed(name, shown.files, layout))

        if as_it_lies == shown.map:
            read_again()
        else:
            self._show(self._place, keep_name=True)
            self._confirm.ask(
                "That reads the file again, without what you have painted.", "Read it again", read_again
            )

    def _save(self, over: bytes | None = None) -> None:
        name, shown = " ".join(self._name.value.split()), self.shown
        if not name:
            raise ChartError("Give the map a name under “Save as” first.")
        files = self._folder.maps()
        name = next((each for each in files if each.casefold() == name.casefold()), name)
        there = files[name].read_bytes() if name in files else None
        if there is not None and there not in (over, shown.saved if name == shown.name else None):
            question = f"There is already a different map saved as {name}. Replace it?"
            self._confirm.ask(question, "Replace", lambda: self._save(there))
            return
        hexmap = HexMap(ground_of(shown.map).but(name=name))
        content = mapfile.csv_bytes(ground_of(hexmap))
        path = self._folder.save_map(name, content)
        saved = OpenMap(name, [*shown.history[:-1], hexmap], hexmap, content, shown.start, shown.goal)
        self._changed(self._shelf.put_saved(saved, shown))
        self._frame.say(f"Saved the map {name} in {path.parent.parent.name}.", "success")
