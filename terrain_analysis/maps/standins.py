"""From the names on a map to the terrains of one game, and what stands in where the game has none."""

import tomllib
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any, NamedTuple

from terrain_analysis.model.charts import bundled_charts
from terrain_analysis.model.errors import ChartError, no_such
from terrain_analysis.model.names import fold, listed
from terrain_analysis.model.resources import DATA
from terrain_analysis.model.schema import TERRAIN_CLASSES
from terrain_analysis.model.vocabulary import terrain_class
from terrain_analysis.rules.game import Game, game_of
from terrain_analysis.rules.naming import terrains_called, terrains_printed

RIVERS = ("stream", "river", "major_river")
ROUTES = ("road", "track", "rail")
_CLASSES = {fold(name): name for name in TERRAIN_CLASSES}
_STEM = 4
_FITS = {
    "terrain": ("hex", "overlay"),
    "overlays": ("overlay", "hex"),
    "hexsides": ("hexside",),
    "routes": ("route",),
}
# A chart that is silent on these has not said that they can be passed.
_OBSTACLES = ("river", "major_river", "water", "mountain", "marsh")


class Match(NamedTuple):
    """What a name on the map is in a game."""

    name: str
    kind: str | None
    """The name's class."""
    terrain: str | None
    note: str | None = None
    """Says what stood in. None where the game has the name or the class."""
    blocks: bool = False
    """Nothing stands in, and it cannot be left out."""


@cache
def _advice() -> dict[str, Any]:
    return tomllib.loads((DATA / "maps" / "stand-ins.toml").read_text(encoding="utf-8"))


@cache
def _bundled_games() -> list[Game]:
    charts = bundled_charts()
    return [game_of(charts[game]) for game in charts]


@lru_cache(maxsize=4096)
def class_of(name: str) -> str | None:
    """A class is itself. Another name has the vocabulary's class, or the one that a bundled game gives it."""
    if found := _CLASSES.get(fold(name)) or terrain_class(name):
        return found
    printed = (game.terrains[each] for game in _bundled_games() for each in terrains_printed(game, name))
    return next((row["terrain_class"] for row in printed), None)


def match(game: Game, name: str, layer: str) -> Match:
    """``layer`` is where the map has the name: terrain, overlays, hexsides or routes."""
    key = ("map name", name, layer)
    if key not in game.memo:
        game.memo[key] = _match(game, name, layer)
    found: Match = game.memo[key]
    return found


def _match(game: Game, name: str, layer: str) -> Match:
    own = _own_terrain(game, name, layer)
    kind = game.terrains[own]["terrain_class"] if own else class_of(name)
    if kind is None:
        raise no_such("terrain", name, [*map(game.label, game.terrains), *TERRAIN_CLASSES], game.id)
    placement = game.terrains[own]["placement"] if own else "route" if kind in ROUTES else None
    if placement == "action":
        raise ChartError(f"{name!r} is something that a unit does, not terrain. Take it off the map.")
    if layer != "routes" and placement == "route":
        raise ChartError(f"{name!r} links hexes. Lay it as a route, from one hex to the next.")
    if layer == "routes" and placement != "route" and kind not in (*ROUTES, "crossing", "other"):
        raise ChartError(f"{name!r} is no road, track or railway, so it cannot be a route.")
    if own:
        return Match(name, kind, own)
    for other in [] if kind == "other" else [kind, *listed(_advice()["chain"].get(kind))]:
        if terrain := _member(game, other, name, layer):
            # A profile may put a row in a class that its name does not suggest, which is worth saying.
            exact = other == kind == class_of(terrain) and fold(name) in _CLASSES
            return Match(
                name, kind, terrain, None if exact else f"{game.label(terrain)} stands in for {name}."
            )
    if layer == "terrain" or kind in _OBSTACLES:
        return Match(name, kind, None, f"Nothing stands in for {name}, so its cost is unknown.", blocks=True)
    instead = "is taken to cancel the river" if kind == "crossing" else "is left out"
    return Match(name, kind, None, f"The chart has no {name}, which {instead}.")


def _own_terrain(game: Game, name: str, layer: str) -> str | None:
    """The terrain that the game itself calls so. A class is left to ``_member``, unless it is printed."""
    printed = terrains_printed(game, name)
    is_class = fold(name) in _CLASSES
    called = printed or ([] if is_class else terrains_called(game, name))
    fitting = _placed(game, called, _FITS[layer])
    if called and not fitting and game.terrains[called[0]]["placement"] != "route":
        # The same name may head a hex and, with "(hexside)" after it, a hexside.
        twins = [each for each in game.terrains if fold(game.label(each)).startswith(f"{fold(name)} hex")]
        fitting = _placed(game, twins, _FITS[layer])
    return next(iter(fitting or called), None)


def _member(game: Game, kind: str, name: str, layer: str) -> str | None:
    """The plainest of a class in the game, or the most like the name."""
    if kind == "clear":
        clear: str | None = game.facts["clear_terrain"]
        return clear
    members = [each for each, row in game.terrains.items() if row["terrain_class"] == kind]
    elsewhere = _placed(game, members, ("hex", "overlay", "hexside"))
    alike = [
        word
        for group in map(listed, _advice()["likeness"].values())
        if has_word(name, group)
        for word in (name, *group)
    ]
    called = terrains_called(game, kind)

    def distance(terrain: str) -> tuple[bool, int, bool]:
        # A row for a river "at a ford or bridge" is not the river's own.
        special = kind != "crossing" and "crossing" in map(terrain_class, fold(terrain).split())
        likeness = next((n for n, word in enumerate(alike) if has_word(terrain, [word])), len(alike))
        return special, likeness, terrain not in called[:1]

    return min(_placed(game, members, _FITS[layer]) or elsewhere, key=distance, default=None)


def _placed(game: Game, terrains: Iterable[str], placements: tuple[str, ...]) -> list[str]:
    return [terrain for terrain in terrains if game.terrains[terrain]["placement"] in placements]


def has_word(name: str, wanted: Iterable[str]) -> bool:
    return any(f" {fold(word)} " in f" {fold(name)} " for word in wanted)


def blend(game: Game, terrains: list[str]) -> str | None:
    """The game's own row for several terrains in one hex: Wooded Rough, for Woods with Rough."""

    def stems(*names: str) -> set[str]:
        return {word[:_STEM] for name in names for word in fold(game.label(name)).split()}

    hexes = _placed(game, game.terrains, ("hex",)) if len(terrains) > 1 else []
    return next((each for each in hexes if each not in terrains and stems(each) == stems(*terrains)), None)


def is_main_road(name: str) -> bool:
    return class_of(name) == "road" and has_word(name, listed(_advice()["likeness"]["main_road"]))


def is_steep(terrain: str) -> bool:
    return has_word(terrain, listed(_advice()["slopes"]["steep"]))


def directed_slopes(game: Game) -> dict[str, list[str]]:
    """The game's slope hexsides that go ``up``, and those that go ``down``."""
    slopes = [terrain for terrain, row in game.terrains.items() if row["terrain_class"] == "slope"]
    slopes = _placed(game, slopes, ("hexside", "overlay"))
    return {
        way: [terrain for terrain in slopes if has_word(terrain, listed(_advice()["slopes"][way]))]
        for way in ("up", "down")
    }
