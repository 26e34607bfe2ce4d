"""Beside `Play.each`, two more ways to tell the odds that the targets of an area can be taken singly."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeAlias

from .play import Play, for_each
from .plugin import Rule

Draw: TypeAlias = Callable[..., tuple[Hashable, ...]]
"""Given a play and some arguments, it rolls what all targets share, and changes nothing."""


def each_sharing(play: Play, draw: Draw, rule: Rule, targets: Iterable[int], *args: Hashable) -> None:
    """As `play.each(rule, targets, *draw(play, *args))`, but the odds need not run every target for every total."""
    if play.last_event_id is None:
        play.then(for_each_sharing, draw, rule, tuple(targets), args)
    else:
        play.each(rule, targets, *draw(play, *args))


def for_each_sharing(play: Play, draw: Draw, rule: Rule, targets: tuple[int, ...], args: tuple[Hashable, ...]) -> None:
    for_each(play, rule, targets, draw(play, *args))


def one_at_a_time(play: Play, *rules: Rule) -> None:
    """A step that says: each step of these rules that comes next bears on its first argument alone."""
