"""A handler for each screen. It draws itself, takes a key, and gives the handler that comes next."""

import textwrap
from collections.abc import Sequence
from string import ascii_lowercase

import render
from message_log import NOTE
from referee import Belonging, IllegalActionError
from tcod.console import Console

from engine import Engine

_COMPASS = {
    (-1, -1): "y 7 home", (0, -1): "k 8 up", (1, -1): "u 9 pageup",
    (-1, 0): "h 4 left", (1, 0): "l 6 right",
    (-1, 1): "b 1 end", (0, 1): "j 2 down", (1, 1): "n 3 pagedown",
}  # fmt: skip
MOVES = {key: step for step, keys in _COMPASS.items() for key in keys.split()}
HELP = """\
arrows, numpad, hjklyubn   move, open a door, attack
. or 5                     wait, get up, struggle free
o                          explore until something turns up
Enter, < or >              take the stairs
g   i   d                  take, use or drop an item
t                          tunnel into rock, or clear rubble
e                          open, avert or shut your eyes
x                          the rulings behind the last round
m                          earlier messages
Esc                        save and quit

A hammer breaks skeletons, and silver bites werewolves.
A troll stays down only if it burns. Wounds mend in quiet.
Drinking or reading beside a foe gives it a free blow."""
_PAGE = render.ROWS - 8


class Handler:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine

    def draw(self, console: Console) -> None:
        render.draw_game(console, self.engine)

    def press(self, key: str) -> "Handler | None":
        """`key` is a character, or a name such as "escape". None quits."""
        raise NotImplementedError

    def tick(self) -> "Handler | None":
        """Carry on with no key pressed. None if it is waiting for one."""
        return None

    def resume(self) -> "Handler":
        return Ending(self.engine) if self.engine.ending else Playing(self.engine)


class Playing(Handler):
    def press(self, key: str) -> Handler | None:
        engine = self.engine
        engine.log.mark_read()
        match key:
            case _ if key in MOVES:
                engine.walk(*MOVES[key])
            case "." | "5":
                engine.walk(0, 0)
            case "g" | ",":
                engine.pick_up()
            case "enter" | "<" | ">":
                engine.take_stairs()
            case "e":
                engine.referee.switch_eyes(engine.hero.id)
                engine.look_around()
                engine.log.add(f"Your eyes are {engine.figures[engine.hero.id].eyes}.", NOTE)
            case "o":
                return Exploring(engine)
            case "t":
                return Digging(engine)
            case "i" | "d":
                return Inventory(engine, dropping=key == "d")
            case "x":
                return Reading(engine, "The last round", engine.referee.explain(engine.referee.fight.round - 1))
            case "m":
                return Reading(engine, "Messages, the latest first", [m.text for m in reversed(engine.log.messages)])
            case "?":
                return Reading(engine, "Keys", HELP.splitlines())
            case "escape":
                return None
        return self.resume()


class Exploring(Handler):
    def press(self, key: str) -> Handler:
        return self.resume()

    def tick(self) -> Handler:
        return self if self.engine.explore() and not self.engine.ending else self.resume()


class Digging(Handler):
    def draw(self, console: Console) -> None:
        super().draw(console)
        render.draw_prompt(console, "Dig which way?")

    def press(self, key: str) -> Handler:
        if key in MOVES:
            self.engine.dig(*MOVES[key])
        return self.resume()


class Inventory(Handler):
    def __init__(self, engine: Engine, *, dropping: bool) -> None:
        super().__init__(engine)
        self.dropping = dropping
        self.pack = dict(zip(ascii_lowercase, engine.referee.fight.inventory(engine.hero.id), strict=False))

    def draw(self, console: Console) -> None:
        super().draw(console)
        lines = [f"{key}  {held.item.name}{self._note(held)}" for key, held in self.pack.items()]
        render.draw_box(
            console, "Drop what?" if self.dropping else "Use what?", lines, "A letter picks. Esc goes back."
        )

    @staticmethod
    def _note(held: Belonging) -> str:
        if held.item.use == "wand":
            return f" ({held.item.charges} charges)"
        return "" if held.state == "stowed" else f" ({held.state})"

    def press(self, key: str) -> Handler:
        engine, held = self.engine, self.pack.get(key)
        if held is None:
            return self.resume() if key == "escape" else self
        if self.dropping:
            engine.act(engine.referee.drop, held)
        elif held.item.use == "potion" or held.item.spell is None or held.item.spell.harmless:
            engine.act(engine.referee.use, held)
        elif engine.foes:
            return Aiming(engine, held, 0)
        else:
            engine.log.add("There is nobody to use that on.", NOTE)
        return self.resume()


class Aiming(Handler):
    def __init__(self, engine: Engine, held: Belonging, choice: int) -> None:
        super().__init__(engine)
        self.held, self.choice, self.foe = held, choice, engine.foes[choice % len(engine.foes)]
        try:
            self.area, damage = engine.referee.preview(engine.hero.id, held, self.foe.id)
        except IllegalActionError as refusal:
            self.area, self.forecast = (), refusal.sentence
        else:
            self.forecast = self.foe.name + f": {damage:.1f} damage on average" * bool(damage)
            self.forecast += ". You are in the area!" if engine.at in self.area else "."

    def draw(self, console: Console) -> None:
        super().draw(console)
        render.tint(console, (cell for cell in self.area if self.engine.map.explored[cell]), (255, 140, 50))
        render.tint(console, render.cells_of(self.foe), render.GOLD, 0.5)
        render.draw_prompt(console, f"{self.forecast}  Enter fires, Tab aims, Esc cancels.")

    def press(self, key: str) -> Handler:
        if key == "tab" or key in MOVES:
            return Aiming(self.engine, self.held, self.choice + 1)
        if key == "enter":
            self.engine.act(self.engine.referee.use, self.held, self.foe.id)
        return self.resume()


class Reading(Handler):
    def __init__(self, engine: Engine, title: str, lines: Sequence[str]) -> None:
        super().__init__(engine)
        self.title, self.top = title, 0
        self.lines = [
            part
            for line in lines
            for part in textwrap.wrap(line, render.COLUMNS - 10, subsequent_indent=" " * 8) or [""]
        ]

    def draw(self, console: Console) -> None:
        super().draw(console)
        footer = "Up and down scroll. Any other key goes back." if len(self.lines) > _PAGE else "Any key goes back."
        render.draw_box(console, self.title, self.lines[self.top : self.top + _PAGE], footer)

    def press(self, key: str) -> Handler:
        if key not in MOVES or len(self.lines) <= _PAGE:
            return self.resume()
        self.top = min(max(0, self.top + 10 * MOVES[key][1]), len(self.lines) - _PAGE)
        return self


class Ending(Handler):
    def draw(self, console: Console) -> None:
        super().draw(console)
        lines = [f"{self.engine.turns} turns, on seed {self.engine.seed}."]
        render.draw_box(console, self.engine.ending or "", lines, "Enter plays again. x says why. Esc quits.")

    def press(self, key: str) -> Handler | None:
        if key == "x":
            return Playing(self.engine).press(key)
        if key != "enter":
            return None if key == "escape" else self
        self.engine.close()
        engine = Engine(self.engine.seed + 1)
        engine.begin()
        return Playing(engine)
