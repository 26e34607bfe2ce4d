"""The whole trace as one HTML page, with pictures of the board. It has no script, and loads nothing."""

from base64 import b64encode
from collections.abc import Iterable, Iterator
from html import escape
from io import BytesIO

import pygame
from pygame import Rect, Surface

from ...api.timeline import Span
from ...engine.events import Event
from ...formats import rulebook
from ...formats.bundle import asset
from ...formats.reasons import Reason, of_event
from ..board import Board, Camera
from .desk import Desk
from .layers import Layers
from .tableau import draw_figures, draw_ground, scene_in, without_margins
from .tabs.cause import question, reasons_for

_PICTURE = Rect(0, 0, 640, 440)
_MOST_PICTURES = 60
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_SIGNS = {"happened": "●", "modifier": "·", "yes": "✓", "no": "✕", "partly": "△", "note": "§", "skipped": "⊘"}


def trace_page(desk: Desk) -> str:
    study, page = desk.study, _Page(desk)
    title = escape(desk.say("page.title", seed=study.moment.seed))
    body = [f"<h1>{title}</h1>", *page.moment(), *page.turns(), *page.rules()]
    head = (
        f'<meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
        f'<meta name="viewport" content="width=device-width, initial-scale=1"><title>{title}</title>'
        f"<style>{asset('trace.css').read_text(encoding='utf-8')}</style>"
    )
    return "\n".join((f'<!doctype html><html lang="{desk.lang}"><head>{head}</head><body>', *body, "</body></html>\n"))


class _Page:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._timeline, self._board = desk, desk.study.timeline, Board()
        self._cited: set[str] = set()

    def moment(self) -> Iterator[str]:
        desk, study = self._desk, self._desk.study
        yield f'<section class="moment"><h2>{escape(question(desk))}</h2><div class="turn">'
        yield self._picture(study.event, study.creature, with_overlays=True)
        yield f"<div>{self._tree(reasons_for(desk), study.event) if study.happening else ''}</div></div></section>"

    def turns(self) -> Iterator[str]:
        desk, turns, last_round = self._desk, self._timeline.turns, -1
        every = len(turns) // _MOST_PICTURES + 1
        for number, turn in enumerate(turns):
            if turn.round != last_round:
                last_round = turn.round
                heading = desk.say("page.round", round=turn.round) if turn.round else desk.say("phase.setup")
                yield f"<h2>{escape(heading)}</h2>"
            yield f"<section><h3>{escape(desk.name(turn.creature))}</h3>" if turn.creature else "<section>"
            pictured = number % every == 0 and (turn.creature is not None or not turn.round)
            yield f'<div class="turn">{self._picture(turn.last, turn.creature) if pictured else ""}<div>'
            yield from self._stories(turn)
            yield "</div></div></section>"

    def _stories(self, turn: Span) -> Iterator[str]:
        """Each event that has no cause, folded over all that came of it. Those that made no news are folded as one."""
        stories: list[list[Event]] = []
        for event in map(self._timeline.event, range(turn.first, turn.last + 1)):
            if not stories or (event.cause is None and any(each.in_log for each in stories[-1])):
                stories.append([])
            stories[-1].append(event)
        for story in stories:
            depths: dict[int | None, int] = {}
            for event in story:
                depths[event.id] = depths.get(event.cause, -1) + 1
            say = self._desk.narrator
            lines = [say.entry(event).text for event in story if event.in_log]
            summary = escape(" ".join(lines) or self._desk.say("page.steps", count=len(story)))
            tree = self._tree(reason for event in story for reason in of_event(say, event, depths[event.id]))
            yield f"<details><summary>{summary}</summary>{tree}</details>"

    def _tree(self, reasons: Iterable[Reason], focus: int | None = None) -> str:
        rows = []
        for reason in reasons:
            self._cited.add(reason.rule)
            is_focus = focus is not None and reason.event == focus and reason.verdict == "happened"
            notes = (
                f"<{tag}>{escape(text)}</{tag}>"
                for tag, text in (("kbd", reason.dice), ("small", reason.detail))
                if text
            )
            rows.append(
                f'<li class="{reason.verdict}{" focus" * is_focus}" style="--depth:{min(reason.depth, 9)}">'
                f"<i>{_SIGNS[reason.verdict]}</i><p>{escape(reason.text)} {''.join(notes)}</p>"
                f'<a href="#{escape(reason.rule)}">{escape(reason.rule)}</a></li>'
            )
        return f"<ul>{''.join(rows)}</ul>"

    def rules(self) -> Iterator[str]:
        desk, rulings = self._desk, rulebook.rulings(self._desk.lang)
        yield f"<h2>{escape(desk.say('page.rules'))}</h2><dl>"
        for rule in sorted(filter(None, self._cited)):
            yield f'<dt id="{escape(rule)}">{escape(rule)}</dt><dd>{escape(desk.narrator.rule_text(rule))}</dd>'
            for ruling in (ruling for ruling in rulings if rule in ruling.rules):
                srd = f" {desk.say('rule.srd')} {ruling.srd}" if ruling.srd else ""
                yield f"<dd><small>{escape(f'{ruling.id} {ruling.title}. {ruling.ruling}{srd}')}</small></dd>"
        yield f"</dl><footer>{escape(desk.say('page.licence'))}</footer>"

    def _picture(self, event: int, centre: int | None, *, with_overlays: bool = False) -> str:
        desk, moment = self._desk, self._timeline.at(event)
        camera = Camera.fit(_PICTURE, (moment.grid.width, moment.grid.height), 20)
        if (centre := next((c for c in (centre, *moment.creatures) if c in moment.creatures), None)) is not None:
            x, y = moment.position(centre)[:2]
            camera = without_margins(camera.centered_on((x + 0.5, y + 0.5)))
        surface, scene, layers = Surface(_PICTURE.size, depth=32), scene_in(moment, camera.shown), Layers(desk)
        draw_ground(surface, desk, self._board, camera, scene)
        if with_overlays:
            layers.draw_under(surface, camera, None, None)
        draw_figures(surface, desk, camera, scene)
        if with_overlays:
            layers.draw_rays(surface, camera, "sight")
        pygame.image.save(surface, image := BytesIO(), "board.jpg")
        label = escape(desk.say("page.board", event=event))
        return f'<img alt="{label}" src="data:image/jpeg;base64,{b64encode(image.getvalue()).decode()}">'
