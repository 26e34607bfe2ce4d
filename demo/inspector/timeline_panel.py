"""Rounds, turns, phases and events in lanes, with the buttons that move through them."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import pygame
from pygame import Rect, Surface

from ...api.timeline import Span
from ..board import draw_portrait
from ..widgets import TITLE, Button, Pixel, Style, clipped, draw_box, draw_icon, draw_panel, draw_text
from ..widgets.palette import ALLY, FOE, GOLD, GROUND, LINE, MUTED, PANEL, RAISED, SECONDARY, TEXT, mix
from .breakpoints import draw_breakpoints
from .desk import Desk
from .looks import SMALL, draw_medal, look_of

_PITCHES = (2, 4, 8, 14, 22, 32, 48)  # pixels from one event to the next
_EVENTS_A_SECOND = 6
_LABELS = 84


class TimelinePanel:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self.playing, self._owed = False, 0.0
        self._pitch, self._first = 22, 0
        self._lanes = self._overview = Rect(0, 0, 0, 0)
        self._held: Callable[[Pixel], None] | None = None

    def update(self, seconds: float) -> None:
        study = self._desk.study
        self._owed = self._owed + seconds * _EVENTS_A_SECOND if self.playing else 0
        while self.playing and self._owed >= 1:
            self._owed -= 1
            study.go(study.event + 1)
            self.playing = study.event < study.timeline.last and study.event not in study.stops
        self._desk.moving = self.playing or self._held is not None

    def draw(self, surface: Surface, rect: Rect) -> None:
        desk, study, room = self._desk, self._desk.study, draw_panel(surface, rect)
        title = draw_text(surface, desk.say("timeline.title"), (room.left, room.top + 1), TITLE._replace(size=19))
        left = self._draw_transport(surface, Rect(title.right + 14, room.top, 36, 28))
        state = desk.say(
            "timeline.playing" if self.playing else "timeline.paused",
            event=study.event,
            last=study.timeline.last,
            round=study.moment.round,
            seed=study.moment.seed,
        )
        status = draw_text(surface, state, (left + 10, room.top + 5), Style(14, SECONDARY))
        draw_breakpoints(surface, desk, Rect(status.right + 16, room.top, room.right - status.right - 16, 28))
        self._overview = Rect(room.left + _LABELS, room.top + 36, room.width - _LABELS, 14)
        self._lanes = lanes = Rect(self._overview.left, room.top + 54, self._overview.width, room.height - 52)
        for key, y in (("round", -11), ("turn", 21), ("phase", 48), ("events", 74)):
            draw_text(surface, desk.say(f"timeline.{key}"), (room.left, lanes.top + y), SMALL, anchor="midleft")
        if study.timeline.events:
            self._keep_in_view()
            self._draw_overview(surface)
            with clipped(surface, lanes):
                self._draw_spans(surface)
                self._draw_events(surface)
            desk.controls.add("overview", self._overview.inflate(0, 6), partial(self._hold, self._scrub_all))
            desk.controls.add("lanes", lanes, partial(self._hold, self._scrub))

    def _draw_transport(self, surface: Surface, rect: Rect) -> int:
        desk, study = self._desk, self._desk.study
        buttons: list[tuple[str, Callable[[], object], str]] = [
            ("previous-stop", partial(self._to_a_stop, -1), "page up"),
            ("previous", partial(self._step, -1), "left"),
            ("pause" if self.playing else "play", self._toggle, "space"),
            ("next", partial(self._step, 1), "right"),
            ("next-stop", partial(self._to_a_stop, 1), "page down"),
        ]
        for name, press, key in buttons:
            button = Button(rect, icon=name, primary=key == "space")
            desk.controls.button(surface, name, button, press, key, tip=desk.say(f"timeline.{name}"))
            rect = rect.move(40, 0)
        turns = [span.first for span in study.timeline.turns]
        for key, step in (("shift left", -1), ("shift right", 1)):
            desk.controls.key(partial(study.go_to_next, turns, step), key)
        desk.controls.key(partial(study.go, study.timeline.first), "home")
        desk.controls.key(partial(study.go, study.timeline.last), "end")
        return rect.left

    def _step(self, step: int) -> None:
        self.playing = False
        self._desk.study.go(self._desk.study.event + step)

    def _toggle(self) -> None:
        self.playing = not self.playing and self._desk.study.event < self._desk.study.timeline.last

    def _to_a_stop(self, step: int) -> None:
        """With no breakpoints, every line of the log is one."""
        desk, study = self._desk, self._desk.study
        self.playing = False
        stops = study.stops if study.breakpoints else [event.id for event in study.timeline.events if event.in_log]
        if not study.go_to_next(stops, step):
            desk.tell(desk.say("timeline.no-stop"))

    @property
    def _shown(self) -> range:
        return range(
            self._first, min(self._first + self._lanes.width // self._pitch, self._desk.study.timeline.last + 1)
        )

    def _keep_in_view(self) -> None:
        study, count = self._desk.study, self._lanes.width // self._pitch
        if not self._first + 1 <= study.event < self._first + count - 1:
            nudged = min(max(self._first, study.event - count + 2), study.event - 1)
            self._first = nudged if self._held == self._scrub else study.event - count // 2
        self._first = max(min(self._first, study.timeline.last + 1 - count), study.timeline.first)

    def x_of(self, event: int) -> int:
        return self._lanes.left + (event - self._first) * self._pitch + self._pitch // 2

    def _hold(self, scrub: Callable[[Pixel], None]) -> None:
        self._held, self.playing = scrub, False
        scrub(self._desk.controls.mouse)

    def drag(self, pixel: Pixel) -> None:
        if self._held:
            self._held(pixel)

    def release(self) -> None:
        self._held = None

    def _scrub(self, pixel: Pixel) -> None:
        self._go(self._first + int(pixel[0] - self._lanes.left) // self._pitch)

    def _scrub_all(self, pixel: Pixel) -> None:
        timeline = self._desk.study.timeline
        self._go(timeline.first + int((pixel[0] - self._overview.left) * len(timeline.events) / self._overview.width))

    def _go(self, event: int) -> None:
        if event != self._desk.study.event:
            self._desk.study.go(event)

    def zoom(self, notches: int) -> bool:
        """Whether the pointer was over the lanes."""
        if over := self._lanes.union(self._overview).collidepoint(self._desk.controls.mouse):
            self._pitch = _PITCHES[min(max(_PITCHES.index(self._pitch) + notches, 0), len(_PITCHES) - 1)]
            self._first = self._desk.study.event - self._lanes.width // self._pitch // 2
        return over

    def _draw_overview(self, surface: Surface) -> None:
        study, bar = self._desk.study, self._overview
        timeline = study.timeline

        def x_of(event: int) -> int:
            return bar.left + (event - timeline.first) * bar.width // len(timeline.events)

        starts = {span.round: span.first for span in reversed(timeline.turns)}
        for number, first in starts.items():
            box = Rect(x_of(first), bar.top, x_of(starts.get(number + 1, timeline.last + 1)) - x_of(first), bar.height)
            surface.fill(mix(RAISED, LINE, 0.6 * (number % 2)), box)
            if box.width > 18 and number:
                draw_text(surface, str(number), box.move(4, 0).midleft, Style(11, SECONDARY), anchor="midleft")
        for x in {x_of(stop) for stop in study.stops}:
            surface.fill(FOE, (x, bar.top + 2, 2, bar.height - 4))
        left = x_of(self._shown.start)
        pygame.draw.rect(
            surface, GOLD, (left, bar.top - 1, max(x_of(self._shown.stop) - left, 3), bar.height + 2), 1, 3
        )
        surface.fill(TEXT, (x_of(study.event), bar.top - 2, 2, bar.height + 4))

    def _boxes(self, spans: Sequence[Span], top: int, height: int) -> Iterator[tuple[Span, Rect, bool]]:
        """Each span in view, with its place and whether it is the current one."""
        shown, half = self._shown, self._pitch // 2
        for span in spans[bisect_left(spans, shown.start, key=lambda span: span.last) :]:
            if span.first >= shown.stop:
                return
            left, right = self.x_of(max(span.first, shown.start)) - half, self.x_of(min(span.last, shown[-1])) + half
            box = Rect(left, self._lanes.top + top, max(right - left - 2, 1), height)
            yield span, box, span.first <= self._desk.study.event <= span.last

    def _draw_spans(self, surface: Surface) -> None:
        desk, timeline = self._desk, self._desk.study.timeline
        for span, box, is_now in self._boxes(timeline.turns, 7, 28):
            color = MUTED if span.creature is None else FOE if desk.is_foe(span.creature) else ALLY
            draw_box(surface, box, mix(PANEL, color, 0.36 if is_now else 0.18), mix(PANEL, color, 1 if is_now else 0.4))
            label, left = desk.say("timeline.between" if span.round else "phase.setup"), box.left + 8
            if span.creature is not None and box.width > 28:
                draw_portrait(surface, desk.portrait(span.creature), (box.left + 16, box.centery), 22)
                label, left = desk.name(span.creature), box.left + 32
            if box.right - left > 24:
                style = Style(14, TEXT, "semibold")
                draw_text(surface, label, (left, box.centery), style, anchor="midleft", width=box.right - left, lines=1)
        for span, box, is_now in self._boxes(timeline.phases, 38, 21):
            draw_box(surface, box, mix(PANEL, GOLD, 0.25) if is_now else RAISED, GOLD if is_now else RAISED, radius=4)
            if box.width > 24:
                style = Style(12, TEXT if is_now else SECONDARY, "semibold")
                label = desk.words.get(f"inspector.phase.{span.phase}", desk.action_name(span.phase)).lower()
                draw_text(surface, label, box.center, style, anchor="center", width=box.width - 4, lines=1)

    def _draw_events(self, surface: Surface) -> None:
        study, lanes, shown, stops = self._desk.study, self._lanes, self._shown, self._desk.study.stops
        y, now, every = lanes.top + 74, self.x_of(study.event), 5 * (12 // self._pitch * 2 or 1)
        surface.fill(LINE, (lanes.left, y, self.x_of(shown[-1]) - lanes.left, 1))
        surface.fill(GOLD, (lanes.left, y - 1, now - lanes.left, 2))
        surface.fill(TEXT, (now - 1, lanes.top + 4, 2, 84))
        for number in shown:
            event, x, is_past = study.timeline.event(number), self.x_of(number), number <= study.event
            icon, color = look_of(event)
            if self._pitch >= 14 and event.in_log:
                draw_medal(
                    surface, icon, (x, y), color if is_past else mix(color, GROUND, 0.45), min(self._pitch // 2, 10)
                )
            elif self._pitch >= 8 or event.in_log:
                pygame.draw.aacircle(surface, GOLD if is_past else mix(LINE, MUTED, 0.5), (x, y), 2 + event.in_log)
            if number % every == 0 and abs(x - now) > 36:
                draw_text(surface, str(number), (x, y + 23), SMALL._replace(color=MUTED), anchor="center")
        for stop in stops[bisect_left(stops, shown.start) : bisect_right(stops, shown[-1])]:
            draw_icon(surface, "stop", (self.x_of(stop), lanes.top + 7), 14, FOE)
        tag = Rect(0, 0, 14 + 8 * len(str(study.event)), 19)
        tag.center = now, y + 23
        draw_box(surface, tag.clamp(lanes), mix(GOLD, TEXT, 0.7), GOLD, radius=4)
        draw_text(surface, str(study.event), tag.clamp(lanes).center, Style(13, GROUND, "bold"), anchor="center")
