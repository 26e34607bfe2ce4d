"""The deeds of magic: spells, powers, breath, and the potions, scrolls and wands that it carries."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import TypeAlias

from msgspec.structs import replace

from ....components.body import Identity
from ....components.effects import Damage, Grant, Heal, Unpetrify
from ....components.healing import Regeneration
from ....components.items import Item
from ....components.knowledge import Stranger
from ....components.magic import Power, Spell
from ....components.spell_effects import Dispel, Outlined, Recur
from ....components.wards import Antimagic
from ....engine.geometry import Cube, has_ray, measure
from ....engine.geometry.features import EFFECT, SIGHT
from ....errors import StonegazeError
from ...actions import Cast, EndTurn, UseItem
from ...aiming import is_placed, missile_count, most_targets, range_of, works_on
from ...economy import actions_left
from ...effects import Delivery, damage_dice_of
from ...figures import hp
from ...inventory import carried
from ...powers import magic_of, powers_of, variant_names
from ...reserves import recharge_left, uses_left
from ...sides import are_allies, side_of
from ...sight import look
from ...space import natural_reach
from ...spells import touch_attack
from ...zones import is_meant
from ..magic import casts_of, chance_on_the_defensive, harm_of_spell, summons
from ..worth import mean
from .areas import Blast
from .blows import chance_of_a_hit
from .boons import Boons
from .deeds import Deed, Way
from .places import Ground
from .signs import Signs
from .survey import Survey

_A_FRIEND_HURT = 2.0
_LINGERING = 0.6
"""A lasting area gets in its own side's way too."""
_LONE_BREATH = 0.6
"""What a power that must recharge counts for when it would catch one foe of a crowd."""

_Aiming: TypeAlias = Callable[[Cube, float], Way | None]
_A_SPELL_LEVEL = 0.7
"""What it costs to spend a spell, for each level."""


class Spellbook:
    def __init__(self, survey: Survey, ground: Ground, signs: Signs, dead_magic: frozenset[tuple[int, int]]) -> None:
        self._survey, self._ground, self._signs, self._dead_magic = survey, ground, signs, dead_magic
        self._belief, self._actor = survey.belief, survey.actor
        self._boons = Boons(survey, signs)
        self._in_sight: dict[int, bool] = {}
        self._touches: dict[tuple[int, bool], float] = {}

    def deeds(self) -> Iterator[Deed | None]:
        """With None after each spell, where a slice may end."""
        belief, actor = self._belief, self._actor
        if (
            self._ground.here[:2] in self._dead_magic
            and (harm := self._survey.sorcery[actor].harm)
            and self._survey.foes
        ):
            yield Deed(partial(self._once_outside, harm), harm)
        for power in powers_of(belief, actor):
            left = uses_left(belief, actor, power)
            if left != 0 and not recharge_left(belief, actor, power.spell.name):
                price = 0 if left is None else _A_SPELL_LEVEL * (1 + power.spell.level)
                for cast in casts_of(belief, actor, power):
                    yield from self._deeds_of(cast, price, power)
                yield None
        items = {
            item.name: (entity, item) for entity in carried(belief, actor) if (item := belief.need(entity, Item)).spell
        }
        for entity, item in items.values():
            assert item.spell is not None
            price = 1.0 if item.charges > 5 else 3 + 1.5 * item.spell.level
            for variant in variant_names(item.spell):
                yield from self._deeds_of(UseItem(actor, entity, variant=variant), price, item)
            yield None

    def _once_outside(self, harm: float, at: Cube, to_beat: float) -> Way | None:
        """It will choose the spell when it has its magic back, so no such plan gets as far as this action."""
        return None if at[:2] in self._dead_magic else (harm, EndTurn(self._actor))

    def _deeds_of(self, action: Cast | UseItem, price: float, source: Power | Item) -> Iterator[Deed]:
        try:
            spell, delivery = magic_of(self._belief, action)
        except StonegazeError:
            return
        if spell.casting_time not in actions_left(self._belief, self._actor) or spell.casting_time == "free":
            return
        use = source.use if isinstance(source, Item) else None
        provokes = use in ("potion", "scroll") if use else delivery.kind in ("spell", "sp")
        for aiming, bound in self._aimings(action, spell, delivery, source):
            if bound > price:
                done = partial(self._cast_from, aiming, spell, delivery, price, provokes, use != "potion")
                yield Deed(done, bound - price, spell.casting_time == "full-round")

    def _cast_from(
        self, aiming: _Aiming, spell: Spell, delivery: Delivery, price: float, provokes: bool, may_guard: bool,
        at: Cube, to_beat: float,
    ) -> Way | None:  # fmt: skip
        if delivery.kind != "ex" and at[:2] in self._dead_magic:
            return None
        if (way := aiming(at, to_beat + price)) is None:
            return None
        worth, action = way
        if provokes and worth > 0 and (swipes := self._ground.provoked(at)):
            guarded = worth * chance_on_the_defensive(self._belief, self._actor, spell) if may_guard else 0
            worth = 0.8 * worth - swipes
            if may_guard and guarded > worth:
                worth, action = guarded, replace(action, defensively=True)
        return worth - price, action

    def _aimings(
        self, action: Cast | UseItem, spell: Spell, delivery: Delivery, source: Power | Item
    ) -> Iterator[tuple[_Aiming, float]]:
        """Each way to aim it, with the most that it could be worth."""
        survey = self._survey
        if is_placed(spell):
            for worth, way in summons(self._belief, action, spell) if survey.foes else ():
                assert isinstance(way, Cast | UseItem) and way.target is not None
                worth *= min(1, survey.rounds_left / 3) * (0.8 if way.target == self._actor else 1)
                yield partial(self._on_one, way, spell, delivery, worth), worth
            return
        alone = (isinstance(source, Item) and source.use == "potion") or (spell.range == "personal" and not spell.area)
        gains = self._gains(spell, delivery, alone)
        wanted = sorted((c for c in gains if gains[c] > 0), key=lambda c: -gains[c])
        if spell.area and wanted:
            aiming: _Aiming = Blast(survey, action, spell, delivery, gains).best_from
            if isinstance(source, Power) and source.recharge and len(survey.tangible) > 2:
                aiming = partial(_for_a_crowd, aiming, gains[wanted[0]])
            yield aiming, sum(gains[c] for c in wanted)
        elif spell.missiles or most_targets(spell, delivery.level) == 1:
            for creature in wanted[:4]:
                worth = gains[creature] * self._chance_to_touch(creature, spell, delivery)
                yield partial(self._on_one, replace(action, target=creature), spell, delivery, worth), worth
        elif wanted:
            yield (
                partial(self._on_several, action, spell, delivery, {c: gains[c] for c in wanted}),
                sum(gains[c] for c in wanted),
            )

    def _gains(self, spell: Spell, delivery: Delivery, alone: bool) -> dict[int, float]:
        survey, belief, actor = self._survey, self._belief, self._actor
        reach = range_of(spell, delivery.level) + (spell.area.size if spell.area else 0) + 2 * self._ground.pace
        own = survey.spaces[actor]

        def among(creatures: list[int]) -> Iterator[int]:
            for creature in creatures:
                near = measure.distance(*own, *survey.spaces[creature]) <= reach
                if (
                    near
                    and works_on(belief, spell, creature)
                    and is_meant(belief, spell.affects, creature, actor, side_of(belief, actor))
                ):
                    yield creature

        gains: dict[int, float] = {}
        if spell.harmless:
            friends = [actor] if alone else [*survey.friends, *survey.fallen]
            for friend in among(
                friends + (survey.statues if any(isinstance(e, Unpetrify) for e in spell.effects) else [])
            ):
                gains[friend] = self._boons.worth(friend, spell.effects, replace(delivery, target=friend))
            wounds = any(isinstance(e, Heal) for e in spell.effects)
            smothers = any(isinstance(e, Grant) and isinstance(e.trait, Antimagic) for e in spell.effects)
            foes = [
                c for c in survey.foes if smothers or (wounds and belief.need(c, Identity).creature_type == "undead")
            ]
        else:
            foes = [*survey.foes, *survey.rising]
        for foe in () if alone else among(foes):
            gains[foe] = self._harm_to(foe, spell, delivery)
        dispels = any(isinstance(effect, Dispel) for effect in spell.effects)
        if not spell.harmless and (dispels or (spell.area and any(gain > 0 for gain in gains.values()))):
            for other in among(survey.bystanders[:12]):
                harm = harm_of_spell(belief, other, spell, delivery)
                if other in survey.fallen and spell.area:
                    harm = 15 * any(isinstance(effect, Damage) for effect in spell.effects)
                if harm > 0 or are_allies(belief, actor, other):
                    gains[other] = -harm * max(1, survey.weight(other)) * (_A_FRIEND_HURT if harm > 0 else 1)
        return {creature: gain for creature, gain in gains.items() if gain}

    def _harm_to(self, foe: int, spell: Spell, delivery: Delivery) -> float:
        survey, belief = self._survey, self._belief
        count = missile_count(spell, delivery.level)
        harm = harm_of_spell(belief, foe, spell, delivery) * count * (_LINGERING if spell.lingers else 1)
        effects = [inner for e in spell.effects for inner in (e.effects if isinstance(e, Recur) else (e,))]
        damage = [effect for effect in effects if isinstance(effect, Damage)]
        if damage and (regeneration := belief.get(foe, Regeneration)):
            burns = count * sum(
                mean(damage_dice_of(e, delivery.level)) for e in damage if e.damage_type in regeneration.lethal
            )
            if foe in survey.rising:
                slays = 1.5 * survey.threat[foe] if burns >= hp(belief, foe) + 10 else 0
                return max(slays, survey.worth_of(burns, foe))
            harm *= 1.2 if burns else 0.8
        reveals = any(isinstance(e, Grant) and isinstance(e.trait, Outlined) for e in spell.effects)
        shown = 40 * (reveals and self._signs.invisible and belief.has(foe, Stranger))
        return shown + (survey.worth_of(harm, foe) if harm > 0 else harm)

    def _chance_to_touch(self, target: int, spell: Spell, delivery: Delivery) -> float:
        survey = self._survey
        swing = None if target not in survey.foes else touch_attack(self._belief, target, spell, delivery)
        if swing is None:
            return 1
        if (target, spell.ray) not in self._touches:
            self._touches[target, spell.ray] = chance_of_a_hit(self._belief, swing)
        return self._touches[target, spell.ray]

    def _could_see(self, target: int) -> bool:
        """With a clear line to it."""
        if target not in self._in_sight:
            hidden_by = set(look(self._belief, self._actor, target).hidden_by) - {"d20.total-concealment"}
            self._in_sight[target] = not hidden_by and not self._belief.has(target, Stranger)
        return self._in_sight[target]

    def _reaches(self, at: Cube, target: int, spell: Spell, delivery: Delivery) -> bool:
        if target == self._actor:
            return True
        own, aim, grid = (at, self._ground.side), self._survey.spaces[target], self._belief.grid
        if spell.range == "touch":
            within = measure.in_reach(*own, *aim, natural_reach(self._belief, self._actor))
            return within and has_ray(grid, EFFECT, *own, *aim)
        if measure.distance(*own, *aim) > range_of(spell, delivery.level) or not has_ray(grid, EFFECT, *own, *aim):
            return False
        return spell.ray or (self._could_see(target) and has_ray(grid, SIGHT, *own, *aim))

    def _on_one(
        self, action: Cast | UseItem, spell: Spell, delivery: Delivery, worth: float, at: Cube, to_beat: float
    ) -> Way | None:
        assert action.target is not None
        return (worth, action) if self._reaches(at, action.target, spell, delivery) else None

    def _on_several(
        self,
        action: Cast | UseItem,
        spell: Spell,
        delivery: Delivery,
        gains: Mapping[int, float],
        at: Cube,
        to_beat: float,
    ) -> Way | None:
        targets = [c for c in gains if self._reaches(at, c, spell, delivery)][: most_targets(spell, delivery.level)]
        return (sum(gains[c] for c in targets), replace(action, targets=tuple(targets))) if targets else None


def _for_a_crowd(aiming: _Aiming, one_foe: float, at: Cube, to_beat: float) -> Way | None:
    way = aiming(at, to_beat)
    return (way[0] * _LONE_BREATH, way[1]) if way and way[0] <= one_foe * 1.01 else way
