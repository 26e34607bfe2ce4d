"""What a spell does once it is let go: to its targets, to a square, or across its area."""

from collections.abc import Iterator
from itertools import accumulate
from typing import ClassVar

from msgspec.structs import replace

from ..components.base import Effect, Kind, PlaceEffect
from ..components.body import Identity
from ..components.effects import Damage, Grant, Heal
from ..components.items import Lying, Weapon
from ..components.magic import Castings, Spell, ZoneOwner
from ..components.spell_effects import Saving
from ..components.turns import Round
from ..engine.events import Event
from ..engine.geometry import Cube
from ..engine.modifiers import Term, Total
from ..engine.play import Play
from ..engine.targets import each_sharing, one_at_a_time
from ..engine.world import TABLE
from .aiming import Aimed, descriptors_of, range_of, works_on
from .areas import Template, origin_cubes, sweep
from .conditions import is_down, is_helpless
from .effects import Delivery, Unaffected, affect, bestow, granted_at, resolve, roll_damage
from .figures import total_hit_dice
from .questions import CanAffect, DeadMagic, Swing
from .resistance_guide import plain_effects, resistance_to
from .sides import are_allies, side_of
from .strikes import figures, roll_attack
from .terrain import reshape_for_good
from .trace import report, ruled
from .zone_hazards import suffer
from .zones import is_meant, leave_zone, take_hold

BY_TOUCH = "by touch"
"""The descriptor of a touch spell that something carries beyond its caster's reach."""
_COVER = Term(2, "d20.cover", "cover")


class AreaFilled(Event, frozen=True):
    creature: int | None
    name: str
    template: Template

    @property
    def in_log(self) -> bool:
        return False


class SpellPlaced(Event, frozen=True):
    """A spell has been cast at a square."""

    creature: int | None
    name: str
    at: Cube

    audience: ClassVar = "referee"


class AreaSmothered(Event, frozen=True):
    creature: int | None
    name: str


def delivery_of(spell: Spell, caster: int | None, kind: Kind, level: int, dc: Total) -> Delivery:
    how = spell.save, dc, spell.on_save == "half", descriptors_of(spell), spell.duration
    return Delivery(caster, spell.name, kind, level, *how, if_saved=spell.if_saved, resistance=resistance_to(spell))


def number_casting(play: Play) -> int:
    number = (play.get(TABLE, Castings) or Castings()).count + 1
    play.set(TABLE, Castings(number))
    return number


def let_go(play: Play, spell: Spell, delivery: Delivery, aimed: Aimed) -> None:
    if delivery.kind != "ex":
        delivery = replace(delivery, casting=number_casting(play))
    if aimed.template:
        issuer = aimed.targets[0] if aimed.targets else None
        play.then(_fill_area, issuer, spell, replace(delivery, template=aimed.template))
    elif aimed.at:
        play.then(_strike_square, aimed.at, spell, replace(delivery, at=aimed.at))
    else:
        for target in aimed.targets:
            play.then(strike_target, target, spell, delivery)


def _on_creatures(spell: Spell) -> tuple[Effect, ...]:
    return tuple(effect for effect in spell.effects if not isinstance(effect, PlaceEffect))


def _on_the_place(spell: Spell) -> tuple[Effect, ...]:
    return tuple(effect for effect in spell.effects if isinstance(effect, PlaceEffect))


def _for_target(play: Play, target: int, effects: tuple[Effect, ...], delivery: Delivery) -> Delivery:
    """Friends give up their save against what is harmless. To the undead, healing is not."""
    if play.need(target, Identity).creature_type == "undead" and any(isinstance(effect, Heal) for effect in effects):
        return delivery
    friendly = delivery.source is None or are_allies(play, delivery.source, target)
    return replace(delivery, save=None) if friendly and "harmless" in delivery.descriptors else delivery


def touch_attack(play: Play, target: int, spell: Spell, delivery: Delivery) -> Swing | None:
    """The attack that a spell needs to reach this target, if it needs one."""
    caster, weapon = delivery.source, Weapon(spell.name, "0", grip="natural", qualities=("touch",))
    if caster is None or caster == target:
        return None
    if spell.ray:
        shot = replace(weapon, ranged="projectile", increment=range_of(spell, delivery.level))
        return Swing(caster, target, shot, ranged=True, terms=delivery.attack_terms)
    touching = spell.range == "touch" or BY_TOUCH in delivery.descriptors
    if touching and not are_allies(play, caster, target) and not is_helpless(play, target):
        return Swing(caster, target, weapon, terms=delivery.attack_terms)
    return None


def strike_target(play: Play, target: int, spell: Spell, delivery: Delivery) -> None:
    if not play.has(target, Identity):
        return
    effects = _on_creatures(spell)
    if not works_on(play, spell, target):
        play.emit(Unaffected(target, spell.name, rule=delivery.rule))
    elif (swing := touch_attack(play, target, spell, delivery)) is None:
        affect(play, target, effects, _for_target(play, target, effects, delivery))
    else:
        can_crit = spell.ray and any(isinstance(effect, Damage) for effect in plain_effects(effects))
        attack = roll_attack(play, swing, figures(play, swing), can_crit=can_crit)
        with play.because(attack):
            if spell.ray:
                ruled(play, "ray.ranged-touch", swing.attacker, target)
            if attack.hit and spell.ray and spell.save:
                ruled(play, "ray.save", target)
            if attack.hit:
                play.then(affect, target, effects, replace(delivery, critical=attack.result == "critical"))


def _is_smothered(play: Play, cubes: list[Cube], delivery: Delivery) -> bool:
    """Whether it starts wholly where magic fails. If so, that goes on the record."""
    dead = delivery.kind != "ex" and all(play.ask(DeadMagic(cube, delivery.descriptors)).rule for cube in cubes)
    if cubes and dead:
        play.emit(AreaSmothered(delivery.source, delivery.name, rule="antimagic.area-origin-inside"))
    return bool(cubes) and dead


def _strike_square(play: Play, at: Cube, spell: Spell, delivery: Delivery) -> None:
    """What it grants goes to a thing that lies there."""
    play.emit(SpellPlaced(delivery.source, spell.name, at, rule=delivery.rule))
    if grants := [granted_at(effect, delivery.level) for effect in spell.effects if isinstance(effect, Grant)]:
        thing = play.create()
        play.set(thing, ZoneOwner(delivery.source, None))
        play.set(thing, Lying(*at[:2]))
        for trait in grants:
            bestow(play, trait, delivery, thing)
    if (effects := _on_the_place(spell)) and not _is_smothered(play, [at], delivery):
        resolve(play, effects, delivery)


def _fill_area(play: Play, issuer: int | None, spell: Spell, delivery: Delivery) -> None:
    """`issuer` is the creature that the area comes out of."""
    caster, template = delivery.source, delivery.template
    assert template is not None
    owner = caster or issuer
    if owner is None:
        delivery = replace(delivery, descriptors=delivery.descriptors | {"material"})
    if not spell.lingers and _is_smothered(play, origin_cubes(play, template), delivery):
        return
    side = None if owner is None else side_of(play, owner)
    # The rest of an action that it interrupts hangs on its targets' fates, so the odds must then take them together.
    interrupts = caster is not None and caster != (play.get(TABLE, Round) or Round(0)).current
    caught, rulings = sweep(play, template, caster)
    with play.because(play.emit(AreaFilled(caster, spell.name, template, rule="area.four-shapes"))):
        report(play, rulings)
        resolve(play, _on_the_place(spell), delivery)
        if spell.lingers:
            if spell.hazards and not interrupts:
                play.then(one_at_a_time, suffer, take_hold)
            leave_zone(play, issuer, spell, delivery, side)
            return
        if spell.terrain:
            reshape_for_good(play, template, spell.terrain, delivery)
        # One roll serves everyone, and from here on no target's fate touches another's.
        effects = _on_creatures(spell)
        meant = (c for c, _ in caught if is_meant(play, spell.affects, c, owner, side) and works_on(play, spell, c))
        targets = within_its_strength(play, list(meant), spell, delivery) if effects else []
        shielded = frozenset(creature for creature, cover in caught if cover)
        if interrupts:
            rolled = _roll_once(play, effects, delivery, shielded)
            for target in targets:
                play.then(_catch, target, *rolled)
        else:
            each_sharing(play, _roll_once, _catch, targets, effects, delivery, shielded)


def within_its_strength(play: Play, creatures: list[int], spell: Spell, delivery: Delivery) -> list[int]:
    """Those that it could not affect anyway take none of its Hit Dice."""
    if spell.hit_dice is None:
        return creatures
    barred = [c for c in creatures if play.ask(CanAffect(delivery.source, c, delivery.descriptors)).forbidden_by]
    weakest = sorted((total_hit_dice(play, c), c) for c in creatures if c not in barred and not is_down(play, c))
    totals = accumulate(dice for dice, _ in weakest)
    return barred + [creature for (_, creature), total in zip(weakest, totals, strict=True) if total <= spell.hit_dice]


def _roll_once(
    play: Play, effects: tuple[Effect, ...], delivery: Delivery, covered: frozenset[int]
) -> tuple[tuple[Effect, ...], Delivery, frozenset[int]]:
    """The arguments of `_catch`, with the damage rolled."""
    totals = tuple((harm, max(0, roll_damage(play, harm, delivery, shared=True).total)) for harm in _harms(effects))
    return effects, replace(delivery, totals=totals), covered


def _harms(effects: tuple[Effect, ...]) -> Iterator[Damage]:
    for effect in effects:
        if isinstance(effect, Saving):
            yield from _harms(effect.effects)
        elif isinstance(effect, Damage):
            yield effect


def _catch(play: Play, target: int, effects: tuple[Effect, ...], delivery: Delivery, covered: frozenset[int]) -> None:
    shielded = target in covered and delivery.save == "ref"
    affect(play, target, effects, _for_target(play, target, effects, delivery), (_COVER,) if shielded else ())
