"""Why an event happened: what led to it, what was weighed on the way, and what came of it."""

from collections.abc import Iterator
from itertools import pairwise

from ..components.body import Identity
from ..engine.events import Event
from ..formats.reasons import Reason, of_event, of_finding, of_suppressed
from ..systems.trace import Ruled
from ..systems.why import grounds
from .timeline import Timeline


def causes(timeline: Timeline, event: int, *, lang: str = "en") -> list[Reason]:
    """The tree of an event, a row for each rule that fired or was weighed and for each modifier."""
    family = timeline.events_of_command(event)
    effects: dict[int | None, list[Event]] = {}
    for each in family:
        effects.setdefault(each.cause, []).append(each)
    line = [timeline.event(event)]
    while line[0].cause is not None:
        line.insert(0, timeline.event(line[0].cause))
    told: set[tuple[int, str]] = set()
    return [row for each, depth in _shown(line, effects) for row in _rows(timeline, each, depth, lang, told)]


def _shown(line: list[Event], effects: dict[int | None, list[Event]]) -> Iterator[tuple[Event, int]]:
    for depth, (cause, effect) in enumerate(pairwise(line)):
        yield cause, depth
        for other in effects[cause.id]:
            if other.id < effect.id and _bears_on(other, cause, effect, is_parent=effect is line[-1]):
                yield other, depth + 1
                yield from ((note, depth + 2) for note in effects.get(other.id, ()) if isinstance(note, Ruled))
    waiting = [(line[-1], len(line) - 1)]
    while waiting:
        yield (next_one := waiting.pop())
        waiting += [(effect, next_one[1] + 1) for effect in reversed(effects.get(next_one[0].id, ()))]
    for later in effects[line[-1].cause] if len(line) > 1 else ():
        if later.id > line[-1].id and isinstance(later, Ruled) and later.creatures == line[-1].creatures:
            yield later, len(line) - 1


def _bears_on(other: Event, cause: Event, effect: Event, *, is_parent: bool) -> bool:
    """Whether an earlier effect of the same cause is part of this story, rather than one of its own."""
    if type(other) is type(effect) and not isinstance(other, Ruled) and not (is_parent and other.in_log):
        return False  # another attack of the routine, or another step of the way
    if len(effect.creatures) > len(cause.creatures):
        return set(other.creatures) == set(effect.creatures)
    return set(other.creatures) <= {*cause.creatures, *effect.creatures}


def _rows(timeline: Timeline, event: Event, depth: int, lang: str, told: set[tuple[int, str]]) -> Iterator[Reason]:
    say = timeline.fight._narrator(lang)
    yield from of_event(say, event, depth)
    if isinstance(event, Ruled) or (len(event.creatures) < 2 and not event.totals):
        return
    moment = timeline.at(event.id)
    play = moment._now()
    yield from (of_finding(say, finding, depth + 1) for finding in grounds(play, event))
    for creature in event.creatures if event.totals else ():
        for entry in moment.sheet(creature)["suppressed"] if play.has(creature, Identity) else ():
            if entry["type"] != "power" and (creature, entry["name"]) not in told:
                told.add((creature, entry["name"]))
                yield of_suppressed(say, creature, entry, depth + 1)
