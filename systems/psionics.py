"""Psi-like abilities, powers that are paid for in points, and psionic focus."""

from msgspec.structs import replace

from ..components.base import Effect
from ..components.body import Modifier
from ..components.defenses import TemporaryHp
from ..components.drain import SapAbility
from ..components.effects import Damage, Grant, Heal
from ..components.items import Item
from ..components.magic import Augment, Casting, Spell
from ..components.psionics import Focused, Manifester, SpentPoints
from ..components.turns import Action
from ..engine.dice import Dice, parse_dice
from ..engine.modifiers import Term
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..errors import IllegalActionError
from .actions import UseItem
from .checks import CheckRolled, fixed_dc, skill_check
from .conditions import ConditionChanged, can_act
from .economy import begin
from .figures import has_feat, modifier, wears
from .inventory import find_item
from .manifesters import CLASSES, cost_of, known_powers, locked_powers, manifester_levels, points_left
from .opportunity import provoke
from .powers import Preparation, Repertoire, effective_level, powers_of
from .questions import DamageBonus, DeadMagic, MayAct, Options, Pace
from .strikes import AttackRolled, BlowLanded
from .trace import ruled
from .traits import TraitGained
from .turns import NOT_YET_ACTED

plugin = Plugin("psionics")

INNATE, FOCUS = "psionics.innate-manifester", "psionics.starts-focused"
FOCUS_DC = 20
_FOCUS_FEATS = ("psionic weapon", "speed of thought")


class GainFocus(Action, frozen=True):
    """Meditate for a full round, and make a Concentration check."""


@plugin.answers(Repertoire, order=90)
def powers_of_the_mind(play: Play, repertoire: Repertoire) -> None:
    """However an entry labels it, a psionic power is spell-like."""
    repertoire.powers = [
        replace(power, kind="sp", psionic=True)
        if power.psionic or power.psionic_class or power.spell.psionic
        else power
        for power in repertoire.powers
    ]


@plugin.answers(Preparation, order=40)
def manifest(play: Play, ready: Preparation) -> None:
    actor, power = ready.action.actor, ready.power
    if ready.action.points is not None and not power.psionic_class:
        ready.refuse("psionics.psi-like-is-free", "takes-no-points")
    if not power.psionic:
        return
    ready.add_descriptors("psionic")
    ready.rule, ready.limit_rule = "psionics.action", "psionics.uses-per-day"
    ready.note("psionics.spell-like", actor)
    if ready.spell.save == "will":
        ready.note("psionics.will-saves", actor)
    (_from_the_reserve if power.psionic_class else _for_free)(play, ready)
    ready.note("psionics.manifester-level", actor, value=ready.level)
    augment = ready.spell.augment
    steps = max(0, ready.points - cost_of(ready.spell)) // augment.points if augment else 0
    if power.dc is not None:
        ready.dc = list(fixed_dc(power.dc, "psionics.notation").terms)  # as printed, it counts any augment already
    else:
        ability = CLASSES[power.psionic_class].ability if power.psionic_class else "cha"
        parts = {"base": 10, "spell level": power.spell.level, ability: modifier(play, actor, ability)}
        if augment and augment.points_per_dc and (rise := steps * augment.points // augment.points_per_dc):
            parts["augment"] = rise
        ready.dc = [Term(value, "psionics.save-dc", source) for source, value in parts.items()]
    if augment and steps:
        ready.spell = _augmented(ready.spell, augment, steps)


def _for_free(play: Play, ready: Preparation) -> None:
    actor, power = ready.action.actor, ready.power
    ready.points = cost_of(power.spell)
    ready.note("psionics.psi-like-is-free", actor)
    if not power.spell.psionic:
        ready.note("psionics.legacy-label", actor)
        ready.note("psionics.spell-as-power", actor)
    if power.uses is not None:
        ready.note("psionics.uses-per-day", actor, value=power.uses)
    augment = None if power.unaugmented else power.spell.augment
    if augment and ready.level >= ready.points + augment.points:
        ready.points = ready.level
        ready.note("psionics.auto-augment", actor, value=ready.level)


def _from_the_reserve(play: Play, ready: Preparation) -> None:
    actor, power, levels = ready.action.actor, ready.power, manifester_levels(play, ready.action.actor)
    assert power.psionic_class is not None
    ready.level = effective_level(play, ready, levels.get(power.psionic_class, 1))
    cost, left = cost_of(power.spell), points_left(play, actor)
    ready.points = points = cost if ready.action.points is None else ready.action.points
    sources = [trait for trait in play.traits(actor, Manifester) if trait.psionic_class == power.psionic_class]
    applied = {
        INNATE: any(source.innate for source in sources),
        "psionics.same-class-stacks": len(sources) > 1,
        "psionics.other-class-pools": len(levels) > 1,
    }
    for rule in (rule for rule, applies in applied.items() if applies):
        ready.note(rule, actor, value=ready.level)
    most = ready.level if power.spell.augment else min(cost, ready.level)
    if all(known.spell.name != power.spell.name for known in known_powers(play, actor)):
        ready.refuse(INNATE, "power-not-known")
    elif power.spell.name in locked_powers(play, actor):
        ready.refuse("energy-drain.psionic-loss", "power-locked")
    elif not cost <= points <= most:
        ready.refuse("psionics.manifester-level", "wrong-points", least=cost, most=most)
    elif points > left:
        ready.refuse(INNATE, "too-few-points", left=left, points=points)

    def pay(now: Play) -> None:
        now.set(actor, SpentPoints((now.get(actor, SpentPoints) or SpentPoints(0)).amount + points))

    ready.payments.append(pay)


def _gathered(dice: Dice) -> Dice:
    """1d10+4d10 is written 5d10."""
    kinds = dict.fromkeys(sides for _, sides in dice.groups)
    return Dice(
        tuple((sum(count for count, sides in dice.groups if sides == kind), kind) for kind in kinds), dice.bonus
    )


def _augmented(spell: Spell, augment: Augment, steps: int) -> Spell:
    def grown(effect: Effect) -> Effect:
        if isinstance(effect, Damage | Heal | SapAbility) and augment.dice:
            return replace(effect, dice=str(_gathered(parse_dice(effect.dice) + parse_dice(augment.dice) * steps)))
        if isinstance(effect, Grant) and isinstance(trait := effect.trait, Modifier | TemporaryHp):
            field = "value" if isinstance(trait, Modifier) else "amount"
            return replace(effect, trait=replace(trait, **{field: getattr(trait, field) + augment.amount * steps}))
        return effect

    return replace(spell, effects=tuple(map(grown, spell.effects)), if_saved=tuple(map(grown, spell.if_saved)))


def entry_of(ready: Preparation, usual_level: int) -> str:
    """A psi-like ability as a stat block writes it, such as "mind thrust (ML 3, 3d10, DC 12*) 3/day"."""
    power, spell = ready.power, ready.spell
    dice = [effect.dice for effect in spell.effects if isinstance(effect, Damage | Heal | SapAbility)]
    parts = [f"ML {ready.level}"] * (power.caster_level != usual_level) + dice
    parts += [f"DC {ready.delivery.dc.value}"] * bool(spell.save)
    figures = f" ({', '.join(parts)}{'*' * (ready.points > cost_of(spell))})" if parts else ""
    return f"{spell.name}{figures} {'at will' if power.uses is None else f'{power.uses}/day'}"


@plugin.after(CheckRolled)
def explain_concentration(play: Play, check: CheckRolled) -> None:
    casting = play.get(check.creature, Casting) if check.name == "concentration" else None
    if casting and any(p.psionic and p.spell.name == casting.name for p in powers_of(play, check.creature)):
        ruled(play, "psionics.concentration", check.creature)


@plugin.answers(MayAct)
def only_manifesters_use_psionic_items(play: Play, question: MayAct) -> None:
    action = question.action
    if isinstance(action, UseItem) and not play.has(action.actor, Manifester):
        item = play.need(find_item(play, action.actor, action.item), Item)
        if item.use == "dorje":
            raise IllegalActionError(INNATE, "not-a-manifester", creature=action.actor, name=item.name)


def _needs_focus(play: Play, creature: int) -> bool:
    return any(has_feat(play, creature, feat) for feat in _FOCUS_FEATS)


@plugin.after(TraitGained)
def start_focused(play: Play, event: TraitGained) -> None:
    if event.trait == NOT_YET_ACTED and _needs_focus(play, event.creature):
        play.set(event.creature, Focused())
        ruled(play, FOCUS, event.creature)


@plugin.resolves(GainFocus)
def gain_focus(play: Play, action: GainFocus) -> None:
    actor = action.actor
    if not _needs_focus(play, actor) or play.has(actor, Focused):
        raise IllegalActionError(FOCUS, "no-need-of-focus", creature=actor)
    with play.because(begin(play, action, "full-round", FOCUS)):
        provoke(play, actor, "meditating")
        play.then(_meditate, actor)


def _meditate(play: Play, creature: int) -> None:
    if can_act(play, creature) and skill_check(play, creature, "concentration", fixed_dc(FOCUS_DC, FOCUS)).success:
        play.set(creature, Focused())


@plugin.after(ConditionChanged)
@plugin.needs(Focused)
def lose_focus_with_the_senses(play: Play, event: ConditionChanged) -> None:
    if event.gained and event.condition in ("unconscious", "asleep", "dead"):
        play.clear(event.creature, Focused)


def _can_use(play: Play, creature: int, feat: str) -> bool:
    """Psionic feats are supernatural."""
    focused = play.has(creature, Focused) and has_feat(play, creature, feat)
    return focused and not play.ask(DeadMagic(creature, frozenset({"psionic"}))).rule


@plugin.answers(Pace)
@plugin.needs(Focused)
def speed_of_thought(play: Play, pace: Pace) -> None:
    if (
        pace.mode == "land"
        and _can_use(play, pace.creature, "speed of thought")
        and not wears(play, pace.creature, "heavy")
    ):
        pace.terms.append(Term(2, FOCUS, "speed of thought", "insight"))


@plugin.answers(DamageBonus)
@plugin.needs(Focused)
def psionic_weapon(play: Play, damage: DamageBonus) -> None:
    """The focus goes into the first melee attack made with it, hit or miss."""
    if not damage.swing.ranged and _can_use(play, damage.swing.attacker, "psionic weapon"):
        damage.extra += Dice(((2, 6),))
        damage.note(FOCUS, damage.swing.attacker, value=2)


@plugin.after(AttackRolled)
@plugin.after(BlowLanded)
@plugin.needs(Focused)
def spend_focus(play: Play, event: AttackRolled | BlowLanded) -> None:
    over = not (event.ranged or event.hit) if isinstance(event, AttackRolled) else not event.swing.ranged
    if over and _can_use(play, event.attacker, "psionic weapon"):
        play.clear(event.attacker, Focused)


@plugin.answers(Options)
def offer(play: Play, options: Options) -> None:
    if _needs_focus(play, options.actor):
        options.actions.append(GainFocus(options.actor))
