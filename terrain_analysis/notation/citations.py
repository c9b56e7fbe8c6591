"""Footnotes that a text points at in words, such as "see notes 1 and 2", and not with a mark."""

import re
from collections.abc import Container

_KEY = r"[(\[]?(?:\d{1,2}|[^\W\d_])[)\]]?(?![\w]|\.\d)"
_KEYS = rf"{_KEY}(?:(?:[ ,&]|\band\b)+{_KEY})*"
_CITATION = re.compile(rf"\b(?:(?:foot)?notes? ?#?|see (?=[(\[]))({_KEYS})", re.IGNORECASE)


def cited_in(text: str, footnotes: Container[str | None]) -> list[str]:
    return _known(" ".join(_CITATION.findall(text)), footnotes)


def listed_in(text: str, footnotes: Container[str | None]) -> list[str]:
    """For a cell of a Notes column, where "a, c" needs no other word."""
    return _known(text, footnotes) if re.fullmatch(_KEYS, text) else cited_in(text, footnotes)


def _known(keys: str, footnotes: Container[str | None]) -> list[str]:
    return list(dict.fromkeys(key for key in re.findall(r"\w+", keys) if key in footnotes))
