"""The `simple` AI's use of breath, spells, powers and antimagic."""

import pytest
from arena import ai_turn, arena, dummy, next_turn_of, of
from duels import conditions
from fields import damage_taken, mage, power

from stonegaze import AimZone, Attack, Cast, FiveFootStep, FullAttack, Move, TurnUndead
from stonegaze.components import (
    Antimagic,
    Damage,
    Immunity,
    Power,
    Saves,
    Speed,
    Spell,
    SpellResistance,
)
from stonegaze.components.magic import Recharging
from stonegaze.events import AttackRolled

STOUT = dummy(hp=900, class_levels=30, attacks=())
"""Too mighty for a frightful presence."""
UNHITTABLE = dummy(
    Immunity("charmed"), Immunity("fear"), hp=900, class_levels=4, ac=60, saves=Saves(fort=30), attacks=()
)
WIDTHS = {"young adult red dragon": 3, "hell hound": 1}
BREATHERS = [*WIDTHS, "young adult green dragon", "young adult blue dragon", "winter wolf", "gorgon", "iron golem"]


def field(actor, *foes, allies=()):
    """The actor is creature 1, at (2, 4), and it is its turn. Each of the others is a creature and its place."""
    fight = arena(*["." * 24] * 12)
    fight.spawn(actor, at=(2, 4), side="a")
    for side, placed in (("b", foes), ("a", allies)):
        for creature, at in placed:
            fight.spawn(creature, at=at, side=side)
    fight.start(order=fight.creatures)
    return fight


def turn(fight):
    """The actions of creature 1, after which the others let their turns go by."""
    actions = ai_turn(fight)
    next_turn_of(fight, 1)
    return actions


def spells(actions):
    return [action.spell for action in actions if isinstance(action, Cast)]


def cast_over(fight, rounds):
    return [spell for _ in range(rounds) for spell in spells(turn(fight))]


def hurt(fight):
    return {fight.position(creature) for creature in fight.creatures if damage_taken(fight, creature)}


def smothered(fight):
    return {fight.position(creature) for creature in fight.creatures if fight.get(creature, Antimagic)}


@pytest.mark.parametrize("name", BREATHERS)
def test_it_breathes_whenever_it_has_its_breath_back_and_fights_on_meanwhile(name):
    fight = field(name, (UNHITTABLE, (2 + WIDTHS.get(name, 2), 4)))
    course = set()
    for _ in range(6):
        ready, actions = fight.get(1, Recharging) is None, turn(fight)
        assert actions
        course.add((ready, "breath weapon" in spells(actions)))
    assert course == {(True, True), (False, False)}


def test_it_moves_once_to_bring_its_breath_to_bear():
    move, breath = turn(field("winter wolf", (UNHITTABLE, (12, 4))))
    assert (type(move), breath.spell) == (Move, "breath weapon")


def test_it_wastes_no_breath_on_the_immune():
    assert "breath weapon" not in cast_over(field("hell hound", ("iron golem", (3, 4)), ("fire giant", (1, 5))), 2)


def test_a_line_goes_through_the_most_foes():
    row = [(STOUT, (x, 4)) for x in (10, 12, 14)]
    fight = field("young adult blue dragon", (STOUT, (3, 10)), *row)
    turn(fight)
    assert hurt(fight) == {at for _, at in row}


@pytest.mark.parametrize(
    ("name", "spell"), [("young adult red dragon", "breath weapon"), ("ogre mage", "cone of cold")]
)
def test_a_cone_turns_from_the_larger_group_if_an_ally_is_in_it(name, spell):
    foes = [(UNHITTABLE, at) for at in ((10, 4), (10, 6), (3, 11))]
    alone, befriended = field(name, *foes), field(name, *foes, allies=[(STOUT, (11, 5)), (STOUT, (9, 5))])
    assert spells(turn(alone)) == spells(turn(befriended)) == [spell]
    assert {(10, 4), (10, 6)} <= hurt(alone)
    assert (3, 11) in hurt(befriended) and hurt(befriended).isdisjoint({(11, 5), (9, 5)})


def test_a_fireball_takes_the_foes_and_spares_the_ally_beside_them():
    fight = field(mage("fireball"), (STOUT, (12, 4)), (STOUT, (12, 5)), (STOUT, (15, 5)), allies=[(STOUT, (11, 4))])
    turn(fight)
    assert hurt(fight) == {(12, 4), (12, 5), (15, 5)}


def test_a_burst_that_must_catch_an_ally_is_kept_back():
    burst = {"allies": [(STOUT, (2, 5))]}, {}
    assert [spells(turn(field(mage("energy burst"), (STOUT, (9, 4)), **way))) for way in burst] == [
        [],
        ["energy burst"],
    ]


@pytest.mark.parametrize(
    ("name", "used"),
    [
        ("ogre mage", {"cone of cold", "charm person", "invisibility"}),
        ("rakshasa", {"charm person"}),
        ("night hag", {"magic missile"}),
        ("janni", {"invisibility", "change size"}),
        ("chime moth", {"sound burst", "energy ray"}),
    ],
)
def test_it_uses_its_spells_and_powers(name, used):
    foes = [(dummy(hp=300, class_levels=25, attacks=()), (7, y)) for y in (4, 5)]
    assert used <= set(cast_over(field(name, *foes), 5))


def test_it_casts_sleep_only_on_those_with_few_enough_hit_dice():
    def opening(levels):
        return spells(turn(field(mage("sleep"), (dummy(class_levels=levels), (12, 4)))))

    assert (opening(3), opening(4)) == (["sleep"], [])  # each has one racial Hit Die besides


@pytest.mark.parametrize("ward", [SpellResistance(40), Antimagic()])
def test_it_aims_past_a_foe_that_its_spell_could_not_touch(ward):
    fight = field(mage("magic missile"), (dummy(ward), (8, 4)), (STOUT, (12, 8)))
    turn(fight)
    assert hurt(fight) == {(12, 8)}


def test_it_casts_on_the_defensive_only_when_threatened():
    adept = mage("magic missile", skills={"concentration": 20})
    assert [field(adept, (dummy(), (x, 4))).suggest().defensively for x in (3, 8)] == [True, False]


def test_it_augments_a_power_as_far_as_its_level_allows():
    action = field("chime moth", (dummy(Immunity("sonic"), hp=60), (8, 4))).suggest()
    assert (action.spell in ("mind thrust", "energy ray"), action.points) == (True, 5)


def test_it_summons_beside_its_foe():
    fight = field(mage("summon monster III"), (STOUT, (9, 4)))
    assert spells(turn(fight)) == ["summon monster III"]
    summoned = sorted(fight.creatures)[2:]
    assert summoned and {fight.side(creature) for creature in summoned} == {"a"}
    assert max(abs(own - foe) for own, foe in zip(fight.position(summoned[0]), (9, 4), strict=True)) == 1


@pytest.mark.parametrize(("foe", "turns"), [("skeleton", True), ("wolf", False)])
def test_a_cleric_turns_the_undead(foe, turns):
    fight = field("cleric", *((foe, (8, y)) for y in (3, 4, 5)))
    assert (TurnUndead(1) in turn(fight)) == turns


def test_it_takes_the_strongest_shape_once():
    fight = field(mage("polymorph", class_levels=9), (STOUT, (22, 4)))
    assert cast_over(fight, 2) == ["polymorph"]
    assert fight.sheet(1)["abilities"]["str"] == 23  # a troll's


@pytest.mark.parametrize("name", ["janni", "duergar"])
def test_it_grows_rather_than_shrinks(name):
    fight = field(name, (dummy(Immunity("weapon"), attacks=()), (3, 5)))
    cast_over(fight, 3)
    assert fight.sheet(1)["size"] == "Large"


def test_it_closes_if_it_can_rather_than_cast_what_is_weaker_than_its_blow():
    dart = Power(Spell("dart", 1, (Damage("1"),), range="long"))
    turns = []
    for speed in (6, 0):
        fight = field(dummy(dart, speed=Speed(land=speed)), (STOUT, (8, 4)))
        turns.append([type(action) for action in turn(fight)])
    assert turns == [[Move, Attack], [Cast]]


def test_a_dragon_steps_in_from_where_only_its_bite_reaches():
    fight = field(
        "young adult blue dragon",
        (dummy(Immunity("electricity"), SpellResistance(40), hp=900, class_levels=30), (5, 4)),
    )
    fight.apply(1, "mage armor")
    step = fight.suggest()
    assert isinstance(step, FiveFootStep)
    fight.do(step)
    attack = fight.suggest()
    assert isinstance(attack, FullAttack)
    assert len(of(fight.do(attack), AttackRolled)) == 6


@pytest.mark.parametrize("name", ["fire giant", "frost giant"])
def test_a_giant_hurls_rocks_from_afar(name):
    assert [action.weapon for action in turn(field(name, (STOUT, (20, 4))))] == ["rock"]


def test_a_warden_turns_its_cone_on_the_caster_and_off_its_ally():
    fight = field("hush warden", ("wizard", (3, 9)), allies=[(dummy(power("light")), (7, 4))])
    assert smothered(fight) == {(7, 4)}
    aim = fight.suggest()
    assert isinstance(aim, AimZone)
    fight.do(aim)
    assert smothered(fight) == {(3, 9)}


def test_a_warden_wastes_no_cone_on_the_fallen():
    fight = field("hush warden", ("wizard", (7, 4)), (dummy(power("light")), (3, 9)))
    fight.damage(2, 31)
    fight.do(fight.suggest())
    assert (3, 9) in smothered(fight)


def test_a_warden_does_not_swing_to_and_fro_as_a_foe_winks_out():
    fight = field("hush warden", ("wraith", (3, 9)), (dummy(power("light")), (7, 4)))
    fight.add(2, power("light"))  # so that it is the richer prize
    aim = fight.suggest()
    assert isinstance(aim, AimZone)
    fight.do(aim)
    assert "winked out" in conditions(fight, 2)
    assert not isinstance(fight.suggest(), AimZone)
