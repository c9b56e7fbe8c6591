"""All that an aid says, whatever it is printed on."""

from dataclasses import dataclass, replace

from terrain_analysis.model.charts import Charts, rows
from terrain_analysis.notation import read_legend
from terrain_analysis.output.aid.notes import chart_notes, missing_legend, remainders
from terrain_analysis.output.aid.side_tables import SideTable, dice_tables, side_table, side_table_titles
from terrain_analysis.output.aid.tables import Table, tables_of
from terrain_analysis.output.aid.wording import tidy, wordings

PAPERS = {"A4": (595.28, 841.89), "Letter": (612.0, 792.0)}
"""Width and height in points."""
INK, RULE, HEADER, SECTION, BAND = "#1d232b", "#9aa1aa", "#2f3e4e", "#d5dbe2", "#f0f2f5"
TINTS = {"movement": "#27506f", "combat": "#7a3b2e"}


@dataclass(frozen=True)
class Aid:
    title: str
    subtitle: str
    tables: list[Table]
    side_tables: list[SideTable]
    own_notes: list[str]
    left_out: list[str]
    remarked: int = 0
    """How many of the notes, from the first, are remarks that start with a terrain's name."""

    @property
    def notes(self) -> list[str]:
        return [*self.own_notes, *[f"This page leaves out {', '.join(self.left_out)}."] * bool(self.left_out)]

    def with_only(self, side_tables: list[SideTable]) -> "Aid":
        dropped = [side.title for side in self.side_tables if side not in side_tables]
        return replace(self, side_tables=side_tables, left_out=[*dropped, *self.left_out])


def header_fill(table: Table, column: int) -> str:
    return TINTS.get(table.slots[column - 1][0], HEADER) if column else HEADER


def compose(game: Charts) -> Aid:
    (facts,) = rows(game, "games")
    titles = side_table_titles(game)
    all_notes, has_more_text = chart_notes(game, titles)
    notes, side_tables = all_notes[None], dice_tables(game)
    side_tables += [side_table(game, title, all_notes[title]) for title in titles]
    legend = read_legend(notes, {}, [row["terrain"] for row in rows(game, "terrains")])
    cells = wordings(game, legend)
    tables = tables_of(game, cells)
    notes = [*notes, *missing_legend(game, cells), *remainders(cells)]
    if any(cell.doubtful for table in tables for row in table.body for cell in row):
        notes.append("Entries in italics are in doubt on the chart that this page was made from.")
    title = tidy(facts["title"] or facts["game"])
    if title.casefold() in ("terrain effects chart", "terrain effects"):
        title = tidy(facts["game"])
    subtitle = "" if "terrain" in title.casefold() else "Terrain Effects Chart"
    return Aid(title, subtitle, tables, side_tables, notes, ["the running text"] * has_more_text)


def remarks_below(aid: Aid) -> Aid:
    """The aid with each table's last column as notes, if that is a column of remarks."""
    tables, remarks = [], []
    for table in aid.tables:
        last = table.width - 1
        worded = [row for row in table.body if row[-1].role == "words" and row[-1].text]
        if worded and table.slots[-1][0] == "property":
            remarks += [f"{row[0].text.splitlines()[0]}: {row[-1].text}" for row in worded]
            head, body = (
                [[replace(c, columns=min(c.columns, last)) for c in row if c.column < last] for row in part]
                for part in (table.head, table.body)
            )
            table = Table(head, body, table.slots[:-1])
        tables.append(table)
    return replace(aid, tables=tables, own_notes=[*remarks, *aid.own_notes], remarked=len(remarks))
