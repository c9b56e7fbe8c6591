"""What stands under an aid's tables: the legend, the footnotes, and what the page leaves out."""

import re
from collections.abc import Sequence

from terrain_analysis.model.charts import Charts, rows
from terrain_analysis.model.names import fold, listed
from terrain_analysis.model.schema import Row
from terrain_analysis.notation.writing import write_note
from terrain_analysis.output.aid.wording import SEE_BELOW, Wording, tidy

_MOST_PROSE = 1500
"""Characters. A web page's running text would leave the chart too small to read."""
_MEANINGS = {
    "prohibited": "Prohibited",
    "other_terrain": "Other terrain in the hex",
    "none": "No effect",
    "not_applicable": "Not applicable",
}
_TERMS = {
    r"^ALL\b": ("ALL", "Entire movement allowance"),
    r"\bDRM\b": ("DRM", "Die roll modifier"),
    r"\bMA\b": ("MA", "Movement allowance"),
}


def chart_notes(game: Charts, side_tables: Sequence[str]) -> tuple[dict[str | None, list[str]], bool]:
    """The notes under the terrain (None) and under each side table; and whether running text is left out."""
    used = {
        mark
        for table in ("terrains", "movement", "combat")
        for row in rows(game, table)
        for mark in listed(row["marks"])
    }
    kept: dict[str | None, list[Row]] = {name: [] for name in (None, *side_tables)}
    under = None
    of_dice = {fold(row["text"]) for row in rows(game, "dice_tables") if row["part"] in ("title", "note")}
    for note in rows(game, "notes"):
        title = next((name for name in side_tables if fold(note["text"] or "") == fold(name)), None)
        under = title or under
        # The notes under another table are that table's, unless the terrain needs them.
        needed = note["kind"] == "legend" or note["key"] in used - {other["key"] for other in kept[None]}
        is_elsewhere = title or (fold(write_note(note)) in of_dice and note["key"] not in used)
        if note["kind"] != "title" and not is_elsewhere and (note["text"] or note["key"]):
            kept[None if needed else under].append(note)
    is_too_long = sum(len(note["text"]) for note in kept[None] if note["kind"] == "text") > _MOST_PROSE
    if is_too_long:
        kept[None] = [note for note in kept[None] if note["kind"] != "text"]
    lines = {name: [write_note(n | {"text": tidy(n["text"])}) for n in own] for name, own in kept.items()}
    return lines, is_too_long


def remainders(cells: Sequence[Wording]) -> list[str]:
    """A footnote for each cell that has room only for its main effect."""
    return [
        f"{SEE_BELOW} {tidy(', '.join(filter(None, (cell.terrain, *cell.slot[1:]))))}, "
        f"in full: {cell.remainder}"
        for cell in cells
        if cell.remainder
    ]


def missing_legend(game: Charts, cells: Sequence[Wording]) -> list[str]:
    """A legend line for each common abbreviation that the cells use and the chart does not explain."""
    said = " ".join(f"{note['key'] or ''} {note['text'] or ''}" for note in rows(game, "notes"))
    meanings: dict[str, set[str]] = {}
    for cell in cells:
        if (
            re.fullmatch(r"[A-Z/]{1,3}", cell.text)
            and cell.rows[0]["status"] == "read"
            and not cell.rows[0]["marks"]
        ):
            meanings.setdefault(cell.text, set()).add(cell.rows[0]["kind"])
    lines = {
        key: _MEANINGS["none" if key == "NE" or "none" in kinds else min(kinds)]
        for key, kinds in meanings.items()
        if kinds <= _MEANINGS.keys() and (len(kinds) == 1 or kinds == {"none", "other_terrain"})
    }
    lines |= dict(term for pattern, term in _TERMS.items() if any(re.search(pattern, c.text) for c in cells))
    return [f"{key} = {text}" for key, text in lines.items() if not re.search(rf"\b{key}\b", said)]
