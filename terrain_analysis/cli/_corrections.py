"""The flags with which ``import`` makes the importer's corrections."""

from __future__ import annotations

import argparse
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from terrain_analysis.model.errors import ChartError, no_such

if TYPE_CHECKING:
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
