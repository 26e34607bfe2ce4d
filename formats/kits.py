"""A creature with other spells prepared, or more in its pack."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from ..components.base import Trait
from ..components.creature import Creature
from ..components.magic import Power
from .content import Library
from .mistakes import MistakeError


def is_prepared(trait: Trait) -> bool:
    return isinstance(trait, Power) and trait.kind == "spell" and trait.uses is not None


def prepared(creature: Creature) -> list[Power]:
    return [trait for trait in creature.traits if isinstance(trait, Power) and is_prepared(trait)]


def powers_like(model: Power, spells: Iterable[str], library: Library) -> list[Power]:
    """These spells, cast as `model` is. A name is given once for each casting."""
    counts = Counter(library.spell(name) for name in spells)
    return [replace(model, spell=spell, uses=uses, dc=None) for spell, uses in counts.items()]


def with_kit(creature: Creature, spells: Iterable[str] | None, carried: Iterable[str], library: Library) -> Creature:
    """`spells` take the place of those that it has prepared, and `carried` adds to what it carries."""
    traits = creature.traits
    if spells is not None:
        if not (powers := prepared(creature)):
            raise MistakeError("prepares-no-spells", creature.name)
        traits = (*(trait for trait in traits if not is_prepared(trait)), *powers_like(powers[0], spells, library))
    return replace(creature, traits=traits, carried=(*creature.carried, *map(library.item, carried)))
