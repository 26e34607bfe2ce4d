"""Saves and checks: a d20 and modifiers against a DC."""

from collections.abc import Iterable

from ..components.words import Ability, Save
from ..engine.events import Event
from ..engine.modifiers import Term, Total, stack
from ..engine.play import Play
from .figures import ability_check_bonus, save_terms, skill_terms
from .questions import CheckBonus, SaveBonus
from .trace import report, ruled


class D20Rolled(Event, frozen=True):
    creature: int
    name: str
    """The save or the skill."""
    die: int
    bonus: Total
    dc: Total
    success: bool

    @property
    def outcome(self) -> str:
        return "success" if self.success else "failure"

    @property
    def total(self) -> int:
        return self.die + self.bonus.value


class SaveRolled(D20Rolled, frozen=True):
    against: str


class CheckRolled(D20Rolled, frozen=True):
    pass


def fixed_dc(value: int, rule: str) -> Total:
    return Total(value, (Term(value, rule, "listed"),))


def face_needed(bonus: int, target: int) -> int:
    """The lowest face that succeeds on an attack or a save, where a 1 always fails and a 20 never does."""
    return min(20, max(2, target - bonus))


def note_natural(play: Play, creature: int, die: int, bonus: int, target: int) -> None:
    if (die == 20 and die + bonus < target) or (die == 1 and die + bonus >= target):
        ruled(play, "d20.natural-1-and-20", creature, value=die)


def saving_throw(
    play: Play,
    creature: int,
    save: Save,
    dc: Total,
    descriptors: frozenset[str] = frozenset(),
    terms: Iterable[Term] = (),
    against: str = "an effect",
) -> SaveRolled:
    asked = play.ask(SaveBonus(creature, save, descriptors, [*save_terms(play, creature, save, descriptors), *terms]))
    bonus = stack(asked.terms)
    needed = face_needed(bonus.value, dc.value)
    die = play.die(creature, 20, needed)
    event = play.emit(SaveRolled(creature, save, die, bonus, dc, die >= needed, against, rule="d20.saves"))
    with play.because(event):
        report(play, asked.rulings)
        note_natural(play, creature, die, bonus.value, dc.value)
    return event


def check_bonus(
    play: Play, creature: int, skill: str, terms: Iterable[Term] = (), about: int | None = None
) -> CheckBonus:
    return play.ask(CheckBonus(creature, skill, [*skill_terms(play, creature, skill), *terms], about))


def wins_tie(play: Play, stream: int, own: int, other: int) -> bool:
    """In an opposed check, by the two modifiers. Between equal ones a reroll favours neither, so it is a toss."""
    return own > other if own != other else play.percent(stream, 50)[0]


def skill_check(play: Play, creature: int, skill: str, dc: Total, terms: Iterable[Term] = ()) -> CheckRolled:
    asked = check_bonus(play, creature, skill, terms)
    bonus = stack(asked.terms)
    needed = dc.value - bonus.value
    die = play.die(creature, 20, needed)
    event = play.emit(CheckRolled(creature, skill, die, bonus, dc, die >= needed, rule="d20.checks"))
    with play.because(event):
        report(play, asked.rulings)
    return event


def ability_check(play: Play, creature: int, ability: Ability, dc: Total, rule: str = "d20.checks") -> CheckRolled:
    bonus = ability_check_bonus(play, creature, ability)
    needed = dc.value - bonus.value
    die = play.die(creature, 20, needed)
    return play.emit(CheckRolled(creature, ability, die, bonus, dc, die >= needed, rule=rule))
