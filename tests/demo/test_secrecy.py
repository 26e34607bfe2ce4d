"""The screen shows only what the side knows."""

from zlib import crc32

import pygame

from stonegaze import Attack, EndTurn, Move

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
