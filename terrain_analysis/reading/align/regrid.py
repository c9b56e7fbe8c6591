"""A document with a grid wherever its lines are the rows or the cells of a chart."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, pairwise, takewhile

from terrain_analysis.formats.document import Cell, Grid, Text
from terrain_analysis.notation import Legend, read_legend
from terrain_analysis.reading.align import cards, flattened, sentences
from terrain_analysis.reading.propose.nesting import kind_of
from terrain_analysis.reading.tables.regions import Blocks
from terrain_analysis.reading.tables.shapes import look
from terrain_analysis.reading.tables.table import Cells, Rebuilt, filled, share
from terrain_analysis.reading.tables.words import is_corner, is_terrain, one_line, words

_MOST_WORDS = 12000
_LONE_KEY = re.compile(r"\d\d?\.|[(\[]\w[)\]] ?=")
_LEGEND_KEY = re.compile(r" (?=\S{1,4} = )")


def _is_lines(block: Grid | Text) -> bool:
    """A comma or a double space in a few lines may have been taken for a column break."""
    return isinstance(block, Text) or share(len(filled(row)) > 1 for row in block.rows) < 0.7


def _lines(block: Grid | Text) -> Cells:
    if isinstance(block, Text):
        return [Cell(block.text, block.source, doubt=block.doubt, area=block.area)]
    rows = filter(None, map(filled, block.rows))
    return [
        replace(row[0], text=_joined(row) if _is_lines(block) else " | ".join(c.text for c in row))
        for row in rows
    ]


def _joined(row: Cells) -> str:
    """A cut before a small letter, or inside brackets, was most likely made at a comma."""
    text = row[0].text
    for cell in row[1:]:
        inside = text.count("{") > text.count("}")
        text += (
            "," if inside else ", " if cell.text[0].islower() or text.count("(") > text.count(")") else " "
        ) + cell.text
    return text


def _unbroken(line: Cell) -> Cells:
    """A whole chart on one line, cut before its header, its first terrain and its legend."""
    found = words(line.text) if len(line.text) < _MOST_WORDS else []
    corner = next((word.start for word in found if word.tag == "terrain" and word.text[0].isupper()), None)
    terrains = [
        w.start for w in found if w.start > (corner or 0) and w.text[0].isupper() and is_terrain(w.text)
    ]
    if corner is None or len(terrains) < 3 or len(re.findall(r" \+?\d", line.text)) < len(terrains) * 0.7:
        return [line]
    legend = _LEGEND_KEY.search(line.text, terrains[0])
    cuts = [0, corner, terrains[0], legend.start() if legend else len(line.text), len(line.text)]
    parts = [line.text[start:end].strip(" |^") for start, end in pairwise(cuts)]
    return [
        replace(line, text=part, source=f"{line.source}, part {n}") for n, part in enumerate(parts, 1) if part
    ]


def _tidied(lines: Cells) -> Iterator[Cell]:
    """With each footnote's key on the line of its text."""
    key = ""
    for line in lines:
        if _LONE_KEY.fullmatch(line.text):
            key = f"{line.text} "
        elif line.text.strip(" |^."):
            yield from (
                _unbroken(replace(line, text=key + one_line(line.text)))
                if len(lines) < 6
                else [replace(line, text=key + one_line(line.text))]
            )
            key = ""


def _by_rows(lines: Cells, legend: Legend) -> Cells:
    """Text that runs down each column in turn, with its lines put in the order of rows."""
    for start in (at for at in range(1, len(lines)) if is_terrain(lines[at].text)):
        names = len(list(takewhile(lambda line: not look(line.text, legend).is_value, lines[start:])))
        values = len(list(takewhile(lambda line: look(line.text, legend).is_value, lines[start + names :])))
        all_terrains = share(is_terrain(line.text) for line in lines[start : start + names]) > 0.6
        if (
            names > 2
            and values
            and values % names == 0
            and all_terrains
            and start + names + values + names > len(lines)
        ):
            block = lines[start : start + names + values]
            if is_terrain(block[names - 1].text):
                return [
                    *lines[:start],
                    *(line for n in range(names) for line in block[n::names]),
                    *lines[start + len(block) :],
                ]
        break
    return lines


def _tables(lines: Cells, headings: Sequence[str], legend: Legend) -> list[Rebuilt]:
    """Lists and cards show by their punctuation, and only a longer table with a header outranks them."""
    aligned = flattened.find(lines, headings, legend)
    listed = max(cards.find(lines, legend), sentences.find(lines, legend), key=_rows)
    headed = [
        table
        for table in aligned
        if is_corner(table.rows[0][0].text)
        and any(kind_of(cell.text) != "unknown" for cell in table.rows[0][1:])
    ]
    return aligned if not listed or _rows(headed) > _rows(listed) else listed


def _rows(tables: list[Rebuilt]) -> int:
    return sum(len(table.rows) for table in tables)


def _as_text(line: Cell) -> Text:
    return Text(line.text, line.source, doubt=line.doubt, area=line.area)


def regridded(
    blocks: Blocks, headings: Sequence[str], symbols: Mapping[str, str], found_rows: int
) -> list[Grid | Text]:
    """Empty if no table can be rebuilt. Beside a chart of ``found_rows``, text must name more terrains."""

    def is_loose(block: Grid | Text) -> bool:
        return isinstance(block, Text) or (not found_rows and (bool(headings) or _is_lines(block)))

    found: list[Grid | Text] = []
    rebuilt = False
    for loose, group in groupby(blocks, key=is_loose):
        stretch = list(group)
        lines = list(_tidied([line for block in stretch for line in _lines(block)])) if loose else []
        named = sum(is_terrain(line.text.partition(" ")[0]) for line in lines)
        tables = []
        if (named > found_rows or not found_rows) and 0 < sum(
            len(line.text.split()) for line in lines
        ) < _MOST_WORDS:
            legend = read_legend([line.text for line in lines], symbols)
            lines = _by_rows(lines, legend)
            tables = _tables(lines, headings, legend)
        done = 0
        for table in tables:
            found += map(_as_text, lines[done : table.start])
            found += [Grid(tuple(map(tuple, table.rows)), has_spans=True), *map(_as_text, table.after)]
            done, rebuilt = table.end, True
        found += map(_as_text, lines[done:]) if tables else stretch
    return found if rebuilt else []
