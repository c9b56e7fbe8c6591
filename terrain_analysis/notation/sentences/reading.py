"""What becomes of each sentence of a chart's notes."""

from copy import deepcopy
from dataclasses import dataclass, field

from terrain_analysis.notation.sentences.cases import Chart, Test, case_test, terrains_of
from terrain_analysis.notation.sentences.clause import Clause, NotUnderstoodError, Scope, Who
from terrain_analysis.notation.sentences.notes import Note
from terrain_analysis.notation.sentences.parse import parse, share_scopes
from terrain_analysis.notation.sentences.rules import rules_of
from terrain_analysis.notation.sentences.subheadings import case_of, without_bullet
from terrain_analysis.notation.sentences.tokens import Senses, Token, tagged
from terrain_analysis.notation.sentences.unread import doubts_of_unread, tables_in_doubt
from terrain_analysis.notation.sentences.writer import Rule

_STATES_A_FIGURE = (
    "set",
    "allowance",
    "prohibit",
    "allow",
    "ignore",
    "free",
    "treat_as",
    "as_unit",
    "as_weather",
)
_CHANGES = {"add": "add", "signed": "add", "multiply": "multiply"}
_APART = "it is taken to stand apart from the sentence before"
_MOST_QUOTED = 4


@dataclass
class Sentence:
    note: Note
    text: str
    state: str | None
    """What the user or the profile has decided: confirmed, off, profile or saved."""
    status: str = "no_bearing"
    """Or rule, not_understood or profile."""
    parsed: bool = False
    senses: list[list[Token]] = field(default_factory=list)
    clauses: list[Clause] = field(default_factory=list)
    rules: list[list[Rule]] = field(default_factory=list)
    """Those of each clause."""
    as_read: list[Rule] = field(default_factory=list)
    """All its rules, with those that a profile stands in for."""
    doubts: list[Rule] = field(default_factory=list)
    why: str = ""
    """Why it is not understood."""

    @property
    def is_on(self) -> bool:
        return self.state in (None, "confirmed")

    @property
    def assumptions(self) -> list[str]:
        return list(dict.fromkeys(what for clause in self.clauses for what in clause.assumptions))


def parse_note(sentences: list[Sentence], lexicons: tuple[Senses, ...]) -> None:
    """Give the sentences of one note their clauses."""
    earlier: list[Clause] = []
    heading: list[list[Token]] = []
    follows_other_matter = follows_unread = False
    for sentence in sentences:
        note = sentence.note
        sentence.senses = (heading or note.subheading) + tagged(without_bullet(sentence.text), *lexicons)
        heads_a_list = sentence.text.endswith(":") and sentence is not sentences[-1]
        if heads_a_list and (case := case_of(sentence.text, lexicons)):
            heading, sentence.senses = case, []
            continue
        clauses = parse(sentence.senses, marked=not note.is_loose)
        if clauses and follows_unread and not clauses[0].scope:
            _give_up(sentence, "It may depend on the sentence before, which is not understood.")
        elif clauses and share_scopes(clauses, earlier if sentence.is_on else deepcopy(earlier)):
            for clause in clauses:
                if follows_other_matter and not (clause.scope.whos or clause.scope.weathers):
                    clause.assumptions.append(_APART)
                if not note.is_surely_under_it:
                    clause.assumptions.append("it is taken to belong under the heading above it")
                    clause.may_reach_further = True
                if note.shares_key:
                    clause.assumptions.append(f"another note has the mark {note.key} too")
                clause.assumptions += [
                    f"“{who.words}” is taken as a unit of its own" for who in _whos(clause) if who.guessed
                ]
            sentence.clauses, sentence.status, sentence.parsed = clauses, "rule", True
            earlier += clauses
        elif clauses != []:
            _give_up(sentence, _unknown_words(sentence.senses))
        follows_other_matter = not sentence.clauses
        follows_unread = sentence.status == "not_understood"


def _whos(clause: Clause) -> list[Who]:
    return [who for scope in (clause.scope, *clause.exceptions) for who in scope.whos]


def _unknown_words(senses: list[list[Token]]) -> str:
    unknown = list(
        dict.fromkeys(each[0].text for each in senses if each[0].role == "word" and each[0].text.isalpha())
    )
    quoted = ", ".join(f"“{word}”" for word in unknown[:_MOST_QUOTED])
    return f"These words are not known: {quoted}." if unknown else "Its words do not make one clear rule."


def _give_up(sentence: Sentence, why: str) -> None:
    sentence.clauses, sentence.rules, sentence.why = [], [], why
    sentence.status = "not_understood" if tables_in_doubt(sentence.note, sentence.senses) else "no_bearing"


def add_headings(chart: Chart, sentences: list[Sentence]) -> None:
    """Add the units and weathers that only these sentences name."""
    units, weathers = [], []
    for sentence in sentences:
        marked = [row["unit"] for row in sentence.note.cells.get("movement", []) if row.get("unit")]
        for clause in sentence.clauses:
            is_for_all = (
                clause.action == "as_unit"
                and sentence.note.is_loose
                and clause.scope == Scope(clause.scope.whos)
            )
            like = (
                clause.target[0].words
                if is_for_all
                else clause.than.words
                if isinstance(clause.than, Who)
                else None
            )
            units += [(who.words, marked, like) for who in _whos(clause) if who.words]
            model = clause.target[0] if clause.action == "as_weather" and sentence.note.is_loose else None
            if clause.action != "exempt":
                named = [name for scope in (clause.scope, *clause.exceptions) for name in scope.weathers]
                weathers += [
                    (name, model if clause.scope == Scope(weathers=(name,)) else None) for name in named
                ]
    for words, marked, like in sorted(units, key=lambda unit: (not unit[2], not unit[1])):
        chart.units.add(words, marked, like)
    models = {name: model for name, model in weathers if model}
    for name, _ in sorted(weathers, key=lambda weather: " " in weather[0] or weather[0] in models):
        chart.weathers.add(name, models.get(name))


def add_mentions(chart: Chart, sentences: list[Sentence]) -> None:
    """What a footnote names without a rule for it can be asked for too, but stands for no class."""
    for sentence in sentences:
        note, is_exemption = sentence.note, any(clause.action == "exempt" for clause in sentence.clauses)
        is_about_costs = is_exemption or sentence.status == "not_understood"
        if not sentence.is_on or not ((note.key and not note.is_loose) or is_about_costs):
            continue
        marked = [row["unit"] for row in note.cells.get("movement", []) if row.get("unit")]
        for token, *other_senses in sentence.senses:
            if token.role == "sky" and not chart.weathers.meant_by(token.value):
                chart.weathers.add(token.value, compares=False)
            is_unit = token.role == "troop" and not other_senses and note.key and not sentence.clauses
            if is_unit and not chart.units.meant_by(token.text) + chart.units.partly_meant_by(token.text):
                chart.units.add(token.text, marked, compares=False)


def write_rules(chart: Chart, sentence: Sentence, before: Sentence | None) -> None:
    if before and before.note is sentence.note and before.status == "not_understood" and before.state is None:
        for clause in sentence.clauses:
            clause.assumptions.append(_APART)
    try:
        sentence.rules = [rules_of(chart, sentence.note, clause) for clause in sentence.clauses]
    except NotUnderstoodError as error:
        _give_up(sentence, str(error))
    sentence.as_read = [rule for rules in sentence.rules for rule in rules]
    if sentence.status == "not_understood":
        sentence.doubts = doubts_of_unread(chart, sentence.note, sentence.text, sentence.senses)
    else:
        pairs = zip(sentence.clauses, sentence.rules, strict=True)
        sentence.doubts = [
            doubt for clause, rules in pairs for doubt in _doubts_beside(chart, sentence.note, clause, rules)
        ]


def _doubts_beside(chart: Chart, note: Note, clause: Clause, rules: list[Rule]) -> list[Rule]:
    """A rule for tanks may hold for a Motorized unit, and one for frozen rivers in Snow."""
    found = []
    for rule in [rule for rule in rules if rule.action not in ("exempt", "allow", "doubt", "effect")]:
        base = {key: value for key, value in rule.test.items() if key not in ("kind", "printed")}
        excepted = {key: value for key, value in base.items() if key != "except"}
        exactly = {name for place in clause.scope.places for name in place.exactly}
        kin = [name for name in terrains_of(clause.scope.places) if name not in (*exactly, *chart.routes)]
        if kin := [name for name in kin if name in base.get("terrain", ()) and name not in note.terrains()]:
            why = f"A note speaks of {' and '.join(sorted(exactly))}, and is taken to mean this terrain too."
            found.append(Rule(rule.table, base | {"terrain": kin}, "doubt", None, why))
        if clause.perhaps_only_in:
            weathers = [name for word in clause.perhaps_only_in for name in chart.weathers.meant_by(word)]
            elsewhen = {"except": [*base.get("except", []), {"weather": weathers}]}
            why = "The weather at the end of a note may be meant for all of it."
            found.append(Rule(rule.table, base | elsewhen, "doubt", None, why))
        if clause.may_reach_further:
            place = {key: value for key, value in base.items() if key in ("terrain", "mark", "cell_mark")}
            why = f"A note can be read in two ways: {clause.assumptions[0]}."
            found.append(
                Rule(
                    rule.table,
                    place or {key: base[key] for key in base.keys() & {"unit"}},
                    "doubt",
                    None,
                    why,
                )
            )
        for scope in (clause.scope, *clause.exceptions):
            test = base if scope is clause.scope else excepted
            for who in scope.whos:
                columns = chart.units.partly_meant_by(who.words) if who.words else []
                covered = chart.units.meant_together([each.words for each in scope.whos])
                if (
                    columns := [name for name in columns if name not in covered]
                ) and rule.table == "movement":
                    own = {
                        "except": [
                            *test.get("except", []),
                            {"unit": [r["name"] for r in chart.units.rows if r.get("from_note")]},
                        ]
                    }
                    why = (
                        f"A note sets {who.words.lower()} apart from the rest of this column. Ask for them "
                        "by name."
                    )
                    plain = {key: value for key, value in test.items() if key != "either"}
                    found.append(Rule(rule.table, plain | {"unit": columns} | own, "doubt", None, why))
                elif who.guessed:
                    plain = {key: value for key, value in test.items() if key not in ("unit", "either")}
                    found.append(
                        Rule(
                            rule.table,
                            plain,
                            "doubt",
                            None,
                            f"A note speaks of {who.words}, which may be this unit.",
                        )
                    )
            for word in scope.weathers:
                if names := chart.weathers.perhaps_meant_by(word):
                    why = f"A note speaks of {word}, which may hold in this weather too."
                    found.append(Rule(rule.table, test | {"weather": names}, "doubt", None, why))
    return found


def settle_overlaps(chart: Chart, sentences: list[Sentence]) -> None:
    """A narrower clause takes its case out of a wider one of the same note, and an exemption out of any."""
    clauses = [
        (s.note, clause, rules) for s in sentences for clause, rules in zip(s.clauses, s.rules, strict=True)
    ]
    for note, special, own in clauses:
        for other_note, general, rules in clauses:
            if special.action == "exempt":
                lifted = [
                    rule
                    for rule in rules
                    if general.action != "exempt" and _is_lifted(rule, own[0].test, other_note is note)
                ]
            else:
                lifted = rules if other_note is note and _overrides(chart, special, general) else []
            for rule in lifted:
                cases = [
                    _case_of(each.test, rule.test)
                    for each in own
                    if each.table == rule.table and each.action != "doubt"
                ]
                if cases := [case for at, case in enumerate(cases) if case and case not in cases[:at]]:
                    rule.test = rule.test | {"except": [*rule.test.get("except", []), *cases]}


def _is_lifted(rule: Rule, exemption: Test, same_note: bool) -> bool:
    if "weather" in exemption:
        return not set(exemption["weather"]).isdisjoint(rule.test.get("weather", ()))
    return rule.action in ("add", "multiply") or (same_note and rule.action != "allow")


def _case_of(special: Test, general: Test) -> Test:
    return {
        key: value
        for key, value in special.items()
        if key not in ("kind", "placement", "printed") and general.get(key) != value
    }


def _overrides(chart: Chart, special: Clause, general: Clause) -> bool:
    if special is general or (special.action == "as_weather" and not special.scope.whos):
        return False
    narrow, wide = (
        case_test(chart, clause.scope, "movement")
        | ({"terrain": terrains_of(clause.scope.places)} if clause.scope.places else {})
        for clause in (special, general)
    )
    if "unit" in narrow and "unit" in wide:
        kin = [name for name in narrow["unit"] if chart.units.is_among(name, wide["unit"])]
        wide["unit"] = [*wide["unit"], *kin] if narrow["unit"] != wide["unit"] else wide["unit"]
    if narrow == wide or not all(
        key in narrow and all(each in wide[key] for each in narrow[key]) for key in wide
    ):
        return False
    if special.action in _STATES_A_FIGURE:
        return True
    if _CHANGES.get(special.action, "") != _CHANGES.get(general.action) or "further" in special.roles:
        return False
    if "extra" in special.roles and "extra" not in general.roles:
        special.assumptions.append("it is taken in place of the wider change, not on top of it")
    return True
