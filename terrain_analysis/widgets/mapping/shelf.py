"""The maps that the widget offers, each with what has been painted on it."""

import json
from dataclasses import dataclass, field
from pathlib import Path

from terrain_analysis.maps import mapfile
from terrain_analysis.maps.hexmap import HexMap, ground_of
from terrain_analysis.model.errors import ChartError

_SEEDS, _MOST_UNDONE = 3, 100
_UNSAVED_VERSION = 1


@dataclass(eq=False)
class OpenMap:
    name: str
    history: list[HexMap]
    """The last is on show, and Undo goes back through the others."""
    kept: HexMap | None
    """The version that needs no saving. None for a file that was opened and is not in the working folder."""
    saved: bytes | None = None
    """Its file in the working folder, as it was when opened or last saved."""
    start: int | None = None
    goal: int | None = None
    files: dict[str, bytes] = field(default_factory=dict)
    """A grid or list that was opened, which can be read again with its hexes laid another way."""
    gone: bool = False
    """It was an opened file, and has been saved or discarded."""

    @property
    def map(self) -> HexMap:
        return self.history[-1]

    @property
    def unsaved(self) -> bool:
        return self.map is not self.kept and not self.gone

    def discard(self) -> None:
        self.history, self.gone = [self.kept or self.map], self.kept is None

    def change(self, to: HexMap) -> None:
        if to is not self.map:
            self.history = [*self.history, to][-_MOST_UNDONE:]


class Shelf:
    def __init__(self) -> None:
        built_in = [HexMap.load(name) for name in HexMap.bundled()]
        built_in += [HexMap.generate(seed=seed) for seed in range(1, _SEEDS + 1)]
        built_in.append(HexMap.filled(20, 14, name="Blank"))
        self.maps = [OpenMap(each.name, [each], each) for each in built_in]

    def options(self) -> list[tuple[str, int]]:
        """The user's own first. A map's place in ``maps`` never changes."""
        places = sorted(range(len(self.maps)), key=lambda place: self.maps[place].saved is None)
        return [(self._label(self.maps[place]), place) for place in places if not self.maps[place].gone]

    @staticmethod
    def _label(each: OpenMap) -> str:
        return each.name + (" (unsaved)" if each.unsaved else " (saved)" if each.saved else "")

    def add(self, opened: OpenMap) -> int:
        self.maps.append(opened)
        return len(self.maps) - 1

    def place_of(self, hexmap: HexMap) -> int:
        """Where a map that the caller gave is, once it is on the shelf."""
        same = (
            at for at, each in enumerate(self.maps) if each.map.name == hexmap.name and each.map == hexmap
        )
        place = next(same, None)
        return self.add(OpenMap(hexmap.name or "Your map", [hexmap], hexmap)) if place is None else place

    def saved_as(self, name: str) -> int | None:
        return next((at for at, each in enumerate(self.maps) if each.saved and each.name == name), None)

    def put_saved(self, saved: OpenMap, source: OpenMap) -> int:
        """Take a map that was just saved. The one that it was painted on goes back to how it was."""
        place = self.saved_as(saved.name)
        source.discard()
        if place is None:
            return self.add(saved)
        self.maps[place] = saved
        return place

    def read_folder(self, files: dict[str, Path]) -> list[str]:
        """Take in the working folder's maps, and say which cannot be opened. Unsaved painting is left be."""
        problems = []
        for name, path in files.items():
            place = self.saved_as(name)
            try:
                content = path.read_bytes()
                if place is not None and (self.maps[place].saved == content or self.maps[place].unsaved):
                    continue
                hexmap = HexMap.load(path)
            except (ChartError, OSError) as error:
                problems.append(str(error))
                continue
            if place is None:
                self.add(OpenMap(name, [hexmap], hexmap, content))
            else:
                self.maps[place] = OpenMap(name, [hexmap], hexmap, content)
        return problems

    def unsaved_work(self, shown: int) -> bytes | None:
        maps = [
            {
                "name": each.name,
                "file": mapfile.csv_bytes(ground_of(each.map)).decode(),
                "over": each.saved and each.saved.decode("latin-1"),
                "start": each.start,
                "shown": place == shown,
            }
            for place, each in enumerate(self.maps)
            if each.unsaved
        ]
        return json.dumps({"version": _UNSAVED_VERSION, "maps": maps}).encode() if maps else None

    def resume(self, content: bytes) -> int | None:
        """Put unsaved work back on its maps, and give the place of the one to show."""
        shown = None
        try:
            for kept in json.loads(content)["maps"]:
                hexmap, over = (
                    HexMap.load(kept["file"].encode()),
                    kept["over"] and kept["over"].encode("latin-1"),
                )
                same = (
                    at
                    for at, m in enumerate(self.maps)
                    if m.name == kept["name"] and bool(m.saved) == bool(over)
                )
                if (place := next(same, None)) is None:
                    place = self.add(OpenMap(kept["name"], [hexmap], None))
                self.maps[place].change(hexmap)
                self.maps[place].saved, self.maps[place].start = over, kept["start"]
                shown = place if kept["shown"] or shown is None else shown
        except (ValueError, KeyError, TypeError) as error:
            raise ChartError(
                "The unsaved map from an earlier page is damaged, and cannot be brought back."
            ) from error
        return shown
