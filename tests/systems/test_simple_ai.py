from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from arena import CLUB, ai_turn, arena, dummy, start

from stonegaze import (
    Attack,
    EndTurn,
    FullAttack,
    Grope,
    IllegalActionError,
    InvalidValueError,
    Listen,
    Manifest,
    Move,
    OpenDoor,
    ShiftPlane,
    Sniff,
    Speak,
    StandUp,
    Track,
    UseItem,
    Wear,
    Wield,
    bestiary,
    play_out,
    stage,
)
from stonegaze.components import (
    Damage,
    DamageReduction,
    Environment,
    Ethereal,
    EtherealJaunt,
    Health,
    Invisible,
    Item,
    Modifier,
    Position,
    Scent,
    Speed,
    Spell,
    Weapon,
    Wind,
)

POST = dummy(hp=1, speed=Speed(land=0), attacks=())
ROOMS = (
    "......##......##.....",
    "..~~..##..#...+......",
    "..............##..g..",
    "......##......##.....",
    "......##..~...##.....",
    "###+##############.##",
    "###.##############.##",
    ".....................",
    ".....~....f..........",
    ".....................",
)
PARTITIONS = [((8, 7), (8, 8)), ((8, 8), (8, 9), "door"), ((8, 9), (8, 10)), ((14, 7), (14, 9), "glass")]
WILDS = (
    "..ss....#..ww...",
    "..ss.cc.+..ww.^.",
    ".....cc.#.....F.",
    ".ff..^..#.~~....",
    ".ff.ww..p.cc.ss.",
    "..g.ww..o.cc.ss.",
    "................",
)
# These can shrug off every blow, or stay out of reach for good.
UNBEATABLE = {"ghost", "phase spider", "pixie", "shadow", "spectre", "werewolf", "wraith"}


def facing(hunter, *foes, rows=(), walls=(), at=(0, 0), light="bright"):
    """The hunter is creature 1, and it is its turn. Each foe is a creature and its place."""
    fight = arena(*rows, walls=walls)
    fight.set_environment(Environment(light=light))
    fight.spawn(hunter, at=at, side="a")
    for foe, place in foes:
        fight.spawn(foe, at=place, side="b")
    start(fight)
    return fight


def winner(fight, rounds):
    list(play_out(fight, max_rounds=rounds))
    return fight.winner


def test_it_approaches_the_nearest_foe_and_strikes():
    fight = facing(dummy(), (dummy(), (0, 9)), (dummy(), (5, 0)))
    assert ai_turn(fight) == [Move(1, (4, 0, 0)), Attack(1, 3, weapon="club")]


def test_it_attacks_in_full_when_it_can():
    assert ai_turn(facing(dummy(base_attack=6), (dummy(), (1, 0)))) == [FullAttack(1, 2, weapon="club")]
    assert ai_turn(facing(dummy(base_attack=6), (dummy(), (3, 0))))[-1] == Attack(1, 2, weapon="club")


@pytest.mark.parametrize(("traits", "weapon"), [((), "club"), ((DamageReduction(10, "silver"),), "knife")])
def test_it_picks_the_best_average_after_damage_reduction(traits, weapon):
    hunter = dummy(attacks=(Weapon("knife", "1d3", material="silver"), CLUB))
    assert facing(hunter, (dummy(*traits), (1, 0))).suggest().weapon == weapon


def test_it_stands_up_first():
    fight = facing(dummy(), (dummy(), (1, 0)))
    fight.apply(1, "prone")
    assert ai_turn(fight) == [StandUp(1), Attack(1, 2, weapon="club")]


def test_an_undetected_foe_makes_no_difference_to_it():
    fights = (facing(dummy(), (dummy(Invisible()), place), rows=ROOMS) for place in ((1, 0), (5, 4), (20, 9)))
    assert len({fight.suggest() for fight in fights}) == 1


def test_it_goes_to_where_a_foe_was_last_seen():
    fight = facing(dummy(), (dummy(), (2, 5)))
    fight.add(2, Invisible())
    fight.add(2, Position(15, 0))
    assert fight.suggest() == Move(1, (2, 5, 0))


def test_it_opens_a_door_to_look_for_foes():
    fight = facing(dummy(), (POST, (6, 0)), rows=("...+...",))
    assert ai_turn(fight) == [Move(1, (2, 0, 0)), OpenDoor(1, 0)]


@pytest.mark.parametrize("size", ["tiny", "medium", "large"])
@pytest.mark.parametrize("hideout", [(20, 0), (0, 9), (13, 9)])
def test_it_searches_every_room(size, hideout):
    assert winner(facing(dummy(size=size, base_attack=20), (POST, hideout), rows=ROOMS, walls=PARTITIONS), 25) == "a"


def test_it_goes_back_over_all_the_ground_once_it_has_seen_it_all():
    for hideout in ((20, 0), (0, 9), (0, 0), (20, 9)):
        fight = facing(dummy(base_attack=20), rows=ROOMS, walls=PARTITIONS)
        winner(fight, 15)
        fight.spawn(POST, at=hideout, side="b")
        assert winner(fight, 35) == "a"


def test_it_flies_up_to_a_flier():
    bird = dummy(speed=Speed(fly=8))
    assert ai_turn(facing(bird, (bird, (4, 0, 4))))[-1] == Attack(1, 2, weapon="club")


def test_a_jaunter_strikes_and_fades_but_confronts_a_foe_that_it_had_to_chase():
    jaunter = dummy(Ethereal(), EtherealJaunt())
    assert ai_turn(facing(jaunter, (dummy(), (1, 0)))) == [ShiftPlane(1), Attack(1, 2, weapon="club"), ShiftPlane(1)]
    assert ai_turn(facing(jaunter, (dummy(), (11, 0)))) == [Move(1, (10, 0, 0)), ShiftPlane(1)]


def test_a_jaunter_passes_by_a_foe_that_it_cannot_hurt():
    fight = facing(dummy(Ethereal(), EtherealJaunt()), (dummy(DamageReduction(50)), (1, 0)), (dummy(), (0, 4)))
    assert ai_turn(fight)[-1] == Attack(1, 3, weapon="club")


def kinds(actions):
    return [type(action) for action in actions]


def test_it_sniffs_out_the_invisible_and_strikes_once_it_is_beside_it():
    fight = facing(dummy(Scent()), (dummy(Invisible()), (4, 0)))
    assert ai_turn(fight) == [Sniff(1), Move(1, (3, 0, 0))]
    fight.do(EndTurn(1))
    fight.do(EndTurn(2))
    assert ai_turn(fight) == [Attack(1, 2, weapon="club")]


def test_it_follows_a_sound():
    fight = facing(dummy(Modifier("listen", 10)), (dummy(Invisible()), (9, 9)))
    fight.do(EndTurn(1))
    fight.do(Speak(2))
    fight.force_dice(5)
    fight.do(EndTurn(2))
    assert (fight.awareness(1, 2), fight.suggest()) == ("direction", Move(1, (3, 3, 0)))


def test_it_stops_to_listen_on_a_hunch():
    fight = facing(dummy(Modifier("spot", 29)), (dummy(Invisible()), (0, 4)))
    assert (fight.awareness(1, 2), fight.suggest()) == ("presence", Listen(1))


@pytest.mark.parametrize(
    ("allies", "guess"), [(0, Attack(1, at=(4, 0, 0), weapon="club")), (1, Grope(1, ((4, 0, 0),)))]
)
def test_having_closed_on_a_smell_it_tries_the_next_square(allies, guess):
    fight = facing(dummy(Scent()), (dummy(Invisible()), (6, 0)))
    for _ in range(allies):
        fight.spawn(dummy(), at=(0, 1), side="a")
    fight.do(Sniff(1))
    for _ in fight.creatures:
        fight.do(EndTurn(fight.current))
    assert ai_turn(fight) == [Move(1, (3, 0, 0)), guess]


def test_it_goes_to_where_an_ally_lost_a_foe():
    fight = facing(dummy(), rows=("..#...", "..#...", "......"))
    fight.spawn(dummy(), at=(5, 0), side="a")
    foe = fight.spawn(dummy(), at=(3, 0), side="b")
    fight.add(foe, Ethereal())
    assert fight.suggest() == Move(1, (3, 0, 0))


def test_a_tracker_that_has_been_hurt_looks_for_a_trail_now_and_then():
    fight = facing("wolf", (dummy(Ethereal(), speed=Speed(land=0)), (15, 9)))
    fight.add(1, Health(damage=1))
    actions = []
    while fight.round < 9:
        fight.do(action := fight.suggest())
        actions.append(action)
    assert actions.count(Track(1)) == 2


def test_it_combs_a_room_that_looks_empty():
    hunter = dummy(Modifier("spot", -20), base_attack=20)
    assert (
        winner(facing(hunter, (dummy(Invisible(), hp=1, speed=Speed(land=0), attacks=()), (6, 0)), rows=("." * 9,)), 12)
        == "a"
    )


@pytest.mark.parametrize(("light", "lights_up"), [("dark", True), ("bright", False)])
def test_it_lights_a_lamp_in_the_dark(light, lights_up):
    assert isinstance(facing("fighter", (POST, (9, 0)), light=light).suggest(), Wear) is lights_up


def test_a_ghost_manifests_to_strike():
    fight = facing("ghost", (POST, (3, 0)))
    assert (fight.suggest(), winner(fight, 6)) == (Manifest(1), "a")


def test_a_burrower_surfaces_to_strike():
    fight = facing("thoqqua", (POST, (3, 0)), at=(0, 0, -1))
    assert (winner(fight, 8), fight.position(1)[2:] in ((), (0,))) == ("a", True)


def test_a_burrower_goes_under_a_wall_to_what_it_feels():
    fight = facing("thoqqua", (dummy(hp=1, attacks=()), (4, 0)), rows=("..#.......",))
    assert winner(fight, 12) == "a"


def test_an_archer_moves_for_a_shot_at_a_foe_that_it_cannot_walk_to():
    fight = facing("medusa", (POST, (4, 0)), rows=(".gc..", ".gc..", "..c..", "..c..", "..c.."))
    assert kinds(ai_turn(fight))[0] is Move


def test_it_leaves_a_foe_that_it_cannot_hurt_for_one_that_it_can():
    assert kinds(ai_turn(facing(dummy(), (dummy(DamageReduction(50)), (1, 0)), (dummy(), (0, 4))))) == [Move, Attack]


def test_it_draws_a_weapon_that_can_hurt():
    hunter = dummy(carried=(Item("knife", weapon=Weapon("knife", "1d3", material="silver")),))
    drawn, blow = ai_turn(facing(hunter, (dummy(DamageReduction(50, "silver")), (1, 0))))
    assert (type(drawn), blow.weapon) == (Wield, "knife")


@pytest.mark.parametrize(("traits", "kind"), [((), Attack), ((DamageReduction(50),), UseItem)])
def test_it_keeps_a_wand_for_when_nothing_else_would_hurt(traits, kind):
    wand = Item("wand", use="wand", spell=Spell("zap", 1, effects=(Damage("1d4", "force"),)), charges=5)
    assert type(facing(dummy(carried=(wand,)), (dummy(*traits), (1, 0))).suggest()) is kind


@pytest.mark.parametrize("seed", range(12))
def test_any_creatures_play_legally_on_any_ground_in_any_light(seed):
    random, fight = Random(seed), arena(*WILDS, seed=seed)
    wind = Wind((random.choice((-1, 1)), 0), "strong") if seed % 3 else None
    fight.set_environment(Environment(light=("dark", "shadowy", "moonlight", "bright")[seed % 4], wind=wind))
    while len(fight.creatures) < 5:
        place = random.randrange(15), random.randrange(6)
        with suppress(IllegalActionError, InvalidValueError):
            fight.spawn(random.choice(sorted(bestiary())), at=place, side="ab"[len(fight.creatures) % 2])
    fight.start()
    winner(fight, 6)
    assert fight.over or fight.round == 7


def test_a_dark_crypt_of_mixed_senses_is_played_to_its_end():
    fight = stage(Path(__file__).parents[1] / "data" / "old-crypt.toml", seed=1)
    assert winner(fight, 60) is not None


@pytest.mark.parametrize("seed", range(12))
def test_random_fights_are_played_legally_to_their_end(seed):
    random, fight = Random(seed), arena(*ROOMS, walls=PARTITIONS, seed=seed)
    names = sorted(set(bestiary()) - UNBEATABLE)
    while len(fight.creatures) < 4:
        place = random.randrange(20), random.randrange(9)
        with suppress(IllegalActionError, InvalidValueError):
            fight.spawn(random.choice(names), at=place, side="ab"[len(fight.creatures) % 2])
    fight.start()
    winner(fight, 60)
    assert fight.over


@pytest.mark.parametrize(("monster", "opening"), [("harpy", "Sing"), ("vampire", "Dominate")])
def test_it_opens_with_a_special_attack_of_its_own(monster, opening):
    fight = arena()
    order = [fight.spawn(monster, at=(0, 0), side="a"), fight.spawn(dummy(), at=(4, 0), side="b")]
    fight.start(order=order)
    assert type(fight.suggest()).__name__ == opening
