"""Finds the tables in flattened text, tries each reading of their headers, and keeps the cheapest."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, groupby
from statistics import median

from terrain_analysis.notation import Legend
from terrain_analysis.reading.align.aligner import Words, align, habits_of, settled_kinds
from terrain_analysis.reading.align.header_readings import HeaderReading, column_kinds, header_readings
from terrain_analysis.reading.align.rebuilt_rows import REMEDY, body_rows, header_rows
from terrain_analysis.reading.align.sections import Section, sections
from terrain_analysis.reading.align.tokens import VALUES, Line, line_of
from terrain_analysis.reading.propose.weights import HEADER_COSTS, MARGIN, ROW_COSTS
from terrain_analysis.reading.tables.table import BLANK, Cells, Rebuilt, share

_TRIED, _TRIED_OF_ONE_WIDTH = 10, 3
_TRIAL_WORDS = 150
_MANY_MISFITS = 0.5
Kinds = tuple[str, ...]


def _usual_run(words: Words) -> int:
    """How many values usually stand in a row with nothing between them."""
    tokens = (token for token in words.tokens if token.kind not in ("mark", "measure"))
    runs = [len(list(run)) for is_value, run in groupby(tokens, key=lambda t: t.kind in VALUES) if is_value]
    return round(median(length for length in runs for _ in range(length))) if runs else 0


def _printed_readings(section: Section, run: int) -> dict[HeaderReading, Kinds]:
    """The readings of the header that are worth a trial, with the kinds of their columns."""
    texts = tuple(line.cell.text.replace("^ ", "| ").removesuffix("^") for line in section.header)
    tried: dict[HeaderReading, Kinds] = {}

    def promise(reading: HeaderReading) -> float:
        spare = len(reading.stacks) - 1 - run
        return reading.cost + max(-spare, (spare - 1) / 4, 0)

    for each in sorted(
        header_readings(texts, cell_per_line=section.cell_per_line) if texts else [], key=promise
    ):
        if section.names_last:
            each = each._replace(stacks=(*each.stacks[1:], each.stacks[0]), names=len(each.stacks) - 1)
        as_wide = sum(len(other.stacks) == len(each.stacks) for other in tried)
        if len(tried) < _TRIED and as_wide < _TRIED_OF_ONE_WIDTH:
            tried[each] = column_kinds(each)
    return tried


def _readings(section: Section, run: int) -> dict[HeaderReading, Kinds]:
    """Those of the printed header, and those that suppose a heading or the whole header to be lost."""
    tried = _printed_readings(section, run)
    if section.across:
        return tried
    printed = list(tried.items())
    if share(any(token.kind == "unit" for token in line.tokens[:2]) for line in section.body) > 0.4:
        # Each terrain may have a row for each unit.
        for each, kinds in [item for item in printed if item[0].names == 0 and "label" not in item[1]][:2]:
            stacks = (each.stacks[0], ("",), *each.stacks[1:])
            tried[HeaderReading(each.cost + MARGIN, stacks, 0)] = ("name", "label", *kinds[1:])
    cornered = any(any(each.stacks[each.names]) for each, _ in printed[:1])
    cost = HEADER_COSTS["header left out"] * (bool(printed) + cornered)
    for moves in {max(1, run - 1), max(1, run), 1}:
        for others in ((), ("combat",), ("combat", "notes"))[: 2 if printed else 3]:
            kinds = ("name", *["movement"] * moves, *others)
            tried[HeaderReading(cost + len(others) / 2, (("",),) * len(kinds), 0)] = kinds
    return tried


def _trial_cost(words: Words, kinds: Kinds) -> float:
    """A line that fits no reading must not decide between them, so each line counts only up to a limit."""
    costs = [0.0] * (len(words.tokens) + 1)
    for step in align(words, kinds).steps:
        places = range(step.start, step.end) or [max(0, step.start - 1)]
        for at in places:
            costs[at] += step.cost / len(places)
    by_line = (sum(costs[at : at + len(line.tokens)]) for at, line in words.line_at.items())
    return sum(min(cost, ROW_COSTS["dearest line in a trial"]) for cost in by_line)


def _ranked(section: Section, words: Words, legend: Legend) -> list[tuple[float, HeaderReading, Kinds]]:
    """The readings of the header, the cheapest first, by a trial on the first rows."""
    run = _usual_run(words)
    sizes = zip(accumulate(len(line.tokens) for line in section.body), section.body[1:], strict=False)
    end = next((n for n, (size, line) in enumerate(sizes, 1) if size > _TRIAL_WORDS and line.is_named), None)
    if end:
        words = Words(section.body[:end], legend, cell_per_line=section.cell_per_line, across=section.across)
    rows = sum(token.kind in VALUES for token in words.tokens) / max(1, run)
    scale = min(1, HEADER_COSTS["rows that count"] / max(1, rows))
    costs: dict[Kinds, float] = {}
    ranked: list[tuple[float, HeaderReading, Kinds]] = []
    for each, kinds in sorted(_readings(section, run).items()):
        if ranked and each.cost > min(ranked)[0] + HEADER_COSTS["margin"]:
            break
        if kinds not in costs:
            costs[kinds] = scale * _trial_cost(words, kinds)
        ranked.append((each.cost + costs[kinds], each, kinds))
    return sorted(ranked)


def _is_label(line: Line) -> bool:
    return not (line.is_note or line.values or line.tokens[0].lower or len(line.tokens) > 6)


def _rebuilt(section: Section, given: Sequence[str], legend: Legend) -> Rebuilt | None:
    words = Words(section.body, legend, cell_per_line=section.cell_per_line, across=section.across)
    told = HeaderReading(0, (("Terrain",), *(tuple(text.split(" / ")) for text in given)), 0)
    ranked = [(0.0, told, column_kinds(told))] if given else _ranked(section, words, legend)
    if not ranked:
        return None
    least, best, kinds = ranked[0]
    first = align(words, kinds)
    kinds = settled_kinds(words, first.steps, kinds)
    body = list(
        body_rows(words, align(words, kinds, habits_of(words, first.steps, len(kinds))), kinds, legend)
    )
    placed = {at: row for at, row in enumerate(body) if not isinstance(row, Line)}
    misfits = share(all(cell.doubt for cell in row[1:] if cell.text) for row in placed.values())
    # Without a header, only rows that fit show that the text is a table at all.
    if len(placed) < 2 or not (best.is_printed or (len(placed) > 2 and misfits < _MANY_MISFITS)):
        return None
    top = (section.header or section.body)[0].cell
    rivals = [
        each for cost, each, _ in ranked[1:] if cost - least < HEADER_COSTS["margin"] and each.is_printed
    ]
    rows = header_rows(top, best, rivals) if best.is_printed else []
    after = [line.cell for line in section.header if given or not best.is_printed]
    many = f"Many rows of this text do not fit its columns, so this one may not either. {REMEDY}"
    for at, item in enumerate(body):
        if not isinstance(item, Line):
            doubt = many if misfits >= _MANY_MISFITS else None
            rows.append([replace(cell, doubt=cell.doubt or doubt) if cell.text else cell for cell in item])
        elif at < max(placed) and _is_label(item):
            rows.append([item.cell, *[BLANK] * (len(kinds) - 1)])
        else:
            after.append(item.cell)
    return Rebuilt(section.start, section.end, rows, after)


def find(cells: Cells, given: Sequence[str], legend: Legend) -> list[Rebuilt]:
    """``given`` are the headings after the name, where the user has named them."""
    lines = [line_of(cell, legend) for cell in cells]
    return [
        table for section in sections(lines) if section.body and (table := _rebuilt(section, given, legend))
    ]
