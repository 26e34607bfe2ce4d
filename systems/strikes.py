"""One attack, from the roll to the damage and what rides on it."""

from typing import ClassVar, Literal, NamedTuple

from msgspec.structs import replace

from ..components.items import Rider, RidersSpent
from ..engine.dice import Dice, Roll, parse_dice
from ..engine.events import Event
from ..engine.modifiers import Term, Total, stack
from ..engine.play import Play
from .checks import face_needed, fixed_dc, note_natural
from .conditions import immunity, is_down
from .durations import end_on_attack
from .effects import Delivery, affect
from .figures import ability_dc, armor_class, armor_terms, attack_terms, damage_terms, weapon_dice
from .health import deal, weigh
from .positioning import FLANKING
from .questions import ArmorClass, AttackBonus, CanAffect, DamageBonus, Harm, MissChance, RiderAlone, Sight, Swing
from .sight import look
from .space import distance
from .trace import Ruled, report, ruled
from .weapons import descriptors_of_blow, shot_of, strength_halves

BLIND_MISS_CHANCE = 50  # percent

Result = Literal["hit", "critical", "miss", "concealed"]


class AttackRolled(Event, frozen=True):
    """`target` and `ac` are None for a blow at an empty square."""

    attacker: int
    target: int | None
    weapon: str
    die: int
    bonus: Total
    ac: Total | None
    result: Result
    miss_chance: int = 0
    ranged: bool = False
    distance: int = 0

    involves: ClassVar = ("attacker", "target")
    audience: ClassVar = "onlookers"

    @property
    def hit(self) -> bool:
        return self.result in ("hit", "critical")

    @property
    def total(self) -> int:
        return self.die + self.bonus.value

    @property
    def outcome(self) -> str:
        return self.result if self.target is not None else "blind-miss"

    def outcome_seen(self, unseen: tuple[int, ...]) -> str:
        # An empty square, a high AC and bad luck must all read alike, and nothing tells of an unseen one's figures.
        if self.target is None or self.target in unseen:
            return "blind-hit" if self.hit else "blind-miss"
        return ("unseen-hit" if self.hit else "unseen-miss") if self.attacker in unseen else self.result


class CriticalRolled(Event, frozen=True):
    creature: int
    die: int
    confirmed: bool

    audience: ClassVar = "referee"

    @property
    def outcome(self) -> str:
        return "confirmed" if self.confirmed else "unconfirmed"


class DamageRolled(Event, frozen=True):
    attacker: int
    target: int
    roll: Roll
    bonus: Total
    multiplier: int

    involves: ClassVar = ("attacker", "target")
    audience: ClassVar = "referee"


class BlowLanded(Event, frozen=True):
    """A hit has been settled. `amount` got through, and `void` says that it passed through without touching."""

    attacker: int
    target: int
    swing: Swing
    amount: int
    nonlethal: bool
    void: bool

    involves: ClassVar = ("attacker", "target")
    audience: ClassVar = "referee"


class Felled(Event, frozen=True):
    """A blow has put its target out of the fight."""

    attacker: int
    target: int
    swing: Swing

    involves: ClassVar = ("attacker", "target")
    audience: ClassVar = "referee"


class Figures(NamedTuple):
    """All that is known of an attack before the dice."""

    bonus: Total
    ac: Total | None
    miss: MissChance
    dex_denied: bool
    sight: Sight | None
    rulings: list[Event]


def figures(play: Play, swing: Swing) -> Figures:
    attacker, target, weapon = swing.attacker, swing.target, swing.weapon
    terms = [
        *attack_terms(play, attacker, weapon, swing.ranged),
        *swing.terms,
        *_shot_terms(play, swing, "d20.attack-roll"),
    ]
    bonus = play.ask(AttackBonus(swing, terms))
    if target is None:
        miss = play.ask(MissChance(swing, BLIND_MISS_CHANCE))
        return Figures(stack(bonus.terms), None, miss, False, None, bonus.rulings)
    armor = play.ask(ArmorClass(swing, target, list(armor_terms(play, target)), "touch" in weapon.qualities))
    for rule in armor.dex_denied_by:
        armor.note(rule, target, attacker)
    denied = bool(armor.dex_denied_by)
    ac = armor_class(armor.terms, touch=armor.touch, dex_denied=denied)
    sight = look(play, attacker, target)
    miss = play.ask(MissChance(swing, sight.miss_chance))
    reach = play.ask(CanAffect(attacker, target, descriptors_of_blow(weapon)))
    rulings = [*reach.rulings, *bonus.rulings, *armor.rulings, *sight.rulings]
    return Figures(stack(bonus.terms), ac, miss, denied, sight, rulings)


def _shot_terms(play: Play, swing: Swing, rule: str) -> list[Term]:
    item = shot_of(play, swing)
    if item and item.ammunition and item.ammunition.enhancement:
        return [Term(item.ammunition.enhancement, rule, item.name, "enhancement")]
    return []


def roll_attack(play: Play, swing: Swing, known: Figures, *, can_crit: bool = True) -> AttackRolled:
    attacker, target, weapon = swing.attacker, swing.target, swing.weapon
    needed = face_needed(known.bonus.value, known.ac.value) if known.ac else 21
    die = play.die(attacker, 20, needed, max(needed, weapon.threat))
    # Rolled hit or miss, so that a wrong square uses up the same dice as a right one.
    luck = [play.percent(attacker, known.miss.percent) for _ in range(known.miss.rolls if known.miss.percent else 0)]
    luck = luck[: known.miss.rolls_counted]
    result: Result = "miss" if die < needed else "concealed" if luck and all(lost for lost, _ in luck) else "hit"
    aftermath: list[Event] = []
    if result == "hit" and target is not None and can_crit and die >= weapon.threat:
        if rule := immunity(play, target, "critical hits", attacker):
            aftermath.append(Ruled(target, overruled_by=rule, rule="d20.critical-hit"))
        else:
            second = play.die(attacker, 20, needed)
            aftermath.append(CriticalRolled(attacker, second, second >= needed, rule="d20.critical-hit"))
            result = "critical" if second >= needed else "hit"
    away = 0 if target is None else distance(play, attacker, target)
    facts = weapon.name, die, known.bonus, known.ac, result, known.miss.percent, swing.ranged, away
    event = play.emit(AttackRolled(attacker, target, *facts, rule="d20.attack-roll"))
    with play.because(event):
        report(play, known.rulings)
        if known.ac:
            note_natural(play, attacker, die, known.bonus.value, known.ac.value)
        _explain_concealment(play, swing, known, [roll for _, roll in luck], event.hit)
        report(play, aftermath)
    return event


def _explain_concealment(play: Play, swing: Swing, known: Figures, rolls: list[int], hit: bool) -> None:
    attacker, target, sight = swing.attacker, swing.target, known.sight
    unseen = sight is None or bool(sight.hidden_by)
    if swing.at is not None and unseen:
        ruled(play, "invisibility.guess-a-square", attacker, target)
    for veil in sight.obscured if sight else ():
        ruled(play, veil.rule, target, attacker, veil.miss_chance)
    report(play, known.miss.rulings)
    for roll in rolls:
        play.emit(MissChanceRolled(attacker, known.miss.percent, roll, rule=_concealment_rule(unseen)))
    if unseen and not hit:
        ruled(play, "invisibility.miss-tells-nothing", attacker)


def _concealment_rule(total: bool) -> str:
    return "d20.total-concealment" if total else "d20.concealment"


class MissChanceRolled(Event, frozen=True):
    creature: int
    chance: int
    roll: int

    audience: ClassVar = "referee"

    @property
    def outcome(self) -> str:
        return "lost" if self.roll <= self.chance else "kept"


def damage_of(play: Play, swing: Swing, target: int, known: Figures) -> DamageBonus:
    attacker, weapon = swing.attacker, swing.weapon
    terms = list(damage_terms(play, attacker, weapon, strength_halves(play, attacker, weapon, swing.off_hand)))
    flanked = any(term.rule == FLANKING and not term.cancelled_by for term in known.bonus.terms)
    sight = known.sight or Sight(attacker, target)
    terms += _shot_terms(play, swing, "d20.damage")
    return play.ask(
        DamageBonus(swing, target, terms, flanked, known.dex_denied, sight, weapon_dice(play, attacker, weapon))
    )


def damage_dice(asked: DamageBonus, multiplier: int = 1) -> Dice:
    return (asked.dice + stack(asked.terms).value) * multiplier + asked.extra


def strike(play: Play, swing: Swing) -> None:
    """Roll one attack. The damage is a step of its own, so that the odds can merge all the ways of hitting."""
    known = figures(play, swing)
    event = roll_attack(play, swing, known)
    with play.because(event):
        if event.hit and swing.target is not None:
            multiplier = swing.weapon.multiplier if event.result == "critical" else 1
            asked = damage_of(play, swing, swing.target, known)
            report(play, asked.rulings)
            if multiplier > 1:
                ruled(play, "d20.rounding-and-multiples", swing.attacker, value=multiplier)
            play.then(wound, swing, swing.target, damage_dice(asked, multiplier), stack(asked.terms), multiplier)
        end_on_attack(play, swing.attacker)


def wound(play: Play, swing: Swing, target: int, dice: Dice, bonus: Total, multiplier: int) -> None:
    was_up = not is_down(play, target)
    harm = Harm(target, 0, "weapon", swing.attacker, swing, swing.nonlethal)
    if parse_dice(swing.weapon.damage) != Dice():  # a damage of "0" is a mere touch, there for its riders
        roll = play.roll(swing.attacker, dice)
        harm.amount, harm.roll = max(1, roll.total), roll
        with play.because(play.emit(DamageRolled(swing.attacker, target, roll, bonus, multiplier, rule="d20.damage"))):
            deal(play, harm)
    elif swing.weapon.riders:
        weigh(play, harm)
    play.emit(BlowLanded(swing.attacker, target, swing, harm.amount, harm.nonlethal, harm.void, rule="d20.damage"))
    for rider in () if harm.void else swing.weapon.riders:
        play.then(_ride, swing, target, rider, harm.stopped_by if not harm.amount else None)
    if was_up and swing.weapon.riders:
        play.then(_note_fall, swing, target)
    elif was_up:
        _note_fall(play, swing, target)


def _note_fall(play: Play, swing: Swing, target: int) -> None:
    if is_down(play, target):
        play.emit(Felled(swing.attacker, target, swing, rule="d20.damage"))


def _is_spent(play: Play, swing: Swing) -> bool:
    """Whether the weapon's once-a-round rider has landed already. If not, it now has."""
    so_far = play.get(swing.attacker, RidersSpent)
    weapons = so_far.weapons if so_far and so_far.time == play.time else ()
    if swing.weapon.name not in weapons:
        play.set(swing.attacker, RidersSpent(play.time, (*weapons, swing.weapon.name)))
    return swing.weapon.name in weapons


def _ride(play: Play, swing: Swing, target: int, rider: Rider, stopped_by: str | None) -> None:
    if stopped_by:
        report(play, play.ask(RiderAlone(swing, target, rider, stopped_by)).rulings)
    if not (stopped_by and rider.vector == "wound") and not (rider.once_a_round and _is_spent(play, swing)):
        attacker, descriptors = swing.attacker, frozenset(rider.descriptors)
        dc = (
            ability_dc(play, attacker, rider.dc_ability, rider.dc)
            if rider.dc_ability
            else fixed_dc(rider.dc, "d20.saves")
        )
        delivery = Delivery(attacker, swing.weapon.name, rider.kind, save=rider.save, dc=dc, descriptors=descriptors)
        affect(play, target, (rider.effect,), replace(delivery, rides=True))
