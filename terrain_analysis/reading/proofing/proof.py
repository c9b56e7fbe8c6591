"""A chart as it reads under a profile, kept with its grid so that it can be read again."""

from dataclasses import dataclass
from functools import cached_property

from terrain_analysis.formats.document import Document
from terrain_analysis.model.charts import Charts, rows
from terrain_analysis.model.errors import ChartError, no_such
from terrain_analysis.model.names import fold
from terrain_analysis.model.profile import Profile
from terrain_analysis.model.schema import Row, Tables
from terrain_analysis.notation.grammar import tidy
from terrain_analysis.reading import read_chart
from terrain_analysis.reading.corrections import terrains_named
from terrain_analysis.reading.proofing.grid_edits import edited
from terrain_analysis.reading.read import read_document

MEANINGS = (
    *("prohibited", "no effect", "other terrain", "not applicable"),
    *("all movement points", "half of the allowance", "a footnote mark"),
)
"""What a symbol is most often corrected to, in words that a legend could use."""


@dataclass(frozen=True)
class Proof:
    document: Document
    name: str
    profile: Profile
    charts: Charts

    @cached_property
    def uncorrected(self) -> Tables:
        """The reading that the profile's corrections start from."""
        return read_chart(edited(self.document, self.profile)[0], self.profile.hints)


def proof_of(document: Document, name: str, profile: Profile) -> Proof:
    name = checked_id(name)
    return Proof(document, name, profile, read_document(document, name, profile))


def checked_id(name: object) -> str:
    if not isinstance(name, str) or not name.strip():
        raise ChartError(f"{name!r} cannot be a game's id. Give a word, such as 'kursk'.")
    return name.strip()


def unused_heading(findings: list[Row], heading: str) -> str | None:
    """The reader's complaint, if a hint for this heading fitted no column."""
    return next(
        (row["message"] for row in findings if (row["code"], row["raw"]) == ("unused_hint", heading)), None
    )


def check_named(game: Charts, section: str, name: str) -> None:
    """Refuse a new entry that names nothing on the chart. In an old profile that is only a finding."""
    if section == "columns":
        if message := unused_heading(rows(game, "findings"), name):
            raise ChartError(message)
        return
    what, table = section.removesuffix("s"), rows(game, section)
    printed = [row[what] for row in table if row[what]]
    if not (
        terrains_named({section: table}, [name]) if what == "terrain" else fold(name) in map(fold, printed)
    ):
        raise no_such(what, name, printed, "the chart")


def check_symbol(game: Charts, symbol: str) -> None:
    printed = [row["text"] or "" for row in rows(game, "cells")]
    if not symbol or not any(tidy(symbol).casefold() in tidy(text).casefold() for text in printed):
        raise ChartError(f"No cell of the chart has the symbol {symbol!r}. Type it as it is printed.")
