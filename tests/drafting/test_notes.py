"""A draft's footnotes take effect as they are written."""

import pytest
from typed import SOUND, typed

import terrain_analysis as ta

MUD = "In mud, all off-road movement costs +1."


@pytest.fixture
def draft():
    start = ta.draft(terrains=["Clear", "Woods", "Hills", "Road"]).set("Woods", "3 (a)").set("Hills", 2)
    return start.set("Road", "½").set_note("a", "Mountain units pay 1 less.")


def answer(chart, terrain, unit="Foot", **options):
    move = ta.move_cost(chart, terrain, unit=unit, **options)
    return move.cost, move.status


def codes(chart):
    return set(ta.check(chart).query("severity != 'note'").code) - {"hole"}


def test_a_footnote_is_added_reworded_switched_and_removed(draft):
    assert answer(draft, "Woods", "Mountain")[0] == 2
    assert list(draft.grid.columns) == ["Foot", "Motorized", "Combat"]
    dearer = draft.reword_note("a", "Motorized units pay 2 more.")
    assert [answer(dearer, "Woods", unit) for unit in ("Foot", "Motorized")] == [(3, "read"), (5, "read")]
    assert "Mountain" not in set(dearer.units.name)
    off = dearer.switch_off_note("a")
    assert answer(off, "Woods", "Motorized") == (3, "read")
    assert off.notes.equals(dearer.notes)
    assert off.switch_on_note("(a)") == dearer
    assert "undefined_mark" in codes(dearer.reword_note("a", None))


def test_a_line_without_a_mark_brings_its_weather(draft):
    muddy = draft.add_note(MUD)
    assert [answer(muddy, terrain, weather="mud")[0] for terrain in ("Hills", "Road")] == [3, 0.5]
    assert answer(muddy.set("Hills", 4), "Hills", weather="mud")[0] == 5
    assert muddy.reword_note("off-road movement", "") == draft


def test_a_mark_on_a_name_holds_for_the_whole_row(draft):
    marked = draft.set_note("b", "Motorized units are prohibited.").set_terrain("Hills", marks="(b)")
    assert ta.move_cost(marked, "Hills", unit="Motorized").outcome == "prohibited"
    assert answer(marked.set_terrain("Hills", marks=""), "Hills", "Motorized")[0] == 2


def test_a_sentence_that_is_not_understood_is_listed_until_it_is_settled(draft):
    vague = draft.set_note("a", "Costs rise with the mood of the commissar.")
    assert (answer(vague, "Woods"), codes(vague)) == ((3, "inferred"), {"note_not_understood"})
    for settled in (vague.confirm_note("a"), vague.switch_off_note("a")):
        assert (answer(settled, "Woods"), codes(settled)) == ((3, "read"), set())


def test_decisions_are_saved_with_the_draft(draft, tmp_path):
    decided = draft.add_note(MUD).switch_off_note("a")
    decided.save(tmp_path)
    again = ta.draft(ta.load(tmp_path))
    assert again == decided
    assert answer(again.switch_on_note("a"), "Woods", "Mountain", weather="mud")[0] == 3


def test_a_note_follows_the_names_that_it_uses(draft):
    named = (
        draft.add_terrain("Balka", 2)
        .add_unit("Sappers", like="Foot")
        .add_note("Sappers pay 1 more in Balka.")
    )
    renamed = named.rename_terrain("Balka", "Zzz").rename_unit("Sappers", "Qqq")
    copied = named.add_terrain("Zzz", like="Balka").add_unit("Qqq", like="Sappers")
    assert answer(named, "Balka", "Sappers") == (3, "read")
    assert [answer(each, "Zzz", "Qqq") for each in (renamed, copied)] == [(3, "read")] * 2
    assert answer(renamed.add_terrain("Balka", 2), "Zzz", "Qqq")[0] == 2


def test_rewording_a_published_note_changes_the_price():
    start = ta.draft("barbarossa")
    edited = start.set_note("a", "Motorized units pay 3 more.")
    assert [answer(each, "Clear", "motorized", weather="mud")[0] for each in (start, edited)] == [3, 5]


def test_a_profiles_rule_is_found_when_its_note_changes_or_it_matches_nothing(tmp_path):
    (tmp_path / "p.toml").write_text('[[rules]]\nmark = "a"\nadd = 1\ncites = "note (a)"\n')
    text = SOUND.replace("Woods|2", "Woods|2 (a)") + "\n(a) See rule 7.\n"
    start = ta.draft(typed(text, profile=tmp_path / "p.toml"))
    assert codes(start) == set()
    assert "rule_stale" in codes(start.set_note("a", "See rule 8."))
    assert "rule_matches_nothing" in codes(start.set("Woods", 2))


def test_a_minor_road_through_a_new_terrain_has_the_rate_for_other_terrain():
    edited = ta.draft("barbarossa").add_terrain("Balka", "3", terrain_class="rough").add_terrain("Zzz", "2")
    assert [answer(edited, [name, "Minor Road"], "foot")[0] for name in ("Clear", "Balka", "Zzz")] == [
        0.5,
        1,
        1,
    ]


def test_an_unknown_note_is_an_error(draft):
    with pytest.raises(ta.ChartError, match="no note 'b'"):
        draft.confirm_note("b")


def test_a_note_that_the_profile_applies_is_not_switched_off_in_vain():
    start = ta.draft("barbarossa")
    with pytest.raises(ta.ChartError, match="Reword the note or remove it"):
        start.switch_off_note("l")
    costs = [answer(each, "Motorway", "foot", when="axis")[0] for each in (start, start.set_note("l", ""))]
    assert costs == [1, 0.5]
