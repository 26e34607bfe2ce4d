import pytest
from arena import arena, dummy, next_turn_of, of, only, start
from readings import why

from stonegaze import Attack, Drop, Move, PickUp, Stow, Wear, Wield
from stonegaze.components import Feat
from stonegaze.events import ActionBegun, AttackRolled, OpportunityTaken


def kitted(*traits, foe_at=(1, 0), **items):
    """Creature 1, whose turn it is, with lists of items by their state."""
    fight = arena()
    fight.spawn(dummy(*traits, attacks=()), at=(0, 0), side="a")
    fight.spawn(dummy(), at=foe_at, side="b")
    for state, names in items.items():
        for name in names:
            fight.give(1, name, state)
    start(fight)
    return fight


def in_hand(fight):
    return [attack["name"] for attack in fight.sheet(1)["attacks"]]


def on_the_floor(fight):
    return [(patch.name, *patch.cells) for patch in fight.view().items]


@pytest.mark.rule("d20.action-economy")
@pytest.mark.parametrize(("feats", "cost"), [((), "move"), ((Feat("quick draw"),), "free")])
def test_drawing_a_weapon_drops_the_one_in_hand_and_does_not_provoke(feats, cost):
    fight = kitted(*feats, wielded=["club"], stowed=["longsword"])
    events = fight.do(Wield(1, "Longsword"))
    assert [event.cost for event in of(events, ActionBegun)] == [cost, "free"]
    assert (in_hand(fight), on_the_floor(fight)) == (["longsword"], [("club", (0, 0))])
    assert not of(events, OpportunityTaken)


def test_there_are_only_two_hands():
    fight = kitted(wielded=["club"], stowed=["dagger", "greatsword", "heavy shield"])
    assert why(fight, Wield(1, "greatsword", off_hand=True)) == "hands-full"
    fight.do(Wield(1, "dagger", off_hand=True))
    assert (in_hand(fight), why(fight, Wear(1, "heavy shield"))) == (["club", "dagger"], "hands-full")
    fight.do(Drop(1, "dagger"))
    fight.do(Wear(1, "heavy shield"))
    next_turn_of(fight, 1)
    assert (fight.sheet(1)["ac"], why(fight, Wield(1, "greatsword"))) == (12, "shield-in-the-way")


def test_an_item_must_be_carried_and_fit_its_use():
    fight = kitted(wielded=["club"], stowed=["heavy shield", "dagger", "chainmail"], worn=["leather armor"])
    assert why(fight, Drop(1, "rapier")) == "no-such-item"
    assert why(fight, Wield(1, "heavy shield")) == "not-a-weapon"
    assert why(fight, Wear(1, "dagger")) == "not-wearable"
    assert why(fight, Wield(1, "club")) == "already-in-use"
    assert why(fight, Stow(1, "dagger")) == "already-stowed"
    assert why(fight, Wear(1, "chainmail")) == "already-in-armor"


def test_an_item_works_only_while_it_is_worn():
    ring = "ring of protection +1"
    fight = kitted(stowed=[ring], worn=[ring], foe_at=(9, 9))
    assert fight.sheet(1)["ac"] == 11
    fight.do(Stow(1, ring))
    assert fight.sheet(1)["ac"] == 10
    fight.do(Wear(1, ring))
    assert fight.sheet(1)["ac"] == 11


def test_a_suit_of_armor_waits_for_a_lull():
    fight = kitted(stowed=["chainmail"])
    assert why(fight, Wear(1, "chainmail")) == "no-time-for-armor"
    fight.damage(2, 200)
    assert only(fight.do(Wear(1, "chainmail")), ActionBegun).cost == "full-round"
    fight.spawn(dummy(), at=(5, 5), side="b")
    assert (fight.sheet(1)["ac"], why(fight, Drop(1, "chainmail"))) == (15, "no-time-for-armor")


def test_stowing_provokes_before_the_item_is_put_away():
    fight = kitted(worn=["heavy shield"])
    events = fight.do(Stow(1, "heavy shield"))
    assert (only(events, ActionBegun).cost, only(events, AttackRolled).ac.value) == ("move", 12)
    assert fight.sheet(1)["ac"] == 10


@pytest.mark.parametrize(("die", "left"), [(1, []), (19, [("club", (0, 0))])])
def test_picking_up_is_a_move_action_that_provokes_and_fails_if_the_blow_fells(die, left):
    fight = kitted(wielded=["club"])
    fight.force_dice(20)  # against massive damage
    fight.damage(1, 99)
    assert only(fight.do(Drop(1, "club")), ActionBegun).cost == "free"
    fight.force_dice(die, 6)
    events = fight.do(PickUp(1, "club"))
    assert (only(events, ActionBegun).cost, len(of(events, OpportunityTaken)), on_the_floor(fight)) == ("move", 1, left)


@pytest.mark.rule("reach.melee")
def test_a_thrown_weapon_lands_by_its_target_and_is_picked_up_from_the_next_square():
    fight = kitted(wielded=["dagger"], foe_at=(4, 0))
    fight.do(Attack(1, 2))
    assert (in_hand(fight), on_the_floor(fight)) == (["unarmed strike"], [("dagger", (4, 0))])
    fight.do(Move(1, (2, 0)))
    next_turn_of(fight, 1)
    assert why(fight, PickUp(1, "dagger")) == "nothing-to-pick-up"
    fight.do(Move(1, (3, 0)))
    fight.do(PickUp(1, "dagger"))
    next_turn_of(fight, 1)
    fight.do(Wield(1, "dagger"))
    assert (in_hand(fight), on_the_floor(fight)) == (["dagger"], [])
