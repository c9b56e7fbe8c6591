"""A table that was pasted with single spaces, cut back into cells."""

import re

from terrain_analysis.formats.document import Document, Grid, Text
from terrain_analysis.model.dice import label_key, parse_rolls
from terrain_analysis.model.dice_tables.scale import scale_of
from terrain_analysis.model.dice_tables.words import is_only, names_time_of_year, says
from terrain_analysis.model.vocabulary import terrain_class, weather_class
from terrain_analysis.reading.dice.block import is_dash, names_die
from terrain_analysis.reading.dice.sheet import MOST_CELLS, Box, Sheet, padded, shown

_LONGEST_LINE = 500
_WORD = re.compile(
    r"(?:[≤≥<>]=? ?)?\S+(?:(?<=[\d%]) (?:to|or|à|bis|zu|:) [+-]?\d+\S*)?"
    r"(?: (?:or|and|&|et|ou|oder) (?:less|more|lower|higher|up|moins|plus|mehr|weniger))?"
    r"(?:(?<=,) \S+| / \S+)*(?:(?<=\b[AD]) (?i:elim|back(?: \d)?))?"
)
_PROSE = re.compile(r"(?<![<>])=|[a-z]{2}\.$|^[^:]{0,30}[^\s:]: ")
_LISTED = re.compile(
    r"(?:[-•*] )?([≤≥<>]?\d(?:[\d, +–-]|or less|or more)*?) ?[ =:] ?((?!or )[^\W\d][^\d=:.]{0,30})"
)
_FACES = [" ".join(map(str, range(*ends))) for ends in ((1, 7), (2, 13), (1, 11), (0, 10))]
_SPACED_RESULTS = (re.compile(r"\S+ [-–] \S+"), re.compile(r"[A-Z][A-Za-z]* \d(?!\S)|\S+"))
_RATIO = re.compile(r"\d ?([-–:/]) ?\d")


def word_sheets(document: Document) -> list[Sheet]:
    lines = [line for block in document.blocks for line in _lines(block)]
    if sum(len(text[:_LONGEST_LINE].split()) for text, _ in lines) > MOST_CELLS:
        return []
    rows = _cut([text for text, _ in lines])
    remarks = _align_steps(rows)
    boxes = [
        [Box(shown(word), f"{source}, word {at}") for at, word in enumerate(words, 1)]
        for words, (_, source) in zip(rows, lines, strict=True)
    ]
    return [Sheet(padded(boxes), 0, from_words=True, remarks=remarks)]


def _lines(block: Grid | Text) -> list[tuple[str, str]]:
    if isinstance(block, Text):
        return [(line, block.source) for line in block.text.splitlines()]
    rows = [([cell.text for cell in row if cell.text], row[0].source) for row in block.rows if row]
    # Headings such as "+2,+3" make the text look like CSV, and their commas are put back.
    spaced = any(len(texts) == 1 and _is_spaced(texts[0]) for texts, _ in rows)
    return [((", " if spaced and any(map(_is_spaced, texts)) else " ").join(texts), at) for texts, at in rows]


def _is_spaced(text: str) -> bool:
    return len(text.split()) > 2 and _has_figure(text) and not _PROSE.search(text)


def _has_figure(text: str) -> bool:
    return any(map(str.isdigit, text))


def _cut(lines: list[str]) -> list[list[str]]:
    """Each line as its label and its cells."""
    every = [_words(line) for line in lines]
    rows, width, one_column = [], 0, False
    for line, words, following in zip(lines, every, [*every[1:], []], strict=False):
        listed = _LISTED.fullmatch(line.strip())
        if listed and parse_rolls(listed[1]) and (one_column or (width < 2 and re.search("[=:]", line))):
            rows.append([listed[1], listed[2]])
        elif len(words) < 2:
            rows.append(words)
        elif 1 < width < len(words) and _is_period(words[:-width]):
            rows.append([" ".join(words[:-width]), *words[-width:]])
        else:
            label, *cells = _labelled(words, following)
            if parse_rolls(label):
                cells = _narrowed(cells, width) if cells[-1:] != [label] else cells
            else:
                # Under "Die roll  Weather", all the words after a roll are one weather.
                one_column = (
                    not cells and names_die(label) and is_only(words[-1], "headings", "weather_title")
                )
                width = len(cells) or width
            rows.append([label, *cells])
    return rows


def _narrowed(cells: list[str], width: int) -> list[str]:
    """Results such as ``1 - 2`` or ``DR 2`` are one cell each, if that gives every heading one."""
    for form in _SPACED_RESULTS if len(cells) > width else ():
        joined = form.findall(" ".join(cells))
        if len(joined) == width and " ".join(joined) == " ".join(cells):
            return joined
    return cells


def _words(line: str) -> list[str]:
    if _PROSE.search(line) and not scale_of(line.partition(": ")[2].split()):
        return [line.strip()]
    words: list[str] = []
    for word in _WORD.findall(" ".join(line[:_LONGEST_LINE].split())):
        follows = words and is_only(words[-1], "pasted", "first_words")
        if follows and word[0].isalpha() and not is_only(word, "pasted", "first_words"):
            words[-1] += f" {word}"
        else:
            words.append(word)
    return words


def _is_period(words: list[str]) -> bool:
    named = [names_time_of_year(word) or says(word, "headings", "turn") for word in words]
    return any(named) and all(
        is_named or parse_rolls(word) or is_dash(word) or is_only(word, "pasted", "in_a_date")
        for word, is_named in zip(words, named, strict=True)
    )


def _labelled(words: list[str], following: list[str]) -> list[str]:
    """A line that does not start with a period: a row of headings, a row of outcomes, or a title."""
    marks = {found[1] if (found := _RATIO.search(word)) else None for word in words}
    if len(marks) == 1 and None not in marks and (scale := scale_of(words)) and scale.kind == "odds":
        return ["", *words]
    if len(words) == len(following) - 1 and " ".join(words) in _FACES:
        return ["", *words]
    if len(periods := _periods(words)) == len(following) - 1 > 1:
        return ["", *periods]
    corner = next((at for at, word in enumerate(words) if not _is_corner_word(word, words)), len(words))
    label, rest = " ".join(words[:corner]), words[corner:]
    if names_die(label) and len(periods := _periods(rest)) > 1:
        return [label, *periods]
    if not any(map(_has_figure, rest)) and len(rest) > 1:
        weathers = 2 * sum(weather_class(word) is not None for word in rest) > len(rest)
        if (weathers and (corner or len(rest) > 2)) or (
            corner and len(rest) == len(following) - 1 > 2 - names_die(label)
        ):
            return [label, *rest]
    # The words before the first figure are one label: "Die Roll", "Heavy woods".
    first = next((at for at in range(corner, len(words)) if _has_figure(words[at])), len(words))
    while 1 < first < len(words) and is_dash(words[first - 1]):
        first -= 1
    label = " ".join(words[:first])
    if 0 < 2 * first < len(words) and words[-first:] == words[:first]:
        return [label, *words[first:-first], label]
    return [label, *words[first:]] if first else words


def _is_corner_word(word: str, line: list[str]) -> bool:
    if says(word, "headings", "turn") and sum(says(each, "headings", "turn") for each in line) > 1:
        return False  # "Die  Turn 1-3  Turn 4-6"
    about = (says(word, "headings", what) for what in ("die", "period", "strength", "weather_title"))
    return any(about) or is_only(word, "pasted", "in_a_corner")


def _periods(words: list[str]) -> list[str]:
    """Headings such as ``Oct 1-15``, ``1-15 Oct`` or ``Turns 1-3``. Empty if the words are anything else."""
    if not words or not _is_period(words):
        return []
    named = [names_time_of_year(word) or says(word, "headings", "turn") for word in words]
    starts = [at for at in range(len(words)) if (named[at] if named[0] else at == 0 or named[at - 1])]
    return [" ".join(words[a:b]) for a, b in zip(starts, [*starts[1:], len(words)], strict=True)]


def _align_steps(rows: list[list[str]]) -> tuple[str, ...]:
    """Put short rows of headings over their columns, where only one way makes the terrains differ.

    Rows that end alike start together, and rows that start alike end together.
    """
    remarks = []
    scaled = [len(row) > 2 and not parse_rolls(row[0]) and scale_of(row[1:]) is not None for row in rows]
    for top in (at for at, is_scale in enumerate(scaled) if is_scale and not (at and scaled[at - 1])):
        end = next((at for at in range(top, len(rows)) if not scaled[at]), len(rows))
        steps = rows[top:end]
        width = max(map(len, steps))
        starts, ends = ({label_key(row[at]) for row in steps} for at in (1, -1))
        if min(map(len, steps)) == width or (len(starts) == 1) == (len(ends) == 1):
            continue
        # Either way the steps must favour the defender less in clear terrain than elsewhere.
        easiest = min(map(len, steps)) if len(starts) == 1 else width
        if any(terrain_class(row[0]) == "clear" and len(row) != easiest for row in steps):
            continue
        for row in steps:
            at = 1 if len(starts) == 1 else len(row)
            row[at:at] = ["-"] * (width - len(row))
        side = "end at the last" if len(starts) == 1 else "start at the first"
        remarks.append(f"The text has no grid, and its short rows of headings are taken to {side} column.")
    return tuple(remarks)
