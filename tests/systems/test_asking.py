"""Why, and why not, in and out of a creature's turn."""

from arena import arena, dummy, start

from stonegaze import Attack, EndTurn, TotalDefense


def duel(x, *rows):
    fight = arena(*rows)
    a, b = fight.spawn(dummy(), at=(0, 0), side="a"), fight.spawn(dummy(), at=(x, 0), side="b")
    start(fight)
    return fight, a, b


def test_out_of_its_turn_a_creature_is_supposed_to_have_a_whole_turn_before_it():
    fight, a, b = duel(1)
    fight.do(TotalDefense(a))
    assert not fight.can_do(Attack(a, b)).possible
    fight.do(EndTurn(a))
    before = fight.dumps()
    assert fight.can_do(Attack(a, b)).possible
    assert fight.dumps() == before


def test_a_charge_is_allowed_by_its_own_rule_and_forbidden_by_whichever_stops_it():
    fight, a, b = duel(5)
    assert [reason.rule for reason in fight.can(a, "charge", b).reasons if reason.verdict == "yes"] == ["d20.charge"]
    fight.apply(a, "stunned")
    (against,) = (reason.rule for reason in fight.can(a, "charge", b).reasons if reason.verdict == "no")
    assert against.startswith("condition.stunned")
