"""What a side must do to win, besides being the last one standing."""

from typing import Literal, TypeAlias

from .base import Bookkeeping, Count, Name, Positive, Record

ObjectiveKind: TypeAlias = Literal["defeat", "escape", "rescue", "survive"]


class Objective(Record, frozen=True):
    """One side's task. It is known to every side, and so is its progress."""

    kind: ObjectiveKind
    side: Name
    creatures: tuple[int, ...] = ()
    """The foes to defeat (all of them, if none is named), or the captives to rescue."""
    cells: tuple[tuple[int, int], ...] = ()
    """Where to escape to, or where to bring the captives."""
    rounds: Positive | None = None
    """How long to survive. For the other kinds, the last round in which to succeed."""
    at_least: Positive = 1
    """The side has failed once fewer of its members than this are standing."""


class Mission(Bookkeeping, frozen=True):
    """On the table: the objective, and how far it has come."""

    objective: Objective
    done: Count = 0
    needed: Count = 0
    """Foes, members on the way out, captives or rounds. It is 0 for defeating all foes, whose number is a secret."""
    captives: tuple[int, ...] = ()
    """Those that nobody has reached yet."""
    outcome: Literal["met", "failed"] | None = None
    """Once there is one, it stands."""
