"""Each table of layouts.toml gives the chances that were counted from it."""

import re
import tomllib
from fractions import Fraction
from pathlib import Path

import pytest

import terrain_analysis as ta

CASES = tomllib.loads(Path(__file__).with_name("layouts.toml").read_text(encoding="utf-8"))


@pytest.mark.filterwarnings("ignore::terrain_analysis.ChartWarning")
@pytest.mark.parametrize(
    ("kind", "case"),
    [pytest.param(kind, case, id=f"{kind}, {case['name']}") for kind in CASES for case in CASES[kind]],
)
def test_layout(kind, case):
    def chances(ask):
        read = ta.results_table if kind == "results" else ta.weather_table
        found = read(text=case["text"].replace("|", "\t"), die=case["die"]).chances(**ask)
        return {re.sub(r" ([/-]) ", r"\1", outcome): chance for outcome, chance in found.items()}

    for check in case["checks"]:
        if ways := check.get("ways"):
            assert chances(check["ask"]) == {k: Fraction(n, sum(ways.values())) for k, n in ways.items()}
        else:
            with pytest.raises(ta.ChartError):
                chances(check["ask"])
