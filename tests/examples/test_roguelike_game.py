"""The example game, played by its keys with no window."""

import sys
from random import Random

import esper
import main
import procgen
import pytest
import render
import saving
import tileset
from delver import KEYS, delve, press
from game_map import DIRECTIONS, RUBBLE, WALL
from input_handlers import Aiming, Ending, Playing
from tables import LEVELS, LOOKS
from tcod.console import Console

from components import Actor, Appearance, Monster, Remains
from engine import Engine
from stonegaze.components import Position


@pytest.fixture
def game():
    esper.switch_world("roguelike")
    engine = Engine(3)
    engine.begin()
    yield engine
    esper.switch_world("default")
    esper.delete_world("roguelike")


def screen(handler):
    console = Console(render.COLUMNS, render.ROWS, order="F")
    handler.draw(console)
    return "\n".join("".join(map(chr, row)) for row in console.ch.T)


def put_hero(engine, at):
    engine.referee.fight.add(engine.hero.id, Position(*at))
    engine.look_around()


def test_a_player_fights_saves_and_carries_on_alike(game, tmp_path):
    x, y = min(game.referee.fight.position(actor.id) for _, (actor, _) in esper.get_components(Actor, Monster))
    put_hero(game, (x + 1, y + 1))
    handler = delve(game, lambda: bool(esper.get_component(Remains)))
    assert "Delver hits" in screen(press(handler, "m"))
    assert "[d20.attack-roll]" in screen(press(handler, "x"))
    saving.save(game, tmp_path / "save.json")
    before, later = screen(handler), screen(press(handler, ".", "i", "e"))
    game.close()
    handler = Playing(saving.load(tmp_path / "save.json"))
    assert (screen(handler), screen(press(handler, ".", "i", "e"))) == (before, later)


def test_items_digging_and_stairs(game):
    handler, name = Playing(game), "potion of cure light wounds"
    press(handler, "d", "e")
    assert (game.map.items_seen[game.at], f"e  {name}" in screen(press(handler, "i"))) == (name, False)
    assert f"f  {name}" in screen(press(handler, "g", "i"))

    known = game.map.explored.sum()
    exploring = handler.press("o")
    assert [exploring.tick() for _ in range(4)] == [exploring] * 4
    assert game.map.explored.sum() > known
    put_hero(game, game.map.up)
    while game.map.tiles[game.at[0], game.at[1] - 1] != WALL:
        press(handler, "up")
    (x, y), turns = game.at, game.turns
    assert ("no room" in screen(press(handler, "up")), game.turns) == (True, turns)
    press(handler, "t", "up", "up")
    assert (game.at, game.map.tiles[x, y - 1]) == ((x, y - 1), RUBBLE)

    put_hero(game, game.map.down)
    assert LEVELS[1].name in screen(press(handler, ">"))
    assert (game.figures[game.hero.id].max_hp, f"f  {name}" in screen(press(handler, "i"))) == (64 + 8, True)
    press(handler, "<")
    assert (game.hero.depth, game.at) == (0, game.map.down)


def test_a_fireball_is_previewed_and_the_medusas_death_wins(game):
    dx, dy = next(step for step in DIRECTIONS if game.map.tiles[game.at[0] + step[0], game.at[1] + step[1]] != WALL)
    entity = esper.create_entity(Monster(), Appearance(*LOOKS["medusa"]))
    medusa = game.referee.spawn(entity, "medusa", (game.at[0] + dx, game.at[1] + dy), hostile=True)
    esper.add_component(entity, Actor(0, medusa))
    game.referee.fight.damage(medusa, 32)
    aiming = press(Playing(game), "e", "i", "f")
    assert (type(aiming), "You are in the area!" in screen(aiming)) == (Aiming, True)
    handler = press(aiming, "escape")
    game.referee.fight.force_dice(1, 19, 19)  # it looks away, and strikes home
    handler = press(handler, KEYS[dx, dy])
    assert (type(handler), "You have won" in screen(handler)) == (Ending, True)


@pytest.mark.parametrize("level", LEVELS, ids=lambda level: level.name)
def test_every_floor_can_be_walked_from_stair_to_stair_and_holds_what_the_rules_know(level, game):
    for seed in range(5):
        floor = procgen.generate(level, Random(seed), last=False).map
        floor.explored[:] = True
        assert floor.first_step(floor.up, floor.down.__eq__)
    assert {*level.monsters, level.guardian} <= LOOKS.keys()
    assert all(game.referee.fight.place(item, at=game.at) for item in level.loot)


def test_a_damaged_save_is_reported_and_kept(game, tmp_path, monkeypatch):
    saving.save(game, path := tmp_path / "save.json")
    path.write_text(text := path.read_text().replace('\\"seed\\"', '\\"weed\\"'))
    game.close()
    monkeypatch.setattr(sys, "argv", ["main.py", "--save", str(path)])
    with pytest.raises(SystemExit, match=r"save\.json cannot be loaded"):
        main.main()
    assert path.read_text() == text


def test_every_glyph_has_a_tile():
    tiles = tileset.build()
    assert all(tiles[code][..., 3].any() for glyph, _ in LOOKS.values() for code in tileset.halves(glyph))
