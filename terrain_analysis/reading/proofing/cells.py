"""From "this cell should read so" to a profile's corrections, which point at names and not at addresses."""

from collections import Counter
from typing import NamedTuple

from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.profile import Profile, parse_profile
from terrain_analysis.model.profile_edits import with_corrections
from terrain_analysis.model.schema import Row, Tables
from terrain_analysis.reading.corrections import correct
from terrain_analysis.reading.proofing.proof import Proof
from terrain_analysis.reading.proofing.typed_figures import in_its_column

_TABLES = ("movement", "combat")
_EFFECT = ("kind", "value", "condition", "marks", "target", "applies_to", "excepting", "detail")
_EXAMPLES = {
    "movement": "2, +1, 1/2, ALL or Prohibited",
    "combat": "+1 DRM, 1L, Defender doubled or No effect",
}


class Part(NamedTuple):
    """What a cell says for one terrain, unit and weather. A merged or a crowded cell has several."""

    source: str
    table: str
    terrain: str
    unit: str | None
    weather: str | None

    @property
    def label(self) -> str:
        return " / ".join(filter(None, (self.terrain, self.unit, self.weather, self.table)))


def choices(proof: Proof, source: str) -> dict[str, list[Part]]:
    """What can be corrected in a cell, by label. The whole cell, "", only if its parts all read alike."""
    parts = {part: found for part, found in _parts(proof.uncorrected).items() if part.source == source}
    alike = len({(part.table, *map(_effect, found)) for part, found in parts.items()}) == 1
    each = {part.label: [part] for part in parts if len(parts) > 1}
    return ({"": list(parts)} if alike else {}) | each


def with_reading(proof: Proof, parts: list[Part], now: str | None) -> Profile:
    """The profile, with these parts corrected to the notation ``now``. None confirms their reading."""
    before = _parts(proof.uncorrected)
    wanted = {part: found for part, found in before.items() if part not in parts}
    corrections = []
    # The weather Snow also points at "Winter (Snow)", so the longer name must have the last word.
    for part in sorted(parts, key=lambda part: len(part.label)):
        correction = _correction(before, part, now)
        listings = {other: found for other, found in before.items() if other[1:] == part[1:]}
        tried = _tried(proof, listings, [correction])
        alone = {other: found for other, found in tried.items() if other.source == part.source}
        if others := [other.label for other in alone if other != part and other in before]:
            raise ChartError(f"{now!r} speaks of {others[0]} too. Correct one part of the cell at a time.")
        corrections.append(correction)
        wanted |= alone
    for part, found in _tried(proof, before, corrections).items():
        if Counter(map(_effect, found)) != Counter(map(_effect, wanted.get(part, []))):
            raise ChartError(
                f"A profile cannot tell this from {part.label} ({part.source}), which has the same text and "
                "would change too. Retype the cell in the grid instead, or mend it in the file."
            )
    return with_corrections(proof.profile, corrections)


def _correction(before: dict[Part, list[Row]], part: Part, now: str | None) -> Row:
    old = before[part]
    correction: Row = {"table": part.table, "terrain": part.terrain}
    kin = [other for other in before if (other.table, other.terrain) == (part.table, part.terrain)]
    for key in ("unit", "weather"):
        # Left out, a key matches every name. Empty, it matches only the figure that holds for all.
        if any(getattr(other, key) for other in kin):
            correction[key] = getattr(part, key) or ""
    correction["was"] = old[0]["raw"]
    if now is None:
        return correction | {"now": _stated(old), "reason": "Checked when the chart was imported."}
    column = [
        row
        for other, found in before.items()
        if (other.table, other.unit, other.weather) == (part.table, part.unit, part.weather)
        for row in found
    ]
    meant = in_its_column(now.strip(), part.table, old, column)
    return correction | {"now": meant, "reason": "Corrected when the chart was imported."}


def _tried(proof: Proof, parts: dict[Part, list[Row]], corrections: list[Row]) -> dict[Part, list[Row]]:
    tables: Tables = proof.uncorrected | {"findings": []}
    for table in _TABLES:
        tables[table] = [row for part, found in parts.items() if part.table == table for row in found]
    try:
        correct(tables, parse_profile({"symbols": proof.profile["symbols"], "corrections": corrections}, ""))
    except ChartError as error:
        now, table = corrections[0]["now"], corrections[0]["table"]
        raise ChartError(
            f"{now!r} cannot be read as {table}. Write it as a chart would: {_EXAMPLES[table]}."
        ) from error
    return _parts(tables)


def _parts(tables: Tables) -> dict[Part, list[Row]]:
    parts: dict[Part, list[Row]] = {}
    for table in _TABLES:
        for row in tables[table]:
            part = Part(row["source"], table, row["terrain"], row["unit"], row["weather"])
            parts.setdefault(part, []).append(row)
    return parts


def _effect(row: Row) -> tuple[object, ...]:
    return tuple(row[key] for key in _EFFECT)


def _stated(found: list[Row]) -> list[Row]:
    return [{key: row[key] for key in _EFFECT if row[key] is not None} for row in found]
