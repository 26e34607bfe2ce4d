"""What it is worth to end the turn in a place: what it could do from there next, less what could be done to it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ....components.knowledge import Stranger
from ....components.magic import Zone
from ....components.turning import Turning
from ....components.wards import Antimagic
from ....engine.geometry import Cell, Cube, measure
from ....engine.geometry.features import EFFECT, SIGHT
from ....engine.geometry.walking import Wave
from ...antimagic import fields
from ...areas import covered
from ...conditions import conditions
from ...effects import Delivery
from ...mobility import gait, impassable, with_doors_open
from ...movement import pace
from ...sight import can_touch
from ...turning import TOO_CLOSE
from ...zones import all_zones, is_meant
from ..errands import errand
from ..worth import count_of_magic, harm_from
from .places import Ground, Place
from .survey import Survey, gaze_harm
from .tuning import T

_FARTHEST = 48  # squares
_NEXT_TURN = T("next", 0.45)
"""What a gain is worth for coming a turn later."""
_CAUTION = T("caution", 0.6)
_SHARE = T("share", 0.3)
"""How much of a blow counts against a place when the foe could as well strike an ally."""


class _Might(NamedTuple):
    """What one creature could do to another in a turn."""

    full: float = 0
    single: float = 0
    reach: int = 0
    shot: float = 0
    range: int = 0
    spell: float = 0
    spell_range: int = 0


class _Foe(NamedTuple):
    at: Cube
    side: int
    pace: int
    flies: bool
    floats: bool
    theirs: _Might
    elsewhere: float
    """The best that it could do to one of the actor's allies."""
    held: bool
    """Whether an ally stands in its way."""
    blasts: bool
    gaze: float
    gaze_range: int
    mine: _Might
    walk: dict[Cell, int]
    shunned: bool
    """Whether it is turned, and would rally if the actor came close."""


class Prospects:
    def __init__(self, survey: Survey, ground: Ground) -> None:
        self._survey, self._ground = survey, ground
        belief, actor = survey.belief, survey.actor
        self._foes: list[_Foe] = []
        self._waves: list[tuple[Wave, dict[Cell, int]]] = []
        way = ground.terrain.gait
        self._floor = with_doors_open(belief).floor(way.barriers, ground.side, True, (ground.here, _FARTHEST))
        self._caution = _CAUTION * (2.5 if survey.holding_out else 1)
        self._allies = [survey.spaces[friend] for friend in survey.friends if friend != actor]
        self.dead_magic = frozenset(cell for placed in fields(belief) for cell in covered(belief, placed.template))
        self._hazards = list(self._lasting_harms())
        self.goal = errand(belief, actor, eager=True)
        self._to_goal = self._walking_from(self._floor.board(self.goal)) if self.goal else {}

    def take_stock(self) -> Iterator[None]:
        for foe in self._survey.foes:
            self._foes.append(self._size_up(foe))
            yield

    def _walking_from(self, start: int) -> dict[Cell, int]:
        """It is filled in by `measure_to`."""
        terrain = self._ground.terrain
        barred = impassable(self._survey.belief.grid, self._floor, terrain.gait, terrain.height)
        self._waves.append((Wave(self._floor, start, 4 * _FARTHEST, barred=barred), {}))
        return self._waves[-1][1]

    def measure_to(self, places: Sequence[Place]) -> None:
        floor = self._floor
        wanted = floor.board(place.at[:2] for place in places)
        for wave, squares in self._waves:
            for halves, ring in wave.rings.items():
                if ring & wanted:
                    squares.update(dict.fromkeys(floor.cells(ring & wanted), halves // 2))

    def _might(self, attacker: int, target: int) -> _Might:
        survey, belief = self._survey, self._survey.belief
        if belief.has(attacker, Stranger):
            guess = survey.worth_of(survey.threat[attacker], target)
            return _Might(guess, guess * 0.6, 1)
        found = _Might()
        for volley in survey.volleys(attacker, target) if can_touch(belief, attacker, target) else ():
            sneaks = not volley.style.ranged and bool(volley.sneak)
            full, single = (
                survey.worth_of((volley.harm(full=whole) + volley.harm(full=whole, sneaking=sneaks)) / 2, target)
                for whole in (True, False)
            )
            if volley.style.ranged and full > found.shot:
                found = found._replace(shot=full, range=min(volley.style.reach, 2 * volley.style.weapon.increment))
            elif not volley.style.ranged and full > found.full:
                found = found._replace(full=full, single=single, reach=volley.style.reach)
        magic = survey.sorcery[attacker]
        if magic.reach and can_touch(belief, attacker, target):
            found = found._replace(spell=survey.worth_of(magic.harm, target), spell_range=magic.reach)
        return found

    def _size_up(self, foe: int) -> _Foe:
        survey, belief, actor = self._survey, self._survey.belief, self._survey.actor
        at, side = survey.spaces[foe]
        way = gait(belief, foe, aloft=True)
        stride, awake = pace(belief, foe, way=way), survey.activity(foe)
        elsewhere, held = 0.0, False
        for friend in survey.friends if awake else ():
            away = measure.distance(at, side, *survey.spaces[friend])
            if friend != actor:
                might = self._might(foe, friend)
                blow = might.full if away <= might.reach + 1 else might.single * (away <= might.reach + stride)
                elsewhere = max(elsewhere, blow, might.shot, might.spell * (away <= might.spell_range + stride))
                held |= away <= might.reach
        stare, stare_range = gaze_harm(belief, actor, foe)
        # Looking away halves the risk, and shutting its eyes trades it all for about a turn's work.
        stare = min(survey.worth_of(stare, actor) / 2, survey.threat[actor] * 0.6)
        return _Foe(
            at,
            side,
            stride,
            way.airborne,
            way.mobility.floats,
            self._might(foe, actor) if awake else _Might(),
            elsewhere,
            held,
            survey.sorcery[foe].area,
            stare,
            stare_range,
            self._might(actor, foe),
            self._walking_from(self._floor.touching(self._floor.board(measure.cells_of(at, side)))),
            belief.has(actor, Turning) and "turned" in conditions(belief, foe),
        )

    def _lasting_harms(self) -> Iterator[tuple[frozenset[Cell], float]]:
        survey, belief, actor = self._survey, self._survey.belief, self._survey.actor
        for placed in all_zones(belief) if belief.any_has(Zone) else ():
            if placed.bearer != actor and is_meant(belief, placed.zone.affects, actor, placed.creator, placed.side):
                harm = sum(
                    harm_from(belief, actor, hazard.effects, Delivery(None, "", save=hazard.save))
                    for hazard in placed.zone.hazards
                    if "stays" in hazard.when
                )
                if harm > 0:
                    yield covered(belief, placed.template), harm * survey.weight(actor)
        if self.dead_magic and not any(zone.grants and isinstance(zone.grants[0], Antimagic) for zone in belief.traits(actor, Zone)):
            yield self.dead_magic, min(0.6, 0.05 * count_of_magic(belief, actor)) * survey.threat[actor]

    def squares_to_go(self, at: Cube) -> int | None:
        """To its goal, or else on foot to the nearest foe that it could hurt."""
        if self.goal:
            return self._to_goal.get(at[:2])
        hurt = (foe for foe in self._foes if any(foe.mine) and at[:2] in foe.walk)
        return min((foe.walk[at[:2]] + abs(at[2] - foe.at[2]) for foe in hurt), default=None)

    def merit(self, at: Cube) -> float:
        cell, side, stride = at[:2], self._ground.side, max(1, self._ground.pace)
        grid, smothered = self._survey.belief.grid, at[:2] in self.dead_magic
        promise = danger = 0.0
        for foe in self._foes:
            away = measure.distance(at, side, foe.at, foe.side)
            walk, rise = foe.walk.get(cell), measure.gap(at[2], side, foe.at[2], foe.side)
            mine, theirs = foe.mine, foe.theirs
            in_line = away <= 1 or not (mine.shot or mine.spell or theirs.shot or theirs.spell or foe.gaze)
            in_line = in_line or grid.has_line(EFFECT | SIGHT, at, side, foe.at, foe.side)
            steps = away if foe.floats else max(away, _FARTHEST if walk is None else walk)

            blow = 0.0
            if rise <= theirs.reach or foe.flies:
                if steps <= theirs.reach + 1:
                    blow = theirs.full
                elif steps <= theirs.reach + 2 * foe.pace:
                    blow = theirs.single * (1 if steps <= theirs.reach + foe.pace else 0.6) * (0.5 if foe.held else 1)
            shot = theirs.shot if away <= theirs.range + foe.pace else 0
            if shot > blow and in_line and grid.cover(foe.at, at, foe.side, side) != "none":
                shot *= 0.6
            spell = theirs.spell if not smothered and away <= theirs.spell_range + foe.pace else 0
            harm = max(blow, max(shot, spell) * (1 if in_line else 0.4))
            danger += _SHARE * harm + (1 - _SHARE) * max(0, harm - foe.elsewhere)
            if spell and foe.blasts:
                danger += T("clump",0.2) * spell * sum(measure.distance(at, side, *ally) <= 3 for ally in self._allies)
            if foe.gaze and away <= foe.gaze_range + 1 and in_line and not smothered:
                danger += foe.gaze
            if foe.shunned and away <= TOO_CLOSE:
                danger += self._survey.threat[self._survey.actor]

            if walk is not None and (rise <= mine.reach or self._ground.flies):
                beyond = max(away, walk) - mine.reach
                late = 0.7 ** (max(0, beyond - stride) / stride) - 0.004 * min(beyond, stride)
                promise = max(promise, mine.full if beyond <= 1 else mine.single * late)
            for worth, reach in ((mine.shot, mine.range), (0 if smothered else mine.spell, mine.spell_range)):
                if in_line and away <= reach:
                    promise = max(promise, worth)
                elif worth and walk is not None:
                    promise = max(promise, worth * 0.8 ** (1 + max(0, walk - min(reach, 2 * stride)) / stride))
        lasting = sum(harm for cells, harm in self._hazards if cell in cells)
        return _NEXT_TURN * promise - self._caution * danger - lasting - self._errand_left(cell)

    def _errand_left(self, cell: Cell) -> float:
        if not self.goal:
            return 0
        survey = self._survey
        a_move = max(survey.threat[survey.actor], sum(survey.threat[c] for c in survey.friends) / len(survey.friends))
        return self._to_goal.get(cell, 2 * _FARTHEST) * T("pull",1.0) * a_move / max(1, self._ground.pace)
