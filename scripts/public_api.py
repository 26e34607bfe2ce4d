"""Rewrite the listings of what a release promises, in tests/data/. Run it after a deliberate change.

A line that goes or changes in public-api.txt may break a host, and one in stored-fields.txt may need a migration.
"""

import dis
import inspect
from collections.abc import Callable, Iterator
from dataclasses import is_dataclass
from enum import Enum
from importlib import import_module
from pathlib import Path
from typing import Any, get_args

import msgspec
import typer
from msgspec import NODEFAULT, Struct
from msgspec.structs import fields

from stonegaze.api.campaign import Campaign
from stonegaze.cli import app
from stonegaze.cli.french import commands_of
from stonegaze.formats.codec import codec_for
from stonegaze.formats.content import FeatData
from stonegaze.formats.error_reports import ErrorReport
from stonegaze.formats.saves import Save
from stonegaze.formats.scenarios import MapFile, ScenarioFile

DATA = Path(__file__).resolve().parent.parent / "tests" / "data"
MODULES = ("", ".components", ".events", ".rules", ".demo", ".demo.overlay")
HANDED_OUT = {
    "Answer", "AreaFilled", "Assumption", "Belonging", "Branch", "Content", "CreatureFigures", "DamageResult", "Die",
    "Difference", "Estimate", "FightSummary", "Figure", "Footprint", "Held", "Hint", "Import", "ImportFault",
    "ImportReport", "ImportedCreature", "LogEntry", "Mission", "Moment", "Odds", "OddsTree", "Outcome", "Patch",
    "Play", "Ray", "Reason", "Route", "Row", "RuleFigures", "Scenario", "Sight", "Simulation", "Situation", "Span",
    "Traveller", "View", "ZoneEntered",
}  # fmt: skip
"""A host is given these, and never makes one."""
ENGINES_OWN = {
    "AreaFilled": {"template"},
    "Content": {"extended", "tables"},
    "ImportFault": {"details", "reason"},
    "ImportedCreature": {"table"},
    "Sight": {"obscured"},
    "ZoneEntered": {"stay"},
    "attach": {"origin"},
}
ONLY = {
    "Delivery": {"source", "name", "kind", "level", "save", "dc", "half", "descriptors", "duration", "rule", "target"},
    "Held": {"trait", "key", "creator", "granted_by", "suppressed_by"},
    "Play": {
        "get", "need", "has", "traits", "holders", "any_has", "near", "grid", "round", "time", "ask",
        "set", "clear", "create", "destroy", "roll", "die", "percent", "choose", "emit", "because", "then", "each",
    },
    "Plugin": {"name", "messages", "after", "answers", "needs", "on", "register", "resolves", "settles"},
    "Row": set(),
    "Scenario": {"source", "title", "goal", "player", "seed", "ruleset", "environment", "grid"},
    "Traveller": set(),
}  # fmt: skip


def _is_public(owner: str, member: str) -> bool:
    return not member.startswith("_") and member in ONLY.get(owner, {member}) - ENGINES_OWN.get(owner, set())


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
        if p.name not in ("self", *besides) and _is_public(function.__name__, p.name)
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
    members = {key for base in own for key in _members(base) if _is_public(kind.__name__, key)}
    is_a_record = issubclass(kind, Struct) or is_dataclass(kind)
    listed = {*inherited, *(inspect.signature(kind).parameters if shown and is_a_record else ())}
    for key in sorted(key for key in members - listed if not any(hasattr(base, key) for base in bases)):
        found = getattr(kind, key, None)
        yield f"{name}.{key}{_signature(found) if inspect.isroutine(found) else ''}"


def _members(kind: type) -> set[str]:
    """With the attributes that only its instances have."""
    start = vars(kind).get("__init__")
    steps = dis.get_instructions(start) if inspect.isfunction(start) else ()
    assigned = (step.argval for step in steps if step.opname == "STORE_ATTR")
    return {*vars(kind), *inspect.get_annotations(kind), *assigned}


def _is_protocol(kind: type) -> bool:
    return bool(getattr(kind, "_is_protocol", False))


def _names() -> list[str]:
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


def _flags() -> Iterator[str]:
    for command in commands_of(typer.main.get_command(app)):
        for flag in (flag for parameter in command.params for flag in parameter.opts if flag.startswith("-")):
            yield " ".join(("$ stonegaze", *filter(None, [command.name]), flag))


def _stored_fields() -> list[str]:
    """Each record that a file may hold. Its defaults count, since files leave them out."""
    waiting = [*codec_for().registry.classes.values(), Campaign, ErrorReport, FeatData, MapFile, Save, ScenarioFile]
    lines: dict[type, str] = {}
    while waiting:
        kind = waiting.pop()
        waiting += get_args(kind)
        if inspect.isclass(kind) and issubclass(kind, Struct) and kind not in lines:
            lines[kind] = f"{kind.__name__}({', '.join(map(_stored_field, fields(kind)))})"
            waiting += (field.type for field in fields(kind))
    return sorted(lines.values())


def _stored_field(field: Any) -> str:
    default = field.default if field.default_factory is NODEFAULT else field.default_factory()
    return field.encode_name + ("" if field.required else f"={msgspec.json.encode(default).decode()}")


LISTINGS: dict[Path, Callable[[], list[str]]] = {
    DATA / "public-api.txt": lambda: [*_names(), *_flags()],
    DATA / "stored-fields.txt": _stored_fields,
}

if __name__ == "__main__":
    for path, listing in LISTINGS.items():
        path.write_text("\n".join(listing()) + "\n", encoding="utf-8")
