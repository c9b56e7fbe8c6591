"""The one folder in which the app and the notebooks keep a user's games, profiles, maps and unsaved work.

A draft is saved as a game like any other, so ``ta.load`` opens all of them.
"""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from itertools import count
from pathlib import Path
from urllib.parse import quote, unquote

from terrain_analysis.model import store
from terrain_analysis.model.charts import (
    Charts,
    Games,
    as_charts,
    join,
    library_charts,
    merged,
    rewrite,
    saved_games,
)
from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.files import as_path, write_files
from terrain_analysis.model.keeping import put_first
from terrain_analysis.model.profile import Profile, open_profile
from terrain_analysis.model.profile_edits import profile_toml

FOLDER_VARIABLE = "TERRAIN_ANALYSIS_FOLDER"
APP_VARIABLE = "TERRAIN_ANALYSIS_APP"
_CHARTS, _NOTEBOOKS, _INNER = "my-charts", "my-notebooks", "saved"
# The name carries the format's version, since what the files hold is each widget's own affair.
_UNSAVED = ".unsaved-1"


class GameExistsError(ChartError):
    """A save would replace ``saved``, a different game of the same id."""

    def __init__(self, saved: Charts, folder: Path) -> None:
        super().__init__(f"{folder.name} already has a different {next(iter(saved))}.")
        self.saved = saved


class WorkingFolder:
    """``path`` takes what is new. The ``others`` are read too, and what is in one is saved back to it."""

    def __init__(self, path: Path, *others: Path) -> None:
        self.path, self.folders = path, (path, *others)
        self.problems: list[str] = []
        """What the latest look at the disk could not open."""
        self._watchers: list[Callable[[], None]] = []
        self._saved: dict[Path, Charts] = {}
        self._games = join([])
        self._stamp: object = None

    def watch(self, changed: Callable[[], None]) -> None:
        """Call ``changed`` after each change of the games or the maps."""
        self._watchers.append(changed)

    def refresh(self) -> None:
        """Look at the disk, which another page or a notebook may have changed, and tell the watchers."""
        stamp = [_stamp(folder) for folder in self.folders]
        if stamp == self._stamp:
            return
        first, self._stamp = self._stamp is None, stamp
        self._load()
        if not first:
            for changed in list(self._watchers):
                changed()

    def games(self) -> Charts:
        """The user's games and drafts."""
        self.refresh()
        return self._games

    def folder_of(self, game: str) -> Path:
        """Where a game is saved, or would be."""
        self.refresh()
        return next((folder for folder, saved in self._saved.items() if game in saved), self.path)

    def save_game(self, game: Charts, *, over: Charts | None = None, profile: Profile | None = None) -> None:
        """Save one game beside the others, and the profile that it was read with.

        Raises GameExistsError if that would replace any version of it but ``over``.
        """
        (name,) = game
        folder = self.folder_of(name)
        with store.locked(folder):
            saved = saved_games(folder)
            if name in saved and saved[name] not in (game, over):
                raise GameExistsError(saved[name], folder)
            if profile is not None and any(profile.sections.values()):
                _save_profile(folder / "profiles" / f"{_file_name(name)}.toml", profile)
            rewrite(folder, merged(saved, game))
        self.refresh()

    def remove_game(self, game: str) -> None:
        """The folder's history keeps it, and its profile stays."""
        folder = self.folder_of(game)
        with store.locked(folder):
            saved = saved_games(folder)
            rewrite(folder, saved[[other for other in saved if other != game]])
        self.refresh()

    def profiles(self) -> dict[str, Path]:
        """The saved corrections, by game."""
        return self._files("profiles", ".toml")

    def profile(self, game: str) -> Profile | None:
        path = self.profiles().get(game)
        return open_profile(path) if path else None

    def maps(self) -> dict[str, Path]:
        """The map files, by name."""
        return self._files("maps", ".csv")

    def save_map(self, name: str, content: bytes) -> Path:
        """Write a map file, in place of any of that name. Ask first, if the name is in ``maps()``."""
        path = self.maps().get(name, self.path / "maps" / f"{_file_name(name)}.csv")
        write_files({path: content})
        self.refresh()
        return path

    def unsaved_path(self, name: str) -> Path:
        return self.path / _UNSAVED / _file_name(name)

    def unsaved(self, name: str) -> bytes | None:
        with suppress(OSError):
            return self.unsaved_path(name).read_bytes()
        return None

    def keep_unsaved(self, name: str, content: bytes | None) -> None:
        """None discards it."""
        path = self.unsaved_path(name)
        if content is not None:
            write_files({path: content})
        else:
            with suppress(OSError):
                path.unlink()

    def _files(self, kind: str, suffix: str) -> dict[str, Path]:
        found: dict[str, Path] = {}
        for folder in self.folders:
            for path in sorted(folder.glob(f"{kind}/*{suffix}")):
                found.setdefault(unquote(path.stem), path)
        return found

    def _load(self) -> None:
        self._saved, self.problems = {}, []
        games: dict[str, Charts] = {}
        for folder in self.folders:
            try:
                self._saved[folder] = saved = saved_games(folder)
            except ChartError as error:
                self.problems.append(str(error))
                continue
            for game in saved:
                if games.setdefault(game, saved[game]) != saved[game]:
                    self.problems.append(f"{folder} has another {game}. The one in {self.path} is shown.")
        # A game that has not changed keeps the results that are cached on it.
        before = self._games
        self._games = join(
            before[name] if name in before and before[name] == game else game for name, game in games.items()
        )


def in_app() -> bool:
    """Whether this is a kernel of ``terrain-analysis app``, where each reload starts a new one."""
    return APP_VARIABLE in os.environ


def working_folder(folder: str | os.PathLike[str] | None = None) -> WorkingFolder:
    """The same object for all who ask from one place.

    The app runs beside my-notebooks and the notebooks run inside it, so each looks in the other's place too.
    """
    if given := folder or os.environ.get(FOLDER_VARIABLE):
        return _shared(as_path(given, _CHARTS).resolve())
    here = Path.cwd()
    own, other = here / _CHARTS, (here.parent if here.name == _NOTEBOOKS else here / _NOTEBOOKS) / _CHARTS
    return _found(own, other)


@cache
def _shared(folder: Path) -> WorkingFolder:
    return WorkingFolder(*_places(folder))


@cache
def _found(own: Path, other: Path) -> WorkingFolder:
    first, second = (other, own) if other.is_dir() and not own.is_dir() else (own, other)
    return WorkingFolder(*_places(first), *_places(second))


def _places(folder: Path) -> list[Path]:
    """Tables are never saved among a user's own files, so a folder of those gets a subfolder for them."""
    with suppress(ChartError):  # tables that this release cannot read, which loading reports
        if store.is_foreign(folder):
            return [folder / _INNER, folder]
    return [folder]


def all_games(first: Games | None = None, *, folder: str | os.PathLike[str] | None = None) -> Charts:
    """The games that the app shows: those saved in your working folder, then the library.

    ``first`` goes before them all. Of two games with one id, the earlier is kept.
    ``folder`` names another working folder than my-charts.
    """
    games = put_first(working_folder(folder).games(), library_charts())
    return games if first is None else put_first(as_charts(first), games)


def _save_profile(path: Path, profile: Profile) -> None:
    """If the file has a line that the new profile lacks, it is kept in the folder "earlier"."""
    files = {path: profile_toml(profile).encode()}
    if path.is_file() and set((old := path.read_bytes()).splitlines()) - set(files[path].splitlines()):
        copies = (path.parent / "earlier" / f"{path.stem}-{number}.toml" for number in count(1))
        files = {next(copy for copy in copies if not copy.exists()): old} | files
    write_files(files)


def _file_name(name: str) -> str:
    """Safe on every system, and ``unquote`` gives the name back."""
    return "".join(letter if letter.isalnum() else quote(letter, safe=" ") for letter in name)


def _stamp(folder: Path) -> list[tuple[str, int, int]]:
    """Differs once a game or a map has been saved."""
    stamp = []
    for path in sorted([*folder.glob("*.parquet"), *folder.glob("maps/*.csv")]):
        with suppress(OSError):
            status = path.stat()
            stamp.append((path.name, status.st_ino, status.st_mtime_ns))
    return stamp
