"""Work between frames, and a person who presses anything."""

import threading
from itertools import count
from math import inf
from random import Random

import pygame
import pytest

from stonegaze import Encounter, FullAttack, Grid, StonegazeError
from stonegaze.api.slices import Job

KEYS = [
    *"1234567890sezwxikrtyfcl",
    "space",
    "space",
    "return",
    "return",
    "tab",
    "tab",
    "up",
    "left",
    "escape",
    "-",
    "=",
]


@pytest.fixture
def duel():
    with Encounter(Grid(["...."]), seed=1) as fight:
        ids = [fight.spawn(name, at=(x, 0), side=name) for x, name in enumerate(("fighter", "zombie"))]
        fight.start(order=ids)
        yield fight, FullAttack(*ids)


def test_odds_in_slices_are_the_same_odds(duel):
    fight, attack = duel
    job = Job(fight, lambda: fight.odds(attack).damage(attack.target))
    slices = next(number for number in count(1) if job.advance(50) is not None and job.done)
    assert slices > 5
    assert job.result == fight.odds(attack).damage(attack.target)


def test_an_abandoned_command_changes_nothing_and_leaves_no_thread(duel):
    fight, attack = duel
    before, job = fight.dumps(), Job(fight, lambda: fight.do(attack))
    job.advance(5)
    job.abandon()
    job._thread.join()
    assert fight.dumps() == before
    assert job._thread not in threading.enumerate()
    assert fight.do(attack)


def test_a_refusal_reaches_whoever_runs_the_job(duel):
    fight, attack = duel
    with pytest.raises(StonegazeError, match="turn"):
        Job(fight, lambda: fight.do(FullAttack(attack.target, attack.actor))).advance(10_000)


def test_the_size_of_a_slice_does_not_change_the_fight(sit_down):
    saves = set()
    for steps in (inf, 37):
        player = sit_down({"fighter": (1, 3)}, {"zombie": (3, 3)}, people=(), ai="tactical", steps=steps)
        saves.add(player.fight.dumps())
    assert len(saves) == 1


def picture(player):
    surface, layout = pygame.display.get_surface(), player.screen.layout
    player.screen.draw(surface)
    return [pygame.image.tobytes(surface.subsurface(part), "RGB") for part in (layout.top, *layout.margins())]


def press_anything(player, random, presses):
    """Also checks that no kept pane has gone stale."""
    screen = player.screen
    for number in range(presses):
        buttons = [each.rect for each in screen.controls.listed if each.rect and each.name not in ("quit", "retry")]
        figures = [screen.field.camera.rect_of(each.at[:2]) for each in player.match.scene.figures.values()]
        place = random.choice(random.choice([buttons, figures, [screen.layout.field]]))
        pixel = random.randrange(place.left, place.right), random.randrange(place.top, place.bottom)
        player.post(pygame.MOUSEMOTION, pos=pixel, buttons=(0, 0, 0))
        if random.random() < 0.5:
            player.press(random.choice(KEYS), mod=random.choice([0, 0, 0, pygame.KMOD_LSHIFT]), wait=False)
        elif (under := screen.controls.under(pixel)) is None or not under.name.startswith(
            ("log", "inspect", "quit", "retry")
        ):
            for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
                player.post(kind, pos=pixel, button=3 if number % 9 == 0 else 1)
        player.frame(0.3)
        for _ in range(random.choice([0, 6])):
            screen.update(1)
        if player.match.outcome or player.screen is not screen:
            return
        if number % 10 == 0:
            kept = picture(player)
            screen.panes.forget()
            assert picture(player) == kept


def test_random_clicks_and_keys_break_nothing(sit_down):
    player = sit_down({"wizard": (1, 3), "fighter": (3, 2)}, {"ogre": (6, 2), "cockatrice": (9, 5)}, steps=400)
    begun = len(player.fight.events)
    press_anything(player, Random(3), 60)
    assert len(player.fight.events) > begun


def test_slow_odds_are_preceded_by_a_guess_that_says_so(sit_down, monkeypatch):
    monkeypatch.setattr("stonegaze.demo.screen.outlook._PATIENCE", 50)
    monkeypatch.setattr("stonegaze.demo.screen.outlook._SAMPLES", 3)
    player, footers = sit_down({"fighter": (1, 3)}, {"ogre": (2, 3)}, steps=100), []
    player.press("3")
    player.hover((2, 3))
    while not ((outlook := player.screen.attention.outlook) and outlook.is_final):
        footers += [outlook.card.footer] if outlook else []
        player.frame()
    assert footers[0].startswith("A rough guess from 3 tries.")
    assert outlook.card.footer == "Click to attack."
