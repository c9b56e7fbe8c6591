"""Rebuild the bundled Parquet tables from their charts and profiles."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from terrain_analysis.model.resources import DATA, LIBRARY_FOLDER


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--sources", type=Path, default=DATA / "charts", help="a folder of <game>/chart.tsv")
    parser.add_argument("-o", "--out", type=Path, default=DATA / "parquet", help="the folder to save in")


def run(args: Namespace) -> int:
    from terrain_analysis.reading.bundled import read_rest_of_library, read_sources

    charts = read_sources(args.sources)
    charts.save(args.out)
    print(f"{charts}\nSaved in {args.out}")
    if rest := read_rest_of_library(args.sources):
        (charts + rest).save(args.out / LIBRARY_FOLDER)
        print(f"Saved them with {len(rest)} more in {args.out / LIBRARY_FOLDER}")
    return 0
