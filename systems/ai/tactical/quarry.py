"""The deeds of weapons: attacks, full attacks, charges and coups de grace."""

from collections.abc import Iterator
from functools import partial

from ....components.body import HitDice
from ....components.items import Item, Unloaded
from ....components.knowledge import Stranger
from ....engine.geometry import Cube, has_ray, measure
from ....engine.geometry.features import EFFECT, MOVEMENT
from ....engine.modifiers import stack
from ....errors import StonegazeError
from ...actions import Attack, Charge, FullAttack
from ...charging import SHORTEST, lane
from ...conditions import immunity, is_helpless
from ...coup_de_grace import CoupDeGrace
from ...economy import actions_left, turn_of
from ...feats import POINT_BLANK
from ...figures import has_feat, save_terms
from ...inventory import carried
from ...positioning import are_opposite
from ...sight import can_touch
from ...space import cubes
from ...weapons import can_reach, is_armed_with, named_arm, threatens
from .blows import Volley, hit_chance, sneak_damage
from .deeds import Deed, Way
from .places import Ground, Place
from .survey import Survey

_A_SPECIAL_SHOT = 0.5


class Quarry:
    """One foe, and the ways of striking it."""

    def __init__(self, survey: Survey, ground: Ground, foe: int) -> None:
        self._survey, self._ground, self.foe = survey, ground, foe
        belief, actor = survey.belief, survey.actor
        self._aim = survey.spaces[foe]
        others = (c for c in survey.friends if c != actor and not immunity(belief, foe, "flanking"))
        self._partners = [ally for ally in others if threatens(belief, ally, foe)]
        most = belief.need(actor, HitDice).base_attack if has_feat(belief, actor, "power attack") else 0
        most *= not belief.has(foe, Stranger)  # its armor class is anyone's guess
        self._powers = sorted({0, min(2, most), most // 2, most})
        self._covers: dict[tuple[Cube, bool], bool] = {}
        self._crowd: list[Cube] | None = None

    def deeds(self) -> Iterator[Deed]:
        survey, belief, actor = self._survey, self._survey.belief, self._survey.actor
        unloaded = (belief.get(actor, Unloaded) or Unloaded()).weapons
        whole = "full-round" in actions_left(belief, actor)
        for volley, shot in self._volleys():
            if volley.style.weapon.name in unloaded:
                continue
            for full in (True, False) if whole and len(volley.style.strokes) > 1 else (False,):
                best = max(volley.harm(full=full, edge=2, sneaking=True, power=power) for power in self._powers)
                bound = survey.worth_of(best, self.foe) + sum(map(self._help_to, self._partners))
                if best:
                    yield Deed(partial(self._attack, volley, shot, full), bound, full)
            if whole and not volley.style.ranged and (worth := self._finishing(volley)):
                yield Deed(partial(self._coup, volley, worth), worth, whole_turn=True)

    def _volleys(self) -> Iterator[tuple[Volley, str | None]]:
        survey, belief, actor = self._survey, self._survey.belief, self._survey.actor
        for volley in survey.volleys(actor, self.foe) if can_touch(belief, actor, self.foe) else ():
            yield volley, None
            for item in carried(belief, actor) if volley.style.weapon.ranged == "projectile" else ():
                if (bundle := belief.need(item, Item)).ammunition:
                    yield survey.volley(volley.style, self.foe, item), bundle.name

    def _help_to(self, ally: int) -> float:
        """What flanking adds to an ally's next turn, if the foe stays for it."""
        survey = self._survey
        vitals = not immunity(survey.belief, self.foe, "critical hits", ally)
        return survey.worth_of(0.1 * survey.threat[ally] + 0.3 * sneak_damage(survey.belief, ally) * vitals, self.foe)

    def _reaches(self, volley: Volley, at: Cube) -> bool:
        survey, own, style = self._survey, (at, self._ground.side), volley.style
        if measure.distance(*own, *self._aim) > style.reach + (not style.ranged):
            return False
        within = style.ranged or can_reach(survey.belief, survey.actor, style.weapon, own, self._aim)
        return within and has_ray(survey.belief.grid, EFFECT, *own, *self._aim)

    def _has_cover(self, at: Cube, ranged: bool, away: int) -> bool:
        survey, belief = self._survey, self._survey.belief
        if self._crowd is None:
            others = (c for c in (*survey.friends, *survey.foes) if c not in (survey.actor, self.foe))
            self._crowd = [cube for c in others if not is_helpless(belief, c) for cube in cubes(belief, c)]
        if (at, ranged) not in self._covers:
            crowd = self._crowd if ranged or away > 1 else ()
            cover = belief.grid.cover(at, self._aim[0], self._ground.side, self._aim[1], not ranged, crowd)
            self._covers[at, ranged] = cover != "none"
        return self._covers[at, ranged]

    def _strike(self, volley: Volley, at: Cube, full: bool, edge: int = 0) -> tuple[float, int]:
        """Its worth from a place in reach, and the Power Attack that gives it."""
        survey, style, own = self._survey, volley.style, (at, self._ground.side)
        away, cost, partner = measure.distance(*own, *self._aim), 0.0, None
        if style.ranged:
            edge -= 2 * (max(0, away - 1) // max(1, style.weapon.increment))
            cost = self._ground.provoked(at)
        else:
            partner = next((c for c in self._partners if are_opposite(own, survey.spaces[c], self._aim)), None)
            armed = is_armed_with(survey.belief, survey.actor, style.weapon)
            cost = 0 if armed else self._ground.swipes.get(self.foe, 0)
        edge += 2 * (partner is not None) - 4 * self._has_cover(at, style.ranged, away)
        sneaking = partner is not None or (volley.footing.off_guard and away <= POINT_BLANK)
        gap = 0 if style.ranged else max(measure.gaps(*own, *self._aim))
        harm, power = max(
            (volley.harm(full=full, edge=edge, sneaking=sneaking, power=power, gap=gap), -power)
            for power in ([0] if style.ranged else self._powers)
        )
        # A blow that would fell it anyway gains nothing by being wild.
        if power and volley.harm(full=full, edge=edge, sneaking=sneaking, gap=gap) >= survey.vigor(self.foe):
            power = 0
        return survey.worth_of(harm, self.foe) - cost + (0 if partner is None else self._help_to(partner)), -power

    def _attack(self, volley: Volley, shot: str | None, full: bool, at: Cube, to_beat: float) -> Way | None:
        if not self._reaches(volley, at):
            return None
        worth, power = self._strike(volley, at, full)
        survey, style = self._survey, volley.style
        worth -= _A_SPECIAL_SHOT * bool(shot)
        if worth <= to_beat:
            return None
        if not full:
            return worth, Attack(survey.actor, self.foe, weapon=style.weapon.name, power_attack=power, ammunition=shot)
        others = sorted((c for c in survey.tangible if c != self.foe), key=lambda c: -survey.weight(c))
        return worth, FullAttack(
            survey.actor,
            self.foe,
            then=tuple(others),
            weapon=style.weapon.name,
            power_attack=power,
            ammunition=shot,
            rapid_shot=style.rapid_shot,
            two_weapons=style.two_weapons,
        )

    def _finishing(self, volley: Volley) -> float:
        survey, belief, foe = self._survey, self._survey.belief, self.foe
        if not is_helpless(belief, foe) or immunity(belief, foe, "critical hits", survey.actor):
            return 0
        wound = volley.sure_wound()
        lethal = volley.lasting_wound if volley.regenerates else wound
        dies = 1 - hit_chance(10 + round(lethal) - stack(save_terms(belief, foe, "fort")).value) if lethal else 0
        whole = (
            1.5 * survey.threat[foe] if foe in survey.rising else (survey.vigor(foe) + 4) * max(1, survey.weight(foe))
        )
        return dies * whole + (1 - dies) * survey.worth_of(wound, foe)

    def _coup(self, volley: Volley, worth: float, at: Cube, to_beat: float) -> Way | None:
        action = CoupDeGrace(self._survey.actor, self.foe, weapon=volley.style.weapon.name)
        return (worth - self._ground.provoked(at), action) if self._reaches(volley, at) else None

    def charge(self) -> tuple[Place, Way] | None:
        """With the place where it would end."""
        survey, ground, belief, actor = self._survey, self._ground, self._survey.belief, self._survey.actor
        melee = [volley for volley, _ in self._volleys() if not volley.style.ranged]
        volley = max(melee, key=lambda volley: volley.harm(full=False), default=None)
        turn = turn_of(belief, actor)
        if volley is None or not (turn.standard and turn.move) or turn.stepped or belief.has(self.foe, Stranger):
            return None
        run = measure.distance(ground.here, ground.side, *self._aim) - volley.style.reach
        if not SHORTEST <= run <= 2 * ground.pace or not has_ray(belief.grid, MOVEMENT, ground.here, 1, *self._aim):
            return None
        name = volley.style.weapon.name
        try:
            terrain, path = lane(belief, Charge(actor, self.foe), named_arm(belief, actor, name))
        except StonegazeError:
            return None
        if terrain.perilous & terrain.floor.board(at[:2] for at in path):
            return None
        crossed = {foe for at in (ground.here, *path[:-1]) for foe in ground.threateners(at)}
        worth, power = self._strike(volley, path[-1], False, edge=2)
        # Its guard is down by 2 until its next turn.
        worth -= 0.12 * survey.worth_of(survey.best_harm(self.foe, actor), actor)
        place = Place(path[-1], "double move", sum(ground.swipes[foe] for foe in sorted(crossed)))
        return place, (worth, Charge(actor, self.foe, weapon=name, power_attack=power))
