"""Casting a spell or using a magic item: paying for it, provoking, and keeping hold of it."""

from typing import ClassVar

from ..components.body import Identity
from ..components.items import Item
from ..components.magic import Casting, Power, Spell, SpentPowers
from ..components.senses import Blindsight, LowLightVision
from ..engine.events import Event
from ..engine.geometry.walking import STEPS
from ..engine.modifiers import Term, Total, stack
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..errors import IllegalActionError, StonegazeError
from .actions import Cast, UseItem
from .activity import stir
from .aiming import Aimed, aim_spell
from .areas import inside
from .checks import fixed_dc, skill_check
from .conditions import can_act, check_able, conditions, is_helpless, mental_hindrance
from .durations import end_on_attack
from .economy import Cost, begin
from .effects import Delivery
from .figures import ability_dc, has_feat, modifier
from .health import Damaged
from .inventory import carried, find_item, spend_charge
from .light import seeing_space
from .opportunity import provoke, provoke_by_kind
from .questions import EffectiveLevel, Options
from .space import are_allies, side_of
from .spells import delivery_of, fill_area, strike_target
from .trace import Ruled, report
from .zones import is_meant

plugin = Plugin("casting")

DEAF_FAILURE = 20  # percent


class SpellCast(Event, frozen=True):
    """`item` is the potion, scroll or wand that it came from, if any."""

    creature: int
    name: str
    target: int | None = None
    item: str = ""

    involves: ClassVar = ("creature", "target")

    @property
    def outcome(self) -> str:
        return ("item" if self.item else "spell") + ("" if self.target is None else "-on")


class SpellLost(Event, frozen=True):
    creature: int


class WordsTested(Event, frozen=True):
    """The roll for a deafened caster to get the words right."""

    creature: int
    chance: int
    roll: int

    audience: ClassVar = "watchers"

    @property
    def outcome(self) -> str:
        return "garbled" if self.roll <= self.chance else "clear"


def uses_left(play: Play, caster: int, name: str) -> int | None:
    """None for at will."""
    counts = [power.uses for power in play.traits(caster, Power) if power.spell.name == name]
    spent = (play.get(caster, SpentPowers) or SpentPowers()).names.count(name)
    return None if None in counts else max(0, sum(filter(None, counts)) - spent)


def power_dc(play: Play, caster: int, power: Power) -> Total:
    if power.dc is not None:
        return fixed_dc(power.dc, "d20.save-dcs")
    if power.kind in ("su", "ex"):  # such as a breath, which grows with the creature
        return ability_dc(play, caster, power.ability)
    parts = {"base": 10, "spell level": power.spell.level, power.ability: modifier(play, caster, power.ability)}
    return stack(Term(value, "d20.save-dcs", source) for source, value in parts.items())


def item_dc(spell: Spell) -> Total:
    """That of a caster with the lowest score that could cast it."""
    return fixed_dc(10 + spell.level + spell.level // 2, "d20.save-dcs")


def magic_of(play: Play, action: Cast | UseItem) -> tuple[Spell, Delivery]:
    """The spell behind an action, and how it would arrive."""
    actor = action.actor
    if isinstance(action, UseItem):
        item = play.need(find_item(play, actor, action.item), Item)
        if item.spell is None or not item.charges:
            raise IllegalActionError("effect.from-actions", "no-magic-left", name=item.name)
        return item.spell, delivery_of(item.spell, actor, "spell", item.caster_level, item_dc(item.spell))
    powers = play.traits(actor, Power)
    power = next((power for power in powers if power.spell.name.casefold() == action.spell.casefold()), None)
    if power is None:
        known = tuple(dict.fromkeys(power.spell.name for power in powers))
        raise IllegalActionError("effect.from-actions", "no-such-spell", creature=actor, name=action.spell, known=known)
    if uses_left(play, actor, power.spell.name) == 0:
        raise IllegalActionError("effect.from-actions", "spell-spent", creature=actor, name=power.spell.name)
    level = max(1, play.ask(EffectiveLevel(actor, power.caster_level)).level)
    return power.spell, delivery_of(power.spell, actor, power.kind, level, power_dc(play, actor, power))


@plugin.resolves(Cast)
def cast(play: Play, action: Cast) -> None:
    caster = action.actor
    spell, delivery = magic_of(play, action)
    components = spell.components if delivery.kind == "spell" else ()
    paralyzed = "paralyzed" in conditions(play, caster)
    if paralyzed and not _is_mental(action, spell, delivery):
        raise IllegalActionError("paralysis.no-physical-acts", "thought-only", creature=caster, name=spell.name)
    if components:
        check_able(play, caster, "use components")
    aimed = aim_spell(play, action, spell, delivery.level)
    rule = "paralysis.mental-acts" if paralyzed else "d20.action-economy"
    with play.because(begin(play, action, "standard", rule, action.target, spell.name)):
        if components:
            stir(play, caster, talking="verbal" in components)
        report(play, aimed.rulings)
        if uses_left(play, caster, spell.name) is not None:
            play.set(caster, SpentPowers((*(play.get(caster, SpentPowers) or SpentPowers()).names, spell.name)))
        fragile = delivery.kind in ("spell", "sp")
        if fragile and action.defensively:
            play.then(_cast_defensively, caster)
        else:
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
    reading = _read_by(play, user) if item.use == "scroll" else ()
    aimed = _aim(play, action, spell, delivery, item)
    cost: Cost = "full-round" if item.use == "potion" and aimed.targets != (user,) else "standard"
    with play.because(begin(play, action, cost, target=action.target, about=item.name)):
        report(play, aimed.rulings)
        report(play, (Ruled(user, rule=rule) for rule in reading))
        stir(play, user, talking=item.use != "potion")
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
        play.set(action.actor, Casting(spell.level))
    play.then(_release, action, spell, delivery, item, fragile)


def _concentrate(play: Play, caster: int, rule: str, parts: dict[str, int], *terms: Term) -> None:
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
        _concentrate(play, caster, rule, {"base": base}, *training)


def _cast_defensively(play: Play, caster: int) -> None:
    concentrate_in_melee(play, caster, "d20.casting-defensively", 15)


@plugin.after(Damaged)
def hurt_while_casting(play: Play, event: Damaged) -> None:
    if event.amount and play.has(event.creature, Casting) and not mental_hindrance(play, event.creature):
        _concentrate(play, event.creature, "d20.concentration", {"base": 10, "damage": event.amount})


def _cast_through_hindrances(play: Play, caster: int, spoken: bool) -> None:
    held = conditions(play, caster)
    if "entangled" in held:
        _concentrate(play, caster, "condition.entangled-casting", {"base": 15})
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
    targets = aimed.targets
    other = targets[0] if targets[0] != caster and len(set(targets)) == 1 else None
    event = SpellCast(caster, spell.name, other, item.name if item else "", rule="effect.from-actions")
    with play.because(play.emit(event)):
        if aimed.template:
            play.then(fill_area, aimed.template, targets[0], spell, delivery)
        else:
            for target in targets:
                play.then(strike_target, target, spell, delivery)
        if _is_attack(play, caster, aimed, spell):
            play.then(end_on_attack, caster)


def _is_attack(play: Play, caster: int, aimed: Aimed, spell: Spell) -> bool:
    """It is one if it targets a foe, or takes one into its area."""
    side = side_of(play, caster)
    around = inside(play, aimed.template) if aimed.template else ()
    reached = (*aimed.targets, *(other for other in around if is_meant(play, spell.affects, other, caster, side)))
    return not all(are_allies(play, caster, other) for other in reached)


@plugin.answers(Options)
def offer(play: Play, options: Options) -> None:
    """Areas are offered in each direction, or on each creature. Any other legal aim works too."""
    actor = options.actor
    ways: list[tuple[type[Cast] | type[UseItem], str, Spell]] = [
        (Cast, power.spell.name, power.spell) for power in play.traits(actor, Power)
    ]
    items = (play.need(item, Item) for item in carried(play, actor))
    ways += [(UseItem, item.name, item.spell) for item in items if item.spell]
    for kind, name, spell in dict.fromkeys(ways):
        if spell.area and spell.area.shape in ("cone", "line"):
            options.actions += [kind(actor, name, direction=step) for step in STEPS]
        elif spell.range == "personal" and spell.area:
            options.actions.append(kind(actor, name, actor))
        else:
            options.actions += [kind(actor, name, target) for target in play.holders(Identity)]
