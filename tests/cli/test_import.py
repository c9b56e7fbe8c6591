import io
import sys
from fractions import Fraction
from pathlib import Path

import pytest
from chart_files import pdf_of, pdf_table
from own_chart import DRAFT, NEXT_EDITION, ROAD
from reportlab.platypus import PageBreak, Spacer

import terrain_analysis as ta
from terrain_analysis.cli import main
from terrain_analysis.reading.proofing import proof

CORRECTIONS = [
    *("--column", "Aerosan=movement", "--symbol", "Q=prohibited", "--terrain", "zaimka=town,overlay"),
    *("--unit", "Aerosan=tracked,wheeled", "--cell", f"{ROAD}=1/2", "--defender-sign", "+", "--die", "2d6"),
]


@pytest.fixture(autouse=True)
def drafts(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {"dvina.csv": DRAFT, "second.tsv": NEXT_EDITION, "empty.csv": ""}.items():
        Path(name).write_text(text)


@pytest.fixture
def run(capsys):
    return lambda *args: (main(["import", *args]), *capsys.readouterr())


def test_the_doubtful_cells_are_printed_first_and_the_game_is_saved(run):
    status, out, err = run("dvina.csv")
    assert (status, err) == (0, "")
    assert out.splitlines()[1] == "  ! Marsh / Tank (line 5, column 3): 'Q' -> not read"
    assert f"  ! Road / Tank ({ROAD}): '#REF!' -> not read" in out.splitlines()
    assert "Infantry (foot); Tank (tracked)" in out
    with pytest.warns(ta.ChartWarning):
        assert ta.load("my-charts") == ta.read("dvina.csv")


def test_games_are_added_and_replaced_only_on_request(run, charts):
    charts["asl"].save("mine")
    assert [run("dvina.csv", "-o", "mine")[0] for _ in range(2)] == [0, 0]
    before = ta.load("mine")
    status, _, err = run("second.tsv", "-o", "mine", "--name", "dvina")
    assert (status, ta.load("mine")) == (2, before)
    assert "--replace" in err
    assert (
        "in place of the earlier dvina" in run("second.tsv", "-o", "mine", "--name", "dvina", "--replace")[1]
    )
    after = ta.load("mine")
    assert (list(after.games.file)[1:], after["asl"]) == (["second.tsv"], charts["asl"])


def test_a_damaged_folder_is_not_written_over(run):
    run("dvina.csv")
    Path("my-charts/games.parquet").unlink()
    before = Path("my-charts/movement.parquet").read_bytes()
    assert run("second.tsv", "--replace")[0] == 2
    assert Path("my-charts/movement.parquet").read_bytes() == before


def test_bad_files_and_a_taken_id_do_not_lose_the_others(run):
    Path("dvina.txt").write_text(NEXT_EDITION)
    status, _, err = run("dvina.csv", "empty.csv", "absent.pdf", "dvina.txt", "second.tsv", "--replace")
    assert (status, list(ta.load("my-charts").games.file)) == (2, ["dvina.csv", "second.tsv"])
    assert "3 of 5 files were refused: empty.csv, absent.pdf, dvina.txt." in err
    assert "%|" not in err


@pytest.mark.parametrize(("fault", "status"), [(KeyboardInterrupt, 130), (IndexError, 2)])
def test_an_interruption_or_a_fault_keeps_what_was_read(run, monkeypatch, fault, status):
    read = proof.read_document

    def failing(document, *rest):
        if document.name == "second.tsv":
            raise fault
        return read(document, *rest)

    monkeypatch.setattr(proof, "read_document", failing)
    assert run("dvina.csv", "second.tsv")[0] == status
    assert list(ta.load("my-charts")) == ["dvina"]


def test_a_terminal_gets_a_progress_bar(run, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "0/2" in run("dvina.csv", "second.tsv")[2]


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["empty.csv"], "empty"),
        (["dvina.csv", "second.tsv", "--name", "x"], "for one file"),
        (["dvina.csv", "--name", " "], "cannot be a game's id"),
        (["dvina.csv", "--terrain", "Zaimk=town"], "Nearest: Zaimka"),
        (["dvina.csv", "--terrain", "Zaimka=towm"], "Nearest: town"),
        (["dvina.csv", "--column", "Aerosled=movement"], "Nearest: Aerosan"),
        (["dvina.csv", "--unit", "Horse=horse"], "no unit 'Horse'"),
        (["dvina.csv", "--symbol", "§=prohibited"], "No cell"),
        (["dvina.csv", "--symbol", "Q"], "needs a name"),
        (["dvina.csv", "--cell", "line 70, column 3=1"], "no movement or combat cell"),
        (["dvina.csv", "--cell", f"{ROAD}=1/0"], "cannot be read as movement"),
        (["dvina.csv", "--save-profile", "dvina.csv", "--replace"], "ends in .toml"),
    ],
)
def test_a_refusal_writes_nothing(run, args, words):
    status, _, err = run("--save-profile", "out.toml", *args)
    assert (status, sorted(path.name for path in Path().iterdir())) == (
        2,
        ["dvina.csv", "empty.csv", "second.tsv"],
    )
    assert words in err


def test_a_dry_run_writes_nothing(run):
    assert run("dvina.csv", "--dry-run")[0] == 0
    assert not Path("my-charts").exists()


def test_standard_input(run, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(DRAFT.encode())))
    assert run("-", "--name", "pasted")[0] == 0
    assert list(ta.load("my-charts")) == ["pasted"]


def test_the_saved_corrections_read_the_next_edition(run):
    assert run("dvina.csv", *CORRECTIONS, "--save-profile", "dvina.toml")[0] == 0
    assert run("second.tsv", "--profile", "dvina.toml")[0] == 0
    game = ta.load("my-charts")["second"]
    assert ta.move_cost(game, "Hills", unit="Tank").outcome == "prohibited"
    assert ta.move_cost(game, "Road", unit="Tank").cost == Fraction(1, 2)
    assert ta.move_cost(game, "town", unit="wheeled").cost == 5
    assert (game.games.die[0], game.games.defender_sign[0]) == ("2d6", "+")


def test_a_profile_is_added_to_but_never_lost(run):
    mine = '# My notes\n[game]\ntitle = "Dvina"\n'
    Path("mine.toml").write_text(mine)
    assert run("dvina.csv", "--save-profile", "mine.toml")[0] == 2
    assert Path("mine.toml").read_text() == mine
    assert run("dvina.csv", "--profile", "mine.toml", "--die", "d6", "--save-profile", "mine.toml")[0] == 0
    assert Path("mine.toml").read_text() == 'format = 1\n\n[game]\ntitle = "Dvina"\ndie = "d6"\n'
    assert Path("mine.toml.bak").read_text() == mine


def test_a_page_and_a_region_point_at_the_chart(run):
    def chart(woods):
        return pdf_table(
            [["Terrain", "MP"], ["Clear", "1"], ["Woods", woods], ["Hills", "3"], ["Marsh", "4"]]
        )

    Path("rules.pdf").write_bytes(pdf_of([chart("2"), PageBreak(), chart("5"), Spacer(1, 400), chart("7")]))
    assert run("rules.pdf", "--page", "2", "--region", "0,0.5,1,1")[0] == 0
    assert ta.move_cost(ta.load("my-charts"), "Woods").cost == 7
    assert "no page 3" in run("rules.pdf", "--page", "3")[2]


def test_lost_headings_are_given_and_kept_in_the_profile(run):
    Path("flat.txt").write_text("Clear 1 1\nWoods 2 4\nHills 2 3\nMarsh 3 5")
    assert run("flat.txt", "--columns", "Foot MP, Tank MP", "--save-profile", "flat.toml")[0] == 0
    assert ta.move_cost(ta.load("my-charts"), "Woods", unit="Tank").cost == 4
    assert ta.read("flat.txt", profile="flat.toml") == ta.load("my-charts")


def test_a_table_is_picked_by_its_number(run):
    Path("two.csv").write_text("Terrain,MP\nClear,1\nWoods,2\nHills,3\n\nQua,Zib\nBlorp,4\nSnarf,5\nWump,6")
    assert "Its tables: 1. Terrain" in run("two.csv", "--table", "3")[2]
    assert run("two.csv", "--table", "2")[0] == 0
    assert list(ta.load("my-charts").movement.value) == [4, 5, 6]
