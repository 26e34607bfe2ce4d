"""The breakpoints' chips, and the dialog that adds one."""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace
from pygame import Rect, Surface

from ...api.timeline import Breakpoint
from ...components.base import type_name
from ...formats import rulebook
from ...systems.conditions import ConditionChanged
from ..widgets import Option, Style, draw_chip, draw_text
from ..widgets.palette import FOE, GOLD, SECONDARY
from .desk import Desk

_CHIP = 200  # pixels that one may need


def draw_breakpoints(surface: Surface, desk: Desk, room: Rect) -> None:
    """From the right, the newest first. Those that find no room are in the dialog."""
    chip = draw_chip(surface, desk.say("break.add"), room.midright, SECONDARY, icon="plus", anchor="midright")
    desk.controls.add("add breakpoint", chip, partial(_ask, desk), "b")
    for each in reversed(desk.study.breakpoints):
        if chip.left - room.left < _CHIP:
            return
        label, remove = _label(desk, each), partial(desk.study.breakpoints.remove, each)
        short = label if len(label) < 30 else label[:28] + "…"
        chip = draw_chip(surface, short, (chip.left - 6, room.centery), FOE, icon="stop", anchor="midright")
        desk.controls.add(f"breakpoint {label}", chip, remove, title=label, tips=[desk.say("break.remove")])
    if chip.left - room.left > 120:
        title, at = desk.say("break.title").upper(), (chip.left - 10, room.centery)
        draw_text(surface, title, at, Style(11, GOLD, "bold"), anchor="midright")


def _label(desk: Desk, wanted: Breakpoint) -> str:
    condition, creature = desk.words.name(wanted.condition or ""), desk.name(wanted.creature) if wanted.creature else ""
    return " · ".join(filter(None, (wanted.rule, wanted.event, condition, creature)))


def _ask(desk: Desk) -> None:
    """What this run has in it comes first."""
    study, events = desk.study, desk.study.timeline.events

    def options(kind: str, wanted: Iterable[Breakpoint]) -> list[Option]:
        then = _add if kind == "creature" else _ask_whose
        return [Option(_label(desk, b), partial(then, desk, b), desk.say(f"break.{kind}")) for b in wanted]

    conditions = sorted({event.condition for event in events if isinstance(event, ConditionChanged)})
    kinds = sorted({type_name(type(event).__name__) for event in events})
    fired = sorted({rule for event in events for rule in event.rules})
    rules = dict.fromkeys((*map(rulebook.topic_of, fired), *fired, *rulebook.rule_texts()))
    removals = [
        Option(_label(desk, b), partial(study.breakpoints.remove, b), desk.say("break.remove"), "cross", FOE)
        for b in study.breakpoints
    ]
    desk.ask(
        desk.say("break.title"),
        removals
        + options("condition", (Breakpoint(condition=name) for name in conditions))
        + options("creature", (Breakpoint(creature=creature) for creature in study.cast))
        + options("event", (Breakpoint(event=kind) for kind in kinds))
        + options("rule", (Breakpoint(rule=rule) for rule in rules)),
    )


def _ask_whose(desk: Desk, wanted: Breakpoint) -> None:
    anyone = Option(desk.say("break.anyone"), partial(_add, desk, wanted))
    each = desk.creature_options(lambda creature: _add(desk, replace(wanted, creature=creature)), list(desk.study.cast))
    desk.ask(_label(desk, wanted), [anyone, *each])


def _add(desk: Desk, wanted: Breakpoint) -> None:
    if wanted not in desk.study.breakpoints:
        desk.study.breakpoints.append(wanted)
    desk.tell(desk.say("break.added", count=len(desk.study.timeline.stops(wanted))))
