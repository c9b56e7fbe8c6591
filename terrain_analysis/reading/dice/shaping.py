"""From a block to the headings and cells of a results table or of a weather table, if it is one."""

from dataclasses import replace
from itertools import pairwise

from terrain_analysis.model.dice import parse_rolls
from terrain_analysis.model.dice_tables.scale import scale_of
from terrain_analysis.model.dice_tables.table import Entry
from terrain_analysis.model.dice_tables.words import is_only, names_time_of_year, says
from terrain_analysis.model.names import fold
from terrain_analysis.model.vocabulary import weather_class
from terrain_analysis.reading.dice.block import PROSE, Block, HeadingRows, filled_forward, is_dash, names_die


def as_results(block: Block) -> Block | None:
    block = replace(block, remarks=list(block.remarks))
    _join_halves(block)
    headed = [at for at in range(len(block.entries)) if any(texts[at] for _, texts in block.heading_rows)]
    if not headed or headed != list(range(len(headed))):
        return None
    # Notes may stand right beside the table, under a heading of their own.
    while headed and (_is_prose(block.entries[headed[-1]]) or _ends_the_scale(block, len(headed))):
        headed.pop()
    if len(headed) < 2 - names_die(block.corner):
        return None
    if any(_is_full_of_outcomes(each, block) for each in block.entries[len(headed) :]):
        return None
    _keep_first(block, len(headed))
    rows = _by_group(block.heading_rows) or _rows_of_figures(block.heading_rows) or block.heading_rows[-1:]
    block.heading_rows = [
        ("" if _is_unnamed(name) else name, ["" if is_dash(text) else text for text in texts])
        for name, texts in rows
    ]
    return block


def _rows_of_figures(rows: HeadingRows) -> HeadingRows:
    """Without a row that only numbers the columns."""
    figured = [(name, texts) for name, texts in rows if _has_figures(texts)]
    numbers = [str(number) for number in range(1, len(rows[0][1]) + 1)]
    return [(name, texts) for name, texts in figured if texts != numbers or not _is_unnamed(name)] or figured


def _by_group(rows: HeadingRows) -> HeadingRows:
    """Terrains side by side, each over odds of its own, are the same as a heading row for each."""
    if len(rows) != 2 or scale_of(rows[1][1]) or not rows[0][1][0]:
        return []
    groups = filled_forward(rows[0][1])
    apart = [
        (name, [text if group == name else "" for group, text in zip(groups, rows[1][1], strict=True)])
        for name in dict.fromkeys(groups)
    ]
    return apart if all(scale_of(texts) for _, texts in apart) else []


def _is_unnamed(name: str) -> bool:
    return not name or says(name, "headings", "strength")


def _has_figures(texts: list[str]) -> bool:
    return sum(any(map(str.isdigit, text)) for text in texts) > 1


def _is_prose(entries: list[Entry]) -> bool:
    return any(len(entry.outcome or "") > PROSE or " = " in (entry.outcome or "") for entry in entries)


def _ends_the_scale(block: Block, count: int) -> bool:
    texts = block.heading_rows[-1][1][:count]
    return count > 3 and says(texts[-1], "headings", "die") and scale_of(texts[:-1]) is not None


def _is_full_of_outcomes(entries: list[Entry], block: Block) -> bool:
    """A column of results with no heading shows that the headings have slipped."""
    known = {entry.outcome for column in block.entries if column is not entries for entry in column} - {""}
    return 2 * sum(entry.outcome in known for entry in entries) > len(entries)


def _keep_first(block: Block, count: int) -> None:
    if not block.rolls_in_cells and count < len(block.entries):
        block.columns = block.columns[: count + 1]
    block.keep(range(count))


def _join_halves(block: Block) -> None:
    """Two columns under each heading, the attacker's and the defender's, are one split result."""
    if len(block.heading_rows) < 2 or len(block.entries) % 2 or block.rolls_in_cells:
        return
    sides = block.heading_rows[-1][1]
    if len(sides) < 4 or sides != sides[:2] * (len(sides) // 2) or not (order := sides_of(*sides[:2])):
        return
    block.entries = [
        [
            a._replace(
                outcome=None if None in (a.outcome, b.outcome) else f"{a.outcome or '-'}/{b.outcome or '-'}"
            )
            for a, b in zip(left, right, strict=True)
        ]
        for left, right in zip(block.entries[::2], block.entries[1::2], strict=True)
    ]
    block.heading_rows = [
        (name, [a or b for a, b in zip(texts[::2], texts[1::2], strict=True)])
        for name, texts in block.heading_rows[:-1]
    ]
    block.notes = [*block.notes, order_note(order)]


def sides_of(first: str, second: str) -> tuple[str, str] | None:
    """Whose results two labels head, if they are the attacker's and the defender's."""
    initials = first[:1].upper() + second[:1].upper()
    return {"AD": ("attacker", "defender"), "DA": ("defender", "attacker")}.get(initials)


def order_note(sides: tuple[str, str]) -> str:
    return f"A cell gives the {sides[0]}'s/{sides[1]}'s result."


def settle_blanks(block: Block, notes: list[str]) -> None:
    """A blank result is no effect where the legend says so, or where the blanks fill a corner of the table.

    Any other may be a merged cell that the file has lost.
    """
    blanks = {
        (column, row)
        for column, entries in enumerate(block.entries)
        for row, entry in enumerate(entries)
        if entry.outcome == ""
    }
    if not blanks or any("blank" in fold(note) or "empty" in fold(note) for note in notes):
        return
    width, height = len(block.entries), len(block.entries[0])

    def lean_on(across: int, down: int) -> bool:
        beside = {cell for c, r in blanks for cell in ((c + across, r), (c, r + down))}
        return all(cell in blanks or not (0 <= cell[0] < width and 0 <= cell[1] < height) for cell in beside)

    # A lost merge leaves its blanks below or to the right of its text.
    in_a_corner = any(lean_on(*way) for way in ((-1, -1), (-1, 1), (1, -1)))
    # A table that merges equal results does not repeat them, and one that prints a dash leaves no blanks.
    outcomes = [[entry.outcome for entry in entries] for entries in block.entries]
    repeats = any(a and a == b for column in outcomes for a, b in pairwise(column))
    has_sign = any(each and (is_dash(each) or each == "NE") for column in outcomes for each in column)
    if block.sheet.has_spans or in_a_corner or (len(blanks) > 2 and repeats and not has_sign):
        block.remarks.append("A blank cell is taken to mean no effect.")
        return
    for column, row in blanks:
        block.entries[column] = list(block.entries[column])
        block.entries[column][row] = block.entries[column][row]._replace(outcome=None)


def as_weather(block: Block) -> Block | None:
    block = replace(block, remarks=list(block.remarks), notes=list(block.notes))
    if not block.rolls_in_cells:
        _drop_other_columns(block)
    block.entries = [[_weather_entry(entry) for entry in entries] for entries in block.entries]
    outcomes = {entry.outcome for entries in block.entries for entry in entries if entry.outcome}
    if len(outcomes) < 2 or 2 * sum(parse_rolls(outcome) is not None for outcome in outcomes) > len(outcomes):
        return None
    if len(block.entries) == 1 and not block.rolls_in_cells:
        block.heading_rows = [(n, t) for n, t in block.heading_rows if names_time_of_year(t[0])]
    rows = []
    for at, (name, texts) in enumerate(block.heading_rows):
        if says(name, "headings", "modifier"):
            continue
        if at < len(block.heading_rows) - 1 and not all(texts):
            if not texts[0]:
                return None  # Centred over its group, a heading does not show where the group begins.
            texts = filled_forward(texts)
        rows.append((name, texts))
    months = [("", [text] * len(block.entries)) for text in block.captions if names_time_of_year(text)]
    if len(rows) == 1 and not rows[0][0] and block.captions:
        rows = [(block.captions[0], rows[0][1])]
    _note_modifiers(block)
    block.heading_rows = [*months, *rows] or [("", [""] * len(block.entries))]
    headed = all(any(texts[at] for _, texts in rows) for at in range(len(block.entries)))
    return block if headed or len(block.entries) == 1 else None


def _weather_entry(entry: Entry) -> Entry:
    """A footnote's mark is no part of a weather's name, and a dash is no weather."""
    name = (entry.outcome or "").rstrip("*†‡§¹²³⁴⁵⁶⁷⁸⁹ᵃᵇᶜᵈᵉᶠᵍʰ ")
    return entry._replace(outcome=None if is_dash(name) else name)


def _note_modifiers(block: Block) -> None:
    """A modifier printed with each period is kept as a note, from which it is applied."""
    for name, texts in block.heading_rows:
        if says(name, "headings", "modifier"):
            periods = next((t for _, t in block.heading_rows if t is not texts), [])
            block.notes += [f"{period}: {text}" for period, text in zip(periods, texts, strict=False) if text]


def _drop_other_columns(block: Block) -> None:
    """Beside the weather a table may print its effects, or the modifier for the next turn."""
    kept: list[int] = []
    for at, entries in enumerate(block.entries):
        heading = " ".join(texts[at] for _, texts in block.heading_rows)
        if says(heading, "headings", "modifier") and len(kept) == 1:
            lines = [
                f"{a.outcome}: {b.outcome or 0}" for a, b in zip(block.entries[kept[0]], entries, strict=True)
            ]
            about = "Previous turn's weather: modifier" if says(heading, "headings", "previous") else heading
            block.notes += [about, *dict.fromkeys(lines)]
        elif not kept or not (_is_prose(entries) or is_only(heading, "headings", "effects")):
            kept.append(at)
    block.keep(kept)


def weather_share(block: Block) -> float:
    """The share of the outcomes that are known words for weather."""
    outcomes = {entry.outcome for entries in block.entries for entry in entries if entry.outcome}
    return sum(weather_class(outcome) is not None for outcome in outcomes) / max(len(outcomes), 1)
