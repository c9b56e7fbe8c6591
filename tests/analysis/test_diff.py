import figures
import pytest
from typed import SOUND, edited, typed

import terrain_analysis as ta


def changes(old, new, *columns):
    return list(ta.diff(old, new).astype(object).fillna("")[list(columns)].itertuples(index=False, name=None))


def test_order_notation_and_id_are_no_change(charts):
    head, *lines = SOUND.replace("1/2", "½").splitlines()
    assert ta.diff(typed(SOUND), typed("\n".join([head, *reversed(lines)]), "other")).empty
    assert ta.diff(charts["barbarossa"], edited("barbarossa")).empty


def test_a_change_to_clear_knocks_on_to_the_hexsides():
    new = typed(SOUND.replace("Clear|1|1|1", "Clear|1|1|2"))
    assert changes(typed(SOUND), new, "terrain", "unit", "change", "old", "new", "old_cost", "new_cost") == [
        ("Clear", "Mech", "changed", "1", "2", 1, 2),
        ("River", "Mech", "knock_on", "+3", "+3", 4, 5),
    ]


@pytest.mark.parametrize(
    ("old", "new", "result"),
    [
        ("4|P", "4|6", ("prohibited", "6", "opens")),
        ("Woods|2", "Woods|P", ("2", "prohibited", "closes")),
        ("Woods|2", "Woods|ALL", ("2", "all of the allowance", "harder")),
        ("Woods|2", "Woods|#REF!", ("2", "unreadable", "unknown")),
        ("3|+2", "3|+1", ("+2 DRM", "+1 DRM", "easier")),
        ("3|+2", "3|Defender doubled", ("+2 DRM", "defence ×2", "mixed")),
    ],
)
def test_effects(old, new, result):
    assert changes(typed(SOUND), typed(SOUND.replace(old, new)), "old_result", "new_result", "effect") == [
        result
    ]


def test_added_and_removed_terrains_and_units():
    new = typed(SOUND.replace("Marsh|", "Sand|"))
    assert set(changes(typed(SOUND), new, "terrain", "change")) == {("Sand", "added"), ("Marsh", "removed")}
    narrow = "\n".join(
        "|".join(cells[:2] + cells[3:]) for cells in (line.split("|") for line in SOUND.splitlines())
    )
    assert changes(typed(SOUND), typed(narrow), "unit", "change") == [("Horse", "removed")] * 7


def test_costs_are_resolved_with_footnotes(charts):
    new = edited("barbarossa", "Clear\t1\t2 (a)", "Clear\t1\t2")
    table = changes(charts["barbarossa"], new, "terrain", "unit", "weather", "change", "old_cost", "new_cost")
    assert ("Clear", "motorized", "Mud", "changed", 3, 2) in table
    assert ("Clear", "non-motorized", "Mud", "changed", 2, 2) in table
    assert ("Woods", "motorized", "Mud", "knock_on", 5, 4) in table
    assert "Minor Port" not in {row[0] for row in table}


def test_a_change_that_holds_in_one_case_only(charts):
    new = edited("dead-of-winter", "1 (1/3)", "1 (1/2)")
    assert changes(charts["dead-of-winter"], new, "detail", "effect") == [
        ("", "same"),
        ("march order", "harder"),
    ]


def test_footnotes(charts):
    new = edited("barbarossa", "(d) Woods do not count.", "(d) Woods count.")
    assert changes(charts["barbarossa"], new, "table", "detail", "new") == [("notes", "d", "Woods count.")]


def test_each_side_is_one_game(charts):
    with pytest.raises(ta.ChartError, match="one game"):
        ta.diff(charts, charts["asl"])


def test_the_plot_shows_cells_and_costs():
    from terrain_analysis.plot.render import render

    def words(new):
        figure = render(ta.plot.diff, typed(SOUND), typed(new, "next"))
        return set(figures.words(figure))

    shown = words(SOUND.replace("Clear|1|1|1", "Clear|1|1|2").replace("3|+2", "3|+1"))
    assert {
        "What changed from mine to next",
        "1 → 2",
        "knock-on",
        "River",
        "4",
        "5",
        "+2 DRM → +1 DRM",
    } <= shown
    assert "Nothing to draw" in words(SOUND)
