import pytest
from footnoted import footnoted
from lxml import html

from terrain_analysis.widgets.note_rules import NoteRules


@pytest.fixture
def decisions():
    return []


@pytest.fixture
def panel(decisions):
    made = NoteRules(decisions.append)
    made.show(footnoted("Woods", "Doubled in mud. Tanks <sink & drown in."))
    return made


def controls(panel):
    return {
        each.description: each for each in panel.box.children[3].children if each.layout.display != "none"
    }


def test_each_sentence_shows_its_rule_and_its_figures(panel):
    rule, unread = (entry.text_content() for entry in html.fromstring(panel.list.value))
    assert "Woods: cost ×2 in Mud." in rule
    assert "for Foot, in Mud: 2 → 4" in rule
    assert "not understood" in unread
    assert "<sink & drown" in unread


def test_the_buttons_act_on_the_sentence_that_is_picked(panel, decisions):
    controls(panel)["Wording"].value = "Tanks pay 5."
    controls(panel)["Reword"].click()
    panel.list.picked = html.fromstring(panel.list.value)[0].get("data-key")
    controls(panel)["Switch off"].click()
    controls(panel)["Confirm"].click()
    assert decisions == [
        {"was": "Tanks <sink & drown in.", "key": "a", "now": "Tanks pay 5."},
        {"was": "Doubled in mud.", "key": "a", "state": "off"},
        {"was": "Doubled in mud.", "key": "a", "state": "confirmed"},
    ]


def test_an_empty_wording_is_refused_in_words(panel, decisions):
    controls(panel)["Wording"].value = " "
    controls(panel)["Reword"].click()
    assert not decisions
    assert "switch it off" in panel.box.children[-1].value
