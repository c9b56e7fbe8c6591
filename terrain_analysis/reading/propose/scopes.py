"""Whom and when a column or a whole table is for: its unit and its weather."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from terrain_analysis.model.layout import ColumnLayout, Doubt, Layout
from terrain_analysis.model.names import fold
from terrain_analysis.model.vocabulary import CATCH_ALL, unit_classes
from terrain_analysis.notation import Legend
from terrain_analysis.reading.propose.shared_columns import sharers_of, without
from terrain_analysis.reading.tables.table import Table, filled
from terrain_analysis.reading.tables.words import (
    cell_is,
    heading,
    is_section,
    is_terrain,
    is_unit,
    one_line,
    tidy,
    title_role,
    titles_of,
    unit_in,
    weather_in,
    words,
)

_TWO_WORDS = re.compile(" |[a-z][A-Z]")


def _weather_tiers(columns: Sequence[ColumnLayout]) -> set[str]:
    """An unknown heading beside a weather, with no unit among them, is a weather too: Day beside Night."""
    found: set[str] = set()
    for depth in range(1, 1 + max(len(column.headings) for column in columns)):
        tier = {column.headings[-depth] for column in columns if len(column.headings) >= depth}
        said = [heading(text) for text in tier]
        weathers = any(
            each.weather and not each.label and not cell_is(each.weather, "kinds") for each in said
        )
        others = any(
            each.label
            and (each.weather or "subject" in each.tags or unit_classes(each.label) not in ((), CATCH_ALL))
            for each in said
        )
        # Beside Woods and Town, Clear is a terrain.
        if weathers and not (others or any(is_terrain(each.label) for each in said)):
            found |= tier
    return found


def scoped(table: Table, columns: dict[int, ColumnLayout], legend: Legend) -> dict[int, ColumnLayout]:
    """The columns of one role, each with its weather and the words that tell it from its siblings."""
    if not columns:
        return {}
    everywhere = Counter(text for column in columns.values() for text in set(column.headings))
    weathers, alone = _weather_tiers(list(columns.values())), len(columns) == 1
    found = {}
    for at, column in columns.items():
        sharers = sharers_of(column, table.texts(at), legend.sentences, alone=alone)
        labels, weather = [], ""
        for text in column.headings:
            said = heading(text)
            # The Move of "Target posture / Move" is no role but a subject.
            other_role = said.role == "property" or (said.strong and said.role != column.role == "combat")
            label = without(text if other_role else said.label, sharers)
            if text in weathers:
                weather, label = without(said.weather, sharers) or label or weather, ""
            weather = without(said.weather, sharers) or weather
            lone_unit = alone and is_unit(label) and "subject" not in said.tags
            if label and (
                everywhere[text] < len(columns) or (lone_unit and (column.role == "movement" or said.known))
            ):
                labels.append(label)
        found[at] = replace(
            column,
            unit=" ".join(labels),
            weather=weather,
            shared_by=sharers.names,
            shared_between=sharers.between,
        )
    units = {column.unit for column in found.values()}
    for at, column in found.items():
        # Beside Vehicles, the Troops of "MP Cost Troops" are a kind of unit.
        general = [word.text for word in words(column.heading) if word.tag == "units"]
        if general and not column.unit and any(map(is_unit, units)):
            found[at] = replace(column, unit=general[-1])
    weathered = [column.weather for column in found.values() if column.weather]
    for at, column in found.items():
        if len(units) == 1 and not is_unit(column.unit):
            found[at] = column = replace(column, unit="")
        among_terrains = is_terrain(column.weather) and sum(map(is_terrain, units)) > 1
        if weathered == [column.weather] and (among_terrains or cell_is(column.weather, "kinds")):
            # Normal is a weather only beside other weathers, and Clear is none beside Woods and Town.
            found[at] = replace(column, unit=column.unit or column.weather, weather="")
    return _told_apart(found)


def _told_apart(columns: dict[int, ColumnLayout]) -> dict[int, ColumnLayout]:
    twins = Counter((column.unit, column.weather) for column in columns.values())
    first: dict[tuple[str, str], int] = {}
    for at, column in columns.items():
        if twins[column.unit, column.weather] > 1 and not cell_is(column.heading, "exceptions"):
            lowest = "".join(column.headings[-1:])
            excepted = any(cell_is(each.heading, "exceptions") for each in columns.values())
            unit = "" if excepted else heading(lowest).specific or lowest or f"Column {at + 1}"
            columns[at] = column = replace(column, unit=unit or column.unit)
            if any(not each.headings for each in columns.values()) and not column.doubt:
                message = (
                    f"Nothing says how column {at + 1} differs from the one beside it. Give each a heading."
                )
                columns[at] = column = replace(column, doubt=Doubt("twin_columns", message))
            if (twin := first.setdefault((column.unit, column.weather), at)) != at:
                doubt = Doubt(
                    "twin_columns",
                    f"Columns {twin + 1} and {at + 1} are both headed {column.heading!r}, and the chart "
                    "does not say how they differ. Give each a heading of its own.",
                )
                columns[twin] = replace(columns[twin], doubt=doubt)
                columns[at] = replace(column, unit=f"{column.unit} (column {at + 1})", doubt=doubt)
    return columns


def _captions(table: Table, layout: Layout) -> list[str]:
    """What may name a whole table, nearest first: the corner of its header, then its titles."""
    start = max((at + 1 for at in layout.effects if at < layout.names), default=0)
    corner = [
        one_line(cell.text) for row in table.head[::-1] for cell in filled(row[start : layout.names + 1])
    ]
    taken = {text for at in layout.effects for text in layout.columns[at].headings}
    return [text for text in corner if text not in taken] + titles_of(table)[::-1]


def _may_name_game(title: str) -> bool:
    """Winter Storm is two weathers and so none; Deep Snow and Mud Turns are one."""
    weathers = [word.text for word in words(title) if word.tag == "weather"]
    run_on = len(weathers) > 1 and "connector" not in heading(title).tags and not re.search("[/(,]", title)
    return run_on or any(re.search("[a-z][A-Z]", text) for text in weathers)


def _captioned(layout: Layout, captions: list[str], *, alone: bool, others_name_units: bool) -> Layout:
    weather = next(filter(None, (weather_in(t) for t in captions if not (alone and _may_name_game(t)))), "")
    moves = any(column.role == "movement" for column in layout.columns)
    for text in captions:
        unit, said = unit_in(text), heading(text)
        # A lone title such as "Tank Battle" or "Tanks in Winter" is more likely the game's name.
        game = (said.role == "combat" and moves) or (
            not said.role and (said.weather or _TWO_WORDS.search(unit))
        )
        if unit and (others_name_units or not game) and "subject" not in said.tags:
            return replace(layout, unit=unit, weather=weather or said.weather)
    return replace(layout, weather=weather)


def _own_words(captions: list[list[str]], layouts: list[Layout]) -> list[str]:
    """For each table, the words of its nearest caption that the other tables' captions do not all have."""
    split = [
        [f"{said.label} {'' if layout.weather else said.weather}".split() for said in map(heading, own)]
        for own, layout in zip(captions, layouts, strict=True)
    ]
    common = set.intersection(*({word for caption in each for word in caption} for each in split))
    labels = [[tidy(" ".join(w for w in caption if w not in common)) for caption in each] for each in split]
    return [next(filter(None, each), "") for each in labels]


def with_table_scopes(tables: Sequence[Table], layouts: Sequence[Layout]) -> list[Layout]:
    """Each layout with the weather or unit that its table's title, sheet or corner names."""
    captions = [_captions(table, layout) for table, layout in zip(tables, layouts, strict=True)]
    others = len(tables) > 1 and any(map(unit_in, captions[-1]))
    found = [
        _captioned(layout, own, alone=len(tables) == 1, others_name_units=others)
        for layout, own in zip(layouts, captions, strict=True)
    ]
    kin: dict[tuple[tuple[str, str, str], ...], list[int]] = {}
    for number, layout in enumerate(found):
        columns = (layout.columns[at] for at in layout.effects)
        kin.setdefault(tuple((each.role, each.unit, each.weather) for each in columns), []).append(number)
    # Tables with the same columns and terrains differ in what their titles say, known word or not.
    for signature, group in kin.items():
        scopes = {(found[n].unit, found[n].weather) for n in group}
        first, *rest = (set(map(fold, tables[n].texts(found[n].names))) for n in group)
        alike = rest and all(len(first & other) >= 0.6 * min(len(first), len(other)) for other in rest)
        if not (signature and alike) or (len(scopes) == len(group) and ("", "") not in scopes):
            continue
        labels = _own_words([captions[n] for n in group], [found[n] for n in group])
        by_weather = any(weather for _, weather in scopes) or any(heading(text).weather for text in labels)
        for n, label in zip(group, labels, strict=True):
            layout = found[n]
            if (layout.weather and unit_in(label)) or not (by_weather or any(each[1] for each in signature)):
                found[n] = replace(layout, unit=label or layout.unit)
            elif by_weather and (n != group[0] or heading(label).weather):
                # The game's title stands over the first table only, and is no weather.
                found[n] = replace(layout, weather=layout.weather or label)
            elif n != group[0]:
                found[n] = replace(layout, condition=label.replace(",", ""))
    return (
        [found[0], *(_doubted_if_unexplained(tables[n], found[n]) for n in range(1, len(found)))]
        if found
        else []
    )


def _doubted_if_unexplained(table: Table, layout: Layout) -> Layout:
    """A later table under a title that is not understood may be about anything, such as building costs."""
    titles = titles_of(table)
    understood = layout.unit or layout.weather or not titles or title_role(titles) or is_section(titles[-1])
    by_unit = any(column.unit for column in layout.columns)
    if understood or (by_unit and is_terrain(titles[-1])) or "terrain" in heading(titles[-1]).tags:
        return layout
    message = (
        f"The figures under {titles[-1]!r} were read as movement. If they are, put Movement in that title."
    )
    columns = tuple(
        replace(column, doubt=column.doubt or Doubt("guessed_column", message))
        if column.role == "movement"
        and not (column.weather or any(heading(t).strong for t in column.headings))
        else column
        for column in layout.columns
    )
    return replace(layout, columns=columns)
