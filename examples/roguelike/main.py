"""Five floors down to a medusa: a python-tcod roguelike whose rules are Stonegaze's. The glue is referee.py."""

import argparse
import random
import sys
from pathlib import Path

import platformdirs
import render
import saving
import tcod.context
import tcod.event
import tileset
from input_handlers import Handler, Playing
from tcod.console import Console
from tcod.event import KeySym

from engine import Engine

_NAMED_KEYS = {
    KeySym.UP: "up", KeySym.DOWN: "down", KeySym.LEFT: "left", KeySym.RIGHT: "right",
    KeySym.HOME: "home", KeySym.END: "end", KeySym.PAGEUP: "pageup", KeySym.PAGEDOWN: "pagedown",
    KeySym.RETURN: "enter", KeySym.KP_ENTER: "enter", KeySym.ESCAPE: "escape", KeySym.TAB: "tab",
}  # fmt: skip
_NUMPAD = {KeySym[f"KP_{digit}"]: str(digit) for digit in range(1, 10)}


def key_of(event: tcod.event.Event) -> str | None:
    """Characters come as text, so that ? and < are where the player's keyboard has them."""
    match event:
        case tcod.event.Quit():
            return "quit"
        case tcod.event.TextInput(text=text):
            return text.lower()
        case tcod.event.KeyDown(sym=sym) if sym in _NUMPAD and not event.mod & tcod.event.Modifier.NUM:
            return _NUMPAD[sym]
        case tcod.event.KeyDown(sym=sym):
            return _NAMED_KEYS.get(sym)
    return None


def play(handler: Handler, save: Path) -> None:
    console = Console(render.COLUMNS, render.ROWS, order="F")
    with tcod.context.new(console=console, tileset=tileset.build(), title="Five Floors Down") as context:
        if context.sdl_window:
            context.sdl_window.start_text_input()
        try:
            while True:
                handler.draw(console)
                context.present(console, keep_aspect=True, clear_color=render.BLACK)
                carried_on = handler.tick()
                handler = carried_on or handler
                for key in filter(None, map(key_of, tcod.event.get() if carried_on else tcod.event.wait())):
                    if key == "quit" or (following := handler.press(key)) is None:
                        return
                    handler = following
        finally:
            if handler.engine.ending:
                save.unlink(missing_ok=True)
            else:
                saving.save(handler.engine, save)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--new", action="store_true", help="start again, even if a game is saved")
    parser.add_argument("--seed", type=int, help="start again, in this dungeon")
    parser.add_argument("--save", type=Path, default=platformdirs.user_data_path("five-floors-down") / "save.json")
    options = parser.parse_args()
    if options.save.exists() and not options.new and options.seed is None:
        try:
            engine = saving.load(options.save)
        except saving.SaveError as error:
            sys.exit(str(error))
    else:
        engine = Engine(random.randrange(1_000_000) if options.seed is None else options.seed)
        engine.begin()
    try:
        play(Playing(engine), options.save)
    except OSError as error:
        sys.exit(f"The game could not be saved: {error}")


if __name__ == "__main__":
    main()
