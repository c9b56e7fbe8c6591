"""CSV, TSV and their kin.

The csv module would let a stray quote, as in ``"Old" road`` or a ditto mark, swallow the cells after it.
"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache

from terrain_analysis.formats import limits
from terrain_analysis.formats.document import Cell, Grid
from terrain_analysis.formats.text.markup import plain, plain_line

_SAMPLE = 60_000
_GUARDED = re.compile(r"""="([^"]+)"|'((?:[-+]|\d+/)[^']*)""")
_FIGURE_AFTER_NAME = re.compile(r"[^\W\d][ :=]+[-+x×]?\d+$|\w: \S|\S  +\S")


def best_delimiter(text: str) -> tuple[str, int]:
    """The likeliest delimiter, and how many lines it makes rows of."""
    sample = text[:_SAMPLE]
    scores = {delimiter: _table_lines(sample, delimiter) for delimiter in "\t;,"}
    # Cells often hold commas, and seldom semicolons or tabs.
    weights = {"\t": 2.5, ";": 1.3, ",": 1.0}
    best = max(scores, key=lambda delimiter: scores[delimiter] * weights[delimiter])
    return best, scores[best]


def read_delimited(text: str, delimiter: str, first_line: int = 1) -> Grid:
    records = list(_records(text, delimiter))
    tight = delimiter != "\t" and text.count(delimiter + " ") < text.count(delimiter) / 2
    widths = Counter(len(fields) for _, _, fields in records)
    seen: dict[str, str] = {}
    rows: list[tuple[Cell, ...]] = []
    for offset, line, fields in records:
        place = f"line {first_line + offset}"
        if len(line) > limits.CELL_CHARACTERS:
            limits.check_length(max(fields, key=len), place)
        if len(fields) > 1 and delimiter != "\t" and _is_prose(line, fields, delimiter, tight, widths):
            fields = [line]
        if len(fields) == 1:
            shown, heading = plain_line(fields[0])
            rows.append((Cell(shown, f"{place}, column 1", header=heading),))
            continue
        for field in fields:
            if field not in seen:
                seen[field] = plain(_unguarded(field))
        rows.append(tuple([Cell(seen[field], f"{place}, column {n}") for n, field in enumerate(fields, 1)]))
    return Grid(tuple(rows))


def _unguarded(field: str) -> str:
    """People write ="1/2" or '+1 so that a spreadsheet will leave it as text."""
    guarded = _GUARDED.fullmatch(field) if field.startswith(("=", "'")) else None
    return guarded[1] or guarded[2] if guarded else field


def _is_prose(line: str, fields: list[str], delimiter: str, tight: bool, widths: Counter[int]) -> bool:
    """A title or note typed into the file without quotes: its commas are punctuation."""
    if (
        line.count(delimiter + " ") != len(fields) - 1
        or line.startswith('"')
        or not all(map(str.strip, fields))
    ):
        return False
    is_usual = widths[len(fields)] * 4 > widths.total() - widths[1]
    if tight:
        return not is_usual or _reads_as_sentence(fields)
    return not is_usual and _reads_as_sentence(fields)


def _reads_as_sentence(fields: list[str]) -> bool:
    first = fields[0]
    return (
        first.count(" ") > 3
        or "=" in first
        or (fields[-1].endswith(".") and not any(map(_is_figure, fields)))
    )


def _is_figure(field: str) -> bool:
    return len(field) < 8 and any(map(str.isdigit, field))


def _table_lines(text: str, delimiter: str) -> int:
    if delimiter not in text:
        return 0
    if delimiter == "\t":
        # A tab after a bullet or a note's key makes no table.
        count = sum("\t" in line.strip()[3:] or line.count("\t") > 1 for line in text.split("\n"))
        return count if count > 1 or "\n" not in text.strip() else 0
    rows = [
        fields
        for _, line, fields in _records(text, delimiter)
        if len(fields) > 1
        and not (line.count(delimiter + " ") == len(fields) - 1 and _reads_as_sentence(fields))
    ]
    widths = Counter(map(len, rows))
    if not rows or _is_cut_wrongly(rows, widths.most_common(1)[0][0]):
        return 0
    count = sum(count for count in widths.values() if count > 1) or int(len(text.split("\n")) < 3)
    spaced = sum(all(field.startswith(" ") for field in row[1:]) for row in rows) * 2 > len(rows)
    if spaced and sum(any(map(_is_figure, row[1:])) for row in rows) * 3 < len(rows):
        return 0
    return count


def _is_cut_wrongly(rows: list[list[str]], width: int) -> bool:
    """As "Woods 1,5 2,5" and "Woods: 2 MP, no charges" would be. A row of headings shows that all is well."""
    if any(len(row) == width and all(field[:1].isalpha() for field in row[1:]) for row in rows[:3]):
        return False
    return sum(bool(_FIGURE_AFTER_NAME.search(row[0][:200])) for row in rows) * 2 > len(rows)


@cache
def _field_pattern(delimiter: str) -> re.Pattern[str]:
    mark = re.escape(delimiter)
    inside = '[^"\t]' if delimiter == "\t" else '[^"]'
    return re.compile(rf'(?: *+"((?:{inside}++|"")*+)" *+|([^{mark}\n]*+))({mark}|\n|\Z)')


def _records(text: str, delimiter: str) -> Iterator[tuple[int, str, list[str]]]:
    """Each record's first line (from 0), that line's text, and the record's fields."""
    pattern = _field_pattern(delimiter)
    start = number = cells = 0
    while start < len(text):
        end = text.find("\n", start)
        end = len(text) if end < 0 else end
        line = text[start:end]
        if '"' in line:
            fields = []
            for found in pattern.finditer(text, start):
                fields.append(found[2] if found[1] is None else found[1].replace('""', '"'))
                end = found.start(3)
                if found[3] != delimiter or len(fields) > limits.CELLS:
                    break
        else:
            fields = line.split(delimiter, limits.CELLS)
        cells += len(fields)
        limits.check_cells(cells)
        yield number, line, fields
        number += 1 + text.count("\n", start, end)
        start = end + 1
