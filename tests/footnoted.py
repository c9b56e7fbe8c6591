"""A small chart to put a footnote on."""

import terrain_analysis as ta

COLUMNS = ["", "Foot", "Motorized", "Combat"]
ROWS = [
    ["Terrain", "Foot MP", "Motorized MP", "Combat"],
    ["Clear", "1", "1", "No effect"],
    ["Woods", "2", "3", "1L"],
    ["Hills", "2", "3", "1L"],
    ["Mountain", "4", "P", "2L"],
    ["Marsh", "3", "4", "1L"],
    ["Town", "1", "1", "1L"],
    ["Road", "1", "1/2", "Other terrain"],
    ["River hexside", "+1", "+2", "1L"],
]


def chart_text(marked, note):
    """``marked`` lists where the mark (a) stands, as "Woods;Hills/Foot"."""
    rows = [list(row) for row in ROWS]
    for place in filter(None, marked.split(";")):
        terrain, _, column = place.partition("/")
        next(row for row in rows if row[0] == terrain)[COLUMNS.index(column)] += " (a)"
    return "\n".join(map("\t".join, rows)) + f"\n\n{'(a) ' if marked else ''}{note}\n"


def footnoted(marked, note, **options):
    return ta.read(text=chart_text(marked, note), **options)
