"""Typed bonuses, stacked in one place. One that does not count stays listed, with the reason."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

STACKING_RULE = "d20.bonus-stacking"
REMAINDER = "printed total"
"""The source of what a creature's parts leave unexplained. It adds to any bonus, whatever its type."""
_ADDING_TYPES = frozenset({"untyped", "dodge", "circumstance", "racial"})


class Term(Struct, frozen=True, omit_defaults=True):
    """One part of a total: how much, under which rule, and from what."""

    value: int
    rule: str
    source: str
    bonus_type: str = "untyped"
    cancelled_by: str | None = None
    """The id of the rule under which it does not count."""

    def cancelled(self, rule: str) -> "Term":
        return self if self.cancelled_by else replace(self, cancelled_by=rule)


class Total(Struct, frozen=True):
    value: int
    terms: tuple[Term, ...] = ()

    @property
    def rules(self) -> list[str]:
        """The id of every rule that had a say."""
        return [rule for term in self.terms for rule in (term.rule, term.cancelled_by) if rule]


def stack(terms: Iterable[Term]) -> Total:
    """Add up. Of one type only the largest bonus and the largest penalty count; of adding types, one per source."""
    listed = list(terms)
    best: dict[tuple[str, str, bool], int] = {}
    value = 0
    for place, term in enumerate(listed):
        if term.cancelled_by or not term.value:
            continue
        adds = term.bonus_type in _ADDING_TYPES or term.source == REMAINDER
        rivalry = term.bonus_type, term.source if adds else "", term.value > 0
        rival = best.get(rivalry)
        if rival is not None:
            if abs(listed[rival].value) >= abs(term.value):
                listed[place] = term.cancelled(STACKING_RULE)
                continue
            value -= listed[rival].value
            listed[rival] = listed[rival].cancelled(STACKING_RULE)
        best[rivalry] = place
        value += term.value
    return Total(value, tuple(listed))
