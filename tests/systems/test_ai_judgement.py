"""What docs/ai.md promises of the AIs, in positions where the better choice is plain whatever their weights."""

import pytest
from adepts import knows
from arena import ai_turn, arena, dummy, of, start
from msgspec.structs import replace

from stonegaze import Attack, Cast, Environment, Move, Objective, Sing, TurnUndead, UseItem, Weapon, Withdraw, play_out
from stonegaze.components import (
    Area,
    Blindsight,
    Damage,
    DamageReduction,
    Feat,
    Health,
    Power,
    Rider,
    Speed,
    Spell,
    Turning,
)
from stonegaze.events import OpportunityTaken

STILL = Speed(land=0)
POST = dummy(speed=STILL, attacks=())
BRUTE = dummy(attacks=(Weapon("axe", "3d6+10"),), base_attack=5)
BOW = Weapon("bow", "1d8", ranged="projectile", increment=20)


def position(*places, rows=(), walls=()):
    """Each place is a creature, its square, and "a" or "b". It is the turn of the first."""
    fight = arena(*rows, walls=walls)
    ids = [fight.spawn(creature, at=at, side=side) for creature, at, side in places]
    start(fight, *ids)
    return fight, *ids


def turn(fight):
    return ai_turn(fight, "tactical")


def away(fight, a, b):
    return fight.grid.distance(fight.position(a), fight.position(b))


def archer(*traits):
    return dummy(*traits, attacks=(BOW,), speed=STILL)


def zap(damage, kind="su", **fields):
    return Power(Spell("zap", 1, (Damage(str(damage)),), **fields), kind=kind)


@pytest.mark.parametrize("turned", [False, True])
def test_simple_bursts_a_fireball_on_the_edge_of_the_map_if_only_that_spares_its_friends(turned):
    def at(x, y):
        return (y, x) if turned else (x, y)

    friends = ((POST, at(x, 4), "a") for x in range(6, 11))
    mage = dummy(knows("fireball"), speed=STILL, attacks=())
    fight, _, foe, *_ = position((mage, at(0, 0), "a"), (POST, at(8, 3), "b"), *friends, rows=["." * 13] * 13)
    assert fight.footprint(fight.suggest("simple")).creatures == (foe,)


@pytest.mark.parametrize("ai", ["simple", "tactical"])
def test_a_cloud_goes_on_the_foes_and_not_on_a_friend(ai):
    mage = dummy(knows("stinking cloud", dc=20), speed=STILL, attacks=())
    fight, _, _, *foes = position(
        (mage, (0, 5), "a"), (BRUTE, (3, 5), "a"), (BRUTE, (14, 5), "b"), (BRUTE, (14, 6), "b")
    )
    assert list(fight.footprint(fight.suggest(ai)).creatures) == foes


@pytest.mark.parametrize("ai", ["simple", "tactical"])
def test_a_rescuer_walks_round_a_wall_that_parts_it_from_the_captive(ai):
    rows = ["......"] * 4 + ["######", "......"]
    fight, _, captive, _ = position(
        (dummy(), (0, 0), "a"), (dummy(), (3, 0), "a"), (POST, (0, 5), "b"), rows=rows, walls=[((3, 0), (3, 3))]
    )
    fight.set_objective(Objective("rescue", "a", (captive,)))
    list(play_out(fight, ai=ai, max_rounds=4))
    assert fight.winner == "a"


@pytest.mark.parametrize(("rounds", "leaves"), [(None, False), (30, False), (4, True)])
def test_it_leaves_a_fight_for_a_captive_only_when_time_runs_short(rounds, leaves):
    fight, hero, captive, _ = position((dummy(), (1, 5), "a"), (dummy(), (19, 5), "a"), (POST, (0, 5), "b"))
    fight.set_objective(Objective("rescue", "a", (captive,), rounds=rounds))
    turn(fight)
    assert (away(fight, hero, captive) < 16) == leaves


@pytest.mark.parametrize(("hide", "weapon"), [((), "needle"), ((DamageReduction(1),), "club")])
def test_it_counts_on_a_venom_wherever_the_least_wound_would_carry_it(hide, weapon):
    needle = Weapon("needle", "1", riders=(Rider(Damage("4d6")),))
    fight, *_ = position((dummy(attacks=(Weapon("club", "1d6"), needle)), (5, 5), "a"), (dummy(*hide), (6, 5), "b"))
    assert [blow.weapon for blow in of(turn(fight), Attack)] == [weapon]


@pytest.mark.parametrize(("senses", "casts"), [((), True), ((Blindsight(6),), False)])
def test_it_makes_light_only_for_one_who_needs_eyes(senses, casts):
    fight, *_ = position((dummy(knows("light"), *senses), (1, 1), "a"), (POST, (18, 10), "b"))
    fight.set_environment(Environment(light="dark"))
    assert bool(of(turn(fight), Cast)) == casts


def test_it_withdraws_where_a_move_would_draw_a_blow():
    fight, hero, brute = position((dummy(hp=30, attacks=()), (5, 5), "a"), (BRUTE, (4, 5), "b"))
    fight.set_objective(Objective("escape", "a", cells=((10, 5),)))
    action = fight.suggest("tactical")
    assert isinstance(action, Withdraw)
    assert not of(fight.do(action), OpportunityTaken)
    assert away(fight, hero, brute) > 2


@pytest.mark.parametrize(("start_x", "foe_x"), [(14, 11), (15, 18)])
def test_one_who_has_only_to_survive_backs_out_of_reach_with_the_move_that_it_has_left(start_x, foe_x):
    slow = replace(BRUTE, speed=Speed(land=3))
    fight, hero, foe = position(
        (dummy(attacks=(BOW,), hp=30), (start_x, 7), "a"), (slow, (foe_x, 7), "b"), rows=["." * 30] * 15
    )
    fight.set_objective(Objective("survive", "a", rounds=9))
    fight.do(Attack(hero, foe))
    assert [type(action) for action in turn(fight)] == [Move]
    assert away(fight, hero, foe) > 2 * 3 + 1


def test_one_who_has_only_to_survive_keeps_out_of_reach_of_a_breath():
    breather = dummy(zap("10d6", range="personal", area=Area("cone", 6)), speed=STILL, attacks=())
    fight, hero, foe = position((dummy(hp=30), (4, 5), "a"), (breather, (1, 5), "b"))
    fight.set_objective(Objective("survive", "a", rounds=9))
    turn(fight)
    assert away(fight, hero, foe) > 6


@pytest.mark.parametrize(("laggards", "stays"), [((), False), ((0,), True)])
def test_it_fights_on_while_the_slowest_of_its_side_is_far_from_the_exit(laggards, stays):
    quick = replace(archer(), speed=Speed(land=6))
    slow = replace(quick, speed=Speed(land=2))
    friends = [(slow, (x, 2), "a") for x in (38, *laggards)]
    fight, *_ = position((quick, (21, 0), "a"), (archer(), (15, 0), "b"), *friends, rows=["." * 40] * 3)
    fight.set_objective(Objective("escape", "a", cells=((39, 0), (39, 1), (39, 2))))
    assert bool(of(turn(fight), Attack)) == stays


@pytest.mark.parametrize(("damage", "kind"), [(24, Attack), (40, Cast)])
def test_it_weighs_its_magic_against_its_best_power_attack(damage, kind):
    maul = Weapon("maul", "20", grip="two-handed")
    mauler = dummy(Feat("power attack"), zap(damage), attacks=(maul,), base_attack=5, speed=STILL)
    fight, *_ = position((mauler, (5, 5), "a"), (replace(POST, ac=2), (6, 5), "b"))
    assert isinstance(fight.suggest("tactical"), kind)


def test_a_spell_goes_to_the_foe_that_matters_most_among_many():
    posts = ((POST, (4, y), "b") for y in range(3, 8))
    fight, _, brute, *_ = position((archer(zap(10)), (1, 5), "a"), (BRUTE, (5, 5), "b"), *posts)
    fight.add(brute, Health(damage=92))
    assert [cast.target for cast in of(turn(fight), Cast)] == [brute]


def test_it_uses_an_extraordinary_ability_inside_an_antimagic_field():
    fight, spitter, foe = position((archer(zap(10, "ex")), (1, 5), "a"), (POST, (5, 5), "b"))
    fight.apply(spitter, "antimagic field")
    assert [cast.target for cast in of(turn(fight), Cast)] == [foe]


@pytest.mark.parametrize(
    ("items", "used"),
    [
        (["scroll of scorching ray"], "scroll of scorching ray"),
        (["scroll of scorching ray", "wand of scorching ray"], "wand of scorching ray"),
        (["wand of scorching ray", "scroll of scorching ray"], "wand of scorching ray"),
    ],
)
def test_it_uses_a_scroll_but_would_rather_spend_a_charge_of_a_wand(items, used):
    fight, user, _ = position((replace(POST, base_attack=9), (1, 5), "a"), (replace(BRUTE, hp=30), (5, 5), "b"))
    for item in items:
        fight.give(user, item)
    names = {belonging.id: belonging.item.name for belonging in fight.inventory(user)}
    assert [names[use.item] for use in of(turn(fight), UseItem)] == [used]


@pytest.mark.parametrize(("damage", "drinks"), [(90, True), (5, False)])
def test_it_drinks_a_potion_when_about_to_fall(damage, drinks):
    fight, hero, _ = position((dummy(speed=STILL), (1, 5), "a"), (BRUTE, (5, 5), "b"))
    fight.give(hero, "potion of cure serious wounds")
    fight.add(hero, Health(damage=damage))
    assert bool(of(turn(fight), UseItem)) == drinks


def test_in_melee_it_strikes_however_feebly_rather_than_only_defend():
    weakling = dummy(attacks=(Weapon("twig", "1"),), speed=STILL)
    fight, *_ = position((weakling, (5, 5), "a"), (replace(BRUTE, ac=19), (6, 5), "b"))
    assert [type(action) for action in turn(fight)] == [Attack]


@pytest.mark.parametrize("ai", ["simple", "tactical"])
def test_a_singer_that_knows_of_no_foe_keeps_quiet(ai):
    fight, *_ = position(("harpy", (0, 0), "a"), (POST, (9, 0), "b"), rows=["...#......"])
    assert not of(ai_turn(fight, ai), Sing)


def test_simple_closes_even_on_a_foe_that_it_cannot_hurt():
    fight, hero, foe = position((dummy(), (0, 0), "a"), (replace(POST, traits=(DamageReduction(50),)), (19, 0), "b"))
    ai_turn(fight)
    assert away(fight, hero, foe) == 19 - 2 * 6


@pytest.mark.parametrize(("hit_dice", "x", "turns"), [(2, 12, True), (2, 13, False), (20, 5, False)])
def test_it_turns_only_the_undead_that_are_in_range_and_within_its_power(hit_dice, x, turns):
    undead = replace(BRUTE, creature_type="undead", racial_hit_dice=hit_dice)
    fight, *_ = position((archer(Turning(5)), (0, 5), "a"), (undead, (x, 5), "b"))
    actions = turn(fight)
    assert (bool(of(actions, TurnUndead)), bool(of(actions, Attack))) == (turns, not turns)


def test_it_hunts_one_move_at_a_time():
    fight, *_ = position((dummy(), (0, 0), "a"), (POST, (39, 2), "b"), rows=["." * 40, "#" * 39 + ".", "#" * 39 + "."])
    assert fight.route(fight.suggest("tactical")).cost == 6
