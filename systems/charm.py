"""Charms and compulsions: whose friend or tool a creature is, and what that keeps it from."""

from collections.abc import Mapping, Sequence

from ..components.base import Traits, type_name
from ..components.body import Identity, Side
from ..components.conditions import Condition, Conditions
from ..components.minds import Impelled, Orders, Swayed, Whim
from ..components.turns import Action
from ..engine.play import Play
from ..engine.plugin import Phase, Plugin
from ..engine.world import Row
from ..errors import IllegalActionError
from .actions import Attack, Cast, FullAttack, Offensive, Ready, UseItem
from .aiming import aim_spell
from .areas import inside
from .attacks import on_map
from .conditions import DOWN, conditions, is_down
from .economy import ActionBegun
from .fear import must_flee
from .health import Damaged
from .knowledge import side_awareness
from .minds import Aggression, assault, causes, is_hostile, release, remember_save, sources
from .orders import Demand, GiveOrder, obey, scruple
from .powers import magic_of
from .questions import MayAct, MayReact, Options
from .sides import allegiance, foes_standing, side_of
from .space import overlapping
from .strikes import AttackRolled
from .trace import ruled
from .traits import TraitGained
from .zones import is_meant

plugin = Plugin("charm")

_BRANCHES = ("charmed", "compelled")
_HARMFUL = ("aim-gaze", "dominate", "grapple", "pin", "squeeze", "trip")


@plugin.after(TraitGained)
def take_hold(play: Play, event: TraitGained) -> None:
    if isinstance(event.trait, Condition) and event.trait.name in _BRANCHES:
        ruled(play, "charm.two-branches", event.creature)
        remember_save(play, event, event.trait.name)


def _sway(play: Play, creature: int) -> Swayed | None:
    """One whose charmer or master is down or gone is left to itself."""
    friends, masters = ([c for c in sources(play, creature, name) if not is_down(play, c)] for name in _BRANCHES)
    if masters:
        return Swayed(tuple(friends), masters[-1], side_of(play, masters[-1]))
    return Swayed(tuple(friends)) if friends else None


@plugin.settles(Conditions, Traits, Side, order=70)
def follow_loyalties(play: Play, before: Mapping[int, Row]) -> None:
    # A source that gets up again bears no mark of its victims, so then they have to be looked for.
    was_down = (c for c, row in before.items() if Conditions in row and not DOWN.isdisjoint(row[Conditions].names))
    roused = any(play.has(c, Identity) and not is_down(play, c) for c in was_down)
    for creature in play.holders(Condition) if roused else sorted({*before, *play.holders(Swayed)}):
        if play.has(creature, Identity) and (play.has(creature, Swayed) or _is_enchanted(play, creature)):
            _update(play, creature)


def _is_enchanted(play: Play, creature: int) -> bool:
    return not conditions(play, creature).keys().isdisjoint(_BRANCHES)


def _update(play: Play, creature: int) -> None:
    swayed, orders = _sway(play, creature), play.get(creature, Orders)
    if swayed and swayed != play.get(creature, Swayed):
        play.set(creature, swayed)
    elif swayed is None:
        play.clear(creature, Swayed)
    if orders and (swayed is None or orders.giver not in ((swayed.master,) if swayed.master else swayed.friends)):
        play.clear(creature, Orders)


@plugin.after(AttackRolled)
@plugin.after(Damaged)
@plugin.after(ActionBegun)
def break_on_attack(play: Play, event: Aggression) -> None:
    if pair := assault(play, event, "charmed"):
        attacker, victim = pair
        betrayers = [c for c in sources(play, victim, "charmed") if allegiance(play, c) == allegiance(play, attacker)]
        broken = [cause for cause in causes(play, victim, "charmed") if cause.creator in betrayers]
        release(play, victim, broken, "charm.broken-by-attack")


def _would_harm(play: Play, action: Action) -> Sequence[int]:
    if isinstance(action, Ready) and isinstance(held := action.action, Action):
        target = getattr(held, "target", None)
        return [target] if isinstance(held, Offensive) and target is not None else []
    if isinstance(action, Cast | UseItem):
        spell, delivery = magic_of(play, action)
        if not is_hostile(spell):
            return ()
        aimed, actor = aim_spell(play, action, spell, delivery.level), action.actor
        if aimed.template is None:
            return aimed.targets
        return [
            c for c in inside(play, aimed.template) if is_meant(play, spell.affects, c, actor, side_of(play, actor))
        ]
    if isinstance(action, Attack | FullAttack) and action.at is not None:
        return overlapping(play, on_map(play, action.at), 1)
    if isinstance(action, Offensive) or type_name(type(action).__name__) in _HARMFUL:
        named = (getattr(action, "target", None), *getattr(action, "then", ()))
        return [c for c in named if c is not None]
    return ()


@plugin.answers(MayAct)
@plugin.needs(Swayed)
def within_its_loyalties(play: Play, question: MayAct) -> None:
    action, actor = question.action, question.action.actor
    if (swayed := play.get(actor, Swayed)) is None:
        return
    if swayed.master is not None and not play.has(actor, Impelled):
        raise IllegalActionError("charm.compulsion-obeys", "only-on-orders", creature=actor)
    if (whim := play.get(actor, Whim)) and not whim.free:
        return  # it does not know whom it strikes
    for target in _would_harm(play, action):
        if side_awareness(play, side_of(play, actor), target) != "unaware" and (error := scruple(play, action, target)):
            raise error


@plugin.answers(MayReact)
@plugin.needs(Swayed)
def only_its_appointed_foe(play: Play, question: MayReact) -> None:
    swayed, orders = play.get(question.creature, Swayed), play.get(question.creature, Orders)
    if swayed and swayed.master is not None and getattr(orders and orders.action, "target", None) != question.target:
        question.forbidden_by = "charm.compulsion-obeys"


@plugin.on(Phase.TURN_START, order=82)
@plugin.needs(Orders)
def do_as_told(play: Play, creature: int) -> None:
    """Terror and confusion come before any order."""
    whim = play.get(creature, Whim)
    if play.has(creature, Orders) and not must_flee(play, creature) and (whim is None or whim.free):
        obey(play, creature)


def thralls_of(play: Play, giver: int) -> list[int]:
    holds = ((creature, play.need(creature, Swayed)) for creature in play.holders(Swayed))
    return [creature for creature, swayed in holds if giver == swayed.master or giver in swayed.friends]


@plugin.answers(Options)
def offer(play: Play, options: Options) -> None:
    actor = options.actor
    for thrall in thralls_of(play, actor):
        options.actions += [GiveOrder(actor, Attack(thrall, foe), "unusual") for foe in foes_standing(play, actor)]
        options.actions += [Demand(actor, thrall, what) for what in ("belongings", "best item", "allies")]
