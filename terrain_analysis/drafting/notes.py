"""Editing a draft's footnotes and legend."""

from terrain_analysis.drafting.cells import write
from terrain_analysis.drafting.sheet import EFFECTS, Sheet, covering
from terrain_analysis.drafting.typed import column_texts, read_texts


def set_note(sheet: Sheet, key: str, text: str) -> None:
    """Then read again those cells, and only those, that the note gives another meaning."""
    before = sheet.copy()
    key = key.strip("()[]") or key
    notes = sheet.tables["notes"]
    old = [note for note in notes if (note["key"] or "").strip("()[]") == key]
    if old:
        old[0]["text"] = text
        stays = old[0] if text else None
        notes[:] = [note for note in notes if note is stays or not any(note is each for each in old)]
    elif text:
        is_symbol = key.isupper() or (len(key) > 2 and key.isalpha()) or key in "-–—"
        sheet.add("notes", kind="legend" if is_symbol else "footnote", key=key, text=text)
    for table in EFFECTS:
        for column in before.columns(table):
            texts = column_texts(before, column)
            was, now = (read_texts(each, table, texts) for each in (before, sheet))
            for terrain in (terrain for terrain in texts if was[terrain] != now[terrain]):
                cells = sheet.cells(table, terrain)[terrain]
                if scope := covering(cells, column):
                    write(sheet, terrain, scope, texts[terrain], again=True)
