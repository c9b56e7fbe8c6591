"""The one error and the one warning that users meet."""

from collections.abc import Iterable
from difflib import get_close_matches

_MOST_LISTED = 30


class ChartError(ValueError):
    """Something that the user can put right. The message names the place and the remedy."""


class ChartWarning(UserWarning):
    """A chart was read, but not all of it. ``Charts.findings`` has the details."""


def no_such(what: str, asked: object, valid: Iterable[str], where: str = "") -> ChartError:
    """The error for a name that is not there, with the nearest names and, if they are few, all of them."""
    names = {name.casefold(): name for name in valid}
    word = str(asked).casefold()
    near = [name for name in names if word and word in name][:3]
    near += [name for name in get_close_matches(word, names, n=4, cutoff=0.6) if name not in near]
    message = f"There is no {what} {asked!r}{f' in {where}' if where else ''}."
    if not names:
        return ChartError(f"{message} It has none; leave the {what} out.")
    if near:
        message += f" Nearest: {', '.join(names[name] for name in near)}."
    if not near or len(names) <= _MOST_LISTED:
        listed = ", ".join(list(names.values())[:_MOST_LISTED])
        more = len(names) - _MOST_LISTED
        message += f" Valid: {listed}{f', and {more} more' if more > 0 else ''}."
    return ChartError(message)
