"""The steps of the layout reader, in order."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from terrain_analysis.formats.document import Document, Grid, Text
from terrain_analysis.model.errors import ChartError, no_such
from terrain_analysis.model.hints import Hints
from terrain_analysis.model.names import fold
from terrain_analysis.model.schema import Tables
from terrain_analysis.notation import Legend, read_legend
from terrain_analysis.reading.layout import surroundings
from terrain_analysis.reading.layout.body import listings_of
from terrain_analysis.reading.layout.columns import as_chart, name_blocks
from terrain_analysis.reading.layout.effects import add_effects, add_properties, add_terrains
from terrain_analysis.reading.layout.finding import find_tables, keys_in_headings, loose_lines
from terrain_analysis.reading.layout.flattened import rebuilt
from terrain_analysis.reading.layout.orientation import heads_names, upright
from terrain_analysis.reading.layout.repeats import settle_repeats
from terrain_analysis.reading.layout.roles import doubt_extra_tables, doubt_prices, report_unread
from terrain_analysis.reading.layout.sentences import sorted_out
from terrain_analysis.reading.layout.table import Chart, Doubt, Note, Reading, Table, filled

Blocks = Sequence[Grid | Text]


@dataclass
class _Survey:
    """A document sorted into terrain charts, other tables and lines of text."""

    blocks: Blocks
    reading: Reading
    notes: list[Note]
    charts: list[Chart] = field(default_factory=list)
    others: list[Table] = field(default_factory=list)
    used_hints: set[str] = field(default_factory=set)

    @property
    def has_effects(self) -> bool:
        return any(chart.effects for chart in self.charts)


def _survey(blocks: Blocks, legend: Legend, hints: Hints) -> _Survey:
    reading = Reading(legend)
    tables, notes = find_tables(blocks, reading)
    survey = _Survey(blocks, reading, notes)
    for table in tables:
        parts = [sorted_out(part, reading) for part in upright(table, reading)]
        charts = [as_chart(part, hints, survey.used_hints, reading) if part.body else None for part in parts]
        survey.charts += filter(None, charts)
        others = [part for part, chart in zip(parts, charts, strict=True) if chart is None]
        for other in others if any(charts) else [table]:
            if lines := surroundings.legend_lines(other):
                notes += lines
            else:
                survey.others.append(other)
    return survey


def _refusal(name: str, survey: _Survey) -> ChartError:
    if survey.charts:
        headings = ", ".join(repr(each.heading) for each in survey.charts[0].fields[:8] if each.headings)
        return ChartError(
            f"{name} lists terrain, but none of its columns ({headings}) is about movement or combat. "
            "Put Movement or Combat in their headings, or give their roles in a profile."
        )
    if any(not table.body and heads_names(table, 0) for table in survey.others):
        return ChartError(f"{name} has a header but no terrain rows. Add a row for each terrain under it.")
    if any(len(table.head + table.body) > 1 for table in survey.others):
        return ChartError(
            f"{name} holds a table, but not a terrain chart. A terrain chart has a column headed Terrain, "
            "and columns of movement costs or combat effects."
        )
    return ChartError(
        f"No table was found in {name}. "
        "Give a chart with a row for each terrain, and tabs or commas between its cells."
    )


def _add_cells(blocks: Blocks, reading: Reading) -> None:
    grids = [block for block in blocks if isinstance(block, Grid)]
    for number, grid in enumerate(grids):
        reading.tables["cells"] += [
            {
                "grid": number,
                "row": row,
                "column": column,
                "row_span": cell.row_span,
                "column_span": cell.column_span,
                "text": cell.text or None,
                "role": reading.roles.get(cell.source, "note" if cell.text else "blank"),
                "source": cell.source,
            }
            for row, cells in enumerate(grid.rows)
            for column, cell in enumerate(cells)
            if not cell.covered
        ]


def _report_unused(hints: Hints, survey: _Survey) -> None:
    headings = [each.heading for chart in survey.charts for each in chart.fields if each.headings]
    for key in hints.columns:
        if key not in survey.used_hints:
            message = f"{no_such('column', key, headings, 'the chart')} Mend the heading in the profile."
            survey.reading.find(Doubt("unused_hint", message), raw=key)


def _keep_relevant(survey: _Survey) -> None:
    """A table without movement or combat gives properties only if it lists the chart's terrains."""

    def names(chart: Chart) -> set[str]:
        return {fold(cell.text) for cell in filled(chart.table.column(chart.names.at))}

    priced = {name for chart in survey.charts if chart.effects for name in names(chart)}
    strays = [
        chart
        for chart in survey.charts
        if not chart.effects and len(names(chart) & priced) * 2 < len(names(chart))
    ]
    survey.others += [chart.table for chart in strays]
    survey.charts = [chart for chart in survey.charts if all(chart is not stray for stray in strays)]


def read_chart(document: Document, hints: Hints) -> Tables:
    """The tables of one game, not yet classified, or a ChartError if there is no terrain chart."""
    keys = keys_in_headings(document.blocks)
    legend = read_legend([*(note.cell.text for note in loose_lines(document.blocks)), *keys], hints.symbols)
    survey = _survey(document.blocks, legend, hints)
    if not survey.has_effects:
        attempt = _survey(rebuilt(document.blocks, survey.reading), legend, hints)
        survey = attempt if attempt.has_effects else survey
    if not survey.has_effects:
        raise _refusal(document.name, survey)
    _keep_relevant(survey)
    reading, charts, notes = survey.reading, survey.charts, survey.notes
    name_blocks(charts)
    doubt_extra_tables(charts)
    doubt_prices(charts)
    listings = [listing for chart in charts for listing in listings_of(chart, reading)]
    settle_repeats(listings, hints, reading)
    add_terrains(listings, reading)
    terrains = [row["terrain"] for row in reading.tables["terrains"]]
    reading.legend = read_legend([*(note.cell.text for note in notes), *keys], hints.symbols, terrains)
    add_effects(listings, reading)
    if not (reading.tables["movement"] or reading.tables["combat"]):
        raise ChartError(
            f"{document.name} has no terrain row with a movement or combat entry. Fill in its cells."
        )
    add_properties(listings, reading)
    _report_unused(hints, survey)
    for chart in charts:
        report_unread(chart, reading)

    title = surroundings.title_of(charts, notes)
    reading.tables["games"] = [{"title": title, "file": document.name}]
    surroundings.add_notes(
        notes, {title or "", *(each for chart in charts for each in chart.titles)}, reading
    )
    for table in survey.others:
        surroundings.add_side_table(table, reading)
    surroundings.add_lists(notes, reading)
    _add_cells(survey.blocks, reading)
    return reading.tables
