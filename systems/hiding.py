"""Hiding, and the Spot checks that bring a creature into view."""

from msgspec.structs import replace

from ..components.knowledge import Recognized
from ..components.senses import Hiding, Invisible
from ..engine.modifiers import Term, stack
from ..engine.play import Play
from ..engine.plugin import Phase, Plugin
from .actions import Hide
from .casting import SpellCast
from .checks import check_bonus
from .economy import ActionBegun, begin
from .knowledge import AwarenessChanged, noticed
from .noticing import hide_result, pair_stream, roll_to_notice, unseen_foes
from .questions import Options, Sight
from .sight import look
from .space import are_allies, distance, space
from .strikes import AttackRolled
from .trace import Ruled, ruled

plugin = Plugin("hiding")

RULE = "d20.hide-and-spot"
MIST = "gaseous.spot-dc"
MIST_DC = 15


def _has_somewhere_to_hide(play: Play, sight: Sight) -> bool:
    if any(veil.ambient or veil.total or veil.rule == "d20.concealment" for veil in sight.obscured):
        return True
    (eye, eye_side), (at, side) = space(play, sight.observer), space(play, sight.target)
    return play.grid.cover(eye, at, eye_side, side) != "none"


@plugin.answers(Sight, order=70)
def hidden(play: Play, sight: Sight) -> None:
    hiding = play.get(sight.target, Hiding)
    if hiding is None or sight.observer in hiding.spotted_by or are_allies(play, sight.observer, sight.target):
        return
    if _has_somewhere_to_hide(play, sight):
        sight.hide(RULE)


@plugin.resolves(Hide)
def hide(play: Play, action: Hide) -> None:
    actor = action.actor
    watching = [foe for foe in noticed(play, actor).seen_by if not are_allies(play, foe, actor)]
    with play.because(begin(play, action, "move", RULE)):
        # Those who are watching keep sight of it until each has had its Spot check.
        play.set(actor, Hiding(spotted_by=tuple(watching)))
        play.then(_roll_to_hide, actor)
        for foe in watching:
            play.then(_slip_from, actor, foe)


def _roll_to_hide(play: Play, creature: int) -> None:
    hide_result(play, creature)


def _mark_spotted(play: Play, creature: int, observer: int, spotted: bool) -> None:
    hiding = play.need(creature, Hiding)
    others = set(hiding.spotted_by) - {observer}
    play.set(creature, replace(hiding, spotted_by=tuple(sorted(others | {observer} if spotted else others))))


def _slip_from(play: Play, creature: int, observer: int) -> None:
    _mark_spotted(play, creature, observer, False)
    sight = look(play, observer, creature)
    if RULE in sight.hidden_by:
        _spot(play, creature, observer)
    else:
        play.emit(Ruled(creature, observer, overruled_by=sight.rulings[0].rule if sight.rulings else RULE, rule=RULE))
        _mark_spotted(play, creature, observer, True)


@plugin.on(Phase.TURN_START, order=50)
def look_about(play: Play, observer: int) -> None:
    for foe in unseen_foes(play, observer):
        if play.has(foe, Hiding) or play.has(foe, Recognized):
            play.then(_spot, foe, observer)


@plugin.after(ActionBegun)
def look_again(play: Play, event: ActionBegun) -> None:
    if event.action == "listen":
        play.then(look_about, event.creature)
    elif event.action in ("run", "charge"):
        play.clear(event.creature, Hiding)


def _spot(play: Play, target: int, observer: int) -> None:
    veils = set(look(play, observer, target).hidden_by)
    if not veils or not veils <= {RULE, MIST}:
        return
    away = Term(distance(play, observer, target) // 2, RULE, "distance")
    if RULE in veils and _beats_hide(play, target, observer, away):
        _mark_spotted(play, target, observer, True)
    if MIST in veils:
        check = roll_to_notice(play, observer, target, "spot", [Term(MIST_DC, MIST, "base"), away], MIST)
        if check.result == "success":
            play.set(target, Recognized(tuple(sorted((*play.need(target, Recognized).by, observer)))))


def _beats_hide(play: Play, target: int, observer: int, away: Term) -> bool:
    """An opposed check: a tie goes to the higher modifier, then to a reroll, which favours neither."""
    hiding = hide_result(play, target)
    edge = stack(check_bonus(play, observer, "spot").terms).value - away.value - hiding.bonus
    wins_ties = edge > 0 or (edge == 0 and play.percent(pair_stream(target, observer), 50)[0])
    dc = [Term(hiding.result or 0, RULE, "hide"), away, *([] if wins_ties else [Term(1, "d20.checks", "loses a tie")])]
    check = roll_to_notice(play, observer, target, "spot", dc, RULE)
    if play.has(target, Invisible):
        with play.because(check):
            ruled(play, "invisibility.can-also-hide", target, observer)
    return check.result == "success"


@plugin.after(AwarenessChanged)
def caught_in_the_open(play: Play, event: AwarenessChanged) -> None:
    if event.level == "seen" and play.has(event.other, Hiding):
        _mark_spotted(play, event.other, event.creature, True)


@plugin.after(AttackRolled)
@plugin.after(SpellCast)
def break_cover(play: Play, event: AttackRolled | SpellCast) -> None:
    play.clear(event.creatures[0], Hiding)


@plugin.answers(Options)
def offer(play: Play, options: Options) -> None:
    options.actions.append(Hide(options.actor))
