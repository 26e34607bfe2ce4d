"""Turns pointing into the aim of a spell. Whether the aim is good is for the engine."""

from itertools import pairwise
from typing import Literal, NamedTuple, TypeAlias

from msgspec.structs import replace

from ...components.magic import Spell
from ...engine.geometry import Cell
from ...systems.actions import Cast, Place, UseItem
from ...systems.aiming import is_placed, most_targets
from ...systems.powers import in_variant
from ...systems.views import Figure, Footprint

Way: TypeAlias = Literal["self", "area", "wall", "wall-end", "square", "either", "missiles", "targets", "ray", "target"]
"""What the next click picks. "either" is a creature or a square."""


class Magic(NamedTuple):
    """A spell or an item that is being aimed. `action` holds all that has been chosen so far."""

    action: Cast | UseItem
    listed: Spell
    level: int

    @property
    def spell(self) -> Spell:
        return in_variant(self.listed, self.action.variant)

    @property
    def most(self) -> int:
        """Of targets, or of missiles."""
        return most_targets(self.spell, self.level)

    @property
    def way(self) -> Way:
        spell = self.spell
        if spell.area and spell.area.shape == "wall":
            return "wall" if self.action.at is None else "wall-end"
        if spell.area:
            return "self" if spell.area.shape == "aura" else "area"
        if is_placed(spell):
            return "square"
        if spell.range == "personal":
            return "self"
        if self.most > 1:
            return "missiles" if spell.missiles else "targets"
        return "either" if spell.on_squares else "ray" if spell.ray else "target"

    @property
    def has_a_hot_side(self) -> bool:
        return self.way in ("wall", "wall-end") and any(hazard.within for hazard in self.spell.hazards)

    @property
    def has_two_lanes(self) -> bool:
        return bool(self.spell.area and self.spell.area.shape == "line" and self.spell.area.width > 1)

    @property
    def issues_from_its_caster(self) -> bool:
        return bool(self.spell.area and self.spell.area.shape in ("cone", "line"))

    def from_next_square(self, caster: Figure) -> "Magic":
        """Clockwise round a big caster's space, and then back to whichever square is nearest the aim."""
        (x, y, _), last = caster.at, caster.space - 1
        corners = ((x, y), (1, 0)), ((x + last, y), (0, 1)), ((x + last, y + last), (-1, 0)), ((x, y + last), (0, -1))
        rim = [(left + dx * n, top + dy * n) for (left, top), (dx, dy) in corners for n in range(last)]
        following: dict[Place | None, Place | None] = dict(pairwise([None, *rim, None]))
        return self.given(origin=following[self.action.origin])

    def given(self, **choices: object) -> "Magic":
        return self._replace(action=replace(self.action, **choices))

    def aimed(self, place: Place, corner: Cell, figure: Figure | None) -> Cast | UseItem | None:
        """None where it needs a creature and there is none."""
        action, area, way = self.action, self.spell.area, self.way
        if way == "self":
            return action
        if way in ("wall", "wall-end"):
            return replace(action, at=action.at or place[:2], to=place[:2])
        if area:
            height = figure.at[2:] if figure and figure.at[2] > 0 else place[2:]  # pointing at a flier aims up at it
            return replace(action, at=(*(corner if area.shape == "emanation" else place[:2]), *height))
        if way == "square" or (way == "either" and figure is None):
            return replace(action, at=place)
        if figure is None:
            return None
        if way in ("missiles", "targets"):
            is_counted = way == "targets" and figure.id in action.targets
            return action if is_counted else replace(action, targets=(*action.targets, figure.id))
        return replace(action, target=figure.id)

    def on_its_caster(self, caster: Figure) -> Cast | UseItem:
        """An aim that is always in range, to learn whether anything else stands in the way."""
        if self.issues_from_its_caster:
            return replace(self.action, direction=(1, 0))
        return self.aimed(caster.at, caster.at[:2], caster) or self.action


def hot_side(action: Cast | UseItem, caster: Figure, wall: Footprint) -> Cell | None:
    """The step out of a wall toward the side that burns: away from the caster, unless `left_hand` turns it."""
    if action.to is None:
        return None
    (x, y, _), (own_x, own_y, _) = wall.origin, caster.at
    dx, dy = action.to[0] - x, action.to[1] - y
    if not dx and not dy:
        return None
    caster_on_the_right = dx * (own_y - y) - dy * (own_x - x) > 0
    sign = 1 if caster_on_the_right == action.left_hand else -1
    return (0, sign if dx > 0 else -sign) if abs(dx) >= abs(dy) else (-sign if dy > 0 else sign, 0)


def point_of_origin(footprint: Footprint) -> tuple[float, float]:
    """A burst spreads from a corner, and any other area from the middle of a square."""
    middle = 0 if footprint.shape == "emanation" else 0.5
    return footprint.origin[0] + middle, footprint.origin[1] + middle
