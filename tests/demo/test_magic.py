"""Spells, powers and what they leave on the board, through the mouse and the keys."""

from typing import get_args

import pygame
import pytest
from msgspec.structs import replace

from stonegaze import Cast, EndTurn, events
from stonegaze.components.magic import Power, Spell, SpellSlots
from stonegaze.components.psionics import Manifester
from stonegaze.components.shapes import Banish
from stonegaze.demo import board
from stonegaze.demo.board.zones import ZoneLook
from stonegaze.demo.game.offers import particulars
from stonegaze.demo.screen.looks import token_of
from stonegaze.demo.screen.zone_looks import ground_under, look_of
from stonegaze.formats.codec import codec_for
from stonegaze.formats.content import Library

LIBRARY = Library.of({}, codec_for(()))


def knows(*spells, level=9, **how):
    return [Power(LIBRARY.spell(spell), level, **{"kind": "spell", "uses": 2, **how}) for spell in spells]


def psion(*powers):
    return [Manifester("psion", 5), *knows(*powers, psionic_class="psion", uses=None)]


@pytest.fixture
def duel(sit_down):
    """A wizard with more traits, as objects or as text, against foes who only wait."""

    def begin(traits, foes=None, *, friends=None, add=None, **options):
        heroes, more = {"wizard": (1, 3), **(friends or {})}, {"wizard": traits, **(add or {})}
        texts = {name: each for name, each in more.items() if isinstance(each, str)}
        objects = {name: each for name, each in more.items() if name not in texts}
        player = sit_down(heroes, foes or {"ogre": (8, 2)}, add=texts, given=objects, **options)
        player.script(lambda: EndTurn(player.fight.current))
        return player

    return begin


def choose(player, button, *labels):
    """With the arrows, since a row may be scrolled out of sight."""
    player.click(button)
    for label in labels:
        row = [entry.label for entry in player.screen.popup.menu.entries].index(label)
        while player.screen.popup._row != row:
            player.press("down", wait=False)
            player.frame()
        player.press("return")


def rows(player):
    return {entry.label: entry for entry in player.screen.popup.menu.entries}


def happened(player, kind):
    return [event for event in player.fight.events if isinstance(event, kind)]


def remarks_after(player, *keys, click=None):
    """Play it slowly, drawing as it goes."""
    player.press(*keys, wait=False)
    if click:
        player.post(pygame.MOUSEBUTTONDOWN, pos=player.pixel(click), button=pygame.BUTTON_LEFT)
    player.frame()
    kinds = set()
    while not player.match.waiting:
        player.frame(0.1)
        kinds |= {remark.kind for remark in player.match.playback.remarks}
    return kinds


def token(player, name):
    return token_of(player.match.scene.figures[player.id(name)], player.match.scene)


def test_a_variant_is_chosen_and_shows_on_the_card(duel):
    player = duel(knows("resist energy"))
    choose(player, "spells", "Resist energy…", "Cold")
    assert "Resist energy · Cold" in player.reads()
    player.click((1, 3))
    player.hover((1, 3))
    assert {"Resists: cold 20", "Resist energy"} <= set(player.reads())


def test_power_points_are_chosen(duel):
    player = duel(psion("mind thrust"))
    before = player.sheet("Wizard")["power_points"]
    player.click("spells")
    assert f"Power points left: {before}" in player.reads()
    player.click("Mind thrust…")
    assert [entry.detail for entry in rows(player).values()][:3] == ["", "+1d10", "+2d10 · DC +1"]
    player.click("3 points", (8, 2))
    assert player.sheet("Wizard")["power_points"] == before - 3


def test_a_quickened_power_is_left_when_the_action_is_spent(duel):
    player = duel(knows("ray of frost", kind="sp", empowered=1, quickened=1))
    player.click("defend", "spells")
    assert rows(player)["Fireball"].refusal
    player.click("Ray of frost…")
    assert [bool(entry.refusal) for entry in rows(player).values()] == [True, True, False, False]
    player.click("Empowered and quickened")
    player.hover((8, 2))
    assert "Touch attack hits" in player.reads()
    player.click((8, 2))
    assert happened(player, events.AttackRolled)


def test_a_breath_is_listed_and_then_recharges(duel):
    fire = '[{ type = "damage", dice = "1d4", damage_type = "fire" }]'
    player = duel(f'{{ type = "breath-weapon", area = {{ shape = "cone", size = 8 }}, effects = {fire} }}')
    player.click("spells", "Breath weapon", (8, 2), "spells")
    row = rows(player)["Breath weapon"]
    assert (row.icon, "ready in" in row.detail, "must wait" in row.refusal) == ("breath", True, True)


def test_several_targets_are_set_aside(duel):
    player = duel(knows("haste"), friends={"fighter": (2, 2), "rogue": (2, 4)})
    player.click("spells", "Haste")
    player.press("right", "up")
    player.press("return", "return", mod=pygame.KMOD_LSHIFT)
    assert player.screen.orders.picked == (player.id("Fighter"),)
    player.click((2, 4))
    hasted = [any(e["source"] == "haste" for e in player.sheet(n)["effects"]) for n in ("Fighter", "Rogue", "Wizard")]
    assert hasted == [True, True, False]


def test_spells_are_cast_at_squares(duel):
    player = duel(knows("dimension door", "light", "web", "dispel magic"), {"ogre": (12, 0)})
    choose(player, "spells", "Dimension door")
    player.click((3, 5), "end-turn")
    assert player.position("Wizard") == (3, 5)
    player.click("spells", "Light", (4, 5), "end-turn")
    assert happened(player, events.SpellPlaced)[-1].at == (4, 5, 0)
    player.click("spells", "Web", (9, 1), "end-turn")
    assert player.match.scene.view.zones
    choose(player, "spells", "Dispel magic…", "On one target")
    player.click((7, 1))
    assert not player.match.scene.view.zones


@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize("ends", [((5, 1), (5, 5)), ((5, 5), (5, 1)), ((3, 4), (8, 4)), ((8, 4), (3, 4))])
def test_a_wall_burns_on_the_side_that_its_preview_shows(duel, monkeypatch, ends, turned):
    places = {"wolf": (6, 2), "wight": (4, 2)} if ends[0][0] == 5 else {"wolf": (6, 5), "wight": (6, 3)}
    player, steps = duel(knows("wall of fire"), places), []
    monkeypatch.setattr(board, "draw_heat", lambda *how: steps.append(how[-1]))
    choose(player, "spells", "Wall of fire")
    player.click(ends[0])
    player.press(*["t"] * turned)
    player.hover(ends[1])
    assert (sum(steps[-1]) < 0) == turned
    assert "Nobody that you know of" not in player.reads()
    player.click(ends[1])
    burnt = {event.creature for event in happened(player, events.Damaged)}
    assert (player.id("Wight") in burnt, player.id("Wolf") in burnt) == (turned, not turned)


def test_a_big_creature_chooses_the_square_that_its_cone_starts_from(sit_down):
    player = sit_down({"ogre": (1, 2)}, {"zombie": (13, 6)}, given={"ogre": knows("burning hands")})
    choose(player, "spells", "Burning hands")
    player.hover((9, 2))
    origins = []
    for _ in range(6):
        preview = player.screen.attention.preview
        origins.append(preview.footprint and preview.footprint.origin[:2])
        player.press("o")
    # From the two western squares, a cone to the east would cover its own creator.
    assert origins == [(2, 2), None, (2, 2), (2, 3), None, (2, 2)]
    player.press("o", "o")
    player.click((9, 2))
    assert happened(player, events.AreaFilled)[0].template.origin == (2, 3, 0)


def test_a_wall_is_placed_by_keys_is_named_and_goes_when_dismissed(duel):
    player = duel(knows("wall of fire"))
    choose(player, "spells", "Wall of fire")
    player.press("right", "right", "return", "up", "up", "return", "space")
    scene = player.match.scene
    assert scene.view.zones[0].cells == ((3, 1), (3, 2), (3, 3))
    assert (scene.grid.rows[2][3], ground_under(scene.grid, scene.view.zones).rows[2][3]) == ("f", ".")
    player.hover((3, 2))
    assert "Wall of fire" in player.reads()
    choose(player, "more", "Dismiss a spell")
    assert not player.match.scene.view.zones


@pytest.mark.parametrize("spell", ["wall of stone", "wall of force"])
def test_a_wall_is_drawn_at_once_and_one_that_is_dismissed_goes(duel, spell):
    player = duel(knows(spell))
    square = player.screen.field.camera.rect_of((4, 5)).inflate(-16, -16)

    def red_over_blue():
        red, _, blue, _ = pygame.transform.average_color(pygame.display.get_surface(), square)
        return red - blue

    before = red_over_blue()
    choose(player, "spells", spell.capitalize())
    player.click((4, 6), (4, 4), "end-turn")
    assert red_over_blue() < before - 20
    if spell == "wall of force":
        choose(player, "more", "Dismiss a spell")
        assert red_over_blue() == pytest.approx(before, abs=4)


def test_a_personal_spell_needs_only_enter(duel):
    player = duel(knows("shield"))
    choose(player, "spells", "Shield")
    player.press("return")
    assert happened(player, events.SpellCast)[0].name == "shield"


def test_the_whole_party_can_vanish(duel):
    player = duel("", add={"ogre": [Power(Spell("exile", 1, (Banish(),), range=20))]})
    script = [Cast(player.id("Ogre"), "exile", player.id("Wizard"))]
    player.script(script.pop)
    remarks_after(player, "space")
    player.press("escape", "tab", "left", "c")
    assert player.match.outcome == "defeat"


def test_each_kind_of_area_has_a_pattern_of_its_own():
    shapes = set()
    for look in get_args(ZoneLook):
        square = pygame.Surface((48, 48))
        board.draw_zone(square, board.Camera.fit(square.get_rect(), (1, 1)), {(0, 0)}, look)
        grey = pygame.transform.grayscale(square)
        light = pygame.mask.from_threshold(grey, (0, 0, 0), [pygame.transform.average_color(grey)[0] + 1] * 3)
        shapes.add(pygame.image.tobytes(light.to_surface(), "RGB"))
    assert len(shapes) == len(get_args(ZoneLook))


@pytest.mark.parametrize(
    ("spell", "look"),
    [("blade barrier", "blades"), ("wall of force", "force"), ("prismatic wall", "prismatic"), ("fog cloud", "cloud")],
)
def test_an_area_is_told_by_its_spell(duel, spell, look):
    player = duel(knows(spell))
    choose(player, "spells", spell.capitalize())
    player.click((5, 1), *[(5, 4)] * (look != "cloud"))
    assert [look_of(zone) for zone in player.match.scene.view.zones] == [look]


def test_a_summons_is_marked_winks_out_and_what_is_suppressed_says_why(duel):
    player = duel(knows("summon monster II", "antimagic field"))
    choose(player, "spells", "Summon monster II…", "Fiendish wolf")
    player.click((2, 3))
    assert "summoned" in [badge.icon for badge in token(player, "Fiendish wolf").badges]
    player.press("space", "space")
    choose(player, "spells", "Antimagic field")
    player.click((5, 5))
    assert (token(player, "Fiendish wolf").state, token(player, "Fiendish wolf").badges[0].icon) == (
        "absent",
        "winked-out",
    )
    player.hover((1, 3))
    assert "Suppressed by antimagic field" in player.reads()
    player.press("space", "7")
    assert "suppressed" in rows(player)["Fireball"].refusal


def test_a_foes_summons_comes_and_goes_in_the_playback(duel):
    player = duel("", {"cleric": (8, 3)}, add={"cleric": knows("summon monster II", level=1)})
    script = [Cast(player.id("Cleric"), "summon monster II", at=(6, 3))]
    player.script(lambda: script.pop() if script else EndTurn(player.fight.current))
    counts = []
    for _ in range(3):
        remarks_after(player, "space")
        counts.append(len(player.match.playback.figures))
    assert (counts[0], counts[-1]) == (3, 2)


def test_a_form_lends_its_emblem_and_size(duel):
    player = duel(knows("polymorph"))
    choose(player, "spells", "Polymorph…", "Troll")
    remarks_after(player, click=(1, 3))
    assert (token(player, "Wizard").art, token(player, "Wizard").space) == ("troll", 2)
    player.hover(player.position("Wizard"))
    assert "Form: Troll" in player.reads()


def test_a_creature_with_no_emblem_has_that_of_its_type(duel):
    player = duel("")
    scene, ogre = player.match.scene, player.id("Ogre")
    assert token_of(replace(scene.figures[ogre], name="Ettin", art="ettin"), scene).art == "type-giant"


def test_spell_resistance_is_on_the_cards_and_remarked_on(duel):
    wards = '{ type = "spell-resistance", amount = 40 }, { type = "vulnerability", energy = "cold" }'
    player = duel("", add={"ogre": wards})
    player.click((8, 2), button=pygame.BUTTON_RIGHT)
    assert {"Spell resistance", "40", "Vulnerable: cold"} <= set(player.reads())
    player.press("escape")
    player.click("spells", "Magic missile")
    player.hover((8, 2))
    assert "Spell resistance stops it: 100%" in player.reads()
    assert "resisted" in remarks_after(player, click=(8, 2))


def test_a_counterspell_and_a_dispel_are_remarked_on(duel):
    player = duel(knows("dispel magic", level=10), {"cleric": (8, 3)}, add={"cleric": knows("shield", level=1)})
    cleric = player.id("Cleric")
    script = [Cast(cleric, "shield"), EndTurn(cleric)] * 2
    player.script(lambda: script.pop(0) if player.fight.current == cleric else None)
    choose(player, "more", "Ready a counterspell…", "Cleric")
    player.fight.force_dice(20)
    assert "countered" in remarks_after(player, "space")
    while not player.sheet("Cleric")["effects"]:
        player.press("space")
    choose(player, "spells", "Dispel magic…", "On one target")
    player.fight.force_dice(20)
    assert "dispelled" in remarks_after(player, click=(8, 3))


def test_undead_are_turned_and_the_uses_count_down(duel):
    player = duel('{ type = "turning", level = 5 }', {"wight": (6, 3)})
    player.click("more")
    assert rows(player)["Turn undead"].detail == "3 left"
    player.fight.force_dice(20, 6, 6)
    assert "turned" in remarks_after(player, str(list(rows(player)).index("Turn undead") + 1))
    player.click("more")
    assert (rows(player)["Turn undead"].detail, bool(rows(player)["Turn undead"].refusal)) == ("2 left", True)


def test_the_rarer_magical_actions_have_labels_and_icons(duel):
    cone = '{ type = "zone", source = "chill", area = { shape = "cone", size = 3 }, aim = { direction = [1, 0] } }'
    traits = '{ type = "turning", level = 5, rebukes = true }, { type = "spell-resistance", amount = 12 }'
    player = duel(f'{traits}, {cone}, {{ type = "anchored", break_dc = 20 }}')
    player.click("more")
    wanted = ("Rebuke undead", "Bolster undead", "Lower spell resistance…", "Tear loose", "Turn the cone…")
    assert all(rows(player)[label].icon != "dot" for label in wanted)
    player.click("Turn the cone…", "To the south")
    assert (1, 5) in player.match.scene.view.zones[0].cells


def test_an_item_goes_into_a_bag_and_comes_out(duel):
    player = duel("")
    player.fight.give(player.id("Wizard"), "bag of holding")
    player.press("space")
    choose(player, "items", "Sunrod", "Put in: bag of holding")
    assert "sunrod" not in [item["name"] for item in player.sheet("Wizard")["items"]]
    choose(player, "items", "Bag of holding", "Take out: sunrod")
    assert "sunrod" in [item["name"] for item in player.sheet("Wizard")["items"]]


def test_the_lost_power_is_asked_for(duel):
    drain = knows("enervation", kind="sp")
    traits = psion("mind thrust", "vigor")
    player = duel("", {"wight": (5, 3)}, friends={"rogue": (2, 2)}, add={"wight": drain, "rogue": traits})
    script = [Cast(player.id("Wight"), "enervation", player.id("Rogue"))]
    player.script(lambda: script.pop() if script else EndTurn(player.fight.current))
    player.press("space")
    player.fight.force_dice(19, 1)
    player.press("space")
    assert {"Which power does Rogue lose?", "Vigor"} <= set(player.reads())
    player.click("answer vigor")
    assert happened(player, events.SpellDrained)[0].name == "vigor"


def test_a_long_list_shows_its_slots_and_pages_to_its_end(duel):
    player = duel([SpellSlots((6, 6, 5, 4, 3)), *knows(*LIBRARY.names("spell")[:40], uses=None)])
    player.click("spells")
    last = list(rows(player))[-1]
    assert last not in player.reads()
    player.press("page down", "page down", "page down")
    shown = player.reads()
    assert last in shown
    assert any(text.startswith("Slots left") for text in shown)
    assert rows(player)[last].refusal in shown


@pytest.mark.parametrize(("direction", "bearing"), [((4, 1), "east"), ((-2, -2), "north-west"), ((0, -3), "north")])
def test_a_direction_of_any_length_is_named(sit_down, direction, bearing):
    player = sit_down({"wizard": (1, 3)}, {"ogre": (11, 3)})
    cast = Cast(player.id("Wizard"), "cone of cold", direction=direction)
    assert particulars(player.match.scene, player.screen.orders.words, cast).endswith(f" the {bearing}")
