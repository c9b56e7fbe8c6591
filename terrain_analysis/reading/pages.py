"""Open a file at its terrain chart: the right pages of a rulebook, the right chart of a module."""

import re
from contextlib import closing
from dataclasses import replace
from functools import lru_cache
from typing import Any

from terrain_analysis.formats import Progress, Region, Source, open_document
from terrain_analysis.formats.document import Document, Grid
from terrain_analysis.model.vocabulary import terrain_class
from terrain_analysis.reading.captions import as_chart

_TITLE = re.compile(r"(?<![a-z])tec(?![a-z])|terrain|gelände|terreno")
_START = re.compile(r"[\n\t][^\w\n\t]{0,3}([^\W\d_]{3,})(?:[ /]([^\W\d_]{3,}))?(?=(.{0,80}))")
_CAPITALISED = re.compile(r"[A-Z][A-Za-z]{2,}")
_FIGURE = re.compile(r"[\d½¼⅓]")
_MENTIONED = 0.25
_ENOUGH_TERRAINS = 3
_LONGEST_ROW = 45
_LONGEST_TITLE = 60


def open_chart(
    source: Source | None = None,
    *,
    text: str | None = None,
    page: int | None = None,
    region: Region | None = None,
    progress: Progress | None = None,
) -> Document:
    """As ``open_document``. Without ``progress``, work that takes long shows a bar."""
    with closing(_Bar()) as bar:
        document = open_document(
            source, text=text, page=page, region=region, progress=progress or bar, rank=rank
        )
    blocks = (
        as_chart(block) if isinstance(block, Grid) and block.is_key else block for block in document.blocks
    )
    return replace(document, blocks=tuple(blocks))


def rank(text: str) -> float:
    """Counts the kinds of terrain that start a row or a cell. Prose counts for little, and a title helps."""
    weights = {kind: _MENTIONED for word in set(_CAPITALISED.findall(text)) if (kind := _kind(word))}
    for first, second, rest in _START.findall(f"\n{text}"):
        if kind := _kind(first) or _kind(second):
            is_row = "\t" in rest or len(rest) < _LONGEST_ROW
            weight = (1 if _FIGURE.search(rest) else 0.7) if is_row else _MENTIONED
            weights[kind] = max(weight, weights.get(kind, 0))
    is_titled = any(len(line) < _LONGEST_TITLE and _TITLE.search(line) for line in text.lower().split("\n"))
    return (sum(weights.values()) + 2 * is_titled) / _ENOUGH_TERRAINS


@lru_cache(maxsize=50_000)
def _kind(word: str) -> str | None:
    return terrain_class(word) if word[:1].isupper() else None


class _Bar:
    """Shows itself only when a step has taken a while."""

    def __init__(self) -> None:
        self._bar: Any = None

    def __call__(self, done: int, total: int, what: str) -> None:
        if done == 0 and total > 1:
            from tqdm.auto import tqdm

            self.close()
            self._bar = tqdm(total=total, desc=what, unit="page", delay=1.5, leave=False)
        elif self._bar is not None:
            self._bar.update(done - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None
