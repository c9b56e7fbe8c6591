"""Keeping the work: the charts in a folder, the corrections as a profile, the game in the other tabs."""

from collections.abc import Callable

import ipywidgets as w

from terrain_analysis.model.charts import Charts
from terrain_analysis.model.keeping import add_games, save_profile
from terrain_analysis.model.profile_edits import profile_toml
from terrain_analysis.reading.proofing.proof import Proof
from terrain_analysis.widgets import kit
from terrain_analysis.widgets.importing import controls

_REMEDY = "Tick “Replace” and save again, or choose another name."


class Saving:
    def __init__(self, on_save: Callable[[Charts], None] | None) -> None:
        self._on_save, self._suggested = on_save, ""
        self.frame = frame = controls.part()
        self._folder, self._file = kit.text("Folder", "my-charts"), kit.text("Profile file")
        self._replace = w.Checkbox(description="Replace", indent=False)
        buttons = [
            kit.button(frame, "Save the charts", self._save_charts, primary=True),
            kit.button(frame, "Save the profile", self._save_profile),
            kit.Download(frame, "Profile", self._download),
        ]
        if on_save:
            buttons.append(kit.button(frame, "Use in the other tabs", self._hand_over, primary=True))
        frame.controls.children = [
            kit.form(self._folder, buttons[0], self._file, *buttons[1:], self._replace)
        ]
        self.box = kit.panel(frame)

    def show(self, proof: Proof) -> None:
        self._proof = proof
        self.frame.say()
        if self._file.value == self._suggested:
            self._file.value = self._suggested = f"{proof.name}.toml"

    def _download(self) -> tuple[str, bytes]:
        return f"{self._proof.name}.toml", profile_toml(self._proof.profile).encode()

    def _save_charts(self) -> None:
        folder, name = kit.typed_path(self._folder), self._proof.name
        replaced = add_games(folder, self._proof.charts, replace=self._replace.value, remedy=_REMEDY)
        if self._on_save:
            self._on_save(self._proof.charts)
        instead = ", in place of the earlier one" if replaced else ""
        self._done(f"Saved {name} in {folder}{instead}. Open it with ta.load({str(folder)!r}).")

    def _save_profile(self) -> None:
        path = kit.typed_path(self._file)
        done = save_profile(path, self._proof.profile, replace=self._replace.value, remedy=_REMEDY)
        self._done(f"{done} Read the next edition with ta.read(file, profile={str(path)!r}).")

    def _hand_over(self) -> None:
        if self._on_save:
            self._on_save(self._proof.charts)
        self.frame.say(f"The other tabs have {self._proof.name} until this page is closed.", "success")

    def _done(self, words: str) -> None:
        self._replace.value = False  # leave given once is not leave for the next file too
        self.frame.say(words, "success")
