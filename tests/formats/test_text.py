import pytest
from chart_files import write_aligned, write_csv
from seen import blocks, cells, grids, table, tables, texts

from terrain_analysis.formats.text.markup import plain

ROWS = [["Terrain", "Foot", "Horse"], ["Forêt", "2", "3"], ["Chaussée", "1,5", "1"], ["Étang", "P", "P"]]


@pytest.mark.parametrize(
    "text",
    ["OT**", "*1/2/3", "0*** [+1]", "Low* / High**", "ALL X*Y", "2*/3*", "*2/*3", "1* or 2*", "3 [b]",
     "4[1](a)", "+2(+1*)", "move_cost_mp", "<script>x</script>", "R&D", "<= 8", "*Dry only **Mud only"],
)  # fmt: skip
def test_the_charts_own_marks_survive(text):
    assert plain(text) == text


@pytest.mark.parametrize(
    ("markup", "shown"),
    [
        ("**Woods** and _scrub_", "Woods and scrub"),
        ("**Woods***", "Woods*"),
        ("**Woods**\\*", "Woods*"),
        ("***Both:*** *\\*note*", "Both: *note"),
        ("**Very *wet* ground**", "Very wet ground"),
        ("[Fen](#fen) ![](i/fen.png)", "Fen"),
        ("![](i/salt_pan.png)", "salt pan"),
        ("~~3~~ 2[^a]", "2^{a}"),
        ("2<sup>1</sup>", "2^{1}"),
        ("1<sup>1</sup>&frasl;<sub>2</sub>", "1 1/2"),
        ("2<br/>3", "2\n3"),
        ("`*` &minus;1\xa0DRM", "* −1 DRM"),
        ("[b]2[/b] [s]3[/s]", "2"),
        ("'''[[Bog land|Bog]]'''", "Bog"),
        ("Ma\x07rsh\x00 \x1b[1m2\ud800\u200b", "Marsh 2"),
    ],
)
def test_markup_is_rendered(markup, shown):
    assert plain(markup) == shown


@pytest.mark.parametrize(
    ("encoding", "line_end"),
    [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-16-le", "\n"), ("utf-16-be", "\r"), ("cp1252", "\r\n"),
     ("mac_roman", "\r")],
)  # fmt: skip
@pytest.mark.parametrize("delimiter", ",;\t|")
def test_encodings_delimiters_and_line_ends(encoding, delimiter, line_end):
    assert table(write_csv(ROWS, delimiter=delimiter, encoding=encoding, line_end=line_end)) == ROWS


def test_a_separator_line_counts_as_a_line():
    assert cells("sep=:\nClear:1")[1].source == "line 2, column 2"


def test_stray_quotes_and_dittos_swallow_nothing():
    text = 'Town\t"Old" streets\t2\nCity\t"\t"\nFort\t"two\nlines"\t6" guns\n\t1\t2'
    assert table(text) == [
        ["Town", '"Old" streets', "2"],
        ["City", '"', '"'],
        ["Fort", "two\nlines", '6" guns'],
        ["", "1", "2"],
    ]
    assert cells(text)[-1].source == "line 5, column 3"


@pytest.mark.parametrize("comma", [",", ", "])
def test_prose_in_a_csv_stays_whole(comma):
    rows = [["Terrain", "Foot", "Horse"], ["Clear", "1", "1"], ["Fen", "3", "4"], ["Ford", "+1", "+1"]]
    note = "Units may always move one hex, whatever it costs."
    assert table("\n".join([*map(comma.join, rows), note])) == [*rows, [note]]


@pytest.mark.parametrize(
    "text",
    [
        "We met at 3, as ever.\nJo took the woods, and lost.\nThen we ate, and left.",
        "Forêt 1,5 2\nRoute 0,5 1\nMarais 2,5 4",
        "Woods: 2 MP, -1 DRM\nHill: 3 MP, -2 DRM\nTown: 1 MP, -1 DRM",
        "1.  Move all your units.\n2.  Resolve all combats.\n3.  Check your supply.",
        "a)\tForts never block.\nb)\tBoats never block.\nc)\tHills always block.",
    ],
)
def test_lines_with_no_grid_stay_text(text):
    assert texts(text) == [" ".join(line.split()) for line in text.split("\n")]


def test_markdown_tables_among_prose():
    text = "# Aid\n\nTerrain | MP\n--- | :-:\nFen | 2 \\| 3\n\nSo, then.\n\n| A | B |\n| - | - |\n| | - |"
    assert tables(text) == [[["Terrain", "MP"], ["Fen", "2 | 3"]], [["A", "B"], ["", "-"]]]
    assert [(block.text, block.heading) for block in blocks(text)[::2]] == [
        ("Aid", True),
        ("So, then.", False),
    ]
    assert [cell.header for cell in cells(text)[:4]] == [True, True, False, False]


def test_pipe_rows_wrapped_over_lines():
    text = "| Terrain | MP | Combat |\n|---|---|---|\n| Fen |\n2 | -1 |\n| Old\nFort | 1 | -2 |\n"
    text += "| Sea | P |\n| Die |\nOdds |\n|---|---|\n| 1 | DR |"
    assert tables(text) == [
        [["Terrain", "MP", "Combat"], ["Fen", "2", "-1"], ["Old\nFort", "1", "-2"], ["Sea", "P"]],
        [["Die", "Odds"], ["1", "DR"]],
    ]


@pytest.mark.parametrize(
    "text",
    [
        "┌─────┬────┐\n│ Hex │ MP │\n├─────┼────┤\n│ Fen │ 2  │\n│ Sea │ P  │\n└─────┴────┘",
        "+---+---+\n| Hex | MP |\n+---+---+\n| Fen | 2 |\n+---+---+\n| Sea | P |\n+---+---+",
        "=====  ==\nHex    MP\n=====  ==\nFen    2\nSea    P\n=====  ==",
        "[code]Hex   MP\nFen   2\nSea   P[/code]".replace("]Hex", "]\nHex"),
        "Hex ....... MP\nFen ....... 2\nSea ....... P",
        "||Hex||MP||\n|Fen|2|\n|Sea|P|",
        "# Aid\n\n<table><tr><td>Hex<td>MP<tr><td>Fen<td>2<tr><td>Sea<td>P</table>\n\nMore.",
        "{|\n|+ Costs\n! Hex !! MP\n|-\n| [[Fen]]\n| style='color:red' | 2\n|-\n| Sea || P\n|}",
    ],
)
def test_other_ways_to_type_a_table(text):
    assert table(text) == [["Hex", "MP"], ["Fen", "2"], ["Sea", "P"]]


def test_tabs_typed_to_reach_a_column_are_no_empty_cells():
    text = "Terrain\t\tFoot\tHorse\nFen\t\t2\t3\nLight Woods\t2\t4\nDeep Water\t\tP\nRoad\t\t1\t1"
    assert table(text)[1:4] == [["Fen", "2", "3"], ["Light Woods", "2", "4"], ["Deep Water", "", "P"]]


def test_empty_cells_of_a_trimmed_tsv_keep_their_column():
    rows = [
        ["Terrain", "Foot", "Horse", "Notes"],
        ["Fen", "", "3"],
        ["Sea", "P", "P"],
        ["Town", "1", "", "Stop"],
    ]
    assert table("\n".join(map("\t".join, rows))) == rows


def test_centred_headings_and_values_span_their_columns():
    rows = [
        ["", "Movement", "", "", "Combat"],
        ["Terrain", "Foot", "Horse", "Guns", "Shift"],
        ["Fen", "2", "", "4", "1L"],
        ["Lake", "Not allowed", "", "", "-"],
        ["Down", "1", "1", "2", "-"],
    ]
    data = write_aligned(rows, {(0, 1): (1, 3), (3, 1): (1, 3)}, align="^")
    assert table(data) == rows
    assert [(cell.text, cell.column_span) for cell in cells(data) if cell.column_span > 1] == [
        ("Movement", 3),
        ("Not allowed", 3),
    ]


def test_long_names_and_wrapped_cells_in_a_typed_table():
    text = (
        "Terrain    Foot  Horse  Combat\n"
        "Heath      1     1      None\n"
        "Blockhouse 2     3      Doubled against\n"
        "                        all attacks\n"
        "Very Dense Wood  3  P   Tripled\n"
        "\n"
        "Hexsides\n"
        "Brook      +1    +2     None.  Really\n"
    )
    assert [row for row in table(text)[2:] if any(row)] == [
        ["Blockhouse", "2", "3", "Doubled against\nall attacks"],
        ["Very Dense Wood", "3", "P", "Tripled"],
        ["Hexsides", "", "", ""],
        ["Brook", "+1", "+2", "None. Really"],
    ]
    assert grids(text)[0].rows[2][1].source == "line 3, column 2"


def test_names_that_end_in_a_rule_number_are_still_csv():
    assert table("Terrain,MP\nFen 12,2\nSea 13,P\nRoad 14,1")[1] == ["Fen 12", "2"]


def test_tabbed_and_piped_tables_in_one_text():
    tabbed, piped = tables("Hex\tFoot\tHorse\nFen\t\t3\nSea\tP\tP\n| Hex | DRM |\n|---|---|\n| Fen | -1 |")
    assert (tabbed[1], piped[1]) == (["Fen", "", "3"], ["Fen", "-1"])


def test_a_rule_between_sections_starts_no_new_table():
    text = "|Hex|MP|\n|--|--|\n|Fen|2|\n|Sea|P|\n|Down|1|\n|--|--|\n|Ford|+1|"
    assert [row[0] for row in table(text)] == ["Hex", "Fen", "Sea", "Down", "Ford"]


def test_guards_against_spreadsheets_are_removed():
    assert table("Hex,Foot,Horse\nRoad,=\"1/2\",'+1\nFen,=1+1,'44")[1:] == [
        ["Road", "1/2", "+1"],
        ["Fen", "=1+1", "'44"],
    ]
