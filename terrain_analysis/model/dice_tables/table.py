"""What results tables and weather tables share: columns of rolls, each roll with its outcome."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from html import escape
from math import inf
from numbers import Real
from typing import ClassVar, NamedTuple

import pandas as pd

from terrain_analysis.model.dice import Dice, Rolls, ends_of, parse_rolls
from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.phrases import capital, in_words


class Entry(NamedTuple):
    rolls: str
    """As printed."""
    outcome: str | None
    """None where the cell does not say."""
    source: str


class Column(NamedTuple):
    headings: tuple[str, ...]
    """One for each heading row of the table; empty where that row has none here."""
    entries: tuple[Entry, ...]


class Finding(NamedTuple):
    code: str
    severity: str
    message: str
    source: str | None = None


@dataclass(frozen=True, repr=False)
class DiceTable:
    kind: ClassVar[str]

    title: str
    dice: Dice
    die_inferred: bool
    heading_rows: tuple[str, ...]
    """The name of each row of headings, which may be empty."""
    body: tuple[Column, ...]
    notes: tuple[str, ...]
    """The legend and other text, as printed."""
    remarks: tuple[str, ...] = ()
    """What the reader took for granted or left out."""

    @property
    def die(self) -> str:
        return self.dice.name

    @property
    def name(self) -> str:
        return self.title or f"the {self.kind} table"

    @property
    def outcomes(self) -> list[str]:
        every = (entry.outcome for column in self.body for entry in column.entries)
        return list(dict.fromkeys(outcome for outcome in every if outcome is not None))

    @property
    def status(self) -> str:
        """``read``, or ``inferred`` where there is a finding that is more than a note."""
        return "inferred" if any(finding.severity != "note" for finding in self.finding_list) else "read"

    @property
    def findings(self) -> pd.DataFrame:
        """Rolls that are missed or repeated, cells that say nothing, and an inferred die."""
        return pd.DataFrame(self.finding_list, columns=list(Finding._fields))

    @cached_property
    def finding_list(self) -> list[Finding]:
        found = [Finding("assumed", "note", remark) for remark in self.remarks]
        if self.die_inferred:
            message = f"No die is stated in {self.name}. It is taken to be {self.die}, from the rolls."
            found.append(Finding("die_inferred", "warning", message))
        columns_by_fault: dict[tuple[str, str], list[Column]] = {}
        for column in self.body:
            for code, fault in self._faults(column):
                columns_by_fault.setdefault((code, fault), []).append(column)
        for (code, fault), columns in columns_by_fault.items():
            where = in_words([self.column_name(column) for column in columns])
            where = "" if len(columns) == len(self.body) else f" under {where}"
            message = f"{capital(self.name)} {fault}{where}."
            source = next((entry.source for entry in columns[0].entries), None)
            found.append(Finding(code, "error", message, source))
        return found

    def _faults(self, column: Column) -> list[tuple[str, str]]:
        read = _read_entries(column)
        faults = [
            ("unread_roll", f"has a roll that cannot be read, {entry.rolls!r}")
            for entry in column.entries
            if not parse_rolls(entry.rolls)
        ]
        figures = [*self.dice.faces, *(figure for rolls, _ in read for figure in rolls.figures)]
        possible = [roll for roll in range(min(figures), max(figures) + 1) if self.dice.can_show(roll)]
        counts = {roll: sum(roll in rolls for rolls, _ in read) for roll in possible}
        if missing := [str(roll) for roll, count in counts.items() if count == 0]:
            faults.append(("missing_roll", f"has nothing for a roll of {in_words(missing)} on {self.die}"))
        if repeated := [str(roll) for roll, count in counts.items() if count > 1]:
            faults.append(("repeated_roll", f"has a roll of {in_words(repeated)} twice"))
        if silent := [entry.rolls for entry in column.entries if entry.outcome is None]:
            faults.append(("empty_cell", f"does not say what a roll of {in_words(silent)} brings"))
        return faults

    def column_name(self, column: Column) -> str:
        return next(filter(None, column.headings), "")

    def roll(self, column: int, modifier: object = 0) -> dict[str, Fraction]:
        """The chance of each outcome of a column. A modified roll stops at the column's ends."""
        if isinstance(modifier, bool) or not isinstance(modifier, Real) or modifier % 1 != 0:
            raise ChartError(f"A die roll modifier is a whole number, such as -1, and not {modifier!r}.")
        key = column, int(float(modifier))
        if key not in self._rolled:
            self._rolled[key] = self._roll(self.body[column], key[1])
        return dict(self._rolled[key])

    @cached_property
    def _rolled(self) -> dict[tuple[int, int], dict[str, Fraction]]:
        return {}

    def _roll(self, column: Column, modifier: int) -> dict[str, Fraction]:
        read = _read_entries(column)
        low, high = ends_of(rolls for rolls, _ in read) if read else (inf, -inf)
        for face in self.dice.faces:
            if not low <= face <= high:
                raise self._no_answer(column, f"has nothing for a roll of {face} on {self.die}")
        chances: dict[str, Fraction] = {}
        for roll, chance in self.dice.chances(modifier).items():
            if not low <= roll <= high and len(read) < len(column.entries):
                raise self._no_answer(column, f"has a line that cannot be read, which may be for {roll}")
            outcome = self._outcome(column, read, min(max(roll, low), high))
            chances[outcome] = chances.get(outcome, 0) + chance
        return chances

    def _outcome(self, column: Column, read: list[tuple[Rolls, Entry]], roll: float) -> str:
        entries = [entry for rolls, entry in read if roll in rolls]
        if len(entries) != 1:
            fault = "has two answers" if entries else "has nothing"
            raise self._no_answer(column, f"{fault} for a roll of {roll:g}")
        if entries[0].outcome is None:
            raise self._no_answer(
                column, f"does not say what a roll of {roll:g} brings ({entries[0].source})"
            )
        return entries[0].outcome

    def _no_answer(self, column: Column, fault: str) -> ChartError:
        under = f" under {name}" if (name := self.column_name(column)) else ""
        return ChartError(f"{capital(self.name)} {fault}{under}. Mend the table, or check its die.")

    def printed(self) -> tuple[list[list[str]], list[list[str]]]:
        """The heading rows and the other rows, for showing the table."""
        labels = [[entry.rolls for entry in column.entries] for column in self.body]
        head = [
            [name, *(column.headings[at] for column in self.body)]
            for at, name in enumerate(self.heading_rows)
        ]
        if len(head) == 1 and not head[0][0]:
            head[0][0] = self.die
        if all(each == labels[0] for each in labels):
            return head, [
                [rolls, *(_shown(column.entries[at].outcome) for column in self.body)]
                for at, rolls in enumerate(labels[0])
            ]
        # Each column has rolls of its own, so they go in the cells, with a line for each column.
        return [[self.die, *self.outcomes]], [
            [
                self.column_name(column),
                *(", ".join(e.rolls for e in column.entries if e.outcome == o) or "–" for o in self.outcomes),
            ]
            for column in self.body
        ]

    def footer(self) -> list[str]:
        """The lines under the table when it is shown."""
        return [*self.notes, *(f"{each.severity.title()}: {each.message}" for each in self.finding_list)]

    def __repr__(self) -> str:
        head, lines = self.printed()
        widths = [max(map(len, cells)) for cells in zip(*head, *lines, strict=True)]
        table = ["  ".join(map(str.ljust, line, widths)).rstrip() for line in (*head, *lines)]
        return "\n".join([f"{capital(self.name)} ({self.die})", *table, *self.footer()])

    def _repr_html_(self) -> str:
        head, lines = self.printed()
        style = ' style="text-align:center;padding:2px 8px;white-space:nowrap"'

        def row(cells: list[str], tag: str) -> str:
            rest = "".join(f"<{tag}{style}>{escape(cell)}</{tag}>" for cell in cells[1:])
            return f"<tr><th{style}>{escape(cells[0])}</th>{rest}</tr>"

        return (
            '<div class="tex2jax_ignore mathjax_ignore" style="overflow-x:auto;line-height:1.5">'
            f"<div><b>{escape(capital(self.name))}</b> ({self.die})</div>"
            f'<table style="margin:4px 0;table-layout:auto">'
            f"<thead>{''.join(row(r, 'th') for r in head)}</thead>"
            f"<tbody>{''.join(row(r, 'td') for r in lines)}</tbody></table>"
            f"{''.join(f'<div>{escape(line)}</div>' for line in self.footer())}</div>"
        )


def _read_entries(column: Column) -> list[tuple[Rolls, Entry]]:
    return [(rolls, entry) for entry in column.entries if (rolls := parse_rolls(entry.rolls))]


def _shown(outcome: str | None) -> str:
    return "?" if outcome is None else outcome
