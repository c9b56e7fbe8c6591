"""Whether words that were not understood may bear on a cost or a modifier."""

from itertools import pairwise

from terrain_analysis.notation.sentences.tokens import Token, has, spans

_PRICE = "pay|cost|mp|allowance|rate|speed|penalty|offroad|hint"
_ACCESS = (
    "closed (?!to attacker)|(cannot|not|only|may|must|need|without|open) .* move"
    "|move .* (only|without|need)|confined"
)
_MOVES_BESIDE_A_TOPIC = (
    "closed|(cannot|must|need|may only) .* move|only .* may move"
    "|move .* (factor|more|extra|only)|treat .? as place"
)
_ANY_TOPIC = "topic|tracing|firing|state|stop"
_CHANGE = "n|signed|factor|more|less|extra|increase|reduce|free|ignore|ignored|cancel|treat|as|become|stop"
_COMBAT = "shift|shifted|drm|attacker|defender|combat|strength"
# The topic is the sentence's subject, or its stated purpose.
_ABOUT_A_TOPIC = (
    "^(a|all|not|here|grade|troop)* blocks? topic"
    "|(?<!except|not) (for|if|to) a? topic+ (purposes|$|comma|colon)"
    "|(cost|closed) (for|to) topic|purposes of topic|if topic topic"
)
_SECOND_CLAUSE = f"troop pay|(and|but|or|comma) .* ({_PRICE}|move|closed|not troop|treat|factor)"


def tables_borne_on(senses: list[list[Token]], *, marked: bool) -> set[str]:
    """``marked`` words bear on their mark's cells, unless they are plainly about something else.

    Other words must show that they do. "either" stands for the table that the mark is in.
    """
    words = [_telling(each) for each in senses]
    on_topic = has(_ANY_TOPIC, words)
    if not marked and has("means|may move at_least? n hex", words):
        return set()  # It explains the notation, or grants a minimum move.
    is_traced = has("(if|for|to) tracing", words) and not has("and|but|or", words)
    if is_traced or (has(_ABOUT_A_TOPIC, words) and not has(_SECOND_CLAUSE, words)):
        return set()
    moves = has(f"{_PRICE}|{_ACCESS}", words)
    changes = has(_CHANGE, words)
    if on_topic:
        fights = has(
            "shifted|(n|signed) (to|in|more|extra)? (shift|drm)|(attacker|defender) .? factor", words
        )
        moves = has(f"{_PRICE}|{_MOVES_BESIDE_A_TOPIC}", words)
    else:
        fights = has(f"{_COMBAT}|(benefit|effect) .* cumulative|best|cumulative|not benefit from", words)
        fights = fights and (marked or changes or has("cumulative|best|cannot|closed|benefit", words))
        unnamed_change = changes and has("sky", words) and has("place|route|move|hex|factor", words)
        moves = moves or (not fights and (unnamed_change or (has("move", words) and (marked or changes))))
    if on_topic:
        fights = fights or (
            has("firing", words) and has("n|signed|factor", words) and not has("topic", words)
        )
        # The topic may be only in a side clause: "..., except in a retreat".
        cuts = [-1, *(start for start, _ in spans("comma|and|but|except", words)), len(words)]
        for clause in (words[start + 1 : end] for start, end in pairwise(cuts)):
            if not has(_ANY_TOPIC, clause) and has(
                "not troop|treat|as a? place|factor|ignore|ignored|free|shifted|signed", clause
            ):
                fights = fights or has(_COMBAT, clause) or (marked and has("factor", clause))
                moves = moves or (marked and not has(_COMBAT, clause)) or has("treat|as a? place", clause)
    found = {table for table, holds in (("movement", moves), ("combat", fights)) if holds}
    if marked:
        return found or (set() if on_topic or not words else {"either"})
    return found


def _telling(senses: list[Token]) -> Token:
    """Of a word's senses, the one that says most about the sentence's subject."""
    return next((sense for sense in senses if sense.role in ("topic", "sky", "hint")), senses[0])


def is_aside(words: list[Token], after: list[Token] | None) -> bool:
    """Whether a clause beside a rule is about something else: "and block line of sight".

    ``after`` is the rest of the sentence, for a clause that opens it.
    """
    if after is None:
        stands_apart = has(
            "^comma? (and|but) (be|become|blocks|cannot|not|may|have|must|add not|topic)", words
        )
    else:
        # The rest must not be about the topic too, as in "Supply is traced here and costs 2".
        has_subject = has("^topic", words) and has("^comma? (and|but) (move cost)? who", after)
        stands_apart = has("^comma? (and|but)", after) and (
            has_subject or has("^(here? blocks|not topic)", words)
        )
    bears = f"{_PRICE}|{_COMBAT}|move|closed|if|except|only|weather|who (?!$)"
    return stands_apart and has("topic|firing|blocks|(be|become) who$", words) and not has(bears, words)
