"""Those slain by draining, or by a disease that makes spawn, rise the next night."""

from collections.abc import Mapping

from ..components.base import Timer
from ..components.body import Abilities, Body, Health, HitDice, Identity, Modifier, Speed
from ..components.conditions import Condition
from ..components.creature import Creature
from ..components.defenses import TemporaryHp
from ..components.drain import CreateSpawn, Nightfall, Rising
from ..components.items import Carried, Inventory, Lying
from ..engine.events import Event
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..engine.world import Row
from .clock import DAY, rounds_until
from .creature_types import is_living
from .durations import TimeUp
from .figures import total_hit_dice
from .inventory import carried
from .making_room import room_for
from .sides import side_of
from .space import position
from .spawning import Despawn, Spawn, despawn, spawn
from .traits import detach, held_by, set_timer

plugin = Plugin("rising")

RISES = "energy-drain.rises-as-spawn"
RISES_OF_DISEASE = "effect.from-actions"
NIGHTFALL, MIDNIGHT = 18, 0  # o'clock
MASTERLESS = "undead"
"""The side of a spawn that has no killer to serve."""


class Risen(Event, frozen=True):
    """The corpse `creature` is about to leave the fight, and a new creature called `name` to take its place."""

    creature: int
    name: str


def doom(play: Play, victim: int, killer: int | None, *, always: bool = True) -> None:
    """Mark a corpse to rise. Without `always`, only if its killer makes spawn."""
    killer = killer if killer is not None and play.has(killer, Identity) else None
    maker = None if killer is None else play.get(killer, CreateSpawn)
    if not (maker or always) or not is_living(play, victim) or play.has(victim, Rising):
        return
    kind = None
    if killer is not None and maker:
        kind = maker.creature or kind_of(play, killer)
    serves = killer is not None and (maker is not None or not is_living(play, killer))
    play.set(victim, Rising(kind, side_of(play, killer) if killer is not None and serves else None))
    set_timer(play, victim, Nightfall(), rounds_until(play, NIGHTFALL), RISES)


def doom_by_disease(play: Play, victim: int, kind: Creature, disease: str) -> None:
    """Mark a corpse to rise at midnight, in nobody's service."""
    if not play.has(victim, Rising):
        play.set(victim, Rising(kind))
        set_timer(play, victim, Nightfall(source=disease), rounds_until(play, MIDNIGHT), RISES_OF_DISEASE)


def kind_of(play: Play, killer: int) -> Creature:
    """Another like it, without its gear, its wounds or anything that is passing."""
    who, body, dice = play.need(killer, Identity), play.need(killer, Body), play.need(killer, HitDice)
    abilities = play.need(killer, Abilities)
    own = (entry.trait for entry in held_by(play, killer) if entry.granted_by is None and not entry.trait.duration)
    traits = tuple(trait for trait in own if not isinstance(trait, Condition | TemporaryHp | Timer))
    constitution = 0 if abilities.con is None else (abilities.con - 10) // 2 * total_hit_dice(play, killer)
    toughness = sum(trait.value for trait in traits if isinstance(trait, Modifier) and trait.stat == "hp")
    return Creature(
        name=who.species[:1].upper() + who.species[1:],
        hp=max(1, dice.hp + constitution + toughness),
        size=body.size,
        shape=body.shape,
        reach=body.reach,
        space=body.space,
        creature_type=who.creature_type,
        subtypes=who.subtypes,
        species=who.species,
        cr=who.cr,
        art=who.art,
        abilities=abilities,
        speed=play.need(killer, Speed),
        racial_hit_dice=dice.racial,
        class_levels=dice.class_levels,
        base_attack=dice.base_attack,
        base_saves=dice.base_saves,
        skill_ranks=dict(dice.skill_ranks),
        traits=traits,
    )


@plugin.settles(Health)
@plugin.needs(Rising)
def spare_the_revived(play: Play, before: Mapping[int, Row]) -> None:
    for creature in before:
        if play.has(creature, Rising) and not play.need(creature, Health).dead:
            play.clear(creature, Rising)
            detach(play, creature, lambda held: isinstance(held.trait, Nightfall), RISES)


@plugin.after(TimeUp)
def rise(play: Play, event: TimeUp) -> None:
    corpse = event.creature
    if not isinstance(event.timer, Nightfall) or not (rising := play.get(corpse, Rising)):
        return
    rule = RISES_OF_DISEASE if event.timer.source else RISES
    kind = rising.creature or play.setting.creature_for(RISES)
    if (at := room_for(play, kind, position(play, corpse))) is None:
        set_timer(play, corpse, event.timer, DAY, rule)
        return
    with play.because(play.emit(Risen(corpse, kind.name, rule=rule))):
        for item in carried(play, corpse):
            play.clear(item, Carried)
            play.set(item, Lying(*position(play, corpse)[:2]))
        play.set(corpse, Inventory())
        spawn(play, Spawn(kind, at, rising.side or MASTERLESS))
        play.then(despawn, Despawn(corpse))
