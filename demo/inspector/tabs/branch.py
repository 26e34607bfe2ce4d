"""What if: the current command again, with another action, other dice or other switches."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from dataclasses import replace as but
from functools import partial

from msgspec.structs import replace
from pygame import Rect, Surface

from ....api.branches import Branch, Die, branch, dice_of
from ....components.ruleset import Ruleset
from ....components.turns import Action
from ....engine.events import Event
from ....errors import InvalidValueError
from ....formats import rulebook
from ...widgets import Option, Span, Style
from ...widgets.palette import FOE, GOLD, SPELL, TEXT
from ..desk import Desk
from ..form import Form
from ..looks import Press, draw_hint


@dataclass(frozen=True)
class _WhatIf:
    action: Action | None = None
    dice: Mapping[int, int] = field(default_factory=dict)
    ruleset: Ruleset | None = None


class BranchTab:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._form = desk, Form(desk.controls)
        self._at: object = None
        self._what_if = _WhatIf()
        self.result: Branch | None = None

    def _keep_up(self) -> int:
        """Start afresh at another command. Returns its first event."""
        study = self._desk.study
        start = study.timeline.events_of_command(study.event)[0].id
        if self._at != (study.timeline, start):
            self._at, self._what_if, self.result = (study.timeline, start), _WhatIf(), None
        return start

    def draw(self, surface: Surface, room: Rect) -> None:
        desk, study, form = self._desk, self._desk.study, self._form
        if study.happening is None or desk.moving:
            draw_hint(surface, room, desk.say("odds.wait" if desk.moving else "cause.nothing-yet"))
            return
        start = self._keep_up()
        form.begin(room, (self._at, self._what_if))
        if self.result:
            self._list_result(self.result)
        else:
            form.paragraph(desk.say("branch.hint"))
        form.heading(desk.say("branch.command"))
        command = self._what_if.action or study.timeline.command(study.event)
        label = study.kept(("named", command, desk.lang), lambda: desk.action_namer(study.before_the_command)(command))
        who = desk.name(command.actor) if isinstance(command, Action) else desk.say("referee")
        form.setting("change action", who, label, self._ask_action, changed=bool(self._what_if.action))
        if not self._what_if.action:
            self._list_dice(study.kept(("dice", start), lambda: dice_of(study.timeline, start), for_the_run=True))
        self._list_switches()
        form.draw(surface)

    def _list_result(self, result: Branch) -> None:
        desk, form = self._desk, self._form
        if result.difference is None:
            form.heading(desk.say("branch.same"))
            form.paragraph(desk.say("branch.same-detail"))
        else:
            form.heading(desk.say("branch.differs"))
            runs = ("was", GOLD, desk.study.timeline.fight), ("now", SPELL, result.fight)
            for (key, color, fight), event in zip(runs, result.difference, strict=True):
                told = desk.say("branch.ended") if event is None else fight.describe(event, lang=desk.lang)
                form.paragraph([Span(desk.say(f"branch.{key}") + " ", color, "bold"), told], Style(14, TEXT))
        if result.refusal:
            form.paragraph(Span(desk.say("branch.stops", why=desk.worded(result.refusal)), FOE))
        form.buttons(
            Press("follow", desk.say("branch.follow"), partial(self._follow, result), selected=True),
            Press("reset", desk.say("branch.reset"), partial(self._try, _WhatIf())),
        )

    def _list_dice(self, dice: list[Die]) -> None:
        desk, forced = self._desk, self._what_if.dice
        if dice:
            self._form.heading(desk.say("branch.dice"))
        for index, die in enumerate(dice):
            label = f"d{die.sides} · {desk.narrator.entry(desk.study.timeline.event(die.event)).text}"
            value = f"{die.face} → {forced[index]}" if index in forced else str(die.face)
            self._form.setting(
                f"die {index}", label, value, partial(self._ask_die, index, die), changed=index in forced
            )

    def _list_switches(self) -> None:
        desk, form, played = self._desk, self._form, self._desk.study.moment.ruleset
        now = self._what_if.ruleset or played
        form.heading(desk.say("branch.switches"))
        form.buttons(
            Press("srd", desk.say("branch.srd"), partial(self._switch, Ruleset.srd()), now == Ruleset.srd()),
            Press("srd limits", desk.say("branch.srd-limits"), partial(list_srd_differences, desk)),
        )
        for switch in desk.study.kept(("switches", desk.lang), lambda: rulebook.switches(desk.lang), for_the_run=True):
            name, value = switch.name, getattr(now, switch.name)
            changed = value != getattr(played, name)
            form.setting(name, name, str(value).lower(), partial(self.flip, name), changed=changed, tip=switch.meaning)

    def _try(self, what_if: _WhatIf) -> None:
        study, result = self._desk.study, None
        if what_if != _WhatIf():
            result = branch(study.timeline, study.event, **vars(what_if))
            result.fight.close()
        self._what_if, self.result = what_if, result

    def _follow(self, result: Branch) -> None:
        first: Event | None = result.difference and result.difference[1]
        self._desk.study.take_up(result.fight, "branch", first.id if first else self._desk.study.event)
        self._desk.tab = "cause"

    def _ask_action(self) -> None:
        before = self._desk.study.before_the_command
        if before.current is None:
            raise InvalidValueError(self._desk.say("branch.nobody-acts"))

        def take(action: Action) -> None:
            self._try(but(self._what_if, action=action, dice={}))

        self._desk.ask_action(before, before.current, take, legal_only=True)

    def _ask_die(self, index: int, die: Die) -> None:
        def force(faces: list[int]) -> None:
            if len(faces) > 1 or not 1 <= faces[0] <= die.sides:
                raise InvalidValueError(self._desk.say("branch.faces", sides=die.sides))
            self._try(but(self._what_if, dice={**self._what_if.dice, index: faces[0]}))

        note = self._desk.say("branch.faces", sides=die.sides)
        self._desk.ask_numbers(self._desk.say("branch.force", sides=die.sides), force, note=note)

    def _switch(self, ruleset: Ruleset) -> None:
        self._try(but(self._what_if, ruleset=None if ruleset == self._desk.study.moment.ruleset else ruleset))

    def flip(self, name: str) -> None:
        """Give a switch its next value."""
        self._desk.tab = "branch"
        if self._desk.study.happening:
            self._keep_up()
            now = self._what_if.ruleset or self._desk.study.moment.ruleset
            values = next(switch.values for switch in rulebook.switches() if switch.name == name)
            following = values[(values.index(getattr(now, name)) + 1) % len(values)]
            self._switch(replace(now, **{name: following}))


def list_srd_differences(desk: Desk) -> None:
    def show(ruling: rulebook.Ruling) -> None:
        desk.tab, desk.study.rule = "rules", ruling.rules[0]

    options = (Option(f"{r.id} {r.title}", partial(show, r), r.srd) for r in rulebook.srd_differences(desk.lang))
    desk.ask(desk.say("branch.srd-limits"), options, desk.say("branch.srd-note"))
