"""The Ethereal Plane, and the few things that cross into it."""

from ..components.senses import Ethereal, EtherealJaunt, SeeInvisible
from ..engine.geometry.features import COVER, FORCE, SOLID
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..errors import IllegalActionError
from .actions import ShiftPlane
from .economy import begin
from .knowledge import side_awareness
from .questions import CanAffect, ConditionsHeld, Mobility, Options, Sight
from .routes import fit_in, gait, obstruction
from .space import cells, distance, full_side, overlapping, position, side_of
from .trace import ruled
from .traits import attach, detach

plugin = Plugin("ethereal")

MATERIAL_SIGHT = 12  # squares
_CROSSING = {
    "force": "ethereal.force-crosses",
    "abjuration": "ethereal.abjuration-crosses",
    "gaze": "gaze.reaches-ethereal",
}


@plugin.answers(ConditionsHeld)
def ethereal(play: Play, held: ConditionsHeld) -> None:
    if play.has(held.creature, Ethereal):
        held.rules["ethereal"] = "ethereal.other-plane"


def _is_inside(play: Play, creature: int, flags: int) -> bool:
    return all(play.grid.flags(cell) & flags == flags for cell in cells(play, creature))


@plugin.answers(Sight, order=5)
def across_the_planes(play: Play, sight: Sight) -> None:
    observer, target = sight.observer, sight.target
    if play.has(observer, Ethereal):
        if _is_inside(play, observer, COVER):
            sight.hide("ethereal.blind-inside-solids")
        elif not play.has(target, Ethereal):
            if distance(play, observer, target) > MATERIAL_SIGHT:
                sight.hide("ethereal.perceives-material")
            else:
                sight.note("ethereal.perceives-material", observer, target)
    elif play.has(target, Ethereal):
        if play.has(observer, SeeInvisible):
            sight.note("ethereal.revealed-by-magic", observer, target)
        else:
            sight.hide("ethereal.imperceptible", absent=True)
    # A line of sight ignores the squares at its ends, so the wall around the target has to be counted here.
    if play.has(target, Ethereal) and _is_inside(play, target, SOLID):
        sight.hide("d20.total-concealment")


@plugin.answers(CanAffect, order=10)
def between_the_planes(play: Play, question: CanAffect) -> None:
    source, target = question.source, question.target
    if source is None and "material" not in question.descriptors:
        return
    if source is not None and play.has(source, Ethereal):
        if play.has(target, Ethereal):
            question.note("ethereal.ethereal-to-ethereal", source, target)
        else:
            question.forbidden_by = "ethereal.cannot-affect-material"
    elif play.has(target, Ethereal):
        crossing = [rule for descriptor, rule in _CROSSING.items() if descriptor in question.descriptors]
        if crossing:
            question.note(crossing[0], target, source)
        else:
            question.forbidden_by = "ethereal.material-attacks-fail"


@plugin.answers(Mobility)
def free_movement(play: Play, mobility: Mobility) -> None:
    if play.has(mobility.creature, Ethereal):
        mobility.barriers, mobility.flies = FORCE, True
        mobility.note("ethereal.free-movement", mobility.creature)
        if position(play, mobility.creature)[2]:
            mobility.note("ethereal.no-falling", mobility.creature)


@plugin.resolves(ShiftPlane)
def shift_plane(play: Play, action: ShiftPlane) -> None:
    actor = action.actor
    if not play.has(actor, EtherealJaunt):
        raise IllegalActionError("ethereal.other-plane", "cannot-shift", creature=actor)
    # A refusal would give away whoever is there unnoticed, so the two share the square.
    side = side_of(play, actor)
    unnoticed = [
        c
        for c in overlapping(play, position(play, actor), full_side(play, actor))
        if side_awareness(play, side, c) == "unaware"
    ]
    if play.has(actor, Ethereal):
        # It is announced once it is back, since only then can onlookers see it.
        with play.because(ruled(play, "ethereal.other-plane", actor)):
            detach(play, actor, lambda held: isinstance(held.trait, Ethereal), "ethereal.other-plane")
            begin(play, action, "free", "ethereal.other-plane")
    else:
        with play.because(begin(play, action, "move", "ethereal.other-plane")):
            attach(play, actor, Ethereal(source="ethereal jaunt"), "ethereal.other-plane")
    if position(play, actor)[2] and not gait(play, actor).airborne:
        raise IllegalActionError("d20.speed", "cannot-fly", creature=actor)
    if error := obstruction(play, actor, position(play, actor), unnoticed):
        raise error
    fit_in(play, actor)


@plugin.answers(Options)
def offer(play: Play, options: Options) -> None:
    if play.has(options.actor, EtherealJaunt):
        options.actions.append(ShiftPlane(options.actor))
