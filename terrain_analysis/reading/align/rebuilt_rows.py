"""From an alignment to rows of cells, each doubted where another reading comes close."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from terrain_analysis.formats.document import Cell
from terrain_analysis.notation import Legend
from terrain_analysis.reading.align.aligner import FIGURE_COLUMNS, SKIPPED, Alignment, Step, Words
from terrain_analysis.reading.align.header_readings import HeaderReading, column_kinds
from terrain_analysis.reading.align.tokens import Line
from terrain_analysis.reading.propose.weights import HEADER_COSTS, MARGIN, ROW_COSTS
from terrain_analysis.reading.tables.table import Cells, Unplaced
from terrain_analysis.reading.tables.words import heading, one_line

REMEDY = "Put tabs between the cells to be sure."


def _meanings(reading: HeaderReading) -> list[tuple[str, set[str]]]:
    """For each column its kind, and the words for its unit and weather."""
    said = [[heading(text) for text in stack] for stack in reading.stacks]
    named = [{word for each in own for word in f"{each.label} {each.weather}".split()} for own in said]
    return list(zip(column_kinds(reading), named, strict=True))


def header_rows(line: Cell, best: HeaderReading, rivals: Sequence[HeaderReading]) -> list[Cells]:
    """The header that begins at ``line``, with each group heading merged over its columns."""
    taken = "; ".join(" / ".join(stack) for stack in best.stacks if any(stack))
    doubt = f"The header at {line.source} has lost its columns, and was read as: {taken}. {REMEDY}"
    forced, others = best.cost > HEADER_COSTS["dearest sure header"], list(map(_meanings, rivals))
    unsure = [
        forced or any(r[at : at + 1] != [own] for r in others) for at, own in enumerate(_meanings(best))
    ]
    rows: list[Cells] = [[] for _ in range(max(map(len, best.stacks)))]
    for tier, row in enumerate(rows):
        for at, stack in enumerate(best.stacks):
            source = f"{line.source}, heading {tier + 1}.{at + 1}"
            if at and len(stack) > tier + 1 and best.stacks[at - 1][: tier + 1] == stack[: tier + 1]:
                first = max(n for n, cell in enumerate(row) if not cell.covered)
                row[first] = replace(row[first], column_span=at - first + 1)
                row.append(Cell("", source, covered=True))
            else:
                own = doubt if unsure[at] and tier == len(stack) - 1 else line.doubt
                row.append(Cell("".join(stack[tier : tier + 1]), source, header=True, doubt=own))
    return rows


def _text(words: Words, start: int, end: int, legend: Legend) -> str:
    text = ""
    for token, gap in zip(words.tokens[start:end], words.gaps[start:end], strict=True):
        if not (text and gap.starts_line):
            text += f" {token.text}"
        elif token.text in legend.footnotes or (len(token.text) == 1 and token.lower):
            # A raised mark is copied on a line of its own.
            text += f"^{{{token.text}}}"
        else:
            text += token.text if token.text[0] == "/" else f"\n{token.text}"
    return one_line(text)


def _row(
    words: Words, steps: list[Step], kinds: Sequence[str], margins: list[float], stray: bool, legend: Legend
) -> Cells:
    """``stray`` says that the line after the row was left out, and may belong to it."""
    start = max(at for at in words.line_at if at <= steps[0].start)
    line = words.line_at[start].cell
    # Several rows may share a line, and their cells still need addresses of their own.
    place = line.source if start == steps[0].start else f"{line.source}, word {steps[0].start - start + 1}"
    name = next(_text(words, step.start, step.end, legend) for step in steps if kinds[step.first] == "name")
    blanks = {kinds[step.first] for step in steps if step.start == step.end} & {*FIGURE_COLUMNS}
    torn = {step for step in steps if min(margins[step.start : step.end], default=MARGIN) < MARGIN}
    dear = any(step.cost > ROW_COSTS["dearest sure cell"] and kinds[step.first] != "notes" for step in steps)
    forced = blanks or stray or dear or any(step.last > step.first for step in steps)
    # A row that is short of a cost is never shifted to fit.
    short = blanks & {kinds[step.first] for step in torn} - {"combat"}
    cells: Cells = []
    for step in steps:
        kind, text, doubt = kinds[step.first], _text(words, step.start, step.end, legend), line.doubt
        if kind in short:
            own = [each for each in steps if kinds[each.first] == kind]
            text = _text(words, own[0].start, own[-1].end, legend)
            doubt = f"The row of {name} ({place}) lacks an entry, so its costs were not read. {REMEDY}"
        elif kind != "name" and (forced or step in torn):
            doubt = f"The row of {name} ({place}) can be cut into cells in more than one way. {REMEDY}"
        for at in range(step.first, step.last + 1):
            cell = Unplaced if kind in short else Cell
            cells.append(cell(text, f"{place}, cell {at + 1}", doubt=doubt if text else None, area=line.area))
    return cells


def body_rows(words: Words, found: Alignment, kinds: Sequence[str], legend: Legend) -> Iterator[Cells | Line]:
    """Each row, and each line that was skipped."""
    steps: list[Step] = []
    for step, after in zip(found.steps, [*found.steps[1:], None], strict=True):
        if step.first == SKIPPED:
            yield words.line_at[step.start]
            continue
        steps.append(step)
        if step.last == len(kinds) - 1:
            stray = after is not None and after.first == SKIPPED and after.cost > ROW_COSTS["stray line"]
            yield _row(words, steps, kinds, found.margins, stray, legend)
            steps = []
