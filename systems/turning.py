"""Turning, rebuking and bolstering the undead."""

from typing import ClassVar

from ..components.base import Duration, Held
from ..components.body import Identity
from ..components.conditions import Condition
from ..components.turning import Bolstered, Turning, TurnResistance
from ..components.turns import Action
from ..components.wards import SpellResistance
from ..engine.events import Event
from ..engine.geometry import measure
from ..engine.geometry.features import EFFECT
from ..engine.modifiers import Total
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..errors import IllegalActionError
from .conditions import is_down
from .durations import end_on_attack
from .economy import begin
from .effects import Unaffected
from .figures import ability_check_bonus, modifier, total_hit_dice
from .health import kill
from .minds import causes
from .opportunity import provoke_by_kind
from .questions import CanAffect, DeadMagic, EffectiveLevel, Options
from .reserves import spend, spent
from .sides import are_allies
from .space import distance, has_line, position, space
from .stepping import Stepped
from .trace import Ruled, ruled
from .traits import attach, detach, held_by

plugin = Plugin("turning")

CHECK, DAMAGE, REBUKING = "d20.turning-check", "d20.turning-damage", "d20.rebuking"
NAME = "turn undead"
RANGE = 12
TOO_CLOSE = 2  # squares
_A_MINUTE = Duration(rounds=10)


class TurnUndead(Action, frozen=True):
    """Turn the undead around, or rebuke them if that is the actor's way. One who rebukes may `bolster` its own."""

    bolster: bool = False


class TurningRolled(Event, frozen=True):
    creature: int
    die: int
    bonus: Total
    most_hit_dice: int

    @property
    def total(self) -> int:
        return self.die + self.bonus.value


class UndeadCowed(Event, frozen=True):
    creature: int
    cleric: int
    fate: str
    """One of "turned", "destroyed", "rebuked", "commanded" and "bolstered"."""

    involves: ClassVar = ("creature", "cleric")

    @property
    def outcome(self) -> str:
        return self.fate


def turnings_left(play: Play, cleric: int) -> int | None:
    """None for a creature that cannot turn."""
    powers = [entry.trait for entry in held_by(play, cleric) if isinstance(entry.trait, Turning)]
    daily = 3 + modifier(play, cleric, "cha") + sum(power.extra_uses for power in powers)
    return max(0, daily - spent(play, cleric).count(NAME)) if powers else None


def turn_resistance(play: Play, creature: int) -> int | None:
    return max((trait.amount for trait in play.traits(creature, TurnResistance)), default=None)


def hit_dice_against_turning(play: Play, creature: int) -> int:
    own = total_hit_dice(play, creature) + (turn_resistance(play, creature) or 0)
    return max([own, *(trait.hit_dice for trait in play.traits(creature, Bolstered))])


def undead_in_reach(play: Play, cleric: int) -> list[int]:
    """Nearest first."""
    return sorted(
        (
            other
            for other in play.near(position(play, cleric), RANGE)
            if play.need(other, Identity).creature_type == "undead"
            and not is_down(play, other)
            and distance(play, cleric, other) <= RANGE
            and has_line(play, EFFECT, cleric, other)
            and not play.ask(CanAffect(cleric, other, frozenset())).forbidden_by
        ),
        key=lambda other: distance(play, cleric, other),
    )


@plugin.resolves(TurnUndead)
def turn_undead(play: Play, action: TurnUndead) -> None:
    cleric, power = action.actor, play.get(action.actor, Turning)
    if power is None:
        rule = next((e.suppressed_by for e in held_by(play, cleric) if isinstance(e.trait, Turning)), None)
        raise IllegalActionError(rule or CHECK, "suppressed" if rule else "no-such-ability", creature=cleric, name=NAME)
    if action.bolster and not power.rebukes:
        raise IllegalActionError(REBUKING, "no-such-ability", creature=cleric, name="bolster undead")
    if not turnings_left(play, cleric):
        raise IllegalActionError(CHECK, "spell-spent", creature=cleric, name=NAME)
    with play.because(begin(play, action, "standard", CHECK)):
        spend(play, cleric, NAME)
        provoke_by_kind(play, cleric, power.kind)
        play.then(_check, cleric, power, action.bolster)


def _check(play: Play, cleric: int, power: Turning, bolster: bool) -> None:
    level = max(1, play.ask(EffectiveLevel(cleric, power.level)).level)
    bonus = ability_check_bonus(play, cleric, "cha")
    die = play.die(cleric, 20, *(result - bonus.value for result in range(1, 23, 3)))
    most = level + max(-4, min(4, (die + bonus.value - 10) // 3))
    with play.because(play.emit(TurningRolled(cleric, die, bonus, most, rule=CHECK))):
        if bolster:
            _bolster(play, cleric, power, most)
        else:
            play.then(_overwhelm, cleric, power, level, most)


def _is_out_of_its_hands(play: Play, undead: int, power: Turning) -> bool:
    rule = play.ask(DeadMagic(undead)).rule if power.kind != "ex" else None
    if rule:
        play.emit(Unaffected(undead, NAME, rule=rule))
    return rule is not None


def _weigh(play: Play, undead: int) -> int:
    if resistance := turn_resistance(play, undead):
        with play.because(ruled(play, "turn-resistance.adds-hit-dice", undead, value=resistance)):
            ruled(play, "turn-resistance.turning-only", undead, value=total_hit_dice(play, undead))
    if play.has(undead, SpellResistance):
        play.emit(Ruled(undead, overruled_by="sr.spells-and-sp-only", rule="sr.check"))
    return hit_dice_against_turning(play, undead)


def _bolster(play: Play, cleric: int, power: Turning, most: int) -> None:
    for undead in undead_in_reach(play, cleric):
        if (
            are_allies(play, cleric, undead)
            and not _is_out_of_its_hands(play, undead, power)
            and most > _weigh(play, undead)
        ):
            with play.because(play.emit(UndeadCowed(undead, cleric, "bolstered", rule=REBUKING))):
                attach(play, undead, Bolstered(most, source=NAME, duration=_A_MINUTE), REBUKING, creator=cleric)


def is_cowed_by(play: Play, undead: int, cleric: int) -> bool:
    return any(e.creator == cleric for e in causes(play, undead, "turned", "cowering", "compelled"))


def _overwhelm(play: Play, cleric: int, power: Turning, level: int, most: int) -> None:
    """Those it has cowed already, and its own side's, take nothing from the total."""
    left = play.roll(cleric, "2d6").total + level + modifier(play, cleric, "cha")
    foes = [c for c in undead_in_reach(play, cleric) if not are_allies(play, c, cleric)]
    with play.because(ruled(play, DAMAGE, cleric, value=left)):
        for undead in foes:
            if is_cowed_by(play, undead, cleric) or _is_out_of_its_hands(play, undead, power):
                continue
            dice = _weigh(play, undead)
            if dice > min(most, left):
                play.emit(Unaffected(undead, NAME, rule=CHECK if dice > most else DAMAGE))
            else:
                left -= dice
                _cow(play, cleric, power, undead, level)
        if foes:
            end_on_attack(play, cleric)


def _commanded_hit_dice(play: Play, cleric: int) -> int:
    def is_its_own(entry: Held) -> bool:
        return entry.creator == cleric and entry.trait.source == NAME

    thralls = (c for c in play.holders(Condition) if any(map(is_its_own, causes(play, c, "compelled"))))
    return sum(hit_dice_against_turning(play, thrall) for thrall in thralls if not is_down(play, thrall))


def _cow(play: Play, cleric: int, power: Turning, undead: int, level: int) -> None:
    dice = hit_dice_against_turning(play, undead)
    outmatched = 2 * dice <= level
    if power.rebukes:
        fate = "commanded" if outmatched and _commanded_hit_dice(play, cleric) + dice <= level else "rebuked"
    else:
        fate = "destroyed" if outmatched else "turned"
    rule = REBUKING if power.rebukes else DAMAGE
    with play.because(play.emit(UndeadCowed(undead, cleric, fate, rule=rule))):
        if fate == "destroyed":
            kill(play, undead)
        elif fate == "commanded":
            attach(play, undead, Condition("compelled", source=NAME, kind=power.kind), rule, creator=cleric)
        else:
            cowed = Condition(
                "cowering" if power.rebukes else "turned", source=NAME, kind=power.kind, duration=_A_MINUTE
            )
            attach(play, undead, cowed, rule, creator=cleric)
        play.settle()


@plugin.after(Stepped)
@plugin.needs(Turning)
def break_by_closing_in(play: Play, event: Stepped) -> None:
    cleric = event.creature

    def is_its_doing(entry: Held) -> bool:
        return entry.creator == cleric and isinstance(entry.trait, Condition) and entry.trait.name == "turned"

    for undead in play.near(event.end, TOO_CLOSE) if play.has(cleric, Turning) else ():
        was = measure.distance(event.start, space(play, cleric)[1], *space(play, undead))
        if (now := distance(play, cleric, undead)) <= TOO_CLOSE and now < was:
            detach(play, undead, is_its_doing, DAMAGE)


@plugin.answers(Options)
def offer(play: Play, options: Options) -> None:
    if power := play.get(options.actor, Turning):
        options.actions += [TurnUndead(options.actor), *[TurnUndead(options.actor, bolster=True)] * power.rebukes]
