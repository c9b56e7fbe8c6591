"""A file that has pages: a PDF, a picture, or a VASSAL module, whose pages are its charts."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING

from terrain_analysis.formats.document import Area, Grid, Text
from terrain_analysis.model.errors import ChartError

if TYPE_CHECKING:
    from PIL.Image import Image

    from terrain_analysis.formats.page.sheet import Sheet

Region = tuple[float, float, float, float]
"""Left, top, right and bottom, in shares of the page."""
WHOLE_PAGE: Region = (0, 0, 1, 1)
Progress = Callable[[int, int, str], None]
"""Is told how many steps are done, of how many, and what they are."""

_CROPPED_FROM = 2400


class Pages(ABC):
    """Pages are counted from 1."""

    titles: list[str]
    _shown: tuple[int, "Image"] | None = None

    def image(self, page: int, longest: int = 1600) -> "Image":
        """The page as a person sees it, with neither side longer than ``longest`` pixels."""
        self.check(page)
        return self._image(page, longest)

    def crop(self, area: Area) -> "Image":
        """A cell with a little of what is around it."""
        if not self._shown or self._shown[0] != area.page:
            self._shown = area.page, self.image(area.page, _CROPPED_FROM)
        image = self._shown[1]
        (width, height), margin = image.size, max(image.size) // 100 + 2
        return image.crop(
            (
                max(0, round(area.left * width) - margin),
                max(0, round(area.top * height) - margin // 2),
                min(width, round(area.right * width) + margin),
                min(height, round(area.bottom * height) + margin // 2),
            )
        )

    def check(self, page: int) -> None:
        if not 1 <= page <= len(self.titles):
            raise ChartError(f"there is no page {page}. Give a page from 1 to {len(self.titles)}.")

    @abstractmethod
    def _image(self, page: int, longest: int) -> "Image": ...

    def text(self, page: int) -> str:
        """What can be known of a page's words without reading it."""
        return ""

    def has_pictures(self, page: int) -> bool:
        """OCR may find words on it that ``text`` lacks."""
        return True

    def typeset(self, page: int, region: Region) -> "Sheet | None":
        """The page by its text layer, if it has one."""
        return None

    def document(self, page: int) -> list[Grid | Text] | None:
        """The page's blocks, if it is a document of its own and no picture."""
        return None
