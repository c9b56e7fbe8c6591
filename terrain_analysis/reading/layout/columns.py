"""From a table to a terrain chart: what each column holds, and for which unit and weather."""

import re
from collections import Counter

from terrain_analysis.model.hints import Hints
from terrain_analysis.model.names import fold
from terrain_analysis.notation import Sharers
from terrain_analysis.reading.layout.finding import DEFINITION
from terrain_analysis.reading.layout.header import fields_of
from terrain_analysis.reading.layout.orientation import heads_names, name_column, terrain_share
from terrain_analysis.reading.layout.roles import assign_roles
from terrain_analysis.reading.layout.sharers import sharers_of, without
from terrain_analysis.reading.layout.table import Chart, Doubt, Field, Reading, Table, filled, share
from terrain_analysis.reading.layout.words import (
    LONGEST_LABEL,
    cell_is,
    heading,
    is_unit,
    one_line,
    tidy,
    unit_in,
    weather_in,
    words,
)

_TWO_WORDS = re.compile(" |[a-z][A-Z]")
_UNNAMED_SHEET = re.compile(r"(?:sheet|table|page|feuille?|tabelle|hoja) ?\d+", re.IGNORECASE)


def titles_of(table: Table) -> list[str]:
    """The sheet's name and the lines over the table that may be its titles, nearest last."""
    titles: list[str] = []
    headed = False
    for distance, note in enumerate(reversed(table.above), 1):
        text = one_line(note.cell.text)
        size = len(text.split())
        short = size <= (5 if text.endswith(".") else 10) and not DEFINITION.match(text) and "=" not in text
        leads_in = text.endswith("?") or (distance <= 2 and text.endswith(":"))
        worded = len(text) < LONGEST_LABEL and text[0].isalnum()
        if worded and (note.heading or ((short or leads_in) and distance <= 4)):
            titles.append(text.rstrip("."))
        elif headed:
            break
        headed |= note.heading
    sheet = [table.name] if table.name and not _UNNAMED_SHEET.fullmatch(table.name) else []
    return sheet + titles[:3][::-1]


def _name_columns(chart: Chart, fields: list[Field], reading: Reading) -> None:
    """Give each column of one role the weather, and the words that tell it from its siblings."""
    everywhere = Counter(text for field in fields for text in set(field.headings))
    for field in fields:
        texts = [cell.text for cell in filled(chart.table.column(field.at))]
        field.sharers = sharers_of(field, texts, reading.legend.sentences, alone=len(fields) == 1)
        labels = []
        for text in field.headings:
            said = heading(text)
            # The Move of "Target posture / Move" is no role but a subject.
            other_role = said.role == "property" or (said.role == "movement" and field.role == "combat")
            label = without(text if other_role else said.label, field.sharers)
            field.weather = without(said.weather, field.sharers) or field.weather
            lone_unit = (
                len(fields) == 1
                and is_unit(label)
                and "subject" not in said.tags
                and (field.role == "movement" or said.known)
            )
            if label and (everywhere[text] < len(fields) or lone_unit):
                labels.append(label)
        field.unit = " ".join(labels)
    if all(field.unit == fields[0].unit and not is_unit(field.unit) for field in fields):
        for field in fields:
            field.unit = ""
    if len(lone := [field for field in fields if field.weather]) == 1 and cell_is(lone[0].weather, "kinds"):
        # "Normal" is a weather only beside other weathers.
        lone[0].unit, lone[0].weather = lone[0].unit or lone[0].weather, ""
    twins = Counter((field.unit, field.weather) for field in fields)
    for field in fields:
        if twins[field.unit, field.weather] > 1:
            lowest = field.headings[-1] if field.headings else ""
            field.unit = heading(lowest).specific or lowest or f"Column {field.at + 1}"
    _doubt_twins(fields)


def _doubt_twins(fields: list[Field]) -> None:
    """Columns that nothing tells apart have lost the headings over them."""
    first: dict[tuple[str, str], Field] = {}
    for field in fields:
        twin = first.setdefault((field.unit, field.weather), field)
        if twin is not field:
            field.doubt = twin.doubt = Doubt(
                "twin_columns",
                f"Columns {twin.at + 1} and {field.at + 1} are both headed {field.heading!r}, and the chart "
                "does not say how they differ. Give each a heading of its own.",
            )
            field.unit = f"{field.unit} (column {field.at + 1})"


def _keys(field: Field) -> set[str]:
    return {fold(text) for text in [*field.headings, field.heading]}


def _hinted(field: Field, hints: Hints, used: set[str]) -> list[str]:
    """The hints for this column, the one for its whole heading last."""
    keys = _keys(field) | {fold(" ".join([*field.headings, *field.marks]))}
    found = sorted(
        (key for key in hints.columns if fold(key) in keys), key=lambda key: fold(key) == fold(field.heading)
    )
    used.update(found)
    return found


def _follow_roles(chart: Chart, hints: Hints, used: set[str]) -> None:
    for field in chart.fields:
        for key in _hinted(field, hints, used):
            hint = hints.columns[key]
            role = hint.role or (
                "movement" if field.role == "property" and (hint.unit or hint.weather) else None
            )
            if role and role != "terrain" and field is not chart.names:
                field.role, field.stated, field.doubt = role, True, None


def _follow_names(chart: Chart, hints: Hints, used: set[str]) -> None:
    for field in chart.effects:
        for key in _hinted(field, hints, used):
            hint = hints.columns[key]
            if hint.unit is not None:
                field.unit, field.sharers = hint.unit, Sharers()
            if hint.weather is not None:
                field.weather = hint.weather


def _hinted_names(table: Table, hints: Hints) -> int | None:
    wanted = {fold(key) for key, hint in hints.columns.items() if hint.role == "terrain"}
    for at in range(table.width if wanted else 0):
        texts = [cell.text for cell in filled([row[at] for row in table.head])]
        if wanted & {fold(text) for text in [*texts, " ".join(texts)]} and filled(table.column(at)):
            return at
    return None


def _is_about_terrain(chart: Chart) -> bool:
    table, at = chart.table, chart.names.at
    cells = filled(table.sample(at))
    known = terrain_share(cells)
    if heads_names(table, at) or (at > 0 and heads_names(table, at - 1)):
        return known > 0 or share([bool(unit_in(cell.text)) for cell in cells]) < 0.5
    tags = {tag for text in chart.names.headings for tag in heading(text).tags}
    if tags & {"other", "unit_key", "units", "weather_key"} and not any(
        map(weather_in, chart.names.headings)
    ):
        return known > 0.75
    if known >= 0.5:
        return len(cells) > 1 or bool(table.head)
    if share([is_unit(cell.text) or bool(weather_in(cell.text)) for cell in cells]) >= 0.4:
        return False
    if any("terrain" in heading(title).tags for title in chart.titles[-2:]):
        return any(field.doubt is None for field in chart.effects) or _prices_ground(chart, known)
    return _prices_ground(chart, known)


def _prices_ground(chart: Chart, known: float) -> bool:
    """Whether the columns alone show a terrain chart. A list of units has Move and Defense, but no signs."""
    moves = [[heading(text) for text in each.headings] for each in chart.effects if each.role == "movement"]
    fights = [each for each in chart.effects if each.role == "combat" and each.doubt is None]
    stated = any("movement" in said.tags for column in moves for said in column)
    by_unit = sum(any(is_unit(said.label) or said.weather for said in column) for column in moves) > 1
    modifiers = any(
        not cell.text.isdigit() for each in fights for cell in filled(chart.table.column(each.at))
    )
    if known >= 0.25:
        return stated or by_unit or modifiers
    return sum([stated, by_unit, modifiers or len(fights) == 1, modifiers and len(moves) > 1]) > 1


def as_chart(table: Table, hints: Hints, used: set[str], reading: Reading) -> Chart | None:
    """The table as a chart, or None if it is not about terrain. ``used`` gains the hints that fit it."""
    told = _hinted_names(table, hints)
    at = name_column(table, reading) if told is None else told
    if at is None:
        return None
    fields = fields_of(table, at, reading)
    names = next(field for field in fields if field.at == at)
    names.role = "terrain"
    chart = Chart(table, fields, names, titles_of(table))
    assign_roles(chart, reading)
    _follow_roles(chart, hints, used)
    if told is None and not _is_about_terrain(chart):
        return None
    for role in ("movement", "combat"):
        _name_columns(chart, [field for field in fields if field.role == role and not field.excepts], reading)
    _follow_names(chart, hints, used)
    return chart


def _captions(chart: Chart) -> list[str]:
    """What may name a whole block, nearest first: the corner of its header, then its titles."""
    start = max((each.at + 1 for each in chart.effects if each.at < chart.names.at), default=0)
    corner = [
        one_line(cell.text)
        for row in reversed(chart.table.head)
        for cell in filled(row[start : chart.names.at + 1])
    ]
    return corner + chart.titles[::-1]


def _may_name_game(title: str) -> bool:
    """Winter Storm is two weathers and so none; Deep Snow and Mud Turns are one."""
    weathers = [word.text for word in words(title) if word.tag == "weather"]
    run_on = len(weathers) > 1 and "connector" not in heading(title).tags and not re.search("[/(,]", title)
    return run_on or any(re.search("[a-z][A-Z]", text) for text in weathers)


def name_blocks(charts: list[Chart]) -> None:
    """Give each chart the weather or unit that its title, sheet or corner names."""
    kin: dict[tuple[tuple[str, str, str], ...], list[Chart]] = {}
    for chart in charts:
        captions = _captions(chart)
        weathers = (text for text in captions if len(charts) > 1 or not _may_name_game(text))
        chart.weather = next(filter(None, map(weather_in, weathers)), "")
        for text in captions:
            unit, said = unit_in(text), heading(text)
            # A lone title such as "Tank Battle" or "Tanks in Winter" is more likely the game's name.
            lone = len(charts) == 1 or not any(map(unit_in, _captions(charts[-1])))
            misfits = said.role == "combat" and any(each.role == "movement" for each in chart.effects)
            doubtful = lone and (misfits or (not said.role and (said.weather or _TWO_WORDS.search(unit))))
            if unit and not doubtful and "subject" not in said.tags:
                chart.unit, chart.weather = unit, chart.weather or said.weather
                break
        kin.setdefault(tuple((each.role, each.unit, each.weather) for each in chart.effects), []).append(
            chart
        )
    for columns, group in kin.items():
        if columns and len(group) > 1:
            _tell_apart(group)


def _own_labels(group: list[Chart]) -> list[str]:
    """For each block, the words of its nearest caption that the other blocks' captions do not all have."""
    captions = [
        [
            f"{said.label} {'' if chart.weather else said.weather}".split()
            for said in map(heading, _captions(chart))
        ]
        for chart in group
    ]
    common = set.intersection(*({word for caption in each for word in caption} for each in captions))
    labels = [
        [" ".join(word for word in caption if word not in common) for caption in each] for each in captions
    ]
    return [next(filter(None, map(tidy, each)), "") for each in labels]


def _tell_apart(group: list[Chart]) -> None:
    """Blocks with the same columns and terrains differ in what their titles say, known word or not."""
    scopes = {(chart.unit, chart.weather) for chart in group}
    if len(scopes) == len(group) and ("", "") not in scopes:
        return
    first, *others = ({fold(cell.text) for cell in chart.table.column(chart.names.at)} for chart in group)
    if any(len(first & other) < 0.6 * min(len(first), len(other)) for other in others):
        return
    labels = _own_labels(group)
    by_weather = any(chart.weather for chart in group) or any(heading(label).weather for label in labels)
    by_unit = not by_weather and not any(field.unit for field in group[0].effects)
    for chart, label in zip(group, labels, strict=True):
        if by_unit or (chart.weather and unit_in(label)):
            chart.unit = label or chart.unit
        elif by_weather:
            # The game's title stands over the first block only, and is no weather.
            chart.weather = chart.weather or (
                label if chart is not group[0] or heading(label).weather else ""
            )
        elif chart is not group[0]:
            chart.condition = label.replace(",", "")
