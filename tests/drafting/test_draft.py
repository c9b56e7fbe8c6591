"""A draft starts as its game, changes only where it is told to, and survives being saved."""

import warnings
from fractions import Fraction
from functools import cache
from pathlib import Path

import pytest
from lxml import html
from pandas.testing import assert_frame_equal

import terrain_analysis as ta
from terrain_analysis.drafting.cells import write
from terrain_analysis.drafting.editing import sheet_of
from terrain_analysis.drafting.sheet import text_of
from terrain_analysis.model.schema import SCHEMAS
from terrain_analysis.notation.writing import write_cell
from terrain_analysis.plot.render import render

FILES = {path.parent.name: path for path in sorted(Path(__file__).parents[1].glob("charts/*/chart.*"))}
BUNDLED = list(ta.load())
each_game = pytest.mark.parametrize("name", [*BUNDLED, *FILES])
each_bundled = pytest.mark.parametrize("name", BUNDLED)
NAMES = ["game", "raw", "source"]


@cache
def game(name):
    with warnings.catch_warnings(action="ignore", category=ta.ChartWarning):
        return ta.read(FILES[name]) if name in FILES else ta.load()[name]


@cache
def drafted(name):
    return ta.draft(game(name))


def answers(chart, **asked):
    """Without ``note``: where two printed cells become one, each answer is told the doubts of both."""
    return [
        compare(chart, **asked).drop(columns=[*NAMES, "note"])
        for compare in (ta.compare_movement, ta.compare_combat)
    ]


def figures(chart, **asked):
    moves, fights = answers(chart, **asked)
    return [
        moves[["outcome", "cost", "allowance_share"]],
        fights[["outcome", "defender_drm", "shift", "attack_multiplier", "defense_multiplier"]],
    ]


def assert_same(ones, others):
    for one, other in zip(ones, others, strict=True):
        assert_frame_equal(one, other)


def cost(chart, terrain, unit, weather=None, **options):
    return ta.move_cost(chart, terrain, unit=unit, weather=weather, **options).cost


def assert_grid_agrees(chart):
    cells = chart.cells
    assert cells.source.is_unique
    texts = dict(zip(cells.source, cells.text, strict=True))
    for table in (chart.movement, chart.combat):
        assert [texts[source] for source in table.source] == list(table.raw)
        assert (table.groupby(["terrain", "unit", "weather"], dropna=False).primary.sum() == 1).all()
    for table in (chart.terrains, chart.properties, chart.side_tables, chart.findings):
        assert set(table.source.dropna()) <= set(texts)


@each_game
def test_an_unchanged_draft_answers_as_its_game_does(name):
    old, new = game(name), drafted(name).charts
    assert_same(answers(old), answers(new))
    for table in SCHEMAS.keys() - {"cells", "findings"}:
        frames = [getattr(each, table).drop(columns=NAMES, errors="ignore") for each in (old, new)]
        if table == "rules":  # One that is read from a note cites the note's address.
            frames = [
                each.assign(cites=None, target=each.target.mask(each.action == "doubt")) for each in frames
            ]
        assert_frame_equal(*frames)
    assert set(old.findings.code) == set(new.findings.code)
    assert len(ta.check(new)) <= len(ta.check(old))
    assert_grid_agrees(new)
    assert ta.diff(old, drafted(name)).empty


@each_bundled
def test_it_does_so_under_every_condition(name):
    for when in game(name).conditions.condition:
        assert_same(answers(game(name), when=when), answers(drafted(name), when=when))


@each_game
def test_saving_and_drafting_again_loses_nothing(name, tmp_path):
    first = game(name).terrains.terrain.iloc[-1]
    edited = drafted(name).set(first, "7").add_weather("Monsoon").add_unit("Yaks").add_terrain("Lava", "2 (")
    edited.save(tmp_path)
    again = ta.draft(ta.load(tmp_path))
    assert again == edited
    assert again.set("Lava", "3", unit="Yaks") == edited.set("Lava", "3", unit="Yaks")
    assert_grid_agrees(again.charts)


@each_game
def test_an_edit_of_one_column_leaves_the_others_as_they_were(name):
    before, printed = ta.compare_movement(game(name)), game(name).movement
    unit, weather = (
        next((word for word in before[axis].dropna()[::-1] if word in set(printed[axis])), None)
        for axis in ("unit", "weather")
    )
    edited = drafted(name).set(list(game(name).terrains.terrain), "9", unit=unit, weather=weather)
    for row in game(name).terrains.itertuples():
        edited = edited.set_terrain(row.terrain, placement=row.placement)
    after = ta.compare_movement(edited)
    units = game(name).units
    followers = [unit, *units.unit[units.falls_back_to == unit]]
    others = (~before.unit.isin(followers) & (unit is not None)) | (
        before.weather.ne(weather) & (weather is not None)
    )
    assert_frame_equal(*(each.loc[others, ["terrain", "outcome", "cost"]] for each in (before, after)))
    assert (after.cost[~others] >= 9).any()
    assert_grid_agrees(edited.charts)


def test_a_draft_never_changes():
    start = drafted("barbarossa")
    edited = start.set("Woods", "+3", unit="motorized", weather="Mud")
    assert (cost(start, "Woods", "motorized", "Mud"), cost(edited, "Woods", "motorized", "Mud")) == (5, 6)
    assert start == ta.draft("barbarossa") != edited
    assert ta.diff(start, edited)[["terrain", "old", "new"]].to_numpy().tolist() == [["Woods", "+2", "+3"]]


def test_a_typed_footnote_mark_brings_its_rule():
    edited = drafted("barbarossa").set("Hills", "3 (a)", weather="mud")
    assert [cost(edited, "Hills", unit, "Mud") for unit in ("foot", "tracked")] == [3, 4]


def test_a_typed_alternative_means_what_the_profile_said_of_its_neighbours():
    edited = (
        drafted("dead-of-winter")
        .set("Pike", "1 (1/4)", unit="Cavalry")
        .set("Railroad", "2 (1)", unit="Cavalry")
    )
    assert cost(edited, "Pike", "Cavalry", when="march order") == Fraction(1, 4)
    assert cost(edited, "Railroad", "Cavalry", when="march order") == 1
    assert (
        ta.defense(drafted("asl").set("Wall", "+3/+2", table="combat"), "Wall", when="indirect").defender_drm
        == 2
    )


def test_exceptions_stand_in_their_columns_cell():
    start = drafted("grand-europa")
    assert start.cell("Woods", unit="Other", weather="Clear") == "2; 1 Lt Inf, Cav"
    edited = start.set("Woods", 3, unit="Cav", weather="Clear")
    assert edited.cell("Woods", unit="Other", weather="Clear") == "2; 1 Lt Inf; 3 Cav"
    assert [cost(edited, "Woods", unit) for unit in ("Other", "Lt Inf", "Cav")] == [2, 1, 3]
    edited = start.set("Woods", "3; Snow: 1 Ski/Sl", unit="Other", weather="Winter")
    assert [cost(edited, "Woods", "Ski", weather) for weather in ("Winter", "Snow")] == [3, 1]
    assert cost(start.set("Woods", "4 (3 Art)", unit="Mot", weather="Clear"), "Woods", "Art") == 3


def test_a_unit_named_only_in_a_cell_comes_and_goes_with_it():
    edited = ta.draft().set("Mountain", "3 (2 Cavalry)", unit="Foot")
    assert [cost(edited, terrain, "Cavalry") for terrain in ("Mountain", "Clear")] == [2, 1]
    assert "Cavalry" not in set(edited.set("Mountain", "3").charts.units.unit)


@pytest.mark.parametrize(
    ("table", "text"),
    [
        ("movement", "2 ("),
        ("movement", "banana"),
        ("movement", "#REF!"),
        ("movement", "2 (3 Motorized)"),
        ("combat", "zzz"),
    ],
)
def test_a_cell_that_cannot_be_read_is_marked_and_the_rest_is_kept(table, text):
    start = ta.draft(typical="barbarossa")
    unit = "Foot" if table == "movement" else None
    edited = start.set("Woods", text, unit=unit, table=table)
    assert edited.cell("Woods", unit=unit, table=table) == text
    ask = ta.move_cost if table == "movement" else ta.defense
    assert ask(edited, "Woods", unit=unit).outcome == "unknown"
    (finding,) = edited.charts.findings.query("severity == 'error'").itertuples()
    assert finding.source.startswith(f"Woods › {table}")
    assert (edited.grid != start.grid).sum().sum() == 1
    assert "error" not in set(edited.set("Woods", "1", table=table).charts.findings.severity)


def test_cells_take_numbers_and_can_be_emptied():
    edited = ta.draft().set("Road", Fraction(1, 3)).set(["Woods", "Rough"], 1.5).set("Rough", "", unit="Foot")
    assert list(edited.grid.Foot[["Road", "Woods", "Rough"]]) == ["⅓", "1½", ""]
    assert ta.move_cost(edited, "Rough", unit="Foot").outcome == "unknown"
    assert cost(edited, "Rough", "Motorized") == Fraction(3, 2)


def test_a_combat_effect_for_one_weather_leaves_the_others():
    edited = drafted("barbarossa").set("Hills", "+3 DRM", weather="Mud", table="combat")
    assert [ta.defense(edited, "Hills", weather=w).defender_drm for w in ("Dry", "Mud", "Snow")] == [1, 3, 1]
    assert_same(
        *(
            [each.query("terrain == 'Town'").drop(columns="effects")]
            for each in (answers(edited)[1], answers(game("barbarossa"))[1])
        )
    )


def test_the_defenders_sign_is_inferred_until_it_is_set():
    edited = ta.draft().set("City", "-2 DRM", table="combat")
    assert ta.defense(edited, "City").defender_drm == 2
    assert (
        ta.defense(edited.set_game(defender_sign="+").set("Town", "-1", table="combat"), "City").defender_drm
        == -2
    )


def test_the_legend_is_the_drafts_own():
    edited = ta.draft().set("Marsh", "Q").set_note("Q", "Prohibited")
    assert ta.move_cost(edited, "Marsh", unit="Foot").outcome == "prohibited"
    assert ta.move_cost(edited.set_note("Q", ""), "Marsh", unit="Foot").outcome == "unknown"
    marked = edited.set("Woods", "2 (a)").set_note("a", "Tanks may bog.")
    assert "Tanks may bog." in " ".join(ta.move_cost(marked, "Woods", unit="Foot").notes)


@each_bundled
def test_renaming_everything_changes_no_figure(name):
    edited = drafted(name)
    for number, terrain in enumerate(game(name).terrains.terrain):
        edited = edited.rename_terrain(terrain, f"Zz{number}")
    for number, unit in enumerate(game(name).units.unit.unique()):
        edited = edited.rename_unit(unit, f"Qq{number}")
    for number, weather in enumerate(game(name).weathers.weather.dropna().unique()):
        edited = edited.rename_weather(weather, f"Xx{number}")
    assert_same(figures(game(name)), figures(edited))
    assert_grid_agrees(edited.charts)


@each_bundled
def test_any_terrain_can_be_removed(name):
    edited, (*gone, last) = drafted(name), game(name).terrains.terrain
    for number, terrain in enumerate(gone):
        edited = edited.remove_terrain(terrain)
        if number % 5 == 0:
            assert set(ta.compare_movement(edited).terrain) == {*gone[number + 1 :], last}
    with pytest.raises(ta.ChartError, match="only terrain"):
        edited.remove_terrain(last)


def test_a_copy_is_priced_as_its_model_with_its_footnotes():
    edited = drafted("barbarossa").add_terrain("Steppe", like="Clear", after="Clear")
    edited = edited.add_unit("Panzer", like="motorized").add_weather("Thaw", like="Mud")
    assert list(edited.grid.index[:2]) == ["Clear", "Steppe"]
    assert cost(edited, ["Steppe", "Woods"], "Panzer", "Thaw") == 5
    assert ta.defense(edited, "Town", weather="Thaw").defender_drm == 1


def test_a_first_weather_or_unit_is_not_given_the_old_figures():
    edited = drafted("dead-of-winter").add_weather("Mud")
    assert (cost(edited, "Woods", "Infantry", "Dry"), cost(edited, "Woods", "Infantry", "Mud")) == (2, None)
    edited = ta.draft(units=[]).set("Woods", "2").add_unit("Armor")
    assert (cost(edited, "Woods", "foot"), cost(edited, "Woods", "Armor")) == (2, None)


def test_a_removed_column_takes_its_exceptions_along():
    edited = drafted("grand-europa").remove_weather("Winter").remove_unit("Other")
    assert list(edited.grid.columns[:2]) == ["Clear or Frost / Mot/Art", "Mud (Rain) / Mot/Art"]
    assert set(edited.charts.movement.unit.dropna()) == {"Mot/Art"}
    assert "snow" not in set(edited.charts.weathers.weather_class)
    assert_grid_agrees(edited.charts)


def test_combat_columns_are_edited_like_units():
    edited = drafted("dead-of-winter").add_unit("Melee", like="Shock", table="combat")
    edited = edited.remove_unit("Shock", table="combat").rename_unit("Fire", "Volley", table="combat")
    assert [ta.defense(edited, "Town", unit=unit).defender_drm for unit in ("Volley", "Melee")] == [1, 2]


def test_classes_and_placements_follow_the_chart_and_can_be_set():
    edited = ta.draft().add_terrain("Zzz", "3").set("Woods", "+1").rename_terrain("Rough", "Dunes")
    kinds = edited.charts.terrains.set_index("terrain")
    assert list(kinds.terrain_class[["Zzz", "Dunes"]]) == ["other", "desert"]
    assert list(kinds.placement[["Zzz", "Woods", "River", "Road"]]) == ["hex", "overlay", "hexside", "route"]
    edited = edited.set_terrain("Zzz", terrain_class="rough").set_unit(
        "Foot", unit_class="horse", allowance=6
    )
    assert ta.pace(edited, terrain="rough", unit="horse").hexes.tolist() == [2]
    assert edited.charts.findings.empty


def test_saving_keeps_other_games_and_asks_before_replacing_its_own(charts, tmp_path):
    charts["asl"].save(tmp_path)
    start = ta.draft()
    start.save(tmp_path)
    with pytest.raises(ta.ChartError, match="replace=True"):
        start.set("Woods", 2).save(tmp_path)
    start.set("Woods", 2).save(tmp_path, replace=True)
    assert ta.load(tmp_path) == charts["asl"] + start.set("Woods", 2)
    with pytest.warns(ta.ChartWarning, match="asl"):
        start.save(tmp_path, add=False)
    assert ta.load(tmp_path) == start


def test_it_stands_for_its_charts_everywhere(charts, tmp_path):
    draft = drafted("barbarossa")
    assert list(charts + draft) == [*charts, "barbarossa-draft"]
    assert list(draft + charts) == ["barbarossa-draft", *charts]
    for function in (ta.compare_movement, ta.compare_combat, ta.compare_weather, ta.pace, ta.check):
        assert_frame_equal(function(draft), function(draft.charts))
    assert ta.similar(charts, draft).game[0] == "barbarossa"
    for plot in ("movement", "combat", "weather", "units", "pace", "matrix", "crossings"):
        assert render(getattr(ta.plot, plot), draft).axes
    ta.export(draft, tmp_path / "draft.csv")
    assert "barbarossa-draft" in (tmp_path / "draft.csv").read_text(encoding="utf-8")


def test_jupyter_shows_it_as_a_chart_with_text_as_text():
    edited = ta.draft(title="<i>$a$</i>").add_terrain("<b>Bog</b>", "2 (")
    page = html.fromstring(edited._repr_html_())
    assert {"<i>$a$</i>", "<b>Bog</b>", "Motorized"} <= set(page.itertext())
    assert "could not be read" in page.xpath("//td/@title")[0]


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda d: d.set("Wodds", "2"), "Nearest: Woods"),
        (lambda d: d.set("Woods", "2", unit="Navy"), "no unit 'Navy'"),
        (lambda d: d.set("Woods", "2", weather="Mud"), "no weather 'Mud'"),
        (lambda d: d.set("Woods", [2]), "chart notation"),
        (lambda d: d.set("Woods", "2", table="fire"), "no table"),
        (lambda d: d.add_terrain("woods"), "already has"),
        (lambda d: d.add_unit(" "), "cannot be the name"),
        (lambda d: d.rename_unit("Foot", "Motorized"), "already has"),
        (lambda d: d.remove_unit("Foot").remove_unit("Motorized"), "only unit"),
        (lambda d: d.add_weather("Mud").remove_weather("Dry"), "no dry weather"),
        (lambda d: d.set_terrain("Woods", placement="under"), "no placement"),
        (lambda d: d.set_unit("Foot", allowance=0), "above 0"),
        (lambda d: d.set_game(die="coin"), "not a die"),
        (lambda d: d.set("Woods", 2, unit="Foot").cell("Woods"), "Say which"),
        (lambda _: drafted("asl").set("Woods", 2, weather="Deep Snow"), "no cells of its own"),
        (lambda _: ta.draft(ta.load()), "one game"),
        (lambda _: ta.draft("asl", units="Foot"), "not both"),
    ],
)
def test_mistakes_are_explained(mistake, words):
    with pytest.raises(ta.ChartError, match=words):
        mistake(ta.draft())


@pytest.mark.parametrize("name", ["barbarossa", "dead-of-winter", "grand-europa", "terrain-key"])
def test_the_text_on_show_gives_the_same_figures_when_it_is_typed(name):
    sheet = sheet_of(drafted(name)).copy()
    for table in ("movement", "combat"):
        for terrain, cells in sheet.cells(table).items():
            for scope, rows in cells.items():
                write(sheet, terrain, scope, text_of(scope, rows), again=True)
    for when in [(), *game(name).conditions.condition[:1]]:
        assert_same(figures(game(name), when=when), figures(ta.Draft(sheet), when=when))


def test_a_typed_cell_keeps_the_mark_of_its_heading():
    edited = drafted("dead-of-winter").set("Woods", "-3", unit="Fire", table="combat")
    assert edited.combat.query("terrain == 'Woods' and unit == 'Fire'").marks.item() == "*"


def test_one_extra_among_whole_costs_is_added_to_clear_ground():
    mixed = ta.draft("barbarossa").set("Mountains", "+3", unit="motorized", weather="Mud")
    costs = [ta.move_cost(mixed, "Mountains", unit="motorized", weather=each).cost for each in ("Dry", "Mud")]
    assert costs == [3, 6]


def test_a_scale_in_words_gives_kilometres_a_day():
    start = ta.draft().set_unit("Foot", allowance=4).set_game(hex_size="3 km", turn_length="2 days")
    speeds = [
        ta.pace(each, terrain="Clear", unit="Foot").km_per_day.item()
        for each in (start, start.set_game(hex_size="6 km"), start.set_game(hex_size="wide", hex_meters=500))
    ]
    assert speeds == [6, 12, 1]
    assert start.set_game(hex_size="it varies").games.hex_meters.isna().all()


def test_a_typed_floor_is_kept_and_written():
    edited = ta.draft().set("Woods", 2).add_terrain("Track", "-1 (not below 1½)")
    assert cost(edited, ["Woods", "Track"], "Foot") == Fraction(3, 2)
    (row,) = edited.movement.query("terrain == 'Track' and unit == 'Foot' and primary").to_dict("records")
    row = {key: None if value != value else value for key, value in row.items()}
    assert write_cell([row], "Foot") == "-1 MP (not below 1½)"
