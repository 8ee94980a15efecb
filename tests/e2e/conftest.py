"""Fixtures for the tests that run the built program."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("CLVIEW", ROOT / "build" / "clview")).resolve()

# One cache for the whole suite, so that each kernel compiles once, and no test reaches the real desktop.
os.environ["XDG_CACHE_HOME"] = str(PROGRAM.parent / "test-cache")
for variable in ("DISPLAY", "WAYLAND_DISPLAY"):
    os.environ.pop(variable, None)


class Clview:
    """Runs the program in the test's own folder."""

    path = PROGRAM
    build = PROGRAM.parent
    root = ROOT

    def __init__(self, folder):
        self.folder = folder

    def __call__(self, *arguments, status=0, env=None, **options):
        """Returns the finished process. Asserts its exit status unless that is None; env adds variables."""
        options = {"cwd": self.folder, "text": True, "timeout": 300, **options}
        command = [self.path, *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, check=False, env={**os.environ, **(env or {})}, **options)
        assert status is None or done.returncode == status, f"exit {done.returncode}: {done.stdout}{done.stderr}"
        return done


@pytest.fixture(autouse=True)
def private_session(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))


@pytest.fixture
def clview(tmp_path):
    return Clview(tmp_path)


@pytest.fixture(scope="session")
def prefix(tmp_path_factory):
    """Where `cmake --install` has put the build."""
    folder = tmp_path_factory.mktemp("prefix")
    subprocess.run(["cmake", "--install", PROGRAM.parent, "--prefix", folder], check=True)
    return folder


@contextmanager
def private_display():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "2560x1440x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        number = server.stdout.readline().strip()
        assert number, "Xvfb did not start"
        yield f":{number}"
        server.terminate()


@pytest.fixture(scope="session")
def display():
    """The name of a private X display, to pass as env={"DISPLAY": display}."""
    with private_display() as name:
        yield name
