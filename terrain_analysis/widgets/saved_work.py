"""The app's list of what is in the working folder, from which a game is removed or brought back."""

from html import escape

import ipywidgets as w

from terrain_analysis.model.charts import Charts, rows
from terrain_analysis.model.history import earlier_games
from terrain_analysis.model.phrases import counted
from terrain_analysis.output.printed import printed_html
from terrain_analysis.widgets import kit

_NOTHING = "Nothing is saved yet. Read a chart in the Importer, or make one in the Workbench, and press Save."


class SavedWork(kit.Frame):
    def __init__(self) -> None:
        super().__init__("saved")
        self._folder = kit.working_folder()
        self._versions: list[Charts] = []
        self._about, self._chart = w.HTML(), kit.Clickable()
        self._game = kit.pick_one("Game").add_class("ta-narrow")
        self._version = kit.pick_one("Version").add_class("ta-narrow")
        self._confirm = kit.Confirm(self)
        self._remove = kit.button(self, "Remove", self._ask_to_remove)
        self._restore = kit.button(self, "Bring this version back", self._bring_back, primary=True)
        self._form = kit.panel(kit.form(self._game, self._version, self._restore, self._remove))
        self.controls.children = [self._about, self._form, self._confirm]
        self.results.children = [self._chart]
        self.watch(self._redraw, self._game, self._version)
        self._folder.watch(lambda: self.refresh(self._redraw))
        self.refresh(self._redraw)

    def set_charts(self, _: Charts) -> None:
        """It follows the folder itself. Having this method keeps the app from building it anew."""

    def _redraw(self) -> None:
        self._confirm.dismiss()
        saved = self._folder.games()
        earlier = [charts for folder in self._folder.folders for charts in earlier_games(folder)]
        removed = dict.fromkeys(game for charts in earlier for game in charts if game not in saved)
        self._about.value = self._summary(saved)
        kit.offer(self._game, [*((game, game) for game in saved), *((f"{g} (removed)", g) for g in removed)])
        game = self._game.value
        kit.show(self._form, game)
        if game is None:
            self._chart.value = ""
            return
        self._versions = list(dict.fromkeys(each[game] for each in [saved, *earlier] if game in each))
        labels = [f"{counted(back, 'save')} earlier" for back in range(1, len(self._versions))]
        labels.insert(0, "the latest")
        kit.offer(self._version, [(label, back) for back, label in enumerate(labels)])
        kit.show(self._restore, game not in saved or self._version.value)
        kit.show(self._remove, game in saved and not self._version.value)
        self._chart.value = printed_html(self._versions[self._version.value])

    def _summary(self, saved: Charts) -> str:
        profiles = self._folder.profiles()
        lines = [
            [
                game,
                rows(saved[game], "games")[0]["title"] or "",
                counted(len(rows(saved[game], "terrains")), "terrain"),
                "saved" if game in profiles else "",
                str(self._folder.folder_of(game)),
            ]
            for game in saved
        ]
        table = kit.table(["Id", "Title", "Size", "Corrections", "Folder"], lines) if lines else ""
        maps = ", ".join(self._folder.maps())
        return (
            f"<p>Your work is kept in <b>{escape(str(self._folder.path))}</b>.</p>"
            + (table or kit.hint(_NOTHING))
            + (maps and f"<p>Maps, which the Map tab opens: {escape(maps)}.</p>")
        )

    def _ask_to_remove(self) -> None:
        game = self._game.value

        def remove() -> None:
            self._folder.remove_game(game)
            self.say(f"Removed {game}.", "success")

        self._confirm.ask(f"Remove {game} from every tab? It can be brought back here.", "Remove it", remove)

    def _bring_back(self) -> None:
        game, version = self._game.value, self._versions[self._version.value]
        self._folder.save_game(version, over=self._versions[0])
        self._version.value = 0
        self.say(f"Brought back {game}.", "success")
