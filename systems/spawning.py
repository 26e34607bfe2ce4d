"""Bringing a creature into the fight as its parts, and taking it out again."""

from typing import ClassVar

from msgspec.structs import asdict, replace

from ..components.base import Name
from ..components.body import Body, Health, HitDice, Identity, Levels, Modifier, Position, Side
from ..components.conditions import Condition
from ..components.creature import Creature
from ..components.items import Armed
from ..components.turns import Command, Order
from ..components.words import BonusType, Size, Statistic
from ..engine.chance import Branches
from ..engine.events import Event
from ..engine.modifiers import REMAINDER, stack
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..engine.world import TABLE
from ..errors import InvalidValueError
from . import figures
from .actions import Place
from .attacks import on_map
from .conditions import conditions
from .footing import fit_in, obstruction
from .inventory import carried, give
from .knowledge import forget
from .space import SIDE, position
from .totals import armor_classes, attack_bonus, damage_bonus
from .traits import attach
from .turns import join, leave
from .wrestling import grapple_bonus

plugin = Plugin("spawning")

MAX_CREATURES = 5000


class Spawn(Command, frozen=True):
    creature: Creature
    at: Place
    side: Name


class Despawn(Command, frozen=True):
    creature: int


class Spawned(Event, frozen=True):
    creature: int
    name: str

    audience: ClassVar = "referee"


class Despawned(Event, frozen=True):
    creature: int
    announced: bool = False
    """Whether it has been seen to vanish already."""

    @property
    def in_log(self) -> bool:
        return not self.announced


@plugin.resolves(Spawn)
def spawn(play: Play, command: Spawn, *, mid_action: bool = False) -> int:
    made = command.creature
    entity = take_place(play, command.at, made.size, command.side)
    build_body(play, entity, made)
    with play.because(play.emit(Spawned(entity, made.name, rule="d20.space-and-reach"))):
        _equip(play, entity, made)
        find_footing(play, entity, made.name, mid_action=mid_action)
    return entity


def try_on(play: Play, made: Creature, *, equipped: bool = False) -> tuple[Play, int]:
    """A draft to throw away, in which such a creature stands at (0, 0)."""
    trial = play.fork(Branches())
    entity = trial.create()
    trial.set(entity, Side(made.name))
    trial.set(entity, Position(0, 0))
    build_body(trial, entity, made)
    if equipped:
        _equip(trial, entity, made)
    return trial, entity


def take_place(play: Play, place: Place, size: Size, side: str) -> int:
    """A new entity, with a side and a position."""
    if len(play.world.holders.get(Identity, ())) >= MAX_CREATURES:
        raise InvalidValueError(f"an encounter holds at most {MAX_CREATURES} creatures")
    at, entity = on_map(play, place, min(SIDE[size], play.grid.width, play.grid.height)), play.create()
    play.set(entity, Side(side))
    play.set(entity, Position(*at))
    return entity


def find_footing(play: Play, entity: int, name: str, *, mid_action: bool = False) -> None:
    """Refuse a newcomer for which there is no room, and give it its place in a fight under way."""
    if error := obstruction(play, entity, position(play, entity)):
        error.details["creature"] = name  # it will never have had an id
        raise error
    fit_in(play, entity)
    if play.has(TABLE, Order):
        join(play, entity, mid_action=mid_action)


def build_body(play: Play, entity: int, made: Creature) -> None:
    species = made.species or made.name.lower()
    play.set(entity, Identity(made.name, species, made.creature_type, made.subtypes, made.cr, made.art))
    play.set(entity, Body(made.size, made.shape, made.reach, made.space))
    play.set(entity, made.abilities)
    play.set(entity, made.speed)
    play.set(entity, Health())
    ranks = tuple(sorted({**dict.fromkeys(made.skills, 0), **made.skill_ranks}.items()))
    play.set(
        entity, HitDice(made.racial_hit_dice, made.class_levels, made.hp, made.base_attack, made.base_saves, ranks)
    )
    if made.levels:
        play.set(entity, Levels(made.levels))


def _equip(play: Play, entity: int, made: Creature) -> None:
    for item in made.wielded:
        give(play, entity, item, "wielded")
    for item in made.worn:
        give(play, entity, item, "worn")
    for item in made.carried:
        give(play, entity, item)
    for weapon in made.attacks:
        attach(play, entity, Armed(weapon))
    # Printed totals are those of a creature in good health, so its conditions come after them.
    for trait in made.traits:
        if not isinstance(trait, Condition):
            attach(play, entity, trait)
    _keep_printed_totals(play, entity, made)
    for trait in made.traits:
        if isinstance(trait, Condition):
            attach(play, entity, trait)


def _keep_printed_totals(play: Play, entity: int, made: Creature) -> None:
    def keep(stat: Statistic, missing: int, bonus_type: BonusType = "untyped", weapon: str | None = None) -> None:
        if missing:
            attach(play, entity, Modifier(stat, missing, bonus_type, weapon, source=REMAINDER))

    play.set(entity, replace(play.need(entity, HitDice), hp=made.hp - figures.bonus_hp(play, entity)))
    for bonus_type, missing in _armor_remainders(play, entity, made).items():
        keep("ac", missing, bonus_type)
    if made.initiative is not None:
        keep("initiative", made.initiative - figures.initiative_bonus(play, entity).value)
    if made.grapple is not None:
        keep("grapple", made.grapple - grapple_bonus(play, entity).value)
    for save in figures.SAVE_ABILITY if made.saves else ():
        keep(save, asdict(made.saves or made.base_saves)[save] - stack(figures.save_terms(play, entity, save)).value)
    for skill, printed in sorted(made.skills.items()):
        keep(skill, printed - stack(figures.skill_terms(play, entity, skill)).value)
    for armed in play.traits(entity, Armed):
        if armed.weapon.bonus is not None:
            keep("attack", armed.weapon.bonus - attack_bonus(play, entity, armed), weapon=armed.weapon.name)
            keep("damage", -damage_bonus(play, entity, armed), weapon=armed.weapon.name)


def _armor_remainders(play: Play, entity: int, made: Creature) -> dict[BonusType, int]:
    """Three totals need three kinds of bonus: one that touch ignores, one lost when flat-footed, one for all."""
    built = armor_classes(play, entity)
    full = 0 if made.ac is None else made.ac - built.ac
    touch = min(full, 0) if made.touch is None else made.touch - built.touch
    flat = full if made.flat_footed is None else made.flat_footed - built.flat_footed
    return {"natural armor": full - touch, "dodge": full - flat, "untyped": touch + flat - full}


@plugin.resolves(Despawn)
def despawn(play: Play, command: Despawn) -> None:
    play.need(command.creature, Identity)
    take_out(play, command.creature, "effect.from-actions")


def take_out(play: Play, creature: int, rule: str) -> None:
    announced = "vanished" in conditions(play, creature)
    with play.because(play.emit(Despawned(creature, announced, rule=rule))):
        leave(play, creature)
        forget(play, creature)
        for item in carried(play, creature):
            play.destroy(item)
        play.destroy(creature)
