"""What a chart does not print: its id, die and scale, the defender's sign and the clear terrain."""

from collections.abc import Callable
from functools import partial

from terrain_analysis.model.charts import rows
from terrain_analysis.model.dice import DIE
from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.profile import Profile
from terrain_analysis.model.profile_edits import with_facts
from terrain_analysis.reading.proofing.proof import Proof
from terrain_analysis.widgets import kit

_SIGNS = {"+": "a plus (+)", "-": "a minus (−)"}


class Facts:
    def __init__(
        self, frame: kit.Frame, apply: Callable[[Profile], None], rename: Callable[[str], None]
    ) -> None:
        self._apply, self._filling = apply, False
        self._name = kit.text("Game id", continuous_update=False)
        self._fields = {
            "title": kit.text("Title", continuous_update=False),
            "die": kit.text("Die", placeholder="d10, 2d6 …", continuous_update=False),
            "hex_size": kit.text("Hex size", placeholder="such as 3 km", continuous_update=False),
            "turn_length": kit.text("Turn length", placeholder="such as 2 days", continuous_update=False),
            "defender_sign": kit.pick_one("Helps the defender"),
            "clear_terrain": kit.pick_one("Clear terrain"),
        }
        kit.on_change(frame, self._name, lambda name: None if self._filling else rename(name))
        for fact, field in self._fields.items():
            kit.on_change(frame, field, partial(self._set, fact))
        self._fields["defender_sign"].layout.flex = self._fields["clear_terrain"].layout.flex = "1 1 190px"
        self.box = kit.form(self._name, *self._fields.values())

    def show(self, proof: Proof) -> None:
        self._proof, self._filling = proof, True
        (game,) = rows(proof.charts, "games")
        choices = {
            "defender_sign": _SIGNS,
            "clear_terrain": {row["terrain"]: row["terrain"] for row in rows(proof.charts, "terrains")},
        }
        try:
            self._name.value = proof.name
            for fact in ("title", "die", "hex_size", "turn_length"):
                self._fields[fact].value = game[fact] or ""
            for fact, labels in choices.items():
                told = fact in proof.profile["game"] and game[fact] in labels
                found = "from the chart" if told else f"{labels.get(game[fact], 'not known')}, from the chart"
                kit.offer(self._fields[fact], [(found, ""), *((label, key) for key, label in labels.items())])
                self._fields[fact].value = game[fact] if told else ""
        finally:
            self._filling = False

    def _set(self, fact: str, value: str) -> None:
        if self._filling:
            return
        value = value.strip()
        if fact == "die" and value and not DIE.fullmatch(value):
            self.show(self._proof)
            raise ChartError(f"{value!r} is not a die. Write it as d10 or 2d6.")
        self._apply(with_facts(self._proof.profile, **{fact: value or None}))
