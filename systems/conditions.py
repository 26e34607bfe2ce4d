"""Conditions are derived from their causes, so two causes never stack and ending one leaves the other."""

from collections.abc import Mapping
from typing import get_args

from ..components.body import Identity
from ..components.conditions import Condition, Conditions
from ..components.defenses import Immunity
from ..components.words import Ability
from ..engine.events import Event
from ..engine.modifiers import Term
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..engine.world import Row
from ..errors import IllegalActionError
from .questions import Able, ArmorClass, AttackBonus, CanAffect, ConditionsHeld, Immune
from .trace import Ruled
from .traits import attach

plugin = Plugin("conditions")

_RULES = {
    "asleep": "condition.helpless",
    "blinded": "condition.blinded",
    "cowering": "condition.cowering",
    "dazed": "condition.dazed",
    "dazzled": "condition.dazzled",
    "deafened": "condition.deafened",
    "entangled": "condition.entangled",
    "exhausted": "condition.exhausted",
    "fatigued": "condition.fatigued",
    "flat-footed": "condition.flat-footed",
    "helpless": "condition.helpless",
    "nauseated": "condition.nauseated",
    "paralyzed": "condition.paralyzed",
    "petrified": "condition.petrified",
    "prone": "condition.prone",
    "shaken": "condition.shaken",
    "sickened": "condition.sickened",
    "stunned": "condition.stunned",
    "unconscious": "condition.unconscious",
}
# In this order, one pass follows every chain.
_IMPLIES = {
    "petrified": "unconscious",
    "dying": "unconscious",
    "stable": "unconscious",
    "unconscious": "helpless",
    "asleep": "helpless",
    "paralyzed": "helpless",
}
_PENALTIES = {
    "blinded": {"ac": -2},
    "cowering": {"ac": -2},
    "dazzled": {"attack": -1, "spot": -1, "search": -1},
    "deafened": {"initiative": -4},
    "entangled": {"attack": -2},
    "shaken": {"attack": -2, "saves": -2, "checks": -2},
    "sickened": {"attack": -2, "damage": -2, "saves": -2, "checks": -2},
    "stunned": {"ac": -2},
}
_SKILLS_BY_EYE = frozenset({
    "balance", "climb", "escape artist", "hide", "jump", "move silently", "open lock", "ride", "search", "swim",
    "tumble",
})  # fmt: skip
ABSENT = ("vanished", "winked out")
"""A creature with one of these is out of play, though its entity is there."""
_CANNOT_ACT = (
    *ABSENT, "dead", "petrified", "dying", "unconscious", "paralyzed", "helpless", "stunned", "cowering", "dazed",
)  # fmt: skip
DOWN = frozenset({"dead", "unconscious", *ABSENT})
_INERT = frozenset({"dead", "petrified", *ABSENT})
_NO_DEX_BONUS = ("flat-footed", "blinded", "cowering", "stunned", "helpless")
_IMMUNE_AS = {
    **dict.fromkeys(("shaken", "frightened", "panicked"), "fear"),
    **dict.fromkeys((f"{ability} damage" for ability in get_args(Ability)), "ability damage"),
}
"""The wider immunities that cover each of these."""
_WHOLE_EFFECTS = frozenset({"fear", "mind-affecting"})
POOR_SIGHT = "poor sight"
"""Whoever is immune to this is not slowed or thrown off guard by being blinded, nor by fog or darkness."""
SENSELESS = DOWN | {"asleep"}


class ConditionChanged(Event, frozen=True):
    creature: int
    condition: str
    gained: bool
    noteworthy: bool = True
    """False where it follows from another change, or happens to everyone."""

    @property
    def outcome(self) -> str:
        return "gained" if self.gained else "ended"

    @property
    def in_log(self) -> bool:
        return self.noteworthy


def conditions(play: Play, creature: int) -> Mapping[str, str]:
    """Each condition in force, with the rule that it is under."""
    memo = play.rows[creature].memo
    found: dict[str, str] | None = memo.get(ConditionsHeld)
    if found is None:
        found = play.ask(ConditionsHeld(creature)).rules
        for cause, implied in _IMPLIES.items():
            if cause in found:
                found.setdefault(implied, _RULES[implied])
        memo[ConditionsHeld] = found
    return found


def immunity(play: Play, creature: int, to: str, source: int | None = None) -> str | None:
    """The rule that makes it immune, if one does."""
    return play.ask(Immune(creature, to, source)).rule


def is_unhampered(play: Play, creature: int) -> bool:
    return immunity(play, creature, POOR_SIGHT) is not None


def is_hampered_by(play: Play, creature: int, condition: str) -> bool:
    """Whether it has a condition, and suffers from it."""
    return condition in conditions(play, creature) and not (condition == "blinded" and is_unhampered(play, creature))


def inability(play: Play, creature: int, act: str) -> str | None:
    """The rule under which its body cannot do this, if there is one."""
    memo = play.memo(creature)
    if (Able, act) not in memo:
        memo[Able, act] = play.ask(Able(creature, act)).forbidden_by
    rule: str | None = memo[Able, act]
    return rule


def check_able(play: Play, creature: int, act: str) -> None:
    if rule := inability(play, creature, act):
        raise IllegalActionError(rule, f"cannot-{act.replace(' ', '-')}", creature=creature)


def hindrance(play: Play, creature: int) -> str | None:
    """The condition that keeps it from acting, if one does."""
    held = conditions(play, creature)
    return None if held.keys().isdisjoint(_CANNOT_ACT) else next(name for name in _CANNOT_ACT if name in held)


def mental_hindrance(play: Play, creature: int) -> str | None:
    """The same for a purely mental act, which paralysis alone does not stop."""
    held = conditions(play, creature)
    if "paralyzed" not in held:
        return hindrance(play, creature)
    others = (name for name in (*_CANNOT_ACT, "asleep") if name not in ("paralyzed", "helpless"))
    return next((name for name in others if name in held), None)


def can_act(play: Play, creature: int) -> bool:
    return play.has(creature, Identity) and hindrance(play, creature) is None


def is_dead(play: Play, creature: int) -> bool:
    return "dead" in conditions(play, creature)


def is_down(play: Play, creature: int) -> bool:
    """Out of the fight: dead, out of play, or unconscious for any reason, stone included."""
    return not DOWN.isdisjoint(conditions(play, creature))


def is_inert(play: Play, creature: int) -> bool:
    """Dead, stone or out of play: it takes no turns, and its body does nothing."""
    return not _INERT.isdisjoint(conditions(play, creature))


def is_helpless(play: Play, creature: int) -> bool:
    held = conditions(play, creature)
    return "helpless" in held or "dead" in held


def condition_terms(play: Play, creature: int, stat: str) -> list[Term]:
    if stat in _SKILLS_BY_EYE and is_hampered_by(play, creature, "blinded"):
        return [Term(-4, "condition.blinded-skills", "blinded"), *_listed_penalties(play, creature, stat)]
    return _listed_penalties(play, creature, stat)


def _listed_penalties(play: Play, creature: int, stat: str) -> list[Term]:
    return [
        Term(_PENALTIES[name][stat], rule, name)
        for name, rule in conditions(play, creature).items()
        if stat in _PENALTIES.get(name, ()) and is_hampered_by(play, creature, name)
    ]


def dex_denials(play: Play, creature: int) -> list[str]:
    held = conditions(play, creature)
    return [_RULES[name] for name in _NO_DEX_BONUS if name in held and is_hampered_by(play, creature, name)]


@plugin.answers(ConditionsHeld, order=10)
def inflicted(play: Play, held: ConditionsHeld) -> None:
    for cause in play.traits(held.creature, Condition):
        held.rules[cause.name] = _RULES.get(cause.name) or f"condition.{cause.name}"


@plugin.answers(Immune)
@plugin.needs(Immunity)
def listed_immunities(play: Play, question: Immune) -> None:
    to = (question.to, _IMMUNE_AS.get(question.to))
    if any(trait.to in to for trait in play.traits(question.creature, Immunity)):
        question.rule = question.rule or {"fire": "immunity.fire", "cold": "immunity.cold"}.get(
            question.to, "effect.from-actions"
        )


@plugin.answers(AttackBonus)
def prone_attacker_and_helpless_target(play: Play, bonus: AttackBonus) -> None:
    swing = bonus.swing
    if swing.ranged:
        return
    if "prone" in conditions(play, swing.attacker):
        bonus.terms.append(Term(-4, "condition.prone-attacks", "prone"))
    if swing.target is not None and is_helpless(play, swing.target):
        bonus.terms.append(Term(4, "condition.helpless-attack-bonus", "helpless target"))


@plugin.answers(ArmorClass, order=10)
def prone_target_and_lost_dex(play: Play, ac: ArmorClass) -> None:
    ac.dex_denied_by += dex_denials(play, ac.target)
    if "prone" not in conditions(play, ac.target):
        return
    term = Term(4 if ac.swing.ranged else -4, "condition.prone", "prone")
    same_edge = not ac.swing.ranged and is_helpless(play, ac.target) and not play.ruleset.helpless_stacks_with_prone
    ac.terms.append(term.cancelled("condition.helpless-attack-bonus") if same_edge else term)


@plugin.settles(order=30)
def announce_changes(play: Play, before: Mapping[int, Row]) -> None:
    for creature, row in before.items():
        if row.memo is play.memo(creature) or not play.has(creature, Identity):
            continue
        stored = play.get(creature, Conditions) or Conditions()
        old, new = dict(zip(stored.names, stored.rules, strict=True)), conditions(play, creature)
        play.set(creature, Conditions(tuple(sorted(new)), tuple(new[name] for name in sorted(new))))
        gained = [name for name in new if name not in old]
        ended = [name for name in old if name not in new]
        for name in ended:
            play.emit(ConditionChanged(creature, name, False, not gained and _stands_out(name, ended), rule=old[name]))
        for name in gained:
            play.emit(ConditionChanged(creature, name, True, _stands_out(name, gained), rule=new[name]))


def _stands_out(name: str, together: list[str]) -> bool:
    return name != "flat-footed" and not any(_IMPLIES.get(other) == name for other in together)


def knock_prone(play: Play, creature: int, rule: str) -> None:
    if immune := immunity(play, creature, "prone"):
        play.emit(Ruled(creature, overruled_by=immune, rule=rule))
    elif "prone" not in conditions(play, creature):
        attach(play, creature, Condition("prone"), rule)


@plugin.answers(CanAffect)
@plugin.needs(Immunity)
def immune_by_descriptor(play: Play, question: CanAffect) -> None:
    whole = question.descriptors & _WHOLE_EFFECTS
    if whole and any(trait.to in whole for trait in play.traits(question.target, Immunity)):
        question.forbidden_by = question.forbidden_by or "effect.from-actions"
