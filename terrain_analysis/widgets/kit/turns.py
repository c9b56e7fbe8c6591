"""Lets one callback run at a time.

JupyterLab sends the messages of different controls to different threads of the kernel. Unchecked, a choice
made during a redraw would be lost, and the old figures would stand under it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock

# One for all widgets, since they hold one another and share their Charts and matplotlib's settings.
_TURN = RLock()


@contextmanager
def in_turn() -> Iterator[None]:
    """Wait until no other callback runs. Also works as a decorator; ``guard`` and ``refresh`` include it."""
    with _TURN:
        yield
