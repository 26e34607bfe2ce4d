"""A moment of a timeline as a scenario file."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from ..components.body import Identity, Side
from ..components.turns import ForcedDice
from ..formats.codec import encode
from ..formats.content import key_of
from ..formats.moments import State, fits_in_toml, moment_text
from ..formats.scenarios import FORMAT
from ..formats.scripted_commands import with_names
from .branches import dice_of
from .timeline import Timeline

_FIGURES = ("hp", "nonlethal", "conditions")


def as_scenario(timeline: Timeline, event: int, *, title: str = "") -> str:
    """The fight as it stands once the command behind an event is over, to be played on."""
    return _text(timeline, timeline.resting_point(event), title, {})


def as_test(timeline: Timeline, event: int, *, title: str = "") -> str:
    """The fight just before the command behind an event, then that command with its dice, and what it must lead to."""
    ran = timeline._ran(event)
    before, after = ran.events[0].id - 1, ran.events[-1].id
    names = _names(_state(timeline, before))
    command = with_names(encode(ran.command), names)
    if ran.answered:
        command["answers"] = [answer for _, answer in ran.answered]
    # What follows a choice that still waits is not known yet.
    figures = list(_figures(timeline, event, names)) if timeline.resting_point(event) == after else []
    if not fits_in_toml(command):
        return _text(timeline, after, title, {"expect": figures})
    rules = [{"rule": rule} for rule in dict.fromkeys(_rules_behind(timeline, event))]
    dice = [die.face for die in dice_of(timeline, event)]
    return _text(timeline, before, title, {"dice": dice, "command": [command], "expect": rules + figures})


def _state(timeline: Timeline, event: int) -> State:
    rows = timeline._state(event).items()
    return {entity: tuple(part for part in row.values() if not isinstance(part, ForcedDice)) for entity, row in rows}


def _names(state: State) -> dict[int, str]:
    """Creatures that share a name go by their ids."""
    names = {entity: part.name for entity, parts in state.items() for part in parts if isinstance(part, Identity)}
    counts = Counter(map(key_of, names.values()))
    return {entity: name if counts[key_of(name)] == 1 else f"#{entity}" for entity, name in names.items()}


def _rules_behind(timeline: Timeline, event: int | None) -> Iterator[str]:
    while event is not None:
        yield timeline.event(event).rule
        event = timeline.event(event).cause


def _figures(timeline: Timeline, event: int, names: Mapping[int, str]) -> Iterator[dict[str, Any]]:
    family = timeline.events_of_command(event)
    end = timeline.at(family[-1].id)
    involved = {creature for each in family if each.in_log or each.id == event for creature in each.creatures}
    for creature in sorted(involved.intersection(names, end.creatures)):
        sheet = end.sheet(creature)
        yield {"creature": names[creature], "sheet": {key: sheet[key] for key in _FIGURES}}


def _text(timeline: Timeline, event: int, title: str, script: Mapping[str, Any]) -> str:
    fight, state = timeline.fight, _state(timeline, event)
    sides = (part.name for entity in sorted(state) for part in state[entity] if isinstance(part, Side))
    seed = fight.seed if fight.seed < 2**63 else None  # TOML has no larger numbers
    head = {"format": FORMAT, "title": title, "player": next(sides, ""), "seed": seed, "ruleset": encode(fight.ruleset)}
    return moment_text({**head, **script}, fight._ledger.setting.world.first_grid, state)
