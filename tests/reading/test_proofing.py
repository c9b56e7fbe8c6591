import pytest
from own_chart import DRAFT, ROAD

import terrain_analysis as ta
from terrain_analysis.formats import open_document
from terrain_analysis.model.profile import open_profile
from terrain_analysis.model.profile_edits import with_symbol
from terrain_analysis.reading.proofing import review
from terrain_analysis.reading.proofing.cells import choices, with_reading
from terrain_analysis.reading.proofing.proof import MEANINGS, proof_of


def read(text):
    return proof_of(open_document(text=text), "draft", open_profile(None))


def corrected(proof, source, label, now):
    return proof_of(proof.document, "draft", with_reading(proof, choices(proof, source)[label], now)).charts


def test_unread_cells_come_first_and_notes_last():
    doubts = review.doubts(read(DRAFT).charts)
    assert [(doubt.place, doubt.severity) for doubt in doubts[:3]] == [
        ("Marsh / Tank", "error"),
        ("River hexside / Tank", "error"),
        ("Road / Tank", "error"),
    ]
    assert doubts[2].source == ROAD
    assert {doubt.severity for doubt in doubts[3:]} == {"note"}
    assert ("terrain", "Zaimka") in [doubt.about for doubt in doubts]


def test_each_meaning_on_offer_is_understood():
    proof = read(DRAFT)
    games = [proof_of(proof.document, "x", with_symbol(proof.profile, "Q", each)).charts for each in MEANINGS]
    assert [
        review.reading_of(review.effects_by_cell(game)["line 5, column 3"][0]).split(" [")[0]
        for game in games
    ] == [
        *("prohibited", "as the other terrain", "as the other terrain", "not applicable"),
        *("takes all of the allowance", "takes ½ of the allowance", "words only “Q”"),
    ]


def test_a_crowded_cell_is_corrected_one_unit_at_a_time():
    proof, source = read("Terrain\tMovement cost\nClear\t1\nWoods\t2 (Armor 4)"), "line 3, column 2"
    assert list(choices(proof, source)) == ["Woods / movement", "Woods / Armor / movement"]
    game = corrected(proof, source, "Woods / movement", "3")
    assert [ta.move_cost(game, "Woods", unit=unit).cost for unit in ("foot", "Armor")] == [3, 4]
    with pytest.raises(ta.ChartError, match="one part of the cell at a time"):
        corrected(proof, source, "Woods / movement", "2 (Armor 5)")


def test_a_merged_cell_is_corrected_whole():
    proof = read(
        "<table><tr><th>Terrain<th>Foot MP<th>Tank MP<tr><td>Clear<td>1<td>1"
        "<tr><td>Woods<td colspan=2>2<tr><td>Hills<td>2<td>3</table>"
    )
    game = corrected(proof, "table 1, row 3, column 2", "", "5")
    assert list(game.movement.value) == [1, 1, 5, 5, 2, 3]


TWICE = (
    "Terrain\tMovement cost\nClear\t1\nWoods\t2\nHills\t3\nMarsh\t4\nClear\t1\nWoods\t5\nHills\t6\nMarsh\t7"
)


def test_a_second_listing_keeps_its_condition():
    woods = corrected(read(TWICE), "line 7, column 2", "", "8").movement.query("terrain == 'Woods'")
    assert list(zip(woods.value, woods.condition.fillna(""), strict=True)) == [(2, ""), (8, "second listing")]


def test_a_correction_that_would_change_a_twin_is_refused():
    with pytest.raises(ta.ChartError, match=r"line 2, column 2.*would change too"):
        corrected(read(TWICE), "line 6, column 2", "", "8")


@pytest.mark.parametrize(
    ("heading", "figures", "column", "typed", "expected"),
    [
        ("DRM", ("-1", "-2"), 2, "-3", "-3 to the cost"),
        ("DRM", ("+1", "+2"), 3, "−3", "-3 DRM"),
        ("Column shift", ("-1", "-2"), 3, "-3", "column shift -3"),
        ("Defence bonus", ("1", "2"), 3, "-3", "defence -3"),
        ("Defence multiplier", ("2", "3"), 3, "1½", "defence ×1½"),
    ],
)
def test_a_typed_figure_keeps_its_sign_and_means_what_its_column_does(
    heading, figures, column, typed, expected
):
    proof = read(f"Terrain,MP,{heading}\nClear,1,No effect\nWoods,2,{figures[0]}\nHill,2,{figures[1]}")
    source = f"line 3, column {column}"
    (effect,) = review.effects_by_cell(corrected(proof, source, "", typed))[source]
    assert review.reading_of(effect) == expected


def test_a_shift_with_no_direction_is_refused():
    proof = read("Terrain,MP,Combat\nClear,1,No effect\nWoods,2,1L\nHill,2,2L")
    with pytest.raises(ta.ChartError, match="3L or 3R"):
        corrected(proof, "line 3, column 3", "", "3")
