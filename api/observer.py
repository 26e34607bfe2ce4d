"""The half of `Encounter` that only asks. Nothing here rolls a die or changes the fight."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from numbers import Integral
from typing import Any, TypeVar

from msgspec import Struct

from ..components.base import Component, Trait
from ..components.body import Identity, Side
from ..components.items import Carried, Item
from ..components.objectives import Mission
from ..components.ruleset import Ruleset
from ..components.surroundings import Environment
from ..components.turns import Action, HostTurns, Order, Round, Victory
from ..engine.branching import forecast
from ..engine.choices import Choice
from ..engine.events import Event
from ..engine.geometry import Cell, Cube, Grid
from ..engine.play import Play, Step
from ..engine.world import TABLE
from ..errors import IllegalActionError, InvalidValueError, StonegazeError
from ..formats.codec import Codec, unknown
from ..formats.messages import Messages
from ..formats.narration import LogEntry, Narrator
from ..systems import knowledge, movement, perception, sheets, sides, space, views
from ..systems.actions import Cast, Charge, Run, Travel, UseItem
from ..systems.belief import believed
from ..systems.bumping import one_step_of
from ..systems.conditions import conditions
from ..systems.economy import refusal
from ..systems.ground import environment
from ..systems.inventory import State, carried
from ..systems.lighting import Look, lighting
from ..systems.referee import agenda
from ..systems.roguelike import NextRound, about_to_act, is_between_turns
from ..systems.traits import held_by
from ..systems.vicinity import believed_around
from .ai import AI, Situation
from .arguments import check_class, check_instance, events_in
from .ledger import Ledger
from .odds import Odds

C = TypeVar("C", bound=Component)
A = TypeVar("A")


class Perception(str):
    """A level of awareness, as a string, with what lies behind it."""

    rule: str
    at: Cube | None
    """Where the target is, or was last known to be. None while it is seen."""
    heading: Cell | None


class Belonging(Struct, frozen=True):
    """An item in a creature's keeping. Actions take its `id`, or the item's name."""

    id: int
    item: Item
    state: State


class Observer:
    """Where a method takes `side`, it then uses only what that side knows. Without it, the answer is the referee's."""

    def __init__(self, ledger: Ledger, codec: Codec) -> None:
        self._ledger = ledger
        self._codec = codec
        self._names: dict[int, str] = {}
        self._sides: set[str] = set()
        """Every side that has been in the fight. One may outlive its last member."""
        self._narrators: dict[str, Narrator] = {}

    def _meet_everyone(self) -> None:
        now = self._now()
        self._names.update((creature, now.need(creature, Identity).name) for creature in now.holders(Identity))
        self._sides.update(now.need(creature, Side).name for creature in now.holders(Side))

    def _now(self, side: str | None = None) -> Play:
        return self._as_known(self._ledger.now(), side)

    def _as_known(self, play: Play, side: str | None) -> Play:
        self._check_side(side)
        return believed(play, side)

    def _check_side(self, side: str | None) -> None:
        if side is not None and side not in self._sides:
            raise unknown("side", side, self._sides)

    def _with(self, *creatures: int, side: str | None = None) -> Play:
        play = self._now(side)
        for creature in creatures:
            if not isinstance(creature, Integral) or not play.has(creature, Identity):
                raise InvalidValueError(f"there is no creature {creature!r} in this fight")
        return play

    def _narrator(self, lang: str) -> Narrator:
        if lang not in self._narrators:
            self._narrators[lang] = Narrator(Messages(lang, self._codec.registry.plugins), self._names)
        return self._narrators[lang]

    @contextmanager
    def _worded(self, lang: str = "en") -> Iterator[None]:
        """Give any refusal from inside its sentence."""
        try:
            yield
        except IllegalActionError as error:
            error.sentence = self._narrator(lang).refusal(error)
            raise

    def _checked(self, action: A) -> A:
        if not isinstance(action, Action):
            raise InvalidValueError(f"expected an action, such as Attack(actor, target); got {action!r}")
        return self._codec.checked(action)

    @property
    def grid(self) -> Grid:
        """The map as it is now, doors included."""
        return self._now().grid

    @property
    def seed(self) -> int:
        return self._ledger.seed

    @property
    def ruleset(self) -> Ruleset:
        return self._ledger.setting.ruleset

    @property
    def environment(self) -> Environment:
        return environment(self._now())

    @property
    def round(self) -> int:
        """0 before the fight starts. A surprise round counts as the first."""
        return self._now().round

    @property
    def time(self) -> int:
        """The rounds since the encounter began, in combat and out of it."""
        return self._now().time - 1

    @property
    def current(self) -> int | None:
        """Whose turn it is."""
        return (self._now().get(TABLE, Round) or Round(0)).current

    @property
    def has_initiative(self) -> bool:
        """False once the fight has been started with roguelike turns."""
        return not self._now().has(TABLE, HostTurns)

    @property
    def creatures(self) -> list[int]:
        """Every creature, in the order of their turns once the fight has started."""
        play = self._now()
        return list(order.creatures) if (order := play.get(TABLE, Order)) else play.holders(Identity)

    @property
    def over(self) -> bool:
        """Whether no more than one side is left standing, or the objective is decided. Turns can still be played."""
        return self._now().has(TABLE, Victory)

    @property
    def winner(self) -> str | None:
        return (self._now().get(TABLE, Victory) or Victory(None)).side

    @property
    def mission(self) -> Mission | None:
        """The objective and its progress, if there is one."""
        return self._now().get(TABLE, Mission)

    @property
    def pending(self) -> Choice | None:
        """The choice that is waiting for `answer`."""
        return self._ledger.pending.choice if self._ledger.pending else None

    @property
    def events(self) -> list[Event]:
        """The trace since the encounter was made or loaded, as far back as its history goes."""
        pending = self._ledger.pending
        return [
            *(event for ran in self._ledger.trace for event in ran.events),
            *(pending.play.events if pending else ()),
        ]

    def get(self, creature: int, kind: type[C]) -> C | None:
        """The component of this class that is in force: for a trait, the newest that nothing suppresses.

        It also takes the id of an item.
        """
        check_class(kind, Component)
        play = self._now()
        return (play if isinstance(creature, Integral) and play.has(creature, Item) else self._with(creature)).get(
            creature, kind
        )

    def get_all(self, creature: int, kind: type[C]) -> list[C]:
        """Every component of this class, oldest first, suppressed traits included."""
        check_class(kind, Component)
        play = self._with(creature)
        traits: list[Trait] = [entry.trait for entry in held_by(play, creature)]
        return [part for part in (*traits, *play.rows[creature].stored()) if isinstance(part, kind)]

    def conditions(self, creature: int) -> frozenset[str]:
        """The names of those in force. It is far quicker than `sheet`."""
        return frozenset(conditions(self._with(creature), creature))

    def inventory(self, creature: int) -> list[Belonging]:
        """What it carries, in the order in which it came by it."""
        play = self._with(creature)
        return [Belonging(i, play.need(i, Item), play.need(i, Carried).state) for i in carried(play, creature)]

    def position(self, creature: int) -> tuple[int, ...]:
        """The top-left cell of its space: (x, y), or (x, y, z) off the ground."""
        at = space.position(self._with(creature), creature)
        return at if at[2] else at[:2]

    def side(self, creature: int) -> str:
        return sides.side_of(self._with(creature), creature)

    def sheet(self, creature: int) -> dict[str, Any]:
        """Its current figures, ready for JSON."""
        return sheets.sheet(self._with(creature), creature)

    def awareness(self, observer: int, target: int) -> Perception:
        """One of "unaware", "presence", "direction", "located" and "seen". Its `rule` says why."""
        play = self._with(observer, target)
        contact = knowledge.contact_with(play, observer, target)
        found = Perception(knowledge.awareness(play, observer, target))
        found.rule = perception.reason(play, observer, target)
        found.at, found.heading = (contact.at, contact.heading) if contact else (None, None)
        return found

    def view(self, side: str | None = None) -> views.View:
        """What to draw."""
        return views.view(self._now(side), side, self._names)

    def lighting(self, side: str) -> dict[Cell, Look]:
        """Each cell that the side makes out: "bright", "shadowy", or "grey" where it has no color."""
        return lighting(self._now(side), side)

    def visible_cells(self, side: str) -> set[Cell]:
        return set(self.lighting(side))

    def gaze_reach(self, gazer: int) -> list[Cell]:
        """The cells in which a viewer would meet its gaze."""
        return views.gaze_reach(self._with(gazer), gazer)

    def reachable(self, creature: int, *, tumble: bool = False) -> dict[Cell, int]:
        """Where one `Move` could take it with what is left of its turn, and at what cost. As its side knows it."""
        return movement.reachable(about_to_act(self._with(creature), creature), creature, tumbling=tumble)

    def route(self, action: Travel | Run | Charge) -> views.Route:
        """The path of a move, run or charge, as the mover's side would plan it."""
        check_instance(action, (Travel, Run, Charge), "a Move, Withdraw, Run or Charge")
        with self._worded():
            return views.route(self._now(self.side(self._checked(action).actor)), self._checked(action))

    def footprint(self, action: Cast | UseItem, *, side: str | None = None) -> views.Footprint | None:
        """Where a spell's area would fall, and on whom. None if it has no area."""
        check_instance(action, (Cast, UseItem), "a Cast or a UseItem")
        with self._worded():
            return views.footprint(self._with(self._checked(action).actor, side=side), self._checked(action))

    def legal(self, creature: int | None = None, *, side: str | None = None) -> list[Action]:
        """What the current creature can do, without every variation of aim and option.

        Between roguelike turns, name the creature.
        """
        play = self._now(side) if creature is None else about_to_act(self._with(creature, side=side), creature)
        acting = (play.get(TABLE, Round) or Round(0)).current
        return [] if self.pending or creature not in (None, acting) else views.legal_actions(play)

    def refusal(self, action: Action, *, side: str | None = None, lang: str = "en") -> StonegazeError | None:
        """The error that `do` would raise, or None if the action is legal."""
        try:
            with self._worded(lang):
                self._check_not_waiting()
                if error := refusal(self._now(side), agenda(self._checked(action))[0]):
                    raise error
        except StonegazeError as error:
            return error
        return None

    def _check_not_waiting(self) -> None:
        if self.pending:
            raise IllegalActionError("effect.from-actions", "choice-pending", creature=self.pending.creature)

    def odds(self, action: Action | NextRound | str, *, side: str | None = None) -> Odds:
        """What an action would lead to. Given one of the pending choice's options: what that answer would."""
        with self._worded():
            play, steps = self._about_to(action, side)
            return Odds(play, forecast(play, steps))

    def _about_to(self, action: Action | NextRound | str, side: str | None) -> tuple[Play, list[Step]]:
        pending = self._ledger.pending
        if isinstance(action, str) and pending:
            self._check_option(action)
            play, steps = self._ledger.at_the_choice(pending, action)
        else:
            self._check_not_waiting()
            command = action if isinstance(action, NextRound) else self._checked(action)
            play, steps = self._now(), agenda(command)  # type: ignore[arg-type]
        return self._as_known(play, side), steps

    def _check_option(self, option: str) -> None:
        if self.pending is None:
            raise StonegazeError("no choice is waiting for an answer")
        if option not in self.pending.options:
            raise unknown("option", option, self.pending.options)

    def suggest(self, ai: str | AI = "simple", *, creature: int | None = None) -> Action:
        """The current creature's next action, as an AI would choose it from what its side knows.

        Between roguelike turns, name the `creature`. A move that one of our AIs picks is then cut to one `Bump`.
        """
        with self._worded():
            player, situation = AI.named(ai), self._situation(creature)
            return self._chosen(player, situation, player.choose(situation))

    def think(self, ai: str | AI = "simple", *, creature: int | None = None) -> Iterator[Action | None]:
        """As `suggest`, in short slices: it yields None after each, and at last the action.

        The action is the same however the slices are spread. The fight must not change in between.
        """
        with self._worded():
            return self._in_slices(AI.named(ai), self._situation(creature), self._moment())

    def _situation(self, creature: int | None = None) -> Situation:
        self._check_not_waiting()
        if is_between_turns(self._now()):
            if creature is None:
                raise IllegalActionError("d20.initiative", "whose-turn")
            return Situation(about_to_act(believed_around(self._with(creature), creature), creature), creature)
        if (actor := self.current) is None:
            raise IllegalActionError("d20.initiative", "nobody-to-act" if self.round else "not-started")
        if creature not in (None, actor):
            raise IllegalActionError("d20.initiative", "not-its-turn", creature=creature)
        return Situation(believed_around(self._now(), actor), actor)

    def _moment(self) -> tuple[object, ...]:
        ledger = self._ledger  # a move may be taken back and another made, so the count of events is not enough
        return ledger.last_event, ledger.trace[-1].command if ledger.trace else None, ledger.pending is None

    def _in_slices(self, player: AI, situation: Situation, begun: tuple[object, ...]) -> Iterator[Action | None]:
        thought = player.think(situation)
        while self._moment() == begun:
            try:
                next(thought)
            except StopIteration as done:
                yield self._chosen(player, situation, done.value)
                return
            yield None
        raise StonegazeError("the fight changed while the AI was thinking; call `think` again")

    def _chosen(self, player: AI, situation: Situation, action: Action) -> Action:
        check_instance(action, Action, "an AI to choose an action, such as EndTurn(actor)")
        paced = is_between_turns(self._now()) and player.name in AI.names()
        return one_step_of(situation.belief, action) if paced else action

    def describe(self, event: Event, *, lang: str = "en") -> str:
        """One event as a sentence, with all that the referee knows."""
        check_instance(event, Event, "one event (`log` and `explain` take a list)")
        return self._narrator(lang).describe(event)

    def log(self, events: Iterable[Event], *, side: str | None = None, lang: str = "en") -> list[str]:
        """A line for each outcome that the side perceived."""
        return [str(entry) for entry in self.log_entries(events, side=side, lang=lang)]

    def log_entries(self, events: Iterable[Event], *, side: str | None = None, lang: str = "en") -> list[LogEntry]:
        """The same lines, in parts for a screen to lay out."""
        self._check_side(side)
        return list(self._narrator(lang).log(events_in(events), side))

    def explain(self, events: Event | Iterable[Event], *, lang: str = "en") -> str:
        """The tree of causes, a line for each rule: what led to one event and what came of it, or all of several."""
        if isinstance(events, Event):
            events = _lineage(events, self.events)
        return "\n".join(self._narrator(lang).tree(events_in(events)))


def _lineage(event: Event, trace: list[Event]) -> list[Event]:
    line = [event]
    for earlier in reversed(trace):
        if earlier.id == line[0].cause:
            line.insert(0, earlier)
    family = {event.id}
    for later in trace:
        if later.cause in family:
            family.add(later.id)
            line.append(later)
    return line
