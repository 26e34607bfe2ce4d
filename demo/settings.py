"""What the player has chosen, kept from one game to the next."""

import os
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, Self, TypeAlias, get_type_hints

import msgspec
import tomli_w

from ..errors import InvalidValueError, StonegazeError
from ..formats.files import parse_toml, read_text
from ..formats.lengths import Unit, customary_unit
from ..formats.messages import Messages, user_language
from ..formats.mistakes import blaming, worded
from ..formats.versions import check_format
from . import folders

FORMAT = 1
Speed: TypeAlias = Literal["slow", "normal", "fast", "instant"]
_PACES: dict[Speed, float] = {"slow": 0.6, "normal": 1, "fast": 3, "instant": 1000}
_Pixels: TypeAlias = Annotated[int, msgspec.Meta(ge=200, le=16384)]


class _Choices:
    language: Literal["en", "fr"] | None = None
    """None follows the locale."""
    distances: Unit | None = None
    """None follows the language."""
    speed: Speed = "normal"
    muted: bool = False
    volume: Annotated[int, msgspec.Meta(ge=0, le=100)] = 60
    fullscreen: bool = False
    window: tuple[_Pixels, _Pixels] | None = None
    magnification: Annotated[int, msgspec.Meta(ge=100, le=300)] = 100
    """In percent, where the window has room for it."""
    opponents: Literal["tactical", "simple"] = "tactical"
    always_ask_eyes: bool = False
    folder: str | None = None
    """Where a file was last picked."""


_TYPES = get_type_hints(_Choices, include_extras=True)


class _Trouble(NamedTuple):
    key: str
    cause: object = ""
    place: object = ""


class Settings(_Choices):
    """`Settings.load()` gives those that persist. A plain `Settings()` has the defaults and writes nothing."""

    def __init__(self, **choices: object) -> None:
        self.path: Path | None = None
        self._written: dict[str, Any] = {}
        self._is_damaged = False
        self._trouble: _Trouble | None = None
        self.override(**choices)

    @classmethod
    def load(cls) -> Self:
        """Never fails: what cannot be read keeps its default, and `trouble` says why."""
        settings = cls()
        settings.path = folders.settings_folder() / "settings.toml"
        if os.path.lexists(settings.path):
            settings._read(settings.path)
        return settings

    @property
    def lang(self) -> str:
        return self.language or user_language()

    @property
    def unit(self) -> Unit:
        return self.distances or customary_unit(self.lang)

    @property
    def pace(self) -> float:
        """The seconds of animation to play in each real one."""
        return _PACES[self.speed]

    @property
    def trouble(self) -> str:
        """What went wrong with the file, in the player's language. Empty if nothing did."""
        if self._trouble is None:
            return ""
        key, cause, place = self._trouble
        return Messages(self.lang)(f"front.settings.trouble.{key}", cause=worded(cause, self.lang), place=place)

    def override(self, **choices: object) -> None:
        """For this game only, as a command's option does."""
        vars(self).update({name: _checked(name, value) for name, value in choices.items()})

    def change(self, **choices: object) -> None:
        """Takes effect at once, and is written down. If that fails it still holds for now, and `trouble` says so."""
        self.override(**choices)
        self._written |= choices
        if self.path is not None:
            self._write(self.path)

    def reset(self) -> None:
        self.change(**{name: getattr(_Choices, name) for name in _TYPES if name not in ("window", "folder")})

    def _read(self, path: Path) -> None:
        try:
            table = parse_toml(read_text(path), str(path))
            with blaming(str(path)):
                check_format(table, FORMAT)
        except StonegazeError as error:
            self._is_damaged, self._trouble = True, _Trouble("unreadable", error)
            return
        self._written, refused = table, []  # keys that a later version added are written back as they are
        for name in [name for name in _TYPES if name in table]:
            try:
                self.override(**{name: table[name]})
            except InvalidValueError:
                refused.append(name)
                del table[name]
        if refused:
            self._is_damaged, self._trouble = True, _Trouble("bad-values", ", ".join(refused), path)

    def _write(self, path: Path) -> None:
        table = {name: value for name, value in self._written.items() if value is not None}
        try:
            self._trouble = None
            if self._is_damaged and os.path.lexists(path):
                self._trouble = _Trouble("set-aside", place=folders.set_aside(path))
            self._is_damaged = False
            folders.keep(path, tomli_w.dumps({"format": FORMAT} | table).encode())
        except StonegazeError as error:
            self._trouble = _Trouble("unwritable", error)


def _checked(name: str, value: object) -> object:
    try:
        return msgspec.convert(value, _TYPES[name])
    except (KeyError, msgspec.ValidationError):
        raise InvalidValueError(f"no setting {name!r} takes the value {value!r}") from None
