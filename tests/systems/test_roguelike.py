"""Roguelike turns: whole turns and rounds at the host's word, and bumps."""

from fractions import Fraction

import pytest
from arena import arena, dummy, of, only
from readings import held

from stonegaze import (
    AI,
    Bump,
    Cast,
    Delay,
    Encounter,
    EndTurn,
    IllegalActionError,
    InvalidValueError,
    Move,
    NextRound,
    Timeline,
    UseItem,
    defer,
    play_out,
    replay,
)
from stonegaze.components import Aim, Condition, Duration, FastHealing, Invisible, Regeneration, Stench, Trait
from stonegaze.events import (
    ActionBegun,
    ActionLost,
    AttackRolled,
    Bumped,
    Damaged,
    DyingCheck,
    NoticeRolled,
    OpportunityTaken,
    SaveRolled,
    Stepped,
    TurnStarted,
)
from stonegaze.rules import Harm, Phase, Plugin, Restless, deal


def duel(*rows, hero=None, foe=None, at=(1, 0), **options):
    fight = arena(*rows, **options)
    ours = fight.spawn(hero or dummy(), at=(0, 0), side="a")
    theirs = fight.spawn(foe or dummy(), at=at, side="b")
    fight.start(initiative=False)
    return fight, ours, theirs


def rounds(fight, count, *actors):
    events = []
    for _ in range(count):
        for actor in actors:
            events += fight.turn(actor)
        events += fight.next_round()
    return events


def test_turns_come_in_any_order_and_only_next_round_moves_the_clock():
    fight, hero, foe = duel(at=(9, 9))
    fight.turn(foe, Bump(foe, -1, -1))
    fight.turn(hero, Bump(hero, 1, 1))
    assert (fight.round, fight.current, fight.position(hero), fight.position(foe)) == (1, None, (1, 1), (8, 8))
    assert fight.log(fight.next_round()) == []
    assert (fight.round, fight.time, fight.current, fight.has_initiative) == (2, 1, None, False)


def test_a_bump_at_a_foe_is_a_full_attack_and_one_blow_for_the_staggered():
    fight, hero, foe = duel(hero=dummy(base_attack=11))
    assert len(of(fight.turn(hero, Bump(hero, 1, 0)), AttackRolled)) == 3
    fight.damage(hero, 100, nonlethal=True)
    assert len(of(fight.turn(hero, Bump(hero, 1, 0)), AttackRolled)) == 1
    assert (fight.position(hero), fight.position(foe)) == ((0, 0), (1, 0))


@pytest.mark.parametrize(("row", "walls"), [(".+..", ()), ("....", [((1, 0), (1, 1), "door")])])
def test_a_bump_opens_a_door_and_the_next_goes_through(row, walls):
    fight, hero, _ = duel(row, at=(3, 0), walls=walls)
    fight.turn(hero, Bump(hero, 1, 0))
    assert (fight.grid.doors[0].open, fight.position(hero)) == (True, (0, 0))
    fight.turn(hero, Bump(hero, 1, 0))
    assert fight.position(hero) == (1, 0)


def test_a_large_creature_bumps_with_its_whole_side():
    fight, ogre, foe = duel(hero=dummy(size="large"), at=(2, 1))
    assert only(fight.turn(ogre, Bump(ogre, 1, 0)), AttackRolled).target == foe


def test_a_tiny_creature_steps_into_the_square_and_bumps_in_place():
    fight, rat, foe = duel(hero=dummy(size="tiny"))
    fight.turn(rat, Bump(rat, 1, 0))
    assert fight.position(rat) == fight.position(foe)
    assert only(fight.turn(rat, Bump(rat, 0, 0)), AttackRolled).target == foe


def test_the_fallen_are_stepped_over_and_sleepers_are_struck():
    fight, hero, foe = duel()
    fight.apply(foe, "asleep")
    assert of(fight.turn(hero, Bump(hero, 1, 0)), AttackRolled)
    fight.damage(foe, 200)
    fight.turn(hero, Bump(hero, 1, 0))
    assert fight.position(hero) == (1, 0)
    with pytest.raises(IllegalActionError, match="is dead"):
        fight.turn(foe)


def test_an_unseen_foe_is_found_by_one_bump_and_struck_by_the_next():
    fight, hero, foe = duel(foe=dummy(Invisible()))
    assert only(fight.turn(hero, Bump(hero, 1, 0)), Bumped).other == foe
    assert only(fight.turn(hero, Bump(hero, 1, 0)), ActionBegun).action == "full-attack"


@pytest.mark.parametrize(
    ("step", "said"), [((1, 0), "no room"), ((-1, 0), "no room"), ((1, 1), "cut a corner"), ((0, 1), "already someone")]
)
def test_a_bump_that_goes_nowhere_is_refused_and_costs_nothing(step, said):
    fight, hero, _ = duel(".#.", "...", foe="medusa", at=(2, 1))
    fight.spawn(dummy(), at=(0, 1), side="a")
    before = fight.dumps()
    assert said in str(fight.refusal(Bump(hero, *step)))
    with pytest.raises(IllegalActionError, match=said):
        fight.turn(hero, Bump(hero, *step))
    assert fight.dumps() == before


def test_misuse_is_refused_with_its_cause():
    fight, hero, foe = duel()
    with pytest.raises(InvalidValueError, match="another's action"):
        fight.turn(hero, Bump(foe, 1, 0))
    with pytest.raises(InvalidValueError, match="dx"):
        fight.turn(hero, Bump(hero, 2, 0))
    with pytest.raises(IllegalActionError, match="no initiative order"):
        fight.turn(hero, Delay(hero, foe))
    with pytest.raises(IllegalActionError, match="name the creature"):
        fight.suggest()
    ordered = arena()
    one = ordered.spawn(dummy(), at=(0, 0), side="a")
    with pytest.raises(IllegalActionError, match="has not started"):
        ordered.next_round()
    with pytest.raises(InvalidValueError, match="not both"):
        ordered.start([one], initiative=False)
    ordered.start()
    for call in (ordered.next_round, lambda: ordered.turn(one)):
        with pytest.raises(IllegalActionError, match="goes by initiative"):
            call()
    ordered.do(Bump(one, 1, 0))
    assert (ordered.position(one), ordered.current) == ((1, 0), one)


@pytest.mark.parametrize(("rows", "provokes"), [(("..", ".."), False), (("..", "~."), True)])
def test_a_step_provokes_only_where_it_cannot_be_a_five_foot_step(rows, provokes):
    fight, hero, foe = duel(*rows)
    fight.turn(foe)
    assert bool(of(fight.turn(hero, Bump(hero, 0, 1)), OpportunityTaken)) == provokes
    assert fight.position(hero) == (0, 1)


def test_a_creature_is_flat_footed_until_the_host_first_gives_it_a_turn():
    fight, hero, foe = duel(foe=dummy(Regeneration(1)))
    fight.damage(foe, 9)
    rounds(fight, 2, hero)
    late = fight.spawn(dummy(), at=(5, 5), side="b")
    assert [held(fight, c) for c in (hero, foe, late)] == [[], ["flat-footed"], ["flat-footed"]]
    assert not of(fight.turn(hero, Move(hero, (0, 5))), OpportunityTaken)


@pytest.mark.parametrize("given_turns", [True, False])
def test_regeneration_comes_once_a_round_with_or_without_turns(given_turns):
    fight, _, troll = duel(foe="troll", at=(9, 9))
    fight.damage(troll, 18)
    rounds(fight, 3, *[troll, troll] * given_turns)
    assert fight.sheet(troll)["nonlethal"] == 3


@pytest.mark.parametrize("switch", ["round-end", "own-turn"])
def test_the_dying_bleed_once_a_round(switch):
    fight, hero, foe = duel(foe=dummy(hp=10), dying_check=switch)
    fight.damage(foe, 12)
    fight.force_dice(99, 99, 99)
    assert [check.hp for check in of(rounds(fight, 3, hero), DyingCheck)] == [-3, -4, -5]


@pytest.mark.parametrize("duration", [Duration(rounds=2), Duration(turns=2)])
def test_a_stunned_creature_loses_its_turns_and_then_recovers(duration):
    fight, hero, _ = duel()
    fight.add(hero, Condition("stunned", duration=duration))
    for _ in range(2):
        events = fight.turn(hero, Bump(hero, 0, 1))
        assert (only(events, ActionLost).rule, fight.position(hero)) == ("condition.stunned", (0, 0))
        assert "Dummy is stunned, and loses the turn." in fight.log(events, side="a")
        fight.next_round()
    fight.turn(hero, Bump(hero, 0, 1))
    assert fight.position(hero) == (0, 1)


def test_turns_run_out_for_a_creature_that_is_given_none():
    fight, _, foe = duel()
    fight.add(foe, Condition("shaken", duration=Duration(turns=2)))
    assert ["shaken" in held(fight, foe) for _ in range(2) if fight.next_round()] == [True, False]


@pytest.mark.parametrize("afterwards", ["acts", "idles", "dies", "leaves"])
def test_a_spell_lasts_its_rounds_whatever_becomes_of_its_caster(afterwards):
    fight, cleric, _ = duel(hero="cleric", at=(19, 11))
    friend = fight.spawn(dummy(), at=(0, 1), side="a")
    fight.give(cleric, "scroll of shield of faith")
    fight.turn(cleric, UseItem(cleric, "scroll of shield of faith", target=friend))
    fight.advance(rounds=8)  # of its 10
    if afterwards == "dies":
        fight.damage(cleric, 500)
    if afterwards == "leaves":
        fight.despawn(cleric)
    bonuses = []
    for _ in range(3):
        rounds(fight, 1, *[cleric] * (afterwards == "acts"))
        bonuses.append(fight.sheet(friend)["ac"] - 10)
    assert bonuses == [2, 2, 0]


@pytest.mark.parametrize("acts", [True, False])
def test_a_casters_acid_and_wall_of_fire_burn_once_a_round(acts):
    fight, wizard, foe = duel(hero="wizard", foe=dummy(hp=900), at=(5, 5))
    for spell, aim in (("acid arrow", {"target": foe}), ("wall of fire", {"at": (5, 5), "to": (5, 6)})):
        fight.give(wizard, f"scroll of {spell}")
        fight.force_dice(19)
        fight.turn(wizard, UseItem(wizard, f"scroll of {spell}", **aim))
    fight.next_round()
    burns = of(rounds(fight, 1, *[wizard, wizard] * acts), Damaged)
    assert sorted(burn.damage_type for burn in burns if burn.creature == foe) == ["acid", "fire"]


def test_a_zone_with_no_caster_works_on_entering_and_each_round_until_it_ends():
    fight, hero, _ = duel(at=(19, 11))
    fight.apply(None, "wall of fire", aim=Aim(at=(1, 0), to=(1, 1), hand="left"), rounds=3)
    assert of(fight.turn(hero, Bump(hero, 1, 0)), Damaged)
    assert [len(of(fight.next_round(), Damaged)) for _ in range(4)] == [1, 1, 0, 0]


def test_a_gaze_comes_before_the_action_in_play_and_in_the_odds():
    fight, hero, medusa = duel(foe="medusa")
    odds = fight.odds(Bump(hero, 0, 1))
    assert odds.chance(hero, "petrified") == odds.expected_events(ActionLost) == Fraction(14, 20)  # DC 15, at +0
    fight.force_dice(15, 14)
    assert [len(of(fight.turn(hero), SaveRolled)) for _ in range(2)] == [1, 0]  # once a round
    fight.next_round()
    assert only(fight.turn(hero, Bump(hero, 1, 0)), ActionLost).condition == "petrified"
    assert fight.sheet(medusa)["hp"] == fight.sheet(medusa)["max_hp"]


def test_the_odds_of_a_blow_allow_for_a_stench_met_as_the_turn_starts():
    fight, hero, _ = duel(foe=dummy(Stench(), name="Skunk"))
    sickened = fight.odds(EndTurn(hero)).chance(hero, "sickened")
    assert 0 < sickened < 1
    hits = fight.odds(Bump(hero, 1, 0)).expected_events(AttackRolled, "hit", "critical")
    assert hits == sickened * Fraction(9, 20) + (1 - sickened) * Fraction(11, 20)


def test_the_end_of_a_round_has_odds_too():
    fight, _, foe = duel(foe=dummy(hp=10))
    fight.damage(foe, 19)
    assert fight.odds(NextRound()).chance(foe, "dead") == Fraction(9, 10)


def test_the_panicked_flee_whatever_they_are_told():
    fight, hero, _ = duel()
    fight.apply(hero, "panicked", rounds=3)
    assert only(fight.turn(hero, Bump(hero, 1, 0)), ActionLost).rule == "condition.panicked"
    assert fight.position(hero) != (0, 0)


def test_those_who_took_a_turn_listen_as_the_round_ends_for_those_who_moved():
    fight, hero, foe = duel(".#..", at=(3, 0))
    fight.turn(hero)
    fight.turn(foe, Bump(foe, -1, 0))
    assert [(check.creature, check.other) for check in of(fight.next_round(), NoticeRolled)] == [(hero, foe)]
    assert not of(rounds(fight, 1, hero), NoticeRolled)


def test_a_turn_can_wait_on_a_choice_and_be_saved_replayed_and_inspected(tmp_path):
    fight, hero, medusa = duel(foe="medusa")
    fight.policies["a"] = defer
    fight.turn(hero, Bump(hero, 1, 0))
    fight = Encounter.loads(fight.dumps())
    assert (fight.pending.kind, fight.odds("shut").chance(hero, "petrified")) == ("eyes", 0)
    assert of(fight.answer("shut"), AttackRolled)
    assert [(span.creature, span.phase) for span in Timeline(fight).phases] == [
        (hero, phase) for phase in ("turn-start", "bump", "turn-end")
    ]
    fight.turn(medusa, Bump(medusa, 1, 1))
    fight.next_round()
    fight.save(tmp_path / "save.json")
    assert replay(tmp_path / "save.json") == 6
    assert Encounter.load(tmp_path / "save.json").turn(medusa) == fight.turn(medusa)


def test_legal_actions_and_suggestions_name_their_creature():
    class Sprinter(AI):
        def choose(self, situation):
            return Move(situation.actor, (3, 0))

    fight, hero, foe = duel("......", at=(5, 0))
    assert fight.legal() == []
    assert [action for action in fight.legal(hero) if isinstance(action, Bump | Delay)] == [Bump(hero, 1, 0)]
    assert fight.reachable(hero)[4, 0] == 4
    assert fight.suggest(Sprinter(), creature=hero) == Move(hero, (3, 0))
    for _ in range(4):
        assert fight.suggest(creature=foe) == Bump(foe, -1, 0)
        fight.turn(foe, Bump(foe, -1, 0))
    assert of(fight.turn(foe, fight.suggest(creature=foe)), AttackRolled)


def test_a_round_starts_nobodys_turn_unless_a_rule_asks_for_it():
    class Smouldering(Trait, frozen=True):
        pass

    plugin = Plugin("embers")
    plugin.register(Smouldering)
    plugin.on(Phase.TURN_START)(lambda play, c: play.has(c, Smouldering) and deal(play, Harm(c, 1, "fire")))
    plugin.answers(Restless)(lambda play, restless: restless.creatures.update(play.holders(Smouldering)))
    fight = arena(plugins=[plugin])
    fight.start(initiative=False)
    _, hot = (fight.spawn("troll", at=(x, 0), side="b") for x in (0, 9))
    assert not of(fight.next_round(), TurnStarted)
    fight.add(hot, Smouldering())
    events = fight.next_round()
    assert (only(events, TurnStarted).manner, only(events, Damaged).creature) == ("idle", hot)


@pytest.mark.parametrize("ai", ["simple", "tactical"])
def test_our_ais_play_a_fight_out_a_square_at_a_time(ai):
    fight, _, wolf = duel("......", hero="fighter", foe="wolf", at=(5, 0))
    assert list(fight.think(ai, creature=wolf))[-1] == fight.suggest(ai, creature=wolf)
    steps = [len(of(events, Stepped)) for events in play_out(fight, ai=ai, max_rounds=20)]
    assert (fight.winner, max(steps)) == ("a", 1)


def test_a_burst_aimed_at_a_foe_seen_from_a_corridor_finds_a_corner_that_is_in_line():
    fight = arena("###....", "###....", ".......", "###....")
    wizard, foe = fight.spawn("wizard", at=(0, 2), side="a"), fight.spawn(dummy(), at=(4, 1), side="b")
    fight.start(initiative=False)
    assert fight.grid.corner_cover((4, 1), (0, 2)) == "total"
    assert foe in fight.footprint(Cast(wizard, "fireball", target=foe)).creatures


def test_more_sleepers_far_away_add_no_work_to_a_turn_a_door_or_a_round():
    def questions_asked(sleepers):
        rooms = ["..+.." + "#" * 195, *["#" * 200, "#" * 170 + ".#" * 15] * 10]
        fight, hero, _ = duel(*rooms, at=(4, 0))
        for number in range(sleepers):
            at = 170 + number % 15 * 2, 2 + number // 15 * 2
            fight.apply(fight.spawn(dummy(Regeneration(1), Stench()), at=at, side="b"), "asleep", rounds=99)
        work = []
        fight._ledger.setting.world.on_step = work.append
        for _ in range(3):
            fight.turn(hero, Bump(hero, 1, 0))
            fight.next_round()
        assert fight.position(hero) == (2, 0)
        return sum(work)

    assert 0 < questions_asked(66) == questions_asked(80)


@pytest.mark.parametrize("nonlethal", [False, True])
def test_fast_healing_mends_either_kind_of_wound_in_one_who_is_given_no_turn(nonlethal):
    fight, hero, foe = duel(foe=dummy(FastHealing(3)), at=(9, 9))
    fight.damage(foe, 10, nonlethal=nonlethal)
    rounds(fight, 2, hero)
    sheet = fight.sheet(foe)
    assert (sheet["hp"], sheet["nonlethal"]) == ((100, 4) if nonlethal else (96, 0))
