"""``ta.plot.combat``: what the defender gets on the die, in columns and in strength."""

from collections.abc import Callable, Hashable
from math import copysign, log2
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from terrain_analysis.analysis.combat import compare_combat
from terrain_analysis.model.charts import Games, as_charts
from terrain_analysis.model.figures import figure
from terrain_analysis.model.records import by_game, by_terrain, grouped, records
from terrain_analysis.model.schema import Row
from terrain_analysis.plot.canvas import Wording, nothing
from terrain_analysis.plot.choice import MOST_BANDS, Choice
from terrain_analysis.plot.fights import NO_EFFECT, helps_defender, worded
from terrain_analysis.plot.ledger import Ledger, Place, Scale
from terrain_analysis.plot.lettering import fit, width, wrap
from terrain_analysis.plot.lines import Line, dearest_first, lines_of
from terrain_analysis.plot.marks import Mark, refusal, times
from terrain_analysis.plot.style import BLUE, LEADING, SAND, SMALL, VERMILION
from terrain_analysis.rules.naming import Names


class _Measure(NamedTuple):
    """A panel of bars. To the right is always for the defender."""

    head: str
    kinds: tuple[str, ...]
    length: Callable[[Row], float]
    tick: Callable[[float], str]
    meaning: str


def _for_defender(row: Row, size: float | None) -> float:
    return -abs(size or 0) if row["drm"] and helps_defender(row, "drm") is False else abs(size or 0)


def _doublings(row: Row) -> float:
    """How often the multipliers halve the odds. A strength of nothing is drawn as an eighth."""
    attack, defence = (max(1 if row[kind] is None else row[kind], 1 / 8) for kind in _STRENGTH.kinds)
    return log2(defence / attack)


def _size(tick: float) -> str:
    return figure(abs(tick))


_SWING = _Measure(
    "On the die",
    ("drm",),
    lambda row: _for_defender(row, row["die_swing"]) * 100,
    _size,
    "the most that the modifier can change a chance, in percentage points",
)
_MODIFIER = _Measure(
    "On the die", ("drm",), lambda row: _for_defender(row, row["drm"]), _size, "the modifier"
)
_SHIFT = _Measure("Column shift", ("shift",), lambda row: -(row["shift"] or 0), _size, "odds columns")
_STRENGTH = _Measure(
    "Strength",
    ("attack_multiplier", "defense_multiplier"),
    _doublings,
    lambda tick: times(2**tick),
    "the defender's strength against the attacker's, as a multiple (log scale)",
)
_BONUS = _Measure(
    "Added defence",
    ("defense_bonus",),
    lambda row: copysign(1, row["defense_bonus"]) if row["defense_bonus"] else 0,
    lambda _: "",
    "in each game's own points or per cent, so its bars are not to scale",
)
_FIGURES = ("outcome", "reason", "status", "effects", *NO_EFFECT)
_SIDES = {
    True: Mark("", BLUE, "helps the defender"),
    False: Mark("", VERMILION, "helps the attacker"),
    None: Mark("", SAND, "the chart does not say whom it helps"),
}
_WIDEST_REMARK = 235.0


def combat(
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
    """What a terrain gives the defender: a bar for its modifier, its column shift and its multipliers.

    With no ``terrain``, several games are compared on towns and cities, and one game shows its terrains.
    """
    charts = as_charts(charts)
    choice = Choice(charts, terrain, unit, weather, when, every_column)
    rows = choice.steps(records(compare_combat(charts, **choice.filters)))
    if not rows:
        return nothing(choice.why_empty(), ax, title=title, caption=caption)
    many = len(by_game(rows)) > MOST_BANDS
    rows = choice.subject(rows, ("town",) if many else ("town", "city"))
    rows = choice.crowd(rows)
    rows = choice.terrains(rows, choice.share(rows, 20), first=_does_something)
    measures, lines = _measures(rows), _lines(choice, rows)
    if len(by_game(rows)) > MOST_BANDS:
        lines = _as_a_list(lines, measures)
    ledger = Ledger(lines, choice.names)
    places: list[Place] = []
    for measure in measures:
        labels = max([width(_said(row, measure) + "?", SMALL) + 12 for row in rows] + [56])
        bars = 14 if measure is _BONUS else max(50, 240 / len(measures) - 50)
        places.append(Place(sum(place.wide for place in places), bars + labels + 7, labels))
    last = sum(place.wide for place in places)
    remarks = max(width(text, SMALL) for line in lines for text in _remark(line))
    wide = last + (max(remarks, 70) + 4 if remarks else 0)
    ledger.open(wide, ax, title, caption)
    dice = {game: _dice(choice.facts[game], own) for game, own in by_game(rows).items()}
    ledger.in_bands(0, wide - 4, dice)
    for measure, place in zip(measures, places, strict=True):
        ledger.head(place.left, place.wide, measure.head)
        scale = ledger.linear_scale(place, map(measure.length, rows), measure.tick)
        for line in lines:
            _draw_bar(scale, line, measure, first=place is places[0])
    ledger.head(last, wide - last, "Besides" if remarks else "")
    for line in lines:
        ledger.text(last, line.y, _remark(line))
    said = choice.caption(
        rows,
        "Baseline: an attack with no modifier. A DRM has its chart's own sign.",
        *(
            f"{measure.head}: {measure.meaning}."
            for measure in measures
            if measure in (_SWING, _STRENGTH, _BONUS)
        ),
        "" if choice.asked["unit"] else "The attacker is the ordinary one.",
        "At a hexside, all attack across it.",
        "The dice are the profiles' assumptions." if _SWING in measures else "",
        "Without the combat results table, these kinds of effect have no honest sum." * (len(measures) > 1),
    )
    return ledger.finish(
        f"{choice.about(rows)}: what the defender gets", "Further right is better for the defender", said
    )


def _measures(rows: list[Row]) -> list[_Measure]:
    """A panel for each kind of effect that occurs. Chances are shown only if every modifier has dice."""
    on_the_die = _SWING if all(row["die_swing"] for row in rows if row["drm"]) else _MODIFIER
    acting = {kind for row in rows for kind in worded(row)}
    found = [each for each in (on_the_die, _SHIFT, _STRENGTH, _BONUS) if acting.intersection(each.kinds)]
    return found or [_MODIFIER]


def _as_a_list(lines: list[Line], measures: list[_Measure]) -> list[Line]:
    """Many games: those with the same kind of effect together, and remarks cut to one line."""

    def rank(row: Row) -> float:
        lengths = [measure.length(row) for measure in measures]
        return next((1000 * (len(lengths) - at) + length for at, length in enumerate(lengths) if length), 0)

    for line in lines:
        line.row["effects"], line.height = fit(line.row["effects"], _WIDEST_REMARK * 0.8, SMALL), Line.height
    return dearest_first(lines, rank)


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


def _dice(facts: Row, rows: list[Row]) -> str:
    if all(row["outcome"] == "unknown" for row in rows):
        return "no combat figures"
    if not any(row["drm"] for row in rows):
        return str(facts["die"] or "")
    helps = {"+": "; plus helps the defender", "-": "; minus helps the defender"}.get(
        facts["defender_sign"], ""
    )
    return f"{facts['die'] or 'dice not known'}{helps}"


def _said(row: Row, measure: _Measure) -> str:
    said = ", ".join(text for kind, text in worded(row).items() if kind in measure.kinds)
    return f"{abs(measure.length(row)):.0f} ({said})" if said and measure is _SWING else said


def _draw_bar(scale: Scale, line: Line, measure: _Measure, *, first: bool) -> None:
    """What holds for the whole line is said in its ``first`` panel."""
    row = line.row
    if mark := refusal(row):
        if first:
            scale.chip(0, line.y, mark)
        return
    length, after, said = measure.length(row), scale.canvas.doubt(row), _said(row, measure)
    if length:
        side = _SIDES[helps_defender(row, "drm") if measure.kinds == ("drm",) else length > 0]
        scale.bar(0, length, line.y, side.fill, inferred=bool(after))
        scale.canvas.key_marks(side)
    if said:
        scale.note(max(0, length), line.y, said + after, italic=bool(after))
    elif first and not worded(row):
        scale.note(
            0,
            line.y,
            ("no modifier" if row["effects"] else "no effect") + after,
            faint=True,
            italic=bool(after),
        )
