"""What a change in Constitution does to hit points."""

from msgspec.structs import replace

from ..components.body import Health, Identity
from ..components.drain import SparedHp
from ..engine.play import Play
from ..engine.world import Row
from .dying import die_of_wounds
from .figures import constitution_hp_lost, hp, total_hit_dice
from .trace import ruled

FLOOR = "ability-loss.constitution-hp-floor"


def follow_constitution(play: Play, creature: int, before: Row) -> None:
    """The maximum is derived. This puts its fall on the record, and keeps the floor under current hit points."""
    lost, floored = constitution_hp_lost(play, creature)
    if Identity not in before or not (lost or floored or play.has(creature, SparedHp)):
        return
    earlier = play.fork()
    earlier.lay(creature, before)
    lost_before, floored_before = constitution_hp_lost(earlier, creature)
    fall, health = lost - lost_before, play.need(creature, Health)
    if fall > 0:
        ruled(play, "ability-loss.constitution-hp", creature, value=fall)
    if floored > floored_before:
        ruled(play, FLOOR, creature, value=floored - floored_before)
    if play.ruleset.con_loss_floor == "current":
        spared = (play.get(creature, SparedHp) or SparedHp(0)).amount
        short = total_hit_dice(play, creature) - hp(play, creature)
        change = max(0, min(fall, short, health.damage)) if fall > 0 else max(fall, -spared)
        play.set(creature, replace(health, damage=health.damage - change))
        if spared + change:
            play.set(creature, SparedHp(spared + change))
        else:
            play.clear(creature, SparedHp)
        if change:  # below 0, what the floor had spared is taken back
            ruled(play, FLOOR, creature, value=change)
    die_of_wounds(play, {creature: before})
