"""A profile's word on the game, its classes, its conditions and its rules."""

import json

from terrain_analysis.model.errors import ChartError, no_such
from terrain_analysis.model.names import alternatives, fold, listed
from terrain_analysis.model.profile import RULE_ACTIONS, RULE_TESTS, Profile
from terrain_analysis.model.scale import derived_scale
from terrain_analysis.model.schema import TERRAIN_CLASSES, UNIT_CLASSES, WEATHER_CLASSES, Row, Tables
from terrain_analysis.notation import fill_qualifiers
from terrain_analysis.notation.sentences import apply_notes, decide, leave_to_profile
from terrain_analysis.reading.corrections import terrains_named


def override(tables: Tables, profile: Profile) -> None:
    for table in ("movement", "combat"):
        fill_qualifiers(tables[table])
    _terrains(tables, profile)
    _game(tables, profile)
    for what in ("unit", "weather"):
        for printed, entry in profile[f"{what}s"].items():
            _heading(tables, what, printed, entry, profile)
        _settle_representatives(tables[f"{what}s"], what)
    _conditions(tables, profile)
    tables["rules"] = [row for rule in profile["rules"] for row in _rule_rows(rule)]
    _notes(tables, profile)
    _check_rules(tables, profile)


def _notes(tables: Tables, profile: Profile) -> None:
    tables["sentences"] = []
    leave_to_profile(tables, profile["handled_notes"])
    for decision in profile["sentences"]:
        try:
            decide(tables, decision)
        except ChartError as error:
            message = f"What {profile.name} says of a sentence was skipped. {error}"
            tables["findings"].append(
                {"code": "profile_unmatched", "severity": "warning", "message": message}
            )
    apply_notes(tables)


def _terrains(tables: Tables, profile: Profile) -> None:
    for name, entry in profile["terrains"].items():
        meant = terrains_named(tables, [name])
        if not meant:
            _unmatched(tables, profile, "terrain", name)
        for row in tables["terrains"]:
            if row["terrain"] in meant:
                row["terrain_class"] = entry.get("class", row["terrain_class"])
                row["placement"] = entry.get("placement", row["placement"])
                row["label"] = entry.get("label", row["label"])
                row["aliases"] = ", ".join(entry.get("aliases", [])) or None
                if "class" in entry:
                    _settle(tables, "class", "terrain", row["terrain"])
                if "placement" in entry:
                    _settle(tables, "placement", "terrain", row["terrain"])


def _game(tables: Tables, profile: Profile) -> None:
    (game,), facts = tables["games"], dict(profile["game"])
    clear = [
        r["terrain"] for r in tables["terrains"] if (r["terrain_class"], r["placement"]) == ("clear", "hex")
    ]
    if name := facts.pop("clear_terrain", None):
        clear = sorted(terrains_named(tables, [name]))
        if not clear:
            _unmatched(tables, profile, "terrain", name)
    if clear and game.get("clear_terrain") not in clear:
        facts["clear_terrain"] = clear[0]
    game.update(facts)
    game.update(derived_scale(game))
    if "defender_sign" in facts:
        _settle(tables, "sign")
    if clear and (name or "clear_terrain" in facts):
        _settle(tables, "clear")


def _heading(tables: Tables, what: str, printed: str, entry: Row, profile: Profile) -> None:
    """Redo the rows of one unit or weather. One that is not printed is added, if it falls back on another."""
    rows, column = tables[f"{what}s"], f"{what}_class"
    old = [row for row in rows if fold(row[what] or "") == fold(printed)]
    if not old and "falls_back_to" not in entry:
        _unmatched(tables, profile, what, printed)
        return
    heading = old[0][what] if old else printed
    names = entry.get("names") or list(dict.fromkeys(row["name"] for row in old)) or alternatives(printed)
    was = {name: [row[column] for row in old if row["name"] == name] for name in names}
    others = list(dict.fromkeys(row[column] for row in old)) or ["other"]
    new = [
        (old[0] if old else {})
        | {what: heading, "name": name, column: kind}
        | {"representative": any(r["representative"] and (r["name"], r[column]) == (name, kind) for r in old)}
        | {key: entry[key] for key in ("falls_back_to", "allowance", "points") if key in entry}
        for name in names
        for kind in entry.get("class") or was[name] or others
    ]
    for row in new:
        if "representative" in entry:
            row["representative"] = entry["representative"] and row["name"] == names[0]
        # Higher ranks win the class in _settle_representatives.
        row["rank"] = {True: 2 if row["representative"] else 0, False: -1, None: 0}[
            entry.get("representative")
        ]
    at = rows.index(old[0]) if old else len(rows)
    rows[:] = [*rows[:at], *new, *(row for row in rows[at:] if row not in old)]
    if "class" in entry:
        _settle(tables, "class", what, heading)


def _settle_representatives(rows: list[Row], what: str) -> None:
    """One for each class, unless the profile has ruled them all out."""
    for kind in {row[f"{what}_class"] for row in rows}:
        members = [row for row in rows if row[f"{what}_class"] == kind]
        best = max(members, key=lambda row: (row.get("rank", 0), bool(row.get("representative"))))
        for row in members:
            row["representative"] = row is best and row.get("rank", 0) >= 0


def _conditions(tables: Tables, profile: Profile) -> None:
    """The profile's conditions, then those that only cells or rules name. Only the first have a meaning."""
    known: dict[str, str] = {}
    rows = tables["conditions"] = []
    for name, entry in profile["conditions"].items():
        joined = {key: ", ".join(entry.get(key, [])) or None for key in ("implies", "aliases")}
        rows.append({"condition": name, "meaning": name} | entry | joined)
        known |= {fold(word): name for word in (*entry.get("aliases", []), name)}

    def spelling(name: str) -> str:
        if fold(name) not in known:
            known[fold(name)] = name
            rows.append({"condition": name})
        return known[fold(name)]

    for row in tables["movement"] + tables["combat"]:
        row["condition"] = ", ".join(dict.fromkeys(map(spelling, listed(row["condition"])))) or None
    for entry in [*profile["rules"], *profile["conditions"].values()]:
        for key in ("when", "unless", "implies"):
            for name in entry.get(key, []):
                spelling(name)


def _rule_rows(rule: Row) -> list[Row]:
    action = next(action for action in RULE_ACTIONS if rule.get(action, False) is not False)
    argument, table = rule[action], rule.get("table", "movement")
    row = {
        "test": json.dumps({key: rule[key] for key in RULE_TESTS if key in rule}, ensure_ascii=False),
        "action": action,
        "value": argument if isinstance(argument, float) else None,
        "target": argument if isinstance(argument, str) else None,
        **{key: rule.get(key) for key in ("per_level", "assumed", "text", "cites")},
    }
    return [row | {"table": name} for name in (("movement", "combat") if table == "both" else (table,))]


def _check_rules(tables: Tables, profile: Profile) -> None:
    """A rule that names what is not there never fires, and that must not go unseen."""
    names = [
        name
        for rule in profile["rules"]
        for key in ("terrain", "with", "without", "with_other_than")
        for name in rule.get(key, [])
    ]
    names += [
        rule[key]
        for rule in profile["rules"]
        for key in ("treat_as", "include", "no_dearer_than")
        if key in rule
    ]
    for name in dict.fromkeys(names):
        if name not in (*TERRAIN_CLASSES, "movement") and not terrains_named(tables, [name]):
            _unmatched(tables, profile, "terrain", name)
    for what in ("unit", "weather"):
        printed = [row[key] for row in tables[f"{what}s"] for key in (what, "name")]
        printed += [row[what] for row in tables["combat"]]
        printed += [name for row in tables["combat"] for name in listed(row["applies_to"]) if what == "unit"]
        printed += [*UNIT_CLASSES, *WEATHER_CLASSES]
        for name in dict.fromkeys(name for rule in profile["rules"] for name in rule.get(what, [])):
            if fold(name) not in {fold(word) for word in printed if word}:
                _unmatched(tables, profile, what, name)


def _settle(tables: Tables, topic: str, key: str | None = None, name: str | None = None) -> None:
    """Drop the findings about a guess that the profile has now replaced."""
    tables["findings"][:] = [
        finding
        for finding in tables["findings"]
        if topic not in finding["code"].split("_") or (key is not None and finding.get(key) != name)
    ]


def _unmatched(tables: Tables, profile: Profile, what: str, name: str) -> None:
    error = no_such(what, name, [row[what] for row in tables[f"{what}s"] if row[what]], "the chart")
    message = f"What {profile.name} says of {name} was skipped. {error}"
    finding = {"code": "profile_unmatched", "severity": "warning", "message": message}
    if finding not in tables["findings"]:
        tables["findings"].append(finding)
