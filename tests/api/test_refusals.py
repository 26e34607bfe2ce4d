"""A refusal says what is wrong and changes nothing, not even the dice."""

import pytest
from arena import arena, dummy

from stonegaze import Attack, Cast, Creature, Encounter, EndTurn, Grid, Move, OpenDoor, Ruleset, StonegazeError, UseItem
from stonegaze.components import Conditions, Eyes, Gaze, Health, Invisible, Position, Weapon
from stonegaze.events import FightEnded

REFUSALS = [
    (lambda f, a, b: f.do(Attack(b, a)), "not the turn of Ogre"),
    (lambda f, a, b: f.do(Attack(a, a)), "cannot attack itself"),
    (lambda f, a, b: f.do(Attack(a, 999)), "no such target"),
    (lambda f, a, b: f.do(Attack(a, b, weapon="axe")), "At hand: light crossbow"),
    (lambda f, a, b: f.do(Attack(a, "ogre")), r"bad Attack.*target"),
    (lambda f, a, b: f.do(EndTurn(999)), "no creature 999"),
    (lambda f, a, b: f.do("attack"), "expected an action"),
    (lambda f, a, b: f.do(Move(a, to=(19, 11))), "can cover 12"),
    (lambda f, a, b: f.do(Move(a, to=(-1, 0))), "not a place on the 20 x 12 map"),
    (lambda f, a, b: f.do(Move(a, to=(0.5, 1))), "bad Move"),
    (lambda f, a, b: f.do(Move(a, to=(5, 5))), "already someone at"),
    (lambda f, a, b: f.do(Cast(a, "wish")), "cannot cast wish"),
    (lambda f, a, b: f.do(Cast(a, "fireball")), "needs a grid corner"),
    (lambda f, a, b: f.do(UseItem(a, "quarterstaff")), "no magic"),
    (lambda f, a, b: f.do(OpenDoor(a, 0)), "no door 0"),
    (lambda f, a, b: f.start(), "already started"),
    (lambda f, a, b: f.spawn("meduza", at=(9, 9), side="x"), "did you mean 'medusa'"),
    (lambda f, a, b: f.spawn("ogre", at=(19, 11), side=""), "bad Spawn"),
    (lambda f, a, b: f.spawn("ogre", at=(19, 11), side="x"), "not a place on the 20 x 12 map"),
    (lambda f, a, b: f.spawn("rogue", at=(0, 0), side="x"), "already someone"),
    (lambda f, a, b: f.spawn("rogue", at=7, side="x"), "a position is"),
    (lambda f, a, b: f.spawn(Creature(name="X", hp=0), at=(9, 9), side="x"), "hp"),
    (lambda f, a, b: f.spawn(dummy(attacks=(Weapon("x", "2e6"),)), at=(9, 9), side="x"), "cannot read the dice"),
    (lambda f, a, b: f.add(a, Eyes("sideways")), "sideways"),
    (lambda f, a, b: f.add(a, Invisible), "expected a component"),
    (lambda f, a, b: f.add(a, Conditions(("dead",))), "keep Conditions for themselves"),
    (lambda f, a, b: f.add(a, Position(5, 5)), "already someone"),
    (lambda f, a, b: f.add(a, Position(50, 5)), "not a place"),
    (lambda f, a, b: f.remove(a, Gaze), "Wizard has no gaze"),
    (lambda f, a, b: f.remove(a, Health), "cannot do without its health"),
    (lambda f, a, b: f.give(a, "+1 spoon"), "unknown item"),
    (lambda f, a, b: f.give(a, "greatsword", "wielded"), "no hand free"),
    (lambda f, a, b: f.damage(a, -1), "cannot be negative"),
    (lambda f, a, b: f.damage(a, "1001d6"), "limit of 1000 dice"),
    (lambda f, a, b: f.heal(a, "lots"), "cannot read the dice"),
    (lambda f, a, b: f.apply(a, "sleepy"), "unknown condition or spell"),
    (lambda f, a, b: f.edit_map(cells={(0, 0): "#"}), "no room for Wizard"),
    (lambda f, a, b: f.edit_map(cells={(9, 9): "?"}), r"'\?'"),
    (lambda f, a, b: f.force_dice(0), "bad ForceDice"),
    (lambda f, a, b: f.despawn(2), "no creature 2"),
    (lambda f, a, b: f.sheet(999), "no creature 999"),
    (lambda f, a, b: f.view("heros"), "did you mean 'heroes'"),
    (lambda f, a, b: f.log([], lang="de"), "unknown language"),
    (lambda f, a, b: f.log([], side="heros"), "unknown side 'heros'"),
    (lambda f, a, b: f.log(None), "a list of events"),
    (lambda f, a, b: f.describe(f.events), "one event"),
    (lambda f, a, b: f.get(a, Invisible()), "not an instance"),
    (lambda f, a, b: f.footprint(Attack(a, b)), "a Cast or a UseItem"),
    (lambda f, a, b: f.edit_map(cells=[(2, 2)]), "a dict"),
    (lambda f, a, b: f.odds(Cast(a, "fireball", at=(6, 6))).expected_events(FightEnded), "one at a time"),
    (lambda f, a, b: f.odds(Attack(b, a)), "not the turn of Ogre"),
]


@pytest.mark.parametrize(("call", "message"), REFUSALS, ids=[message for _, message in REFUSALS])
def test_a_bad_call_is_refused_and_changes_nothing(call, message):
    fight = arena()
    wizard, ogre = fight.spawn("wizard", at=(0, 0), side="heroes"), fight.spawn("ogre", at=(5, 5), side="monsters")
    fight.start(order=[wizard, ogre])
    before = fight.dumps()
    with pytest.raises(StonegazeError, match=message):
        call(fight, wizard, ogre)
    assert fight.dumps() == before


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"seed": "seven"}, "a seed is a whole number"),
        ({"ruleset": Ruleset(dying_check="never")}, "dying_check"),
        ({"plugins": ["mine"]}, "Plugin objects"),
        ({"history": -1}, "number of commands"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(StonegazeError, match=message):
        Encounter(Grid.from_rows(["."]), **options)


def test_every_listed_action_can_be_done():
    fight = arena("..+..", ".....", ".....")
    wizard, ogre = fight.spawn("wizard", at=(1, 1), side="a"), fight.spawn("ogre", at=(3, 1), side="b")
    fight.start(order=[wizard, ogre])
    saved, actions = fight.dumps(), fight.legal()
    assert {Move, Attack, Cast, UseItem, OpenDoor, EndTurn} <= set(map(type, actions))
    assert all(Encounter.loads(saved).do(action) for action in actions)


def test_a_side_can_still_look_once_its_last_member_is_gone():
    fight = arena()
    fight.despawn(fight.spawn(dummy(), at=(0, 0), side="heroes"))
    assert (fight.view("heroes").creatures, fight.lighting("heroes")) == ((), {})
