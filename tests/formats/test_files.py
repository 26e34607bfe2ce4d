import codecs
import os
from pathlib import Path

import pytest

from stonegaze.errors import FileError
from stonegaze.formats.files import TEXT_LIMIT, check_nesting, parse_toml, read_bytes, read_text, write_atomically


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
    ],
)
def test_text_reads_the_same_in_each_encoding(tmp_path, mark, encoding):
    (tmp_path / "a").write_bytes(mark + "méduse\r\nbodak\rtroll\n".encode(encoding))
    assert read_text(tmp_path / "a") == "méduse\nbodak\ntroll\n"


def test_what_is_not_utf_8_is_taken_for_windows_1252(tmp_path):
    (tmp_path / "block.txt").write_bytes("méduse – l’œil".encode("cp1252"))
    assert read_text(tmp_path / "block.txt") == "méduse – l’œil"


def test_utf_16_with_no_mark_is_refused(tmp_path):
    (tmp_path / "block.txt").write_bytes("troll".encode("utf-16-le"))
    with pytest.raises(FileError, match=r"block\.txt: .*null bytes"):
        read_text(tmp_path / "block.txt")


def test_unreadable_paths_name_the_cause(tmp_path):
    with pytest.raises(FileError, match=r"absent: .*no such file"):
        read_text(tmp_path / "absent")
    with pytest.raises(FileError, match="it is a folder"):
        read_text(tmp_path)


def test_size_limits(tmp_path):
    path = tmp_path / "big"
    path.write_bytes(b"12345")
    assert read_bytes(path, 5) == b"12345"
    with pytest.raises(FileError, match="limit of 4 bytes"):
        read_bytes(path, 4)
    os.truncate(path, TEXT_LIMIT + 1)
    with pytest.raises(FileError, match="limit of 32 MB"):
        read_text(path)


def test_json_may_nest_64_levels_and_strings_do_not_count():
    check_nesting("[" * 64 + '"\\"' + "[" * 100 + '"' + "]" * 64, "a.json")
    with pytest.raises(FileError, match=r"a\.json: .*limit of 64"):
        check_nesting(b'{"\\\\":' + b"[" * 64, "a.json")


@pytest.mark.parametrize("text", ["a = " + "[" * 5000, "a" + ".a" * 5000 + " = 1", "a" + '."b"' * 5000 + " = 1"])
def test_deep_toml_is_refused(text):
    with pytest.raises(FileError, match="limit of 64"):
        parse_toml(text, "a.toml")


def test_toml_strings_and_comments_do_not_count_as_nesting():
    row = "g." * 100 + "[" * 100
    assert parse_toml(f'# {row}\na = """\n{row}"""\nb = \'{row}\'', "a.toml") == {"a": row, "b": row}


def test_writing_replaces_a_file_and_keeps_its_mode(tmp_path):
    path = tmp_path / "save"
    path.write_bytes(b"old")
    path.chmod(0o600)
    mode = path.stat().st_mode
    write_atomically(path, b"new")
    assert (path.read_bytes(), path.stat().st_mode, list(tmp_path.iterdir())) == (b"new", mode, [path])


def test_a_failed_write_leaves_the_earlier_file_and_no_litter(tmp_path, monkeypatch):
    def fail(descriptor):
        raise OSError(28, "No space left on device")

    path = tmp_path / "save"
    path.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(FileError, match=r"save: .*no space left"):
        write_atomically(path, b"new")
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (b"old", [path])


def test_unwritable_paths_name_the_cause(tmp_path):
    with pytest.raises(FileError, match="folder does not exist"):
        write_atomically(Path(tmp_path, "absent", "save"), b"")
    with pytest.raises(FileError, match="it is a folder"):
        write_atomically(tmp_path, b"")
