from pathlib import Path
from statistics import mode

import openpyxl
import pdfplumber
import pytest
from PIL import Image
from typed import SOUND, typed

import terrain_analysis as ta
from terrain_analysis.output.aid.content import compose

GAMES = ["asl", "barbarossa", "dead-of-winter", "grand-europa", "terrain-key"]
FILES = sorted((Path(__file__).parents[1] / "charts").glob("*/chart.*"))
pytestmark = pytest.mark.filterwarnings("error::terrain_analysis.model.errors.ChartWarning")


def figures(chart):
    return {
        (name, row.terrain, row.unit, row.weather): (row.kind, row.value)
        for name in ("movement", "combat")
        for row in getattr(chart, name).query("primary").round(6).astype(object).fillna("").itertuples()
    }


def read_back(chart, folder):
    ta.player_aid(chart, folder / "aid.xlsx")
    return ta.read(folder / "aid.xlsx")


def page_of(chart, folder, **options):
    ta.player_aid(chart, folder / "aid.pdf", **options)
    with pdfplumber.open(folder / "aid.pdf") as pdf:
        (page,) = pdf.pages
        return page.width, page.height, page.chars


def letters(text):
    return "".join(text.split())


@pytest.mark.parametrize("game", GAMES)
def test_a_bundled_game_reads_back_without_its_profile(charts, game, tmp_path):
    assert figures(read_back(charts[game], tmp_path)) == figures(charts[game])


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.parent.name)
def test_any_chart_reads_back(path, tmp_path):
    chart = ta.read(path)
    assert figures(read_back(chart, tmp_path)) == figures(chart)


def test_a_correction_is_printed_in_place_of_its_cell(tmp_path):
    (tmp_path / "p.toml").write_text(
        'format = 1\n[[corrections]]\ntable = "movement"\nterrain = "Woods"\nunit = "Mech"\n'
        'was = "4"\nnow = "6"\nreason = "Errata."\n'
    )
    back = read_back(typed(SOUND, profile=tmp_path / "p.toml"), tmp_path)
    assert figures(back)["movement", "Woods", "Mech", ""] == ("cost", 6)


@pytest.mark.parametrize("game", GAMES)
def test_one_legible_page_with_every_terrain_and_footnote(charts, game, tmp_path):
    width, height, chars = page_of(charts[game], tmp_path)
    assert (round(width), round(height)) == (595, 842)
    assert mode(char["size"] for char in chars) >= 6
    assert all(char["x0"] > 18 and char["x1"] < width - 18 and char["bottom"] < height - 18 for char in chars)
    text, notes = letters("".join(char["text"] for char in chars)), charts[game].notes
    wanted = [*charts[game].terrains.terrain, *notes[notes.key.notna()].drop_duplicates("key").text]
    assert [words for words in wanted if letters(words) not in text] == []


def test_a_very_long_chart_is_set_side_by_side(tmp_path):
    chart = typed(
        "Terrain|Movement cost\nClear|1\n" + "".join(f"Woods W{n}x|{n % 4 + 1}\n" for n in range(280))
    )
    chars = page_of(chart, tmp_path)[2]
    assert mode(char["size"] for char in chars) >= 5
    assert "".join(char["text"] for char in chars).count("Woods") == 280


def test_letter_and_png(tmp_path):
    assert page_of(typed(SOUND), tmp_path, paper="letter")[:2] == (612, 792)
    ta.player_aid(typed(SOUND), tmp_path / "aid.png", paper="Letter")
    with Image.open(tmp_path / "aid.png") as picture:
        assert picture.size == pytest.approx((1700, 2200), abs=1)
        assert picture.convert("L").getextrema()[0] < 50


def test_abbreviations_get_a_legend(tmp_path):
    legend = read_back(typed(SOUND), tmp_path).notes.dropna(subset="key")
    assert dict(zip(legend.key, legend.text, strict=True)) == {"P": "Prohibited", "NE": "No effect"}


def test_text_stays_text(tmp_path):
    chart = typed(SOUND + "=SUM(B2) & <$x$|2|2|2|+1\n")
    assert "=SUM(B2) & <$x$" in set(read_back(chart, tmp_path).terrains.terrain)
    cells = [
        cell for row in openpyxl.load_workbook(tmp_path / "aid.xlsx").active for cell in row if cell.value
    ]
    assert {(cell.data_type, cell.number_format) for cell in cells} == {("s", "@")}
    assert "=SUM(B2)&<$x$" in letters("".join(char["text"] for char in page_of(chart, tmp_path)[2]))


def test_an_unreadable_cell_gets_no_figure(tmp_path):
    ta.player_aid(typed(SOUND.replace("Hills|2", "Hills|1/0")), tmp_path / "aid.xlsx")
    with pytest.warns(ta.ChartWarning, match="could not be read"):
        back = ta.read(tmp_path / "aid.xlsx")
    assert figures(back)["movement", "Hills", "Foot", ""] == ("unknown", "")


def test_letters_that_the_type_lacks_are_reported(tmp_path):
    with pytest.warns(ta.ChartWarning, match="森"):
        ta.player_aid(typed(SOUND + "森|2|2|2|+1\n"), tmp_path / "aid.pdf")


def test_bad_arguments_write_nothing(charts, tmp_path):
    for game, name, paper in [(charts, "a.pdf", "A4"), ("asl", "a.doc", "A4"), ("asl", "a.pdf", "A3")]:
        with pytest.raises(ta.ChartError):
            ta.player_aid(game, tmp_path / name, paper=paper)
    assert list(tmp_path.iterdir()) == []


def test_a_weather_added_as_a_copy_leaves_one_combat_column():
    (table,) = compose(ta.draft("barbarossa").add_weather("Thaw", like="Mud")).tables
    assert [slot for slot in table.slots if slot[0] == "combat"] == [("combat", None, None)]
    (town,) = [row for row in table.body if row[0].text == "Town"]
    assert "Mud, Snow, Thaw: +1 DRM" in town[-1].text


def text_of_page(chart, folder):
    return letters("".join(char["text"] for char in page_of(chart, folder)[2]))


def test_a_side_table_is_printed_with_its_own_notes(charts, tmp_path):
    text = text_of_page(charts["dead-of-winter"], tmp_path)
    assert text.index("(a)APikehex") < text.index("2ndDisorderTable") < text.index("(a)Aunitthatisalready")
    assert "Blown(11.58)" in text
    back = read_back(charts["dead-of-winter"], tmp_path)
    assert "Blown (11.58)" in set(back.side_tables.value)


def test_a_list_among_a_drafts_notes_is_printed_once_as_it_now_reads(tmp_path):
    chart = "Terrain,MP\nClear,1\nWoods,2\nMarsh,3\n\nDuring mud turns:\n- Clear costs 2.\n- Woods cost 4."
    draft = ta.draft(ta.read(text=chart)).reword_note("- Clear costs 2.", "- Clear costs 3.")
    ta.player_aid(ta.draft(draft.charts), tmp_path / "aid.xlsx")
    back = ta.read(tmp_path / "aid.xlsx")
    assert [text for text in back.notes.text if "Clear" in text] == ["- Clear costs 3."]
    move = ta.move_cost(back, "Clear", weather="Mud")
    assert (move.cost, move.status) == (3, "read")


def test_short_notes_in_two_columns_read_back_in_their_order(tmp_path):
    notes = [
        "Ski units pay 1.",
        "Treat as Clear in snow.",
        "During mud turns:",
        "- Clear costs 2.",
        "- Woods cost 4.",
    ]
    chart = "Terrain,Foot MP,Mech MP\nClear,1,1\nWoods,2 (a),3\nMarsh (b),3,5\n\n(a) {}\n(b) {}\n{}\n{}\n{}"
    ta.player_aid(ta.read(text=chart.format(*notes)), tmp_path / "aid.pdf")
    assert ta.read(tmp_path / "aid.pdf").notes.text.tolist()[-5:] == notes


def test_a_side_table_that_does_not_fit_is_named(tmp_path):
    arrivals = "".join(f"{n}th Division|Game turn {n}|Map edge {n}\n" for n in range(4, 130))
    text = text_of_page(typed(f"{SOUND}\nArrivals\nFormation|Enters on|Where\n{arrivals}"), tmp_path)
    assert "ThispageleavesoutArrivals." in text
    assert "Division" not in text
