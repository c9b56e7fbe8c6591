"""``ta.Draft``: the edits that a designer can make. Each gives a new draft."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

import pandas as pd

from terrain_analysis.drafting import arguments, headings, notes, rows
from terrain_analysis.drafting.cells import write
from terrain_analysis.drafting.dice_tables import set_table
from terrain_analysis.drafting.printing import to_charts
from terrain_analysis.drafting.sheet import EFFECTS, Scope, Sheet, covering, text_of
from terrain_analysis.drafting.showing import chart_html, grid_frame
from terrain_analysis.model.charts import Charts, arrow_table
from terrain_analysis.model.dice_tables.results import ResultsTable
from terrain_analysis.model.dice_tables.weather import WeatherTable
from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.files import as_path
from terrain_analysis.model.keeping import add_games
from terrain_analysis.model.scale import derived_scale
from terrain_analysis.model.schema import PLACEMENTS, TERRAIN_CLASSES, Row
from terrain_analysis.rules.game import game_of
from terrain_analysis.rules.naming import Names, find_terrain, words

_SCALES = {"hex_size": "hex_meters", "turn_length": "turn_hours"}
Text = str | float | Fraction | None


class Draft(Charts):
    """A chart in the making. Get one from ``ta.draft``; it never changes, so keep what each method returns.

    It is Charts with one game, so it has their tables and goes wherever they do.
    """

    def __init__(self, _sheet: Sheet) -> None:
        super().__init__([_sheet.name], lambda name: arrow_table(self.charts, name))
        self._sheet = _sheet

    @cached_property
    def charts(self) -> Charts:
        """The draft as plain Charts."""
        return to_charts(self._sheet)

    @cached_property
    def _games(self) -> dict[str, Charts]:
        return {self.name: self.charts}

    @property
    def name(self) -> str:
        """Its id among other games."""
        return self._sheet.name

    @property
    def title(self) -> str:
        return str(self._sheet.facts["title"] or self.name)

    @property
    def grid(self) -> pd.DataFrame:
        """The cells' texts, with a row for each terrain."""
        return grid_frame(self._sheet)

    def cell(
        self, terrain: str, *, unit: str | None = None, weather: str | None = None, table: str = "movement"
    ) -> str:
        """One cell's text. ``unit`` and ``weather`` may be left out where they make no difference."""
        sheet, name = self._sheet, self._terrain(terrain)
        own = sheet.cells(arguments.one_of("table", table, EFFECTS), name)[name]
        asked = [scope for scope, _ in arguments.scopes(sheet, table, unit, weather)]
        under = [covering(own, column) for column in sheet.columns(table) if any(map(column.meets, asked))]
        texts = {text_of(scope, own[scope]) if scope else "" for scope in under}
        if len(texts) > 1:
            raise ChartError(f"{name} has several {table} cells that differ. Say which unit= and weather=.")
        return texts.pop()

    def set(
        self,
        terrain: Names,
        text: Text,
        *,
        unit: Names = None,
        weather: Names = None,
        table: str = "movement",
    ) -> Draft:
        """Type ``text`` into cells, in chart notation. A unit or weather that is left out means all of them.

        ``table="combat"`` sets combat cells, where ``unit`` is the column's subject. Empty text clears.
        Text that cannot be read is kept, marked unknown, with a finding.
        """
        sheet, typed = self._sheet.copy(), arguments.cell_text(text)
        if weather is not None and len(sheet.tables["weathers"]) > 1:
            headings.give_weather_columns(sheet, arguments.one_of("table", table, EFFECTS))
        for name in words(terrain, "terrain"):
            for scope, only in arguments.scopes(sheet, table, unit, weather):
                write(sheet, self._terrain(name), scope, typed, only)
        return Draft(sheet)

    def add_terrain(
        self,
        name: str,
        movement: Text = None,
        *,
        combat: Text = None,
        like: str | None = None,
        terrain_class: str | None = None,
        placement: str | None = None,
        after: str | None = None,
    ) -> Draft:
        """A new row, at the end or ``after`` a terrain. ``like`` copies a terrain, with its rules."""
        name = arguments.new_name("terrain", name, self._sheet.terrains)
        if like is None:
            added = self._edited(rows.add, name)
        else:
            added = self._edited(rows.copy, game_of(self.charts), self._terrain(like), name)
        for table, text in zip(EFFECTS, (movement, combat), strict=True):
            added = added if text is None else added.set(name, text, table=table)
        added = added.set_terrain(name, terrain_class=terrain_class, placement=placement)
        return added if after is None else added.move_terrain(name, after=after)

    def rename_terrain(self, terrain: str, name: str) -> Draft:
        """Rules, and cells such as "As Swamp", follow the new name."""
        old = self._terrain(terrain)
        name = arguments.new_name("terrain", name, self._sheet.terrains.keys() - {old})
        return self._edited(rows.rename, game_of(self.charts), old, name)

    def remove_terrain(self, terrain: str) -> Draft:
        return self._edited(rows.remove, self._terrain(terrain))

    def move_terrain(self, terrain: str, *, after: str | None) -> Draft:
        """Put a row after another, or at the top with ``after=None``."""
        name, order = self._terrain(terrain), list(self._sheet.terrains)
        above = order[: order.index(self._terrain(after)) + 1] if after is not None else []
        return self._edited(rows.move, name, len([other for other in above if other != name]))

    def set_terrain(
        self,
        terrain: str,
        *,
        terrain_class: str | None = None,
        placement: str | None = None,
        marks: Names = None,
    ) -> Draft:
        """Say what a terrain compares with, and whether it is a hex, overlay, hexside, route or action.

        ``marks`` are the footnote marks on its name, such as ``"a"``; ``""`` takes them off.
        """
        kind = terrain_class and arguments.one_of("terrain class", terrain_class, TERRAIN_CLASSES)
        placement = placement and arguments.one_of("placement", placement, PLACEMENTS)
        edited = self._edited(rows.set_kind, name := self._terrain(terrain), kind, placement)
        return edited if marks is None else edited._edited(rows.set_marks, name, words(marks, "marks"))

    def add_unit(self, name: str, *, like: str | None = None, table: str = "movement") -> Draft:
        """A new column, empty or copied from ``like``. With ``table="combat"``, a subject such as Fire."""
        like = None if like is None else arguments.new_name("unit", like, ())
        if arguments.one_of("table", table, EFFECTS) == "combat":
            name = arguments.new_name("combat column", name, self._sheet.headings[table, "unit"])
            return self._edited(headings.add_subject, name, like)
        return self._edited(headings.add, "unit", arguments.new_heading(self._sheet, "unit", name), like)

    def rename_unit(self, unit: str, name: str, *, table: str = "movement") -> Draft:
        old = arguments.heading(self._sheet, "unit", unit, table)
        if table == "combat":
            name = arguments.new_name("combat column", name, {*self._sheet.headings[table, "unit"]} - {old})
        else:
            name = arguments.new_heading(self._sheet, "unit", name, old)
        return self._edited(headings.rename, "unit", old, name, [table])

    def remove_unit(self, unit: str, *, table: str = "movement") -> Draft:
        return self._edited(
            headings.remove, "unit", arguments.heading(self._sheet, "unit", unit, table), [table]
        )

    def set_unit(self, unit: str, *, unit_class: Names = None, allowance: float | None = None) -> Draft:
        """Give a unit one class or several, and the movement allowance that checks and maps assume."""
        sheet, heading = self._sheet.copy(), arguments.heading(self._sheet, "unit", unit)
        if classes := arguments.classes("unit", unit_class):
            headings.set_classes(sheet, "unit", heading, classes)
        for row in sheet.tables["units"]:
            if allowance is not None and row["unit"] == heading:
                row["allowance"] = arguments.positive("allowance", allowance)
        return Draft(sheet)

    def add_weather(self, name: str, *, like: str | None = None) -> Draft:
        """New movement columns, empty or copied from ``like``. A chart's first figures become Dry's."""
        like = None if like is None else arguments.new_name("weather", like, ())
        return self._edited(
            headings.add, "weather", arguments.new_heading(self._sheet, "weather", name), like
        )

    def rename_weather(self, weather: str, name: str) -> Draft:
        old = arguments.heading(self._sheet, "weather", weather)
        name = arguments.new_heading(self._sheet, "weather", name, old)
        return self._edited(headings.rename, "weather", old, name, EFFECTS)

    def remove_weather(self, weather: str) -> Draft:
        return self._edited(
            headings.remove, "weather", arguments.heading(self._sheet, "weather", weather), EFFECTS
        )

    def set_weather(self, weather: str, *, weather_class: str) -> Draft:
        kind = arguments.one_of("weather class", weather_class, headings.CLASSES["weather"])
        heading = arguments.heading(self._sheet, "weather", weather)
        return self._edited(headings.set_classes, "weather", heading, [kind])

    def set_note(self, key: str, text: str | None) -> Draft:
        """Define a footnote mark (``"a"``, ``"*"``) or a legend symbol (``"X"``). Empty text removes it.

        A footnote takes effect on the cells and names that carry its mark, as far as it is understood.
        """
        return self._edited(
            notes.set_note, arguments.new_name("note's key", key, ()), arguments.cell_text(text)
        )

    def add_note(self, text: str) -> Draft:
        """A line without a mark, such as "In mud, all off-road movement costs +1"."""
        return self._edited(notes.add_note, arguments.cell_text(text))

    def reword_note(self, note: str, text: str | None) -> Draft:
        """``note`` is a mark, a terrain with a Notes cell, or words of a sentence. No text removes it."""
        first, *rest = self._sentences(note)
        now = [*(each | {"now": ""} for each in rest), first | {"now": arguments.cell_text(text)}]
        return self._edited(notes.decide_sentences, now)

    def confirm_note(self, note: str) -> Draft:
        """Agree with how a note is read (see ``sentences``), so that it no longer puts answers in doubt."""
        return self._with_state(note, "confirmed")

    def switch_off_note(self, note: str) -> Draft:
        """Keep a note's words on the chart, and let them change no figure."""
        return self._with_state(note, "off")

    def switch_on_note(self, note: str) -> Draft:
        return self._with_state(note, "on")

    def set_results_table(self, table: ResultsTable | None) -> Draft:
        """Attach what ``ta.results_table`` gives, or with None take it off. It is saved with the draft."""
        return self._edited(set_table, ResultsTable, table)

    def set_weather_table(self, table: WeatherTable | None) -> Draft:
        """Attach what ``ta.weather_table`` gives, or with None take it off."""
        return self._edited(set_table, WeatherTable, table)

    def set_game(self, *, name: str | None = None, **facts: str | float) -> Draft:
        """Set the draft's id, or columns of ``games``: ``title``, ``die``, ``defender_sign``, the scale."""
        sheet = self._sheet.copy()
        sheet.name = sheet.name if name is None else arguments.new_name("game", name, ())
        for key, value in facts.items():
            sheet.facts[key] = arguments.fact(key, value)
        for words_key, figure_key in _SCALES.items():
            if words_key in facts and figure_key not in facts:
                sheet.facts[figure_key] = None  # It was the figure of the old words.
        sheet.facts.update(derived_scale(sheet.facts))
        if "defender_sign" in facts:
            sheet.drop_findings("sign")
        return Draft(sheet)

    def save(self, folder: str | os.PathLike[str], *, replace: bool = False, add: bool = True) -> None:
        """Write the draft as Parquet, for ``ta.draft(ta.load(folder))``. Other games saved there are kept.

        One with the draft's own id is overwritten only with ``replace=True``. ``add=False`` leaves the draft
        alone in the folder, as ``Charts.save`` does.
        """
        if not add:
            self.charts.save(folder)
            return
        remedy = "Save with replace=True, to another folder, or under another name."
        add_games(as_path(folder, "my-charts"), self.charts, replace=replace, remedy=remedy)

    def __reduce__(self) -> tuple[Any, ...]:
        return Draft, (self._sheet,)

    def __repr__(self) -> str:
        return f"{self.title} (a draft)\n{self.grid.to_string(max_colwidth=30)}"

    def _repr_html_(self) -> str:
        return chart_html(self._sheet)

    def _edited(self, edit: Callable[..., None], *given: object) -> Draft:
        edit(sheet := self._sheet.copy(), *given)
        return Draft(sheet)

    def _with_state(self, note: str, state: str) -> Draft:
        return self._edited(
            notes.decide_sentences, [each | {"state": state} for each in self._sentences(note)]
        )

    def _sentences(self, note: object) -> list[Row]:
        asked = arguments.new_name("note", note, ())
        found = notes.sentences_called(arrow_table(self, "sentences").to_pylist(), asked)
        return [{"was": row["sentence"], "key": row["key"], "terrain": row["terrain"]} for row in found]

    def _terrain(self, word: object) -> str:
        name = arguments.new_name("terrain", word, ())
        return name if name in self._sheet.terrains else find_terrain(game_of(self.charts), name)


def sheet_of(draft: Draft) -> Sheet:
    """For the workbench to look at, and never to change."""
    return draft._sheet


def typed_in(draft: Draft, entries: Sequence[tuple[str, Scope, str]]) -> Draft:
    """For the workbench, which knows each cell's very column."""
    sheet = draft._sheet.copy()
    for terrain, column, text in entries:
        write(sheet, terrain, column, arguments.cell_text(text))
    return Draft(sheet)


def decided(draft: Draft, decision: Row) -> Draft:
    """For the workbench, which knows each sentence's very note."""
    return draft._edited(notes.decide_sentences, [decision])
