"""Which of a game's unit and weather columns go into a comparison, and what is said of the others."""

from terrain_analysis.model.names import fold
from terrain_analysis.model.phrases import in_words
from terrain_analysis.model.schema import TERRAIN_CLASSES, UNIT_CLASSES, WEATHER_CLASSES, Row
from terrain_analysis.rules.game import Game
from terrain_analysis.rules.naming import has_unit_columns, heading, heading_rows, plain_classes

CLASSES = {"terrain": TERRAIN_CLASSES, "unit": UNIT_CLASSES, "weather": WEATHER_CLASSES}
_BY_FOLDED_NAME = {what: {fold(name): name for name in names} for what, names in CLASSES.items()}


def as_class(what: str, word: str) -> str | None:
    return _BY_FOLDED_NAME[what].get(fold(word))


def classes_meant(what: str, word: str) -> tuple[str, ...]:
    """The classes that a word stands for where a game does not print it, the nearest first."""
    if kind := as_class(what, word):
        return (kind,)
    return tuple(plain_classes(word)) if what == "unit" else ()


def comparable(game: Game, what: str) -> list[Row]:
    """The game's units or weathers. A weather that only a profile adds has no figures of its own."""
    if what == "unit":
        return game.units
    return [row for row in game.weathers if row["from_note"] or not row["falls_back_to"]]


def headings(game: Game, what: str, asked: tuple[str, ...], every_column: bool = False) -> list[Row]:
    """The units or weathers that compare: a name by its own column, and a class by its representative.

    With ``every_column``, a class has all of its columns.
    """
    column = f"{what}_class"
    usual = _in_class_order(game, what, every_column)
    if not asked:
        return usual
    found: dict[tuple[str, str], Row] = {}
    for word in asked:
        named = [] if as_class(what, word) else heading_rows(comparable(game, what), what, word)
        named = [row for row in named if row[what] == named[0][what]]
        for kind in classes_meant(what, word):
            named = named or [row for row in usual if row[column] == kind]
        for row in named:
            found.setdefault((row[what] if what == "unit" else row["name"], row[column]), row)
    return list(found.values())


def column_name(what: str, row: Row) -> str:
    """What a comparison calls a row of ``units`` or ``weathers``."""
    return str(row["unit"] if what == "unit" else row["name"])


def not_shown(game: Game, what: str, asked: tuple[str, ...]) -> list[Row]:
    """The columns that ``every_column`` would add."""
    if (key := (not_shown, what, asked)) not in game.memo:
        shown = {column_name(what, row) for row in headings(game, what, asked)}
        every = headings(game, what, asked, True)
        game.memo[key] = [row for row in every if column_name(what, row) not in shown]
    return list(game.memo[key])


def remarks(game: Game, what: str, asked: tuple[str, ...], row: Row, every_column: bool) -> list[str]:
    """What a comparison's ``note`` says of one column: what it stands in for, and which others it hides."""
    kind, name, said = row[f"{what}_class"], column_name(what, row), []
    for word in asked:
        stands_for_a_class = not (as_class(what, word) or heading_rows(comparable(game, what), what, word))
        if stands_for_a_class and row in headings(game, what, (word,)):
            said.append(f"The chart has no {word}, so {name} stands in.")
    hidden = [] if every_column else not_shown(game, what, asked)
    if others := [column_name(what, each) for each in hidden if _host(game, what, each) == kind]:
        said.append(f"Not shown: {in_words(others, len(others))} (see every_column).")
    return said


def _host(game: Game, what: str, row: Row) -> str:
    """The class whose rows mention a hidden column: its own, or else the game's first."""
    shown = [each[f"{what}_class"] for each in _in_class_order(game, what, False)]
    if what == "unit" and not has_unit_columns(game):
        shown.insert(0, "foot")
    return str(row[f"{what}_class"] if row[f"{what}_class"] in shown or not shown else shown[0])


def _in_class_order(game: Game, what: str, every_column: bool) -> list[Row]:
    key = (_in_class_order, what, every_column)
    if key not in game.memo:
        rows = comparable(game, what)
        found = [row for row in rows if row["representative"]]
        if every_column:
            # Several names may share all their cells, as in "Mud (Rain)".
            seen = {_cells(game, what, row) for row in found}
            for row in rows:
                named = {each[key] for each in found for key in (what, "name")}
                if _cells(game, what, row) not in seen and named.isdisjoint([row[what], row["name"]]):
                    seen.add(_cells(game, what, row))
                    found.append(row)
        game.memo[key] = sorted(found, key=lambda row: CLASSES[what].index(row[f"{what}_class"]))
    ordered: list[Row] = game.memo[key]
    return ordered


def _cells(game: Game, what: str, row: Row) -> object:
    return heading(game, what, row).columns, row["from_note"] and row["name"]
