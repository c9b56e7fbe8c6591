import pytest

from terrain_analysis.formats import open_document
from terrain_analysis.model.profile import parse_profile
from terrain_analysis.reading.proofing.grid_edits import edited

TABLE = """<table><tr><td rowspan=2>Terrain<td colspan=2>Dry<tr><td>Foot<td>Tank
<tr><td>Clear<td>1<td>l<tr><td>Woods<td>2<td>4</table><p>(a) A note."""


def after(*steps):
    """The blocks as text, with a span's size after its text, and the findings."""
    document, edits = open_document(text=TABLE), []
    for was, action, *text in steps:
        blocks = edited(document, parse_profile({"edits": edits}, ""))[0].blocks
        pieces = [piece for block in blocks for row in getattr(block, "rows", [[block]]) for piece in row]
        assert len({piece.source for piece in pieces}) == len(pieces)
        source = next((p.source for p in pieces if p.text == was and not getattr(p, "covered", 0)), "A1")
        edits.append({"cell": source, "was": was, "action": action, "text": "".join(text)})
    result, findings = edited(document, parse_profile({"edits": edits}, ""))
    grid, *rest = result.blocks

    def shown(cell):
        size = f"{cell.row_span}x{cell.column_span}".replace("1x1", "")
        return "^" if cell.covered else cell.text + size

    return " / ".join([*(",".join(map(shown, row)) for row in grid.rows), *(t.text for t in rest)]), findings


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ([("l", "set", "1")], "Terrain2x1,Dry1x2,^ / ^,Foot,Tank / Clear,1,1 / Woods,2,4 / (a) A note."),
        (
            [("4", "delete_column"), ("(a) A note.", "delete_row")],
            "Terrain2x1,Dry / ^,Foot / Clear,1 / Woods,2",
        ),
        (
            [("2", "delete_column"), ("(a) A note.", "set", "x")],
            "Terrain2x1,Dry / ^,Tank / Clear,l / Woods,4 / x",
        ),
        (
            [("Dry", "delete_row"), ("1", "delete_cell")],
            "Terrain,Foot,Tank / Clear,l / Woods,2,4 / (a) A note.",
        ),
        (
            [("4", "insert_column"), ("", "set", "Horse")],
            "Terrain2x1,Dry1x3,^,^ / ^,Foot,Horse,Tank / Clear,1,,l / Woods,2,,4 / (a) A note.",
        ),
        (
            [("Foot", "insert_row"), ("2", "insert_cell"), ("2", "insert_cell")],
            "Terrain3x1,Dry1x2,^ / ^,, / ^,Foot,Tank / Clear,1,l / Woods,,,2,4 / (a) A note.",
        ),
    ],
)
def test_edits_keep_spans_and_addresses_sound(steps, expected):
    assert after(*steps) == (expected, [])


def test_an_edit_of_a_cell_that_has_changed_is_a_finding():
    shown, (finding,) = after(("7", "set", "8"))
    assert (shown, finding["code"]) == (after()[0], "stale_edit")
