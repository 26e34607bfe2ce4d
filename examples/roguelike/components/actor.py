from dataclasses import dataclass


@dataclass
class Actor:
    """A creature: the floor that it is on, and its id in that floor's encounter."""

    depth: int
    id: int


@dataclass
class Monster:
    alert: int = 0
    """For how many more rounds it hunts. At 0 it is given no turns, and so costs nothing."""
