"""Profiles: what a chart leaves out or gets wrong, as TOML. docs/profiles.md is the manual."""

import math
import os
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from terrain_analysis.model import schema
from terrain_analysis.model.dice import DIE
from terrain_analysis.model.errors import ChartError, no_such
from terrain_analysis.model.files import as_path
from terrain_analysis.model.hints import COLUMN_ROLES, ColumnHint, Hints, SectionHint
from terrain_analysis.model.layout import LAYOUT_KEYS, stated_layout
from terrain_analysis.model.resources import DATA
from terrain_analysis.model.schema import Row

PROFILE_VERSION = 1

# A key's type: str, bool, int, float, list (one text or several), a tuple of choices, a set of choices (one
# or several), or a dict (text, or a list of tables with those keys).
Keys = Mapping[str, Any]
_TABLE = ("movement", "combat")
_CELLS: Keys = {"table": _TABLE, "terrain": list, "unit": list, "weather": list}
_EFFECT: Keys = {
    "kind": tuple(dict.fromkeys(schema.MOVEMENT_KINDS + schema.COMBAT_KINDS)),
    "value": float,
    "floor": float,
    "per_level": bool,
    **dict.fromkeys(("condition", "marks", "target", "applies_to", "excepting", "detail"), str),
}
RULE_TESTS: Keys = {
    **dict.fromkeys(("terrain", "mark", "cell_mark", "terrain_mark", "no_mark", "alternative"), list),
    **dict.fromkeys(("unit", "weather", "when", "unless", "with", "without", "with_mark"), list),
    "with_other_than": list,
    "placement": set(schema.PLACEMENTS),
    "kind": set(_EFFECT["kind"]),
    "climb": float,
}
RULE_ACTIONS: Keys = {
    **dict.fromkeys(("add", "multiply", "multiply_hex", "set", "allowance", "at_least", "at_most"), float),
    **dict.fromkeys(("floor", "prohibit", "allow", "ignore", "as_extra", "keep", "unknown"), bool),
    **dict.fromkeys(("treat_as", "include", "once", "effect", "doubt"), str),
    **dict.fromkeys(("as_unit", "as_weather", "no_dearer_than"), str),
}
_COMBAT_ACTIONS = {"add", "set", "prohibit", "ignore", "as_extra", "unknown", "treat_as", "include"}
_COMBAT_ACTIONS |= {"once", "effect", "doubt", "at_most"}
_GAME: Keys = {
    **dict.fromkeys(("title", "edition", "publisher", "die", "hex_size", "turn_length"), str),
    **dict.fromkeys(("clear_terrain", "assumptions", "credit", "coverage"), str),
    "combat_system": schema.COMBAT_SYSTEMS,
    "era": schema.ERAS,
    "level": schema.LEVELS,
    "medium": schema.MEDIA,
    "defender_sign": ("+", "-"),
    "hex_meters": float,
    "turn_hours": float,
}
_HEADING: Keys = {"names": list, "representative": bool, "falls_back_to": str}
_BY_NAME: Mapping[str, Keys] = {
    "columns": {"role": COLUMN_ROLES, "unit": str, "weather": str},
    "terrains": {
        "class": schema.TERRAIN_CLASSES,
        "placement": schema.PLACEMENTS,
        "label": str,
        "aliases": list,
    },
    "units": {**_HEADING, "class": set(schema.UNIT_CLASSES), "allowance": float, "points": str},
    "weathers": {**_HEADING, "class": set(schema.WEATHER_CLASSES)},
    "conditions": {"meaning": str, "default": bool, "group": str, "implies": list, "aliases": list},
}
_LISTS: Mapping[str, Keys] = {
    "sections": {"starts_at": str, "condition": str},
    "alternatives": {**_CELLS, "printed": list, "means": str},
    "corrections": {**_CELLS, "was": str, "now": _EFFECT, "reason": str},
    "findings": {**_CELLS, "code": str, "message": str, "unsure": bool},
    "layout": LAYOUT_KEYS,
    "edits": {
        **dict.fromkeys(("cell", "was", "text"), str),
        "action": (
            *("set", "insert_cell", "delete_cell"),
            *("insert_row", "delete_row", "insert_column", "delete_column"),
        ),
    },
    "sentences": {
        **dict.fromkeys(("was", "key", "terrain", "now"), str),
        "state": ("confirmed", "off", "on"),
    },
    "rules": {
        **RULE_TESTS,
        **RULE_ACTIONS,
        "table": (*_TABLE, "both", "pace"),
        **{"per_level": bool, "assumed": bool, "text": str, "cites": str},
    },
}
_REQUIRED = {
    "sections": ("starts_at", "condition"),
    "alternatives": ("printed", "means"),
    "corrections": ("table", "terrain", "was", "now", "reason"),
    "findings": ("code", "message"),
    "edits": ("cell", "was", "action"),
    "sentences": ("was",),
    "corrections.now": ("kind",),
    "layout.columns": ("column",),
    "layout.sections": ("row",),
}


@dataclass(frozen=True)
class Profile:
    """A profile that has been checked. Every section is there, and a key that takes several has a list."""

    name: str
    sections: Mapping[str, Any]

    def __getitem__(self, section: str) -> Any:
        return self.sections[section]

    @property
    def hints(self) -> Hints:
        return Hints(
            self["symbols"],
            {heading: ColumnHint(**hint) for heading, hint in self["columns"].items()},
            tuple(SectionHint(**section) for section in self["sections"]),
            tuple(map(stated_layout, self["layout"])),
        )


def open_profile(profile: str | os.PathLike[str] | None) -> Profile:
    """A bundled game's profile, the one at a path, or an empty one."""
    if profile is None:
        return parse_profile({}, "no profile")
    if not isinstance(profile, str | os.PathLike):
        raise ChartError(f"profile= takes a bundled game's id or the path of a TOML file, not {profile!r}.")
    bundled = {path.parent.name: path for path in sorted(DATA.glob("charts/*/profile.toml"))}
    path = bundled.get(profile.casefold()) if isinstance(profile, str) else None
    name = f"the {path.parent.name} profile" if path else Path(profile).name
    path = path or as_path(profile, "profile.toml")
    if not path.is_file():
        raise ChartError(
            f"{no_such('profile', os.fspath(profile), bundled)} Or give the path of a TOML file."
        )
    try:
        return parse_profile(tomllib.loads(_decode(path.read_bytes())), name)
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise ChartError(f"{name} is not valid TOML: {error}. Mend it and save it as UTF-8.") from error
    except OSError as error:
        raise ChartError(f"Could not open {path}: {error.strerror}.") from error


def parse_profile(data: Mapping[str, Any], name: str) -> Profile:
    version = data.get("format", PROFILE_VERSION)
    if type(version) is not int or version > PROFILE_VERSION:
        raise ChartError(
            f"{name} has format = {version!r}, but this release reads format {PROFILE_VERSION}. "
            "Upgrade terrain-analysis to use a newer profile."
        )
    known = ["format", "game", "symbols", "handled_notes", *_BY_NAME, *_LISTS]
    for section in data.keys() - set(known):
        raise no_such("section", section, known, name)
    symbols = _table(data.get("symbols", {}), f"{name}, [symbols]")
    handled = _table(data.get("handled_notes", {}), f"{name}, [handled_notes]")
    sections: dict[str, Any] = {
        "handled_notes": _checked(handled, dict.fromkeys(handled, list), f"{name}, [handled_notes]"),
        "game": _checked(data.get("game", {}), _GAME, f"{name}, [game]"),
        "symbols": _checked(symbols, dict.fromkeys(symbols, str), f"{name}, [symbols]"),
    }
    for section, keys in _BY_NAME.items():
        entries = _table(data.get(section, {}), f"{name}, [{section}]")
        sections[section] = {
            key: _checked(entry, keys, f"{name}, [{section}.{key}]") for key, entry in entries.items()
        }
    for section, keys in _LISTS.items():
        sections[section] = _entries(data.get(section, []), keys, section, f"{name}, [[{section}]]")
    for number, rule in enumerate(sections["rules"], 1):
        _check_action(rule, f"{name}, [[rules]] number {number}")
    _check_game(sections["game"], f"{name}, [game]")
    return Profile(name, sections)


def _decode(data: bytes) -> str:
    # Notepad writes a byte order mark, and its "Unicode" is UTF-16.
    return data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")


def _table(value: object, where: str) -> Row:
    if not isinstance(value, dict):
        raise ChartError(f"{where} must be a table of keys and values.")
    return value


def _entries(entries: object, keys: Keys, section: str, where: str) -> list[Row]:
    if not isinstance(entries, list):
        raise ChartError(f"{where} must be a list of tables. Write its heading with double brackets.")
    checked = [_checked(entry, keys, f"{where} number {n}", section) for n, entry in enumerate(entries, 1)]
    for number, entry in enumerate(checked, 1):
        if missing := [key for key in _REQUIRED.get(section, ()) if key not in entry]:
            raise ChartError(f"{where} number {number} lacks {' and '.join(missing)}. Add that.")
    return checked


def _checked(entry: object, keys: Keys, where: str, section: str = "") -> Row:
    table = _table(entry, where)
    for key in table.keys() - keys.keys():
        raise no_such("key", key, keys, where)
    return {key: _value(value, keys[key], key, where, section) for key, value in table.items()}


def _value(value: object, kind: Any, key: str, where: str, section: str = "") -> object:
    if isinstance(kind, dict):
        is_notation = key == "now" and isinstance(value, str)
        return value if is_notation else _entries(value, kind, f"{section}.{key}", f"{where}, {key}")
    if kind is int:
        if type(value) is not int or value < 0:
            raise ChartError(f"{where}: {key} must be a whole number, not {value!r}.")
        return value
    if kind is list or isinstance(kind, set):
        each = tuple(sorted(kind)) if isinstance(kind, set) else str
        return [_value(item, each, key, where) for item in (value if isinstance(value, list) else [value])]
    if isinstance(kind, tuple):
        if value not in kind:
            raise no_such(key, value, kind, where)
        return value
    if kind is float and type(value) in (int, float) and math.isfinite(number := float(str(value))):
        return number
    if kind is float or not isinstance(value, kind):
        wanted = {str: "text in quotes", bool: "true or false", float: "a number"}[kind]
        raise ChartError(f"{where}: {key} must be {wanted}, not {value!r}.")
    return value


def _check_action(rule: Row, where: str) -> None:
    table = rule.get("table", "movement")
    valid = [
        action
        for action in RULE_ACTIONS
        if table == "movement" or (action == "multiply" if table == "pace" else action in _COMBAT_ACTIONS)
    ]
    actions = [action for action in RULE_ACTIONS if rule.get(action, False) is not False]
    if len(actions) != 1 or actions[0] not in valid:
        has = " and ".join(actions) or "none"
        raise ChartError(f"{where} must have one action, but has {has}. For {table}: {', '.join(valid)}.")


def _check_game(game: Row, where: str) -> None:
    if "die" in game and not DIE.fullmatch(game["die"]):
        raise ChartError(f"{where}: die = {game['die']!r} is not a die. Write it as d10 or 2d6.")
    for key in ("hex_meters", "turn_hours"):
        if game.get(key, 1) <= 0:
            raise ChartError(f"{where}: {key} must be more than 0.")
