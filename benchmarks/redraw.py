"""A change of control in the explorer, against plain matplotlib drawing a 20x10 annotated heat map.

Both end in a PNG. Every change asks a new question, and the explorer keeps no pictures.
"""

import io
import sys
from collections.abc import Callable
from functools import partial
from statistics import mean
from time import perf_counter
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from terrain_analysis.widgets import explorer

CHANGES = [
    ("Terrains", ("marsh",)),
    ("Units", ("foot", "wheeled")),
    ("Weathers", ("dry", "mud", "snow")),
    ("Baseline", "clear"),
    ("Terrains", ("clear", "woods", "hills")),
    ("", "Weather"),
    ("Weathers", (None,)),
    ("Games", ("barbarossa", "grand-europa")),
    ("", "Combat"),
    ("Terrains", ("town", "city")),
    ("Games", (None,)),
    ("", "Movement"),
]
"""A control's label and its new value. The buttons for the view have no label."""
WIDEST = [
    ("Terrains", (None,)),
    ("Units", (None,)),
    ("Weathers", (None,)),
    ("Baseline", "clear"),
    ("", "Weather"),
    ("", "Combat"),
    ("", "Movement"),
]
"""Every terrain of every game: the largest pictures that the explorer draws."""


def heat_map() -> None:
    costs = np.random.default_rng(0).integers(1, 9, (20, 10))
    figure = Figure()
    ax = figure.subplots()
    ax.imshow(costs, aspect="auto")
    ax.set_xticks(range(10), [f"unit {number}" for number in range(10)])
    ax.set_yticks(range(20), [f"terrain {number}" for number in range(20)])
    for (row, column), cost in np.ndenumerate(costs):
        ax.text(column, row, str(cost), ha="center", va="center")
    figure.savefig(io.BytesIO(), format="png")


def inside(widget: Any) -> list[Any]:
    return [widget, *(found for child in getattr(widget, "children", ()) for found in inside(child))]


def seconds(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return perf_counter() - start


def measure(changes: list[tuple[str, Any]] = CHANGES) -> float:
    """The mean time of a redraw over that of the heat map, timed in turns."""
    widgets = inside(explorer())
    controls = {widget.description: widget for widget in widgets if hasattr(widget, "options")}
    (picture,) = [widget for widget in widgets if getattr(widget, "format", None) == "png"]
    heat_map()  # Fonts load on first use, as they just have for the explorer.
    redraws, heat_maps = [], []
    for label, value in changes:
        before = picture.value
        redraws.append(seconds(partial(setattr, controls[label], "value", value)))
        if picture.value == before:
            raise RuntimeError(f"Setting {label or 'the view'} to {value} drew nothing new.")
        heat_maps.append(seconds(heat_map))
    return mean(redraws) / mean(heat_maps)


if __name__ == "__main__":
    ratios = {"A redraw": measure(), "A redraw of every terrain": measure(WIDEST)}
    for name, ratio in ratios.items():
        print(f"{name} takes {ratio:.2f} times as long as the heat map. It must be under 1.")
    sys.exit(max(ratios.values()) >= 1)
