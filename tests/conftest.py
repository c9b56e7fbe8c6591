import os

import pytest
from hypothesis import HealthCheck, settings

import terrain_analysis as ta

os.environ["MPLBACKEND"] = "Agg"
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def charts():
    """The bundled games."""
    return ta.load()


@pytest.fixture(autouse=True)
def working_folder(tmp_path, monkeypatch):
    """No test touches the charts of the person who runs it."""
    monkeypatch.setenv("TERRAIN_ANALYSIS_FOLDER", str(tmp_path / "my-charts"))
