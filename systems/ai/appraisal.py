"""A quick average for each way of hurting a foe. It ranks them; `Encounter.odds` gives the exact figures."""

from collections.abc import Iterator

from msgspec.structs import replace

from ...components.effects import Damage
from ...components.magic import Power
from ...components.turns import Action
from ...engine.dice import Dice
from ...engine.play import Play
from ..actions import Attack, Cast, FullAttack
from ..aiming import aim_spell
from ..areas import inside
from ..attacks import choose_weapon, routine
from ..checks import face_needed
from ..conditions import is_down
from ..economy import actions_left, is_legal
from ..effects import damage_dice_of
from ..opportunity import threateners
from ..questions import Harm, Swing
from ..space import are_allies, space
from ..strikes import damage_dice, damage_of, figures
from ..weapons import arms

_AFTER_SAVES = {None: 1.0, "half": 0.75, "negates": 0.5}


def best_attack(belief: Play, actor: int, foe: int) -> Action | None:
    ways = [*_blows(belief, actor, foe), *_spells(belief, actor, foe)]
    return max(ways, key=lambda way: way[0])[1] if ways else None


def _mean(dice: Dice) -> float:
    return (dice.lowest + dice.highest) / 2


def _average(belief: Play, swing: Swing, foe: int) -> float:
    swing = replace(swing, target=foe)
    known = figures(belief, swing)
    hits = (21 - face_needed(known.bonus.value, known.ac.value if known.ac else 0)) / 20
    dice = damage_dice(damage_of(belief, swing, foe, known))
    amounts = (dice.lowest, round(_mean(dice)), dice.highest)
    harms = (Harm(foe, max(1, amount), "weapon", swing.attacker, swing, swing.nonlethal) for amount in amounts)
    return hits * (1 - known.miss.percent / 100) * sum(belief.ask(harm).amount for harm in harms) / len(amounts)


def _blows(belief: Play, actor: int, foe: int) -> Iterator[tuple[float, Action]]:
    in_full = "full-round" in actions_left(belief, actor)
    for name in dict.fromkeys(armed.weapon.name for armed in arms(belief, actor)):
        single, full = Attack(actor, foe, weapon=name), FullAttack(actor, foe, weapon=name)
        if is_legal(belief, single):
            swings = routine(belief, full, *choose_weapon(belief, full, space(belief, foe)))
            swings = swings if in_full else swings[:1]
            yield sum(_average(belief, swing, foe) for swing in swings), full if len(swings) > 1 else single


def _spells(belief: Play, actor: int, foe: int) -> Iterator[tuple[float, Action]]:
    for power in belief.traits(actor, Power):
        spell, level = power.spell, power.caster_level
        damage = sum(_mean(damage_dice_of(effect, level)) for effect in spell.effects if isinstance(effect, Damage))
        if not damage:
            continue
        cast = Cast(actor, spell.name, foe, defensively=bool(threateners(belief, actor)))
        if not is_legal(belief, cast):
            continue
        aimed = aim_spell(belief, cast, spell, level)
        struck = inside(belief, aimed.template) if aimed.template else aimed.targets
        if foe in struck and not any(are_allies(belief, actor, creature) for creature in struck):
            standing = sum(not is_down(belief, creature) for creature in struck)
            yield damage * standing * _AFTER_SAVES[spell.save and spell.on_save], cast
