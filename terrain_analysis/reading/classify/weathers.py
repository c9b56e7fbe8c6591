"""The class of each weather, and the weather that represents each class."""

from terrain_analysis.model.names import alternatives
from terrain_analysis.model.schema import Row, Tables
from terrain_analysis.model.vocabulary import vocabulary, weather_class
from terrain_analysis.reading.classify.guesses import grouped, mean_cost, plainness, report, respelt

_MILDEST_FIRST = ("other", "frost", "mud", "snow")


def classify_weathers(tables: Tables) -> None:
    movement = grouped(tables["movement"], "weather")
    printed = grouped(tables["movement"] + tables["combat"], "weather")
    weathers = [
        _row(weather, name, weather_class(name) or whole)
        for weather in printed
        for whole in [weather_class(weather) or _guess_class(tables, weather)]
        for name in dict.fromkeys(alternatives(weather))
    ]
    if not any(row["weather_class"] == "dry" for row in weathers):
        _supply_dry(tables, weathers, movement)

    def rank(row: Row) -> tuple[float, int]:
        plainest = vocabulary("weather")["plainest"].get(row["weather_class"], "")
        return plainness(row["name"], plainest, "weather"), -len(movement.get(row["weather"], []))

    for rivals in grouped(weathers, "weather_class").values():
        min(rivals, key=rank)["representative"] = True
    tables["weathers"] = weathers


def _row(weather: str | None, name: str, found: str) -> Row:
    return {"weather": weather, "name": name, "weather_class": found, "representative": False}


def _guess_class(tables: Tables, weather: str) -> str:
    near = respelt(weather, "weather")
    if found := weather_class(near):
        message = (
            f"The weather {weather!r} is classed as {found}, because it looks like {near!r}. "
            "If that is wrong, set its class in a profile."
        )
        report(tables, "weather_class_guessed", message, weather=weather)
    return found or "other"


def _has_ordinary_figures(tables: Tables, movement: dict[str, list[Row]]) -> bool:
    """Whether the weathers are exceptions to figures that name none, as in "2 (3 in mud)"."""
    general = {row["terrain"] for row in tables["movement"] if not row.get("weather")}
    special = {row["terrain"] for rows in movement.values() for row in rows}
    return 2 * len(special & general) >= len(special)


def _supply_dry(tables: Tables, weathers: list[Row], movement: dict[str, list[Row]]) -> None:
    if _has_ordinary_figures(tables, movement):
        weathers.insert(0, _row(None, "dry", "dry"))
        return
    mildest = min(
        (row for row in weathers if row["weather"] in movement),
        key=lambda row: (mean_cost(movement[row["weather"]]), _MILDEST_FIRST.index(row["weather_class"])),
    )
    if mildest["weather_class"] == "other":
        mildest["weather_class"] = "dry"
    else:
        weathers.insert(0, _row(mildest["weather"], "dry", "dry"))
    message = (
        f"No weather on the chart is known to be dry, so the mildest, {mildest['weather']!r}, stands in. "
        "To choose another, give it the class dry in a profile."
    )
    report(tables, "dry_weather_assumed", message, "warning", weather=mildest["weather"])
