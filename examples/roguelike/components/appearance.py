from dataclasses import dataclass


@dataclass
class Appearance:
    glyph: str
    color: tuple[int, int, int]


@dataclass
class Remains:
    """What is left of a monster once the rules are done with it."""

    depth: int
    at: tuple[int, int]
