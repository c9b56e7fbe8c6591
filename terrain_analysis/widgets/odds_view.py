"""The calculator's attack: its chance of success, and that chance at every column of the results table."""

from html import escape

import ipywidgets as w

from terrain_analysis.model.dice_tables.results import ResultsTable
from terrain_analysis.model.errors import ChartError
from terrain_analysis.rules.combat import find_attacker
from terrain_analysis.rules.game import game_of
from terrain_analysis.rules.odds import Odds, odds, percent, table_for, why_no_table
from terrain_analysis.widgets import kit
from terrain_analysis.widgets.receipts import Question, card, cards

_BAR = '<div style="height:9px;border-radius:2px;width:{share:.1%};min-width:1px;background:{colour}"></div>'
_COLOURS = ("var(--jp-brand-color1)", "var(--jp-border-color1)")


class OddsView:
    def __init__(self) -> None:
        self._ratio = kit.text("Attack", placeholder="3:1", continuous_update=False)
        self._success = kit.pick_many("Success", rows=4)
        self._row = kit.pick_one("Row of headings").add_class("ta-narrow")
        self._about, self._cards = w.HTML(), w.HTML()
        self._table: ResultsTable | None = None
        self.controls = (self._ratio, self._success, self._row)
        self._panel = kit.panel(
            kit.row(
                self._ratio.add_class("ta-narrow"),
                self._success.add_class("ta-narrow"),
                self._row,
                self._about,
            )
        )
        self.box = kit.stack(self._panel, self._cards)

    def show(self, fight: Question | None, variable: str) -> list[Question]:
        """Draw the attack against this defence, and give the question if it could be asked."""
        kit.show(self.box, fight)
        if fight is None:
            self._cards.value = ""
            return []
        subject = find_attacker(game_of(fight.game), fight.options["unit"], by_class=True).printed
        table = table_for(fight.game, None, None, subject)
        kit.show(self._panel, table is not None)
        if table is None:
            self._cards.value = kit.hint(f"There are no odds to show. {why_no_table(fight.game, subject)}")
            return []
        if table != self._table:
            self._offer(table)
        success = None if set(self._success.value) == set(table.success) else list(self._success.value)
        ratio = self._ratio.value.strip() or self._ratio.placeholder
        attack = Question(
            fight.game,
            "odds",
            fight.terrain,
            {"ratio": ratio, **fight.options, "success": success, "row": self._row.value},
        )
        # A slip in these two boxes must not hide the results, because the boxes are among them.
        try:
            if success == []:
                raise ChartError("Pick at least one result that counts as a success.")
            self._cards.value = cards(
                [attack.card(variable), card("At every column", _by_column(attack, table))]
            )
        except ChartError:
            said = (
                f"Type an attack such as {self._ratio.placeholder}."
                if success != []
                else "Pick a result as success."
            )
            self._cards.value = f'<div class="ta-message warning" role="status">{escape(said)}</div>'
            return []
        return [attack]

    def _offer(self, table: ResultsTable) -> None:
        self._table, columns = table, _columns(table, None)
        self._success.options = self._row.options = []
        kit.offer(self._row, [("by the terrain", None), *((name, name) for name in table.terrains)])
        kit.show(self._row, table.terrains)
        legend = table.legend
        named = [(f"{name}: {legend[name]}" if name in legend else name, name) for name in table.outcomes]
        kit.offer(self._success, named, otherwise=table.success)
        self._ratio.value = self._ratio.placeholder = (
            "3:1" if table.measures == "odds" else columns[len(columns) // 2]
        )
        self._about.value = kit.hint(
            f"The attack is before terrain. Pick the results that count as success. {kit.SEVERAL}"
        )


def _columns(table: ResultsTable, row: str | None) -> list[str]:
    """With a row of headings for each terrain, and none picked, the middle one gives the attacks to try."""
    return table.columns(row or (table.terrains[len(table.terrains) // 2] if table.terrains else None))


def _by_column(attack: Question, table: ResultsTable) -> str:
    """Bars for this step, each over a grey one for clear ground."""
    clear = game_of(attack.game).facts["clear_terrain"]
    steps = [attack.terrain, *([[clear]] if clear and [clear] != attack.terrain else [])]
    lines = []
    for column in _columns(table, attack.options["row"]):
        try:
            fights = [odds(attack.game, step, **attack.options | {"ratio": column}) for step in steps]
        except ChartError:
            continue  # A heading such as "Auto" is no strength to attack with.
        bars = "".join(
            _BAR.format(share=float(fight.success or 0), colour=colour)
            for fight, colour in zip(fights, _COLOURS, strict=False)
        )
        figures = "".join(f'<td class="figure">{_chance(fight)}</td>' for fight in fights)
        lines.append(
            f'<tr><td class="figure">{escape(column)}</td>{figures}<td style="width:60%">{bars}</td></tr>'
        )
    names = ["Attack", "Here", *([escape(game_of(attack.game).label(clear))] if steps[1:] else [])]
    head = "".join(f'<th class="figure">{name}</th>' for name in names)
    return f'<table class="ta-table"><tr>{head}<th></th></tr>{"".join(lines)}</table>'


def _chance(fight: Odds) -> str:
    if fight.success is None:
        return "no attack" if fight.outcome == "prohibited" else "–"
    return percent(fight.success)
