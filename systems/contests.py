"""Opposed checks of strength, and the touch that opens a grapple or a trip."""

from collections.abc import Mapping
from typing import ClassVar

from msgspec.structs import replace

from ..components.body import HitDice
from ..components.items import Weapon
from ..components.turns import Action
from ..engine.events import Event
from ..engine.modifiers import Term, Total, stack
from ..engine.play import Play
from ..errors import IllegalActionError
from .attacks import attacks_per_round, check_target
from .checks import wins_tie
from .conditions import can_act
from .durations import end_on_attack
from .economy import ActionBegun, begin
from .figures import standing_terms
from .holds import HOLD, may_hold
from .questions import CheckBonus, Swing
from .readying import alert
from .space import SIZES, size_rank, space
from .strikes import AttackRolled, figures, roll_attack
from .weapons import obstacle_to

Terms = tuple[Term, ...]


class Manoeuvre(Action, frozen=True, kw_only=True):
    """Something done in place of an attack."""

    full: bool = False
    """Take the whole round, for a try in place of each attack of a full attack."""


class ContestRolled(Event, frozen=True):
    """An opposed check, from the side of the creature that called for it."""

    creature: int
    other: int
    name: str
    die: int
    bonus: Total
    other_die: int
    other_bonus: Total
    won: bool

    involves: ClassVar = ("creature", "other")
    audience: ClassVar = "onlookers"

    @property
    def total(self) -> int:
        return self.die + self.bonus.value

    @property
    def other_total(self) -> int:
        return self.other_die + self.other_bonus.value

    @property
    def outcome(self) -> str:
        return "won" if self.won else "lost"

    def outcome_seen(self, unseen: tuple[int, ...]) -> str:
        return f"unseen-{self.outcome}" if unseen else self.outcome


def contest_bonus(play: Play, creature: int, name: str, *terms: Term) -> Total:
    """These terms, its size, and whatever bears on all its checks."""
    bulk = 4 * (size_rank(play, creature) - SIZES.index("medium"))
    parts = [
        *terms,
        *([Term(bulk, "d20.size-modifiers", "size", "size")] if bulk else []),
        *standing_terms(play, creature, "checks"),
    ]
    return stack(play.ask(CheckBonus(creature, name, parts)).terms)


def base_attack(play: Play, creature: int, rule: str) -> Term:
    return Term(play.need(creature, HitDice).base_attack, rule, "base attack")


def contest(play: Play, creature: int, name: str, bonus: Total, rivals: Mapping[int, Total]) -> ContestRolled:
    """One roll against each rival's, until one beats it. Returns the last.

    The odds branch on every face of the first die, so leave what follows to a step of its own.
    """
    die = play.die(creature, 20, *range(2, 21))
    for rival, resistance in rivals.items():
        level = die + bonus.value - resistance.value
        answer = play.die(rival, 20, level, level + 1)
        won = answer < level or (answer == level and wins_tie(play, creature, bonus.value, resistance.value))
        event = play.emit(ContestRolled(creature, rival, name, die, bonus, answer, resistance, won, rule="d20.checks"))
        if not won:
            break
    return event


def is_too_big(play: Play, creature: int, target: int) -> bool:
    return size_rank(play, target) > size_rank(play, creature) + 1


def check_opponent(play: Play, actor: int, target: int, rule: str) -> None:
    if actor == target:
        raise IllegalActionError(rule, "not-itself", creature=actor)
    check_target(play, actor, target, HOLD)
    if is_too_big(play, actor, target):
        raise IllegalActionError(rule, "too-big", creature=actor, target=target)


def begin_tries(play: Play, action: Manoeuvre, rule: str, target: int | None) -> tuple[ActionBegun, list[Terms]]:
    """Pay for a manoeuvre. Returns with its event the penalty on each try."""
    begun = begin(play, action, "full-round" if action.full else "standard", rule, target)
    with play.because(begun):
        alert(play, action.actor, "attacks")
    later = range(1, attacks_per_round(play, action.actor) if action.full else 1)
    return begun, [(), *((Term(-5 * n, "d20.full-attack", "later attack"),) for n in later)]


def can_lay_hands(play: Play, actor: int, target: int, weapon: Weapon) -> bool:
    """Whether it still can, after all that its attempt set off."""
    able = can_act(play, actor) and may_hold(play, actor, target)
    return able and not obstacle_to(play, actor, weapon, False, space(play, target))


def touch(play: Play, actor: int, target: int, weapon: Weapon, terms: Terms) -> AttackRolled:
    swing = Swing(actor, target, replace(weapon, qualities=(*weapon.qualities, "touch")), terms=terms)
    event = roll_attack(play, swing, figures(play, swing), can_crit=False)
    with play.because(event):
        end_on_attack(play, actor)
    return event
