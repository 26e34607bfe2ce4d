"""An unexpected error leaves a report, from which `stonegaze replay` makes it happen again."""

import inspect
import tempfile
import time
import traceback
from collections.abc import Iterator
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from types import FrameType
from typing import Any

import msgspec
from pygame import Surface

from ...api.ai import AI
from ...api.encounter import Encounter
from ...api.replay import replay_save
from ...errors import FileError
from ...formats.codec import codec_for, encode
from ...formats.error_reports import Call, ErrorReport, Scene
from ...formats.mistakes import MistakeError, blaming
from .. import folders
from ..page import Page
from ..screen.screen import Screen
from ..screen.sitting import Sitting
from ..settings import Settings
from ..window import SIZE

# A report may come from a stranger, so it can call nothing that touches a file.
_REPEATABLE = frozenset(
    {
        *("do", "answer", "suggest", "odds", "legal", "refusal", "route", "footprint", "reachable", "gaze_reach"),
        *("view", "sheet", "lighting", "visible_cells", "conceivable", "can_do", "odds_tree", "overlay"),
    }
)
_FRAMES_PLAYED_ON = 2000
_LARGEST_SIDE = 8192


def write_report(error: Exception, page: Page | None, size: tuple[int, int] = SIZE) -> Path:
    """Into the data folder or, failing that, the system's temporary one. Raises `FileError` if neither takes it."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    screen = next((each for each in (*_selves(frames), page) if isinstance(each, Screen)), None)
    fights = (each for each in _selves(frames) if isinstance(each, Encounter))
    fight = next(fights, screen.match.fight if screen else None)
    parts: dict[str, Any] = {}
    with suppress(Exception):  # whatever broke may break this too, and the traceback is still worth having
        if fight is not None:
            parts["fight"] = msgspec.json.decode(fight.dumps())
            parts["policies"] = {side: ai.name for side, ai in fight.policies.items() if isinstance(ai, AI)}
            parts["call"] = next(_calls(frames, fight), None)
        if screen is not None:
            ai = screen.sitting.ai if isinstance(screen.sitting.ai, str) else dict(screen.sitting.ai)
            parts["scene"] = Scene(screen.sitting.people, ai, screen.orders.words.lang, size, screen.controls.mouse)
    told = "".join(traceback.format_exception(error)).encode(errors="replace").decode()
    report = ErrorReport(version=metadata.version("stonegaze"), error=type(error).__name__, traceback=told, **parts)
    data, name = msgspec.json.encode(report), time.strftime("error-%Y%m%d-%H%M%S.json")
    try:
        folders.keep(path := folders.unused(folders.data_folder() / "errors" / name), data)
    except FileError:
        folders.keep(path := Path(tempfile.mkdtemp(prefix="stonegaze-")) / name, data)
    return path


def _selves(frames: list[FrameType]) -> Iterator[object]:
    return (frame.f_locals.get("self") for frame in frames)


def _calls(frames: list[FrameType], fight: Encounter) -> Iterator[Call]:
    """Those to the fight that were under way, the outermost first."""
    for frame in frames:
        if frame.f_locals.get("self") is fight and (method := frame.f_code.co_name) in _REPEATABLE:
            given = {name: frame.f_locals[name] for name in inspect.signature(getattr(fight, method)).parameters}
            yield Call(method, {name: v.name if isinstance(v, AI) else encode(v) for name, v in given.items()})


def reproduce(report: ErrorReport, name: str) -> Exception | None:
    """Play its fight from the start, ask it the same thing, and then play on in the screen. The error, if one comes.

    Raises `FileError` if the report is at fault, or its fight now turns out differently.
    """
    if report.fight is None:
        return None
    try:
        _play_again(report, name)
    except Exception as error:
        if isinstance(error, FileError):
            raise
        return error
    return None


def _play_again(report: ErrorReport, name: str) -> None:
    save = msgspec.json.encode(report.fight)
    replay_save(save, name)
    with Encounter.loads(save, source=name) as fight:
        fight.policies.update({side: AI.named(ai) for side, ai in report.policies.items() if ai in AI.names()})
        if report.call:
            with blaming(name):
                arguments = _arguments(report.call, fight)
            getattr(fight, report.call.method)(**arguments)
        if report.scene:
            _play_on(fight, report.scene)


def _arguments(call: Call, fight: Encounter) -> dict[str, Any]:
    try:
        if call.method not in _REPEATABLE:
            raise TypeError(call.method)
        inspect.signature(getattr(fight, call.method)).bind(**call.arguments)
    except TypeError as error:
        raise MistakeError("damaged-report", cause=str(error)) from None
    return {name: codec_for().command(v) if isinstance(v, dict) else v for name, v in call.arguments.items()}


def _play_on(fight: Encounter, scene: Scene) -> None:
    quiet = Settings(language=scene.lang, muted=True)
    screen = Screen(fight, scene.lang, Sitting(people=scene.people, ai=scene.ai, preferences=quiet))
    surface = Surface([min(max(side, 720), _LARGEST_SIDE) for side in scene.size], depth=32)
    screen.draw(surface)
    screen.move_mouse(scene.pointer, dragging=False)
    idle = 0
    for _ in range(_FRAMES_PLAYED_ON):
        screen.update(0.25)
        screen.draw(surface)
        idle = idle + 1 if screen.match.waiting else 0
        if idle > 20:  # long enough for the odds under the pointer
            return
