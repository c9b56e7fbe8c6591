"""Random charts whose right values are known, set out in random layouts."""

import random
from dataclasses import dataclass, field
from itertools import product

HEXES = ["Woods", "Marsh", "Rough", "Town", "Orchard", "Mountain", "Jungle", "Village", "Hills", "Desert"]
HEXSIDES = ["Stream", "Minor River", "Escarpment"]
UNITS = [
    ["Infantry", "Cavalry", "Artillery"],
    ["Leg", "Tracked", "Wheeled"],
    ["Foot", "Horse"],
    ["Non-Mot", "Mot"],
    [""],
]
WEATHERS = [[""], [""], ["Dry", "Mud"], ["Summer", "Winter"], ["Dry", "Mud", "Snow"]]
CORNERS = ["Terrain", "Terrain Type", "TERRAIN"]
MOVEMENT = ["Movement Cost", "MP Cost", "Movement", "Movement Points"]
COMBAT = ["Combat", "Combat Effect", "Effect on Combat"]
ABOVE = [[], ["Terrain Effects Chart"], ["Road to Vilna", "Terrain Effects Chart"]]
BELOW = [[], ["A unit may always move one hex, whatever it costs."], ["P = Prohibited; NE = No effect"]]
COMBAT_STYLES = [
    lambda n: (f"-{n} DRM", "drm", -n),
    lambda n: (f"Add {n} to the die roll", "drm", n),
    lambda n: (f"{n}L", "shift", -n),
    lambda n: (f"Shift {n} left", "shift", -n),
    lambda n: (f"Defender x{n + 1}", "defense_multiplier", n + 1),
    lambda n: (f"Attacker {['halved', 'quartered'][n - 1]}", "attack_multiplier", 0.5**n),
]


@dataclass
class Chart:
    """``moves`` and ``fights`` hold (text, kind, value)."""

    chance: random.Random
    terrains: list
    units: list
    weathers: list
    moves: dict = field(default_factory=dict)
    fights: dict = field(default_factory=dict)

    @property
    def expected(self):
        moves = {("movement", *key): cell[1:] for key, cell in self.moves.items()}
        return moves | {("combat", terrain, "", ""): cell[1:] for terrain, cell in self.fights.items()}

    def pick(self, choices):
        return self.chance.choice(choices)

    def costs(self, terrain, weathers=None):
        return [self.moves[terrain, u, w][0] for w, u in product(weathers or self.weathers, self.units)]


def random_chart(seed):
    chance = random.Random(seed)
    hexsides = chance.sample(HEXSIDES, chance.randint(0, 2))
    terrains = ["Clear", *chance.sample(HEXES, chance.randint(3, 6)), "Road", *hexsides]
    chart = Chart(chance, terrains, chance.choice(UNITS), chance.choice(WEATHERS))
    suffix, half = chance.choice(["", "", " MP"]), chance.choice(["1/2", "½", "0.5"])
    barred, nothing = chance.choice(["P", "Prohibited"]), chance.choice(["NE", "No effect", "None"])
    style = chance.choice(COMBAT_STYLES)
    for key in product(terrains, chart.units, chart.weathers):
        cost = 1 if key[0] == "Clear" else chance.randint(1, 5)
        if key[0] == "Road":
            chart.moves[key] = (half + suffix, "cost", 0.5)
        elif cost == 5:
            chart.moves[key] = (barred, "prohibited", None)
        else:
            sign, kind = ("+", "extra") if key[0] in hexsides else ("", "cost")
            chart.moves[key] = (f"{sign}{cost}{suffix}", kind, cost)
    for terrain in terrains:
        open_ground = terrain in ("Clear", "Road")
        chart.fights[terrain] = (nothing, "none", None) if open_ground else style(chance.randint(1, 2))
    return chart


def _one_line_headings(chart, weathers):
    return [" ".join(filter(None, pair)) or "Movement" for pair in product(weathers, chart.units)]


def down(chart):
    head = [chart.pick(CORNERS), *_one_line_headings(chart, chart.weathers), chart.pick(COMBAT)]
    return [("", [head, *([t, *chart.costs(t), chart.fights[t][0]] for t in chart.terrains)], {})]


def grouped(chart):
    """Units under a merged heading: the weather, or the word for movement."""
    count = len(chart.units)
    if count == 1:
        return down(chart)
    groups = [weather or chart.pick(MOVEMENT) for weather in chart.weathers]
    upper = [chart.pick(CORNERS), *(text for g in groups for text in [g] + [""] * (count - 1)), "Combat"]
    lower = ["", *chart.units * len(groups), ""]
    spans = {(0, 1 + n * count): (1, count) for n in range(len(groups))}
    return [("", [upper, lower, *down(chart)[0][1][1:]], spans)]


def across(chart):
    return [("", [list(column) for column in zip(*down(chart)[0][1], strict=True)], {})]


def _combat_table(chart):
    rows = [["Terrain", chart.pick(COMBAT)], *([t, chart.fights[t][0]] for t in chart.terrains)]
    return "Combat", rows, {}


def long_form(chart):
    """A row for each terrain, unit and weather."""
    used = [True, any(chart.units), any(chart.weathers)]
    head = ["Terrain", chart.pick(["Unit", "Unit Type", "Arm"]), chart.pick(["Weather", "Season"])]
    rows = [[*head, chart.pick(MOVEMENT)], *([*key, cell[0]] for key, cell in chart.moves.items())]
    rows = [[text for text, kept in zip(row, [*used, True], strict=True) if kept] for row in rows]
    return [("Movement", rows, {}), _combat_table(chart)]


def blocks(chart):
    """A table for each weather, under its name, and one for combat."""
    head = ["Terrain", *_one_line_headings(chart, [""])]
    tables = [
        (weather or "Movement", [head, *([t, *chart.costs(t, [weather])] for t in chart.terrains)], {})
        for weather in chart.weathers
    ]
    return [*tables, _combat_table(chart)]


LAYOUTS = [down, grouped, across, long_form, blocks]
