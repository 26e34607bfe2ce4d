"""Creatures that are out of play: winked out for now, or gone for good."""

from ..components.body import Identity
from ..components.shapes import Banish, Departing
from ..components.wards import WinkedOut
from ..engine.play import Play
from ..engine.plugin import Plugin
from .effects import Delivery
from .questions import CanAffect, ConditionsHeld, Imperceptible, Mobility, Sight
from .spawning import take_out

plugin = Plugin("absence")


def _absent_by(play: Play, creature: int | None) -> str | None:
    absence = None if creature is None else play.get(creature, Departing) or play.get(creature, WinkedOut)
    return absence.rule if absence else None


def send_away(play: Play, creature: int, rule: str) -> None:
    if play.has(creature, Identity) and not play.has(creature, Departing):
        play.set(creature, Departing(rule))


def see_off(play: Play) -> None:
    """It waits for the end of a command. Until then, other steps may still name those who are gone.

    The odds keep them, so that they can be asked about.
    """
    gone = play.holders(Departing) if play.is_recorded and play.any_has(Departing) else ()
    if gone:
        take_out(play, gone[0], play.need(gone[0], Departing).rule)
        play.then(see_off)


@plugin.resolves(Banish)
def banish(play: Play, effect: Banish, delivery: Delivery) -> None:
    send_away(play, delivery.target, delivery.rule)


@plugin.answers(ConditionsHeld, order=95)
@plugin.needs(Departing, WinkedOut)
def absent(play: Play, held: ConditionsHeld) -> None:
    if leaving := play.get(held.creature, Departing):
        held.rules = {"vanished": leaving.rule}
    elif rule := _absent_by(play, held.creature):
        held.rules["winked out"] = rule


@plugin.answers(CanAffect, order=5)
@plugin.needs(Departing, WinkedOut)
def nothing_passes(play: Play, question: CanAffect) -> None:
    # The field must keep its hold on the creature, or it would come straight back.
    if "antimagic" not in question.descriptors:
        in_the_way = _absent_by(play, question.source) if "room" in question.descriptors else None
        question.forbidden_by = _absent_by(play, question.target) or in_the_way


@plugin.answers(Sight, order=4)
@plugin.needs(Departing, WinkedOut)
def is_not_seen(play: Play, sight: Sight) -> None:
    if rule := _absent_by(play, sight.target):
        sight.hide(rule, absent=True)


@plugin.answers(Imperceptible, order=90)
@plugin.needs(Departing, WinkedOut)
def gives_no_sign(play: Play, question: Imperceptible) -> None:
    question.rule = _absent_by(play, question.target) or question.rule


@plugin.answers(Mobility, order=90)
@plugin.needs(Departing, WinkedOut)
def needs_no_floor(play: Play, mobility: Mobility) -> None:
    if _absent_by(play, mobility.creature):
        mobility.floats = True
