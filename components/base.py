"""What all data shares: components, traits, effects, and how long a trait lasts."""

import re
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal, TypeAlias

from msgspec import Meta, Struct

Kind: TypeAlias = Literal["ex", "sp", "su", "spell", "item"]
"""All but "ex" are magical."""
Count: TypeAlias = Annotated[int, Meta(ge=0, le=1_000_000)]
Positive: TypeAlias = Annotated[int, Meta(ge=1, le=1_000_000)]
Bonus: TypeAlias = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]
Squares: TypeAlias = Annotated[int, Meta(ge=0, le=1024)]
Percent: TypeAlias = Annotated[int, Meta(ge=0, le=100)]
Name: TypeAlias = Annotated[str, Meta(min_length=1, max_length=200)]


@lru_cache(maxsize=2048)
def type_name(class_name: str) -> str:
    """What files call a class: `DamageReduction` is "damage-reduction"."""
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "-", class_name.rpartition(".")[2]).lower()


class Record(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Frozen data. Files leave out defaults, so changing a default needs a migration."""


class Tagged(Record, frozen=True, tag_field="type", tag=type_name):
    """A record that files name in a `type` field."""


class Family:
    """A field typed with a subclass of this holds any registered class of that family, a host's included.

    msgspec hands only plain classes to its decoding hook, hence these stand-ins. Type checkers see the real bases.
    """

    __slots__ = ()


class ComponentFamily(Family):
    __slots__ = ()


class TraitFamily(Family):
    __slots__ = ()


class EffectFamily(Family):
    __slots__ = ()


class Component(Tagged, ComponentFamily, frozen=True):
    """Plain state. An entity has at most one of each class, and adding another replaces it."""

    affects_figures: ClassVar[bool] = True
    """False if no standing figure or condition rests on it, so that their cache outlives a change."""
    travels: ClassVar[bool] = True
    """Whether it goes with its creature to another encounter. It must then hold no id and no time."""


class Bookkeeping(Component, frozen=True):
    """State that the rules keep for themselves, and on which no standing figure rests."""

    affects_figures: ClassVar[bool] = False
    travels: ClassVar[bool] = False


class Duration(Record, frozen=True, kw_only=True):
    """How long a trait lasts. It ends at the first of these limits."""

    rounds: Positive | None = None
    """Counted down as each turn of its creator starts."""
    turns: Positive | None = None
    """Counted down as each turn of its bearer ends."""
    times: Name | None = None
    """Dice by which `rounds` is multiplied: 2d6 minutes is `rounds=10, times="2d6"`."""
    per_level: bool = False
    """Whether `rounds` and `turns` are multiplied by the caster level."""
    levels_each: Positive = 1
    """With `per_level`, how many caster levels count as one."""
    until: Name | None = None
    """A condition that ends it when the bearer gains it, or "attack" to end it when the bearer attacks."""
    during: Name | None = None
    """A condition that the bearer must keep."""


class Trait(Component, TraitFamily, frozen=True, kw_only=True):
    """Something that a creature has, from some source and for some time. It may have several of one class."""

    source: str = ""
    kind: Kind = "ex"
    duration: Duration | None = None

    bodily: ClassVar[bool] = False
    """Whether it belongs to a body, so that a change of shape takes it away or brings it, if it is Ex."""
    carries: ClassVar[frozenset[str]] = frozenset()
    """The descriptors of any zone that grants it."""
    secret: ClassVar[bool] = False
    """Whether it is left out of the effects on its bearer's sheet."""


class Supernatural(Trait, frozen=True, kw_only=True):
    """A trait that is Su unless it says otherwise."""

    kind: Kind = "su"


class Timer(Trait, frozen=True, kw_only=True):
    """A trait that is there to run out: the rules act on its `TimeUp`. Its clock stops while its bearer is stone."""


class Effect(Tagged, EffectFamily, frozen=True):
    """What a spell, a gaze or a blow's rider does to one creature."""


class PlaceEffect(Effect, frozen=True):
    """What a spell does once, to its area or to the square that it is cast at, whoever is there."""


if TYPE_CHECKING:
    AnyComponent: TypeAlias = Component
    AnyTrait: TypeAlias = Trait
    AnyEffect: TypeAlias = Effect
else:
    AnyComponent, AnyTrait, AnyEffect = ComponentFamily, TraitFamily, EffectFamily


class Origin(Record, frozen=True):
    """The casting that a trait comes from. All that one casting leaves is resisted and dispelled as one."""

    casting: int
    level: int
    descriptors: tuple[str, ...] = ()
    resistible: bool = False


class Held(Record, frozen=True):
    """One trait on its bearer, with its clock."""

    trait: AnyTrait
    key: int
    granted_by: int | None = None
    """The item, or the bearer of the zone, that it comes and goes with."""
    due: int | None = None
    """The round in which it ends."""
    clock: int | None = None
    """The creature at the start of whose turn it ends; None for the start of the round."""
    turns_left: int | None = None
    creator: int | None = None
    """The creature that brought it about."""
    paused: int | None = None
    """The rounds left, while its clock stands still."""
    suppressed_by: str | None = None
    """The id of the rule that holds it off."""
    residue: AnyTrait | None = None
    """What stands in for it meanwhile, such as the plain steel of a magic sword."""
    origin: Origin | None = None


class Traits(Component, frozen=True):
    """All of an entity's traits, oldest first. The newest active one of each class also stands on the entity."""

    held: tuple[Held, ...] = ()
