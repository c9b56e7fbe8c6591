"""A table on which each turn's weather is rolled."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import permutations
from typing import ClassVar

from terrain_analysis.model.dice import label_key
from terrain_analysis.model.dice_tables.legend import legend_of
from terrain_analysis.model.dice_tables.modifiers import UNPLACED, Modifier, modifiers_of
from terrain_analysis.model.dice_tables.periods import days_of, has_turn, turn_number
from terrain_analysis.model.dice_tables.table import Column, DiceTable
from terrain_analysis.model.dice_tables.words import is_only, names_time_of_year, says
from terrain_analysis.model.errors import ChartError, no_such
from terrain_analysis.model.names import alternatives, fold
from terrain_analysis.model.phrases import in_words

Period = str | int | None
_YEAR = re.compile(r"(?<=[^\W\d]{3}) (?:\d{4}|['’]\d\d)\b")


@dataclass(frozen=True, repr=False)
class WeatherTable(DiceTable):
    """A weather table. Get one from ``ta.weather_table``; it never changes."""

    kind: ClassVar[str] = "weather"

    @property
    def weathers(self) -> list[str]:
        return [each for each in self.outcomes if not _is_unchanged(each)]

    @property
    def periods(self) -> list[str]:
        """The months, dates or turns, as printed. Empty where one column serves all year."""
        return list(dict.fromkeys(filter(None, map(self.column_name, self.body))))

    @property
    def remembers(self) -> bool:
        """Whether last turn's weather bears on the roll."""
        modified = any(modifier.after for modifier in self._modifiers)
        return self._previous_row is not None or modified or any(map(_is_unchanged, self.outcomes))

    def chances(self, period: Period = None, after: str | None = None) -> dict[str, Fraction]:
        """The exact chance of each weather.

        ``period`` is as printed, or a month, date or turn within one. ``after`` is last turn's weather;
        without it the roll is not modified.
        """
        if after is None and self._previous_row is not None and period is not None:
            period, after = self._split_previous(str(period))
        columns, modifiers = self._columns(period, after), self._modifiers_for(period, after)
        if automatic := next((each.automatic for each in modifiers if each.automatic), None):
            return {automatic: Fraction(1)}
        answers = [
            self.roll(self.body.index(column), sum(each.value or 0 for each in modifiers))
            for column in columns
        ]
        if any(answer != answers[0] for answer in answers):
            names = [" ".join(filter(None, column.headings)) for column in columns]
            asked = (
                "The chances differ by period" if period is None else f"The chances differ within {period}"
            )
            raise ChartError(f"{asked} in {self.name}. Name one: {in_words(names, 12, comma='; ')}.")
        chances: dict[str, Fraction] = {}
        for outcome, chance in answers[0].items():
            weather = self._carried_over(outcome, after) if _is_unchanged(outcome) else outcome
            chances[weather] = chances.get(weather, 0) + chance
        return chances

    def _carried_over(self, outcome: str, after: str | None) -> str:
        if after is None:
            raise ChartError(f"{self.name} can give “{outcome}”. Name last turn's weather with after=.")
        names = set(map(fold, self.names_of(after)))
        if found := [weather for weather in self.weathers if fold(weather) in names]:
            return found[0]
        raise no_such("weather", after, self.weathers, self.name)

    def names_of(self, weather: str) -> list[str]:
        """A weather as the cells print it, and as the legend spells it out."""
        legend = legend_of(self.notes)
        names = [weather, *(meaning for code, meaning in legend.items() if fold(code) == fold(weather))]
        names += [code for code, meaning in legend.items() if fold(meaning) == fold(weather)]
        return [name.strip(" .") for name in names if len(name) < 30]

    def column_name(self, column: Column) -> str:
        """Turn numbers name a column only where nothing else does."""
        named = [
            text
            for at, text in enumerate(column.headings)
            if at != self._previous_row and not says(self.heading_rows[at], "headings", "turn")
        ]
        return " ".join(filter(None, named)) or super().column_name(column)

    @cached_property
    def _previous_row(self) -> int | None:
        """The heading row that names last turn's weather, in a table with a column for each."""
        known = {fold(name) for weather in self.weathers for name in self.names_of(weather)}
        for at in range(len(self.heading_rows)):
            headings = {fold(column.headings[at]) for column in self.body}
            if len(headings) > 1 and all(not known.isdisjoint([h, _without_previous(h)]) for h in headings):
                return at
        return None

    @cached_property
    def _modifiers(self) -> list[Modifier]:
        return modifiers_of(
            self.notes, [name for weather in self.weathers for name in self.names_of(weather)]
        )

    def _split_previous(self, period: str) -> tuple[str | None, str | None]:
        """A column that is headed by last turn's weather can be asked for by that heading."""
        at = self._previous_row or 0
        named = _without_previous(fold(period))
        if any(_without_previous(fold(column.headings[at])) == named for column in self.body):
            return None, named
        return period, None

    def _columns(self, period: Period, after: str | None) -> list[Column]:
        columns = list(self.body)
        if (at := self._previous_row) is not None:
            if after is None:
                raise ChartError(f"{self.name} has a column for each weather of the turn before. Name it.")
            names = set(map(fold, self.names_of(after)))
            columns = [each for each in columns if _without_previous(fold(each.headings[at])) in names]
            if not columns:
                raise no_such("column for a turn after", after, self.weathers, self.name)
        rows = [row for row in range(len(self.heading_rows)) if row != at]
        if period is None or not any(column.headings[row] for column in columns for row in rows):
            return columns
        for matches in (_is_printed_so, self._holds):
            if found := [c for c in columns if matches([c.headings[row] for row in rows], str(period))]:
                return found
        raise no_such("period", period, self.periods, self.name)

    def _holds(self, headings: list[str], period: str) -> bool:
        if (turn := turn_number(period)) is not None:
            by_date = any(map(names_time_of_year, headings))
            rows = [name for at, name in enumerate(self.heading_rows) if at != self._previous_row]
            return any(
                has_turn(text, turn) and (not by_date or says(f"{name} {text}", "headings", "turn"))
                for name, text in zip(rows, headings, strict=True)
            )
        # "Winter (Dec-Feb)" goes by either name, and "Nov 1941" is a November.
        parts = [part.strip() for text in headings for part in re.split(r"[()]", _YEAR.sub("", text))]
        if fold(period) in map(fold, parts):
            return True
        days = days_of(" ".join(parts)) or next(filter(None, map(days_of, parts)), set())
        asked = days_of(period)
        # A month stands for all its columns, which must then agree. Other dates must lie within one.
        is_month = len(asked) == 31 and len({month for month, _ in asked}) == 1
        return bool(asked & days) if is_month else bool(asked) and asked <= days

    def _modifiers_for(self, period: Period, after: str | None) -> list[Modifier]:
        found = [
            each
            for each in self._modifiers
            if not each.after and period is not None and _is_for_period(each, str(period))
        ]
        # With nothing else to tell them apart, a stray modifier may be what makes periods or weathers differ.
        if (period is not None and not self.periods) or (after is not None and not self.remembers):
            found += [each for each in self._modifiers if each.case == UNPLACED]
        if after is not None and self._previous_row is None:
            found += self._modifiers_after(after)
        if unread := [each.note for each in found if not each.understood]:
            raise ChartError(
                f"A note of {self.name} bears on this roll and is not understood: “{unread[0]}” "
                "Reword it as, say, “+1 if the previous turn was Mud.”"
            )
        return found

    def _modifiers_after(self, after: str) -> list[Modifier]:
        modifiers = [each for each in self._modifiers if each.after]
        cases = {each.case: set(map(fold, alternatives(each.case))) for each in modifiers if each.understood}
        names = set(map(fold, self.names_of(after)))
        named = [case for case, words in cases.items() if fold(case) in names or words & names]
        if not named and not any(fold(weather) in names for weather in self.weathers):
            raise no_such("weather", after, self.weathers, self.name)
        names = names.union(*(cases[case] for case in named if len(named) == 1))
        stems = {name.split()[0] for name in names}
        # "ST" in the cells, with modifiers for "ST-1" and "ST-2", depends on more than one turn.
        if not named and (
            kinds := [c for c, words in cases.items() if {w.split()[0] for w in words} & names]
        ):
            raise ChartError(f"{self.name} tells {in_words(kinds)} apart, so {after} does not say enough.")
        every = {fold(name).split()[0] for weather in self.weathers for name in self.names_of(weather)}
        if not named and (
            strange := [c for c, w in cases.items() if every.isdisjoint(n.split()[0] for n in w)]
        ):
            raise ChartError(f"{self.name} has a modifier after {strange[0]}, which is none of its weathers.")
        return [
            each
            for each in modifiers
            if each.case in named
            or (not each.understood and _may_bear_on(set(fold(each.case).split()), stems, every))
        ]


def _is_unchanged(outcome: str) -> bool:
    return is_only(outcome, "rolls", "unchanged")


def _may_bear_on(condition: set[str], weather: set[str], every_weather: set[str]) -> bool:
    return bool(condition & weather) or condition.isdisjoint(every_weather) or "not" in condition


def _without_previous(heading: str) -> str:
    return re.sub(r"^(?:after|if|from|was|previous(?:ly)?) | (?:last|previous) turn$", "", heading)


def _is_printed_so(headings: list[str], period: str) -> bool:
    printed = list(filter(None, headings))[:4]
    asked = re.sub(r"[,/:]", "", label_key(period))
    return any(
        re.sub(r"[,/:]", "", label_key("".join(order))) == asked
        for count in range(1, len(printed) + 1)
        for order in permutations(printed, count)
    )


def _is_for_period(modifier: Modifier, period: str) -> bool:
    if not modifier.understood:
        words = fold(modifier.case).split()
        # "From November on" may be about any period.
        spans = re.search(r"[a-z]-[a-z]|\bturns? \d", modifier.case) or says(
            modifier.case, "headings", "span"
        )
        return bool(spans) or fold(period) in words or any(days_of(word) & days_of(period) for word in words)
    if modifier.case.lower().startswith("turn"):
        turn = turn_number(period)
        return has_turn(modifier.case, turn) if turn is not None else modifier.case.endswith(f" {period}")
    asked = days_of(period)
    return fold(modifier.case) == fold(period) or (bool(asked) and asked <= days_of(modifier.case))
