"""Pictures, read by OCR. Its libraries are the extra ``ocr``, and are imported only when one is read."""

from importlib.util import find_spec

from PIL.Image import Image

from terrain_analysis.formats.page.sheet import Sheet
from terrain_analysis.formats.pages import Region
from terrain_analysis.model.errors import ChartError

OCR_SIDE = 3600
"""More pixels on a side than this add only time."""
SKIM_SIDE = 1800


def has_ocr() -> bool:
    return all(find_spec(name) for name in ("rapidocr", "onnxruntime", "cv2"))


def no_ocr() -> ChartError:
    return ChartError(
        "it is a picture, or has no text layer, and OCR is not installed. "
        'Run: python -m pip install "terrain-analysis[ocr]"'
    )


def skim(image: Image) -> str:
    from terrain_analysis.formats.picture.reader import skim_picture

    return skim_picture(image)


def recognise(image: Image, page: int, region: Region) -> Sheet:
    from terrain_analysis.formats.picture.reader import read_picture

    return read_picture(image, page, region)
