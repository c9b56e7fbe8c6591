"""Every widget on charts that have no profile, and little else."""

import pytest
from driving import choose, click, page, saved, text, visible

import terrain_analysis as ta
from terrain_analysis.widgets import kit

CHARTS = {
    "costs alone": "Terrain\tMP cost\nClear\t1\nWoods\t3\nRiver\t+1\n",
    "no clear or woods": "Terrain\tTank MP\tCombat\nSwamp\t3\t-1 DRM\nHills\t2\t-2 DRM\n",
    "weather": "Terrain\tDry MP\tSnow MP\nClear\t1\t2\nWoods\t3\tP\n",
    "markup": (
        'Terrain\tFoot MP\tHorse MP\tCombat\nClear\t1\t1\tNone\n&lt;img&gt; "Woods" $\\x$\t3\t4\t-1 DRM\n'
        "Marsh\t<script>1</script>\t3\t$\\frac$\n"
    ),
}


@pytest.fixture(params=CHARTS)
def mine(request, recwarn):
    return ta.read(text=CHARTS[request.param], name="mine")


def assert_sound(widget):
    assert page(widget).xpath("//*[@role='alert']/text() | //img | //script") == []


def test_the_explorer(mine):
    explorer = ta.widgets.explorer(mine)
    choose(explorer, terrains=(None,), units=(None,), weathers=(None,))
    click(explorer, "3")
    assert "3 MP" in text(explorer)
    assert_sound(explorer)
    for view in ("Weather", "Combat"):
        choose(explorer, view=view)
        if visible(explorer, kit.Picture):
            click(explorer, "mine")
            assert page(explorer).find_class("ta-receipt")
        else:
            assert "nothing" in text(explorer)
        assert_sound(explorer)
    choose(explorer, view="As printed")
    click(explorer, "3")
    assert "3 MP" in text(explorer)
    assert saved(explorer, "PNG")[1].startswith(b"\x89PNG")
    assert_sound(explorer)


def test_the_calculator(mine):
    calculator = ta.widgets.calculator(mine)
    choose(calculator, base_hex=mine.movement.query("value == 3").terrain.iloc[0])
    assert "3 MP" in text(calculator)
    assert ("no combat effects" in text(calculator)) == mine.combat.empty
    assert eval(page(calculator).xpath("//code/text()")[0], {"ta": ta, "charts": mine}).cost == 3
    assert_sound(calculator)


def test_a_chart_of_combat_alone():
    mine = ta.read(text="Terrain\tCombat\nClear\tNo effect\nWoods\t-1 DRM\nCity\t-2 DRM\n")
    explorer = ta.widgets.explorer(mine)
    choose(explorer, view="Combat")
    click(explorer, "Woods")
    assert "-1 DRM" in text(explorer)
    assert "The chart gives no movement costs" in text(ta.widgets.calculator(mine))


@pytest.mark.parametrize("name", ["app", "calculator", "explorer", "printed"])
def test_what_is_not_charts_is_refused(name, charts):
    for wrong in (charts.movement, charts[[]]):
        with pytest.raises(ta.ChartError):
            getattr(ta.widgets, name)(wrong)
