import sys

import pytest

from stonegaze.cli import main


@pytest.fixture
def stonegaze(monkeypatch, capsys):
    def run(*args):
        monkeypatch.setattr(sys, "argv", ["stonegaze", *map(str, args)])
        monkeypatch.setenv("LC_ALL", "C")
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return run
