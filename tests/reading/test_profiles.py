import pytest

import terrain_analysis as ta
from terrain_analysis.model.resources import DATA
from terrain_analysis.reading.bundled import read_sources

CHART = (
    "Terrain\tFoot MP\tHorse MP\nClear\t1\t1\nWoods\t2 (a)\t3\nThe Slough\t4 [2]\t6\n\n(a) Thick in places.\n"
)


@pytest.fixture
def read(tmp_path):
    def read(profile, chart=CHART, encoding="utf-8"):
        (tmp_path / "mine.toml").write_text(profile, encoding=encoding)
        return ta.read(text=chart, profile=tmp_path / "mine.toml")

    return read


def source(game):
    return (DATA / "charts" / game / "chart.tsv").read_text(encoding="utf-8")


def test_the_bundled_parquet_is_not_stale(charts):
    assert read_sources(DATA / "charts") == charts, "Run: terrain-analysis build"


def test_the_bundled_profiles_fit_their_charts(charts):
    assert not {"profile_unmatched", "correction_skipped"} & set(charts.findings.code)
    assert charts.conditions.meaning.notna().all()
    assert "unknown" not in {*charts.movement.status, *charts.combat.status}


@pytest.mark.parametrize("table", ["movement", "combat"])
def test_each_cell_has_one_primary_row(charts, table):
    cells = getattr(charts, table).groupby(["game", "terrain", "unit", "weather"], dropna=False)
    assert set(cells.primary.sum()) == {1}


def test_a_changed_figure_and_a_new_row_come_through():
    text = source("barbarossa").replace("Clear\t1\t2 (a)", "Steppe\t1\t4 (a)\t1\t2\tNone\t\nClear\t1\t5 (a)")
    game = ta.read(text=text, profile="barbarossa")
    costs = [ta.move_cost(game, name, unit="motorized", weather="mud").cost for name in ("Woods", "Steppe")]
    assert costs == [8, 5]


def test_a_floor_comes_from_its_cell():
    game = ta.read(text=source("grand-europa").replace("below 2", "below 1"), profile="grand-europa")
    assert ta.move_cost(game, "Track", unit="Other", weather="mud").cost == 1


def test_rules_conditions_and_classes(read):
    game = read(
        """
        [terrains."The Slough"]
        class = "marsh"
        [conditions.frozen]
        meaning = "It has frozen over."
        [[alternatives]]
        printed = "bracketed"
        means = "frozen"
        [[rules]]
        mark = "a"
        add = 0.5
        """,
        encoding="utf-16",
    )
    assert ta.move_cost(game, "Woods", unit="foot").cost == 2.5
    assert [ta.move_cost(game, "marsh", unit="foot", when=when).cost for when in ((), "frozen")] == [4, 2]


CORRECTION = """
[[corrections]]
table = "movement"
terrain = "Woods"
unit = "Horse"
was = "3"
now = "Prohibited"
reason = "The errata close it."
"""


def test_a_correction_is_visible(read):
    game = read(CORRECTION)
    row = game.movement.query("terrain == 'Woods' and unit == 'Horse'").iloc[0]
    assert (row.kind, row.status, row.raw, row.primary) == ("prohibited", "corrected", "3", True)
    assert "errata" in game.findings.query("code == 'corrected'").message.item()


def test_a_correction_that_no_longer_matches_is_skipped(read):
    game = read(CORRECTION, CHART.replace("\t3\n", "\t5\n"))
    assert ta.move_cost(game, "Woods", unit="horse").cost == 5
    assert "now reads '5'" in game.findings.query("code == 'correction_skipped'").message.item()


def test_a_correction_of_a_cell_with_an_exception(read):
    chart = "Terrain\tMovement cost\nClear\t1\nWoods\t2 (Ski 1)\nHills\t2\n"
    correction = CORRECTION.replace('unit = "Horse"', "").replace('"3"', '"2 (Ski 1)"')
    rows = read(correction.replace("Prohibited", "3 (Ski 5)"), chart).movement.query("terrain == 'Woods'")
    assert list(zip(rows.unit.fillna(""), rows.value, rows.primary, strict=True)) == [
        ("", 3, True),
        ("Ski", 5, True),
    ]


def test_a_correction_keeps_the_condition_of_a_second_listing(read):
    chart = CHART.replace("\n\n", "\nPond\t1\t1\nWoods\t1\t7\n\n")
    section = '[[sections]]\nstarts_at = "Pond"\ncondition = "frozen"\n'
    game = read(section + CORRECTION.replace('"3"', '"7"').replace("Prohibited", "2"), chart)
    assert [ta.move_cost(game, "Woods", unit="horse", when=when).cost for when in ((), "frozen")] == [3, 2]


def test_a_rule_for_a_missing_terrain_is_reported(read):
    findings = read('[[rules]]\nterrain = "Wods"\nprohibit = true').findings
    assert "Nearest: Woods" in findings.query("code == 'profile_unmatched'").message.item()


@pytest.mark.parametrize(
    ("profile", "message"),
    [
        ("format = 2", "Upgrade"),
        ("[game", "not valid TOML"),
        ("[gaem]", "Nearest: game"),
        ('[game]\ndie = "coin"', "d10 or 2d6"),
        ('[terrains.Woods]\nclass = "wood"', "Nearest: woods"),
        ('[[rules]]\nmark = "a"', "number 1 must have one action"),
        ('[[rules]]\nadd = "one"', "add must be a number"),
        ("[[rules]]\nadd = inf", "add must be a number"),
        ('[[rules]]\ntable = "combat"\nfloor = true', "must have one action"),
        ("[rules]\nadd = 1", "double brackets"),
        (CORRECTION.replace('was = "3"', ""), "lacks was"),
        (CORRECTION.replace('"Prohibited"', '"1/0"'), "cannot be read"),
    ],
)
def test_a_bad_profile_names_the_file_and_the_remedy(read, profile, message):
    with pytest.raises(ta.ChartError, match=message) as error:
        read(profile)
    assert "mine.toml" in str(error.value)


def test_an_unknown_profile_lists_the_bundled_ones():
    with pytest.raises(ta.ChartError, match="Nearest: barbarossa"):
        ta.read(text=CHART, profile="barbarosa")
