"""A quick average for each way of hurting a foe. It ranks them; `Encounter.odds` gives the exact figures."""

from collections.abc import Iterator

from msgspec.structs import replace

from ...components.items import Item, Weapon
from ...components.turns import Action
from ...engine.geometry.walking import STEPS
from ...engine.play import Play
from ..actions import Attack, FiveFootStep, FullAttack, Wield
from ..attacks import choose_weapon, routine
from ..checks import face_needed
from ..economy import actions_left, is_legal
from ..inventory import carried
from ..questions import Harm, Swing
from ..space import space
from ..strikes import Figures, damage_dice, damage_of, figures
from ..weapons import arms, can_reach, is_melee, obstacle_to
from .worth import mean


def best_attack(belief: Play, actor: int, foe: int) -> tuple[float, Action] | None:
    """With its average damage."""
    return max(_blows(belief, actor, foe), key=lambda way: way[0], default=None)


def can_hurt(belief: Play, actor: int, foe: int) -> bool:
    """Whether a weapon at hand would do it any harm, once in reach."""
    return any(_bite(belief, actor, armed.weapon, foe) for armed in arms(belief, actor))


def best_blow(belief: Play, actor: int, foe: int) -> float:
    """The average of its best single melee attack, once in reach."""
    weapons = (armed.weapon for armed in arms(belief, actor) if is_melee(armed.weapon))
    return max((_average(belief, Swing(actor, foe, weapon), foe) for weapon in weapons), default=0)


def better_weapon(belief: Play, actor: int, foe: int) -> Action | None:
    """Draw the carried melee weapon that would hurt it most, if any would."""
    weapons = ((belief.need(item, Item).weapon, item) for item in carried(belief, actor))
    ways = ((_bite(belief, actor, weapon, foe), item) for weapon, item in weapons if weapon and is_melee(weapon))
    harm, item = max(ways, default=(0, 0))
    return Wield(actor, item) if harm else None


def _bite(belief: Play, actor: int, weapon: Weapon, foe: int) -> float:
    swing = Swing(actor, foe, weapon, weapon.ranged == "projectile")
    return _harm(belief, swing, foe, figures(belief, swing))


def chance_to_hit(known: Figures) -> float:
    hits = (21 - face_needed(known.bonus.value, known.ac.value if known.ac else 0)) / 20
    return hits * (1 - known.miss.percent / 100)


def _average(belief: Play, swing: Swing, foe: int) -> float:
    swing = replace(swing, target=foe)
    known = figures(belief, swing)
    return chance_to_hit(known) * _harm(belief, swing, foe, known)


def _harm(belief: Play, swing: Swing, foe: int, known: Figures) -> float:
    dice = damage_dice(damage_of(belief, swing, foe, known))
    amounts = (dice.lowest, round(mean(dice)), dice.highest)
    harms = (Harm(foe, max(1, amount), "weapon", swing.attacker, swing, swing.nonlethal) for amount in amounts)
    return sum(belief.ask(harm).amount for harm in harms) / len(amounts)


def _routine(belief: Play, full: FullAttack, foe: int) -> list[Swing]:
    return routine(belief, full, *choose_weapon(belief, full, space(belief, foe)))


def _lands(belief: Play, swing: Swing, foe: int) -> bool:
    return obstacle_to(belief, swing.attacker, swing.weapon, swing.ranged, space(belief, foe)) is None


def steps_in(belief: Play, attack: Action | None) -> Iterator[Action]:
    """The 5-foot steps, legal or not, that would bring all of a full attack to bear where only a part reaches."""
    if not isinstance(attack, Attack | FullAttack) or attack.target is None:
        return
    actor, foe = attack.actor, attack.target
    swings = _routine(belief, FullAttack(actor, foe, weapon=attack.weapon), foe)
    if "full-round" in actions_left(belief, actor) and not all(_lands(belief, swing, foe) for swing in swings):
        (x, y, z), side = space(belief, actor)
        for to in ((x + dx, y + dy, z) for dx, dy in STEPS):
            if all(can_reach(belief, actor, swing.weapon, (to, side), space(belief, foe)) for swing in swings):
                yield FiveFootStep(actor, to)


def _blows(belief: Play, actor: int, foe: int) -> Iterator[tuple[float, Action]]:
    in_full = "full-round" in actions_left(belief, actor)
    for name in dict.fromkeys(armed.weapon.name for armed in arms(belief, actor)):
        single, full = Attack(actor, foe, weapon=name), FullAttack(actor, foe, weapon=name)
        if is_legal(belief, single):
            swings = [swing for swing in _routine(belief, full, foe) if _lands(belief, swing, foe)]
            swings = swings if in_full else swings[:1]
            yield sum(_average(belief, swing, foe) for swing in swings), full if len(swings) > 1 else single
