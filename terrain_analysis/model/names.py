"""How a name that somebody types is matched to a name that a chart prints."""

import re
import unicodedata
from functools import lru_cache

_PARENTHESIS = re.compile(r"\s*[(\[][^()\[\]]*[)\]]")
_ALTERNATIVE = re.compile(r"\s+(?:or|and|ou|et|oder|und|o|y)\s+|[/,&()]", re.IGNORECASE)


@lru_cache(maxsize=65536)
def fold(name: str) -> str:
    """The name without case, accents and punctuation: ``Forêt-Noire`` is ``foret noire``."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W_]+|[<>]", plain.casefold())) or name.strip()


def bare(name: str) -> str:
    """The name without its parentheses: ``Dot (Medium) City`` is ``Dot City``."""
    return _PARENTHESIS.sub("", name).strip() or name


def alternatives(heading: str) -> list[str]:
    """Each name in a heading: ``Winter (Snow)`` has Winter and Snow."""
    return [part.strip() for part in _ALTERNATIVE.split(heading) if part.strip()] or [heading]


def listed(text: str | None) -> list[str]:
    """The items of a column that holds several, such as ``marks`` or ``condition``."""
    return [item.strip() for item in text.split(",") if item.strip()] if text else []
