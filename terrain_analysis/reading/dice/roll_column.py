"""Tables with a column of rolls, and the outcomes in the cells. Turn the sheet for a row of rolls."""

import re
from itertools import pairwise

from terrain_analysis.model.dice import Rolls, label_key, parse_rolls
from terrain_analysis.model.dice_tables.scale import scale_of
from terrain_analysis.model.dice_tables.table import Entry
from terrain_analysis.reading.dice.block import PROSE, Block, names_columns, names_die
from terrain_analysis.reading.dice.sheet import Sheet

_MOST_HEADING_ROWS = 16
_DIE_BEFORE_ROLLS = re.compile(r"^(?:die roll|die|roll|dr)(?: of| ?=)? (?=[\d≤≥<>])", re.IGNORECASE)
_DITTO = re.compile(r"[\"“”〃″↑↓←→⇑⇓]+|''|ditto|same|#[A-Z/0]+[!?]")

Run = list[tuple[int, str]]
"""Rows of a sheet, each with its rolls."""


def blocks_with_a_roll_column(sheet: Sheet) -> list[Block]:
    found: list[Block] = []
    for column in range(sheet.width):
        for run in _runs(sheet, column):
            taken = any(run[0][0] in b.rows and column in b.columns[:-1] for b in found)
            if not taken:
                left = not any(run[0][0] in b.rows and column - 1 in b.columns for b in found)
                found += _blocks_beside(sheet, column, run, may_look_left=left)
    return found


def _runs(sheet: Sheet, column: int) -> list[Run]:
    runs: list[Run] = [[]]
    under_die = False
    for row, cells in enumerate(sheet.rows):
        text = _DIE_BEFORE_ROLLS.sub("", cells[column].text)
        # Anywhere but under the die, "1/2" is odds or a split result.
        if under_die and re.fullmatch(r"\d+(?:/\d+)+", text):
            text = text.replace("/", ", ")
        if text and not parse_rolls(text):
            under_die = names_die(text) and not names_columns(re.split(r"[/\\]", text)[-1])
        if text and (rolls := parse_rolls(text)):
            before = [parse_rolls(each) for _, each in runs[-1]]
            # A ten-sided die's 0 is 10 where it comes after the 9.
            if rolls.high == 0 and before and before[-1] and before[-1].high == 10 ** len(text) - 1:
                text = str(10 ** len(text))
            elif len(before) > 2 and rolls == before[0] != before[-1]:
                runs.append([])
            runs[-1].append((row, text))
        elif runs[-1] and any(cell.text for cell in cells[column : column + 3]):
            runs.append([])
    runs = [_without_merged_rows(sheet, column, run) for run in runs]
    return [run for run in runs if is_sequence([r for _, text in run if (r := parse_rolls(text))])]


def _without_merged_rows(sheet: Sheet, column: int, run: Run) -> Run:
    return [
        (row, text)
        for row, text in run
        if row == 0 or sheet.rows[row][column:] != sheet.rows[row - 1][column:]
    ]


def is_sequence(rolls: list[Rolls]) -> bool:
    """Rolls in order, but for a slip or two, over at least the faces of a small die."""
    if len(rolls) < 2:
        return False
    if any(len(each.ranges) > 1 for each in rolls):  # "2, 12" and then "3, 11"
        rolls = [Rolls((ends,)) for ends in sorted(ends for each in rolls for ends in each.ranges)]
    ordered = rolls if rolls[0].low < rolls[-1].low else rolls[::-1]
    slips = sum(
        b.low != a.high + 1 and not (a.high % 10 == 6 and b.low == a.high + 5) for a, b in pairwise(ordered)
    )
    figures = [figure for each in rolls for figure in each.figures]
    is_open = ordered[-1].high - ordered[0].low > 1000
    return (
        slips <= (len(rolls) + 2) // 4 and (is_open or max(figures) - min(figures) >= 3) and min(figures) < 25
    )


def _blocks_beside(sheet: Sheet, at: int, run: Run, *, may_look_left: bool) -> list[Block]:
    """Rolls in the middle serve one table if its headings run on across them, and otherwise two."""
    rows = [row for row, _ in run]
    right, last = _outcome_columns(sheet, at, rows, 1)
    left, first = _outcome_columns(sheet, at, rows, -1) if may_look_left else ([], at)

    def on_a_scale(columns: list[int]) -> bool:
        return scale_of([sheet.text(rows[0] - 1, column) for column in columns]) is not None

    if not left or (right and not on_a_scale(left)):
        parts = [(right, range(at, last + 1))]
    elif right and on_a_scale(left + right):
        parts = [(left + right, range(first, last + 1))]
    else:
        parts = [(left, range(first, at + 1)), (right, range(at, last + 1))]
    blocks = (_block(sheet, at, run, columns, extent) for columns, extent in parts if columns)
    return [block for block in blocks if block]


def _block(sheet: Sheet, at: int, run: Run, columns: list[int], extent: range) -> Block | None:
    rows = [row for row, _ in run]
    if sheet.from_words and any(not sheet.text(row, column) for row in rows for column in columns):
        return None
    outcomes = {sheet.text(row, column) for row in rows for column in columns}
    # A full line of outcomes beside the run has a roll that cannot be read. The table does not end before it.
    for row in (rows[0] - 1, rows[-1] + 1):
        texts = [sheet.text(row, column) for column in columns]
        if _is_outcome_line(texts, outcomes) and not names_die(sheet.text(row, at)):
            run = sorted([*run, (row, sheet.text(row, at) or "(blank)")])
    block = Block(
        sheet,
        range(run[0][0], run[-1][0] + 1),
        extent,
        [],
        [[_entry(sheet, row, column, rolls) for row, rolls in run] for column in columns],
    )
    _read_headings(block, at, columns)
    # Without a grid, nothing shows over which columns a short row of headings stands.
    if sheet.from_words and not all(all(texts) for _, texts in block.heading_rows):
        return None
    beside = {sheet.text(row, at - 1) for row in rows} - {""}
    block.roll_caption = " ".join(sorted(beside)) if len(beside) <= 2 and columns[0] > at else ""
    return block


def _outcome_columns(sheet: Sheet, at: int, rows: list[int], step: int) -> tuple[list[int], int]:
    """The columns up to an empty one or to the rolls printed again, and the last column of the table."""
    columns, column = list[int](), at + step
    while any(sheet.text(row, column) for row in (rows[0] - 1, *rows)):
        if all(label_key(sheet.text(row, column)) == label_key(sheet.text(row, at)) for row in rows):
            heading = sheet.text(rows[0] - 1, column)
            if not heading or names_die(heading) or heading == sheet.text(rows[0] - 1, at):
                return sorted(columns), column
        if sheet.from_words and sheet.turned and not any(sheet.text(row, column) for row in rows):
            break  # A note under the table.
        columns.append(column)
        column += step
    if not any(sheet.text(row, column) for row in rows for column in columns):
        return [], at
    # Words over an empty last column are the names of the rows of headings.
    names = [sheet.text(rows[0] - up, columns[-1]) for up in (1, 2)]
    is_empty = not any(sheet.text(row, columns[-1]) for row in rows)
    if step > 0 and is_empty and all(name and not re.search(r"[\d=]", name) for name in names):
        columns.pop()
    return sorted(columns), column - step


def _is_outcome_line(texts: list[str], outcomes: set[str]) -> bool:
    known = sum(text in outcomes for text in texts if text)
    return (
        2 * known > len(texts) and not scale_of(texts) and (len(set(texts)) < len(texts) or len(texts) == 1)
    )


def _entry(sheet: Sheet, row: int, column: int, rolls: str) -> Entry:
    box = sheet.rows[row][column]
    return Entry(rolls, None if box.doubtful or _DITTO.fullmatch(box.text) else box.text, box.source)


def _read_headings(block: Block, at: int, columns: list[int]) -> None:
    sheet, first = block.sheet, block.rows.start
    for row in range(first - 1, max(first - 1 - _MOST_HEADING_ROWS, -1), -1):
        texts = [sheet.text(row, column) for column in columns]
        name = sheet.text(row, at) or sheet.text(row, block.columns.start - 1)
        if not name and block.columns[-1] > columns[-1] > at:
            name = sheet.text(row, block.columns[-1])
        distinct = set(texts) - {""}
        if not distinct and (names_die(name) or (not name and row == first - 1)) and not block.corner:
            block.corner = name
            continue
        if not distinct or distinct == {name} or (len(distinct) == 1 and len(max(distinct)) > 2 * PROSE):
            break
        # A heading row that has lost its empty corner stands one cell too far left.
        if not texts[-1] and all(texts[:-1]) and scale_of([name, *texts[:-1]]) and columns[0] > at:
            name, texts = "", [name, *texts[:-1]]
        if any(sheet.rows[row][column].doubtful for column in columns):
            block.remarks.append("Some headings were hard to read. Check them against the original.")
        block.rows = range(row, block.rows.stop)
        if len(distinct) == 1 and len(columns) > 1:
            block.captions.append(distinct.pop())
            block.corner = block.corner if names_die(block.corner) else name or block.corner
        else:
            block.heading_rows.insert(0, ("" if names_die(name) else name, texts))
            block.corner = name if names_die(name) or not block.corner else block.corner
