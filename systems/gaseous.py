"""Gaseous form."""

from collections.abc import Mapping
from itertools import count

from ..components.base import Traits
from ..components.conditions import Condition
from ..components.defenses import DamageReduction
from ..components.forms import Gaseous, GaseousForm
from ..components.knowledge import Recognized
from ..engine.geometry import measure
from ..engine.geometry.features import EFFECT, FOG
from ..engine.modifiers import Term
from ..engine.play import Play
from ..engine.plugin import Phase, Plugin
from ..engine.world import Row
from ..errors import IllegalActionError
from .actions import TurnGaseous
from .conditions import can_act
from .economy import begin
from .figures import BODY_ARMOR, force_armor
from .footing import check_can_stay, fit_in, obstruction
from .ground import environment, is_away, is_over
from .knowledge import noticed
from .mobility import is_in_water
from .opportunity import provoke_by_kind
from .questions import (
    Able,
    CanAffect,
    CheckBonus,
    ConditionsHeld,
    Harm,
    Imperceptible,
    Mobility,
    Options,
    OwnSuppression,
    Pace,
    Reductions,
    Sight,
    StandingArmor,
)
from .routes import Terrain
from .sides import are_allies
from .space import position
from .stepping import put
from .trace import ruled
from .traits import attach, detach, strip

plugin = Plugin("gaseous")

_REDUCTION = DamageReduction(10, "magic", source="gaseous form", kind="ex")
_FORBIDDEN = {
    "strike": "gaseous.no-physical-attacks",
    "handle": "gaseous.no-physical-attacks",
    "use items": "gaseous.no-physical-attacks",
    "run": "gaseous.flies-cannot-run",
    "use components": "gaseous.casting-limit",
}
DRIFT = {"light": 1, "moderate": 2, "strong": 4, "severe": 6, "windstorm": 8, "hurricane": 12, "tornado": 24}
"""Squares a turn, by the force of the wind."""


@plugin.resolves(TurnGaseous)
def turn_gaseous(play: Play, action: TurnGaseous) -> None:
    actor, form = action.actor, play.get(action.actor, GaseousForm)
    if action.on == play.has(actor, Gaseous):
        raise IllegalActionError("gaseous.kind", "already-so", creature=actor)
    if action.on and form is None:
        raise IllegalActionError("gaseous.kind", "cannot-turn-gaseous", creature=actor)
    if action.on and is_in_water(play, actor):
        raise IllegalActionError("gaseous.no-liquids", "in-water", creature=actor)
    if not action.on:
        trial = play.fork()
        strip(trial, actor, Gaseous)
        check_can_stay(trial, actor, may_fall=True)
    with play.because(begin(play, action, "standard", "gaseous.kind", about="gas" if action.on else "flesh")):
        if action.on and form:
            provoke_by_kind(play, actor, form.kind)
        play.then(_change, actor, form if action.on else None)


def _change(play: Play, creature: int, form: GaseousForm | None) -> None:
    if form is None:
        detach(play, creature, lambda held: isinstance(held.trait, Gaseous), "gaseous.kind")
    elif can_act(play, creature):
        attach(play, creature, Gaseous(form.speed, source="gaseous form", kind=form.kind), "gaseous.kind")
    fit_in(play, creature)


@plugin.answers(ConditionsHeld)
@plugin.needs(Gaseous)
def gaseous(play: Play, held: ConditionsHeld) -> None:
    if play.has(held.creature, Gaseous):
        held.rules["gaseous"] = "gaseous.kind"


@plugin.answers(Able)
@plugin.needs(Gaseous)
def has_no_hands(play: Play, able: Able) -> None:
    if play.has(able.creature, Gaseous):
        able.forbidden_by = able.forbidden_by or _FORBIDDEN.get(able.act)


@plugin.answers(OwnSuppression)
@plugin.needs(Gaseous)
def loses_its_supernatural_abilities(play: Play, question: OwnSuppression) -> None:
    trait = question.trait
    # What others have put on it is not an ability of its own.
    granted = trait.duration is not None or question.held.granted_by is not None
    its_own = not isinstance(trait, Gaseous | GaseousForm | Condition) and not granted
    if trait.kind == "su" and its_own and play.has(question.bearer, Gaseous):
        question.hold_off("gaseous.loses-supernatural")


@plugin.answers(Reductions)
def blows_find_little(play: Play, question: Reductions) -> None:
    if play.has(question.creature, Gaseous):
        question.reductions.append(_REDUCTION)


@plugin.answers(Harm, order=Harm.REDUCTION - 1)
@plugin.needs(Gaseous)
def is_still_there_to_be_hurt(play: Play, harm: Harm) -> None:
    if play.has(harm.target, Gaseous) and harm.swing:
        harm.note("gaseous.not-incorporeal", harm.target)
        harm.note("gaseous.damage-reduction", harm.target, value=_REDUCTION.amount)


@plugin.answers(CanAffect)
@plugin.needs(Gaseous)
def breathes_nothing(play: Play, question: CanAffect) -> None:
    if not play.has(question.target, Gaseous) or question.forbidden_by:
        return
    if "inhaled" in question.descriptors:
        question.forbidden_by = "gaseous.no-breathing"
    elif question.descriptors.isdisjoint(("touch", "mundane")):
        question.note("gaseous.magic-affects-it", question.target)


@plugin.answers(StandingArmor)
def wears_nothing(play: Play, armor: StandingArmor) -> None:
    if play.has(armor.creature, Gaseous):
        force = force_armor(play, armor.creature)
        armor.unencumbered = True
        armor.terms = [
            term.cancelled("gaseous.armor-class")
            if term.bonus_type in BODY_ARMOR and term.source not in force
            else term
            for term in armor.terms
        ]


@plugin.answers(Pace)
@plugin.needs(Gaseous)
def only_flies(play: Play, pace: Pace) -> None:
    if form := play.get(pace.creature, Gaseous):
        pace.terms = [Term(form.speed if pace.mode == "fly" else 0, "gaseous.flies-cannot-run", "gaseous form")]


@plugin.answers(Mobility, order=40)
@plugin.needs(Gaseous)
def seeps(play: Play, mobility: Mobility) -> None:
    if play.has(mobility.creature, Gaseous):
        mobility.barriers, mobility.floats, mobility.seeps, mobility.intangible = EFFECT, True, True, True
        mobility.kept_from_water_by = "gaseous.no-liquids"
        mobility.rules.update(move="gaseous.flies-cannot-run", solid="gaseous.cracks-not-solids")


@plugin.on(Phase.TURN_START, order=30)
@plugin.needs(Gaseous)
def drift(play: Play, creature: int) -> None:
    wind = environment(play).wind
    if wind is None or not any(wind.toward) or not play.has(creature, Gaseous) or is_away(play, creature):
        return
    with play.because(ruled(play, "gaseous.wind", creature, value=DRIFT[wind.force])):
        (x, y, z), (dx, dy) = position(play, creature), wind.toward
        for steps in count(1):
            onward = x + steps * dx, y + steps * dy, z
            if measure.length(steps * dx, steps * dy) > DRIFT[wind.force]:
                break
            if Terrain(play, creature, 1).fault([onward]) or obstruction(play, creature, onward):
                break
            put(play, creature, onward, "gaseous.wind")


@plugin.settles(Traits, order=50)
@plugin.needs(Gaseous, Recognized)
def seen_to_change(play: Play, before: Mapping[int, Row]) -> None:
    """Whoever watched it turn to gas knows what the mist is."""
    for creature in before:
        if not play.has(creature, Gaseous):
            play.clear(creature, Recognized)
        elif not play.has(creature, Recognized):
            play.set(creature, Recognized(noticed(play, creature).seen_by))


@plugin.answers(Sight, order=60)
@plugin.needs(Recognized)
def looks_like_mist(play: Play, sight: Sight) -> None:
    known = play.get(sight.target, Recognized)
    if known and sight.observer not in known.by and not are_allies(play, sight.observer, sight.target):
        sight.hide("gaseous.spot-dc")


@plugin.answers(CheckBonus)
def blends_with_fog(play: Play, check: CheckBonus) -> None:
    if check.skill == "hide" and play.has(check.creature, Gaseous) and is_over(play, check.creature, FOG):
        check.terms.append(Term(20, "gaseous.hide-bonus", "in fog"))


@plugin.answers(Imperceptible)
@plugin.needs(Gaseous)
def treads_on_nothing(play: Play, question: Imperceptible) -> None:
    if question.sense in ("vibration", "tracks") and play.has(question.target, Gaseous):
        question.rule = question.rule or "gaseous.flies-cannot-run"


@plugin.answers(Options)
def offer(play: Play, options: Options) -> None:
    options.actions.append(TurnGaseous(options.actor, not play.has(options.actor, Gaseous)))
