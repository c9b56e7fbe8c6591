"""Whether a column is movement, combat or something else: by its heading, its table's title and its cells."""

import re
from dataclasses import dataclass

from terrain_analysis.reading.layout.table import Chart, Doubt, Field, Reading, filled, share
from terrain_analysis.reading.layout.words import (
    cell_is,
    heading,
    is_section,
    is_terrain,
    is_unit,
    unit_in,
    weather_in,
    words,
)

_COST = re.compile(r"[*]?(?:\d{1,3}(?:[.,/]\d+)?|[.]\d+|\d?[½⅓¼¾⅔])(?![\d:%x×]|\s?[LR%]$|[.,]\d|-\d+$)")
_COMBAT = re.compile(
    r"[-−–]\s?\d|\[?[x×]\s?[\d.½]|[\d.]+\s?[x×%]|\d\s?[LR]$|[LR]\d$|[←→]|.*\b(?:halved|doubled|tripled|left|right)\b",
    re.IGNORECASE,
)
_SAMPLE = 200


@dataclass(frozen=True)
class _Content:
    """Shares of a column's cells."""

    values: float
    costs: float
    combat: float
    answers: float
    says: str | None
    """The role that words in the cells name: "2 MP", "-1 DRM"."""


def _content(chart: Chart, field: Field, reading: Reading) -> _Content:
    texts = [cell.text[:200] for cell in chart.table.column(field.at)[:_SAMPLE] if cell.text]
    tags = [{word.tag for word in words(text)} for text in texts]
    moves, fights = (share([role in each for each in tags]) for role in ("movement", "combat"))
    says = None
    if max(moves, fights) >= 0.3 and max(moves, fights) >= 2 * min(moves, fights):
        says = "movement" if moves > fights else "combat"
    return _Content(
        values=share([reading.is_value(text) for text in texts]),
        costs=share([_COST.match(text) is not None and text != "0" for text in texts]),
        combat=share([_COMBAT.match(text) is not None for text in texts]),
        answers=share([cell_is(text, "answers") for text in texts]),
        says=says,
    )


def _guess(field: Field, role: str, chart: Chart) -> None:
    first = filled(chart.table.column(field.at))[0].source
    named = (
        f"The column {field.heading!r}"
        if field.headings
        else f"The column with no heading that starts at {first}"
    )
    field.role = role
    field.doubt = Doubt(
        "guessed_column",
        f"{named} was read as {role}, but nothing in the chart says so. Put Movement or Combat in its heading, "
        "or give its role in a profile.",
    )


def _label_role(chart: Chart, field: Field, reading: Reading) -> str | None:
    """key or section, for a column that labels the rows."""
    cells = chart.table.column(field.at)
    texts = {cell.text for cell in cells if cell.text}
    said = heading(field.headings[-1] if field.headings else "")
    if share([reading.is_name(text) or bool(unit_in(text)) for text in texts]) < 0.6:
        return None
    if said.tags & {"unit_key", "weather_key", "units"} and not (said.label or said.role or said.weather):
        return "key"
    if (
        field.at < chart.names.at
        and len(texts) < len(cells)
        and all(is_section(text) and not weather_in(text) for text in texts)
    ):
        return "section"
    if said.role or said.label or said.weather:
        return None
    if (
        share([(heading(text).known and not is_section(text)) or bool(weather_in(text)) for text in texts])
        > 0.6
    ):
        return "key"
    if field.at < chart.names.at:
        return "section" if len(texts) < len(cells) or len(texts) == 1 else None
    names = [cell.text for cell in chart.table.column(chart.names.at)]
    repeats = len(set(filter(None, names))) < len(names)
    short = all(len(text.split()) <= 4 for text in texts)
    unheaded = not field.headings or field.headings == chart.names.headings or repeats
    return (
        "key"
        if field.at == chart.names.at + 1 and short and unheaded and (repeats or chart.table.head)
        else None
    )


def _by_heading(field: Field, content: _Content) -> bool:
    """The lowest heading that names a role gives it, but a stated role outranks a hint such as "bonus"."""
    said = [heading(text) for text in reversed(field.headings)]
    if not any(each.role for each in said):
        # A heading that wrapped onto a second row.
        said = [heading("".join(field.headings))]
    best = next((each for each in said if each.strong), None) or next(
        (each for each in said if each.role), None
    )
    if best is None or best.role is None:
        return False
    field.role, field.stated = best.role, True
    if "subject" in best.tags and "combat" not in best.tags and any(each.role == "movement" for each in said):
        field.role = "movement"
    elif (
        "cover" in best.tags
        and not best.strong
        and content.values > 0.6
        and content.costs + content.combat > 0
    ):
        field.role = "combat"
    elif not best.strong and best.role != "property":
        field.stated = False
        field.role = content.says or best.role
    return True


def title_role(titles: list[str]) -> str | None:
    """The role that the nearest title gives to columns that have none of their own."""
    for title in reversed(titles):
        said = heading(title)
        if said.tags >= {"movement", "combat"}:
            return None
        if said.role and (said.role != "property" or said.known) and (said.strong or said.known):
            return said.role
    return None


def _is_named(field: Field) -> bool:
    said = [heading(text) for text in field.headings]
    return any(
        is_unit(each.label) or (each.label and "units" in each.tags) or (each.weather and each.known)
        for each in said
    )


def _by_cells(chart: Chart, field: Field, content: _Content, peers: float) -> None:
    """``peers`` is the share of such bare columns that are headed by a known unit or weather."""
    named, titled = _is_named(field), title_role(chart.titles)
    taken = {each.role for each in chart.effects if each.stated}
    figures = content.values >= 0.5 and content.answers < 0.5
    like_costs = content.costs > 2 * content.combat and figures
    plain = not any(heading(text).label for text in field.headings)
    if (
        content.says
        and (named or plain or figures)
        and not (plain and field.headings and content.says in taken)
    ):
        field.role = content.says
    elif titled and (named or figures) and (named or titled not in taken):
        field.role = titled
        if (titled == "movement" and content.combat > 0.5) or (
            titled == "combat" and taken == {"combat"} and like_costs
        ):
            _guess(field, "combat" if titled == "movement" else "movement", chart)
    elif like_costs and (named or (figures and peers >= 0.5)):
        field.role = "movement"
    elif figures and content.combat >= 0.25 and (named or "combat" not in taken):
        _guess(field, "combat", chart)
    elif (named and (peers >= 0.5 or figures)) or (figures and like_costs and "movement" not in taken):
        _guess(field, "movement", chart)
    elif (
        plain
        and not field.headings
        and not chart.table.head
        and "movement" in {each.role for each in chart.effects}
        and "combat" not in {each.role for each in chart.effects}
    ):
        _guess(field, "combat", chart)


def assign_roles(chart: Chart, reading: Reading) -> None:
    bare = []
    for field in chart.fields:
        if field is chart.names:
            continue
        content = _content(chart, field, reading)
        if role := _label_role(chart, field, reading):
            field.role = role
        elif not _by_heading(field, content):
            bare.append((field, content))
        elif not field.stated:
            _weigh_hint(chart, field, content)
    peers = share([_is_named(field) for field, content in bare if content.values >= 0.3 or _is_named(field)])
    for field, content in bare:
        _by_cells(chart, field, content, peers)
    _join_neighbours(chart, [field for field, content in bare if content.values >= 0.5])


def _weigh_hint(chart: Chart, field: Field, content: _Content) -> None:
    """ "Cost" and "Modifier" take the title's role; beside a strange word ("Luck bonus") they are a guess."""
    titled = title_role(chart.titles)
    label = heading(field.headings[-1]).label
    if titled and field.role == "combat" and not content.says:
        field.role = titled
    elif (
        label
        and not _is_named(field)
        and not content.says
        and len(field.headings) == 1
        and not is_terrain(label)
    ):
        _guess(field, field.role, chart)
    field.stated = field.doubt is None


def _join_neighbours(chart: Chart, figures: list[Field]) -> None:
    """A column of figures with no role, between two unit columns of one role, is another unit's."""
    bare = {field.at for field in figures}
    for left, field, right in zip(chart.fields, chart.fields[1:], chart.fields[2:], strict=False):
        unsure = field.role == "property" or field.doubt is not None
        if (
            field.at in bare
            and unsure
            and left.role == right.role == "movement"
            and not (left.doubt or left.stated)
        ):
            field.role, field.doubt = "movement", None
