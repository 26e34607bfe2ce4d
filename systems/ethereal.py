"""The Ethereal Plane, and the few things that cross into it."""

from ..components.forms import Ethereal, EtherealJaunt, Manifestation, Manifested
from ..engine.geometry import obstacles_of
from ..engine.geometry.cover import distant_cover
from ..engine.geometry.features import COVER, FORCE
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..errors import IllegalActionError
from .actions import Manifest, ShiftPlane
from .economy import begin
from .footing import check_can_stay, fit_in
from .ground import is_away, is_inside
from .questions import Able, ArmorClass, CanAffect, ConditionsHeld, Imperceptible, Mobility, Options, Sight
from .sight import sees_the_unseen
from .space import cells, distance
from .trace import ruled
from .traits import attach, detach, strip

plugin = Plugin("ethereal")

MATERIAL_SIGHT = 12  # squares
_CROSSING = {
    "force": "ethereal.force-crosses",
    "abjuration": "ethereal.abjuration-crosses",
    "gaze": "gaze.reaches-ethereal",
}


def _looks_across(play: Play, observer: int | None, target: int) -> bool:
    return is_away(play, observer) and not play.has(target, Ethereal)


def _is_out_of_reach(play: Play, observer: int | None, target: int) -> bool:
    return is_away(play, target) and (observer is None or not play.has(observer, Ethereal))


@plugin.answers(ConditionsHeld)
@plugin.needs(Ethereal)
def ethereal(play: Play, held: ConditionsHeld) -> None:
    if play.has(held.creature, Ethereal):
        held.rules["ethereal"] = "ethereal.other-plane"


@plugin.answers(Sight, order=5)
@plugin.needs(Ethereal)
def across_the_planes(play: Play, sight: Sight) -> None:
    observer, target = sight.observer, sight.target
    if play.has(observer, Ethereal) and is_inside(play, observer, COVER):
        sight.hide("ethereal.blind-inside-solids")
    elif _looks_across(play, observer, target):
        if distance(play, observer, target) > MATERIAL_SIGHT:
            sight.hide("ethereal.perceives-material")
        else:
            sight.note("ethereal.perceives-material", observer, target)
    elif _is_out_of_reach(play, observer, target):
        if sees_the_unseen(play, observer, target):
            sight.note("ethereal.revealed-by-magic", observer, target)
        else:
            sight.hide("ethereal.imperceptible", absent=True)
    # A line of sight ignores the squares at its ends, so the wall around the target has to be counted here.
    on_the_far_side = is_away(play, target) or (play.has(target, Ethereal) and play.has(observer, Ethereal))
    if on_the_far_side and is_inside(play, target):
        sight.hide("d20.total-concealment")


@plugin.answers(Imperceptible, order=10)
@plugin.needs(Ethereal)
def gives_no_sign(play: Play, question: Imperceptible) -> None:
    observer, target, sense = question.observer, question.target, question.sense
    if _is_out_of_reach(play, observer, target) or (sense == "tracks" and is_away(play, target)):
        rules = {"blindsight": "blindsight.no-ethereal", "tracks": "ethereal.imperceptible"}
        question.rule = rules.get(sense, "invisibility.ethereal-unfindable")
    elif _looks_across(play, observer, target):
        within_earshot = sense == "hearing" and distance(play, observer, target) <= MATERIAL_SIGHT
        question.rule = None if within_earshot else "ethereal.perceives-material"


@plugin.answers(CanAffect, order=10)
@plugin.needs(Ethereal)
def between_the_planes(play: Play, question: CanAffect) -> None:
    source, target = question.source, question.target
    if source is None and "material" not in question.descriptors:
        return
    if _looks_across(play, source, target):
        question.forbidden_by = "ethereal.cannot-affect-material"
    elif _is_out_of_reach(play, source, target):
        crossing = [rule for descriptor, rule in _CROSSING.items() if descriptor in question.descriptors]
        if crossing:
            question.note(crossing[0], target, source)
        else:
            question.forbidden_by = "ethereal.material-attacks-fail"
    elif source is not None and play.has(source, Ethereal) and play.has(target, Ethereal):
        question.note("ethereal.ethereal-to-ethereal", source, target)
    elif play.has(target, Ethereal) or (source is not None and play.has(source, Ethereal)):
        question.note("ethereal.manifestation", source, target)


@plugin.answers(ArmorClass, order=70)
@plugin.needs(Ethereal)
def no_cover_from_the_material(play: Play, ac: ArmorClass) -> None:
    attacker, target = ac.swing.attacker, ac.target
    if not (play.has(attacker, Ethereal) and play.has(target, Ethereal)):
        return
    if distant_cover(obstacles_of(play.grid).layer(FORCE), cells(play, attacker), cells(play, target), set()) == "none":
        rule = "ethereal.ethereal-to-ethereal"
        ac.terms = [term.cancelled(rule) if term.rule == "d20.cover" else term for term in ac.terms]


@plugin.answers(Able, order=10)
@plugin.needs(Ethereal)
def touches_nothing(play: Play, able: Able) -> None:
    if able.act == "handle" and is_away(play, able.creature):
        able.forbidden_by = "ethereal.cannot-affect-material"


@plugin.answers(Mobility, order=60)
@plugin.needs(Ethereal)
def free_movement(play: Play, mobility: Mobility) -> None:
    if is_away(play, mobility.creature):
        mobility.barriers, mobility.floats, mobility.kept_from_water_by = FORCE, True, None
        mobility.rules.update(
            move="ethereal.free-movement",
            water="ethereal.liquids",
            fall="ethereal.no-falling",
            plate="ethereal.cannot-affect-material",
        )


@plugin.resolves(ShiftPlane)
def shift_plane(play: Play, action: ShiftPlane) -> None:
    actor = action.actor
    if not play.has(actor, EtherealJaunt):
        raise IllegalActionError("ethereal.other-plane", "cannot-shift", creature=actor)
    trial = play.fork()
    _cross_over(trial, actor, settle=False)
    check_can_stay(trial, actor)
    if play.has(actor, Ethereal):
        # It is announced once it is back, since only then can onlookers see it.
        with play.because(ruled(play, "ethereal.other-plane", actor)):
            _cross_over(play, actor)
            begin(play, action, "free", "ethereal.other-plane")
    else:
        with play.because(begin(play, action, "move", "ethereal.other-plane")):
            _cross_over(play, actor)
    fit_in(play, actor)


def _cross_over(play: Play, creature: int, *, settle: bool = True) -> None:
    if not play.has(creature, Ethereal):
        attach(play, creature, Ethereal(source="ethereal jaunt"), "ethereal.other-plane")
    elif settle:
        detach(play, creature, lambda held: isinstance(held.trait, Ethereal), "ethereal.other-plane")
    else:
        strip(play, creature, Ethereal)


@plugin.resolves(Manifest)
def manifest(play: Play, action: Manifest) -> None:
    actor, rule = action.actor, "ethereal.manifestation"
    if not (play.has(actor, Manifestation) and play.has(actor, Ethereal)):
        raise IllegalActionError(rule, "cannot-manifest", creature=actor)
    if action.on == play.has(actor, Manifested):
        raise IllegalActionError(rule, "already-so", creature=actor)
    if not action.on:
        with play.because(begin(play, action, "standard", rule, about="fades")):
            detach(play, actor, lambda held: isinstance(held.trait, Manifested), rule)
        return
    with play.because(ruled(play, rule, actor)):
        attach(play, actor, Manifested(source="manifestation"), rule)
        check_can_stay(play, actor)
        play.settle()
        begin(play, action, "standard", rule, about="appears")


@plugin.answers(Options)
def offer(play: Play, options: Options) -> None:
    actor = options.actor
    options.actions += [ShiftPlane(actor), Manifest(actor, not play.has(actor, Manifested))]
