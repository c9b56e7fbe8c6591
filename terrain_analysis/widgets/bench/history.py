"""The workbench's drafts: what can be undone, what is saved, and what a reload must bring back."""

import json
from dataclasses import dataclass

from terrain_analysis.drafting import Draft
from terrain_analysis.drafting import draft as start_draft
from terrain_analysis.model.charts import Charts, from_tables, rows
from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.schema import SCHEMAS

_MOST_UNDONE = 200
_FORMAT = 1


@dataclass(eq=False)
class Work:
    """What the drafts between one start and the next have in common."""

    start: Draft
    """What the changes are counted from."""
    saved: Draft
    """The draft as it was last saved, or else as it began. Save replaces no other version unasked."""


class History:
    def __init__(self, first: Draft) -> None:
        self._steps, self._at = [(first, Work(first, first))], 0

    @property
    def draft(self) -> Draft:
        return self._steps[self._at][0]

    @property
    def work(self) -> Work:
        return self._steps[self._at][1]

    @property
    def is_unsaved(self) -> bool:
        return self.draft != self.work.saved

    def can_step(self, by: int) -> bool:
        return 0 <= self._at + by < len(self._steps)

    def step(self, by: int) -> None:
        """-1 undoes, and 1 redoes."""
        self._at += by if self.can_step(by) else 0

    def record(self, draft: Draft) -> None:
        if draft != self.draft:
            self._push(draft, self.work)

    def begin(self, first: Draft) -> None:
        self._push(first, Work(first, first))

    def to_bytes(self) -> bytes:
        drafts = {"draft": self.draft, "start": self.work.start, "saved": self.work.saved}
        tables = {role: {name: rows(each, name) for name in SCHEMAS} for role, each in drafts.items()}
        return json.dumps({"format": _FORMAT, **tables}).encode()

    def resume(self, content: bytes) -> None:
        """Go on with what ``to_bytes`` gave. Undo leads to its saved version."""
        try:
            kept = json.loads(content)
            draft, start, saved = (
                start_draft(from_tables(kept[role]["games"][0]["game"], kept[role]))
                for role in ("draft", "start", "saved")
            )
        except (ValueError, LookupError, TypeError) as error:
            raise ChartError("The copy of the unsaved draft is damaged, so it was not opened.") from error
        self._push(saved, Work(start, saved))
        self.record(draft)

    def _push(self, draft: Draft, work: Work) -> None:
        self._steps = [*self._steps[: self._at + 1], (draft, work)][-_MOST_UNDONE:]
        self._at = len(self._steps) - 1


def is_same_version(saved: Charts, draft: Draft) -> bool:
    """Whether opening the saved game would give this draft."""
    return saved == draft or start_draft(saved) == draft
