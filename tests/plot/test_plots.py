"""What the plots say."""

import pytest
from figures import beside, prose, words

import terrain_analysis as ta
from terrain_analysis.model.charts import join
from terrain_analysis.plot import marks
from terrain_analysis.plot.render import render

pytestmark = pytest.mark.filterwarnings("ignore::terrain_analysis.ChartWarning")
NAMES = ["weather", "movement", "matrix", "classes", "units", "crossings", "combat", "pace"]
each_plot = pytest.mark.parametrize("name", NAMES)
DRAFT = """\
Terrain\tFoot Dry\tFoot Mud\tTracked Dry\tTracked Mud\tCombat
Clear\t1\t2\t1\t3\tNo effect
Woods\t2\t3\t4\tP\t-1 DRM
Town\t1\t1\tAll\tAll\t-2 DRM
Swamp\tP\t5\t#REF!\t#REF!\tAttacker halved
River hexside\t+1\t+2\t+3\tP\tAttacker halved
"""


def draw(name, charts, **options):
    return render(getattr(ta.plot, name), charts, **options)


@pytest.fixture(scope="module")
def draft():
    return ta.read(text=DRAFT, name="draft")


@pytest.fixture(scope="module")
def fifty(charts):
    return join(
        [*(ta.read(text=DRAFT, name=f"copy{n}") for n in range(44)), charts, ta.read(text=DRAFT, name="mine")]
    )


def test_weather_prints_costs_and_what_opens_and_closes(draft):
    figure = draw("weather", draft)
    assert beside(figure, "Woods") == ["2", "3", "4", "4→P"]
    assert beside(figure, "Swamp") == ["P", "P→5", "?", "?"]
    assert beside(figure, "Town") == ["1", "1", "ALL", "ALL"]
    assert {"opens", "closes", "prohibited", marks.UNREADABLE.meaning} <= set(words(figure))
    assert marks.NOT_STATED.meaning not in words(figure)


def test_a_change_from_or_to_the_whole_allowance_is_spelled_out():
    mine = ta.read(text="Terrain\tDry\tMud\nClear\t1\t2\nMarsh\t2\tAll\nSand\tAll\t3\n", name="mine")
    figure = draw("weather", mine)
    assert (beside(figure, "Marsh"), beside(figure, "Sand")) == (["2", "2→ALL"], ["ALL", "ALL→3"])


def test_a_weather_asked_for_by_name_keeps_its_name(charts):
    assert "Winter" in words(draw("weather", charts["grand-europa"], weather="Winter", terrain="clear"))


@pytest.mark.parametrize(("baseline", "ratio", "label"), [("dry_clear", 3, "3×"), ("clear", 1.5, "1½× (3)")])
def test_movement_puts_the_ratio_on_a_log_scale(draft, baseline, ratio, label):
    figure = draw("movement", draft, terrain="woods", unit="foot", weather="mud", baseline=baseline)
    panel = figure.axes[0]
    assert panel.get_xscale() == "log"
    assert [list(line.get_xdata()) for line in panel.lines] == [[ratio]]
    assert beside(figure, "Woods") == ["mud", label]


def test_a_step_without_a_cost_has_no_dot(draft):
    figure = draw("movement", draft, terrain=["town", "swamp", "woods"], unit="tracked", weather="mud")
    assert [line for ax in figure.axes for line in ax.lines] == []
    assert [beside(figure, name)[-1] for name in ("Woods", "Town", "Swamp")] == ["P", "ALL", "?"]


def test_an_inferred_figure_is_hollow_and_queried(charts):
    figure = draw("movement", charts["barbarossa"], terrain="Alpine", unit="foot", weather="snow")
    assert beside(figure, "Alpine")[-1] == "3×?"
    assert figure.axes[0].lines[0].get_markerfacecolor() == "#ffffff"


def test_no_two_kinds_of_answer_look_alike():
    assert len({mark.text for mark in marks.KEY} - {"", "0"}) == len(marks.KEY)


def test_matrix_gives_the_range_of_a_class():
    mine = ta.read(text="Terrain\tMP\nClear\t2\nMarsh\t4\nSwamp\t6\nBog\tP\n", name="mine")
    assert beside(draw("matrix", mine), "Marsh") == ["2–3", "P"]


def test_units_counts_who_is_hit_hardest(draft):
    figure = draw("units", draft)
    assert beside(figure, "Clear") == ["1→2", "1→3"]
    assert "in the 3 rows that compare: tracked in 3" in prose(figure)


def test_crossings_give_the_whole_step_and_the_attack(draft):
    assert beside(draw("crossings", draft, unit="foot"), "River hexside") == ["2", "4", "attack ×½"]


def test_combat_keeps_the_printed_sign(charts):
    figure = draw("combat", charts, terrain="city")
    assert beside(figure, "Building Stone")[0] == "44 (+3 DRM)"
    assert beside(figure, "Great (Full Hex) City")[:2] == ["17 (-1 DRM)", "attack ×½"]


def test_combat_without_dice_shows_the_modifier_and_claims_no_chance(draft):
    figure = draw("combat", draft)
    assert beside(figure, "Town") == ["-2 DRM"]
    assert "percentage" not in prose(figure)


def test_combat_without_modifiers_draws_the_shifts():
    mine = ta.read(text="Terrain\tMP\tCombat\nClear\t1\tNo effect\nCity\t1\t2 columns left\n", name="mine")
    figure = draw("combat", mine)
    assert "Column shift" in words(figure)
    assert beside(figure, "City") == ["2 left"]


def bars(ax):
    """The far ends of the bars on an Axes."""
    boxes = [
        each for each in ax.collections if each.get_transform() == ax.transData and each.get_zorder() > 1.15
    ]
    return [path.vertices[1, 0] for each in boxes for path in each.get_paths()]


def test_a_shift_or_a_halving_has_a_bar_beside_modifiers():
    rows = "Clear\t1\tNo effect\nWoods\t2\t-1 DRM\nCity\t1\t2 columns left\nMarsh\t3\tAttacker halved\n"
    figure = draw("combat", ta.read(text=f"Terrain\tMP\tCombat\n{rows}", name="mine"))
    said = [beside(figure, name) for name in ("Clear", "City", "Marsh")]
    assert said == [["no effect"], ["2 left"], ["attack ×½"]]
    assert [bars(ax) for ax in figure.axes[0].child_axes] == [[2], [1]]


def test_a_game_without_dice_keeps_its_bar_beside_one_with_dice(charts, draft):
    assert len(bars(draw("combat", charts["asl"] + draft, terrain="Town").axes[0])) == 2


def test_an_attack_across_water_says_whom_its_modifier_helps(charts):
    figure = draw("crossings", charts["barbarossa"], terrain="River hexside", unit="foot")
    assert beside(figure, "River hexside")[-1] == "+1 DRM (helps the defender)"


def test_classes_line_up_across_games_and_weathers(charts, draft):
    figure = draw("classes", charts["barbarossa"] + draft, terrain=["woods", "marsh"])
    assert beside(figure, "Marsh") == ["Marsh", "2", "2", "1", "2", "Swamp", "P", "5"]


def test_pace_uses_a_stated_yardstick_until_an_allowance_is_given(draft):
    asked = {"terrain": "woods", "unit": "foot", "weather": "dry"}
    assert "Hexes for 12 points" in words(draw("pace", draft, **asked))
    assert beside(draw("pace", draft, allowance=7, **asked), "Woods")[-1] == "3  (7 ÷ 2)"


def test_the_caption_says_what_stood_in_for_clear():
    mine = ta.read(text="Terrain\tMP\nDesert\t1\nHills\t2\nMarsh\t3\n", name="mine")
    assert "no clear terrain, so Desert stands in" in prose(draw("movement", mine))


@each_plot
def test_among_fifty_all_are_shown_or_the_users_own_come_first(name, fifty):
    figure = draw(
        name, fifty, **({"allowance": 6, "unit": "foot", "weather": "dry"} if name == "pace" else {})
    )
    assert {"mine", "copy43"} <= set(words(figure))
    assert "Baseline" in prose(figure)
    if name == "units":
        assert "other games (no room" in prose(figure)
    else:
        assert {"copy0", "Barbarossa"} <= set(words(figure))


@each_plot
def test_an_empty_selection_says_why(name, charts):
    said = prose(draw(name, charts["asl"], terrain="woods", weather="mud"))
    assert "Advanced Squad Leader has nothing for terrain woods with weather mud." in said
    assert "No game is selected." in prose(draw(name, charts[[]]))


@each_plot
@pytest.mark.parametrize("wrong", [{"terrain": "wods"}, {"weather": 3}, {"when": "tuesday"}, {"ax": "left"}])
def test_a_wrong_argument_is_a_chart_error(name, wrong, charts):
    with pytest.raises(ta.ChartError):
        draw(name, charts["barbarossa"], **wrong)


def test_a_wrong_baseline_lists_the_right_ones(charts):
    with pytest.raises(ta.ChartError, match="dry_clear"):
        draw("movement", charts, baseline="dry")


def test_pace_averages_over_a_dict_of_chances(draft):
    figure = draw(
        "pace", draft, terrain="clear", unit="foot", weather={"dry": 0.75, "mud": 0.25}, allowance=6
    )
    assert beside(figure, "Clear")[-1] == "5.25  (on average)"
