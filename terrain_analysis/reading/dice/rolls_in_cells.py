"""Tables with the outcomes as headings and the rolls in the cells, a line for each period or strength."""

import re
from itertools import groupby, pairwise

from terrain_analysis.model.dice import Rolls, parse_rolls
from terrain_analysis.model.dice_tables.table import Entry
from terrain_analysis.model.dice_tables.words import is_only, month_numbers, names_time_of_year, pattern, says
from terrain_analysis.model.names import fold
from terrain_analysis.reading.dice.block import Block, filled_forward, is_dash, is_no_roll, names_die
from terrain_analysis.reading.dice.sheet import Sheet

ALWAYS = "always"
"""Stands for every face until the die is known."""
_LONGEST_LIST = 200
_ROLLS = r"[≤≥<>]?\d+(?:(?: ?[-–—] ?|, ?)\d+)*\+?(?: or (?:less|more))?"
_NAME = r"[^\W\d][^\d,;:=()/]*?(?<!-)"
_ROLLS_FIRST = re.compile(rf"(?P<rolls>{_ROLLS}) ?[:=]? ?(?P<name>{_NAME}) ?(?:[,;/.] ?|$|(?=[\d≤≥<>]))")
_NAME_FIRST = re.compile(rf"(?P<name>{_NAME}) ?(?:[:=(]|on )? ?(?P<rolls>{_ROLLS})\)?[,;/.]? ?")


def blocks_with_rolls_in_cells(sheet: Sheet) -> list[Block]:
    """A block for each group of columns that share out one roll of the dice."""
    found: list[Block] = []
    for head in range(len(sheet.rows) - 1):
        if not any(head in block.rows for block in found):
            found += _blocks_under(sheet, head)
    return found


def _rolls_of(text: str) -> Rolls | None:
    return parse_rolls("≥-99" if is_only(text, "rolls", "always") else text)


def _is_cell(text: str) -> bool:
    return is_no_roll(text) or _rolls_of(text) is not None


def _only_outcome(texts: list[str], outcomes: list[str]) -> str | None:
    """The one outcome that a line such as "Always Fair" or "Clear (no roll)" gives."""
    said = {text for text in texts if not is_dash(text)}
    if len(said) != 1 or not (text := said.pop())[0].isalpha():
        return None
    name = pattern("rolls", "no_roll").sub("", fold(text)).strip()
    return next((outcome for outcome in outcomes if name and fold(outcome) == name), None)


def _blocks_under(sheet: Sheet, head: int) -> list[Block]:
    # The first periods may have no roll, and only name their weather.
    headings = [box.text for box in sheet.rows[head]]
    below = range(head + 1, len(sheet.rows))
    sample = next(
        (row for row in below if not _only_outcome([box.text for box in sheet.rows[row][1:]], headings)),
        head + 1,
    )
    columns = [
        column
        for column in range(sheet.width)
        if (heading := sheet.text(head, column))
        and _is_cell(sheet.text(sample, column))
        and not any(says(heading, "headings", word) for word in ("period", "modifier", "strength"))
    ]
    if len(columns) < 2:
        return []
    rows = []
    for row in range(head + 1, len(sheet.rows)):
        texts = [sheet.text(row, column) for column in columns]
        rolled = any(map(_rolls_of, texts[1:])) or (_rolls_of(texts[0]) and all(map(_is_cell, texts)))
        if not rolled and not _only_outcome(texts, [sheet.text(head, column) for column in columns]):
            break
        rows.append(row)
    if not rows:
        return []
    if any(names_die(sheet.text(rows[0], at)) for at in range(sheet.width)):
        return []  # A line headed "Die roll" heads a table; it is not a line of one.
    groups = [
        group
        for group in _groups(sheet, rows, columns)
        if _shares_out(sheet, rows, group) and len({sheet.text(head, at) for at in group}) == len(group)
    ]
    return [_block(sheet, head, rows, group, groups) for group in groups]


def _groups(sheet: Sheet, rows: list[int], columns: list[int]) -> list[list[int]]:
    """A column starts another roll where it repeats the rolls of the columns before it, on most lines."""
    groups: list[list[int]] = []
    for column in columns:
        lines = [
            any(own.overlaps(r) for other in groups[-1] if (r := _rolls_of(sheet.text(row, other))))
            for row in rows
            if groups and (own := _rolls_of(sheet.text(row, column)))
        ]
        if groups and column == groups[-1][-1] + 1 and 2 * sum(lines) <= len(lines):
            groups[-1].append(column)
        else:
            groups.append([column])
    return groups


def _shares_out(sheet: Sheet, rows: list[int], group: list[int]) -> bool:
    rows = [row for row in rows if any(_rolls_of(sheet.text(row, column)) for column in group)]
    whole = sum(_is_whole([sheet.text(row, column) for column in group]) for row in rows)
    return len(group) > 1 and 2 * whole > len(rows) - (len(rows) == 2)


def _is_whole(texts: list[str]) -> bool:
    """Whether the rolls are all those of some dice, each once."""
    ends = sorted(ends for text in texts if (rolls := _rolls_of(text)) for ends in rolls.ranges)
    joined = all(b[0] == a[1] + 1 or (a[1] % 10 == 6 and b[0] == a[1] + 5) for a, b in pairwise(ends))
    if not ends or not joined or ends[-1][1] < 6:
        return False
    return ends[0][0] <= 3 or (ends[0][0] == 11 and ends[-1][1] >= 66)


def _block(sheet: Sheet, head: int, rows: list[int], group: list[int], groups: list[list[int]]) -> Block:
    entries = [_entries(sheet, head, row, group) for row in rows]
    left = groups[0][0]
    while left > 0 and any(sheet.text(row, left - 1) for row in rows):
        left -= 1
    labels = range(left, groups[0][0])
    names = filled_forward([sheet.text(head, at) or sheet.text(head - 1, at) for at in labels])
    over = filled_forward([sheet.text(head - 1, at) for at in range(groups[0][0], group[0] + 1)])[-1]
    top = head - 1 if over and over != sheet.text(head - 1, left) else head
    block = Block(sheet, range(top, rows[-1] + 1), range(left, groups[-1][-1] + 1), [], entries)
    block.rolls_in_cells, block.captions = True, [over] if top < head else []
    # Several columns under one heading, such as three ranges of turns, are one list.
    for name, same in groupby(zip(names, labels, strict=True), lambda pair: pair[0]):
        columns = [[sheet.text(row, at) for row in rows] for _, at in same]
        if len(columns) > 1 and all(_is_cell(text) for column in columns for text in column):
            columns = [[", ".join(t for t in line if not is_dash(t)) for line in zip(*columns, strict=True)]]
        block.heading_rows += [("" if names_die(name) else name, column) for column in columns]
    return block


def _entries(sheet: Sheet, head: int, row: int, group: list[int]) -> list[Entry]:
    boxes, outcomes = [sheet.rows[row][at] for at in group], [sheet.text(head, at) for at in group]
    if only := _only_outcome([box.text for box in boxes], outcomes):
        return [Entry(ALWAYS, only, boxes[0].source)]
    # Without a grid, nothing shows under which headings the cells of a short line stand.
    is_short = sheet.from_words and not all(box.text for box in boxes)
    return [
        Entry(
            ALWAYS if is_only(box.text, "rolls", "always") else box.text,
            None if box.doubtful or is_short else outcome,
            box.source,
        )
        for box, outcome in zip(boxes, outcomes, strict=True)
        if not is_no_roll(box.text)
    ]


def blocks_with_listed_rolls(sheet: Sheet) -> list[Block]:
    """Lines such as ``October | 1-4 Dry, 5-6 Mud``."""
    lines, others = [], []
    for row, boxes in enumerate(sheet.rows):
        cells = [box for box in boxes if box.text]
        texts = cells[0].text.split(": ", 1) if len(cells) == 1 else [box.text for box in cells]
        listed = _listed(", ".join(text for text in texts[1:] if not is_dash(text)))
        if listed:
            lines.append((row, texts[0], [Entry(rolls, name, cells[-1].source) for rolls, name in listed]))
        elif len(texts) > 1 and (_is_period(texts[0]) or names_time_of_year(texts[0])):
            others.append((row, texts, cells[-1].source))
    if not any(len(each) > 1 and _is_whole([entry.rolls for entry in each]) for _, _, each in lines):
        return []
    outcomes = [entry.outcome or "" for _, _, each in lines for entry in each]
    for row, texts, source in others:
        if only := _only_outcome(texts[1:], outcomes):
            lines.append((row, texts[0], [Entry(ALWAYS, only, source)]))
    lines.sort()
    rows = range(lines[0][0], lines[-1][0] + 1)
    headings = [("", [label for _, label, _ in lines])]
    entries = [entries for _, _, entries in lines]
    return [Block(sheet, rows, range(sheet.width), headings, entries, rolls_in_cells=True)]


def _is_period(text: str) -> bool:
    return says(text, "headings", "turn") or not month_numbers().keys().isdisjoint(fold(text).split())


def _listed(text: str) -> list[tuple[str, str]]:
    for form in (_ROLLS_FIRST, _NAME_FIRST) if len(text) <= _LONGEST_LIST else ():
        found = list(form.finditer(text))
        if found and "".join(each[0] for each in found) == text:
            listed = [(each["rolls"], each["name"].strip()) for each in found]
            # "Turns 1-3, Turns 4-6" is a row of headings.
            return [] if any(_is_period(name) for _, name in listed) else listed
    return []
