"""One game's tables, indexed for the calculator."""

import json
from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from terrain_analysis.model.charts import Charts, cached, one_game, rows
from terrain_analysis.model.figures import exact
from terrain_analysis.model.names import fold, listed
from terrain_analysis.model.schema import Row


@dataclass(frozen=True)
class Rule:
    """A row of ``Charts.rules``."""

    test: dict[str, Any]
    action: str
    value: Fraction
    target: str
    per_level: bool
    assumed: bool
    text: str
    cites: str
    sentence: str | None = None
    """The note's sentence that it was read from. None for a profile's rule."""
    cited_notes: tuple[str, ...] = ()
    """The marks of the notes that a profile's rule rests on."""

    @property
    def from_note(self) -> bool:
        return self.sentence is not None


class Game:
    def __init__(self, charts: Charts) -> None:
        (self.facts,) = rows(charts, "games")
        self.id: str = self.facts["game"]
        self.terrains: dict[str, Row] = {row["terrain"]: row for row in rows(charts, "terrains")}
        self.units = rows(charts, "units")
        self.weathers = rows(charts, "weathers")
        self.conditions: dict[str, Row] = {fold(row["condition"]): row for row in rows(charts, "conditions")}
        self.effects: dict[str, dict[str, list[Row]]] = {}
        for table in ("movement", "combat"):
            self.effects[table] = defaultdict(list)
            for row in rows(charts, table):
                row["conditions"] = frozenset(map(fold, listed(row["condition"])))
                self.effects[table][row["terrain"]].append(row)
        self.rules: dict[str, list[Rule]] = defaultdict(list)
        for row in rows(charts, "rules"):
            if not (rule := _rule(row)).test.get("superseded"):
                self.rules[row["table"]].append(rule)
        self.profiled = {table for table, rules in self.rules.items() if not all(r.from_note for r in rules)}
        """The tables that a profile has rules for."""
        self.charts = charts
        self.notes = {note["key"].strip("()[]") for note in rows(charts, "notes") if note["key"]}
        self.doubts: dict[tuple[str, str | None], list[str]] = defaultdict(list)
        for finding in rows(charts, "findings"):
            self.doubts[finding["source"], finding["terrain"]].append(finding["message"])
        self.memo: dict[Any, Any] = {}

    def rows(self, table: str, terrain: str) -> list[Row]:
        return self.effects[table].get(terrain, [])

    def label(self, terrain: str) -> str:
        return str(self.terrains[terrain]["label"] or terrain)

    def doubt(self, row: Row) -> str:
        """Why a row is inferred or unknown, in the words of its findings."""
        found = self.doubts.get((row["source"], row["terrain"])) or self.doubts.get((row["source"], None))
        return " ".join(dict.fromkeys(found or ["The reading of this cell is a guess; see the findings."]))


def game_of(game: Charts | str) -> Game:
    charts = one_game(game)
    return cached(charts, Game, lambda: Game(charts))


def _rule(row: Row) -> Rule:
    return Rule(
        json.loads(row["test"]),
        row["action"],
        exact(row["value"] or 0),
        row["target"] or "",
        row["per_level"],
        row["assumed"],
        row["text"] or "",
        row["cites"] or "the profile",
        row["sentence"],
        tuple(json.loads(row["note_text"] or "{}")),
    )
