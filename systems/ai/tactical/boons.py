"""What healing, a cure or a helpful spell is worth to one friend, against the foes that are there."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from ....components.base import Effect, Trait
from ....components.body import Health, Identity, Modifier
from ....components.defenses import DamageReduction, TemporaryHp
from ....components.drain import DrainEnergy
from ....components.effects import Damage, Grant, Heal, Kill, Unpetrify
from ....components.forms import Incorporeal, Manifested
from ....components.gaze import Gaze
from ....components.healing import DeathWard
from ....components.knowledge import Stranger
from ....components.monster_attacks import SnuffOut
from ....components.poisons import Envenom, PoisonDelayed, Poisoned
from ....components.senses import Blindsight, Concealed, Invisible, SeeInvisible
from ....components.shapes import Polymorph, Resized
from ....components.spell_effects import Cure, Flight, Hasted, Imbue, Imbued, Outlined, TrueSight
from ....components.surroundings import LightSource
from ....components.wards import Antimagic, EnergyResistance, SpellResistance
from ...conditions import conditions, immunity, is_down
from ...damage_reduction import qualities
from ...effects import Delivery, Spared, damage_dice_of, granted_at
from ...figures import hp, max_hp, speed
from ...light import darkvision_range, is_in_darkness
from ...movement import pace
from ...poisoning import poison_dc
from ...powers import powers_of
from ...questions import CanAffect
from ...reserves import uses_left
from ..errands import errand
from ..worth import condition_share, count_of_magic, harm_from, is_outranked, is_under, mean
from .blows import styles
from .signs import Signs
from .survey import Survey

_A_POINT = 0.08
"""The share of blows that one point on a d20 decides."""
_FROM_THE_UNSEEN = 6
"""The harm that it expects in a round while something lurks."""
_A_SLOW_WALKER = 130
"""Over the square of its pace: what a round of haste is worth to one who has far to go."""
_THINNING = 0.8
"""Foes fall as the fight goes on, and a ward against them is then of less use."""
_STAYS_UP = 0.6
"""The chance that one who is brought round gets to fight again."""


class Boons:
    def __init__(self, survey: Survey, signs: Signs) -> None:
        self._survey, self._signs, self._belief = survey, signs, survey.belief
        self._rounds = max(_THINNING * survey.rounds_left, 3 * (signs.invisible or signs.ethereal))
        self._taken: dict[tuple[int, bool], float] = {}
        self._hurried = bool(errand(survey.belief, survey.actor))

    def worth(self, friend: int, effects: Iterable[Effect], delivery: Delivery) -> float:
        belief, effects = self._belief, tuple(effects)
        worth = sum(self._of_effect(friend, effect, delivery) for effect in effects)
        if worth <= 0 or belief.ask(CanAffect(delivery.source, friend, delivery.descriptors)).forbidden_by:
            return 0
        return 0 if belief.ask(Spared(effects, delivery)).rule else worth

    def _of_effect(self, friend: int, effect: Effect, delivery: Delivery) -> float:
        survey, belief = self._survey, self._belief
        if isinstance(effect, Heal):
            return self._healing(friend, mean(effect.dice) + min(delivery.level, effect.plus_level_up_to))
        if isinstance(effect, Unpetrify):
            return self._return_of(friend) * 0.7 * ("petrified" in conditions(belief, friend))
        if is_down(belief, friend):
            return 0
        if isinstance(effect, Cure):
            share = sum(condition_share(name) for name in effect.conditions if name in conditions(belief, friend))
            return min(1, 1.6 * share) * survey.threat[friend] * max(1.5, self._rounds)
        if is_under(belief, delivery):
            return 0
        if isinstance(effect, Grant) and isinstance(effect.trait, LightSource):
            sees = darkvision_range(belief, friend) >= 0 or belief.has(friend, Blindsight)
            return 25 * (is_in_darkness(belief, friend) and not sees)
        if isinstance(effect, Grant):
            return self._each_round(friend, granted_at(effect, delivery.level), delivery) * self._rounds
        if isinstance(effect, Imbue):
            return self._imbuing(friend, effect) * self._rounds
        plainly = -harm_from(belief, friend, (effect,), delivery) if survey.foes else 0
        return plainly * (1.5 if isinstance(effect, Polymorph) else 1) * survey.weight(friend)

    def _return_of(self, friend: int) -> float:
        return 10 + self._survey.threat.get(friend, 10) * max(1, self._rounds)

    def _healing(self, friend: int, amount: float) -> float:
        survey, belief = self._survey, self._belief
        if belief.need(friend, Identity).creature_type in ("undead", "construct") or "petrified" in conditions(
            belief, friend
        ):
            return 0
        whole, bruises = max_hp(belief, friend), belief.need(friend, Health).nonlethal
        left = hp(belief, friend) - bruises
        mended = min(amount, whole - left)
        if is_down(belief, friend):
            rises = left <= 0 < left + mended
            return (
                6 * ("dying" in conditions(belief, friend))
                + (left <= 0) * mended / 2
                + rises * self._return_of(friend) * _STAYS_UP
            )
        if not survey.foes:
            return mended * (left < 0.7 * whole) * mended / amount
        # Healing keeps nobody in the fight who was not about to leave it.
        urgency = max(0, min(1, 1.3 - left / max(1, whole) - max(0, left - 2.5 * self.taken(friend)) / max(1, whole)))
        return mended * min(1.5, survey.weight(friend)) * urgency

    def taken(self, friend: int, *, in_blows: bool = False) -> float:
        """The harm that it may expect in a round: a share of each foe's, more of a near one's."""
        if (friend, in_blows) not in self._taken:
            known = sum(self._from(foe, friend, in_blows) for foe in self._survey.foes)
            lurking = self._signs.ethereal or self._signs.invisible
            self._taken[friend, in_blows] = max(known, _FROM_THE_UNSEEN * lurking)
        return self._taken[friend, in_blows]

    def _exposure(self, foe: int, friend: int) -> float:
        spaces, grid = self._survey.spaces, self._belief.grid

        def pull(other: int) -> float:
            return 1 / max(1, grid.distance(spaces[foe][0], spaces[other][0], spaces[foe][1], spaces[other][1]))

        return pull(friend) / max(pull(friend), sum(map(pull, self._survey.friends))) * self._survey.activity(foe)

    def _from(self, foe: int, friend: int, in_blows: bool) -> float:
        survey = self._survey
        blows = survey.threat[foe] if self._belief.has(foe, Stranger) else survey.best_harm(foe, friend)
        magic = survey.sorcery[foe].harm
        harm = blows * blows / (blows + magic) if in_blows and magic else blows if in_blows else max(blows, magic)
        return harm * self._exposure(foe, friend)

    def _blows_of(self, friend: int) -> float:
        survey = self._survey
        harm = max((survey.best_harm(friend, foe) for foe in survey.foes[:3]), default=0)
        return harm * survey.activity(friend) * (1 if harm >= survey.sorcery[friend].harm else 0.4)

    def _each_round(self, friend: int, trait: Trait, delivery: Delivery) -> float:
        survey, belief, signs = self._survey, self._belief, self._signs
        if isinstance(trait, Modifier):
            return self._modifier(friend, trait)
        if isinstance(trait, EnergyResistance):
            return self._resisting(friend, trait)
        if belief.has(friend, type(trait)):
            return 0
        own, weight = survey.threat[friend], survey.weight(friend)
        if isinstance(trait, SeeInvisible | TrueSight):
            # To see the ethereal is only to be warned of them, and that is of no use to one who is leaving.
            use = 1 if signs.invisible else 0.5 * (signs.ethereal and not self._hurried)
            return (12 + own / 2) * use * (not belief.has(friend, SeeInvisible))
        if isinstance(trait, Outlined):  # a purge, which issues from a friend
            return 20 * signs.invisible * (friend == survey.actor)
        if isinstance(trait, DeathWard):
            return self._spared_by_death_ward(friend) * weight
        if isinstance(trait, Hasted):
            hurry = self._hurried * _A_SLOW_WALKER / max(1, pace(belief, friend)) ** 2
            return 0.5 * self._blows_of(friend) + _A_POINT * self.taken(friend) + hurry
        if isinstance(trait, PoisonDelayed):
            return self._spared_from_poison(friend) * weight
        if isinstance(trait, Concealed):
            return trait.miss_chance / 100 * self.taken(friend, in_blows=True) * weight
        if isinstance(trait, Invisible):
            fleeting = delivery.duration is not None and delivery.duration.until is not None
            return 0 if fleeting else 0.55 * self.taken(friend) * weight + 0.3 * self._blows_of(friend)
        if isinstance(trait, DamageReduction):
            return min(0.7, trait.amount / 14) * self.taken(friend, in_blows=True) * weight
        if isinstance(trait, TemporaryHp):
            return min(trait.amount / 3, self.taken(friend)) * weight
        if isinstance(trait, SpellResistance):
            return 0.5 * weight * sum(survey.sorcery[foe].harm * self._exposure(foe, friend) for foe in survey.foes)
        if isinstance(trait, Flight):
            aloft = any(survey.spaces[foe][0][2] > 1 for foe in survey.foes) and not speed(belief, friend, "fly").value
            return 0.7 * self._blows_of(friend) * (aloft and not any(style.ranged for style in styles(belief, friend)))
        if isinstance(trait, Antimagic):
            return -min(0.8, 0.1 * count_of_magic(belief, friend)) * own
        return 0.1 * self._blows_of(friend) if isinstance(trait, Resized) and trait.steps > 0 else 0

    def _modifier(self, friend: int, bonus: Modifier) -> float:
        if bonus.against or is_outranked(self._belief, friend, bonus):
            return 0
        dealt, taken = self._blows_of(friend), self.taken(friend, in_blows=True) * self._survey.weight(friend)
        close = any(not style.ranged for style in styles(self._belief, friend))
        by_stat = {"attack": dealt, "damage": dealt, "str": dealt * close, "ac": taken, "dex": taken / 2}
        return bonus.value * _A_POINT * by_stat.get(bonus.stat, taken / 3 if bonus.stat in ("saves", "con") else 0)

    @cached_property
    def _menaces(self) -> list[tuple[int, Effect, int, bool, frozenset[str]]]:
        """Each foe's special effects: with its caster level, whether it fills an area, and its descriptors."""
        return [(foe, *menace) for foe in self._survey.foes for menace in self._menaces_of(foe)]

    def _menaces_of(self, foe: int) -> Iterator[tuple[Effect, int, bool, frozenset[str]]]:
        belief = self._belief
        for stroke in (stroke for style in styles(belief, foe)[:2] for stroke in style.strokes):
            yield from ((r.effect, 1, False, frozenset(r.descriptors)) for r in stroke.swing.weapon.riders)
        yield from ((gaze.effect, 1, True, frozenset(gaze.descriptors)) for gaze in belief.traits(foe, Gaze))
        for power in powers_of(belief, foe):
            if uses_left(belief, foe, power) != 0:
                spell = power.spell
                yield from (
                    (e, power.caster_level, bool(spell.area), frozenset(spell.descriptors)) for e in spell.effects
                )

    def _chance_of(self, foe: int, friend: int, area: bool) -> float:
        hits = max((volley.chance for volley in self._survey.volleys(foe, friend)), default=0.6)
        return max(0.35, self._exposure(foe, friend) / 2) if area else hits * self._exposure(foe, friend)

    def _resisting(self, friend: int, ward: EnergyResistance) -> float:
        belief = self._belief
        held = (other.amount for other in belief.traits(friend, EnergyResistance) if other.energy == ward.energy)
        if immunity(belief, friend, ward.energy) or any(amount >= ward.amount for amount in held):
            return 0
        spared: dict[int, float] = {}
        for foe, effect, level, area, _ in self._menaces:
            if isinstance(effect, Damage) and effect.damage_type == ward.energy:
                amount = min(ward.amount, mean(damage_dice_of(effect, level))) * self._chance_of(foe, friend, area)
                spared[foe] = max(spared.get(foe, 0), amount)
        return sum(spared.values()) * self._survey.weight(friend)

    def _spared_by_death_ward(self, friend: int) -> float:
        spared = 0.0
        for foe, effect, level, area, marks in self._menaces:
            deadly = isinstance(effect, Kill) and "death" in marks
            if deadly or isinstance(effect, DrainEnergy | SnuffOut):
                harm = harm_from(self._belief, friend, (effect,), Delivery(foe, "", "su", level, descriptors=marks))
                harm = self._survey.vigor(friend) if isinstance(effect, SnuffOut) else harm
                spared += harm * (1.5 if isinstance(effect, DrainEnergy) else 0.4) * self._chance_of(foe, friend, area)
        return spared

    def _spared_from_poison(self, friend: int) -> float:
        belief = self._belief
        known = sum(
            harm_from(belief, friend, (venom,), Delivery(foe, "", dc=poison_dc(belief, venom.poison, foe)))
            * self._chance_of(foe, friend, area)
            for foe, venom, _, area, _ in self._menaces
            if isinstance(venom, Envenom)
        )
        return max(known, 0.5 * self.taken(friend) * any(belief.has(c, Poisoned) for c in self._survey.friends))

    def _imbuing(self, friend: int, imbue: Imbue) -> float:
        """Most of all where it gets a blow past damage reduction, or lets it touch the incorporeal."""
        survey, belief = self._survey, self._belief
        suited = (s for s in styles(belief, friend) if (s.weapon.grip in ("natural", "unarmed")) == imbue.natural)
        style = next(suited, None)
        if style is None or (imbue.alignment and style.weapon.alignments):
            return 0
        had = set(qualities(belief, style.strokes[0].swing))
        has = had | {imbue.alignment or "magic"}
        if has == had or any(other.alignment and imbue.alignment for other in belief.traits(friend, Imbued)):
            return 0
        swings, gains = 0.5 * len(style.strokes), [0.0]
        for foe in survey.foes:
            for reduction in belief.traits(foe, DamageReduction):
                if any(has.issuperset(way) for way in reduction.ways_past) and not any(
                    map(had.issuperset, reduction.ways_past)
                ):
                    gains.append(min(reduction.amount, mean(style.strokes[0].dice)) * swings * survey.weight(foe))
            if imbue.enhancement and (belief.has(foe, Incorporeal) or belief.has(foe, Manifested)):
                gains.append(mean(style.strokes[0].dice) * swings / 2)
        return max(gains) + 2 * _A_POINT * imbue.enhancement * self._blows_of(friend)
