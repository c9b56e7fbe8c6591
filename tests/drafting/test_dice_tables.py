"""A results table goes wherever its draft does."""

import pdfplumber
import pytest
from typed import RESULTS, SOUND, typed

import terrain_analysis as ta


@pytest.fixture
def table():
    return ta.results_table(text=RESULTS, die="1d6").with_success(["DR", "DE"])


@pytest.fixture
def draft(table):
    start = ta.draft(terrains=["Clear", "Town", "River"]).set("Town", 2).set("River", "+1")
    return start.set(["Town", "River"], "1L", table="combat").set_results_table(table)


def printed(chart, folder):
    ta.player_aid(chart, folder / "aid.pdf")
    with pdfplumber.open(folder / "aid.pdf") as pdf:
        return pdf.pages[0].extract_text()


def test_it_is_saved_with_the_draft_and_can_be_taken_off(draft, table, tmp_path):
    draft.save(tmp_path)
    again = ta.draft(ta.load(tmp_path))
    assert again == draft
    assert ta.results_table(again).printed() == table.printed()
    assert ta.odds(again, "Town").column == "2:1"
    assert again.set_results_table(None).dice_tables.empty
    with pytest.raises(ta.ChartError, match="results_table"):
        draft.set_results_table("crt.csv")


def test_it_is_printed_on_the_aid_and_read_back(draft, table, tmp_path):
    text = printed(draft, tmp_path)
    assert "6 EX DR DR DE DE DE" in text
    assert "EX = Exchange" in text
    ta.player_aid(draft, tmp_path / "aid.xlsx")
    back = ta.results_table(ta.read(tmp_path / "aid.xlsx"))
    assert back.printed() == table.printed()
    assert back.legend.items() >= table.legend.items()


def test_one_from_the_charts_own_file_is_printed_once_and_is_replaced_whole(tmp_path):
    chart = typed(f"{SOUND}\nCombat Results Table\n{RESULTS}")
    for each in (chart, ta.draft(chart)):
        text = printed(each, tmp_path)
        assert [text.count(words) for words in ("6 EX DR DR DE DE DE", "Exchange", "Results Table")] == [
            1,
            1,
            1,
        ]
    other = ta.results_table(text=RESULTS.replace("6\tEX", "6\tAR"), die="1d6")
    text = printed(ta.draft(chart).set_results_table(other), tmp_path)
    assert ("6 AR DR" in text, "6 EX DR" in text) == (True, False)


def test_terrains_that_together_leave_no_chance_are_found(draft):
    assert "no_chance" not in set(ta.check(draft).code)
    harsh = draft.set("River", "2L", table="combat")
    assert ta.odds(harsh, ["Town", "River"]).success == 0 < ta.odds(harsh, "River").success
    (finding,) = ta.check(harsh).query("code == 'no_chance'").itertuples()
    assert "never against Town + River (the first chance is at 4:1)" in finding.message
    assert finding.source == "River › combat; Town › combat"
    assert "no_chance" not in set(ta.check(harsh.set_results_table(None)).code)


def test_a_roll_that_the_table_misses_is_an_error(draft):
    with pytest.warns(ta.ChartWarning):
        short = ta.results_table(text=RESULTS.replace("3\tAE\tAR\tEX\tDR\tDR\tDR\n", ""), die="1d6")
    assert "missing_roll" in set(ta.check(draft.set_results_table(short)).query("severity == 'error'").code)


def test_a_chart_and_a_table_that_disagree_about_the_die_are_found(draft):
    def codes(chart):
        return set(ta.check(chart).query("severity == 'warning'").code)

    assert codes(draft.set_game(die="d6").set("Town", "-1 DRM", table="combat")) == set()
    assert codes(draft.set("Town", "+1 DRM", table="combat")) == {"modifier_helps_attacker"}
    assert codes(draft.set_game(die="d10")) == {"dice_differ"}


def test_a_changed_result_is_a_difference(draft):
    other = ta.results_table(text=RESULTS.replace("6\tEX", "6\tAR"), die="1d6")
    changes = ta.diff(draft, draft.set_results_table(other))
    assert changes[["detail", "old", "new"]].to_numpy().tolist() == [
        ["results table, roll 6, 1:2", "EX", "AR"]
    ]
