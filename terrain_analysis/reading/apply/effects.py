"""From listings to the rows of ``terrains``, ``properties``, ``movement`` and ``combat``."""

from collections import defaultdict

from terrain_analysis.model.layout import EFFECT_ROLES, ColumnLayout, Doubt
from terrain_analysis.model.names import listed
from terrain_analysis.model.schema import Row
from terrain_analysis.notation import Column, Effect, Entry, Sharers, read_column
from terrain_analysis.reading.apply.entries import (
    Place,
    close_impassable,
    doubt_dashes,
    once_where_merged,
    one_spelling,
)
from terrain_analysis.reading.apply.listing import Content, Listing
from terrain_analysis.reading.apply.output import Output
from terrain_analysis.reading.tables.table import Unplaced
from terrain_analysis.reading.tables.words import (
    cell_is,
    heading,
    last_parenthesis,
    one_line,
    title_role,
    unglued,
    weather_in,
)


def add_terrains(listings: list[Listing], output: Output) -> None:
    """Also gives a terrain one spelling where joined tables differ in case or punctuation."""
    terrains: dict[str, Row] = {}
    for listing in listings:
        name = listing.name
        key = name.terrain.casefold().replace("-", " ").replace(" /", "/").replace("/ ", "/")
        row = terrains.setdefault(
            key, {"terrain": name.terrain, "marks": None, "source": listing.cell.source}
        )
        name.terrain = row["terrain"]
        row["marks"] = ",".join(dict.fromkeys([*listed(row["marks"]), *name.marks])) or None
        row["section"] = row.get("section") or listing.section or None
        row["placement"] = row.get("placement") or listing.placement
    output.tables["terrains"] = list(terrains.values())


def _role(listing: Listing, column: ColumnLayout) -> str:
    """A row's label gives the role, unless the column's own heading does."""
    if not listing.role or column.role not in (*EFFECT_ROLES, "property"):
        return column.role
    return column.role if any(heading(text).strong for text in column.headings) else listing.role


def add_properties(listings: list[Listing], output: Output) -> None:
    found: dict[tuple[str, str, str], str] = {}
    for listing in listings:
        terrain = listing.name.terrain
        for name, value in listing.name.properties.items():
            found.setdefault((terrain, name, value), listing.cell.source)
        for at, (column, cell) in enumerate(zip(listing.layout.columns, listing.row, strict=True)):
            if cell.text and _role(listing, column) == "property":
                scope = ", ".join(filter(None, (listing.unit, listing.weather or listing.layout.weather)))
                name = (column.heading or f"Column {at + 1}") + (f" ({scope})" if scope else "")
                if listing.titles and title_role(listing.titles[-1:]) == "property":
                    name = f"{listing.titles[-1]} / {name}"
                found.setdefault((terrain, name, one_line(cell.text)), cell.source)
    output.tables["properties"] = [
        {"terrain": terrain, "property": name, "value": value, "source": source}
        for (terrain, name, value), source in found.items()
    ]


def _section(listing: Listing) -> str:
    """The label over the row, with any of its own cells that says how it is charged: "added to the hex"."""
    pairs = zip(listing.layout.columns, listing.row, strict=True)
    texts = (cell.text for column, cell in pairs if column.role == "property")
    return " ".join([listing.section, *(text for text in texts if cell_is(text, "added"))]).strip()


def _read(places: list[Place], output: Output) -> None:
    """Read the cells a column at a time, since a column's other cells settle what a dash or a 0 means."""
    columns: dict[tuple[int, str], list[Place]] = defaultdict(list)
    for place in places:
        if isinstance(place.content.cell, Unplaced) or not place.content.text:
            doubt = place.content.cell.doubt
            code = "unplaced_row" if place.content.text else "doubtful_text"
            place.effects = [Effect(place.role, "unknown", status="unknown", code=code, doubt=doubt)]
        else:
            columns[id(place.column), place.role].append(place)
    for (_, role), own in columns.items():
        column, titles = own[0].column, own[0].listing.titles
        entries = tuple(
            Entry(each.content.text, each.listing.name.terrain, _section(each.listing)) for each in own
        )
        # A heading that is only a figure, such as "50%", names the column and says nothing of its notation.
        headings = [unglued(text) for text in [*column.headings, *titles] if any(map(str.isalpha, text))]
        whole = Column(role, " / ".join(headings), entries, Sharers(column.shared_by, column.shared_between))
        for place, effects in zip(own, read_column(whole, output.legend), strict=True):
            place.effects = effects


def _scope(place: Place, effect: Effect) -> tuple[str, str, list[str]]:
    """The effect's unit, weather and conditions."""
    listing, column = place.listing, place.column
    own = effect.table == place.role
    unit = (
        " ".join(dict.fromkeys(filter(None, (column.unit if own else "", listing.unit))))
        or listing.layout.unit
    )
    weather = effect.weather or column.weather or listing.weather or listing.layout.weather
    # Normal is a weather only beside other weathers.
    among_weathers = sum(bool(weather_in(name)) for name in column.shared_by) > 1
    is_weather = (
        effect.unit and weather_in(effect.unit) and (among_weathers or not cell_is(effect.unit, "kinds"))
    )
    if effect.unit in column.shared_by and is_weather:
        weather = effect.unit
    elif effect.unit in column.shared_by and effect.unit not in unit.split("/"):
        unit = f"{unit} {effect.unit}".strip()
    elif effect.unit:
        unit = effect.unit
    conditions = listed(effect.condition)
    if "parenthesized" in conditions and (inner := last_parenthesis(weather)[1]):
        weather = inner
        conditions.remove("parenthesized")
    return unit, weather, [*filter(None, [listing.condition]), *conditions]


def _doubts(place: Place, effect: Effect) -> list[Doubt]:
    cell = place.content.cell
    doubts = [place.content.doubt, place.listing.doubt, None if place.listing.role else place.column.doubt]
    if effect.doubt:
        doubts.insert(0, Doubt(effect.code or "doubtful_cell", effect.doubt))
    if cell.doubt and cell.doubt != effect.doubt:
        doubts.append(Doubt("doubtful_text", cell.doubt))
    return [doubt for doubt in doubts if doubt]


def _row(place: Place, effect: Effect, output: Output, told: set[tuple[str, str, str]]) -> Row:
    unit, weather, conditions = _scope(place, effect)
    cell, doubts = place.content.cell, _doubts(place, effect)
    raw = cell.text or place.content.text
    where = {"terrain": place.listing.name.terrain, "unit": unit or None, "weather": weather or None}
    for doubt in doubts:
        if (key := (doubt.code, cell.source, place.listing.name.terrain)) not in told:
            told.add(key)
            severity = "error" if effect.status == "unknown" else "warning"
            output.find(doubt, cell, severity, table=effect.table, raw=raw, **where)
    return where | {
        "condition": ", ".join(conditions) or None,
        "primary": False,
        "kind": effect.kind,
        "value": effect.value,
        "marks": ",".join(dict.fromkeys([*effect.marks, *place.column.marks])) or None,
        "target": effect.target,
        "applies_to": effect.applies_to,
        "excepting": effect.excepting,
        "detail": effect.detail,
        "status": "inferred" if doubts and effect.status == "read" else effect.status,
        "raw": raw,
        "source": cell.source,
    }


def _add_rows(places: list[Place], output: Output) -> None:
    told: set[tuple[str, str, str]] = set()
    main: dict[tuple[str, str, str, str], tuple[tuple[bool, bool], Row]] = {}
    for place in places:
        for effect in place.effects:
            row = _row(place, effect, output, told)
            output.tables[effect.table].append(row)
            # The ordinary listing and the table's own column come first, wherever they are printed.
            rank = (bool(place.listing.condition), effect.table != place.role and not effect.unit)
            key = (effect.table, row["terrain"], row["unit"], row["weather"])
            if key not in main or rank < main[key][0]:
                main[key] = rank, row
    for _, row in main.values():
        row["primary"] = True


def add_effects(listings: list[Listing], output: Output) -> None:
    places = []
    for listing in listings:
        for at, (column, cell) in enumerate(zip(listing.layout.columns, listing.row, strict=True)):
            role = _role(listing, column)
            content = listing.contents.get(at) if column.role != "property" else Content(cell, cell.text)
            if role in EFFECT_ROLES and content and (content.text or content.cell.doubt):
                places.append(Place(listing, column, content, role, []))
                if content.cell.text or content.doubt:
                    output.roles[content.cell.source] = role
    places = once_where_merged(places)
    _read(places, output)
    close_impassable(places)
    doubt_dashes(places)
    one_spelling(places)
    _add_rows(places, output)
    priced = {place.listing.name.terrain for place in places}
    for terrain in output.tables["terrains"]:
        if terrain["terrain"] not in priced:
            message = (
                f"{terrain['terrain']} ({terrain['source']}) has no movement or combat entry. "
                "Fill in its cells, unless it is only a label."
            )
            output.find(Doubt("empty_row", message), terrain=terrain["terrain"], source=terrain["source"])
