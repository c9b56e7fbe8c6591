"""A profile's rules beside the notes: none is applied twice, and none outlives its note unnoticed."""

import hashlib
import json
import re
from dataclasses import dataclass

from terrain_analysis.model.names import bare, fold, listed
from terrain_analysis.model.schema import Row, Tables
from terrain_analysis.notation.sentences.cases import Chart, Test, may_overlap
from terrain_analysis.notation.sentences.notes import Note
from terrain_analysis.notation.sentences.reading import Sentence
from terrain_analysis.notation.sentences.writer import Rule

MARK_TESTS = ("mark", "cell_mark", "terrain_mark", "with_mark")
_CITES_A_NOTE = re.compile(r"\b(?:foot)?(?:notes?|marks?) (?!column)(.+)", re.IGNORECASE)
_PRICES = (
    "set",
    "add",
    "multiply",
    "multiply_hex",
    "allowance",
    "treat_as",
    "ignore",
    "as_extra",
    "at_most",
    "once",
)
_ACCESS = ("prohibit", "allow", "unknown")
_CHECKSUM_DIGITS = 8


def checksum(text: str) -> str:
    """Of a note's words and figures. Case, spacing and punctuation make no difference."""
    signed = re.sub(r"[-−–](?= ?\d)", " minus ", text.replace("+", " plus "))
    return hashlib.sha256(fold(signed).replace(" ", "").encode()).hexdigest()[:_CHECKSUM_DIGITS]


def texts_by_id(notes: list[Note]) -> dict[str, str]:
    """Each note's text, by its mark or by the terrain whose row it stands in."""
    texts: dict[str, str] = {}
    for note in notes:
        if note.id:
            texts[note.id] = f"{texts.get(note.id, '')} {note.text}".strip()
    return texts


def pin_cited_notes(tables: Tables, notes: list[Note], earlier: dict[str, str] | None = None) -> None:
    """Record in each rule the wording of the notes that it cites. ``earlier`` has those that changed."""
    texts = texts_by_id(notes) | (earlier or {})
    rows = {fold(bare(note.terrain)): note.terrain for note in notes if note.terrain}
    for row in tables["rules"]:
        if not row.get("sentence") and row.get("note_text") is None:
            test, cites = json.loads(row["test"]), row.get("cites") or ""
            cited = [mark for key in MARK_TESTS for mark in test.get(key, [])]
            if named := _CITES_A_NOTE.search(cites):
                cited += re.findall(r"[^\s,()\[\]]+", named[1])
            if "notes column" in fold(cites):
                cited += [
                    rows.get(fold(bare(name)), "")
                    for key in ("terrain", "with")
                    for name in test.get(key, [])
                ]
            row["note_text"] = json.dumps(
                {key: texts[key] for key in cited if key in texts}, ensure_ascii=False
            )


@dataclass
class Flag:
    code: str
    message: str
    source: str | None
    doubt: Rule | None


def reconcile(chart: Chart, notes: list[Note], sentences: list[Sentence]) -> list[Flag]:
    """Leave to the profile what it has a rule for, and flag its rules that their notes no longer bear out."""
    texts, flags = texts_by_id(notes), []
    for row in chart.tables["rules"]:
        test = {key: value for key, value in json.loads(row["test"]).items() if key != "superseded"}
        cited = json.loads(row.get("note_text") or "{}")
        own = [sentence for sentence in sentences if sentence.note.id in cited]
        changed = [
            key for key, was in cited.items() if checksum(texts.get(key, "")) not in (was, checksum(was))
        ]
        is_read = all(sentence.status != "not_understood" for sentence in own if sentence.is_on)
        in_force = any(sentence.status == "rule" and sentence.is_on for sentence in own)
        superseded = len(changed) == len(cited) > 0 and is_read and (in_force or not own)
        row["test"] = json.dumps(test | ({"superseded": True} if superseded else {}), ensure_ascii=False)
        is_confirmed = any(sentence.state == "confirmed" for sentence in own)
        if changed and not is_confirmed:
            fate = "is set aside" if superseded else "still applies"
            said = (
                f"{_name(row)} was written for another wording of {_note_name(changed[0], notes)}, "
                f"and {fate}."
            )
            flags.append(_flag("rule_stale", said, row, test, own))
        if not superseded and _yield_to(chart, row, test, own, sentences) and not (changed or is_confirmed):
            said = (
                f"{_name(row)} does not agree with {own[0].note.cites}: “{own[0].note.text}” The profile is "
                "followed."
            )
            flags.append(_flag("rule_disagrees", said, row, test, own))
    for sentence in sentences:
        if sentence.status == "rule" and not sentence.clauses:
            sentence.status = "profile"
    return flags


def _name(row: Row) -> str:
    return f"The profile's rule “{row['text']}”" if row.get("text") else f"The profile's {row['action']} rule"


def _note_name(key: str, notes: list[Note]) -> str:
    return next((note.cites for note in notes if note.id == key), f"note ({key})")


def _flag(code: str, said: str, row: Row, test: Test, own: list[Sentence]) -> Flag:
    doubt = Rule(row["table"], test, "doubt", None, said) if own and row["table"] != "pace" else None
    remedy = "Update or remove the rule, or confirm the note if the rule still holds."
    return Flag(code, f"{said} {remedy}", own[0].note.source if own else None, doubt)


def _yield_to(chart: Chart, row: Row, test: Test, own: list[Sentence], sentences: list[Sentence]) -> bool:
    """Drop the clauses that this rule stands for. True if it cites a note that says something else."""
    test = _spelt_out(chart, test)
    family = next((family for family in (_PRICES, _ACCESS) if row["action"] in family), ())
    stated = [rule for sentence in own for rule in sentence.as_read]
    for sentence in sentences:
        is_cited = any(sentence is each for each in own)
        if is_cited and sentence.status == "not_understood":
            sentence.status, sentence.doubts = "profile", []
        for clause, rules in list(zip(sentence.clauses, sentence.rules, strict=True)):
            rivals = [rule for rule in rules if rule.table == row["table"] and may_overlap(rule.test, test)]
            if is_cited and any(rule.action in family for rule in rivals):
                at = sentence.clauses.index(clause)
                del sentence.clauses[at], sentence.rules[at]
                sentence.doubts = []
            elif not own:
                for rule in rivals:
                    if rule.action in ("add", "multiply") and _says_the_same(rule, row):
                        rule.test = rule.test | {"except": [*rule.test.get("except", []), test]}
    is_read = all(
        sentence.is_on and (sentence.as_read or sentence.status == "no_bearing") for sentence in own
    )
    rivals = [rule for rule in stated if rule.table == row["table"]]
    agrees = any(
        _says_the_same(rule, row) and may_overlap(rule.test, test, ("unit", "weather")) for rule in rivals
    )
    return bool(rivals and family and is_read and not agrees and not row.get("assumed"))


def _says_the_same(rule: Rule, row: Row) -> bool:
    if rule.action in _ACCESS:
        return row["action"] in _ACCESS
    if row["action"] == "ignore" and rule.action == "set" and not rule.value:
        return True
    same_value = abs(float(rule.value or 0) - (row.get("value") or 0)) < 1e-6
    return rule.action == row["action"].removesuffix("_hex") and same_value


def _spelt_out(chart: Chart, test: Test) -> Test:
    """With the names that a profile's classes and short names stand for."""
    more = {}
    for what, rows in (
        ("terrain", chart.terrains.values()),
        ("unit", chart.units.rows),
        ("weather", chart.weathers.rows),
    ):
        if what in test:
            asked = set(map(fold, test[what]))
            more[what] = test[what] + [
                row.get("name") or row[what]
                for row in rows
                if row[f"{what}_class"] in test[what]
                or asked & {fold(name) for name in (bare(row[what] or ""), *listed(row.get("aliases")))}
            ]
    return test | more
