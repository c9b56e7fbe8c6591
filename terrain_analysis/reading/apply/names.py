"""What a cell in the column of names holds: the terrain, its marks, its rule, its sub-rows."""

import re
from dataclasses import dataclass, field

from terrain_analysis.notation import Legend, roles_in, split_marks
from terrain_analysis.reading.tables.words import (
    LONGEST_LABEL,
    heading,
    is_terrain,
    last_parenthesis,
    one_line,
    unit_in,
    weather_in,
)

_NUMBER = r"§* ?[A-Z]?\d+(?:\.\d+)+[a-z]?"
_RULE = re.compile(
    rf"\s*[(\[](?:(?:see|rules?|case|voir|siehe|ver|cf\.?|§)\s?)+[A-Z]?\d[\w.,&§ -]*[)\]]"
    rf"|\s*[(\[]{_NUMBER}(?:[,;&/ -]+{_NUMBER})*\.?[)\]]"
    rf"|\.?\s+(?:{_NUMBER}\.?|[A-Z]?\d+\.)$|^{_NUMBER}\.?\s+|^\d+[.)]\s+",
    re.IGNORECASE,
)
_BRACKETED = re.compile(r"\s*\[([^\[\]]{4,})\]$")
_JOINS = re.compile(r"[/,&]|\b(?:or|and|to|in|on|at|with|over|ou|et|oder|und|o|y)\b", re.IGNORECASE)


@dataclass
class Name:
    terrain: str
    marks: tuple[str, ...] = ()
    properties: dict[str, str] = field(default_factory=dict)


def _is_property(item: str) -> bool:
    """Words such as "soft cover" or "blocks LOS"."""
    tags = heading(item).tags
    return bool(tags & {"cover", "property"}) and tags <= {"cover", "property", "qualifier", "connector"}


def _is_remark(line: str) -> bool:
    """Whether a later line of a name's cell says something of the terrain, as "No overruns" does."""
    opens = roles_in(line)[:1] in (("negation",), ("see",), ("only",), ("verb",), ("permit",), ("topic",))
    return line[:1].isupper() and ((opens and " " in line) or (line.endswith(".") and len(line.split()) > 3))


def _lost_its_raise(name: str) -> bool:
    """Whether the last character is a mark that has joined the name: Swampc, Woods2."""
    word = name.split()[-1]
    return is_terrain(word[:-1]) and word[-2].isalpha() and (word[-1].isdigit() or not is_terrain(word))


def read_name(text: str, column_heading: str, legend: Legend) -> Name:
    first, *later = text.split("\n")
    remark_at = (
        next((at for at, line in enumerate(later) if _is_remark(line)), None) if is_terrain(first) else None
    )
    name = Name(one_line("\n".join([first, *later[:remark_at]])))
    if remark_at is not None:
        name.properties["Description"] = "; ".join(later[remark_at:])
    if len(name.terrain) > 2 * LONGEST_LABEL:
        return name
    # A picture's caption may repeat the name beside it.
    half = len(name.terrain) // 2
    text = (
        name.terrain[:half]
        if name.terrain == f"{name.terrain[:half]} {name.terrain[:half]}"
        else name.terrain
    )
    second = column_heading.rpartition(" / ")[2].partition("/")[2].strip()
    if "/" in text and heading(second).role == "property":
        text, _, name.properties[second] = (part.strip() for part in text.rpartition("/"))
    # A mark may stand before or after the rule number.
    text, marks = split_marks(text, legend)
    if text[-1:] in legend.footnotes and _lost_its_raise(text):
        text, marks = text[:-1], (text[-1], *marks)
    if rules := [rule.strip(" .()[]") for rule in _RULE.findall(text)]:
        name.properties["Rule"] = ", ".join(rules)
        text, more = split_marks(_RULE.sub("", text), legend)
        marks = (*more, *marks)
    if (found := _BRACKETED.search(text)) and found.start():
        text, name.properties["Bracketed"] = text[: found.start()], found[1]
    base, remark = last_parenthesis(text)
    if remark and all(map(_is_property, remark.split(","))) and re.search("[^\\W\\d]{4}", remark):
        text, name.properties["Description"] = base, remark
    name.terrain, name.marks = text.strip(" :") or name.terrain, tuple(dict.fromkeys(marks))
    return name


def sub_rows(text: str, legend: Legend) -> tuple[str, list[str]]:
    """``Woods`` and its labels for ``Woods (foot) (tracked)``, or for those words a line each."""
    if len(text) > LONGEST_LABEL:
        return text, []
    first, *lines = (line.strip(" -–•:") for line in text.split("\n"))
    if len(lines) > 1 and all(unit_in(line) or weather_in(line) for line in lines):
        return first, [line.strip("()") for line in lines]
    base, labels = one_line(text), list[str]()
    while True:
        rest, label = last_parenthesis(base)
        if not label or split_marks(f"Name ({label})", legend)[1] or _RULE.fullmatch(f"({label})"):
            return (base, labels) if len(labels) > 1 else (text, [])
        base = rest
        labels.insert(0, label)


def run_together(text: str) -> list[str]:
    """Names of one kind that have lost the breaks between them: ``Minor Port Major Port``."""
    text = one_line(text)
    kind = re.search(r"(\w{3,})(?: ?\([^()]{1,6}\))?$", text[-LONGEST_LABEL:])
    if kind is None or text.count(kind[1]) < 2 or _JOINS.search(text) or len(text) > LONGEST_LABEL:
        return [text]
    names = [name.strip() for name in re.findall(rf".+?\b{kind[1]}\b(?: ?\([^()]{{1,6}}\))?", text)]
    return (
        names if len(set(names)) > 1 and all(name[0].isupper() and " " in name for name in names) else [text]
    )
