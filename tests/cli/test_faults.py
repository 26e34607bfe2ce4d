"""Outputs that fail. scripts/check_faults.py does the same with real processes."""

import errno
import os
import sys
from pathlib import Path

import pytest

from stonegaze import Encounter, FileError
from stonegaze.formats.files import write_atomically

DUEL = """format = 1
map = { rows = ["........", "........"] }
place = [{ creature = "ogre", side = "a" }, { creature = "bat", side = "b" }]
"""


@pytest.fixture
def failing_output(monkeypatch, tmp_path):
    def fail_with(number):
        class Output:
            encoding, fileno, flush = "utf-8", sink.fileno, sink.flush

            def write(self, text):
                if text and os.path.samestat(os.fstat(sink.fileno()), before):
                    raise OSError(number, os.strerror(number))

        monkeypatch.setattr(sys, "stdout", Output())

    with (tmp_path / "output").open("w") as sink:
        before = os.fstat(sink.fileno())
        yield fail_with


def test_a_fight_is_still_finished_and_saved_when_the_reader_leaves(stonegaze, failing_output, tmp_path):
    (tmp_path / "duel.toml").write_text(DUEL)
    failing_output(errno.EPIPE)
    assert stonegaze("run", tmp_path / "duel.toml", "--seed", 1, "--save", tmp_path / "save") == (0, "", "")
    with Encounter.load(tmp_path / "save") as fight:
        assert fight.over


def test_a_closed_pipe_does_not_hide_a_failed_check(stonegaze, failing_output, tmp_path):
    (tmp_path / "duel.toml").write_text(DUEL)
    failing_output(errno.EPIPE)
    assert stonegaze("check", tmp_path / "duel.toml", tmp_path / "absent")[0] == 2


def test_output_to_a_full_disk_is_refused_in_a_line(stonegaze, failing_output):
    failing_output(errno.ENOSPC)
    assert stonegaze("template") == (2, "", "the output cannot be written: no space left on device\n")


def test_a_command_needs_no_output_at_all(stonegaze, monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    assert stonegaze("template") == (0, "", "")


def test_at_no_moment_of_a_save_is_the_earlier_one_gone(tmp_path, monkeypatch):
    seen, path = [], tmp_path / "save"
    path.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", lambda _: seen.append(sorted(file.read_bytes() for file in tmp_path.iterdir())))
    write_atomically(path, b"new")
    assert (seen, path.read_bytes()) == ([[b"new", b"old"]], b"new")


@pytest.mark.parametrize("cause", ["it is read-only", "permission denied"])
def test_a_read_only_save_or_folder_is_left_alone(tmp_path, monkeypatch, cause):
    def deny(*_):
        raise PermissionError(errno.EACCES, "Permission denied")

    (path := tmp_path / "save").write_bytes(b"old")
    with monkeypatch.context() as patch, pytest.raises(FileError, match=f"save: cannot be written: {cause}"):
        patch.setattr(os, "access", lambda *_: False) if "only" in cause else patch.setattr(Path, "open", deny)
        write_atomically(path, b"new")
    assert path.read_bytes() == b"old"
