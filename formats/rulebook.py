"""The rule book: each rule's text, the rulings that bear on it, and where the code cites it."""

import ast
from collections.abc import Iterator
from functools import cache
from importlib.resources.abc import Traversable
from typing import Any, get_args

from msgspec import Struct
from msgspec.structs import fields

from ..components.ruleset import Ruleset
from .bundle import PACKAGE, toml_asset
from .codec import unknown
from .lengths import Unit, chosen_unit
from .messages import LANGUAGES, Messages, folded


class Rule(Struct, frozen=True):
    id: str
    says: str
    kind: str
    code: tuple[str, ...]
    """Each place that implements it, as "file:function". An unbuilt rule has none."""


class Ruling(Struct, frozen=True):
    """A reading chosen where the rules are unclear."""

    id: str
    title: str
    rules: tuple[str, ...]
    problem: str
    ruling: str
    srd: str
    """The English SRD's reading, or "" where it agrees or is silent."""
    switches: tuple[str, ...]
    """The fields of `Ruleset` that choose another reading."""


class Topic(Struct, frozen=True):
    """The rules whose ids share the part before the dot."""

    id: str
    title: str


class Switch(Struct, frozen=True):
    """A field of `Ruleset`."""

    name: str
    values: tuple[str | int | bool, ...]
    """The default comes first."""
    default: str | int | bool
    meaning: str
    ruling: str


@cache
def _catalogue() -> dict[str, dict[str, str]]:
    return {rule["id"]: rule for rule in toml_asset("rules/catalogue.toml")["rule"]}


def rule_texts(lang: str = "en") -> dict[str, str]:
    return _rule_texts(_known(lang), chosen_unit())


@cache
def _rule_texts(lang: str, unit: Unit | None) -> dict[str, str]:
    english = {name: rule["says"] for name, rule in _catalogue().items()}
    texts, say = (
        english if lang == "en" else english | toml_asset(f"rules/{lang}.toml"),
        Messages(lang, unit=unit or "squares"),
    )
    return {name: say.with_lengths(text) for name, text in texts.items()}


def rules(lang: str = "en") -> list[Rule]:
    texts, cited = rule_texts(lang), _citations()
    return [Rule(name, texts[name], rule["kind"], tuple(cited.get(name, ()))) for name, rule in _catalogue().items()]


def topic_of(rule: str) -> str:
    return rule.partition(".")[0]


def topics(lang: str = "en") -> list[Topic]:
    """In the order of the catalogue."""
    titles = _data("topics")
    return [Topic(topic, titles[topic][_known(lang)]) for topic in dict.fromkeys(map(topic_of, _catalogue()))]


def rulings(lang: str = "en") -> list[Ruling]:
    return [_ruling(entry, _known(lang)) for entry in _data("rulings")["ruling"]]


def rulings_on(rule: str, lang: str = "en") -> list[Ruling]:
    """Those that a rule rests on. A host's own rule has none."""
    return [ruling for ruling in rulings(lang) if rule in ruling.rules]


def srd_differences(lang: str = "en") -> list[Ruling]:
    """The rulings that still depart from the English SRD under `Ruleset.srd()`."""
    mended = {entry["id"] for entry in _data("rulings")["ruling"] if entry.get("srd_by_switch")}
    return [ruling for ruling in rulings(lang) if ruling.srd and ruling.id not in mended]


def switches(lang: str = "en") -> list[Switch]:
    ruled_by = {name: ruling.id for ruling in rulings(lang) for name in ruling.switches}
    return [
        Switch(
            field.name,
            tuple(dict.fromkeys((field.default, *(get_args(field.type) or (False, True))))),
            field.default,
            _data("switches")[field.name][lang],
            ruled_by[field.name],
        )
        for field in fields(Ruleset)
    ]


def search(text: str, lang: str = "en") -> list[Rule]:
    """The rules with every word of `text` in their id, their topic's title or their text, whatever the case or accents.

    A rule or topic named exactly comes first, then matches in ids and titles, then the rest, each in the book's order.
    """
    words, index = folded(text).split(), _index(lang)

    def remoteness(rule: Rule) -> tuple[bool, bool]:
        heading = index[rule.id][0]
        return words not in ([rule.id], [topic_of(rule.id)]), not all(word in heading for word in words)

    return sorted((rule for rule in rules(lang) if all(word in index[rule.id][1] for word in words)), key=remoteness)


@cache
def _index(lang: str) -> dict[str, tuple[str, str]]:
    """Each rule's heading, and its heading with its text, folded for searching."""
    titles = {topic.id: topic.title for topic in topics(lang)}
    headings = {rule: folded(f"{rule} {titles[topic_of(rule)]}") for rule in _catalogue()}
    return {rule: (headings[rule], f"{headings[rule]} {folded(says)}") for rule, says in rule_texts(lang).items()}


def _known(lang: str) -> str:
    if lang not in LANGUAGES:
        raise unknown("language", lang, LANGUAGES)
    return lang


@cache
def _data(name: str) -> dict[str, Any]:
    return toml_asset(f"rules/{name}.toml")


def _ruling(entry: dict[str, Any], lang: str) -> Ruling:
    texts = {key: entry[key][lang] if key in entry else "" for key in ("title", "problem", "ruling", "srd")}
    return Ruling(id=entry["id"], rules=tuple(entry["rules"]), switches=tuple(entry.get("switches", ())), **texts)


@cache
def _citations() -> dict[str, dict[str, None]]:
    cited: dict[str, dict[str, None]] = {}
    for folder in ("engine", "systems"):
        for path, file in _sources(PACKAGE / folder, folder):
            for statement in ast.parse(file.read_text(encoding="utf-8")).body:
                for node in ast.walk(statement):
                    if isinstance(node, ast.Constant) and isinstance(node.value, str) and node.value in _catalogue():
                        cited.setdefault(node.value, {})[f"{path}:{_name_of(statement)}"] = None
    return cited


def _sources(folder: Traversable, path: str) -> Iterator[tuple[str, Traversable]]:
    for entry in sorted(folder.iterdir(), key=lambda entry: entry.name):
        if entry.is_dir():
            yield from _sources(entry, f"{path}/{entry.name}")
        elif entry.name.endswith(".py"):
            yield f"{path}/{entry.name}", entry


def _name_of(statement: ast.stmt) -> str:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return statement.name
    return next((node.id for node in ast.walk(statement) if isinstance(node, ast.Name)), str(statement.lineno))
