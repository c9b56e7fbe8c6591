"""What happens: patterns for the words that are left of a clause once its who, where and when are gone."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from terrain_analysis.notation.sentences.clause import Clause
from terrain_analysis.notation.sentences.tokens import Token, has, is_all, rewrite, value_of


class _Form(NamedTuple):
    pattern: str
    action: str
    table: str | None = None
    sign: int = 1
    target: str | None = None


# The words that lead up to a price: "pay", "the cost is", "may enter at a cost of", "it takes".
_PAY = (
    "((may|open)? move? (at|for|with|by pay) (cost|rate)? of? |(may|open)? move (and|but) pay"
    "|move? (pay|need|use) (cost of)? |have cost of|(mp|move)? (cost|rate) (of|to|become)? |mp|become)?"
)
_COST = "(move? cost|mp|move)"
_UP = "(more|extra|further)"
_FIGURE = "(have|apply|use|become)? combat? (effect|benefit)?"
_SIDE = "((for|to)? (attacker|defender))?"
_MODIFIER = "((combat|defender)? (shift|drm|effect|benefit))"
_BEST = f"defender? may? (use|need|have|apply|benefit from)? n? best ({_MODIFIER}|n)? (apply|use|treat)?"
_BEST += " ((for|to)? defender)? (apply|use)?"
_CAP_WORDS = (
    "(cumulative|but|and|with|total|combat|effect|benefit|have|may|of|at|to|from|for|in|by|move"
    "|apply|defender|attacker|n|shift|drm"
)
_CAP_WORDS += "|shifted|signed|left|at_most|confined|limit|cannot|not|exceed|pay|cost|mp)*"

_FORMS = (
    # Prices
    _Form(f"{_PAY} everything", "allowance", "movement"),
    _Form(f"{_PAY} (factor|n) of? allowance", "allowance", "movement"),
    _Form(f"{_COST}? allowance factor|factor allowance|have factor allowance", "pace", "movement"),
    _Form(f"{_PAY} total? n mp? total? cost?", "set"),
    _Form("by n mp?", "likewise"),
    _Form(f"({_COST}? (increase|reduce)|(increase|reduce) {_COST}) to n mp?", "set", "movement"),
    _Form(f"{_COST}? (increase|reduce) {_COST}? to signed mp?", "signed"),
    _Form("treat cost as n mp?", "set", "movement"),
    _Form(f"{_PAY} signed mp? ((to|in)? {_COST}|penalty)?|(add|have) signed mp? (to? {_COST})?", "signed"),
    _Form(f"{_PAY} ((n|signed) mp? {_UP} mp?|{_UP} (cost of)? (n|signed) mp?) cost?", "add"),
    _Form(f"{_PAY} cost signed mp?", "add", "movement"),
    _Form(f"add {_UP}? n {_UP}? mp? ((to|in)? {_COST})?|n mp? extra to {_COST}", "add"),
    _Form(f"({_COST}? increase|increase {_COST}) by (n|signed) mp?", "add"),
    _Form(f"(pay|have)? {_UP}? (n mp? penalty|penalty of? (n|signed) mp?)", "add", "movement"),
    _Form(f"{_PAY} n mp? less mp?|subtract n mp? (from {_COST})?", "add", sign=-1),
    _Form(f"({_COST}? reduce|reduce {_COST}) by n mp?", "add", sign=-1),
    _Form("have? (n mp? discount|discount of n mp?)", "add", "movement", -1),
    _Form(f"{_PAY} factor (of? (cost|mp|penalty)|as_much mp?)?|(cost|penalty) factor", "multiply"),
    _Form("multiply (cost|mp) by n", "multiply", "movement"),
    _Form("may? move at? factor (speed|rate)", "speed", "movement"),
    _Form(f"{_PAY} (n|signed) mp? on_top", "add", "movement"),
    _Form("(cost|mp|rate|pay)* on_top", "on_top", "movement"),
    _Form("(ignore|cancel|pay not|not pay) (cost (of|for))? other_terrain cost?", "replaces", "movement"),
    # Access
    _Form(
        "(move|become|treat as?)? closed move?|not open|cannot (move|use rate?)|not move open?"
        "|closes move?|cannot",
        "prohibit",
    ),
    _Form("may move|move? open move?|may use rate?", "allow"),
    _Form(
        "(cannot|not|closed) attacker open?|attacker closed|not combat open?|combat closed",
        "prohibit",
        "combat",
    ),
    _Form("(move|they)? stop move?", "stop", "movement"),
    # No effect
    _Form(
        f"{_PAY} free move?|may? move (free|(at|with) not {_UP}? (cost|penalty))|free of cost",
        "free",
        "movement",
    ),
    _Form(
        f"(pay|have|cost|need|at)? not {_UP}? (cost|mp|penalty)|not pay (cost|penalty|mp)?",
        "free",
        "movement",
    ),
    _Form(
        f"{_PAY} free {_UP}|not (pay|cost) {_UP} (cost|mp)?|may? move without {_UP}? (cost|penalty)",
        "free",
        "movement",
    ),
    _Form(
        f"(ignore|cancel) {_UP}? (cost|penalty)|{_UP}? (cost|penalty) (ignored|not apply)", "free", "movement"
    ),
    _Form(
        "(ignore|cancel|lose) (effect|benefit|rate)?|(effect|benefit|rate|move)? (ignored|not apply)",
        "ignore",
    ),
    _Form("(not have|have? not|not|cannot have?) move? (effect|benefit|rate) (from|of|in)?", "ignore"),
    _Form("not cancel (other_terrain|cost|effect)?", "ignore_route", "movement"),
    _Form(
        "unaffected (by|from|to)? (cost|penalty)?|not affect move?|not use rate?|rate closed|rate cannot use",
        "ignore",
    ),
    _Form("(use|pay|treat? as|by)? (cost|rate)? (of|for)? other_terrain cost? (apply|use)?", "ignore"),
    _Form(
        "(effect|benefit|rate|cost|penalty|shift|drm)? apply|have (effect|benefit)|use rate?"
        "|benefit (from|of)?",
        "hold",
    ),
    # Another's figures
    _Form("(treat|move|pay|cost|use)* as_place (rate|cost)?", "treat_as"),
    _Form("(treat|move|pay|cost|use)* as_who", "as_unit", "movement"),
    _Form("(treat|move|pay|cost|use)* as_weather", "as_weather", "movement"),
    # Combat
    _Form(
        f"{_SIDE} {_FIGURE} shift? (of|become|(increase|reduce) to)? shifted shift? {_SIDE}",
        "set",
        "combat",
        1,
        "shift",
    ),
    _Form(
        f"{_SIDE} ((have|pay)? shift? ({_UP} shifted|shifted {_UP})|add {_UP}? shifted|shift? "
        f"increase by shifted) shift? {_SIDE}",
        "add",
        "combat",
        1,
        "shift",
    ),
    _Form(
        f"{_SIDE} {_FIGURE} (signed (to|in)? drm|drm (of|become)? signed) {_SIDE}", "set", "combat", 1, "drm"
    ),
    _Form(f"{_SIDE} (have|pay)? ({_UP} signed drm|add (n|signed) (to drm|drm))", "add", "combat", 1, "drm"),
    _Form(f"{_SIDE} subtract n from drm", "add", "combat", -1, "drm"),
    _Form(
        "attacker strength? at? factor strength?|factor strength? attacker strength?",
        "set",
        "combat",
        1,
        "attack_multiplier",
    ),
    _Form(
        "defender strength? at? factor strength?|factor strength? (for|to)? defender strength?",
        "set",
        "combat",
        1,
        "defense_multiplier",
    ),
    _Form(f"{_SIDE} (have? n less shift|(shift reduce|reduce shift) by n shift?)", "add", "combat", -1),
    _Form("(shift|drm) factor|factor (shift|drm)", "multiply", "combat"),
    _Form(
        f"{_SIDE} (not have|have? not|lose|ignore|cancel) (combat|defender)? "
        f"(shift|drm|effect|benefit) apply? {_SIDE}"
        "|(shift|drm|(combat|defender) (effect|benefit)) (ignored|not apply)",
        "ignore",
        "combat",
    ),
    _Form(f"{_MODIFIER}? (in|for)? combat? (not|cannot) cumulative ({_BEST})?|{_BEST}", "once", "combat"),
    _Form(f"({_MODIFIER}|cost)? cumulative", "usual"),
)
_CAP = "at_most|confined|limit|(cannot|not) .* exceed"


def read_action(tokens: list[Token], clause: Clause) -> bool:
    """Fill in the clause's action. False if these words are none."""
    core = _core(tokens)
    if has(_CAP, core):
        return _cap(core, clause)
    if (
        "who" in clause.roles
        and not has("factor|cannot|closed|not|pay|cost|mp", core)
        and rewrite(core, "attacker", None)
    ):
        clause.table = "combat"  # "If engineers are attacking" only names the unit.
    rewrite(core, "(?<!by) n shift+ (?!shifted)", lambda old: Token("shifted", "unsigned", -old[0].value))
    if any(token.text == "unsigned" for token in core):
        clause.roles |= {"unsigned"}
    is_spared = is_all("unaffected", core) and "by" not in clause.roles
    if (
        is_spared
        or _denies_a_change(core)
        or ("usual" in clause.roles and is_all("(pay|use) (cost|rate)?", core))
    ):
        clause.action = "exempt"
        return True
    form = _form_of(core) or _form_of(core := _bare_price(core))
    if form is None or (form.table and clause.table not in (None, form.table)):
        return False
    size = value_of(core, "n", "signed", "factor", "shifted")
    clause.action, clause.target = (
        form.action,
        form.target or value_of(core, "as_place", "as_who", "as_weather"),
    )
    clause.value = None if size is None else size * form.sign
    priced = has("pay|cost|mp|rate|move|penalty", core) or (form.action == "allow")
    clause.table = form.table or clause.table or ("movement" if priced else None)
    return form.action not in _REFINEMENTS or _REFINEMENTS[form.action](core, clause)


def _form_of(core: list[Token]) -> _Form | None:
    return next((form for form in _FORMS if is_all(form.pattern, core)), None)


def _bare_price(core: list[Token]) -> list[Token]:
    """Words that plainly give a price, without the small ones that join them, in whatever order."""
    bare = list(core)
    if has("(?<!move) (in|of|for|at|with|to|by)$", core):
        return bare  # Something is missing after it.
    if has("pay|cost|mp|penalty|free", core) and not has(
        "cannot|not .* (n|signed|factor)|move n|may (?!move)", core
    ):
        rewrite(bare, "(may|open) move|move|in|of|for|at|with|if|(to|by) (?!n|signed)|from (?=cost|mp)", None)
        rewrite(bare, "(pay|cost|need|use|have cost){2,}", "cost")
        rewrite(bare, "(mp|more|less|extra|as_much|penalty) (?P<it>(pay|cost|need)+)$", None)
        rewrite(bare, "(n|mp) (?P<it>apply)$", None)
    return bare


def _core(tokens: list[Token]) -> list[Token]:
    core = list(tokens)
    rewrite(core, "all of? (usual? allowance|mp|other mp)|(?<=pay|need|cost|use) all move", "everything")
    rewrite(core, "from here", None)
    rewrite(core, "(increase|reduce) (?P<it>from n mp?) to n", None)
    rewrite(core, "(?<=attacker|defender) (in|against)? here|(in|to|of|for|by|with)? here", None)
    rewrite(core, "than usual cost?|usual|be|all|must|each|colon|comma|immediately|instead|they|only", None)
    rewrite(core, "(?<!^)(?<!cannot|may|open) (if|to|in|for) move in?|^(if|to|in|for) move in? (?=.)", None)
    rewrite(
        core,
        "move in|(?<=closed|cannot|stop) (in|to)$",
        lambda old: old[0] if old[0].role == "move" else Token("move"),
    )
    rewrite(core, "(?<=shift|left) (in|for|to) (defender favour?|favour of defender)", "left")
    rewrite(core, "(?P<it>if|in|for) (attacker|defender) in?", None)
    rewrite(core, "(attacker|defender) (?P<it>in)", None)
    rewrite(core, "(?<=mp|more|extra|n) (pay|need)$", None)
    rewrite(
        core,
        "(?P<it>n (more|extra|further)) (shift|left|right)",
        lambda old: Token("more_n", "", old[0].value),
    )
    for at in [at for at, token in enumerate(core) if token.role == "more_n"]:
        core[at : at + 1] = [Token("more"), core[at]._replace(role="n")]
    rewrite(core, "n shift* to? (left|right)+ shift?|(left|right) shift? (of|by)? n shift?", _shifted)
    rewrite(core, "shift+ (by)? (?=shifted|more|extra|further)", "shift")
    return core


def _shifted(old: list[Token]) -> Token:
    return Token("shifted", "", value_of(old, "n") * (-1 if has("left", old) else 1))


def _denies_a_change(core: list[Token]) -> bool:
    """ "Do not pay 1 more" and "not doubled" take a case out of some other rule."""
    return is_all(
        f"cost? not (pay|cost)? (factor cost?|(n mp? {_UP}|{_UP} n|signed) mp?)|cost not increase|not closed",
        core,
    )


def _cap(core: list[Token], clause: Clause) -> bool:
    if is_all("defender strength? (at_most|(not|cannot) exceed) factor", core):
        clause.action, clause.value = "at_most", value_of(core, "factor")
        clause.table, clause.target = "combat", "defense_multiplier"
        return True
    figures = [token for token in core if token.role in ("n", "signed", "shifted")]
    kinds = [
        kind
        for kind, words in (
            ("shift", "shift|shifted"),
            ("drm", "drm"),
            (None, "cost|mp|^(?!.* (shift|shifted|drm)) .* pay"),
        )
        if has(words, core)
    ]
    if len(figures) != 1 or len(kinds) != 1 or not is_all(_CAP_WORDS, core):
        return False
    if has("attacker .* have", core) and figures[0].role == "n":
        return False  # Shifts that the attacker receives may be those in his favour.
    clause.action, clause.value, clause.target = "at_most", abs(figures[0].value), kinds[0]
    clause.table = "combat" if kinds[0] else "movement"
    return not (figures[0].role == "shifted" and figures[0].value > 0) and (
        kinds[0] is not None or has("cost|pay", core)
    )


def _set(core: list[Token], clause: Clause) -> bool:
    if has("n cost$", core) and clause.value is not None and clause.value < 1:
        clause.action = "multiply"
    return True


def _multiply(core: list[Token], clause: Clause) -> bool:
    lowers = clause.value is not None and clause.value < 1
    if lowers and has("mp", core) and not has("cost|as_much", core):
        # "Half MPs" may be half the cost, half a point, or half the allowance.
        if not has("pay", core):
            return False
        clause.assumptions.append("half the MPs is taken as half the cost")
    elif lowers and clause.table != "combat" and not clause.roles & {"who", "pay", "cost", "as_much"}:
        # On a road, "halved in mud" is more likely about the speed.
        clause.assumptions.append("it is taken to lower the figure, not the speed")
    return bool(clause.value)


def _allowance(core: list[Token], clause: Clause) -> bool:
    clause.value = clause.value or Fraction(1)
    if not has("pay|cost|need|use|everything", core):
        clause.action = "pace"
    return clause.value <= 1 or clause.action == "pace"


def _speed(_: list[Token], clause: Clause) -> bool:
    if not clause.value:
        return False
    clause.action, clause.value = "multiply", 1 / clause.value
    clause.assumptions.append("a change of speed is taken as a change of cost")
    return True


def _signed(core: list[Token], clause: Clause) -> bool:
    if has("have", core) and not has("cost|penalty", core) and clause.table != "combat":
        clause.assumptions.append("its figure is taken as a cost, not as an allowance")
    return True


_REFINEMENTS: dict[str, Callable[[list[Token], Clause], bool]] = {
    "signed": _signed,
    "set": _set,
    "multiply": _multiply,
    "allowance": _allowance,
    "speed": _speed,
}
