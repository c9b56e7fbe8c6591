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
