"""The screen shows only what the side knows."""

from zlib import crc32

import pygame

from stonegaze import Attack, Cast, EndTurn, Move

VAULT = "\n".join(["..........#...", "..........#...", "..........#...", "..........#..."])


def film(player):
    """A checksum of each frame of a round."""
    player.press("space", wait=False)
    frames = []
    while not frames or not player.match.waiting:
        player.frame(0.1)
        frames.append(crc32(pygame.image.tobytes(pygame.display.get_surface(), "RGB")))
    return frames


def filmed_round(sit_down, hidden):
    player = sit_down({"fighter": (0, 1)}, {**hidden, "skeleton": (6, 1)}, rows=VAULT)
    skeleton = player.id("Skeleton")
    script = [Move(player.id(name.title()), (13, 3)) for name in hidden]
    script += [*(EndTurn(move.actor) for move in script), Move(skeleton, (3, 1)), EndTurn(skeleton)]
    player.script(lambda: script.pop(0))
    frames = film(player)
    assert not script
    return frames


def test_a_hidden_creature_changes_no_pixel_and_no_pause(sit_down):
    alone, watched = filmed_round(sit_down, {}), filmed_round(sit_down, {"medusa": (11, 0)})
    assert len(set(alone)) > 5
    assert watched == alone


def test_a_stranger_has_a_miss_chance_and_no_figures(sit_down):
    player = sit_down({"cleric": (1, 3)}, {"werewolf": (2, 3)}, add={"werewolf": '{ type = "invisible" }'})
    werewolf = player.id("Werewolf")
    script = [Attack(werewolf, player.id("Cleric")), EndTurn(werewolf)]
    player.script(lambda: script.pop(0))
    player.fight.force_dice(19, 1)  # a blow that lands gives its square away
    player.press("space")
    player.hover((2, 3))
    shown = player.reads()
    assert {"50%", "miss chance"} <= set(shown)
    assert not [text for text in shown if "werewolf" in text.lower() or text in ("to hit", "expected damage")]


def test_a_foes_area_shows_only_where_it_is_seen(sit_down):
    rows = "\n".join(["......#.......", "......#.......", "......#.......", "......#.......", ".............."])
    web = '{ type = "power", spell = "web", caster_level = 5 }'
    player = sit_down({"fighter": (6, 4)}, {"zombie": (13, 0)}, rows=rows, add={"zombie": web})
    player.script(lambda: EndTurn(player.fight.current))
    player.click((7, 4), "end-turn", (3, 2))
    zombie = player.id("Zombie")
    player.script([EndTurn(zombie), Cast(zombie, "web", at=(9, 2))].pop)
    player.press("space")
    scene = player.match.scene
    assert (8, 1) in scene.explored.difference(scene.lighting)
    assert (player.fight.grid.rows[1][8], scene.grid.rows[1][8]) == ("~", ".")
    assert all(cell in scene.lighting for zone in scene.view.zones for cell in zone.cells)
    assert scene.view.zones
