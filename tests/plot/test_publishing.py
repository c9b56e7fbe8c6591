"""Plots are ordinary matplotlib, which a designer can restyle and publish."""

import re
from xml.etree import ElementTree

import matplotlib
import matplotlib.pyplot as plt
import pytest
from figures import caption, collisions, labels, words
from matplotlib.colors import to_hex

import terrain_analysis as ta
from terrain_analysis.plot.render import render
from terrain_analysis.plot.svg import themed_svg

pytestmark = pytest.mark.filterwarnings("ignore::terrain_analysis.ChartWarning")
NAMES = ["weather", "movement", "matrix", "classes", "units", "crossings", "combat", "pace"]
each_plot = pytest.mark.parametrize("name", NAMES)


def draw(name, charts, **options):
    return render(getattr(ta.plot, name), charts, **{"terrain": ["woods", "river"], "unit": None} | options)


@each_plot
def test_the_axes_has_the_title_the_ticks_and_the_label(name, charts):
    figure = draw(name, charts[["barbarossa", "asl"]])
    ax = figure.axes[0]
    usual = ax.get_title()
    assert ax.axison and usual and ax.get_xlabel() and ax.get_xticklabels()
    assert "Woods" in [label.get_text() for label in ax.get_yticklabels()]
    assert not re.search(r"\w=|\bta\.|\[\[", caption(figure))
    ax.set_title("Mine")
    assert "Mine" in words(figure)
    assert usual not in words(figure)
    assert [pair for pair in collisions(figure) if pair[0] != "Mine" or pair[1] != "the edge"] == []


@each_plot
def test_title_and_caption_are_text_or_false(name, charts):
    game, odd = charts["barbarossa"], r"from $\frac to $5 <b>"
    figure = draw(name, game, terrain="River hexside", title=odd, caption=odd)
    assert (figure.axes[0].get_title(), caption(figure)) == (odd, odd)
    assert themed_svg(figure).count("from $\\frac to $5 &lt;b&gt;") == 2
    bare = draw(name, game, terrain="River hexside", title=False, caption=False)
    assert (bare.axes[0].get_title(), caption(bare)) == ("", "")
    with pytest.raises(ta.ChartError, match="caption takes text"):
        draw(name, game, terrain="River hexside", caption=3)


@pytest.mark.parametrize("name", ["weather", "combat"])
def test_a_style_sheet_acts_on_all_the_text(name, charts):
    usual = draw(name, charts)
    with matplotlib.style.context(["dark_background", {"font.size": 15, "font.family": "serif"}]):
        figure = draw(name, charts)
        assert collisions(figure) == []
        assert {text.get_fontname() for text in labels(figure)} == {"DejaVu Serif"}
    assert to_hex(figure.get_facecolor()) == "#000000"
    assert to_hex(figure.axes[0].get_yticklabels()[0].get_color()) == "#ffffff"
    assert figure.axes[0].title.get_fontsize() == 1.5 * usual.axes[0].title.get_fontsize()


def test_the_legend_is_a_legend(charts):
    figure = draw("weather", charts, terrain="marsh")
    usual = {text.get_text() for text in figure.axes[0].get_legend().get_texts()}
    assert "opens" in usual
    assert {text.get_text() for text in figure.axes[0].legend(loc="lower right").get_texts()} == usual
    assert "P→2" in words(figure)


def test_a_figure_makes_room_for_a_new_label_and_another_size(charts):
    figure = ta.plot.movement(charts, terrain="woods", unit="foot")
    figure.axes[0].set_ylabel("Games")
    figure.set_size_inches(7.8, 6)
    assert collisions(figure) == []
    plt.close(figure)


def test_a_widgets_svg_takes_its_greys_from_the_page(charts):
    figure = draw("weather", charts, title="#ffffff isn't; a colour")
    svg = themed_svg(figure)
    texts = {each.text: each.get("style") for each in ElementTree.fromstring(svg).findall(".//{*}text")}
    assert "#ffffff isn't; a colour" in texts
    assert "var(--ta-muted)" in texts["dry"]
    assert "--ta-muted: color-mix(in srgb, var(--jp-" in svg
    assert "var(" not in texts["2×"]  # It stands on orange in any theme.
    assert "<style" not in svg


@pytest.fixture(scope="module")
def mine():
    heads = "\t".join(f"{unit} {sky}" for unit in ("Leg", "Mountain") for sky in ("Dry", "Rain", "Mud"))
    rows = "Clear\t1\t2\t3\t1\t1\t2\nWoods\t2\t3\t5\t2\t2\t4\nRiver hexside\t+1\t+2\t+3\t+1\t+1\t+2\n"
    return ta.read(text=f"Terrain\t{heads}\n{rows}", name="mine")


@pytest.mark.parametrize("name", ["weather", "movement", "matrix", "classes", "units", "crossings", "pace"])
def test_one_game_shows_every_column_and_several_name_those_left_out(name, charts, mine):
    def drawn(figure):
        return " ".join(text.get_text() for text in labels(figure) if text.get_gid() != "caption")

    both, more = charts["barbarossa"] + mine, {"allowance": 6} if name == "pace" else {}
    for figure in (draw(name, mine), draw(name, both, every_column=True, **more)):
        assert "Rain" in drawn(figure)
        assert "Mountain" in drawn(figure)
    several = draw(name, both, weather="mud")
    assert "Rain" not in drawn(several)
    assert "Mountain and Rain in mine" in caption(several)


@pytest.mark.parametrize(("cell", "unit"), [("+75%", "percent"), ("+2", "points")])
def test_a_defence_bonus_keeps_its_unit(cell, unit, tmp_path):
    path = tmp_path / "mine.csv"
    path.write_text(f"Terrain,Move,Combat\nClear,1,NE\nWoods,2,{cell} to defense strength\n")
    mine = ta.read(path)
    assert ta.compare_combat(mine, terrain="woods")["bonus_unit"].tolist() == [unit]
    assert f"defence {cell}" in words(render(ta.plot.combat, mine))


def test_the_units_of_one_game_are_shown_in_all_its_weathers(charts):
    title = render(ta.plot.units, charts[["barbarossa"]]).axes[0].get_title()
    assert "mud" in title and "snow" in title
