"""Changing a profile, and writing it as TOML. Each change gives a new, checked profile with all else kept."""

from collections.abc import Sequence
from typing import Any

import tomli_w

from terrain_analysis.model.names import bare, fold
from terrain_analysis.model.profile import PROFILE_VERSION, Profile, parse_profile
from terrain_analysis.model.schema import Row

_NAME = "your profile"


def with_facts(profile: Profile, **facts: object) -> Profile:
    """Set keys of ``[game]``. Here and below, None takes a key out."""
    return _with(profile, "game", _given(profile["game"] | facts))


def with_symbol(profile: Profile, symbol: str, meaning: str | None) -> Profile:
    return _with(profile, "symbols", _given(profile["symbols"] | {symbol: meaning}))


def with_entry(profile: Profile, section: str, name: str, keys: Row) -> Profile:
    """Set keys of one column, terrain, unit or weather."""
    entries = profile[section]
    key = _key(entries, name) or name
    # "Road" also speaks for "Road (paved)", whose own entry would otherwise undo what it says.
    before = entries.get(key) or (entries.get(_key(entries, bare(name))) if section == "terrains" else None)
    changed = entries | {key: _given((before or {}) | keys) or None}
    return _with(profile, section, _given(changed))


def entry_of(profile: Profile, section: str, name: str) -> Row:
    """What the profile says of one column, terrain, unit or weather."""
    return dict(profile[section].get(_key(profile[section], name), {}))


def with_layout(profile: Profile, table: int, **keys: object) -> Profile:
    """Set keys of one table's layout."""
    others = [entry for entry in profile["layout"] if entry.get("table", 1) != table]
    entry = _given({"table": table} | layout_of(profile, table) | keys)
    return _with(profile, "layout", [*others, entry] if len(entry) > 1 else others)


def with_headings(profile: Profile, headings: Sequence[str]) -> Profile:
    """The headings that a chart has lost. They hold for any table that they fit."""
    for entry in profile["layout"]:
        profile = with_layout(profile, entry.get("table", 1), headings=None)
    return with_layout(profile, 1, headings=list(headings) or None)


def layout_of(profile: Profile, table: int) -> Row:
    return next((entry for entry in profile["layout"] if entry.get("table", 1) == table), {})


def typed_headings(typed: str) -> list[str]:
    """Parted by commas, or by semicolons where a heading has a comma."""
    return [heading.strip() for heading in typed.split(";" if ";" in typed else ",") if heading.strip()]


def with_corrections(profile: Profile, corrections: list[Row]) -> Profile:
    """Add corrections, each in place of an earlier one of the same cell."""
    new = _with(profile, "corrections", corrections)["corrections"]
    cells = list(map(_cell, new))
    kept = [old for old in profile["corrections"] if _cell(old) not in cells]
    return _with(profile, "corrections", kept + new)


def with_added(profile: Profile, section: str, entry: Row) -> Profile:
    """Add an entry to a section whose entries are applied in order."""
    return _with(profile, section, [*profile[section], entry])


def without_addresses(profile: Profile) -> Profile:
    """Only what points at names, and so holds for another page or region too."""
    return _with(_with(profile, "edits", []), "layout", [])


def profile_toml(profile: Profile) -> str:
    sections = {name: _as_typed(section) for name, section in profile.sections.items() if section}
    return tomli_w.dumps({"format": PROFILE_VERSION, **sections})


def _with(profile: Profile, section: str, content: object) -> Profile:
    return parse_profile({**profile.sections, section: content}, _NAME)


def _given(table: Row) -> Row:
    return {key: value for key, value in table.items() if value is not None}


def _key(entries: Row, name: str) -> str | None:
    return next((key for key in entries if fold(key) == fold(name)), None)


def _cell(correction: Row) -> Row:
    return {key: value for key, value in correction.items() if key not in ("now", "reason")}


def _as_typed(value: Any) -> Any:
    """As a person would write it: 2 for 2.0, and one text for a list of one."""
    if isinstance(value, dict):
        return {key: _as_typed(each) for key, each in value.items()}
    if isinstance(value, list):
        return value[0] if len(value) == 1 and isinstance(value[0], str) else list(map(_as_typed, value))
    return int(value) if isinstance(value, float) and value.is_integer() else value
