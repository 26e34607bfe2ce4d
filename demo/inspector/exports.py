"""Writing what is being studied to a file."""

import os
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path

from ...api.branches import fork
from ...api.excerpts import as_scenario, as_test
from ...formats.files import write_atomically
from ..folders import typed_path
from ..widgets import Option
from .desk import Desk
from .trace_page import trace_page


def _test(desk: Desk) -> str:
    study = desk.study
    event = study.happening
    return as_test(study.timeline, study.event, title=desk.narrator.entry(event).text) if event else _scenario(desk)


def _scenario(desk: Desk) -> str:
    return as_scenario(desk.study.timeline, desk.study.event)


def _save(desk: Desk) -> str:
    timeline = desk.study.timeline
    with fork(timeline, timeline.resting_point(desk.study.event)) as fight:
        return fight.dumps()


_KINDS: dict[str, tuple[str, Callable[[Desk], str]]] = {
    "trace": (".html", trace_page),
    "test": (".toml", _test),
    "scenario": (".toml", _scenario),
    "save": (".json", _save),
}


def ask_what(desk: Desk) -> None:
    say = desk.say
    options = (Option(say(f"export.{k}"), partial(ask_where, desk, k), say(f"export.{k}-detail")) for k in _KINDS)
    desk.ask(say("export.title"), options)


def ask_where(desk: Desk, kind: str) -> None:
    suffix, text_of = _KINDS[kind]

    def write(path: Path) -> None:
        write_atomically(path, text_of(desk).encode(errors="replace"))
        desk.tell(desk.say("export.done", path=path.absolute()))

    def accept(name: str) -> None:
        path = typed_path(name or suggested)
        if os.path.lexists(path):
            desk.ask(desk.say("export.exists", path=path), [Option(desk.say("export.replace"), partial(write, path))])
        else:
            write(path)

    names = (f"{kind}{suffix}" if number == 1 else f"{kind}-{number}{suffix}" for number in count(1))
    suggested = next(name for name in names if not os.path.lexists(name))
    desk.ask_text(desk.say(f"export.{kind}"), accept, suggested, desk.say("export.folder", folder=Path.cwd()))
