"""Chromium on JupyterLab and on the app, for the browser tests and for screenshots.

With tests/ on PYTHONPATH:

    with chromium() as browser, jupyter_lab(folder) as server, notebook_page(browser, server, code) as page:
        page.locator(".jp-OutputArea").last.screenshot(path="widget.png")
"""

import json
import os
import shutil
import sys
import uuid
from contextlib import contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import expect, sync_playwright
from servers import PATIENCE, PROGRAM, Server

LAPTOP = {"width": 1366, "height": 1800}  # tall, because JupyterLab scrolls inside its own frame
_BROWSERS = ["chromium", "chromium-browser", "google-chrome"]
_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
_KERNEL_READY = """() => {
    const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel;
    if (kernel?.connectionStatus !== "connected") return false;
    if (kernel.status !== "idle") kernel.requestKernelInfo();  // the first status can get lost
    return kernel.status === "idle";
}"""
_RUN_ALL = """async theme => {
    await jupyterapp.restored;
    if (theme !== document.body.dataset.jpThemeName)
        await jupyterapp.commands.execute("apputils:change-theme", {theme});
    jupyterapp.shell.collapseLeft();
    jupyterapp.commands.execute("notebook:run-all-cells").catch(() => {}).then(() => window.ranAll = true);
}"""
_ERRORS = """() => jupyterapp.shell.currentWidget.model.toJSON().cells.flatMap(cell => cell.outputs ?? [])
    .filter(output => output.output_type === "error").flatMap(output => output.traceback)"""


def find_chromium():
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _BROWSERS)), None)


@contextmanager
def chromium():
    expect.set_options(timeout=PATIENCE * 1000 / 3)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), timeout=PATIENCE * 1000)


def jupyter_lab(folder):
    """A JupyterLab server on ``folder`` that scripts can drive, and that asks the internet for nothing."""
    options = [
        "--allow-root",
        "--ip=127.0.0.1",
        "--LabApp.expose_app_in_browser=True",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    return Server([sys.executable, "-m", "jupyterlab", *options], folder)


@contextmanager
def new_page(browser, server):
    with browser.new_context(viewport=LAPTOP) as context:
        context.set_default_timeout(PATIENCE * 1000 / 2)
        context.route(
            lambda url: not url.startswith((f"{server.origin}/", "blob:", "data:")),
            lambda route: route.abort(),
        )
        yield context.new_page()


@contextmanager
def notebook_page(browser, server, *cells, theme="light"):
    """A new notebook whose cells have all run without error. ``page.folder`` is its working directory."""
    name = uuid.uuid4().hex[:12]
    folder = server.folder / name
    folder.mkdir()
    notebook = nbformat.v4.new_notebook(metadata={"kernelspec": _KERNEL})
    notebook.cells = [nbformat.v4.new_code_cell(cell) for cell in cells]
    nbformat.write(notebook, folder / "test.ipynb")
    theme = f"JupyterLab {theme.title()}"
    try:
        with new_page(browser, server) as page:
            page.folder = folder
            page.goto(f"{server.origin}/lab/workspaces/{name}/tree/{name}/test.ipynb?token={server.token}")
            page.wait_for_function(_KERNEL_READY, polling=250)
            page.evaluate(_RUN_ALL, theme)
            page.wait_for_function("t => window.ranAll && document.body.dataset.jpThemeName === t", arg=theme)
            page.locator("#jupyterlab-splash").wait_for(state="detached")
            errors = page.evaluate(_ERRORS)
            assert not errors, "\n".join(errors)
            yield page
    finally:
        for session in json.loads(server.get("/api/sessions")):
            if session["path"].startswith(name):
                server.get(f"/api/sessions/{session['id']}", method="DELETE")


@contextmanager
def app_page(browser, folder, *args):
    """``terrain-analysis app *args``, run in ``folder``, once its widgets show."""
    with Server([*PROGRAM, "app", *args], folder) as server, new_page(browser, server) as page:
        page.folder, page.server = Path(folder), server
        page.goto(server.url)
        _wait_for_widgets(page)
        yield page


def reload(page):
    """Reload the app's page, which starts a new kernel."""
    page.reload()
    _wait_for_widgets(page)


def restart(page):
    """Stop the app, start it again in the same folder, and open its new address."""
    page.server.stop()
    page.goto(page.server.__enter__().url)
    _wait_for_widgets(page)


def _wait_for_widgets(page):
    error = page.locator("[data-mime-type='application/vnd.jupyter.stderr']", has_text="Traceback")
    page.locator(".jupyter-widgets").or_(error).first.wait_for()
    assert not error.count(), error.first.inner_text()


def download(link):
    """Click a link, given as a locator, and return the bytes that the browser saved."""
    with link.page.expect_download() as started:
        link.click()
    return Path(started.value.path()).read_bytes()
