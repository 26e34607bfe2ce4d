"""Roguelike turns: the host says who acts and when a round is over, and one action is a whole turn."""

from collections.abc import Mapping

from msgspec.structs import replace

from ..components.base import Traits, type_name
from ..components.body import Health, Identity
from ..components.conditions import Conditions
from ..components.grappling import Grappling
from ..components.knowledge import Activity
from ..components.turns import Action, Command, HadTurn, HostTurns, NeedsUpkeep, Readied, Round, Turn
from ..engine.chance import Branches
from ..engine.events import Event
from ..engine.play import Play, Step, rejoin
from ..engine.plugin import Phase, Plugin
from ..engine.world import TABLE, Row
from ..errors import IllegalActionError
from .actions import EndTurn
from .conditions import can_act, conditions, hindrance, is_inert
from .durations import count_turns, expire_rounds
from .economy import WholeTurn, act, refusal, turn_of, update_turn
from .noticing import look_and_listen
from .questions import MayAct, Restless, Upkeep
from .traits import detach, held_by
from .turns import NOT_YET_ACTED, TurnStarted, open_round

plugin = Plugin("roguelike")

RULE = "d20.action-economy"


class NextRound(Command, frozen=True):
    """End a round of roguelike turns, and begin the next."""


class ActionLost(Event, frozen=True):
    """A turn goes by without the action meant for it, which `rule` has come to forbid."""

    creature: int
    action: str
    condition: str | None = None
    """The one that keeps it from acting at all, if one does."""

    @property
    def outcome(self) -> str:
        return "hindered" if self.condition else ""


def check_host_turns(play: Play) -> None:
    if not play.has(TABLE, HostTurns):
        raise IllegalActionError("d20.initiative", "has-initiative" if play.round else "not-started")


def is_between_turns(play: Play) -> bool:
    return play.has(TABLE, HostTurns) and play.need(TABLE, Round).current is None


def _has_had_a_turn(play: Play, creature: int) -> bool:
    return play.get(creature, HadTurn) == HadTurn(play.time)


def yet_to_act(play: Play) -> int | None:
    """The first creature that could have a turn in this round, and has had none."""
    return next((c for c in play.holders(Identity) if not is_inert(play, c) and not _has_had_a_turn(play, c)), None)


def _give_the_floor(play: Play, creature: int | None) -> None:
    play.set(TABLE, replace(play.need(TABLE, Round), current=creature))


def about_to_act(play: Play, creature: int) -> Play:
    """Between roguelike turns, a draft in which this creature's has begun, as far as that takes no dice."""
    if not is_between_turns(play):
        return play
    trial = play.fork(Branches())
    _give_the_floor(trial, creature)
    trial.set(creature, Turn(play.round))
    trial.unsettled.clear()
    if not _has_had_a_turn(play, creature):
        expire_rounds(trial, creature)
    return trial


def _has_a_say(play: Play, creature: int) -> bool:
    """Whether another choice of action would serve it any better. A rule that forbids even waiting forbids all."""
    if not can_act(play, creature):
        return False
    forbidden = refusal(play, Step(Play.ask, (MayAct(EndTurn(creature)),)))
    return forbidden is None or play.has(creature, Grappling)


@plugin.resolves(WholeTurn)
def take_turn(play: Play, command: WholeTurn) -> None:
    action = command.action
    assert isinstance(action, Action)
    actor = action.actor
    if is_inert(play, actor):
        condition = hindrance(play, actor) or ""
        raise IllegalActionError(conditions(play, actor)[condition], "cannot-act", creature=actor, condition=condition)
    # A slip of the finger costs nothing. But one that can do nothing else needs its turn, or it would never recover.
    try:
        act(about_to_act(play, actor), action)
    except IllegalActionError:
        if _has_a_say(about_to_act(play, actor), actor):
            raise
    extra = _has_had_a_turn(play, actor)
    _begin_turn(play, actor, extra)
    if not isinstance(action, EndTurn):
        play.then(rejoin)
        play.then(_attempt, action)
    play.then(_finish_extra_turn if extra else _finish_turn, actor)


def _begin_turn(play: Play, creature: int, extra: bool) -> None:
    _give_the_floor(play, creature)
    if extra:
        play.set(creature, Turn(play.round, opportunities=turn_of(play, creature).opportunities))
        play.clear(creature, Readied)
        play.emit(TurnStarted(creature, "extra", rule=RULE))
        return
    play.set(creature, Turn(play.round))
    play.set(creature, HadTurn(play.time))
    with play.because(play.emit(TurnStarted(creature, rule=RULE))):
        detach(play, creature, lambda held: held.trait == NOT_YET_ACTED, "condition.flat-footed")
        play.phase(Phase.TURN_START, creature)


def _attempt(play: Play, action: Action) -> None:
    # The turn has begun, and its dice are cast: it is too late for a refusal of any kind.
    if error := refusal(play, Step(act, (action,))):
        name, rule = type_name(type(action).__name__), error.rule if isinstance(error, IllegalActionError) else RULE
        play.emit(ActionLost(action.actor, name, hindrance(play, action.actor), rule=rule))
    else:
        act(play, action)


def _finish_turn(play: Play, creature: int) -> None:
    act(play, EndTurn(creature))


def _finish_extra_turn(play: Play, creature: int) -> None:
    update_turn(play, creature, standard=False, move=False)
    _give_the_floor(play, None)


@plugin.resolves(NextRound)
def next_round(play: Play, command: NextRound) -> None:
    check_host_turns(play)
    for creature in sorted(play.ask(Restless(set(play.holders(NeedsUpkeep)))).creatures):
        if not _has_had_a_turn(play, creature):
            play.then(_idle, creature)
    play.phase(Phase.ROUND_END)
    play.then(_take_stock)
    play.then(open_round)


def _idle(play: Play, creature: int) -> None:
    """It was given no turn, but something hangs on its having one. It stays as flat-footed as it was."""
    if not play.has(creature, Identity):
        return
    play.set(creature, Turn(play.round))
    if is_inert(play, creature):
        expire_rounds(play, creature)
        count_turns(play, creature)
        return
    _give_the_floor(play, creature)
    with play.because(play.emit(TurnStarted(creature, "idle", rule=RULE))):
        play.phase(Phase.TURN_START, creature)
    play.then(_finish_turn, creature)


def _take_stock(play: Play) -> None:
    """The checks that would open a turn come now, so that the host knows the result before it picks an action."""
    for creature in play.holders(Activity):
        if not play.has(creature, HadTurn):
            play.clear(creature, Activity)  # or its last step would be heard for ever
    for creature in play.holders(HadTurn):
        play.clear(creature, HadTurn)
        play.then(look_and_listen, creature)


@plugin.settles(Health, Traits, Conditions, HostTurns, order=85)
def list_for_upkeep(play: Play, before: Mapping[int, Row]) -> None:
    """Keeps a round from having to look at those to whom nothing is happening."""
    if not play.has(TABLE, HostTurns):
        return
    for creature in play.holders(Identity) if TABLE in before else before:
        if play.has(creature, Identity) and _needs_upkeep(play, creature):
            play.set(creature, NeedsUpkeep())
        else:
            play.clear(creature, NeedsUpkeep)


def _needs_upkeep(play: Play, creature: int) -> bool:
    if any(entry.turns_left is not None for entry in held_by(play, creature)):
        return True
    return play.ask(Upkeep(creature)).needed and not is_inert(play, creature)
