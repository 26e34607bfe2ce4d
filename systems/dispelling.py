"""Ending magic before its time: dispelling, disjunction, and a caster's own dismissal."""

from collections.abc import Callable, Hashable, Iterator
from typing import ClassVar

from ..components.base import Held, Origin, Timer, Traits
from ..components.body import Identity
from ..components.conditions import Condition
from ..components.items import Item, Lying
from ..components.magic import Power, SpellSlots, Zone, ZoneOwner
from ..components.spell_effects import Disjoin, Dispel, DispelPlace, Disperse
from ..components.turns import Action
from ..components.wards import Antimagic
from ..engine.events import Event
from ..engine.geometry import Cell, flags_at
from ..engine.modifiers import Term, Total, stack
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..engine.world import TABLE
from ..errors import IllegalActionError
from .antimagic import fields, is_a_field
from .areas import covered, inside, outline
from .checks import saving_throw
from .economy import begin
from .effects import Delivery, Unaffected
from .figures import total_hit_dice
from .inventory import carried, remake
from .plain_gear import plain_item
from .questions import Options
from .trace import Ruled, ruled
from .traits import detach, held_by
from .zones import all_zones

plugin = Plugin("dispelling")

RULE, DISJUNCTION = "d20.dispel", "antimagic.disjunction"


class Dismiss(Action, frozen=True):
    """End all that one's own castings of a spell have left, as a standard action."""

    spell: str


class DispelRolled(Event, frozen=True):
    """A dispel check by `creature` against the spell `name`."""

    creature: int | None
    name: str
    die: int
    bonus: Total
    dc: Total
    success: bool

    @property
    def outcome(self) -> str:
        return "success" if self.success else "failure"

    @property
    def total(self) -> int:
        return self.die + self.bonus.value


class FieldTested(Event, frozen=True):
    """The roll for a disjunction to end an antimagic field."""

    creature: int | None
    name: str
    chance: int
    roll: int

    @property
    def outcome(self) -> str:
        return "ended" if self.roll <= self.chance else "holds"


class ItemDisjoined(Event, frozen=True):
    creature: int
    name: str

    audience: ClassVar = "own side"


def dispel_check(play: Play, caster: int | None, level: int, name: str, against: int, roller: int = TABLE) -> bool:
    """`level` is the caster's, after any cap. `against` is the other spell's."""
    bonus = stack([Term(level, RULE, "caster level")])
    dc = stack([Term(11, RULE, "base"), Term(against, RULE, "caster level")])
    die = play.die(caster or roller, 20, dc.value - level)
    return play.emit(DispelRolled(caster, name, die, bonus, dc, die + level >= dc.value, rule=RULE)).success


def is_ongoing(entry: Held) -> bool:
    """Whether it is a spell at work, rather than the means to cast one, an instant's result, or a zone's loan."""
    means = isinstance(entry.trait, Power | SpellSlots | Timer) and entry.origin is None
    return entry.trait.kind in ("spell", "sp") and entry.granted_by is None and not means


def _casting_of(entry: Held) -> Hashable:
    return entry.origin.casting if entry.origin else entry.trait.source or entry.key


def _origin(play: Play, entry: Held) -> Origin:
    """What no spell made, such as a gaze's stone, goes by its maker's Hit Dice."""
    maker = entry.creator if entry.creator and play.has(entry.creator, Identity) else None
    return entry.origin or Origin(0, total_hit_dice(play, maker) if maker else 1)


def _castings(play: Play, bearer: int, counts: Callable[[Held], bool]) -> list[Held]:
    """One trait of each, the highest caster level first."""
    firsts = {_casting_of(entry): entry for entry in reversed(held_by(play, bearer)) if counts(entry)}
    return sorted(firsts.values(), key=lambda entry: (-_origin(play, entry).level, entry.key))


def end_casting(play: Play, bearer: int, entry: Held, rule: str) -> None:
    def is_of_it(other: Held) -> bool:
        return other.key == entry.key or (is_ongoing(other) and _casting_of(other) == _casting_of(entry))

    detach(play, bearer, is_of_it, rule)


def _is_proof(play: Play, entry: Held, effect: Dispel, delivery: Delivery) -> str | None:
    descriptors = _origin(play, entry).descriptors
    if is_a_field(entry.trait) or isinstance(entry.trait, Antimagic):
        return "antimagic.not-dispellable"
    if not play.ruleset.psionics_is_magic and ("psionic" in descriptors) != ("psionic" in delivery.descriptors):
        return "psionics.transparency"
    return "effect.from-actions" if "withstands dispel" in descriptors and not effect.only else None


def _try_to_end(play: Play, bearer: int, entry: Held, effect: Dispel, delivery: Delivery) -> bool:
    caster, name = delivery.source, entry.trait.source or "an effect"
    if rule := _is_proof(play, entry, effect, delivery):
        play.emit(Ruled(caster, overruled_by=rule, rule=RULE))
        return False
    level, its_own = min(delivery.level, effect.level_cap), caster is not None and entry.creator == caster
    if ended := effect.sure or its_own or dispel_check(play, caster, level, name, _origin(play, entry).level, bearer):
        end_casting(play, bearer, entry, RULE)
    return ended


@plugin.resolves(Dispel)
def dispel(play: Play, effect: Dispel, delivery: Delivery) -> None:
    def counts(entry: Held) -> bool:
        trait, marks = entry.trait, (entry.trait.source, *_origin(play, entry).descriptors)
        if effect.reverses and isinstance(trait, Condition) and trait.name == "petrified":
            return True
        lasting = is_ongoing(entry) or (effect.reverses and entry.origin is not None and entry.granted_by is None)
        if not effect.only:
            return is_ongoing(entry)
        return lasting and not set(effect.only).isdisjoint(marks) and (effect.sure or "harmless" not in marks)

    target = delivery.target
    castings = _castings(play, target, counts)
    if not castings and not effect.sure and delivery.template is None:
        play.emit(Unaffected(target, delivery.name, rule=RULE))
    for entry in castings:
        if _try_to_end(play, target, entry, effect, delivery) and effect.stops_at_one:
            return


def _cells_of(play: Play, delivery: Delivery) -> frozenset[Cell]:
    """With the walls that it lies against, since one may be what it is aimed at."""
    if delivery.template is None:
        return frozenset([delivery.at[:2]] if delivery.at else ())
    reached = covered(play, delivery.template)
    beside = {(x + dx, y + dy) for x, y in reached for dx, dy in ((0, 1), (1, 0), (0, -1), (-1, 0))}
    return reached.union(
        cell for cell in outline(play.grid, delivery.template) if cell in beside and flags_at(play.grid, cell)
    )


def _standing_spells(play: Play, delivery: Delivery) -> Iterator[tuple[int, Held]]:
    """Those that stand on their own, and that it touches."""
    cells = _cells_of(play, delivery)
    touched = [p.bearer for p in all_zones(play) if not cells.isdisjoint(covered(play, p.template))]
    for thing in play.holders(ZoneOwner):
        spot = play.get(thing, Lying)
        if thing in touched or (spot and (spot.x, spot.y) in cells):
            yield from ((thing, entry) for entry in _castings(play, thing, is_ongoing))


@plugin.resolves(DispelPlace)
def dispel_place(play: Play, effect: DispelPlace, delivery: Delivery) -> None:
    for thing, entry in list(_standing_spells(play, delivery)):
        _try_to_end(play, thing, entry, Dispel(level_cap=effect.level_cap), delivery)


@plugin.resolves(Disperse)
def disperse(play: Play, effect: Disperse, delivery: Delivery) -> None:
    for thing, entry in list(_standing_spells(play, delivery)):
        if isinstance(entry.trait, Zone) and effect.descriptor in entry.trait.descriptors:
            end_casting(play, thing, entry, delivery.rule)


@plugin.resolves(Disjoin)
def disjoin(play: Play, effect: Disjoin, delivery: Delivery) -> None:
    caster, cells = delivery.source, _cells_of(play, delivery)
    for field in (field for field in fields(play) if not cells.isdisjoint(covered(play, field.template))):
        ended, roll = play.percent(caster or field.bearer, delivery.level)
        with play.because(play.emit(FieldTested(caster, field.zone.source, delivery.level, roll, rule=DISJUNCTION))):
            if ended:
                end_casting(play, field.bearer, field.entry, DISJUNCTION)
    for thing, entry in list(_standing_spells(play, delivery)):
        if not is_a_field(entry.trait):
            end_casting(play, thing, entry, DISJUNCTION)
    for creature in inside(play, delivery.template) if delivery.template else ():
        if play.has(creature, Antimagic):
            ruled(play, DISJUNCTION, creature)
        elif creature != caster:
            detach(play, creature, lambda entry: is_ongoing(entry) and not is_a_field(entry.trait), DISJUNCTION)
            for item in carried(play, creature):
                play.then(_disjoin_item, creature, item, delivery)


def _disjoin_item(play: Play, creature: int, entity: int, delivery: Delivery) -> None:
    item = play.need(entity, Item)
    plain = plain_item(item)
    if plain != item and not saving_throw(play, creature, "will", delivery.dc, against=delivery.name).success:
        with play.because(play.emit(ItemDisjoined(creature, item.name, rule=DISJUNCTION))):
            remake(play, entity, plain)


def _dismissible(play: Play, caster: int) -> list[tuple[int, Held]]:
    own = ((bearer, e) for bearer in play.holders(Traits) for e in held_by(play, bearer) if e.creator == caster)
    return [(bearer, e) for bearer, e in own if e.origin and e.trait.kind != "ex" and e.granted_by is None]


@plugin.resolves(Dismiss)
def dismiss(play: Play, action: Dismiss) -> None:
    actor, name = action.actor, action.spell.casefold()
    ending = [(bearer, entry) for bearer, entry in _dismissible(play, actor) if entry.trait.source.casefold() == name]
    if not ending:
        raise IllegalActionError("duration.expiry", "nothing-to-dismiss", creature=actor, name=action.spell)
    with play.because(begin(play, action, "standard", "duration.expiry", about=ending[0][1].trait.source)):
        for bearer, entry in ending:
            end_casting(play, bearer, entry, "duration.expiry")


@plugin.answers(Options)
def offer(play: Play, options: Options) -> None:
    names = dict.fromkeys(entry.trait.source for _, entry in _dismissible(play, options.actor))
    options.actions += [Dismiss(options.actor, name) for name in names]
