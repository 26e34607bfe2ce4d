"""Where to put an area from a given place. Rough geometry ranks the aims, and the rules measure the best few."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from itertools import combinations
from math import hypot

from msgspec.structs import replace

from ....components.magic import Aim, Area, Spell
from ....engine.geometry import Cube, measure
from ....errors import StonegazeError
from ...actions import Cast, UseItem
from ...aiming import aim_spell, range_of, sized
from ...areas import Template, covered, place
from ...effects import Delivery
from ...spells import within_its_strength
from .deeds import Way
from .survey import Survey

_MEASURED = 3
"""How many aims are measured from where it stands. From elsewhere, one is."""
_CORNERS = 4
_FURTHER = 12
"""From how many other places an aim is measured at most."""


class Blast:
    """One area spell. `gains` says what catching each creature is worth, the caster too."""

    def __init__(
        self, survey: Survey, action: Cast | UseItem, spell: Spell, delivery: Delivery, gains: Mapping[int, float]
    ) -> None:
        assert spell.area is not None
        self._survey, self._action, self._spell, self._delivery = survey, action, spell, delivery
        self._area: Area = sized(spell.area, delivery.level)
        self._here, self._side = survey.spaces[survey.actor]
        self._own = gains.get(survey.actor, 0)
        self._gains = {creature: gain for creature, gain in gains.items() if creature != survey.actor}
        self._wanted = sorted((c for c in self._gains if gains[c] > 0), key=lambda c: -gains[c])[:6]
        self._tries = _FURTHER

    def best_from(self, at: Cube, to_beat: float) -> Way | None:
        shape = self._area.shape
        if shape == "emanation":
            return self._burst_from(at)
        if shape == "wall":
            return self._wall() if at == self._here else None
        ranked = sorted(self._rough_aims(at), key=lambda aim: -aim[0])[: _MEASURED if at == self._here else 1]
        if at != self._here:
            if not ranked or ranked[0][0] <= to_beat or not self._tries:
                return None
            self._tries -= 1
        ways = []
        for _, aim in ranked:
            with suppress(StonegazeError):
                template = place(self._survey.belief, self._area, aim, (at, self._side))
                action = replace(self._action, at=aim.at, direction=aim.direction)
                worth = self._worth_of(template) + self._own * (shape == "aura")
                ways.append((worth, replace(action, target=action.actor) if shape == "aura" else action))
        return max(ways, key=lambda way: way[0], default=None)

    def _is_caught(self, template: Template, at: Cube, side: int) -> bool:
        belief, cells = self._survey.belief, measure.cells_of(at, side)
        return any(not covered(belief, template, level).isdisjoint(cells) for level in range(at[2], at[2] + side))

    def _worth_of(self, template: Template) -> float:
        survey = self._survey
        caught = [creature for creature in self._gains if self._is_caught(template, *survey.spaces[creature])]
        reached = within_its_strength(survey.belief, caught, self._spell, self._delivery)
        return sum(self._gains[creature] for creature in reached)

    def _rough_aims(self, at: Cube) -> Iterator[tuple[float, Aim]]:
        area, spaces, side = self._area, self._survey.spaces, self._side
        near = [c for c in self._gains if measure.distance(at, side, *spaces[c]) <= area.size]
        if area.shape == "aura":
            yield self._own + sum(self._gains[c] for c in near), Aim()
            return
        offsets = {c: [j - i + (spaces[c][1] - side) / 2 for i, j in zip(at, spaces[c][0], strict=True)] for c in near}
        tried = set()
        for target in (c for c in self._wanted if c in offsets):
            x, y, z = offsets[target]
            if area.shape == "cone":
                x, y, z = heading = measure.heading(
                    (round(2 * x), round(2 * y), round(2 * z) * (spaces[target][0][2] != at[2]))
                )
                if heading in tried:
                    continue
                tried.add(heading)
            length, worth = hypot(x, y, z), 0.0
            for creature, (i, j, k) in offsets.items() if length else ():
                along = (i * x + j * y + k * z) / length
                aside = max(0, i * i + j * j + k * k - along * along) ** 0.5 - spaces[creature][1] / 2
                if along > 0 and aside <= (along if area.shape == "cone" else area.width / 2 - 0.4):
                    worth += self._gains[creature]
            if area.shape == "line":
                yield worth, Aim(at=spaces[target][0])
            elif length:
                yield worth, Aim(direction=heading if heading[2] else heading[:2])

    @cached_property
    def _bursts(self) -> list[tuple[float, Template]]:
        """The best corners, wherever the caster may stand."""
        survey, radius, grid = self._survey, self._area.size, self._survey.belief.grid
        centres = [survey.spaces[creature][0] for creature in self._wanted]
        for (x, y, z), (i, j, k) in combinations(centres[:4], 2):
            if z == k and measure.length(x - i, y - j) <= 2 * radius:
                centres.append(((x + i + 1) // 2, (y + j + 1) // 2, z))
        far, slant = radius, max(1, 2 * radius // 3)
        shifts = [(0, 0), *((dx, dy) for dx in (-slant + 1, slant) for dy in (-slant + 1, slant))]
        shifts += [(far, 0), (1 - far, 0), (0, far), (0, 1 - far), (far, 1), (1 - far, 1), (1, far), (1, 1 - far)]
        corners = {(x + dx, y + dy, max(0, z)) for x, y, z in centres for dx, dy in shifts}
        marks = [(*survey.spaces[c], gain) for c, gain in self._gains.items()]
        marks.append((self._here, self._side, self._own))

        def roughly(corner: Cube) -> float:
            x, y, z = corner
            total = 0.0
            for (i, j, k), side, gain in marks:
                dx, dy = max(i + 1 - x, x - i - side + 1, 1), max(j + 1 - y, y - j - side + 1, 1)
                if dx <= radius >= dy and abs(k - z) < radius + side and measure.length(dx, dy) <= radius:
                    total += gain
            return total

        found: list[tuple[float, Template]] = []
        ranked = sorted((-roughly(c), measure.distance(c, 1, self._here, 1), c) for c in corners if grid.contains(c))
        for worth, _, corner in ranked[: 3 * _CORNERS]:
            if worth < 0 and len(found) < _CORNERS:
                with suppress(StonegazeError):
                    template = place(survey.belief, self._area, Aim(at=corner, origin=corner[:2]), None)
                    found.append((self._worth_of(template), template))
        return sorted(found, key=lambda burst: -burst[0])

    def _burst_from(self, at: Cube) -> Way | None:
        grid, limit = self._survey.belief.grid, range_of(self._spell, self._delivery.level)
        best: Way | None = None
        for worth, template in self._bursts:
            x, y, z = corner = template.origin
            if (best and best[0] >= worth) or measure.distance(at, self._side, (x - 1, y - 1, z - 1), 2) > limit:
                continue
            worth += self._own * self._is_caught(template, at, self._side)
            if (not best or worth > best[0]) and grid.corner_cover(corner, at[:2], template.aim) != "total":
                best = worth, replace(self._action, at=corner, origin=corner[:2])
        return best

    def _wall(self) -> Way | None:
        ways = []
        for creature in self._wanted[:_MEASURED]:
            action = replace(self._action, target=creature)
            with suppress(StonegazeError):
                if template := aim_spell(self._survey.belief, action, self._spell, self._delivery.level).template:
                    own = self._own * self._is_caught(template, self._here, self._side)
                    ways.append((self._worth_of(template) + own, action))
        return max(ways, key=lambda way: way[0], default=None)
