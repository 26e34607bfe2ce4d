"""The rule inspector. `Study` is what is being looked at, and the panels and tabs show it."""

from .inspector import Inspector, rule_book

__all__ = ["Inspector", "rule_book"]
