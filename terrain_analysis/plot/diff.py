"""``ta.plot.diff``: what an edit did, as arrows from the old cost to the new."""

from collections import Counter

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from terrain_analysis.analysis.diff import diff as compare
from terrain_analysis.model.charts import Charts, one_game
from terrain_analysis.model.figures import figure
from terrain_analysis.model.phrases import in_words
from terrain_analysis.model.records import records
from terrain_analysis.model.schema import Row
from terrain_analysis.plot.lettering import fit, width
from terrain_analysis.plot.marks import Mark
from terrain_analysis.plot.page import Page, nothing
from terrain_analysis.plot.sheet import Scale
from terrain_analysis.plot.style import BAND, BLUE, BODY, GREEN, INK, MUTED, RULE, SLATE, SMALL, VERMILION

_COLOURS = {"harder": VERMILION, "closes": INK, "easier": BLUE, "opens": GREEN}
_MOST_LINES, _LINE, _PANEL, _WIDEST_TEXT = 40, 17.0, 270.0, 170.0
_CHANGES = {"changed": "changed", "added": "added", "removed": "removed", "knock_on": "knock-on"}


def diff(old: Charts | str, new: Charts | str, *, ax: Axes | None = None) -> Figure:
    """Each changed cell beside what it does to the step's cost or the defence, with knock-on effects."""
    before, after = one_game(old), one_game(new)
    changes = records(compare(before, after))
    rows = [row for row in changes if row["table"] in ("movement", "combat")]
    others = (
        f"Changes to notes, properties or side tables ({len(changes) - len(rows)}) are in ta.diff's table."
    )
    if not rows:
        why = "The two charts have the same costs and combat effects."
        return nothing(f"{why} {others}" if changes else why, ax)
    # Edits outrank their echoes, and large moves small ones.
    rank = sorted(rows, key=lambda row: (row["change"] != "changed", -abs(row["cost_change"] or 0)))
    kept = set(map(id, rank[:_MOST_LINES]))
    shown, page = [row for row in rows if id(row) in kept], Page()
    columns = list(zip(*map(_words, shown), strict=True))
    widths = [min(max(width(text, BODY, True) for text in texts), _WIDEST_TEXT) + 14 for texts in columns]
    left, y = sum(widths), 0.0
    for table, heading in (("movement", "Movement"), ("combat", "Combat")):
        if lines := [row for row in shown if row["table"] == table]:
            y = _block(page, heading, lines, widths, y) + 10
    page.key += [
        [Mark("", colour, effect)]
        for effect, colour in _COLOURS.items()
        if any(r["effect"] == effect for r in shown)
    ]
    caption = [
        "Harder and easier are for the unit that moves or attacks. An overlay, hexside or road is priced on "
        "clear ground. A knock-on is a result that moved although its own cell did not.",
        f"The {len(shown)} largest of {len(rows)} changes are shown." * (len(rows) > len(shown)),
        others * (len(changes) > len(rows)),
    ]
    counts = Counter(row["change"] for row in rows)
    summary = in_words([f"{counts[change]} {word}" for change, word in _CHANGES.items() if counts[change]])
    names = list(dict.fromkeys([*before, *after]))
    title = f"What changed from {names[0]} to {names[1]}" if len(names) > 1 else f"What changed in {names[0]}"
    return page.finish(title, summary, caption, (left + _PANEL, y), ax)


def _words(row: Row) -> tuple[str, str, str]:
    """The terrain, the case, and the cell."""
    case = ", ".join(filter(None, (row["unit"], row["weather"], row["detail"])))
    if row["change"] == "changed":
        was, now = _from_first_difference(row["old"], row["new"], _WIDEST_TEXT / 2 - 12)
        return row["terrain"], case, f"{was} → {now}"
    return row["terrain"], case, _CHANGES[row["change"]]


def _from_first_difference(old: str, new: str, room: float) -> tuple[str, str]:
    """Two texts cut to fit, so that a long shared start does not hide what differs."""
    was, now = old.split(), new.split()
    if max(width(old), width(new)) > room:
        same = next((n for n, pair in enumerate(zip(was, now, strict=False)) if pair[0] != pair[1]), None)
        if skip := (min(len(was), len(now)) - 1 if same is None else same):
            was, now = ["…", *was[skip:]], ["…", *now[skip:]]
    return fit(" ".join(was), room), fit(" ".join(now), room)


def _block(page: Page, heading: str, rows: list[Row], widths: list[float], top: float) -> float:
    left, y = sum(widths), top + _LINE / 2
    costs = [row[name] for row in rows for name in ("old_cost", "new_cost") if row[name] is not None]
    scale = Scale(left + 26, _PANEL - 60, 0, max([1, *costs]))
    page.scales.append(scale)
    page.box(-4, y, left + _PANEL + 4, _LINE, BAND)
    page.text(0, y, heading, bold=True)
    result = "Cost of the step" if heading == "Movement" else "What the defender gets"
    for x, text in ((left - widths[2], "Cell"), (left, result)):
        page.text(x, y, text, size=SMALL, colour=MUTED)
    for above, row in zip([{}, *rows], rows, strict=False):
        y += _LINE
        terrain, case, cell = _words(row)
        if above.get("terrain") != terrain:
            page.line((-4, y - _LINE / 2), (left + _PANEL, y - _LINE / 2), RULE)
            page.text(0, y, fit(terrain, _WIDEST_TEXT, BODY, True), bold=True)
        page.text(widths[0], y, fit(case, _WIDEST_TEXT), colour=MUTED)
        edited = row["change"] == "changed"
        page.text(left - widths[2], y, cell, colour=INK if edited else MUTED, italic=not edited)
        _result(page, scale, row, y, left)
    return y + _LINE / 2


def _result(page: Page, scale: Scale, row: Row, y: float, left: float) -> None:
    colour, doubt = _COLOURS.get(row["effect"], SLATE), page.doubt(row)
    was, now = row["old_cost"], row["new_cost"]
    if not row["cost_change"]:
        results = [text for text in (row["old_result"], row["new_result"]) if text]
        if len(mains := [text.partition("; ")[0] for text in results]) == len(set(mains)):
            results = mains  # What else happens is shown only if nothing else differs.
        if len(set(results)) > 1:
            text = " → ".join(_from_first_difference(results[0], results[1], _PANEL / 2 - 14))
        else:
            text = fit(("still " if len(results) > 1 else "") + results[0], _PANEL - 10)
        page.text(left, y, text + doubt, colour=colour)
        return
    start, end, way = scale.at(was), scale.at(now), 1 if now > was else -1
    page.line((start, y), (end, y), colour, 1.8)
    scale.dot(was, y, colour, hollow=True, size=5.5)
    scale.dot(now, y, colour, shape=">" if way > 0 else "<")
    page.text(start - 7 * way, y, figure(was), size=SMALL, colour=MUTED, align="right" if way > 0 else "left")
    page.text(
        end + 7 * way, y, figure(now) + doubt, size=SMALL, bold=True, align="left" if way > 0 else "right"
    )
