"""Light, markers and the actions of the senses, through pygame's event queue."""

import pygame
import pytest

from stonegaze import EndTurn, Move, events
from stonegaze.components import Floured, Hiding, Invisible
from stonegaze.demo.game.clues import SENSE_ICONS
from stonegaze.demo.game.words import Words

DARK = 'light = "dark"'
INVISIBLE = '{ type = "invisible" }'
LONG_HALL = "\n".join(["." * 22] * 3)


def begun(player):
    return [event.action for event in player.fight.events if isinstance(event, events.ActionBegun)]


def tone(player, cell):
    square = player.screen.field.camera.rect_of(cell)
    return pygame.transform.average_color(pygame.display.get_surface(), square)[:3]


def hand_over(player, name, item):
    player.fight.give(player.id(name), item)
    player.match.do(EndTurn(player.match.hero))
    player.settle()


def keep_still(player):
    player.script(lambda: EndTurn(player.fight.current))


def offered(player, key):
    player.press(key)
    labels = {entry.label for entry in player.screen.popup.menu.entries}
    player.press("escape")
    return labels


def test_a_lit_sunrod_shows_bright_then_shadowy_ground_then_nothing(sit_down):
    player = sit_down({"fighter": (0, 1)}, {"skeleton": (21, 1)}, rows=LONG_HALL, environment=DARK)
    keep_still(player)
    hand_over(player, "Fighter", "sunrod")
    assert "Darkness" in player.reads() and max(tone(player, (5, 1))) < 30
    player.click("senses", "Light: sunrod", "attack")
    bright, shadowy, unknown = (sum(tone(player, (x, 1))) for x in (6, 7, 13))
    assert bright > 1.4 * shadowy > 3 * unknown
    assert "Put out: sunrod" in offered(player, "s")


def test_the_wind_is_shown_in_both_languages(sit_down):
    wind = 'light = "moonlight"\nwind = { toward = [1, -1], force = "strong" }'
    player = sit_down({"fighter": (1, 3)}, {"skeleton": (13, 3)}, environment=wind)
    assert {"Moonlight", "Strong wind to the north-east"} <= set(player.reads())
    player.press("l")
    assert {"Clair de lune", "Vent fort vers le nord-est"} <= set(player.reads())


def test_scent_gives_a_presence_then_a_direction_then_a_square(sit_down):
    player = sit_down({"wolf": (1, 3)}, {"ogre": (6, 3)}, add={"ogre": INVISIBLE})
    player.hover((1, 3))
    assert "Wolf senses something nearby, by scent." in player.reads()
    before = tone(player, (2, 3))
    player.click("senses", "Sniff the air")
    assert tone(player, (2, 3)) != before
    player.press("right")
    assert "Wolf senses something to the east, by scent." in player.reads()
    player.click((5, 3))
    player.hover((6, 3))
    shown = player.reads()
    assert "Located by scent." in shown and not any("ogre" in text.lower() for text in shown)


def test_groping_finds_a_square_which_is_marked_once_it_is_left(sit_down):
    player = sit_down({"fighter": (1, 3)}, {"skeleton": (2, 3)}, add={"skeleton": INVISIBLE})
    skeleton = player.id("Skeleton")
    player.fight.force_dice(19, 99)
    player.click("senses", "Grope about", (5, 3))
    assert player.screen.orders.notice and not begun(player)
    player.click((2, 2), (2, 3))
    player.hover((2, 3))
    assert "Located by touch." in player.reads()
    script = [Move(skeleton, (5, 3), silently=True), EndTurn(skeleton)]
    player.script(lambda: script.pop(0))
    player.fight.force_dice(20, *[1] * 6)
    player.press("space")
    assert "A foe was last known to be here. It may have moved." in player.reads()


def test_listening_speaking_and_hiding_need_only_keys_and_a_refusal_says_why(sit_down):
    player = sit_down({"rogue": (1, 3)}, {"skeleton": (13, 3)}, environment='light = "shadowy"')
    player.press("s", "4", "s", "2", "s", "1")
    assert begun(player) == ["speak", "hide", "listen"] and player.fight.get(player.id("Rogue"), Hiding)
    player.hover((1, 3))
    assert "Hiding" in player.reads()
    player.press("s", "1")
    assert "Rogue has no move action left." in player.reads()


def test_a_silent_move_goes_at_half_speed(sit_down):
    player = sit_down({"rogue": (1, 3)}, {"skeleton": (13, 3)})
    player.click("senses", "Move silently")
    player.hover((5, 3))
    assert "20 ft · whole turn" in player.reads()
    player.click((5, 3))
    assert player.position("Rogue") == (5, 3) and "move" not in player.match.scene.view.actions_left


def test_a_square_can_be_struck_and_floured(sit_down):
    player = sit_down({"fighter": (1, 3)}, {"skeleton": (3, 3)}, add={"skeleton": INVISIBLE})
    keep_still(player)
    player.click("senses", "Strike at a square", (2, 3))
    assert begun(player) == ["attack"]
    hand_over(player, "Fighter", "bag of flour")
    player.click("senses", "Throw flour", (3, 3))
    player.hover((3, 3))
    assert player.fight.get(player.id("Skeleton"), Floured) and "Located by the flour on it." in player.reads()


def test_a_thing_picked_up_while_invisible_can_be_tucked_away(sit_down):
    player = sit_down({"fighter": (1, 3)}, {"skeleton": (13, 3)})
    keep_still(player)
    player.fight.add(player.id("Fighter"), Invisible())
    hand_over(player, "Fighter", "torch")
    player.click("items", "Torch", "Drop")
    player.press("space")
    player.click("items", "Pick up: torch", "senses", "Tuck away: torch")
    assert begun(player)[-1] == "tuck-away"


@pytest.mark.parametrize(
    ("hero", "menu", "label", "action"),
    [
        ("wolf", "senses", "Follow a trail", "track"),
        ("vampire spawn", "more", "Turn to gas", "turn-gaseous"),
        ("ghost", "more", "Manifest", "manifest"),
    ],
)
def test_a_special_action_is_offered_to_whoever_has_it(sit_down, hero, menu, label, action):
    player = sit_down({hero: (1, 3)}, {"skeleton": (13, 3)})
    player.click(menu, label)
    assert begun(player) == [action]


def test_a_fighter_is_offered_nothing_that_he_could_never_do(sit_down):
    player = sit_down({"fighter": (1, 3)}, {"skeleton": (13, 3)})
    special = {"Sniff the air", "Follow a trail", "Turn to gas", "Manifest", "Leave for the Ethereal Plane"}
    assert special.isdisjoint(offered(player, "s") | offered(player, "0"))
    assert player.screen.controls.for_key("u") is None


def test_from_the_ethereal_plane_the_map_is_grey(sit_down):
    player = sit_down({"phase spider": (1, 3)}, {"skeleton": (10, 3)})
    player.click("more", "Leave for the Ethereal Plane", "attack")
    grey = tone(player, (7, 5))
    assert "Seen from the Ethereal Plane" in player.reads() and max(grey) - min(grey) < 8
    player.click("more", "Return to the Material Plane", "attack")
    red, _, blue = tone(player, (7, 5))
    assert red > blue + 20


def test_a_flier_chooses_its_height_and_keeps_it(sit_down):
    player = sit_down({"pixie": (1, 3)}, {"skeleton": (13, 3)})
    player.press("d", "u", "u")
    assert "Next move: 10 ft up" in player.reads()
    player.click((1, 3), (4, 3))
    assert player.position("Pixie") == (4, 3, 2)


def test_a_burrower_chooses_its_depth(sit_down):
    player = sit_down({"thoqqua": (1, 3)}, {"skeleton": (13, 3)})
    player.click("rise", "sink", (3, 3))
    assert player.position("Thoqqua") == (3, 3, -1) and "5 ft" in player.reads()


def test_a_fall_is_shown(sit_down):
    player = sit_down({"fighter": (1, 3)}, {"bat": (5, 3, 4)})
    player.match.playback.queue(player.fight.apply(player.id("Bat"), "paralyzed"), player.match.scene, None)
    shown = set()
    while not player.match.playback.idle:
        player.screen.update(0.3)
        shown.update(player.reads())
    assert "Falls 20 ft" in shown


def test_every_sense_has_its_words():
    assert all(Words(lang).get(f"sense.{sense}", "") for lang in ("en", "fr") for sense in SENSE_ICONS)
