"""What every layout is read into: one creature's fields, still as text."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple


class Paragraph(NamedTuple):
    """The description of one ability."""

    name: str
    kind: str | None
    text: str
    at: int = 0
    borrowed: bool = False
    """It was written for a relative, so its DC is not this creature's."""


@dataclass
class Block:
    name: str
    at: int
    end: int
    lang: str
    fields: dict[str, str]
    """By the keys of `[labels]` in the vocabulary, and "type" for the line that gives size and type."""
    column: int = 0
    columns: int = 1
    paragraphs: list[Paragraph] = field(default_factory=list)
    """The likeliest to be its own come first."""
    text_end: int = 0
    """Paragraphs before this place are surely its own. Later ones may open the entry of another family."""
    row: "Row | None" = None


class Row(NamedTuple):
    """Of a block that is one row in a table of its kind, such as by age."""

    at: int
    fitted: Callable[[Block], list[Paragraph]]
    """The paragraphs that its whole kind shares, with this row's figures written in."""


class BlockError(Exception):
    """A block cannot be read. `reason` is the key of a message."""

    def __init__(self, reason: str, **details: object) -> None:
        super().__init__(reason)
        self.reason, self.details = reason, details


class Unread(NamedTuple):
    name: str
    at: int
    error: BlockError
