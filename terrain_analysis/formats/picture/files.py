"""PNG, JPEG, WebP, GIF, BMP and TIFF files. Only a TIFF has more than one page."""

import io
import warnings

import numpy as np
from PIL import Image, ImageOps

from terrain_analysis.formats import limits
from terrain_analysis.formats.detect import guarded
from terrain_analysis.formats.pages import Pages

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF")


class PicturePages(Pages):
    def __init__(self, data: bytes) -> None:
        self._data = data
        image = self._opened(1)
        count = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
        if count > limits.PAGES:
            raise limits.too_large(f"the picture has over {limits.PAGES:,} pages")
        self.titles = [f"Page {number + 1}" for number in range(count)]

    def _opened(self, page: int) -> Image.Image:
        """Its size is known, and nothing is unpacked yet."""
        too_large = limits.too_large(f"the picture has over {limits.PIXELS // 1_000_000} million pixels")
        try:
            with warnings.catch_warnings(action="ignore"):
                image = Image.open(io.BytesIO(self._data), formats=_FORMATS)
                image.seek(page - 1)
        except Image.DecompressionBombError:
            raise too_large from None
        if image.width * image.height > limits.PIXELS:
            raise too_large
        return image

    def _image(self, page: int, longest: int) -> Image.Image:
        with guarded("picture"):
            image = self._opened(page)
            image.draft("RGB", (longest, longest))
            if image.mode.startswith(("I", "F")):
                # Pillow would clip 16 bits to 8, and not scale them.
                image.thumbnail((longest, longest), Image.Resampling.NEAREST, reducing_gap=None)
                values = np.asarray(image, np.float32)
                image = Image.fromarray((values * (255 / max(1, values.max()))).astype(np.uint8))
            elif image.mode not in ("RGB", "RGBA", "L") or "transparency" in image.info:
                image = image.convert("RGBA" if image.has_transparency_data else "RGB")
            image.thumbnail((longest, longest), Image.Resampling.LANCZOS)
            image = ImageOps.exif_transpose(image)
            return _on_paper(image) if image.mode == "RGBA" else image.convert("RGB")


def _on_paper(image: Image.Image) -> Image.Image:
    """Pale text on nothing was meant for a dark window."""
    pixels = np.asarray(image)[::3, ::3]
    opaque = pixels[pixels[..., 3] > 128]
    is_pale = 0 < len(opaque) < pixels[..., 3].size / 3 and np.median(opaque[:, :3]) > 200
    paper = Image.new("RGBA", image.size, "black" if is_pale else "white")
    return Image.alpha_composite(paper, image).convert("RGB")
