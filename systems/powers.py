"""From a `Cast` or a `UseItem` to the spell behind it: its form, its level, its DC and its price."""

from collections.abc import Callable
from dataclasses import dataclass, field

from msgspec.structs import replace

from ..components.base import Trait
from ..components.items import Item
from ..components.magic import CastingTime, Power, Recharging, Spell
from ..components.shapes import Polymorph
from ..engine.modifiers import Term, Total, stack
from ..engine.play import Play
from ..errors import IllegalActionError
from .actions import Cast, UseItem
from .checks import fixed_dc
from .effects import Delivery
from .figures import ability_dc, modifier
from .inventory import find_item
from .questions import DeadMagic, EffectiveLevel, Question
from .reserves import charge_for, recharge_left, spend, uses_left
from .spells import delivery_of
from .traits import held_by, set_timer

RULE = "effect.from-actions"


@dataclass(slots=True)
class Repertoire:
    """Which powers do these traits amount to? The answer is cached: read nothing else."""

    traits: tuple[Trait, ...]
    powers: list[Power]


@dataclass(slots=True)
class Preparation(Question):
    """How would this power be cast? Rules set `refusal` rather than raise it, since a sheet asks too."""

    action: Cast
    power: Power
    spell: Spell
    level: int
    dc: list[Term]
    cost: CastingTime
    rule: str = "d20.action-economy"
    """The one that says what action it takes."""
    limit_rule: str = RULE
    """The one that says how often it can be used."""
    points: int = 0
    share: int = 100
    attack_terms: list[Term] = field(default_factory=list)
    payments: list[Callable[[Play], object]] = field(default_factory=list)
    refusal: IllegalActionError | None = None

    def refuse(self, rule: str, reason: str, **details: object) -> None:
        facts = {"creature": self.action.actor, "name": self.power.spell.name, **details}
        self.refusal = self.refusal or IllegalActionError(rule, reason, **facts)

    def add_descriptors(self, *descriptors: str) -> None:
        self.spell = replace(self.spell, descriptors=(*self.spell.descriptors, *descriptors))

    @property
    def delivery(self) -> Delivery:
        plain = delivery_of(self.spell, self.action.actor, self.power.kind, self.level, stack(self.dc))
        return replace(plain, share=self.share, attack_terms=tuple(self.attack_terms))


def _powers_in(play: Play, traits: tuple[Trait, ...]) -> list[Power]:
    return play.ask(Repertoire(traits, [trait for trait in traits if isinstance(trait, Power)])).powers


def powers_of(play: Play, creature: int) -> list[Power]:
    """Those that nothing suppresses, the first of each name."""
    memo = play.memo(creature)
    if Repertoire not in memo:
        active = tuple(entry.trait for entry in held_by(play, creature) if not entry.suppressed_by)
        by_name: dict[str, Power] = {}
        for power in _powers_in(play, active):
            by_name.setdefault(power.spell.name, power)
        memo[Repertoire] = list(by_name.values())
    found: list[Power] = memo[Repertoire]
    return found


def power_named(play: Play, creature: int, name: str) -> Power:
    powers = powers_of(play, creature)
    if power := next((power for power in powers if power.spell.name.casefold() == name.casefold()), None):
        return power
    for entry in held_by(play, creature):
        held_off = _powers_in(play, (entry.trait,)) if entry.suppressed_by else []
        if any(power.spell.name.casefold() == name.casefold() for power in held_off):
            raise IllegalActionError(entry.suppressed_by or RULE, "suppressed", creature=creature, name=name)
    known = tuple(power.spell.name for power in powers)
    raise IllegalActionError(RULE, "no-such-spell", creature=creature, name=name, known=known)


def item_dc(spell: Spell) -> Total:
    """That of a caster with the lowest score that could cast it."""
    return fixed_dc(10 + spell.level + spell.level // 2, "d20.save-dcs")


def _usual_dc(play: Play, caster: int, power: Power) -> list[Term]:
    if power.dc is not None:
        return list(fixed_dc(power.dc, "d20.save-dcs").terms)
    if power.kind in ("su", "ex"):  # such as a breath, which grows with the creature
        return list(ability_dc(play, caster, power.ability).terms)
    parts = {"base": 10, "spell level": power.spell.level, power.ability: modifier(play, caster, power.ability)}
    return [Term(value, "d20.save-dcs", source) for source, value in parts.items()]


def variant_names(spell: Spell) -> list[str | None]:
    """What `Cast` can be given for `variant`."""
    return [variant.name for variant in spell.variants] if spell.variants else [None]


def in_variant(spell: Spell, name: str | None) -> Spell:
    """The spell in one of its forms, by default the first."""
    if not spell.variants and name is None:
        return spell
    variant = next((v for v in spell.variants if name is None or v.name.casefold() == name.casefold()), None)
    if variant is None:
        known = tuple(variant.name for variant in spell.variants)
        raise IllegalActionError(RULE, "no-such-variant", name=spell.name, variant=name, known=known)
    return replace(
        spell,
        effects=variant.effects,
        descriptors=(*spell.descriptors, *variant.descriptors),
        area=variant.area or spell.area,
        range=spell.range if variant.range is None else variant.range,
        variants=(),
    )


def _as_chosen(spell: Spell, action: Cast | UseItem) -> Spell:
    chosen = in_variant(spell, action.variant)
    if action.form is None:
        return chosen
    if not any(isinstance(effect, Polymorph) for effect in chosen.effects):
        raise IllegalActionError(RULE, "takes-no-form", name=spell.name)
    effects = (replace(e, form=action.form) if isinstance(e, Polymorph) else e for e in chosen.effects)
    return replace(chosen, effects=tuple(effects))


def prepare(play: Play, action: Cast) -> Preparation:
    caster = action.actor
    power = power_named(play, caster, action.spell)
    spell, dc = _as_chosen(power.spell, action), _usual_dc(play, caster, power)
    ready = Preparation(action, power, spell, power.caster_level, dc, spell.casting_time)
    ready.level = effective_level(play, ready, power.caster_level)
    play.ask(ready)
    if (left := uses_left(play, caster, power)) == 0:
        ready.refuse(ready.limit_rule, "spell-spent")
    elif left is not None:
        ready.payments.append(lambda now: spend(now, caster, charge_for(now, caster, power)))
    if rounds := recharge_left(play, caster, power.spell.name):
        ready.refuse(ready.limit_rule, "recharging", rounds=rounds)
    elif power.recharge:
        ready.payments.append(lambda now: _start_recharging(now, caster, power, ready.limit_rule))
    return ready


def effective_level(play: Play, ready: Preparation, level: int) -> int:
    asked = play.ask(EffectiveLevel(ready.action.actor, level))
    ready.rulings += asked.rulings
    return max(1, asked.level)


def _start_recharging(play: Play, caster: int, power: Power, rule: str) -> None:
    # Nothing in the same action hangs on the wait, so the odds need not tell its lengths apart.
    rounds = play.roll(caster, power.recharge or "1").total if play.is_recorded else 1
    set_timer(play, caster, Recharging(source=power.spell.name), max(1, rounds), rule, caster)


def magic_of(play: Play, action: Cast | UseItem) -> tuple[Spell, Delivery]:
    """The spell behind an action, and how it would arrive. It is refused if there is none to be had."""
    actor = action.actor
    if isinstance(action, Cast):
        ready = prepare(play, action)
        if ready.refusal:
            raise ready.refusal
        return ready.spell, ready.delivery
    item = play.need(find_item(play, actor, action.item), Item)
    if item.spell is None or not item.charges:
        raise IllegalActionError(RULE, "no-magic-left", name=item.name)
    spell = _as_chosen(item.spell, action)
    if play.ask(DeadMagic(actor, frozenset({"psionic"} if spell.psionic else ()))).rule:
        raise IllegalActionError("antimagic.items-suppressed", "suppressed", creature=actor, name=item.name)
    return spell, delivery_of(spell, actor, "spell", item.caster_level, item_dc(spell))
