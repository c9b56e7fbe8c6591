import io
import random

import pytest
from chart_files import WRITERS, encrypted_workbook, pdf_of, write_xlsx, zipped
from reportlab.platypus import PageBreak, Paragraph, Spacer
from seen import cells

from terrain_analysis.formats import limits, open_document
from terrain_analysis.model.errors import ChartError

ROWS = [["Terrain", "Foot", "Horse"], ["Heath", "1", "1"], ["Fen", "2", "P"]]


BAD = {
    "empty": (lambda: b"", "is empty"),
    "blank": (lambda: b"\xef\xbb\xbf,,\r\n,,\r\n", "is empty"),
    "picture": (lambda: b"\x89PNG\r\n\x1a\n" + bytes(40), "picture is damaged"),
    "noise": (lambda: random.Random(1).randbytes(3000), "is not text"),
    "archive": (lambda: zipped({"chart.csv": "a,b"}), "is an archive"),
    "rtf": (lambda: rb"{\rtf1 Fen}", "RTF"),
    "cut workbook": (lambda: write_xlsx(ROWS)[:2000], "damaged or incomplete"),
    "locked workbook": (encrypted_workbook, "password protected"),
    "locked ods": (lambda: zipped({"META-INF/manifest.xml": "<encryption-data/>"}), "password protected"),
    "locked pdf": (lambda: pdf_of([Paragraph("Fen")], encrypt="word"), "password protected"),
    "blank page": (lambda: pdf_of([Spacer(1, 1)]), "no text can be seen"),
    "file size": (lambda: bytes(limits.FILE_BYTES + 1), "over 50 MB"),
    "text size": (lambda: b"a" * (limits.TEXT_BYTES + 1), "over 5 MB"),
    "unpacked": (lambda: zipped({"content.xml": bytes(limits.UNPACKED_BYTES + 1)}), "unpacks to over"),
    "cells": (lambda: (b"1\t" * 1000 + b"\n") * 201, "200,000 cells"),
    "span": (lambda: b"<table><tr><td>a<td colspan=1001>b</table>", "row 1, column 2 spans over"),
    "length": (lambda: b"a,b\nc,d\ne," + b"x" * 50_001, "line 3.* 50,000 characters"),
    "pages": (lambda: pdf_of([Spacer(1, 1), PageBreak()] * 101), "over 100 pages"),
    "depth": (lambda: b"<html>" + b"<div>" * 3000 + b"a", "nested too deeply"),
    "repeats": (
        lambda: zipped(
            {
                "content.xml": '<d><body><spreadsheet><table><table-row number-rows-repeated="9999999">'
                "<table-cell><p>1</p></table-cell></table-row></table></spreadsheet></body></d>"
            }
        ),
        "200,000 cells",
    ),
}


@pytest.mark.parametrize("kind", BAD)
def test_refusals_name_the_file_and_the_reason(kind):
    make, reason = BAD[kind]
    file = io.BytesIO(make())
    file.name = "aid.csv"
    with pytest.raises(ChartError, match=f"^aid.csv: .*{reason}"):
        open_document(file)


def test_one_long_cell_reaches_the_reader():
    long = "(" * 6000 + "2" + ")" * 6000
    assert cells(WRITERS["tsv"]([*ROWS, ["Bog", long, "3"]]))[-2].text == long


@pytest.mark.parametrize("form", WRITERS)
def test_a_damaged_file_is_read_or_refused_by_name(form):
    whole, chance = WRITERS[form](ROWS), random.Random(form)
    for _ in range(15):
        start = chance.randrange(len(whole))
        data = whole[:start] + chance.randbytes(4) + whole[start + chance.choice([4, 40, len(whole)]) :]
        try:
            assert open_document(data).blocks
        except ChartError as error:
            assert str(error).startswith("the file: ")
