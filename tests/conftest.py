import os

import pytest

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")

from rule_marks import RuleMarks


class PlainFolders:
    """Keeps pytest from importing the root `__init__.py` under the checkout's name."""

    def pytest_collect_directory(self, path, parent):
        return pytest.Dir.from_parent(parent, path=path)


def pytest_configure(config):
    config.pluginmanager.register(PlainFolders())
    config.pluginmanager.register(RuleMarks())
