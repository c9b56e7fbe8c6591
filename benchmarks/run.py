"""Print every speed figure, as a ratio from this one run. Exits 1 if any is past its bound."""

import sys

import core
import maps
import pictures
import redraw


def measurements():
    """What is measured, the ratio, and the most that it may be."""
    yield "import terrain_analysis / import pandas", core.importing(), 1.3
    yield "ta.load, every table touched / pandas.read_parquet", core.loading(), 2
    yield "ta.read of the five charts / frictionless.extract", core.reading(), 2
    yield "  the same, with no cell or column remembered", core.reading(as_new=True), None
    yield "a flattened page / the same chart as a table", core.flattened_reading(), 10
    yield "a picture / one pass of RapidOCR", pictures.picture(), 2
    yield "the chart in 300 pages / pypdfium2's text of them", pictures.rulebook(), 3
    yield "ta.library and its first compare_movement / import pandas", redraw.first_comparison(), 3
    yield "filtered compare_movement / a pandas boolean filter", core.filtering(), 5
    yield "explorer redraw / matplotlib's 20x10 heat map", redraw.measure(), 1
    yield "  the same, for every terrain of the library", redraw.measure(redraw.WIDEST), 2
    reach = maps.measure()
    yield "reach on 200x200 / networkx", 1 / reach["times as fast as networkx"], 0.1
    first = 1 / reach["times as fast as networkx, pricing the steps too"]
    yield "  the same, with pricing the steps, which networkx is spared", first, None
    yield "reach on ten times the hexes: time", reach["time for ten times the hexes"], 13
    yield "reach on ten times the hexes: memory", reach["memory for ten times the hexes"], 13
    yield (
        "chokepoints / a route for each hex",
        reach["chokepoints over one route for each hex of the path"],
        1,
    )
    time, memory = core.scaling()
    yield "load and compare 1,000 games / 100: time", time, 12
    yield "load and compare 1,000 games / 100: memory", memory, 12


def main():
    missed = False
    for name, ratio, most in measurements():
        over = most is not None and ratio > most
        bound = "" if most is None else f"at most {most:g}"
        print(f"{name:62} {ratio:6.2f}  {bound}{'  MISSED' * over}", flush=True)
        missed |= over
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
