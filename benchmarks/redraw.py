"""The explorer and the library, each against something that its user waits for anyway.

A change of control is set against plain matplotlib drawing a 20x10 annotated heat map as a PNG. The explorer
has the whole library, every change asks a new question, and it keeps no pictures. Loading the library and its
first full comparison are set against importing pandas, each in a fresh process.
"""

import io
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from statistics import mean, median
from time import perf_counter
from typing import Any

import numpy as np
from matplotlib.figure import Figure

import terrain_analysis as ta
from terrain_analysis.widgets import kit

CHANGES = [
    ("Terrains", ("marsh",)),
    ("Units", ("foot", "wheeled")),
    ("Weathers", ("dry", "snow")),
    ("Baseline", "clear"),
    ("Terrains", ("hills",)),
    ("Era", "ww2"),
    ("Level", "operational"),
    ("Era", None),
    ("Level", None),
    ("Games", ("barbarossa", "grand-europa")),
]
"""In the view that the explorer opens on: a control's label and its new value."""
WIDEST = [
    ("Terrains", (None,)),
    ("Units", (None,)),
    ("Weathers", (None,)),
    ("Baseline", "clear"),
    ("", "Weather"),
    ("", "Combat"),
    ("", "By class"),
    ("", "Spread"),
    ("", "Odds"),
]
"""Every terrain of every game: the largest pictures that it draws. The buttons for the view have no label."""
FIRST_COMPARISON = "import terrain_analysis as ta; ta.compare_movement(ta.library())"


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
    widgets = inside(ta.widgets.explorer(ta.library()))
    controls = {widget.description: widget for widget in widgets if hasattr(widget, "options")}
    (picture,) = [widget for widget in widgets if isinstance(widget, kit.Picture)]
    heat_map()  # Fonts load on first use, as they just have for the explorer.
    redraws, heat_maps = [], []
    for label, value in changes:
        picture.value = ""
        redraws.append(seconds(partial(setattr, controls[label], "value", value)))
        if "Nothing to draw" in picture.value or not picture.value:
            raise RuntimeError(f"Setting {label or 'the view'} to {value} drew nothing.")
        heat_maps.append(seconds(heat_map))
    return mean(redraws) / mean(heat_maps)


def first_comparison(rounds: int = 7) -> float:
    """Whole processes, taking turns. Ours imports pandas too."""

    def run(code: str) -> float:
        return seconds(partial(subprocess.run, [sys.executable, "-c", code], check=True))

    ours, theirs = zip(*((run(FIRST_COMPARISON), run("import pandas")) for _ in range(rounds)), strict=True)
    return float(median(ours) / median(theirs))


if __name__ == "__main__":
    results = [
        ("A redraw of the default view", measure(), "the heat map", 1),
        ("A redraw of every terrain", measure(WIDEST), "the heat map", 2),
        ("The library's first comparison", first_comparison(), "importing pandas", 3),
    ]
    for name, ratio, rival, limit in results:
        print(f"{name} takes {ratio:.2f} times as long as {rival}. The limit is {limit}.")
    sys.exit(any(ratio > limit for _, ratio, _, limit in results))
