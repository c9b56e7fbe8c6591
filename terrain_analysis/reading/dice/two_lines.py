"""Results that take two lines for each roll, the attacker's and the defender's, as one split result."""

from dataclasses import replace

from terrain_analysis.model.dice import parse_rolls
from terrain_analysis.reading.dice.roll_column import is_sequence
from terrain_analysis.reading.dice.shaping import order_note, sides_of
from terrain_analysis.reading.dice.sheet import Box, Sheet


def with_lines_joined(sheet: Sheet) -> Sheet:
    for column in range(sheet.width - 2):
        for top in range(1, len(sheet.rows)):
            if firsts := _first_lines(sheet, top, column):
                sheet = _joined(sheet, firsts, column)
    return sheet


def _first_lines(sheet: Sheet, top: int, column: int) -> list[int]:
    """Every other row from ``top``, where each has a roll and the row under it has none of its own."""
    rows, rolls = list[int](), []
    for row in range(top, len(sheet.rows) - 1, 2):
        text = sheet.text(row, column)
        if not (found := parse_rolls(text)) or sheet.text(row + 1, column) not in ("", text):
            break
        rows.append(row)
        rolls.append(found)
    filled = sum(any(sheet.text(row + 1, column + step) for step in (1, 2, 3)) for row in rows)
    differs = any(sheet.rows[row][column + 1 :] != sheet.rows[row + 1][column + 1 :] for row in rows)
    return rows if len(rows) > 2 and 2 * filled > len(rows) and differs and is_sequence(rolls) else []


def _line_labels(sheet: Sheet, firsts: list[int], column: int) -> tuple[str, str] | None:
    """The two names that a column repeats for every roll."""
    pairs = {(sheet.text(row, column), sheet.text(row + 1, column)) for row in firsts}
    is_result = any(map(str.isdigit, sheet.text(firsts[0] - 1, column)))
    return pair if len(pairs) == 1 and any(pair := pairs.pop()) and not is_result else None


def _joined(sheet: Sheet, firsts: list[int], at: int) -> Sheet:
    labels = {c: pair for c in range(at + 1, sheet.width) if (pair := _line_labels(sheet, firsts, c))}
    sides = sides_of(*labels[at + 1]) if at + 1 in labels else None
    if labels and not sides:
        return sheet  # A line for each terrain or kind of attack is no split result.
    rows = [list(row) for row in sheet.rows]
    for row in firsts:
        for column in range(at + 1, sheet.width):
            upper, lower = rows[row][column], rows[row + 1][column]
            if upper != lower and (upper.text or lower.text) and sheet.text(firsts[0] - 1, column):
                text = f"{upper.text or '-'}/{lower.text or '-'}"
                rows[row][column] = Box(text, upper.source, upper.doubtful or lower.doubtful)
                rows[row + 1][column] = lower._replace(text="")
            elif upper == lower:
                rows[row + 1][column] = lower._replace(text="")
        rows[row + 1][at] = rows[row + 1][at]._replace(text="")
    if sides:
        # The rolls and their heading take the place of the column that names the sides.
        for line in rows[: firsts[-1] + 2]:
            line[at : at + 2] = [line[at]._replace(text=""), line[at] if line[at].text else line[at + 1]]
        for row in firsts:
            rows[row + 1][at + 1] = rows[row + 1][at]
        rows[firsts[-1] + 1][at] = rows[firsts[-1] + 1][at]._replace(text=order_note(sides))
    return replace(sheet, rows=tuple(map(tuple, rows)))
