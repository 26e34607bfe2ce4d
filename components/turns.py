"""The state of the fight as a whole, and of each creature's turn."""

from typing import TYPE_CHECKING, Literal, TypeAlias

from .base import Bookkeeping, Count, Family, Tagged, Trait


class CommandFamily(Family):
    __slots__ = ()


class Command(Tagged, CommandFamily, frozen=True):
    """Anything that changes a fight. Every command is recorded."""


class Action(Command, frozen=True):
    """A command that a creature carries out on its turn."""

    actor: int


if TYPE_CHECKING:
    AnyCommand: TypeAlias = Command
else:
    AnyCommand = CommandFamily

Trigger: TypeAlias = Literal["approaches", "moves", "attacks", "casts"]


class Round(Bookkeeping, frozen=True):
    """On the table. The fight has started once there is one."""

    number: int
    current: int | None = None
    surprise: bool = False


class Order(Bookkeeping, frozen=True):
    """On the table: the creatures in initiative order, and who has the opening round of a surprise."""

    creatures: tuple[int, ...] = ()
    aware: tuple[int, ...] = ()


class HostTurns(Bookkeeping, frozen=True):
    """On the table: there is no initiative, and the host says who acts."""


class HadTurn(Bookkeeping, frozen=True):
    """The host has given the creature a turn in this round, at this time."""

    time: int


class NeedsUpkeep(Bookkeeping, frozen=True):
    """Something happens to the creature on each of its turns, so it gets one even if the host gives it none."""


class Victory(Bookkeeping, frozen=True):
    """On the table: the side that is left standing or has met its objective, or None if no side has won."""

    side: str | None
    announced: bool = True


class LastId(Bookkeeping, frozen=True):
    """On the table: the latest id given out."""

    value: int


class MapEdits(Bookkeeping, frozen=True):
    """On the table: how the map differs from the one that the fight began with."""

    cells: tuple[tuple[tuple[int, int], str], ...] = ()
    doors: tuple[tuple[int, bool], ...] = ()
    lights: tuple[tuple[tuple[int, int], int], ...] = ()


class ForcedDice(Bookkeeping, frozen=True):
    """On the table: the faces that the next dice will show, whoever rolls them."""

    faces: tuple[int | None, ...] = ()


class InitiativeCount(Bookkeeping, frozen=True):
    count: int


class Turn(Bookkeeping, frozen=True):
    """What a creature has left of its latest turn, and what it has done with it."""

    round: int
    standard: bool = True
    move: bool = True
    moved: bool = False
    stepped: bool = False
    delayed: bool = False
    opportunities: int = 0
    """Attacks of opportunity made since this turn began."""
    cleaved: bool = False
    aimed_from: tuple[int, int, int] | None = None
    """Where it stood when it last turned a lasting cone."""


class Readied(Bookkeeping, frozen=True):
    action: AnyCommand
    trigger: Trigger
    watched: int | None = None


class Timed(Bookkeeping, frozen=True):
    """The first round in which one of this entity's traits is due to end."""

    due: int


class Tactic(Trait, frozen=True):
    """A way of fighting that holds until the creature's next turn."""

    name: Literal["charging", "running", "total defense", "fighting defensively", "power attack", "dodge"]
    value: Count = 0
    """The points given to Power Attack, or the foe picked for Dodge."""


class Strained(Bookkeeping, frozen=True):
    """A disabled creature is exerting itself."""


class Elapsed(Bookkeeping, frozen=True):
    """On the table: the rounds that have gone by outside combat."""

    rounds: int = 0


class Resting(Bookkeeping, frozen=True):
    """The creature's latest rest, from one time to another."""

    since: int
    until: int
    in_bed: bool = False
