"""Taking another creature's shape. The creature's own is kept under it, and is back whenever the change is not."""

from collections.abc import Iterator, Mapping
from typing import get_args

from msgspec.structs import replace

from ..components.base import Duration, Held, Trait, Traits
from ..components.body import Abilities, Body, Identity, Modifier, Speed
from ..components.creature import Creature
from ..components.forms import Gaseous
from ..components.healing import FastHealing
from ..components.items import Armed, Armored
from ..components.shapes import Polymorph, Polymorphed, RacialDodge, Resized, Shape, TrueForm
from ..components.words import Skill
from ..engine.events import Event
from ..engine.modifiers import REMAINDER, Term
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..engine.world import TABLE, Row
from ..errors import IllegalActionError, InvalidValueError
from .bulk import body_with, take_body
from .casting import MayCast
from .conditions import immunity
from .creature_types import is_living
from .effects import Delivery, Unaffected, bestow, resolve
from .figures import BORROWED, max_hp, own_score, total_hit_dice
from .health import mend
from .incorporeal import is_incorporeal
from .inventory import carried
from .plain_gear import plain_weapon
from .questions import Able, ArmorClass, OwnSuppression, Standing
from .sides import are_allies
from .spawning import try_on
from .trace import ruled
from .traits import attach, detach, held_by

plugin = Plugin("polymorph")

FORM_TRAITS, EQUIPMENT, SCORES = "polymorph.form-traits", "polymorph.equipment", "polymorph.physical-scores"
FASTEST_ON_LAND, FASTEST_FLYING = 12, 24
_USUAL_TYPES = (
    "aberration", "animal", "dragon", "fey", "giant", "humanoid", "magical beast", "monstrous humanoid", "ooze",
    "plant", "vermin",
)  # fmt: skip
_WITH_HANDS = ("fey", "giant", "humanoid", "monstrous humanoid", "outsider", "undead")
_PHYSICAL = ("str", "dex", "con")
_LENDER = TABLE
"""Stands as `granted_by` on the traits that a shape lends."""


class ShapeTaken(Event, frozen=True):
    creature: int
    name: str


def apparent_type(play: Play, creature: int) -> str:
    changed = play.get(creature, Polymorphed)
    return changed.shape.creature_type if changed else play.need(creature, Identity).creature_type


def _is_bodily(trait: Trait) -> bool:
    if isinstance(trait, Armed):
        return trait.weapon.grip == "natural"
    if isinstance(trait, Modifier):
        return trait.bonus_type == "natural armor" or (trait.bonus_type == "racial" and trait.stat in get_args(Skill))
    return trait.bodily


def _is_inborn(entry: Held) -> bool:
    return entry.granted_by is None and entry.origin is None and entry.trait.duration is None


def _keeps_printed(trait: Trait, weapons: tuple[Trait, ...]) -> bool:
    """Whether it is what brings one of these weapons to a stat block's figure."""
    names = {armed.weapon.name for armed in weapons if isinstance(armed, Armed)}
    return isinstance(trait, Modifier) and trait.source == REMAINDER and trait.weapon in names


def _lent_by(play: Play, form: Creature) -> Iterator[Trait]:
    trial, model = try_on(play, form, equipped=True)
    own = [entry.trait for entry in held_by(trial, model) if _is_inborn(entry) and entry.trait.kind == "ex"]
    bodily = tuple(filter(_is_bodily, own))
    yield from (
        replace(t, weapon=replace(plain_weapon(t.weapon), routine=None)) if isinstance(t, Armed) else t for t in bodily
    )
    yield from (t for t in own if isinstance(t, Modifier) and t.stat == "damage" and _keeps_printed(t, bodily))


def shape_of(play: Play, form: Creature, *, keeps_scores: bool = False) -> Shape:
    return Shape(
        name=form.name,
        creature_type=form.creature_type,
        art=form.art or form.species or form.name.lower(),
        body=Body(form.size, form.shape, form.reach, form.space),
        speed=replace(form.speed, land=min(form.speed.land, FASTEST_ON_LAND), fly=min(form.speed.fly, FASTEST_FLYING)),
        abilities=None if keeps_scores else form.abilities,
        traits=tuple(_lent_by(play, form)),
        handy=form.creature_type in _WITH_HANDS and form.shape == "tall",
    )


def _bar_to(play: Play, effect: Polymorph, subject: int, delivery: Delivery) -> tuple[str, str] | None:
    """The rule that keeps the subject from this form, with the key of the refusal."""
    form, own_type = effect.form, play.need(subject, Identity).creature_type
    if form is None:
        raise InvalidValueError("a change of shape needs a `form`")
    consents = delivery.source is None or are_allies(play, delivery.source, subject)
    if effect.willing and not (consents and is_living(play, subject)):
        return "effect.from-actions", "not-willing"
    if own_type in ("ooze", "plant") or is_incorporeal(play, subject) or play.has(subject, Gaseous):
        return "d20.other-type-traits", "shapeless"
    if rule := immunity(play, subject, "polymorph"):
        return rule, "shapeless"
    if form.creature_type not in (effect.types or (own_type, *_USUAL_TYPES)) or "incorporeal" in form.subtypes:
        return "polymorph.allowed-types", "wrong-form"
    most = min(effect.max_hit_dice, delivery.level, total_hit_dice(play, subject)) if effect.max_hit_dice else None
    too_mighty = most is not None and form.racial_hit_dice + form.class_levels > most
    return ("polymorph.hit-dice-cap", "form-too-mighty") if too_mighty else None


@plugin.answers(MayCast)
def refuse_a_barred_form(play: Play, question: MayCast) -> None:
    changes = (effect for effect in question.spell.effects if isinstance(effect, Polymorph))
    for effect in changes if question.aimed.template is None else ():
        for subject in question.aimed.targets:
            if (bar := _bar_to(play, effect, subject, question.delivery)) and effect.form:
                raise IllegalActionError(*bar, creature=subject, name=effect.form.name)


@plugin.resolves(Polymorph)
def polymorph(play: Play, effect: Polymorph, delivery: Delivery) -> None:
    subject, form = delivery.target, effect.form
    if bar := _bar_to(play, effect, subject, delivery):
        play.emit(Unaffected(subject, delivery.name, rule=bar[0]))
        return
    assert form is not None
    shape = shape_of(play, form, keeps_scores=effect.keeps_scores)
    lasting = delivery.duration or Duration()
    lasting = replace(lasting, until=lasting.until or "dead")
    with play.because(play.emit(ShapeTaken(subject, form.name, rule=FORM_TRAITS))):
        detach(
            play, subject, lambda e: isinstance(e.trait, Polymorphed) and e.trait.source == delivery.name, FORM_TRAITS
        )
        bestow(play, Polymorphed(shape, duration=lasting), replace(delivery, rule=FORM_TRAITS))
        play.settle()
        _explain(play, subject, shape, capped=shape.speed != form.speed)
        if effect.heals and not effect.keeps_scores:
            mend(play, subject, "polymorph.keeps-hp-and-bases", damage=total_hit_dice(play, subject))
            if play.has(subject, FastHealing):
                ruled(play, "fast-healing.no-polymorph-bonus", subject)
        if delivery.kind == "spell":
            resolve(play, effect.disorients, replace(delivery, duration=None))
        elif effect.disorients:
            ruled(play, "polymorph.no-disorientation", subject)


def _explain(play: Play, subject: int, shape: Shape, *, capped: bool) -> None:
    ruled(play, "polymorph.keeps-mind", subject)
    ruled(play, "polymorph.keeps-hp-and-bases", subject, value=max_hp(play, subject))
    if shape.abilities:
        ruled(play, SCORES, subject, value=own_score(play, subject, "str"))
    if capped:
        ruled(play, "polymorph.speed-caps", subject)
    if shape.creature_type != play.need(subject, Identity).creature_type:
        ruled(play, "polymorph.type-unchanged", subject)


@plugin.settles(Traits, order=21)
@plugin.needs(Polymorphed, Resized, TrueForm)
def take_shape(play: Play, before: Mapping[int, Row]) -> None:
    for creature in before:
        changed, resized = play.get(creature, Polymorphed), play.get(creature, Resized)
        if play.has(creature, Identity) and (changed or resized or play.has(creature, TrueForm)):
            _fit_body(play, creature, changed, resized)
            _lend(play, creature, changed.shape.traits if changed else ())


def _fit_body(play: Play, creature: int, changed: Polymorphed | None, resized: Resized | None) -> None:
    own = play.get(creature, TrueForm) or TrueForm(play.need(creature, Body), play.need(creature, Speed))
    take_body(play, creature, body_with(own.body, filter(None, (changed, resized))))
    play.set(creature, changed.shape.speed if changed else own.speed)
    if changed or resized:
        play.set(creature, own)
    else:
        play.clear(creature, TrueForm)


def _lend(play: Play, creature: int, traits: tuple[Trait, ...]) -> None:
    if tuple(entry.trait for entry in held_by(play, creature) if entry.granted_by == _LENDER) != traits:
        detach(play, creature, lambda entry: entry.granted_by == _LENDER, FORM_TRAITS)
        for trait in traits:
            attach(play, creature, trait, FORM_TRAITS, granted_by=_LENDER)


@plugin.answers(OwnSuppression)
@plugin.needs(Polymorphed)
def hide_its_own_body(play: Play, question: OwnSuppression) -> None:
    changed, trait, entry = play.get(question.bearer, Polymorphed), question.trait, question.held
    if changed is None or isinstance(trait, Polymorphed):
        return
    if _is_inborn(entry) and (_is_bodily(trait) or _keeps_printed(trait, changed.shape.traits)):
        question.hold_off(FORM_TRAITS)
    elif not changed.shape.handy:
        always_at_hand = _is_inborn(entry) and isinstance(trait, Armed | Armored)
        if always_at_hand or entry.granted_by in carried(play, question.bearer):
            question.hold_off(EQUIPMENT)


@plugin.answers(Able)
@plugin.needs(Polymorphed)
def has_paws(play: Play, able: Able) -> None:
    changed = play.get(able.creature, Polymorphed)
    if changed and not changed.shape.handy and able.act in ("use items", "use components"):
        able.forbidden_by = able.forbidden_by or EQUIPMENT


@plugin.answers(Standing)
@plugin.needs(Polymorphed)
def borrowed_scores(play: Play, standing: Standing) -> None:
    changed = play.get(standing.creature, Polymorphed) if standing.stat in _PHYSICAL else None
    if changed and changed.shape.abilities:
        own, lent = (
            getattr(s, standing.stat) for s in (play.need(standing.creature, Abilities), changed.shape.abilities)
        )
        if own is not None and lent is not None:
            standing.terms.append(Term(lent - own, SCORES, changed.shape.name, BORROWED))


@plugin.answers(ArmorClass)
@plugin.needs(RacialDodge)
def dodge_by_shape(play: Play, ac: ArmorClass) -> None:
    attacker, rule = ac.swing.attacker, "polymorph.giant-bonus"
    for knack in play.traits(ac.target, RacialDodge):
        term = Term(knack.bonus, rule, knack.source or "racial dodge", "dodge")
        if apparent_type(play, attacker) == knack.creature_type:
            ac.terms.append(term)
        elif play.need(attacker, Identity).creature_type == knack.creature_type:
            ac.terms.append(term.cancelled(rule))
