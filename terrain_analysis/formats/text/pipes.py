"""Markdown's pipe tables, and the looser ones of forums and converted web pages."""

import re
from collections import Counter

from terrain_analysis.formats import limits
from terrain_analysis.formats.document import Cell, Grid
from terrain_analysis.formats.text.markup import plain, without_tex

_PIPE = re.compile(r"(?<!\\)\|")
_FIGURE = re.compile(r"\| *+[-+−x×]?[\d½][\d/.,]*+ *+(?:\||$|[A-Z*(])")
_TEX_SPAN = re.compile(r"\\multicolumn\{(\d\d?)\}\{[^{}]*\}(\{[^&]*)")
_CARET_ROW = re.compile(r"^\^ .* \^+ *$", re.MULTILINE)
_MOST_WRAPPED_LINES = 6


def tabular_as_pipes(text: str) -> str:
    """LaTeX's tables as pipe tables, line for line. A merged cell leaves blanks, as in any text file."""
    lines, inside = text.split("\n"), False
    for number, line in enumerate(lines if "\\begin{tabular" in text else []):
        if "\\begin{tabular" in line or "\\end{tabular" in line:
            lines[number], inside = "", "\\begin" in line
        elif inside:
            row = _TEX_SPAN.sub(lambda span: span[2] + " &" * (int(span[1]) - 1), line)
            cells = re.split(r"(?<!\\)&", without_tex(row))
            lines[number] = f"|{'|'.join(cells)}|" if len(cells) > 1 or cells[0].strip() else "+---+"
    return "\n".join(lines)


def carets_as_pipes(text: str) -> str:
    """DokuWiki parts headings with ^, and writes ::: under a merged cell."""
    return _CARET_ROW.sub(lambda row: row[0].replace("^", "|").replace(":::", ""), text)


def is_rule(line: str) -> bool:
    """A line that is drawn, not written: ``|---|:-:|``, ``=====``."""
    bare = line.strip()
    if bare.strip("-=:+| \t_─━═—"):
        return False
    if bare.count("-") > 1 and "|" in bare and all(field.strip() for field in bare.strip("|").split("|")):
        return True
    # "| | - | - |" is a row of dashes.
    return any(stroke in bare for stroke in ("--", "==", "___", "──", "━━", "══", "———", ":-", "-:", "-|-"))


def pipe_table(lines: list[str], start: int, first_line: int) -> tuple[Grid | None, int]:
    """The table that starts at this line, if any, and the line after it."""
    end = _end(lines, start)
    numbered = [(number, lines[number].strip()) for number in range(start, end) if lines[number].strip()]
    body = [(number, line) for number, line in numbered if not is_rule(line)]
    if len(numbered) < 2 or not body:
        return None, end
    limits.check_cells(sum(line.count("|") for _, line in body))
    rules = [(number, line) for number, line in numbered if is_rule(line) and "|" in line]
    opens = sum(line.startswith("|") for _, line in body) * 2 > len(body)
    closes = sum(line.endswith("|") for _, line in body) * 2 > len(body)
    usual = Counter(len(_fields(line, opens, closes)) for _, line in body).most_common(1)[0][0]
    width = len(_fields(rules[0][1], True, True)) if rules else usual
    # A rule under every row says nothing of headings.
    below_header = rules[0][0] if len(rules) == 1 else -1
    rows = []
    for number, line in _unwrap(body, width, opens) if closes else body:
        fields = _fields(line, opens or len(_fields(line, False, closes)) > width, closes)
        rows.append(
            tuple(
                Cell(
                    plain(field), f"line {first_line + number}, column {column}", header=number < below_header
                )
                for column, field in enumerate(fields, 1)
            )
        )
    return Grid(tuple(rows)), end


def _end(lines: list[str], start: int) -> int:
    end = start + 1
    while end < len(lines):
        line = lines[end]
        if "|" in line:
            if end > start + 2 and _starts_table(lines, end):
                # Its heading row may be wrapped, and have opened a line or two above.
                opened = (n for n in range(end, end - 3, -1) if lines[n].startswith("|"))
                return next(opened, end) if lines[end + 1].startswith("|") else end
        elif not (is_rule(line) and "+" in line) and not _is_inside_row(lines, end):
            break
        end += 1
    return end


def _starts_table(lines: list[str], number: int) -> bool:
    """A heading over a rule, straight after a table that has no rules between its rows."""
    ruled = [is_rule(line) for line in lines[number - 2 : number + 2]]
    if ruled != [False, False, False, True] or "+" in lines[number + 1]:
        return False
    # A rule between two sections of one table comes after a row of figures.
    if lines[number].count("|") == lines[number - 1].count("|") and _FIGURE.search(lines[number]):
        return False
    return number + 2 < len(lines) and "|" in lines[number + 2] and "|" in lines[number + 1]


def _is_inside_row(lines: list[str], number: int) -> bool:
    """A line with no pipe, in a row that was opened above it and is closed below it."""
    for step in range(1, _MOST_WRAPPED_LINES):
        above = lines[number - step].strip() if number >= step else ""
        if "|" in above:
            break
    # A converter drops the opening pipe of a row whose first cell has two lines: a picture and a name.
    opens_row = above.endswith("|") and all(line.strip() for line in lines[number - step : number + 2])
    if not (opens_row or (above.startswith("|") and not above.endswith("|"))):
        return False
    below = next((line.strip() for line in lines[number : number + _MOST_WRAPPED_LINES] if "|" in line), "")
    return below.endswith("|") and not below.startswith("|")


def _fields(line: str, opens: bool, closes: bool) -> list[str]:
    # Wikis write a heading row with doubled pipes.
    if line.startswith("||") and line.endswith("||") and line.count("|") == 2 * line.count("||"):
        line = line.replace("||", "|")
    fields = _PIPE.split(line)
    if closes and len(fields) > 1 and not fields[-1]:
        fields.pop()
    return fields[1:] if opens and len(fields) > 1 and not fields[0] else fields


def _unwrap(body: list[tuple[int, str]], width: int, opens: bool) -> list[tuple[int, str]]:
    """Join the lines of a row that was broken, as long as together they are no more than one row."""
    rows: list[tuple[int, str]] = []
    for number, line in body:
        if rows and number - rows[-1][0] <= _MOST_WRAPPED_LINES:
            first, above = rows[-1]
            joined = above + ("" if above.endswith("|") else "\n") + line
            is_short = not above.endswith("|") or len(_fields(above, True, True)) < width
            continues = not line.startswith("|") or not (opens or above.endswith("|"))
            if is_short and continues and len(_fields(joined, True, True)) <= width:
                rows[-1] = first, joined
                continue
        rows.append((number, line))
    return rows
