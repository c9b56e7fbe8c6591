"""From a header cell that was clicked to the heading by which a profile knows its column."""

from dataclasses import replace
from itertools import product

from terrain_analysis.model.charts import Charts, rows
from terrain_analysis.model.hints import ColumnHint
from terrain_analysis.model.names import bare, fold
from terrain_analysis.model.schema import Row
from terrain_analysis.notation import read_legend, split_marks
from terrain_analysis.output.printed import Box
from terrain_analysis.reading import read_chart
from terrain_analysis.reading.proofing.proof import Proof, unused_heading
from terrain_analysis.reading.proofing.review import effects_by_cell

_MOST_LEVELS = 3


def headings_for(proof: Proof, grid: list[Box], box: Box) -> list[tuple[str, str]]:
    """The choices, labelled: its own column first, and then all the columns that share the text."""
    grid, box = _upright(grid, box)
    own = _spellings(proof.charts, box)
    stacks = [
        " / ".join([*filter(None, above), name])
        for above in product(*_levels(proof.charts, grid, box))
        for name in own
        if any(above)
    ]
    known = _known(proof, [*stacks, *own])
    alone = [name for name in own if name in known][:1]
    whole = list({fold(stack): stack for stack in reversed(stacks) if stack in known}.values())[::-1]
    twins = [
        each for each in rows(proof.charts, "cells") if each["role"] == box.role and each["text"] == box.text
    ]
    if alone and (len(twins) < 2 or not whole):
        return [(name, name) for name in alone]
    return [*((stack, stack) for stack in whole), *((f"every “{name}”", name) for name in alone)]


def effects_under(game: Charts, grid: list[Box], box: Box) -> list[Row]:
    """The effects of the cells under a heading, as far as the next header."""
    grid, box = _upright(grid, box)
    effects: list[Row] = []
    for each in sorted(grid, key=lambda each: each.row):
        if each.row > box.row and 0 <= each.column - box.column < box.column_span:
            if each.role == "header" and effects:
                break
            effects += effects_by_cell(game).get(each.source, [])
    return effects


def _upright(grid: list[Box], box: Box) -> tuple[list[Box], Box]:
    """Where terrain runs across, the headings stand beside their figures. Turn such a grid over."""
    beside = {each.role for each in grid if each.row == box.row and each.column > box.column}
    if not beside & {"movement", "combat", "property"}:
        return grid, box

    def turned(it: Box) -> Box:
        return replace(it, row=it.column, column=it.row, row_span=it.column_span, column_span=it.row_span)

    return list(map(turned, grid)), turned(box)


def _levels(game: Charts, grid: list[Box], box: Box) -> list[list[str]]:
    """For each header row over the cell, the group headings that may be its own, likeliest first."""
    levels = []
    for row in range(max(0, box.row - _MOST_LEVELS), box.row):
        line = [each for each in grid if each.row == row and each.role == "header" and each.text]
        before = [each for each in line if each.column <= box.column][-1:]
        # A group heading that is not merged may stand over the middle of its columns.
        covered = any(box.column < each.column + each.column_span for each in before)
        after = [each for each in line if each.column > box.column and each.column_span == 1 and not covered]
        levels.append([*(name for each in before + after[:1] for name in _spellings(game, each)), ""])
    return levels


def _spellings(game: Charts, box: Box) -> list[str]:
    """Without its footnote marks if that will do, since the next edition may letter them otherwise."""
    text = " ".join(box.text.split())
    keys = [f"{note['key']} = {note['text']}" for note in rows(game, "notes") if note["key"]]
    unmarked = split_marks(text, read_legend(keys, {}))[0]
    return list(dict.fromkeys(filter(None, (unmarked, text, bare(text)))))


def _known(proof: Proof, headings: list[str]) -> set[str]:
    """Ask the reader: a hint that says nothing changes nothing, but is reported if it fits no column."""
    hints = proof.profile.hints
    asked = replace(hints, columns={**dict.fromkeys(headings, ColumnHint()), **hints.columns})
    findings = read_chart(proof.document, asked)["findings"]
    return {heading for heading in headings if not unused_heading(findings, heading)}
