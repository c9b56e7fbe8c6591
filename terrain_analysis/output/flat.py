"""Any DataFrame as one row of headings over rows of plain values, which every format can hold."""

import math
import re
from collections.abc import Container
from decimal import Decimal
from itertools import chain, count
from numbers import Integral, Real

import numpy as np
import pandas as pd

Value = str | int | float | bool | None
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\ufffe\uffff]")
_CONTROL_PICTURES = 0x2400


def flatten(frame: pd.DataFrame) -> pd.DataFrame:
    """The frame with its index as columns, unless that only numbers the rows, and unique text headings."""
    labels = [
        pd.Series(values, name="index" if values.name is None else values.name)
        for values in map(frame.index.get_level_values, range(frame.index.nlevels))
        if values.name is not None
        or frame.index.nlevels > 1
        or (len(values) and values.dtype.kind not in "iu")
    ]
    columns: dict[str, pd.Series] = {}
    for column in [*labels, *(column for _, column in frame.reset_index(drop=True).items())]:
        columns[unique(heading(column.name), columns.keys())] = column
    return pd.DataFrame(columns)


def grid(frame: pd.DataFrame) -> list[list[Value]]:
    """The headings, then the rows."""
    flat = flatten(frame)
    return [list(flat.columns), *([plain(cell) for cell in row] for row in flat.itertuples(False, None))]


def heading(label: object) -> str:
    parts = map(plain, label if isinstance(label, tuple) else [label])
    return " / ".join(str(part) for part in parts if part not in (None, ""))


def unique(name: str, taken: Container[str]) -> str:
    candidates = chain([name], (f"{name} ({number})" for number in count(2)))
    return next(candidate for candidate in candidates if candidate not in taken)


def plain(cell: object) -> Value:
    if isinstance(cell, str):
        return _UNPRINTABLE.sub(_picture, cell.replace("\r\n", "\n").replace("\r", "\n"))
    if cell is None or cell is pd.NA or cell is pd.NaT:
        return None
    if isinstance(cell, bool | np.bool_):
        return bool(cell)
    if isinstance(cell, Integral):
        return int(cell)
    if isinstance(cell, Real | Decimal):
        return _number(float(cell))
    if isinstance(cell, list | tuple | np.ndarray):
        return ", ".join(str(item) for item in map(plain, cell) if item is not None)
    return plain(str(cell))


def _number(number: float) -> Value:
    if not math.isfinite(number):
        return None if math.isnan(number) else str(number)
    return int(number) if number.is_integer() and abs(number) < 1e15 else number


def _picture(control: re.Match[str]) -> str:
    """A visible sign (␇) in place of a character that XML forbids and terminals obey."""
    return chr(_CONTROL_PICTURES + ord(control[0])) if control[0] < " " else "\ufffd"
