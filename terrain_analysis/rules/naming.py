"""From the words that a user types to a game's terrains, units, weathers and conditions."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from terrain_analysis.model.errors import ChartError, no_such
from terrain_analysis.model.names import alternatives, bare, fold, listed
from terrain_analysis.model.schema import UNIT_CLASSES, Row
from terrain_analysis.rules.game import Game

Names = str | Iterable[str] | None
_PLACEMENT_WORD = re.compile(r" (hex ?sides?|hex(es)?)$")


@dataclass(frozen=True)
class Heading:
    """A unit or a weather as it was asked for."""

    printed: str | None
    name: str | None
    columns: tuple[frozenset[str], ...]
    """The printed headings that answer for it, the nearest first."""
    words: frozenset[str]
    """All that a rule may call it, folded."""
    classes: frozenset[str] = frozenset()

    def __hash__(self) -> int:
        return hash((self.printed, self.name))

    def is_one_of(self, names: list[str]) -> bool:
        """A class is written in lower case: "snow" is Winter too, and "Snow" is not."""
        return any(name in self.classes or fold(name) in self.words for name in names)

    def rank(self, printed: str | None) -> int | None:
        """How far a row's heading is from this one: 0 is its own. None where the row is not for it."""
        return self.ranks.get(printed)

    @cached_property
    def ranks(self) -> dict[str | None, int]:
        nearest_last = reversed(list(enumerate(self.columns)))
        return {None: len(self.columns)} | {name: rank for rank, column in nearest_last for name in column}


def words(asked: Names, what: str) -> list[str]:
    """An argument that takes one name or several, as a list."""
    found = (
        []
        if asked is None
        else [asked]
        if isinstance(asked, str) or not isinstance(asked, Iterable)
        else list(asked)
    )
    for word in found:
        if not isinstance(word, str):
            raise ChartError(f"{what} takes a name or a list of names, not {word!r}.")
    return found


def terrains_printed(game: Game, word: str) -> list[str]:
    """The terrains with that name: printed just so, or else with a parenthesis or "hexside" more."""
    if word in game.terrains:
        return [word]
    if "terrain names" not in game.memo:
        game.memo["terrain names"] = _name_index(game)
    return next((index[fold(word)] for index in game.memo["terrain names"][:2] if fold(word) in index), [])


def terrains_called(game: Game, word: str) -> list[str]:
    """The terrains that a word may mean, the likeliest first. A printed name wins over a class."""
    if printed := terrains_printed(game, word):
        return printed
    loose: list[str] = game.memo["terrain names"][2].get(_singular(fold(word)), [])
    members = [name for name, row in game.terrains.items() if fold(row["terrain_class"]) == fold(word)]
    return sorted(members, key=lambda name: name not in loose) or loose


def find_terrain(game: Game, word: str) -> str:
    if found := terrains_called(game, word):
        return found[0]
    raise _no_such(game, "terrain", word, map(game.label, game.terrains))


def cases_named(game: Game, word: str, terrain: str) -> list[str]:
    """A row for two things has the second as an alias and as a condition. Asking for it turns that on."""
    aliases = map(fold, listed(game.terrains[terrain]["aliases"]))
    return [word] if fold(word) in aliases and condition_named(game, word) else []


def heading_rows(rows: list[Row], what: str, word: str) -> list[Row]:
    """The rows of ``units`` or ``weathers`` that a word means: by name, else the class's representative."""
    asked = fold(word).removesuffix(f" {what}") if what == "weather" else fold(word)
    for column in ("name", what):
        if found := [row for row in rows if fold(row[column] or "") in (asked, fold(word))]:
            # "Snow" may be a heading of its own, and one name in the heading that represents snow.
            return sorted(found, key=lambda row: not row["representative"])
    return (
        [row for row in rows if row["representative"] and row[f"{what}_class"] == asked]
        or [row for row in rows if _singular(fold(row["name"])) == _singular(asked)]
        or [row for row in rows if row.get("from_note") and _is_same_name(what, row["name"], word)]
    )


def plain_classes(word: str) -> list[str]:
    """The classes that a word such as "tank" stands for as a whole."""
    # Imported here, because that takes as long as pricing ten games, and a comparison may never need it.
    from terrain_analysis.notation.sentences import plain_unit_classes

    return plain_unit_classes(word)


def _is_same_name(what: str, name: str, word: str) -> bool:
    from terrain_analysis.notation.sentences import is_same_name

    return is_same_name(what, name, word)


def class_row(game: Game, word: str) -> Row | None:
    """The unit that stands for a plain word such as "tank", where the game prints it under another name."""
    kinds = plain_classes(word)
    return next(
        (row for kind in kinds for row in game.units if row["representative"] and row["unit_class"] == kind),
        None,
    )


def find_unit(game: Game, word: str | None) -> Heading:
    if word is not None and (found := heading_rows(game.units, "unit", _one(word, "unit"))):
        return heading(game, "unit", found[0])
    if word is not None and (stand_in := class_row(game, word)):
        return heading(game, "unit", stand_in)
    has_columns = has_unit_columns(game)
    if not has_columns and (word is None or fold(word) in UNIT_CLASSES or plain_classes(word)):
        return Heading(None, word, (), frozenset([fold(word)] if word else []))
    valid = _valid(game.units, "unit") + ([] if has_columns else list(UNIT_CLASSES))
    if word is None:
        raise ChartError(f"Say which unit moves. {game.id} has: {', '.join(valid)}.")
    raise _no_such(game, "unit", word, valid)


def find_weather(game: Game, word: str | None) -> Heading:
    found = heading_rows(game.weathers, "weather", "dry" if word is None else _one(word, "weather"))
    if word is not None and not found:
        raise _no_such(game, "weather", word, _valid(game.weathers, "weather"))
    return heading(game, "weather", (found or game.weathers)[0])


def heading(game: Game, what: str, row: Row) -> Heading:
    key = (what, row[what], row["name"])
    if key not in game.memo:
        rows = game.units if what == "unit" else game.weathers
        columns: list[frozenset[str]] = []
        called: set[str] = set()
        step: Row | None = row
        while step is not None:
            same = [other for other in rows if fold(other["name"]) == fold(step["name"])]
            column = frozenset(other[what] for other in same if other[what])
            if column in columns:
                break
            columns.append(column)
            # Cavalry that a note prices by the Foot column is no foot, and Mud is not dry.
            borrows = row["from_note"] and step is not row
            if not borrows or any(other[f"{what}_class"] == row[f"{what}_class"] for other in same):
                called |= {fold(r[c]) for r in same for c in (what, "name") if r[c]}
            parent = next((other["falls_back_to"] for other in same if other["falls_back_to"]), None)
            step = next(iter(heading_rows(rows, what, parent)), None) if parent else None
        classes = frozenset(r[f"{what}_class"] for r in rows if fold(r["name"]) == fold(row["name"]))
        name = row[what] and row["name"]
        game.memo[key] = Heading(row[what], name, tuple(columns), frozenset(called), classes)
    found: Heading = game.memo[key]
    return found


def condition_named(game: Game, word: str) -> str | None:
    asked = fold(word)
    if asked in game.conditions:
        return asked
    return next(
        (key for key, row in game.conditions.items() if asked in map(fold, listed(row["aliases"]))), None
    )


def find_conditions(game: Game, when: Names) -> frozenset[str]:
    """All that holds: what is named, what that implies, and the defaults that nothing named rules out."""
    holding: dict[str, None] = {}
    pending = words(when, "when")
    while pending:
        word = pending.pop(0)
        if (key := condition_named(game, word)) is None:
            raise _no_such(game, "condition", word, [row["condition"] for row in game.conditions.values()])
        if key not in holding:
            holding[key] = None
            pending += listed(game.conditions[key]["implies"])
    groups: dict[str, str] = {}
    for row in (game.conditions[key] for key in holding):
        if row["group"] and groups.setdefault(row["group"], row["condition"]) != row["condition"]:
            raise ChartError(f"{groups[row['group']]!r} and {row['condition']!r} cannot both hold. Name one.")
    defaults = [key for key, row in game.conditions.items() if row["default"] and row["group"] not in groups]
    return frozenset([*holding, *defaults])


def with_conditions(game: Game, holding: frozenset[str], more: Iterable[str]) -> frozenset[str]:
    """What holds once these are named too. They may turn a default off."""
    return find_conditions(game, [*sorted(k for k in holding if not game.conditions[k]["default"]), *more])


def has_unit_columns(game: Game) -> bool:
    """False where the chart names no units, or only a few as exceptions to figures that hold for all."""
    clear = game.rows("movement", game.facts["clear_terrain"])
    for_all = any(row["unit"] is None for row in clear)
    return any(row["unit_class"] == "foot" or not for_all for row in game.units if not row["from_note"])


def _no_such(game: Game, what: str, word: str, valid: Iterable[str]) -> ChartError:
    """Whether Lingering Mud is a weather or a condition is the profile's choice, so say which it is."""
    error = no_such(what, word, valid, game.id)
    if what != "condition" and condition_named(game, word):
        return ChartError(f"{error} {word!r} is a condition here: name it under when.")
    if what != "weather" and heading_rows(game.weathers, "weather", word):
        return ChartError(f"{error} {word!r} is a weather here.")
    return error


def _one(word: object, what: str) -> str:
    if not isinstance(word, str):
        raise ChartError(f"{what} takes one name, not {word!r}.")
    return word


def _valid(rows: list[Row], what: str) -> list[str]:
    classes = [row[f"{what}_class"] for row in rows if row["representative"]]
    return list({fold(name): name for name in [*classes, *(row["name"] for row in rows)]}.values())


def _singular(word: str) -> str:
    return word.removesuffix("s")


def _name_index(game: Game) -> list[dict[str, list[str]]]:
    """Folded names, from the strictest to the loosest: whole, without parentheses, single alternatives."""
    whole: dict[str, list[str]] = {}
    short: dict[str, list[str]] = {}
    ranked: list[tuple[int, str, str]] = []
    for terrain, row in game.terrains.items():
        names = list(dict.fromkeys([terrain, game.label(terrain), *listed(row["aliases"])]))
        for key in dict.fromkeys(map(fold, names)):
            whole.setdefault(key, []).append(terrain)
        shortened = [fold(bare(name)) for name in names]
        for key in dict.fromkeys([*shortened, *(_PLACEMENT_WORD.sub("", name) for name in shortened)]):
            short.setdefault(key, []).append(terrain)
        for name in names:
            for place, part in enumerate(alternatives(bare(name))):
                ranked.append((place, _singular(_PLACEMENT_WORD.sub("", fold(part))), terrain))
    loose: dict[str, list[str]] = {}
    for _, key, terrain in sorted(ranked, key=lambda entry: entry[0]):
        if terrain not in loose.setdefault(key, []):
            loose[key].append(terrain)
    return [whole, short, loose]
