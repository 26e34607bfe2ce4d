"""Diseases: catching one, its incubation, and the daily saves until it is shaken off."""

from typing import ClassVar

from msgspec.structs import replace

from ..components.base import Effect, Held
from ..components.body import Identity
from ..components.drain import AbilityRecovery, SapAbility
from ..components.effects import Inflict
from ..components.healing import SpawnTaint
from ..components.poisons import CureDisease, Disease, Diseased, Incubating, Infect
from ..engine.dice import parse_dice
from ..engine.events import Event
from ..engine.modifiers import Term, Total
from ..engine.play import Play, Witnesses
from ..engine.plugin import Plugin
from .checks import SaveRolled, saving_throw, skill_check
from .clock import DAY, HOUR, rested_for
from .conditions import ConditionChanged, conditions, immunity, is_dead
from .durations import TimeUp
from .effects import Delivery, DiceRolled, is_unaffected, save_or_suffer
from .questions import DeadMagic
from .recovery import healer_of
from .rising import doom_by_disease, kind_of
from .trace import Ruled, ruled
from .traits import attach, detach, held_by, set_timer

plugin = Plugin("disease")

EXPOSURE = "disease.exposure-save"
INCUBATION = "disease.incubation"
DAILY = "disease.daily-save"
SECRET = "disease.secret-save"
REST_FOR_CARE = 8 * HOUR
BLINDING_LOSS = 2
USUAL_SAVES_TO_CURE = 2
_DESCRIPTORS = frozenset({"disease"})


class DiseaseCaught(Event, frozen=True):
    creature: int
    name: str
    days: int

    audience: ClassVar = "referee"


class FellIll(Event, frozen=True):
    creature: int
    name: str


class DiseaseEnded(Event, frozen=True):
    creature: int
    name: str


def _is_illness(entry: Held) -> bool:
    return isinstance(entry.trait, Incubating | Diseased | SpawnTaint)


def _dc_of(disease: Disease) -> Total:
    return Total(disease.dc, (Term(disease.dc, "disease.one-dc", "listed"),))


def _is_smothered(play: Play, disease: Disease, creature: int, carrier: int | None = None) -> bool:
    """Whether it is magical, and magic fails for the creature or the carrier. If so, that goes on the record."""
    hosts = (host for host in (creature, carrier) if host is not None and disease.kind != "ex")
    rule = next((rule for host in hosts if (rule := play.ask(DeadMagic(host)).rule)), None)
    if rule:
        play.emit(Ruled(creature, overruled_by=rule, rule="disease.kind"))
    return rule is not None


@plugin.resolves(Infect)
def infect(play: Play, effect: Infect, delivery: Delivery) -> None:
    expose(play, delivery.target, effect.disease, effect.secret, delivery.source)


def expose(play: Play, creature: int, disease: Disease, secret: bool = True, carrier: int | None = None) -> None:
    """A creature that has the disease already does not catch it twice."""
    courses = (entry.trait for entry in held_by(play, creature) if _is_illness(entry))
    if is_dead(play, creature) or any(course.source == disease.name for course in courses):
        return
    if rule := immunity(play, creature, "disease") or conditions(play, creature).get("petrified"):
        play.emit(Ruled(creature, overruled_by=rule, rule=EXPOSURE))
        return
    if _is_smothered(play, disease, creature, carrier):
        return
    route = Delivery(None, disease.name, disease.kind, descriptors=_DESCRIPTORS | {disease.delivery}, rides=True)
    if is_unaffected(play, creature, route):
        return
    with play.because(ruled(play, EXPOSURE, creature)):
        for rule in ("disease.table", "disease.vectors", "disease.kind"):
            ruled(play, rule, creature)
        screen = [Term(0, SECRET, "secret roll")] if secret else []
        save = saving_throw(play, creature, "fort", _dc_of(disease), _DESCRIPTORS, screen, disease.name)
    if not save.success:
        with play.because(save):
            play.then(_incubate, creature, disease, carrier)


@plugin.answers(Witnesses, order=90)
def roll_behind_the_screen(_: Play, question: Witnesses) -> None:
    if isinstance(question.event, SaveRolled) and any(term.rule == SECRET for term in question.event.bonus.terms):
        question.sides.clear()


def _incubate(play: Play, creature: int, disease: Disease, carrier: int | None) -> None:
    days = max(0, play.roll_span(creature, disease.incubation_days, DAY))
    with play.because(play.emit(DiseaseCaught(creature, disease.name, days, rule=INCUBATION))):
        set_timer(play, creature, Incubating(disease, source=disease.name), max(1, days * DAY), INCUBATION)
        spawns = disease.spawns and play.need(creature, Identity).creature_type == "humanoid"
        if spawns and carrier is not None and play.has(carrier, Identity):
            # Noted now, since the carrier will be long gone by the time that the disease kills.
            attach(play, creature, SpawnTaint(kind_of(play, carrier), source=disease.name), INCUBATION)


@plugin.after(TimeUp)
def run_its_course(play: Play, event: TimeUp) -> None:
    creature, timer = event.creature, event.timer
    if not isinstance(timer, Incubating | Diseased) or is_dead(play, creature):
        return
    disease = timer.disease
    if _is_smothered(play, disease, creature):
        set_timer(play, creature, timer, DAY, DAILY)
        return
    if isinstance(timer, Incubating):
        with play.because(play.emit(FellIll(creature, disease.name, rule=INCUBATION))):
            _bout(play, creature, disease, INCUBATION)
        return
    with play.because(ruled(play, DAILY, creature)):
        if play.has(creature, AbilityRecovery):
            ruled(play, "disease.recovery-while-ill", creature)
        if _resists(play, creature, disease):
            _mend(play, creature, disease, timer.saves_in_a_row + 1)
        else:
            _bout(play, creature, disease, DAILY)


def _wait_a_day(play: Play, creature: int, disease: Disease, saves_in_a_row: int) -> None:
    if not is_dead(play, creature):
        set_timer(play, creature, Diseased(disease, saves_in_a_row, source=disease.name), DAY, DAILY)


def _mend(play: Play, creature: int, disease: Disease, saves_in_a_row: int) -> None:
    needed = disease.saves_to_cure
    if needed is None:
        ruled(play, "disease.mummy-rot", creature)
        _wait_a_day(play, creature, disease, 0)
    elif saves_in_a_row < needed:
        _wait_a_day(play, creature, disease, saves_in_a_row)
    else:
        rule = "disease.devil-chills" if needed > USUAL_SAVES_TO_CURE else "disease.two-saves-cure"
        detach(play, creature, lambda entry: _is_illness(entry) and entry.trait.source == disease.name, rule)
        play.emit(DiseaseEnded(creature, disease.name, rule=rule))


def _resists(play: Play, creature: int, disease: Disease) -> bool:
    """Against one DC, the better of a save and a healer's check succeeds if either does."""
    saved = saving_throw(play, creature, "fort", _dc_of(disease), _DESCRIPTORS, against=disease.name).success
    if (healer := healer_of(play, creature)) is None:
        return saved
    if rested_for(play, creature) < REST_FOR_CARE:
        play.emit(Ruled(creature, healer, overruled_by="disease.heal-needs-rest", rule="disease.heal-check"))
        return saved
    with play.because(ruled(play, "disease.heal-check", creature, healer)):
        return skill_check(play, healer, "heal", _dc_of(disease)).success or saved


def _bout(play: Play, creature: int, disease: Disease, rule: str) -> None:
    delivery = Delivery(None, disease.name, disease.kind, descriptors=_DESCRIPTORS, rule=rule, rides=True)
    # A bout has one second save, however many scores it harms.
    first = next((n for n, effect in enumerate(disease.damage) if isinstance(effect, SapAbility)), None)
    for number, effect in enumerate(disease.damage):
        if disease.complication and number == first:
            play.then(_suffer_with_complication, creature, disease, effect, delivery)
        else:
            play.then(_suffer, creature, effect, delivery)
    # Set after the day of recovery that the damage starts, so that recovery comes before each save.
    play.then(_wait_a_day, creature, disease, 0)


def _suffer(play: Play, creature: int, effect: Effect, delivery: Delivery) -> None:
    if is_dead(play, creature):
        return
    # Death ends every disease, and takes the taint along.
    taint = next((each for each in play.traits(creature, SpawnTaint) if each.source == delivery.name), None)
    save_or_suffer(play, creature, (effect,), delivery)
    if taint and is_dead(play, creature):
        doom_by_disease(play, creature, taint.creature, delivery.name)


def _suffer_with_complication(play: Play, creature: int, disease: Disease, sap: SapAbility, delivery: Delivery) -> None:
    roll = play.roll(creature, parse_dice(sap.dice))
    play.emit(DiceRolled(None, disease.name, roll, rule=delivery.rule))
    loss = max(0, roll.total)
    if disease.complication == "drain" and loss:
        with play.because(ruled(play, "disease.damage-becomes-drain", creature)):
            if not _resists(play, creature, disease):
                _suffer(play, creature, replace(sap, dice="1", drain=True), delivery)
                loss -= 1
    if loss:
        _suffer(play, creature, replace(sap, dice=str(loss)), delivery)
    if disease.complication == "blindness" and loss >= BLINDING_LOSS and not is_dead(play, creature):
        with play.because(ruled(play, "disease.blinding-sickness", creature)):
            if not _resists(play, creature, disease):
                _suffer(play, creature, Inflict("blinded"), replace(delivery, rule="disease.blinding-sickness"))


@plugin.resolves(CureDisease)
def cure(play: Play, _: CureDisease, delivery: Delivery) -> None:
    creature = delivery.target
    shown = [entry.trait.disease for entry in held_by(play, creature) if isinstance(entry.trait, Diseased)]
    detach(play, creature, _is_illness, delivery.rule)
    for disease in shown:
        rule = delivery.rule if disease.saves_to_cure else "disease.mummy-rot"
        play.emit(DiseaseEnded(creature, disease.name, rule=rule))


@plugin.after(ConditionChanged)
def end_with_life(play: Play, event: ConditionChanged) -> None:
    if event.gained and event.condition == "dead":
        detach(play, event.creature, _is_illness, DAILY)
