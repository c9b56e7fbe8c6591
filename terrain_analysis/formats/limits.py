"""How much a file may hold. Each limit is far above any printed chart, and keeps a refusal quick."""

from terrain_analysis.model.errors import ChartError

MEGABYTE = 1_000_000
FILE_BYTES = 50 * MEGABYTE
TEXT_BYTES = 5 * MEGABYTE
"""Text and HTML files, less the pictures embedded in HTML."""
UNPACKED_BYTES = 20 * MEGABYTE
"""The parts of an XLSX, ODS or DOCX file that are read. Pictures are never unpacked."""
CELLS = 200_000
"""In a file, counting empty cells, covered cells and lines of text."""
TAGS_PER_CELL = 5
"""XML and HTML are refused unparsed if they have more tags than so many cells would need."""
SPAN = 1_000
CELL_CHARACTERS = 50_000
PAGES = 1_000
READ_PAGES = 100
"""How many are read when nothing tells which of them to read."""
SKIMMED_PAGES = 60
"""How many scanned pages are skimmed, at about a second each, in search of a chart."""
PDF_BYTES = 300 * MEGABYTE
MODULE_BYTES = 1_000 * MEGABYTE
"""A module given as an open file. One given by its path stays on disk, and may be of any size."""
PAGE_BYTES = 30 * MEGABYTE
"""The unpacked drawing instructions of one page of a PDF."""
PDF_UNPACKED_BYTES = 300 * MEGABYTE
PAGE_LETTERS = 50_000
PIXELS = 100_000_000
PDF_PIXELS = 200_000_000
"""In one picture of a PDF, which may be a game's whole map."""
PICTURE_PHRASES = 1_500


def too_large(what: str) -> ChartError:
    return ChartError(f"{what}, which is more than any chart needs. Copy the chart alone into a new file.")


def password_protected() -> ChartError:
    return ChartError("it is password protected. Save a copy without the password, and give that.")


def check_cells(count: int) -> None:
    if count > CELLS:
        raise too_large(f"it has over {CELLS:,} cells or lines")


def check_span(span: int, source: str) -> None:
    if span > SPAN:
        raise too_large(f"the cell at {source} spans over {SPAN:,} rows or columns")


def check_length(text: str, source: str) -> None:
    if len(text) > CELL_CHARACTERS:
        raise too_large(f"the text at {source} has over {CELL_CHARACTERS:,} characters")
