"""The parts that every widget is built from."""

from terrain_analysis.widgets.kit.frame import Frame, given_charts, labelled, panel, row, stack
from terrain_analysis.widgets.kit.parts import (
    Clickable,
    Download,
    Picture,
    call,
    code,
    downloads,
    hint,
    table,
    variable,
)
from terrain_analysis.widgets.kit.pickers import (
    SEVERAL,
    Options,
    attacker_options,
    game_options,
    offer,
    pick_many,
    pick_one,
    picked,
    unit_options,
    weather_options,
)

__all__ = [
    "SEVERAL",
    "Clickable",
    "Download",
    "Frame",
    "Options",
    "Picture",
    "attacker_options",
    "call",
    "code",
    "downloads",
    "game_options",
    "given_charts",
    "hint",
    "labelled",
    "offer",
    "panel",
    "pick_many",
    "pick_one",
    "picked",
    "row",
    "stack",
    "table",
    "unit_options",
    "variable",
    "weather_options",
]
