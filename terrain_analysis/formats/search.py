"""Find the pages that hold the table that is wanted, and read only those."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from terrain_analysis.formats import limits
from terrain_analysis.formats.document import Grid, Text
from terrain_analysis.formats.page.blocks import blocks_of
from terrain_analysis.formats.page.captions import captions_of
from terrain_analysis.formats.page.sheet import Sheet
from terrain_analysis.formats.pages import WHOLE_PAGE, Pages, Progress, Region
from terrain_analysis.formats.picture import OCR_SIDE, SKIM_SIDE, has_ocr, no_ocr, recognise, skim
from terrain_analysis.model.errors import ChartError

Blocks = list[Grid | Text]
Rank = Callable[[str], float]
"""How much a page's text, a table's rows or a title looks like what is wanted. 1 is just enough."""

_READ_WHOLE = 4
"""A file of so few pages is a chart, and no rulebook."""
_MOST_CANDIDATES = 8


@dataclass
class _Read:
    page: int
    sheet: Sheet | None
    blocks: Blocks
    rank: float


@dataclass
class Search:
    pages: Pages
    rank: Rank | None
    progress: Progress
    region: Region = WHOLE_PAGE

    def read(self, page: int | None) -> tuple[list[int], Blocks]:
        """The pages that were read, and their blocks."""
        if page is not None:
            self.pages.check(page)
        numbers = list(range(1, len(self.pages.titles) + 1)) if page is None else [page]
        if self.rank is None and len(numbers) > limits.READ_PAGES:
            raise ChartError(f"it has over {limits.READ_PAGES} pages. Say which page to read.")
        if self.rank is None or len(numbers) == 1:
            found = [self._typeset(number) for number in self._counted(numbers, "Reading pages")]
            if max(read.rank for read in found) < 1:
                found = self._by_ocr(numbers, any(read.blocks for read in found)) or found
        else:
            found = self._search(numbers, self.rank)
        sheets = [read.sheet for read in found if read.sheet]
        blocks = blocks_of(sheets) if len(sheets) == len(found) > 1 else [b for r in found for b in r.blocks]
        return [read.page for read in found], blocks

    def _counted(self, numbers: Sequence[int], what: str) -> Iterator[int]:
        for done, number in enumerate(numbers):
            self.progress(done, len(numbers), what)
            yield number
        self.progress(len(numbers), len(numbers), what)

    def _search(self, numbers: list[int], rank: Rank) -> list[_Read]:
        hints = {
            number: rank(self.pages.text(number)) for number in self._counted(numbers, "Searching pages")
        }
        # Charts are mostly at the back.
        likely = sorted(numbers, key=lambda number: (-hints[number], -number))
        is_short = len(numbers) <= _READ_WHOLE
        reads: dict[int, _Read] = {}
        for number in self._counted(likely[:_MOST_CANDIDATES], "Reading pages"):
            # A table holds little more than its page seems to.
            if (
                is_short
                or not reads
                or hints[number] > max([0.5, *(0.7 * read.rank for read in reads.values())])
            ):
                reads[number] = self._typeset(number)
        best = max(reads.values(), key=lambda read: (read.rank, -read.page), default=None)
        if best and best.rank >= 1:
            return [reads[n] for n in numbers] if is_short else self._with_neighbours(best, reads, hints)
        if found := self._by_ocr(likely, any(read.blocks for read in reads.values())):
            return found
        if len(numbers) <= limits.READ_PAGES and any(self.pages.typeset(n, self.region) for n in likely[:3]):
            # Its words may be unknown ones.
            return [reads.get(n) or self._typeset(n) for n in self._counted(numbers, "Reading pages")]
        raise ChartError(f"no chart was found in its {len(numbers)} pages. Say which page it is on.")

    def _with_neighbours(self, best: _Read, reads: dict[int, _Read], hints: dict[int, float]) -> list[_Read]:
        """A chart may go on over the page, or have its second table there."""
        found = [best]
        for step in (-1, 1):
            last = best
            while hints.get(number := last.page + step, 0) > 0 and len(found) < _MOST_CANDIDATES:
                read = reads.get(number) or self._typeset(number)
                if not _belong_together(*(last, read)[::step]):
                    break
                found.append(last := read)
        return sorted(found, key=lambda read: read.page)

    def _by_ocr(self, likely: list[int], has_text: bool) -> list[_Read]:
        """All the pictures of a short file, or the first of a long one in which OCR finds the table."""
        if has_text and not has_ocr():
            return []
        numbers = list(islice(filter(self.pages.has_pictures, likely), limits.SKIMMED_PAGES))
        if numbers and not has_ocr():
            raise no_ocr()
        is_short = len(likely) <= _READ_WHOLE
        found: list[_Read] = []
        for number in self._counted(numbers, "Reading pictures"):
            if is_short or self._is_worth_reading(number):
                sheet = recognise(self.pages.image(number, OCR_SIDE), number, self.region)
                found.append(self._laid_out(number, sheet))
                if found[-1].rank >= 1 and (not is_short or self.pages.text(number).strip()):
                    return found[-1:]
            if len(found) == _MOST_CANDIDATES:
                break
        is_better = not has_text or any(read.rank >= 1 for read in found)
        return sorted(found, key=lambda read: read.page) if is_short and is_better else []

    def _is_worth_reading(self, number: int) -> bool:
        return (
            self.rank is None
            or self.rank(self.pages.text(number)) > 0.6
            or self.rank(skim(self.pages.image(number, SKIM_SIDE))) > 0.6
        )

    def _typeset(self, number: int) -> _Read:
        if (blocks := self.pages.document(number)) is not None:
            return _Read(number, None, blocks, self._best_table(blocks))
        return self._laid_out(number, self.pages.typeset(number, self.region))

    def _laid_out(self, number: int, sheet: Sheet | None) -> _Read:
        if sheet is None or not sheet.phrases:
            return _Read(number, None, [], 0)
        blocks = blocks_of([sheet])
        as_tables = _Read(number, sheet, blocks, self._best_table(blocks))
        key: Blocks = [captions_of(sheet)]
        # Any table on another page is to be preferred, so a key ranks as just enough.
        is_key = self.rank and self._best_table(key) > 1.2 * max(1, as_tables.rank)
        return _Read(number, None, key, 1) if is_key else as_tables

    def _best_table(self, blocks: Blocks) -> float:
        texts = (
            "\n".join("\t".join(re.sub(r"\s+", " ", c.text) for c in row if c.text) for row in block.rows)
            for block in blocks
            if isinstance(block, Grid)
        )
        return max(map(self.rank, texts), default=0) if self.rank else float(any(texts))


def _belong_together(before: _Read, after: _Read) -> bool:
    upper, lower = ([block for block in read.blocks if isinstance(block, Grid)] for read in (before, after))
    if not (upper and lower):
        return False
    goes_on = len(upper[-1].rows[0]) == len(lower[0].rows[0]) and lower[0] in after.blocks[:3]
    return (goes_on and min(before.rank, after.rank) > 0) or min(before.rank, after.rank) >= 1.5
