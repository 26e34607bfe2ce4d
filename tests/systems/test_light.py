"""Light and darkness, and the eyes that make the most of them."""

import json
from fractions import Fraction

import pytest
from arena import arena, dummy, next_turn_of, of, rules_in, start

from stonegaze import (
    Attack,
    Cast,
    Drop,
    Encounter,
    EndTurn,
    Grid,
    IllegalActionError,
    Move,
    PickUp,
    Run,
    Stow,
    UseItem,
    Wear,
    defer,
)
from stonegaze.components import (
    Abilities,
    Blindsight,
    Concealed,
    Damage,
    Darkness,
    Darkvision,
    Environment,
    Eyes,
    Feat,
    Gaze,
    Invisible,
    Item,
    LightSource,
    LowLightVision,
    Position,
    Power,
    SeeInvisible,
    Speed,
    Spell,
    Weapon,
)
from stonegaze.engine.geometry import Light
from stonegaze.events import AttackRolled, GazeDodged, SaveRolled, SpellCast
from stonegaze.formats.maps import read_map

BOW = Weapon("bow", "1d6", ranged="projectile", increment=60)
TORCH, ELF, OWL, DWARF = LightSource(), LowLightVision(), LowLightVision(superior=True), Darkvision(12)
GAZE = Gaze(Damage("1"))
LONG = "." * 52


def night(*rows, hero=(), foe=(), x=4, light="dark", size="medium", grid=None, **options):
    """The hero's turn, in a corridor. Nobody has heard anybody."""
    fight = Encounter(grid, seed=1) if grid else arena(*(rows or [LONG]), **options)
    fight.set_environment(Environment(light=light))
    deaf = {"abilities": Abilities(dex=14), "skills": {"listen": -99, "spot": -99}}
    first = fight.spawn(dummy(*hero, attacks=(BOW,), **deaf), at=(0, 0), side="heroes")
    second = fight.spawn(dummy(*foe, name="Foe", size=size, **deaf), at=(x, 0), side="monsters")
    start(fight)
    return fight, first, second


def shot(fight, hero, foe):
    return of(fight.do(Attack(hero, at=fight.position(foe))), AttackRolled)[-1]  # after any that it provoked


def miss_chance(*rows, **options):
    return shot(*night(*rows, **options)).miss_chance


def strip(fight, side="heroes"):
    """The first row as the side makes it out: Bright, Shadowy, Grey or nothing."""
    looks = fight.lighting(side)
    return "".join(looks.get((x, 0), " ")[0] for x in range(fight.grid.width)).rstrip()


@pytest.mark.rule("d20.light-levels")
@pytest.mark.parametrize(("light", "percent"), [("bright", 0), ("shadowy", 20), ("moonlight", 20), ("dark", 50)])
def test_shadows_conceal_and_darkness_hides(light, percent):
    fight, hero, foe = night(light=light)
    assert fight.awareness(hero, foe) == ("unaware" if light == "dark" else "seen")
    assert shot(fight, hero, foe).miss_chance == percent


def test_from_the_dark_one_sees_into_the_light_and_is_not_seen():
    fight, hero, foe = night(foe=[TORCH], x=9)
    assert (fight.awareness(hero, foe), fight.awareness(foe, hero)) == ("seen", "unaware")
    assert strip(fight) == "gssssbbbbbbbbbssss"
    assert shot(fight, hero, foe).miss_chance == 0


@pytest.mark.rule("d20.light-levels")
@pytest.mark.parametrize(
    ("hero", "foe", "ac"),
    [
        ([], [], 8),
        ([], [TORCH], 10),
        ([], [Darkvision(8)], 10),
        ([], [Feat("blind-fight")], 8),
    ],
)
def test_an_unseen_archer_denies_dex_and_a_target_in_darkness_is_as_if_blinded(hero, foe, ac):
    assert shot(*night(hero=[DWARF, *hero], foe=foe, x=9)).ac.value == ac


def test_a_target_in_darkness_keeps_its_guard_against_an_archer_that_it_sees():
    assert shot(*night(hero=[DWARF], foe=[Darkvision(9)], x=9)).ac.value == 12
    assert shot(*night(hero=[DWARF, LightSource(0, 1)], x=9)).ac.value == 12


@pytest.mark.parametrize(("hero", "ac"), [([], 8), ([Feat("blind-fight")], 12)])
def test_blind_fight_keeps_ones_guard_against_a_blow_from_the_dark(hero, ac):
    fight, first, foe = night(hero=hero, foe=[DWARF], x=1)
    next_turn_of(fight, foe)
    assert shot(fight, foe, first).ac.value == ac


def test_invisibility_adds_nothing_against_a_target_that_darkness_already_blinds():
    plain, unseen = (shot(*night(hero=[DWARF, *more])) for more in ([], [Invisible()]))
    assert plain.ac.value - plain.bonus.value == unseen.ac.value - unseen.bonus.value == 6


@pytest.mark.rule("d20.light-sources")
@pytest.mark.parametrize(
    ("name", "bright", "shadowy"),
    [
        ("candle", -1, 1),
        ("lamp", 3, 6),
        ("torch", 4, 8),
        ("hooded lantern", 6, 12),
        ("sunrod", 6, 12),
        ("light", 4, 8),
        ("daylight", 12, 24),
    ],
)
def test_each_light_reaches_as_far_as_the_table_says(name, bright, shadowy):
    fight, hero, foe = night(x=shadowy)
    _ = fight.apply(hero, name) if name.endswith("light") else fight.give(hero, name, "worn")
    assert strip(fight) == "b" * (bright + 1) + "s" * (shadowy - bright)
    assert (fight.awareness(hero, foe), shot(fight, hero, foe).miss_chance) == ("seen", 20)
    fight.add(foe, Position(shadowy + 1, 0))
    assert fight.awareness(hero, foe) != "seen"


def test_light_counts_diagonals_as_a_walk_does_and_two_dim_lights_make_no_bright_one():
    fight, _, _ = night(*["." * 12] * 9, hero=[TORCH, TORCH])
    assert [fight.lighting("heroes").get((n, n)) for n in (3, 4, 5, 6)] == ["bright", "shadowy", "shadowy", None]


@pytest.mark.rule("low-light.moonlight")
@pytest.mark.parametrize("eyes", [ELF, OWL])
def test_low_light_vision_makes_day_of_moonlight_and_nothing_of_darkness(eyes):
    assert [miss_chance(hero=[eyes], light=light, x=40) for light in ("moonlight", "shadowy", "dark")] == [0, 20, 50]


@pytest.mark.rule("darkvision.sees-in-dark", "darkvision.no-color")
def test_darkvision_sees_in_grey_to_its_range():
    assert strip(night(hero=[Darkvision(6), DWARF])[0]) == "g" * 13
    assert [miss_chance(hero=[DWARF], x=x) for x in (12, 13)] == [0, 50]
    assert [miss_chance(hero=[DWARF], x=x, light="shadowy") for x in (12, 13)] == [0, 20]


@pytest.mark.rule("darkvision.reveals-nothing-more")
def test_darkvision_shows_neither_the_invisible_nor_what_a_blur_hides():
    assert [miss_chance(hero=[DWARF], foe=[veil]) for veil in (Invisible(), Concealed())] == [50, 20]
    assert miss_chance(hero=[DWARF, SeeInvisible()], foe=[Invisible()]) == 0


@pytest.mark.rule("d20.fog")
def test_darkvision_is_no_help_in_fog():
    assert [miss_chance(row, hero=[DWARF]) for row in ("....f", "..f..")] == [20, 50]


@pytest.mark.rule("invisibility.light-still-shines")
def test_an_invisible_torch_lights_all_but_its_bearer():
    fight, hero, foe = night(x=20)
    bearer = fight.spawn(dummy(Invisible(), TORCH), at=(24, 0), side="monsters")
    assert (fight.awareness(hero, foe), fight.awareness(hero, bearer)) == ("seen", "unaware")
    assert shot(fight, hero, foe).miss_chance == 0


def test_a_carried_light_shows_and_loses_others_as_it_goes():
    fight, hero, foe = night(LONG, LONG, x=30)
    bearer = fight.spawn(dummy(TORCH), at=(21, 1), side="others")
    next_turn_of(fight, bearer)
    for x, seen in ((22, True), (21, False)):
        assert (fight.awareness(hero, foe) == "seen") != seen
        fight.do(Move(bearer, to=(x, 1)))
        assert (fight.awareness(hero, foe) == "seen") == seen


def test_a_torch_shines_worn_or_dropped_and_not_from_a_pack():
    fight, hero, foe = night(x=8)
    fight.give(hero, "torch")
    assert fight.awareness(hero, foe) == "unaware"
    for kind, seen in ((Wear, True), (Stow, False), (Drop, True), (PickUp, False)):
        fight.do(kind(hero, "torch"))
        assert (fight.awareness(hero, foe) == "seen") == seen
        next_turn_of(fight, hero)


def test_a_dropped_torch_stays_where_it_fell_even_in_a_save():
    fight, hero, foe = night(x=9)
    fight.give(hero, "torch", "worn")
    fight.do(Drop(hero, "torch"))
    fight.do(Move(hero, to=(3, 0)))
    for copy in (fight, Encounter.loads(fight.dumps())):
        assert (strip(copy), copy.awareness(hero, foe), copy.awareness(foe, hero)) == ("bbbbbssss", "unaware", "seen")


def test_a_light_leaves_with_its_bearer():
    fight, hero, foe = night(x=30)
    bearer = fight.spawn(dummy(TORCH), at=(22, 0), side="others")
    assert fight.awareness(hero, foe) == "seen"
    fight.despawn(bearer)
    assert fight.awareness(hero, foe) == "located"


def test_the_dark_returns_when_a_spell_ends_or_night_falls():
    fight, hero, foe = night()
    fight.apply(hero, "light", rounds=2)
    for seen in (True, False):
        next_turn_of(fight, hero)
        assert (fight.awareness(hero, foe) == "seen") == seen
    for light, level in (("moonlight", "seen"), ("dark", "located")):
        fight.set_environment(Environment(light=light))
        assert fight.awareness(hero, foe) == level


@pytest.mark.parametrize(("screen", "lit"), [("#", False), ("+", False), ("g", True), ("p", True), ("f", True)])
def test_only_what_is_opaque_casts_a_shadow(screen, lit):
    fight, hero, foe = night(".....", f"####{screen}", "####.", "####.")
    fight.spawn(dummy(TORCH), at=(4, 3), side="others")
    assert (fight.awareness(hero, foe) == "seen") == lit
    if screen == "+":
        fight.edit_map(doors={0: True})
        assert fight.awareness(hero, foe) == "seen"


@pytest.mark.parametrize("row", ["..#..", "..+.."])
def test_a_wall_is_lit_from_the_front_and_does_not_betray_a_torch_behind_it(row):
    assert [strip(night(row, foe=foe)[0]) for foe in ([], [TORCH])] == ["g", "g"]
    assert strip(night(row, hero=[TORCH])[0]) == "bbb"


def test_a_torch_under_the_ground_lights_nothing():
    fight, hero, foe = night("sssssss")
    bearer = fight.spawn(dummy(TORCH, speed=Speed(burrow=4)), at=(6, 0), side="heroes")
    fight.add(bearer, Position(6, 0, -1))
    assert (strip(fight), fight.awareness(hero, foe)) == ("g     g", "located")


def test_a_large_creature_shows_by_its_best_lit_square():
    fight, hero, foe = night(LONG, LONG, size="large", x=20)
    fight.spawn(dummy(TORCH), at=(25, 0), side="others")
    assert shot(fight, hero, foe).miss_chance == 0


@pytest.mark.parametrize(("eyes", "row"), [([], "g     ssbbbbbss"), ([ELF], "g ssssbbbbbbbbbssss")])
def test_a_maps_lamp_is_bright_to_its_radius_and_shadowy_to_twice_that(eyes, row):
    fight, hero, foe = night(grid=Grid([LONG], lights=[Light((10.5, 0.5), 2)]), hero=eyes, x=8)
    assert (strip(fight), shot(fight, hero, foe).miss_chance) == (row, 0)


def test_the_lamps_of_a_universal_vtt_file_shine_up_to_its_walls(tmp_path):
    export = {
        "format": 0.3,
        "resolution": {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 16, "y": 2}, "pixels_per_grid": 64},
        "line_of_sight": [[{"x": 12, "y": 0}, {"x": 12, "y": 2}]],
        "lights": [{"position": {"x": 9.5, "y": 0.5}, "range": 2}, {"position": {"x": 16, "y": 2}, "range": 9999}],
    }
    (tmp_path / "crypt.dd2vtt").write_text(json.dumps(export))
    fight, hero, foe = night(grid=read_map(tmp_path / "crypt.dd2vtt"), x=5)
    assert (strip(fight), shot(fight, hero, foe).miss_chance) == ("g    ssbbbbb", 20)


def test_a_side_pools_what_its_waking_members_make_out_and_asking_changes_nothing():
    fight, hero, _ = night(hero=[LightSource(1, 2)])
    scout = fight.spawn(dummy(Darkvision(2)), at=(6, 0), side="heroes")
    saved = fight.dumps()
    assert (strip(fight), fight.dumps()) == ("bbs ggggg", saved)
    fight.apply(scout, "asleep")
    assert strip(fight) == "bbs   g"
    fight.apply(hero, "blinded")
    assert strip(fight) == "g     g"


def test_fog_ends_the_view_and_blindsight_goes_on_in_grey():
    assert strip(night("..f....", light="bright")[0]) == "bbb"
    assert strip(night("..f....", light="bright", hero=[Blindsight(5)])[0]) == "bbbggg"


@pytest.mark.parametrize(
    ("light", "hero", "percent"),
    [("bright", [], 20), ("bright", [DWARF], 20), ("dark", [TORCH], 20), ("dark", [DWARF], 20), ("dark", [], 50)],
)
def test_the_darkness_spell_conceals_from_every_eye_and_lights_nothing(light, hero, percent):
    fight, first, foe = night(light=light, hero=hero)
    fight.apply(foe, "darkness")
    assert shot(fight, first, foe).miss_chance == percent


def test_magical_darkness_has_a_radius_stops_at_walls_and_can_be_dropped():
    assert strip(night(light="bright", foe=[Darkness()], x=6)[0])[:12] == "bbsssssssssb"
    assert strip(night("..g..", light="bright", foe=[Darkness()])[0]) == "bbsss"
    fight, hero, foe = night(light="bright", x=2)
    fight.give(hero, Item("black stone", grants=(Darkness(2, total=True),)))
    fight.do(Drop(hero, "black stone"))
    assert fight.awareness(hero, foe) == "located"


def test_total_darkness_blinds_darkvision_both_ways_unless_one_sticks_out_of_it():
    fight, hero, foe = night(LONG, LONG, light="bright", hero=[DWARF], foe=[DWARF, Darkness(2, total=True)], x=9)
    assert (fight.awareness(hero, foe), fight.awareness(foe, hero), strip(fight, "monsters").strip()) == (
        "unaware",
        "unaware",
        "g",
    )
    giant = fight.spawn(dummy(size="large"), at=(11, 0), side="heroes")
    far = fight.spawn(dummy(), at=(20, 0), side="monsters")
    assert fight.awareness(giant, far) == fight.awareness(far, giant) == "seen"


def test_a_spell_cannot_pick_a_target_in_the_dark():
    fight, hero, foe = night(hero=[Power(Spell("dart", 1, (Damage("1"),)))])
    assert fight.refusal(Cast(hero, "dart", foe))
    fight.add(foe, LightSource(0, 1))
    assert fight.refusal(Cast(hero, "dart", foe)) is None


def read(light, *traits, blinded=False):
    fight, hero, _ = night(light=light, hero=traits, x=30)
    fight.give(hero, "scroll of light")
    if blinded:
        fight.apply(hero, "blinded")
    try:
        events = fight.do(UseItem(hero, "scroll of light", hero))
    except IllegalActionError as error:
        return error.rule
    assert of(events, SpellCast)
    return "read by a glimmer" if "low-light.color-and-reading" in rules_in(events) else "read"


@pytest.mark.rule("low-light.color-and-reading", "d20.light-levels")
def test_a_candle_is_enough_to_read_a_scroll_only_with_low_light_vision():
    candle = LightSource(0, 1)
    assert read("dark", candle, ELF) == read("dark", candle, OWL) == "read by a glimmer"
    assert read("dark", candle) == read("dark", ELF) == read("moonlight") == "d20.light-levels"
    assert read("dark", TORCH) == read("dark", DWARF) == read("bright") == "read"


@pytest.mark.rule("condition.blinded-skills", "blindsight.no-color-or-reading")
def test_neither_the_blind_nor_blindsight_can_read():
    assert read("bright", blinded=True) == "condition.blinded-skills"
    assert read("dark", Blindsight()) == "blindsight.no-color-or-reading"


def stared_at(stance="open", **options):
    """The gazer's turn, 5 squares from the hero."""
    fight, hero, gazer = night(x=5, **options)
    next_turn_of(fight, gazer)
    fight.add(gazer, GAZE)
    fight.add(hero, Eyes(stance))
    return fight, hero, gazer


@pytest.mark.rule("gaze.darkvision-exposes", "gaze.must-see-gazer")
def test_in_the_dark_a_gaze_reaches_only_those_whose_darkvision_reaches_it():
    for eyes, saves in ((DWARF, 1), (Darkvision(5), 1), (Darkvision(4), 0), (ELF, 0)):
        fight, _, gazer = stared_at(hero=[eyes])
        events = fight.do(EndTurn(gazer))
        assert (len(of(events, SaveRolled)), of(events, GazeDodged)) == (saves, [])
        assert ("gaze.darkvision-exposes" in rules_in(events)) == bool(saves)


@pytest.mark.parametrize(
    ("options", "percent"),
    [
        ({"light": "shadowy"}, 80),
        ({"light": "shadowy", "stance": "averted"}, 40),
        ({"light": "shadowy", "hero": [DWARF]}, 100),
        ({"light": "moonlight", "hero": [ELF]}, 100),
        ({"hero": [TORCH]}, 80),
        ({"foe": [TORCH]}, 100),
        ({"gaze_total_concealment": "fifty-percent"}, 50),
        ({"gaze_total_concealment": "fifty-percent", "stance": "averted"}, 25),
        ({"gaze_total_concealment": "fifty-percent", "stance": "shut"}, 0),
    ],
)
def test_poor_light_spares_a_save_as_often_as_it_would_spoil_a_blow(options, percent):
    fight, _, gazer = stared_at(**options)
    assert fight.odds(EndTurn(gazer)).expected_events(SaveRolled) == Fraction(percent, 100)


@pytest.mark.parametrize(("switch", "asked"), [("blocks", False), ("fifty-percent", True)])
def test_one_may_look_away_from_a_known_gazer_in_the_dark_if_its_gaze_carries(switch, asked):
    fight, _, gazer = stared_at(light="bright", gaze_total_concealment=switch)
    fight.set_environment(Environment(light="dark"))
    fight.policies["heroes"] = defer
    fight.do(EndTurn(gazer))
    assert (fight.pending is not None) == asked


@pytest.mark.parametrize(
    ("row", "light", "hero", "cost"),
    [
        ("....", "shadowy", [], 3),
        ("....", "dark", [], 6),
        ("....", "dark", [ELF], 6),
        ("....", "dark", [TORCH], 3),
        ("....", "dark", [DWARF], 3),
        ("....", "dark", [Blindsight()], 3),
        ("....", "bright", [Darkness()], 3),
        (".~..", "dark", [], 8),
        (".ff.", "bright", [], 5),
        (".ff.", "dark", [DWARF], 5),
        ("ffff", "dark", [], 6),
    ],
)
def test_a_square_of_fog_or_darkness_costs_double(row, light, hero, cost):
    fight, first, _ = night(row + LONG, light=light, hero=hero, x=40)
    assert fight.reachable(first)[3, 0] == cost


@pytest.mark.rule("d20.difficult-terrain")
def test_one_walks_at_full_pace_to_the_edge_of_a_light_and_cannot_run_past_it():
    for eyes, cost in (([], 8), ([ELF], 6)):
        fight, hero, _ = night(grid=Grid([LONG], lights=[Light((0.5, 0.5), 2)]), hero=eyes, x=40)
        assert fight.reachable(hero)[6, 0] == cost
        with pytest.raises(IllegalActionError) as caught:
            fight.do(Run(hero, to=(12, 0)))
        assert caught.value.rule == "d20.difficult-terrain"


def test_total_magical_darkness_slows_even_darkvision():
    fight, hero, _ = night(light="bright", hero=[DWARF], foe=[Darkness(4, total=True)], x=7)
    assert fight.reachable(hero)[4, 0] == 6


@pytest.mark.parametrize(("width", "height"), [(14, 14), (14, 1), (1, 14)])
def test_a_friends_torch_makes_the_going_easy_as_far_as_it_shines(width, height):
    fight = arena(*["." * width] * height)
    fight.set_environment(Environment(light="dark"))
    dx, dy = (1, 0) if width > 1 else (0, 1)
    fight.spawn(dummy(TORCH), at=(0, 0), side="heroes")
    walker = fight.spawn(dummy(), at=(dx, dy), side="heroes")
    start(fight, walker, 1)
    assert [fight.reachable(walker)[n * dx, n * dy] for n in (2, 8, 9, 10)] == [1, 7, 9, 11]
