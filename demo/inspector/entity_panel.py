"""Every component of one entity, by reflection, with what the current event changed."""

import json
from collections.abc import Iterator, Mapping
from functools import partial
from typing import NamedTuple

from pygame import Rect, Surface

from ...api import reflection
from ...api.encounter import Encounter
from ...api.reflection import FieldPath, Part
from ...api.timeline import Moment
from ...components.base import Trait
from ...components.items import Item
from ...components.surroundings import Environment
from ...formats.codec import encode
from ...formats.messages import folded
from ..board import Token, draw_portrait
from ..screen.looks import token_of
from ..widgets import (
    Entry,
    Option,
    ScrollList,
    Span,
    Style,
    Text,
    draw_box,
    draw_icon,
    draw_panel,
    draw_text,
    render_text,
)
from ..widgets.palette import FOE, MUTED, PANEL, RAISED, SECONDARY, SPELL, TEXT, mix
from .desk import Desk
from .looks import SMALL, Press, below, draw_buttons, draw_title
from .tableau import scene_in

_OPEN_AT_FIRST = ("Figures", "Position", "Eyes")
_ABSENT = object()


class _Section(NamedTuple):
    title: str
    was: Mapping[FieldPath, object]
    now: Mapping[FieldPath, object]
    part: Part | None = None
    """None for the figures, which are derived."""

    @property
    def key(self) -> tuple[str, int | None]:
        return self.title, self.part.key if self.part else None

    @property
    def changed(self) -> bool:
        return self.part.changed if self.part else bool(self.was) and self.was != self.now


class _Row(NamedTuple):
    section: _Section
    path: FieldPath | None = None
    """None for its heading."""


class EntityPanel:
    """A click on a field goes to the event that last changed it. In the sandbox, it edits the field."""

    def __init__(self, desk: Desk) -> None:
        self._desk, self._list, self._filter = desk, ScrollList(Rect(0, 0, 0, 0)), Entry()
        self._opened: dict[object, bool] = {}
        self._rows: list[_Row] = []
        self._about: int | None = None

    def draw(self, surface: Surface, rect: Rect) -> None:
        desk, study = self._desk, self._desk.study
        entity = study.subject or 0
        room = draw_title(surface, draw_panel(surface, rect), desk.say("entity.title"), f"id {entity}")
        self._draw_head(surface, room, entity)
        desk.search_box(
            surface, Rect(room.left, room.top + 92, room.width, 28), "filter", self._filter, desk.say("entity.filter")
        )
        self._list.rect = below(room, 127)
        self._list.rect.width += 8
        sections = study.kept(("sections", entity), partial(self._sections, entity))
        self._rows = [row for section in sections for row in self._rows_of(section)]
        self._list.set_rows(27 if row.path is None else 23 for row in self._rows)
        if self._about != entity:
            self._about = entity
            self._list.to_top()
        desk.controls.rows(surface, self._list, partial(self._draw_row, surface))

    def _name(self, entity: int) -> str:
        desk = self._desk
        if entity in desk.study.present:
            return desk.name(entity)
        item = next((part for part in desk.study.moment.components(entity) if isinstance(part, Item)), None)
        return desk.words.label(item.name) if item else desk.say("entity.area" if entity else "entity.table")

    def _draw_head(self, surface: Surface, room: Rect, entity: int) -> None:
        desk, study, left = self._desk, self._desk.study, room.left
        if entity in study.present:
            tokens = study.kept(("portraits", entity), partial(self._portraits, entity))
            for number, token in enumerate(tokens):
                if number:
                    draw_icon(surface, "right", (left, room.top + 26), 12, SECONDARY)
                    left += 8
                draw_portrait(surface, token, (left + 26, room.top + 26), 52)
                left += 60
            who = study.cast[entity]
            kind = f"{desk.words.label(who.identity.species)} · {desk.words.label(study.moment.side(entity))}"
            draw_text(surface, kind, (left, room.top + 30), SMALL, width=room.right - left, lines=1)
        draw_text(
            surface,
            self._name(entity),
            (left, room.top + 4),
            Style(20, TEXT, "serif"),
            width=room.right - left,
            lines=1,
        )
        presses = [
            Press("entities", desk.say("entity.choose"), self._ask_entity),
            Press("unpin", desk.say("entity.follow"), study.unpin, not study.pinned, tip=desk.say("entity.follow-tip")),
        ]
        draw_buttons(surface, desk.controls, below(room, 59), presses, 27)

    def _portraits(self, creature: int) -> list[Token]:
        """Before and after, if this command changed how it looks."""
        study, tokens = self._desk.study, []
        for moment in (study.before_the_command if study.happening else study.moment, study.moment):
            if creature in moment.creatures:
                scene = scene_in(moment, Rect(moment.position(creature)[:2], (1, 1)))
                look = token_of(scene.figures[creature], scene)
                tokens.append(Token(look.art, foe=self._desk.is_foe(creature), state=look.state))
        return list(dict.fromkeys(tokens))

    def _ask_entity(self) -> None:
        desk, study = self._desk, self._desk.study
        things = (entity for entity in study.moment.entities if entity not in study.present)
        options = [Option(self._name(entity), partial(study.choose, entity), f"#{entity}") for entity in things]
        desk.ask(desk.say("entity.choose"), [*desk.creature_options(study.choose), *options])

    def _sections(self, entity: int) -> list[_Section]:
        study = self._desk.study
        parts = reflection.parts_of(study.timeline, study.event, entity)
        sections = [_Section(type(part.component).__name__, part.was, part.now, part) for part in parts]
        if entity in study.present:
            before = study.timeline.at(max(study.event - 1, study.timeline.first - 1))
            figures = _Section("Figures", _figures(before, entity), _figures(study.moment, entity))
            sections.insert(sum(section.changed for section in sections), figures)
        return sections

    def _rows_of(self, section: _Section) -> Iterator[_Row]:
        paths, words = list({**section.now, **section.was}), folded(self._filter.text).split()
        if words and not all(word in folded(section.title) for word in words):
            told = {path: folded(f"{section.title} {_dotted(path)} {section.now.get(path, '')}") for path in paths}
            if not (paths := [path for path in paths if all(word in told[path] for word in words)]):
                return
        yield _Row(section)
        if self._opened.get(section.key, bool(words) or section.title in _OPEN_AT_FIRST):
            yield from (_Row(section, path) for path in paths)
        elif section.changed and section.key not in self._opened:
            yield from [_Row(section, path) for path in paths if _is_news(section, path)][:8]

    def _draw_row(self, surface: Surface, number: int, rect: Rect) -> None:
        (section, path), box = self._rows[number], rect.inflate(0, -2)
        is_open = number + 1 < len(self._rows) and self._rows[number + 1].path is not None
        if path is None:
            toggle = partial(self._opened.__setitem__, section.key, not is_open)
            self._desk.controls.add(section.title, box.clip(self._list.rect), toggle)
            self._draw_heading(surface, section, box, is_open=is_open)
        else:
            self._draw_field(surface, section, path, box)

    def _draw_heading(self, surface: Surface, section: _Section, box: Rect, *, is_open: bool) -> None:
        desk, part, right = self._desk, section.part, box.right - 8
        draw_box(surface, box, RAISED, RAISED, radius=4)
        draw_icon(surface, "down" if is_open else "right", (box.left + 13, box.centery), 11, SECONDARY)
        held_off = ("suppressed_by",) in section.now
        label = desk.say("entity.figures") if part is None else section.title
        style = Style(14, MUTED if held_off else TEXT, "semibold")
        title = draw_text(surface, label, (box.left + 26, box.centery), style, anchor="midleft", width=170, lines=1)
        if desk.tab == "sandbox" and part and part.new is not None:
            draw_icon(surface, "cross", (right - 5, box.centery), 12, FOE)
            cross, right = Rect(right - 16, box.top, 24, box.height), right - 18
            desk.controls.add(f"remove {section.title}", cross.clip(self._list.rect), partial(self._remove, part))
        if section.changed:
            state = "added" if part and part.old is None else "removed" if part and part.new is None else "changed"
            aside, style = desk.say(f"entity.{state}").upper(), Style(11, SPELL, "bold")
        else:
            aside, style = desk.say("entity.suppressed") if held_off else self._summary(section), SMALL
        width = max(right - title.right - 8, 12)
        draw_text(surface, aside, (right, box.centery), style, anchor="midright", width=width, lines=1)

    def _summary(self, section: _Section) -> str:
        if section.part is None:
            return ""
        telling = (value for path, value in section.now.items() if value and path != ("kind",))
        return " · ".join(self._shown(value) for value in list(telling)[:3] if not isinstance(value, bool))

    def _draw_field(self, surface: Surface, section: _Section, path: FieldPath, box: Rect) -> None:
        desk, news = self._desk, _is_news(section, path)
        was, now = (self._shown(side.get(path, _ABSENT)) for side in (section.was, section.now))
        if news:
            draw_box(surface, box, mix(PANEL, SPELL, 0.16), mix(PANEL, SPELL, 0.16), radius=4)
            draw_icon(surface, "dot", (box.left + 13, box.centery), 10, SPELL)
        style = Style(13, TEXT if news else SECONDARY, "semibold")
        name = draw_text(
            surface, _dotted(path), (box.left + 26, box.centery), style, anchor="midleft", width=150, lines=1
        )
        value = [Span(now, SPELL, "bold")] if news else [Span(now)]
        whole = [Span(f"{was} → ", MUTED), *value] if news and path in section.was else value
        width = box.right - name.right - 16
        fitting = whole if render_text(whole, Style(13)).get_width() <= width else value
        draw_text(surface, fitting, (box.right - 8, box.centery), Style(13), anchor="midright", width=width, lines=1)
        editing, part = desk.tab == "sandbox", section.part
        press = partial(self._edit if editing else self._go_to_change, part, path) if part else lambda: None
        tips: list[Text] = [
            whole,
            *([Span(desk.say("entity.edit-tip" if editing else "entity.why-tip"), MUTED)] if part else []),
        ]
        title = f"{section.title}.{_dotted(path)}"
        desk.controls.add(title, box.clip(self._list.rect), press, title=title, tips=tips)

    def _shown(self, value: object) -> str:
        if value is _ABSENT or value is None or value == () or value == "":
            return "—"
        if isinstance(value, bool):
            return self._desk.say("entity.yes" if value else "entity.no")
        if isinstance(value, tuple | list):
            return ", ".join(f"({self._shown(v)})" if isinstance(v, tuple) else self._shown(v) for v in value[:60])
        return str(value)

    def _go_to_change(self, part: Part, path: FieldPath) -> None:
        desk, study = self._desk, self._desk.study
        event = reflection.last_change(study.timeline, study.event, study.subject or 0, part)
        if event is None:
            desk.tell(desk.say("entity.never-changed"))
        else:
            study.pinned, desk.tab = True, "cause"
            study.go(event.id)

    def _edit(self, part: Part, path: FieldPath) -> None:
        desk, study, old = self._desk, self._desk.study, part.component
        entity = study.subject or 0

        def change(text: str, fight: Encounter) -> None:
            new = reflection.edited(fight._codec, old, path, text)
            if isinstance(new, Environment):
                fight.set_environment(new)
                return
            if isinstance(old, Trait):
                fight.remove(entity, old)
            fight.add(entity, new)

        study.pinned, value = True, part.now.get(path)
        text = value if isinstance(value, str) else "none" if value is None else json.dumps(encode(value))
        title, note = f"{type(old).__name__}.{_dotted(path)}", desk.say("entity.edit-note")
        desk.ask_text(title, lambda typed: study.edit(partial(change, typed)), text, note)

    def _remove(self, part: Part) -> None:
        study = self._desk.study
        study.pinned = True
        study.edit(lambda fight: fight.remove(study.subject or 0, part.component))


def _is_news(section: _Section, path: FieldPath) -> bool:
    """Of a component that is new, only the fields that say something."""
    was, now = (side.get(path, _ABSENT) for side in (section.was, section.now))
    return section.changed and was != now and (was is not _ABSENT or bool(now)) and (now is not _ABSENT or bool(was))


def _dotted(path: FieldPath) -> str:
    return ".".join(map(str, path))


def _figures(moment: Moment, creature: int) -> dict[FieldPath, object]:
    if creature not in moment.creatures:
        return {}
    sheet = moment.sheet(creature)
    return {
        ("hp",): f"{sheet['hp']} / {sheet['max_hp']}",
        ("ac, touch, flat",): (sheet["ac"], sheet["touch"], sheet["flat_footed"]),
        ("fort, ref, will",): tuple(f"{bonus:+}" for bonus in sheet["saves"].values()),
        ("conditions",): tuple(sheet["conditions"]),
    }
