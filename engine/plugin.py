"""How rules enter an encounter. Ours and a host's come through this one door."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from enum import Enum
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, TypeVar

import esper

from ..components.base import Component, Effect, Tagged, type_name
from ..components.turns import Command
from ..errors import InvalidValueError
from .events import Event

if TYPE_CHECKING:
    from .play import Play

Rule: TypeAlias = Callable[..., Any]
R = TypeVar("R", bound=Rule)


class Phase(Enum):
    """The parts of a round, in order. The three in the middle repeat for each creature."""

    ROUND_START = "round start"
    TURN_START = "turn start"
    ACTION = "action"
    TURN_END = "turn end"
    ROUND_END = "round end"


class Plugin:
    """A set of components, rules and messages. Each decorator returns its function unchanged.

    Rules on one hook run by rising `order`, then in the order of their plugins.
    """

    def __init__(self, name: str, *, messages: Mapping[str, Mapping[str, str]] | None = None) -> None:
        """`messages` holds, for each language, sentences by key."""
        self.name = name
        self.messages = messages or {}
        self._classes: list[type[Tagged]] = []
        self._hooks: list[tuple[object, int, Rule]] = []

    def register(self, *classes: type[Tagged]) -> None:
        """Declare components and traits, so that they can be added, saved and loaded."""
        self._classes += classes

    def _hook(self, key: object, order: int = 0) -> Callable[[R], R]:
        def add(rule: R) -> R:
            self._hooks.append((key, order, rule))
            return rule

        return add

    def on(self, phase: Phase, *, order: int = 50) -> Callable[[R], R]:
        """`rule(play, creature)` runs in a turn's phase, `rule(play)` in a round's, `rule(play, action)` after one."""
        return self._hook(phase, order)

    def answers(self, question: type[Any], *, order: int = 50) -> Callable[[R], R]:
        """`rule(play, question)` adds to the answer. It must not roll or write: questions are also asked to preview."""
        return self._hook(question, order)

    def after(self, event: type[Event], *, order: int = 50) -> Callable[[R], R]:
        """`rule(play, event)` reacts to each event of exactly this class."""
        return self._hook(event, order)

    def settles(self, *kinds: type[Component], order: int = 50) -> Callable[[R], R]:
        """`rule(play, before)` keeps derived state true.

        It runs when a component of one of these classes has changed, or any if none is named. `before` maps each
        entity so changed to its former components.
        """
        return self._hook(frozenset(kinds), order)

    @staticmethod
    def needs(*kinds: type[Component]) -> Callable[[R], R]:
        """A promise that the rule does nothing in a fight without any of these components or active traits.

        It is then not run at all, until one appears.
        """

        def mark(rule: R) -> R:
            rule.needs = frozenset(kinds)  # type: ignore[attr-defined]
            return rule

        return mark

    def resolves(self, kind: type[Command] | type[Effect]) -> Callable[[R], R]:
        """`rule(play, command)` or `rule(play, effect, delivery)` carries it out. A later plugin's rule wins."""
        self._classes.append(kind)
        return self._hook(kind)


class PhaseProcessor(esper.Processor):
    """Queues the rules of one phase, each as a step. It is never added to a world: a host's `process` would run it."""

    def __init__(self, rules: list[Rule]) -> None:
        self.rules = rules

    def process(self, play: "Play", *args: Hashable) -> None:
        play.then_all(self.rules, args)


class InForce(NamedTuple):
    """The rules that can have a say, given the classes of component that a fight holds."""

    rules: dict[object, list[Rule]]
    idle: frozenset[Rule]
    awaited: frozenset[type[Any]]
    """The classes that would wake an idle rule."""


class Registry:
    """The classes and rules of one encounter."""

    def __init__(self, plugins: Iterable[Plugin]) -> None:
        self.plugins = tuple(plugins)
        self.classes: dict[tuple[type[Tagged], str], type[Tagged]] = {}
        self.rules: dict[object, list[Rule]] = {}
        self.settlers: list[tuple[frozenset[type[Any]], Rule]] = []
        for kind in (kind for plugin in self.plugins for kind in plugin._classes):
            family = next((base for base in (Component, Effect, Command) if issubclass(kind, base)), None)
            if family is None:
                raise InvalidValueError(f"{kind.__name__} must derive from Component, Trait, Effect or Action")
            if self.classes.setdefault((family, type_name(kind.__name__)), kind) is not kind:
                raise InvalidValueError(f"two registered classes are called {kind.__name__}; rename one")
        for key, _, rule in sorted((hook for plugin in self.plugins for hook in plugin._hooks), key=lambda h: h[1]):
            if isinstance(key, frozenset):
                self.settlers.append((key, rule))
            else:
                self.rules.setdefault(key, []).append(rule)
        self.phases = {phase: PhaseProcessor(self.rules.get(phase, [])) for phase in Phase}
        hooked = (rule for plugin in self.plugins for _, _, rule in plugin._hooks)
        self._needs: dict[Rule, frozenset[type[Any]]] = {r: kinds for r in hooked if (kinds := getattr(r, "needs", ()))}
        self.needed = frozenset[type[Any]]().union(*self._needs.values())
        self.in_force = lru_cache(maxsize=256)(self._in_force)
        self.settlers_of = lru_cache(maxsize=1024)(self._settlers_of)

    def _in_force(self, present: frozenset[type[Any]]) -> InForce:
        if not present <= self.needed:
            return self.in_force(present & self.needed)
        idle = frozenset(rule for rule, kinds in self._needs.items() if kinds.isdisjoint(present))
        rules = {hook: [rule for rule in hooked if rule not in idle] for hook, hooked in self.rules.items()}
        return InForce(rules, idle, self.needed - present)

    def _settlers_of(self, altered: frozenset[type[Any]]) -> list[tuple[frozenset[type[Any]], Rule]]:
        return [(watched, rule) for watched, rule in self.settlers if not watched or not watched.isdisjoint(altered)]

    def resolver(self, what: Command | Effect) -> Rule:
        rules = self.rules.get(type(what))
        if not rules:
            raise InvalidValueError(f"no rule resolves {what!r}; pass its plugin to the encounter")
        return rules[-1]
