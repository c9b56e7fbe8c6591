"""Reads one clause: takes out who, where, when and the exceptions, and leaves the rest to ``actions``."""

from dataclasses import replace
from itertools import pairwise
from typing import Any

from terrain_analysis.notation.sentences.actions import read_action
from terrain_analysis.notation.sentences.clause import ON_ROAD, Clause, Scope, Who
from terrain_analysis.notation.sentences.tokens import Token, has, is_all, rewrite, spans, value_of

_LIST = "(comma|and|or)+"
_BY_ROUTE = (
    "if (who|they|here)? be? move? here? (by|in|use|at|with)? route (move here?)? (rate|move)?"
    "|(by use|by|use|at|in|with) route move?"
)
_IN_WEATHER = "(in|if|for|at|with)+ (here be?)? be? in? weather"
_PARTS = {"who": "whos", "weather": "weathers", "place": "places", "by_route": "routes", "case": "conditions"}
_OPENINGS = {
    "weathers": "^(in|if|for|at|with)* (here be?)? weather",
    "routes": "^(by|in|if move (by|in)) route",
    "places": "^(in place|place colon)",
    "whos": "^(for who|who colon)",
}
_NO_RULE = "|".join(
    (
        "word|topic|firing|tracing|hint|see|blocks",
        # The "Mountain" of "Mountain units", "Mountain pay" and "closed to Mountain" is no terrain.
        "(?<!in|comma|and|or) place (comma? who|pay|cannot (?!be))|^place (comma place)* comma who",
        "(?<!cost|effect|rate|apply|as|become|move) (to|for) place",
        # "Is" means something in "a unit that pays 1 is in the open" and "may not stay here".
        "(n|mp) be in place|if who be in here|use to pay|move from here"
        "|cannot be (?!move|use|attacker|shift|exceed)",
        # The "not" of "terrain that is not clear" denies no cost.
        "be not (place|route|who)",
        # A unit is what is lost in "loses its formation".
        "(ignore|cancel|lose|have|need|add) who (?!cost|rate|shift|effect|benefit)|^who be? ignored",
    )
)
_NEED_NO_ONLY = ("set", "add", "signed", "multiply", "once", "ignore")
_ANY_CASE = "(who|in_weather|weather|by_route|route|place|case)"


def read_clause(words: list[Token]) -> Clause | None:
    """None unless every word has its place."""
    tokens = list(words)
    if has(_NO_RULE, tokens):
        return None
    more_roles = {"hexside"} if Token("here", "hexside") in tokens else set()
    if any(token.role == "move" and "cross" in token.text.lower() for token in tokens):
        more_roles.add("cross")
    clause = Clause(roles=frozenset({token.role for token in tokens} | more_roles))
    rewrite(tokens, "^(comma|colon|which|otherwise|but|and)+|(comma|colon|otherwise)+$", None)
    _merge_lists(tokens)
    if has("^except (for|to)? who (?!comma|colon|$|in|if|by|weather)", tokens):
        return None  # It is unclear where the list of exceptions ends.
    clause.fronted = frozenset(part for part, opening in _OPENINGS.items() if has(opening, tokens))
    _take_limits(tokens, clause)
    _weather_as_a_time(tokens)
    if has("cannot|closed|only|need", tokens) and rewrite(
        tokens, "(?<=move) in? or attacker|attacker in? or (?=move)", None
    ):
        clause.roles |= {"or_attack"}
    _mark_borrowed_figures(tokens)
    _take_starting_figure(tokens, clause)
    if _is_exemption(tokens, clause):
        return clause
    rewrite(
        tokens,
        "(if|in|to) (be? move)? offroad|(of|for|to|in) all? offroad"
        "|(?<=here) (move offroad|not move by route)",
        "offroad",
    )
    if rewrite(tokens, "offroad", None):
        clause.exceptions.append(ON_ROAD)
    _mark_cases(tokens)
    if has("against", tokens):
        clause.roles |= {"against"}
    if not _take_exceptions(tokens, clause):
        return None
    if has("(?<!move) in place", tokens):
        clause.roles |= {"in_place"}
        if has("route", tokens):
            clause.beside = value_of(rewrite(tokens, "in place", None), "place")
    only = _take_only(tokens)
    scope = _take_scope(tokens)
    if scope is None:
        return None
    clause.scope = scope
    rewrite(tokens, "(for|to)? other|elsewhere", None)
    return clause if _finish(tokens, only, clause) else None


def _merge_lists(tokens: list[Token]) -> None:
    def merged(old: list[Token]) -> Token:
        members = [token for token in old if isinstance(token.value, tuple)]
        role = "place" if has("place", members) else members[0].role
        return Token(role, "", tuple(value for token in members for value in token.value))

    rewrite(
        tokens,
        "move in? (or|and) leave in?|leave (or|and) move|in (or|and) leave|move in? (or|and) move",
        "move",
    )
    rewrite(tokens, "in (or|and) in", "in")
    rewrite(tokens, "move move", "move")
    # The comma after an opening phrase joins no list: "Except for ski units, all units pay".
    rewrite(
        tokens,
        "^(except|in|for)+ (who|place|route) (?P<it>comma) (who|place|route) (?!comma|and|or)",
        "colon",
    )
    rewrite(tokens, "^(except|for)+ (who comma?)+ (and|or) who (?P<it>comma) who", "colon")
    rewrite(tokens, "comma? route or not route comma?", None)
    rewrite(tokens, "^(by|in|if move (by|in)) route (?P<it>comma) place", "colon")
    rewrite(tokens, f"who ({_LIST} (to|for)? who)+", merged)
    rewrite(tokens, f"weather ({_LIST} (in|if)? weather)+", merged)
    rewrite(tokens, f"route ({_LIST} (by|in|at|use)? route)+ (?!{_LIST} place)", merged)
    rewrite(tokens, f"(place|route) ({_LIST} (place|route))+", merged)


def _take_limits(tokens: list[Token], clause: Clause) -> None:
    """The small print beside a figure: its limits, rounding and table, and the figure that it replaces."""
    limit = (
        "(comma|but|and)* (to|with)? {0} (cost|pay)? (of|be|colon)? n mp? each? (?=$|comma)|comma n mp? {0}$"
    )
    if has("less|reduce|subtract|signed|factor|discount", tokens):
        clause.at_least = value_of(rewrite(tokens, limit.format("at_least"), None), "n")
    if has("(more|extra|increase|add|signed|factor) .* at_most", tokens):
        clause.at_most = value_of(rewrite(tokens, limit.format("at_most"), None), "n")
    clause.than = (
        value_of(
            rewrite(tokens, "(more|less|extra) mp? (?P<it>than (other|for|other for)? who)", None), "who"
        )
        or [None]
    )[0]
    rewrite(tokens, "than other", None)
    if has("closed|cannot", tokens):
        rewrite(tokens, "comma? even (by|in|with) route", None)
    if has("(here|each|all) .* (more|extra|signed|factor)|(add|more|extra|signed|factor) .* each", tokens):
        # A change to every hex takes in the roads already.
        rewrite(tokens, "comma? (route included|includes (by|in)? route|even (by|in) route) comma?", None)
    if has("route .* route", tokens):
        rewrite(tokens, "(comma|and)* (pay|at) usual? route (cost|rate)", None)
    for direction in ("up", "down"):
        if rewrite(tokens, f"(comma|and)* round_{direction}", None):
            clause.rounding = direction
    rewrite(
        tokens,
        "comma? instead (usual? (n|signed|shifted) mp?|usual (cost|rate)?|route (cost|rate))"
        "|comma not (n|signed) mp?$",
        None,
    )
    rewrite(tokens, "for all purposes|(for|in) (move (and|or) combat|combat (and|or) move) purposes?", None)
    for table, role in (("movement", "move"), ("combat", "combat")):
        named = f"for {role} purposes only?|for purposes of {role}|^{role} colon|(?<=effect) (in|for) {role}"
        anywhere = (
            "|(in|for) combat only?"
            if role == "combat"
            else "|(?<=place|route) for move only?(?=$|in|if|comma)"
        )
        if rewrite(tokens, named + anywhere, None):
            clause.table = table


def _weather_as_a_time(tokens: list[Token]) -> None:
    """ "Snow makes woods impassable" is "in snow, woods become impassable"."""
    if has("^weather become (place|route|here) (closed|in? (place|route))", tokens):
        weather, become, place = tokens[:3]
        tokens[: 3 + (tokens[3].role == "in")] = [Token("in"), weather, Token("colon"), place, become]


def _mark_borrowed_figures(tokens: list[Token]) -> None:
    """ "As Clear", "pay the infantry cost" and "as in dry weather" name another's figures, and no case."""
    for role, roles in (("as_place", "(place|route)"), ("as_who", "who"), ("as_weather", "weather")):
        rewrite(
            tokens,
            f"(cost|rate)? as (cost (of|for))? (for|in|if)? (here be|they be|be)? usual? {roles} "
            "(cost|rate)?",
            role,
        )
        rewrite(tokens, f"(become|treat) (to be)? {roles} (?!.* (as|as_place|as_who|as_weather))", role)
    rewrite(tokens, "(pay|use|at) (usual? place (cost|rate)|(cost|rate) (of|for) place)", "as_place")
    rewrite(tokens, "(pay|use|at) (usual? who (cost|rate|shift)|(cost|rate) (of|for) who)", "as_who")
    rewrite(tokens, "(pay|use|at) (usual? weather (cost|rate|shift)|(cost|rate) of weather)", "as_weather")
    rewrite(tokens, "(place|route|here) (?P<it>be place) (?=$|in|if|for)", "as_place")


def _take_starting_figure(tokens: list[Token], clause: Clause) -> None:
    for pattern in (
        "(?P<it>as_who|as_place) (comma|but)* (?=signed|pay? n mp? (more|less))",
        "(?<=pay) factor (?P<it>(place|who) cost|cost (of|for) (place|who))",
        "(more|less) mp? (?P<it>than (in|for)? place)",
    ):
        if found := rewrite(tokens, pattern, lambda _: Token("cost" if has("factor", tokens) else "usual")):
            clause.than = value_of(found, "as_place", "place") or value_of(found, "as_who", "who")[0]
            return


def _is_exemption(tokens: list[Token], clause: Clause) -> bool:
    """ "Ski units ignore snow" and "Mud has no effect on roads" lift what the weather does."""
    rest = list(tokens)
    lifted = rewrite(
        rest,
        "be? unaffected (by|to|from) weather (effect|penalty|cost)?"
        "|ignore (effect of)? weather (effect|penalty|cost)?"
        "|weather (have not effect|not affect) in?|(not pay|pay not|not) extra? weather (penalty|cost)",
        None,
    )
    if not lifted:
        return False
    _mark_cases(rest)
    scope = _take_scope(rest)
    if scope is None or scope.weathers or not is_all("(in? here|move|cost|comma|colon)*", rest):
        return False
    clause.action, clause.table = "exempt", "movement"
    clause.scope = replace(scope, weathers=value_of(lifted, "weather"))
    return True


def _mark_cases(tokens: list[Token]) -> None:
    def keeping(role: str, source: str) -> Any:
        return lambda old: Token(role, "", value_of(old, source))

    # The road of "may not use roads" and "no benefit from roads" is what the clause is about.
    rewrite(
        tokens,
        "((cannot|not|may) use|(benefit|effect|rate) (from|of)|cancel|ignore|lose) (?P<it>route)",
        "place",
    )
    rewrite(tokens, "if all? of? attacker (includes|have)? (?=be? who)", lambda _: Token("against"))
    rewrite(tokens, "against (?P<it>be) who", None)
    rewrite(tokens, "(?P<it>if (place|route) be) weather", lambda old: Token("if"))
    rewrite(tokens, "^(?P<it>route) (cancel|reduce (cost|here))", "by_route")
    rewrite(tokens, "(ignored|closed) (?P<it>by) weather", "in")
    rewrite(tokens, _IN_WEATHER, "in_weather")
    rewrite(
        tokens,
        "must (be|move)? (by|use|in|confined) route (to move)?|be? confined route|need route"
        "|route be need|^route only (?=for|to)",
        _only_by_route,
    )
    for at in reversed([at for at, token in enumerate(tokens) if token.role == "only_by_route"]):
        tokens[at : at + 1] = [Token("only"), tokens[at]._replace(role="by_route")]
    rewrite(tokens, _BY_ROUTE, keeping("by_route", "route"))
    rewrite(tokens, "(?P<it>without|if here be not) route", "except")
    rewrite(
        tokens,
        "(?P<it>if (who|they)? be? not move?|(?<=who) not (move (?=by_route .))?) "
        "(by_route|in_weather|weather|route)",
        "except",
    )
    rewrite(tokens, "(?P<it>(in|if|with|use) (they|here)? be? in?) case", None)
    rewrite(tokens, "(?P<it>confined) who", "only")
    rewrite(tokens, "(?P<it>comma not) (for|to|against)? (who|in_weather|by_route)", "except")
    rewrite(tokens, "^(?P<it>not apply?) ((for|to|against) who|in_weather|by_route)+$", "except")
    rewrite(tokens, "(?P<it>but) who", "except")


def _only_by_route(old: list[Token]) -> Token:
    return Token("only_by_route", "", value_of(old, "route"))


def _take_exceptions(tokens: list[Token], clause: Clause) -> bool:
    one = f"colon? (for|to|by|in|if|against)? (they be?|here be|be)? move? {_ANY_CASE} move?"
    rewrite(tokens, "except (by_route|in? route) (?P<it>and) in place", "or")
    at_the_end = f"except ({one})+ (or ({one})+)* (?=$|comma|colon|except)"
    while found := next(spans(f"comma* ({at_the_end}|except {one}) comma*", tokens), None):
        words = tokens[found[0] : found[1]]
        del tokens[found[0] : found[1]]
        cuts = [0, *(start for start, _ in spans("or", words)), len(words)]
        for start, end in pairwise(cuts):
            part = [t._replace(role="by_route") if t.role == "route" else t for t in words[start:end]]
            scope = _take_scope(part)
            if scope is None:
                return False
            if scope.whos and scope.weathers and not has("in_weather|weather", tokens):
                clause.assumptions.append("the weather is taken as part of the exception")
                clause.may_reach_further = True
            clause.exceptions.append(scope or Scope(whos=(Who(),)))
    return not has("except", tokens)


def _take_only(tokens: list[Token]) -> list[Token] | None:
    """The words that "only" picks out. They leave the clause. None where there is no such "only"."""
    rewrite(tokens, "(?P<it>only) (n|signed|factor|shifted|best)", None)
    focus = "(who|in_weather|weather|by_route|route|case)"
    for pattern in (
        f"only (may|be|open|move|use|apply|in? here|in? place|to|for|by|if|against)* (?P<it>{focus})",
        f"(?P<it>{focus}) (move|rate)? only",
    ):
        if found := next(spans(pattern, tokens), None):
            start, end = found
            picked = [t._replace(role="by_route") if t.role == "route" else t for t in tokens[start:end]]
            start -= start > 0 and tokens[start - 1].role in ("to", "for", "by", "if", "against")
            del tokens[start:end]
            return picked
    return None


def _take_scope(tokens: list[Token]) -> Scope | None:
    """None where a part is there twice, since it is then unclear which is meant."""
    rewrite(tokens, "(?P<it>in_weather)", "weather")
    rewrite(tokens, "route", "place")
    parts: dict[str, Any] = {}
    for role, before in (
        ("who", "(for|to|by|if|against|of|from)? (here be|be)?"),
        ("weather", ""),
        ("by_route", ""),
        ("case", ""),
        ("place", "(in|of|for|from|by|to|at)?"),
    ):
        found = [token.value for token in tokens if token.role == role]
        is_a_unit = role == "who" and any(who.words or not who.conditions for each in found for who in each)
        if (
            has("^(weather|comma|colon)* not who", tokens)
            and is_a_unit
            and not has("who .* (pay|cost|exceed)", tokens)
        ):
            # "No cavalry may enter" is "cavalry may not enter".
            rewrite(tokens, "(?P<it>not) who", "closed")
            rewrite(tokens, "may|be? open", None)
        rewrite(tokens, f"{before} {role}", None)
        found = [(value,) if role == "case" else value for value in found if value != (Who(),)]
        if len(found) > 1:
            return None
        parts[_PARTS[role]] = found[0] if found else ()
    return Scope(**parts)


def _finish(tokens: list[Token], only: list[Token] | None, clause: Clause) -> bool:
    limited = _take_scope(only) if only else None
    if is_all("(only|comma|colon|be|in? here|(to|for) move|move|attacker)*", tokens):
        if not _imply_action(tokens, limited, clause):
            return False
    elif not read_action(tokens, clause):
        return False
    if clause.action == "allow" and (limited or clause.exceptions):
        # What is open only in one case is prohibited in the others.
        clause.exceptions += [limited] if limited else []
        clause.action, clause.table = "prohibit" if limited else "allow", "movement"
        return bool(limited) or clause.exceptions == [ON_ROAD]
    if clause.action == "hold":
        if bool(limited) == bool(clause.exceptions):
            return False
        clause.action = "hold_only" if limited else "hold_unless"
        clause.exceptions = [limited] if limited else clause.exceptions
        return True
    if not limited:
        return not has("only", tokens) or clause.action in _NEED_NO_ONLY
    both = {key: value for key, value in vars(limited).items() if value}
    # "May enter only by road, for 2" gives a price and closes the terrain to the rest, which is two rules.
    if has("may move|open", tokens) or any(getattr(clause.scope, key) for key in both):
        return False
    clause.scope = replace(clause.scope, **both)
    return True


def _imply_action(tokens: list[Token], limited: Scope | None, clause: Clause) -> bool:
    """For a clause with no verb: "Clear in snow", "Only in mud", "Except by road"."""
    scope = clause.scope
    if has("attacker", tokens):
        if not (limited and "against" in clause.roles):
            return False
        clause.table = "combat"
    if not limited and not has("move", tokens) and scope.places and (scope.weathers or scope.whos):
        clause.action, clause.target, clause.scope = "treat_as", scope.places, replace(scope, places=())
        return "places" not in clause.fronted
    if not limited and (scope or not clause.exceptions or ON_ROAD in clause.exceptions):
        return False
    clause.action = "allow" if limited and (limited.routes or has("move", tokens)) else "hold"
    return True
