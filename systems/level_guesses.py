"""What a creature's last level must have given it, where nobody wrote it down."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from ..components.base import Trait
from ..components.body import Abilities, Feat, HitDice, Level, Saves, SneakAttack
from ..components.magic import Power
from ..components.psionics import Manifester
from ..components.turning import Turning
from ..engine.play import Play
from .ability_loss import ABILITIES
from .aiming import lowest_caster_level
from .figures import total_hit_dice
from .traits import held_by

Progression = Callable[[int], int]

_ATTACKS: tuple[Progression, ...] = (lambda level: level, lambda level: level * 3 // 4, lambda level: level // 2)
_SAVES: tuple[Progression, ...] = (lambda level: 2 + level // 2, lambda level: level // 3)
_ROGUE_FEATURES = {"evasion": 2, "uncanny dodge": 4}
_LEVELS_PER_INCREASE = 4


def _step(value: int, level: int, progressions: tuple[Progression, ...]) -> int:
    """The last step of the progression that leads to this value. For a mix of them, an even share."""
    for progression in progressions:
        if progression(level) == value:
            return value - progression(level - 1)
    return max(0, value - round(value * (level - 1) / level))


def _features(play: Play, creature: int) -> Iterator[tuple[Trait, Trait | None]]:
    """Each trait that the level brought, with the one that it replaced."""
    own = [entry.trait for entry in held_by(play, creature) if entry.granted_by is None and not entry.trait.duration]
    rogue = max((trait.rogue_level for trait in own if isinstance(trait, SneakAttack)), default=0)
    for trait in own:
        if isinstance(trait, SneakAttack):
            yield trait, replace(trait, rogue_level=trait.rogue_level - 1) if trait.rogue_level > 1 else None
        elif isinstance(trait, Feat) and _ROGUE_FEATURES.get(trait.name) == rogue:
            yield trait, None
        elif isinstance(trait, Turning | Manifester) and not getattr(trait, "innate", False):
            yield trait, replace(trait, level=trait.level - 1) if trait.level > 1 else None
        elif isinstance(trait, Power) and trait.kind == "spell" and not trait.psionic_class and not rogue:
            came_with_it = trait.caster_level <= lowest_caster_level(trait.spell)
            yield trait, None if came_with_it else replace(trait, caster_level=trait.caster_level - 1)


def guess_last_level(play: Play, creature: int) -> Level:
    dice, level, scores = play.need(creature, HitDice), total_hit_dice(play, creature), play.need(creature, Abilities)
    best = max(ABILITIES, key=lambda ability: getattr(scores, ability) or 0)
    skills = sorted((skill for skill in dice.skill_ranks if skill[1]), key=lambda skill: -skill[1])
    # The first level gives four times the points of any other.
    points = -(-sum(ranks for _, ranks in skills) // (level + 3))
    features = list(_features(play, creature)) if dice.class_levels else []
    saves = dice.base_saves
    return Level(
        hp=dice.hp // level,
        base_attack=_step(dice.base_attack, level, _ATTACKS),
        base_saves=Saves(*(_step(save, level, _SAVES) for save in (saves.fort, saves.ref, saves.will))),
        ability=best if level % _LEVELS_PER_INCREASE == 0 and getattr(scores, best) else None,
        skill_ranks=tuple((skill, 1) for skill, _ in skills[:points]),
        traits=tuple(trait for trait, _ in features),
        replaces=tuple(former for _, former in features if former),
        hit_die="class" if dice.class_levels else "racial",
    )
