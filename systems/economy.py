"""The actions that a turn holds, and the one way in which they are carried out."""

from typing import ClassVar, Literal, TypeAlias

from msgspec.structs import replace

from ..components.base import type_name
from ..components.body import Identity
from ..components.turns import Action, AnyCommand, Command, HostTurns, Round, Turn
from ..engine.chance import Branches
from ..engine.events import Event
from ..engine.play import Play, Step
from ..engine.plugin import Phase
from ..engine.world import TABLE
from ..errors import IllegalActionError, StonegazeError
from .actions import Bump, Cast, Delay, EndTurn
from .conditions import conditions, hindrance, mental_hindrance
from .questions import MayAct

Cost: TypeAlias = Literal["free", "move", "standard", "double move", "full-round"]

_SHOWN_BY_THEIR_RESULT = frozenset({"attack", "full-attack", "cast", "use-item", "five-foot-step", "dodge"})


class WholeTurn(Command, frozen=True):
    """What an action amounts to between roguelike turns."""

    action: AnyCommand


class ActionBegun(Event, frozen=True):
    """`action` is the kebab-case name of its class, and `about` the item or spell that it concerns."""

    creature: int
    action: str
    cost: Cost
    target: int | None = None
    about: str = ""

    involves: ClassVar = ("creature", "target")

    @property
    def outcome(self) -> str:
        return self.action

    @property
    def in_log(self) -> bool:
        return self.action not in _SHOWN_BY_THEIR_RESULT


def turn_of(play: Play, creature: int) -> Turn:
    return play.get(creature, Turn) or Turn(0, standard=False, move=False)


def update_turn(play: Play, creature: int, **changes: object) -> None:
    play.set(creature, replace(turn_of(play, creature), **changes))


def single_action_rule(play: Play, creature: int) -> str | None:
    """The rule that leaves it one standard or move action this turn, if one does."""
    held, now = conditions(play, creature), play.get(TABLE, Round)
    return held.get("disabled") or held.get("staggered") or ("d20.surprise" if now and now.surprise else None)


def actions_left(play: Play, creature: int) -> set[Cost]:
    turn = turn_of(play, creature)
    whole = turn.standard and turn.move
    if "nauseated" in conditions(play, creature):
        return {"move"} if whole else set()
    if single_action_rule(play, creature):
        return {"free", "move", "standard"} if whole else {"free"}
    left: dict[Cost, bool] = {
        "free": True,
        "move": turn.move or turn.standard,
        "standard": turn.standard,
        "double move": whole,
        "full-round": whole,
    }
    return {cost for cost, has in left.items() if has}


def begin(
    play: Play, action: Action, cost: Cost, rule: str = "d20.action-economy", target: int | None = None, about: str = ""
) -> ActionBegun:
    """Pay for an action and announce it, or refuse it if the turn has no room."""
    actor = action.actor
    if cost not in actions_left(play, actor) and not isinstance(action, Delay):  # to wait is not to act
        if nausea := conditions(play, actor).get("nauseated"):
            raise IllegalActionError(nausea, "one-move-only", creature=actor)
        limit = single_action_rule(play, actor)
        reason = "one-action-only" if limit else f"no-{cost.replace(' ', '-')}-left"
        raise IllegalActionError(limit or "d20.action-economy", reason, creature=actor)
    if cost == "move" and turn_of(play, actor).move:
        update_turn(play, actor, move=False)
    elif cost in ("move", "standard"):
        update_turn(play, actor, standard=False)
    elif cost != "free":
        update_turn(play, actor, standard=False, move=False)
    return play.emit(ActionBegun(actor, type_name(type(action).__name__), cost, target, about, rule=rule))


def carry_out(play: Play, command: Command) -> None:
    """The first step of every command. A resolver makes all its refusals here, and queues the rest as steps."""
    if not isinstance(command, Action):
        play.setting.registry.resolver(command)(play, command)
        return
    play.need(command.actor, Identity)
    now = play.get(TABLE, Round)
    if now is None:
        raise IllegalActionError("d20.initiative", "not-started")
    if now.current == command.actor:
        act(play, command)
    elif now.current is None and play.has(TABLE, HostTurns):
        carry_out(play, WholeTurn(command))
    else:
        raise IllegalActionError("d20.initiative", "not-its-turn", creature=command.actor)


def act(play: Play, action: Action) -> None:
    """Carry out an action, whoever's turn it is."""
    # A bump that goes anywhere is checked as the action that it turns out to be.
    if isinstance(action, EndTurn) or (isinstance(action, Bump) and (action.dx or action.dy)):
        play.setting.registry.resolver(action)(play, action)
        return
    # Casting knows which spells take more than thought.
    if condition := (mental_hindrance if isinstance(action, Cast) else hindrance)(play, action.actor):
        rule = conditions(play, action.actor)[condition]
        raise IllegalActionError(rule, "cannot-act", creature=action.actor, condition=condition)
    play.ask(MayAct(action))
    play.setting.registry.resolver(action)(play, action)
    play.phase(Phase.ACTION, action)


def refusal(play: Play, step: Step) -> StonegazeError | None:
    """Why a first step would be refused, if it would. Nothing changes."""
    try:
        step.rule(play.fork(Branches()), *step.args)
    except StonegazeError as error:
        return error.with_traceback(None)  # or it and its frames would keep each other alive
    return None


def is_legal(play: Play, action: Action) -> bool:
    def attempt() -> bool:
        return refusal(play, Step(carry_out, (action,))) is None

    return play.recall((is_legal, repr(action)), attempt)  # by its text, since a host's action may not hash


def has_the_turn(play: Play, creature: int) -> bool:
    now = play.get(TABLE, Round)
    return now is not None and now.current == creature
