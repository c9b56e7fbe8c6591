"""Where a chart comes from: an upload, a path or the clipboard. And a second chance for a refused table."""

import io
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import ipywidgets as w

from terrain_analysis.formats import Source, open_document
from terrain_analysis.formats.document import Document, Grid
from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.profile import Profile, open_profile
from terrain_analysis.model.profile_edits import with_entry
from terrain_analysis.reading.read import game_id_of
from terrain_analysis.widgets import kit
from terrain_analysis.widgets.importing import controls

_MOST_HEADINGS = 60


@dataclass(frozen=True)
class Opened:
    document: Document
    name: str
    path: Path | None = None


def _opened(source: Source | None, text: str | None) -> Opened:
    document = open_document(source, text=text)
    path = Path(source).expanduser().resolve() if isinstance(source, str | Path) else None
    return Opened(document, game_id_of(source), path)


class Sources:
    """``read`` gets each chart and the profile to start from; ``reread`` gets a profile alone."""

    def __init__(
        self, frame: kit.Frame, read: Callable[[Opened, Profile], None], reread: Callable[[Profile], None]
    ) -> None:
        self._frame, self._read, self._reread = frame, read, reread
        self._uploaded: dict[str, Profile] = {}
        self._path = kit.text("Path", placeholder="drafts/kursk.xlsx")
        self.profile = kit.text("Profile (optional)", placeholder="kursk.toml, or a game's id")
        self._paste = kit.labelled(w.Textarea(description="Paste", placeholder="The chart, with its legend"))
        from_path = kit.button(frame, "Read the file", self._read_path)
        use_profile = kit.button(frame, "Use the profile", lambda: reread(self._profile()))
        kit.on_enter(self._path, from_path)
        kit.on_enter(self.profile, use_profile)
        self.rescue = kit.stack()
        ways = kit.row(
            controls.Upload(frame, self._take),
            kit.stack(kit.form(self._path, from_path), kit.form(self.profile, use_profile)),
            kit.stack(kit.form(self._paste, kit.button(frame, "Read the text", self._read_text))),
        )
        self.box = kit.panel(ways.add_class("ta-sources"))

    def open(self, source: Source | None, text: str | None = None) -> None:
        kit.refill(self.rescue)
        chart, profile = _opened(source, text), self._profile()
        try:
            self._read(chart, profile)
        except ChartError:
            self._offer_rescue(chart, profile)
            raise

    def _profile(self) -> Profile:
        word = _typed_path(self.profile.value)
        return self._uploaded.get(word) or open_profile(word or None)

    def _read_path(self) -> None:
        if not (path := _typed_path(self._path.value)):
            raise ChartError("Type the path of the chart's file first.")
        self.open(path)

    def _read_text(self) -> None:
        if not self._paste.value.strip():
            raise ChartError("Paste the chart into the box first.")
        self.open(None, self._paste.value)

    def _take(self, name: str, content: bytes) -> None:
        name = Path(name).name
        if not name.casefold().endswith(".toml"):
            file = io.BytesIO(content)
            file.name = f"my-chart/{name}"  # a file called chart.csv is named after its folder
            self.open(file)
            return
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, name).write_bytes(content)
            profile = open_profile(Path(folder, name))
        self._reread(profile)
        self.profile.value = f"{name} (uploaded)"
        self._uploaded = {self.profile.value: profile}

    def _offer_rescue(self, chart: Opened, profile: Profile) -> None:
        if not (headings := [(each, each) for each in _first_headings(chart.document)]):
            return
        terrain = kit.pick_one("Terrain column", headings)
        pickers = {role: kit.pick_many(f"{role.title()} columns", rows=4) for role in ("movement", "combat")}
        for picker in pickers.values():
            picker.options = headings

        def read() -> None:
            roles = {heading: role for role, picker in pickers.items() for heading in picker.value}
            if not roles:
                raise ChartError("Pick at least one movement or combat column.")
            told, rest = profile, {heading: "property" for heading, _ in headings}
            for heading, role in (rest | roles | {terrain.value: "terrain"}).items():
                told = with_entry(told, "columns", heading, {"role": role})
            self._read(chart, told)

        hint = f"If {chart.document.name} is a terrain chart all the same, name its columns. {kit.SEVERAL}"
        again = kit.button(self._frame, "Read it so", read)
        kit.refill(
            self.rescue, kit.panel(w.HTML(kit.hint(hint)), kit.form(terrain, *pickers.values(), again))
        )


def _typed_path(typed: str) -> str:
    # "Copy as path" in Windows puts quotes round it.
    return typed.strip().strip("\"'")


def _first_headings(document: Document) -> list[str]:
    """The first of the fullest rows, if there are rows under it."""
    lines = [
        [" ".join(cell.text.split()) for cell in row if cell.text]
        for block in document.blocks
        if isinstance(block, Grid)
        for row in block.rows
    ]
    lines = [line for line in lines if len(line) > 1][:-1]
    fullest = max(lines, key=len) if lines else []
    return list(dict.fromkeys(fullest))[:_MOST_HEADINGS]
