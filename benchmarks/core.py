"""Start-up, loading, reading and comparing, each against what a plain library takes."""

import subprocess
import sys
import tempfile
from contextlib import chdir
from functools import partial

import frictionless
import pandas as pd
from timing import ratio

import terrain_analysis as ta
from terrain_analysis.model.charts import from_tables, join, rows
from terrain_analysis.model.resources import DATA
from terrain_analysis.model.schema import SCHEMAS

# Run in a process of its own, so that the peak memory is this work's alone. Arrow's is counted too.
# The peak comes from Linux's /proc, since that of getrusage is inherited from the parent.
_LOAD_AND_COMPARE = """
import re, sys, time
import terrain_analysis as ta
ta.compare_movement(ta.load())
peak = lambda: int(re.search("VmHWM:[^0-9]*([0-9]+)", open("/proc/self/status").read())[1])
memory, start = peak(), time.process_time()
ta.compare_movement(ta.load(sys.argv[1]))
print(time.process_time() - start, peak() - memory)
"""


def importing() -> float:
    def run(module: str) -> None:
        subprocess.run([sys.executable, "-c", f"import {module}"], check=True)

    return ratio(lambda: run("terrain_analysis"), lambda: run("pandas"), rounds=5)


def loading() -> float:
    def ours() -> None:
        charts = ta.load()
        for name in SCHEMAS:
            getattr(charts, name)

    return ratio(ours, lambda: [pd.read_parquet(path) for path in (DATA / "parquet").glob("*.parquet")])


def forget_texts() -> None:
    """Empty the caches of cells and columns. The grammar's and the vocabulary's have no size, and stay."""
    for name, module in list(sys.modules.items()):
        for function in vars(module).values() if name.startswith("terrain_analysis.") else ():
            if hasattr(function, "cache_parameters") and function.cache_parameters()["maxsize"]:
                function.cache_clear()


def reading(*, as_new: bool = False) -> float:
    def ours() -> None:
        if as_new:
            forget_texts()
        for file in files:
            ta.read(file)

    # frictionless opens relative paths only.
    with chdir(DATA / "charts"):
        files = [f"{game}/chart.tsv" for game in ta.load()]
        return ratio(ours, lambda: [frictionless.extract(file, format="tsv") for file in files])


def flattened_reading() -> float:
    """The worst of three charts, copied a row to a line and a cell to a line, over the chart as a table."""
    ratios = []
    for game in ("dead-of-winter", "south-mountain", "smolensk"):
        table = next((DATA / "charts" / game).glob("chart.*")).read_text(encoding="utf-8")
        rows = [list(filter(None, line.split("\t"))) for line in table.splitlines()]
        for between in (" ", "\n"):
            text = "\n".join(between.join(row) for row in rows)
            ratios.append(ratio(partial(ta.read, text=text), partial(ta.read, text=table), rounds=7))
    return max(ratios)


def filtering() -> float:
    charts = ta.load()
    full = ta.compare_movement(charts)
    return ratio(
        lambda: ta.compare_movement(charts, terrain="woods", unit="tracked", weather="mud"),
        lambda: full[
            (full.terrain_class == "woods") & (full.unit_class == "tracked") & (full.weather_class == "mud")
        ],
        rounds=101,
    )


def many_games(count: int) -> ta.Charts:
    """Variations on the bundled games. No two have the same figures, so nothing is shared between them."""
    bundled = ta.load()
    sources = [{name: rows(bundled[game], name) for name in SCHEMAS} for game in bundled]

    def variation(number: int) -> ta.Charts:
        tables = sources[number % len(sources)]
        movement = [
            row | {"value": row["value"] + number / 8} if row["kind"] == "cost" else row
            for row in tables["movement"]
        ]
        return from_tables(f"game-{number}", tables | {"movement": movement})

    return join(map(variation, range(count)))


def scaling() -> tuple[float, float]:
    """The time and the memory of 1,000 games over those of 100."""
    measured = []
    for count in (100, 1000):
        with tempfile.TemporaryDirectory() as folder:
            many_games(count).save(folder)
            output = subprocess.check_output([sys.executable, "-c", _LOAD_AND_COMPARE, folder], text=True)
            measured.append([float(figure) for figure in output.split()])
    (few_time, few_memory), (many_time, many_memory) = measured
    return many_time / few_time, many_memory / few_memory
