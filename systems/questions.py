"""What the core asks and topics answer. A rule adds to a question's fields; it never rolls or writes."""

from dataclasses import dataclass, field
from typing import NamedTuple, get_args

from msgspec import Struct

from ..components.base import Held, Kind, Trait
from ..components.defenses import DamageReduction
from ..components.items import Rider, Weapon
from ..components.turns import Action
from ..components.words import Awareness
from ..engine.dice import Dice, Roll
from ..engine.events import Event
from ..engine.geometry import Cube
from ..engine.modifiers import Term
from .trace import Ruled


class Swing(Struct, frozen=True):
    """One attack about to be rolled. `target` is None for a blow at an empty square."""

    attacker: int
    target: int | None
    weapon: Weapon
    ranged: bool = False
    at: Cube | None = None
    """The square named, if the attacker named one rather than a creature."""
    terms: tuple[Term, ...] = ()
    """What its place in the routine does to the attack roll."""
    off_hand: bool = False
    nonlethal: bool = False
    opportunity: str | None = None
    """What provoked it, if it is an attack of opportunity."""
    ammunition: int | None = None


@dataclass(slots=True)
class Question:
    rulings: list[Event] = field(default_factory=list, kw_only=True)
    """Goes into the trace if the answer is acted on."""

    def note(self, rule: str, creature: int | None, other: int | None = None, value: int | None = None) -> None:
        self.rulings.append(Ruled(creature, other, value, rule=rule))

    def overrule(self, rule: str, by: str, creature: int, other: int | None = None) -> None:
        """Note that `rule` was weighed, and did not apply because of `by`."""
        self.rulings.append(Ruled(creature, other, overruled_by=by, rule=rule))


@dataclass(slots=True)
class Suppression:
    """Is this trait held off? Set `rule` to the id of the rule that does it."""

    bearer: int
    trait: Trait
    rule: str | None = None


@dataclass(slots=True)
class OwnSuppression:
    """The same, for a rule that reads only the bearer's own components. It is asked only when those change."""

    bearer: int
    trait: Trait
    held: Held
    rule: str | None = None
    residue: Trait | None = None
    """What is left of it meanwhile. A rule that leaves nothing has the last word."""

    def hold_off(self, rule: str, residue: Trait | None = None) -> None:
        if self.rule is None or (self.residue is not None and residue is None):
            self.rule, self.residue = rule, residue


@dataclass(slots=True)
class Able:
    """Can it "strike", "threaten", "run", "budge", "handle" things, "speak", "use items" or "use components"?

    One that cannot "walk on" halts a move that is under way.
    The answer is cached: read only its own components.
    """

    creature: int
    act: str
    forbidden_by: str | None = None


@dataclass(slots=True)
class StandingArmor:
    """Its armor class against anyone. The answer is cached: read only its own components."""

    creature: int
    terms: list[Term]
    unencumbered: bool = False
    """Whether its armor leaves its Dexterity uncapped."""


@dataclass(slots=True)
class Pace:
    """Its speed by "land", "fly" and so on, before conditions. The answer is cached: read only its own components."""

    creature: int
    mode: str
    terms: list[Term]


@dataclass(slots=True)
class WeaponDice:
    """What dice does a weapon roll in its hands? The answer is cached: read only its own components."""

    creature: int
    dice: Dice


@dataclass(slots=True)
class Standing:
    """What else changes one statistic? The answer is cached, and conditions may rest on it: read only components."""

    creature: int
    stat: str
    terms: list[Term] = field(default_factory=list)


@dataclass(slots=True)
class EffectiveLevel(Question):
    """The level that counts in a roll or a formula, such as a caster level."""

    creature: int
    level: int


@dataclass(slots=True)
class Paused:
    """Does this timer stand still? Set `rule` if so. Read only the bearer's own components."""

    bearer: int
    timer: Trait
    rule: str | None = None


@dataclass(slots=True)
class MayAct:
    """Raise an `IllegalActionError` to forbid an action, before anything is paid for it."""

    action: Action


@dataclass(slots=True)
class Restless:
    """As a round of roguelike turns ends: who must have a turn, even if the host gave them none?"""

    creatures: set[int]


@dataclass(slots=True)
class Upkeep:
    """Does something happen to it on each of its turns? It is asked when its health, traits or conditions change."""

    creature: int
    needed: bool = False


@dataclass(slots=True)
class MayReact:
    """May it take an attack of opportunity on this creature?"""

    creature: int
    target: int
    forbidden_by: str | None = None


@dataclass(slots=True)
class Reductions:
    """What damage reduction has it, besides that of its traits?"""

    creature: int
    reductions: list[DamageReduction]


@dataclass(slots=True)
class ConditionsHeld:
    """Which conditions has it, and under which rule each? The answer is cached: read only its own components."""

    creature: int
    rules: dict[str, str] = field(default_factory=dict)


@dataclass(slots=True)
class Immune:
    """Is it immune to an energy, a condition, "critical hits", "flanking" or "nonlethal"? Set `rule` if so."""

    creature: int
    to: str
    source: int | None = None
    rule: str | None = None


@dataclass(slots=True)
class CanAffect(Question):
    """Can something with these descriptors pass from one to the other?

    "touch" is any bodily contact, "hold" a grip or a shove, and "room" merely being in each other's way. "mundane" is
    an effect with no magic in it. "material" marks an area on the Material Plane that has no creature behind it.
    """

    source: int | None
    target: int
    descriptors: frozenset[str]
    forbidden_by: str | None = None


class Obscured(NamedTuple):
    rule: str
    miss_chance: int
    total: bool = False
    ambient: bool = False
    """It comes from the surroundings, such as fog."""
    absent: bool = False
    """The target is not merely hidden: it has left the observer's world."""


@dataclass(slots=True)
class Sight(Question):
    """How well does one see the other? With `eyes_open`, whatever its stance; with `eyes_only`, without blindsight."""

    observer: int
    target: int
    eyes_open: bool = False
    eyes_only: bool = False
    obscured: list[Obscured] = field(default_factory=list)
    without_eyes: bool = False
    """Whether it is blindsight that shows the target."""

    def hide(self, rule: str, miss_chance: int = 50, *, ambient: bool = False, absent: bool = False) -> None:
        self.obscured.append(Obscured(rule, miss_chance, True, ambient, absent))

    def blur(self, rule: str, miss_chance: int = 20, *, ambient: bool = False) -> None:
        self.obscured.append(Obscured(rule, miss_chance, False, ambient))

    @property
    def hidden_by(self) -> list[str]:
        return [veil.rule for veil in self.obscured if veil.total] if self.obscured else []

    @property
    def miss_chance(self) -> int:
        return max((veil.miss_chance for veil in self.obscured), default=0)


@dataclass(slots=True)
class Sensing(Question):
    """What do its other senses tell, with no check, of a creature that it does not see?"""

    observer: int
    target: int
    sight: Sight
    level: Awareness = "unaware"
    rule: str | None = None

    def find(self, level: Awareness, rule: str) -> None:
        levels = get_args(Awareness)
        if levels.index(level) > levels.index(self.level):
            self.level, self.rule = level, rule


@dataclass(slots=True)
class Imperceptible:
    """Is the target beyond "hearing", "smell", "vibration", "blindsense", "blindsight", "divination" or "tracks"?"""

    observer: int
    target: int
    sense: str
    rule: str | None = None


@dataclass(slots=True)
class AttackBonus(Question):
    swing: Swing
    terms: list[Term]


@dataclass(slots=True)
class ArmorClass(Question):
    swing: Swing
    target: int
    terms: list[Term]
    touch: bool = False
    dex_denied_by: list[str] = field(default_factory=list)


@dataclass(slots=True)
class MissChance(Question):
    """The blow fails only if each of `rolls` rolls comes under `percent`."""

    swing: Swing
    percent: int
    rolls: int = 1
    rolls_counted: int | None = None
    """Set where the later rolls are thrown only for show."""


@dataclass(slots=True)
class Counting:
    """What does a blow count as, against damage reduction? Each quality goes with the rule that says so."""

    swing: Swing
    qualities: dict[str, str]


@dataclass(slots=True)
class RiderAlone(Question):
    """What is there to say of a rider whose blow the rule `stopped_by` has brought to nothing?"""

    swing: Swing
    target: int
    rider: Rider
    stopped_by: str


@dataclass(slots=True)
class ExtraAttacks:
    """What gives it one more attack at its full bonus, in a full attack? Several such give no more than one."""

    creature: int
    sources: list[str] = field(default_factory=list)


@dataclass(slots=True)
class DeadMagic:
    """Does magic fail in this cube, or for this creature? Set `rule` if so."""

    where: Cube | int
    descriptors: frozenset[str] = frozenset()
    rule: str | None = None


@dataclass(slots=True)
class DamageBonus(Question):
    """`terms` are multiplied on a critical hit; `extra` dice are not."""

    swing: Swing
    target: int
    terms: list[Term]
    flanked: bool
    dex_denied: bool
    sight: Sight
    dice: Dice
    extra: Dice = field(default_factory=Dice)


@dataclass(slots=True)
class SaveBonus(Question):
    creature: int
    save: str
    descriptors: frozenset[str]
    terms: list[Term]


@dataclass(slots=True)
class CheckBonus(Question):
    creature: int
    skill: str
    terms: list[Term]
    about: int | None = None
    """The creature that the check concerns, if any."""


@dataclass(slots=True)
class Harm(Question):
    """How much of this damage gets through? Rules change `amount`, in the order given by the constants below."""

    target: int
    amount: int
    damage_type: str
    """An energy or the like, or "weapon" for a blow."""
    source: int | None = None
    swing: Swing | None = None
    nonlethal: bool = False
    half_on: str | None = None
    """The save that halves it, if one does."""
    saved: bool = False
    stopped_by: str | None = None
    """The rule that brought it to nothing."""
    roll: Roll | None = None
    kind: Kind | None = None
    """Of an effect. None for a blow, and for damage that nothing turns aside for being magical or not."""
    ignored: tuple[int, str] | None = None
    """A chance in a hundred that none of it lands, and the rule."""
    void: bool = False
    """It passed through, so nothing that rides on it lands either."""

    INCORPOREAL = 5
    IMMUNITY = 10
    SAVE = 20
    REDUCTION = 30
    VULNERABILITY = 40
    REGENERATION = 50


@dataclass(slots=True)
class Mobility:
    """What stops it (flags of `geometry.features`), and what its body lets it do."""

    creature: int
    barriers: int
    floats: bool = False
    """It needs neither floor nor wings."""
    seeps: bool = False
    """It gets through shut doors."""
    intangible: bool = False
    """It passes through creatures, and nothing sticks to it."""
    kept_from_water_by: str | None = None
    rules: dict[str, str] = field(default_factory=dict)
    """The rule to cite for any "move", through a "solid" or "water", and for no "fall" and no "plate"."""


@dataclass(slots=True)
class Options:
    """What might it do now? Offer freely: each action is then checked."""

    actor: int
    actions: list[Action] = field(default_factory=list)
