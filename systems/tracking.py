"""Leaving a trail, and following one by eye or by nose."""

from itertools import pairwise, takewhile
from typing import ClassVar

from msgspec.structs import replace

from ..components.body import Body
from ..components.knowledge import Contact, Leg, Tracks
from ..components.senses import Invisible, Odor, Scent
from ..engine.events import Event
from ..engine.geometry import Cell, has_ray, measure
from ..engine.geometry.features import EFFECT, FOG, SOFT, WATER
from ..engine.modifiers import Term
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..errors import IllegalActionError
from .actions import Track
from .clock import HOUR
from .conditions import conditions
from .economy import begin
from .figures import has_feat
from .ground import environment
from .knowledge import RANK, awareness, contact_with, record
from .light import seeing
from .mobility import gait
from .noticing import roll_to_notice
from .questions import Imperceptible, Options
from .scent import is_aquatic, is_masked
from .sides import are_allies
from .space import SIZE_MODIFIER, full_side, space
from .stepping import Halted, Stepped
from .trace import Ruled, ruled

plugin = Plugin("tracking")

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


@plugin.after(Stepped)
def leave_tracks(play: Play, event: Stepped) -> None:
    walker, start, end = event.creature, event.start[:2], event.end[:2]
    if event.start[2] or event.end[2] or play.ask(Imperceptible(walker, walker, "tracks")).rule:
        return
    if gait(play, walker, through=(event.start,)).airborne:
        return
    legs = (play.get(walker, Tracks) or Tracks()).legs
    if legs and legs[-1].round == play.time and legs[-1].cells[-1] == start:
        play.set(walker, Tracks((*legs[:-1], Leg(play.time, (*legs[-1].cells, end)))))
    else:
        play.set(walker, Tracks((*legs[1 - _KEPT_LEGS :], Leg(play.time, (start, end)))))


@plugin.after(Halted)
def why_no_tracks(play: Play, event: Halted) -> None:
    if rule := play.ask(Imperceptible(event.creature, event.creature, "tracks")).rule:
        ruled(play, rule, event.creature)


def _trail_from(play: Play, tracker: int, quarry: int) -> tuple[int, list[Cell]] | None:
    """The round in which the quarry last passed by the tracker, and the cells from there until it left the ground."""
    legs, own, side = play.need(quarry, Tracks).legs, space(play, tracker), full_side(play, quarry)
    for number, leg in reversed(list(enumerate(legs))):
        for place, cell in reversed(list(enumerate(leg.cells))):
            if measure.distance(*own, (*cell, 0), side) <= 1 and has_ray(play.grid, EFFECT, *own, cell, 1):
                joined = takewhile(lambda pair: pair[0].cells[-1] == pair[1].cells[0], pairwise(legs[number:]))
                return leg.round, [*leg.cells[place:], *(onward for _, later in joined for onward in later.cells[1:])]
    return None


def _has_nose(play: Play, tracker: int) -> bool:
    return play.has(tracker, Scent) and not environment(play).vacuum


def _dc_for_band(play: Play, band: list[int], rule: str) -> list[Term]:
    """As for the Track feat: 1 easier for every three who passed, and only the biggest one's size counts."""
    size = min(SIZE_MODIFIER[play.need(member, Body).size] for member in band)
    return [term for term in (Term(-(len(band) // 3), rule, "group"), Term(size, rule, "size")) if term.value]


def _dc_by_nose(play: Play, tracker: int, quarry: int, laid: int) -> list[Term]:
    reek = max((_EASIER_BY[odor.strength] for odor in play.traits(quarry, Odor)), default=0)
    return [
        Term(20, "scent.masking", "base") if is_masked(play, tracker) else Term(10, "scent.tracking", "base"),
        *([Term(-reek, "scent.tracking", "strong smell")] if reek else []),
        *([Term(2 * hours, "scent.trail-age", "age")] if (hours := (play.time - laid) // HOUR) else []),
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
    if not _has_nose(play, actor) and "blinded" in conditions(play, actor):
        raise IllegalActionError("condition.blinded", "not-while", creature=actor, condition="blinded")
    with play.because(begin(play, action, "full-round", "scent.tracking")):
        play.then(_follow_freshest, actor)


def _follow_freshest(play: Play, tracker: int) -> None:
    lost = (
        c for c in play.holders(Tracks) if not are_allies(play, c, tracker) and awareness(play, tracker, c) != "seen"
    )
    trails = [(*found, quarry) for quarry in lost if (found := _trail_from(play, tracker, quarry))]
    reached = None
    if trails:
        laid, trail, quarry = max(trails)
        band = [other for *_, other in trails if are_allies(play, other, quarry)]
        reached = _follow(play, tracker, laid, trail, quarry, band)
    play.emit(TrailSought(tracker, reached, rule="scent.tracking"))


def _follow(play: Play, tracker: int, laid: int, trail: list[Cell], quarry: int, band: list[int]) -> Cell | None:
    by_nose, rows = _has_nose(play, tracker), play.grid.rows
    dc = _dc_by_nose(play, tracker, quarry, laid) if by_nose else _dc_by_eye(play, tracker, trail[0])
    rule = "scent.tracking" if by_nose else "invisibility.tracks"
    check = roll_to_notice(play, tracker, quarry, "survival", [*dc, *_dc_for_band(play, band, rule)], rule)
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
