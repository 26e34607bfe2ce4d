import os
import secrets
import sys
from itertools import count
from random import Random

import pytest
from hypothesis import settings

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")

from rule_marks import RuleMarks

from stonegaze.cli import main

_HOMES = count()

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")


class PlainFolders:
    """Keeps pytest from importing the root `__init__.py` under the checkout's name."""

    def pytest_collect_directory(self, path, parent):
        return pytest.Dir.from_parent(parent, path=path)


@pytest.fixture(autouse=True)
def _own_home(tmp_path_factory, monkeypatch):
    """No test reads or writes the settings and saves of whoever runs it. The folder is made only if it is used."""
    monkeypatch.setenv("STONEGAZE_HOME", str(tmp_path_factory.getbasetemp() / f"home-{next(_HOMES)}"))


@pytest.fixture(autouse=True)
def _same_luck(monkeypatch):
    """A fight with no seed draws the same one in every run, so that no test passes only some of the time."""
    monkeypatch.setattr(secrets, "randbits", Random(0).getrandbits)


@pytest.fixture
def stonegaze(monkeypatch, capsys):
    def run(*args):
        monkeypatch.setattr(sys, "argv", ["stonegaze", *map(str, args)])
        monkeypatch.setenv("LC_ALL", "C")
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return run


def pytest_configure(config):
    config.pluginmanager.register(PlainFolders())
    config.pluginmanager.register(RuleMarks())
