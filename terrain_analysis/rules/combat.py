"""``ta.defense``: what the terrain gives a defender."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from math import prod
from operator import itemgetter

from terrain_analysis.model.charts import Charts
from terrain_analysis.model.dice import die_swing
from terrain_analysis.model.errors import no_such
from terrain_analysis.model.figures import exact
from terrain_analysis.model.names import alternatives, fold, listed
from terrain_analysis.model.schema import Row
from terrain_analysis.model.vocabulary import unit_classes
from terrain_analysis.notation.sentences import plain_unit_classes
from terrain_analysis.rules import actions, usual
from terrain_analysis.rules.cells import (
    holding,
    movement_row,
    narrowness,
    points_at_movement,
    rows_for,
    take,
    targets,
)
from terrain_analysis.rules.game import Game, game_of
from terrain_analysis.rules.modifiers import FACTORS, FIGURES, SUMS, combine, defender_sign, recast
from terrain_analysis.rules.naming import (
    Heading,
    Names,
    class_row,
    find_conditions,
    find_weather,
    has_unit_columns,
    heading,
    heading_rows,
    with_conditions,
    words,
)
from terrain_analysis.rules.receipt import Defense, Step, combat_figure, whom_it_helps
from terrain_analysis.rules.situation import Situation, Term, meet


def defense(
    game: Charts | str,
    terrain: str | Iterable[str],
    *,
    unit: Names = None,
    weather: str | None = None,
    when: Names = (),
) -> Defense:
    """What the defender gets from ``terrain``: its hex, what lies on it, and the hexsides attacked across.

    ``unit`` is the chart's combat column (Fire, Shock), the kind of attacker (Armor, Mtn), or a list with
    both. Without it the figures are for the ordinary attacker, and what hits others is among the effects.
    """
    index = game_of(game)
    return assess(
        index,
        terrain,
        find_attacker(index, unit, by_class=True),
        find_weather(index, weather),
        find_conditions(index, when),
    )


def subjects(game: Game) -> list[str | None]:
    """The chart's combat columns. None stands for a column that has no subject of its own."""
    rows = [row for rows in game.effects["combat"].values() for row in rows]
    # A column of words alone, such as the name of a line of the results table, is no first choice.
    return list(
        dict.fromkeys(row["unit"] for row in sorted(rows, key=lambda row: row["kind"] == "text"))
    ) or [None]


def attackers(game: Game) -> list[str]:
    """The kinds of attacker that the combat cells single out."""
    rows = [row for rows in game.effects["combat"].values() for row in rows]
    return list(
        dict.fromkeys(
            name for row in rows for key in ("applies_to", "excepting") for name in _named(row[key])
        )
    )


def find_attacker(game: Game, unit: Names, *, by_class: bool = False) -> Heading:
    """A Heading whose column is the subject, and whose words are what the cells may call the attacker.

    With ``by_class``, a plain word such as "tank" is taken even where the chart has no name for it.
    """
    columns, singled_out = subjects(game), attackers(game)
    subject, called, asked = columns[0], set(), words(unit, "unit")
    for word in asked:
        named = [c for c in columns if c and fold(word) in map(fold, [c, *alternatives(c)])]
        kinds = [name for name in singled_out if fold(name) == fold(word)]
        for row in heading_rows(game.units, "unit", word)[:1] or filter(
            None, [class_row(game, word) if by_class else None]
        ):
            kinds += heading(game, "unit", row).words
        if (
            fold(word) != "foot"
        ):  # Mountain troops are foot, but what is said of them is not said of all foot.
            named += [c for c in columns if c and fold(word) in unit_classes(c)]
            kinds += [name for name in singled_out if fold(word) in unit_classes(name)]
        # "Tank" finds the Armor of "Attacking Armor halved".
        plain = set(plain_unit_classes(word))
        takes_in = set.issubset if by_class else set.__eq__
        alike = [
            n for n in (*columns, *singled_out) if n and plain and takes_in(plain, set(plain_unit_classes(n)))
        ]
        named = named or [name for name in alike if name in columns]
        kinds += [name for name in alike if name in singled_out]
        if not named and not kinds and not (by_class and plain and not has_unit_columns(game)):
            valid = [*filter(None, columns), *singled_out, *(row["name"] for row in game.units)]
            raise no_such("combat column or attacker", word, valid, game.id)
        subject = named[0] if named else subject
        called |= set(map(fold, kinds))
    name = ", ".join(
        dict.fromkeys(filter(None, [subject, *(w for w in asked if fold(w) != fold(subject or ""))]))
    )
    return Heading(
        subject,
        name or None,
        (frozenset([subject or ""]),),
        frozenset({*called, fold(subject or "")}),
        frozenset(kind for word in called for kind in unit_classes(word)),
    )


def assess(
    game: Game, terrain: Names, unit: Heading, weather: Heading, conditions: frozenset[str]
) -> Defense:
    """``defense`` for callers that have looked the attacker, the weather and the conditions up already."""
    meeting = meet(game, terrain, conditions, in_combat=True)
    met = meeting.terrains
    at = Situation(game, "combat", unit, weather, meeting.conditions, notes=meeting.notes)
    at.terms = [at.term(name, name == meeting.assumed) for name in met]
    at = _choose_open_cases(at)
    actions.include(at)
    at.terms = [effect for term in at.terms for effect in _look_up(at, term, term.terrain)]
    recast(at)
    _spare_support(at)
    usual.prefer_crossings(at)
    usual.replace_clear(at)
    combine(at)
    actions.attach_remarks(at)
    return _receipt(at, met)


def _choose_open_cases(at: Situation) -> Situation:
    """One side or the other always defends. Where none is named, take the case that the cell prints first.

    The last terrain chooses, because a fortification that one side builds says more than the hex under it.
    """
    known = at.game.conditions
    for term in reversed(at.terms):
        for _, row in rows_for(at, "combat", term.terrain):
            groups = {known.get(name, {}).get("group") for name in row["conditions"]}
            settled = {None, *(known[name]["group"] for name in at.conditions)}
            if row["primary"] and groups and groups.isdisjoint(settled):
                at = replace(at, conditions=with_conditions(at.game, at.conditions, row["conditions"]))
                cases = [each["condition"] for each in known.values() if each["group"] in groups]
                term.doubts.append(f"This is the case {row['condition']!r}. Name {' or '.join(cases)}.")
    return at


def _spare_support(at: Situation) -> None:
    """A chart that says "attacker and air support halved" does not mean air support by "attacker" alone."""
    if "named apart" not in at.game.memo:
        rows = [r for each in at.game.effects["combat"].values() for r in each if r["kind"] in FACTORS]
        effect = itemgetter("source", "weather", "conditions", "kind", "value")
        general = {effect(row) for row in rows if not row["applies_to"]}
        at.game.memo["named apart"] = {
            fold(name) for row in rows if effect(row) in general for name in _named(row["applies_to"])
        }
    if not at.unit.words.isdisjoint(at.game.memo["named apart"]):
        for term in at.live():
            if term.kind == "attack_multiplier" and term.row and not term.row["applies_to"]:
                term.dropped = "the chart names this attacker wherever it is meant"
                term.doubts.append(f"Assumed: {term.dropped}.")


def _named(cell: str | None) -> list[str]:
    return [name for item in listed(cell) for name in alternatives(item)]


def _is_hit(at: Situation, row: Row) -> bool:
    def includes_attacker(column: str) -> bool:
        return not at.unit.words.isdisjoint(map(fold, _named(row[column])))

    return (row["applies_to"] is None or includes_attacker("applies_to")) and not includes_attacker(
        "excepting"
    )


def _look_up(at: Situation, term: Term, terrain: str) -> list[Term]:
    """A term for each effect of the terrain that counts. The others are described among the effects."""
    term.cell_marks |= {mark for _, row in rows_for(at, "combat", terrain) for mark in listed(row["marks"])}
    for rule, _ in at.firing("treat_as", among=[term]):
        if found := _follow(at, term, terrain, rule.target):
            found[0].remarks.append(found[0].note(rule, "treated so"))
            return found
    ranked = rows_for(at, "combat", terrain)
    if at.unit.printed and any(row["unit"] for _, row in ranked) and None in subjects(at.game):
        ranked = [(rank, row) for rank, row in ranked if row["unit"]]  # The unnamed column is another column.
    rows = [row for _, row in ranked]
    holds = holding(at, term, rows)
    terms = []
    for row in holds:
        if row["kind"] != "text" and _is_hit(at, row):
            terms.append(effect := replace(term, remarks=list(term.remarks), doubts=list(term.doubts)))
            take(at, effect, row)
    terms = _most_specific(at, terms)
    if len(terms) == 1 and terms[0].kind == "same_as" and terms[0].row:
        return _follow(at, terms[0], terrain, terms[0].row["target"] or "") or terms
    _describe_the_rest(at, terrain, rows, holds)
    if not terms and rows:
        main = next((row for row in holds if row["primary"]), None)
        if main and all(row["kind"] == "text" for row in rows):
            take(at, term, main)
        else:
            term.row, term.kind = rows[0], "none"
    return terms or [term]


def _follow(at: Situation, term: Term, terrain: str, target: str) -> list[Term]:
    if points_at_movement(target):
        moving = replace(at, table="movement", unit=Heading(None, None, (), frozenset()))
        target = (movement_row(moving, term, terrain) or {}).get("target") or ""
    for other in targets(at, term, target)[:1]:
        remarks = [*term.remarks, f"as {at.game.label(other)}"]
        return _look_up(at, replace(term, priced_as=[*term.priced_as, other], remarks=remarks), other)
    return []


def _most_specific(at: Situation, terms: list[Term]) -> list[Term]:
    """An effect for this very attacker, case or weather replaces the general one, unless a rule adds it."""
    added = {id(term) for _, term in at.firing("as_extra", among=terms)}

    def specificity(term: Term) -> tuple[int, int, bool, bool]:
        row = term.row or {}
        return *narrowness(at, row), row["applies_to"] is not None, row["weather"] is not None

    def replaces(special: Term, general: Term) -> bool:
        rivals = special.kind == general.kind or not {special.kind, general.kind} <= set(FIGURES)
        return rivals and id(special) not in added and specificity(special) > specificity(general)

    return [term for term in terms if id(term) in added or not any(replaces(other, term) for other in terms)]


def _describe_the_rest(at: Situation, terrain: str, rows: list[Row], holds: list[Row]) -> None:
    for row in rows:
        counted = row in holds and _is_hit(at, row)
        if row["kind"] in FIGURES and (not counted or row["excepting"]):
            said = combat_figure(row["kind"], exact(row["value"]))
        elif row["kind"] == "text" and row["detail"]:
            said = row["detail"]
        elif row["kind"] == "prohibited" and not counted:
            said = "prohibited"
        else:
            continue
        said += f" for {row['applies_to']}" if row["applies_to"] and row["kind"] != "text" else ""
        said += f", not for {row['excepting']}" if row["excepting"] and row["kind"] != "text" else ""
        helped = (
            whom_it_helps(row["kind"], row["value"], defender_sign(at.game))
            if row["kind"] in FIGURES
            else None
        )
        said += f", which {helped}" if helped else ""
        said += f" (only if {row['condition']})" if row not in holds else ""
        at.effects.append(f"{at.game.label(terrain)}: {said}" if len(at.terms) > 1 else said)


def _receipt(at: Situation, met: list[str]) -> Defense:
    live, sign = at.live(), defender_sign(at.game)
    outcome, reason = actions.outcome(live)
    if len(subjects(at.game)) > 1 and at.unit.printed:
        others = [subject for subject in subjects(at.game) if subject and subject != at.unit.printed]
        at.notes += (
            [f"This is the {at.unit.printed} column. There is also: {', '.join(others)}."] if others else []
        )
    result = Defense(
        game=at.game.id,
        terrain=tuple(map(at.game.label, met)),
        unit=at.unit.name,
        weather=at.weather.name,
        outcome=outcome,
        reason=reason,
        steps=tuple(step for term in at.terms for step in (_line(at, term), *term.lines)),
        effects=tuple(dict.fromkeys(at.effects)),
        notes=tuple(dict.fromkeys(at.notes)),
    )
    if outcome != "allowed":
        return result
    values = {kind: [term.value - term.excess for term in live if term.kind == kind] for kind in FIGURES}
    drm, shift, bonus = (sum(values[kind], Fraction(0)) for kind in SUMS)
    attack, defend = (prod(values[kind], start=Fraction(1)) for kind in FACTORS)
    return replace(
        result,
        drm=drm,
        defender_drm=(sign or 1) * drm if sign or not drm else None,
        die_swing=die_swing(at.game.facts["die"], drm),
        shift=shift,
        attack_multiplier=attack,
        defense_multiplier=defend,
        defense_bonus=bonus,
    )


def _line(at: Situation, term: Term) -> Step:
    if term.kind in FIGURES:
        percent = (
            "%" if term.kind == "defense_bonus" and "%" in ((term.row or {}).get("detail") or "") else ""
        )
        if not term.dropped and (helped := whom_it_helps(term.kind, term.value, defender_sign(at.game))):
            term.remarks.append(helped)
        return actions.line(at, term, combat_figure(term.kind, term.value) + percent)
    return actions.line(at, term, "no effect" if term.kind in ("none", "other_terrain") else None)
