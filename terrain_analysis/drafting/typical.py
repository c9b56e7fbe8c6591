"""What some games typically charge: medians of their ratios, rounded to figures that a chart would print."""

from math import floor, inf, log
from statistics import median, median_low

from terrain_analysis.analysis.combat import compare_combat
from terrain_analysis.analysis.movement import compare_movement
from terrain_analysis.analysis.pace import usual_allowance
from terrain_analysis.drafting.cells import write
from terrain_analysis.drafting.sheet import Scope, Sheet
from terrain_analysis.model.charts import Charts
from terrain_analysis.model.figures import figure
from terrain_analysis.model.schema import Row
from terrain_analysis.rules.game import game_of
from terrain_analysis.rules.naming import find_unit, terrains_printed

_SMALL_FIGURES = (1 / 4, 1 / 3, 1 / 2, 1, 1.5, 2)
_FACES = 10
ByGame = dict[str, float]


def fill(sheet: Sheet, games: Charts) -> None:
    """A cell that none of the games has a figure for stays empty."""
    moves, fights = (
        [{str(key): value for key, value in row.items()} for row in table.to_dict("records")]
        for table in (compare_movement(games), compare_combat(games, weather="dry"))
    )
    sheet.facts.update(die=f"d{_FACES}", defender_sign="+")
    for terrain in sheet.tables["terrains"]:
        kin = _kin(games, terrain)
        own = [row for row in moves if (row["game"], row["terrain"]) in kin]
        for column in sheet.columns("movement"):
            _enter(sheet, terrain["terrain"], column, _movement(sheet, terrain, column, own, moves, games))
        defended = _combat([row for row in fights if (row["game"], row["terrain"]) in kin])
        _enter(sheet, terrain["terrain"], Scope("combat", None, None), defended)
    _cap_routes(sheet)
    _allowances(sheet, moves, games)


def _allowances(sheet: Sheet, moves: list[Row], games: Charts) -> None:
    """In steps of dry clear ground, which costs 1 here. Without one, a map could show no turns."""
    said = []
    for heading in filter(None, sheet.headings["movement", "unit"]):
        own = [row for row in sheet.tables["units"] if row["unit"] == heading]
        steps = {}
        for row in moves:
            game, place = (
                game_of(games[row["game"]]),
                (row["terrain"], row["unit_class"], row["weather_class"]),
            )
            on_clear = place == (game.facts["clear_terrain"], own[0]["unit_class"], "dry") and row["cost"] > 0
            if on_clear and (points := usual_allowance(game, find_unit(game, row["unit_class"]))):
                steps[game.id] = float(points) / row["cost"]
        if steps:
            said.append(f"{heading}: {_listed(steps)}")
            for row in own:
                row["allowance"] = float(max(floor(median(steps.values()) + 0.5), 1))
    if said:
        sheet.facts["assumptions"] = (
            f"Allowances are medians, in hexes of dry clear ground. {'. '.join(said)}."
        )


def _cap_routes(sheet: Sheet) -> None:
    """The medians for a road and for clear ground come from different games, and may cross."""
    cells = sheet.cells("movement")
    for name in (name for name, row in sheet.terrains.items() if row["placement"] == "route"):
        for column, ground in cells[sheet.facts["clear_terrain"]].items():
            for row in cells[name].get(column, []):
                if ground[0]["value"] and (row["value"] or 0) > ground[0]["value"]:
                    said = f"{row['findings'][-1]['message']} Lowered from {row['raw']} to the cost of clear."
                    _enter(sheet, name, column, (ground[0]["raw"], said))


def _enter(sheet: Sheet, terrain: str, column: Scope, found: tuple[str, str] | None) -> None:
    if found:
        write(sheet, terrain, column, found[0])
        for row in sheet.cells(column.table, terrain)[terrain][column]:
            row["findings"] += ({"code": "typical_figure", "severity": "note", "message": found[1]},)


def _kin(games: Charts, terrain: Row) -> set[tuple[str, str]]:
    """In each game, the terrain of that name, or else all of its class that lie as it does."""
    found = set()
    for game in (game_of(games[name]) for name in games):
        alike = [
            name
            for name, row in game.terrains.items()
            if row["placement"].replace("overlay", "hex") == terrain["placement"].replace("overlay", "hex")
        ]
        named = [name for name in terrains_printed(game, terrain["terrain"]) if name in alike]
        classed = [name for name in alike if game.terrains[name]["terrain_class"] == terrain["terrain_class"]]
        if terrain["terrain_class"] == "clear" and game.facts["clear_terrain"]:
            classed = [game.facts["clear_terrain"]]
        found |= {
            (game.id, name) for name in named or (classed if terrain["terrain_class"] != "other" else [])
        }
    return found


def _movement(
    sheet: Sheet, terrain: Row, column: Scope, own: list[Row], moves: list[Row], games: Charts
) -> tuple[str, str] | None:
    unit, weather = (
        next((row[f"{axis}_class"] for row in sheet.tables[f"{axis}s"] if row[axis] == heading), usual)
        for axis, heading, usual in (("unit", column.unit, "foot"), ("weather", column.weather, "dry"))
    )
    added = terrain["placement"] == "hexside"
    clear = [
        row for row in moves if added and row["terrain"] == game_of(games[row["game"]]).facts["clear_terrain"]
    ]

    def ratios(rows: list[Row], kind: str) -> ByGame:
        found: dict[str, list[float]] = {}
        for row in rows:
            ratio = inf if row["outcome"] == "prohibited" else row["vs_dry_clear"]
            if (row["unit_class"], row["weather_class"]) == (unit, kind) and ratio >= 0:
                found.setdefault(row["game"], []).append(ratio)
        return {game: _median(values) for game, values in found.items()}

    def charged(kind: str) -> ByGame:
        ground = ratios(clear, kind)
        return {game: ratio - ground.get(game, 0) for game, ratio in ratios(own, kind).items()}

    dry, now = charged("dry"), charged(weather)
    if not now or "other" in (unit, weather):
        return None
    what = "what it adds, in steps of dry clear ground" if added else "its cost over that of dry clear ground"
    value = _median(list((dry or now).values()))
    said = f"The median of {what}, for {unit} units: {_listed(dry or now)}."
    # Fewer games have weather. Their own change is put on the dry median, or mud might come out the cheaper.
    change = {
        game: now[game] - was if added else now[game] / was
        for game, was in dry.items()
        if game in now and (added or was) and was < inf
    }
    if weather != "dry" and change and value < inf:
        middle = _median(list(change.values()))
        value = value + middle if added else value * middle
        said += f" {'Plus' if added else 'Times'} the median change in {weather}: {_listed(change)}."
    elif weather != "dry":
        value, said = _median(list(now.values())), f"The median of {what}, in {weather}: {_listed(now)}."
    return _printed(value, added), said


def _combat(rows: list[Row]) -> tuple[str, str] | None:
    """Only die roll modifiers count: a shift or a multiplier has no honest match in one."""
    swings: dict[str, list[float]] = {}
    for row in rows:
        plain = (row["shift"], row["attack_multiplier"], row["defense_multiplier"]) == (0, 1, 1)
        if row["outcome"] == "allowed" and (plain or row["defender_drm"]) and abs(row["die_swing"]) >= 0:
            swing = abs(row["die_swing"]) * _FACES
            swings.setdefault(row["game"], []).append(swing if row["defender_drm"] >= 0 else -swing)
    if not swings:
        return None
    by_game = {game: median(values) for game, values in swings.items()}
    modifier = floor(median(by_game.values()) + 0.5)
    said = f"The median of the defender's modifiers, each as on a d{_FACES}: {_listed(by_game)}."
    return (f"{modifier:+} DRM" if modifier else "NE"), said


def _median(values: list[float]) -> float:
    """Prohibited is dearer than any cost, and is typical only where most games say so."""
    return median(values) if median(values) < inf else median_low(values)


def _listed(values: ByGame) -> str:
    return ", ".join(
        f"{game} {'P' if value == inf else f'{round(value, 2):g}'}" for game, value in values.items()
    )


def _printed(value: float, added: bool) -> str:
    if value == inf:
        return "P"
    if added or value > max(_SMALL_FIGURES) or value <= 0:
        whole = max(floor(value + 0.5), 0)
        return "NE" if not whole else f"+{whole}" if added else str(whole)
    return figure(min(_SMALL_FIGURES, key=lambda printed: abs(log(printed / value))))
