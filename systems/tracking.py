"""Leaving a trail, and following one by eye or by nose."""

from itertools import takewhile
from typing import ClassVar

from msgspec.structs import replace

from ..components.knowledge import Contact, Leg, Tracks
from ..components.senses import Invisible, Odor, Scent
from ..engine.events import Event
from ..engine.geometry import Cell, measure
from ..engine.geometry.features import EFFECT, FOG, SOFT, WATER
from ..engine.modifiers import Term
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..errors import IllegalActionError
from .actions import Track
from .conditions import conditions
from .economy import begin
from .figures import has_feat
from .knowledge import RANK, awareness, contact_with, record
from .light import seeing
from .mobility import gait
from .noticing import roll_to_notice
from .questions import Imperceptible, Options
from .scent import is_aquatic, is_masked
from .space import are_allies, space
from .stepping import Halted
from .trace import Ruled, ruled

plugin = Plugin("tracking")

ROUNDS_AN_HOUR = 600
FOLLOWED = 12  # squares of trail that one check follows
_KEPT_LEGS = 12
_EASIER_BY = {"strong": 2, "overpowering": 4}


class TrailSought(Event, frozen=True):
    """`leads_to` is the farthest cell to which the trail was followed. A failure reads like no trail at all."""

    creature: int
    leads_to: Cell | None

    audience: ClassVar = "own side"

    @property
    def outcome(self) -> str:
        return "found" if self.leads_to else "nothing"


@plugin.after(Halted)
def leave_tracks(play: Play, event: Halted) -> None:
    walker = event.creature
    if rule := play.ask(Imperceptible(walker, walker, "tracks")).rule:
        ruled(play, rule, walker)
    elif not gait(play, walker, through=event.path).airborne and all(z == 0 for *_, z in event.path):
        legs = (play.get(walker, Tracks) or Tracks()).legs
        play.set(walker, Tracks((*legs[1 - _KEPT_LEGS :], Leg(play.round, tuple(at[:2] for at in event.path)))))


def _trail_from(play: Play, tracker: int, quarry: int) -> tuple[int, list[Cell]] | None:
    """The round in which the quarry last passed by the tracker, and the cells from there on."""
    steps = [(leg.round, cell) for leg in play.need(quarry, Tracks).legs for cell in leg.cells]
    own = space(play, tracker)
    for place in reversed(range(len(steps))):
        laid, cell = steps[place]
        if measure.distance(*own, (*cell, 0), 1) <= 1 and play.grid.has_line(EFFECT, *own, cell, 1):
            return laid, list(dict.fromkeys(cell for _, cell in steps[place:]))
    return None


def _dc_by_nose(play: Play, tracker: int, quarry: int, laid: int) -> list[Term]:
    reek = max((_EASIER_BY[odor.strength] for odor in play.traits(quarry, Odor)), default=0)
    return [
        Term(20, "scent.masking", "base") if is_masked(play, tracker) else Term(10, "scent.tracking", "base"),
        *([Term(-reek, "scent.tracking", "strong smell")] if reek else []),
        *([Term(2 * hours, "scent.trail-age", "age")] if (hours := (play.round - laid) // ROUNDS_AN_HOUR) else []),
        Term(0, "scent.ignores-ground-and-light", "ground and light"),
    ]


def _dc_by_eye(play: Play, tracker: int, cell: Cell) -> list[Term]:
    rule, symbol = "invisibility.tracks", play.grid.rows[cell[1]][cell[0]]
    level = seeing(play, tracker, (*cell, 0)).level
    poor = 6 if level == "dark" else 3 if level == "shadowy" or symbol == FOG else 0
    ground = Term(10, rule, "soft ground") if symbol == SOFT else Term(20, rule, "hard ground")
    return [ground, *([Term(poor, rule, "poor visibility")] if poor else [])]


@plugin.resolves(Track)
def track(play: Play, action: Track) -> None:
    actor = action.actor
    if not has_feat(play, actor, "track"):
        raise IllegalActionError("scent.tracking", "needs-feat", creature=actor, name="track")
    if not play.has(actor, Scent) and "blinded" in conditions(play, actor):
        raise IllegalActionError("condition.blinded", "not-while", creature=actor, condition="blinded")
    with play.because(begin(play, action, "full-round", "scent.tracking")):
        play.then(_follow_freshest, actor)


def _follow_freshest(play: Play, tracker: int) -> None:
    lost = (
        c for c in play.holders(Tracks) if not are_allies(play, c, tracker) and awareness(play, tracker, c) != "seen"
    )
    trails = [(*trail, quarry) for quarry in lost if (trail := _trail_from(play, tracker, quarry))]
    reached = _follow(play, tracker, *max(trails)) if trails else None
    play.emit(TrailSought(tracker, reached, rule="scent.tracking"))


def _follow(play: Play, tracker: int, laid: int, trail: list[Cell], quarry: int) -> Cell | None:
    by_nose, rows = play.has(tracker, Scent), play.grid.rows
    dc = _dc_by_nose(play, tracker, quarry, laid) if by_nose else _dc_by_eye(play, tracker, trail[0])
    rule = "scent.tracking" if by_nose else "invisibility.tracks"
    check = roll_to_notice(play, tracker, quarry, "survival", dc, rule)
    swims = by_nose and is_aquatic(play, tracker)
    ahead = trail[: FOLLOWED + 1]
    followed = list(takewhile(lambda cell: swims or rows[cell[1]][cell[0]] != WATER, ahead))
    if check.result == "failure" or not followed:
        return None
    with play.because(check):
        if by_nose and play.has(quarry, Invisible):
            ruled(play, "invisibility.scent-works", tracker, quarry)
        if len(followed) < len(ahead):
            play.emit(Ruled(tracker, quarry, overruled_by="scent.water", rule=rule))
        known = contact_with(play, tracker, quarry) or Contact(quarry, "unaware", rule)
        if RANK[known.level] < RANK["located"]:
            record(play, tracker, quarry, replace(known, at=(*followed[-1], 0)), rule)
    return followed[-1]


@plugin.answers(Options)
def offer(play: Play, options: Options) -> None:
    options.actions.append(Track(options.actor))
