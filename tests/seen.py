"""What open_document makes of bytes or text, in forms that are easy to compare."""

from terrain_analysis.formats import open_document
from terrain_analysis.formats.document import Grid, Text


def blocks(content):
    return (open_document(text=content) if isinstance(content, str) else open_document(content)).blocks


def grids(content):
    return [block for block in blocks(content) if isinstance(block, Grid)]


def texts(content):
    return [block.text for block in blocks(content) if isinstance(block, Text)]


def tables(content):
    return [[[cell.text for cell in row] for row in grid.rows] for grid in grids(content)]


def table(content):
    (only,) = tables(content)
    return only


def cells(content):
    return [cell for grid in grids(content) for row in grid.rows for cell in row]
