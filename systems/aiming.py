"""Where a spell goes: its range, its targets, and the place of its area."""

from typing import NamedTuple

from msgspec.structs import replace

from ..components.body import Identity
from ..components.magic import Aim, Area, Spell
from ..engine.events import Event
from ..engine.geometry import measure
from ..engine.play import Play
from ..errors import IllegalActionError
from .actions import Cast, UseItem
from .areas import Template, place, straight_squared, trace_effect
from .attacks import check_target
from .sight import sees
from .space import cubes, distance, natural_reach, position, space
from .trace import Ruled


class Aimed(NamedTuple):
    targets: tuple[int, ...]
    """One for each missile, or the creature that an area issues from."""
    template: Template | None
    rulings: list[Event]


def range_of(spell: Spell, level: int) -> int:
    """In squares. Touch is the caster's reach, and counts as 1 here."""
    if isinstance(spell.range, int):
        return spell.range
    bands = {"personal": 0, "touch": 1, "close": 5 + level // 2, "medium": 20 + 2 * level, "long": 80 + 8 * level}
    return bands[spell.range]


def missile_count(spell: Spell, level: int) -> int:
    return min(spell.missiles, 1 + (level - 1) // 2) if spell.missiles else 1


def descriptors_of(spell: Spell) -> frozenset[str]:
    return frozenset((spell.school, *spell.descriptors, *(["harmless"] if spell.harmless else [])))


def aim_spell(play: Play, action: Cast | UseItem, spell: Spell, level: int) -> Aimed:
    caster = action.actor
    named = (*([] if action.target is None else [action.target]), *action.targets)
    for target in named:
        play.need(target, Identity)
    if spell.area:
        if len(named) > 1:
            raise IllegalActionError("effect.single-target-default", "too-many-targets", name=spell.name, limit=1)
        return _aim_area(play, action, named[0] if named else None, spell, spell.area, level)
    if not named and not (spell.range == "personal" or spell.harmless):
        raise IllegalActionError("effect.single-target-default", "needs-target", name=spell.name)
    targets, count = tuple(dict.fromkeys(named or (caster,))), missile_count(spell, level)
    if len(named) > count:
        raise IllegalActionError("effect.single-target-default", "too-many-targets", name=spell.name, limit=count)
    rulings = [ruling for target in targets for ruling in _check_in_range(play, caster, target, spell, level)]
    rulings.append(Ruled(caster, value=count, rule="effect.single-target-default"))
    dealt = named or targets
    return Aimed(tuple(dealt[n % len(dealt)] for n in range(count)), None, rulings)


def _check_in_range(play: Play, caster: int, target: int, spell: Spell, level: int) -> list[Event]:
    if target == caster:
        return []
    if spell.range == "personal":
        raise IllegalActionError("range.spell-range", "personal-only", name=spell.name)
    check_target(play, caster, target, descriptors_of(spell))
    away, touching = distance(play, caster, target), spell.range == "touch"
    limit = natural_reach(play, caster) if touching else range_of(spell, level)
    if not measure.in_reach(*space(play, caster), *space(play, target), limit) if touching else away > limit:
        raise IllegalActionError("range.spell-range", "out-of-range", target=target, distance=away, limit=limit)
    rulings = trace_effect(play, caster, target)
    if not touching and not sees(play, caster, target):
        raise IllegalActionError("d20.total-concealment", "must-see", creature=caster, target=target)
    return [Ruled(caster, target, away, rule="range.spell-range"), *rulings]


def _aim_at_creature(play: Play, caster: int, target: int, area: Area, aim: Aim) -> Aim:
    if area.shape == "emanation":
        at = position(play, target)
        return replace(aim, at=at, origin=aim.origin or at)
    own = position(play, caster)
    return replace(aim, at=min(cubes(play, target), key=lambda cube: straight_squared(own, cube)))


def _aim_area(play: Play, action: Cast | UseItem, target: int | None, spell: Spell, area: Area, level: int) -> Aimed:
    caster, aim = action.actor, action.aim
    source, rulings = caster, []
    if target is not None and spell.range != "personal" and area.shape != "emanation":
        source, rulings = target, _check_in_range(play, caster, target, spell, level)
        if area.shape == "cone" and target != caster:
            rulings.append(Ruled(target, caster, rule="cone.other-origin"))
    elif target is not None and aim.at is None and aim.direction is None and area.shape != "aura":
        check_target(play, caster, target, descriptors_of(spell))
        aim = _aim_at_creature(play, caster, target, area, aim)
    template = place(play, area, aim, space(play, source))
    if area.shape == "cone" and space(play, source)[1] > 1:
        rulings += [Ruled(source, rule=rule) for rule in ("cone.large-creator", "cone.excludes-creator")]
    if area.shape == "emanation":
        x, y, z = template.origin
        away, limit = measure.distance(*space(play, caster), (x - 1, y - 1, z - 1), 2), range_of(spell, level)
        if away > limit:
            raise IllegalActionError("range.spell-range", "point-out-of-range", distance=away, limit=limit)
        rulings += [Ruled(caster, value=away, rule="range.spell-range"), Ruled(caster, rule="line-of-effect.required")]
    return Aimed((source,), template, rulings)
