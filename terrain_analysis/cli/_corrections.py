"""The flags with which ``import`` makes the importer's corrections."""

from __future__ import annotations

import argparse
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from terrain_analysis.model.errors import ChartError, no_such

if TYPE_CHECKING:
    from terrain_analysis.formats.document import Document
    from terrain_analysis.model.profile import Profile
    from terrain_analysis.reading.proofing.proof import Proof

_PAIRS = {
    "--column": ("HEADING=ROLE", "terrain, movement, combat or property"),
    "--column-unit": ("HEADING=UNIT", "the unit that a column is for; nothing for all units"),
    "--column-weather": ("HEADING=WEATHER", "likewise its weather"),
    "--symbol": ("SYMBOL=MEANING", "as a legend would say it: X=prohibited, --symbol=-='no effect'"),
    "--terrain": ("NAME=CLASS", "a class, a placement, or both: Balka=stream,hexside"),
    "--unit": ("NAME=CLASS", "one class or several: Mech=tracked,wheeled"),
    "--weather": ("NAME=CLASS", "likewise: Rasputitsa=mud"),
    "--cell": ("ADDRESS=TEXT", "what a cell should read: 'line 4, column 2=1/2'"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("corrections", "Those with an = may be repeated.")
    for flag, (form, words) in _PAIRS.items():
        group.add_argument(flag, metavar=form, help=words, action="append", default=[], type=_pair)
    group.add_argument(
        "--columns",
        metavar="HEADINGS",
        type=_headings,
        help="those after the name, if lost: 'Foot MP,Combat'",
    )
    group.add_argument("--table", type=int, metavar="N", help="read only this table of the file, from 1")
    group.add_argument("--header-rows", type=int, metavar="N", help="how many rows its headings take")
    group.add_argument(
        "--turned", action=argparse.BooleanOptionalAction, help="whether its terrains run across the top"
    )
    group.add_argument("--defender-sign", choices=["+", "-"], help="the sign that helps the defender")
    group.add_argument("--die", help="such as d10 or 2d6")
    group.add_argument("--clear-terrain", metavar="NAME", help="the terrain that others are measured against")


def with_flags(profile: Profile, args: argparse.Namespace) -> Profile:
    """The profile with all the corrections that need no chart to be understood."""
    from terrain_analysis.model.profile_edits import with_entry, with_facts, with_symbol

    for section, name, keys in _entries(args):
        profile = with_entry(profile, section, name, keys)
    for symbol, meaning in args.symbol:
        profile = with_symbol(profile, symbol, meaning or None)
    for fact in ("defender_sign", "die", "clear_terrain"):
        if getattr(args, fact) is not None:
            profile = with_facts(profile, **{fact: getattr(args, fact)})
    return profile


def with_layout_flags(document: Document, profile: Profile, args: argparse.Namespace) -> Profile:
    """The flags speak of the table that ``--table`` names, or else of the likeliest."""
    from terrain_analysis.model.profile_edits import with_headings, with_layout
    from terrain_analysis.reading.proofing.layouts import tables_of, with_only_table

    if args.columns:
        profile = with_headings(profile, args.columns)
    keys = {"header_rows": args.header_rows, "turned": args.turned}
    keys = {key: value for key, value in keys.items() if value is not None}
    if not keys and args.table is None:
        return profile
    tables = tables_of(document, profile)
    number = max(tables, key=lambda table: (table.used, table.fit)).number if tables else 1
    if args.table is not None:
        if not 1 <= args.table <= len(tables):
            listed = "; ".join(f"{table.number}. {table.title}" for table in tables) or "none"
            raise ChartError(f"{document.name} has no table {args.table}. Its tables: {listed}.")
        number, profile = args.table, with_only_table(profile, tables, args.table)
    return with_layout(profile, number, **keys)


def check_flags(proof: Proof, args: argparse.Namespace) -> None:
    """A misspelt name must not pass for a correction that was made."""
    from terrain_analysis.reading.proofing.proof import check_named, check_symbol

    for section, name, _ in _entries(args):
        check_named(proof.charts, section, name)
    if args.clear_terrain is not None:
        check_named(proof.charts, "terrains", args.clear_terrain)
    for symbol, _ in args.symbol:
        check_symbol(proof.charts, symbol)


def with_cells(proof: Proof, args: argparse.Namespace) -> Proof:
    from terrain_analysis.reading.proofing.cells import choices, with_reading
    from terrain_analysis.reading.proofing.proof import proof_of
    from terrain_analysis.reading.proofing.review import effects_by_cell

    for address, now in args.cell:
        source, _, label = address.partition(": ")
        if not (found := choices(proof, source)):
            raise no_such("movement or combat cell", source, effects_by_cell(proof.charts), "the chart")
        if label not in found:
            parts = " or ".join(repr(f"{source}: {each}" if each else source) for each in found)
            raise ChartError(f"Say which part of {source} to correct. Give {parts}.")
        proof = proof_of(proof.document, proof.name, with_reading(proof, found[label], now))
    return proof


def _headings(text: str) -> list[str]:
    from terrain_analysis.model.profile_edits import typed_headings

    if not typed_headings(text):
        raise argparse.ArgumentTypeError("needs headings with commas between them")
    return typed_headings(text)


def _pair(text: str) -> tuple[str, str]:
    name, _, value = text.rpartition("=")
    if not name.strip():
        raise argparse.ArgumentTypeError(f"{text!r} needs a name, an = and what to make of it")
    return name.strip(), value.strip()


def _entries(args: argparse.Namespace) -> Iterator[tuple[str, str, dict[str, Any]]]:
    from terrain_analysis.model.schema import PLACEMENTS

    def words(text: str) -> list[str]:
        return ["_".join(word.casefold().split()) for word in text.split(",")]

    for heading, role in args.column:
        yield "columns", heading, {"role": role.casefold()}
    for key in ("unit", "weather"):
        for heading, name in getattr(args, f"column_{key}"):
            yield "columns", heading, {key: name}
        for name, kinds in getattr(args, key):
            yield f"{key}s", name, {"class": words(kinds)}
    for name, kinds in args.terrain:
        yield (
            "terrains",
            name,
            {"placement" if word in PLACEMENTS else "class": word for word in words(kinds)},
        )
