"""Proof-reading: an aid is read back like any chart, and reworded until it says what the chart says."""

from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass
from fractions import Fraction

from terrain_analysis.formats import open_document
from terrain_analysis.model.charts import Charts, rows
from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.figures import exact
from terrain_analysis.model.profile import open_profile
from terrain_analysis.output.aid.content import Aid, compose
from terrain_analysis.output.aid.wording import MAIN_EFFECT, SPELT_OUT
from terrain_analysis.output.aid.workbook import STYLES, Style
from terrain_analysis.reading.read import read_document

Place = tuple[str, str, str | None, str | None]
"""A table, a terrain, a unit and a weather."""


@dataclass(frozen=True)
class Proof:
    aid: Aid
    workbook: bytes
    wrong: list[Place]
    """The places whose main figure still reads back otherwise."""


def proofread(game: Charts, workbook: Callable[[Aid, Style], bytes]) -> Proof:
    wanted = _figures(game)

    def proof(levels: Mapping[str, int], style: Style) -> Proof:
        content = workbook(aid := compose(game, levels), style)
        try:
            found = _figures(read_document(open_document(content), "aid", open_profile(None)))
        except ChartError:
            found = {}
        return Proof(
            aid, content, [place for place in wanted | found if wanted.get(place) != found.get(place)]
        )

    best, style = proof({}, STYLES[0]), STYLES[0]
    for other in STYLES[1:]:
        if best.wrong and len((tried := proof({}, other)).wrong) < len(best.wrong):
            best, style = tried, other
    levels: dict[str, int] = {}
    for level in (SPELT_OUT, MAIN_EFFECT):
        if blamed := _to_blame(game, best.wrong, wanted):
            tried = proof(levels | dict.fromkeys(blamed, level), style)
            # A cell keeps its printed words unless other words mend it.
            mended = blamed - _to_blame(game, tried.wrong, wanted)
            if mended and mended != blamed:
                tried = proof(levels | dict.fromkeys(mended, level), style)
            if mended and len(tried.wrong) < len(best.wrong):
                best, levels = tried, levels | dict.fromkeys(mended, level)
    return best


def _figures(game: Charts) -> dict[Place, tuple[str, Fraction | None]]:
    return {
        (table, row["terrain"], row["unit"], row["weather"]): (
            row["kind"],
            row["value"] and exact(row["value"]),
        )
        for table in ("movement", "combat")
        for row in rows(game, table)
        if row["primary"]
    }


def _to_blame(game: Charts, wrong: list[Place], known: Container[Place]) -> set[str]:
    """The cells of the wrong figures; and where a figure is gained, all the terrain's in that table."""
    lines = {place[:2] for place in wrong if place not in known}
    return {
        row["source"]
        for table in ("movement", "combat")
        for row in rows(game, table)
        if (table, row["terrain"]) in lines or (table, row["terrain"], row["unit"], row["weather"]) in wrong
    }
