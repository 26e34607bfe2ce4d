"""Lets a command take a dataclass of options as one parameter, which Typer cannot do by itself."""

from collections.abc import Callable, Iterator
from dataclasses import is_dataclass
from functools import wraps
from inspect import Parameter, Signature, signature
from typing import Any


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """The command as Typer must see it: with the fields of each group in the group's place."""

    @wraps(command)
    def flattened(**given: Any) -> None:
        _called(command, given)

    parameters = list(_flat_parameters(command))
    flattened.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    flattened.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return flattened


def _flat_parameters(taker: Callable[..., object]) -> Iterator[Parameter]:
    for parameter in signature(taker).parameters.values():
        if _is_a_group(parameter):
            yield from _flat_parameters(parameter.annotation)
        else:
            yield parameter.replace(kind=Parameter.KEYWORD_ONLY)


def _called(taker: Callable[..., object], given: dict[str, Any]) -> object:
    parameters = signature(taker).parameters.values()
    return taker(**{p.name: _called(p.annotation, given) if _is_a_group(p) else given[p.name] for p in parameters})


def _is_a_group(parameter: Parameter) -> bool:
    return is_dataclass(parameter.annotation)
