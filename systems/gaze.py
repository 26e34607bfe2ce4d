"""Gaze attacks, and the ways of not meeting one."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from ..components.body import Identity
from ..components.gaze import Eyes, Gaze, GazeLuck, GazeOff, Veil
from ..components.senses import Invisible
from ..components.words import Stance
from ..engine.choices import Choice
from ..engine.draft import Draft
from ..engine.events import Event
from ..engine.modifiers import Total
from ..engine.play import Play
from ..engine.plugin import Phase, Plugin
from ..errors import IllegalActionError
from .actions import AimGaze, SwitchGaze
from .checks import fixed_dc
from .conditions import can_act
from .durations import end_on_attack
from .economy import begin
from .effects import Delivery, save_or_suffer
from .exposure import is_kin
from .figures import ability_dc, score
from .knowledge import contacts, is_awake, side_awareness
from .noticing import Urgency
from .opportunity import provoke_by_kind
from .questions import ArmorClass, CanAffect, ConditionsHeld, Options, Sight
from .sides import are_allies, side_of
from .sight import HORIZON, look
from .space import at_hand, distance, is_crowded, space
from .stirring import in_view
from .trace import report, ruled

plugin = Plugin("gaze")

AVERT_CHANCE = 50  # percent
CHOOSABLE: tuple[Stance, ...] = ("open", "averted", "shut")
_INTELLIGENT = 3
_WORTH_EXPLAINING = 12  # squares past its range within which the trace says why a gaze did not reach
_OPEN = Eyes()


class GazeEvent(Event, frozen=True):
    viewer: int
    gazer: int

    involves: ClassVar = ("viewer", "gazer")


class GazeMet(GazeEvent, frozen=True):
    """The viewer is exposed, though luck may yet spare it the save."""

    @property
    def in_log(self) -> bool:
        return False


class GazeHarmless(GazeEvent, frozen=True):
    """The rule says why this gaze cannot touch this viewer."""

    audience: ClassVar = "referee"


class GazeDodged(GazeEvent, frozen=True):
    """A roll to miss the gazer's eyes. `roll` is None where an earlier one stands for the round."""

    chance: int
    roll: int | None
    spared: bool

    @property
    def outcome(self) -> str:
        return "spared" if self.spared else "caught"


class EyesChanged(Event, frozen=True):
    creature: int
    stance: Stance

    @property
    def outcome(self) -> str:
        return self.stance


def stance_toward(play: Play, viewer: int, gazer: int) -> Stance:
    eyes = play.get(viewer, Eyes) or _OPEN
    return eyes.stance if eyes.stance == "shut" or not eyes.toward or gazer in eyes.toward else "open"


def gaze_dc(play: Play, gazer: int, gaze: Gaze) -> Total:
    if gaze.dc is not None:
        return fixed_dc(gaze.dc, "gaze.save-dc")
    return ability_dc(play, gazer, "cha", rule="gaze.save-dc")


def dormancy(play: Play, gazer: int) -> str | None:
    """The rule under which this gazer's gaze does nothing to anyone, if there is one."""
    if not is_awake(play, gazer) or (play.get(gazer, Eyes) or _OPEN).stance == "shut":
        return "gaze.start-of-turn"
    if play.has(gazer, Veil):
        return "gaze.veil"
    if play.has(gazer, GazeOff):
        return "gaze.suppress-at-will"
    return "gaze.invisible-gazer" if play.has(gazer, Invisible) else None


def is_spared_as_kin(play: Play, viewer: int, gazer: int, gaze: Gaze) -> bool:
    return is_kin(play, viewer, gazer) and gaze.spares_kin and play.ruleset.gaze_kin_immunity


def protections(play: Play, viewer: int, gazer: int, gaze: Gaze) -> Iterator[tuple[str, bool]]:
    """Each rule that could keep a gaze from a viewer, in the order in which they are weighed, and whether it does."""
    yield "gaze.own-immunity", viewer == gazer
    asleep = dormancy(play, gazer)
    yield asleep or "gaze.invisible-gazer", asleep is not None
    yield "gaze.kin-immunity", is_spared_as_kin(play, viewer, gazer, gaze)
    yield "gaze.range", distance(play, viewer, gazer) > gaze.range
    stance = stance_toward(play, viewer, gazer)
    yield "gaze.eyes-shut", stance in ("shut", "back-turned")
    yield "gaze.image-is-harmless", stance == "image-only"


def _protection(play: Play, viewer: int, gazer: int, gaze: Gaze) -> str | None:
    return next((rule for rule, applies in protections(play, viewer, gazer, gaze) if applies), None)


def reach_of(play: Play, viewer: int, gazer: int, gaze: Gaze) -> CanAffect:
    return play.ask(CanAffect(gazer, viewer, frozenset({"gaze", gaze.save, *gaze.descriptors})))


def screens(play: Play, sight: Sight) -> list[str]:
    """The rules that hide the gazer well enough to stop its gaze."""
    chancy = play.ruleset.gaze_total_concealment == "fifty-percent"
    return [veil.rule for veil in sight.obscured if veil.total and not (veil.ambient and chancy)]


def _expose(play: Play, viewer: int, gazer: int, gaze: Gaze, rule: str) -> None:
    if not (play.has(viewer, Identity) and play.has(gazer, Identity)):
        return
    reach = reach_of(play, viewer, gazer, gaze)
    if protection := _protection(play, viewer, gazer, gaze) or reach.forbidden_by:
        with play.because(play.emit(GazeHarmless(viewer, gazer, rule=protection))):
            _note_blindsight(play, viewer, gazer)
        return
    sight = look(play, viewer, gazer, eyes_only=True)
    if unseen := screens(play, sight):
        with play.because(play.emit(GazeHarmless(viewer, gazer, rule="gaze.must-see-gazer"))):
            ruled(play, unseen[0], viewer, gazer)
            _note_blindsight(play, viewer, gazer)
        return
    with play.because(play.emit(GazeMet(viewer, gazer, rule=rule))):
        report(play, reach.rulings)
        if any(ruling.rule == "darkvision.sees-in-dark" for ruling in sight.rulings):
            ruled(play, "gaze.darkvision-exposes", viewer, gazer)
        if gaze.kind == "su":
            ruled(play, "gaze.supernatural", gazer)
        if not _is_spared(play, viewer, gazer, sight):
            _suffer(play, viewer, gazer, gaze)


def _note_blindsight(play: Play, viewer: int, gazer: int) -> None:
    if viewer != gazer and look(play, viewer, gazer).without_eyes:
        ruled(play, "blindsight.no-gaze-exposure", viewer, gazer)


def _is_spared(play: Play, viewer: int, gazer: int, sight: Sight) -> bool:
    murk = max((veil.miss_chance for veil in sight.obscured if veil.ambient), default=0)
    averting = stance_toward(play, viewer, gazer) == "averted"
    rule = "gaze.averted-eyes" if averting else "gaze.allies-avert" if are_allies(play, viewer, gazer) else None
    if murk:
        if rule:
            ruled(play, "gaze.separate-rolls", viewer, gazer)
        spared, roll = play.percent(viewer, murk)
        if play.emit(GazeDodged(viewer, gazer, murk, roll, spared, rule="gaze.poor-visibility")).spared:
            return True
    if rule is None:
        return False
    luck = dict((play.get(viewer, GazeLuck) or GazeLuck()).spared)
    if gazer in luck:
        return play.emit(GazeDodged(viewer, gazer, AVERT_CHANCE, None, luck[gazer], rule=rule)).spared
    spared, roll = play.percent(viewer, AVERT_CHANCE)
    if play.ruleset.gaze_avoid_roll == "per-round":
        play.set(viewer, GazeLuck((*luck.items(), (gazer, spared))))
    return play.emit(GazeDodged(viewer, gazer, AVERT_CHANCE, roll, spared, rule=rule)).spared


def _suffer(play: Play, viewer: int, gazer: int, gaze: Gaze) -> None:
    dc, descriptors = gaze_dc(play, gazer, gaze), frozenset({"gaze", *gaze.descriptors})
    how = Delivery(gazer, gaze.source or "gaze", gaze.kind, save=gaze.save, dc=dc, descriptors=descriptors)
    if save_or_suffer(play, viewer, (gaze.effect,), replace(how, rule="gaze.effects")):
        ruled(play, "gaze.save-negates", viewer, gazer)


def _is_cause_for_care(play: Play, viewer: int, gazer: int) -> bool:
    """A foe's gaze always is. An ally's is only where it would reach the viewer."""
    if not are_allies(play, viewer, gazer):
        return side_awareness(play, side_of(play, viewer), gazer) != "unaware"
    return viewer != gazer and any(
        distance(play, viewer, gazer) <= gaze.range and not is_spared_as_kin(play, viewer, gazer, gaze)
        for gaze in play.traits(gazer, Gaze)
    )


@plugin.answers(Urgency)
@plugin.needs(Gaze)
def look_for_eyes(play: Play, urgency: Urgency) -> None:
    """A gazer is looked for before gazes are met, since to spot it is to meet its eyes."""
    urgency.is_urgent |= play.has(urgency.lurker, Gaze)


@plugin.on(Phase.TURN_START, order=60)
@plugin.needs(Gaze, Eyes, GazeLuck)
def choose_stance(play: Play, viewer: int) -> None:
    """A free choice, offered to whoever knows of a gaze to fear or is not looking already."""
    play.clear(viewer, GazeLuck)
    eyes = play.get(viewer, Eyes) or _OPEN
    around = sorted(in_view(play, *space(play, viewer), HORIZON)) if is_crowded(play) else play.holders(Gaze)
    known = [
        gazer
        for gazer in around
        if play.has(gazer, Gaze)
        and _is_cause_for_care(play, viewer, gazer)
        and not screens(play, look(play, viewer, gazer, eyes_open=True, eyes_only=True))
        and not dormancy(play, gazer)
    ]
    if not can_act(play, viewer) or (not known and eyes.stance == "open"):
        return
    nearest = min(known, key=lambda gazer: distance(play, viewer, gazer), default=None)
    options = tuple(dict.fromkeys((*CHOOSABLE, eyes.stance)))
    answer = play.choose(Choice("eyes", viewer, options, eyes.stance, nearest))
    stance = next(option for option in options if option == answer)
    if stance != eyes.stance:
        play.set(viewer, Eyes(stance))
        play.emit(EyesChanged(viewer, stance, rule="gaze.eyes-shut" if stance == "shut" else "gaze.averted-eyes"))


def _longest_gaze(play: Draft) -> int:
    return max((gaze.range for gazer in play.holders(Gaze) for gaze in play.traits(gazer, Gaze)), default=0)


@plugin.on(Phase.TURN_START, order=70)
@plugin.needs(Gaze)
def meet_gazes(play: Play, viewer: int) -> None:
    for gazer in at_hand(play, Gaze, viewer, play.survey(Gaze, _longest_gaze) + _WORTH_EXPLAINING):
        for gaze in play.traits(gazer, Gaze):
            if distance(play, viewer, gazer) <= gaze.range + _WORTH_EXPLAINING:
                play.then(_expose, viewer, gazer, gaze, "gaze.start-of-turn")


@plugin.resolves(AimGaze)
def aim_gaze(play: Play, action: AimGaze) -> None:
    gazer, target = action.actor, action.target
    gazes = play.traits(gazer, Gaze)
    if not gazes:
        raise IllegalActionError("gaze.active-gaze", "no-gaze", creature=gazer)
    if rule := dormancy(play, gazer):
        raise IllegalActionError(rule, "gaze-dormant", creature=gazer)
    if target == gazer or side_awareness(play, side_of(play, gazer), target) == "unaware":
        raise IllegalActionError("gaze.active-gaze", "no-known-target", creature=gazer)
    away, limit = distance(play, gazer, target), max(gaze.range for gaze in gazes)
    if away > limit:
        raise IllegalActionError("gaze.range", "out-of-range", target=target, distance=away, limit=limit)
    gaze = next(gaze for gaze in reversed(gazes) if away <= gaze.range)
    with play.because(begin(play, action, "standard", "gaze.active-gaze", target)):
        provoke_by_kind(play, gazer, gaze.kind)
        ruled(play, "gaze.two-saves-a-round", target, gazer)
        play.then(stare, gazer, target, gaze)


def stare(play: Play, gazer: int, target: int, gaze: Gaze) -> None:
    if can_act(play, gazer):  # an attack of opportunity may have come first
        _expose(play, target, gazer, gaze, "gaze.active-gaze")
        play.then(end_on_attack, gazer)


@plugin.resolves(SwitchGaze)
def switch_gaze(play: Play, action: SwitchGaze) -> None:
    gazer, gazes = action.actor, play.traits(action.actor, Gaze)
    if not gazes:
        raise IllegalActionError("gaze.suppress-at-will", "no-gaze", creature=gazer)
    if (score(play, gazer, "int") or 0) < _INTELLIGENT or not all(gaze.controllable for gaze in gazes):
        raise IllegalActionError("gaze.suppress-at-will", "gaze-uncontrolled", creature=gazer)
    if action.on:
        play.clear(gazer, GazeOff)
    else:
        play.set(gazer, GazeOff())
    begin(play, action, "free", "gaze.suppress-at-will", about="on" if action.on else "off")


@plugin.answers(ConditionsHeld)
@plugin.needs(Eyes)
def shut_eyes_blind(play: Play, held: ConditionsHeld) -> None:
    if (play.get(held.creature, Eyes) or _OPEN).stance == "shut":
        held.rules["blinded"] = "condition.blinded"


@plugin.answers(Sight, order=8)
@plugin.needs(Eyes)
def looking_away(play: Play, sight: Sight) -> None:
    eyes = play.get(sight.observer, Eyes)
    if eyes is None or sight.eyes_open:
        return
    stance = stance_toward(play, sight.observer, sight.target)
    concerned = sight.target in eyes.toward or play.has(sight.target, Gaze)
    if stance == "shut" or (concerned and stance in ("back-turned", "image-only")):
        sight.hide("gaze.eyes-shut-concealment")
    elif concerned and stance == "averted":
        sight.blur("gaze.averted-concealment")


@plugin.answers(ArmorClass)
@plugin.needs(Gaze)
def back_turned(play: Play, ac: ArmorClass) -> None:
    attacker = ac.swing.attacker
    if play.has(attacker, Gaze) and stance_toward(play, ac.target, attacker) == "back-turned":
        ac.dex_denied_by.append("gaze.eyes-shut")


@plugin.answers(Options)
def offer(play: Play, options: Options) -> None:
    actor = options.actor
    if play.has(actor, Gaze):
        options.actions += [AimGaze(actor, contact.creature) for contact in contacts(play, actor)]
        options.actions.append(SwitchGaze(actor, play.has(actor, GazeOff)))
