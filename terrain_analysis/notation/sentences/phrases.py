"""Joins a sentence's words into figures and noun phrases."""

from fractions import Fraction

from terrain_analysis.notation.sentences.clause import Place, Who
from terrain_analysis.notation.sentences.tokens import Token, rewrite, spans, value_of

_ONE = Fraction(1)
_NOT_NAMES = ("ing", "ed", "ly")


def join_phrases(words: list[Token]) -> list[Token]:
    """Each who, weather, place and route of the result has a tuple for its value, so that lists can merge."""
    tokens = list(words)
    rewrite(
        tokens,
        "^(?P<it>(season effect?|label) colon|except colon (?=.* "
        "(pay|cost|may|n|signed|treat|ignore|factor)))",
        None,
    )
    rewrite(tokens, "comma (?P<it>or) (n|signed|factor|shifted)", None)
    rewrite(
        tokens,
        "on_top (all|other|other_terrain|usual|cost|here|hex|of|in|for|move|mp)*(?=$|if|comma)",
        "on_top",
    )
    for start, _ in reversed(list(spans("(?<=n|mp) exceed", tokens))):
        tokens[start : start + 1] = [Token("more"), Token("than")]
    rewrite(
        tokens, "comma? (except|comma not) (for|in|if) a? (tracing|topic)+ ((or|and) topic)* purposes?$", None
    )
    _figures(tokens)
    _weathers(tokens)
    _places(tokens)
    _units(tokens)
    return tokens


def _figures(tokens: list[Token]) -> None:
    rewrite(tokens, "n and n (?=mp|times)", _mixed_number)
    rewrite(tokens, "(?P<it>factor of? a) mp", "n")
    rewrite(
        tokens,
        "(?P<it>a) (more|extra|further)? (mp|left? shift) (?!penalty)",
        lambda _: Token("n", "a", _ONE),
    )
    rewrite(tokens, "(?P<it>a) (hex|hexside)", lambda old: Token("all", old[0].text))
    rewrite(tokens, "a", None)
    rewrite(tokens, "plus n", "signed")
    rewrite(tokens, "minus n|^less n", lambda old: Token("signed", "", -old[1].value))
    rewrite(tokens, "n times|times n|multiply by n", "factor")
    rewrite(tokens, "divide by n", lambda old: Token("factor", "", 1 / old[2].value if old[2].value else 0))
    rewrite(
        tokens, "signed percent|n percent (more|extra)|increase by n percent", lambda old: _percent(old, 1)
    )
    rewrite(tokens, "n percent less|reduce by n percent", lambda old: _percent(old, -1))
    rewrite(tokens, "n percent", lambda old: Token("factor", "", old[0].value / 100))


def _mixed_number(old: list[Token]) -> Token:
    whole, part = old[0].value, old[2].value
    return Token("n", "", whole + part) if part < 1 <= whole else Token("word", "and")


def _percent(old: list[Token], sign: int) -> Token:
    return Token("factor", "", 1 + sign * value_of(old, "n", "signed") / 100)


def _weathers(tokens: list[Token]) -> None:
    def named(old: list[Token]) -> Token:
        words = [token.value for token in old if token.role in ("sky", "sky_grade")]
        return Token("weather", "", (" ".join([words[0], *map(str.lower, words[1:])]),))

    rewrite(tokens, "(?P<it>season (be|of)) sky", None)
    rewrite(tokens, "all? sky_grade? sky season* (be? in_effect|(?<=season) apply)?", named)
    rewrite(tokens, "(?P<it>non) weather", "except")


def _places(tokens: list[Token]) -> None:
    for role in ("place", "route"):
        rewrite(tokens, f"(?P<it>per|for all) {role}", "in")
        rewrite(tokens, f"(all|here)? {role} (hex|hexside)*", role)
    rewrite(tokens, "(of|for|to|in)? all? non route", "offroad")
    rewrite(tokens, "(in|for)? all other_terrain|(in|for) all other hex", lambda _: Token("elsewhere"))
    rewrite(tokens, "(?P<it>non) place", "except")
    tokens[:] = [
        token._replace(value=(token.value,)) if isinstance(token.value, Place) else token for token in tokens
    ]
    rewrite(tokens, "regardless all? (other_terrain|hex|place) cost?", None)
    rewrite(tokens, "in place (?P<it>(here|they)? move)$", None)
    rewrite(tokens, "(per|or|for all) (hex|hexside) move?", "each")
    rewrite(tokens, "(n|signed|mp|more|less|extra) (?P<it>all (hex|hexside) move?)", "each")
    # A figure before "hex" counts hexes, so that word stays, and no pattern takes it.
    rewrite(tokens, "(?<!n)(?<!hex) (here|all)* (hex|hexside)+ (of here hex)?", _here)


def _here(old: list[Token]) -> Token:
    return Token("here", "hexside" if old[-1].role == "hexside" else "")


def _units(tokens: list[Token]) -> None:
    for pattern in (
        "(^|comma|semi|colon|and|but|to|for|all|only|except) (?P<it>word) (units|troop)",
        "(?:^|(?<=comma|semi|colon|but|only|and)) (?P<it>word) (?=((comma|and) (word|troop))* "
        "(pay|may|cannot))",
        "(closed (to|for)|(n|signed|mp) for) (?P<it>word) ($|comma|semi|in)",
    ):
        for start, _ in list(spans(pattern, tokens)):
            word = tokens[start].text
            is_adjective = pattern.endswith("troop)")
            if tokens[start - 1].role == "for" and not (is_adjective or word.istitle()):
                continue  # "3 for crossings"
            if word.isalpha() and not word.endswith(_NOT_NAMES) and (is_adjective or word.endswith("s")):
                tokens[start] = Token("stranger" if is_adjective else "troop", word)
    rewrite(tokens, "(?P<it>units (in|includes)) troop", None)
    rewrite(
        tokens,
        "(in|if|with|use) (units|they|here)? be? in? (?P<it>state) season?(?!units|troop|grade)",
        "case",
    )
    rewrite(tokens, "(units|troop) (?P<it>state) (?!units|troop|grade)", "case")
    rewrite(tokens, "(than|troop and) (?P<it>all? other) (?=grade* troop)", None)
    rewrite(tokens, "all? other (units|ground_units)*", "other")
    modifiers = "(state|grade|stranger|troop)"
    rewrite(tokens, f"all? (non? {modifiers}* (troop|state|units|ground_units) units*)", _who)
    rewrite(tokens, "(closed|open) (to|for) (?P<it>all) (?!move)", lambda _: Token("who", "", (Who(),)))


def _who(old: list[Token]) -> Token:
    roles = {token.role for token in old}
    who = Who(
        " ".join(token.text for token in old if token.role in ("grade", "stranger", "troop")),
        tuple(token.value for token in old if token.role == "state"),
        negated="non" in roles,
        on_ground="ground_units" in roles,
        guessed="stranger" in roles,
    )
    return Token("who", "", (who,))
