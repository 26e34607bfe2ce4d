"""Listen and Spot checks against what cannot be seen: once as each turn starts, and again for a move action."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar, Literal

from msgspec.structs import replace

from ..components.body import Identity
from ..components.knowledge import Activity, Recognized
from ..components.senses import Hiding, Invisible
from ..components.turns import HostTurns
from ..engine.events import Event
from ..engine.geometry import has_ray
from ..engine.geometry.features import EFFECT
from ..engine.modifiers import Term, Total, stack
from ..engine.play import Play
from ..engine.plugin import Phase, Plugin
from ..engine.world import TABLE
from .actions import Listen
from .activity import is_moving
from .checks import check_bonus, wins_tie
from .conditions import conditions, is_dead
from .economy import begin
from .figures import ranks
from .ground import environment, is_buried
from .knowledge import RANK, awareness, is_awake, learn
from .mobility import with_doors_open
from .questions import Imperceptible, Options, Sensing
from .sides import are_allies
from .sight import look
from .space import distance, has_line, position, space
from .trace import Ruled, report, ruled

plugin = Plugin("noticing")

EARSHOT = 40  # squares, at which the distance alone adds 20 to the DC
PINPOINT_MARGIN = 20
HUNCH_RANGE = 6  # squares within which Spot can notice the invisible
HIDE = "d20.hide-and-spot"
MIST = "gaseous.spot-dc"
MIST_DC = 15
LIKE_INVISIBILITY = frozenset({"invisibility.unseen", "incorporeal.located-like-invisible"})
_PACE = {"half": 0, "full": -4, "running": -20}
_BREATHLESS = ("undead", "construct", "elemental")

Result = Literal["failure", "success", "pinpoint"]


@dataclass(slots=True)
class Urgency:
    """Would spotting this lurker change how a turn begins? Then it is looked for first."""

    lurker: int
    is_urgent: bool = False


class NoticeRolled(Event, frozen=True):
    """A check to find `other`. `die` is None where no face could have succeeded."""

    creature: int
    other: int
    name: str
    die: int | None
    bonus: Total
    dc: Total
    result: Result

    involves: ClassVar = ("creature", "other")
    audience: ClassVar = "referee"

    @property
    def outcome(self) -> str:
        return "hopeless" if self.die is None else self.result

    @property
    def total(self) -> int:
        return (self.die or 0) + self.bonus.value


class StealthRolled(Event, frozen=True):
    creature: int
    name: str
    die: int
    bonus: Total

    audience: ClassVar = "referee"

    @property
    def total(self) -> int:
        return self.die + self.bonus.value


def pair_stream(observer: int, target: int) -> int:
    """A roll that happens only because of a hidden creature must not shift anyone's own dice."""
    return observer << 32 | target


def roll_to_notice(
    play: Play,
    observer: int,
    target: int,
    skill: str,
    dc: Iterable[Term],
    rule: str,
    *,
    pinpoints: bool = False,
    opposed_die: int | None = None,
) -> NoticeRolled:
    """`opposed_die` is the face within the DC, if the check is an opposed one."""
    asked, against = check_bonus(play, observer, skill, about=target), stack(dc)
    bonus = stack(asked.terms)
    needed = against.value - bonus.value
    cuts = (needed, needed + PINPOINT_MARGIN) if pinpoints else (needed,)
    stream, tie = pair_stream(observer, target), () if opposed_die is None else (needed + 1,)
    die = play.die(stream, 20, *sorted((*cuts, *tie))) if needed <= 20 else None
    results: tuple[Result, ...] = ("failure", "success", "pinpoint")
    result = results[sum(die is not None and die >= cut for cut in cuts)]
    tied = die == needed and opposed_die is not None
    if tied and not wins_tie(play, stream, bonus.value, against.value - (opposed_die or 0)):
        result, against = "failure", stack([*against.terms, Term(1, "d20.checks", "loses a tie")])
    event = play.emit(NoticeRolled(observer, target, skill, die, bonus, against, result, rule=rule))
    with play.because(event):
        report(play, asked.rulings)
    return event


def roll_stealth(play: Play, creature: int, skill: str, rule: str) -> StealthRolled:
    asked, die = check_bonus(play, creature, skill), play.roll(pair_stream(creature, creature), "1d20").total
    event = play.emit(StealthRolled(creature, skill, die, stack(asked.terms), rule=rule))
    with play.because(event):
        report(play, asked.rulings)
        if skill == "move silently" and not ranks(play, creature, skill):
            ruled(play, "invisibility.untrained-stealth", creature, value=event.bonus.value)
    return event


def hide_result(play: Play, creature: int) -> Hiding:
    """Its Hide check, rolled now if it has not been."""
    hiding = play.need(creature, Hiding)
    if hiding.result is None:
        check = roll_stealth(play, creature, "hide", HIDE)
        play.set(creature, hiding := replace(hiding, result=check.total, bonus=check.bonus.value))
    return hiding


def _hide_dc(play: Play, observer: int, target: int) -> tuple[list[Term], int]:
    """What a Spot check is up against, and the face of the Hide check."""
    hiding = hide_result(play, target)
    result = hiding.result or 0
    terms = [Term(result, HIDE, "hide"), Term(distance(play, observer, target) // 2, HIDE, "distance")]
    return terms, result - hiding.bonus


def _is_unseen_foe(play: Play, observer: int, other: int) -> bool:
    return (
        not are_allies(play, observer, other)
        and awareness(play, observer, other) != "seen"
        and not is_dead(play, other)
    )


def unseen_foes(play: Play, observer: int) -> list[int]:
    near = play.near(position(play, observer), EARSHOT) if is_awake(play, observer) else ()
    return [c for c in near if _is_unseen_foe(play, observer, c) and distance(play, observer, c) <= EARSHOT]


def lurkers(play: Play, observer: int) -> list[int]:
    """The foes that a Spot check would bring into view, however far off."""
    hidden = sorted({*play.holders(Hiding), *play.holders(Recognized)}) if is_awake(play, observer) else ()
    return [c for c in hidden if _is_unseen_foe(play, observer, c) and _veils_to_pierce(play, observer, c)]


@plugin.on(Phase.TURN_START, order=50)
@plugin.needs(Hiding, Recognized)
def look_for_the_urgent(play: Play, observer: int) -> None:
    for foe in lurkers(play, observer):
        if play.ask(Urgency(foe)).is_urgent:
            play.then(spot_hidden, foe, observer)


@plugin.on(Phase.TURN_START, order=90)
def take_stock(play: Play, observer: int) -> None:
    if not play.has(TABLE, HostTurns):  # roguelike turns leave it to the end of the round
        look_and_listen(play, observer)


def look_and_listen(play: Play, observer: int) -> None:
    _search(play, observer, [foe for foe in lurkers(play, observer) if not play.ask(Urgency(foe)).is_urgent])


@plugin.resolves(Listen)
def listen(play: Play, action: Listen) -> None:
    with play.because(begin(play, action, "move", "invisibility.listen-opposed")):
        _search(play, action.actor, lurkers(play, action.actor))


def _search(play: Play, observer: int, hidden: list[int]) -> None:
    # These checks change only what is known, and come last, so the odds can take the foes one at a time.
    if foes := sorted({*hidden, *unseen_foes(play, observer)}):
        play.each(_search_for, foes, observer, frozenset(hidden))


def _search_for(play: Play, target: int, observer: int, hidden: frozenset[int]) -> None:
    if target in hidden:
        spot_hidden(play, target, observer)
    play.then(_try_to_find, target, observer)


def mark_spotted(play: Play, creature: int, observer: int, spotted: bool) -> None:
    hiding = play.need(creature, Hiding)
    others = set(hiding.spotted_by) - {observer}
    play.set(creature, replace(hiding, spotted_by=tuple(sorted(others | {observer} if spotted else others))))


def _veils_to_pierce(play: Play, observer: int, target: int) -> set[str]:
    """Empty if something hides it that no Spot check gets past."""
    veils = set(look(play, observer, target).hidden_by)
    return veils if veils <= {HIDE, MIST} else set()


def spot_hidden(play: Play, target: int, observer: int) -> None:
    veils = _veils_to_pierce(play, observer, target)
    if HIDE in veils and _beats_hide(play, target, observer):
        mark_spotted(play, target, observer, True)
    if MIST in veils:
        away = Term(distance(play, observer, target) // 2, HIDE, "distance")
        check = roll_to_notice(play, observer, target, "spot", [Term(MIST_DC, MIST, "base"), away], MIST)
        if check.result == "success":
            play.set(target, Recognized(tuple(sorted((*play.need(target, Recognized).by, observer)))))


def _beats_hide(play: Play, target: int, observer: int) -> bool:
    dc, face = _hide_dc(play, observer, target)
    check = roll_to_notice(play, observer, target, "spot", dc, HIDE, opposed_die=face)
    if play.has(target, Invisible):
        with play.because(check):
            ruled(play, "invisibility.can-also-hide", target, observer)
    return check.result == "success"


def _try_to_find(play: Play, target: int, observer: int) -> None:
    if awareness(play, observer, target) == "seen" or distance(play, observer, target) > EARSHOT:
        return
    sight = look(play, observer, target)
    report(play, play.ask(Sensing(observer, target, sight)).rulings)
    if RANK[awareness(play, observer, target)] >= RANK["located"]:
        return
    if not LIKE_INVISIBILITY.isdisjoint(sight.hidden_by) and LIKE_INVISIBILITY.issuperset(
        set(sight.hidden_by) - {HIDE}
    ):
        _spot_the_invisible(play, observer, target)
    if awareness(play, observer, target) != "located":
        _listen_for(play, observer, target)


def _spot_the_invisible(play: Play, observer: int, target: int) -> None:
    if distance(play, observer, target) > HUNCH_RANGE:
        return
    moving = is_moving(play.get(target, Activity))
    frozen = not conditions(play, target).keys().isdisjoint(("paralyzed", "petrified"))
    inert = frozen or play.need(target, Identity).creature_type in _BREATHLESS
    rule = "invisibility.spot-moving" if moving else "invisibility.spot-inert" if inert else "invisibility.spot-still"
    dc = [Term(20 if moving else 40 if inert else 30, rule, "base")]
    opposed_die = None
    if play.has(target, Hiding):
        hidden, face = _hide_dc(play, observer, target)
        hidden.append(Term(20 if moving else 40, "invisibility.can-also-hide", "invisible"))
        if stack(hidden).value >= stack(dc).value:
            dc, opposed_die = hidden, face
    check = roll_to_notice(play, observer, target, "spot", dc, rule, pinpoints=True, opposed_die=opposed_die)
    with play.because(check):
        if check.result == "pinpoint":
            learn(play, observer, target, "located", "invisibility.spot-pinpoint")
        elif check.result == "success":
            learn(play, observer, target, "presence", rule)


def _listen_for(play: Play, observer: int, target: int) -> None:
    doing = play.get(target, Activity)
    if doing is None or environment(play).vacuum:
        return
    deaf = conditions(play, observer).get("deafened")
    if rule := deaf or play.ask(Imperceptible(observer, target, "hearing")).rule:
        play.emit(Ruled(observer, target, overruled_by=rule, rule="invisibility.listen-opposed"))
        return
    dc = [*_loudness(play, target, doing), *_muffling(play, observer, target)]
    check = roll_to_notice(play, observer, target, "listen", dc, "invisibility.listen-opposed", pinpoints=True)
    with play.because(check):
        if check.result == "pinpoint":
            learn(play, observer, target, "located", "invisibility.listen-pinpoint")
        elif check.result == "success":
            learn(play, observer, target, "direction", "invisibility.listen-opposed")


def _loudness(play: Play, creature: int, doing: Activity) -> list[Term]:
    table = "invisibility.listen-table"
    din = [Term(0, table, "talking or fighting")] if doing.talking or doing.fighting else None
    if din and doing.pace != "running":
        return din
    result = doing.stealth
    if result is None:
        result = roll_stealth(play, creature, "move silently", "invisibility.listen-opposed").total
        play.set(creature, replace(doing, stealth=result))
    steps = [Term(result, table, "move silently"), Term(_PACE[doing.pace], table, f"{doing.pace} speed")]
    # Every charge ends in a blow, which must not make it harder to hear.
    return din if din and stack(steps).value > 0 else steps


def _muffling(play: Play, observer: int, target: int) -> list[Term]:
    table = "invisibility.listen-table"
    terms = [Term(distance(play, observer, target) // 2, table, "distance")]
    underground = is_buried(play, observer) != is_buried(play, target)
    if has_line(play, EFFECT, observer, target) and not underground:
        return terms
    by_a_door = has_ray(with_doors_open(play), EFFECT, *space(play, observer), *space(play, target))
    return [*terms, Term(5, table, "door") if by_a_door and not underground else Term(15, table, "stone wall")]


@plugin.answers(Options)
def offer(play: Play, options: Options) -> None:
    options.actions.append(Listen(options.actor))
