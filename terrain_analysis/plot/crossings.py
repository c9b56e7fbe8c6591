"""``ta.plot.crossings``: what it takes to get over water, and to fight across it."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from terrain_analysis.analysis.combat import compare_combat
from terrain_analysis.analysis.movement import compare_movement
from terrain_analysis.model.charts import Charts, Games, as_charts
from terrain_analysis.model.figures import figure
from terrain_analysis.model.records import by_game, by_terrain, grouped, records
from terrain_analysis.model.schema import Row
from terrain_analysis.plot.choice import Choice, unit_name
from terrain_analysis.plot.fights import worded
from terrain_analysis.plot.ledger import Ledger, Line, lines_of
from terrain_analysis.plot.lettering import width, wrap
from terrain_analysis.plot.marks import Mark, no_cost
from terrain_analysis.plot.page import Page, nothing
from terrain_analysis.plot.sheet import Scale
from terrain_analysis.plot.style import BLUE, LEADING, MUTED, SAND, SMALL
from terrain_analysis.rules.naming import Names

WATERS = ("stream", "river", "major_river", "crossing")
_LABEL_ROOM, _WIDEST_ATTACK = 30.0, 170.0
_FIGURES = ("outcome", "cost", "vs_clear", "allowance_share", "status", "reason", "effects")
_NO_ATTACK = {"not_applicable": "not applicable", "unreadable": "could not be read"}


def crossings(
    charts: Games,
    *,
    terrain: Names = None,
    unit: Names = None,
    weather: Names = None,
    when: Names = (),
    ax: Axes | None = None,
) -> Figure:
    """What streams, rivers, bridges and fords cost in each weather, and what they do to an attack."""
    charts = as_charts(charts)
    choice = Choice(charts, terrain, unit, weather, when)
    everything = records(compare_movement(charts, **choice.asked | {"terrain": []}))
    if choice.asked["terrain"]:
        rows = records(compare_movement(charts, **choice.asked))
    else:
        rows = [row for row in everything if row["terrain_class"] in WATERS]
    if not rows:
        dry_land = everything and not choice.asked["terrain"]
        return nothing(
            choice.why_empty(
                "no streams, rivers, bridges or fords; name other terrain with terrain=" if dry_land else ""
            ),
            ax,
        )
    rows = choice.games(rows, 10, "no crossings")
    rows = (
        choice.units(rows, 5)
        if choice.asked["unit"] or len(by_game(rows)) == 1
        else choice.first_of(rows, "unit")
    )
    rows = choice.terrains(rows, choice.share(rows, 28))
    clear = {
        _column(row): row["cost"]
        for row in everything
        if row["terrain"] == choice.facts[row["game"]]["clear_terrain"]
    }
    page = Page()
    lines = lines_of(rows, down=unit_name, across=choice.weather_name, figures=_FIGURES)
    attacks = _attacks(charts, choice, lines)
    movers = {game: {unit_name(row) for row in own} for game, own in by_game(rows).items()}
    if one_each := all(len(names) == 1 for names in movers.values()):
        for line in lines:
            line.aside = ""
    ledger = Ledger(page, choice, lines)
    columns = choice.weathers(rows)
    panel = max(96, min(280, 400 / len(columns)))
    last = ledger.left + panel * len(columns)
    wide = last + max(105, *(width(text, SMALL) + 4 for _, said in attacks for text in said))
    ledger.draw(wide)
    for place, column in enumerate(columns):
        left = ledger.left + place * panel
        ledger.head(left, panel - 8, column)
        having = {line.row["game"] for line in lines if column in line.cells}
        ledger.in_bands(
            left,
            panel - 6,
            {
                game: min(names) * (one_each and not place) if game in having else "no such weather"
                for game, names in movers.items()
            },
        )
        scale = ledger.linear_scale(
            left + 2, panel - _LABEL_ROOM - 10, (row["cost"] or 0 for row in rows), figure, games=having
        )
        for line in (line for line in lines if column in line.cells):
            _draw_bar(page, scale, line.y, line.cells[column], clear.get(_column(line.cells[column])))
    ledger.head(last, wide - last, "Attacking across")
    for line, said in attacks:
        page.text(last, line.y, said, size=SMALL, colour=MUTED)
    page.key += [[Mark("", SAND, "what clear ground costs")], [Mark("", BLUE, "what the crossing adds")]]
    caption = choice.caption(
        rows,
        "Baseline: the same unit entering clear ground in the same weather. Points differ from game to game.",
        "The attack is the ordinary one, in the first weather shown; a DRM has its chart's own sign.",
    )
    title = f"{choice.about(rows)}: getting across" if choice.asked["terrain"] else "Getting across the water"
    return page.finish(
        title, "Cost of the whole step, in the game's own points", caption, ledger.size(wide), ax
    )


def _column(row: Row) -> tuple[str, ...]:
    return row["game"], row["unit"], row["unit_class"], row["weather"], row["weather_class"]


def _attacks(charts: Charts, choice: Choice, lines: list[Line]) -> list[tuple[Line, tuple[str, ...]]]:
    """What to say beside each terrain's first line, which is made high enough for it."""
    asked = choice.asked | {"terrain": choice.asked["terrain"] or list(WATERS), "unit": []}
    unsaid = by_terrain(records(compare_combat(charts, **asked)))
    attacks = []
    for line in lines:
        own = unsaid.pop((line.row["game"], line.row["terrain"]), [])
        own = [row for row in own if row["weather"] == line.row["weather"]]
        answers = grouped(own, _attack)
        parts = [
            text if len(answers) == 1 else f"{', '.join(row['unit'] or 'others' for row in rows)}: {text}"
            for text, rows in answers.items()
        ]
        said = wrap("; ".join(parts), _WIDEST_ATTACK, SMALL, False, 2)
        line.height = max(line.height, len(said) * SMALL * LEADING + 1)
        attacks.append((line, said))
    return attacks


def _attack(row: Row) -> str:
    if row["outcome"] == "unknown":
        return _NO_ATTACK.get(row["reason"], "not stated")
    said = (
        "prohibited" if row["outcome"] == "prohibited" else ", ".join(worded(row).values()) or "no modifier"
    )
    return f"{said}?" if row["status"] == "inferred" else said


def _draw_bar(page: Page, scale: Scale, y: float, row: Row, clear: float | None) -> None:
    if mark := no_cost(row):
        page.chip(scale.at(0) + 3, y, mark, page.sign(row))
        return
    after, end = page.doubt(row), scale.at(row["cost"])
    shore = min(end, scale.at(clear or 0))
    page.bar(scale.at(0), shore, y, SAND)
    if end > shore:
        page.bar(shore, end, y, BLUE, inferred=bool(after))
    page.note(end + 3, y, figure(row["cost"]) + after + page.sign(row), italic=bool(after))
