from fractions import Fraction

import pytest
from arena import arena, dummy, next_turn_of, of, only, rules_in, start
from readings import refused_under

from stonegaze import AimGaze, Attack, Cast, Drop, EndTurn, Move, OpenDoor, PickUp, ShiftPlane
from stonegaze.components import (
    Aim,
    Area,
    Damage,
    Ethereal,
    EtherealJaunt,
    Gaze,
    Invisible,
    Position,
    Power,
    SeeInvisible,
    Speed,
    Spell,
    Weapon,
)
from stonegaze.events import ActionBegun, AttackRolled, Fell, GazeHarmless, OpportunityTaken, PlatePressed, SaveRolled

GHOSTLY, SEER, JAUNT = Ethereal(), SeeInvisible(), EtherealJaunt()
GAZE = Gaze(Damage("1"))
SPELLS = tuple(
    Power(spell, kind="su")
    for spell in (
        Spell("missile", 1, (Damage("4", "force"),), descriptors=("force",)),
        Spell("ward", 1, (Damage("4"),), "abjuration"),
        Spell("flame", 1, (Damage("4", "fire"),)),
        Spell("fireball", 1, (Damage("4", "fire"),), range="personal", area=Area("aura", 4), affects="others"),
        Spell("shockwave", 1, (Damage("4"),), range="personal", area=Area("aura", 4), descriptors=("force",)),
    )
)


def pair(first, second, *rows, x=1, **options):
    """Two foes with these traits, on the first one's turn."""
    fight = arena(*rows, **options)
    one = fight.spawn(dummy(*first, name="One"), at=(0, 0), side="first")
    two = fight.spawn(dummy(*second, name="Two"), at=(x, 0), side="second")
    start(fight)
    return fight, one, two


def harm(fight, action, victim):
    before = fight.sheet(victim)["hp"]
    fight.do(action)
    return before - fight.sheet(victim)["hp"]


@pytest.mark.rule("ethereal.other-plane", "ethereal.imperceptible")
def test_a_creature_that_leaves_for_the_ethereal_plane_is_gone_and_its_square_is_free():
    fight, spider, hero = pair([JAUNT], [])
    fight.do(ShiftPlane(spider))
    assert "ethereal" in fight.sheet(spider)["conditions"]
    assert fight.awareness(hero, spider) == "unaware"
    next_turn_of(fight, hero)
    assert only(fight.do(Attack(hero, at=(0, 0))), AttackRolled).target is None
    assert not of(fight.do(Move(hero, to=(0, 0))), OpportunityTaken)
    assert fight.position(hero) == fight.position(spider)
    next_turn_of(fight, spider)
    assert refused_under(fight, ShiftPlane(spider)) == "d20.occupied-squares"
    assert "ethereal" in fight.sheet(spider)["conditions"]


@pytest.mark.rule("ethereal.other-plane")
def test_coming_back_is_free_leaving_is_a_move_and_onlookers_see_both():
    fight, spider, hero = pair([JAUNT, GHOSTLY], [])
    assert ShiftPlane(spider) in fight.legal()
    events = fight.do(ShiftPlane(spider))
    assert fight.awareness(hero, spider) == "seen"
    events += fight.do(Attack(spider, hero)) + fight.do(ShiftPlane(spider))
    told = of([entry.event for entry in fight.log_entries(events, side="second")], ActionBegun)
    assert [(event.action, event.cost) for event in told] == [("shift-plane", "free"), ("shift-plane", "move")]
    next_turn_of(fight, hero)
    assert refused_under(fight, ShiftPlane(hero)) == "ethereal.other-plane"


@pytest.mark.rule("ethereal.revealed-by-magic", "ethereal.material-attacks-fail")
def test_see_invisibility_shows_it_but_no_blow_or_common_spell_lands():
    fight, hero, ghost = pair(SPELLS, [GHOSTLY])
    fight.apply(hero, "see invisibility")
    assert fight.awareness(hero, ghost) == "seen"
    for action in (Attack(hero, ghost), Cast(hero, "flame", ghost)):
        assert refused_under(fight, action) == "ethereal.material-attacks-fail"
    assert fight.odds(Attack(hero, at=(1, 0))).expected_damage(ghost) == 0
    assert harm(fight, Cast(hero, "fireball"), ghost) == 0


@pytest.mark.rule("ethereal.force-crosses")
def test_a_force_missile_needs_a_caster_who_sees_and_a_force_area_does_not():
    fight, hero, ghost = pair(SPELLS, [GHOSTLY])
    assert fight.refusal(Cast(hero, "missile", ghost))
    assert harm(fight, Cast(hero, "shockwave"), ghost) == 4
    next_turn_of(fight, hero)
    fight.add(hero, SEER)
    assert harm(fight, Cast(hero, "missile", ghost), ghost) == 4


@pytest.mark.rule("ethereal.abjuration-crosses")
def test_an_abjuration_reaches_the_ethereal_plane():
    fight, hero, ghost = pair([*SPELLS, SEER], [GHOSTLY])
    assert harm(fight, Cast(hero, "ward", ghost), ghost) == 4


@pytest.mark.rule("ethereal.cannot-affect-material")
def test_nothing_that_it_does_reaches_the_material_plane():
    fight, ghost, hero = pair([*SPELLS, GHOSTLY, GAZE], [SEER])
    for action in (Attack(ghost, hero), Cast(ghost, "missile", hero), Cast(ghost, "ward", hero)):
        assert refused_under(fight, action) == "ethereal.cannot-affect-material"
    assert fight.odds(AimGaze(ghost, hero)).expected_events(SaveRolled) == 0
    assert harm(fight, Cast(ghost, "shockwave"), hero) == 0
    assert only(fight.do(EndTurn(ghost)), GazeHarmless).rule == "ethereal.cannot-affect-material"


@pytest.mark.rule("ethereal.cannot-affect-material")
def test_it_cannot_open_a_door_or_pick_anything_up():
    fight, ghost, _ = pair([], [], ".+...", ".....", x=4)
    fight.give(ghost, "dagger", "wielded")
    fight.do(Drop(ghost, "dagger"))
    fight.add(ghost, GHOSTLY)
    for action in (OpenDoor(ghost, 0), PickUp(ghost, "dagger")):
        assert refused_under(fight, action) == "ethereal.cannot-affect-material"


def test_it_neither_flanks_nor_gives_cover():
    fight = arena()
    pike = Weapon("pike", "1", qualities=("reach",))
    hero = fight.spawn(dummy(attacks=(pike,)), at=(0, 0), side="heroes")
    foe = fight.spawn(dummy(), at=(2, 0), side="monsters")
    for x in (1, 3):
        fight.spawn(dummy(GHOSTLY), at=(x, 0), side="heroes")
    start(fight)
    blow = only(fight.do(Attack(hero, foe)), AttackRolled)
    assert (blow.bonus.value, blow.ac.value) == (0, 10)


@pytest.mark.rule("ethereal.ethereal-to-ethereal")
def test_two_ethereal_creatures_see_strike_block_and_gaze_at_each_other():
    fight, one, two = pair([GHOSTLY, GAZE], [GHOSTLY])
    assert fight.odds(Attack(one, two)).expected_events(AttackRolled, "hit", "critical") == Fraction(11, 20)
    fight.force_dice(10, 6)
    assert harm(fight, Attack(one, two), two) == 6
    assert refused_under(fight, Move(one, to=(1, 0))) == "d20.occupied-squares"
    assert fight.odds(EndTurn(one)).expected_events(SaveRolled) == 1
    fight.add(two, Position(19, 0))
    assert fight.awareness(one, two) == "seen"


@pytest.mark.rule("ethereal.perceives-material")
def test_it_sees_twelve_squares_into_the_material_plane_and_not_through_walls():
    for row, level in (("." * 13, "seen"), ("." * 14, "unaware"), (".#.", "unaware"), (".g.", "seen")):
        fight, ghost, hero = pair([GHOSTLY], [], row, x=len(row) - 1)
        assert fight.awareness(ghost, hero) == level, row


@pytest.mark.rule("gaze.reaches-ethereal", "ethereal.blind-inside-solids")
def test_a_material_gaze_reaches_it_in_the_open_but_it_sees_nothing_inside_a_solid():
    for cell, saves in ((".", 1), ("p", 1), ("#", 0), ("g", 0), ("+", 0)):
        fight, gazer, ghost = pair([GAZE], [GHOSTLY], f"....{cell}", x=4)
        assert len(of(fight.do(EndTurn(gazer)), SaveRolled)) == saves, cell
        assert (fight.awareness(ghost, gazer) == "seen") == bool(saves)


@pytest.mark.parametrize("watcher", [SEER, GHOSTLY])
def test_nobody_sees_it_inside_a_wall(watcher):
    for cell, level in (("#", "unaware"), ("g", "seen")):
        fight, hero, ghost = pair([watcher], [GHOSTLY], f"..{cell}", x=2)
        assert fight.awareness(hero, ghost) == level


@pytest.mark.rule("ethereal.free-movement")
def test_it_moves_through_walls_rubble_and_bodies_at_full_speed():
    fight, ghost, _ = pair([GHOSTLY], [], "..#g~p.", walls=[((1, 0), (1, 1), "wall")])
    events = fight.do(Move(ghost, to=(6, 0)))
    assert (fight.position(ghost), only(events, ActionBegun).cost) == ((6, 0), "move")
    assert not of(events, OpportunityTaken)


@pytest.mark.parametrize(("row", "walls"), [(".F...", ()), (".....", [((2, 0), (2, 1), "force")])])
def test_a_wall_of_force_stops_it(row, walls):
    fight, ghost, _ = pair([GHOSTLY], [], row, x=4, walls=walls)
    assert fight.refusal(Move(ghost, to=(2, 0)))
    assert fight.refusal(Move(ghost, path=((1, 0), (2, 0))))


@pytest.mark.rule("ethereal.no-falling")
def test_it_rises_and_stays_aloft_with_no_floor():
    fight, ghost, _ = pair([GHOSTLY], [], x=9)
    fight.do(Move(ghost, to=(0, 0, 5)))
    next_turn_of(fight, ghost)
    assert fight.position(ghost) == (0, 0, 5)
    assert harm(fight, Move(ghost, to=(1, 0)), ghost) == 0
    assert fight.position(ghost) == (1, 0)


def test_it_cannot_come_back_inside_a_wall_or_without_wings_in_midair():
    fight, spider, _ = pair([JAUNT, GHOSTLY], [], ".#...", x=4)
    fight.do(Move(spider, to=(1, 0)))
    assert refused_under(fight, ShiftPlane(spider)) == "d20.space-and-reach"
    fight.do(Move(spider, to=(2, 0, 2)))
    assert refused_under(fight, ShiftPlane(spider)) == "d20.speed"
    fight.add(spider, Speed(fly=4))
    fight.do(ShiftPlane(spider))
    assert "ethereal" not in fight.sheet(spider)["conditions"]


@pytest.mark.rule("ethereal.force-crosses", "ethereal.material-attacks-fail")
def test_a_blade_of_force_reaches_it_and_a_casterless_fireball_does_not():
    fight = arena()
    blade = Weapon("blade of force", "4", qualities=("force",))
    seer = fight.spawn(dummy(SeeInvisible(), attacks=(blade,)), at=(0, 0), side="a")
    spirit = fight.spawn(dummy(Ethereal()), at=(1, 0), side="b")
    start(fight)
    fight.force_dice(15)
    fight.do(Attack(seer, spirit))
    fight.apply(None, "fireball", aim=Aim(at=(5, 1)))
    assert fight.sheet(spirit)["hp"] == 96


def test_returning_onto_someone_unnoticed_is_not_refused():
    fight = arena()
    spider = fight.spawn("phase spider", at=(0, 0), side="a")
    fight.add(spider, Ethereal())
    fight.spawn(dummy(Invisible()), at=(1, 1), side="b")
    start(fight)
    assert fight.refusal(ShiftPlane(spider)) is None


@pytest.mark.rule("ethereal.liquids", "ethereal.no-falling")
def test_water_is_air_to_it_and_it_neither_falls_nor_presses_a_plate():
    fight, ghost, _ = pair([GHOSTLY], [], ".www^c....", x=9)
    assert fight.reachable(ghost)[5, 0] == 5
    events = fight.do(Move(ghost, (5, 0))) + fight.apply(ghost, "paralyzed")
    assert (fight.position(ghost), of(events, Fell), of(events, PlatePressed)) == ((5, 0), [], [])
    assert only(fight.remove(ghost, Ethereal), Fell).squares == 4


def test_it_sinks_into_the_ground_and_cannot_come_back_there():
    fight, ghost, _ = pair([GHOSTLY, JAUNT], [], x=5)
    fight.do(Move(ghost, (1, 0, -2)))
    assert refused_under(fight, ShiftPlane(ghost)) == "d20.space-and-reach"


def test_slow_wings_do_not_slow_it():
    fight, ghost, _ = pair([GHOSTLY], [], x=5)
    fight.add(ghost, Speed(6, fly=2))
    fight.do(Move(ghost, (0, 0, 12)))
    assert fight.position(ghost) == (0, 0, 12)


@pytest.mark.rule("ethereal.ethereal-to-ethereal", "d20.total-cover")
def test_glass_gives_no_cover_between_ethereal_creatures_and_force_gives_total_cover():
    fight, one, two = pair([GHOSTLY], [GHOSTLY], "..", walls=[((1, 0), (1, 1), "glass")])
    assert only(fight.do(Attack(one, two)), AttackRolled).ac.value == 10
    for traits, kind in [([GHOSTLY], "force"), ([], "glass")]:
        fight, one, two = pair(traits, traits, "..", walls=[((1, 0), (1, 1), kind)])
        assert refused_under(fight, Attack(one, two)) == "d20.total-cover"


@pytest.mark.parametrize(("inside", "thrust_to"), [((3, 0), (2, 0)), ((0, 0), (1, 0))])
def test_it_is_thrust_out_of_rock_or_of_a_creature_when_it_turns_solid(inside, thrust_to):
    fight = arena("...###")
    fight.spawn(dummy(), at=(0, 0), side="a")
    spirit = fight.spawn(dummy(Ethereal()), at=inside, side="b")
    fight.remove(spirit, Ethereal)
    assert fight.position(spirit) == thrust_to


@pytest.mark.parametrize(("height", "then"), [(2, 2), (0, 0), (-2, 0)])
def test_one_that_turns_solid_in_a_wall_is_put_out_at_its_height_but_never_underground(height, then):
    fight = arena("#.")
    bird = fight.spawn(dummy(GHOSTLY, speed=Speed(fly=6)), at=(0, 0, height), side="a")
    fight.remove(bird, Ethereal)
    assert fight.get(bird, Position) == Position(1, 0, then)


@pytest.mark.parametrize(("row", "cited"), [(".w...", True), ("...w.", False), (".....", False)])
def test_liquids_are_cited_only_on_a_way_through_them(row, cited):
    fight, ghost, _ = pair([GHOSTLY], [], row, x=4)
    assert ("ethereal.liquids" in rules_in(fight.do(Move(ghost, (2, 0))))) == cited


def test_a_side_is_offered_no_blow_at_an_ethereal_foe_that_it_has_only_located():
    fight, seer, ghost = pair([SEER], [GHOSTLY])
    fight.apply(seer, "blinded")
    assert fight.awareness(seer, ghost) == "located"
    assert fight.refusal(Attack(seer, ghost)).rule == fight.refusal(Attack(seer, ghost), side="first").rule


@pytest.mark.parametrize("side", [(0, 1), (2, 1), (1, 0), (1, 2)])
def test_one_that_turns_solid_in_a_wall_is_put_out_by_a_side_before_a_corner(side):
    free = {side, (0, 0), (0, 2), (2, 0), (2, 2)}
    fight = arena(*("".join("." if (x, y) in free else "#" for x in range(3)) for y in range(3)))
    ghost = fight.spawn(dummy(GHOSTLY), at=(1, 1), side="a")
    fight.remove(ghost, Ethereal)
    assert fight.position(ghost) == side
