"""Corrections made before, for a chart that looks like this one. They are offered, and never applied."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from terrain_analysis.model.charts import rows
from terrain_analysis.model.names import fold
from terrain_analysis.model.profile import Profile
from terrain_analysis.widgets import kit
from terrain_analysis.widgets.importing.steps import Step, pieces

# Of the worded cells of two charts together. Editions of one game share most, and two games about a fifth.
_LEAST_SHARED = 0.5


class Offer(NamedTuple):
    words: str
    profile: Profile


def earlier_corrections(steps: Sequence[Step]) -> Offer | None:
    """Those of the likeliest chart, saved or read just before, until this one gets corrections of its own."""
    step, folder = steps[-1], kit.working_folder()
    if any(step.profile.sections.values()):
        return None
    own = _words(piece.text for piece in pieces(step.document))

    def shared(texts: Iterable[str | None]) -> float:
        other = _words(texts)
        return len(own & other) / max(len(own | other), 1)

    saved, offers = folder.games(), []
    for before in [each for each in steps if each.opened is not step.opened][-1:]:
        words = f"You have just corrected {before.name}, which looks like this chart."
        offers.append((shared(piece.text for piece in pieces(before.opened.document)), words, before.profile))
    for game in folder.profiles():
        texts = [cell["text"] for cell in rows(saved[game], "cells")] if game in saved else []
        likeness = 1 if game == step.name else shared(texts)
        if likeness >= _LEAST_SHARED and (profile := folder.profile(game)):
            like = "" if game == step.name else ", which looks like this chart"
            offers.append((likeness, f"Corrections are saved for {game}{like}.", profile))
    fitting = [each for each in offers if each[0] >= _LEAST_SHARED and any(each[2].sections.values())]
    return Offer(*max(fitting, key=lambda each: each[0])[1:]) if fitting else None


def _words(texts: Iterable[str | None]) -> set[str]:
    return {fold(text) for text in texts if text and any(map(str.isalpha, text))}
