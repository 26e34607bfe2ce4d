"""Typed records to and from plain data, checked against the classes that an encounter knows."""

from collections.abc import Iterable
from functools import cache
from operator import index
from typing import Any, TypeVar

import msgspec

from ..components.base import (
    Component,
    ComponentFamily,
    Duration,
    Effect,
    EffectFamily,
    Tagged,
    Trait,
    TraitFamily,
    type_name,
)
from ..components.creature import Creature
from ..components.drain import DrainEnergy, SapAbility
from ..components.effects import Damage, Heal
from ..components.items import Item, Weapon
from ..components.magic import Augment, BreathWeapon, Power
from ..components.monster_attacks import Swarm
from ..components.poisons import Disease
from ..components.shapes import Summon
from ..components.spell_effects import Weaken
from ..components.turns import Command, CommandFamily
from ..engine.dice import parse_dice
from ..engine.plugin import Plugin, Registry
from ..errors import InvalidValueError
from ..systems.plugins import PLUGINS
from .diagnosis import Diagnosis
from .mistakes import MistakeError, as_mistake

T = TypeVar("T")

_MOST_REMEMBERED = 512  # records that have passed their checks
_pack = msgspec.msgpack.encode

# For each stand-in: the family under which its classes are registered, and the base that they must have.
FAMILIES: dict[type[Any], tuple[type[Tagged], type[Tagged]]] = {
    ComponentFamily: (Component, Component),
    TraitFamily: (Component, Trait),
    EffectFamily: (Effect, Effect),
    CommandFamily: (Command, Command),
}
_DICE_FIELDS: dict[type[Any], str] = {
    Weapon: "damage",
    Duration: "times",
    Disease: "incubation_days",
    DrainEnergy: "levels",
    Summon: "count",
    Swarm: "damage",
    **dict.fromkeys((Damage, Heal, SapAbility, Weaken, Augment), "dice"),
    **dict.fromkeys((Power, BreathWeapon), "recharge"),
}
_SHORT_FORMS: dict[type[Any], tuple[str, ...]] = {Creature: ("feats", "spells", "casting"), Item: ("like",)}
"""Fields that only files have. They are spelled out before decoding, but a misspelling may be meant for one."""


def unknown(what: str, name: object, known: Iterable[str]) -> MistakeError:
    """The error for a name that is not among `known`, with the likeliest ones."""
    return MistakeError("unknown", name, known, what=what)


class Codec:
    def __init__(self, registry: Registry) -> None:
        self.registry = registry
        self._passed: dict[tuple[type[Any], bytes], Any] = {}

    def decode(self, data: object, kind: type[T]) -> T:
        """Raises `InvalidValueError`, naming the field."""
        try:
            value = self._convert(data, kind)
        except msgspec.ValidationError as error:
            Diagnosis(self._convert, self._class_of, _SHORT_FORMS).check(data, kind)
            raise InvalidValueError(str(error)) from None
        _check_dice(value)
        return value

    def command(self, data: object) -> Command:
        command: Any = self.decode(data, CommandFamily)
        assert isinstance(command, Command)
        return command

    def checked(self, value: T) -> T:
        """An equal record whose every field has been validated. Records check nothing as they are made."""
        try:
            key = type(value), _pack(value)  # unlike `==`, this tells 1 from 1.0 and True
        except (TypeError, ValueError, OverflowError):
            return self._validated(value)
        known: T | None = self._passed.get(key)
        if known is None:
            if len(self._passed) >= _MOST_REMEMBERED:
                self._passed.clear()
            known = self._passed[key] = self._validated(value)
        return known

    def _validated(self, value: T) -> T:
        try:
            return self.decode(encode(value), type(value))
        except InvalidValueError as error:
            raise InvalidValueError(f"bad {type(value).__name__}: {error}") from None

    def _convert(self, data: object, kind: type[T]) -> T:
        return msgspec.convert(data, kind, dec_hook=self._member_of)

    def _member_of(self, stand_in: type[Any], data: object) -> object:
        if stand_in not in FAMILIES:
            raise TypeError(f"a field of type {stand_in.__name__} cannot be saved; use plain data")
        return self._convert(data, self._class_of(stand_in, data))

    def _class_of(self, stand_in: type[Any], data: object) -> type[Any]:
        """The class that the data names, if a family is expected."""
        if stand_in not in FAMILIES:
            return stand_in
        family, base = FAMILIES[stand_in]
        what = type_name(base.__name__)
        if not isinstance(data, dict) or not isinstance(data.get("type"), str):
            raise MistakeError("needs-a-type", what=what, got=str(data)[:80])
        kind = self.registry.classes.get((family, data["type"]))
        if kind is None or not issubclass(kind, base):
            known = (name for (_, name), kind in self.registry.classes.items() if issubclass(kind, base))
            raise MistakeError("unknown-type", data["type"], known, what=what)
        return kind


def encode(value: object) -> Any:
    try:
        return msgspec.to_builtins(value, enc_hook=_from_numpy)
    except TypeError as error:
        raise InvalidValueError(str(error)) from None


def _from_numpy(value: Any) -> Any:
    if not hasattr(value, "tolist") and not hasattr(value, "__index__"):
        raise TypeError(f"{value!r} is not plain data")
    return value.tolist() if hasattr(value, "tolist") else index(value)


def _check_dice(value: object) -> None:
    if (field := _DICE_FIELDS.get(type(value))) and (dice := getattr(value, field)):
        try:
            parse_dice(str(dice))
        except InvalidValueError as error:
            mistake = as_mistake(error)
            mistake.word = dice
            raise mistake from None
    if isinstance(value, msgspec.Struct):
        value = msgspec.structs.astuple(value)
    for part in value.values() if isinstance(value, dict) else value if isinstance(value, tuple) else ():
        if not isinstance(part, int | str):
            _check_dice(part)


@cache
def _our_codec() -> Codec:
    return Codec(Registry(PLUGINS))


def codec_for(plugins: Iterable[Plugin] = ()) -> Codec:
    """For our classes and rules, then a host's."""
    extra = tuple(plugins)
    if not all(isinstance(plugin, Plugin) for plugin in extra):
        raise InvalidValueError(f"`plugins` takes Plugin objects; got {extra!r}")
    return Codec(Registry((*PLUGINS, *extra))) if extra else _our_codec()
