"""The combat log: a row for each outcome that the side perceived, with its dice."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pygame import Rect, Surface

from ... import events
from ...engine.events import Event
from ...formats.narration import LogEntry
from ..game.match import Match
from ..game.words import Words
from ..widgets import TITLE, Button, ScrollList, Span, Style, draw_die, draw_heading, draw_icon, draw_panel, draw_text
from ..widgets import render_text as measured
from ..widgets.controls import Controls
from ..widgets.palette import CLEAR, FOE, GAZE, GOLD, LINE, SECONDARY, SPELL, Color
from .looks import color_of

_SENTENCE, _DICE = Style(14), Style(12, SECONDARY)
_INDENT = 32
_ICONS: dict[type[Event], tuple[str, Color]] = {
    events.ActionBegun: ("right", SECONDARY),
    events.AttackRolled: ("attack", SECONDARY),
    events.ConditionChanged: ("warn", GOLD),
    events.DamageReduced: ("total-defense", SECONDARY),
    events.Damaged: ("attack", FOE),
    events.DiceRolled: ("die", SPELL),
    events.DyingCheck: ("dying", FOE),
    events.EyesChanged: ("eye-averted", GAZE),
    events.Fell: ("sink", FOE),
    events.GazeDodged: ("eye-open", GAZE),
    events.Healed: ("heal", CLEAR),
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
_GOOD = ("hit", "critical", "success")


class _Row(NamedTuple):
    entry: LogEntry
    sentence: list[Span]


class LogPanel:
    def __init__(self, match: Match, inspect: Callable[[int | None], None]) -> None:
        self._match, self._inspect = match, inspect
        self._list = ScrollList(Rect(0, 0, 0, 0), follow=True)
        self.rows: list[_Row] = []
        self._rolls_only = False
        self._read = 0
        self._laid_out_for: tuple[str, bool, str] | None = None
        self._colors: dict[str, Color] = {}

    def scroll(self, pixels: int) -> None:
        self._list.scroll(pixels)

    def draw(self, surface: Surface, rect: Rect, say: Words, controls: Controls) -> None:
        room = draw_panel(surface, rect)
        draw_text(surface, say("log.title"), room.topleft, TITLE, width=room.width - 140, lines=1)
        button = Button(
            Rect(room.right - 76, room.top, 76, 26), say("log.rolls"), hotkey="R", selected=self._rolls_only
        )
        controls.button(surface, "rolls", button, self._toggle_rolls, "r", tip=say("tip.rolls"))
        why = Button(Rect(room.right - 136, room.top, 56, 26), icon="find", hotkey="F2")
        controls.button(surface, "inspect", why, partial(self._inspect, None), tip=say("inspector.tip.open"))
        controls.key(partial(self.scroll, -room.height // 2), "page up")
        controls.key(partial(self.scroll, room.height // 2), "page down")
        surface.fill(LINE, (room.left, room.top + 33, room.width, 1))
        self._list.rect = Rect(room.left - 2, room.top + 38, room.width + 8, room.height - 38)
        self._catch_up(say)
        controls.rows(surface, self._list, partial(self._draw_row, surface), self._open_row, "log {}".format)

    def _open_row(self, number: int) -> None:
        self._inspect(self.rows[number].entry.event.id)

    def _toggle_rolls(self) -> None:
        self._rolls_only = not self._rolls_only

    def _catch_up(self, say: Words) -> None:
        match, playback = self._match, self._match.playback
        if self._laid_out_for != (manner := (say.lang, self._rolls_only, match.side)):
            self._laid_out_for, self._read, self.rows = manner, 0, []
            self._list.set_rows(())
        news, self._read = playback.told[self._read :], len(playback.told)
        if not news:
            return
        known = (figure for figure in playback.figures.values() if figure.hp is not None)
        self._colors.update((figure.name, color_of(figure, match.side)) for figure in known)
        colors = {say.name(name).casefold(): color for name, color in self._colors.items()}
        names = "|".join(map(re.escape, sorted(colors, key=len, reverse=True)))
        width = self._list.row_width - _INDENT
        for entry in match.fight.log_entries(news, side=match.side if match.people else None, lang=say.lang):
            is_heading = isinstance(entry.event, events.RoundStarted)
            if entry.dice or is_heading or not self._rolls_only:
                parts = re.split(rf"(?<!\w)({names})(?!\w)", entry.text, flags=re.IGNORECASE)
                sentence = [Span(p, colors[p.casefold()], "bold") if p.casefold() in colors else Span(p) for p in parts]
                height = measured(sentence, _SENTENCE, width).get_height() + 7
                height += measured(entry.dice, _DICE, width).get_height() if entry.dice else 0
                self.rows.append(_Row(entry, sentence))
                self._list.append(30 if is_heading else height)

    def _draw_row(self, surface: Surface, number: int, rect: Rect) -> None:
        entry, sentence = self.rows[number]
        if isinstance(entry.event, events.RoundStarted):
            draw_heading(surface, entry.text.rstrip("."), (rect.left + 2, rect.top + 8), rect.width)
            return
        if entry.die is None:
            icon, color = _ICONS.get(type(entry.event), ("dot", SECONDARY))
            draw_icon(surface, icon, (rect.left + 14, rect.top + 11), 15, color)
        else:
            color = GOLD if entry.outcome in _GOOD else SECONDARY
            draw_die(surface, (rect.left + 14, rect.top + 16), 20, entry.die, 28, color)
        width = rect.width - _INDENT
        taken = draw_text(surface, sentence, (rect.left + _INDENT, rect.top + 1), _SENTENCE, width=width)
        draw_text(surface, entry.dice, taken.bottomleft, _DICE, width=width)
