"""The editable grid: each cell's text, what it comes to, and what the checks say of it."""

from collections import defaultdict
from pathlib import Path
from typing import Any

from anywidget import AnyWidget
from traitlets import Dict, List

from terrain_analysis.analysis.answers import Answer, answer
from terrain_analysis.drafting.editing import Draft, sheet_of
from terrain_analysis.drafting.printing import address
from terrain_analysis.drafting.sheet import EFFECTS, Scope, covering, text_of
from terrain_analysis.drafting.showing import column_name, header_rows
from terrain_analysis.model.charts import cached
from terrain_analysis.model.figures import figure
from terrain_analysis.model.names import listed
from terrain_analysis.model.schema import Row
from terrain_analysis.notation.writing import with_marks
from terrain_analysis.rules.combat import find_attacker, subjects
from terrain_analysis.rules.game import Game, game_of
from terrain_analysis.rules.naming import Heading, find_unit, find_weather

Place = tuple[int, int]
"""A row and a column of the grid. Column 0 has the names."""


class Grid(AnyWidget):  # type: ignore[misc]
    """Sends ``fill``, ``paste`` and ``step`` requests, each with a ticket, and ``look`` when it rests."""

    _esm = Path(__file__).with_name("grid.js").read_text(encoding="utf-8")
    _css = Path(__file__).with_name("bench.css").read_text(encoding="utf-8")
    sheet = Dict().tag(sync=True)
    selected = List([0, 1]).tag(sync=True)

    def show(self, draft: Draft, start: Draft, findings: list[Row], ticket: str | None) -> None:
        sheet, now, was = sheet_of(draft), _cells(draft), _cells(start)
        columns, queries = sheet.columns(), defaultdict(list)
        for finding in findings:
            for place in places_of(draft, finding):
                queries[place].append(finding)
        rows = [
            [
                _marked(_name(terrain, sheet_of(start).terrains), queries[row, 0]),
                *(
                    _marked(_compared(now[name, column], was.get((name, column))), queries[row, at])
                    for at, column in enumerate(columns, 1)
                ),
            ]
            for row, (name, terrain) in enumerate(sheet.terrains.items())
        ]
        firsts = {next(other for other in columns if other[:2] == column[:2]) for column in columns}
        header = [
            [[text, wide, tall, "first" * (column in firsts)] for text, column, wide, tall in line]
            for line in header_rows(sheet)
        ]
        header[0].insert(0, ["Terrain", 1, len(header), "name"])
        about = [{"name": column_name(c), "marks": c.table + " first" * (c in firsts)} for c in columns]
        self.sheet = {
            "header": header,
            "columns": [{"name": "", "marks": "name"}, *about],
            "rows": rows,
            "ticket": ticket,
        }


def places_of(draft: Draft, finding: Row) -> list[Place]:
    """The cells that a row of ``ta.check`` is about. Of a cell for all units, only the unit that it names."""

    def build() -> dict[str, list[tuple[Place, Scope | None]]]:
        sheet, found = sheet_of(draft), defaultdict[str, list[tuple[Place, Scope | None]]](list)
        for row, name in enumerate(sheet.terrains):
            found[address(name, "name")].append(((row, 0), None))
            for at, column in enumerate(sheet.columns(), 1):
                found[_cells(draft)[name, column]["source"]].append(((row, at), column))
        return found

    # A terrain's own name may hold the "; " that joins the addresses.
    sources = f"; {finding['source']}; "
    places = []
    for source, under in cached(draft, places_of, build).items():
        if f"; {source}; " in sources:
            own = [place for place, column in under if column and column.unit == finding["unit"] is not None]
            places += own or [place for place, _ in under]
    return sorted(places, key=lambda place: sources.find(f"; {list(sheet_of(draft).terrains)[place[0]]} ›"))


def _cells(draft: Draft) -> dict[tuple[str, Scope], dict[str, Any]]:
    def build() -> dict[tuple[str, Scope], dict[str, Any]]:
        sheet, game, found = sheet_of(draft), game_of(draft.charts), {}
        for table in EFFECTS:
            cells = sheet.cells(table)
            for name, column in (
                (name, column) for name in sheet.terrains for column in sheet.columns(table)
            ):
                scope = covering(cells[name], column) or column
                rows = cells[name].get(scope, [])
                text = text_of(scope, rows) if rows else ""
                said = _receipt(_answer(game, name, column) if rows else None)
                notes = (f["message"] for row in rows for f in row["findings"] if f["severity"] != "error")
                said["says"] = "\n".join(dict.fromkeys([said["says"], *notes])).strip()
                found[name, column] = said | {"text": text, "source": address(name, *scope)}
                found[name, column]["marks"] = "warning" * any(row["status"] == "inferred" for row in rows)
        return found

    return cached(draft, _cells, build)


def _answer(game: Game, terrain: str, column: Scope) -> Answer | None:
    if column.table == "combat":
        unit = find_attacker(game, column.unit if column.unit in subjects(game) else None)
    else:
        # Beside a unit that only a cell names, the calculator has no name for all the others.
        unit = find_unit(game, column.unit) if column.unit else Heading(None, None, (), frozenset())
    return answer(column.table, game, terrain, unit, find_weather(game, column.weather))


def _receipt(found: Answer | None) -> dict[str, str]:
    """The calculator's answer in a line, and its cost where that is not the printed figure."""
    if found is None:
        return {"says": "", "answer": "", "result": ""}
    steps = [f"{step.label} {step.shown}" for step in found.receipt.steps if step.shown]
    says = ("" if found.cost is None else "Costs ") + found.result
    says += f" ({'; '.join(steps)})" if len(steps) > 1 else ""
    cost = found.cost
    printed = any(row["kind"] == "cost" and row["value"] == cost and row["primary"] for row in found.rows)
    result = "" if cost is None or printed else f"={figure(cost)}"
    if found.receipt.outcome == "prohibited" and all(row["kind"] != "prohibited" for row in found.rows):
        reasons = [step.remark for step in found.receipt.steps if step.shown == "prohibited" and step.remark]
        says, result = " ".join([says, *reasons]), "=P"
    return {"says": says, "answer": found.result, "result": result}


def _name(terrain: Row, before: dict[str, Row]) -> dict[str, str]:
    says = f"Class {terrain['terrain_class'].replace('_', ' ')}, placed as {terrain['placement']}."
    return {
        "text": terrain["terrain"],
        "result": with_marks("", listed(terrain["marks"])).strip(),
        "says": says,
        "marks": "" if terrain["terrain"] in before else "changed",
    }


def _compared(cell: dict[str, Any], was: dict[str, Any] | None) -> dict[str, str]:
    shown = {key: cell[key] for key in ("text", "result", "says", "marks")}
    if cell["text"] != (was["text"] if was else ""):
        before = f"“{was['text']}”" if was and was["text"] else "empty"
        before += f", which came to {was['answer']}" if was and was["result"] else ""
        says = f"{cell['says']}\nAt the start it was {before}.".strip()
        return shown | {"marks": f"{cell['marks']} changed", "says": says}
    if was and cell["answer"] != was["answer"]:
        says = f"{cell['says']}\nAt the start it came to {was['answer']}."
        return shown | {"marks": f"{cell['marks']} moved", "says": says}
    return shown


def _marked(cell: dict[str, str], findings: list[Row]) -> dict[str, str]:
    grave = [finding["severity"] for finding in findings if finding["severity"] != "note"]
    said = "\n".join(
        dict.fromkeys([*cell["says"].splitlines(), *(finding["message"] for finding in findings)])
    )
    return cell | {
        "marks": " ".join(dict.fromkeys([*cell["marks"].split(), *grave[:1]])),
        "says": said.strip(),
    }
