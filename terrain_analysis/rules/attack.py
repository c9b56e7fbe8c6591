"""An attack on one defender, resolved on a results table at any strength."""

import re
from dataclasses import dataclass, field
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from terrain_analysis.model.dice import die_swing, plain_label
from terrain_analysis.model.dice_tables.reference import REFERENCE, REFERENCE_IN_WORDS
from terrain_analysis.model.dice_tables.results import ResultsTable
from terrain_analysis.model.dice_tables.scale import Scale, value_of
from terrain_analysis.model.dice_tables.words import says
from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.figures import figure
from terrain_analysis.model.phrases import capital, in_words
from terrain_analysis.rules.game import Game
from terrain_analysis.rules.heading_rows import row_for
from terrain_analysis.rules.receipt import Defense, Step, combat_figure

_SMALLEST_HEX_OF_ODDS = 100  # metres
_LIMIT = r"[-+]?\d+(?:\.\d+)?(?: ?(?:[:/-]|to) ?\d+(?:\.\d+)?|%)?"
_BELOW = re.compile(rf"\b(?:below|less than|lower than|worse than|under) (?:the )?(?:({_LIMIT})|lowest|left)")
_ABOVE = re.compile(
    rf"\b(?:above|(?:more|greater|higher|better) than|over) (?:the )?(?:({_LIMIT})|highest|right)"
)
_FORBIDS = re.compile(
    r"\bno attack|not (?:be )?(?:allowed|permitted|made|possible)|prohibited|may not|cannot"
)
_USES = re.compile(
    r"\b(?:uses?|as|(?:resolved|rolled|read|reduced) (?:on|at|to)|considered)(?: (?:a|an|the|if|on|at))* "
    rf"(?:({_LIMIT})|(?:first|last|lowest|highest|leftmost|rightmost|that) column)(.*)"
)
_NEXT_CLAUSE = re.compile(r"(?<=[.;]) |, and |(?:,| and) (?=odds|attacks|ratios|those)")


class NoAnswerError(Exception):
    """The attack has no chance that can be stated."""

    def __init__(self, why: str, reason: str | None = "not_stated") -> None:
        super().__init__(why)
        self.why = why
        self.reason = reason
        """As in a receipt. None where the attack is prohibited."""


class Strengths(NamedTuple):
    attack: Fraction
    defence: Fraction
    are_points: bool = False
    """They are the real strengths, and not just in the right proportion."""


def combat_system(game: Game, own: list[ResultsTable], subject: str | None) -> str:
    """``odds``, ``differential``, ``fire`` or ``other``: as stated, or else as the chart suggests."""
    facts = game.facts
    kinds = {row["kind"] for rows in game.effects["combat"].values() for row in rows}
    if subject and says(subject, "headings", "fire") and not (own and own[0].measures == "fire"):
        return "fire"
    if own:
        return own[0].measures
    if facts["combat_system"]:
        return str(facts["combat_system"])
    if facts["medium"] in ("digital", "model"):
        return "other"
    small = facts["level"] == "tactical" or 0 < (facts["hex_meters"] or 0) < _SMALLEST_HEX_OF_ODDS
    return "fire" if small and "shift" not in kinds else "odds"


@dataclass
class Attack:
    """Raises NoAnswerError where the table cannot be applied to this defender."""

    game: Game
    defense: Defense
    table: ResultsTable
    row: int | None = None
    lines: list[Step] = field(default_factory=list)
    """The receipt's lines about the table, which hold at any strength."""

    def __post_init__(self) -> None:
        self.on_reference = self.table.body is REFERENCE.body
        if self.on_reference:
            doubt = f"The game's own results table is not known. On this one {REFERENCE_IN_WORDS}."
            self.lines.append(Step("The reference table", "table", source="not the game's own", doubt=doubt))
        elif self.table.die_inferred:
            doubt = "The table does not state its die, which is inferred from its rolls."
            self.lines.append(Step("The die", self.table.die, source=self.table.name, doubt=doubt))
        self.scale = self._scale()
        self.modifier = self._modifier()
        self._by_place: dict[int, dict[str, Fraction]] = {}

    def _scale(self) -> Scale:
        doubt = None
        if self.row is None and self.table.terrains:
            met = dict.fromkeys(s.terrain for s in self.defense.steps if s.terrain in self.game.terrains)
            self.row, doubt = row_for(self.game, self.table, filter(None, met))
            if self.row is None:
                raise NoAnswerError(f"{doubt} Its rows are: {'; '.join(self.table.terrains)}.")
        if self.table.terrains:
            name = self.table.heading_rows[self.row or 0]
            self.lines.append(Step(name, "row", source=self.table.name, doubt=doubt))
        if not (scale := self.table.scale(self.row or 0)):
            raise NoAnswerError(f"The headings of {self.table.name} are not odds, differences or strengths.")
        return scale

    def _modifier(self) -> Fraction:
        drm = self.defense.drm or Fraction(0)
        if not drm:
            return drm
        if not self.on_reference:
            if drm.denominator != 1:
                raise NoAnswerError(
                    f"The chart does not say how {figure(drm, signed=True)} on the die rounds."
                )
            return drm
        if self.defense.defender_drm is None:
            raise NoAnswerError("The chart does not say whom its die roll modifier helps.")
        # A pip of the game's own dice is worth the same share of the reference table's die.
        return (
            -self.defense.defender_drm
            * 6
            * (die_swing(self.game.facts["die"], Fraction(1)) or Fraction(1, 6))
        )

    def value(self, strengths: Strengths) -> Fraction:
        """The odds, difference or firepower, once the terrain has changed the strengths."""
        terrain, kind = self.defense, self.scale.kind
        attack = strengths.attack * (terrain.attack_multiplier or 0)
        defence = strengths.defence * (terrain.defense_multiplier or 0)
        if terrain.defense_bonus:
            defence = self._with_bonus(defence, terrain.defense_bonus, strengths.are_points or kind != "odds")
        if kind == "odds":
            if defence <= 0:
                raise NoAnswerError("The terrain leaves the defender no strength, so there are no odds.")
            return attack / defence
        if kind == "fire":
            if defence != strengths.defence:
                raise NoAnswerError("A table of fire does not say what a stronger defence does.")
            return attack
        if not strengths.are_points and (terrain.attack_multiplier != 1 or terrain.defense_multiplier != 1):
            raise NoAnswerError("The terrain multiplies a strength, so both strengths are needed.")
        return attack - defence

    def _with_bonus(self, defence: Fraction, bonus: Fraction, are_points: bool) -> Fraction:
        if any(step.shown.endswith("%") for step in self.defense.steps):
            return defence * (1 + bonus / 100)
        if not are_points:
            raise NoAnswerError("The terrain adds points to the defence, so both strengths are needed.")
        return defence + bonus

    def heading(self, place: int) -> str:
        return self.table.headings(self.row or 0)[self.scale.steps[place].column]

    def place(self, value: Fraction) -> tuple[int, list[Step]]:
        """The column on which the die is rolled, as its place on the scale, and how it was reached."""
        shift, last, name = self.defense.shift or Fraction(0), len(self.scale.steps) - 1, self.table.name
        if shift.denominator != 1:
            raise NoAnswerError(f"The chart does not say how a shift of {figure(shift)} rounds.")
        place, lines = self.scale.place(value), list[Step]()
        if place is None:
            place = self._below(f"{written(value, self.scale.kind)} is", lines)
        elif self.scale.is_above(value):
            self._above(f"{written(value, self.scale.kind)} is", lines, shifted_back=shift < 0)
        else:
            exact = value == self.scale.steps[place].low
            remark = None if exact else f"{written(value, self.scale.kind)}, rounded for the defender"
            lines.append(Step("Column", self.heading(place), source=name, remark=remark))
        if not shift:
            return place, lines
        place, moved = place + int(shift), f"Shifted {combat_figure('shift', shift)}, the attack is"
        if place < 0:
            return self._below(moved, lines), lines
        if place > last:
            self._above(moved, lines, shifted_back=False)
            return last, lines
        return place, [*lines, Step("Column", self.heading(place), source=name, remark="after the shift")]

    def _below(self, subject: str, lines: list[Step]) -> int:
        said = f"{subject} off the table, below {self.heading(0)}."
        note = self._note(_BELOW)
        if note and _FORBIDS.search(plain_label(note)):
            raise NoAnswerError(f"{said} “{note}”", None)
        if not self.scale.steps[0].open_below and not self._sends_to(note, 0):
            raise NoAnswerError(
                f"{said} “{note}”" if note else f"{said} It does not say what then.", "off_table"
            )
        lines.append(Step("Column", self.heading(0), raw=note, source=self.table.name, remark=said))
        return 0

    def _above(self, subject: str, lines: list[Step], *, shifted_back: bool) -> None:
        last = self.heading(len(self.scale.steps) - 1)
        said, note = f"{subject} off the table, above {last}.", self._note(_ABOVE)
        stated = self._sends_to(note, -1) if note else self.scale.steps[-1].open_above
        if note and not stated:
            raise NoAnswerError(f"{said} “{note}”", "off_table")
        doubt = None if stated else f"{said} The last column is used, though the table does not say so."
        if stated and shifted_back and not self.on_reference:
            doubt = f"{said} The shift is counted from that column; some games shift first."
        lines.append(Step("Column", last, raw=note, source=self.table.name, remark=said, doubt=doubt))

    def _note(self, about: re.Pattern[str]) -> str | None:
        clauses = (part for note in self.table.notes for part in _NEXT_CLAUSE.split(note))
        for clause in clauses:
            if not (found := about.search(text := plain_label(clause))):
                continue
            # "A roll of less than 1 counts as 1" is not about the columns.
            subject, limit = text[: found.start()], found[1] or ""
            is_odds = not re.fullmatch(r"[-+]?[\d.]*", limit)
            of_columns = says(subject, "headings", "strength") or says(subject, "legend", "attacker")
            if is_odds or (not limit and not says(subject, "headings", "die")):
                return clause
            if self.scale.kind != "odds" and of_columns and not says(subject, "headings", "die"):
                return clause
        return None

    def _sends_to(self, note: str | None, end: int) -> bool:
        """Whether the note says to use that column of the scale, and nothing more."""
        found = _USES.search(plain_label(note or ""))
        if not found or re.search(r"\d", found[2]):
            return False
        value = value_of(found[1], self.scale.kind) if found[1] else self.scale.steps[end].low
        return value is not None and self.scale.place(value) == end % len(self.scale.steps)

    def chances(self, place: int) -> dict[str, Fraction]:
        """On the reference table a modifier may be part of a pip, and counts for that part."""
        if place not in self._by_place:
            self._by_place[place] = self._rolled(place, self.modifier)
        return self._by_place[place]

    def _rolled(self, place: int, modifier: Fraction) -> dict[str, Fraction]:
        column, part = self.scale.steps[place].column, modifier % 1
        try:
            low, high = (self.table.roll(column, whole(modifier)) for whole in (floor, ceil))
        except ChartError as error:
            raise NoAnswerError(str(error), "unreadable") from None
        if not part:
            return low
        return {result: low.get(result, 0) * (1 - part) + high.get(result, 0) * part for result in low | high}

    def success(self, place: int) -> Fraction:
        chances, reading = self.chances(place), self.table.success_reading
        if unexplained := [result for result in chances if result in reading.unexplained]:
            names = in_words([result or "a blank" for result in unexplained])
            raise NoAnswerError(
                f"{capital(self.table.name)} does not explain {names}. "
                "Name the results that count as success."
            )
        return sum((chances[result] for result in reading.results if result in chances), Fraction(0))

    def sign_doubt(self) -> str | None:
        """Whether a modifier that the chart means for one side helps the other on this table."""
        if self.on_reference or not self.modifier or self.defense.defender_drm is None:
            return None
        wins = self.table.success_reading.results
        gain = sum(
            self.chances(place).get(result, 0) - self._rolled(place, Fraction(0)).get(result, 0)
            for place in range(len(self.scale.steps))
            for result in wins
        )
        if gain * self.defense.defender_drm > 0:
            meant, helped = ("defender", "attacker")[:: 1 if gain > 0 else -1]
            return f"The chart's modifier is meant for the {meant}, but on this table it helps the {helped}."
        return None

    def strength_needed(self, value: Fraction, chance: Fraction) -> Fraction | None:
        """The least factor on the odds ``value`` that gives at least this chance. None where none does."""
        for wanted in sorted({value, *(step.low for step in self.scale.steps if step.low > value)}):
            try:
                if self.success(self.place(wanted)[0]) >= chance:
                    return wanted / value
            except NoAnswerError as error:
                if error.reason not in (None, "off_table"):
                    raise
        return None


def written(value: Fraction, kind: str) -> str:
    if kind == "odds":
        return f"{figure(value)}:1" if value >= 1 or not value else f"1:{figure(1 / value)}"
    return figure(value, signed=kind == "differential" and value != 0)
