"""A line such as "During mud turns:" limits the loose lines under it."""

from terrain_analysis.notation.sentences.notes import BULLET, Note
from terrain_analysis.notation.sentences.tokens import Senses, Token, has, is_all, tagged

_LONGEST_BARE_HEADING = 6
_CASE = "(sky|troop|state|variant)"
_ONLY_A_CASE = f"(in|if|for|at|all|a|and|or|comma|sky_grade|grade|units|season|{_CASE})+"
_SUBJECT = "(effect|label|move|cost|only|colon)*"
_NAMES_ITS_OWN = "^(in|if|for)? sky_grade? sky season* (colon|comma)"


def set_subheadings(notes: list[Note], lexicons: tuple[Senses, ...]) -> None:
    """Nothing records the blank line that may end a list, so only its bullets make its extent sure."""
    case: list[list[Token]] = []
    heading, listed = "", list[Note]()
    for note in notes:
        if not note.is_loose or note.is_title or (listed and _is_item(listed[0]) and not _is_item(note)):
            case = []
        if note.is_loose and not note.key and (note.text.endswith(":") or _is_bare_case(note, lexicons)):
            heading, case, listed = note.text, case_of(note.text, lexicons), []
        elif case and has(_NAMES_ITS_OWN, _words(note.text, lexicons)):
            case = []
        elif case:
            note.subheading = case
            note.is_surely_under_it = _is_item(note) or (heading.endswith(":") and not listed)
            listed.append(note)


def without_bullet(text: str) -> str:
    return text[bullet.end() :] if (bullet := BULLET.match(text)) else text


def _is_item(note: Note) -> bool:
    return bool(note.key or BULLET.match(note.text))


def _words(text: str, lexicons: tuple[Senses, ...]) -> list[Token]:
    return [each[0] for each in tagged(text, *lexicons)]


def _is_bare_case(note: Note, lexicons: tuple[Senses, ...]) -> bool:
    if note.is_title or len(note.text.split()) > _LONGEST_BARE_HEADING:
        return False
    words = _words(note.text, lexicons)
    return has(_CASE, words) and is_all(_ONLY_A_CASE + _SUBJECT, words)


def case_of(heading: str, lexicons: tuple[Senses, ...]) -> list[list[Token]]:
    """The words to put before each sentence under it. "Mud effects" gives "Mud:", and "Notes:" nothing."""
    senses = tagged(heading, *lexicons)
    words = [each[0] for each in senses]
    # Under "Cavalry pays double if:" stand conditions, and no rules.
    if not has(f"{_CASE}|. units|^(in|if|place|route)", words) or has("factor|signed|n mp", words):
        return []
    while is_all(_SUBJECT, senses[-1][:1]):
        senses.pop()
    return [*senses, [Token("colon")]]
