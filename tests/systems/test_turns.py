"""Initiative, surprise, the actions of a turn, ready and delay, and coming and going in mid-fight."""

import pytest
from arena import arena, dummy, next_turn_of, of, only, start
from readings import why

from stonegaze import (
    Attack,
    Cast,
    Charge,
    Delay,
    DropProne,
    EndTurn,
    FiveFootStep,
    FullAttack,
    IllegalActionError,
    InvalidValueError,
    Move,
    Ready,
    Run,
    TotalDefense,
    Withdraw,
)
from stonegaze.components import Abilities, Aim, Area, Damage, Duration, Inflict, Invisible, SeeInvisible, Spell, Weapon
from stonegaze.events import (
    AttackRolled,
    FightEnded,
    InitiativeRolled,
    OpportunityTaken,
    RoundStarted,
    SpellCast,
    Stepped,
    TurnStarted,
)

BOW = Weapon("bow", "1d6", ranged="projectile", increment=12)


def line_up(*creatures, sides="abab", gap=3):
    fight = arena()
    return fight, *(fight.spawn(made, at=(gap * n, 0), side=sides[n]) for n, made in enumerate(creatures))


def started(*creatures, **options):
    fight, *ids = line_up(*creatures, **options)
    start(fight, *ids)
    return fight, *ids


def turns(fight, count):
    """Who acts in this turn and the ones that follow."""
    acted = []
    for _ in range(count):
        acted.append(fight.current)
        fight.do(EndTurn(fight.current))
    return acted


def with_dex(score):
    return dummy(abilities=Abilities(dex=score))


@pytest.mark.rule("d20.initiative")
def test_initiative_is_rolled_once_with_dexterity_and_runs_from_high_to_low():
    fight, slow, quick, plain = line_up(with_dex(6), with_dex(18), dummy())
    fight.force_dice(12, 8, 11)
    assert [roll.total for roll in of(fight.start(), InitiativeRolled)] == [10, 12, 11]
    assert turns(fight, 6) == [quick, plain, slow] * 2
    assert len(of(fight.events, InitiativeRolled)) == 3


@pytest.mark.rule("d20.initiative")
@pytest.mark.parametrize(
    ("dex", "dice", "order"),
    [(14, (12, 10, 20, 1), [2, 1]), (10, (9, 9, 3, 4), [2, 1]), (10, (9, 9, 5, 5, 4, 3), [1, 2])],
)
def test_a_tie_goes_to_the_higher_modifier_and_then_to_rerolls(dex, dice, order):
    fight, *_ = line_up(dummy(), with_dex(dex))
    fight.force_dice(*dice)
    fight.start()
    assert fight.creatures == order


def test_only_the_current_creature_of_a_started_fight_acts():
    fight, a, b = line_up(dummy(), dummy())
    assert why(fight, EndTurn(a)) == "not-started"
    with pytest.raises(InvalidValueError, match="each of the creatures"):
        fight.start(order=[a, a])
    fight.start(order=[b, a])
    assert why(fight, EndTurn(a)) == "not-its-turn"
    with pytest.raises(IllegalActionError, match="already started"):
        fight.start()


@pytest.mark.rule("condition.flat-footed")
def test_a_creature_is_flat_footed_until_its_first_turn():
    fight, a, b = line_up(dummy(), with_dex(16), gap=1)
    fight.start(order=[a, b])
    assert only(fight.do(Attack(a, b)), AttackRolled).ac.value == 10
    assert not of(fight.do(Move(a, (0, 1))), OpportunityTaken)
    next_turn_of(fight, a)
    assert only(fight.do(Attack(a, b)), AttackRolled).ac.value == 13
    assert of(fight.do(Move(a, (0, 0))), OpportunityTaken)


@pytest.mark.rule("d20.time")
def test_a_round_is_one_turn_each():
    fight, a, b = line_up(dummy(), dummy())
    assert only(fight.start(order=[a, b]), RoundStarted).rule == "d20.time"
    assert not of(fight.do(EndTurn(a)), RoundStarted)
    assert fight.round == 1
    turns(fight, 19)
    assert (fight.round, fight.current) == (11, a)


def ambush(*others):
    fight, *ids = line_up(dummy(Invisible()), dummy(), *others, sides="aba", gap=7)
    fight.force_dice(5, 20, *[1] * len(others))
    return fight, fight.start(), *ids


@pytest.mark.rule("d20.surprise")
def test_only_the_aware_act_in_a_surprise_round():
    fight, events, lurker, victim = ambush()
    assert only(events, RoundStarted).surprise
    assert "flat-footed" in fight.sheet(victim)["conditions"]
    assert turns(fight, 3) == [lurker, victim, lurker]


@pytest.mark.rule("d20.surprise")
def test_a_surprise_round_holds_one_standard_or_move_action():
    fight, _, lurker, victim = ambush()
    assert why(fight, Move(lurker, (0, 7))) == "too-far"
    assert why(fight, Run(lurker, (0, 7))) == "one-action-only"
    assert why(fight, Withdraw(lurker, (0, 7))) == "too-far"
    assert why(fight, Charge(lurker, victim)) is None
    fight.do(Move(lurker, (6, 0)))
    assert why(fight, Attack(lurker, victim)) == "one-action-only"
    assert why(fight, DropProne(lurker)) is None
    next_turn_of(fight, lurker)
    assert why(fight, FullAttack(lurker, victim)) is None


@pytest.mark.parametrize("traits", [(), (Invisible(),)])
def test_nobody_is_surprised_when_all_or_none_are_aware(traits):
    fight, *_ = line_up(dummy(*traits), dummy(*traits))
    assert not only(fight.start(), RoundStarted).surprise


def test_the_sight_of_a_corpse_is_no_warning():
    fight, _, victim, corpse = line_up(dummy(Invisible()), dummy(), dummy(), sides="aba")
    fight.damage(corpse, 200)
    assert only(fight.start(), RoundStarted).surprise
    assert fight.current != victim


@pytest.mark.rule("d20.action-economy")
@pytest.mark.parametrize(
    ("done", "left"),
    [
        ("", "attack move full"),
        ("free", "attack move full"),
        ("attack", "move"),
        ("move", "attack move"),
        ("move attack", ""),
        ("attack move", ""),
        ("move back", ""),
        ("full", ""),
    ],
)
def test_a_turn_is_a_standard_and_a_move_or_two_moves_or_one_full_round_action(done, left):
    fight, a, b = started(dummy(attacks=(BOW,)), dummy())
    actions = {"attack": Attack(a, b), "full": FullAttack(a, b), "free": DropProne(a)}
    actions |= {"move": Move(a, (0, 1)), "back": Move(a, (0, 0))}
    for name in done.split():
        fight.do(actions[name])
    probes = {"attack": TotalDefense(a), "move": Move(a, (1, 1) if done != "free" else (0, 1))}
    probes["full"] = FullAttack(a, at=(1, 0), weapon="unarmed strike")
    assert [name for name, action in probes.items() if not why(fight, action)] == left.split()


def test_the_stunned_only_end_their_turn_and_the_dead_get_none():
    fight, a, b, c = started(dummy(), dummy(), dummy())
    fight.apply(a, "stunned")
    fight.damage(b, 200)
    assert fight.legal() == [EndTurn(a)]
    assert turns(fight, 3) == [a, c, a]


@pytest.mark.rule("d20.ready-and-delay")
def test_delaying_moves_the_whole_turn_for_good():
    fight, a, b, c = started(dummy(), dummy(), dummy())
    fight.do(Delay(a, after=b))
    assert only(fight.do(EndTurn(b)), TurnStarted).rule == "d20.ready-and-delay"
    assert why(fight, Move(a, (0, 11))) is None
    assert turns(fight, 5) == [a, c, b, a, c]


def test_waiting_for_one_who_has_acted_delays_into_the_next_round():
    fight, a, b, c = started(dummy(), dummy(), dummy())
    next_turn_of(fight, c)
    fight.do(Delay(c, after=a))
    assert (fight.round, turns(fight, 3)) == (3, [a, c, b])


@pytest.mark.parametrize("first", [Move(1, (0, 1)), FiveFootStep(1, (0, 1)), TotalDefense(1)])
def test_only_an_untouched_turn_can_be_delayed(first):
    fight, a, b = started(dummy(), dummy())
    assert why(fight, Delay(a, a)) == why(fight, Delay(a, 99)) == "delay-needs-another"
    fight.do(first)
    assert why(fight, Delay(a, b)) == "already-acted"


@pytest.mark.rule("d20.ready-and-delay")
def test_a_readied_blow_falls_once_as_a_foe_comes_in_reach_and_moves_the_waiter_ahead_of_it():
    fight, waiter, friend, foe = started(dummy(), dummy(), dummy(), sides="aab", gap=2)
    fight.do(Ready(waiter, Attack(waiter)))
    assert why(fight, TotalDefense(waiter)) == "no-standard-left"
    fight.do(EndTurn(waiter))
    assert not of(fight.do(Move(friend, (0, 1))), AttackRolled)
    fight.apply(friend, "dazed")
    fight.do(EndTurn(friend))
    events = fight.do(Move(foe, (1, 0)))
    assert (only(events, AttackRolled).attacker, only(events, AttackRolled).distance) == (waiter, 1)
    assert len(of(fight.do(Move(foe, (1, 1))), AttackRolled)) == len(of(fight.events, OpportunityTaken)) == 1
    assert fight.creatures == [friend, waiter, foe]


@pytest.mark.rule("d20.ready-and-delay")
@pytest.mark.parametrize(
    ("trigger", "action", "interrupted"),
    [
        ("attacks", Attack(2, 1), AttackRolled),
        ("attacks", Charge(2, 1), AttackRolled),
        ("moves", Move(2, (3, 3)), Stepped),
        ("casts", Cast(2, "magic missile", 1), SpellCast),
    ],
)
def test_a_readied_action_comes_just_before_its_trigger(trigger, action, interrupted):
    fight, waiter, _ = started(dummy(attacks=(BOW,)), "wizard" if trigger == "casts" else dummy(attacks=(BOW,)))
    fight.do(Ready(waiter, Attack(waiter, weapon="unarmed strike" if isinstance(action, Charge) else "bow"), trigger))
    fight.do(EndTurn(waiter))
    fight.force_dice(1, 1, 1)
    events = of(fight.do(action), AttackRolled | interrupted)
    assert events[0].attacker == waiter
    assert isinstance(events[1], interrupted)


def test_a_readied_shot_ignores_other_triggers_and_lapses_at_the_next_turn():
    fight, waiter, foe, other = started(dummy(attacks=(BOW,)), dummy(), dummy(), sides="abb")
    fight.do(Ready(waiter, Attack(waiter), "approaches", watched=foe))
    fight.do(EndTurn(waiter))
    events = fight.do(Move(foe, (5, 0))) + fight.do(Attack(foe, at=(5, 1))) + fight.do(EndTurn(foe))
    events += fight.do(Move(other, (3, 2))) + next_turn_of(fight, foe) + fight.do(Move(foe, (2, 0)))
    assert [event.attacker for event in of(events, AttackRolled)] == [foe]


def test_a_foe_felled_by_a_readied_shot_does_nothing_and_draws_no_second_one():
    archer = dummy(attacks=(BOW,))
    fight, first, second, foe = started(archer, archer, dummy(hp=1), sides="aab")
    for waiter in (first, second):
        fight.do(Ready(waiter, Attack(waiter), "moves"))
        fight.do(EndTurn(waiter))
    fight.force_dice(19, 6)
    assert only(fight.do(Move(foe, (6, 3))), AttackRolled).attacker == first
    assert fight.position(foe) == (6, 0)


def test_nothing_longer_than_a_standard_action_is_readied():
    fight, a, b = started(dummy(), dummy())
    assert {why(fight, Ready(a, held)) for held in (FullAttack(a, b), EndTurn(a), Attack(b, a))} == {"cannot-ready"}
    fight.do(Ready(a, Move(a, (0, 7)), "moves"))
    fight.do(EndTurn(a))
    fight.do(Move(b, (4, 0)))
    assert fight.position(a) == (0, 0)


@pytest.mark.rule("d20.initiative")
@pytest.mark.parametrize(
    ("dex", "dice", "place"),
    [(10, (16,), 0), (10, (9,), 1), (10, (4,), 2), (12, (14,), 0), (8, (16,), 1), (10, (15, 9, 8), 0)],
)
def test_a_latecomer_rolls_for_its_place_and_is_flat_footed(dex, dice, place):
    fight, a, _ = line_up(dummy(), dummy())
    fight.force_dice(15, 5, *dice)
    fight.start()
    late = fight.spawn(with_dex(dex), at=(9, 9), side="b")
    assert (fight.creatures.index(late), fight.current) == (place, a)
    assert fight.sheet(late)["conditions"] == ["flat-footed"]


def test_a_latecomer_goes_last_in_a_given_order():
    fight, a, b = started(dummy(), dummy())
    late = fight.spawn(dummy(), at=(9, 9), side="b")
    assert turns(fight, 3) == [a, b, late]


def test_despawning_the_current_creature_passes_the_turn_on():
    fight, a, b, c = started(dummy(), dummy(), dummy())
    fight.despawn(a)
    assert (fight.current, fight.round) == (b, 2)
    fight.do(EndTurn(b))
    fight.despawn(c)
    assert (fight.current, fight.round) == (b, 3)
    fight.despawn(b)
    assert fight.current is None
    late = fight.spawn(dummy(), at=(0, 0), side="a")
    assert fight.current == late


def test_an_ambusher_can_be_despawned():
    fight, _, lurker, _, second = ambush(dummy(Invisible()))
    fight.despawn(lurker)
    assert fight.suggest().actor == second


def test_the_last_side_standing_wins_until_a_foe_is_up_again():
    fight, a, b, c = started(dummy(), dummy(), dummy(), sides="abb")
    fight.damage(b, 200)
    fight.force_dice(20)  # against massive damage
    fight.damage(c, 100)
    assert not fight.over  # at 0 hp it is only disabled
    assert only(fight.damage(c, 1), FightEnded).winner == fight.winner == "a"
    assert not of(fight.damage(c, 1), FightEnded)
    fight.heal(c, 10)
    assert not fight.over
    assert only(fight.despawn(c), FightEnded).winner == "a"
    fight.damage(a, 200)
    assert (fight.over, fight.winner) == (True, None)


def test_a_readied_spell_for_its_caster_fires():
    fight = arena()
    wizard, foe = fight.spawn("wizard", at=(0, 0), side="a"), fight.spawn(dummy(), at=(5, 0), side="b")
    start(fight)
    fight.do(Ready(wizard, Cast(wizard, "see invisibility"), "moves"))
    fight.do(EndTurn(wizard))
    fight.do(Move(foe, to=(6, 0)))
    assert fight.get(wizard, SeeInvisible)


def test_the_skipped_turns_of_a_statue_count_toward_its_release():
    fight = arena()
    a, b = fight.spawn(dummy(), at=(0, 0), side="a"), fight.spawn(dummy(), at=(5, 0), side="b")
    start(fight)
    fight.apply(b, Inflict("petrified", Duration(turns=1)))
    fight.do(EndTurn(a))
    assert (fight.current, fight.sheet(b)["conditions"]) == (a, [])


def test_the_end_of_the_fight_comes_after_all_else_that_the_last_blow_does():
    fight, a, b = started(dummy(), dummy(hp=1), sides="ab", gap=1)
    fight.give(a, "+1 flaming longsword", "wielded")
    fight.force_dice(15, 8, 6)  # the blade leaves it dying, and the flames kill
    events = fight.do(Attack(a, b, weapon="longsword"))
    assert "dead" in fight.sheet(b)["conditions"]
    assert only(events, FightEnded) is events[-1]


def test_a_blast_that_fells_everyone_proclaims_no_winner_on_the_way():
    fight, *_ = started(dummy(hp=1), dummy(hp=1), sides="ab")
    events = fight.apply(None, Spell("blast", 1, (Damage("20"),), area=Area("emanation", 4)), aim=Aim(at=(2, 1)))
    assert only(events, FightEnded).winner is None
