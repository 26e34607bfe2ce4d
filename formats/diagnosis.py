"""Follows data that failed to validate down to the value at fault, to say what would have been right."""

import re
from collections.abc import Callable, Iterator, Mapping
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import msgspec

from ..components.defenses import QUALITIES, DamageReduction
from .mistakes import MistakeError, as_mistake, under

_SHAPES: dict[Any, str] = {
    int: "whole-number", float: "number", str: "text", bytes: "text", bool: "boolean", tuple: "list", dict: "table",
}  # fmt: skip


def _options(kind: Any) -> list[Any]:
    """The types of a union, without their constraints."""
    if get_origin(kind) is Annotated:
        return _options(get_args(kind)[0])
    if get_origin(kind) in (Union, UnionType):
        return [option for part in get_args(kind) for option in _options(part)]
    return [] if kind is NoneType else [kind]


def _is_a_record(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, msgspec.Struct) and not kind.__struct_config__.array_like


def _parts(data: Any, kind: Any) -> Iterator[tuple[str | int, Any, Any]]:
    """Each step into the data, with the value there and its type."""
    origin, arguments = get_origin(kind), get_args(kind)
    if isinstance(data, dict) and _is_a_record(kind):
        fields = {field.encode_name: field for field in msgspec.structs.fields(kind)}
        for key, value in data.items():
            if key in fields:
                yield key, value, fields[key].type
            elif key != kind.__struct_config__.tag_field:
                raise MistakeError("unknown-field", key, fields)
        if missing := [name for name, field in fields.items() if field.required and name not in data]:
            raise MistakeError("missing-field", field=missing[0])
    elif isinstance(data, dict) and origin is dict:
        for key, value in data.items():
            yield from ((str(key), key, arguments[0]), (str(key), value, arguments[1]))
    elif isinstance(data, list | tuple) and origin is tuple and arguments[-1] is ...:
        yield from ((place, value, arguments[0]) for place, value in enumerate(data))


class Diagnosis:
    def __init__(
        self,
        convert: Callable[[Any, Any], object],
        class_of: Callable[[Any, Any], Any] = lambda kind, _: kind,
        extra_fields: Mapping[Any, tuple[str, ...]] | None = None,
    ) -> None:
        """`class_of` settles which class of a family some data is. `extra_fields` are those that only files have."""
        self._convert, self._class_of, self._extra_fields = convert, class_of, extra_fields or {}

    def check(self, data: Any, kind: Any) -> None:
        """Raises `MistakeError` unless the data is of that type."""
        try:
            self._convert(data, kind)
        except msgspec.ValidationError as error:
            options = [self._class_of(option, data) for option in _options(kind)]
            for option in options:
                self._check_parts(data, option)
            raise _fault_of_the_whole(data, options, error) from None

    def _check_parts(self, data: Any, kind: Any) -> None:
        try:
            parts = list(_parts(data, kind))
        except MistakeError as mistake:
            if mistake.known is not None:
                mistake.known = sorted({*mistake.known, *self._extra_fields.get(kind, ())})
            raise
        for step, value, part_kind in parts:
            with under(step):
                self.check(value, part_kind)
        if kind is DamageReduction:
            for quality in re.split(r"\s+(?:and|or)\s+", (data.get("bypass") or "").strip().lower()):
                if quality.strip("-–—") and quality not in QUALITIES:
                    with under("bypass"):
                        raise MistakeError("unknown", quality, QUALITIES, what="damage reduction bypass")


def _fault_of_the_whole(data: Any, options: list[Any], error: Exception) -> MistakeError:
    words = [word for option in options if get_origin(option) is Literal for word in get_args(option)]
    if words and (isinstance(data, str) or len(options) == 1):
        return MistakeError("unknown", data, map(str, words), what="value")
    shapes = ["table" if _is_a_record(each) else _SHAPES.get(get_origin(each) or each) for each in options]
    if len(shapes) == 1 and shapes[0] and shapes[0] != _SHAPES.get(tuple if isinstance(data, list) else type(data)):
        return MistakeError(f"expected.{shapes[0]}", data)
    if bound := re.fullmatch(r"Expected `\w+` ([<>])= (\S+)", str(error)):
        return MistakeError("too-low" if bound[1] == ">" else "too-high", data, bound=bound[2])
    return as_mistake(error)
