"""Turns a chart's notes into rules, and keeps what the user has decided about each sentence."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.names import bare, fold, listed
from terrain_analysis.model.schema import Row, Tables
from terrain_analysis.notation.sentences.cases import Chart
from terrain_analysis.notation.sentences.clause import Clause
from terrain_analysis.notation.sentences.headings import Units, Weathers, remove_from_notes
from terrain_analysis.notation.sentences.lexicons import lexicons
from terrain_analysis.notation.sentences.notes import EFFECTS, Note, bare_key, notes_of, sentences_in
from terrain_analysis.notation.sentences.profile_rules import (
    MARK_TESTS,
    Flag,
    checksum,
    pin_cited_notes,
    reconcile,
    texts_by_id,
)
from terrain_analysis.notation.sentences.reading import (
    Sentence,
    add_headings,
    add_mentions,
    parse_note,
    settle_overlaps,
    write_rules,
)
from terrain_analysis.notation.sentences.subheadings import set_subheadings
from terrain_analysis.notation.sentences.unmatched import idle_rules
from terrain_analysis.notation.sentences.wording import in_words
from terrain_analysis.notation.sentences.writer import Rule

FINDINGS = ("note_not_understood", "note_assumed", "rule_stale", "rule_disagrees", "rule_matches_nothing")
_UNMARKED = "unmarked"
_STATES = ("confirmed", "off", "on")


def apply_notes(tables: Tables) -> None:
    """Derive rules, units, weathers, conditions, ``sentences`` and findings from the notes, in place.

    What an earlier call derived is dropped first, so this can run after every edit.
    """
    remove_from_notes(tables)
    tables["rules"] = [dict(row) for row in tables["rules"] if not row.get("sentence")]
    tables["findings"] = [row for row in tables["findings"] if row["code"] not in FINDINGS]
    notes = notes_of(tables)
    pin_cited_notes(tables, notes)
    # The first reading shows which sentences hold. Only they may add units and weathers.
    trial = {
        name: [dict(row) for row in rows] if name in ("units", "weathers", "rules") else rows
        for name, rows in tables.items()
    }
    first = _read(trial, notes, None)
    result = _read(tables, notes, first) if first.has_idle_headings else first
    tables |= {name: result.chart.tables[name] for name in ("units", "weathers", "rules")}
    _record(tables, result)


@dataclass
class _Reading:
    chart: Chart
    sentences: list[Sentence]
    flags: list[Flag]

    @property
    def has_idle_headings(self) -> bool:
        added = any(row.get("from_note") for row in self.chart.units.rows + self.chart.weathers.rows)
        return added and any(each.parsed and not (each.clauses and each.is_on) for each in self.sentences)


def _read(tables: Tables, notes: list[Note], first: _Reading | None) -> _Reading:
    states = {_place(row): row["state"] for row in tables.get("sentences", [])}
    chart = Chart(tables, Units(tables), Weathers(tables))
    names = lexicons(tables) if notes else ()
    set_subheadings(notes, names)
    sentences = []
    for note in notes:
        own = [
            Sentence(note, text, states.get((note.key, note.terrain, text)))
            for text in sentences_in(note.text)
        ]
        parse_note([each for each in own if each.state != "profile"], names)
        sentences += own
    if first is None:
        add_headings(chart, sentences)
    else:
        profile = {
            fold(name)
            for row in tables["rules"]
            for key in ("unit", "weather")
            for name in json.loads(row["test"]).get(key, [])
        }
        pairs = zip(sentences, first.sentences, strict=True)
        add_headings(
            chart, [now for now, was in pairs if was.is_on and (was.clauses or _names_any(was, profile))]
        )
    add_mentions(chart, first.sentences if first else sentences)
    for at, sentence in enumerate(sentences):
        write_rules(chart, sentence, sentences[at - 1] if at else None)
        if first and not sentence.is_on:
            sentence.as_read = first.sentences[at].as_read
        elif first and not first.sentences[at].clauses and sentence.clauses:
            sentence.as_read = first.sentences[at].as_read
            sentence.clauses, sentence.rules, sentence.doubts = [], [], []
    flags = reconcile(chart, notes, sentences)
    settle_overlaps(chart, [sentence for sentence in sentences if sentence.is_on])
    return _Reading(chart, sentences, flags)


def _names_any(sentence: Sentence, names: set[str]) -> bool:
    return any(
        fold(name) in names
        for rule in sentence.as_read
        for key in ("unit", "weather")
        for name in rule.test.get(key, [])
    )


def _place(row: Row) -> tuple[str | None, str | None, str]:
    return row.get("key"), row.get("terrain"), row["sentence"]


def _record(tables: Tables, reading: _Reading) -> None:
    tables["sentences"] = [_sentence_row(sentence) for sentence in reading.sentences]
    for sentence in [sentence for sentence in reading.sentences if sentence.is_on]:
        unsettled = sentence.state is None
        for clause, rules in zip(sentence.clauses, sentence.rules, strict=True):
            acting = [rule for rule in rules if rule.action != "exempt" and all(rule.test.values())]
            assumed = unsettled and bool(clause.assumptions)
            tables["rules"] += [
                _rule_row(rule, sentence.text, sentence.note.cites, assumed) for rule in acting
            ]
        if unsettled:
            tables["rules"] += [
                _rule_row(rule, sentence.text, sentence.note.cites) for rule in sentence.doubts
            ]
            tables["findings"] += _findings(sentence)
    for unit, column in reading.chart.units.guessed.items():
        naming = [s for s in reading.sentences if s.is_on and unit.split()[0].lower() in s.text.lower()]
        if naming and not any(sentence.state == "confirmed" for sentence in naming):
            why = f"The chart has no column for {unit}, so that of {column} is taken."
            doubt = Rule("movement", {"unit": [unit], "printed": True}, "doubt", None, why)
            tables["rules"].append(_rule_row(doubt, naming[0].text, naming[0].note.cites))
    tables["rules"] += _doubts_of_lost_notes(tables)
    tables["rules"] += _doubts_of_figures_like_marks(reading.sentences, tables)
    for flag in reading.flags:
        tables["findings"].append(_finding(flag.code, flag.message, flag.source))
        tables["rules"] += [_rule_row(flag.doubt, flag.message, "the profile")] if flag.doubt else []
    tables["findings"] += [_finding("rule_matches_nothing", message) for message in idle_rules(tables)]
    known = {fold(row["condition"]) for row in tables["conditions"]}
    named = [
        name
        for sentence in reading.sentences
        if sentence.is_on
        for clause in sentence.clauses
        for name in _conditions(clause)
    ]
    tables["conditions"] += [
        {"condition": name, "from_note": True} for name in dict.fromkeys(named) if fold(name) not in known
    ]


def _doubts_of_lost_notes(tables: Tables) -> list[Row]:
    """A figure with a footnote's mark is unsure if the chart has no such note, and the profile no rule."""
    if any(row["state"] == "saved" for row in tables["sentences"]):
        return []
    known = {bare_key(row.get("key")) for row in tables["notes"]}
    known |= {
        mark for row in tables["rules"] for key in MARK_TESTS for mark in json.loads(row["test"]).get(key, [])
    }
    found = []
    for table in EFFECTS:
        for mark in dict.fromkeys(mark for row in tables[table] for mark in listed(row.get("marks"))):
            if mark not in known and any(f"({mark})" in (row["raw"] or "") for row in tables[table]):
                why = f"The figure has the mark ({mark}), and the chart has no such note."
                found.append(
                    _rule_row(Rule(table, {"mark": [mark]}, "doubt", None, why), why, f"note ({mark})")
                )
    return found


def _doubts_of_figures_like_marks(sentences: list[Sentence], tables: Tables) -> list[Row]:
    """The (2) of "6 (2)" is read as a second figure. It may be the mark of a note 2 that nothing else has."""
    keys = {s.note.key for s in sentences if s.note.is_loose and s.note.key and s.state is None}
    keys = {key for key in keys if key.isdecimal()}
    found = []
    for table in EFFECTS:
        for row in tables[table]:
            for key in sorted(key for key in keys if row["primary"] and f"({key})" in (row["raw"] or "")):
                why = f"Its ({key}) is taken as a second figure, and may be the mark of note {key}."
                test = {name: [row[name]] for name in ("terrain", "unit", "weather") if row.get(name)}
                found.append(_rule_row(Rule(table, test, "doubt", None, why), why, f"note ({key})"))
    return found


def _conditions(clause: Clause) -> list[str]:
    scopes = (clause.scope, *clause.exceptions)
    named = [each.conditions for each in scopes] + [who.conditions for each in scopes for who in each.whos]
    return [name for names in named for name in names]


def _sentence_row(sentence: Sentence) -> Row:
    note, status = sentence.note, "profile" if sentence.state == "profile" else sentence.status
    rules = [rule for rules in sentence.rules for rule in rules] if sentence.is_on else sentence.as_read
    is_limit = any(clause.action == "limit" for clause in sentence.clauses)
    said = {
        "rule": in_words(rules)
        or ("It limits the rule before it." if is_limit else "It repeats what the cells say."),
        "not_understood": sentence.why,
        "no_bearing": "It is a heading."
        if sentence.text.endswith(":")
        else "It changes no cost or modifier.",
        "profile": "The profile says what it does.",
    }[status]
    assumed = [f" Assumed: {what}." for what in sentence.assumptions if status == "rule"]
    place = {"key": note.key, "terrain": note.terrain, "sentence": sentence.text, "source": note.source}
    status = "assumed" if assumed else status
    return place | {"status": status, "reading": said + "".join(assumed), "state": sentence.state}


def _rule_row(rule: Rule, sentence: str, cites: str, assumed: bool = False) -> Row:
    return {
        "table": rule.table,
        "test": json.dumps(rule.test, ensure_ascii=False),
        "action": rule.action,
        "value": None if rule.value is None else float(rule.value),
        "target": rule.target,
        "per_level": False,
        "assumed": assumed,
        "text": f"“{sentence}”",
        "cites": cites,
        "sentence": sentence,
        "note_text": None,
    }


def _findings(sentence: Sentence) -> list[Row]:
    note = sentence.note
    quoted = f"“{sentence.text}” ({note.cites})"
    if sentence.status == "not_understood":
        said = (
            f"{quoted} may change a figure, but is not understood. {sentence.why} Reword it, or "
            "switch it off."
        )
        return [_finding("note_not_understood", said, note.source, terrain=note.terrain, raw=sentence.text)]
    if sentence.status == "rule" and sentence.assumptions:
        said = (
            f"{quoted} can be read in two ways: {'; '.join(sentence.assumptions)}. Confirm that, or "
            "reword it."
        )
        return [_finding("note_assumed", said, note.source, terrain=note.terrain, raw=sentence.text)]
    return []


def _finding(code: str, message: str, source: str | None = None, **more: str | None) -> Row:
    empty = dict.fromkeys(("table", "terrain", "unit", "weather", "raw"))
    return empty | {"code": code, "severity": "warning", "message": message, "source": source} | more


def adopt_notes(tables: Tables) -> None:
    """Prepare a saved game for editing. One from before notes became rules keeps its answers."""
    notes = notes_of(tables)
    pin_cited_notes(tables, notes)
    if not tables.get("sentences"):
        tables["sentences"] = [
            row for note in notes for row in _decided(note, sentences_in(note.text), "saved")
        ]


def _decided(note: Note, sentences: list[str], state: str | None) -> list[Row]:
    return [
        {"key": note.key, "terrain": note.terrain, "sentence": text, "state": state} for text in sentences
    ]


def leave_to_profile(tables: Tables, wordings: Mapping[str, list[str]]) -> None:
    """A profile's ``[handled_notes]``: by mark or terrain, the wordings that it was written for."""
    notes = notes_of(tables)
    texts, changed = texts_by_id(notes), {}
    for name, known in wordings.items():
        sums = {*known, *map(checksum, known)}
        if name == _UNMARKED:
            lines = [note for note in notes if not note.id and checksum(note.text) in sums]
            tables["sentences"] += [
                row for note in lines for row in _decided(note, sentences_in(note.text), "profile")
            ]
        meant = [
            note
            for note in notes
            if note.key == name
            or (note.terrain and fold(name) in map(fold, (note.terrain, bare(note.terrain))))
        ]
        for note in meant:
            if checksum(texts[note.id or ""]) in sums:
                tables["sentences"] += _decided(note, sentences_in(note.text), "profile")
            else:
                changed[note.id or ""] = next(iter(known), "")
    pin_cited_notes(tables, notes, changed)


def decide(tables: Tables, decision: Mapping[str, Any]) -> None:
    """Give the sentence ``was`` a ``state``, or reword it as ``now``. ``key`` or ``terrain`` picks a note."""
    was, state, now = " ".join(decision["was"].split()), decision.get("state"), decision.get("now")
    if (state is None) == (now is None) or state not in (None, *_STATES):
        raise ChartError(
            f"Give the sentence “{was}” a new wording, or one of the states {', '.join(_STATES)}."
        )
    wanted = {"key": bare_key(decision.get("key")), "terrain": decision.get("terrain")}
    notes = [
        note
        for note in notes_of(tables)
        if was in sentences_in(note.text)
        and all(name in (None, getattr(note, key)) for key, name in wanted.items())
    ]
    if not notes:
        raise ChartError(f"No note has the sentence “{was}”. Give it as it stands in the chart's notes.")
    for note in notes:
        kept = [row for row in tables.get("sentences", []) if _place(row) != (note.key, note.terrain, was)]
        tables["sentences"] = kept + (
            _decided(note, [was], None if state == "on" else state) if state else []
        )
        if now is not None:
            _reword(tables, note, was, " ".join(now.split()))


def _reword(tables: Tables, note: Note, was: str, now: str) -> None:
    table, column = ("properties", "value") if note.terrain else ("notes", "text")
    # Without its full stop, the new sentence would run into the next.
    is_last = sentences_in(note.text)[-1] == was
    now += "." if now and not is_last and not now.endswith((".", "!", "?")) else ""
    text = re.sub(r"\s+".join(map(re.escape, was.split())), lambda _: now, note.text, count=1).strip()
    first, *rest = note.holders
    new = (
        first | {column: text} | ({"kind": "text", "key": None} if table == "notes" and not note.key else {})
    )
    tables[table] = [
        new if row is first else row for row in tables[table] if not any(row is each for each in rest)
    ]
    tables[table] = [row for row in tables[table] if row is not new or text]
