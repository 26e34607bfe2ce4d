"""The command, the window and the camera."""

import os
import subprocess
import sys
from fractions import Fraction
from types import SimpleNamespace

import pygame
import pytest

from stonegaze import StonegazeError
from stonegaze.demo import installation
from stonegaze.demo.game.words import Words
from stonegaze.formats.messages import catalogue

DISPLAYS = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER", "PYGAME_HIDE_SUPPORT_PROMPT")


def without_a_display(*arguments):
    environment = {name: value for name, value in os.environ.items() if name not in DISPLAYS}
    command = [sys.executable, "-m", "stonegaze", *map(str, arguments)]
    return subprocess.run(command, env={**environment, "LC_ALL": "C.UTF-8"}, capture_output=True, text=True, timeout=60)


def test_a_screenshot_needs_no_display_and_prints_nothing(tmp_path):
    result = without_a_display("play", "temple", "--seed", 1, "--screenshot", tmp_path / "temple.png")
    assert (result.returncode, result.stdout) == (0, "")
    assert pygame.image.load(tmp_path / "temple.png").get_size() == (1440, 900)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a display")
def test_with_no_display_the_bare_command_says_so_and_narrates():
    lines = without_a_display().stdout.splitlines()
    assert lines[0].startswith("There is no display")
    assert "Round 2." in lines


@pytest.mark.parametrize(
    ("installed", "module", "advice"),
    [
        ({"pygame", "pygame-ce"}, pygame, "pip uninstall pygame pygame-ce"),
        ({"pygame"}, SimpleNamespace(Surface=object), "classic pygame"),
        ({"pygame-ce"}, SimpleNamespace(), "--force-reinstall"),
        (set(), None, "missing"),
    ],
)
def test_a_bad_pygame_is_refused_with_the_way_to_mend_it(monkeypatch, installed, module, advice):
    monkeypatch.setattr(installation, "_is_installed", installed.__contains__)
    monkeypatch.setitem(sys.modules, "pygame", module)
    with pytest.raises(StonegazeError, match=advice):
        installation.require_pygame("en")


def test_both_languages_have_the_same_sentences():
    english, french = ({key for key in catalogue(lang) if key.startswith("game.")} for lang in ("en", "fr"))
    assert english == french


def test_figures_are_written_as_each_language_does_and_never_rounded_to_certainty():
    english, french = Words("en"), Words("fr")
    assert (english.length(3), french.length(3)) == ("15 ft", "4,5\u00a0m")
    assert [english.percent(Fraction(n, 10_000)) for n in (0, 1, 1750, 9999)] == ["0%", "0.1%", "17.5%", "99.9%"]


@pytest.mark.parametrize("size", [(640, 400), (1920, 1080)])
def test_clicks_land_where_they_should_after_a_resize(sit_down, size):
    player = sit_down({"fighter": (1, 3)}, {"ogre": (11, 3)})
    pygame.display.set_mode(size, pygame.RESIZABLE)
    player.frame()
    scale = min(size[0] / 1280, 1)
    player.post(pygame.MOUSEBUTTONDOWN, pos=[part * scale for part in player.pixel((4, 2))], button=1)
    player.settle()
    assert player.position("Fighter") == (4, 2)


def test_the_camera_zooms_pans_and_follows_the_turn_on_a_big_map(sit_down):
    rows = "\n".join(["." * 70] * 2 + ["#" * 70, "." * 70])
    player = sit_down({"fighter": (1, 1), "rogue": (68, 1)}, {"skeleton": (30, 3)}, rows=rows)
    field = player.screen.field
    assert not field.camera.shown.collidepoint(68, 1)
    player.press("space")
    player.frame(1)
    assert field.camera.shown.collidepoint(68, 1)
    before = field.camera
    player.press("left", mod=pygame.KMOD_LSHIFT)
    assert field.camera.origin[0] > before.origin[0]
    player.hover((66, 1))
    player.post(pygame.MOUSEWHEEL, y=1)
    player.frame()
    assert field.camera.cell_size > before.cell_size


def test_a_card_can_be_kept_open_and_help_comes_and_goes(sit_down):
    player = sit_down({"fighter": (1, 3)}, {"werewolf": (11, 3)})
    player.hover((11, 3))
    player.press("i")
    player.hover((3, 3))
    assert "10/silver" in player.reads()
    player.press("h")
    assert "How to play" in player.reads()
    player.press("escape")
    assert "How to play" not in player.reads()


def test_a_held_space_ends_only_one_turn(sit_down):
    player = sit_down({"fighter": (0, 1), "rogue": (0, 2)}, {"skeleton": (13, 0)})
    for _ in range(3):
        player.post(pygame.KEYDOWN, key=pygame.K_SPACE, mod=0, scancode=pygame.KSCAN_SPACE)
        player.settle()
    assert (player.fight.round, player.match.hero) == (1, player.id("Rogue"))
