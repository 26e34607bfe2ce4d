"""The combat log: a row for each outcome that the side perceived, with its dice."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from pygame import Rect, Surface

from ... import events
from ...engine.events import Event
from ...formats.narration import LogEntry
from ..game.match import Match
from ..game.statuses import Status
from ..game.words import Words
from ..widgets import (
    TITLE,
    Button,
    Pixel,
    ScrollList,
    Span,
    Style,
    draw_box,
    draw_die,
    draw_heading,
    draw_icon,
    draw_panel,
    draw_text,
)
from ..widgets import render_text as measured
from ..widgets.controls import Controls
from ..widgets.palette import CLEAR, FOE, GAZE, GOLD, GROUND, LINE, PANEL, SECONDARY, SPELL, Color, mix
from .looks import badge_of, color_of

_SENTENCE, _DICE = Style(14), Style(12, SECONDARY)
_INDENT = 37
_ICONS: dict[type[Event], tuple[str, Color]] = {
    events.ActionBegun: ("right", SECONDARY),
    events.AttackRolled: ("attack", SECONDARY),
    events.ConditionChanged: ("tick", SECONDARY),
    events.DamageReduced: ("total-defense", SECONDARY),
    events.Damaged: ("attack", FOE),
    events.DiceRolled: ("die", SPELL),
    events.DyingCheck: ("dying", FOE),
    events.EyesChanged: ("eye-averted", GAZE),
    events.Fell: ("sink", FOE),
    events.GazeDodged: ("eye-open", GAZE),
    events.Healed: ("heal", CLEAR),
    events.InitiativeRolled: ("die", SECONDARY),
    events.OpportunityTaken: ("warn", FOE),
    events.Perceived: ("find", GOLD),
    events.PlatePressed: ("warn", FOE),
    events.SpellCast: ("cast", SPELL),
    events.AreaSmothered: ("antimagic", SECONDARY),
    events.CreatureSummoned: ("summoned", CLEAR),
    events.EnergyResisted: ("total-defense", SECONDARY),
    events.ShapeTaken: ("polymorphed", CLEAR),
    events.SpellCountered: ("counterspell", SPELL),
    events.TraitSuppressed: ("not-applied", SECONDARY),
    events.UndeadCowed: ("turn-undead", GOLD),
}
_GRAVE: dict[str, Color] = {"dead": FOE, "dying": FOE, "petrified": GAZE, "paralyzed": GAZE}
_GOOD = ("hit", "critical", "success")


class _Row(NamedTuple):
    entry: LogEntry
    sentence: list[Span]
    height: int


class LogPanel:
    def __init__(self, match: Match, inspect: Callable[[int | None], None]) -> None:
        self._match, self._inspect = match, inspect
        self._list = ScrollList(Rect(0, 0, 0, 0), follow=True)
        self.rows: list[_Row] = []
        self._rolls_only = False
        self._read = 0
        self._laid_out_for: tuple[Words, bool, str] | None = None
        self._colors: dict[str, Color] = {}
        self._chosen: int | None = None
        """The row that the keyboard is on."""

    @property
    def shows(self) -> object:
        """All that it draws from, besides the language."""
        return self._match.side, len(self._match.playback.told), self._rolls_only, self._list.offset, self._chosen

    def scroll(self, pixels: int) -> None:
        self._list.scroll(pixels)

    def listen(self, controls: Controls) -> None:
        """While a row is chosen, the arrows and Enter are the log's."""
        controls.key(partial(self._step, 0), "j")
        if self._chosen is not None:
            controls.key(partial(self._step, -1), "up")
            controls.key(partial(self._step, 1), "down")
            controls.key(partial(self._open_row, self._chosen), "return")
            controls.key(self.let_go, "escape", "j")

    def let_go(self) -> None:
        if self._chosen is not None:
            self._chosen = None
            self._list.scroll(self._list.rect.height * len(self.rows))

    def _step(self, rows: int) -> None:
        if self.rows:
            last = len(self.rows) - 1
            self._chosen = last if self._chosen is None else min(max(self._chosen + rows, 0), last)
            self._list.reveal(self._chosen)

    def draw(self, surface: Surface, rect: Rect, say: Words, controls: Controls) -> None:
        room = draw_panel(surface, rect)
        draw_text(surface, say("log.title"), room.topleft, TITLE, width=room.width - 124, lines=1)
        everything = Button(Rect(room.right - 122, room.top, 50, 26), say("log.all"), selected=not self._rolls_only)
        controls.button(surface, "all", everything, partial(self._filter, False))
        rolls = Button(Rect(room.right - 68, room.top, 68, 26), say("log.rolls"), hotkey="R", selected=self._rolls_only)
        controls.button(surface, "rolls", rolls, partial(self._filter, not self._rolls_only), "r", tip=say("tip.rolls"))
        controls.key(partial(self.scroll, -room.height // 2), "page up")
        controls.key(partial(self.scroll, room.height // 2), "page down")
        surface.fill(LINE, (room.left, room.top + 33, room.width, 1))
        self._list.rect = Rect(room.left - 6, room.top + 38, room.width + 14, room.height - 38)
        self._catch_up(say)
        draw_row = partial(self._draw_row, surface, say, controls.mouse)
        controls.rows(surface, self._list, draw_row, self._open_row, "log {}".format)

    def _open_row(self, number: int) -> None:
        self._inspect(self.rows[number].entry.event.id)

    def _filter(self, rolls_only: bool) -> None:
        self._rolls_only, self._chosen = rolls_only, None

    def _catch_up(self, say: Words) -> None:
        match, playback = self._match, self._match.playback
        if self._laid_out_for != (manner := (say, self._rolls_only, match.side)):
            self._laid_out_for, self._read, self.rows, self._chosen = manner, 0, [], None
            self._list.set_rows(())
        elif len(playback.told) < self._read:  # a move was taken back
            last = playback.told[-1].id if playback.told else 0
            self.rows, self._chosen = [row for row in self.rows if row.entry.event.id <= last], None
            self._list.set_rows(row.height for row in self.rows)
        news, self._read = playback.told[self._read :], len(playback.told)
        if not news:
            return
        known = (figure for figure in playback.figures.values() if figure.hp is not None)
        self._colors.update((figure.name, color_of(figure, match.side)) for figure in known)
        colors = {say.name(name).casefold(): color for name, color in self._colors.items()}
        names = "|".join(map(re.escape, sorted(colors, key=len, reverse=True)))
        width = self._list.row_width - _INDENT
        for entry in match.fight.log_entries(news, side=match.side if match.people else None, lang=say.lang):
            if (shown := self._as_shown(entry, say)) is None:
                continue
            parts = re.split(rf"(?<!\w)({names})(?!\w)", shown.text, flags=re.IGNORECASE)
            sentence = [Span(p, colors[p.casefold()], "bold") if p.casefold() in colors else Span(p) for p in parts]
            is_heading = isinstance(entry.event, events.RoundStarted)
            height = 30 if is_heading else measured(sentence, _SENTENCE, width).get_height() + 10
            height += measured(shown.dice, _DICE, width).get_height() if shown.dice else 0
            self.rows.append(_Row(shown, sentence, height))
            self._list.append(height)

    def _as_shown(self, entry: LogEntry, say: Words) -> LogEntry | None:
        if isinstance(entry.event, events.RoundStarted):
            return replace(entry, dice=say("log.surprise")) if entry.event.surprise else entry
        if self._rolls_only:
            return entry if entry.dice else None
        if not isinstance(entry.event, events.InitiativeRolled):
            return entry
        # The order of turns shows the results, and a row for each would fill the log before anything has happened.
        if self.rows and isinstance(self.rows[-1].entry.event, events.InitiativeRolled):
            return None
        return replace(entry, text=say("log.initiative"), dice=say("log.initiative-note"), die=None)

    def _draw_row(self, surface: Surface, say: Words, mouse: Pixel, number: int, rect: Rect) -> None:
        entry, sentence, _ = self.rows[number]
        is_chosen = number == self._chosen or rect.clip(self._list.rect).collidepoint(mouse)
        grave = _GRAVE.get(entry.event.condition) if isinstance(entry.event, events.ConditionChanged) else None
        grave = grave if getattr(entry.event, "gained", False) else None
        if is_chosen or grave:
            tint = grave or GOLD
            draw_box(surface, rect.inflate(0, -2), mix(PANEL, tint, 0.14), GOLD if is_chosen else mix(PANEL, tint, 0.5))
        if isinstance(entry.event, events.RoundStarted):
            draw_heading(surface, entry.text.rstrip("."), (rect.left + 6, rect.top + 8), rect.width - 10)
            draw_text(surface, entry.dice, (rect.left + 6, rect.top + 26), _DICE, width=rect.width - _INDENT)
        else:
            self._draw_entry(surface, rect, entry, sentence, grave)
        if is_chosen:
            why = measured(say("log.why"), Style(12, GOLD, "bold"))
            tag = why.get_rect(bottomright=(rect.right - 6, rect.bottom - 4))
            draw_box(surface, tag.inflate(8, 2), GROUND, mix(GROUND, GOLD, 0.6), radius=4)
            surface.blit(why, tag)

    def _draw_entry(
        self, surface: Surface, rect: Rect, entry: LogEntry, sentence: list[Span], grave: Color | None
    ) -> None:
        event = entry.event
        if entry.die is not None:
            color = GOLD if entry.outcome in _GOOD else SECONDARY
            draw_die(surface, (rect.left + 18, rect.top + 19), 20, entry.die, 28, color)
        elif isinstance(event, events.ConditionChanged) and event.gained:
            icon, color = badge_of(Status(event.condition, ()))
            draw_icon(surface, icon, (rect.left + 18, rect.top + 14), 16, grave or color)
        else:
            icon, color = _ICONS.get(type(event), ("dot", SECONDARY))
            draw_icon(surface, icon, (rect.left + 18, rect.top + 14), 15, color)
        width, is_routine = rect.width - _INDENT, isinstance(event, events.ActionBegun)
        style = _SENTENCE._replace(color=SECONDARY) if is_routine else _SENTENCE
        taken = draw_text(surface, sentence, (rect.left + _INDENT, rect.top + 4), style, width=width)
        draw_text(surface, entry.dice, taken.bottomleft, _DICE, width=width)
