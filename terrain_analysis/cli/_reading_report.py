"""What ``import`` prints about a chart. It is imported only when the command runs."""

import shutil
import textwrap

from terrain_analysis.model.charts import Charts, rows
from terrain_analysis.reading.proofing import review

_MOST_IN_BRIEF, _WIDEST, _LONGEST_QUOTE = 5, 110, 50
_SIGNS = {"error": "!", "warning": "?", "note": "-"}


def report(file: str, game: Charts, *, brief: bool) -> str:
    """The doubtful cells first, then the other remarks, then the classes. ``brief`` is for one of many."""
    lines = [f"{file} -> {next(iter(game))}: {review.tally(game)}"]
    doubts = [doubt for doubt in review.doubts(game) if not brief or doubt.severity != "note"]
    shown = doubts[:_MOST_IN_BRIEF] if brief else doubts
    # A column that was guessed says the same of each of its cells.
    alike: dict[tuple[str, ...], list[review.Doubt]] = {}
    for doubt in shown:
        alike.setdefault((doubt.severity, *doubt.messages), []).append(doubt)
    for (severity, *messages), group in alike.items():
        places = [place for doubt in group if (place := _place(game, doubt))]
        lines += [_wrapped(place, f"  {_SIGNS[severity]} ") for place in places]
        lines += [_wrapped(each, "      " if places else f"  {_SIGNS[severity]} ") for each in messages]
    if more := len(doubts) - len(shown):
        lines.append(f"  ... and {more} more. Import this file by itself to see them all.")
    if not brief:
        lines += [_wrapped(line, "  ") for kind in review.KINDS if (line := _classes(game, kind))]
        if properties := dict.fromkeys(row["property"] for row in rows(game, "properties")):
            lines.append(_wrapped(f"Kept as properties: {'; '.join(properties)}", "  "))
    return "\n".join(lines) + "\n"


def _place(game: Charts, doubt: review.Doubt) -> str:
    where = f"{doubt.place} ({doubt.source})" if doubt.place and doubt.source else doubt.place or doubt.source
    if not (effects := review.effects_by_cell(game).get(doubt.source or "")):
        return where or ""
    raw = doubt.raw[:_LONGEST_QUOTE] + ("..." if doubt.raw[_LONGEST_QUOTE:] else "")
    return f"{where}: {raw!r} -> {'; '.join(dict.fromkeys(map(review.reading_of, effects)))}"


def _classes(game: Charts, kind: str) -> str:
    placed = {row["terrain"]: [row["placement"]] for row in rows(game, "terrains") if kind == "terrain"}
    names = [
        f"{name} ({', '.join(word for word in each + placed.get(name, []) if word != 'hex')})"
        for name, each in review.classes(game, kind).items()
    ]
    return f"{kind.title()}s: {'; '.join(names)}" if names else ""


def _wrapped(text: str, indent: str) -> str:
    width = min(shutil.get_terminal_size((_WIDEST, 0)).columns, _WIDEST)
    return textwrap.fill(text, width, initial_indent=indent, subsequent_indent=" " * 6)
