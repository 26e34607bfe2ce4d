"""What a creature can do on its turn. Each names its actor first; positions are (x, y) or (x, y, z)."""

from typing import Annotated

from msgspec import Meta

from ..components.base import Count
from ..components.creature import Creature
from ..components.magic import Aim
from ..components.turns import Action, AnyCommand, Trigger

Place = tuple[int, ...]


class EndTurn(Action, frozen=True):
    """End the turn, and run on through the start of the next."""


class Delay(Action, frozen=True):
    """Put off the whole turn until `after` has had its own."""

    after: int


class Ready(Action, frozen=True):
    """Hold a standard or move action for when a foe, or just `watched`, does `trigger`.

    A readied attack or spell that names no target goes at whoever sets it off.
    """

    action: AnyCommand
    trigger: Trigger = "approaches"
    watched: int | None = None


class Travel(Action, frozen=True):
    to: Place | None = None
    path: tuple[Place, ...] | None = None
    """Every cell stepped into, in order. Without it, the safest of the cheapest routes is taken."""


class Move(Travel, frozen=True):
    """Walk up to one's speed as a move action, or up to twice that as both of the turn's actions."""

    tumble: bool = False
    silently: bool = False
    """Keep to half speed, which is the hardest to hear."""


class Withdraw(Travel, frozen=True):
    """Back out of a melee: a double move whose first square is safe from the foes that one can see."""


class Run(Action, frozen=True):
    to: Place


class FiveFootStep(Action, frozen=True):
    to: Place


class Bump(Action, frozen=True):
    """Go one square in a direction: open the door there, make a full attack on the foe there, or else step."""

    dx: Annotated[int, Meta(ge=-1, le=1)]
    dy: Annotated[int, Meta(ge=-1, le=1)]


class StandUp(Action, frozen=True):
    pass


class DropProne(Action, frozen=True):
    pass


class OpenDoor(Action, frozen=True):
    door: int
    """Its index in `grid.doors`."""


class CloseDoor(Action, frozen=True):
    door: int


class Offensive(Action, frozen=True, kw_only=True):
    weapon: str | None = None
    """Without one: the first listed melee attack in reach, else the first ranged one."""
    power_attack: Count = 0
    defensively: bool = False
    nonlethal: bool | None = None
    """None to use the weapon as it is made."""
    ammunition: str | None = None


class Attack(Offensive, frozen=True):
    """One attack on a creature, or on whatever is in the square `at`."""

    target: int | None = None
    at: Place | None = None


class FullAttack(Offensive, frozen=True):
    """Every attack that the actor has. When the target falls, the rest go to the creatures in `then`."""

    target: int | None = None
    at: Place | None = None
    then: tuple[int, ...] = ()
    two_weapons: bool = False
    rapid_shot: bool = False


class Charge(Offensive, frozen=True):
    target: int


class TotalDefense(Action, frozen=True):
    pass


class Dodge(Action, frozen=True):
    """Pick the foe for the Dodge feat. Otherwise it is the first one attacked in the turn."""

    target: int


class AimGaze(Action, frozen=True):
    target: int


class SwitchGaze(Action, frozen=True):
    on: bool


class ShiftPlane(Action, frozen=True):
    """Leave for the Ethereal Plane, or come back."""


class Manifest(Action, frozen=True):
    """Appear on the Material Plane while staying ethereal, or fade from it."""

    on: bool = True


class TurnGaseous(Action, frozen=True):
    on: bool = True


class Listen(Action, frozen=True):
    """Take a move action to listen and look again, beyond the free checks that start each turn."""


class Hide(Action, frozen=True):
    pass


class Speak(Action, frozen=True):
    """Make oneself heard, as a free action."""


class Sniff(Action, frozen=True):
    """Find the direction of whatever can be smelled."""


class Track(Action, frozen=True):
    """Follow the freshest trail of a foe that passes by one's own space."""


class Grope(Action, frozen=True):
    """Feel about in one or two neighbouring squares."""

    squares: tuple[Place, ...]


class ThrowFlour(Action, frozen=True):
    at: Place


class Magical(Action, frozen=True, kw_only=True):
    targets: tuple[int, ...] = ()
    """For a spell of several targets, or of several missiles, which are dealt round in turn."""
    at: Place | None = None
    """An emanation's corner, a cell that a line is aimed through, a wall's first cell, or a spell's square."""
    direction: Place | None = None
    origin: Place | None = None
    """The cell of a big creature that a cone or line starts from; the side of a corner that a wall splits."""
    left_hand: bool = False
    """Puts the second lane of a wide line on the left, or turns the hot side of a wall toward its caster."""
    defensively: bool = False
    to: Place | None = None
    """A wall runs from `at` to here, or else in `direction` as far as it can."""
    variant: str | None = None
    """Which of its forms the spell takes, such as the energy to resist. Without one, the first."""
    form: Creature | None = None
    """For a change of shape, any creature that the spell allows."""

    @property
    def aim(self) -> Aim:
        hand = "left" if self.left_hand else "right"
        return Aim(at=self.at, direction=self.direction, origin=self.origin, hand=hand, to=self.to)  # type: ignore[arg-type]


class Cast(Magical, frozen=True):
    """Cast a spell, or use an ability that works like one."""

    spell: str
    target: int | None = None
    points: Count | None = None
    """All the power points to spend on a psionic power, where they are more than its cost."""
    empower: bool = False
    quicken: bool = False


class UseItem(Magical, frozen=True):
    """Drink a potion, read a scroll or wave a wand. Items go by name or by id."""

    item: str | int
    target: int | None = None


class Handling(Action, frozen=True):
    item: str | int


class Wield(Handling, frozen=True):
    """Take a weapon in hand, dropping what is in its way. With `off_hand`, it joins the one already held."""

    off_hand: bool = False


class Wear(Handling, frozen=True):
    pass


class Stow(Handling, frozen=True):
    pass


class Drop(Handling, frozen=True):
    pass


class PickUp(Handling, frozen=True):
    pass


class TuckAway(Handling, frozen=True):
    """Hide under one's clothes a small thing that was picked up while invisible."""


class Reload(Action, frozen=True):
    pass
