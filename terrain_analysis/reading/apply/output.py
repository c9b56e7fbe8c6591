"""The tables of one game while they are being filled."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from terrain_analysis.formats.document import Cell
from terrain_analysis.model.layout import Doubt
from terrain_analysis.model.schema import Tables, empty_tables
from terrain_analysis.notation import Legend
from terrain_analysis.reading.tables.table import BLANK


@dataclass
class Output:
    legend: Legend
    tables: Tables = field(default_factory=empty_tables)
    roles: dict[str, str] = field(default_factory=dict)
    """What each cell was read as, by its source."""

    def mark(self, cells: Iterable[Cell], role: str) -> None:
        for cell in cells:
            if cell.text:
                self.roles.setdefault(cell.source, role)

    def find(self, doubt: Doubt, cell: Cell = BLANK, severity: str = "warning", **where: str | None) -> None:
        self.tables["findings"].append(
            {"code": doubt.code, "severity": severity, "message": doubt.message}
            | {"raw": cell.text or None, "source": cell.source or None}
            | where
        )
