"""Rules that meet only in rare corners of random fights."""

from fractions import Fraction

from arena import arena, dummy, of

from stonegaze import Attack, Cast, Run, Weapon
from stonegaze import components as c
from stonegaze.engine import branching
from stonegaze.events import ActionLost, InitiativeRolled, Unaffected
from stonegaze.rules import Phase, Plugin
from stonegaze.systems.traits import detach


def test_a_roguelike_turn_that_was_accepted_is_not_refused_once_the_creature_comes_to():
    waking = Plugin("waking")
    waking.on(Phase.TURN_START)(lambda play, who: detach(play, who, lambda held: True, "condition.dazed"))
    fight = arena("...", plugins=[waking])
    sleeper = fight.spawn(dummy(), at=(0, 0), side="reds")
    fight.start(initiative=False)
    fight.add(sleeper, c.Condition("dazed"))
    off_the_map = Run(sleeper, (-9, 0))
    assert fight.refusal(off_the_map) is None
    assert len(of(fight.do(off_the_map), ActionLost)) == 1


def first_in_a_rolled_order(actor, other):
    fight = arena()
    fight.spawn(actor, at=(0, 0), side="reds")
    fight.spawn(other, at=(1, 0), side="blues")
    fight.force_dice(20, 1)
    fight.start()
    return fight, *fight.creatures


def test_the_odds_of_a_summons_do_not_branch_on_each_newcomers_initiative(monkeypatch):
    monkeypatch.setattr(branching, "MAX_STEPS", 200)
    monkeypatch.setattr(branching, "SAMPLES", 1)
    pack = c.Spell("pack", 1, (c.Summon(dummy(), count="1d2+1"),), range=4)
    fight, caster, _ = first_in_a_rolled_order(dummy(c.Power(pack, kind="sp")), dummy())
    odds = fight.odds(Cast(caster, "pack", at=(3, 3)))
    assert (odds.exact, odds.expected_events(InitiativeRolled)) == (True, Fraction(5, 2))


def test_nor_do_those_of_a_cut_that_splits_its_target():
    knife = Weapon("knife", "1", damage_types=("slashing",))
    fight, cutter, ooze = first_in_a_rolled_order(dummy(attacks=(knife,)), dummy(c.Split()))
    odds = fight.odds(Attack(cutter, ooze))
    assert odds.expected_events(InitiativeRolled) == Fraction(11, 20)  # a hit, on 10 to 20
    assert len(odds._forecast.endings) < 10


def test_one_who_falls_on_another_ends_up_beside_it():
    fight = arena()
    below = fight.spawn(dummy(), at=(3, 3), side="reds")
    faller = fight.spawn(dummy(), at=(3, 3, 4), side="blues")
    x, y = fight.position(faller)
    assert (fight.position(below), abs(x - 3) + abs(y - 3)) == ((3, 3), 1)


def test_a_big_creature_that_turns_solid_half_in_a_wall_squeezes():
    fight = arena("....", "####")
    giant = fight.spawn(dummy(c.Ethereal(), size="large"), at=(1, 0), side="reds")
    fight.remove(giant, c.Ethereal)
    assert (fight.position(giant), fight.get(giant, c.Squeezing)) == ((1, 0), c.Squeezing())


def test_a_spell_is_wasted_on_an_unseen_creature_that_is_proof_against_it_and_not_refused():
    doom = c.Spell("doom", 1, (c.Damage("5"),), range="touch", descriptors=("death",))
    fight = arena()
    caster = fight.spawn(dummy(c.Power(doom, kind="sp"), c.Blindsense(3)), at=(0, 0), side="reds")
    undead = fight.spawn(dummy(c.Invisible(), creature_type="undead"), at=(1, 0), side="blues")
    fight.start(order=[caster, undead])
    assert fight.refusal(touch := Cast(caster, "doom", undead), side="reds") is None
    fight.force_dice(19, 99, 99)
    assert [event.rule for event in of(fight.do(touch), Unaffected)] == ["d20.undead-traits"]


def test_a_side_knows_the_room_that_a_located_swarm_takes():
    fight = arena()
    hero = fight.spawn(dummy(c.Blindsense()), at=(0, 1), side="reds")
    swarm = fight.spawn(dummy(c.Invisible(), size="diminutive", space=2), at=(3, 0), side="blues")
    fight.start([hero, swarm])
    seen = next(figure for figure in fight.view("reds").creatures if figure.id == swarm)
    assert (seen.awareness, seen.space) == ("located", 2)


def test_fixed_bonds_hold_a_flier_in_the_air():
    fight = arena()
    bird = fight.spawn(dummy(speed=c.Speed(fly=6)), at=(3, 3, 4), side="reds")
    fight.add(bird, c.Anchored())
    assert fight.position(bird) == (3, 3, 4)
    fight.remove(bird, c.Anchored)
    fight.add(bird, c.Condition("paralyzed"))
    assert fight.position(bird) == (3, 3)


def test_hit_points_that_the_floor_had_spared_are_taken_back_on_the_record():
    fight = arena(con_loss_floor="current")
    fighter = fight.spawn("fighter", at=(0, 0), side="reds")
    fight.damage(fighter, fight.sheet(fighter)["hp"] - 7)  # 1 a Hit Die is left, so the floor spares all of a loss
    fight.add(fighter, c.Modifier("con", -2))
    back = fight.remove(fighter, next(each for each in fight.get_all(fighter, c.Modifier) if each.value == -2))
    assert [event.value for event in back if event.rule == "ability-loss.constitution-hp-floor"] == [-7]
    assert fight.sheet(fighter)["hp"] == 7
