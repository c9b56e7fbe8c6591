"""Small charts typed into a test."""

import warnings

import terrain_analysis as ta
from terrain_analysis.model.resources import DATA


def typed(text, name="mine", **options):
    """A chart with | between its cells."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ta.ChartWarning)
        return ta.read(text=text.replace("|", "\t"), name=name, **options)


def edited(game, old="", new=""):
    """A bundled game, read again with its profile after one change to its text."""
    text = (DATA / "charts" / game / "chart.tsv").read_text(encoding="utf-8")
    assert old in text
    return ta.read(text=text.replace(old, new, 1), name="edited", profile=game)


SOUND = """Terrain|Foot MP|Horse MP|Mech MP|Combat DRM
Clear|1|1|1|NE
Woods|2|3|4|+1
Hills|2|2|3|+2
Marsh|3|4|P|NE
City|1/2|1/2|1/2|+3
Road|1/2|1/2|1/2|NE
River|+1|+2|+3|+1
"""

RESULTS = """Die|1:2|1:1|2:1|3:1|4:1|5:1
1|AE|AE|AR|AR|EX|DR
2|AE|AR|AR|EX|DR|DR
3|AE|AR|EX|DR|DR|DR
4|AR|EX|DR|DR|DR|DE
5|AR|DR|DR|DR|DE|DE
6|EX|DR|DR|DE|DE|DE

AE = Attacker eliminated
AR = Attacker retreats
EX = Exchange
DR = Defender retreats
DE = Defender eliminated
""".replace("|", "\t")
