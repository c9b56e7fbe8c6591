import pytest
from seen import cells, grids, table, texts

ROWS = [["Hex", "MP"], ["Fen", "2"], ["Sea", "P"]]
TABLE = "<table>" + "".join(f"<tr><td>{name}<td>{cost}" for name, cost in ROWS) + "</table>"


@pytest.mark.parametrize(
    ("markup", "shown"),
    [
        ("2<sup><a>1</a></sup>", "2^{1}"),
        ('2<span class="up">1</span>', "2^{1}"),
        ("1<sup>1</sup>/<sub>2</sub>", "1 1/2"),
        ('<span style="display: none">09</span>9<!-- 8 -->', "9"),
        ('<span class="gone">09</span>9<script>7</script>', "9"),
        ("<del>3</del> 2", "2"),
        ("<p>2</p>\n<p>3<br>4</p>", "2\n3\n4"),
        ("Light\n  <b>Woods</b>", "Light Woods"),
        ('<img src="tiles/salt_pan.gif">', "salt pan"),
        ('<img src="a.gif" alt="Fen">', "Fen"),
        ('<img src="a.gif" alt="icon"> Fen', "Fen"),
        ("<table><tr><td>Foot<td>2</table>", "Foot 2"),
    ],
)
def test_a_cell_as_a_browser_shows_it(markup, shown):
    style = (
        "<style>.up{vertical-align:super} span.gone {display:none} @media print{.up{display:none}}</style>"
    )
    assert cells(f"<html>{style}<table><tr><td>A<td>B<tr><td>A<td>{markup}</table>")[-1].text == shown


@pytest.mark.parametrize(
    "page",
    [
        f"<table><tr><td>Menu<td>{TABLE}</table>",
        f'<div style="display:none">{TABLE}</div>',
        f"<html>{TABLE}<table hidden><tr><td>Fen<td>9</table>",
        "<html><pre>Hex   MP\nFen   2\nSea   P</pre>",
        "<ul>" + "".join(f"<li><div>{name}</div><div>{cost}</div></li>" for name, cost in ROWS) + "</ul>",
        "<div>"
        + "".join(f"<div><span>{name}</span> <span>{cost}</span></div>" for name, cost in ROWS)
        + "</div>",
        "<table><thead><th>Hex<th>MP</thead><tfoot><tr><td>Sea<td>P</tfoot><tbody><tr><td>Fen<td>2</table>",
    ],
)
def test_tables_however_a_page_holds_them(page):
    assert table(page) == ROWS


def test_captions_headings_and_lists():
    page = "<h2>Aid</h2><table><caption>Mud</caption><tr><th>A<td>1<tr><td colspan=99>Note</table>"
    page += "<ol type=a><li>One<li>Two</ol>"
    (grid,) = grids(page)
    assert (grid.name, grid.rows[0][0].header, grid.rows[1][0].column_span) == ("Mud", True, 2)
    assert texts(page) == ["Aid", "a. One", "b. Two"]


def test_a_page_names_its_encoding():
    assert texts('<meta charset="windows-1251"><p>Лес</p>'.encode("cp1251")) == ["Лес"]


def test_nothing_that_a_page_points_at_is_opened(tmp_path):
    other = tmp_path / "other.txt"
    other.write_text("Elsewhere")
    address = other.as_uri()
    page = f'<!DOCTYPE html [<!ENTITY x SYSTEM "{address}">]><p>Here &x;</p><iframe src="{address}">'
    assert "Here &x;" in texts(page)
    assert "Elsewhere" not in " ".join(texts(page))
