"""``ta.plot.combat``: what the defender gets on the die, with all that is not on the die beside it."""

from collections.abc import Hashable
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from terrain_analysis.analysis.combat import compare_combat
from terrain_analysis.model.charts import Games, as_charts
from terrain_analysis.model.figures import figure
from terrain_analysis.model.records import by_game, by_terrain, grouped, records
from terrain_analysis.model.schema import Row
from terrain_analysis.plot.choice import Choice
from terrain_analysis.plot.fights import NO_EFFECT, worded
from terrain_analysis.plot.ledger import Ledger, Line, lines_of
from terrain_analysis.plot.lettering import width, wrap
from terrain_analysis.plot.marks import Mark, doubted, refusal
from terrain_analysis.plot.page import Page, mark_width, nothing
from terrain_analysis.plot.sheet import Scale
from terrain_analysis.plot.style import BLUE, HEAD, INK, LEADING, MUTED, SAND, SMALL, VERMILION
from terrain_analysis.rules.naming import Names


class _Measure(NamedTuple):
    column: str
    kind: str
    head: str
    beside: str
    subtitle: str


# The bars show the first of these that the selection has. Charts without modifiers go by shifts.
_MEASURES = (
    _Measure(
        "die_swing",
        "drm",
        "On the die",
        "Shifts, multipliers",
        "The bar is the most that the modifier can change the chance of a result, in percentage points",
    ),
    _Measure(
        "drm",
        "drm",
        "On the die",
        "Shifts, multipliers",
        "The bar is the size of the modifier. Give the dice in a profile to see what it does to the chances",
    ),
    _Measure(
        "shift",
        "shift",
        "Column shift",
        "Multipliers",
        "The bar is the shift in odds columns. Nothing here modifies the die",
    ),
)
_NO_BARS = _Measure(
    "drm", "drm", "On the die", "Multipliers", "Nothing here modifies the die or shifts a column"
)
_FIGURES = ("outcome", "reason", "status", "effects", *NO_EFFECT)
_SIDES = {
    True: Mark("", BLUE, "helps the defender"),
    False: Mark("", VERMILION, "helps the attacker"),
    None: Mark("", SAND, "the chart does not say whom it helps"),
}
_PANEL, _LABEL_ROOM, _WIDEST_REMARK, _CHIP = 240.0, 84.0, 235.0, "#fbe3c2"


def combat(
    charts: Games,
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
    charts = as_charts(charts)
    choice = Choice(charts, terrain, unit, weather, when)
    rows = choice.steps(records(compare_combat(charts, **choice.asked)))
    if not rows:
        return nothing(choice.why_empty(), ax)
    rows = choice.subject(choice.games(rows, 12), ("town", "city"))
    rows = choice.terrains(rows, choice.share(rows, 20), first=_does_something)
    measure = next((each for each in _MEASURES if any(row[each.column] for row in rows)), _NO_BARS)
    page, lines = Page(), _lines(choice, rows)
    ledger = Ledger(page, choice, lines)
    panel = _LABEL_ROOM + 20 if measure is _NO_BARS else _PANEL
    chips = [_chips(line.row, measure) for line in lines]
    beside = ledger.left + panel
    widest = max(sum(mark_width(chip, "", SMALL) + 3 for chip in own) for own in chips)
    last = beside + (max(widest, width(measure.beside, HEAD, True)) + 10 if widest else 0)
    said = max(width(text, SMALL) for line in lines for text in _remark(line))
    wide = last + (max(said, 70) + 4 if said else 0)
    ledger.draw(wide)
    ledger.head(ledger.left, panel, measure.head)
    ledger.head(beside, last - beside, measure.beside if widest else "")
    ledger.head(last, wide - last, "Besides" if said else "")
    dice = {game: _dice(choice.facts[game], own) for game, own in by_game(rows).items()}
    ledger.in_bands(ledger.left, wide - ledger.left - 4, dice)
    bars = [_length(row, measure) for row in rows]
    scale = (
        ledger.linear_scale(ledger.left + 6, panel - _LABEL_ROOM - 12, bars, figure)
        if any(bars)
        else Scale(ledger.left - 5, 1, 0, 1)
    )
    for line, own in zip(lines, chips, strict=True):
        _draw_bar(page, scale, line, measure)
        x = beside
        for chip in own:
            x = page.chip(x, line.y, chip) + 3
        page.text(last, line.y, _remark(line), size=SMALL, colour=MUTED)
    caption = choice.caption(
        rows,
        "Baseline: an attack with no modifier. A DRM has its chart's own sign.",
        "" if choice.asked["unit"] else "The attacker is the ordinary one.",
        "At a hexside, all attack across it.",
        "The dice are the profiles' assumptions." if measure.column == "die_swing" else "",
        "Without the combat results table, modifiers, shifts and multipliers have no honest sum."
        if widest
        else "",
    )
    return page.finish(
        f"{choice.about(rows)}: what the defender gets", measure.subtitle, caption, ledger.size(wide), ax
    )


def _does_something(rows: list[Row]) -> bool:
    return rows[0]["terrain_class"] == "clear" or any(map(worded, rows))


def _lines(choice: Choice, rows: list[Row]) -> list[Line]:
    """A line for each combat column, and for each weather only where the weather matters."""
    for row in rows:
        # What else applies to the terrain itself, and not to the clear ground that it was put on.
        effects = [effect.removeprefix(f"{row['label']}: ") for effect in (row["effects"] or "").split("; ")]
        for said in worded(row).values():
            # Beside its own chip, "attack ×½, not for Art" would read as a second halving.
            effects = [effect.replace(f"{said}, not for", f"the {said} is not for") for effect in effects]
        ground = f"{choice.facts[row['game']]['clear_terrain']}: "
        row["effects"] = "; ".join(effect for effect in effects if not effect.startswith(ground))
    return [line for own in by_terrain(rows).values() for line in _terrain_lines(choice, own)]


def _terrain_lines(choice: Choice, rows: list[Row]) -> list[Line]:
    subjects = grouped(rows, lambda row: row["unit"] or "")
    alike: dict[Hashable, tuple[Line, list[str]]] = {}
    for subject, own in subjects.items():
        found = lines_of(own, down=choice.weather_name, across=lambda _: "", figures=_FIGURES)
        for line in found:
            line.aside = line.aside if found[1:] or choice.asked["weather"] else ""
            alike.setdefault((line.aside, *map(line.row.get, _FIGURES)), (line, []))[1].append(subject)
    for line, names in alike.values():
        who = "every column" if len(names) == len(subjects) > 2 else ", ".join(names)
        line.aside = ": ".join(filter(None, [who, line.aside]))
        line.height = max(line.height, len(_remark(line)) * SMALL * LEADING + 3)
    return [line for line, _ in alike.values()]


def _remark(line: Line) -> tuple[str, ...]:
    return wrap(line.row["effects"], _WIDEST_REMARK, SMALL, False, 3)


def _chips(row: Row, measure: _Measure) -> list[Mark]:
    return [doubted(Mark(text, _CHIP), row) for kind, text in worded(row).items() if kind != measure.kind]


def _dice(facts: Row, rows: list[Row]) -> str:
    if all(row["outcome"] == "unknown" for row in rows):
        return "no combat figures"
    if not any(row["drm"] for row in rows):
        return str(facts["die"] or "")
    helps = {"+": "; plus helps the defender", "-": "; minus helps the defender"}.get(
        facts["defender_sign"], ""
    )
    return f"{facts['die'] or 'dice not known, so no chances'}{helps}"


def _helps_defender(row: Row, measure: _Measure) -> bool | None:
    if measure.kind == "shift":
        return bool((row["shift"] or 0) < 0)
    return None if row["defender_drm"] is None else bool(row["defender_drm"] > 0)


def _length(row: Row, measure: _Measure) -> float:
    size = abs(float(row[measure.column] or 0)) * (100 if measure.column == "die_swing" else 1)
    return -size if _helps_defender(row, measure) is False else size


def _draw_bar(page: Page, scale: Scale, line: Line, measure: _Measure) -> None:
    row, origin = line.row, scale.at(0)
    if mark := refusal(row):
        page.chip(origin + 5, line.y, mark)
        return
    length, after, said = _length(row, measure), page.doubt(row), worded(row).get(measure.kind)
    if length:
        side = _SIDES[_helps_defender(row, measure)]
        page.bar(origin, scale.at(length), line.y, side.fill, inferred=bool(after))
        page.key += [] if [side] in page.key else [[side]]
        said = f"{abs(length):.0f} ({said})" if measure.column == "die_swing" else said
    x = max(origin, scale.at(length)) + 5
    page.note(x, line.y, (said or "none") + after, italic=bool(after), colour=INK if said else MUTED)
