"""No label overlaps another or is cut off, whatever is selected."""

from pathlib import Path

import pytest
from figures import collisions, labels, words
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

import terrain_analysis as ta
from terrain_analysis.model.charts import join
from terrain_analysis.plot.lettering import width, wrap
from terrain_analysis.plot.render import picture, render

pytestmark = pytest.mark.filterwarnings("ignore::terrain_analysis.ChartWarning")
each_plot = pytest.mark.parametrize(
    "name", ["weather", "movement", "matrix", "classes", "units", "crossings", "combat", "pace"]
)
LONG = "on the far side of the Wide Mountain Meadow"
AWKWARD = f"""\
Terrain\tInfantry {LONG} Dry\tInfantry {LONG} Mud\tTracked Dry\tTracked Mud\tCombat
Clear\t1\t2\t1\t3\tNo effect
Woods {LONG} {LONG}\t128\t250\t12 1/2\tP\t-12 DRM, attacker halved, 2 columns left
Town {"W" * 60}\t1/3\t1/3\tAll\t100\t+3 DRM
Toll $\\frac$ <b>Road\t0\t1/8\t1/2\t1/2\tNo effect
River {LONG}\t+100\t+200\t+3\tP\tAttacker halved, -2 DRM, 1 column left
"""


@pytest.fixture(scope="module")
def selections(charts):
    awkward = ta.read(text=AWKWARD, name=f"a game {LONG} {LONG}")
    files = sorted((Path(__file__).parent.parent / "charts").glob("*/chart.*"))
    unprofiled = join(ta.read(path, name=path.parent.name) for path in files)
    return {
        "five": (charts, {}),
        "one": (charts["dead-of-winter"], {}),
        "awkward": (awkward, {}),
        "many": (charts + unprofiled + awkward, {}),
        "classes": (charts + awkward, {"terrain": ["woods", "river"], "weather": ["mud", "dry"]}),
        "every unit": (
            charts,
            {"terrain": "stream", "unit": ["foot", "horse", "artillery", "wheeled", "tracked"]},
        ),
        "names": (charts, {"terrain": "Swamp", "weather": ["Winter", "Arctic"]}),
    }


@each_plot
@pytest.mark.parametrize("selection", ["five", "one", "awkward", "many", "classes", "every unit", "names"])
def test_labels_keep_apart(name, selection, selections):
    charts, options = selections[selection]
    if name == "combat":  # Its units are attackers, not movers.
        options = {key: value for key, value in options.items() if key != "unit"}
    figure = render(getattr(ta.plot, name), charts, **options)
    assert "Nothing to draw" not in words(figure)
    assert collisions(figure) == []


def test_the_measure_sees_an_overlap_and_a_cut(charts):
    figure = render(ta.plot.combat, charts["terrain-key"])
    first, second, third = labels(figure)[:3]
    second.set(position=first.get_position(), transform=first.get_transform(), ha=first.get_ha())
    third.set_x(-100)
    assert {(first.get_text(), second.get_text()), (third.get_text(), "the edge")} <= set(collisions(figure))


@each_plot
def test_a_plot_fits_itself_to_the_users_axes(name, charts):
    figure = FigureCanvasAgg(Figure(figsize=(16, 9), dpi=150, layout="constrained")).figure
    ax, other = figure.subplots(1, 2)
    assert getattr(ta.plot, name)(charts["barbarossa"], terrain=["woods", "river"], ax=ax) is figure
    assert figure.axes == [ax, other]
    assert collisions(figure) == []
    assert all(text.get_window_extent().x1 < other.bbox.x0 for text in labels(figure) if text.axes is ax)


def test_a_plot_stays_inside_an_axes_that_no_engine_arranges(charts):
    figure = FigureCanvasAgg(Figure(figsize=(8, 5), dpi=200)).figure
    ax = figure.subplots()
    room = ax.bbox.frozen()
    ta.plot.movement(charts, terrain="woods", ax=ax)
    assert collisions(figure, room) == []


def test_chart_text_stays_text(selections):
    figure = render(ta.plot.weather, selections["awkward"][0])
    assert any("$\\frac$" in word for word in words(figure))
    assert b"<b>" not in picture(figure, "svg")
    assert picture(figure, "pdf").startswith(b"%PDF")


@given(st.text("Wil .,\n", max_size=120), st.integers(30, 200), st.integers(1, 4))
def test_wrapped_text_fits_and_loses_nothing_silently(text, room, most):
    lines = wrap(text, room, most=most)
    assert len(lines) <= most
    assert all(width(line) <= room + 1e-6 for line in lines)
    assert lines[-1].endswith("…") or "".join("".join(lines).split()) == "".join(text.split())
