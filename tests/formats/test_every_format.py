"""One chart in every format, and what may be given to open_document."""

import io
import subprocess
import sys

import pytest
from chart_files import KEEP_SPANS, WRITERS
from seen import cells, grids, table, texts

from terrain_analysis.formats import open_document
from terrain_analysis.model.errors import ChartError

ROWS = [
    ["Terrain", "Foot", "Horse", "Combat Effect"],
    ["Open Moor", "1", "1 1/2", "No effect"],
    ["Forêt*", "2^{1}", "", "-1 DRM, no charge"],
    ["Wall & Ditch", "+1", "NA", "Defender ×2"],
    ["Causeway", "½", "0,5", "None"],
]
MERGED = [
    ["Terrain", "Movement", "", "Combat"],
    ["", "Foot", "Horse", ""],
    ["Walled\nFarm", "2", "3", "-2"],
    ["Lake", "Prohibited", "", "None"],
]
SPANS = {(0, 0): (2, 1), (0, 1): (1, 2), (0, 3): (2, 1), (3, 1): (1, 2)}


@pytest.mark.parametrize("form", WRITERS)
def test_cells_and_the_text_around_them_come_through(form):
    data = WRITERS[form](ROWS, above=["Moorland, 1644"], below=["^{1} Blocks sight, and fire."])
    assert [row for row in table(data) if any(row[1:])] == ROWS
    everything = texts(data) + [cell.text for cell in cells(data)]
    assert {"Moorland, 1644", "^{1} Blocks sight, and fire."} <= set(everything)
    sources = [cell.source for cell in cells(data)]
    assert len(set(sources)) == len(sources)


@pytest.mark.parametrize("form", KEEP_SPANS)
def test_merged_cells(form):
    data = WRITERS[form](MERGED, SPANS)
    (grid,) = grids(data)
    assert table(data) == MERGED
    places = {(r, c): cell for r, row in enumerate(grid.rows) for c, cell in enumerate(row)}
    spans = {place: (cell.row_span, cell.column_span) for place, cell in places.items()}
    assert {place: span for place, span in spans.items() if span != (1, 1)} == SPANS
    assert {place for place, cell in places.items() if cell.covered} == {(1, 0), (0, 2), (1, 3), (3, 2)}
    assert grid.has_spans


def test_every_kind_of_source(tmp_path):
    data = WRITERS["csv"](ROWS)
    path = tmp_path / "moor.xlsx"
    path.write_bytes(data)
    spent = io.BytesIO(data)
    spent.read()
    for source in (path, str(path), memoryview(data), bytearray(data), spent, io.StringIO(data.decode())):
        assert open_document(source).blocks == open_document(text=data.decode()).blocks
    with path.open("rb") as file:
        assert open_document(file).name == "moor.xlsx"


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (7, "type int"),
        (None, "either a file or text"),
        ("nowhere.csv", "no file nowhere.csv"),
        (".", "is a folder"),
        ("Clear\t1\nWoods\t2", "text="),
        ("https://example.invalid/chart.html", "nothing is ever fetched"),
        ("a\x00b", "cannot be opened"),
    ],
)
def test_sources_that_are_no_file(source, message):
    with pytest.raises(ChartError, match=message):
        open_document(source)


def test_text_loads_no_format_library():
    code = (
        "import sys; from terrain_analysis.formats import open_document; open_document(text='a,b\\n1,2');"
        "print({'lxml', 'pdfminer', 'xlrd', 'charset_normalizer'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
