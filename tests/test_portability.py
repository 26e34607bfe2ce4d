"""The package must run on Windows too. These find what can be found without it."""

import ast
import errno
import io
import re
import sys
from pathlib import Path

import pytest

from stonegaze.cli import main
from stonegaze.cli.terminal import allow_any_encoding, complain, say
from stonegaze.formats.messages import user_language
from stonegaze.formats.shell import command_line

ROOT = Path(__file__).parents[1]
FOLDERS = ["examples", *(path.parent.name for path in ROOT.glob("*/__init__.py"))]
SOURCES = [*ROOT.glob("*.py"), *(path for folder in FOLDERS for path in (ROOT / folder).rglob("*.py"))]
POSIX_MODULES = {"curses", "fcntl", "grp", "posix", "pty", "pwd", "readline", "resource", "syslog", "termios", "tty"}
POSIX_NAMES = re.compile(
    r"os\.(fork\w*|[gs]ete?[ugs]id|killpg|[gs]etpgid|mkfifo|[fl]?chown|fchmod|uname|nice|sched_\w+|symlink|O_NONBLOCK)"
    r"|signal\.(SIG(?!INT|TERM|_IGN|_DFL)\w+|alarm|pause|[gs]etitimer|pthread_\w+)"
)
POSIX_TEXT = re.compile(r"^/(dev|etc|home|proc|tmp|usr|var)\b|%-[dHm]")


def is_in_the_locales_encoding(call):
    name, keywords = ast.unparse(call.func), {keyword.arg: keyword.value for keyword in call.keywords}
    if name == "open" or name.endswith(".open"):
        given = [*call.args[name == "open" :][:1], *filter(None, [keywords.get("mode")])]
        is_text = not given or re.fullmatch("'[rwax]t?[+]?'", ast.unparse(given[0]))
    else:
        is_text = name.endswith((".read_text", ".write_text")) or (
            "text" in keywords and name.startswith("subprocess.")
        )
    return bool(is_text) and "encoding" not in keywords


def posix_only(node):
    """What lies under an `if hasattr(...)` is taken to be looked after."""
    match node:
        case ast.If(test=ast.Call(func=ast.Name(id="hasattr"))):
            return
        case ast.Import():
            yield from POSIX_MODULES & {alias.name for alias in node.names}
        case ast.ImportFrom(level=0):
            yield from POSIX_MODULES & {node.module}
            yield from filter(POSIX_NAMES.fullmatch, (f"{node.module}.{alias.name}" for alias in node.names))
        case ast.Attribute(value=ast.Name(id=module)) if POSIX_NAMES.fullmatch(f"{module}.{node.attr}"):
            yield node.attr
        case ast.Constant(value=str(text)) if POSIX_TEXT.search(text):
            yield text
        case ast.Call(args=[ast.Constant(value="fork" | "forkserver")]):
            yield ast.unparse(node)
        case ast.Call(func=ast.Name(id="open") | ast.Attribute()) if is_in_the_locales_encoding(node):
            yield ast.unparse(node)
    for child in ast.iter_child_nodes(node):
        yield from posix_only(child)


def test_no_source_rests_on_posix_or_on_the_locales_encoding():
    assert len(SOURCES) > 100
    found = {str(path): list(posix_only(ast.parse(path.read_bytes()))) for path in SOURCES}
    assert {path: uses for path, uses in found.items() if uses} == {}


@pytest.mark.parametrize(
    "source",
    [
        *("import fcntl", "from resource import setrlimit", "from os import fork", "os.geteuid()", "signal.SIGALRM"),
        *("Path('/dev/null')", "get_context('fork')", "open(name)", "path.open('w')", "path.read_text()"),
    ],
)
def test_the_search_finds_each_kind(source):
    assert list(posix_only(ast.parse(source)))


def test_every_shipped_file_has_a_name_that_any_system_takes():
    paths = [path for folder in (*FOLDERS, "assets") for path in (ROOT / folder).rglob("*")]
    forbidden = re.compile(r'[<>:"\\|?*]|[ .]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.IGNORECASE)
    assert [path for path in paths if forbidden.search(path.name)] == []
    assert len({str(path).casefold() for path in paths}) == len(paths)


@pytest.mark.parametrize(("stream", "write"), [("stdout", say), ("stderr", complain)])
@pytest.mark.parametrize(("encoding", "expected"), [("cp1252", "9 - 2 -> é ; ?"), ("ascii", "9 - 2 -> e ; ?")])
def test_an_old_code_page_gets_the_nearest_signs(monkeypatch, stream, write, encoding, expected):
    monkeypatch.setattr(sys, stream, output := io.TextIOWrapper(io.BytesIO(), encoding, write_through=True))
    allow_any_encoding()
    write("9 − 2 → é\u202f; 龍")
    assert output.buffer.getvalue().decode(encoding).rstrip() == expected


def test_french_help_is_written_in_an_old_code_page(monkeypatch):
    monkeypatch.setattr(sys, "stdout", output := io.TextIOWrapper(io.BytesIO(), "cp437", write_through=True))
    monkeypatch.setattr(sys, "argv", ["stonegaze", "run", "--help", "--lang", "fr"])
    with pytest.raises(SystemExit) as stop:
        main()
    assert (stop.value.code, "SCENARIO" in output.buffer.getvalue().decode("cp437").replace("É", "E")) == (0, True)


def test_a_closed_pipe_is_known_by_the_error_that_windows_gives(monkeypatch, tmp_path):
    class Closed(io.FileIO):
        def write(self, _):
            raise OSError(errno.EINVAL, "Invalid argument")

    with Closed(tmp_path / "output", "w") as pipe, monkeypatch.context() as patch, pytest.raises(BrokenPipeError):
        patch.setattr(sys, "stdout", pipe)
        patch.setattr(sys, "platform", "win32")
        say("anyone?")


@pytest.mark.parametrize(
    ("platform", "expected"),
    [("linux", r"play 'C:\a' 'b&c' '$(d) %e%'"), ("win32", r'play C:\a "b&c" "(d) e"')],
)
def test_a_suggested_command_is_quoted_for_the_systems_shell(monkeypatch, platform, expected):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        line = command_line("play", r"C:\a", "b&c", "$(d) %e%")
    assert line == expected


@pytest.mark.parametrize(("name", "lang"), [("French_Canada", "fr"), ("fr_CH", "fr"), ("Frisian_Netherlands", "en")])
def test_the_language_is_read_from_either_kind_of_locale_name(monkeypatch, name, lang):
    monkeypatch.setenv("LC_ALL", name)
    assert user_language() == lang
