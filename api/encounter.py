"""`Encounter`: one fight, and every way to change it."""

import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Self, TypeVar, get_args, overload

from msgspec.structs import replace

from ..components.base import Component, Duration, Effect, Kind, type_name
from ..components.body import Identity, Side
from ..components.conditions import InflictedCondition
from ..components.creature import Creature
from ..components.effects import Damage, Inflict
from ..components.items import Item
from ..components.magic import Aim, Spell
from ..components.objectives import Objective
from ..components.ruleset import Ruleset
from ..components.surroundings import Environment
from ..components.turns import Action, Command
from ..components.words import DamageType
from ..engine.choices import Policy
from ..engine.events import Event
from ..engine.geometry import Cell, Grid, Point
from ..engine.play import Setting, TurnOrder
from ..engine.plugin import Plugin
from ..engine.world import World
from ..errors import InvalidValueError
from ..formats.codec import codec_for, unknown
from ..formats.content import Library, creature_for
from ..formats.files import MAP_LIMIT, FilePath, read_bytes, write_atomically
from ..formats.mistakes import blaming
from ..formats.saves import parse_save, write_save
from ..formats.user_content import ContentSource, content_from
from ..systems.actions import EndTurn
from ..systems.aiming import lowest_caster_level
from ..systems.clock import DAY, HOUR, MINUTE, Advance
from ..systems.inventory import State
from ..systems.objectives import SetObjective
from ..systems.referee import Add, Apply, EditMap, ForceDice, Give, Lay, Remove, Restore, SetEnvironment
from ..systems.roguelike import NextRound, check_host_turns
from ..systems.spawning import Despawn, Spawn, Spawned
from ..systems.travel import Arrive, Traveller, pack
from ..systems.turns import Initiative, Start
from .ai import AI
from .arguments import check_class, check_instance, checked_seed, dice_text
from .examiner import Examiner
from .ledger import Ledger
from .snapshots import restore, snapshot

E = TypeVar("E", bound=Event)


class Encounter(Examiner):
    """A fight on a map. A call that is refused raises a `StonegazeError` and changes nothing, not even the dice.

    Calls that change the fight return its new events: the referee's whole trace.
    """

    def __init__(
        self,
        grid: Grid,
        *,
        seed: int | None = None,
        ruleset: Ruleset | None = None,
        plugins: Iterable[Plugin] = (),
        policies: Mapping[str, Policy | AI] | None = None,
        turn_order: TurnOrder | None = None,
        world: str | None = None,
        history: int | None = None,
        content: ContentSource = None,
    ) -> None:
        """`world` names a host's esper world to use. `history` caps the commands remembered; 0 keeps none.

        `content` names files or folders to add to the bestiary and the spell list.
        """
        if not isinstance(grid, Grid):
            raise InvalidValueError(f"an encounter needs a Grid, such as Grid.from_rows([...]); got {grid!r}")
        seed = checked_seed(seed)
        if history is not None and (type(history) is not int or history < 0):
            raise InvalidValueError(f"`history` is a number of commands, or None for all; got {history!r}")
        self._plugins = tuple(plugins or ())
        codec = codec_for(self._plugins)
        self._library = Library(codec, content_from(content, codec))
        switches = codec.checked(ruleset or Ruleset())
        setting = Setting(World(grid, world), codec.registry, switches, turn_order or Initiative(), creature_for)
        super().__init__(Ledger(setting, secrets.randbits(32) if seed is None else seed, history), codec)
        self._subscribers: list[tuple[type[Event], str | None, Callable[[Any], object]]] = []
        self.policies.update(policies or {})

    @property
    def policies(self) -> dict[str, Policy | AI]:
        """Who answers each side's choices. Change it freely; a side that is not in it gets the default answers."""
        return self._ledger.policies

    @property
    def world(self) -> str:
        """The name of the esper world that holds the entities."""
        return self._ledger.setting.world.name

    def entity(self, creature: int) -> int:
        """The esper entity of a creature or item, in the world named `world`."""
        entities = self._ledger.setting.world.entities
        if creature not in entities:
            raise InvalidValueError(f"there is no entity for {creature!r} in this fight")
        return entities[creature]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Take our entities and components out of esper. The fight can still be read and saved."""
        if not self._ledger.closed:
            self._ledger.closed = True
            self._ledger.setting.world.close()

    def _run(
        self,
        command: Command,
        answers: Sequence[str] = (),
        before_commit: Callable[[list[Event]], None] | None = None,
        policies: Mapping[str, Policy | AI] | None = None,
    ) -> list[Event]:
        with self._worded():
            self._check_not_waiting()
            command = self._codec.checked(command)
            return self._publish(self._ledger.run(command, answers, policies=policies, before_commit=before_commit))

    def _publish(self, events: list[Event]) -> list[Event]:
        for event in events:
            self._names.update((c.entity, c.new.name) for c in event.changes if isinstance(c.new, Identity))
            self._sides.update(c.new.name for c in event.changes if isinstance(c.new, Side))
        if self.pending is None:
            for event in events:
                for kind, side, listener in list(self._subscribers):
                    if isinstance(event, kind) and (side is None or any(w.side == side for w in event.witnesses)):
                        listener(event)
        return list(events)

    @overload
    def subscribe(self, listener: Callable[[Event], object], *, side: str | None = None) -> Callable[[], None]: ...
    @overload
    def subscribe(
        self, listener: Callable[[E], object], kind: type[E], *, side: str | None = None
    ) -> Callable[[], None]: ...
    def subscribe(
        self, listener: Callable[[Any], object], kind: type[Event] = Event, *, side: str | None = None
    ) -> Callable[[], None]:
        """Call `listener` with each event of a class, once its command has finished. Returns the way to stop.

        With `side`, it hears only of what that side perceived.
        """
        check_class(kind, Event)
        if not callable(listener):
            raise InvalidValueError(f"a listener is a function that takes an event; got {listener!r}")
        entry = kind, side, listener
        self._subscribers.append(entry)

        def unsubscribe() -> None:
            self._subscribers[:] = [other for other in self._subscribers if other is not entry]

        return unsubscribe

    def spawn(
        self,
        creature: str | Creature | Traveller,
        *,
        at: Point,
        side: str,
        name: str | None = None,
        entity: int | None = None,
    ) -> int:
        """Bring in a creature, by its bestiary name, whole, or from `export`, and return its id.

        `entity` is one of a host's, for it to live on.
        """
        command = self._entrance(creature, _place(at), side, name)
        world = self._ledger.setting.world
        if entity is not None:
            world.check_host_entity(entity)

        def newcomer(events: list[Event]) -> int:
            return next(event.creature for event in events if isinstance(event, Spawned))

        def lodge(events: list[Event]) -> None:
            if entity is not None:
                world.borrow(newcomer(events), entity)

        return newcomer(self._run(command, before_commit=lodge))

    def _entrance(
        self, creature: str | Creature | Traveller, at: tuple[int, ...], side: str, name: str | None
    ) -> Command:
        if isinstance(creature, Traveller):
            parts = (replace(p, name=name) if name and isinstance(p, Identity) else p for p in creature.parts)
            return Arrive(replace(creature, parts=tuple(parts)), at, side)
        made = creature if isinstance(creature, Creature) else self._library.creature(creature)
        if name is not None:
            made = replace(made, name=name, species=made.species or made.name.lower())
        return Spawn(made, at, side)

    def export(self, creature: int) -> Traveller:
        """The creature as it stands, to be spawned in another encounter: wounds, gear, afflictions and their clocks."""
        return pack(self._with(creature), creature)

    def transfer(self, creature: int, to: "Encounter", *, at: Point) -> int:
        """Move a creature to another encounter, such as the next floor, and return its id there.

        It keeps its side, and its entity if that is a host's. If there is no room, it stays here.
        """
        check_instance(to, Encounter, "the encounter to go to")
        if to is self:
            raise InvalidValueError("it is in this encounter already; to move it, add a Position")
        traveller, world = self.export(creature), self._ledger.setting.world
        with self._worded():
            self._check_not_waiting()
            self._ledger.check_open()
        entity = world.entities[creature] if creature in world.borrowed and to.world == self.world else None
        arrived = to.spawn(traveller, at=at, side=self.side(creature), entity=entity)
        self.despawn(creature)
        return arrived

    def advance(self, *, rounds: int = 0, minutes: int = 0, hours: int = 0, days: int = 0) -> list[Event]:
        """Let time go by with no turns taken. All that falls due on the way happens, in order."""
        return self._run(Advance(_rounds(rounds, minutes, hours, days)))

    def rest(
        self, creatures: Iterable[int] | None = None, *, hours: int = 0, days: int = 0, in_bed: bool = False
    ) -> list[Event]:
        """As `advance`, for 8 hours by default, while some creatures, or all, sleep or keep to their beds."""
        resting = tuple(self.creatures if creatures is None else creatures)
        return self._run(Advance(_rounds(0, 0, hours if hours or days else 8, days), resting, in_bed))

    def despawn(self, creature: int) -> list[Event]:
        """Take a creature out, with what it carries. If it was acting, the turn passes on."""
        return self._run(Despawn(creature))

    def add(self, creature: int, component: Component) -> list[Event]:
        """Append a trait, or replace plain state such as `Eyes` or `Position`."""
        if not isinstance(component, Component):
            raise InvalidValueError(f"expected a component, such as Invisible(); got {component!r}")
        return self._run(Add(creature, component))

    def remove(self, creature: int, component: Component | type[Component]) -> list[Event]:
        """Take away one instance, or all of a class."""
        if isinstance(component, type):
            return self._run(Remove(creature, type_name(component.__name__)))
        return self._run(Remove(creature, type_name(type(component).__name__), component))

    def give(self, creature: int, item: str | Item, state: State = "stowed") -> list[Event]:
        """Hand over a new item: an `Item`, or a name such as "+1 silver dagger" or "wand of magic missile"."""
        return self._run(Give(creature, item if isinstance(item, Item) else self._library.item(item), state))

    def place(self, item: str | Item, *, at: Point) -> int:
        """Put a new item on the floor, and return its id."""
        events = self._run(Lay(item if isinstance(item, Item) else self._library.item(item), _place(at)))
        return next(change.entity for event in events for change in event.changes if isinstance(change.new, Item))

    def start(self, order: Sequence[int] | None = None, *, initiative: bool = True) -> list[Event]:
        """Begin the first turn. Without `order`, surprise is settled and initiative is rolled.

        With `initiative=False` nobody's turn begins: the host calls `turn` and `next_round`.
        """
        return self._run(Start(None if order is None else tuple(order), initiative))

    def turn(self, creature: int, action: Action | None = None) -> list[Event]:
        """One whole roguelike turn: its start, one action (None to wait), and its end.

        An illegal action is refused, and costs no turn. But the turn goes by, with `ActionLost`, if the creature has
        no say in it (it is stunned, say, or fleeing) or if something at its start puts a stop to the action.
        """
        with self._worded():
            check_host_turns(self._with(creature))
        action = self._checked(EndTurn(creature) if action is None else action)
        if action.actor != creature:
            raise InvalidValueError(f"it is the turn of creature {creature}, but {action!r} is another's action")
        return self._run(action)

    def next_round(self) -> list[Event]:
        """End a round of roguelike turns and begin the next. What hung on a turn that was not given happens now."""
        return self._run(NextRound())

    def do(self, action: Action) -> list[Event]:
        """Carry out an action. If a policy defers a choice, this returns the events so far and sets `pending`."""
        return self._run(self._checked(action))

    def answer(self, option: str) -> list[Event]:
        """Settle the pending choice, and return the events that follow from there."""
        self._check_option(option)
        pending = self._ledger.pending
        assert pending is not None
        answers = (*(answer for _, answer in pending.answered), option)
        with self._worded():
            return self._publish(self._ledger.run(pending.command, answers))[len(pending.play.events) :]

    def heal(self, creature: int, amount: int | str) -> list[Event]:
        """Give back hit points, as a number or as dice, and remove as much nonlethal damage."""
        return self._run(Restore(creature, dice_text(amount)))

    def damage(
        self,
        creature: int,
        amount: int | str,
        damage_type: DamageType = "untyped",
        *,
        nonlethal: bool = False,
        kind: Kind | None = None,
    ) -> list[Event]:
        """Hurt it with a number or with dice. It is no weapon blow, so damage reduction does not count.

        With a `kind` ("ex" for a torch, "su" for a breath), an incorporeal creature gets its protection.
        """
        return self.apply(creature, Damage(dice_text(amount), damage_type, nonlethal=nonlethal), kind=kind)

    def apply(
        self,
        creature: int | None,
        what: str | Spell | Effect,
        *,
        rounds: int | None = None,
        caster_level: int | None = None,
        dc: int | None = None,
        aim: Aim | None = None,
        kind: Kind | None = None,
        variant: str | None = None,
    ) -> list[Event]:
        """Put a condition, a spell or one effect on a creature, with no caster. With `aim`, a spell fills its area.

        A spell has the lowest caster level and DC that could cast it, unless they are given.
        """
        if isinstance(what, str) and what in get_args(InflictedCondition):
            what = Inflict(what)  # type: ignore[arg-type]
        kind = kind or (None if isinstance(what, Effect) else "spell")
        if isinstance(what, Effect):
            what = Spell(getattr(what, "condition", type_name(type(what).__name__)), 0, (what,))
        elif not isinstance(what, Spell):
            if not isinstance(what, str) or not self._library.has("spell", what):
                raise unknown(
                    "condition or spell", what, (*get_args(InflictedCondition), *self._library.names("spell"))
                )
            what = self._library.spell(what)
        spell = what if rounds is None else replace(what, duration=Duration(rounds=rounds))
        level = lowest_caster_level(spell) if caster_level is None else caster_level
        return self._run(Apply(spell, creature, aim or Aim(), level, dc, kind, variant))

    def edit_map(
        self,
        *,
        cells: Mapping[Cell, str] | None = None,
        doors: Mapping[int, bool] | None = None,
        lights: Mapping[Cell, int] | None = None,
    ) -> list[Event]:
        """Put new symbols in cells, and open or shut doors by their index in `grid.doors`.

        `lights` gives cells a lamp of some radius, in place of any that they had. A radius of 0 leaves none.
        """
        for changes in (cells, doors, lights):
            check_instance(changes or {}, Mapping, 'a dict, such as {(2, 3): "#"} or {0: True}')
        return self._run(
            EditMap(tuple((cells or {}).items()), tuple((doors or {}).items()), tuple((lights or {}).items()))
        )

    def set_environment(self, environment: Environment) -> list[Event]:
        """Change the ambient light, the wind and the like. A fight begins in bright light and still air."""
        return self._run(SetEnvironment(environment))

    def set_objective(self, objective: Objective | None) -> list[Event]:
        """Give one side a task that decides the fight, in place of any earlier one. Spawn its creatures first."""
        return self._run(SetObjective(objective))

    def force_dice(self, *faces: int | None) -> list[Event]:
        """Make the next dice show these faces, whoever rolls them. None leaves one alone. The odds take no notice."""
        return self._run(ForceDice(faces))

    def dumps(self) -> str:
        """The whole fight as JSON, with its map and any pending choice."""
        return write_save(snapshot(self._ledger, self._plugins))

    def save(self, path: FilePath) -> None:
        write_atomically(path, self.dumps().encode())

    @classmethod
    def loads(
        cls,
        data: str | bytes,
        *,
        plugins: Iterable[Plugin] = (),
        policies: Mapping[str, Policy | AI] | None = None,
        turn_order: TurnOrder | None = None,
        world: str | None = None,
        entities: Mapping[int, int] | None = None,
        content: ContentSource = None,
        source: str = "the save",
    ) -> Self:
        """Carry on from `dumps`. Code is not saved, so pass the same plugins and turn order again.

        `entities` maps our ids to a host's entities. Sides that deferred their choices still do.
        """
        plugins = tuple(plugins)
        with blaming(source):
            save = parse_save(data, source, codec_for(plugins))
            fight = cls(
                save.map.to_grid(),
                seed=save.seed,
                ruleset=save.switches,
                plugins=plugins,
                turn_order=turn_order,
                world=world,
                history=save.history_limit,
                content=content,
            )
            try:
                with fight._worded():
                    events = restore(fight._ledger, fight._codec, save, entities or {})
            except BaseException:
                fight.close()
                raise
        fight._meet_everyone()
        fight._publish(events)
        fight.policies.update(policies or {})
        return fight

    @classmethod
    def load(
        cls,
        path: FilePath,
        *,
        plugins: Iterable[Plugin] = (),
        policies: Mapping[str, Policy | AI] | None = None,
        turn_order: TurnOrder | None = None,
        world: str | None = None,
        entities: Mapping[int, int] | None = None,
        content: ContentSource = None,
    ) -> Self:
        """As `loads`, from a file."""
        options: dict[str, Any] = {"policies": policies, "turn_order": turn_order, "world": world, "entities": entities}
        return cls.loads(read_bytes(path, MAP_LIMIT), plugins=plugins, content=content, source=str(path), **options)

    def __reduce__(self) -> tuple[Any, ...]:
        ledger = self._ledger
        return _unpickled, (type(self), self.dumps(), self._plugins, ledger.policies, ledger.setting.turn_order)


def _unpickled(
    kind: type[Encounter],
    data: str,
    plugins: Iterable[Plugin],
    policies: Mapping[str, Policy | AI],
    turn_order: TurnOrder,
) -> Encounter:
    return kind.loads(data, plugins=plugins, policies=policies, turn_order=turn_order)


def _place(at: Point) -> tuple[int, ...]:
    if not isinstance(at, Iterable):
        raise InvalidValueError(f"a position is (x, y) or (x, y, z); got {at!r}")
    return tuple(at)


def _rounds(*parts: int) -> int:
    if not all(type(part) is int and part >= 0 for part in parts) or not any(parts):
        raise InvalidValueError("time goes by in whole rounds, minutes, hours or days, and at least one round of it")
    return sum(part * length for part, length in zip(parts, (1, MINUTE, HOUR, DAY), strict=True))
