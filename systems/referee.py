"""What the host or a game master does to a fight, outside any creature's turn."""

from typing import ClassVar

from msgspec.structs import replace

from ..components.base import AnyComponent, Bookkeeping, Count, Held, Kind, Positive, Squares, Trait, Traits, type_name
from ..components.body import CREATURE_PARTS, Body, Identity, Position, Side, Squeezing
from ..components.items import Item, Lying, Weapon
from ..components.knowledge import Recognized
from ..components.magic import Aim, Spell, Zone
from ..components.surroundings import Environment
from ..components.turns import Action, Command, ForcedDice
from ..components.wards import WinkedOut
from ..components.words import DiceText
from ..engine.events import Event
from ..engine.geometry import flags_at
from ..engine.geometry.features import MOVEMENT
from ..engine.play import Play, Step
from ..engine.plugin import Plugin
from ..engine.world import TABLE
from ..errors import IllegalActionError, InvalidValueError
from .absence import see_off
from .actions import Place
from .aiming import Aimed, cut_to_fit, is_placed, missile_count, sized
from .areas import place
from .attacks import on_map
from .checks import fixed_dc
from .economy import carry_out
from .footing import fit_in, obstruction
from .health import deal, heal
from .inventory import State, give
from .map_edits import edit_map
from .objectives import conclude
from .powers import in_variant, item_dc
from .questions import Harm, Swing
from .space import position, space
from .spells import delivery_of, let_go
from .traits import attach, detach, held_by
from .turns import resume

plugin = Plugin("referee")

RULE = "effect.from-actions"
_ESSENTIAL = frozenset(type_name(kind.__name__) for kind in CREATURE_PARTS)
_RESERVED = (Bookkeeping, Traits, Squeezing, Environment, Recognized, WinkedOut)


class Add(Command, frozen=True):
    creature: int
    component: AnyComponent


class Remove(Command, frozen=True):
    """Take away one instance, or every component of the class called `kind`."""

    creature: int
    kind: str
    instance: AnyComponent | None = None


class Give(Command, frozen=True):
    creature: int
    item: Item
    state: State = "stowed"


class Lay(Command, frozen=True):
    """Put a new item on the floor."""

    item: Item
    at: Place


class Wound(Command, frozen=True):
    """The damage of a blow that is taken to have hit."""

    attacker: int
    target: int
    dice: DiceText
    weapon: Weapon
    nonlethal: bool = False


class Apply(Command, frozen=True):
    """A spell with no caster, on a creature or over an area."""

    spell: Spell
    target: int | None = None
    aim: Aim = Aim()
    caster_level: Positive = 1
    dc: Count | None = None
    kind: Kind | None = "spell"
    """None for the referee's own word, which nothing turns aside for being magical or not."""
    variant: str | None = None


class Restore(Command, frozen=True):
    """Give back hit points, to the undead too."""

    creature: int
    dice: DiceText


class EditMap(Command, frozen=True):
    cells: tuple[tuple[tuple[int, int], str], ...] = ()
    doors: tuple[tuple[int, bool], ...] = ()
    lights: tuple[tuple[tuple[int, int], Squares], ...] = ()


class SetEnvironment(Command, frozen=True):
    environment: Environment


class ForceDice(Command, frozen=True):
    faces: tuple[Positive | None, ...]


class Edited(Event, frozen=True):
    """The referee changed something by hand. `changes` says what."""

    creature: int | None
    what: str

    audience: ClassVar = "referee"


def agenda(command: Command) -> list[Step]:
    """The steps that a command starts with."""
    closing = (see_off, conclude) if isinstance(command, Action) else (see_off, resume, conclude)
    return [Step(carry_out, (command,)), *(Step(rule, ()) for rule in closing)]


def _record(play: Play, creature: int | None, what: str) -> None:
    with play.because(play.emit(Edited(creature, what, rule=RULE))):
        play.settle()


@plugin.resolves(Add)
def add(play: Play, command: Add) -> None:
    creature, part = command.creature, command.component
    play.need(creature, Identity)
    if isinstance(part, _RESERVED) and not isinstance(part, Position | Side):
        raise InvalidValueError(f"the rules keep {type(part).__name__} for themselves; it cannot be added")
    if isinstance(part, Zone):
        place(play, part.area, part.aim, None if part.area.shape == "emanation" else space(play, creature))
    if isinstance(part, Trait):
        attach(play, creature, part)
        return
    play.set(creature, part)
    if isinstance(part, Position | Body):
        if error := obstruction(play, creature, on_map(play, position(play, creature))):
            raise error
        fit_in(play, creature)
    _record(play, creature, type_name(type(part).__name__))


@plugin.resolves(Remove)
def remove(play: Play, command: Remove) -> None:
    creature = command.creature
    name = play.need(creature, Identity).name

    def matches(part: object) -> bool:
        return type_name(type(part).__name__) == command.kind and command.instance in (None, part)

    keys = [entry.key for entry in held_by(play, creature) if matches(entry.trait)]
    plain = [part for part in play.rows[creature].stored() if matches(part)]
    if command.kind in _ESSENTIAL or any(isinstance(part, Bookkeeping | Traits) for part in plain):
        raise InvalidValueError(f"a creature cannot do without its {command.kind}; add a new one, or despawn it")
    if not keys and not plain:
        raise InvalidValueError(f"{name} has no {command.instance or command.kind} to remove")

    def is_picked(entry: Held) -> bool:
        return entry.key in (keys if command.instance is None else keys[-1:])

    detach(play, creature, is_picked)
    for part in plain:
        play.clear(creature, type(part))
        _record(play, creature, command.kind)


@plugin.resolves(Give)
def hand_over(play: Play, command: Give) -> None:
    play.need(command.creature, Identity)
    give(play, command.creature, command.item, command.state)
    _record(play, command.creature, "inventory")


@plugin.resolves(Lay)
def lay(play: Play, command: Lay) -> None:
    x, y, _ = on_map(play, command.at)
    if flags_at(play.grid, (x, y)) & MOVEMENT:
        raise IllegalActionError("d20.space-and-reach", "no-room", creature=command.item.name, at=(x, y))
    item = play.create()
    play.set(item, command.item)
    play.set(item, Lying(x, y))
    _record(play, None, "inventory")


@plugin.resolves(Wound)
def wound(play: Play, command: Wound) -> None:
    attacker, target, weapon = command.attacker, command.target, command.weapon
    play.need(attacker, Identity)
    nonlethal = command.nonlethal or "nonlethal" in weapon.qualities
    swing = Swing(attacker, target, weapon, weapon.ranged == "projectile", nonlethal=nonlethal)
    roll = play.roll(attacker, command.dice)
    deal(
        play, Harm(target, max(0, roll.total), "weapon", attacker, swing, nonlethal, roll=roll if roll.faces else None)
    )


@plugin.resolves(Apply)
def apply(play: Play, command: Apply) -> None:
    spell, level = in_variant(command.spell, command.variant), command.caster_level
    target, aim = command.target, command.aim
    dc = item_dc(spell) if command.dc is None else fixed_dc(command.dc, "d20.save-dcs")
    delivery = replace(delivery_of(spell, None, command.kind or "ex", level, dc), rides=command.kind is None)
    if target is not None:
        play.need(target, Identity)
    if spell.area and (aim != Aim() or spell.lingers or target is None):
        source = None if target is None or spell.area.shape == "emanation" else space(play, target)
        template = place(play, sized(spell.area, level), aim, source)
        if spell.area.shape == "wall":
            template = cut_to_fit(play, template)
        aimed = Aimed((target,) if target else (), template, [])
    elif aim.at is not None and (is_placed(spell) or spell.on_squares):
        aimed = Aimed((), None, [], on_map(play, aim.at))
    elif target is None:
        raise IllegalActionError("effect.single-target-default", "needs-target", name=spell.name)
    else:
        aimed = Aimed((target,) * missile_count(spell, level), None, [])
    let_go(play, spell, delivery, aimed)


@plugin.resolves(Restore)
def restore(play: Play, command: Restore) -> None:
    play.need(command.creature, Identity)
    roll = play.roll(command.creature, command.dice)
    heal(play, command.creature, max(0, roll.total), roll=roll if roll.faces else None)


@plugin.resolves(EditMap)
def redraw(play: Play, command: EditMap) -> None:
    if (trapped := edit_map(play, dict(command.cells), dict(command.doors), dict(command.lights))) is not None:
        raise IllegalActionError("d20.space-and-reach", "no-room", creature=trapped, at=position(play, trapped)[:2])
    _record(play, None, "map")


@plugin.resolves(SetEnvironment)
def change_the_weather(play: Play, command: SetEnvironment) -> None:
    play.set(TABLE, command.environment)
    _record(play, None, "environment")


@plugin.resolves(ForceDice)
def force_dice(play: Play, command: ForceDice) -> None:
    play.set(TABLE, ForcedDice(command.faces))
    _record(play, None, "dice")
