"""Whether a column is movement, combat or something else: by its heading, its table's title and its cells."""

from collections import Counter
from itertools import groupby

from terrain_analysis.model.vocabulary import CATCH_ALL, unit_classes
from terrain_analysis.notation.words import roles_in
from terrain_analysis.reading.layout.looks import Looks, guess_role, is_named, looks_of
from terrain_analysis.reading.layout.neighbours import join_alike, join_between
from terrain_analysis.reading.layout.table import Chart, Doubt, Field, Reading, filled, share
from terrain_analysis.reading.layout.words import (
    LONGEST_LABEL,
    cell_is,
    heading,
    is_section,
    is_unit,
    unit_in,
    weather_in,
    words,
)


def _label_role(chart: Chart, field: Field, reading: Reading) -> str | None:
    """key or section, for a column that labels the rows."""
    cells = chart.table.sample(field.at)
    texts = {cell.text for cell in cells if cell.text}
    said = heading(field.headings[-1] if field.headings else "")
    if share([bool(reading.is_name(t) or unit_in(t) or weather_in(t)) for t in texts]) < 0.6:
        return None
    specific = said.role or said.label or said.weather
    if said.tags & {"unit_key", "weather_key", "units"} and not specific:
        return "key"
    before, repeats = field.at < chart.names.at, len(texts) < len(cells)
    if (
        repeats
        and not said.role
        and share([is_section(text) and not weather_in(text) for text in texts]) > 0.6
    ):
        return "section"
    of_units = share([bool(unit_in(text)) for text in texts]) > 0.6
    names = [cell.text for cell in chart.table.sample(chart.names.at)]
    if (of_units and len(set(names)) * 2 <= len(names)) or (not said.role and _comes_round(chart, field)):
        others = [weather_in(text) or (heading(text).known and heading(text).role) for text in texts]
        field.by_unit = share(list(map(bool, others))) < 0.5
        return "key"
    if specific:
        return None
    # Words such as Base and Feature only sort the terrains.
    names = [cell.text for cell in chart.table.sample(chart.names.at)]
    sorts = (
        len(set(names)) == len(names) and all(names) and not any(unit_in(t) or weather_in(t) for t in texts)
    )
    if share([bool(heading(text).known or weather_in(text)) for text in texts]) > 0.6:
        if sorts and not any(heading(text).role for text in texts):
            return None
        return "key"
    if before:
        return "section" if repeats else None
    return "key" if _qualifies_names(chart, field) else None


def _numbers_rows(chart: Chart, field: Field) -> bool:
    """1, 2, 3 and so on, before the names."""
    texts = [cell.text for cell in chart.table.sample(field.at)]
    counts = any(texts == [str(n) for n in range(first, first + len(texts))] for first in (0, 1))
    return counts and field.at < chart.names.at and len(texts) > 2 and not heading(field.heading).role


def _holds_exceptions(chart: Chart, field: Field) -> bool:
    """Exceptions such as "Cavalry 3, Artillery P", straight after the costs."""
    left = chart.fields[max(chart.fields.index(field) - 1, 0)]
    if left.role != "movement" or not cell_is(field.heading, "exceptions"):
        return False
    said = [set(roles_in(cell.text[:LONGEST_LABEL])) for cell in filled(chart.table.sample(field.at))]
    return share(["unit" in roles and not roles & {"attacker", "defender", "topic"} for roles in said]) > 0.6


def _comes_round(chart: Chart, field: Field) -> bool:
    """Whether each terrain has several rows, and the same few labels of this column tell them apart."""
    rows: Counter[tuple[str, str]] = Counter()
    name = label = ""
    for own, cell in zip(chart.table.sample(chart.names.at), chart.table.sample(field.at), strict=True):
        name, label = own.text or name, cell.text or (label if field.at < chart.names.at else "")
        rows[name, label] += 1
    names, labels = ({pair[side] for pair in rows} for side in (0, 1))
    keys = [each for each in chart.fields if each.role == "key"]
    told_apart = len(rows) == rows.total() or (not keys and len(rows) >= 2 * len(names))
    return told_apart and len(rows) >= 1.5 * len(names) and len(rows) >= 1.5 * len(labels)


def _qualifies_names(chart: Chart, field: Field) -> bool:
    """Minor and Major, in the column after River."""
    names, texts = ([cell.text for cell in chart.table.column(at)] for at in (chart.names.at, field.at))
    if field.at != chart.names.at + 1 or any(len(text.split()) > 4 for text in texts):
        return False
    unheaded = field.headings in ([], chart.names.headings)
    return len(set(filter(None, names))) < len(names) or (unheaded and not all(texts))


def _by_heading(field: Field, content: Looks, reading: Reading) -> bool:
    """The lowest heading that names a role gives it, but a stated role outranks a hint such as "bonus"."""
    said = [heading(text) for text in reversed(field.headings)]
    if field.headings and not said[0].role and not is_named(field, depth=1):
        said.insert(0, heading(reading.spelled_out(field.headings[-1])))
    if not any(each.role for each in said):
        # A word or a phrase that wrapped onto a second row.
        joined = heading("".join(field.headings))
        said = [joined if joined.role else heading(" ".join(field.headings))]
    if len(said) > 1 and field.headings[-1] == "AP" and said[-1].tags & {"combat", "cover", "subject"}:
        # Under a heading about combat it is armour-piercing, and not action points.
        del said[0]
    best = next((each for each in said if each.strong), next((each for each in said if each.role), None))
    if best is None or best.role is None:
        return False
    field.role, field.stated = best.role, True
    has_figures = content.costs + content.combat + content.zeros > 0 and content.answers < 0.5
    # Charge and Supply may be a way of moving and a unit.
    unit_like = "subject" in best.tags or (best.role == "property" and is_unit(field.headings[-1]))
    if unit_like and best is not said[-1] and said[-1].role == "movement":
        field.role = "movement"
    elif "cover" in best.tags and not best.strong and content.values > 0.6 and has_figures:
        field.role, field.stated = "combat", content.combat > 0
    elif not best.strong and best.role != "property":
        field.role, field.stated = content.says or best.role, False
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


def _follows_weather(chart: Chart, field: Field) -> bool:
    """Mud, with its +1 and -1, beside the costs in dry weather."""
    left = chart.fields[max(chart.fields.index(field) - 1, 0)]
    return left.role == "movement" and all(weather_in(each.heading) for each in (left, field))


def _leads_to(chart: Chart, role: str) -> bool:
    """Whether the prose just above speaks of movement or of combat, and not of the other."""
    prose = [note.cell.text[:1000] for note in chart.table.above[-3:]]
    if role == "combat":
        # Battle and Attack are common in the names of games.
        prose = [text for text in prose[-1:] if text.endswith((".", ":")) and len(text.split()) > 5]
    tags = {word.tag.replace("weak_movement", "movement") for text in prose for word in words(text)}
    return tags & {"movement", "combat"} == {role}


def _against_first_sight(chart: Chart, field: Field, content: Looks, peers: float) -> str | None:
    """The role of a unit's column whose surroundings say more than its cells."""
    taken = {each.role for each in chart.effects if each.stated}
    if not is_named(field) or content.values < 0.5:
        return None
    if content.says == "combat" and content.costs >= 0.4 and "combat" in taken:
        # Rows that have lost a merge bring their combat entries under a unit's heading.
        return "movement"
    if content.says or title_role(chart.titles):
        return None
    left = chart.fields[max(chart.fields.index(field) - 1, 0)]
    carries_on = left.role == "combat" and not left.stated and is_named(left) and not content.costs
    return "combat" if carries_on or (peers == 1 and not taken and _leads_to(chart, "combat")) else None


def _follow_title(field: Field, role: str, chart: Chart) -> None:
    """A title cannot vouch for each of several columns that have no headings."""
    if field.headings or len(chart.fields) == 2:
        field.role = role
    else:
        guess_role(field, role, chart)


def _by_cells(chart: Chart, field: Field, content: Looks, peers: float) -> None:
    """``peers`` is the share of such bare columns that are headed by a known unit or weather."""
    named, titled = is_named(field), title_role(chart.titles)
    taken = {each.role for each in chart.effects if each.stated}
    figures = content.values >= 0.5 and content.answers < 0.5
    like_costs = figures and content.costs >= 2 * content.combat and content.costs > 0
    plain = not any(heading(text).label for text in field.headings)
    if content.says and (named or (content.says not in taken and (plain or figures))):
        field.role = content.says
    elif titled == "movement" and named and content.combat > 0.5:
        guess_role(field, "combat", chart)
    elif titled == "combat" and named and like_costs and taken == {"combat"}:
        guess_role(field, "movement", chart)
    elif titled and (named or (figures and titled not in taken)):
        _follow_title(field, titled, chart)
    elif like_costs and (named or peers > 0.5 or (peers == 0.5 and "movement" not in taken)):
        field.role = "movement"
    elif figures and _follows_weather(chart, field):
        guess_role(field, "movement", chart)
    elif named and figures and taken == {"combat"} and not content.lowers:
        # x2 is a factor on the cost, where combat has a column of its own and movement has none.
        guess_role(field, "movement", chart)
    elif content.says and (figures or content.says not in taken):
        guess_role(field, content.says, chart)
    elif figures and content.combat >= 0.25 and (named or "combat" not in taken):
        guess_role(field, "movement" if _leads_to(chart, "movement") and not taken else "combat", chart)
    elif (named and figures) or ("movement" not in taken and (like_costs or (named and peers >= 0.5))):
        guess_role(field, "movement", chart)
    elif not chart.table.head and {each.role for each in chart.effects} == {"movement"}:
        guess_role(field, "combat", chart)


def assign_roles(chart: Chart, reading: Reading) -> None:
    bare = []
    # "Other" is a unit only beside other units.
    has_units = sum(map(is_named, chart.fields)) > 1
    for field in chart.fields:
        if field is chart.names:
            continue
        content = looks_of(chart, field, reading)
        if role := _label_role(chart, field, reading):
            field.role = role
        elif _numbers_rows(chart, field):
            field.stated = True
        elif _holds_exceptions(chart, field):
            field.role, field.excepts = "movement", True
        elif _by_heading(field, content, reading):
            if not field.stated:
                _weigh_hint(chart, field, content)
        elif has_units or unit_classes(field.heading) != CATCH_ALL:
            bare.append((field, content))
    peers = share([is_named(field) for field, content in bare if content.values >= 0.3 or is_named(field)])
    for field, content in bare:
        if role := _against_first_sight(chart, field, content, peers):
            guess_role(field, role, chart)
        else:
            _by_cells(chart, field, content, peers)
    figures = [field for field, content in bare if content.values >= 0.5]
    join_between(chart, figures)
    _doubt_strangers(chart, reading)
    _keep_groups_together(chart)
    _set_prices_aside(chart)
    join_alike(chart, figures, reading, title_role(chart.titles))


def _keep_groups_together(chart: Chart) -> None:
    """In a table about combat, Move and Dug In under "Target posture" are subjects, as Fire is."""
    if title_role(chart.titles) != "combat":
        return
    for top, fields in groupby(chart.fields, key=lambda field: field.headings[:-1]):
        said, group = heading(" ".join(top)), list(fields)
        strange = said.label and not (said.role or said.weather or is_unit(said.label))
        if strange and any(field.role == "combat" for field in group):
            for field in group:
                if field.role == "movement" or (field.role == "property" and not field.stated):
                    field.role, field.doubt = "combat", None


def _doubt_strangers(chart: Chart, reading: Reading) -> None:
    """Among the costs of known units, a column with a strange heading must look as they do."""
    moves = [field for field in chart.effects if field.role == "movement"]
    units = [field for field in moves if is_named(field, depth=1)]
    for field in moves if len(units) > 1 else []:
        lowest = heading(field.headings[-1] if field.headings else "")
        if field in units or lowest.role or lowest.weather:
            continue
        own = looks_of(chart, field, reading)
        if own.zeros > max(looks_of(chart, unit, reading).zeros for unit in units) + 0.3:
            if own.costs or any(each.role == "combat" for each in chart.effects):
                field.role, field.doubt = "property", None
            else:
                guess_role(field, "combat", chart)
        elif not field.stated and not units[0].at < field.at < units[-1].at:
            guess_role(field, "movement", chart)


def _is_bare_cost(field: Field) -> bool:
    return bool(field.headings) and all(heading(text).tags == {"weak_movement"} for text in field.headings)


def _set_prices_aside(chart: Chart) -> None:
    """Beside a column that is plainly movement, a bare Cost is a price."""
    moves = [field for field in chart.effects if field.role == "movement"]
    said = [heading(field.heading) for field in moves]
    if len(moves) == 2 and any("movement" in each.tags and not (each.label or each.weather) for each in said):
        for field in filter(_is_bare_cost, moves):
            field.role, field.stated, field.doubt = "property", False, None


def doubt_prices(charts: list[Chart]) -> None:
    """Where one table says that its costs are movement, another's bare Cost may be that of building."""
    told = False
    for chart in charts:
        moves = [field for field in chart.effects if field.role == "movement"]
        titled = title_role(chart.titles) == "movement"
        lone = told and not titled and len(moves) == 1 and _is_bare_cost(moves[0])
        if lone and all(cell.text.isdigit() for cell in filled(chart.table.column(moves[0].at))):
            guess_role(moves[0], "movement", chart)
        told = told or titled or not all(map(_is_bare_cost, moves))


def doubt_extra_tables(charts: list[Chart]) -> None:
    """A later table of figures by unit, under a title that is not understood, may be about anything."""
    priced: set[str] = set()
    for chart in charts:
        moves = [field for field in chart.effects if field.role == "movement"]
        names = {cell.text for cell in filled(chart.table.column(chart.names.at))}
        explained = chart.unit or chart.weather or title_role(chart.titles) or not chart.titles
        if len(names & priced) * 2 > len(names) and not explained:
            for field in moves:
                if not (field.stated or field.weather or field.doubt):
                    guess_role(field, "movement", chart)
        priced |= names if moves else set()


def report_unread(chart: Chart, reading: Reading) -> None:
    """A column of figures under a heading that says nothing may be a unit's costs."""
    for field in chart.fields:
        if field.role != "property" or field.stated or title_role(chart.titles) == "property":
            continue
        cells = filled(chart.table.sample(field.at))
        if len(cells) > 1 and share([cell.text.lstrip("+-")[:1].isdigit() for cell in cells]) > 0.5:
            message = (
                f"The column {field.heading!r} holds figures, but was kept as a property. "
                "If it is about movement or combat, give it that role."
            )
            head = filled([row[field.at] for row in chart.table.head])
            reading.find(Doubt("unread_column", message), (head or cells[:1])[-1], "note")


def _weigh_hint(chart: Chart, field: Field, content: Looks) -> None:
    """A bare "Modifier" takes the title's role; beside a strange word ("Luck bonus") it is only a guess."""
    titled = title_role(chart.titles)
    grouped = any(other is not field and other.headings[:1] == field.headings[:1] for other in chart.fields)
    strange = any(heading(text).label for text in field.headings) and not (
        is_named(field) or grouped or content.says
    )
    if (strange and content.values < 0.5) or not (content.values or content.says):
        field.role = "property"
    elif titled and field.role == "combat" and not content.says:
        field.role = titled
    elif strange or "cover" in heading(field.heading).tags:
        guess_role(field, field.role, chart)
    field.stated = field.doubt is None
