"""Dice, damage and sheets on their own, for a host that wants one piece and no encounter."""

import secrets
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from msgspec import Struct

from ..components.base import Kind
from ..components.creature import Creature
from ..components.items import Weapon
from ..components.ruleset import Ruleset
from ..components.words import DamageType
from ..engine.chance import Streams
from ..engine.dice import Dice, Roll, parse_dice, ways_to_roll
from ..engine.events import Event
from ..engine.geometry import Grid
from ..engine.plugin import Plugin
from ..errors import InvalidValueError
from ..formats.user_content import ContentSource
from ..systems.health import Damaged
from ..systems.referee import Wound
from .arguments import check_instance, checked_seed, dice_text
from .encounter import Encounter

_MOST_TOTALS = 5000
_ROOM = Grid.from_rows(["." * 7] * 6)  # for the largest creature, and one beside it
_ATTACKER = Creature(name="Attacker", hp=1)


class Roller:
    """Seeded dice. A seed gives the same faces on any machine and any Python."""

    def __init__(self, seed: int | None = None, thrown: int = 0) -> None:
        """To carry on from a saved game, give the `seed` and `thrown` of the earlier roller."""
        if type(thrown) is not int or thrown < 0:
            raise InvalidValueError(f"`thrown` is a number of dice; got {thrown!r}")
        given = checked_seed(seed)
        self.seed = secrets.randbits(32) if given is None else given
        self.thrown = thrown

    def roll(self, dice: str) -> Roll:
        """Roll notation such as "2d6+3", "d20" or "d%"."""
        roll = Streams(self.seed, {0: self.thrown}).roll(0, _parsed(dice))
        self.thrown += len(roll.faces)
        return roll


def dice_odds(dice: str) -> dict[int, Fraction]:
    """The exact chance of each total, from the lowest up."""
    parsed = _parsed(dice)
    if parsed.highest - parsed.lowest > _MOST_TOTALS:
        raise InvalidValueError(f"the dice {dice!r} have too many totals to list; the limit is {_MOST_TOTALS}")
    ways = ways_to_roll(parsed.groups)
    out_of = sum(ways)
    return {total: Fraction(count, out_of) for total, count in enumerate(ways, parsed.lowest)}


def _parsed(dice: str) -> Dice:
    check_instance(dice, str, 'dice, such as "2d6+3"')
    return parse_dice(dice)


class DamageResult(Struct, frozen=True, kw_only=True):
    """What one lot of damage did to a creature that was unhurt."""

    amount: int
    """What got through."""
    nonlethal: bool
    hp: int
    conditions: tuple[str, ...]
    explanation: str
    """The tree of rulings, a line for each."""
    events: tuple[Event, ...]


def resolve_damage(
    target: str | Creature,
    amount: int | str,
    damage_type: DamageType = "untyped",
    *,
    weapon: str | Weapon | None = None,
    nonlethal: bool = False,
    kind: Kind | None = None,
    seed: int | None = None,
    lang: str = "en",
    ruleset: Ruleset | None = None,
    plugins: Iterable[Plugin] = (),
    content: ContentSource = None,
) -> DamageResult:
    """Put a number or dice through a creature's defenses: reduction, resistance, immunity, regeneration and the rest.

    With `weapon`, such as "+1 silver dagger", it is the whole damage of a blow. Otherwise it is as `Encounter.damage`.
    """
    with Encounter(_ROOM, seed=seed, ruleset=ruleset, plugins=plugins, content=content, history=0) as fight:
        victim = fight.spawn(target, at=(1, 0), side="target")
        if weapon is None:
            events = fight.damage(victim, amount, damage_type, nonlethal=nonlethal, kind=kind)
        elif damage_type != "untyped" or kind is not None:
            raise InvalidValueError("a blow's nature is its weapon's: give `weapon`, or `damage_type` and `kind`")
        elif (arm := weapon if isinstance(weapon, Weapon) else fight._library.item(weapon).weapon) is None:
            raise InvalidValueError(f"{weapon!r} is not a weapon")
        else:
            attacker = fight.spawn(_ATTACKER, at=(0, 0), side="attacker")
            events = fight._run(Wound(attacker, victim, dice_text(amount), arm, nonlethal))
        wounds, sheet = [e for e in events if isinstance(e, Damaged) and e.creature == victim], fight.sheet(victim)
        return DamageResult(
            amount=sum(wound.amount for wound in wounds),
            nonlethal=any(wound.nonlethal for wound in wounds),
            hp=sheet["hp"],
            conditions=tuple(sheet["conditions"]),
            explanation=fight.explain(events, lang=lang),
            events=tuple(events),
        )


def sheet_alone(creature: Creature) -> dict[str, Any]:
    """Its figures before any fight."""
    with Encounter(_ROOM, seed=0) as fight:
        return fight.sheet(fight.spawn(creature, at=(0, 0), side="monsters"))
