"""Where a spell goes: its range, its targets, and the place of its area."""

from itertools import cycle, islice, pairwise
from typing import Literal, NamedTuple

from msgspec.structs import replace

from ..components.base import PlaceEffect
from ..components.body import Identity
from ..components.magic import Aim, Area, Spell
from ..engine.events import Event
from ..engine.geometry import Cube, Point, flags_at, has_ray, measure
from ..engine.geometry.features import EFFECT
from ..engine.geometry.layout import MAX_SIDE
from ..engine.play import Play
from ..errors import IllegalActionError
from .actions import Cast, UseItem
from .areas import Template, place, straight_squared, trace_effect, wall_cells
from .attacks import check_target, on_map
from .knowledge import side_awareness
from .sides import side_of
from .sight import can_touch, sees
from .space import cells, cubes, distance, natural_reach, position, space
from .trace import Ruled

_SHORT_WALL = 3  # squares to each side


class Aimed(NamedTuple):
    targets: tuple[int, ...]
    """One for each missile, or the creature that an area issues from."""
    template: Template | None
    rulings: list[Event]
    at: Cube | None = None
    """The square that it is cast at, if it is cast at neither creatures nor an area."""


def range_of(spell: Spell, level: int) -> int:
    """In squares. Touch is the caster's reach, and counts as 1 here."""
    if isinstance(spell.range, int):
        return spell.range
    bands = {"personal": 0, "touch": 1, "close": 5 + level // 2, "medium": 20 + 2 * level, "long": 80 + 8 * level}
    return bands[spell.range]


def lowest_caster_level(spell: Spell) -> int:
    return max(1, 2 * spell.level - 1)


def missile_count(spell: Spell, level: int) -> int:
    further = max(0, level - lowest_caster_level(spell)) // spell.missile_levels
    return min(spell.missiles, 1 + further) if spell.missiles else 1


def most_targets(spell: Spell, level: int) -> int:
    return max(missile_count(spell, level), level if spell.targets == "level" else spell.targets)


def descriptors_of(spell: Spell) -> frozenset[str]:
    marks = {"harmless": spell.harmless, "psionic": spell.psionic}
    withstands = (f"withstands {what}" for what in spell.withstands)
    return frozenset((spell.school, *spell.descriptors, *withstands, *(mark for mark in marks if marks[mark])))


def sized(area: Area, level: int) -> Area:
    grows = area.per_level or area.shape == "wall"
    return replace(area, size=min(MAX_SIDE, area.size * level)) if grows else area


def is_placed(spell: Spell) -> bool:
    """Whether it is cast at a square, and never on a creature."""
    return not spell.area and bool(spell.effects) and all(isinstance(effect, PlaceEffect) for effect in spell.effects)


def works_on(play: Play, spell: Spell, creature: int) -> bool:
    return not spell.only or play.need(creature, Identity).creature_type in spell.only


def aim_spell(play: Play, action: Cast | UseItem, spell: Spell, level: int) -> Aimed:
    caster = action.actor
    named = (*([] if action.target is None else [action.target]), *action.targets)
    for target in named:
        play.need(target, Identity)
    limit = 1 if spell.area or is_placed(spell) else most_targets(spell, level)
    if len(named) > limit:
        raise IllegalActionError("effect.single-target-default", "too-many-targets", name=spell.name, limit=limit)
    if spell.area:
        return _aim_area(play, action, named[0] if named else None, spell, sized(spell.area, level), level)
    if is_placed(spell) or (spell.on_squares and not named and action.at is not None):
        at = _known_place(play, caster, named[0] if named else caster) if action.at is None else on_map(play, action.at)
        return Aimed((), None, _check_square(play, caster, at, spell, level), at)
    if not named and not (spell.range == "personal" or spell.harmless):
        raise IllegalActionError("effect.single-target-default", "needs-target", name=spell.name)
    targets = tuple(dict.fromkeys(named or (caster,)))
    rulings = [ruling for target in targets for ruling in _check_in_range(play, caster, target, spell, level)]
    if unfit := [target for target in targets if not works_on(play, spell, target) and sees(play, caster, target)]:
        raise IllegalActionError(
            "effect.from-actions", "wrong-type", name=spell.name, target=unfit[0], types=spell.only
        )
    if spell.missiles:
        targets = tuple(islice(cycle(named or targets), limit))
    return Aimed(targets, None, [*rulings, Ruled(caster, value=len(targets), rule="effect.single-target-default")])


def _known_place(play: Play, caster: int, creature: int) -> Cube:
    check_target(play, caster, creature, frozenset({"force"}))
    return position(play, creature)


def _check_square(play: Play, caster: int, at: Cube, spell: Spell, level: int) -> list[Event]:
    own, limit = space(play, caster), range_of(spell, level)
    if (away := measure.distance(*own, at, 1)) > limit:
        raise IllegalActionError("range.spell-range", "point-out-of-range", distance=away, limit=limit)
    rulings: list[Event] = [Ruled(caster, value=away, rule="range.spell-range")]
    if "teleportation" in spell.descriptors:
        return rulings
    if not has_ray(play.grid, EFFECT, *own, at, 1):
        raise IllegalActionError("line-of-effect.required", "no-line-of-effect", at=at[:2])
    return [*rulings, Ruled(caster, rule="line-of-effect.required")]


def _check_in_range(play: Play, caster: int, target: int, spell: Spell, level: int) -> list[Event]:
    if target == caster:
        return []
    if spell.range == "personal":
        raise IllegalActionError("range.spell-range", "personal-only", name=spell.name)
    # What an unseen creature is proof against shows only when the spell fails: a refusal would give it away.
    if side_awareness(play, side_of(play, caster), target) != "located" or not can_touch(play, caster, target):
        check_target(play, caster, target, descriptors_of(spell))
    away, touching = distance(play, caster, target), spell.range == "touch"
    rule = "ray.flat-range" if spell.ray else "range.spell-range"
    limit = natural_reach(play, caster) if touching else range_of(spell, level)
    if not measure.in_reach(*space(play, caster), *space(play, target), limit) if touching else away > limit:
        raise IllegalActionError(rule, "out-of-range", target=target, distance=away, limit=limit)
    rulings = trace_effect(play, caster, target)
    if not touching and not spell.ray and not sees(play, caster, target):
        raise IllegalActionError("d20.total-concealment", "must-see", creature=caster, target=target)
    return [Ruled(caster, target, away, rule=rule), *rulings]


def _corner_in_line(play: Play, caster: int, target: int) -> tuple[Cube, Cube]:
    """A corner of its space, and its cell at that corner. The top-left one, unless only another is in line."""
    grid, own, first = play.grid, cells(play, caster), position(play, target)
    for x, y in (cell for cell in cells(play, target) if not flags_at(grid, cell) & EFFECT):
        for corner in measure.cells_of((x, y), 2):
            if any(grid.corner_cover(corner, cell, (x, y)) != "total" for cell in own):
                return (*corner, first[2]), (x, y, first[2])
    return first, first


def _aim_at_creature(play: Play, caster: int, target: int, area: Area, aim: Aim) -> Aim:
    if area.shape == "emanation":
        at, origin = _corner_in_line(play, caster, target)
        return replace(aim, at=at, origin=aim.origin or origin)
    own = position(play, caster)
    return replace(aim, at=min(cubes(play, target), key=lambda cube: straight_squared(own, cube)))


def _aim_area(play: Play, action: Cast | UseItem, target: int | None, spell: Spell, area: Area, level: int) -> Aimed:
    caster, aim = action.actor, action.aim
    if area.shape == "wall":
        return _aim_wall(play, caster, target, aim, spell, area, level)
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


def _aim_wall(play: Play, caster: int, target: int | None, aim: Aim, spell: Spell, area: Area, level: int) -> Aimed:
    if target is not None and aim.at is None:
        aim = _wall_through(play, position(play, caster), _known_place(play, caster, target), aim)
    template = cut_to_fit(play, place(play, area, aim, None))
    rulings = _check_square(play, caster, template.origin, spell, level)
    (x, y, _), (far_x, far_y), (own_x, own_y, _) = template.origin, template.aim, position(play, caster)
    caster_on_the_right = (far_x - x) * (own_y - y) - (far_y - y) * (own_x - x) > 0
    hand: Literal["left", "right"] = "left" if caster_on_the_right == (aim.hand == "right") else "right"
    return Aimed((caster,), replace(template, hand=hand), rulings)


def _wall_through(play: Play, own: Cube, at: Cube, aim: Aim) -> Aim:
    """A short one across the caster's line to a creature."""
    dx, dy = (0, 1) if abs(at[0] - own[0]) >= abs(at[1] - own[1]) else (1, 0)

    def end(sign: int) -> Cube:
        ends = ((at[0] + sign * n * dx, at[1] + sign * n * dy, at[2]) for n in range(_SHORT_WALL, 0, -1))
        return next((cell for cell in ends if play.grid.contains(cell) and _is_open_from(play, at, cell)), at)

    return replace(aim, at=end(-1), to=end(1))


def _is_open_from(play: Play, start: Point, cell: Point) -> bool:
    return not flags_at(play.grid, cell) & EFFECT and has_ray(play.grid, EFFECT, start, 1, cell, 1)


def cut_to_fit(play: Play, wall: Template) -> Template:
    """The wall as far as the first barrier."""
    along = wall_cells(play.grid, wall)
    if not along or flags_at(play.grid, along[0]) & EFFECT:
        raise IllegalActionError("line-of-effect.required", "inside-a-barrier", at=wall.origin[:2])
    stop = next((cell for last, cell in pairwise(along) if not _is_open_from(play, last, cell)), None)
    if stop is None:
        return wall
    length = measure.length(stop[0] - along[0][0], stop[1] - along[0][1])
    return replace(wall, area=replace(wall.area, size=max(1, length)))
