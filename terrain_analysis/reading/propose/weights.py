"""Every weight that the reader's choices rest on. A score is the sum of evidence times weight.

The unit is arbitrary: a heading that says Movement is worth 6, and MARGIN is the least lead that is sure.
"""

MARGIN = 1.0
"""A reading that beats its runner-up by less than this is ``inferred``."""
WORDLESS_MARGIN = 2.5
"""The same for the role of a column that no heading, title or cell has a word for."""
NEW_TABLE = 3.2
"""The header score at which a row in the middle of a table begins another one."""
IS_CHART = 2.4
"""The chart score from which a table is read as a terrain chart."""

WEIGHTS: dict[str, float] = {
    # Whether a row is part of a header. Most evidence is the share of its cells after the first.
    "corner word": 3,
    "corner is blank or merged": 1.5,
    "marked as header": 1,
    "known headings": 4,
    "unknown short words": 0.8,
    "lists terrains": 3.5,
    "values": -5,
    "sentences": -2.5,
    "named after a terrain": -3,
    "has a name under a header": -2,
    "figures that divide a heading": 6,
    "first row": 1,
    # Which way a table runs, and which column has its names.
    "runs down": 1.5,
    "names": 3,
    "known terrains": 5,
    "distinct names": 1.5,
    "under a corner word": 1.5,
    "under another heading": -2.5,
    "heading words as names": -3,
    "long names": -1.5,
    "distance from the left": -0.5,
    "headings are known": 2.5,
    # Which columns each heading stands over.
    "headings moved": -2.5,
    "headings centred": -0.5,
    "columns without a heading": -2,
    "headings without a column": -3,
    "twin columns": -2,
    "groups repeat their headings": 3,
    "corner word over the names": 2,
    "unit over the names": -2,
    "cells against their heading": -1,
    # Neighbouring columns that have the same role.
    "same group": 2.5,
    "same kind of heading": 0.8,
    "cells are alike": 1.9,
    # Whether a table is a terrain chart.
    "chart: corner word": 2.6,
    "chart: known terrains": 5,
    "chart: terrain in the title": 1.5,
    "chart: corner is about something else": -2.5,
    "chart: units or weathers as names": -4,
    "chart: movement heading": 1,
    "chart: costs to enter": 1.5,
    "chart: columns by unit": 1.5,
    "chart: modifiers": 1,
}

ROLES = ("movement", "combat", "property", "label")
ROLE_WEIGHTS: dict[str, tuple[float, float, float, float]] = {
    "any column": (0, 0, 2.9, -1),
    # Its headings, its table's title, and the prose above.
    "own heading: movement": (7, 0, 0, 0),
    "own heading: combat": (0, 7, 0, 0),
    "own heading: property": (0, 0, 7, 0),
    "group heading: movement": (5.5, 0, 0, 0),
    "group heading: combat": (0, 5.5, 0, 0),
    "group heading: property": (0, 0, 6, 0),
    "kind of combat": (0, 4.5, 0, 0),
    "weak heading: movement": (3, 0, 0, 0),
    "weak heading: combat": (1, 2.8, 0, 0),
    "weak heading: property": (0, 1.6, 0, 0),
    "unit heading": (2.5, 2.5, 0, 0),
    "weather heading": (2.6, 1.8, 0, 0),
    "title: movement": (3, 0, 0, 0),
    "title: combat": (0, 3.6, 0, 0),
    "title: property": (0, 0, 4.5, 0),
    "prose: movement": (1.8, 0, 0, 0),
    "prose: combat": (0, 1.8, 0, 0),
    "no other column says movement": (1.2, 0, 0, 0),
    "no other column says combat": (0, 1, 0, 0),
    "earlier table: movement": (1.8, 0, 0, 0),
    "earlier table: combat": (0, 1.8, 0, 0),
    "bare cost beside movement": (0, 0, 3.5, 0),
    # The share of its cells that have each shape.
    "plain": (0.7, 0, 0, 0),
    "zero": (-0.5, 1, 0, 0),
    "plus": (0.9, 1.4, 0, 0),
    "extra on a hexside": (1.6, 0, 0, 0),
    "minus": (-1, 3.5, 0, 0),
    "factor": (0.8, 1.8, 0, 0),
    "percent": (0.3, 1.3, 0, 0),
    "shift": (-3, 5, 0, 0),
    "barred": (2, 0.5, 0, 0),
    "nothing": (0.3, 1.2, 0, 0),
    "other_terrain": (1, 0.6, 0, 0),
    "symbol": (0.6, 0.4, 0, 0),
    "answer": (0, -1, 0.5, 0),
    "words": (-0.5, -0.5, 0, 0),
    "prose": (-0.5, -0.5, 0.3, 0),
    "cells say movement": (4.5, -2, 0, 0),
    "cells say combat": (-2, 4.5, 0, 0),
    # The column as a whole.
    "clear is cheap and woods dearer": (1.5, 0, 0, 0),
    "clear is dear and woods cheaper": (-0.4, 0, 0, 0),
    "cells are terrains": (0, 0, 4, 0),
    "open ground has none": (-0.5, 1, 0, 0),
    "before the names": (0, 0, 0.8, 0),
    "numbers the rows": (0, 0, 6, 0),
    "costs of excepted units": (6, 0, 0, 0),
    "heading of a key": (0, 0, 0, 12),
    "labels come round": (0, 0, 0, 9),
    "labels sections or kinds": (0, 0, 0, 7),
}

# Text that has lost its grid is dealt into cells at the least cost, so these count against a reading.
HEADER_COSTS: dict[str, float] = {
    # Lower headings under an upper one.
    "odd heading in a group": 2.5,
    "twin headings": 3,
    "mixed group": 1.5,
    "group of one": 1.5,
    "unlikely group heading": 1.5,
    "bare group heading": 1.8,
    "units beside their group heading": 3.5,
    "heading outside the groups": 0.4,
    "group repeats": -1.5,
    # The header as a whole.
    "two headings in one": 1.5,
    "unknown word alone": 0.6,
    "another header row": 0.5,
    "header left out": 9,
    "margin": 2,
    "dearest sure header": 3.5,
    # Rows of one table err together, so the body counts as no more rows than this.
    "rows that count": 5,
}
HEADING_GAP_COSTS: dict[str, tuple[float, float]] = {
    # To join two words of a header, and to cut between them.
    "bound": (0, 3),
    "one phrase": (0, 1.8),
    "likely one": (0, 0.7),
    "either": (0.2, 0),
    "likely apart": (0.7, 0),
    "apart": (1.5, 0),
    # What their place in the text adds.
    "": (0, 0),
    "line break": (0.7, -0.6),
    "line break, and none wraps": (2, -2),
    "bar": (6, -3),
    "inside a cell's line": (0, 4),
}
GAP_COSTS: dict[str, tuple[float, float]] = {
    # To join two words of the body, and to cut between them.
    "inside brackets": (0, 6),
    "before an aside": (0, 3.5),
    "after a link": (0, 4.5),
    "before a measure": (0, 5.5),
    "before a small word": (0, 2.2),
    "before a sign": (0.3, 0.6),
    "mixed number": (0.8, 0),
    "before a footnote key": (1.6, 0),
    "footnote key after a word": (0.6, 0),
    "between values": (4.5, 0),
    "small word after a value": (1.5, 0.3),
    "figure after a word": (0.3, 0),
    "symbol after a word": (1.2, 0),
    "unit after a figure": (0.2, 0.4),
    "capital after a value": (2, 0),
    "capital after a word": (0.8, 0),
    "between capitals": (0.3, 0.3),
    "after a sentence": (0.4, 0),
    "value in a name": (3.5, 0),
    # What their place in the text adds.
    "line break in a row": (1.8, 0.8),
    "line break between cells": (2.2, 0),
    "wrapped line": (0.3, 0),
    "inside a cell's line": (0.2, 5),
    "row inside a line": (0, 7),
    "line that is a row": (8, 0),
    "bar": (8, 1),
}
CELL_KINDS = ("name", "movement", "combat", "figures", "unknown", "property", "notes", "picture", "label")
CELL_COSTS: dict[str, tuple[float, ...]] = {
    "blank": (0.6, 3, 2.3, 3, 1.8, 1.3, 0.2, 0, 0.8),
    "lacks value": (0, 1.6, 1, 1.6, 1, 0.4, 0, 1.5, 0),
    "lacks terrain": (1.3, 0, 0, 0, 0, 0, 0, 0, 0),
    "lacks unit": (0, 0, 0, 0, 0, 0, 0, 0, 1.3),
    "has a later unit": (0.8, 0, 0, 0, 0, 0, 0, 0, 0),
    "says movement": (1, 0, 1.2, 0, 0, 0.5, 0, 1, 0),
    "says combat": (1.5, 4, 0, 0.3, 0, 0.8, 0.2, 1, 0),
    "begins with a value": (5, 0, 0, 0, 0, 0, 1.5, 4, 4),
    "begins with a terrain": (0, 1.5, 1, 1.5, 0.5, 1, 0.3, 0.5, 1),
    "begins with a mark": (3, 2, 2, 2, 2, 1, 0.5, 2, 3),
    "begins with a measure": (2, 0.5, 0, 0.5, 0.5, 0.5, 0.3, 1, 2),
    "begins with a link": (1, 0, 0, 0, 0, 0, 0, 1, 0),
    "begins plain": (0, 0, 0.4, 0, 0.1, 0.2, 1.5, 0, 0),
    "begins minus": (0, 1.5, 0, 0.3, 0.1, 0.4, 1, 0, 0),
    "begins shift": (0, 2, 0, 0, 0.1, 1, 1, 0, 0),
    "begins factor": (0, 0.7, 0, 0.2, 0.1, 0.7, 1, 0, 0),
    "begins nothing": (0, 0.3, 0, 0.2, 0.1, 0.2, 0, 0, 0),
    "begins answer": (0, 1.5, 1, 1.2, 0.1, 0, -1, 0, 0),
}
ROW_COSTS: dict[str, float] = {
    "label": 0.6,
    "line of prose": 1.2,
    "stray line": 2,
    "value left out": 2.6,
    "terrain left out": 2.5,
    "long name": 0.4,
    "words across columns": 1.4,
    "figure across columns": 2.4,
    "unlike its column": 1,
    "dearest line in a trial": 8,
    "dearest sure cell": 3.4,
}
