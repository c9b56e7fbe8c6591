import textwrap

import pytest

from terrain_analysis.formats import open_document
from terrain_analysis.model.hints import Hints
from terrain_analysis.reading import read_chart


class Read:
    """A chart typed into a test, with ¦ for a tab, as the layout reader returns it."""

    def __init__(self, text, **hints):
        text = textwrap.dedent(text).strip("\n").replace("¦", "\t")
        self.tables = read_chart(open_document(None, text=text), Hints(**hints))

    def rows(self, table, /, **wanted):
        return [row for row in self.tables[table] if all(row.get(key) == wanted[key] for key in wanted)]

    def _main(self, table, terrain):
        return {
            " @ ".join(filter(None, (row["unit"], row["weather"]))): row["kind"]
            if row["value"] is None
            else row["value"]
            for row in self.rows(table, terrain=terrain, primary=True)
        }

    def movement(self, terrain):
        """The main figure, or the kind where there is none, by "unit @ weather"."""
        return self._main("movement", terrain)

    def combat(self, terrain):
        return self._main("combat", terrain)

    def properties(self, terrain):
        return {row["property"]: row["value"] for row in self.rows("properties", terrain=terrain)}

    def statuses(self, table, terrain):
        return [row["status"] for row in self.rows(table, terrain=terrain)]

    @property
    def terrains(self):
        return [row["terrain"] for row in self.tables["terrains"]]

    @property
    def codes(self):
        return {row["code"] for row in self.tables["findings"]}


@pytest.fixture(scope="session")
def read():
    return Read
