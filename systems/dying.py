"""What low hit points do: disabled, staggered, dying, stable and dead."""

from collections.abc import Mapping

from msgspec.structs import replace

from ..components.body import Health, Identity
from ..components.healing import Convalescence, Relieved
from ..components.turns import Action, HostTurns, NeedsUpkeep, Strained
from ..engine.events import Event
from ..engine.play import Play
from ..engine.plugin import Phase, Plugin
from ..engine.world import TABLE, Row
from .clock import NextStop, TimePassed
from .conditions import conditions
from .creature_types import is_living
from .economy import ActionBegun
from .figures import hp, score
from .health import DEAD_AT, Healed, deal, kill
from .questions import ConditionsHeld, Harm, Upkeep
from .trace import ruled

plugin = Plugin("dying")

STABILIZE_CHANCE = 10  # percent


class DyingCheck(Event, frozen=True):
    creature: int
    roll: int
    stabilized: bool
    hp: int

    @property
    def outcome(self) -> str:
        return "stable" if self.stabilized else "bleeds"


@plugin.answers(ConditionsHeld, order=90)
def from_hit_points(play: Play, held: ConditionsHeld) -> None:
    health, left = play.need(held.creature, Health), hp(play, held.creature)
    if health.dead:
        held.rules = {"dead": "condition.dead"}
    elif left < 0 and not health.stable:
        held.rules["dying"] = "condition.dying"
    elif left < 0:
        awake = (play.get(held.creature, Convalescence) or Convalescence()).awake and not health.nonlethal
        held.rules.update({"disabled": "condition.disabled"} if awake else {"stable": "condition.stable"})
    elif health.nonlethal > left:
        held.rules["unconscious"] = "condition.unconscious"
    elif left == 0:
        held.rules["disabled"] = "condition.disabled"
    elif health.nonlethal == left:
        held.rules["staggered"] = "condition.staggered"


@plugin.settles(order=25)
def die_of_wounds(play: Play, before: Mapping[int, Row]) -> None:
    for creature, row in before.items():
        if row.memo is not play.memo(creature) and play.has(creature, Health):
            succumb(play, creature)


def succumb(play: Play, creature: int) -> None:
    """Die, if its wounds are enough. Death is stored, so that hit points which come back later do not undo it."""
    living, left = is_living(play, creature), hp(play, creature)
    if play.need(creature, Health).dead:
        if left != DEAD_AT:  # its maximum has changed since
            kill(play, creature)
    elif left <= (DEAD_AT if living else 0) or (living and score(play, creature, "con") == 0):
        kill(play, creature)
        if not living:
            ruled(play, "d20.nonliving", creature)


@plugin.on(Phase.ROUND_END)
def check_all_dying(play: Play) -> None:
    if play.ruleset.dying_check == "round-end":
        for creature in _the_dying(play):
            play.then(_check, creature)


@plugin.answers(NextStop)
def stop_each_round(play: Play, stop: NextStop) -> None:
    if _the_dying(play):
        stop.rounds = 1


@plugin.after(TimePassed, order=60)
def check_outside_combat(play: Play, event: TimePassed) -> None:
    for creature in _the_dying(play):
        play.then(_check, creature)


def is_bleeding(play: Play, creature: int) -> bool:
    held = conditions(play, creature)
    return "dying" in held and "petrified" not in held


@plugin.answers(Upkeep)
def bleed_each_round(play: Play, upkeep: Upkeep) -> None:
    upkeep.needed |= is_bleeding(play, upkeep.creature)


def _the_dying(play: Play) -> list[int]:
    listed = NeedsUpkeep if play.has(TABLE, HostTurns) else Identity
    return [creature for creature in play.holders(listed) if is_bleeding(play, creature)]


@plugin.on(Phase.TURN_START, order=20)
def check_on_own_turn(play: Play, creature: int) -> None:
    if play.ruleset.dying_check == "own-turn":
        _check(play, creature)


def _check(play: Play, creature: int) -> None:
    if not is_bleeding(play, creature):
        return
    stabilized, roll = play.percent(creature, STABILIZE_CHANCE)
    health = play.need(creature, Health)
    play.set(creature, replace(health, stable=True) if stabilized else replace(health, damage=health.damage + 1))
    with play.because(
        play.emit(DyingCheck(creature, roll, stabilized, hp(play, creature), rule="condition.dying-check"))
    ):
        play.settle()


@plugin.after(ActionBegun)
def begin_exertion(play: Play, event: ActionBegun) -> None:
    if (event.cost == "standard" or event.action == "cast") and "disabled" in conditions(play, event.creature):
        play.set(event.creature, Strained())


@plugin.after(Healed)
def note_relief(play: Play, event: Healed) -> None:
    if event.amount and play.has(event.creature, Strained):
        play.set(event.creature, Relieved())


@plugin.on(Phase.ACTION)
@plugin.needs(Strained)
def pay_for_exertion(play: Play, action: Action) -> None:
    # An act that heals costs its point too: it only keeps that point from being the last.
    if play.has(action.actor, Strained):
        relieved = play.has(action.actor, Relieved)
        play.clear(action.actor, Strained)
        play.clear(action.actor, Relieved)
        deal(play, Harm(action.actor, 1, "untyped"), "condition.disabled-exertion", reopens=not relieved)
