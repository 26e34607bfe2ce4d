"""What a spell does, in a line, read from its own data."""

from collections.abc import Iterable, Iterator

from ...components.base import Effect, type_name
from ...components.body import Modifier
from ...components.effects import Damage, Grant, Heal, Inflict
from ...components.magic import Spell
from ...formats.messages import capitalized
from ...systems.aiming import most_targets, range_of
from ...systems.effects import damage_dice_of
from .words import Words


def summary(say: Words, spell: Spell, level: int) -> str:
    effects = (_effect(say, effect, level) for effect in _flattened((*spell.effects, *spell.hazards)))
    parts = dict.fromkeys(filter(None, (*effects, *_aim(say, spell, level), _save(say, spell))))
    return capitalized(" · ".join(parts))


def shape_of(say: Words, spell: Spell, level: int) -> str:
    """Empty for a wall, which is as long as it is drawn."""
    if (area := spell.area) is None or area.shape == "wall":
        return ""
    return say(f"shape.{area.shape}", length=say.length(area.size * (level if area.per_level else 1)))


def _flattened(parts: Iterable[object]) -> Iterator[Effect]:
    """With those inside hazards, further saves and the like."""
    for part in parts:
        if isinstance(part, Effect):
            yield part
        yield from _flattened(getattr(part, "effects", ()))


def _aim(say: Words, spell: Spell, level: int) -> Iterator[str]:
    yield shape_of(say, spell, level)
    if (most := most_targets(spell, level)) > 1:
        yield say("note.missiles" if spell.missiles else "note.targets", count=most)
    if spell.area is None and spell.range in ("personal", "touch"):
        yield say(f"note.{spell.range}")
    elif spell.area is None or spell.area.shape in ("emanation", "wall"):
        yield say("note.ray" if spell.ray else "note.range", length=say.length(range_of(spell, level)))


def _save(say: Words, spell: Spell) -> str:
    if spell.save is None or spell.harmless:
        return ""
    return say(f"note.{'partial' if spell.if_saved else spell.on_save}", save=say.label(spell.save))


def _effect(say: Words, effect: Effect, level: int) -> str:
    match effect:
        case Damage():
            kind = "" if effect.damage_type == "untyped" else f" ({say.name(effect.damage_type)})"
            return say("note.damage", dice=damage_dice_of(effect, level)) + kind
        case Heal():
            bonus = min(level, effect.plus_level_up_to)
            return say("note.heals", dice=f"{effect.dice}+{bonus}" if bonus else effect.dice)
        case Inflict():
            return say.name(effect.condition)
        case Grant(trait=Modifier() as bonus):
            at_least = say("note.growing", bonus=f"{bonus.value:+}") if effect.grows else f"{bonus.value:+}"
            return f"{say.name(bonus.stat)} {at_least}"
        case Grant(trait=trait):
            return say.name(getattr(trait, "name", None) or type_name(type(trait).__name__).replace("-", " "))
    return ""
