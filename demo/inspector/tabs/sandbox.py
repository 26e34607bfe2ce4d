"""The game master's tools. Each use of one is a command on a copy of the fight, and can be undone."""

from collections.abc import Callable, Collection
from functools import partial
from typing import get_args

from msgspec.structs import replace
from pygame import Rect, Surface

from ....api import reflection
from ....api.encounter import Encounter
from ....api.playing import play_out
from ....components.base import Bookkeeping, Component, Traits
from ....components.body import Health, Position
from ....components.conditions import Condition, InflictedCondition
from ....components.surroundings import Ambient
from ....components.turns import Action
from ....engine.events import Event
from ....engine.geometry import Cell
from ....errors import InvalidValueError
from ...widgets import Option
from ...widgets.palette import CLEAR, FOE
from ..desk import Desk
from ..exports import ask_where
from ..form import Form
from ..looks import Press

_SYMBOLS = {"floor": ".", "wall": "#", "door": "+", "fog": "f", "glass": "g", "rubble": "~"}
_LAMP_RADIUS = 4


class SandboxTab:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._form = desk, Form(desk.controls)
        self.brush = ""
        """What a press on the map paints. With none, it drags creatures."""
        self._newcomer = "", ""

    def draw(self, surface: Surface, room: Rect) -> None:
        desk, study, form, say = self._desk, self._desk.study, self._form, self._desk.say

        def tool(name: str, press: Callable[[], object], *, disabled: bool = False) -> Press:
            return Press(name, say(f"sandbox.{name}"), press, disabled=disabled)

        def brush(name: str) -> Press:
            return Press(
                f"brush {name or 'drag'}", say(f"brush.{name or 'drag'}"), partial(self._take, name), self.brush == name
            )

        form.begin(room)
        form.heading(say("sandbox.map"))
        form.buttons(*map(brush, ("", "wall", "floor", "door")))
        form.buttons(*map(brush, ("fog", "glass", "rubble", "lamp")))
        form.paragraph(
            say(
                f"brush.hint.{self.brush if self.brush in ('door', 'lamp', 'creature') else 'paint'}"
                if self.brush
                else "brush.hint.drag"
            )
        )
        form.buttons(tool("drop", self._ask_newcomer), tool("light", self._ask_light))
        if (creature := study.creature) is not None:
            form.heading(desk.name(creature))
            form.buttons(*(tool(name, partial(ask, creature)) for name, ask in self._for_a_creature()[:2]))
            form.buttons(*(tool(name, partial(ask, creature)) for name, ask in self._for_a_creature()[2:]))
            form.paragraph(say("sandbox.edit-hint"))
        form.heading(say("sandbox.play"))
        form.buttons(tool("dice", self._ask_dice), tool("act", self._ask_action), tool("ai", self._let_the_ai_act))
        form.buttons(tool("undo", study.undo, disabled=not study.can_undo), tool("save", self._save))
        form.draw(surface)

    def _for_a_creature(self) -> list[tuple[str, Callable[[int], None]]]:
        return [
            ("hp", self._ask_hit_points),
            ("condition", self._ask_condition),
            ("component", self._ask_component),
            ("spell", self._ask_spell),
            ("remove", self._remove),
        ]

    def _take(self, brush: str) -> None:
        self.brush = brush

    def _save(self) -> None:
        ask_where(self._desk, "scenario")

    def paint(self, cells: Collection[Cell]) -> None:
        """One stroke of the brush."""
        study, grid, first = self._desk.study, self._desk.study.moment.grid, next(iter(cells))
        door = next((number for number, door in enumerate(grid.doors) if first in door.cells), None)
        if self.brush == "creature":
            name, side = self._newcomer
            study.choose(study.edit(lambda fight: fight.spawn(name, at=first, side=side)))
            self.brush = ""
        elif self.brush == "lamp":
            lit = {(int(lamp.at[0]), int(lamp.at[1])) for lamp in grid.lights}
            study.edit(lambda fight: fight.edit_map(lights=dict.fromkeys(cells, 0 if first in lit else _LAMP_RADIUS)))
        elif self.brush == "door" and door is not None:
            study.edit(lambda fight: fight.edit_map(doors={door: not grid.doors[door].open}))
        else:
            study.edit(lambda fight: fight.edit_map(cells=dict.fromkeys(cells, _SYMBOLS[self.brush])))

    def move(self, creature: int, to: Cell) -> None:
        self._change(creature, lambda fight: fight.add(creature, Position(*to, *fight.position(creature)[2:])))

    def _change(self, creature: int, change: Callable[[Encounter], object]) -> None:
        self._desk.study.choose(creature)
        self._desk.study.edit(change)

    def _ask_newcomer(self) -> None:
        desk, label = self._desk, self._desk.words.label
        sides = dict.fromkeys((*(member.side for member in desk.study.cast.values()), "heroes", "monsters"))

        def hold(name: str, side: str) -> None:
            self.brush, self._newcomer = "creature", (name, side)

        def ask_side(name: str) -> None:
            desk.ask(desk.say("sandbox.side"), (Option(label(side), partial(hold, name, side)) for side in sides))

        self._ask_from_the_library("creature", "drop", ask_side)

    def _ask_from_the_library(self, kind: str, title: str, pick: Callable[[str], object]) -> None:
        desk = self._desk
        names = desk.study.timeline.fight._library.names(kind)
        options = (Option(desk.words.label(name), partial(pick, name)) for name in names)
        desk.ask(desk.say(f"sandbox.{title}"), sorted(options, key=lambda option: option.label))

    def _ask_light(self) -> None:
        desk = self._desk

        def set_light(light: Ambient) -> None:
            desk.study.edit(lambda fight: fight.set_environment(replace(fight.environment, light=light)))

        options = (Option(desk.say(f"mark.{light}"), partial(set_light, light)) for light in get_args(Ambient))
        desk.ask(desk.say("sandbox.light"), options)

    def _ask_hit_points(self, creature: int) -> None:
        desk, sheet = self._desk, self._desk.study.moment.sheet(creature)
        note = desk.say("sandbox.hp-note", hp=sheet["hp"], most=sheet["max_hp"])

        def set_to(numbers: list[int], fight: Encounter) -> None:
            lost = fight.sheet(creature)["max_hp"] - numbers[0]
            if lost < 0 or len(numbers) > 1:
                raise InvalidValueError(note)
            fight.add(creature, Health(lost, (fight.get(creature, Health) or Health()).nonlethal))

        desk.ask_numbers(
            desk.say("sandbox.hp"), lambda typed: self._change(creature, partial(set_to, typed)), note=note
        )

    def _ask_condition(self, creature: int) -> None:
        desk = self._desk
        borne = {each.name for each in desk.study.moment.get_all(creature, Condition)}

        def toggle(name: str, fight: Encounter) -> None:
            if not (causes := [each for each in fight.get_all(creature, Condition) if each.name == name]):
                fight.apply(creature, name)
            for cause in causes:
                if cause in fight.get_all(creature, Condition):
                    fight.remove(creature, cause)

        options = []
        for name in sorted(get_args(InflictedCondition), key=lambda name: (name not in borne, desk.words.label(name))):
            pick, label = partial(self._change, creature, partial(toggle, name)), desk.words.label(name)
            ends = name in borne
            options.append(
                Option(label, pick, desk.say("sandbox.end") * ends, "cross" if ends else "plus", FOE if ends else CLEAR)
            )
        desk.ask(desk.say("sandbox.condition"), options)

    def _ask_component(self, creature: int) -> None:
        desk, codec = self._desk, self._desk.study.timeline.fight._codec

        def add(kind: type[Component], text: str) -> None:
            self._change(creature, lambda fight: fight.add(creature, reflection.made(codec, kind, text)))

        def ask_fields(kind: type[Component]) -> None:
            needed, others = reflection.field_names(kind)
            note = desk.say("sandbox.fields", needed=", ".join(needed) or "—", others=", ".join(others) or "—")
            desk.ask_text(kind.__name__, partial(add, kind), f"{needed[0]} = " if needed else "", note)

        kinds = (kind for kind in codec.registry.classes.values() if issubclass(kind, Component))
        open_kinds = sorted((k for k in kinds if not issubclass(k, Bookkeeping | Traits)), key=lambda k: k.__name__)
        desk.ask(desk.say("sandbox.component"), (Option(k.__name__, partial(ask_fields, k)) for k in open_kinds))

    def _ask_spell(self, creature: int) -> None:
        def cast(spell: str) -> None:
            self._change(creature, lambda fight: fight.apply(creature, spell))

        self._ask_from_the_library("spell", "spell", cast)

    def _remove(self, creature: int) -> None:
        self._desk.study.edit(lambda fight: fight.despawn(creature))

    def _ask_dice(self) -> None:
        desk = self._desk

        def force(faces: list[int]) -> None:
            desk.study.edit(lambda fight: fight.force_dice(*faces))
            desk.tell(desk.say("sandbox.dice-set", faces=", ".join(map(str, faces))))

        desk.ask_numbers(desk.say("sandbox.dice"), force, note=desk.say("sandbox.dice-note"))

    def _ask_action(self) -> None:
        study = self._desk.study
        resting = study.timeline.at(study.timeline.resting_point(study.event))
        actor = resting.current if resting.has_initiative else study.creature
        if actor is None:
            self._let_the_ai_act()
        else:
            self._desk.ask_action(resting, actor, self._act, legal_only=True)

    def _let_the_ai_act(self) -> None:
        self._act(None)

    def _act(self, action: Action | None) -> None:
        desk = self._desk
        desk.study.pinned = False

        def play_on(fight: Encounter) -> list[Event]:
            if action is None and not fight.has_initiative:  # the next creature's turn, or else the next round
                return next(play_out(fight, max_rounds=fight.round), None) or fight.next_round()
            return fight.do(action or fight.suggest()) if fight.round else fight.start()

        events = desk.study.edit(play_on)
        desk.tell(" ".join(desk.study.timeline.fight.log(events, lang=desk.lang)[:4]))
