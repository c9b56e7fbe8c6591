"""Counts and lists, as a sentence has them."""

from collections.abc import Sequence


def counted(count: int, noun: str) -> str:
    """``1 turn``, or ``1,200 hexes``."""
    return f"{count:,} {noun}{'' if count == 1 else 'es' if noun.endswith('x') else 's'}"


def in_words(names: Sequence[str], most: int = 6, *, comma: str = ", ") -> str:
    """``a, b and c``, or ``a, b and 7 more``. Only a plain comma gives way to "and"."""
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1} more"]
    last = " and " if comma == ", " else comma
    return last.join(filter(None, [comma.join(names[:-1]), *names[-1:]]))


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
