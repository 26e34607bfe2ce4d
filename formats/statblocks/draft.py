"""A creature's table as it is filled in, with the report of what became of each thing in its block."""

import re
from dataclasses import dataclass, field
from typing import Any

from msgspec import Struct

from ..content import Library, Table
from ..messages import Messages
from .blocks import Block, Paragraph
from .vocabulary import plain


class Assumption(Struct, frozen=True):
    """An ability that works, on figures that its block did not give."""

    name: str
    assumed: tuple[str, ...]
    """Which figures the rule book's defaults supplied, such as "range" and "dc"."""
    missing: tuple[str, ...] = ()
    """Those that have no default. It does nothing until they are written in."""


class ImportReport(Struct, frozen=True):
    automated: tuple[str, ...] = ()
    assumed: tuple[Assumption, ...] = ()
    text: tuple[str, ...] = ()
    """What was kept for the reader, and that no rule acts on."""

    def describe(self, lang: str = "en") -> list[str]:
        """A line for each part that is not empty."""
        say = Messages(lang)

        def term(name: str) -> str:
            return say(key) if (key := f"import.term.{name}") in say else say.name(name)

        def listed(names: tuple[str, ...]) -> str:
            return say("import.separator").join(map(say.name, names))

        lines = [say("import.automated", names=listed(self.automated))] if self.automated else []
        for each in self.assumed:
            if each.assumed == (each.name,):
                lines.append(say("import.assumed-whole", name=term(each.name)))
                continue
            for key, figures in (("import.assumed", each.assumed), ("import.missing", each.missing)):
                lines += [say(key, name=term(each.name), figures=", ".join(map(term, figures)))] if figures else []
        return lines + ([say("import.text", names=listed(self.text))] if self.text else [])


@dataclass
class Draft:
    block: Block
    library: Library
    table: Table = field(default_factory=dict)
    automated: list[str] = field(default_factory=list)
    assumed: list[Assumption] = field(default_factory=list)
    text: list[str] = field(default_factory=list)
    named_by: dict[str, list[Table]] = field(default_factory=dict)
    """The attacks whose damage names something, as "plus poison" does, by that name."""
    consulted: set[str] = field(default_factory=set)
    """The titles of the paragraphs that something in the block has named."""

    def field(self, key: str) -> str:
        return plain(self.block.fields.get(key, ""), self.block.lang)

    def add(self, trait_type: str, **fields: Any) -> None:
        trait = {"type": trait_type, **{key: value for key, value in fields.items() if value is not None}}
        if trait not in self.table.setdefault("traits", []):
            self.table["traits"].append(trait)

    def keep_as_text(self, name: str, paragraph: Paragraph | None = None) -> None:
        self.text.append(name)
        self.add("text", name=name[:200], says=paragraph and paragraph.text, kind=paragraph and paragraph.kind)

    def assume(self, name: str, *assumed: str, missing: tuple[str, ...] = ()) -> None:
        if assumed or missing:
            self.assumed.append(Assumption(name, assumed, missing))

    def modifier(self, ability: str) -> int:
        score = self.table["abilities"].get(ability, 10)
        return 0 if score == "none" else int(score - 10) // 2

    def usual_dc(self, ability: str) -> int:
        return 10 + int(self.table["racial_hit_dice"]) // 2 + self.modifier(ability)

    def paragraph(self, *names: str) -> Paragraph | None:
        """The likeliest that has one of these English names. Failing that, one whose name holds or is held in it."""
        titled = [(plain(paragraph.name, self.block.lang), paragraph) for paragraph in self.block.paragraphs]
        exact = (paragraph for title, paragraph in titled if title in names)
        loose = (p for title, p in titled for name in names if p.kind and (_holds(title, name) or _holds(name, title)))
        if found := next(exact, None) or next(loose, None):
            self.consulted.add(plain(found.name, self.block.lang))
        return found

    @property
    def report(self) -> ImportReport:
        return ImportReport(*(tuple(dict.fromkeys(entries)) for entries in (self.automated, self.assumed, self.text)))  # type: ignore[arg-type]


def _holds(text: str, part: str) -> bool:
    return bool(part) and re.search(rf"\b{re.escape(part)}\b", text) is not None
