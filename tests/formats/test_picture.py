"""Pictures that are drawn here, spoiled, and read back."""

import io
import struct
import zlib

import pytest
from chart_files import pdf_of, zipped
from chart_pictures import blurred, compressed, drawn, photographed, rendered, saved, skewed, write_picture
from PIL import Image
from reportlab.platypus import Image as Picture
from reportlab.platypus import Paragraph
from seen import cells, table, tables

from terrain_analysis.formats import limits, open_document, open_pages, search
from terrain_analysis.formats.page.figures import settled
from terrain_analysis.formats.placing import Box
from terrain_analysis.model.errors import ChartError

ROWS = [
    ["Terrain", "Foot", "Horse", "Combat"],
    ["Open Heath", "1", "1", "-"],
    ["Walled\nFarm", "2^{3}", "4", "Defender doubled\nagainst all horse"],
    ["Causeway", "½", "1", "-"],
    ["Deep Woods", "3", "P", "-2"],
    ["Great River", "+2", "+10", "-1"],
]
SMALL = [["Terrain", "Foot"], ["Heath", "1"], ["Deep Woods", "2"], ["Marsh", "3"]]


@pytest.mark.parametrize("spoil", [blurred, compressed, skewed, photographed])
@pytest.mark.parametrize(
    ("seed", "rules", "valign"), [(1, "grid", "TOP"), (2, "zebra", "MIDDLE"), (3, "none", "TOP")]
)
def test_a_spoiled_picture_reads_as_it_was_drawn(spoil, seed, rules, valign):
    assert table(spoil(drawn(ROWS, rules=rules, align="^", valign=valign, scale=3), seed)) == ROWS


@pytest.mark.parametrize("scale", [0.9, 1.1, 1.3])
def test_type_too_small_to_read_gives_no_sure_wrong_figure(scale):
    found = cells(compressed(drawn(ROWS, scale=scale), 4))
    printed = [text for row in ROWS for text in row]
    assert len(found) == len(printed)
    for cell, text in zip(found, printed, strict=True):
        assert cell.doubt or cell.text in (text, "", "1/2") or not any(map(str.isnumeric, cell.text))


@pytest.mark.parametrize("spoil", [compressed, skewed, photographed])
def test_every_figure_in_tiny_type_is_doubted(spoil):
    rows = [["Terrain", "Foot", "Combat"], ["Heath", "1/2", "-1"], ["Woods", "2", "1"], ["Marsh", "3", "+2"]]
    for scale, is_doubted in ((0.9, True), (2, False)):
        figures = [cell for cell in cells(spoil(drawn(rows, scale=scale), 1)) if 0 < len(cell.text) < 4]
        assert len(figures) == 6
        assert {"type is so small" in (cell.doubt or "") for cell in figures} == {is_doubted}


@pytest.mark.parametrize(
    ("kind", "mode", "turn"),
    [("WEBP", "RGB", 0), ("GIF", "P", 90), ("TIFF", "CMYK", 180), ("BMP", "L", 270), ("PNG", "I;16", 0)],
)
def test_every_kind_of_picture_any_way_up(kind, mode, turn):
    image = drawn(SMALL).rotate(turn, expand=True)
    image = (
        image.convert("I").point(lambda value: value * 256).convert(mode)
        if mode == "I;16"
        else image.convert(mode)
    )
    assert table(saved(image, kind)) == SMALL


@pytest.mark.parametrize("colour", ["black", "white"])
def test_type_on_a_transparent_ground(colour):
    grey = drawn(SMALL).convert("L")
    image = Image.new("RGBA", grey.size, colour)
    image.putalpha(grey.point(lambda value: 255 - value))
    assert table(saved(image)) == SMALL


def test_a_region_is_read_alone_and_its_cells_are_found_on_the_whole_page():
    left, right = drawn(SMALL), drawn(ROWS)
    page = Image.new("RGB", (2 * right.width, right.height), "white")
    page.paste(left)
    page.paste(right.rotate(3, Image.Resampling.BICUBIC, fillcolor="white"), (right.width, 0))
    data = saved(page)
    document = open_document(data, region=(0.5, 0, 1, 1))
    (grid,) = document.blocks
    assert [[cell.text for cell in row] for row in grid.rows] == ROWS
    crop = open_pages(data).crop(document.area_of("page 1, row 5, column 1"))
    assert [block.text for block in open_document(saved(crop)).blocks] == ["Deep Woods"]


def test_a_scan_in_a_pdf_under_a_typed_heading():
    image = drawn(SMALL)
    picture = Picture(io.BytesIO(saved(image)), image.width, image.height)
    assert tables(pdf_of([Paragraph("Appendix A"), picture], pagesize=(500, 500))) == [SMALL]


def test_the_second_page_of_a_tiff():
    data = saved(
        rendered(pdf_of([Paragraph("Cover")]), 0.2), "TIFF", save_all=True, append_images=[drawn(SMALL)]
    )
    assert open_document(data, page=2).blocks[0].rows[3][1].source == "page 2, row 4, column 2"


@pytest.mark.parametrize(
    ("column", "read", "text", "is_doubted"),
    [
        ("1 2 3", "l", "1", False),
        ("1 2 3", "+l", "+1", False),
        ("L1 L2 R1", "Ll", "L1", False),
        ("Cav Art Inf", "LI", "LI", False),
        ("1 2 3", "2\n—", "2\n—", True),
        ("1 2 3", "%", "½", True),
        ("1 2 3", "I", "1", True),
        ("Yes No No", "I", "I", False),
        ("1 2 3 4", "12", "12", True),
        ("10 20 30 40", "12", "12", False),
        ("-1 -2 -1 0", "2", "2", True),
    ],
)
def test_the_column_settles_what_ocr_read(column, read, text, is_doubted):
    boxes = settled({(row, 0): Box(cell) for row, cell in enumerate([read, *column.split()])})
    assert (boxes[0, 0].text, bool(boxes[0, 0].doubt)) == (text, is_doubted)


def png_claiming(width, height):
    data = bytearray(saved(Image.new("L", (1, 1))))
    data[16:24] = struct.pack(">II", width, height)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    return bytes(data)


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: png_claiming(10_001, 10_000), "over 100 million pixels"),
        (lambda: png_claiming(60_000, 60_000), "over 100 million pixels"),
        (lambda: write_picture(SMALL)[:900], "damaged or incomplete"),
        (lambda: saved(Image.new("RGB", (600, 600), (212, 62, 62))), "no text can be seen"),
        (lambda: saved(Image.new("RGB", (1, 3000))), "no text can be seen"),
        (lambda: b"\x00\x00\x00\x18ftypheic", "Save it as JPEG"),
        (lambda: zipped({"buildFile": "<module/>"}), "lists no charts"),
        (lambda: zipped({"buildFile": bytes(limits.UNPACKED_BYTES + 1)}), "unpacks to over"),
    ],
)
def test_refusals(make, reason):
    with pytest.raises(ChartError, match=f"^the file: .*{reason}"):
        open_document(make())


def test_without_ocr_a_picture_gets_the_command_and_a_pdf_is_read(monkeypatch):
    monkeypatch.setattr(search, "has_ocr", lambda: False)
    with pytest.raises(ChartError, match=r'pip install "terrain-analysis\[ocr\]"'):
        open_document(write_picture(SMALL))
    picture = Picture(io.BytesIO(write_picture(SMALL)), 100, 100)
    assert open_document(pdf_of([Paragraph("Heath"), picture])).blocks[0].text == "Heath"
