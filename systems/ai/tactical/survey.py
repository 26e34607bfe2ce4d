"""Who is in the fight, how dangerous each one is, and so what a hit point of each is worth."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from ....components.body import Health, Identity
from ....components.effects import Damage
from ....components.forms import Incorporeal
from ....components.gaze import Gaze
from ....components.healing import Regeneration
from ....components.knowledge import Stranger
from ....components.magic import Power
from ....components.shapes import Summoned
from ....engine.play import Play
from ... import antimagic
from ...aiming import missile_count, range_of
from ...conditions import can_act, conditions, is_down, is_inert
from ...effects import Delivery, damage_dice_of
from ...fear import must_flee
from ...figures import hp
from ...gaze import dormancy, gaze_dc, is_spared_as_kin, reach_of
from ...objectives import mission_of
from ...powers import powers_of
from ...reserves import uses_left
from ...sides import allegiance, are_allies
from ...sight import can_touch
from ...space import distance, space
from ...traits import held_by
from ..influence import worth_fighting
from ..worth import harm_from, mean
from .blows import Footing, Style, Volley, footing, is_on_even_terms, styles, volley_of

_HEEDED = 8
"""Of each side, only so many of the nearest count, so that a crowd costs no more than a band."""
_A_STRANGER = 45  # hit points
_ITS_TASK = 5
"""What a foe counts for when nobody else can touch it: the fight cannot be won any other way."""
_PLAIN = Footing()


class Sorcery(NamedTuple):
    """Roughly what a creature's best magic does in a round."""

    harm: float = 0
    reach: int = 0
    area: bool = False


def _sorcery_of(power: Power) -> Sorcery:
    spell, level = power.spell, power.caster_level
    if spell.harmless:
        return Sorcery(2.5 * spell.level)
    damage = sum(mean(damage_dice_of(e, level)) for e in spell.effects if isinstance(e, Damage))
    harm = 0.7 * damage * missile_count(spell, level) or 2 + 3.5 * spell.level
    reach = range_of(spell, level) + (spell.area.size if spell.area else 0)
    return Sorcery(harm * (0.6 if power.recharge else 1), reach, spell.area is not None)


def sorcery(belief: Play, creature: int) -> Sorcery:
    """What an antimagic field holds off counts too, since it has only to step out."""
    memo = belief.memo(creature)
    if Sorcery not in memo:
        held_off = (e.trait for e in held_by(belief, creature) if e.suppressed_by in antimagic.RULES)
        powers = (*powers_of(belief, creature), *(trait for trait in held_off if isinstance(trait, Power)))
        memo[Sorcery] = sorted(((_sorcery_of(power), power) for power in powers), key=lambda way: -way[0].harm)
    return next((rough for rough, power in memo[Sorcery] if uses_left(belief, creature, power) != 0), Sorcery())


def gaze_harm(belief: Play, viewer: int, gazer: int) -> tuple[float, int]:
    """What one look into its eyes would cost, and from how far."""
    if not belief.has(gazer, Gaze) or viewer == gazer or dormancy(belief, gazer):
        return 0, 0
    harm, reach = 0.0, 0
    for gaze in belief.traits(gazer, Gaze):
        spared = is_spared_as_kin(belief, viewer, gazer, gaze)
        if not spared and not reach_of(belief, viewer, gazer, gaze).forbidden_by:
            marks, dc = frozenset({"gaze", *gaze.descriptors}), gaze_dc(belief, gazer, gaze)
            delivery = Delivery(gazer, "gaze", gaze.kind, save=gaze.save, dc=dc, descriptors=marks)
            harm, reach = harm + max(0, harm_from(belief, viewer, (gaze.effect,), delivery)), max(reach, gaze.range)
    return harm, reach


class Survey:
    """One creature's reading of the fight. Worth is counted in hit points, each times its owner's `weight`."""

    def __init__(self, belief: Play, actor: int) -> None:
        self.belief, self.actor = belief, actor
        nearest_first = sorted(belief.holders(Identity), key=lambda other: distance(belief, actor, other))
        present = [c for c in nearest_first if not is_inert(belief, c)]
        ours = [c for c in present if c == actor or are_allies(belief, c, actor)]
        theirs = [c for c in present if c not in ours]
        self.foes = worth_fighting(belief, actor, [c for c in theirs if not is_down(belief, c)])[:_HEEDED]
        self.rising = [c for c in theirs if is_down(belief, c) and belief.has(c, Regeneration)][:_HEEDED]
        """The fallen foes that will get up again."""
        self.friends = [c for c in ours if not is_down(belief, c)][:_HEEDED]
        """Those who are up, itself included."""
        self.fallen = [c for c in ours if is_down(belief, c)][:_HEEDED]
        self.bystanders = [c for c in present if c not in self.foes and c not in self.rising]
        self.statues = [
            c for c in nearest_first if "petrified" in conditions(belief, c) and are_allies(belief, c, actor)
        ]
        self.spaces = {c: space(belief, c) for c in (*present, *self.statues)}
        self.threat: dict[int, float] = {}
        """The harm that each does in a round."""
        self.sorcery: dict[int, Sorcery] = {}
        self._volleys: dict[tuple[int, int], list[Volley]] = {}
        self._footings: dict[tuple[int, int, bool, bool], Footing] = {}
        self._vigors: dict[int, int] = {}
        self._weights: dict[int, float] = {}

    def take_stock(self) -> Iterator[None]:
        """Work out the threats, in slices."""
        for creature in (*self.friends, *self.fallen, *self.foes, *self.rising):
            self.sorcery[creature] = sorcery(self.belief, creature)
            self.threat[creature] = self._threat_of(creature)
            yield

    def _threat_of(self, creature: int) -> float:
        belief = self.belief
        if belief.has(creature, Stranger):
            return sum(self.threat[friend] for friend in self.friends) / max(1, len(self.friends))
        victims = (self.foes if creature in self.friends or creature in self.fallen else self.friends)[:3]
        blows = [self.best_harm(creature, victim) for victim in victims] or [8.0]
        stares = sum(gaze_harm(belief, victim, creature)[0] for victim in victims) / 2.5
        magic = self.sorcery[creature]
        return max(1, (max(blows) + sum(blows) / len(blows)) / 2, magic.harm * (1.3 if magic.area else 1)) + stares

    def best_harm(self, attacker: int, target: int) -> float:
        """Of a round's attacks. One who strikes by stealth is taken to get the chance half the time."""
        return max(
            (
                (v.harm(full=True) + v.harm(full=True, sneaking=not v.style.ranged)) / 2
                for v in self.volleys(attacker, target)
            ),
            default=0,
        )

    def volleys(self, attacker: int, target: int) -> list[Volley]:
        if (attacker, target) not in self._volleys:
            found = [self.volley(style, target) for style in styles(self.belief, attacker)]
            self._volleys[attacker, target] = found
        return self._volleys[attacker, target]

    def volley(self, style: Style, target: int, ammunition: int | None = None) -> Volley:
        """The rules are asked for the fine figures only of the actor's blows, and of unusual ones against it."""
        belief, swing = self.belief, style.strokes[0].swing
        key = swing.attacker, target, style.ranged, "touch" in style.weapon.qualities
        if key not in self._footings:
            unusual = target == self.actor and not is_on_even_terms(belief, swing.attacker, target)
            fine = swing.attacker == self.actor or unusual
            self._footings[key] = footing(belief, replace(swing, target=target)) if fine else _PLAIN
        if ammunition is not None:
            return Volley(belief, style, target, self._footings[key], ammunition)
        return volley_of(belief, style, target, self._footings[key])

    @cached_property
    def tangible(self) -> list[int]:
        """The foes that are on its plane."""
        return [foe for foe in self.foes if can_touch(self.belief, self.actor, foe)]

    def vigor(self, creature: int) -> int:
        """The harm that would put it down."""
        if creature not in self._vigors:
            left = hp(self.belief, creature) - self.belief.need(creature, Health).nonlethal
            self._vigors[creature] = _A_STRANGER if self.belief.has(creature, Stranger) else max(1, left + 1)
        return self._vigors[creature]

    def firepower(self, creature: int) -> float:
        """Its threat, if it can bring that to bear from afar."""
        shoots = self.sorcery[creature].reach > 6 or any(style.ranged for style in styles(self.belief, creature))
        return self.threat[creature] * shoots * self.activity(creature)

    def activity(self, creature: int) -> float:
        """How much of its threat it can bring to bear for now."""
        if not can_act(self.belief, creature) or "fascinated" in conditions(self.belief, creature):
            return 0.0
        return 0.0 if must_flee(self.belief, creature) else 1.0

    @cached_property
    def _usual(self) -> float:
        everyone = (*self.friends, *self.foes)
        return sum(self.threat[c] for c in everyone) / sum(self.vigor(c) + 8 for c in everyone)

    def weight(self, creature: int) -> float:
        """About 1, and more for whoever does much harm and is near to falling. This is what focuses fire."""
        if creature not in self._weights:
            threat = self.threat.get(creature, 1) * (0.3 + 0.7 * self.activity(creature))
            weight = min(3.0, max(0.3, (threat / (self.vigor(creature) + 8) / self._usual) ** 0.75))
            mission = mission_of(self.belief)
            if mission and creature in mission.objective.creatures:
                weight = 2 * max(1, weight)
            weight *= _ITS_TASK if self._is_left_to_it(creature) else 1
            self._weights[creature] = weight * (0.5 if self.belief.has(creature, Summoned) else 1)
        return self._weights[creature]

    def _is_left_to_it(self, foe: int) -> bool:
        """Whether the foe is incorporeal, and beyond the weapons and the magic of all of the actor's friends."""
        others = [friend for friend in self.friends if friend != self.actor]
        if foe not in self.foes or not others or not self.belief.has(foe, Incorporeal):
            return False
        return not any(self.sorcery[friend].reach or self.best_harm(friend, foe) for friend in others)

    def worth_of(self, harm: float, creature: int) -> float:
        """Harm beyond what fells it is wasted."""
        vigor = self.vigor(creature)
        if creature in self.rising:
            return self._worth_of_keeping_down(harm, creature)
        return min(harm, vigor + 4) * self.weight(creature)

    def _worth_of_keeping_down(self, harm: float, creature: int) -> float:
        knits = max(trait.amount for trait in self.belief.traits(creature, Regeneration))
        rounds = (self.belief.need(creature, Health).nonlethal - hp(self.belief, creature)) / max(1, knits)
        return harm * 0.6 * max(0, 1 - rounds / 3)

    @cached_property
    def rounds_left(self) -> float:
        """How many more rounds the fight may last after this one, as far as it is worth planning for."""
        ours = sum(self.threat[friend] for friend in self.friends)
        return min(4.0, max(0.0, 1.5 * sum(map(self.vigor, self.foes)) / ours - 1))

    @cached_property
    def holding_out(self) -> bool:
        """Whether its side has only to stay alive, or it is the one who must."""
        mission = mission_of(self.belief)
        if mission is None or mission.outcome or allegiance(self.belief, self.actor) != mission.objective.side:
            return False
        return mission.objective.kind == "survive" or self.actor in mission.objective.creatures
