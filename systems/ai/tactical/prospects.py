"""What it is worth to end the turn in a place: what it could do from there next, less what could be done to it."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import inf
from typing import NamedTuple

from ....components.knowledge import Stranger
from ....components.magic import Zone
from ....components.turning import Turning
from ....components.wards import Antimagic
from ....engine.geometry import Cell, Cube, measure, obstacles_of
from ....engine.geometry.features import EFFECT, SIGHT
from ....engine.geometry.measure import distance, gap, length
from ....engine.geometry.walking import Wave
from ...antimagic import fields
from ...areas import covered
from ...conditions import conditions
from ...effects import Delivery
from ...mobility import gait, impassable, with_doors_open
from ...movement import pace
from ...objectives import mission_of, standing
from ...sight import can_touch
from ...turning import TOO_CLOSE
from ...zones import all_zones, is_meant
from ..errands import errand
from ..worth import count_of_magic, harm_from
from .places import Ground, Place
from .survey import Survey, gaze_harm

_FARTHEST = 48  # squares
_NEXT_TURN = 0.45
"""What a gain is worth for coming a turn later."""
_CAUTION = 0.6
_SHARE = 0.3
"""How much of a blow counts against a place when the foe could as well strike an ally."""


_SHARE_AFAR = 0.1
_PICKED_OUT = 0.5
"""The chance that a shooter singles out the softest target."""
_BUNCHED = 0.15
"""The share of a foe's blast that each ally close by is likely to draw."""
_A_TURN_LOST = 0.6
"""What a turn spent walking costs, as a share of its best turn."""
_STRAYING = 0.02
"""What each square away from its friends costs, in turns of fighting."""
_AHEAD = 0.3
"""How much of its urgency is left once it is ahead of the slowest."""
_TOO_LATE = 3
"""What it counts for, in moves, to end a turn too far from the way out."""
_URGENCY = 1.3
"""What a move toward its goal is worth, in turns of fighting."""


class _Might(NamedTuple):
    """What one creature could do to another in a turn."""

    full: float = 0
    single: float = 0
    reach: int = 0
    shot: float = 0
    range: int = 0
    spell: float = 0
    spell_range: int = 0


_POWERLESS = _Might()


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
    at_range: bool
    """Whether a clear line between the two matters."""
    shunned: bool
    """Whether it is turned, and would rally if the actor came close."""


def _danger_of_blows(foe: _Foe, walk: int, rise: int) -> float:
    theirs = foe.theirs
    if (rise > theirs.reach and not foe.flies) or walk > theirs.reach + 2 * foe.pace:
        return 0
    harm = theirs.full
    if walk > theirs.reach + 1:
        harm = theirs.single * (1 if walk <= theirs.reach + foe.pace else 0.6) * (0.5 if foe.held else 1)
    return _SHARE * harm + (1 - _SHARE) * max(0, harm - foe.elsewhere)


class Prospects:
    def __init__(self, survey: Survey, ground: Ground) -> None:
        self._survey, self._ground = survey, ground
        belief, actor = survey.belief, survey.actor
        self._foes: list[_Foe] = []
        self._waves: list[tuple[Wave, dict[Cell, int]]] = []
        way = ground.terrain.gait
        self._floor = obstacles_of(with_doors_open(belief)).floor(
            way.barriers, ground.terrain.side, True, (ground.here, _FARTHEST)
        )
        self._caution = _CAUTION * (2.5 if survey.holding_out else 1)
        self._zeal = _NEXT_TURN * (0.4 if survey.holding_out else 1)
        self._sight = obstacles_of(belief.grid).layer(EFFECT | SIGHT)
        self._best = 0.0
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

    def measure_to(self, places: Sequence[Place]) -> Iterator[None]:
        floor = self._floor
        wanted = floor.board(place.at[:2] for place in places)
        for wave, squares in self._waves:
            for halves, ring in wave.rings.items():
                if ring & wanted:
                    squares.update(dict.fromkeys(floor.cells(ring & wanted), halves // 2))
            yield

    def _might(self, attacker: int, target: int) -> _Might:
        survey, belief = self._survey, self._survey.belief
        if belief.has(attacker, Stranger):
            guess = survey.worth_of(survey.threat[attacker], target)
            return _Might(guess, guess * 0.6, 1)
        found = _POWERLESS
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
        nearest = sorted(survey.friends, key=lambda friend: distance(at, side, *survey.spaces[friend]))
        for friend in nearest[:4] if awake else ():
            away = distance(at, side, *survey.spaces[friend])
            if friend != actor:
                might = self._might(foe, friend)
                blow = might.full if away <= might.reach + 1 else might.single * (away <= might.reach + stride)
                elsewhere = max(elsewhere, blow, might.shot, might.spell * (away <= might.spell_range + stride))
                held |= away <= might.reach
        stare, stare_range = gaze_harm(belief, actor, foe)
        # Looking away halves the risk, and shutting its eyes trades it all for about a turn's work.
        stare = min(survey.worth_of(stare, actor) / 2, survey.threat[actor] * 0.6)
        theirs, mine = self._might(foe, actor) if awake else _POWERLESS, self._might(actor, foe)
        self._best = max(self._best, mine.full, mine.shot, mine.spell)
        return _Foe(
            at,
            side,
            stride,
            way.airborne,
            way.mobility.floats,
            theirs,
            elsewhere,
            held,
            survey.sorcery[foe].area,
            stare,
            stare_range,
            mine,
            self._walking_from(self._floor.touching(self._floor.board(measure.cells_of(at, side)))),
            bool(mine.shot or mine.spell or theirs.shot or theirs.spell or stare),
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
        if self.dead_magic and not any(
            zone.grants and isinstance(zone.grants[0], Antimagic) for zone in belief.traits(actor, Zone)
        ):
            yield self.dead_magic, min(0.6, 0.05 * count_of_magic(belief, actor)) * survey.threat[actor]

    def squares_to_go(self, at: Cube) -> int | None:
        """To its goal, or else on foot to the nearest foe that it could hurt."""
        if self.goal:
            return self._to_goal.get(at[:2])
        hurt = (foe for foe in self._foes if any(foe.mine) and at[:2] in foe.walk)
        return min((foe.walk[at[:2]] + abs(at[2] - foe.at[2]) for foe in hurt), default=None)

    def merit(self, at: Cube) -> float:
        cell, side = at[:2], self._ground.side
        smothered, danger = cell in self.dead_magic, 0.0
        promises, (x, y, z) = [], at
        allies = [distance(at, side, *ally) for ally in self._allies]
        for foe in self._foes:
            (i, j, k), wide = foe.at, foe.side
            rise = gap(z, side, k, wide)
            away, walk = length(gap(x, side, i, wide), gap(y, side, j, wide), rise), foe.walk.get(cell)
            in_line = away <= 1 or not foe.at_range or self._sight.has_line(cell, foe.at[:2])
            walk = away + _FARTHEST if walk is None else walk if walk > away else away
            danger += _danger_of_blows(foe, away if foe.floats else walk, rise)
            if foe.at_range:
                danger += self._danger_from_afar(foe, at, away, in_line, allies)
            if foe.shunned and away <= TOO_CLOSE:
                danger += self._survey.threat[self._survey.actor]
            if foe.mine is not _POWERLESS:
                promises.append(self._promise(foe.mine, away, walk, rise, in_line, smothered))
        lasting = sum(harm for cells, harm in self._hazards if cell in cells)
        lasting += self._straying(at, allies)
        return self._zeal * max(promises, default=0) - self._caution * danger - lasting - self._errand_left(cell)

    def _danger_from_afar(self, foe: _Foe, at: Cube, away: int, in_line: bool, allies: list[int]) -> float:
        """`allies` says how far off each is."""
        theirs, smothered = foe.theirs, at[:2] in self.dead_magic
        shot = theirs.shot if away <= theirs.range + foe.pace else 0
        if shot and in_line and self._survey.belief.grid.cover(foe.at, at) != "none":
            shot *= 0.6
        spell = theirs.spell if not smothered and away <= theirs.spell_range + foe.pace else 0
        harm = max(shot, spell) * (1 if in_line else 0.4)
        danger = _SHARE_AFAR * harm + (1 - _SHARE_AFAR) * max(0, harm - foe.elsewhere) * _PICKED_OUT
        if spell and foe.blasts:
            danger += _BUNCHED * spell * sum(apart <= 3 for apart in allies)
        if not foe.gaze or smothered:
            return danger
        met = away <= foe.gaze_range + 1 and in_line
        return danger + foe.gaze * (met + _PICKED_OUT * (away <= foe.gaze_range + foe.pace))

    def _promise(self, mine: _Might, away: int, walk: int, rise: int, in_line: bool, smothered: bool) -> float:
        """What it could do to one foe next turn, less a share of its best for each further turn of walking."""
        stride = max(1, self._ground.pace)
        delay = self._best * _A_TURN_LOST / stride
        best = -delay * 4 * _FARTHEST
        if mine.full and (rise <= mine.reach or self._ground.flies):
            beyond = walk - mine.reach
            best = (
                mine.full
                if beyond <= 1
                else mine.single - delay * (max(0, beyond - stride) + 0.2 * min(beyond, stride))
            )
        for worth, reach in ((mine.shot, mine.range), (0 if smothered else mine.spell, mine.spell_range)):
            if worth and in_line and away <= reach:
                best = max(best, worth)
            elif worth:
                best = max(best, 0.8 * worth - delay * max(0, walk - min(reach, stride)))
        return best

    def _straying(self, at: Cube, allies: list[int]) -> float:
        """Alone, it is out of the reach of help, and may walk into what nobody has seen."""
        apart = allies if self._ground.side == 1 else [distance(at, 1, *ally) for ally in self._allies]
        nearest = min(apart, default=0)
        return (
            _STRAYING
            * (4 if self._survey.holding_out else 1)
            * max(0, nearest - 3)
            * self._survey.threat[self._survey.actor]
        )

    def _errand_left(self, cell: Cell) -> float:
        if not self.goal:
            return 0
        survey = self._survey
        a_move = max(survey.threat[survey.actor], sum(survey.threat[c] for c in survey.friends) / len(survey.friends))
        moves = self._to_goal.get(cell, 2 * _FARTHEST) / max(1, self._ground.pace)
        late = _TOO_LATE * (moves > self._moves_in_hand)
        return _URGENCY * a_move * (_AHEAD * moves + (1 - _AHEAD) * max(moves, self._slowest - 2) + late)

    @cached_property
    def _moves_in_hand(self) -> float:
        """Of an escape, the moves that it can leave for later turns: 0 once the others are waiting for it."""
        belief = self._survey.belief
        mission = mission_of(belief)
        if mission is None or mission.objective.kind != "escape":
            return inf
        if not self._slowest:
            return 0
        return 2 * (mission.objective.rounds - belief.round) if mission.objective.rounds else inf

    @cached_property
    def _slowest(self) -> float:
        """Where all must get out, the moves that the last of the others needs. There is little gain in being sooner."""
        survey, belief = self._survey, self._survey.belief
        mission = mission_of(belief)
        if mission is None or mission.objective.kind != "escape":
            return 0
        others = (c for c in standing(belief, mission.objective) if c != survey.actor and survey.activity(c))
        wave = self._waves[0][0]
        return max(
            ((wave.cost_to(survey.spaces[c][0][:2]) or 0) / 2 / max(1, pace(belief, c)) for c in others), default=0
        )
