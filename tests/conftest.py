import os
from itertools import count

import pytest

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")

from rule_marks import RuleMarks

_HOMES = count()


class PlainFolders:
    """Keeps pytest from importing the root `__init__.py` under the checkout's name."""

    def pytest_collect_directory(self, path, parent):
        return pytest.Dir.from_parent(parent, path=path)


@pytest.fixture(autouse=True)
def _own_home(tmp_path_factory, monkeypatch):
    """No test reads or writes the settings and saves of whoever runs it. The folder is made only if it is used."""
    monkeypatch.setenv("STONEGAZE_HOME", str(tmp_path_factory.getbasetemp() / f"home-{next(_HOMES)}"))


def pytest_configure(config):
    config.pluginmanager.register(PlainFolders())
    config.pluginmanager.register(RuleMarks())
