"""Where a chart comes from: an upload, a path or the clipboard."""

import os
import shutil
import tempfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import ipywidgets as w

from terrain_analysis.formats import Region, Source, Stream, load_stream, open_pages
from terrain_analysis.formats.document import Document
from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.profile import Profile, open_profile
from terrain_analysis.reading import game_id_of, open_chart
from terrain_analysis.widgets import kit
from terrain_analysis.widgets.importing import controls
from terrain_analysis.widgets.importing.steps import Opened

Read = Callable[[Opened, str | None, Profile | None], None]
"""Gets a chart, the id that its file's name gives it, and the profile that was named for it."""
_MOST_UPLOADS_KEPT = 3


class Sources:
    """``reread`` gets a profile for the chart on show, and says whether there is one."""

    def __init__(self, frame: kit.Frame, read: Read, reread: Callable[[Profile], bool]) -> None:
        self._frame, self._read, self._reread = frame, read, reread
        self._uploaded: dict[str, Profile] = {}
        self._path = kit.text("Path", placeholder="drafts/kursk.xlsx")
        self.profile = kit.text("Profile (optional)", placeholder="kursk.toml, or a game's id")
        upload = controls.Upload(frame, self._take)
        self._paste = kit.labelled(controls.Paste(frame, self._take_screenshot))
        self._progress = w.IntProgress().add_class("ta-progress")
        kit.show(self._progress, False)
        from_path = kit.button(frame, "Read the file", self._read_path)
        use_profile = kit.button(frame, "Use the profile", self._use_profile)
        kit.on_enter(self._path, from_path)
        kit.on_enter(self.profile, use_profile)
        ways = kit.row(
            upload,
            kit.stack(kit.form(self._path, from_path), kit.form(self.profile, use_profile)),
            kit.stack(kit.form(self._paste, kit.button(frame, "Read the text", self._read_text))),
        )
        self.box = kit.panel(ways.add_class("ta-sources"), self._progress)

    def open(
        self,
        source: Source | None,
        text: str | None = None,
        page: int | None = None,
        region: Region | None = None,
    ) -> None:
        if source is None or text is not None:
            self._hand_on(Opened(open_chart(source, text=text, page=page, region=region)), None)
        elif isinstance(source, str | os.PathLike):
            self._hand_on(self.opened(source, page, region), game_id_of(source))
        else:
            self._open_stream(source, page, region)

    def opened(self, source: Source, page: int | None = None, region: Region | None = None) -> Opened:
        """A file on disk. One with pages opens even if no chart is found, so that it can be pointed at."""
        self._show_progress(0, 1, "Opening")
        try:
            has_pages = open_pages(source) is not None
            path = Path(str(source)).expanduser().resolve()
            try:
                document = open_chart(source, page=page, region=region, progress=self._show_progress)
            except ChartError as error:
                if not has_pages:
                    raise
                return Opened(Document(path.name, ()), path, True, page, region, str(error))
            return Opened(document, path, has_pages, page, region)
        finally:
            kit.show(self._progress, False)

    def _show_progress(self, done: int, total: int, what: str) -> None:
        bar = self._progress
        bar.max, bar.value = max(total, 1), done
        bar.description = f"{what}: {done} of {total}" if total > 1 else f"{what}…"
        kit.show(bar, True)

    def _hand_on(self, opened: Opened, name: str | None) -> None:
        self._read(opened, name, self._named_profile())
        self.profile.value = ""  # it was for this chart, and must not touch the next

    def _named_profile(self) -> Profile | None:
        word = _typed_path(self.profile.value)
        if not word:
            return None
        return self._uploaded.get(word) or kit.working_folder().profile(word) or open_profile(word)

    def _use_profile(self) -> None:
        if (profile := self._named_profile()) is None:
            raise ChartError("Type a profile's path or a game's id first.")
        if self._reread(profile):
            self.profile.value = ""

    def _read_path(self) -> None:
        if not (path := _typed_path(self._path.value)):
            raise ChartError("Type the path of the chart's file first.")
        self.open(path)

    def _read_text(self) -> None:
        if not self._paste.value.strip():
            raise ChartError("Paste the chart into the box first.")
        if self._paste.html:
            with suppress(ChartError):  # then the plain text may still do
                self.open(None, self._paste.html)
                return
        self.open(None, self._paste.value)

    def _take(self, file: Path) -> None:
        if file.suffix.casefold() != ".toml":
            # A file called chart.csv would be named after its folder.
            named = file.stem.casefold() != "chart"
            self._hand_on(self._opened_copy(file), game_id_of(file) if named else None)
        elif not self._reread(profile := open_profile(file)):
            self.profile.value = f"{file.name} (uploaded)"
            self._uploaded = {self.profile.value: profile}

    def _take_screenshot(self, file: Path) -> None:
        self._hand_on(self._opened_copy(file), None)

    def _open_stream(self, source: Stream, page: int | None, region: Region | None) -> None:
        name, content = load_stream(source)
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, name)
            file.write_bytes(content.encode() if isinstance(content, str) else content)
            opened = self._opened_copy(file, page, region)
        is_named = isinstance(getattr(source, "name", None), str)
        self._hand_on(opened, game_id_of(source) if is_named else None)

    def _opened_copy(self, file: Path, page: int | None = None, region: Region | None = None) -> Opened:
        """A temporary file. If it has pages to show, it moves to where it outlasts a reload."""
        opened, kept = self.opened(file, page, region), None
        if opened.has_pages:
            with suppress(OSError):  # it is read all the same, and only its picture is missing
                kept = Path(shutil.move(file, _new_upload_folder()))
        return replace(opened, path=kept)


def _new_upload_folder() -> Path:
    uploads = kit.working_folder().unsaved_path("uploads")
    uploads.mkdir(parents=True, exist_ok=True)
    for old in sorted(uploads.iterdir(), key=lambda path: -path.stat().st_mtime_ns)[_MOST_UPLOADS_KEPT - 1 :]:
        shutil.rmtree(old, ignore_errors=True)
    return Path(tempfile.mkdtemp(dir=uploads))


def _typed_path(typed: str) -> str:
    # "Copy as path" in Windows puts quotes round it.
    return typed.strip().strip("\"'")
