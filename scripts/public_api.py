"""Rewrite tests/data/public-api.txt: every public name, field and signature. Run it after a deliberate change.

A line that goes or changes in its diff may break a host.
"""

import inspect
from collections.abc import Callable, Iterator
from enum import Enum
from importlib import import_module
from pathlib import Path
from typing import Any

from msgspec import Struct

LISTING = Path(__file__).resolve().parent.parent / "tests" / "data" / "public-api.txt"
MODULES = ("", ".components", ".events", ".rules", ".demo", ".demo.overlay")
HANDED_OUT = {"Moment", "Odds", "Play", "Row", "Situation"}
"""A host is given these, and never makes one."""
ENGINES_OWN = {"Grid": {"flags", "floor", "has_fog", "has_line", "layer", "marked", "rough"}, "Row": {"put", "stored"}}
ONLY = {
    "Play": {
        "get", "need", "has", "traits", "holders", "any_has", "near", "grid", "round", "time", "ask",
        "set", "clear", "create", "destroy", "roll", "die", "percent", "choose", "emit", "because", "then", "each",
    }
}  # fmt: skip


def _default(value: object) -> str:
    plain = value is None or isinstance(value, int | float | str) or value == ()
    return repr(value) if plain else "..."


class _Shown(str):
    __repr__ = str.__str__


def _signature(function: Callable[..., Any], besides: tuple[str, ...] = ()) -> str:
    """Without annotations, which each Python prints in its own way."""
    parameters = (
        p.replace(annotation=p.empty, default=p.empty if p.default is p.empty else _Shown(_default(p.default)))
        for p in inspect.signature(function).parameters.values()
        if p.name not in ("self", *besides)
    )
    return str(inspect.Signature(list(parameters)))


def _is_ours(kind: type) -> bool:
    return kind.__module__.startswith("stonegaze")


def _class(name: str, kind: type, public: set[type]) -> Iterator[str]:
    """What it has from a public base is listed under that base alone."""
    bases = [base for base in kind.__mro__[1:] if base in public or base.__module__ == "builtins"][:-1]
    inherited = tuple(field for base in bases for field in getattr(base, "__struct_fields__", ()))
    made = issubclass(kind, Struct) or inspect.isfunction(kind.__init__)
    shown = made and kind.__name__ not in HANDED_OUT and not issubclass(kind, Enum) and not _is_protocol(kind)
    family = f" < {bases[0].__name__}" if bases else ""
    yield f"{name}{_signature(kind, inherited) if shown else ''}{family}"
    own = [base for base in reversed(kind.__mro__) if _is_ours(base) and not any(base in b.__mro__ for b in bases)]
    members = {key: value for base in own for key, value in vars(base).items() if not key.startswith("_")}
    members = {key: value for key, value in members.items() if not any(hasattr(base, key) for base in bases)}
    for key in sorted(members.keys() & ONLY.get(kind.__name__, members.keys()) - ENGINES_OWN.get(kind.__name__, set())):
        if inspect.isroutine(found := getattr(kind, key)):
            yield f"{name}.{key}{_signature(found)}"
        elif not inspect.ismemberdescriptor(found):
            yield f"{name}.{key}"


def _is_protocol(kind: type) -> bool:
    return bool(getattr(kind, "_is_protocol", False))


def listing() -> list[str]:
    modules = [import_module(f"stonegaze{suffix}") for suffix in MODULES]
    named = {f"{m.__name__}.{name}": getattr(m, name) for m in modules for name in sorted(m.__all__)}
    public = {value for value in named.values() if inspect.isclass(value) and _is_ours(value)}
    lines: list[str] = []
    listed_as: dict[type, str] = {}
    for name, value in named.items():
        if not inspect.isclass(value) or value not in public:
            lines.append(name + (_signature(value) if inspect.isfunction(inspect.unwrap(value)) else ""))
        elif value in listed_as:
            lines.append(f"{name} = {listed_as[value]}")
        else:
            listed_as[value] = name
            lines += _class(name, value, public)
    return lines


if __name__ == "__main__":
    LISTING.write_text("\n".join(listing()) + "\n", encoding="utf-8")
