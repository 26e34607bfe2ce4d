"""Winning by defeating named foes, escaping, rescuing captives or holding out."""

from typing import ClassVar, Literal, TypeAlias

from msgspec.structs import replace

from ..components.body import Identity
from ..components.conditions import Condition
from ..components.objectives import Mission, Objective, ObjectiveKind
from ..components.shapes import Summoned
from ..components.turns import Command, Order, Victory
from ..engine.events import Event
from ..engine.geometry import flags_at
from ..engine.geometry.features import EFFECT, SOLID
from ..engine.play import Play
from ..engine.plugin import Phase, Plugin
from ..engine.world import TABLE
from ..errors import InvalidValueError
from .conditions import can_act, conditions, is_down
from .ground import is_away
from .sides import allegiance, side_of
from .space import cells, distance, has_line, position
from .traits import attach, detach
from .victory import announce_victory, declare_victory

plugin = Plugin("objectives")

CAPTIVE = Condition("unconscious", source="captive")
RULES: dict[ObjectiveKind, str] = {
    "defeat": "objective.defeat",
    "escape": "objective.escape",
    "rescue": "objective.rescue",
    "survive": "objective.survive",
}
Failure: TypeAlias = Literal["too-few", "too-late", "captive-lost"]


class SetObjective(Command, frozen=True):
    objective: Objective | None


class _ObjectiveEvent(Event, frozen=True):
    side: str
    kind: ObjectiveKind

    involves: ClassVar = ()
    audience: ClassVar = "everyone"

    @property
    def outcome(self) -> str:
        return self.kind


class ObjectiveSet(_ObjectiveEvent, frozen=True):
    pass


class ObjectiveAdvanced(_ObjectiveEvent, frozen=True):
    done: int
    needed: int


class ObjectiveDecided(_ObjectiveEvent, frozen=True):
    failure: Failure | None = None

    @property
    def outcome(self) -> str:
        return self.failure or self.kind


class CaptiveFreed(Event, frozen=True):
    creature: int
    rescuer: int

    involves: ClassVar = ("creature", "rescuer")


def mission_of(play: Play) -> Mission | None:
    return play.get(TABLE, Mission)


@plugin.resolves(SetObjective)
def set_objective(play: Play, command: SetObjective) -> None:
    objective, former = command.objective, mission_of(play)
    if objective:
        _check(play, objective)
    for captive in former.captives if former else ():
        if play.has(captive, Identity):
            _wake(play, captive)
    play.clear(TABLE, Mission)
    if former and former.outcome:
        play.clear(TABLE, Victory)
        declare_victory(play, {})
    if objective is None:
        return
    captives = objective.creatures if objective.kind == "rescue" else ()
    play.set(TABLE, Mission(objective, captives=captives))
    with play.because(play.emit(ObjectiveSet(objective.side, objective.kind, rule=RULES[objective.kind]))):
        for captive in captives:
            attach(play, captive, CAPTIVE, "objective.rescue")
        play.settle()
    play.set(TABLE, _measured(play, play.need(TABLE, Mission)))


def _check(play: Play, objective: Objective) -> None:
    kind, side = objective.kind, objective.side
    members = _members(play, objective)
    for creature in objective.creatures:
        if not play.has(creature, Identity):
            raise InvalidValueError(f"the objective names {creature}, which is not in the fight")
        if (side_of(play, creature) == side) != (kind == "rescue"):
            raise InvalidValueError(f"a side rescues its own and defeats others; {creature} is on the wrong side")
    if len(members) < objective.at_least:
        raise InvalidValueError(f"the objective needs {objective.at_least} of {side!r}, and there are {len(members)}")
    for cell in objective.cells:
        if not play.grid.contains(cell) or flags_at(play.grid, cell) & SOLID == SOLID:
            raise InvalidValueError(f"the objective's cell {cell} is off the map or solid")
    if fault := misfit(kind, bool(objective.creatures), bool(objective.cells), objective.rounds is not None):
        raise InvalidValueError(f"an objective to {kind} {fault[0]} `{fault[1]}`")
    room = len(objective.creatures) if kind == "rescue" else len(members)
    if 0 < len(set(objective.cells)) < room:
        raise InvalidValueError(f"the objective needs a cell for each of the {room} who must stand there")


def misfit(kind: ObjectiveKind, creatures: bool, cells: bool, rounds: bool) -> tuple[str, str] | None:
    """A field that this kind "needs" and lacks, or has and "takes no"."""
    given = {"creatures": creatures, "cells": cells, "rounds": rounds}
    needed = {"escape": "cells", "rescue": "creatures", "survive": "rounds"}.get(kind)
    useless = {"defeat": ["cells"], "escape": ["creatures"], "survive": ["creatures", "cells"]}.get(kind, [])
    if needed and not given[needed]:
        return "needs", needed
    return next((("takes no", field) for field in useless if given[field]), None)


def _members(play: Play, objective: Objective) -> list[int]:
    """Those on whom the task rests: not their captives, and nothing that they have summoned."""
    own = (c for c in play.holders(Identity) if allegiance(play, c) == objective.side)
    return [c for c in own if c not in objective.creatures and not play.has(c, Summoned)]


def standing(play: Play, objective: Objective) -> list[int]:
    return [creature for creature in _members(play, objective) if not is_down(play, creature)]


def has_arrived(play: Play, creature: int, objective: Objective) -> bool:
    """Whether it stands on one of the objective's cells."""
    return position(play, creature)[2] == 0 and not set(objective.cells).isdisjoint(cells(play, creature))


def _is_lost(play: Play, creature: int) -> bool:
    return not play.has(creature, Identity) or not {"dead", "petrified"}.isdisjoint(conditions(play, creature))


def _measured(play: Play, mission: Mission) -> Mission:
    objective, named = mission.objective, mission.objective.creatures
    if objective.kind == "survive":
        return replace(mission, needed=objective.rounds or 0)
    if objective.kind == "defeat":
        marks = [not play.has(foe, Identity) or _is_beaten(play, foe) for foe in named]
    elif objective.kind == "escape":
        marks = [has_arrived(play, member, objective) for member in standing(play, objective)]
    else:
        free = [c for c in named if c not in mission.captives and not _is_lost(play, c)]
        marks = [c in free and (not objective.cells or has_arrived(play, c, objective)) for c in named]
    return replace(mission, done=sum(marks), needed=len(marks))


def _is_beaten(play: Play, foe: int) -> bool:
    """One that has only winked out will be back."""
    return is_down(play, foe) and ("winked out" not in conditions(play, foe) or _is_lost(play, foe))


def _wake(play: Play, captive: int) -> None:
    detach(play, captive, lambda held: held.trait == CAPTIVE, "objective.rescue")


def _free_captives(play: Play, mission: Mission) -> None:
    for captive in mission.captives:
        helpers = () if _is_lost(play, captive) else standing(play, mission.objective)
        rescuer = next((c for c in helpers if _can_free(play, c, captive)), None)
        if rescuer is not None:
            now = play.need(TABLE, Mission)
            play.set(TABLE, replace(now, captives=tuple(c for c in now.captives if c != captive)))
            with play.because(play.emit(CaptiveFreed(captive, rescuer, rule="objective.rescue"))):
                _wake(play, captive)
                play.settle()


def _can_free(play: Play, rescuer: int, captive: int) -> bool:
    beside = distance(play, rescuer, captive) <= 1 and has_line(play, EFFECT, rescuer, captive)
    return beside and can_act(play, rescuer) and is_away(play, rescuer) == is_away(play, captive)


def conclude(play: Play) -> None:
    """The last step of a command: see where the objective stands, and say so if the fight is over."""
    mission = mission_of(play)
    if mission and not mission.outcome and play.has(TABLE, Order):
        _free_captives(play, mission)
        _judge(play, _measured(play, play.need(TABLE, Mission)))
    announce_victory(play)


def _judge(play: Play, mission: Mission) -> None:
    objective, before = mission.objective, play.need(TABLE, Mission)
    play.set(TABLE, mission)
    victory = play.get(TABLE, Victory)
    if objective.kind == "rescue" and any(_is_lost(play, captive) for captive in objective.creatures):
        _decide(play, "captive-lost")
    elif len(standing(play, objective)) < objective.at_least:
        _decide(play, "too-few")
    elif 0 < mission.needed == mission.done:
        _decide(play, None)
    elif victory and victory.side == objective.side:
        _decide(play, None, "defeat")  # with no foe left, nothing stands in its way
    elif mission.done > before.done:
        rule = RULES[objective.kind]
        play.emit(ObjectiveAdvanced(objective.side, objective.kind, mission.done, mission.needed, rule=rule))


@plugin.on(Phase.ROUND_END, order=95)
def watch_the_clock(play: Play) -> None:
    mission = mission_of(play)
    if mission is None or mission.outcome or mission.objective.rounds is None:
        return
    if mission.objective.kind == "survive":
        mission = replace(mission, done=min(play.round, mission.needed))
    _judge(play, _measured(play, mission))
    if not play.need(TABLE, Mission).outcome and play.round >= (mission.objective.rounds or 0):
        _decide(play, "too-late")


def _decide(play: Play, failure: Failure | None, means: ObjectiveKind | None = None) -> None:
    mission = play.need(TABLE, Mission)
    side, kind = mission.objective.side, means or mission.objective.kind
    play.set(TABLE, replace(mission, outcome="failed" if failure else "met"))
    play.set(TABLE, Victory(_rival(play, side) if failure else side, announced=False))
    play.emit(ObjectiveDecided(side, kind, failure, rule=RULES[kind]))


def _rival(play: Play, side: str) -> str | None:
    """The one other side that is left standing, if there is just one."""
    others = {allegiance(play, c) for c in play.holders(Identity) if not is_down(play, c)} - {side}
    return others.pop() if len(others) == 1 else None
