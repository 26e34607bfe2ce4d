"""Stat blocks as people have them, in English or French: HTML, Markdown, wiki text, or text pasted from anywhere."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from ...components.creature import Creature
from ...errors import InvalidValueError
from ...systems.spawning import MAX_CREATURES
from ..content import Library
from ..messages import Messages
from ..mistakes import worded
from .blocks import Block, BlockError, Unread
from .creatures import draft_of
from .draft import Assumption, ImportReport
from .dragons import dragon_blocks
from .labelled import headless_blocks, labelled_blocks
from .other_games import foreign_blocks
from .page import Page
from .prose import Prose
from .run_in import references, run_in_blocks
from .sectioned import sectioned_blocks

__all__ = ["Assumption", "ImportFault", "ImportReport", "ImportedCreature", "read_blocks"]

_UNREAD_LENGTH = 400
"""How far from the place of a refused block its Armor Class may lie."""


class ImportedCreature(Struct, frozen=True):
    creature: Creature
    line: int
    report: ImportReport
    table: dict[str, Any]
    """The creature as a file of ours has it."""


class ImportFault(Struct, frozen=True):
    """A block that could not be read."""

    name: str
    line: int
    reason: str
    details: dict[str, object]

    def describe(self, lang: str = "en") -> str:
        say = Messages(lang)
        details = {key: say.name(str(value)) if key == "field" else value for key, value in self.details.items()}
        details |= {"cause": worded(details["cause"], lang)} if "cause" in details else {}
        cause = say(f"import.fault.{self.reason}", **details)
        return say(
            "import.named-fault" if self.name else "import.nameless-fault", line=self.line, name=self.name, cause=cause
        )


def _unclaimed(page: Page, found: list[Block | Unread]) -> Iterator[Unread]:
    """What is plainly a block, though no layout took it."""
    ends = {each.at: each.end if isinstance(each, Block) else each.at + _UNREAD_LENGTH for each in found}
    starts = sorted(ends)
    refused = sorted(each.at for each in found if isinstance(each, Unread))
    for headless in (*headless_blocks(page, "en"), *headless_blocks(page, "fr")):
        earlier = bisect_left(starts, headless.at + 1)
        just_after = bisect_left(refused, headless.at) < bisect_left(refused, headless.at + _UNREAD_LENGTH)
        if not (earlier and headless.at < ends[starts[earlier - 1]]) and not just_after:
            yield headless


def _found_in(page: Page) -> list[Block | Unread]:
    ours: list[Block | Unread] = [*run_in_blocks(page), *sectioned_blocks(page), *references(page)]
    # Wrapped onto the start of a line, one of their abbreviations looks like a label.
    spans = sorted((block.at, block.end) for block in ours if isinstance(block, Block))
    for found in (*labelled_blocks(page, "en"), *labelled_blocks(page, "fr"), *dragon_blocks(page)):
        if not (earlier := bisect_left(spans, (found.at + 1,))) or spans[earlier - 1][1] <= found.at:
            ours.append(found)
    foreign = sorted(foreign_blocks(page), key=lambda unread: unread.at)
    ours += _unclaimed(page, [*ours, *foreign])
    places = [unread.at for unread in foreign]

    def is_foreign(found: Block | Unread) -> bool:
        return isinstance(found, Block) and bisect_left(places, found.at) < bisect_left(places, found.end)

    return sorted([*(found for found in ours if not is_foreign(found)), *foreign], key=lambda found: found.at)


def read_blocks(text: str, library: Library) -> Iterator[ImportedCreature | ImportFault]:
    """In the order of the text."""
    page = Page(text)
    found = _found_in(page)
    if len(found) > MAX_CREATURES:
        raise InvalidValueError(f"it holds more than the limit of {MAX_CREATURES:,} creatures")
    prose = Prose(page, [block for block in found if isinstance(block, Block)])
    for block in found:
        try:
            if isinstance(block, Unread):
                raise block.error
            block.paragraphs += prose.paragraphs_for(block)
            block.text_end = prose.next_title(block)
            if block.row:
                block.paragraphs = block.row.fitted(block)
            draft = draft_of(block, library)
            creature = library.creature_from(draft.table)
        except BlockError as error:
            yield ImportFault(block.name, page.line_number(block.at), error.reason, error.details)
        except InvalidValueError as error:
            yield ImportFault(block.name, page.line_number(block.at), "bad-figure", {"cause": str(error)})
        else:
            yield ImportedCreature(creature, page.line_number((block.row or block).at), draft.report, draft.table)
