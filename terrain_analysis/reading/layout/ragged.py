"""Rows with a cell too many or too few, whose figures may stand under the wrong headings."""

import re

from terrain_analysis.formats.document import Cell
from terrain_analysis.reading.layout.table import BLANK, Cells, Chart, Doubt, Reading, filled, share

_RARE = 0.3
_USUAL = 0.75
_COMBAT = re.compile(r"[1-4] ?[LR]|[LR][1-4]|[-+−]?\d DRM|\d (?:left|right)", re.IGNORECASE)


class Ragged:
    """Knows where the rows of one chart usually end."""

    def __init__(self, chart: Chart, reading: Reading) -> None:
        self._chart, self._reading = chart, reading
        headed = [each for each in chart.fields if each.headings]
        self._last = headed[-1].at if headed and not chart.table.has_spans else None
        rows = chart.table.body
        self._rare = {
            fault
            for fault in ("more", "fewer")
            if share([self._fault(row) == fault for row in rows]) <= (_RARE if fault == "fewer" else _USUAL)
        }

    def _fault(self, row: Cells) -> str | None:
        last, effects = self._last, self._chart.effects
        if last is None or len(filled(row)) < 3:
            return None
        if row[last].text and any(self._reading.is_value(cell.text) for cell in row[last + 1 :]):
            return "more"
        # A cell that the file does not have at all is BLANK; one left empty has a place of its own.
        short = row[last] is BLANK and bool(effects) and effects[-1].at == last
        return "fewer" if short and all(row[each.at].text for each in effects[:-1]) else None

    def _stray(self, row: Cells) -> Cell | None:
        """A combat entry under a heading about movement, and none where it belongs."""
        fights = [each for each in self._chart.effects if each.role == "combat"]
        if not fights or row[fights[-1].at].text:
            return None
        moves = (row[each.at] for each in self._chart.effects if each.role == "movement")
        return next((cell for cell in moves if _COMBAT.fullmatch(cell.text)), None)

    def doubt(self, row: Cells, name: Cell) -> Doubt | None:
        if stray := self._stray(row):
            return Doubt(
                "ragged_row",
                f"{stray.text!r} ({stray.source}) looks like a combat entry, so the row of {name.text} may "
                "have slipped to the left. Give it one cell for each heading.",
            )
        fault = self._fault(row)
        if fault not in self._rare:
            return None
        return Doubt(
            "ragged_row",
            f"The row of {name.text} ({name.source}) has {fault} cells than the header, so its figures may "
            "stand under the wrong headings. Give it one cell for each heading.",
        )
