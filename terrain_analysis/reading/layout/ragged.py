"""Rows with a cell too many or too few, whose figures may stand under the wrong headings."""

from terrain_analysis.formats.document import Cell
from terrain_analysis.reading.layout.table import BLANK, Cells, Chart, Doubt, Reading, filled, share

_RARE = 0.3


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
            if share([self._fault(row) == fault for row in rows]) <= (_RARE if fault == "fewer" else 0.5)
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

    def doubt(self, row: Cells, name: Cell) -> Doubt | None:
        fault = self._fault(row)
        if fault not in self._rare:
            return None
        return Doubt(
            "ragged_row",
            f"The row of {name.text} ({name.source}) has {fault} cells than the header, so its figures may "
            "stand under the wrong headings. Give it one cell for each heading.",
        )
