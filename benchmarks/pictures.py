"""Reading a picture against one plain RapidOCR pass, and searching a rulebook against extracting its text."""

import io
import random
import sys

import pypdfium2
from rapidocr import RapidOCR
from reportlab.platypus import Flowable, PageBreak, Paragraph, SimpleDocTemplate, Table
from timing import ratio

import terrain_analysis as ta

TERRAINS = [
    "Clear",
    "Woods",
    "Forest",
    "Hills",
    "Mountain",
    "Swamp",
    "Desert",
    "Town",
    "City",
    "Road",
    "River",
]
SENTENCES = [
    "A unit may always move one hex, unless the terrain is closed to it.",
    "Woods and Swamp block a line of sight that passes through 2 or more hexes.",
    "Units that begin the turn out of supply have their allowance halved, rounding down.",
    "The attacker totals his strength, and the defender may then commit one reserve (see 9.4).",
]


def _chart() -> Table:
    chance = random.Random(0)
    rows = [["Terrain", "Foot MP", "Wheeled MP", "Tracked MP", "Combat"]]
    rows += [
        [name, *chance.choices("1234P", k=3), chance.choice(["No effect", "-1 DRM"])] for name in TERRAINS
    ]
    return Table(rows, style=[("GRID", (0, 0), (-1, -1), 0.5, "black")])


def _pdf(pages: list[list[Flowable]]) -> bytes:
    buffer = io.BytesIO()
    SimpleDocTemplate(buffer).build([part for page in pages for part in (*page, PageBreak())])
    return buffer.getvalue()


def _prose(seed: int, paragraphs: int) -> list[Flowable]:
    chance = random.Random(seed)
    return [Paragraph(" ".join(chance.choices(SENTENCES, k=5))) for _ in range(paragraphs)]


def _read(data: bytes) -> None:
    if list(ta.read(data).terrains["terrain"]) != TERRAINS:
        raise RuntimeError("The chart was not read, so its time means nothing.")


def picture() -> float:
    """A page at 150 dpi with the chart and some notes."""
    buffer = io.BytesIO()
    pypdfium2.PdfDocument(_pdf([[_chart(), *_prose(0, 2)]]))[0].render(150 / 72).to_pil().save(buffer, "PNG")
    plain = RapidOCR(params={"Global.log_level": "error"})
    return ratio(lambda: _read(buffer.getvalue()), lambda: plain(buffer.getvalue()), rounds=3)


def rulebook() -> float:
    data = _pdf([[_chart()] if number == 211 else _prose(number, 10) for number in range(300)])

    def extract() -> list[str]:
        return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(data)]

    return ratio(lambda: _read(data), extract, rounds=5)


if __name__ == "__main__":
    ratios = [("A picture", picture(), "RapidOCR", 2), ("A rulebook", rulebook(), "extracting its text", 3)]
    for name, measured, other, most in ratios:
        print(f"{name} takes {measured:.2f} times as long as {other}. It may take {most}.")
    sys.exit(any(measured > most for _, measured, _, most in ratios))
