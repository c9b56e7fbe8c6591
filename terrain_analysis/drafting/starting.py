"""``ta.draft``: where a draft starts from."""

from terrain_analysis.analysis.similar import without_models
from terrain_analysis.analysis.titles import bundled_ids
from terrain_analysis.drafting import arguments, headings
from terrain_analysis.drafting.editing import Draft, sheet_of
from terrain_analysis.drafting.medians import Medians
from terrain_analysis.drafting.opening import open_sheet
from terrain_analysis.drafting.sheet import AXES, EFFECTS, Sheet
from terrain_analysis.drafting.typical import fill
from terrain_analysis.model.charts import (
    Charts,
    Games,
    as_charts,
    bundled_charts,
    library_charts,
    one_game,
    rows,
)
from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.schema import empty_tables
from terrain_analysis.rules.naming import Names, words

_TERRAINS = ("Clear", "Woods", "Rough", "Mountain", "Marsh", "Town", "City", "River", "Road")
_BEFORE_ENGINES = {"ancient", "medieval", "pike_and_shot", "horse_and_musket", "rifle_and_rail", "fantasy"}


def draft(
    game: Charts | str | None = None,
    *,
    typical: Games | None = None,
    terrains: Names = None,
    units: Names = None,
    weathers: Names = None,
    name: str | None = None,
    title: str | None = None,
) -> Draft:
    """Start a draft: from one ``game``, from what the ``typical`` games charge, or from a blank template.

    ``terrains``, ``units`` and ``weathers`` name the template's rows and columns. ``name`` is the draft's id,
    by default the game's with "-draft" added, so that the two can stand side by side.
    """
    if game is None:
        sources = [] if typical is None else _sources(typical)
        started = _template(terrains, _usual_units(sources) if units is None else units, weathers)
        if sources:
            fill(sheet := sheet_of(started).copy(), Medians(*sources))
            started = Draft(sheet)
        elif clear := sheet_of(started).facts["clear_terrain"]:
            started = started.set(clear, "1", weather="dry").set(clear, "NE", table="combat")
    elif any(option is not None for option in (typical, terrains, units, weathers)):
        raise ChartError(
            "A draft starts from a game or from a template, not both. Leave the game out, "
            "or change the draft afterwards with add_terrain, add_unit and the like."
        )
    else:
        started = game if isinstance(game, Draft) else Draft(open_sheet(one_game(game)))
    return started.set_game(name=name, **({} if title is None else {"title": title}))


def _sources(typical: Games) -> list[Charts]:
    """The games; and after a part of the library the whole of it, for what that part does not have."""
    games = without_models(as_charts(typical))
    if not len(games):
        raise ChartError("typical= has no games. Give at least one.")
    if set(games) <= set(bundled_charts()) or not set(games) <= bundled_ids():
        return [games]
    return [games, without_models(library_charts())]


def _usual_units(sources: list[Charts]) -> Names:
    """Games of the library from before the engine get cavalry."""
    eras = {row["era"] for games in sources[:-1] for row in rows(games, "games")}
    return ("Foot", "Cavalry") if eras and eras <= _BEFORE_ENGINES else ("Foot", "Motorized")


def _template(terrains: Names, units: Names, weathers: Names) -> Draft:
    sheet = Sheet("draft", empty_tables(), {(table, axis): [None] for table in EFFECTS for axis in AXES})
    sheet.add("games", title="Terrain Effects Chart")
    sheet.add("weathers", name="dry", weather_class="dry", representative=True)
    if named := words(weathers, "weathers"):
        first = arguments.new_name("weather", named[0], ())
        dry = next((name for name in named if "dry" in headings.classes_called("weather", name)), first)
        sheet.tables["weathers"][0].update(weather=dry, name=dry)
        sheet.headings["movement", "weather"] = [dry]
        named.remove(dry)
    columns = words(units, "units")
    sheet.headings["movement", "unit"] = [] if columns else [None]
    started = Draft(sheet)
    for unit in columns:
        started = started.add_unit(unit)
    for weather in named:
        started = started.add_weather(weather)
    for terrain in words(terrains, "terrains") or _TERRAINS:
        started = started.add_terrain(terrain)
    return started
