"""Which figures a sentence puts in doubt when it is not understood."""

from itertools import pairwise

from terrain_analysis.notation.sentences.bearing import tables_borne_on
from terrain_analysis.notation.sentences.cases import Chart, Test, terrains_of
from terrain_analysis.notation.sentences.notes import EFFECTS, Note
from terrain_analysis.notation.sentences.tokens import Token, has, is_all, rewrite, spans
from terrain_analysis.notation.sentences.writer import Rule

_CONTRAST = "except|only|other|otherwise|non|but|without|offroad|semi|unaffected"
_COLUMN_WORDS = (("troop", "unit"), ("sky", "weather"))
_ON_COMBINING = "cumulative|best|on_top"
_WEATHER_FIRST = "(in|if)? sky season* (comma|colon)"
# A name after these words is an exception, an example or a measure, and not what the sentence is about.
_NAMED_IN_PASSING = (
    "(except|but|non|not|without|as|than|at_least|includes) (by|in|for|at|a)* "
    "(?P<it>(place|route|troop) ((comma|and|or)+ (place|route|troop))*)"
)


def tables_in_doubt(note: Note, senses: list[list[Token]]) -> list[str]:
    words = [token for each in senses for token in each]
    cuts = [-1, *(at for at, each in enumerate(senses) if each[0].role == "semi"), len(senses)]
    parts = [senses[start + 1 : end] for start, end in pairwise(cuts)]
    found = {table for part in parts for table in tables_borne_on(part, marked=not note.is_loose)}
    changes = has(
        "n|signed|shifted|factor|more|less|extra|increase|reduce|closed|cannot|cumulative|best|at_least",
        words,
    )
    if note.is_loose:
        is_about_the_chart = has("troop|sky|place|route", words) or (
            has("pay|cost|mp|shift|shifted|drm|benefit", words)
            and (changes or has("at_most|exceed", words))
            and has("hex|all|at_most|exceed|cumulative|total|limit|confined", words)
        )
        is_about_the_chart = is_about_the_chart or (changes and has("units .* (pay|cost)|shifted", words))
        is_about_the_chart = is_about_the_chart or has(
            "defender .* factor|factor .* defender|best benefit", words
        )
        is_about_the_chart = is_about_the_chart or has(_ON_COMBINING, words)
        return [] if note.is_title or not is_about_the_chart else sorted(found)
    if is_all("n", words):
        return []  # A rule's number
    if "either" in found and (note.key or has("sky", words) or (changes and has("troop", words))):
        found |= set(EFFECTS if note.named else note.cells)
    elif note.key and not note.named and found - {"either"} and "movement" in note.cells:
        found |= {"movement"} if changes and not has("attacker|defender|shift|shifted|drm", words) else set()
    return sorted(found - {"either"})


def doubts_of_unread(chart: Chart, note: Note, text: str, senses: list[list[Token]]) -> list[Rule]:
    """Every figure that the sentence may change is in doubt."""
    first = [each[0] for each in senses]
    weathers = [
        name
        for token in (token for each in senses for token in each if token.role == "sky")
        for name in chart.weathers.meant_by(token.value) + chart.weathers.perhaps_meant_by(token.value)
    ]
    is_narrowed = has("sky", first) and not has(_CONTRAST, first)
    is_narrowed = is_narrowed and (note.is_loose or has(f"^{_WEATHER_FIRST}", first))
    when: Test = {"weather": weathers} if is_narrowed else {}
    why = f"“{text}” ({note.cites}) is not understood, and may change this."
    found = []
    for table in tables_in_doubt(note, senses):
        tests = [_loose_reach(chart, senses, table)] if note.is_loose else _marked_reach(note, first, table)
        tests = [when | test for test in tests]
        if note.is_loose and has("sky", first) and not _opens_with_its_subject(first):
            tests.append({"weather": weathers})
        found += [Rule(table, test, "doubt", None, why) for test in tests if all(test.values())]
    return found


def _places(words: list[Token]) -> list[str]:
    return terrains_of(tuple(token.value for token in words if token.role in ("place", "route")))


def _opens_with_its_subject(words: list[Token]) -> bool:
    """As in "Rivers flood in rain". Any other sentence on a weather may be about all the map."""
    subject = f"^({_WEATHER_FIRST})? (a|all|grade|sky)* (place|route|troop)"
    return has(subject, words) and not has("likewise|unaffected|other|semi", words)


def _loose_reach(chart: Chart, senses: list[list[Token]], table: str) -> Test:
    """The units and terrains that a line without a mark is about. Where it names none, it is about all."""
    first = [each[0] for each in senses]
    named = list(first)
    rewrite(named, _NAMED_IN_PASSING, None)
    test: Test = {}
    if table == "movement" and has("troop", named) and not has(_CONTRAST, first):
        test["unit"] = [
            name
            for token in first
            if token.role == "troop"
            for name in chart.units.meant_by(token.text) + chart.units.partly_meant_by(token.text)
        ]
    if _places(named) and not has("(all|other) (hex|cost|move)|other_terrain|offroad|non", first):
        return test | {"terrain": _places(first)}
    words = [token for each in senses for token in each]
    if has(_ON_COMBINING, words) and not has("n|signed|shifted|factor", first):
        # It says how effects combine, so a hex alone is not in doubt.
        hexes = [name for name, row in chart.terrains.items() if row["placement"] == "hex"]
        pairs = [{"terrain": [name], "with": hexes[at:]} for at, name in enumerate(hexes[:-1], 1)]
        others = [name for name in chart.terrains if name not in hexes]
        return test | {"either": [*pairs, *([{"with": others}] if others else [])]}
    return test


def _marked_reach(note: Note, words: list[Token], table: str) -> list[Test]:
    cells = note.cells.get(table, [])
    whole = note.named if cells else note.terrains()
    tests: list[Test] = [{"terrain": whole}, *([{"cell_mark": [note.key]}] if cells else [])]
    if any(has(role, words) and row.get(key) for row in cells for role, key in _COLUMN_WORDS):
        # It may speak of another column of the row.
        tests = [{"terrain": note.terrains(table)}]
    return tests + [{"terrain": _places(words[start:])} for start, _ in spans("likewise", words)]
