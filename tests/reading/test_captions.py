"""Keys of captioned hexes."""

import io

from chart_pictures import rendered, saved
from reportlab.pdfgen.canvas import Canvas

import terrain_analysis as ta

CAPTIONS = [
    ("Clear", "1 MP", "No combat effect"),
    ("Woods", "2 MP, blocks LOS", "Defender doubled"),
    ("Swamp", "3 MP", "Attacker", "halved"),
    ("Town", "1 MP; defender tripled"),
    ("River", "+2 MP to cross"),
    ("Designer", "With thanks to all"),
]


def test_a_key_reads_as_a_chart():
    buffer = io.BytesIO()
    canvas = Canvas(buffer, (420, 220))
    for number, lines in enumerate(CAPTIONS):
        x, y = 20 + 135 * (number % 3), 150 - 100 * (number // 3)
        canvas.setFillColor("olive")
        canvas.circle(x + 20, y + 36, 20, fill=True)
        canvas.setFillColor("black")
        for row, line in enumerate(lines):
            canvas.setFont("Helvetica" if row else "Helvetica-Bold", 9)
            canvas.drawString(x, y - 11 * row, line)
    canvas.save()
    charts = ta.read(saved(rendered(buffer.getvalue())))
    assert charts.movement[["terrain", "kind", "value"]].values.tolist() == [
        ["Clear", "cost", 1],
        ["Woods", "cost", 2],
        ["Swamp", "cost", 3],
        ["Town", "cost", 1],
        ["River", "extra", 2],
    ]
    factors = charts.combat.dropna(subset="value")
    assert dict(zip(factors.terrain, factors.value, strict=True)) == {"Woods": 2, "Swamp": 0.5, "Town": 3}
