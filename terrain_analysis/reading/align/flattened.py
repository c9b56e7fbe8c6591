"""Finds the tables in flattened text, tries each reading of their headers, and keeps the cheapest."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, groupby
from statistics import median

from terrain_analysis.formats.document import Cell
from terrain_analysis.notation import Legend
from terrain_analysis.reading.align.aligner import (
    SKIPPED,
    Alignment,
    Step,
    Words,
    align,
    habits_of,
    settled_kinds,
)
from terrain_analysis.reading.align.header_readings import HeaderReading, column_kinds, header_readings
from terrain_analysis.reading.align.sections import Section, sections
from terrain_analysis.reading.align.tokens import VALUES, Line, line_of
from terrain_analysis.reading.propose.weights import HEADER_COSTS, MARGIN, ROW_COSTS
from terrain_analysis.reading.tables.table import BLANK, Cells, Rebuilt, Unplaced, share
from terrain_analysis.reading.tables.words import heading, one_line

_TRIED = 10
_TRIAL_WORDS = 150
_EFFECTS = ("movement", "combat", "figures")
_MANY_MISFITS = 0.6
_REMEDY = "Put tabs between the cells to be sure."


def _usual_run(words: Words) -> int:
    """How many values usually stand in a row with nothing between them."""
    tokens = (token for token in words.tokens if token.kind not in ("mark", "measure"))
    runs = [len(list(run)) for is_value, run in groupby(tokens, key=lambda t: t.kind in VALUES) if is_value]
    return round(median(length for length in runs for _ in range(length))) if runs else 0


def _readings(section: Section, given: Sequence[str], run: int) -> dict[HeaderReading, tuple[str, ...]]:
    """The readings of the header that are worth a trial, with the kinds of their columns."""
    if given:
        found = [HeaderReading(0, (("Terrain",), *(tuple(text.split(" / ")) for text in given)), 0)]
    else:
        texts = tuple(line.cell.text.replace("^ ", "| ").removesuffix("^") for line in section.header)
        found = header_readings(texts, cell_per_line=section.cell_per_line) if texts else []
    if section.names_last:
        found = [
            each._replace(stacks=(*each.stacks[1:], each.stacks[0]), names=len(each.stacks) - 1)
            for each in found
        ]
    tried: dict[HeaderReading, tuple[str, ...]] = {}
    for each in sorted(
        found, key=lambda e: e.cost + max(run + 1 - len(e.stacks), (len(e.stacks) - run - 2) / 4, 0)
    ):
        if len(tried) < _TRIED and sum(len(other.stacks) == len(each.stacks) for other in tried) < 4:
            tried[each] = column_kinds(each)
    if (
        not section.across
        and share(any(t.kind == "unit" for t in line.tokens[:2]) for line in section.body) > 0.4
    ):
        # Each terrain may have a row for each unit, in a column that has no heading.
        for each, kinds in [item for item in tried.items() if item[0].names == 0][:2]:
            labelled = HeaderReading(each.cost + 1, (each.stacks[0], ("",), *each.stacks[1:]), 0)
            tried[labelled] = ("name", "label", *kinds[1:])
    # The header may be lost, or past understanding.
    for moves in {max(1, run - 1), max(1, run), 1} if not given and not section.across else ():
        for others in ((), ("combat",), ("combat", "notes"))[: 2 if found else 3]:
            kinds = ("name", *["movement"] * moves, *others)
            cost = HEADER_COSTS["header left out"] * (bool(found) + any(any(e.stacks[e.names]) for e in found[:1])) + len(others) / 2
            tried[HeaderReading(cost, (("",),) * len(kinds), 0)] = kinds
    return tried


def _meanings(reading: HeaderReading) -> list[tuple[str, set[str]]]:
    """For each column its kind, and the words for its unit and weather."""
    named = [
        {w for text in stack for w in f"{heading(text).label} {heading(text).weather}".split()}
        for stack in reading.stacks
    ]
    return list(zip(column_kinds(reading), named, strict=True))


def _header_rows(section: Section, best: HeaderReading, rivals: Sequence[HeaderReading]) -> list[Cells]:
    line = section.header[0].cell if section.header else Cell("", f"above {section.body[0].cell.source}")
    taken = "; ".join(" / ".join(stack) for stack in best.stacks if any(stack))
    doubt = f"The header at {line.source} has lost its columns, and was read as: {taken}. {_REMEDY}"
    own, forced = _meanings(best), best.cost > HEADER_COSTS["dearest sure header"]
    doubted = {
        at
        for at, each in enumerate(own)
        if forced or any(_meanings(r)[at : at + 1] != [each] for r in rivals)
    }
    rows: list[Cells] = []
    for tier in range(max(map(len, best.stacks)) * best.is_printed):
        row: Cells = []
        for at, stack in enumerate(best.stacks):
            unsure = at in doubted and tier == len(stack) - 1
            if at and len(stack) > tier + 1 and best.stacks[at - 1][: tier + 1] == stack[: tier + 1]:
                first = max(n for n, cell in enumerate(row) if not cell.covered)
                row[first] = replace(row[first], column_span=at - first + 1)
                row.append(Cell("", f"{line.source}, heading {tier + 1}.{at + 1}", covered=True))
            else:
                text, source = "".join(stack[tier : tier + 1]), f"{line.source}, heading {tier + 1}.{at + 1}"
                row.append(Cell(text, source, header=True, doubt=doubt if unsure else line.doubt))
        rows.append(row)
    return rows


def _text(words: Words, step: Step, legend: Legend) -> str:
    text = ""
    for at in range(step.start, step.end):
        token, new_line = words.tokens[at], words.gaps[at].starts_line
        if text and new_line and (token.text in legend.footnotes or (len(token.text) == 1 and token.lower)):
            text += f"^{{{token.text}}}"
        else:
            text += ("\n" if new_line else " ") * bool(
                text and not (new_line and token.text[0] == "/")
            ) + token.text
    return one_line(text)


def _row(
    words: Words,
    steps: list[Step],
    kinds: Sequence[str],
    margins: list[float],
    legend: Legend,
    *,
    stray: bool,
) -> Cells:
    """``stray`` says that the line after the row was left out, and may belong to it."""
    line = words.line_at[max(start for start in words.line_at if start <= steps[0].start)].cell
    # Several rows may share a line, and their cells still need addresses of their own.
    place = line.source if steps[0].start in words.line_at else f"{line.source}, word {steps[0].start + 1}"
    name = next(_text(words, step, legend) for step in steps if kinds[step.first] == "name")
    blanks = [kinds[step.first] for step in steps if step.start == step.end and kinds[step.first] in _EFFECTS]
    forced = (
        blanks
        or stray
        or any(
            step.last > step.first
            or (step.cost > ROW_COSTS["dearest sure cell"] and kinds[step.first] != "notes")
            for step in steps
        )
    )
    torn = [min(margins[step.start : step.end], default=0) < MARGIN for step in steps]
    # A row that is short of a cost is never shifted to fit.
    unplaced = {
        kind
        for kind in blanks
        if kind != "combat"
        and any(
            is_torn and kinds[step.first] == kind and step.end > step.start
            for step, is_torn in zip(steps, torn, strict=True)
        )
    }
    cells: Cells = []
    for step, is_torn in zip(steps, torn, strict=True):
        kind, text = kinds[step.first], _text(words, step, legend)
        doubt = line.doubt
        if kind in unplaced:
            text = " ".join(
                filter(None, (_text(words, each, legend) for each in steps if kinds[each.first] == kind))
            )
            doubt = f"The row of {name} ({place}) lacks an entry, so its costs were not read. {_REMEDY}"
        elif text and kind != "name" and (forced or is_torn):
            doubt = f"The row of {name} ({place}) can be cut into cells in more than one way. {_REMEDY}"
        make = Unplaced if kind in unplaced else Cell
        cells += [
            make(text, f"{place}, cell {at + 1}", doubt=doubt if text else None, area=line.area)
            for at in range(step.first, step.last + 1)
        ]
    return cells


def _body(words: Words, found: Alignment, kinds: Sequence[str], legend: Legend) -> Iterator[Cells | Line]:
    """Each row, and each line that was skipped."""
    steps: list[Step] = []
    for step, following in zip(found.steps, [*found.steps[1:], None], strict=True):
        if step.first == SKIPPED:
            yield words.line_at[step.start]
            continue
        steps.append(step)
        if step.last == len(kinds) - 1:
            stray = (
                following is not None
                and following.first == SKIPPED
                and following.cost > ROW_COSTS["stray line"]
            )
            yield _row(words, steps, kinds, found.margins, legend, stray=stray)
            steps = []


def _trial_cost(words: Words, kinds: Sequence[str]) -> float:
    """A line that fits no reading must not decide between them, so each line counts only up to a limit."""
    costs = [0.0] * (len(words.tokens) + 1)
    for step in align(words, kinds).steps:
        places = range(step.start, step.end) or [max(0, step.start - 1)]
        for at in places:
            costs[at] += step.cost / len(places)
    return sum(
        min(sum(costs[at : at + len(line.tokens)]), ROW_COSTS["dearest line in a trial"])
        for at, line in words.line_at.items()
    )


def _rebuilt(section: Section, given: Sequence[str], legend: Legend) -> Rebuilt | None:
    words = Words(section.body, legend, cell_per_line=section.cell_per_line, across=section.across)
    run = _usual_run(words)
    tried = _readings(section, given, run)
    if not tried:
        return None
    sizes = accumulate(len(line.tokens) for line in section.body)
    ends = (
        n
        for n, size in enumerate(sizes, 1)
        if size > _TRIAL_WORDS and n < len(section.body) and section.body[n].tokens[0].is_terrain
    )
    sample = section.body[: next(ends, None)]
    trial = (
        words
        if len(sample) == len(section.body)
        else Words(sample, legend, cell_per_line=section.cell_per_line, across=section.across)
    )
    rows_tried = sum(token.kind in VALUES for token in trial.tokens) / max(1, run)
    scale = min(1, HEADER_COSTS["rows that count"] / max(1, rows_tried))
    costs = {kinds: scale * _trial_cost(trial, kinds) for kinds in set(tried.values())}
    (least, best), *others = sorted((each.cost + costs[kinds], each) for each, kinds in tried.items())
    kinds = tried[best]
    found = align(words, kinds)
    kinds = settled_kinds(words, found.steps, kinds)
    found = align(words, kinds, habits_of(words, found.steps, len(kinds)))
    body = list(_body(words, found, kinds, legend))
    placed = [at for at, item in enumerate(body) if not isinstance(item, Line)]
    if len(placed) < (2 if best.is_printed else 3):
        return None
    rows = _header_rows(
        section, best, [each for cost, each in others if cost - least < MARGIN and each.is_printed]
    )
    misfits = share(
        all(cell.doubt for cell in item[1:] if cell.text) for item in body if not isinstance(item, Line)
    )
    doubt = f"Many rows of this text do not fit its columns, so this one may not either. {_REMEDY}"
    after = [] if best.is_printed else [line.cell for line in section.header]
    for at, item in enumerate(body):
        if not isinstance(item, Line):
            rows.append(
                [
                    replace(c, doubt=c.doubt or doubt) if c.text and misfits >= _MANY_MISFITS else c
                    for c in item
                ]
            )
        elif at < placed[-1] and not (
            item.is_note or item.values or item.tokens[0].lower or len(item.tokens) > 6
        ):
            rows.append([item.cell, *[BLANK] * (len(kinds) - 1)])
        else:
            after.append(item.cell)
    return Rebuilt(section.start, section.end, rows, after)


def find(cells: Cells, given: Sequence[str], legend: Legend) -> list[Rebuilt]:
    """``given`` are the headings after the name, where the user has named them."""
    lines = [line_of(cell, legend) for cell in cells]
    return [table for section in sections(lines) if (table := _rebuilt(section, given, legend))]
