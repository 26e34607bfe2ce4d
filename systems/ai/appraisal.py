"""A quick average for each way of hurting a foe. It ranks them; `Encounter.odds` gives the exact figures."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from ...components.effects import Damage
from ...components.items import Item, Weapon
from ...components.magic import Power, Spell
from ...components.turns import Action
from ...engine.dice import Dice
from ...engine.play import Play
from ..actions import Attack, Cast, FullAttack, UseItem, Wield
from ..aiming import aim_spell
from ..areas import inside
from ..attacks import choose_weapon, routine
from ..checks import face_needed
from ..conditions import is_down
from ..economy import actions_left, is_legal
from ..effects import damage_dice_of
from ..inventory import carried
from ..opportunity import threateners
from ..questions import Harm, Swing
from ..space import are_allies, space
from ..strikes import Figures, damage_dice, damage_of, figures
from ..weapons import arms, is_melee

_AFTER_SAVES = {None: 1.0, "half": 0.75, "negates": 0.5}


def best_attack(belief: Play, actor: int, foe: int) -> tuple[float, Action] | None:
    """With its average damage. Wands and scrolls are saved for when nothing else would hurt."""
    powers = (
        (power.spell, power.caster_level, Cast(actor, power.spell.name, foe)) for power in belief.traits(actor, Power)
    )
    ways = [*_blows(belief, actor, foe), *_spells(belief, actor, foe, powers)]
    if ways and not any(average for average, _ in ways):
        items = ((entity, belief.need(entity, Item)) for entity in carried(belief, actor))
        stored = ((item.spell, item.caster_level, UseItem(actor, entity, foe)) for entity, item in items if item.spell)
        ways += _spells(belief, actor, foe, stored)
    return max(ways, key=lambda way: way[0], default=None)


def can_hurt(belief: Play, actor: int, foe: int) -> bool:
    """Whether a weapon at hand would do it any harm, once in reach."""
    return any(_bite(belief, actor, armed.weapon, foe) for armed in arms(belief, actor))


def better_weapon(belief: Play, actor: int, foe: int) -> Action | None:
    """Draw the carried melee weapon that would hurt it most, if any would."""
    weapons = ((belief.need(item, Item).weapon, item) for item in carried(belief, actor))
    ways = ((_bite(belief, actor, weapon, foe), item) for weapon, item in weapons if weapon and is_melee(weapon))
    harm, item = max(ways, default=(0, 0))
    return Wield(actor, item) if harm else None


def _bite(belief: Play, actor: int, weapon: Weapon, foe: int) -> float:
    swing = Swing(actor, foe, weapon, weapon.ranged == "projectile")
    return _harm(belief, swing, foe, figures(belief, swing))


def _mean(dice: Dice) -> float:
    return (dice.lowest + dice.highest) / 2


def _average(belief: Play, swing: Swing, foe: int) -> float:
    swing = replace(swing, target=foe)
    known = figures(belief, swing)
    hits = (21 - face_needed(known.bonus.value, known.ac.value if known.ac else 0)) / 20
    return hits * (1 - known.miss.percent / 100) * _harm(belief, swing, foe, known)


def _harm(belief: Play, swing: Swing, foe: int, known: Figures) -> float:
    dice = damage_dice(damage_of(belief, swing, foe, known))
    amounts = (dice.lowest, round(_mean(dice)), dice.highest)
    harms = (Harm(foe, max(1, amount), "weapon", swing.attacker, swing, swing.nonlethal) for amount in amounts)
    return sum(belief.ask(harm).amount for harm in harms) / len(amounts)


def _blows(belief: Play, actor: int, foe: int) -> Iterator[tuple[float, Action]]:
    in_full = "full-round" in actions_left(belief, actor)
    for name in dict.fromkeys(armed.weapon.name for armed in arms(belief, actor)):
        single, full = Attack(actor, foe, weapon=name), FullAttack(actor, foe, weapon=name)
        if is_legal(belief, single):
            swings = routine(belief, full, *choose_weapon(belief, full, space(belief, foe)))
            swings = swings if in_full else swings[:1]
            yield sum(_average(belief, swing, foe) for swing in swings), full if len(swings) > 1 else single


def _spells(
    belief: Play, actor: int, foe: int, ways: Iterable[tuple[Spell, int, Cast | UseItem]]
) -> Iterator[tuple[float, Action]]:
    for spell, level, action in ways:
        damage = sum(_mean(damage_dice_of(effect, level)) for effect in spell.effects if isinstance(effect, Damage))
        if not damage:
            continue
        cast = replace(action, defensively=bool(threateners(belief, actor)))
        if not is_legal(belief, cast):
            continue
        aimed = aim_spell(belief, cast, spell, level)
        struck = inside(belief, aimed.template) if aimed.template else aimed.targets
        if foe in struck and not any(are_allies(belief, actor, creature) for creature in struck):
            standing = sum(not is_down(belief, creature) for creature in struck)
            yield damage * standing * _AFTER_SAVES[spell.save and spell.on_save], cast
