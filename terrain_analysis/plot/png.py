"""A PNG of flat colours and text, written quickly.

Pillow tries several filters on every line of pixels. On a plot that takes thrice the time, and saves nothing.
"""

import struct
import zlib

import numpy as np
from PIL import Image

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS, _RGB = 8, 2


def png_bytes(rgba: memoryview) -> bytes:
    """From rows of opaque RGBA pixels."""
    pixels = np.asarray(rgba)
    height, width = pixels.shape[:2]
    rgb = Image.frombuffer("RGBA", (width, height), pixels).tobytes("raw", "RGB")
    # Each line starts with the number of its filter, and 0 is none.
    lines = np.zeros((height, 1 + 3 * width), np.uint8)
    lines[:, 1:] = np.frombuffer(rgb, np.uint8).reshape(height, -1)
    header = struct.pack(">IIBBxxx", width, height, _BITS, _RGB)
    chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(lines.data, 1), b"IEND")
    return _SIGNATURE + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )
