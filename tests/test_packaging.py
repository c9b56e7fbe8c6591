import ast
import re
import tomllib
from pathlib import Path

import terrain_analysis as ta

ROOT = Path(__file__).parent.parent


def test_every_public_name_loads_and_type_checkers_see_it():
    tree = ast.parse(Path(ta.__file__).read_text(encoding="utf-8"))
    typed = {
        alias.asname for node in ast.walk(tree) if isinstance(node, ast.ImportFrom) for alias in node.names
    }
    assert typed - {None} == set(ta.__all__)
    assert all(getattr(ta, name).__doc__ for name in ta.__all__)


def test_the_conda_environment_has_every_dependency():
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
    listed = re.findall(
        r"- (\S+)", (ROOT / "environment.yml").read_text().replace("matplotlib-base", "matplotlib")
    )
    assert set(needed) - set(listed) == set()
