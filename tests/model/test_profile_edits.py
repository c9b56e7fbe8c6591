import tomllib

import pytest

import terrain_analysis as ta
from terrain_analysis.model import profile_edits as edits
from terrain_analysis.model.profile import open_profile, parse_profile


def reopened(profile):
    return parse_profile(tomllib.loads(edits.profile_toml(profile)), "again").sections


@pytest.mark.parametrize("game", list(ta.load()))
def test_editing_a_bundled_profile_keeps_all_else(game):
    profile = open_profile(game)
    edited = reopened(edits.with_symbol(profile, "Q", "prohibited"))
    assert edited == {**profile.sections, "symbols": profile["symbols"] | {"Q": "prohibited"}}
    assert "Q" not in profile["symbols"]


def test_an_empty_profile_is_its_version():
    assert edits.profile_toml(open_profile(None)) == "format = 1\n"


def test_an_entry_is_found_in_any_case_and_goes_with_its_last_key():
    profile = parse_profile({"terrains": {"Balka": {"class": "rough", "aliases": "Gully"}}}, "mine")
    profile = edits.with_entry(profile, "terrains", "BALKA", {"class": "stream"})
    assert profile["terrains"] == {"Balka": {"class": "stream", "aliases": ["Gully"]}}
    assert edits.with_entry(profile, "terrains", "Balka", {"class": None, "aliases": None})["terrains"] == {}


def test_a_longer_name_inherits_what_its_short_one_said():
    profile = parse_profile({"terrains": {"Road": {"aliases": "Way"}}}, "mine")
    entry = edits.with_entry(profile, "terrains", "Road (paved)", {"class": "road"})["terrains"][
        "Road (paved)"
    ]
    assert entry == {"aliases": ["Way"], "class": "road"}


def test_awkward_text_survives_the_file():
    name = 'a "b" \\ [c].\n#é'
    profile = edits.with_entry(open_profile(None), "columns", name, {"unit": ""})
    assert reopened(profile)["columns"] == {name: {"unit": ""}}


def test_a_second_correction_of_a_cell_replaces_the_first():
    cell = {"table": "movement", "terrain": "Woods", "was": "?", "reason": "Smudged."}
    profile = open_profile(None)
    for now in ("2", "3"):
        profile = edits.with_corrections(profile, [cell | {"now": now}])
    assert [each["now"] for each in profile["corrections"]] == ["3"]


def test_a_bad_value_is_refused():
    with pytest.raises(ta.ChartError, match="Nearest: woods"):
        edits.with_entry(open_profile(None), "terrains", "Copse", {"class": "wood"})
