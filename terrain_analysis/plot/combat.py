"""``ta.plot.combat``: what the defender gets on the die, with all that is not on the die beside it."""

from fractions import Fraction

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from terrain_analysis.analysis.combat import compare_combat
from terrain_analysis.model.charts import Charts
from terrain_analysis.model.figures import exact, figure
from terrain_analysis.model.schema import Row
from terrain_analysis.plot.choice import Choice, by_game, grouped, records
from terrain_analysis.plot.ledger import Ledger, Line, lines_of, weather_names
from terrain_analysis.plot.lettering import width, wrap
from terrain_analysis.plot.marks import Mark, refusal
from terrain_analysis.plot.page import Page, nothing
from terrain_analysis.plot.sheet import Scale
from terrain_analysis.plot.style import BLUE, INK, LEADING, MUTED, SMALL, VERMILION
from terrain_analysis.rules.naming import Names
from terrain_analysis.rules.receipt import combat_figure

_NO_EFFECT = {"shift": 0, "attack_multiplier": 1, "defense_multiplier": 1, "defense_bonus": 0}
_FIGURES = ("outcome", "reason", "status", "defender_drm", *_NO_EFFECT, "effects")
_PANEL, _LABEL_ROOM, _WIDEST_REMARK, _CHIP = 215.0, 78.0, 235.0, "#fbe3c2"


def combat(
    charts: Charts,
    *,
    terrain: Names = None,
    unit: Names = None,
    weather: Names = None,
    when: Names = (),
    ax: Axes | None = None,
) -> Figure:
    """The most that a terrain's modifier can move a result on the game's dice, with shifts and multipliers.

    With no ``terrain``, several games are compared on towns and cities, and one game shows its terrains.
    """
    choice = Choice(charts, terrain, unit, weather, when)
    rows = choice.steps(records(compare_combat(charts, **choice.asked)))
    if not rows:
        return nothing(choice.why_empty(), ax)
    rows = choice.subject(choice.games(rows, 12), ("town", "city"))
    rows = choice.terrains(rows, choice.share(rows, 22), first=lambda own: any(map(_does_something, own)))
    page, lines = Page(), _lines(rows)
    remarks = {id(line): wrap(_remarks(line.row), _WIDEST_REMARK, SMALL, False, 3) for line in lines}
    for line in lines:
        line.height = max(line.height, len(remarks[id(line)]) * SMALL * LEADING + 3)
    ledger = Ledger(page, choice, lines)
    # A modifier is only put in points of chance where the dice are known.
    on_dice = any(row["die_swing"] for row in rows)
    bars = [_bar(line.row, on_dice) for line in lines]
    beside = ledger.left + _PANEL
    last = (
        beside
        + max(
            width("Shifts, multipliers", 10, True),
            *(sum(width(text, SMALL) + 16 for text in others(row)) for row in rows),
        )
        + 10
    )
    said = max(width(text, SMALL) for remark in remarks.values() for text in remark)
    wide = last + (max(said, 70) + 4 if said else 0)
    ledger.draw(wide)
    ledger.head(ledger.left, _PANEL, "On the die")
    ledger.head(beside, last - beside, "Shifts, multipliers")
    if said:
        ledger.head(last, wide - last, "Besides")
    ledger.in_bands(
        ledger.left, _PANEL - 6, {game: _dice(choice, game, own) for game, own in by_game(rows).items()}
    )
    scale = ledger.linear_scale(ledger.left + 6, _PANEL - _LABEL_ROOM - 12, bars, lambda tick: f"{tick:g}")
    for line, bar in zip(lines, bars, strict=True):
        _draw_bar(page, scale, line, bar, on_dice)
        x = beside
        for text in others(line.row):
            x = page.chip(x, line.y, Mark(text, _CHIP, inferred=line.row["status"] == "inferred")) + 3
        page.text(last, line.y, remarks[id(line)], size=SMALL, colour=MUTED)
    subtitle = (
        "The bar is the most that the modifier can change the chance of a result, in percentage points"
        if on_dice
        else "The bar is the die roll modifier"
    )
    caption = choice.caption(
        rows,
        "Baseline: an attack with no modifier. Plus helps the defender, whatever sign the chart prints.",
        "" if choice.asked["unit"] else "The attacker is the ordinary one.",
        "All attack across a hexside. The dice are the profile's assumption."
        if on_dice
        else "All attack across a hexside.",
        "Without the combat results table, modifiers, shifts and multipliers have no honest sum.",
    )
    return page.finish(
        f"{choice.about(rows)}: what the defender gets", subtitle, caption, ledger.size(wide), ax
    )


def others(row: Row) -> list[str]:
    """The shifts, multipliers and bonuses of a row, in the receipt's words."""
    values: dict[str, Fraction] = {
        kind: exact(row[kind]) for kind, idle in _NO_EFFECT.items() if row[kind] not in (None, idle)
    }
    return [combat_figure(kind, value) for kind, value in values.items()]


def _does_something(row: Row) -> bool:
    return bool(row["defender_drm"] or others(row) or row["terrain_class"] == "clear")


def _lines(rows: list[Row]) -> list[Line]:
    """A line for each combat column, and for each weather only where the weather matters."""
    called, lines = weather_names(rows), []
    for terrain in grouped(rows, lambda row: (row["game"], row["terrain"])).values():
        for subject, own in grouped(terrain, lambda row: row["unit"] or "").items():
            found = lines_of(own, down=called, across=lambda _: "", figures=_FIGURES)
            for line in found:
                line.aside = ": ".join(filter(None, [subject, line.aside if found[1:] else ""]))
            lines += found
    return lines


def _remarks(row: Row) -> str:
    effects = (row["effects"] or "").split("; ")
    return "; ".join(effect.removeprefix(f"{row['label']}: ") for effect in effects)


def _dice(choice: Choice, game: str, rows: list[Row]) -> str:
    if all(row["outcome"] == "unknown" for row in rows):
        return "no combat figures"
    return f"on {die}" if (die := choice.facts[game]["die"]) else "dice not known"


def _bar(row: Row, on_dice: bool) -> float:
    modifier = row["defender_drm"] or 0
    return float((row["die_swing"] or 0) * (-100 if modifier < 0 else 100) if on_dice else modifier)


def _draw_bar(page: Page, scale: Scale, line: Line, bar: float, on_dice: bool) -> None:
    row, origin = line.row, scale.at(0)
    if mark := refusal(row):
        page.chip(origin + 5, line.y, mark)
        return
    modifier, after = row["defender_drm"], page.doubt(row)
    if bar:
        page.bar(origin, scale.at(bar), line.y, BLUE if bar > 0 else VERMILION, inferred=bool(after))
    said = "no modifier" if not modifier else f"{figure(modifier, signed=True)} DRM"
    said = f"{bar:.0f} ({said})" if bar and on_dice else "sign not known" if modifier is None else said
    page.note(
        max(origin, scale.at(bar)) + 5,
        line.y,
        said + after,
        italic=bool(after),
        colour=INK if modifier else MUTED,
    )
