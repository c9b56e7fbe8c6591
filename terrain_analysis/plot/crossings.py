"""``ta.plot.crossings``: what it takes to get over water, and to fight across it."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from terrain_analysis.analysis.combat import compare_combat
from terrain_analysis.analysis.movement import compare_movement
from terrain_analysis.model.charts import Charts, Games, as_charts
from terrain_analysis.model.figures import figure
from terrain_analysis.model.records import by_game, by_terrain, grouped, records
from terrain_analysis.model.schema import Row
from terrain_analysis.plot.canvas import Wording, nothing
from terrain_analysis.plot.choice import MOST_BANDS, Choice, unit_name
from terrain_analysis.plot.fights import with_sides
from terrain_analysis.plot.ledger import Ledger, Place, Scale
from terrain_analysis.plot.lettering import width, wrap
from terrain_analysis.plot.lines import Line, lines_of
from terrain_analysis.plot.marks import Mark, no_cost, points, times
from terrain_analysis.plot.style import BLUE, LEADING, SAND, SMALL
from terrain_analysis.rules.naming import Names

WATERS = ("stream", "river", "major_river", "crossing")
_LABEL_ROOM, _WIDEST_ATTACK = 36.0, 230.0
_FIGURES = ("outcome", "cost", "vs_clear", "allowance_share", "status", "reason", "effects")
_NO_ATTACK = {"not_applicable": "not applicable", "unreadable": "could not be read"}


def crossings(
    charts: Games,
    *,
    terrain: Names = None,
    unit: Names = None,
    weather: Names = None,
    when: Names = (),
    every_column: bool | None = None,
    title: Wording = None,
    caption: Wording = None,
    ax: Axes | None = None,
) -> Figure:
    """What streams, rivers, bridges and fords cost in each weather, and what they do to an attack."""
    charts = as_charts(charts)
    choice = Choice(charts, terrain, unit, weather, when, every_column)
    everything = records(compare_movement(charts, **choice.filters_with(terrain=[])))
    if choice.asked["terrain"]:
        rows = records(compare_movement(charts, **choice.filters))
    else:
        rows = [row for row in everything if row["terrain_class"] in WATERS]
    if not rows:
        dry_land = everything and not choice.asked["terrain"]
        why = choice.why_empty("no streams, rivers, bridges or fords" if dry_land else "")
        return nothing(why, ax, title=title, caption=caption)
    if not choice.asked["terrain"] and len(by_game(rows)) > MOST_BANDS:
        rows = choice.subject(rows, ("river",))
    rows = choice.crowd(rows, 10, "no crossings")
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
    lines = lines_of(rows, down=unit_name, across=choice.weather_name, figures=_FIGURES)
    attacks = _attacks(charts, choice, lines)
    movers = {game: {unit_name(row) for row in own} for game, own in by_game(rows).items()}
    if one_each := all(len(names) == 1 for names in movers.values()):
        for line in lines:
            line.aside = ""
    ledger = Ledger(lines, choice.names)
    columns = choice.weathers(rows)
    panel = max(96, min(280, 400 / len(columns)))
    last = panel * len(columns)
    wide = last + max(105, *(width(text, SMALL) + 4 for _, said in attacks for text in said))

    def per_step(row: Row) -> float:
        """Among many games some count in far smaller points, so their bars are in steps of clear ground."""
        in_steps = ledger.crowded and row["vs_dry_clear"]
        return float(row["cost"] / row["vs_dry_clear"]) if in_steps else 1

    canvas = ledger.open(wide, ax, title, caption)
    for place, column in enumerate(columns):
        ledger.head(place * panel, panel - 8, column)
        having = {line.row["game"] for line in lines if column in line.cells}
        remarks = {
            game: min(names) * (one_each and not place) if game in having else "no such weather"
            for game, names in movers.items()
        }
        ledger.in_bands(place * panel, panel - 6, remarks)
        lengths = ((row["cost"] or 0) / per_step(row) for row in rows)
        place_on_page = Place(place * panel, panel, _LABEL_ROOM, 3)
        scale = ledger.linear_scale(place_on_page, lengths, times if ledger.crowded else figure)
        for line in (line for line in lines if column in line.cells):
            row = line.cells[column]
            _draw_bar(scale, line.y, row, clear.get(_column(row)), per_step(row))
    ledger.head(last, wide - last, "Attacking across")
    for line, attack in attacks:
        ledger.text(last, line.y, attack)
    canvas.key_marks(Mark("", SAND, "what clear ground costs"))
    canvas.key_marks(Mark("", BLUE, "what the crossing adds"))
    said = choice.caption(
        rows,
        "Baseline: the same unit entering clear ground in the same weather. Points differ from game to game.",
        "The attack is the ordinary one, in the first weather shown; a DRM has its chart's own sign.",
    )
    usual = f"{choice.about(rows)}: getting across" if choice.asked["terrain"] else "Getting across the water"
    measure = "Cost of the whole step, in the game's own points"
    return ledger.finish(
        usual, measure + "; the bar is the multiple of dry clear ground" * ledger.crowded, said
    )


def _column(row: Row) -> tuple[str, ...]:
    return row["game"], row["unit"], row["unit_class"], row["weather"], row["weather_class"]


def _attacks(charts: Charts, choice: Choice, lines: list[Line]) -> list[tuple[Line, tuple[str, ...]]]:
    """What to say beside each terrain's first line, which is made high enough for it."""
    asked = choice.filters_with(terrain=choice.asked["terrain"] or list(WATERS), unit=[])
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
    said = "prohibited" if row["outcome"] == "prohibited" else ", ".join(with_sides(row)) or "no modifier"
    return f"{said}?" if row["status"] == "inferred" else said


def _draw_bar(scale: Scale, y: float, row: Row, clear: float | None, per_step: float) -> None:
    sign = scale.canvas.footnotes.sign(row)
    if mark := no_cost(row):
        scale.chip(0, y, mark, sign)
        return
    after, cost = scale.canvas.doubt(row), row["cost"] / per_step
    shore = min(cost, (clear or 0) / per_step)
    scale.bar(0, shore, y, SAND)
    if cost > shore:
        scale.bar(shore, cost, y, BLUE, inferred=bool(after))
    scale.note(cost, y, points(row["cost"]) + after + sign, 3, italic=bool(after))
