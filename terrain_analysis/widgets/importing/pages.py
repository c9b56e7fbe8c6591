"""What the importer shows of a reading, as HTML. A ``data-key`` is a cell's source, or ``kind: name``."""

from collections.abc import Sequence
from html import escape

from lxml import html

from terrain_analysis.model.charts import Charts, rows
from terrain_analysis.model.layout import EFFECT_ROLES
from terrain_analysis.model.profile_edits import profile_toml
from terrain_analysis.model.schema import Row
from terrain_analysis.output.printed import Box, grids, printed_html
from terrain_analysis.reading.proofing import review
from terrain_analysis.reading.proofing.proof import Proof
from terrain_analysis.widgets import kit
from terrain_analysis.widgets.importing.layout_panel import column_key
from terrain_analysis.widgets.importing.steps import Step

_MOST_DOUBTS, _LONGEST_QUOTE = 500, 60
_BADGES = {"unknown": "! not read", "inferred": "? a guess"}
_ROLES = {
    "title": "the title",
    "header": "a heading",
    "section": "a label over the rows below it",
    "terrain": "a terrain's name",
    "property": "a property, which has no effect on movement or combat",
    "note": "a note",
    "side_table": "part of a table that is not about terrain",
}


def grid_html(proof: Proof) -> str:
    """The chart as printed, where every cell with text can be picked, and not only those with figures."""
    page = html.fromstring(printed_html(proof.charts))
    boxes = [box for grid in grids(proof.charts) for box in grid]
    warned = {doubt.source for doubt in review.doubts(proof.charts) if doubt.severity != "note"}
    for element, box in zip(page.iter("td"), boxes, strict=True):
        if box.source:
            element.attrib.update({"data-key": box.source, "tabindex": "0"})
        if box.source in warned and box.status in (None, "read"):
            element.classes.add("doubted")
    # The terrain chart comes first, whatever else is on its page.
    page[:] = sorted(page, key=lambda part: not part.find_class("terrain"))
    return str(html.tostring(page, encoding="unicode"))


def classes_html(proof: Proof) -> str:
    game = proof.charts
    placements = {("terrain", row["terrain"]): row["placement"] for row in rows(game, "terrains")}
    unsure = {doubt.about for doubt in review.doubts(game)}
    lines = [
        (
            f"{kind}: {name}",
            [
                name,
                kind,
                words(", ".join(each)) + " ?" * ((kind, name) in unsure),
                placements.get((kind, name), ""),
            ],
        )
        for kind in review.KINDS
        for name, each in review.classes(game, kind).items()
    ]
    return keyed_table(["Printed name", "Kind", "Class", "Placement"], lines)


def profile_html(proof: Proof) -> str:
    return f'<pre class="ta-toml">{escape(profile_toml(proof.profile))}</pre>'


def doubts_html(step: Step, game: Charts) -> str:
    """A doubt about a column takes one line, and not one for each of its cells."""
    columns = [
        (column_key(table, at), column.heading or f"Column {at + 1}", column.role, column.doubt.message)
        for table in step.tables
        for at, column in enumerate(table.layout.columns)
        if table.used and column.doubt and column.role in EFFECT_ROLES
    ]
    lines: list[tuple[str | None, list[str]]] = [
        (key, [_BADGES["inferred"], f"The column {heading}", "", role, why])
        for key, heading, role, why in columns
    ]
    said = {why for *_, why in columns}
    doubts = [doubt for doubt in review.doubts(game) if not said.issuperset(doubt.messages)]
    for doubt in doubts[:_MOST_DOUBTS]:
        effects = review.effects_by_cell(game).get(doubt.source or "", [])
        reading = "; ".join(dict.fromkeys(map(review.reading_of, effects)))
        sure = review.status_of(effects) if effects else ""
        badge = _BADGES.get(sure, "note" if doubt.severity == "note" else "? check")
        line = [
            badge,
            doubt.place or doubt.source or "The chart",
            _short(doubt.raw),
            _short(reading),
            " ".join(doubt.messages),
        ]
        lines.append((_key(doubt), line))
    more = len(doubts) - _MOST_DOUBTS
    table = keyed_table(["", "To check", "Printed", "Read as", "Why"], lines) if lines else ""
    return table + (kit.hint(f"{more} more are marked in the chart.") if more > 0 else "")


def cell_html(game: Charts, box: Box, column: list[Row]) -> str:
    """What one cell was read as. ``column`` holds the effects under it, if it is a heading."""
    effects = review.effects_by_cell(game).get(box.source, [])
    said = [f"{review.place_of(row)}: {review.reading_of(row)}" for row in effects]
    said += [" / ".join(filter(None, (row["table"], row["unit"], row["weather"]))) for row in column]
    for table, columns in (
        ("properties", ("terrain", "property", "value")),
        ("notes", ("kind", "key", "text")),
        ("side_tables", ("row", "column", "value")),
    ):
        own = [row for row in rows(game, table) if row["source"] == box.source]
        said += [": ".join(row[key] for key in columns if row[key]) for row in own]
    role = " and ".join(dict.fromkeys(row["table"] for row in effects)) or _ROLES.get(box.role, "nothing")
    listed = "".join(f"<li>{escape(line)}</li>" for line in dict.fromkeys(said))
    return (
        quoted_html(box.source, box.text or "(blank)")
        + f"<p>Read as {escape(role)}{':' if said else '.'}</p>"
        + (listed and f"<ul>{listed}</ul>")
        + remarks_html(game, box.source)
    )


def remarks_html(game: Charts, key: str) -> str:
    doubts = [doubt for doubt in review.doubts(game) if key in (_key(doubt), doubt.source)]
    return "".join(kit.hint(message) for doubt in doubts for message in doubt.messages)


def quoted_html(title: str, text: str) -> str:
    return f'<h4>{escape(title)}</h4><div class="ta-quoted">{escape(text)}</div>'


def words(name: str) -> str:
    return name.replace("_", " ")


def _key(doubt: review.Doubt) -> str | None:
    return ": ".join(doubt.about) if doubt.about else doubt.source


def _short(text: str) -> str:
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…"


def keyed_table(headings: list[str], lines: Sequence[tuple[str | None, list[str]]]) -> str:
    table = html.fromstring(kit.table(headings, [line for _, line in lines]))
    for element, (key, _) in zip(table.iterfind("tbody/tr"), lines, strict=True):
        if key:
            element.attrib.update({"data-key": key, "tabindex": "0"})
    return str(html.tostring(table, encoding="unicode"))
