"""A text file or pasted text: one delimited grid, or tables of several kinds among lines of prose."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from terrain_analysis.formats import limits
from terrain_analysis.formats.document import Grid, Text
from terrain_analysis.formats.text.aligned import aligned_grid, tables_among, typed_line
from terrain_analysis.formats.text.boxed import boxed_table, in_ascii
from terrain_analysis.formats.text.columns import Line
from terrain_analysis.formats.text.delimited import best_delimiter, read_delimited
from terrain_analysis.formats.text.markup import plain, plain_line
from terrain_analysis.formats.text.pipes import carets_as_pipes, is_rule, pipe_table, tabular_as_pipes

_SEPARATOR_LINE = re.compile(r'"?sep=([^\n])"?[,;\t]*\n', re.IGNORECASE)
_FENCE = re.compile(r"\s*(?:```|~~~)[\w ~`]*|\s*\[/?(?:code|pre)\]\s*|\s*</?pre>\s*", re.IGNORECASE)
_CODE_TAG = re.compile(r"\[/?(?:code|pre)\]|</?pre>", re.IGNORECASE)
_LEADER = re.compile(r"(?:\. ?){4,}+|(?<= )\.{3}(?=[-+\d])")
_GAP = re.compile(r"\S[ \xa0]{2,}+\S")
_TABS = re.compile(r" *+\t[ \t]*+")
_COMMENT = re.compile(r" {0,8}(?:\*|//|#|>|;|--|%)(?= |$)")
_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")
_SAMPLE = 500


def read_text(text: str, first_line: int = 1) -> list[Grid | Text]:
    """Lines end in ``\\n`` alone."""
    limits.check_cells(text.count("\n"))
    text = _COLOUR.sub("", text)
    if declared := _SEPARATOR_LINE.match(text):
        return [read_delimited(text[declared.end() :], declared[1], first_line + 1)]
    text = carets_as_pipes(tabular_as_pipes(text))
    delimiter, rows = best_delimiter(text)
    lines = text.split("\n")
    if delimiter == "\t" and rows and (lined_up := _lined_up_with_tabs(lines)):
        return read_text("\n".join(lined_up), first_line)
    sample = lines[:_SAMPLE]
    piped = sum("|" in line or "│" in line for line in sample)
    spaced = (
        0
        if delimiter == "\t"
        else sum(bool(_GAP.search(line)) and f"{delimiter}  " not in line for line in sample)
    )
    if rows > piped and rows >= spaced and not any("|" in line and is_rule(line) for line in sample):
        return [read_delimited(text, delimiter, first_line)]
    return _blocks([in_ascii(line) for line in _uncommented(lines)], first_line)


def _uncommented(lines: list[str]) -> Iterator[str]:
    """A table in a program's comment, or in a quoted post, has the same mark before each of its lines."""
    for mark, group in groupby(lines, key=lambda line: (found := _COMMENT.match(line)) and found[0]):
        run = list(group)
        inner = [line[len(mark or "") :] for line in run]
        is_table = sum(line.count("|") > 1 or len(_GAP.findall(line[:500])) > 1 for line in inner) > 2
        yield from inner if mark and is_table else run


def _lined_up_with_tabs(lines: list[str]) -> list[str] | None:
    """People type as many tabs as it takes to reach the column, and those are no empty cells."""
    tabbed = [line.rstrip() for line in lines[:_SAMPLE] if "\t" in line.strip()]
    if not any("\t\t" in line for line in tabbed):
        return None
    as_cells = _agreement([line.count("\t") for line in lines[:_SAMPLE] if "\t" in line.strip()])
    if as_cells > 0.9:
        return None
    for size in (8, 4):
        starts = [
            [len(line[: found.end()].expandtabs(size)) for found in _TABS.finditer(line[:500])]
            for line in tabbed
        ]
        fullest = max(starts, key=len)
        stops = set(fullest)
        in_line = sum(set(row) <= stops for row in starts) / len(starts)
        if in_line > 0.9 and _agreement([len(row) for row in starts]) > as_cells:
            return [_expanded(line, size) for line in lines]
    filled = [len(_TABS.findall(line.strip())) for line in tabbed]
    return (
        [_TABS.sub("\t", line.rstrip()) for line in lines]
        if _agreement(filled[1:] or filled) == 1 and as_cells < 0.8
        else None
    )


def _agreement(counts: list[int]) -> float:
    return max(Counter(counts).values()) / len(counts)


def _expanded(line: str, size: int) -> str:
    """Each cell starts at twice its tab stop, so that even a short tab leaves a clear gap."""
    return "".join(field.ljust(2 * size * (len(field) // size + 1)) for field in line.split("\t")).rstrip()


def _blocks(lines: list[str], first_line: int) -> list[Grid | Text]:
    blocks: list[Grid | Text] = []
    number = loose = boxed_tried = piped_tried = cells = 0
    while number < len(lines):
        grid, end = None, number
        if number >= boxed_tried:
            grid, end = boxed_table(lines, number, first_line)
            boxed_tried = end
        if not grid and number >= piped_tried and "|" in lines[number]:
            grid, end = pipe_table(lines, number, first_line)
            piped_tried = end
        if grid:
            cells += sum(map(len, grid.rows))
            limits.check_cells(cells)
            blocks += [*_loose(lines[loose:number], first_line + loose), grid]
            loose = end
        number = end if grid else number + 1
    return [*blocks, *_loose(lines[loose:], first_line + loose)]


def _loose(lines: list[str], first_line: int) -> Iterator[Grid | Text]:
    """Lines with no pipes: prose, and tables made with tabs or lined up with spaces."""
    if (
        any("\t" in line for line in lines)
        and (best := best_delimiter("\n".join(lines)))[0] == "\t"
        and best[1]
    ):
        yield read_delimited("\n".join(lines), "\t", first_line)
        return
    typed: list[Line] = []
    after_gap = False
    words = 0
    for index, line in enumerate(lines):
        limits.check_length(line, f"line {first_line + index}")
        if not line.strip() or _FENCE.fullmatch(line):
            after_gap = True
        elif not (is_rule(line) or _is_underline(line)):
            spaced = _LEADER.sub(lambda dots: " " * len(dots[0]), _CODE_TAG.sub("", line)).expandtabs()
            words += len(spaced.split())
            limits.check_cells(words // 2)
            if spaced.strip():
                typed.append(typed_line(spaced, first_line + index, after_gap))
            after_gap = False
    for found in tables_among(typed):
        if isinstance(found, Line):
            index = found.number - first_line
            shown, heading = plain_line(_CODE_TAG.sub("", lines[index]))
            is_underlined = index + 1 < len(lines) and _is_underline(lines[index + 1]) and len(shown) < 100
            yield from [Text(shown, f"line {found.number}", heading or is_underlined)] if shown else []
        else:
            yield aligned_grid(
                *found, lambda _, line, column: f"line {line}, column {column + 1}", _cell_text
            )


def _is_underline(line: str) -> bool:
    bare = line.strip()
    return len(bare) > 3 and bare[0] in "=-^~" and not bare.strip(bare[0])


def _cell_text(text: str) -> str:
    if text in ("..", "\\"):
        # reStructuredText's ways to write an empty cell.
        return ""
    return plain_line(text)[0] if text.startswith("##") else plain(text)
