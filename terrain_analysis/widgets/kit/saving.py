"""What keeps work from being lost: a question before it is replaced, and a mark while it is unsaved."""

from collections.abc import Callable
from html import escape

import ipywidgets as w

from terrain_analysis.analysis.titles import bundled_ids
from terrain_analysis.model.charts import Charts
from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.profile import Profile
from terrain_analysis.model.working_folder import GameExistsError, in_app, working_folder
from terrain_analysis.widgets.kit.forms import button, form, show
from terrain_analysis.widgets.kit.frame import Frame


class Confirm(w.VBox):  # type: ignore[misc]
    """A question with two buttons, hidden until it is asked. Put it under the button that leads to it."""

    def __init__(self, frame: Frame) -> None:
        self._act: Callable[[], None] | None = None
        self._question = w.HTML()
        self._yes, self._no = (
            button(frame, "", self._agree, primary=True),
            button(frame, "Cancel", self.dismiss),
        )
        super().__init__([form(self._question, self._yes, self._no).add_class("ta-question")])
        self.dismiss()

    def ask(self, question: str, yes: str, act: Callable[[], None], *, no: str = "Cancel") -> None:
        """``act`` runs, once, if the user presses the button labelled ``yes``."""
        self._question.value = f'<div role="alert">{escape(question)}</div>'
        self._yes.description, self._no.description, self._act = yes, no, act
        show(self, True)

    def dismiss(self) -> None:
        """Call this too when the work changes, so that an old question cannot be answered."""
        self._act = None
        show(self, False)

    def _agree(self) -> None:
        act = self._act
        self.dismiss()
        if act:
            act()


def save_game(
    confirm: Confirm,
    game: Charts,
    done: Callable[[str], None],
    *,
    over: Charts | None = None,
    profile: Profile | None = None,
) -> None:
    """Save a game in the working folder, and give ``done`` the words that say so.

    It asks before it replaces any version of the game but ``over``.
    """
    folder, (name,) = working_folder(), game
    try:
        folder.save_game(game, over=over, profile=profile)
    except GameExistsError as error:
        saved = error.saved
        question = f"{error} Replace it? To keep both, cancel and give this one another id."
        confirm.ask(question, "Replace", lambda: save_game(confirm, game, done, over=saved, profile=profile))
    else:
        confirm.dismiss()
        hides = " It stands in for the library's game of that id." * (name in bundled_ids())
        done(f"Saved {name} in {folder.folder_of(name).name}.{hides}")


class Unsaved(w.HBox):  # type: ignore[misc]
    """The mark of unsaved work, and its copy in the working folder.

    Call ``keep`` after each change, ``clear`` once all is saved, and ``recall`` when the widget is built.
    """

    def __init__(self, frame: Frame, name: str) -> None:
        self._frame, self._folder = frame, working_folder()
        self._name = f"{'app' if in_app() else 'notebook'}-{name}"
        self._mark, self._offer = w.HTML(), form()
        self._ours = False
        super().__init__([self._mark, self._offer])
        self.add_class("ta-unsaved")
        show(self._offer, False)

    def keep(self, content: bytes | None) -> None:
        """None shows the mark, for work that needs no copy."""
        words = "Unsaved"
        try:
            if content is not None:
                self._folder.keep_unsaved(self._name, content)
                self._ours = True
        except ChartError as error:
            words = f"Unsaved, and a reload will lose it. {error}"
        self._mark.value = f'<span class="ta-unsaved-mark">{escape(words)}</span>'

    def clear(self) -> None:
        if self._ours:
            self._folder.keep_unsaved(self._name, None)
        self._mark.value, self._ours = "", False

    def recall(self, resume: Callable[[bytes], None]) -> None:
        """Give ``resume`` what an earlier page left unsaved. It ends with ``keep``, like any other change.

        The app does so at once. A notebook's cell says what to open, so there it is only offered.
        """
        content = self._folder.unsaved(self._name)
        if content is None:
            return

        def bring_back() -> None:
            show(self._offer, False)
            self._ours = True
            resume(content)

        def discard() -> None:
            show(self._offer, False)
            if not self._ours:
                self._folder.keep_unsaved(self._name, None)

        if in_app():
            with self._frame.guard():
                bring_back()
            return
        self._offer.children = [
            button(self._frame, "Bring back unsaved work", bring_back),
            button(self._frame, "Discard it", discard),
        ]
        show(self._offer, True)
