"""What was read from one game, in words: the doubts, the tally, the classes and each cell's reading."""

from collections import Counter
from dataclasses import dataclass, field

from terrain_analysis.model.charts import Charts, cached, rows
from terrain_analysis.model.figures import figure
from terrain_analysis.model.phrases import counted
from terrain_analysis.model.schema import SEVERITIES, STATUSES, Row

KINDS = ("terrain", "unit", "weather")
_STATUS_WORDS = {"read": "read", "corrected": "corrected", "inferred": "guessed", "unknown": "not read"}
_KIND_WORDS = {
    "cost": "costs {}",
    "extra": "{signed} to the cost",
    "multiplier": "cost ×{}",
    "allowance": "takes {} of the allowance",
    "other_terrain": "as the other terrain",
    "drm": "{signed} DRM",
    "shift": "column shift {signed}",
    "defense_multiplier": "defence ×{}",
    "attack_multiplier": "attack ×{}",
    "defense_bonus": "defence {signed}",
    "none": "no effect",
    "text": "words only",
    "unknown": "not read",
}
_QUALIFIERS = {
    "target": "{}",
    "applies_to": "for {}",
    "excepting": "except {}",
    "detail": "“{}”",
    "condition": "if {}",
    "marks": "[{}]",
}


@dataclass
class Doubt:
    """All the findings about one cell, or else about one name or the whole chart."""

    source: str | None
    about: tuple[str, str] | None
    """The kind and the name, where it is about a terrain, a unit or a weather and not a cell's figures."""
    place: str
    raw: str
    severity: str
    messages: list[str] = field(default_factory=list)


def effects_by_cell(game: Charts) -> dict[str, list[Row]]:
    """The rows of movement and combat, each with its ``table``, by source."""

    def build() -> dict[str, list[Row]]:
        cells: dict[str, list[Row]] = {}
        for table in ("movement", "combat"):
            for row in rows(game, table):
                cells.setdefault(row["source"], []).append(row | {"table": table})
        return cells

    return cached(game, effects_by_cell, build)


def status_of(effects: list[Row]) -> str:
    """A cell is as sure as its least sure effect."""
    return str(max((row["status"] for row in effects), key=STATUSES.index))


def doubts(game: Charts) -> list[Doubt]:
    """Cells that were not read, then guessed cells, then the other warnings, then notes."""
    cells = effects_by_cell(game)
    found: dict[object, Doubt] = {}
    findings = [row for row in rows(game, "findings") if row["code"] != "corrected"]
    for row in sorted(
        findings, key=lambda row: (-SEVERITIES.index(row["severity"]), row["source"] not in cells)
    ):
        names = [(kind, row[kind]) for kind in KINDS if row[kind]]
        about = names[0] if names and row["source"] not in cells else None
        new = Doubt(row["source"], about, place_of(row), row["raw"] or "", row["severity"])
        doubt = found.setdefault(about or row["source"] or row["message"], new)
        if row["message"] not in doubt.messages:
            doubt.messages.append(row["message"])
    return list(found.values())


def place_of(row: Row) -> str:
    return " / ".join(row[kind] for kind in KINDS if row[kind])


def reading_of(effect: Row) -> str:
    """``costs 1½ if frozen``."""
    value = effect["value"] or 0
    words = _KIND_WORDS.get(effect["kind"], effect["kind"].replace("_", " "))
    if (effect["kind"], value) == ("allowance", 1):
        words = words.format("all")
    # A lone sign is both the cell's words and its mark.
    told = effect | {"marks": None} if effect["marks"] == effect["detail"] else effect
    said = [form.format(told[key]) for key, form in _QUALIFIERS.items() if told[key]]
    return " ".join([words.format(figure(value), signed=figure(value, signed=True)), *said])


def tally(game: Charts) -> str:
    """``12 terrains and 36 cells: 33 read, 2 guessed, 1 not read``."""
    cells = Counter(map(status_of, effects_by_cell(game).values()))
    counts = ", ".join(f"{cells[status]} {words}" for status, words in _STATUS_WORDS.items() if cells[status])
    return f"{counted(len(rows(game, 'terrains')), 'terrain')} and {counted(cells.total(), 'cell')}: {counts}"


def classes(game: Charts, kind: str) -> dict[str, list[str]]:
    """Each printed terrain, unit or weather, with its classes."""
    found: dict[str, dict[str, None]] = {}
    for row in rows(game, f"{kind}s"):
        if row[kind]:
            found.setdefault(row[kind], {})[row[f"{kind}_class"]] = None
    return {name: list(each) for name, each in found.items()}


def changed_cells(before: Charts, after: Charts) -> int:
    old, new = effects_by_cell(before), effects_by_cell(after)
    return sum(old.get(source) != new.get(source) for source in old.keys() | new.keys())
