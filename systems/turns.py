"""Initiative, surprise, and the passing of turns and rounds."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import ClassVar, Literal

from msgspec.structs import replace

from ..components.body import Identity
from ..components.conditions import Condition
from ..components.turns import Command, HostTurns, InitiativeCount, Order, Round, Turn
from ..engine.events import Event
from ..engine.modifiers import Total
from ..engine.play import Play
from ..engine.plugin import Phase, Plugin
from ..engine.world import TABLE
from ..errors import IllegalActionError, InvalidValueError
from .actions import Delay, EndTurn
from .conditions import is_dead, is_down, is_inert
from .durations import count_turns, expire_rounds, hand_over_clock
from .economy import begin, turn_of, update_turn
from .figures import initiative_bonus
from .knowledge import contacts
from .questions import Options
from .sides import are_allies
from .trace import ruled
from .traits import attach, detach

plugin = Plugin("turns")

NOT_YET_ACTED = Condition("flat-footed", source="not yet acted")


class Start(Command, frozen=True):
    """Begin the fight. With `order`, nobody is surprised and no initiative is rolled."""

    order: tuple[int, ...] | None = None
    initiative: bool = True
    """False for roguelike turns."""


class InitiativeRolled(Event, frozen=True):
    creature: int
    die: int
    bonus: Total

    @property
    def total(self) -> int:
        return self.die + self.bonus.value


class RoundStarted(Event, frozen=True):
    surprise: bool
    noteworthy: bool = True
    """False with roguelike turns, where every key that is pressed begins one."""

    involves: ClassVar = ()
    audience: ClassVar = "everyone"

    @property
    def outcome(self) -> str:
        return "surprise" if self.surprise else ""

    @property
    def in_log(self) -> bool:
        return self.noteworthy


class TurnStarted(Event, frozen=True):
    creature: int
    manner: Literal["", "extra", "idle"] = ""
    """With roguelike turns: a second one in a round, or one that stands in for none."""

    @property
    def outcome(self) -> str:
        return self.manner

    @property
    def in_log(self) -> bool:
        return False


class Initiative:
    """The usual turn order: roll once, and act from highest to lowest in every round."""

    def begin(self, play: Play, creatures: Sequence[int]) -> Sequence[int]:
        ranks = {creature: _roll_initiative(play, creature) for creature in creatures}
        return _ranked(play, ranks)

    def following(self, play: Play, creature: int | None) -> int | None:
        order = play.need(TABLE, Order).creatures
        place = 0 if creature is None else order.index(creature) + 1
        return order[place] if place < len(order) else None


def _roll_initiative(play: Play, creature: int) -> tuple[int, int]:
    bonus, die = initiative_bonus(play, creature), play.roll(creature, "1d20").total
    play.set(creature, InitiativeCount(die + bonus.value))
    play.emit(InitiativeRolled(creature, die, bonus, rule="d20.initiative"))
    return die + bonus.value, bonus.value


def _ranked(play: Play, ranks: Mapping[int, tuple[int, ...]]) -> list[int]:
    """Highest first. Those still tied on total and modifier roll again among themselves.

    They do so on a side stream, or a tie with someone unknown would shift their own dice.
    """
    order = []
    for _, group in groupby(sorted(ranks, key=ranks.__getitem__, reverse=True), key=ranks.__getitem__):
        tied = list(group)
        order += tied if len(tied) == 1 else _ranked(play, {c: (play.roll(c << 32, "1d20").total,) for c in tied})
    return order


@plugin.resolves(Start)
def start(play: Play, command: Start) -> None:
    creatures = play.holders(Identity)
    if play.has(TABLE, Round):
        raise IllegalActionError("d20.initiative", "already-started")
    if not command.initiative:
        _hand_over_to_the_host(play, command, creatures)
        return
    if not creatures:
        raise InvalidValueError("there is nobody to fight: spawn creatures before starting")
    if command.order is not None and sorted(command.order) != creatures:
        raise InvalidValueError(
            f"the order must name each of the creatures {creatures} once; got {list(command.order)}"
        )
    aware = [c for c in creatures if _known_foes(play, c)] if command.order is None else creatures
    # One that neither knows of a foe nor is known to any is no combatant yet, and must not give itself away.
    noticed = {foe for creature in aware for foe in _known_foes(play, creature)}
    surprise = any(c not in aware and not is_down(play, c) for c in noticed)
    order = command.order or play.setting.turn_order.begin(play, creatures)
    play.set(TABLE, Order(tuple(order), tuple(aware) if surprise else ()))
    for creature in creatures:
        attach(play, creature, NOT_YET_ACTED, "condition.flat-footed")
    play.then(open_round, surprise)


def _hand_over_to_the_host(play: Play, command: Start, creatures: Sequence[int]) -> None:
    if command.order is not None:
        raise InvalidValueError("without initiative there is no order: give `order` or `initiative=False`, not both")
    for creature in creatures:
        attach(play, creature, NOT_YET_ACTED, "condition.flat-footed")
    play.set(TABLE, Order(tuple(creatures)))
    play.set(TABLE, HostTurns())
    open_round(play)


def _known_foes(play: Play, creature: int) -> list[int]:
    noticed = (contact.creature for contact in contacts(play, creature) if contact.level != "unaware")
    return [c for c in noticed if not are_allies(play, creature, c) and not is_dead(play, c)]


def open_round(play: Play, surprise: bool = False) -> None:
    hosted = play.has(TABLE, HostTurns)
    if not hosted and all(is_inert(play, creature) for creature in play.need(TABLE, Order).creatures):
        play.set(TABLE, Round(max(1, play.round)))
        return
    play.set(TABLE, Round(play.round + 1, surprise=surprise))
    with play.because(play.emit(RoundStarted(surprise, not hosted, rule="d20.surprise" if surprise else "d20.time"))):
        play.phase(Phase.ROUND_START)
    play.then(_pass_turn, None)


def _pass_turn(play: Play, after: int | None) -> None:
    if play.has(TABLE, HostTurns):
        play.set(TABLE, replace(play.need(TABLE, Round), current=None))
    else:
        _give_turn(play, play.setting.turn_order.following(play, after))


def _give_turn(play: Play, creature: int | None) -> None:
    now = play.need(TABLE, Round)
    play.set(TABLE, replace(now, current=creature))
    if creature is None:
        play.phase(Phase.ROUND_END)
        play.then(open_round)
        return
    turn = turn_of(play, creature)
    if is_inert(play, creature) or (now.surprise and creature not in play.need(TABLE, Order).aware):
        play.set(creature, Turn(now.number, standard=False, move=False))
        expire_rounds(play, creature)  # its count still comes round, for what it left running
        if not now.surprise:
            count_turns(play, creature)
        play.then(_pass_turn, creature)
    elif turn.delayed and turn.round == now.number:
        update_turn(play, creature, delayed=False)
        play.emit(TurnStarted(creature, rule="d20.ready-and-delay"))
    else:
        play.set(creature, Turn(now.number))
        with play.because(play.emit(TurnStarted(creature, rule="d20.initiative"))):
            detach(play, creature, lambda held: held.trait == NOT_YET_ACTED, "condition.flat-footed")
            play.phase(Phase.TURN_START, creature)


@plugin.resolves(EndTurn)
def end_turn(play: Play, action: EndTurn) -> None:
    update_turn(play, action.actor, standard=False, move=False)
    with play.because(ruled(play, "d20.action-economy", action.actor)):
        play.phase(Phase.TURN_END, action.actor)
    play.then(_pass_turn, action.actor)


@plugin.resolves(Delay)
def delay(play: Play, action: Delay) -> None:
    actor, turn = action.actor, turn_of(play, action.actor)
    if play.has(TABLE, HostTurns):
        raise IllegalActionError("d20.ready-and-delay", "no-initiative")
    if action.after == actor or action.after not in play.need(TABLE, Order).creatures:
        raise IllegalActionError("d20.ready-and-delay", "delay-needs-another", creature=actor)
    if not (turn.standard and turn.move) or turn.stepped:
        raise IllegalActionError("d20.ready-and-delay", "already-acted", creature=actor)
    begin(play, action, "free", "d20.ready-and-delay", action.after)
    update_turn(play, actor, delayed=True)
    play.then(_give_turn, play.setting.turn_order.following(play, actor))
    move_in_order(play, actor, action.after, after=True)


def move_in_order(play: Play, creature: int, beside: int, *, after: bool) -> None:
    order = play.need(TABLE, Order)
    others = [other for other in order.creatures if other != creature]
    others.insert(others.index(beside) + after, creature)
    play.set(TABLE, replace(order, creatures=tuple(others)))
    if count := play.get(beside, InitiativeCount):
        play.set(creature, count)


def join(play: Play, creature: int, *, mid_action: bool = False) -> None:
    """Give a latecomer its place: by initiative if the others rolled, else last.

    If it comes in the middle of an action, its place decides nothing before that ends, so the odds do not branch on it.
    """
    order = play.need(TABLE, Order)
    counts = [] if play.has(TABLE, HostTurns) else [play.get(other, InitiativeCount) for other in order.creatures]
    place = len(order.creatures)
    if any(counts) and mid_action and not play.is_recorded:
        play.emit(InitiativeRolled(creature, 1, initiative_bonus(play, creature), rule="d20.initiative"))
    elif any(counts):
        rank = _roll_initiative(play, creature)

        def beats(other: int, count: InitiativeCount) -> bool:
            ranks = {creature: rank, other: (count.count, initiative_bonus(play, other).value)}
            return _ranked(play, ranks)[0] == creature

        place = next((n for n, count in enumerate(counts) if count and beats(order.creatures[n], count)), place)
    play.set(TABLE, replace(order, creatures=(*order.creatures[:place], creature, *order.creatures[place:])))
    attach(play, creature, NOT_YET_ACTED, "condition.flat-footed")


def resume(play: Play) -> None:
    """Start the clock again if it stopped for want of anyone to take a turn."""
    now = play.get(TABLE, Round)
    if now and now.current is None and not play.has(TABLE, HostTurns):
        open_round(play)


def leave(play: Play, creature: int) -> None:
    """Take a creature out of the order. If it was acting, the turn passes on."""
    order = play.get(TABLE, Order)
    heir = play.setting.turn_order.following(play, creature) if order and not play.has(TABLE, HostTurns) else None
    hand_over_clock(play, creature, heir)
    if order:
        staying = (tuple(other for other in group if other != creature) for group in (order.creatures, order.aware))
        play.set(TABLE, Order(*staying))
        if play.need(TABLE, Round).current == creature:
            play.then(_give_turn, heir)


@plugin.answers(Options)
def offer(play: Play, options: Options) -> None:
    order = () if play.has(TABLE, HostTurns) else play.need(TABLE, Order).creatures
    options.actions += [EndTurn(options.actor), *(Delay(options.actor, c) for c in order if not is_inert(play, c))]
