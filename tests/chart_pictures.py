"""Draw charts as pictures, and spoil them as scanners, cameras and file formats do."""

import io
import random

import numpy as np
import pypdfium2
from chart_files import pdf_of, pdf_table
from PIL import Image, ImageFilter


def drawn(rows, spans=None, *, scale=2.5, **look):
    """A picture of a table. ``look`` is as for ``pdf_table``."""
    table = pdf_table(rows, spans, **look)
    width, height = table.wrap(2000, 2000)
    margins = dict.fromkeys(("leftMargin", "rightMargin", "topMargin", "bottomMargin"), 14)
    return rendered(pdf_of([table], pagesize=(width + 42, height + 42), **margins), scale)


def rendered(pdf, scale=2.5):
    return pypdfium2.PdfDocument(pdf)[0].render(scale).to_pil().convert("RGB")


def saved(image, kind="PNG", **options):
    buffer = io.BytesIO()
    image.save(buffer, kind, **options)
    return buffer.getvalue()


def write_picture(rows, spans=None, **look):
    return saved(drawn(rows, spans, **look))


def blurred(image, seed):
    noise = np.random.default_rng(seed).normal(0, 6, (image.height, image.width, 1))
    noisy = np.clip(np.asarray(image) + noise, 0, 255).astype(np.uint8)
    return saved(Image.fromarray(noisy).filter(ImageFilter.GaussianBlur(0.9)))


def compressed(image, seed):
    return saved(image, "JPEG", quality=random.Random(seed).randint(25, 40))


def skewed(image, seed):
    angle = random.Random(seed).choice([-1, 1]) * random.Random(seed).uniform(2, 6)
    return saved(image.rotate(angle, Image.Resampling.BICUBIC, expand=True, fillcolor="white"))


def photographed(image, seed):
    """From an angle, in uneven light, and with the phone on its side."""
    chance, (width, height) = random.Random(seed), image.size
    tilt = chance.uniform(0.06, 0.1) / width, chance.uniform(0.06, 0.1) / height
    view = (1.2, 0.03, -0.04 * width, -0.02, 1.25, -0.04 * height, *tilt)
    seen = image.transform(
        image.size, Image.Transform.PERSPECTIVE, view, Image.Resampling.BICUBIC, fillcolor="tan"
    )
    lit = np.asarray(seen) * np.linspace(0.65, 0.95, width)[:, None]
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(Image.fromarray(lit.astype(np.uint8)).rotate(90, expand=True), "JPEG", exif=exif)
