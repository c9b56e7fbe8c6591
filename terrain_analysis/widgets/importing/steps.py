"""Where the importer's work stands after each change, and how that is kept across a reload."""

import json
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from terrain_analysis.formats import Region
from terrain_analysis.formats.document import Area, Cell, Document, Grid, Text
from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.profile import Profile, parse_profile
from terrain_analysis.model.profile_edits import profile_toml
from terrain_analysis.reading import FoundTable, NoChartError
from terrain_analysis.reading.proofing.grid_edits import edited
from terrain_analysis.reading.proofing.layouts import tables_of, with_only_table
from terrain_analysis.reading.proofing.proof import Proof, proof_of

_MOST_KEPT = 20


@dataclass(frozen=True, eq=False)
class Opened:
    """A file or a paste as cells. A page in which none were found has no blocks, and a ``refusal``."""

    document: Document
    path: Path | None = None
    has_pages: bool = False
    page: int | None = None
    region: Region | None = None
    refusal: str = ""


@dataclass(frozen=True)
class Step:
    """Undo goes back a step, to an earlier chart too."""

    opened: Opened
    name: str
    profile: Profile

    @cached_property
    def document(self) -> Document:
        """With the user's edits of the grid."""
        return edited(self.opened.document, self.profile)[0]

    @property
    def proof(self) -> Proof | None:
        return None if isinstance(self._reading, str) else self._reading

    @property
    def refusal(self) -> str:
        """Why there is no proof."""
        return self._reading if isinstance(self._reading, str) else ""

    @property
    def full_profile(self) -> Profile:
        """With the choice of a table, if one was opened as a guess."""
        return self.proof.profile if self.proof else self.profile

    @cached_property
    def tables(self) -> list[FoundTable]:
        try:
            return tables_of(self.opened.document, self.full_profile)
        except ChartError:
            return []

    @cached_property
    def _reading(self) -> Proof | str:
        try:
            return self.opened.refusal or self._read_or_guess()
        except ChartError as error:
            return str(error)

    def _read_or_guess(self) -> Proof:
        document, profile = self.opened.document, self.profile
        try:
            return proof_of(document, self.name, profile)
        except NoChartError:
            tables = tables_of(document, profile)
            if not tables or profile["layout"]:
                raise
            likeliest = max(tables, key=lambda table: table.fit)
            return proof_of(document, self.name, with_only_table(profile, tables, likeliest.number))


def pieces(document: Document) -> Iterator[Cell | Text]:
    for block in document.blocks:
        yield from [block] if isinstance(block, Text) else (cell for row in block.rows for cell in row)


def steps_json(steps: Sequence[Step]) -> bytes:
    """The latest steps, with their cells, so that no file has to be found or recognised again."""
    kept = steps[-_MOST_KEPT:]
    opened = list(dict.fromkeys(step.opened for step in kept))
    listed = [[opened.index(step.opened), step.name, profile_toml(step.profile)] for step in kept]
    return json.dumps({"opened": list(map(asdict, opened)), "steps": listed}, default=str).encode()


def steps_from_json(content: bytes) -> list[Step]:
    try:
        kept = json.loads(content)
        opened = list(map(_opened, kept["opened"]))
        return [
            Step(opened[number], name, parse_profile(tomllib.loads(toml), "your profile"))
            for number, name, toml in kept["steps"]
        ]
    except (ValueError, LookupError, TypeError) as error:
        raise ChartError("The importer's unsaved work is damaged. Read the chart again.") from error


def _opened(kept: dict[str, Any]) -> Opened:
    def with_area(piece: dict[str, Any]) -> dict[str, Any]:
        return piece | {"area": piece["area"] and Area(*piece["area"])}

    def block(each: dict[str, Any]) -> Grid | Text:
        if "rows" not in each:
            return Text(**with_area(each))
        each["rows"] = tuple(tuple(Cell(**with_area(cell)) for cell in row) for row in each["rows"])
        return Grid(**each)

    document = kept["document"]
    document |= {"blocks": tuple(map(block, document["blocks"])), "pages": tuple(document["pages"])}
    path, region = kept["path"] and Path(kept["path"]), kept["region"] and tuple(kept["region"])
    kept |= {"document": Document(**document), "path": path, "region": region}
    return Opened(**kept)
