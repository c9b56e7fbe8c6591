"""The list of what ``ta.check`` finds in the draft."""

from collections import Counter
from collections.abc import Callable
from html import escape

import ipywidgets as w

from terrain_analysis.model.phrases import counted
from terrain_analysis.model.schema import Row
from terrain_analysis.widgets import kit


class Checks:
    """A click on a finding gives it to ``go``."""

    def __init__(self, go: Callable[[Row], None]) -> None:
        self._go, self._findings = go, list[Row]()
        self._tally, self._list = w.HTML(), kit.Clickable().add_class("ta-checks")
        self._list.observe(self._picked, "picked")
        self.box = kit.stack(self._tally, self._list)

    def show(self, findings: list[Row]) -> None:
        self._findings = findings
        counts = Counter(finding["severity"] for finding in findings)
        tally = ", ".join(counted(count, severity) for severity, count in counts.items())
        self._tally.value = f"<h4>Checks: {tally or 'nothing found'}</h4>"
        lines = (
            f'<div class="{row["severity"]}" data-key="{number}" tabindex="0">'
            f"<b>{row['severity']}</b>{escape(row['message'])}</div>"
            for number, row in enumerate(findings)
        )
        self._list.value = (
            "".join(lines) or '<div class="fine">The checks have no query about this chart.</div>'
        )

    @kit.in_turn()
    def _picked(self, _: object) -> None:
        if key := self._list.picked:
            self._list.picked = ""  # so that the same finding can be clicked again
            for finding in self._findings[int(key) :][:1]:
                self._go(finding)
