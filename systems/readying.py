"""Readied actions, which fire just before their trigger."""

from collections.abc import Iterator

from msgspec.structs import replace

from ..components.turns import Action, Readied, Round, Turn
from ..engine.geometry import Cube, measure
from ..engine.play import Play, Step
from ..engine.plugin import Phase, Plugin
from ..engine.world import TABLE
from ..errors import IllegalActionError
from .actions import Attack, Cast, Charge, Delay, EndTurn, FullAttack, Ready, Run, Withdraw
from .conditions import can_act, is_down
from .economy import ActionBegun, act, begin, refusal, turn_of
from .knowledge import awareness
from .questions import Options
from .sides import are_allies
from .space import space
from .stepping import Stepped
from .trace import ruled
from .turns import move_in_order

plugin = Plugin("readying")

_TRIGGERS = {
    "attacks": ("attack", "full-attack", "aim-gaze"),
    "casts": ("cast", "use-item"),
    "moves": ("move", "run", "withdraw", "charge", "five-foot-step"),
}


@plugin.resolves(Ready)
def ready(play: Play, action: Ready) -> None:
    held = action.action
    too_long = EndTurn | Delay | Ready | FullAttack | Charge | Run | Withdraw
    if not isinstance(held, Action) or held.actor != action.actor or isinstance(held, too_long):
        raise IllegalActionError("d20.ready-and-delay", "cannot-ready", creature=action.actor)
    begin(play, action, "standard", "d20.ready-and-delay")
    play.set(action.actor, Readied(held, action.trigger, action.watched))


@plugin.on(Phase.TURN_START, order=10)
@plugin.needs(Readied)
def lapse(play: Play, creature: int) -> None:
    play.clear(creature, Readied)


@plugin.after(ActionBegun)
@plugin.needs(Readied)
def before_an_action(play: Play, event: ActionBegun) -> None:
    for trigger, actions in _TRIGGERS.items():
        if event.action in actions:
            alert(play, event.creature, trigger)


@plugin.after(Stepped)
@plugin.needs(Readied)
def on_approach(play: Play, event: Stepped) -> None:
    def gap(waiter: int, at: Cube) -> int:
        return measure.distance(*space(play, waiter), at, space(play, event.creature)[1])

    for waiter in _waiting_for(play, event.creature, "approaches"):
        if gap(waiter, event.end) <= gap(waiter, event.start):
            play.then(_fire, waiter, event.creature)


def alert(play: Play, mover: int, trigger: str) -> None:
    """Queue the actions that were readied against this."""
    for waiter in _waiting_for(play, mover, trigger):
        play.then(_fire, waiter, mover)


def _waiting_for(play: Play, mover: int, trigger: str) -> Iterator[int]:
    for waiter in play.holders(Readied):
        readied = play.need(waiter, Readied)
        watching = mover == readied.watched if readied.watched else not are_allies(play, waiter, mover)
        if readied.trigger == trigger and watching:
            yield waiter


def _fire(play: Play, waiter: int, mover: int) -> None:
    readied = play.get(waiter, Readied)
    if readied is None or not can_act(play, waiter) or awareness(play, waiter, mover) == "unaware":
        return
    if is_down(play, mover):
        return  # an earlier readied action has already put a stop to the trigger
    action = readied.action
    if isinstance(action, Attack | Cast) and action.target is None and action.at is None:
        aimed = replace(action, target=mover)
        # A spell that is for its caster, or is aimed already, is cast as it was readied.
        action = aimed if isinstance(action, Attack) or refusal(play, Step(_take, (action,))) else action
    # It keeps waiting until the action can be done, so "approaches" means "comes within reach".
    if refusal(play, Step(_take, (action,))) is None:
        with play.because(ruled(play, "d20.ready-and-delay", waiter, mover)):
            _take(play, action)  # type: ignore[arg-type]
        if (current := play.need(TABLE, Round).current) not in (None, waiter):
            move_in_order(play, waiter, current or mover, after=False)


def _take(play: Play, action: Action) -> None:
    turn = turn_of(play, action.actor)
    play.clear(action.actor, Readied)
    play.set(action.actor, replace(turn, standard=True, move=True))
    before = len(play.events)
    act(play, action)
    if any(isinstance(e, ActionBegun) and e.cost in ("double move", "full-round") for e in play.events[before:]):
        raise IllegalActionError("d20.ready-and-delay", "cannot-ready", creature=action.actor)
    play.set(action.actor, replace(play.need(action.actor, Turn), standard=False, move=False))


@plugin.answers(Options)
def offer(play: Play, options: Options) -> None:
    actor = options.actor
    options.actions += [Ready(actor, Attack(actor), "approaches"), Ready(actor, Attack(actor), "casts")]
