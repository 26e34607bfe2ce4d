"""The best use of a creature's spells, powers, breath and turning, with a rough worth to set against a blow's."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import TypeAlias

from msgspec.structs import replace

from ...components.base import PlaceEffect
from ...components.body import Identity
from ...components.items import Item
from ...components.magic import Aim, Power, Spell, Zone
from ...components.shapes import Summon
from ...components.turning import Turning
from ...components.turns import Action
from ...components.wards import Antimagic
from ...engine.geometry.walking import STEPS
from ...engine.modifiers import stack
from ...engine.play import Play
from ...errors import StonegazeError
from ..actions import Cast, UseItem
from ..aiming import aim_spell, is_placed, missile_count, most_targets, range_of, works_on
from ..areas import inside
from ..checks import check_bonus
from ..conditions import is_dead, is_down
from ..economy import actions_left, is_legal, turn_of
from ..effects import Delivery
from ..figures import hp
from ..inventory import carried
from ..manifesters import points_left
from ..opportunity import threateners
from ..powers import magic_of, powers_of, prepare, variant_names
from ..sides import are_allies, side_of
from ..space import distance, position
from ..spells import touch_attack, within_its_strength
from ..strikes import figures
from ..turning import TurnUndead, hit_dice_against_turning, is_cowed_by, undead_in_reach
from ..zones import AimZone, is_meant, template_of
from .aims import aims
from .appraisal import chance_to_hit
from .influence import worth_fighting
from .worth import count_of_magic, harm_from, mean

Way: TypeAlias = tuple[float, Action]

_A_FRIEND_HURT = 3
"""How many times its harm to a foe the same harm to an ally weighs."""
_ROUNDS_IN_A_ZONE = 1.5
_DEFENSIVE_DC = 15


def best_magic(belief: Play, actor: int) -> Way | None:
    ways = [
        way
        for power in powers_of(belief, actor)
        for action in casts_of(belief, actor, power)
        for way in _aimed(belief, action)
    ]
    ways += _turnings(belief, actor)
    return _best_legal(belief, ways)


def free_magic(belief: Play, actor: int) -> Action | None:
    """Whatever is worth doing that takes no action."""
    quick = (p for p in powers_of(belief, actor) if p.quickened or p.spell.casting_time == "free")
    casts = (replace(cast, quicken=bool(power.quickened)) for power in quick for cast in casts_of(belief, actor, power))
    way = _best_legal(belief, [*(way for cast in casts for way in _aimed(belief, cast)), *_cones(belief, actor)])
    return way[1] if way else None


def reach_of_its_areas(belief: Play, actor: int) -> int:
    """The longest of the cones and lines that it has ready."""
    areas = ((power, power.spell.area) for power in powers_of(belief, actor) if not power.spell.harmless)
    aimed = ((power, area) for power, area in areas if area and area.shape in ("cone", "line"))
    return max((area.size for p, area in aimed if not prepare(belief, Cast(actor, p.spell.name)).refusal), default=0)


def best_item(belief: Play, actor: int) -> Way | None:
    stored = (entity for entity in carried(belief, actor) if belief.need(entity, Item).spell)
    return _best_legal(belief, [way for entity in stored for way in _aimed(belief, UseItem(actor, entity))])


def _best_legal(belief: Play, ways: list[Way]) -> Way | None:
    ranked = sorted((way for way in ways if way[0] > 0), key=lambda way: -way[0])
    return next((way for way in ranked if is_legal(belief, way[1])), None)


def casts_of(belief: Play, actor: int, power: Power) -> Iterator[Cast]:
    """Each variant, with as many points in it as can be spent."""
    for variant in variant_names(power.spell):
        cast = Cast(actor, power.spell.name, variant=variant)
        if power.psionic_class and power.spell.augment:
            cast = replace(cast, points=min(prepare(belief, cast).level, points_left(belief, actor)))
        yield cast
        if power.empowered:
            yield replace(cast, empower=True)


def harm_of_spell(belief: Play, creature: int, spell: Spell, delivery: Delivery) -> float:
    harm = harm_from(belief, creature, tuple(e for e in spell.effects if not isinstance(e, PlaceEffect)), delivery)
    for hazard in (hazard for hazard in spell.hazards if not hazard.within and "appears" in hazard.when):
        how = replace(delivery, save=hazard.save, half=hazard.on_save == "half")
        harm += harm_from(belief, creature, hazard.effects, how) * (_ROUNDS_IN_A_ZONE if "stays" in hazard.when else 1)
    return harm


def _gain(belief: Play, creature: int, spell: Spell, delivery: Delivery, spared: bool) -> float:
    """What its caster's side would gain by the spell's reaching this creature."""
    actor = delivery.source or creature
    if not works_on(belief, spell, creature) or not is_meant(
        belief, spell.affects, creature, actor, side_of(belief, actor)
    ):
        return 0
    harm = harm_of_spell(belief, creature, spell, delivery)
    if harm > 0:
        return -harm * _A_FRIEND_HURT if spared else harm
    return -harm if are_allies(belief, actor, creature) else harm


def chance_on_the_defensive(belief: Play, caster: int, spell: Spell) -> float:
    bonus = stack(check_bonus(belief, caster, "concentration").terms).value
    return min(20, max(0, 21 + bonus - _DEFENSIVE_DC - spell.level)) / 20


def _aimed(belief: Play, action: Cast | UseItem) -> list[Way]:
    actor = action.actor
    try:
        spell, delivery = magic_of(belief, action)
    except StonegazeError:
        return []
    if spell.casting_time not in actions_left(belief, actor) and not getattr(action, "quicken", False):
        return []
    kept = 1.0
    if delivery.kind in ("spell", "sp") and spell.casting_time != "free" and threateners(belief, actor):
        action, kept = replace(action, defensively=True), chance_on_the_defensive(belief, actor, spell)
    if is_placed(spell):
        return [(worth * kept, way) for worth, way in summons(belief, action, spell)]
    farthest = range_of(spell, delivery.level) + (spell.area.size if spell.area else 0) + 2
    around = (c for c in belief.holders(Identity) if not is_dead(belief, c) and distance(belief, actor, c) <= farthest)
    others = [c for c in belief.holders(Identity) if not are_allies(belief, c, actor) and not is_down(belief, c)]
    foes = worth_fighting(belief, actor, others)
    gains = {c: gain for c in around if (gain := _gain(belief, c, spell, delivery, spared=c not in foes))}
    if not any(gain > 0 for gain in gains.values()):
        return []
    ways = _over_an_area if spell.area else _on_creatures
    return [(worth * kept, way) for worth, way in ways(belief, action, spell, delivery, gains)]


def summons(belief: Play, action: Cast | UseItem, spell: Spell) -> Iterator[Way]:
    """Beside a foe if one is in range, else beside the caster."""
    worth = sum(mean(e.count) * e.creature.hp / 2 for e in spell.effects if isinstance(e, Summon))
    foes = (c for c in belief.holders(Identity) if not are_allies(belief, c, action.actor) and hp(belief, c) > 0)
    for target in (*sorted(foes, key=lambda foe: distance(belief, action.actor, foe))[:1], action.actor):
        yield worth, replace(action, target=target)


def _over_an_area(
    belief: Play, action: Cast | UseItem, spell: Spell, delivery: Delivery, gains: Mapping[int, float]
) -> Iterator[Way]:
    assert spell.area is not None
    for aimed in aims(belief, action, spell.area, range_of(spell, delivery.level), gains):
        with suppress(StonegazeError):
            if template := aim_spell(belief, aimed, spell, delivery.level).template:
                reached = within_its_strength(belief, inside(belief, template), spell, delivery)
                yield sum(gains.get(creature, 0) for creature in reached), aimed


def _on_creatures(
    belief: Play, action: Cast | UseItem, spell: Spell, delivery: Delivery, gains: Mapping[int, float]
) -> Iterator[Way]:
    reached: list[tuple[float, int]] = []
    for creature in (creature for creature, gain in gains.items() if gain > 0):
        with suppress(StonegazeError):
            aim_spell(belief, replace(action, target=creature), spell, delivery.level)
            reached.append((gains[creature] * _chance_to_touch(belief, creature, spell, delivery), creature))
    if spell.missiles or most_targets(spell, delivery.level) == 1:
        count = missile_count(spell, delivery.level)
        yield from ((worth * count, replace(action, target=creature)) for worth, creature in reached)
    elif best := sorted(reached, reverse=True)[: most_targets(spell, delivery.level)]:
        yield sum(worth for worth, _ in best), replace(action, targets=tuple(creature for _, creature in best))


def _chance_to_touch(belief: Play, target: int, spell: Spell, delivery: Delivery) -> float:
    if (swing := touch_attack(belief, target, spell, delivery)) is None:
        return 1
    return chance_to_hit(figures(belief, swing))


def _turnings(belief: Play, actor: int) -> list[Way]:
    if (power := belief.get(actor, Turning)) is None:
        return []
    worth, left = 0.0, 7 + power.level
    for undead in undead_in_reach(belief, actor):
        dice = hit_dice_against_turning(belief, undead)
        if not are_allies(belief, actor, undead) and not is_cowed_by(belief, undead, actor) and dice <= left:
            chance = min(20, max(0, 11 - 3 * (dice - power.level))) / 20
            worth += chance * hp(belief, undead) * (1 if 2 * dice <= power.level else 0.5)
            left -= dice
    return [(worth, TurnUndead(actor))]


def _cones(belief: Play, actor: int) -> Iterator[Way]:
    """Turn a cone of antimagic to where it takes more from foes, and less from friends, than it does now.

    Once from each place: a foe that winks out in it is forgotten, and the cone would swing to and fro for ever.
    """
    if turn_of(belief, actor).aimed_from == position(belief, actor):
        return
    for cone in belief.traits(actor, Zone):
        if cone.area.shape == "cone" and any(isinstance(trait, Antimagic) for trait in cone.grants):
            now = _smothered(belief, actor, cone)
            for step in STEPS:
                turned = replace(cone, aim=Aim(direction=step))
                yield round(_smothered(belief, actor, turned) - now, 6), AimZone(actor, step)


def _smothered(belief: Play, actor: int, cone: Zone) -> float:
    template = template_of(belief, actor, cone)
    caught = (c for c in (inside(belief, template) if template else ()) if not is_down(belief, c))
    return sum(count_of_magic(belief, c) * (-1 if are_allies(belief, actor, c) else 1) for c in caught)
