"""The chances of a game's own weathers, from a weather table or a dict."""

from collections.abc import Mapping
from fractions import Fraction
from math import isfinite
from numbers import Real

from terrain_analysis.model.dice_tables.weather import Period, WeatherTable
from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.figures import exact
from terrain_analysis.model.names import fold
from terrain_analysis.model.schema import Row
from terrain_analysis.model.vocabulary import weather_class
from terrain_analysis.rules.game import Game
from terrain_analysis.rules.naming import heading_rows

Sky = WeatherTable | Mapping[str, float | Fraction]
_ROUNDING = Fraction(2, 100)


def rolled(sky: Sky, period: Period, after: str | None) -> dict[str, Fraction]:
    """The chance of each weather that can occur, by the table's names."""
    if isinstance(sky, WeatherTable):
        return sky.chances(period, after if sky.remembers else None)
    for name, chance in sky.items():
        if not isinstance(name, str) or not isinstance(chance, Real) or not isfinite(chance) or chance < 0:
            raise ChartError(f"A dict of weather gives each name its chance, not {name!r}: {chance!r}.")
    weights = {name: exact(chance) for name, chance in sky.items() if chance}
    total = sum(weights.values())
    # Whole numbers are weights, such as the faces of a die or percentages.
    if not total or (abs(total - 1) > _ROUNDING and any(each.denominator > 1 for each in weights.values())):
        raise ChartError(f"The chances of the weathers add up to {float(total):g}. Make that 1.")
    return {name: weight / total for name, weight in weights.items()}


def chart_weather(game: Game, sky: Sky, name: str, treat_as: Mapping[str, str] | None) -> Row:
    """The game's weather for one that is rolled: by name, or else by class."""
    if treat_as is not None and not isinstance(treat_as, Mapping):
        raise ChartError(f"treat_as takes a dict such as {{'Overcast': 'Dry'}}, not {treat_as!r}.")
    names = sky.names_of(name) if isinstance(sky, WeatherTable) else [name]
    given = [str(new) for old, new in (treat_as or {}).items() if fold(str(old)) in map(fold, names)]
    names = given or names
    classes = [kind for kind in map(weather_class, names) if kind not in (None, "other")]
    for word in (*names, *classes):
        if found := heading_rows(game.weathers, "weather", word or ""):
            return found[0]
    own = ", ".join(dict.fromkeys(row["name"] for row in game.weathers))
    raise ChartError(
        f"The weather {names[0]} matches none in {game.id}, which has {own}. "
        f"Say which it counts as: treat_as={{{name!r}: {game.weathers[0]['name']!r}}}."
    )


def chances_in_words(chances: Mapping[str, Fraction]) -> str:
    return ", ".join(f"{name} {float(chance):.0%}" for name, chance in chances.items())
