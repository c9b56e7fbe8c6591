"""A small chart to put a footnote on."""

import terrain_analysis as ta

FIGURES = {
    "Clear": {"Foot": "1", "Motorized": "1", "Combat": "No effect"},
    "Woods": {"Foot": "2", "Motorized": "3", "Combat": "1L"},
    "Hills": {"Foot": "2", "Motorized": "3", "Combat": "1L"},
    "Mountain": {"Foot": "4", "Motorized": "P", "Combat": "2L"},
    "Marsh": {"Foot": "3", "Motorized": "4", "Combat": "1L"},
    "Town": {"Foot": "1", "Motorized": "1", "Combat": "1L"},
    "Road": {"Foot": "1", "Motorized": "1/2", "Combat": "Other terrain"},
    "River hexside": {"Foot": "+1", "Motorized": "+2", "Combat": "1L"},
}


def chart_text(marked, note):
    """``marked`` lists where the mark (a) stands, as "Woods;Hills/Foot"."""
    places = marked.split(";")
    lines = ["Terrain\tFoot MP\tMotorized MP\tCombat"]
    for terrain, figures in FIGURES.items():
        cells = {terrain: terrain} | {f"{terrain}/{column}": text for column, text in figures.items()}
        lines.append("\t".join(f"{text} (a)" if place in places else text for place, text in cells.items()))
    chart = "\n".join(lines)
    assert chart.count("(a)") == len(set(places) - {""}), f"The chart lacks a place of {marked!r}."
    return f"{chart}\n\n(a) {note}\n" if marked else f"{chart}\n\n{note}\n"


def footnoted(marked, note, **options):
    return ta.read(text=chart_text(marked, note), **options)
