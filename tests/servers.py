"""Jupyter servers for tests: on loopback, with their own settings, and stopped afterwards."""

import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

PROGRAM = [sys.executable, "-m", "terrain_analysis"]
PATIENCE = 180  # seconds; only a failure waits this long
_NOT_INHERITED = ("MPLBACKEND", "TERRAIN_ANALYSIS_FOLDER", "TERRAIN_ANALYSIS_APP", "JUPYTER_TOKEN")
_ADDRESS = re.compile(r"(http://127\.0\.0\.1:\d+)/\S*\?token=(\w+)\s")


def jupyter_environment(home):
    """Variables that keep Jupyter away from the user's settings, and give kernels their usual backend."""
    names = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    inherited = {name: value for name, value in os.environ.items() if name not in _NOT_INHERITED}
    return inherited | {name: str(Path(home, name)) for name in names}


def wait_until(done):
    deadline = time.monotonic() + PATIENCE / 3
    while not done():
        assert time.monotonic() < deadline, "It did not happen in time."
        time.sleep(0.1)


class Server:
    """Runs ``command`` in ``folder`` during a ``with`` block. ``url`` is the address it printed."""

    def __init__(self, command, folder, *, browser=False, **variables):
        self.command = [*map(str, command), *([] if browser else ["--no-browser"]), "--port=0"]
        self._variables = variables
        self.folder = Path(folder)

    def __enter__(self):
        self._home = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._log = Path(self._home.name, "server.log")
        environment = jupyter_environment(self._home.name) | self._variables
        with self._log.open("wb") as log:
            self.process = subprocess.Popen(
                self.command,
                cwd=self.folder,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        try:
            self._wait_for_address()
        except BaseException:
            self.stop()
            raise
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(10)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()
        self._home.cleanup()

    @property
    def log(self):
        return self._log.read_text(errors="replace")

    def get(self, path, *, method="GET", token=True):
        headers = {"Authorization": f"token {self.token}"} if token else {}
        request = Request(self.origin + path, headers=headers, method=method)
        with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE) as response:
            return response.read().decode()

    def _wait_for_address(self):
        deadline = time.monotonic() + PATIENCE
        while not (address := _ADDRESS.search(self.log)):
            if self.process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{self.command} did not start:\n{self.log}")
            time.sleep(0.1)
        self.url, self.origin, self.token = address[0].strip(), address[1], address[2]
