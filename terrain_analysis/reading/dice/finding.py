"""Find a document's results tables or weather tables, and choose which way each one runs."""

import re
from dataclasses import dataclass
from typing import TypeVar

from terrain_analysis.formats.document import Document, Text
from terrain_analysis.model.dice import Dice, ends_of, parse_rolls
from terrain_analysis.model.dice_tables.legend import legend_of
from terrain_analysis.model.dice_tables.results import ResultsTable
from terrain_analysis.model.dice_tables.scale import scale_of
from terrain_analysis.model.dice_tables.table import Column, DiceTable
from terrain_analysis.model.dice_tables.words import names_time_of_year, says
from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.phrases import in_words
from terrain_analysis.model.vocabulary import weather_class
from terrain_analysis.reading.dice import die
from terrain_analysis.reading.dice.block import Block, names_columns, names_die
from terrain_analysis.reading.dice.pasted import word_sheets
from terrain_analysis.reading.dice.roll_column import blocks_with_a_roll_column
from terrain_analysis.reading.dice.rolls_in_cells import (
    ALWAYS,
    blocks_with_listed_rolls,
    blocks_with_rolls_in_cells,
)
from terrain_analysis.reading.dice.shaping import as_results, as_weather, settle_blanks, weather_share
from terrain_analysis.reading.dice.sheet import Sheet, grid_sheets
from terrain_analysis.reading.dice.surroundings import Surroundings
from terrain_analysis.reading.dice.two_lines import with_lines_joined

T = TypeVar("T", bound=DiceTable)

# The evidence that a block's rolls are rolls, and not the strengths or turns of a table that is turned.
_FITS_EXACTLY = 3
_DOES_NOT_FIT = -4
_SINGLE_FIGURES = 1
_A_LINE_FOR_EACH_FACE = 1
_REPEATS_A_ROLL = -2
_CORNER = 4
_CAPTION = 4
_ON_A_SCALE = 4
_ODDS_AMONG_RESULTS = -8
_SHARES_OUT_THE_DIE = 12
_WEATHER_WORDS = 3
_CLEAR_MARGIN = 2
_SIGN_OF_DICE = re.compile(
    r"^(?:\d?d\d+|di[ec]e?\b.{0,12}|roll|1 ?[:-] ?1|weather)$"
    r"|\b(?:crt|(?:weather|results?) (?:table|chart))\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Request:
    dice: Dice | None = None
    game_dice: Dice | None = None
    """The game's die, which its table may or may not use."""
    rolls: str | None = None
    """``down`` or ``across``, where the user says."""
    among_others: bool = False
    """The document is a terrain chart, so a table must show by itself what it is."""
    every: bool = False
    """The user picks by title, so other tables that are rolled on are offered beside the plain ones."""


def find_tables(document: Document, kind: type[T], request: Request) -> list[T]:
    sheets = grid_sheets(document)
    if kind is ResultsTable:
        sheets = list(map(with_lines_joined, sheets))
    blocks = _blocks(sheets, kind, request)
    if not blocks and not request.among_others:
        sheets = word_sheets(document)
        blocks = _blocks(sheets, kind, request)
    around = Surroundings(document, sheets, blocks, only_near=request.among_others)
    tables = [_table(kind, block, around, request) for block in blocks]
    found = list(zip(tables, blocks, strict=True))
    plain = [table for table, block in found if _shows_what_it_is(table, block)]
    if request.among_others or (plain and not request.every):
        titled = [table for table in plain if says(table.title, "headings", f"{kind.kind}_title")]
        return titled if titled and all(table.title for table in plain) else plain
    return [table for table, block in found if kind is ResultsTable or _may_be_weather(table, block)]


def _may_be_weather(table: DiceTable, block: Block) -> bool:
    headings = [*table.heading_rows, *block.captions, *(text for c in table.body for text in c.headings)]
    meanings = [meaning for code, meaning in legend_of(table.notes).items() if code in table.outcomes]
    return (
        weather_share(block) > 0
        or any(map(weather_class, meanings))
        or any(says(text, "headings", "weather_title") for text in (table.title, block.corner, *headings))
        or any(map(names_time_of_year, headings))
    )


def may_hold_tables(document: Document) -> bool:
    """A quick look, which spares most terrain charts the search."""
    return any(
        _SIGN_OF_DICE.search(text)
        for block in document.blocks
        for text in (
            [block.text]
            if isinstance(block, Text)
            else [block.name or "", *(c.text for r in block.rows for c in r)]
        )
        if len(text) < 60
    )


def _blocks(sheets: list[Sheet], kind: type[DiceTable], request: Request) -> list[Block]:
    shape = as_results if kind is ResultsTable else as_weather
    scored = []
    for upright in sheets:
        for sheet in (upright, upright.transposed()):
            found = blocks_with_rolls_in_cells(sheet)
            if request.rolls in (None, "across" if sheet.turned else "down"):
                found += blocks_with_a_roll_column(sheet)
            if kind is not ResultsTable:
                found += blocks_with_listed_rolls(sheet)
            shaped = [block for block in map(shape, found) if block and die.rolls_of(block)]
            scored += [(_score(block, kind, request), block) for block in shaped]
    chosen: list[tuple[float, Block]] = []
    for score, block in sorted(scored, key=lambda pair: -pair[0]):
        rivals = [(s, other) for s, other in chosen if _are_rivals(block, other)]
        if not rivals:
            chosen.append((score, block))
        elif rivals[0][0] - score < _CLEAR_MARGIN or rivals[0][1].rolls_in_cells:
            _settle_rivals(rivals[0][1], block, rivals[0][0] - score, chosen, score)
    # Beside a table with a die and a scale, a list that merely counts upwards is no table.
    best = max((score for score, _ in chosen), default=0)
    kept = [block for score, block in chosen if score >= min(best, _ON_A_SCALE + 1)]
    return sorted(kept, key=lambda block: min(block.area()))


def _are_rivals(one: Block, other: Block) -> bool:
    shared = one.area() & other.area()
    return 3 * len(shared) > min(len(one.area()), len(other.area()))


def _settle_rivals(
    best: Block, rival: Block, margin: float, chosen: list[tuple[float, Block]], score: float
) -> None:
    if best.rolls_in_cells and rival.rolls_in_cells and best.sheet.turned == rival.sheet.turned:
        if margin < _CLEAR_MARGIN:
            chosen.append((score, rival))
        else:
            outcomes = dict.fromkeys(e.outcome for entries in rival.entries for e in entries if e.outcome)
            best.remarks.append(f"{in_words(list(outcomes))} are another roll, and are left out.")
    elif margin < _CLEAR_MARGIN and best.sheet.turned != rival.sheet.turned:
        raise ChartError(
            "both its rows and its columns could be the rolls. Put “Die roll” over the rolls and “Odds”, "
            "“Strength” or “Turn” over the others."
        )


def _score(block: Block, kind: type[DiceTable], request: Request) -> float:
    rolls = die.rolls_of(block)
    dice = die.as_printed(rolls, request.dice) if request.dice else die.likeliest_dice(rolls)
    score: float = _DOES_NOT_FIT * (not die.covers(rolls, dice))
    score += _FITS_EXACTLY * (die.overhang(rolls, dice) == 0)
    if kind is ResultsTable:
        score += _ON_A_SCALE * any(scale_of(texts) for _, texts in block.heading_rows)
        odds = sum(bool(re.search(r"\d:\d", e.outcome or "")) for entries in block.entries for e in entries)
        score += _ODDS_AMONG_RESULTS * (odds > 2)
    else:
        score += _WEATHER_WORDS * weather_share(block)
    if block.rolls_in_cells:
        return score + _SHARES_OUT_THE_DIE
    if all(len(set(each.figures)) == 1 for each in rolls):
        score += _SINGLE_FIGURES + _A_LINE_FOR_EACH_FACE * (len(rolls) == len(dice.faces))
    score += _REPEATS_A_ROLL * (len(rolls) < len(block.entries[0]))
    # A corner reads downwards, so on a turned sheet it speaks of the headings.
    if not block.sheet.turned:
        score += _CORNER * (names_die(block.corner) - names_columns(block.corner))
    score += _CAPTION * (names_die(block.roll_caption) - names_columns(block.roll_caption))
    return score


def _table(kind: type[T], block: Block, around: Surroundings, request: Request) -> T:
    title, notes = around.title(block), [*around.notes(block), *block.notes]
    if kind is ResultsTable:
        _refuse_two_roll_columns(block)
        settle_blanks(block, notes)
    rolls = die.rolls_of(block)
    if request.dice:
        dice, inferred = die.as_printed(rolls, request.dice), False
        if dice != request.dice:
            block.remarks.append(
                f"The table runs from 0 to {ends_of(rolls)[1]:g}, so the die is read as {dice.name}."
            )
    else:
        stated = die.stated_dice([block.corner, block.roll_caption], rolls)
        stated = stated or die.stated_dice([title, *block.captions, *notes], rolls)
        own = request.game_dice and die.as_printed(rolls, request.game_dice)
        fits = own and die.covers(rolls, own) and die.overhang(rolls, own) <= len(own.faces)
        stated = stated or (own if fits else None)
        dice = stated or die.likeliest_dice(rolls)
        inferred = stated is None or die.is_ambiguous(rolls, dice)
    every_face = f"{dice.faces[0]}-{dice.faces[-1]}"
    body = tuple(
        Column(
            tuple(texts[at] for _, texts in block.heading_rows),
            tuple(entry._replace(rolls=every_face) if entry.rolls == ALWAYS else entry for entry in entries),
        )
        for at, entries in enumerate(block.entries)
    )
    names = tuple(name for name, _ in block.heading_rows)
    remarks = tuple(dict.fromkeys([*block.sheet.remarks, *block.remarks]))
    return kind(title, dice, inferred, names, body, tuple(notes), remarks)


def _refuse_two_roll_columns(block: Block) -> None:
    """Where each side reads a column of its own, to take the first would answer for one side only."""
    if block.rolls_in_cells or sum(bool(parse_rolls(entry.outcome or "")) for entry in block.entries[0]) < 3:
        return
    for _, (other, *_rest) in block.heading_rows:
        if names_die(other) and not says(other, "headings", "modifier"):
            raise ChartError(f"it has two columns of rolls, “{block.corner}” and “{other}”. Keep only one.")


def _shows_what_it_is(table: DiceTable, block: Block) -> bool:
    rolled = block.rolls_in_cells or any(map(names_die, (block.corner, block.roll_caption)))
    if isinstance(table, ResultsTable):
        titled = says(table.title, "headings", "results_title")
        return table.measures == "odds" or (table.measures != "other" and titled and rolled)
    titled = says(" ".join([table.title, *block.captions]), "headings", "weather_title")
    return rolled and (titled or weather_share(block) > 0.6)
