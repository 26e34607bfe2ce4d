"""Casting a spell or using a magic item: paying for it, provoking, and keeping hold of it."""

from dataclasses import dataclass
from typing import ClassVar

from msgspec.structs import replace

from ..components.base import Kind
from ..components.body import Identity
from ..components.items import Item
from ..components.magic import Casting, Castings, Spell
from ..components.senses import Blindsight, LowLightVision
from ..components.spell_effects import Recurring
from ..engine.events import Event
from ..engine.geometry.walking import STEPS
from ..engine.modifiers import Term, stack
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..engine.world import TABLE
from ..errors import IllegalActionError, StonegazeError
from .actions import Cast, UseItem
from .activity import stir
from .aiming import Aimed, aim_spell
from .areas import inside
from .checks import skill_check
from .conditions import can_act, check_able, conditions, is_helpless, mental_hindrance
from .durations import end_on_attack
from .economy import Cost, begin
from .effects import Delivery
from .figures import has_feat
from .health import Damaged
from .inventory import carried, find_item, spend_charge
from .light import seeing_space
from .opportunity import provoke, provoke_by_kind
from .powers import in_variant, magic_of, powers_of, prepare, variant_names
from .questions import DeadMagic, Options
from .sides import are_allies, side_of
from .spawning import Spawned
from .spell_components import check_components, use_up_material
from .spells import let_go
from .trace import Ruled, report
from .traits import held_by
from .zones import is_meant

plugin = Plugin("casting")

DEAF_FAILURE = 20  # percent


class SpellCast(Event, frozen=True):
    """`item` is the potion, scroll or wand that it came from, if any."""

    creature: int
    name: str
    target: int | None = None
    item: str = ""
    kind: Kind = "spell"

    involves: ClassVar = ("creature", "target")

    @property
    def outcome(self) -> str:
        return ("item" if self.item else "spell" if self.kind == "spell" else "ability") + (
            "" if self.target is None else "-on"
        )


@dataclass(slots=True)
class MayCast:
    """Raise an `IllegalActionError` to forbid a spell, as it is aimed."""

    caster: int
    spell: Spell
    delivery: Delivery
    aimed: Aimed


class SpellLost(Event, frozen=True):
    creature: int


class WordsTested(Event, frozen=True):
    """The roll for a deafened caster to get the words right."""

    creature: int
    chance: int
    roll: int

    @property
    def outcome(self) -> str:
        return "garbled" if self.roll <= self.chance else "clear"


@plugin.resolves(Cast)
def cast(play: Play, action: Cast) -> None:
    caster, ready = action.actor, prepare(play, action)
    if ready.refusal:
        raise ready.refusal
    spell, delivery = ready.spell, ready.delivery
    paralyzed = "paralyzed" in conditions(play, caster)
    if paralyzed and not _is_mental(action, spell, delivery):
        raise IllegalActionError("paralysis.no-physical-acts", "thought-only", creature=caster, name=spell.name)
    needs_components = delivery.kind == "spell" and bool(spell.components)
    if needs_components:
        check_components(play, caster, spell)
    aimed = aim_spell(play, action, spell, delivery.level)
    play.ask(MayCast(caster, spell, delivery, aimed))
    rule = "paralysis.mental-acts" if paralyzed else ready.rule
    with play.because(begin(play, action, ready.cost, rule, action.target, spell.name)):
        if needs_components:
            stir(play, caster, talking="verbal" in spell.components)
            use_up_material(play, caster, spell)
        report(play, (*ready.rulings, *aimed.rulings))
        for pay in ready.payments:
            pay(play)
        fragile = delivery.kind in ("spell", "sp")
        if fragile and action.defensively and ready.cost != "free":
            play.then(_cast_defensively, caster)
        elif ready.cost != "free":
            provoke_by_kind(play, caster, delivery.kind)
        _queue_release(play, action, spell, delivery, None, fragile)


def _is_mental(action: Cast | UseItem, spell: Spell, delivery: Delivery) -> bool:
    """Whether thought alone does it. A breath takes a body, and so does touching someone else."""
    reaches_out = spell.range == "touch" and not {action.target, *action.targets} <= {None, action.actor}
    unaided = delivery.kind == "sp" or (delivery.kind == "spell" and not spell.components)
    return isinstance(action, Cast) and unaided and not reaches_out


@plugin.resolves(UseItem)
def use_item(play: Play, action: UseItem) -> None:
    user = action.actor
    spell, delivery = magic_of(play, action)
    entity = find_item(play, user, action.item)
    item = play.need(entity, Item)
    check_able(play, user, "use items")
    if item.use in ("scroll", "wand"):
        check_able(play, user, "speak")
    reading = _read_by(play, user) if item.use == "scroll" else ()
    aimed = _aim(play, action, spell, delivery, item)
    play.ask(MayCast(user, spell, delivery, aimed))
    slow = aimed.targets != (user,) if item.use == "potion" else spell.casting_time == "full-round"
    cost: Cost = "full-round" if slow else "standard"
    with play.because(begin(play, action, cost, target=action.target, about=item.name)):
        report(play, aimed.rulings)
        report(play, (Ruled(user, rule=rule) for rule in reading))
        stir(play, user, talking=item.use not in ("potion", "dorje"))
        spend_charge(play, entity)
        if item.use == "scroll" and action.defensively:
            play.then(_cast_defensively, user)
        elif item.use in ("potion", "scroll"):
            provoke(play, user, "drinking" if item.use == "potion" else "casting")
        _queue_release(play, action, spell, delivery, item, item.use == "scroll")


def _read_by(play: Play, reader: int) -> tuple[str, ...]:
    """The rules under which it can make out a scroll. It is refused if it cannot."""
    page, keen = seeing_space(play, reader, reader), play.has(reader, LowLightVision)
    blinded = "blinded" in conditions(play, reader)
    if blinded or page.level == "dark" or (page.level == "shadowy" and not keen):
        rule = "condition.blinded-skills" if blinded else "d20.light-levels"
        if play.has(reader, Blindsight):
            rule = "blindsight.no-color-or-reading"
        raise IllegalActionError(rule, "cannot-read", creature=reader)
    return ("low-light.color-and-reading",) if page.level == "shadowy" else page.rules


def _aim(play: Play, action: Cast | UseItem, spell: Spell, delivery: Delivery, item: Item | None) -> Aimed:
    if item and item.use == "potion":
        return _aim_potion(play, action, spell)
    return aim_spell(play, action, spell, delivery.level)


def _aim_potion(play: Play, action: Cast | UseItem, spell: Spell) -> Aimed:
    """One drinks it, or takes the whole round to pour it down a helpless neighbour's throat."""
    aimed = aim_spell(play, action, Spell(spell.name, 0, (), range="touch", harmless=True), 1)
    (drinker,) = aimed.targets
    if drinker != action.actor and not is_helpless(play, drinker):
        raise IllegalActionError("d20.action-economy", "drinks-for-itself", creature=action.actor, target=drinker)
    return aimed


def _queue_release(
    play: Play, action: Cast | UseItem, spell: Spell, delivery: Delivery, item: Item | None, fragile: bool
) -> None:
    if fragile:
        play.set(action.actor, Casting(spell.level, spell.name, delivery.kind, delivery.level))
    play.then(_release, action, spell, delivery, item, fragile)


def concentrate(play: Play, caster: int, rule: str, parts: dict[str, int], *terms: Term) -> None:
    parts = {**parts, "spell level": play.need(caster, Casting).level}
    dc = stack(Term(value, rule, source) for source, value in parts.items())
    check = skill_check(play, caster, "concentration", dc, terms)
    if not check.success:
        play.clear(caster, Casting)
        with play.because(check):
            play.emit(SpellLost(caster, rule=rule))


def concentrate_in_melee(play: Play, caster: int, rule: str, base: int) -> None:
    """The check that Combat Casting helps with: on the defensive, or in a grapple."""
    if play.has(caster, Casting):
        training = [Term(4, "d20.checks", "combat casting")] if has_feat(play, caster, "combat casting") else []
        concentrate(play, caster, rule, {"base": base}, *training)


def _cast_defensively(play: Play, caster: int) -> None:
    concentrate_in_melee(play, caster, "d20.casting-defensively", 15)


@plugin.after(Damaged)
@plugin.needs(Casting)
def hurt_while_casting(play: Play, event: Damaged) -> None:
    if event.amount and play.has(event.creature, Casting) and not mental_hindrance(play, event.creature):
        concentrate(play, event.creature, "d20.concentration", {"base": 10, "damage": event.amount})


def _cast_through_hindrances(play: Play, caster: int, spoken: bool) -> None:
    held = conditions(play, caster)
    for lasting in play.traits(caster, Recurring):
        if lasting.last_damage and play.has(caster, Casting):
            concentrate(play, caster, "d20.concentration", {"base": 10, "half the damage": lasting.last_damage // 2})
    if "entangled" in held and play.has(caster, Casting):
        concentrate(play, caster, "condition.entangled-casting", {"base": 15})
    if spoken and "deafened" in held and play.has(caster, Casting):
        rule = "condition.deafened-casting"
        garbled, roll = play.percent(caster, DEAF_FAILURE)
        with play.because(play.emit(WordsTested(caster, DEAF_FAILURE, roll, rule=rule))):
            if garbled:
                play.clear(caster, Casting)
                play.emit(SpellLost(caster, rule=rule))


def _release(
    play: Play, action: Cast | UseItem, spell: Spell, delivery: Delivery, item: Item | None, fragile: bool
) -> None:
    caster = action.actor
    in_mind = _is_mental(action, spell, delivery) and play.has(caster, Identity) and not mental_hindrance(play, caster)
    able = in_mind or can_act(play, caster)
    nausea = conditions(play, caster).get("nauseated") if able else None
    if able and not nausea and play.has(caster, Casting):
        _cast_through_hindrances(play, caster, delivery.kind == "spell" and "verbal" in spell.components)
    kept = play.has(caster, Casting) or not fragile
    play.clear(caster, Casting)
    if not kept or not able:
        return
    if nausea:
        play.emit(SpellLost(caster, rule=nausea))
        return
    try:
        # A readied action may since have shut a door or moved the target.
        aimed = _aim(play, action, spell, delivery, item)
    except StonegazeError as error:
        play.emit(SpellLost(caster, rule=getattr(error, "rule", "line-of-effect.required")))
        return
    if delivery.kind != "ex" and (dead := play.ask(DeadMagic(caster, delivery.descriptors & {"psionic"})).rule):
        play.emit(SpellLost(caster, rule=dead))
        return
    others = set(aimed.targets) - {caster}
    other = others.pop() if len(set(aimed.targets)) == len(others) == 1 else None
    event = SpellCast(caster, spell.name, other, item.name if item else "", delivery.kind, rule="effect.from-actions")
    with play.because(play.emit(event)):
        let_go(play, spell, delivery, aimed)
        if _is_attack(play, caster, aimed, spell):
            play.then(end_on_attack, caster)


def _is_attack(play: Play, caster: int, aimed: Aimed, spell: Spell) -> bool:
    """It is one if it targets a foe, or takes one into its area."""
    side = side_of(play, caster)
    around = inside(play, aimed.template) if aimed.template else ()
    reached = (*aimed.targets, *(other for other in around if is_meant(play, spell.affects, other, caster, side)))
    return not all(are_allies(play, caster, other) for other in reached)


@plugin.after(Spawned)
def count_castings_brought_in(play: Play, event: Spawned) -> None:
    """A traveller's spells keep their numbers, which no new casting may share, or they would end together."""
    brought = max((entry.origin.casting for entry in held_by(play, event.creature) if entry.origin), default=0)
    if brought > (play.get(TABLE, Castings) or Castings()).count:
        play.set(TABLE, Castings(brought))


@plugin.answers(Options)
def offer(play: Play, options: Options) -> None:
    """Areas are offered in each direction, or on each creature. Any other legal aim works too."""
    actor = options.actor
    ways: list[tuple[Cast | UseItem, Spell]] = [(Cast(actor, p.spell.name), p.spell) for p in powers_of(play, actor)]
    items = (play.need(item, Item) for item in carried(play, actor))
    ways += [(UseItem(actor, item.name), item.spell) for item in items if item.spell]
    for action, listed in dict(ways).items():
        for name in variant_names(listed):
            chosen, spell = replace(action, variant=name), in_variant(listed, name)
            if spell.area and spell.area.shape in ("cone", "line"):
                options.actions += [replace(chosen, direction=step) for step in STEPS]
            elif spell.range == "personal" and spell.area:
                options.actions.append(replace(chosen, target=actor))
            else:
                options.actions += [replace(chosen, target=target) for target in play.holders(Identity)]
