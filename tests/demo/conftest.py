"""Small fights, with a person at the window."""

from math import inf

import pygame
import pytest
from msgspec.structs import replace
from visitors import Player

from stonegaze import read_scenario

HALL = "\n".join(["." * 14] * 7)


@pytest.fixture
def sit_down(tmp_path):
    """`sit_down(heroes, monsters)` opens a window. Each maps creatures to squares, and they act in that order."""
    players = []

    def open_window(
        heroes,
        monsters,
        *,
        rows=HALL,
        walls="",
        add=None,
        given=None,
        order=None,
        environment="",
        lang="en",
        seed=1,
        steps=inf,
        **sitting,
    ):
        """`add` has traits as a scenario writes them, and `given` as objects."""
        places = [
            f'{{ creature = "{name}", side = "{side}", at = {list(at)}, add = [{(add or {}).get(name, "")}] }}'
            for side, group in (("heroes", heroes), ("monsters", monsters))
            for name, at in group.items()
        ]
        path = tmp_path / "level.toml"
        head = f"format = 1\norder = {order or [*heroes, *monsters]}\nplace = [{', '.join(places)}]"
        path.write_text(f'{head}\n[environment]\n{environment}\n[map]\nwalls = [{walls}]\nrows = """\n{rows}\n"""')
        pygame.display.init()
        scenario, extra = read_scenario(path), [(given or {}).get(name, ()) for name in (*heroes, *monsters)]
        entrants = (replace(each, add=(*each.add, *more)) for each, more in zip(scenario.entrants, extra, strict=True))
        players.append(Player(replace(scenario, entrants=tuple(entrants)), lang, seed, steps, sitting))
        return players[-1]

    yield open_window
    for player in players:
        player.first_screen.orders.advice.rest()
        player.first_screen.match.close()
