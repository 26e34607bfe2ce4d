"""What is left of a creature's magic: uses a day, spell slots, and the wait for a recharge."""

from ..components.magic import Power, Recharging, SpellSlots, SpentPowers
from ..components.psionics import SpentPoints
from ..engine.play import Play
from ..engine.plugin import Plugin
from .clock import HOUR, TimePassed, rested_for
from .conditions import is_inert
from .traits import held_by

plugin = Plugin("reserves")


def spent(play: Play, caster: int) -> tuple[str, ...]:
    return (play.get(caster, SpentPowers) or SpentPowers()).names


def spend(play: Play, caster: int, *names: str) -> None:
    play.set(caster, SpentPowers((*spent(play, caster), *names)))


def _slot_name(level: int) -> str:
    return f"slot {level}"


def slots_left(play: Play, caster: int) -> list[int]:
    """By spell level. Empty for a creature that has no slots."""
    slots, used = play.get(caster, SpellSlots), spent(play, caster)
    return [max(0, count - used.count(_slot_name(n))) for n, count in enumerate(slots.by_level if slots else ())]


def draws_on_slots(play: Play, caster: int, power: Power) -> bool:
    return power.kind == "spell" and power.uses is None and play.has(caster, SpellSlots)


def charge_for(play: Play, caster: int, power: Power) -> str:
    """What its next use would spend: the lowest slot that will hold it, or one of its own uses."""
    left = slots_left(play, caster) if draws_on_slots(play, caster, power) else []
    return next((_slot_name(n) for n, count in enumerate(left) if count and n >= power.spell.level), power.spell.name)


def highest_charge(play: Play, caster: int, power: Power) -> tuple[int, str]:
    """The level and the name of the highest thing that it could spend."""
    left = slots_left(play, caster) if draws_on_slots(play, caster, power) else []
    return max(
        ((n, _slot_name(n)) for n, count in enumerate(left) if count), default=(power.spell.level, power.spell.name)
    )


def uses_left(play: Play, caster: int, power: Power) -> int | None:
    """None for at will. The uses of several powers with one spell add up."""
    if draws_on_slots(play, caster, power):
        return sum(slots_left(play, caster)[power.spell.level :])
    traits = (entry.trait for entry in held_by(play, caster))
    counts = [t.uses for t in traits if isinstance(t, Power) and t.spell.name == power.spell.name] or [power.uses]
    return None if None in counts else max(0, sum(filter(None, counts)) - spent(play, caster).count(power.spell.name))


def recharge_left(play: Play, caster: int, name: str) -> int:
    """In rounds."""
    waits = (e for e in held_by(play, caster) if isinstance(e.trait, Recharging) and e.trait.source == name)
    return max((max(1, entry.paused or (entry.due or 0) - play.time) for entry in waits), default=0)


@plugin.after(TimePassed)
def regain_after_a_night(play: Play, event: TimePassed) -> None:
    for kind in (SpentPowers, SpentPoints):
        for caster in play.holders(kind):
            if rested_for(play, caster) >= 8 * HOUR and not is_inert(play, caster):
                play.clear(caster, kind)
