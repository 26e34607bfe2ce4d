"""What one creature's weapons would do to another, as arithmetic that is cheap to redo for each place."""

from typing import NamedTuple

from msgspec.structs import replace

from ....components.body import SneakAttack
from ....components.effects import Damage
from ....components.healing import Regeneration
from ....components.items import Armed, Rider, Weapon
from ....components.knowledge import Stranger
from ....components.monster_attacks import Rend
from ....components.poisons import Envenom
from ....components.senses import Concealed
from ....components.surroundings import LightSource
from ....engine.dice import Dice, parse_dice
from ....engine.modifiers import Total, stack
from ....engine.play import Play
from ...actions import FullAttack
from ...attacks import routine
from ...conditions import conditions, dex_denials, immunity, inability
from ...effects import Delivery
from ...figures import ability_dc, armor_class, armor_terms, attack_terms, damage_terms, has_feat, weapon_dice
from ...knowledge import noticed
from ...poisoning import poison_dc
from ...positioning import FLANKING
from ...questions import Harm, MissChance, Sight, Swing
from ...sight import look
from ...strikes import figures
from ...weapons import arms, is_melee, longest_shot, reach_with, strength_halves
from ..worth import harm_from, mean

_OF_THE_PLACE = frozenset({FLANKING, "d20.cover", "d20.soft-cover", "range.increment-penalty", "range.penalty-cap"})
_UNEVEN = frozenset({"prone", "invisible", "incorporeal", "ethereal", "blinded", "grappling", "helpless"})
_A_STRANGERS_ARMOR = 6
"""What an unseen foe is guessed to have, above the bare 10 of its stand-in."""
_PROBE = 200  # more than any damage reduction
_KNITS = 0.8
"""What damage counts for when regeneration will mend it."""


class Stroke(NamedTuple):
    swing: Swing
    bonus: int
    dice: Dice


class Style(NamedTuple):
    """One way of attacking: a weapon to lead with, and the whole of its full attack."""

    weapon: Weapon
    ranged: bool
    reach: int
    strokes: tuple[Stroke, ...]
    rapid_shot: bool = False
    two_weapons: bool = False


class Footing(NamedTuple):
    """What the state of two creatures does to a blow between them, wherever they stand."""

    edge: int = 0
    lands: float = 1.0
    """The chance that concealment does not spoil it."""
    off_guard: bool = False


def style_of(belief: Play, creature: int, armed: Armed, ranged: bool) -> Style:
    weapon = armed.weapon
    rapid = ranged and has_feat(belief, creature, "rapid shot") and "crossbow" not in weapon.qualities
    second = any(other.off_hand and other is not armed for other in belief.traits(creature, Armed))
    paired = second and not ranged and has_feat(belief, creature, "two-weapon fighting")
    rapid, paired = (wanted and not weapon.routine and weapon.grip != "natural" for wanted in (rapid, paired))
    strokes = []
    for swing in routine(belief, FullAttack(creature, rapid_shot=rapid, two_weapons=paired), armed, ranged):
        bonus = stack([*attack_terms(belief, creature, swing.weapon, ranged), *swing.terms]).value
        halves = strength_halves(belief, creature, swing.weapon, swing.off_hand)
        added = stack(damage_terms(belief, creature, swing.weapon, halves)).value
        strokes.append(Stroke(swing, bonus, weapon_dice(belief, creature, swing.weapon) + added))
    reach = longest_shot(belief, weapon) if ranged else reach_with(belief, creature, weapon)
    return Style(weapon, ranged, reach, tuple(strokes), rapid, paired)


def styles(belief: Play, creature: int) -> tuple[Style, ...]:
    """Those of the weapons at hand. It keeps hold of a melee weapon that it would lose by throwing."""
    memo = belief.memo(creature)
    if Style not in memo:
        found: dict[tuple[str, bool], Style] = {}
        at_hand = () if inability(belief, creature, "strike") else arms(belief, creature)
        leading = [armed for armed in at_hand if not armed.weapon.secondary and not armed.off_hand] or at_hand
        for armed in leading:
            weapon = armed.weapon
            shoots = bool(weapon.ranged) and (not is_melee(weapon) or armed.source != weapon.name)
            for ranged in [False] * is_melee(weapon) + [True] * shoots:
                found.setdefault((weapon.name, ranged), style_of(belief, creature, armed, ranged))
        memo[Style] = tuple(found.values())
    known: tuple[Style, ...] = memo[Style]
    return known


def _armor(belief: Play, creature: int, touch: bool) -> int:
    memo = belief.memo(creature)
    if (Footing, touch) not in memo:
        memo[Footing, touch] = armor_class(armor_terms(belief, creature), touch=touch).value
    value: int = memo[Footing, touch]
    return value


def _anywhere(total: Total) -> int:
    return total.value - sum(term.value for term in total.terms if term.rule in _OF_THE_PLACE and not term.cancelled_by)


def is_on_even_terms(belief: Play, attacker: int, target: int) -> bool:
    """Whether each sees the other, and neither is in a state that would change a blow. It saves asking the rules."""
    seen = attacker in noticed(belief, target).seen_by and target in noticed(belief, attacker).seen_by
    if not seen or dex_denials(belief, target) or belief.has(target, Concealed):
        return False
    return all(_UNEVEN.isdisjoint(conditions(belief, creature)) for creature in (attacker, target))


def _chance_unspoiled(belief: Play, swing: Swing, target: int, sight: Sight) -> float:
    passing = {"d20.total-concealment", "ethereal.perceives-material"}
    if not swing.ranged and (belief.has(swing.attacker, LightSource) or belief.has(target, LightSource)):
        passing.add("d20.light-levels")
    chances = [veil.miss_chance for veil in sight.obscured if veil.rule not in passing]
    missed = 50 if belief.has(target, Stranger) else max(chances, default=0)
    return 1 - (missed / 100) ** max(1, belief.ask(MissChance(swing, missed)).rolls) if missed else 1


def footing(belief: Play, swing: Swing) -> Footing:
    """As the rules figure it now, without the cover, flanking and range that a move would change."""
    attacker, target = swing.attacker, swing.target
    assert target is not None
    if not swing.ranged and is_on_even_terms(belief, attacker, target):
        return Footing(0, _chance_unspoiled(belief, swing, target, look(belief, attacker, target)))
    known = figures(belief, swing)
    assert known.ac and known.sight
    plain = stack([*attack_terms(belief, attacker, swing.weapon, swing.ranged), *swing.terms]).value
    armor = _armor(belief, target, "touch" in swing.weapon.qualities)
    edge = _anywhere(known.bonus) - plain - _anywhere(known.ac) + armor
    edge -= _A_STRANGERS_ARMOR * belief.has(target, Stranger)
    return Footing(edge, _chance_unspoiled(belief, swing, target, known.sight), known.dex_denied)


def sneak_damage(belief: Play, attacker: int) -> float:
    return (sum(feature.rogue_level for feature in belief.traits(attacker, SneakAttack)) + 1) // 2 * 3.5


def hit_chance(needed: int) -> float:
    return 0.95 if needed <= 2 else 0.05 if needed >= 20 else (21 - needed) / 20


def _rider_harm(belief: Play, swing: Swing, target: int, rider: Rider) -> float:
    dc = ability_dc(belief, swing.attacker, rider.dc_ability, rider.dc) if rider.dc_ability else Total(rider.dc)
    if isinstance(rider.effect, Envenom):
        dc = poison_dc(belief, rider.effect.poison, swing.attacker)
    marks = frozenset(rider.descriptors)
    delivery = Delivery(swing.attacker, swing.weapon.name, rider.kind, save=rider.save, dc=dc, descriptors=marks)
    return max(0, harm_from(belief, target, (rider.effect,), replace(delivery, rides=True)))


class _Blow(NamedTuple):
    needed: int
    least: int
    most: int
    """The damage, less what is soaked up. Either may be under 0."""
    share: float
    critical: float
    riders: float
    power: int
    """The damage that a point of Power Attack adds."""
    reach: int


class Volley:
    """A style against one target. Its figures are hit points of harm, riders included."""

    def __init__(self, belief: Play, style: Style, target: int, stance: Footing, ammunition: int | None = None) -> None:
        self.style, self.footing = style, stance
        attacker = style.strokes[0].swing.attacker
        vitals = not immunity(belief, target, "critical hits", attacker)
        self.sneak = sneak_damage(belief, attacker) if vitals and stance.lands == 1 else 0
        self.regenerates = belief.has(target, Regeneration)
        self.lasting_wound = 0.0
        """The part of a coup de grace that is beyond the target's regeneration."""
        self._blows: list[_Blow] = []
        self._figured: dict[tuple[int, bool, bool, int, int], float] = {}
        last: Stroke | None = None
        for stroke in style.strokes:
            if last and last.swing.weapon is stroke.swing.weapon and last.dice == stroke.dice:
                blow = self._blows[-1]._replace(needed=self._blows[-1].needed + last.bonus - stroke.bonus)
            else:
                blow = self._against(belief, stroke, target, vitals, ammunition)
            self._blows.append(blow)
            last = stroke
        rend = belief.get(attacker, Rend)
        self._rend = mean(rend.dice) + 1.5 * max(0, style.strokes[0].dice.bonus) if rend and not style.ranged else 0

    def _against(self, belief: Play, stroke: Stroke, target: int, vitals: bool, ammunition: int | None) -> _Blow:
        swing = replace(stroke.swing, target=target, ammunition=ammunition)
        weapon = swing.weapon
        harm = belief.ask(Harm(target, _PROBE, "weapon", swing.attacker, swing, swing.nonlethal))
        soaked = _PROBE - harm.amount
        share = 0 if parse_dice(weapon.damage) == Dice() else 1 - harm.ignored[0] / 100 if harm.ignored else 1
        regeneration = belief.get(target, Regeneration)
        if regeneration and not self._blows:
            burns = (rider.effect for rider in weapon.riders if isinstance(rider.effect, Damage))
            self.lasting_wound = sum(mean(e.dice) for e in burns if e.damage_type in regeneration.lethal)
            self.lasting_wound += 0 if harm.nonlethal else max(0, mean(stroke.dice) * weapon.multiplier - soaked)
        least, most = max(1, stroke.dice.lowest) - soaked, max(1, stroke.dice.highest) - soaked
        riding = (rider for rider in weapon.riders if not harm.void and (most > 0 or rider.vector != "wound"))
        return _Blow(
            _armor(belief, target, "touch" in weapon.qualities) - stroke.bonus - self.footing.edge,
            least,
            most,
            share * (_KNITS if regeneration and harm.nonlethal else 1),
            1 + vitals * (21 - weapon.threat) * (weapon.multiplier - 1) / 20,
            sum(_rider_harm(belief, swing, target, rider) for rider in riding),
            0 if swing.ranged else {"light": 0, "two-handed": 2}.get(weapon.grip, 1),
            self.style.reach if swing.ranged else reach_with(belief, swing.attacker, weapon),
        )

    def harm(self, *, full: bool, edge: int = 0, sneaking: bool = False, power: int = 0, gap: int = 0) -> float:
        """On average. `edge` adds to the attack rolls, and weapons that do not reach `gap` squares are left out."""
        key = edge, full, sneaking, power, gap
        if key not in self._figured:
            total, hits = 0.0, []
            for blow in self._blows if full else self._blows[:1]:
                if blow.reach >= gap:
                    hits.append(hit_chance(blow.needed - edge + power) * self.footing.lands)
                    added = power * blow.power + self.sneak * sneaking
                    wound = _mean_above_zero(blow.least + added, blow.most + added)
                    total += hits[-1] * (wound * blow.share * blow.critical + blow.riders)
            self._figured[key] = total + (self._rend * hits[0] * hits[1] if len(hits) > 1 else 0)
        return self._figured[key]

    @property
    def chance(self) -> float:
        """That its first blow lands."""
        return hit_chance(self._blows[0].needed) * self.footing.lands

    def sure_wound(self) -> float:
        """The damage of a coup de grace."""
        blow = self._blows[0]
        return ((blow.least + blow.most) / 2 * self.style.weapon.multiplier + self.sneak) * blow.share


def volley_of(belief: Play, style: Style, target: int, stance: Footing) -> Volley:
    """Without riders it rests on the two creatures' own components, and is kept for as long as those stay."""
    if any(stroke.swing.weapon.riders for stroke in style.strokes):
        return Volley(belief, style, target, stance)
    memo, key = belief.memo(style.strokes[0].swing.attacker), (Volley, id(style), target, stance)
    if key not in memo or memo[key][0] is not belief.memo(target):
        memo[key] = belief.memo(target), Volley(belief, style, target, stance)
    kept: Volley = memo[key][1]
    return kept


def _mean_above_zero(least: float, most: float) -> float:
    if least >= 0:
        return (least + most) / 2
    return most * (most + 1) / (2 * (most - least + 1)) if most > 0 else 0


def chance_of_a_hit(belief: Play, swing: Swing) -> float:
    """From a place with no cover in the way."""
    assert swing.target is not None
    stance = footing(belief, swing)
    bonus = stack([*attack_terms(belief, swing.attacker, swing.weapon, swing.ranged), *swing.terms]).value
    armor = _armor(belief, swing.target, "touch" in swing.weapon.qualities)
    return hit_chance(armor - bonus - stance.edge) * stance.lands
