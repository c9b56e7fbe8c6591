"""Each line of test_sentences.txt is a wording, and the answers that it must give."""

from fractions import Fraction
from pathlib import Path

import pytest
from footnoted import footnoted

import terrain_analysis as ta

LINES = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines()


def ask(game, question, expected):
    """The answer in the file's notation, and its status."""
    terrain, unit, weather = (*question.replace("_", " ").split("/"), None)[:3]
    if (expected.endswith("L") and expected != "ALL") or unit == "-":
        fight = ta.defense(game, terrain.split("+"), unit=None if unit == "-" else unit, weather=weather)
        return f"{-fight.shift}L" if fight.outcome == "allowed" else fight.outcome, fight.status
    move = ta.move_cost(game, terrain.split("+"), unit=unit, weather=weather)
    if move.allowance_share == Fraction(1):
        return "ALL", move.status
    return {"allowed": str(move.cost), "prohibited": "P"}.get(move.outcome, move.outcome), move.status


def faults(line):
    marked, note, questions = (part.strip() for part in line.split("|"))
    game = footnoted(marked, note)
    for question, _, expected in (each.partition("=") for each in questions.split()):
        got, status = ask(game, question, expected.rstrip("?"))
        if expected == "?":
            is_right = status != "read"
        else:
            is_right = got == expected.rstrip("?") and (status == "read" or expected.endswith("?"))
        if not is_right:
            yield f"{question}: {got} ({status}), not {expected}; {game.sentences['reading'].tolist()}"


@pytest.mark.parametrize("line", [line for line in LINES if line.strip() and not line.startswith("#")])
def test_wording(line):
    assert not list(faults(line))
