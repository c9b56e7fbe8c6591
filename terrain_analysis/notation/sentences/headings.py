"""The chart's units and weathers that a sentence's words mean, and new ones for those that it lacks."""

from functools import cache

from terrain_analysis.model.names import fold, listed
from terrain_analysis.model.schema import Row, Tables
from terrain_analysis.model.vocabulary import CATCH_ALL, unit_classes, weather_class
from terrain_analysis.notation.sentences.tokens import Words, stems, words_in

_MOTOR = {"tracked", "wheeled"}
_NO_MEANING = ("unit", "troop", "force", "division", "brigade", "mp", "cost", "movement")


@cache
def _by_word(*path: str) -> dict[Words, str]:
    return {stems(word): key for key, words in words_in(*path).items() for word in words}


@cache
def unit_key(name: str) -> Words:
    """The same for "Mtn", "Mountain troops" and "mountain infantry"."""
    spelt = _by_word("units", "abbreviations")
    words = tuple(spelt.get((word,), word) for word in stems(name) if word not in _NO_MEANING)
    if words[1:] == ("vehicle",) and words[0] in ("tracked", "wheeled", "motorized", "mechanized", "armor"):
        return words[:1]
    return words[:-1] if words[-1:] == ("infantry",) and _is_special_foot(words[:-1]) else words


def _is_special_foot(key: Words) -> bool:
    return _by_word("units").get(key) == "special_foot"


def names_of(heading: Row) -> list[str]:
    """A unit's or weather's name, and those that it had before a draft renamed or copied it."""
    return [heading["name"], *listed(heading.get("aliases"))]


def is_same_name(what: str, name: str, word: str) -> bool:
    """Whether a word means a unit or weather that a note added: "ski troops" for Ski, "muddy" for Mud."""
    if what == "unit":
        return unit_key(name) == unit_key(word)
    kinds = _by_word("weathers", "whole_classes")
    spelt = stems(_by_word("weathers", "spellings").get(stems(word), word))
    return spelt == stems(name)[-len(spelt) :] or kinds.get(spelt, "") == kinds.get(stems(name))


def plain_unit_classes(word: str) -> list[str]:
    """The classes that a word stands for as a whole. "Ski" is foot, but does not stand for it."""
    tables = (_by_word("units", table) for table in ("whole_classes", "representatives"))
    return [kind for table in tables for kind in table.get(unit_key(word), "").split()]


class Units:
    """A game's units. ``add`` first, for every sentence; only then is ``meant_by`` complete."""

    def __init__(self, tables: Tables) -> None:
        self.rows = tables["units"]
        self.attackers = list(
            dict.fromkeys(
                n for row in tables["combat"] for key in ("unit", "applies_to") for n in listed(row.get(key))
            )
        )
        self._columns = [row for row in self.rows if not row.get("falls_back_to")]
        self.guessed: dict[str, str] = {}
        """The units whose column is a guess, with that column."""

    def classes(self, name: str) -> set[str]:
        return {row["unit_class"] for row in self.rows if row["name"] == name}

    def meant_by(self, words: str) -> list[str]:
        key = unit_key(words)
        same = [row["name"] for row in self.rows if key in map(unit_key, (row["unit"], *names_of(row)))]
        wanted = set(_by_word("units", "whole_classes").get(key, "").split())
        printed = any(not row.get("from_note") and row["name"] in same for row in self.rows)
        found = list(same)
        for row in self.rows:
            name = row["name"]
            narrower = unit_key(name)[-len(key) :] == key and unit_key(name)[0] != "non"
            narrower = narrower and any(self.classes(name) <= self.classes(each) for each in same)
            whole = self.classes(name) <= wanted and (not printed or key == ("vehicle",))
            if narrower or whole:
                found.append(name)
        if not printed and (kind := _by_word("units", "representatives").get(key)):
            found += [
                row["name"]
                for row in self.rows
                if row["representative"] and self.classes(row["name"]) == {kind}
            ]
        if key[0] == "non" or any(unit_classes(name) == CATCH_ALL for name in found):
            found += [
                row["name"] for row in self.rows if row.get("from_note") and row["falls_back_to"] in found
            ]
        return list(dict.fromkeys(found))

    def meant_together(self, words: list[str]) -> list[str]:
        """The columns that several words cover between them, as "tracked and wheeled" do Motorized."""
        wanted = {kind for word in words for kind in plain_unit_classes(word)}
        shared = {row["name"]: self.classes(row["name"]) for row in self._columns}
        return [
            name for name, classes in shared.items() if len(words) > 1 < len(classes) and classes <= wanted
        ]

    def partly_meant_by(self, words: str) -> list[str]:
        """The columns that hold these units and others too, as Motorized does for "tanks"."""
        wanted, meant = set(plain_unit_classes(words)), self.meant_by(words)
        if any(not row.get("from_note") and row["name"] in meant for row in self.rows):
            return []
        return list(dict.fromkeys(row["name"] for row in self._columns if row["unit_class"] in wanted))

    def add(self, words: str, marked: list[str], like: str | None = None, *, compares: bool = True) -> None:
        """Add the unit unless the chart has it. ``marked`` holds the columns that its note's mark is in."""
        key = unit_key(words)
        meant = self.meant_by(words)
        if any(
            row["name"] in meant and (not row.get("from_note") or unit_key(row["name"]) == key)
            for row in self.rows
        ):
            return
        name = words[0].upper() + words[1:]
        short = name.split()[0] if len(key) == 1 else name
        classes = ("foot",) if _is_special_foot(key) else unit_classes(name) or ("other",)
        column = next(iter(self.meant_by(like)), None) if like else None
        if column is None and self._columns:
            column, is_sure = self._column_for(set(classes), marked)
            if not is_sure:
                self.guessed[name] = column
        stands_for = set(plain_unit_classes(words) if compares else ())
        for kind in classes:
            rivals = [row for row in self.rows if row["unit_class"] == kind and row["representative"]]
            # "Tanks" stands for tracked units better than a Motorized column that trucks use too.
            leads = (
                kind in stands_for and len(classes) == 1 and not any(row.get("from_note") for row in rivals)
            )
            leads = leads or (kind in stands_for and not rivals)
            for row in rivals if leads else ():
                row["representative"] = False
            self.rows += [
                {"unit": name, "name": each, "unit_class": kind, "falls_back_to": column, "from_note": True}
                | {"representative": leads and each == name}
                | {
                    fact: self._fact(column, fact) if kind in self.classes(column or "") else None
                    for fact in ("allowance", "points")
                }
                for each in dict.fromkeys([name, short])
            ]

    def _fact(self, name: str | None, fact: str) -> object:
        return next(row.get(fact) for row in self.rows if row["name"] == name)

    def _column_for(self, classes: set[str], marked: list[str]) -> tuple[str, bool]:
        """The column that a new unit pays by, and whether the chart leaves no choice."""
        ranked = sorted(self._columns, key=lambda row: (row["unit"] not in marked, not row["representative"]))
        columns = {row["unit"] for row in ranked}
        if len(columns) == 1 or len(columns & set(marked)) == 1:
            return ranked[0]["name"], True
        if own := [row for row in ranked if row["unit_class"] in classes - {"other"}]:
            return own[0]["name"], True
        kin = [row for row in ranked if row["unit_class"] in (_MOTOR if classes & _MOTOR else {"foot"})]
        rest = [
            row
            for row in kin
            if unit_classes(row["name"]) == CATCH_ALL or unit_key(row["name"])[:1] == ("non",)
        ]
        return (rest or kin or ranked)[0]["name"], bool(rest) and not classes & {
            "other",
            "artillery",
            "air",
            "naval",
        }

    def is_among(self, name: str, others: list[str]) -> bool:
        """Whether what is said of the others is said of this unit: of Foot, and so of Mountain."""
        columns = self.columns_of(name)
        kin = (row for row in self.rows if row["unit"] in columns and row["unit_class"] in self.classes(name))
        return any(row["name"] in others for row in kin)

    def columns_of(self, name: str) -> set[str]:
        """The printed headings whose cells this unit may use."""
        return _lineage(self.rows, "unit", name)


def remove_from_notes(tables: Tables) -> None:
    """Take out the units, weathers and conditions that notes have added."""
    displaced = {
        row["unit_class"]: row["falls_back_to"]
        for row in tables["units"]
        if row.get("from_note") and row["representative"]
    }
    for table in ("units", "weathers", "conditions"):
        tables[table] = [dict(row) for row in tables[table] if not row.get("from_note")]
    for kind, column in displaced.items():
        members = [row for row in tables["units"] if row["unit_class"] == kind]
        if members and not any(row["representative"] for row in members):
            next((row for row in members if row["name"] == column), members[0])["representative"] = True


class Weathers:
    def __init__(self, tables: Tables) -> None:
        self.rows = tables["weathers"]
        self.printed = {row["weather"] for row in tables["movement"] if row.get("weather")}

    def meant_by(self, words: str) -> list[str]:
        key = stems(words)
        called = [(row, stems(name)) for row in self.rows for name in names_of(row)]
        same = [row for row, name in called if name[-len(key) :] == key and name[0] not in ("no", "non")]
        kind = _by_word("weathers", "whole_classes").get(key)
        if kind and not any(stems(row["name"]) == key and not row.get("from_note") for row in same):
            same += [row for row in self.rows if row["weather_class"] == kind and not row.get("from_note")]
        # "Treat rain as mud" brings Rain under what is said of Mud.
        wet = {row["name"] for row in same if row["weather_class"] != "dry"}
        same += [row for row in self.rows if row.get("from_note") and row["falls_back_to"] in wet]
        return list(dict.fromkeys(row["name"] for row in same))

    def perhaps_meant_by(self, words: str) -> list[str]:
        """The printed weathers in which this one may hold as well: a river may be frozen in Snow."""
        meant = self.meant_by(words)
        if any(row["name"] in meant and not row.get("from_note") for row in self.rows):
            return []
        kind = weather_class(words) or "other"
        kin = {"frost": {"frost", "snow"}, "other": {"mud", "frost", "snow"}}.get(kind, {kind})
        if kind == "other" and fold(words) not in ("bad", "poor", "spring", "autumn", "fall", "storm"):
            return []
        return [row["name"] for row in self.rows if row["weather_class"] in kin and not row.get("from_note")]

    def add(self, words: str, like: str | None = None, *, compares: bool = True) -> None:
        meant = self.meant_by(words)
        if any(
            row["name"] in meant and (not row.get("from_note") or stems(row["name"]) == stems(words))
            for row in self.rows
        ):
            return
        kind = weather_class(words) or "other"
        milder = self.meant_by(like or words.split()[-1]) if like or " " in words else []
        dry = next(row["name"] for row in self.rows if row["weather_class"] == "dry" or row is self.rows[-1])
        rivals = [row for row in self.rows if row["weather_class"] == kind]
        leads = not rivals or (fold(words) == kind and all(row.get("from_note") for row in rivals))
        leads = leads and compares
        for row in rivals if leads else ():
            row["representative"] = False
        self.rows.append(
            {"weather": words, "name": words, "weather_class": kind, "representative": leads}
            | {"falls_back_to": (milder or [dry])[0], "from_note": True}
        )

    def columns_of(self, name: str) -> set[str]:
        return _lineage(self.rows, "weather", name)


def _lineage(rows: list[Row], what: str, name: str) -> set[str]:
    found: set[str] = set()
    names = [name]
    for each in names:
        for row in rows:
            if each in (row["name"], row[what]):
                found.add(row[what])
                if row.get("falls_back_to") and row["falls_back_to"] not in names:
                    names.append(row["falls_back_to"])
    return found
