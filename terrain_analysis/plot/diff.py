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
from terrain_analysis.plot.canvas import Wording, nothing
from terrain_analysis.plot.ledger import Ledger, Place, Scale
from terrain_analysis.plot.lettering import fit, width
from terrain_analysis.plot.lines import Line
from terrain_analysis.plot.marks import Mark
from terrain_analysis.plot.style import BLUE, BODY, GREEN, SMALL, VERMILION

_COLOURS = {"harder": VERMILION, "closes": "ink", "easier": BLUE, "opens": GREEN}
_MOST_LINES, _PANEL, _WIDEST_TEXT = 40, 270.0, 170.0
_BANDS = {"movement": "Movement", "combat": "Combat"}
_CHANGES = {"changed": "changed", "added": "added", "removed": "removed", "knock_on": "knock-on"}


def diff(
    old: Charts | str,
    new: Charts | str,
    *,
    title: Wording = None,
    caption: Wording = None,
    ax: Axes | None = None,
) -> Figure:
    """Each changed cell beside what it does to the step's cost or the defence, with knock-on effects."""
    before, after = one_game(old), one_game(new)
    changes = records(compare(before, after))
    rows = [row for row in changes if row["table"] in ("movement", "combat")]
    others = f"Changes to notes, properties or side tables ({len(changes) - len(rows)}) are not drawn."
    if not rows:
        why = "The two charts have the same costs and combat effects."
        return nothing(f"{why} {others}" if changes else why, ax, title=title, caption=caption)
    # Edits outrank their echoes, and large moves small ones.
    rank = sorted(rows, key=lambda row: (row["change"] != "changed", -abs(row["cost_change"] or 0)))
    kept = set(map(id, rank[:_MOST_LINES]))
    shown = [row for table in _BANDS for row in rows if id(row) in kept and row["table"] == table]
    # The bands are the two tables, where other plots have games.
    lines = [Line(_case(row), {"": row | {"game": row["table"], "label": row["terrain"]}}) for row in shown]
    ledger = Ledger(lines, _BANDS)
    left = max(width(_cell(row)) for row in shown) + 18
    canvas = ledger.open(left + _PANEL, ax, title, caption)
    ledger.head(0, left, "Cell")
    ledger.head(left, _PANEL, "Result")
    ledger.in_bands(left, _PANEL, {"movement": "the cost of the step", "combat": "what the defender gets"})
    costs = [row[name] for row in shown if row["cost_change"] for name in ("old_cost", "new_cost")]
    scale = ledger.linear_scale(Place(left, _PANEL, 34, 26), costs, figure) if costs else None
    for line in lines:
        edited = line.row["change"] == "changed"
        ink = canvas.colour("ink" if edited else "muted")
        ledger.text(0, line.y, _cell(line.row), size=BODY, colour=ink, italic=not edited)
        colour = canvas.colour(_COLOURS.get(line.row["effect"], "muted"))
        if scale and line.row["cost_change"]:
            _arrow(scale, line.row, line.y, colour)
        else:
            said = _result(line.row) + canvas.doubt(line.row)
            canvas.note(
                (left + 30 * bool(scale)) / (left + _PANEL),
                line.y,
                said,
                transform=canvas.ax.get_yaxis_transform(),
                colour=colour,
            )
    for effect, colour in _COLOURS.items():
        if any(row["effect"] == effect for row in shown):
            canvas.key_marks(Mark("", colour, effect))
    counts = Counter(row["change"] for row in rows)
    summary = in_words([f"{counts[change]} {word}" for change, word in _CHANGES.items() if counts[change]])
    paragraphs = [
        "Harder and easier are for the unit that moves or attacks. An overlay, hexside or road is priced on "
        "clear ground. A knock-on is a result that moved although its own cell did not.",
        f"The {len(shown)} largest of {len(rows)} changes are shown." * (len(rows) > len(shown)),
        others * (len(changes) > len(rows)),
    ]
    names = list(dict.fromkeys([*before, *after]))
    usual = f"What changed from {names[0]} to {names[1]}" if len(names) > 1 else f"What changed in {names[0]}"
    return ledger.finish(
        usual, "Cost of the step, from old to new" * bool(scale), [f"{summary}.", *paragraphs]
    )


def _case(row: Row) -> str:
    return ", ".join(filter(None, (row["unit"], row["weather"], row["detail"])))


def _cell(row: Row) -> str:
    if row["change"] != "changed":
        return _CHANGES[row["change"]]
    return " → ".join(_from_first_difference(row["old"], row["new"], _WIDEST_TEXT / 2 - 12))


def _from_first_difference(old: str, new: str, room: float) -> tuple[str, str]:
    """Two texts cut to fit, so that a long shared start does not hide what differs."""
    was, now = old.split(), new.split()
    if max(width(old), width(new)) > room:
        same = next((n for n, pair in enumerate(zip(was, now, strict=False)) if pair[0] != pair[1]), None)
        if skip := (min(len(was), len(now)) - 1 if same is None else same):
            was, now = ["…", *was[skip:]], ["…", *now[skip:]]
    return fit(" ".join(was), room), fit(" ".join(now), room)


def _result(row: Row) -> str:
    """A change that is not one of points, in words."""
    results = [text for text in (row["old_result"], row["new_result"]) if text]
    if len(mains := [text.partition("; ")[0] for text in results]) == len(set(mains)):
        results = mains  # What else happens is shown only if nothing else differs.
    if len(set(results)) > 1:
        return " → ".join(_from_first_difference(results[0], results[1], _PANEL / 2 - 18))
    return fit(("still " if len(results) > 1 else "") + results[0], _PANEL - 30)


def _arrow(scale: Scale, row: Row, y: float, colour: str) -> None:
    was, now = row["old_cost"], row["new_cost"]
    way = 1 if now > was else -1
    scale.stroke((was, y), (now, y), colour, 1.8)
    scale.dot(was, y, colour, hollow=True, size=5.5)
    scale.dot(now, y, colour, shape=">" if way > 0 else "<")
    for cost, side, text in ((was, -way, figure(was)), (now, way, figure(now) + scale.canvas.doubt(row))):
        scale.note(cost, y, text, 7 if side > 0 else -7 - width(text, SMALL), faint=cost == was)
