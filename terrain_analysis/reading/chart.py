"""The steps from a document to the tables of one game, in order."""

from terrain_analysis.formats.document import Document, Grid
from terrain_analysis.model.errors import ChartError, no_such
from terrain_analysis.model.hints import Hints
from terrain_analysis.model.layout import Doubt
from terrain_analysis.model.schema import Tables
from terrain_analysis.notation import Legend
from terrain_analysis.reading.apply import surroundings
from terrain_analysis.reading.apply.body import listings_of
from terrain_analysis.reading.apply.effects import add_effects, add_properties, add_terrains
from terrain_analysis.reading.apply.output import Output
from terrain_analysis.reading.apply.repeats import settle_repeats
from terrain_analysis.reading.exported import exported_tables
from terrain_analysis.reading.survey import FoundTable, Survey, legend_of, survey
from terrain_analysis.reading.tables.regions import Blocks
from terrain_analysis.reading.tables.table import filled, share
from terrain_analysis.reading.tables.words import heading, is_corner, title_role, titles_of


class NoChartError(ChartError):
    """The file has tables, but none reads as a terrain chart. A stated layout may still open one."""


def _refusal(name: str, found: Survey) -> ChartError:
    if found.charts:
        headings = ", ".join(
            repr(each.heading) for each in found.charts[0].layout.columns[:8] if each.headings
        )
        listed = headings and f" ({headings})"
        return NoChartError(
            f"{name} lists terrain, but none of its columns{listed} is about movement or combat. "
            "Put Movement or Combat in their headings, or give their roles in a profile."
        )
    printed = [table.printed.rows for table in found.tables]
    if any(len(rows) == 1 and is_corner(rows[0][0].text) for rows in printed):
        return ChartError(f"{name} has a header but no terrain rows. Add a row for each terrain under it.")
    if any(len(rows) > 1 for rows in printed):
        return NoChartError(
            f"{name} holds a table, but not a terrain chart. A terrain chart has a column headed Terrain, "
            "and columns of movement costs or combat effects."
        )
    return ChartError(
        f"No table was found in {name}. "
        "Give a chart with a row for each terrain, and tabs or commas between its cells."
    )


def _add_cells(blocks: Blocks, output: Output) -> None:
    output.tables["cells"] = [
        {
            "grid": number,
            "row": row,
            "column": column,
            "row_span": cell.row_span,
            "column_span": cell.column_span,
            "text": cell.text or None,
            "role": output.roles.get(cell.source, "note" if cell.text else "blank"),
            "source": cell.source,
        }
        for number, grid in enumerate(block for block in blocks if isinstance(block, Grid))
        for row, cells in enumerate(grid.rows)
        for column, cell in enumerate(cells)
        if not cell.covered
    ]


def _report_unused_hints(hints: Hints, found: Survey, output: Output) -> None:
    headings = [each.heading for chart in found.charts for each in chart.layout.columns if each.headings]
    for key in hints.columns:
        if not any(key in chart.choice.used_hints for chart in found.charts):
            message = f"{no_such('column', key, headings, 'the chart')} Mend the heading in the profile."
            output.find(Doubt("unused_hint", message), raw=key)
    widths = {table.number: len(table.layout.columns) for table in found.tables}
    for stated in hints.layouts:
        missing = [
            f"column {each.column} of "
            for each in stated.columns
            if each.column > widths.get(stated.table, 0)
        ]
        if missing or stated.table not in widths:
            message = (
                f"The profile lays out {''.join(missing[:1])}table {stated.table}, which the file lacks."
            )
            output.find(Doubt("unused_hint", f"{message} Mend the number in the profile."))


def _report_unread_columns(chart: FoundTable, output: Output) -> None:
    """A column of figures under a heading that says nothing may be a unit's costs."""
    table = chart.choice.table
    for at, column in enumerate(chart.layout.columns):
        texts = table.texts(at)
        explained = at in chart.choice.stated_roles or any(heading(text).role for text in column.headings)
        figures = len(texts) > 1 and share(text.lstrip("+-")[:1].isdigit() for text in texts) > 0.5
        if column.role == "property" and at > chart.layout.names and figures and not explained:
            message = (
                f"The column {column.heading!r} holds figures, but was kept as a property. "
                "If it is about movement or combat, give it that role."
            )
            cells = chart.choice.stacks[at] or filled(table.column(at))[:1]
            output.find(Doubt("unread_column", message), cells[-1], "note")


def _applied(document: Document, hints: Hints) -> tuple[Blocks, Output]:
    found = survey(document, hints)
    if not found.entries:
        raise _refusal(document.name, found)
    output = Output(legend_of(found.notes, found.blocks, hints))
    listings = [
        each for chart in found.charts for each in listings_of(chart.choice.table, chart.layout, output)
    ]
    settle_repeats(listings, hints, output)
    add_terrains(listings, output)
    terrains = [row["terrain"] for row in output.tables["terrains"]]
    output.legend = legend_of(found.notes, found.blocks, hints, terrains)
    add_effects(listings, output)
    if not (output.tables["movement"] or output.tables["combat"]):
        raise ChartError(
            f"{document.name} has no terrain row with a movement or combat entry. Fill in its cells."
        )
    add_properties(listings, output)
    _report_unused_hints(hints, found, output)
    titles = {title for chart in found.charts for title in titles_of(chart.printed)}
    for chart in found.charts:
        for doubt, cell in chart.choice.findings:
            output.find(doubt, cell)
        if title_role(titles_of(chart.printed)) != "property":
            _report_unread_columns(chart, output)
    title = surroundings.title_of(found.charts[0].printed, found.notes)
    output.tables["games"] = [{"title": title, "file": document.name}]
    surroundings.add_notes(found.notes, {title or "", *titles}, output)
    for table in found.tables:
        if not table.used:
            surroundings.add_side_table(table.printed, output)
    surroundings.add_lists(found.notes, output)
    return found.blocks, output


def read_chart(document: Document, hints: Hints) -> Tables:
    """The tables of one game, not yet corrected or classified, or a ChartError if there is no chart."""
    output = Output(Legend())
    blocks, output = (
        (document.blocks, output) if exported_tables(document, output) else _applied(document, hints)
    )
    _add_cells(blocks, output)
    return output.tables
