"""Shuffled wordings may be nonsense, but they never break the reading or the calculator."""

import random
from pathlib import Path

import pytest
from footnoted import footnoted

import terrain_analysis as ta
from terrain_analysis.model.charts import from_tables, rows
from terrain_analysis.model.schema import SCHEMAS
from terrain_analysis.notation.sentences import apply_notes
from terrain_analysis.rules.note_changes import note_changes

LINES = Path(__file__).with_name("test_sentences.txt").read_text(encoding="utf-8").splitlines()
NOTES = [line.split("|")[1].split() for line in LINES if not line.startswith("#")]
BARE = "Terrain\tMP\tDRM\nWoods (a)\t+1\t+1\nSea\tP (a)\tP\nCity\tALL (a)\tOT (a)\nTrail (a)\tOT\t0\n\n(a) x."


def shuffled(dice):
    one, other = dice.choice(NOTES), dice.choice(NOTES)
    words = [*one, *other] if dice.random() < 0.4 else list(one)
    for _ in range(dice.randrange(3)):
        at = dice.randrange(len(words))
        words[at : at + dice.randrange(2)] = [dice.choice(other)]
    return " ".join(words)


@pytest.mark.parametrize(
    "marked", ["Woods;Road", "River hexside/Foot;Mountain/Motorized", "Town/Combat", "", None]
)
def test_no_wording_raises(marked, rounds=60):
    game = ta.read(text=BARE) if marked is None else footnoted(marked, "x.")
    dice = random.Random(13)
    for _ in range(rounds):
        tables = {name: rows(game, name) for name in SCHEMAS}
        tables["notes"][-1]["text"] = shuffled(dice)
        apply_notes(tables)
        once = from_tables("shuffled", tables)
        note_changes(once)
        apply_notes(tables)
        assert from_tables("shuffled", tables) == once
