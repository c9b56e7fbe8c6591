"""What goes into a figure when not everything fits, and the words that say what was left out."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import compress
from typing import Any

from terrain_analysis.analysis.classes import plainest
from terrain_analysis.analysis.columns import as_class, column_name, headings, not_shown
from terrain_analysis.analysis.selection import checked_flag, games
from terrain_analysis.analysis.titles import bundled_ids, is_yardstick, titles
from terrain_analysis.model.charts import Charts
from terrain_analysis.model.phrases import capital, counted, in_words
from terrain_analysis.model.records import by_game, by_terrain, grouped
from terrain_analysis.model.schema import UNIT_CLASSES, WEATHER_CLASSES, Row
from terrain_analysis.plot.lettering import fit
from terrain_analysis.rules.naming import Names, heading_rows, words

_RIVALS_OF_FOOT = ("tracked", "wheeled", "horse", "artillery", "other")
OTHER_TERRAIN = "other terrain"
MOST_BANDS, _MOST_TERRAINS, _MOST_COLUMNS, _MOST_REMARKS = 12, 110, 12, 8
# How the comparisons say that a baseline or a column is not on the chart.
_STAND_IN = re.compile(r"The chart has no .* stands? in")
_NOT_SELECTED = "nothing in this selection"
_FIGURES = ("outcome", "cost", "dry_cost", "defender_drm", "shift", "attack_multiplier", "defense_multiplier")
_SHORT_TITLE = 24
_SIDE_ISSUES = ("other", "fortification")


def unit_name(row: Row) -> str:
    return str(row["unit"] or "all units")


def class_name(name: str) -> str:
    return name.replace("_", " ")


def _unit_classes(rows: list[Row]) -> list[str]:
    return sorted({row["unit_class"] for row in rows}, key=UNIT_CLASSES.index)


def _usual_units(rows: list[Row], usual: int) -> list[str]:
    """Foot, and as few others as give each game a contrast to it."""
    offered = [_unit_classes(own) for own in reversed(by_game(rows).values())]
    # Every game must keep a unit, even one that has no foot.
    kept = list(dict.fromkeys(kinds[0] for kinds in offered))
    rivals = [next((kind for kind in _RIVALS_OF_FOOT if kind in kinds), None) for kinds in offered]
    for rival, _ in Counter(rivals).most_common():
        if rival and rival not in kept and len(kept) < usual:
            kept.append(rival)
    if len(offered) == 1:
        # One game has room for more, but a column that answers for two classes is shown once.
        printed = {row["unit_class"]: row["unit"] for row in rows}
        for kind in offered[0]:
            if len(kept) < usual and printed[kind] not in map(printed.get, kept):
                kept.append(kind)
    return kept


def _sentences(text: str) -> list[str]:
    return list(filter(None, text.rstrip(".").split(". ")))


def _dullness(terrains: dict[tuple[str, str], list[Row]]) -> dict[tuple[str, str], int]:
    """How little each of a game's terrains adds to those printed before it."""
    classes: Counter[str] = Counter()
    seen: dict[Hashable, set[str]] = {}
    dullness = {}
    for key, rows in terrains.items():
        kind, placement = rows[0]["terrain_class"], rows[0]["placement"]
        alike = seen.setdefault(tuple(row.get(name) for row in rows for name in _FIGURES), set())
        says_nothing = all(row["outcome"] == "unknown" for row in rows) or (
            placement != "hex" and "clear" in alike
        )
        dull = says_nothing or kind in alike or kind in _SIDE_ISSUES
        classes[kind] += not dull
        dullness[key] = classes[kind] + 4 * dull + (placement == "hexside")
        alike.add(kind)
    return dullness


class Choice:
    """A plot's arguments, and a record of all that it then leaves out."""

    def __init__(
        self,
        charts: Charts,
        terrain: Names,
        unit: Names,
        weather: Names,
        when: Names,
        every_column: bool | None = None,
    ) -> None:
        self._games = {game.id: game for game in games(charts)}
        self.facts = {name: game.facts for name, game in self._games.items()}
        given = {"terrain": terrain, "unit": unit, "weather": weather, "when": when}
        self.asked = {what: words(names, what) for what, names in given.items()}
        self.every = len(charts) == 1 if every_column is None else checked_flag("every_column", every_column)
        self.filters: dict[str, Any] = {**self.asked, "every_column": self.every}
        """The arguments of the comparison."""
        self.names = {
            game: f"Yardstick: {title}"
            if is_yardstick(self.facts[game]) and "yardstick" not in title.lower()
            else title
            for game, title in titles(charts).items()
        }
        self._by_name = not all(as_class("weather", word) for word in self.asked["weather"])
        self._left_out: list[str] = []
        self._subject: list[str] = []
        self._said: dict[str, dict[str, None]] = {}

    def filters_with(self, **changes: list[str]) -> dict[str, Any]:
        return self.filters | changes

    def title(self, game: str) -> str:
        return self.names[game]

    def titles(self, ids: Iterable[str], most: int = 6) -> str:
        """Games in a sentence, where the user's own go by their ids. A crowd is only counted."""
        ids = list(ids)
        names = [fit(self.title(game) if game in bundled_ids() else game, 230) for game in ids]
        if len(ids) <= most:
            return in_words(names, most)
        named = [game not in bundled_ids() and place < 3 for place, game in enumerate(ids)]
        rest = [game for game, own in zip(ids, named, strict=True) if not own]
        yardsticks = sum(is_yardstick(self.facts[game]) for game in rest)
        count = counted(len(rest) - yardsticks, "other game" if any(named) else "game")
        return in_words([*compress(names, named), count, *["the yardstick"][:yardsticks]])

    def weather_name(self, row: Row) -> str:
        """The weather's class, or the chart's own word where that was asked for or the class has several."""
        kind = row["weather_class"]
        if row["weather"] and (self._by_name or kind == "other"):
            return str(row["weather"])
        shown = headings(self._games[row["game"]], "weather", (), self.every)
        several = sum(each["weather_class"] == kind for each in shown) > 1
        return str(row["weather"] if several and row["weather"] else kind)

    def parents(self, game: str) -> dict[str, str]:
        """For each kind of special troops, the column that they use where they have no figure."""
        units = self._games[game].units
        return {
            row["unit"]: parent["unit"]
            for row in units
            for parent in (
                heading_rows(units, "unit", row["falls_back_to"])[:1] if row["falls_back_to"] else []
            )
        }

    def wet(self, rows: list[Row]) -> list[Row]:
        """Without the dry weather that the others are set against."""
        dry = {
            name: [row["weather"] and row["name"] for row in headings(game, "weather", ("dry",))]
            for name, game in self._games.items()
        }
        return [
            row for row in rows if row["weather_class"] != "dry" or row["weather"] not in dry[row["game"]]
        ]

    def weathers(self, rows: list[Row]) -> list[str]:
        ordered = sorted(rows, key=lambda row: WEATHER_CLASSES.index(row["weather_class"]))
        return list(dict.fromkeys(map(self.weather_name, ordered)))

    def leave_out(self, what: str) -> None:
        self._left_out.append(what)

    def games(self, rows: list[Row], most: int, lacking: str = _NOT_SELECTED) -> list[Row]:
        """The rows of at most ``most`` games: the user's own, newest first, and then bundled ones."""
        present = list(by_game(rows))
        if absent := sorted(
            (game for game in self.facts if game not in present), key=bundled_ids().__contains__
        ):
            # A game may lack the terrain or unit that was asked for, rather than what the plot is about.
            lacking = _NOT_SELECTED if any(self.asked.values()) else lacking
            self.leave_out(f"{self.titles(absent, 4)} ({lacking})")
        if len(present) > MOST_BANDS:
            rows = self._as_a_list(rows)
            present = list(by_game(rows))
        newest_first = present[::-1]
        ranked = [game for game in newest_first if game not in bundled_ids()]
        ranked += [game for game in present if game in bundled_ids()]
        if ranked[most:]:
            self.leave_out(f"{self.titles(ranked[most:])} (no room)")
        each, kept = by_game(rows), [game for game in present if game in ranked[:most]]
        return [
            row
            for game in sorted(kept, key=lambda game: is_yardstick(self.facts[game]))
            for row in each[game]
        ]

    def _as_a_list(self, rows: list[Row]) -> list[Row]:
        """Many games: the user's own, then the others that have an answer by title."""
        each = by_game(rows)
        silent = [
            game
            for game, own in each.items()
            if game in bundled_ids() and all(row["outcome"] == "unknown" for row in own)
        ]
        if 0 < len(silent) < len(each):
            self.leave_out(f"{self.titles(silent, 3)} (no figure on the chart)")
            each = {game: own for game, own in each.items() if game not in silent}

        def place(game: str) -> str:
            return self.title(game).casefold() * (game in bundled_ids())

        return [row for game in sorted(each, key=place) for row in each[game]]

    def crowd(self, rows: list[Row], most: int = MOST_BANDS, lacking: str = _NOT_SELECTED) -> list[Row]:
        """As ``games``, but more than ``most`` all stay if one terrain of each class leaves room for them."""
        if len(by_game(rows)) > MOST_BANDS:
            plain = self.plainest(rows)
            if len(by_terrain(plain)) <= _MOST_TERRAINS and len(by_game(plain)) > MOST_BANDS:
                if len(plain) < len(rows):
                    self.leave_out("all but the plainest of a game's terrains of one class")
                return self.games(plain, _MOST_TERRAINS, lacking)
        return self.games(rows, most, lacking)

    def plainest(self, rows: list[Row]) -> list[Row]:
        """One terrain for each game and class."""
        kept = []
        for (game, _), own in grouped(rows, lambda row: (row["game"], row["terrain_class"])).items():
            name = plainest(
                self._games[game], list(dict.fromkeys(row["terrain"] for row in own)), any_will_do=True
            )
            kept.append((game, name))
        wanted = set(kept)
        return [row for row in rows if (row["game"], row["terrain"]) in wanted]

    def steps(self, rows: list[Row]) -> list[Row]:
        """Without the rows that are no terrain, such as a change of facing, unless they were asked for."""
        return rows if self.asked["terrain"] else [row for row in rows if row["placement"] != "action"]

    def wants_only_dry(self) -> bool:
        return all(word.casefold() == "dry" for word in self.asked["weather"])

    def first_of(self, rows: list[Row], what: str, *, even_if_asked: bool = False) -> list[Row]:
        """Each game's first ``unit`` or ``weather``, unless some were asked for."""
        if self.asked[what] and not even_if_asked:
            return rows
        column = f"{what}_class"
        order = (UNIT_CLASSES if what == "unit" else WEATHER_CLASSES).index
        first = {game: min((row[column] for row in own), key=order) for game, own in by_game(rows).items()}
        shown = [row for row in rows if row[column] == first[row["game"]]]
        if len(shown) < len(rows):
            lost = [row for row in rows if row[column] != first[row["game"]]]
            names = self.weathers(lost) if what == "weather" else _unit_classes(lost)
            partly = set(names) & set(self.weathers(shown) if what == "weather" else _unit_classes(shown))
            self.leave_out(in_words(names) + " units" * (what == "unit") + " in some games" * bool(partly))
        return shown

    def units(self, rows: list[Row], most: int, *, usual: int = 3, apart: bool = False) -> list[Row]:
        """At most ``most`` classes if asked for, else the ``usual`` few. Games set ``apart`` may differ."""
        present = _unit_classes(rows)
        if self.every and len(by_game(rows)) == 1:
            return self._each_column_once(rows)
        shown = []
        for own in by_game(rows).values() if apart else [rows]:
            kept = _unit_classes(own)[:most] if self.asked["unit"] else _usual_units(own, usual)
            shown += [row for row in own if row["unit_class"] in kept]
        columns = {(row["game"], row["unit"]) for row in shown}
        lost = {row["unit_class"] for row in rows if (row["game"], row["unit"]) not in columns}
        if lost:
            self.leave_out(f"{in_words([kind for kind in present if kind in lost])} units")
        return shown

    def _each_column_once(self, rows: list[Row]) -> list[Row]:
        """One game's units. A column that answers for two classes is shown twice only if they differ."""
        kept: dict[Hashable, tuple[str, str]] = {}
        each = grouped(rows, lambda row: (row["unit"], row["unit_class"]))
        # Motorized is called tracked rather than wheeled or artillery, as it is among several games.
        for key, own in sorted(each.items(), key=lambda item: item[0][1] not in ("foot", "tracked")):
            look = tuple(row.get(name) for row in own for name in _FIGURES)
            kept.setdefault(key if self.asked["unit"] else (key[0], look), key)
        columns = list(kept.values())
        if lost := columns[_MOST_COLUMNS:]:
            self.leave_out(f"{in_words([str(unit) for unit, _ in lost], len(lost))} (no room)")
        return [row for row in rows if (row["unit"], row["unit_class"]) in columns[:_MOST_COLUMNS]]

    def terrains(
        self, rows: list[Row], most: int, *, first: Callable[[list[Row]], float] = lambda _: 0
    ) -> list[Row]:
        """At most ``most`` terrains of each game, in printed order: the ``first``, then the most varied."""
        kept: set[tuple[str, str]] = set()
        lost = {}
        for game, own in by_game(rows).items():
            terrains = by_terrain(own)
            ranks = {key: (-first(terrains[key]), dullness) for key, dullness in _dullness(terrains).items()}
            kept.update(sorted(ranks, key=ranks.__getitem__)[:most])
            if len(ranks) > most:
                lost[game] = f"{len(ranks) - most} of {len(ranks)} in {self.titles([game])}"
        if lost:
            self.leave_out(f"some terrains ({in_words(list(lost.values()), 4)})")
        return [row for row in rows if (row["game"], row["terrain"]) in kept]

    def share(self, rows: list[Row], usual: int) -> int:
        """The most that one game may have of ``usual`` terrains. Those asked for get much more room."""
        counts = Counter(game for game, _ in by_terrain(rows)).values()
        room = usual * (4 if self.asked["terrain"] else 1)
        return max([2, *(most for most in range(room + 1) if sum(min(most, n) for n in counts) <= room)])

    def subject(self, rows: list[Row], classes: Sequence[str]) -> list[Row]:
        """For several games and no named terrain: these classes, or one terrain of a game without them."""
        if self.asked["terrain"] or len(by_game(rows)) < 2:
            return rows
        self._subject = [kind for kind in classes if any(row["terrain_class"] == kind for row in rows)]
        shown = []
        for game, own in by_game(rows).items():
            found = [row for row in own if row["terrain_class"] in classes]
            if not found and len(self.facts) <= MOST_BANDS:
                other = min(
                    own, key=lambda row: (row["outcome"] != "allowed", row["terrain_class"] == "clear")
                )
                found = by_terrain(own)[game, other["terrain"]]
                self._say(game, f"The chart has no {' or '.join(classes)}, so another terrain is shown.")
            shown += found
        if len(shown) < len(rows):
            self.leave_out(OTHER_TERRAIN)
        return shown or rows

    def own_up(self, rows: list[Row]) -> None:
        """Have the caption say what the profiles of these games assume."""
        for game in by_game(rows):
            self._say(game, self.facts[game]["assumptions"] or "")

    def _say(self, game: str, text: str) -> None:
        for sentence in _sentences(text):
            self._said.setdefault(sentence, {})[game] = None

    def about(self, rows: list[Row]) -> str:
        """The terrain of a figure in a few words, for its title."""
        names = (
            self.asked["terrain"]
            or self._subject
            or list(dict.fromkeys(row["terrain_class"] for row in rows))
        )
        if len(names) <= 3:
            return in_words([class_name(name) for name in names])
        game, *others = map(self.title, by_game(rows))
        return "terrain" if others or len(game) > _SHORT_TITLE else f"terrain in {game}"

    def why_empty(self, lacking: str = "") -> str:
        if not self.facts:
            return "No game is selected."
        asked = [
            f"{what} {in_words(names)}" for what, names in self.asked.items() if names and what != "when"
        ]
        lacking = lacking or (f"nothing for {' with '.join(asked)}" if asked else "no terrain to compare")
        return f"{self.titles(self.facts)} {'has' if len(self.facts) == 1 else 'have'} {lacking}."

    def caption(self, rows: list[Row], *sentences: str) -> list[str]:
        """The baseline and assumptions, and then what was left out."""
        said = list(sentences)
        if self.asked["when"]:
            said.append(f"In the games that know it: {in_words(self.asked['when'])}.")
        elif any(self._games[game].conditions for game in by_game(rows)):
            said.append("Conditions are the ordinary ones.")
        for game, note in dict.fromkeys((row["game"], row["note"]) for row in rows if row["note"]):
            self._say(game, ". ".join(filter(_STAND_IN.match, _sentences(note))))
        of_games: dict[str, list[str]] = {}
        for sentence, ids in self._said.items():
            of_games.setdefault(self.titles(ids), []).append(f"{sentence}.")
        said += [f"{capital(names)}: {' '.join(own)}" for names, own in of_games.items()][:_MOST_REMARKS]
        if len(of_games) > _MOST_REMARKS:
            said.append("Other games have assumptions of the same kind.")
        self._own_up_to_columns(rows)
        left_out = f"Left out: {'; '.join(dict.fromkeys(self._left_out))}." if self._left_out else ""
        return [" ".join(dict.fromkeys(filter(None, said))), left_out]

    def _own_up_to_columns(self, rows: list[Row]) -> None:
        """Name the columns that another of their class stands for."""
        hidden = {}
        for game, own in by_game([] if self.every else rows).items():
            names = []
            # The units of a combat table are attackers, and have no classes.
            for what in ("unit", "weather") if "unit_class" in own[0] else ("weather",):
                kinds = {"other", *(row[f"{what}_class"] for row in own)}
                others = not_shown(self._games[game], what, tuple(self.asked[what]))
                names += [column_name(what, row) for row in others if row[f"{what}_class"] in kinds]
            if names:
                hidden[game] = f"{in_words(names, 8)} in {self.titles([game])}"
        own_games = [said for game, said in hidden.items() if game not in bundled_ids()]
        if len(hidden) > 3 and len(own_games) < len(hidden):
            further = self.titles((game for game in hidden if game in bundled_ids()), 3)
            self._left_out += [*own_games, f"further columns of one class in {further}"]
        else:
            self._left_out += hidden.values()
