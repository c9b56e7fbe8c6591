"""A clause's rules in plain words, so that a user can check the reading."""

from fractions import Fraction

from terrain_analysis.model.figures import figure
from terrain_analysis.notation.sentences.cases import Test
from terrain_analysis.notation.sentences.writer import Rule

_FIXED = {
    "allow": "open",
    "as_extra": "added to the cost of the hex",
    "once": "only the best effect counts",
    "exempt": "exempt from the other notes' changes",
}
_COMBAT_KINDS = {"attack_multiplier": "attack ×{}", "defense_multiplier": "defence ×{}"}
_MOST_NAMED = 6


def in_words(rules: list[Rule]) -> str:
    """One line for each distinct rule. Limits and rounding join the rule that they trim."""
    lines: dict[tuple[str, str], list[str]] = {}
    for rule in rules:
        # The ban's exceptions have said it.
        is_implied = rule.action == "allow" and any(other.action == "prohibit" for other in rules)
        if rule.action != "doubt" and not is_implied:
            where = _any_of(rule.test.get("terrain", []), "and") or _everywhere(rule)
            marks = rule.test.get("mark") or rule.test.get("cell_mark")
            where += f", in the cells marked ({marks[0]})" if marks else ""
            lines.setdefault((where, _case(rule.test)), []).append(_effect(rule))
    return " ".join(
        f"{where}: {', '.join(dict.fromkeys(said))}{case}." for (where, case), said in lines.items()
    )


def _everywhere(rule: Rule) -> str:
    if rule.table != "movement":
        return "The allowance" if rule.table == "pace" else "Every attack"
    return "Every hex" if rule.test.get("kind") or rule.action == "prohibit" else "Every terrain"


def _effect(rule: Rule) -> str:
    value = rule.value or Fraction(0)
    size = figure(abs(value))
    if rule.table == "combat" and rule.action in ("set", "add"):
        said = _modifier(rule.target or "drm", value)
        return said if rule.action == "set" else f"a further {said}"
    in_combat = " in combat" if rule.table == "combat" else ""
    cap = {
        "shift": "columns in all",
        "drm": "on the die in all",
        "defense_multiplier": "times the defence",
    }.get(rule.target or "", "")
    return (
        _FIXED.get(rule.action)
        or {
            "set": f"costs {'+' if rule.test.get('kind') == ['extra'] else ''}{size}",
            "add": f"costs {size} {'less' if value < 0 else 'more'}",
            "multiply": f"{ {'movement': 'cost ', 'combat': 'modifier ', 'pace': ''}[rule.table] }×{size}",
            "allowance": f"costs {'all' if value == 1 else size} of the allowance",
            "prohibit": "no attack" if in_combat else "prohibited",
            "ignore": f"no effect{in_combat or ' on movement'}",
            "treat_as": f"as {rule.target}{in_combat or ' for movement'}",
            "as_unit": f"costs what it does for {rule.target}",
            "as_weather": f"costs what it does in {rule.target}",
            "at_least": f"at least {size}",
            "at_most": f"at most {size} {cap}".strip(),
            "round": f"rounded {rule.target}",
            "effect": (rule.target or "").lower(),
        }[rule.action]
    )


def _modifier(kind: str, value: Fraction) -> str:
    if kind == "shift":
        return f"{figure(abs(value))} {'left' if value < 0 else 'right'}"
    return (
        _COMBAT_KINDS[kind].format(figure(value))
        if kind in _COMBAT_KINDS
        else f"{figure(value, signed=True)} DRM"
    )


def _case(test: Test, nested: bool = False) -> str:
    parts = [
        f" {word} {_any_of(test[key], joint)}"
        for key, word, joint in (
            *([("terrain", "in", "or")] if nested else []),
            ("unit", "for", "and"),
            ("weather", "in", "or"),
            ("when", "if", "and"),
            ("with", "with", "or"),
            ("with_mark", "beside a cell marked", "or"),
        )
        if test.get(key)
    ]
    if "either" in test:
        parts.insert(0, " or".join(_case(each, True) for each in test["either"]))
    if exceptions := list(
        dict.fromkeys(filter(None, (_case(each, True) for each in test.get("except", []))))
    ):
        parts.append(f"{'' if nested and not parts else ','} except{' or'.join(exceptions)}")
    return "".join(parts)


def _any_of(names: list[str], joint: str) -> str:
    # A unit may have two names, and the longer says it all.
    names = [
        name
        for name in names
        if not {f"{name} {noun}" for noun in ("infantry", "Infantry", "vehicles")} & set(names)
    ]
    if len(names) > _MOST_NAMED:
        names = [*names[: _MOST_NAMED - 1], f"{len(names) - _MOST_NAMED + 1} more"]
    return f" {joint} ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
