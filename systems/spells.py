"""What a spell does once it is let go: to its targets, across its area, or as a lasting zone."""

from typing import ClassVar

from msgspec.structs import replace

from ..components.base import Effect, Kind
from ..components.body import Identity
from ..components.effects import Damage, Grant, Heal
from ..components.items import Weapon
from ..components.magic import Aim, Spell, Zone, ZoneOwner
from ..components.turns import Round
from ..engine.events import Event
from ..engine.modifiers import Term, Total
from ..engine.play import Play
from ..engine.world import TABLE
from .aiming import descriptors_of
from .areas import Template, sweep
from .conditions import is_helpless
from .effects import Delivery, affect, roll_damage
from .questions import Swing
from .space import are_allies, side_of
from .strikes import figures, roll_attack
from .trace import report
from .traits import attach
from .zones import is_meant

_COVER = Term(2, "d20.cover", "cover")


class AreaFilled(Event, frozen=True):
    creature: int | None
    name: str
    template: Template

    @property
    def in_log(self) -> bool:
        return False

    audience: ClassVar = "watchers"


def delivery_of(spell: Spell, caster: int | None, kind: Kind, level: int, dc: Total) -> Delivery:
    half = spell.on_save == "half"
    return Delivery(caster, spell.name, kind, level, spell.save, dc, half, descriptors_of(spell), spell.duration)


def _for_target(play: Play, target: int, effects: tuple[Effect, ...], delivery: Delivery) -> Delivery:
    """Friends give up their save against what is harmless. To the undead, healing is not."""
    if play.need(target, Identity).creature_type == "undead" and any(isinstance(effect, Heal) for effect in effects):
        return delivery
    friendly = delivery.source is None or are_allies(play, delivery.source, target)
    return replace(delivery, save=None) if friendly and "harmless" in delivery.descriptors else delivery


def strike_target(play: Play, target: int, spell: Spell, delivery: Delivery) -> None:
    caster = delivery.source
    if not play.has(target, Identity):
        return
    if spell.range == "touch" and caster and not are_allies(play, caster, target) and not is_helpless(play, target):
        swing = Swing(caster, target, Weapon(spell.name, "0", grip="natural", qualities=("touch",)))
        attack = roll_attack(play, swing, figures(play, swing), can_crit=False)
        if attack.hit:
            with play.because(attack):
                play.then(affect, target, spell.effects, delivery)
    else:
        affect(play, target, spell.effects, _for_target(play, target, spell.effects, delivery))


def fill_area(play: Play, template: Template, issuer: int | None, spell: Spell, delivery: Delivery) -> None:
    """`issuer` is the creature that the area comes out of."""
    caster = delivery.source
    owner = caster or issuer
    if owner is None:
        delivery = replace(delivery, descriptors=delivery.descriptors | {"material"})
    side = None if owner is None else side_of(play, owner)
    caught, rulings = sweep(play, template, caster)
    with play.because(play.emit(AreaFilled(caster, spell.name, template, rule="area.four-shapes"))):
        report(play, rulings)
        if spell.lingers:
            _leave_zone(play, template, issuer, spell, delivery, side)
            return
        # One roll serves everyone, and from here on no target's fate touches another's.
        effects = tuple(_rolled_once(play, effect, delivery) for effect in spell.effects)
        targets = [creature for creature, _ in caught if is_meant(play, spell.affects, creature, owner, side)]
        shielded = frozenset(creature for creature, cover in caught if cover)
        if caster is None or caster == (play.get(TABLE, Round) or Round(0)).current:
            play.each(_catch, targets, effects, delivery, shielded)
        else:
            # It interrupts an action, whose rest hangs on these fates, so the odds must take them together.
            for target in targets:
                play.then(_catch, target, effects, delivery, shielded)


def _rolled_once(play: Play, effect: Effect, delivery: Delivery) -> Effect:
    if not isinstance(effect, Damage):
        return effect
    total = max(0, roll_damage(play, effect, delivery, shared=True).total)
    return replace(effect, dice=str(total), per_level_up_to=None)


def _catch(play: Play, target: int, effects: tuple[Effect, ...], delivery: Delivery, covered: frozenset[int]) -> None:
    shielded = target in covered and delivery.save == "ref"
    affect(play, target, effects, _for_target(play, target, effects, delivery), (_COVER,) if shielded else ())


def _leave_zone(
    play: Play, template: Template, issuer: int | None, spell: Spell, delivery: Delivery, side: str | None
) -> None:
    """An aura stays with the creature that it comes out of. The rest stand on their own."""
    shape, origin, pointing = template.area.shape, template.origin, tuple(template.aim)
    aims = {
        "aura": Aim(origin=origin),
        "cone": Aim(direction=pointing, origin=origin),
        "emanation": Aim(at=origin, origin=pointing),
        "line": Aim(at=pointing, origin=origin, hand=template.hand),
    }
    if issuer is not None and shape == "aura":
        bearer, aim = issuer, Aim()
    else:
        bearer, aim = play.create(), aims[shape]
        play.set(bearer, ZoneOwner(delivery.source, side))
    grants = tuple(effect.trait for effect in spell.effects if isinstance(effect, Grant))
    zone = Zone(template.area, grants, spell.affects, aim, tuple(sorted(delivery.descriptors)))
    lasting = replace(zone, source=spell.name, kind=delivery.kind, duration=spell.duration)
    attach(play, bearer, lasting, creator=delivery.source, level=delivery.level)
