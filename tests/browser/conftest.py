"""One Chromium and one JupyterLab serve all the browser tests; each test gets its own notebook and kernel."""

import os
from contextlib import ExitStack
from pathlib import Path

import browsing
import pytest


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.is_relative_to(Path(__file__).parent):
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="session")
def browser():
    if browsing.find_chromium() is None:
        give_up = pytest.fail if os.environ.get("TERRAIN_ANALYSIS_REQUIRE_BROWSER") else pytest.skip
        give_up("Chromium is not on PATH. Install it, or set CHROMIUM to the path of Chrome or Chromium.")
    with browsing.chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def lab_server(browser, tmp_path_factory):
    with browsing.jupyter_lab(tmp_path_factory.mktemp("lab")) as server:
        yield server


@pytest.fixture
def pages():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def lab(browser, lab_server, pages):
    """``lab(*cells, theme="light")`` runs the cells in a new notebook and returns its page."""

    def open_notebook(*cells, theme="light"):
        return pages.enter_context(browsing.notebook_page(browser, lab_server, *cells, theme=theme))

    return open_notebook


@pytest.fixture
def app(browser, tmp_path, pages):
    """``app(*args)`` runs ``terrain-analysis app`` in ``tmp_path`` and returns its page."""
    return lambda *args: pages.enter_context(browsing.app_page(browser, tmp_path, *args))
