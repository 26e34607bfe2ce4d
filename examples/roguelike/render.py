"""Draws the map, the side panel and the log on a console."""

import textwrap
from collections.abc import Iterable, Sequence

import esper
import numpy as np
from game_map import DOOR, FLOOR, HEIGHT, RUBBLE, WALL, WIDTH, Cell
from message_log import BAD, GOOD, NOTE, PLAIN
from referee import Figure
from tables import LEVELS, Color, item_look
from tcod.console import Console
from tileset import BRICKS, DOT, FLAME, OPEN_DOOR, SHUT_DOOR, STONES, halves

from components import Actor, Appearance, Remains
from engine import Engine

COLUMNS, ROWS = 2 * WIDTH + 30, HEIGHT + 9
BLACK, PANEL, TEXT, MUTED, GOLD = (9, 10, 14), (21, 24, 33), (232, 226, 212), (135, 142, 160), (225, 188, 110)
_TONES = {PLAIN: TEXT, GOOD: (130, 220, 160), BAD: (255, 130, 110), NOTE: GOLD}
_GLYPHS = {WALL: BRICKS, FLOOR: DOT, DOOR: SHUT_DOOR, RUBBLE: STONES}
_WOOD, _FIRE, _BLOOD = (190, 130, 65), (255, 175, 70), (150, 55, 50)
_PANEL_LEFT = 2 * WIDTH + 2
_PANEL_WIDTH = COLUMNS - _PANEL_LEFT - 2


def draw_game(console: Console, engine: Engine) -> None:
    console.clear(fg=TEXT, bg=BLACK)
    _draw_ground(console, engine)
    _draw_things(console, engine)
    _draw_panel(console, engine)
    _draw_log(console, engine)


def _put(console: Console, at: Cell, glyph: str, color: Color, shade: float = 1) -> None:
    x, y = at
    console.ch[2 * x : 2 * x + 2, y] = halves(glyph)
    console.fg[2 * x : 2 * x + 2, y] = np.multiply(color, shade)


def tint(console: Console, cells: Iterable[Cell], color: Color, share: float = 0.35) -> None:
    for x, y in cells:
        under = console.bg[2 * x : 2 * x + 2, y]
        under[:] = under * (1 - share) + np.multiply(color, share)


def _draw_ground(console: Console, engine: Engine) -> None:
    game_map, stone = engine.map, np.array(LEVELS[engine.hero.depth].stone)
    xs, ys = np.indices((WIDTH, HEIGHT))
    lantern = np.clip(1.15 - np.hypot(xs - engine.at[0], ys - engine.at[1]) / 16, 0.72, 1)
    light = np.where(engine.bright, lantern, 0.52)[..., None] * np.where(engine.bright[..., None], (1.2, 1.08, 0.9), 1)
    color = np.where(engine.visible[..., None], stone * light, (40, 45, 62)) * game_map.explored[..., None]
    is_wall = (game_map.tiles == WALL)[..., None]
    ground = np.s_[: 2 * WIDTH, :HEIGHT]
    console.fg[ground] = np.maximum(color, BLACK).clip(0, 255).repeat(2, axis=0)
    console.bg[ground] = np.maximum(color * np.where(is_wall, 0.45, 0.27), BLACK).repeat(2, axis=0)
    codes = np.array([halves(_GLYPHS[tile]) for tile in sorted(_GLYPHS)])[game_map.tiles]
    console.ch[ground] = codes.transpose(0, 2, 1).reshape(2 * WIDTH, HEIGHT)
    tint(console, (cell for cell in engine.spells if engine.visible[cell]), (170, 150, 240))


def _draw_things(console: Console, engine: Engine) -> None:
    game_map, depth, open_doors = engine.map, engine.hero.depth, engine.referee.open_doors()
    doors = ((int(x), int(y)) for x, y in np.argwhere(game_map.tiles == DOOR))
    things: list[tuple[Cell, str, Color]] = [(at, OPEN_DOOR if at in open_doors else SHUT_DOOR, _WOOD) for at in doors]
    things += [(at, FLAME, _FIRE) for at in game_map.braziers]
    things += [(remains.at, "%", _BLOOD) for _, remains in esper.get_component(Remains) if remains.depth == depth]
    things += [(at, glyph, GOLD) for at, glyph in ((game_map.up, "<"), (game_map.down, ">")) if at]
    things += [(at, *item_look(name)) for at, name in game_map.items_seen.items()]
    for at, glyph, color in things:
        if game_map.explored[at]:
            _put(console, at, glyph, color, 1 if engine.visible[at] else 0.55)
    for figure in (*reversed(engine.foes), engine.figures[engine.hero.id]):
        for cell in cells_of(figure):
            _put(console, cell, *_look_of(engine, figure), 0.5 if "helpless" in figure.conditions else 1)
        if figure.id != engine.hero.id:
            tint(console, cells_of(figure), _BLOOD, 0.3)


def cells_of(figure: Figure) -> list[Cell]:
    return [(figure.at[0] + dx, figure.at[1] + dy) for dx in range(figure.space) for dy in range(figure.space)]


def _look_of(engine: Engine, figure: Figure) -> tuple[str, Color]:
    looks = (
        look for _, (a, look) in esper.get_components(Actor, Appearance) if a == Actor(engine.hero.depth, figure.id)
    )
    look = next(looks, None) if figure.awareness == "seen" else None
    return (look.glyph, look.color) if look else ("?", TEXT)


def _draw_panel(console: Console, engine: Engine) -> None:
    console.draw_rect(2 * WIDTH, 0, COLUMNS - 2 * WIDTH, ROWS, ch=32, bg=PANEL)
    hero, sheet = engine.figures[engine.hero.id], engine.referee.fight.sheet(engine.hero.id)
    console.print(_PANEL_LEFT, 1, text=LEVELS[engine.hero.depth].name, fg=GOLD)
    console.print(
        _PANEL_LEFT, 2, text=f"Floor {engine.hero.depth + 1} of {len(LEVELS)} · turn {engine.turns}", fg=MUTED
    )
    y = _draw_creature(console, engine, hero, 4, (45, 115, 85))
    facts = [f"AC {sheet['ac']} · eyes {hero.eyes}"]
    facts += [line for a in sheet["attacks"][:1] for line in (a["name"], f"  {a['bonus']:+} to hit, {a['damage']}")]
    for fact in facts:
        console.print(_PANEL_LEFT, y, text=fact[:_PANEL_WIDTH], fg=MUTED)
        y += 1
    for foe in engine.foes:
        if y < ROWS - 11:
            y = _draw_creature(console, engine, foe, y + 1, _BLOOD)
    for row, keys in enumerate(("o explore   i inventory", "g take      . wait", "x why?      ? all keys")):
        console.print(_PANEL_LEFT, ROWS - 4 + row, text=keys, fg=MUTED)


def _draw_creature(console: Console, engine: Engine, figure: Figure, y: int, bar: Color) -> int:
    """Returns the first row below it."""
    glyph, color = _look_of(engine, figure)
    console.print(_PANEL_LEFT, y, text=f"{glyph} {figure.name}"[:_PANEL_WIDTH], fg=color)
    if figure.hp is not None and figure.max_hp:
        y += 1
        console.bg[_PANEL_LEFT : _PANEL_LEFT + _PANEL_WIDTH, y] = BLACK
        console.bg[_PANEL_LEFT : _PANEL_LEFT + max(0, -(-_PANEL_WIDTH * figure.hp // figure.max_hp)), y] = bar
        console.print(_PANEL_LEFT + 1, y, text=f"{figure.hp} / {figure.max_hp}", fg=TEXT)
    notes = textwrap.wrap(", ".join(figure.conditions), _PANEL_WIDTH)[:2]
    if figure.gazes:
        notes.append("Its gaze petrifies: e")
    if (chance := engine.odds.get(figure.id)) is not None:
        notes.append(f"{chance:.0%} to fell it now")
    for row, note in enumerate(notes, y + 1):
        console.print(_PANEL_LEFT, row, text=note, fg=GOLD)
    return y + 1 + len(notes)


def _draw_log(console: Console, engine: Engine) -> None:
    messages, width = engine.log.messages, 2 * WIDTH - 2
    first = max(0, len(messages) - (ROWS - HEIGHT - 1))
    for y, (number, message) in enumerate(enumerate(messages[first:], first), HEIGHT + 1):
        text = textwrap.shorten(message.text + f" ×{message.count}" * (message.count > 1), width, placeholder="...")
        red, green, blue = (part if number >= engine.log.read else part * 3 // 5 for part in _TONES[message.tone])
        console.print(1, y, text=text, fg=(red, green, blue))
        if len(text) + len(message.dice) + 2 <= width:
            console.print(len(text) + 3, y, text=message.dice, fg=(95, 102, 120))


def draw_prompt(console: Console, text: str) -> None:
    console.print(0, HEIGHT, text=f" {text}".ljust(2 * WIDTH)[: 2 * WIDTH], fg=BLACK, bg=GOLD)


def draw_box(console: Console, title: str, lines: Sequence[str], footer: str) -> None:
    width = min(COLUMNS - 2, max(map(len, (title, footer, *lines))) + 6)
    height = len(lines) + 6
    left, top = max(1, WIDTH - width // 2), max(0, (ROWS - height) // 3)
    console.fg[:] //= 2
    console.bg[:] //= 2
    console.draw_rect(left, top, width, height, ch=32, bg=(30, 35, 49))
    rows = [(title, GOLD), ("", TEXT), *((line, TEXT) for line in lines), ("", TEXT), (footer, MUTED)]
    for y, (text, color) in enumerate(rows, top + 1):
        console.print(left + 3, y, text=text[: width - 4], fg=color)
