"""Ask, once for each, what the names on a map stand for where the game does not know them."""

from collections.abc import Callable

import ipywidgets as w

from terrain_analysis.maps.advance import Advance
from terrain_analysis.maps.ground import LAYERS
from terrain_analysis.model.phrases import counted
from terrain_analysis.model.schema import TERRAIN_CLASSES
from terrain_analysis.widgets import kit

_MOST_AT_ONCE = 12
_NOTHING = ""


class NameQuestions(w.VBox):  # type: ignore[misc]
    def __init__(self, frame: kit.Frame, answered: Callable[[], None]) -> None:
        self.answers: dict[str, str | None] = {}
        """They hold for every map that is opened later."""
        self._asked: tuple[object, ...] = ()
        self._frame, self._answered = frame, answered
        self._words, self._lists = w.HTML(), kit.row()
        super().__init__([kit.panel(self._words, self._lists)])
        kit.show(self, False)

    def ask(self, advance: Advance) -> None:
        game = advance.mover.game
        names = sorted(
            {each.name for each in advance.matches if each.kind is None}, key=lambda n: (len(n), n)
        )
        kit.show(self, names)
        if (game, *names) == self._asked:
            return
        self._asked = (game, *names)
        more = f" The first {_MOST_AT_ONCE} are listed." if len(names) > _MOST_AT_ONCE else ""
        self._words.value = kit.hint(
            f"This game does not know {counted(len(names), 'name')} on the map. Say what each stands for; "
            f"until then its cost is unknown.{more}"
        )
        own = [
            (f"{game.label(n)} (this game)", n)
            for n, row in game.terrains.items()
            if row["placement"] != "action"
        ]
        classes = [(kind.replace("_", " "), kind) for kind in TERRAIN_CLASSES if kind != "other"]
        options: kit.Options = [
            ("(pick one)", None),
            *classes,
            *own,
            ("nothing: take it off the map", _NOTHING),
        ]
        kit.refill(self._lists, *(self._list(advance, name, options) for name in names[:_MOST_AT_ONCE]))

    def _list(self, advance: Advance, name: str, options: kit.Options) -> object:
        ground = advance.ground
        places = next(
            found for layer in LAYERS if (found := getattr(ground, layer).having(name.__eq__)).any()
        )
        picker = kit.pick_one(f"{name} (as at {ground.grid.number(places.nonzero()[0][0])})", options)
        picker.layout.min_width, picker.layout.max_width = "270px", "420px"
        return kit.on_change(self._frame, picker, lambda meant: self._answer(name, meant))

    def _answer(self, name: str, meant: str | None) -> None:
        if meant is not None:
            self.answers[name] = meant or None
            self._answered()
