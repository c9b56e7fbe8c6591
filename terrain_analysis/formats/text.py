"""A text file or pasted text: one delimited grid, or tables of several kinds among lines of prose."""

import re

from terrain_analysis.formats import limits
from terrain_analysis.formats.delimited import best_delimiter, read_delimited
from terrain_analysis.formats.document import Grid, Text
from terrain_analysis.formats.markup import plain_line
from terrain_analysis.formats.pipes import is_rule, pipe_table

_SEPARATOR_LINE = re.compile(r'"?sep=([^\n])"?[,;\t]*\n', re.IGNORECASE)


def read_text(text: str) -> list[Grid | Text]:
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    limits.check_cells(text.count("\n"))
    if declared := _SEPARATOR_LINE.match(text):
        return [read_delimited(text[declared.end() :], declared[1], first_line=2)]
    delimiter, rows = best_delimiter(text)
    lines = text.split("\n")
    if rows > sum("|" in line for line in lines):
        return [read_delimited(text, delimiter)]
    return _blocks(lines)


def _blocks(lines: list[str]) -> list[Grid | Text]:
    blocks: list[Grid | Text] = []
    number = 0
    while number < len(lines):
        line = lines[number]
        grid, end = pipe_table(lines, number) if "|" in line else (None, number)
        if grid:
            blocks.append(grid)
            number = end
            continue
        number += 1
        shown, heading = plain_line(line)
        if shown and not is_rule(line):
            blocks.append(Text(shown, f"line {number}", heading))
    return blocks
