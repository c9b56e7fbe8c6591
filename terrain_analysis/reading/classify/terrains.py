"""Each terrain's class, and where it lies: in the hex, on it, along its side or through it."""

from functools import cache

from terrain_analysis.model.lexicon import words_of
from terrain_analysis.model.names import listed
from terrain_analysis.model.schema import Row, Tables
from terrain_analysis.model.vocabulary import terrain_class, vocabulary
from terrain_analysis.reading.classify.guesses import grouped, report, respelt

_ROUTES = {"road", "track", "rail"}
_ALONG_HEXSIDES = {"stream", "river", "major_river", "wall", "slope"}


def classify_terrains(tables: Tables) -> None:
    movement = grouped(tables["movement"], "terrain")
    unknown = []
    for terrain in tables["terrains"]:
        name = terrain["label"] = terrain["terrain"]
        found = terrain_class(name)
        if terrain.get("placement") == "action" or (found in (None, "other") and _says(name, "action")):
            terrain.update(terrain_class="other", placement="action")
            continue
        found = found or _guess_class(tables, terrain)
        if not found:
            unknown.append(name)
        terrain["terrain_class"] = found or "other"
        terrain["placement"] = _placement(terrain, _pricing(movement.get(name, [])))
    for name in unknown:
        message = (
            f"{name!r} is not a terrain that the vocabulary knows, so its class is other. "
            "To compare it with other games' terrain, give it a class in a profile."
        )
        report(tables, "terrain_class_unknown", message, terrain=name)


def _guess_class(tables: Tables, terrain: Row) -> str | None:
    name, section = terrain["terrain"], terrain.get("section") or ""
    near = respelt(name, "terrain")
    if found := terrain_class(near):
        reason = f"it looks like {near!r}"
    elif found := terrain_class(section):
        reason = f"it is listed under {section!r}"
    else:
        return None
    message = (
        f"{name!r} is classed as {found}, because {reason}. If that is wrong, set its class in a profile."
    )
    report(tables, "terrain_class_guessed", message, terrain=name, source=terrain.get("source"))
    return found


@cache
def _placement_phrases(key: str) -> list[str]:
    phrases = (" ".join(words_of(phrase)) for phrase in listed(vocabulary("terrain")["placement"][key]))
    return [f" {phrase}{plural} " for phrase in phrases for plural in ("", "s", "n")]


def _says(name: str, key: str) -> bool:
    text = f" {' '.join(words_of(name))} "
    return any(phrase in text for phrase in _placement_phrases(key))


def _pricing(rows: list[Row]) -> str | None:
    """Whether the chart prices a terrain as ``added`` to another, as a ``whole`` hex, or gives no sign."""
    kinds = {
        "other_terrain" if row["kind"] == "cost" and row["value"] == 0 else row["kind"]
        for row in rows
        if row["primary"]
    }
    if kinds & {"extra", "multiplier"}:
        return "added"
    if "cost" in kinds:
        return "whole"
    return "added" if "other_terrain" in kinds and "same_as" not in kinds else None


def _placement(terrain: Row, pricing: str | None) -> str:
    name, found, stated = terrain["terrain"], terrain["terrain_class"], terrain.get("placement")
    # Charts list roads among hexsides, since that is where they are entered, but a road is still followed.
    if found in _ROUTES:
        return "route"
    if stated and stated != "hex":
        return str(stated)
    if not stated and _says(name, "hexside"):
        return "hexside"
    if not stated and not _says(name, "hex"):
        if found == "crossing" or (pricing != "whole" and (found in _ALONG_HEXSIDES or _says(name, "line"))):
            return "hexside"
        if pricing is None and found == "fortification":
            return "overlay"
    return "overlay" if pricing == "added" else "hex"
