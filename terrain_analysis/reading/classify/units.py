"""The classes that each unit column answers for, and the column that represents each class."""

from terrain_analysis.model.lexicon import words_of
from terrain_analysis.model.names import alternatives, bare, fold
from terrain_analysis.model.schema import Row, Tables
from terrain_analysis.model.vocabulary import CATCH_ALL, unit_classes, vocabulary
from terrain_analysis.reading.classify.guesses import grouped, plainness, report, respelt


def classify_units(tables: Tables) -> None:
    movement = grouped(tables["movement"], "unit")
    reach = {unit: len({row["terrain"] for row in rows}) for unit, rows in movement.items()}
    widest = max(reach.values(), default=0)
    catch_alls = [unit for unit in movement if unit_classes(unit) == CATCH_ALL]
    catch_all = max(catch_alls, key=reach.__getitem__, default=None)
    exceptions = {
        unit
        for unit, rows in movement.items()
        if unit != catch_all and reach[unit] < widest and _named_in_cells(unit, rows)
    }
    units: list[Row] = [
        {"unit": unit, "name": name, "unit_class": found, "representative": False, "falls_back_to": None}
        for unit in movement
        for name, found in _names(tables, unit)
    ]
    columns = [row for row in units if row["unit"] not in exceptions]
    has_foot = any(row["unit_class"] == "foot" and _is_plain_foot(row["name"]) for row in columns)
    for row in units:
        if row["unit"] in catch_alls and not has_foot:
            row["unit_class"] = "foot"

    def rank(row: Row) -> tuple[bool, bool, float, int]:
        plainest = vocabulary("units")["plainest"].get(row["unit_class"], "")
        place = 0.5 if row["unit"] == catch_all else plainness(row["name"], plainest, "units")
        sparse = 2 * reach[row["unit"]] < widest
        return sparse, row["unit"] in exceptions, place, len(unit_classes(row["name"]))

    for rivals in grouped(units, "unit_class").values():
        min(rivals, key=rank)["representative"] = True
    columns.sort(key=rank)
    for unit, rows in grouped(units, "unit").items():
        if unit in catch_alls and unit != catch_all:
            # "+3 Others" in a cell means the units of the column "Other", so it answers to that name too.
            units.append(rows[0] | {"name": catch_all, "representative": False})
        elif unit in exceptions:
            parent = _parent(rows, columns, catch_all)
            for row in rows:
                row["falls_back_to"] = parent
    tables["units"] = units


def _named_in_cells(unit: str, rows: list[Row]) -> bool:
    """A column with blank cells is not an exception: where it is blank, the chart does not say."""
    word = words_of(unit)[:1]
    return all(set(word) <= set(words_of(row.get("raw") or "")) for row in rows)


def _is_plain_foot(name: str) -> bool:
    """Beside a Ski or Mountain column, the ordinary infantry is still under Other."""
    return plainness(name, vocabulary("units")["plainest"]["foot"], "units") < float("inf")


def _parent(rows: list[Row], columns: list[Row], catch_all: str | None) -> str | None:
    """The plainest column of an exception's class, else the catch-all. Art needs none beside Mot/Art."""
    if {fold(row["name"]) for row in rows} <= {fold(column["name"]) for column in columns}:
        return None
    classes = {row["unit_class"] for row in rows} - {"other"}
    return next((column["unit"] for column in columns if column["unit_class"] in classes), catch_all)


def _names(tables: Tables, unit: str) -> list[tuple[str, str]]:
    """Each name in a heading with each of its classes. A name that has none takes the heading's."""
    whole = unit_classes(unit) or _guess_classes(tables, unit)
    main = alternatives(bare(unit)) if unit_classes(bare(unit)) else []
    pairs = []
    for name in alternatives(unit):
        # "Infantry (not Cavalry)" and "Artillery (horse)" do not answer for horse.
        if main and name not in main and not set(unit_classes(name)) & set(whole):
            continue
        pairs += [(name, found) for found in unit_classes(name) or whole]
    return list(dict.fromkeys(pairs))


def _guess_classes(tables: Tables, unit: str) -> tuple[str, ...]:
    near = respelt(unit, "units")
    if classes := unit_classes(near):
        message = (
            f"The unit {unit!r} is classed as {' and '.join(classes)}, because it looks like {near!r}. "
            "If that is wrong, set its class in a profile."
        )
        report(tables, "unit_class_guessed", message, unit=unit)
        return classes
    message = (
        f"{unit!r} is not a unit that the vocabulary knows, so its class is other. "
        "To compare it with other games' units, give it a class in a profile."
    )
    report(tables, "unit_class_unknown", message, unit=unit)
    return ("other",)
