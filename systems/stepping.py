"""Walking a path square by square: provoking, tumbling, and bumping into what was not known to be there."""

from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from ..components.body import Identity, Position
from ..components.knowledge import Trail
from ..engine.events import Event
from ..engine.geometry import Cube
from ..engine.modifiers import Term, Total, stack
from ..engine.play import Play
from .checks import skill_check
from .conditions import can_act, conditions, inability, is_helpless
from .footing import fit_in, may_pass, may_share, obstruction, side_at
from .knowledge import learn
from .opportunity import offer_opportunity, shelter, threateners
from .space import is_tiny, overlapping, position
from .trace import Ruled, ruled

TUMBLE_DC = 15
_REMEMBERED_STOPS = 48


class Stepped(Event, frozen=True):
    creature: int
    start: Cube
    end: Cube

    @property
    def cell(self) -> tuple[int, int]:
        return self.end[:2]

    @property
    def in_log(self) -> bool:
        return False


class Halted(Event, frozen=True):
    """A move is over. `path` is the ground that it covered."""

    creature: int
    path: tuple[Cube, ...]

    audience: ClassVar = "referee"


class Bumped(Event, frozen=True):
    creature: int
    other: int

    involves: ClassVar = ("creature", "other")


class Walk(Struct, frozen=True):
    """What is left of one move."""

    creature: int
    path: tuple[Cube, ...]
    haven: Cube
    """The latest place where it could have stopped."""
    walked: tuple[Cube, ...] = ()
    provokes: bool = True
    tumbling: bool = False
    crawling: bool = False
    had_their_chance: frozenset[int] = frozenset()
    wary_of: frozenset[int] = frozenset()
    """The foes from which the next square is safe."""


def leave_square(play: Play, walk: Walk) -> None:
    mover, done = walk.creature, set(walk.had_their_chance)
    for foe in threateners(play, mover) if walk.provokes and can_act(play, mover) else ():
        if foe in walk.wary_of:
            play.emit(Ruled(foe, mover, overruled_by="d20.withdraw", rule="d20.opportunity-triggers"))
        elif foe in done:
            continue
        elif shelter(play, foe, mover):
            play.then(offer_opportunity, foe, mover, "moving")  # to say why not; a later square may be open to it
        elif walk.tumbling:
            play.then(_tumble_past, foe, mover, len(done))
            done.add(foe)
        else:
            play.then(offer_opportunity, foe, mover, "moving")
            done.add(foe)
    play.then(_enter_square, replace(walk, had_their_chance=frozenset(done), wary_of=frozenset()))


def _tumble_past(play: Play, foe: int, mover: int, earlier_foes: int) -> None:
    if not play.has(foe, Identity) or not can_act(play, mover):
        return
    dc: Total = stack([Term(TUMBLE_DC, "d20.checks", "base"), Term(2 * earlier_foes, "d20.checks", "earlier foes")])
    check = skill_check(play, mover, "tumble", dc)
    with play.because(check):
        if check.success:
            play.emit(Ruled(foe, mover, overruled_by="d20.checks", rule="d20.opportunity-triggers"))
        else:
            play.then(offer_opportunity, foe, mover, "moving")


def _enter_square(play: Play, walk: Walk) -> None:
    mover, (at, *rest) = walk.creature, walk.path
    free = can_act(play, mover) and not inability(play, mover, "walk on") and not inability(play, mover, "budge")
    going = free and (walk.crawling or "prone" not in conditions(play, mover))
    # A fall takes it off its path.
    on_course = going and position(play, mover) == (walk.walked[-1] if walk.walked else walk.haven)
    side = side_at(play, mover, at) if on_course else None
    if side is None:
        _halt(play, walk)
        return
    there = [other for other in overlapping(play, at, side) if other != mover]
    allowed = may_pass if rest else may_share
    if blockers := [other for other in there if not allowed(play, mover, other)]:
        bump(play, mover, blockers[0])
        _halt(play, walk)
        return
    put(play, mover, at, "d20.speed")
    done = walk.had_their_chance
    if there and is_tiny(play, mover):
        for foe in there:
            if foe not in done and foe in threateners(play, mover):
                with play.because(ruled(play, "d20.occupied-squares", mover, foe)):
                    play.then(offer_opportunity, foe, mover, "entering")
                done |= {foe}
    haven = at if all(may_share(play, mover, other) for other in there) else walk.haven
    onward = replace(walk, path=tuple(rest), haven=haven, walked=(*walk.walked, at), had_their_chance=done)
    play.then(leave_square if rest else _halt, onward)


def bump(play: Play, mover: int, other: int) -> None:
    """Each learns the other's square, and nothing more."""
    with play.because(play.emit(Bumped(mover, other, rule="d20.occupied-squares"))):
        learn(play, mover, other, "located", "d20.occupied-squares")
        learn(play, other, mover, "located", "d20.occupied-squares")


def put(play: Play, mover: int, at: Cube, rule: str) -> None:
    start = position(play, mover)
    play.set(mover, Position(*at))
    fit_in(play, mover)
    with play.because(play.emit(Stepped(mover, start, at, rule=rule))):
        play.settle()


def _halt(play: Play, walk: Walk) -> None:
    mover = walk.creature
    if not play.has(mover, Identity) or is_helpless(play, mover):
        return
    if walk.path and obstruction(play, mover, position(play, mover)):
        put(play, mover, walk.haven, "d20.occupied-squares")
    here = position(play, mover)[:2]
    stops = [stop for stop in (play.get(mover, Trail) or Trail()).stops if stop != here]
    play.set(mover, Trail((*stops[1 - _REMEMBERED_STOPS :], here)))
    if walk.walked:
        play.emit(Halted(mover, walk.walked, rule="d20.speed"))
