"""Keeping the work: the game and its corrections in the working folder, or the corrections as a file."""

from collections.abc import Callable
from typing import Any

from terrain_analysis.model.charts import Charts
from terrain_analysis.model.profile_edits import profile_toml
from terrain_analysis.reading.proofing.proof import Proof
from terrain_analysis.widgets import kit
from terrain_analysis.widgets.importing import controls


class SavePanel:
    """``saved`` is called after each save. The ``buttons`` stand apart from their ``frame``."""

    def __init__(self, saved: Callable[[], None], on_save: Callable[[Charts], None] | None) -> None:
        self._saved, self._on_save = saved, on_save
        self._last_saved: Proof | None = None
        self.frame = frame = controls.part()
        self._confirm = kit.Confirm(frame)
        frame.controls.children = [self._confirm]
        self.buttons: list[Any] = [
            kit.Download(frame, "Profile", self._download),
            *([kit.button(frame, "Hand over", self._hand_over)] if on_save else []),
            kit.button(frame, "Save", self._save, primary=True),
        ]

    def show(self, proof: Proof | None) -> None:
        self.frame.say()
        self._confirm.dismiss()
        for button in self.buttons:
            kit.show(button, proof)
        if proof:
            self._proof = proof

    def _download(self) -> tuple[str, bytes]:
        return f"{self._proof.name}.toml", profile_toml(self._proof.profile).encode()

    def _save(self) -> None:
        proof, last = self._proof, self._last_saved

        def done(words: str) -> None:
            self._last_saved = proof
            self._saved()
            self._hand_over()
            corrected = any(proof.profile.sections.values())
            self.frame.say(words + " Its corrections are saved too." * corrected, "success")

        # Only a further correction of the chart that was just saved may replace it unasked.
        over = last.charts if last and last.document is proof.document else None
        kit.save_game(self._confirm, proof.charts, done, over=over, profile=proof.profile)

    def _hand_over(self) -> None:
        if self._on_save:
            self._on_save(self._proof.charts)
