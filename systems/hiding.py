"""Hiding: where it can be done, and what ends it."""

from ..components.body import Identity
from ..components.knowledge import Stranger
from ..components.senses import Hiding
from ..engine.play import Play
from ..engine.plugin import Plugin
from .actions import Hide
from .casting import SpellCast
from .conditions import ConditionChanged
from .economy import ActionBegun, begin
from .knowledge import AwarenessChanged, noticed
from .noticing import hide_result, lurkers, mark_spotted, spot_hidden
from .questions import Options, Sight
from .sides import are_allies
from .sight import look
from .space import space
from .strikes import AttackRolled
from .trace import Ruled
from .turns import Start, start

plugin = Plugin("hiding")

RULE = "d20.hide-and-spot"
_CONCEALMENT = ("d20.concealment", "invisibility.in-water")


def _has_somewhere_to_hide(play: Play, sight: Sight) -> bool:
    if any(veil.ambient or veil.total or veil.rule in _CONCEALMENT for veil in sight.obscured):
        return True
    (eye, eye_side), (at, side) = space(play, sight.observer), space(play, sight.target)
    return play.grid.cover(eye, at, eye_side, side) != "none"


@plugin.answers(Sight, order=70)
@plugin.needs(Hiding)
def hidden(play: Play, sight: Sight) -> None:
    hiding = play.get(sight.target, Hiding)
    if hiding is None or sight.observer in hiding.spotted_by or are_allies(play, sight.observer, sight.target):
        return
    if _has_somewhere_to_hide(play, sight):
        sight.hide(RULE)


@plugin.resolves(Hide)
def hide(play: Play, action: Hide) -> None:
    actor = action.actor
    # In a side's belief the unknown watchers are gone, and whether a stranger is watching is not known either.
    known = (c for c in noticed(play, actor).seen_by if play.has(c, Identity) and not play.has(c, Stranger))
    watching = [foe for foe in known if not are_allies(play, foe, actor)]
    with play.because(begin(play, action, "move", RULE)):
        # Those who are watching keep sight of it until each has had its Spot check.
        play.set(actor, Hiding(spotted_by=tuple(watching)))
        play.then(_roll_to_hide, actor)
        for foe in watching:
            play.then(_slip_from, actor, foe)


def _roll_to_hide(play: Play, creature: int) -> None:
    hide_result(play, creature)


def _slip_from(play: Play, creature: int, observer: int) -> None:
    mark_spotted(play, creature, observer, False)
    sight = look(play, observer, creature)
    if RULE in sight.hidden_by:
        spot_hidden(play, creature, observer)
    else:
        play.emit(Ruled(creature, observer, overruled_by=sight.rulings[0].rule if sight.rulings else RULE, rule=RULE))
        mark_spotted(play, creature, observer, True)


@plugin.resolves(Start)
def look_for_an_ambush(play: Play, command: Start) -> None:
    """Stands in front of the plain start, since whoever spots a hidden foe is not surprised."""
    if command.order is None and not play.round:
        for creature in play.holders(Identity):
            for foe in lurkers(play, creature):
                play.then(spot_hidden, foe, creature)
    play.then(start, command)


@plugin.after(ActionBegun)
@plugin.needs(Hiding)
def bolt_from_hiding(play: Play, event: ActionBegun) -> None:
    if event.action in ("run", "charge"):
        play.clear(event.creature, Hiding)


@plugin.after(AwarenessChanged)
def caught_in_the_open(play: Play, event: AwarenessChanged) -> None:
    if event.level == "seen" and play.has(event.other, Hiding):
        mark_spotted(play, event.other, event.creature, True)


@plugin.after(AttackRolled)
@plugin.after(SpellCast)
@plugin.needs(Hiding)
def break_cover(play: Play, event: AttackRolled | SpellCast) -> None:
    play.clear(event.creatures[0], Hiding)


@plugin.after(ConditionChanged)
@plugin.needs(Hiding)
def slump_into_view(play: Play, event: ConditionChanged) -> None:
    if event.gained and event.condition in ("dead", "unconscious"):
        play.clear(event.creature, Hiding)


@plugin.answers(Options)
def offer(play: Play, options: Options) -> None:
    options.actions.append(Hide(options.actor))
