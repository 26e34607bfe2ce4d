"""Whether a move may be taken back. It is judged by what the side perceived alone, so the verdict tells nothing."""

from collections.abc import Iterable

from msgspec.structs import replace

from ...components.turns import Action
from ...engine.events import Event
from ...events import ActionBegun, ConditionChanged
from ...systems.actions import DropProne, FiveFootStep, Run, StandUp, Travel
from .scene import Scene

_DICE_FIELDS = ("die", "roll")


def why_final(action: Action, events: Iterable[Event], before: Scene, after: Scene) -> str:
    """A key under `undo`, or empty if the move was without consequence."""
    if not isinstance(action, Travel | Run | FiveFootStep | StandUp | DropProne):
        return "nothing"
    seen = [event for event in events if any(witness.side == before.side for witness in event.witnesses)]
    told = [event for event in seen if event.in_log]
    if any(getattr(event, field, None) is not None for event in told for field in _DICE_FIELDS):
        return "rolled"
    is_routine = all(isinstance(e, ActionBegun | ConditionChanged) and e.creatures[0] == action.actor for e in told)
    return "" if is_routine and not _has_learned(before, after, action.actor) else "learned"


def _has_learned(before: Scene, after: Scene, mover: int) -> bool:
    old, new = before.view, after.view
    others = (figure for figure in new.creatures if figure.id != mover)
    return (
        after.explored != before.explored
        or after.grid != before.grid
        or not set(new.last_seen) <= {*old.last_seen, *(figure.at[:2] for figure in old.creatures)}  # a glimpse
        or any(replace(figure, awareness="seen") != _as_if_seen(before, figure.id) for figure in others)
        or not all(set(getattr(new, marks)) <= set(getattr(old, marks)) for marks in ("hints", "items", "zones"))
    )


def _as_if_seen(scene: Scene, creature: int) -> object:
    return replace(scene.figures[creature], awareness="seen") if creature in scene.figures else None
