"""A Combat Results Table."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import ClassVar

from terrain_analysis.model.dice import label_key
from terrain_analysis.model.dice_tables.legend import Success, legend_of, success_of
from terrain_analysis.model.dice_tables.scale import Scale, scale_of, value_of
from terrain_analysis.model.dice_tables.table import DiceTable
from terrain_analysis.model.errors import ChartError, no_such
from terrain_analysis.model.names import alternatives, fold
from terrain_analysis.model.phrases import in_words


@dataclass(frozen=True, repr=False)
class ResultsTable(DiceTable):
    """A results table. Get one from ``ta.results_table``; it never changes."""

    kind: ClassVar[str] = "results"
    chosen_success: tuple[str, ...] | None = None

    def __hash__(self) -> int:
        """Quick, since answers are remembered by table."""
        return hash((self.title, self.heading_rows, self.chosen_success))

    @cached_property
    def terrains(self) -> list[str]:
        """The names of the heading rows, where the table has one for each kind of terrain."""
        return [name for name in self.heading_rows if name] if len(self.heading_rows) > 1 else []

    @property
    def measures(self) -> str:
        """What the columns stand for: ``odds``, ``differential``, ``fire`` or ``other``."""
        scale = self.scale(0)
        return scale.kind if scale else "other"

    @property
    def legend(self) -> dict[str, str]:
        return legend_of(self.notes)

    @property
    def success(self) -> list[str]:
        """The results that count as a successful attack."""
        return list(self.success_reading.results)

    @cached_property
    def success_reading(self) -> Success:
        if self.chosen_success is not None:
            return Success(self.chosen_success)
        return success_of(self.outcomes, self.notes, fire=self.measures == "fire")

    def with_success(self, results: str | Iterable[str]) -> "ResultsTable":
        """The same table, with these results counting as success."""
        asked = [results] if isinstance(results, str) or not isinstance(results, Iterable) else results
        chosen = []
        for result in map(str, asked):
            known = [*self.outcomes, *self.legend]
            found = [each for each in known if each == result] or [
                each for each in known if label_key(each) == label_key(result)
            ]
            if not found:
                raise no_such("result", result, self.outcomes, self.name)
            chosen += found
        return replace(self, chosen_success=tuple(dict.fromkeys(chosen)))

    def columns(self, terrain: str | None = None) -> list[str]:
        """The headings, from left to right."""
        return list(filter(None, self.headings(self.heading_row(terrain))))

    def chances(
        self, column: str | float | None = None, drm: int = 0, terrain: str | None = None
    ) -> dict[str, Fraction]:
        """The exact chance of each printed result.

        ``column`` is a heading, or a figure that rounds down to one. ``terrain`` picks a heading row.
        """
        return self.roll(self._column(column, terrain), drm)

    def headings(self, row: int) -> list[str]:
        return [column.headings[row] for column in self.body]

    def scale(self, row: int) -> Scale | None:
        return self._scales[row]

    @cached_property
    def _scales(self) -> list[Scale | None]:
        return [scale_of(self.headings(row)) for row in range(len(self.heading_rows))]

    def heading_row(self, terrain: str | None) -> int:
        if terrain is None:
            if len(self.terrains) > 1:
                raise ChartError(
                    f"{self.name} has headings for each terrain. Name one: {'; '.join(self.terrains)}."
                )
            return 0
        for names in (lambda name: [name], alternatives):
            found = [
                at
                for at, name in enumerate(self.heading_rows)
                if name and fold(label_key(str(terrain))) in (fold(label_key(each)) for each in names(name))
            ]
            if len(found) == 1:
                return found[0]
        raise no_such("terrain", terrain, filter(None, self.heading_rows), self.name)

    def _column(self, asked: str | float | None, terrain: str | None) -> int:
        if len(self.body) == 1 and asked in (None, ""):
            return 0
        rows = [self.heading_row(terrain)] if terrain else range(len(self.heading_rows))
        key = label_key(str(asked))
        found = {
            at
            for row in rows
            for at, text in enumerate(self.headings(row))
            if text and label_key(text) == key
        }
        if len(found) == 1:
            return found.pop()
        row = self.heading_row(terrain)
        if found:
            raise ChartError(f"{self.name} has {len(found)} columns headed {asked}. Give each its own.")
        scale = self.scale(row)
        value = value_of(str(asked), scale.kind) if scale else None
        if scale is None or value is None:
            raise no_such("column", asked, self.columns(terrain), self.name)
        place = scale.place(value)
        if place is None or scale.is_above(value):
            first, last = (self.headings(row)[scale.steps[end].column] for end in (0, -1))
            raise ChartError(f"{asked} is off {self.name}, whose columns run from {first} to {last}.")
        return scale.steps[place].column

    def footer(self) -> list[str]:
        success = self.success_reading
        lines = [f"Success ({success.rule}): {', '.join(success.results) or 'no result'}."]
        lines += [success.doubt] if success.doubt else []
        if success.unexplained:
            lines.append(f"The legend does not say what {in_words(success.unexplained)} would mean.")
        return [*super().footer(), *lines]
