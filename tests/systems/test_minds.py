from fractions import Fraction

import pytest
from arena import arena, dummy, next_turn_of, of, only, rules_in, start
from readings import has

from stonegaze import Attack, Cast, Encounter, EndTurn, Move, Wield
from stonegaze.components import Abilities, Area, Condition, Damage, Inflict, Invisible, Position, Power, Speed, Spell
from stonegaze.components.minds import Familiar, Languages
from stonegaze.events import AttackRolled, SaveRolled
from stonegaze.systems.confusion import Babbled, ConfusionRolled
from stonegaze.systems.fascination import ShakeFree
from stonegaze.systems.orders import Demand, Disclosed, GiveOrder, OrderAnswered

ZAP = Power(Spell("zap", 1, (Damage("5"),), range="long"), kind="su")


def bewitched(condition, *traits, seed=1):
    """A witch at (0, 0) has the hero at (4, 0) in her spell, of DC 15. His friend is at (5, 0), her orc at (4, 5)."""
    fight = arena(*["." * 40] * 6, seed=seed)
    spell = Spell("hex", 1, (Inflict(condition),), range="long", save="will")
    witch = fight.spawn(dummy(Power(spell, kind="su", dc=15), ZAP), at=(0, 0), side="monsters")
    hero = fight.spawn(dummy(ZAP, *traits), at=(4, 0), side="heroes")
    friend = fight.spawn(dummy(), at=(5, 0), side="heroes")
    orc = fight.spawn(dummy(ZAP), at=(4, 5), side="monsters")
    start(fight)
    fight.force_dice(2)
    fight.do(Cast(witch, "hex", hero))
    return fight, witch, hero, friend, orc


def struck(events):
    return [(event.attacker, event.target) for event in of(events, AttackRolled)]


@pytest.mark.rule("condition.confused")
@pytest.mark.parametrize("die", [1, 10, 11, 20, 21, 50, 51, 70, 71, 100])
def test_the_confused_do_as_the_table_says(die):
    fight, witch, hero, friend, _ = bewitched("confused")
    fight.force_dice(die)
    events = fight.do(EndTurn(witch))
    assert struck(events) == ([(hero, witch)] if die <= 10 else [(hero, friend)] if die > 70 else [])
    assert fight.position(hero)[0] == (1 if die <= 10 else 28 if 50 < die <= 70 else 4)
    assert (fight.legal() == [fight.suggest()] == [EndTurn(hero)]) == (not 10 < die <= 20)
    assert fight.log(events, lang="fr")


def test_the_odds_of_a_confused_turn_are_exact():
    fight, witch, *_ = bewitched("confused")
    odds = fight.odds(EndTurn(witch))
    assert (odds.exact, odds.expected_events(AttackRolled)) == (True, Fraction(40, 100))


def test_the_confused_spare_their_familiar_and_draw_lots_between_the_nearest():
    fight, witch, hero, friend, orc = bewitched("confused")
    fight.add(hero, Familiar(friend))
    fight.add(orc, Position(4, 4))
    saved = fight.dumps()
    for lot, target in ((1, witch), (2, orc)):
        fight = Encounter.loads(saved)
        fight.force_dice(71, lot)
        assert (hero, target) in struck(fight.do(EndTurn(witch)))


@pytest.mark.rule("condition.confused-fallback")
@pytest.mark.parametrize("die", [1, 51])
def test_with_the_source_gone_it_babbles(die):
    fight, witch, hero, *_ = bewitched("confused")
    fight.force_dice(die)
    assert only(fight.despawn(witch), Babbled).creature == hero


@pytest.mark.rule("condition.confused-retaliates")
def test_the_confused_strike_back_once_without_a_roll():
    fight, _, hero, friend, _ = bewitched("confused")
    fight.force_dice(21)
    next_turn_of(fight, friend)
    fight.force_dice(1)
    fight.do(Attack(friend, hero))
    events = next_turn_of(fight, hero)
    assert (struck(events), of(events, ConfusionRolled)) == ([(hero, friend)], [])
    assert of(next_turn_of(fight, hero), ConfusionRolled)


@pytest.mark.rule("condition.confused-opportunity")
def test_the_confused_take_opportunities_only_on_their_quarry():
    for die in (21, 71):
        fight, _, hero, friend, orc = bewitched("confused")
        fight.add(friend, Position(20, 0))
        fight.add(orc, Position(4, 1))
        fight.force_dice(die)
        next_turn_of(fight, orc)
        assert struck(fight.do(Move(orc, (4, 4)))) == ([(hero, orc)] if die == 71 else [])


@pytest.mark.rule("condition.fascinated", "condition.fascinated-shaken-free")
def test_the_fascinated_only_watch_until_a_friend_shakes_them():
    fight, witch, hero, friend, _ = bewitched("fascinated")
    fight.do(EndTurn(witch))
    assert fight.refusal(Move(hero, (4, 1))).rule == "condition.fascinated"
    assert fight.legal() == [EndTurn(hero)]
    fight.do(EndTurn(hero))
    assert fight.suggest() == ShakeFree(friend, hero)
    fight.add(friend, Position(6, 0))
    assert fight.refusal(ShakeFree(friend, hero))
    fight.do(Move(friend, (5, 0)))
    fight.do(ShakeFree(friend, hero))
    assert not has(fight, hero, "fascinated")
    assert fight.refusal(Move(friend, (5, 1)))


def test_the_fascinated_listen_at_minus_four():
    fight, _, hero, _, orc = bewitched("fascinated")
    fight.add(orc, Invisible())
    next_turn_of(fight, orc)
    fight.do(Move(orc, (7, 5)))
    checks = [
        e for e in next_turn_of(fight, hero) if getattr(e, "name", "") in ("listen", "spot") and e.creature == hero
    ]
    assert {check.bonus.value for check in checks} == {-4}


@pytest.mark.rule("condition.fascinated-potential-threat")
@pytest.mark.parametrize("die", [14, 15])
def test_a_foe_that_comes_nearer_grants_one_new_save_at_the_first_dc(die):
    fight, witch, hero, _, orc = bewitched("fascinated")
    assert not of(fight.do(Move(witch, (1, 0))), SaveRolled)
    next_turn_of(fight, orc)
    assert not of(fight.do(Move(orc, (5, 5))), SaveRolled)
    fight.force_dice(die)
    assert only(fight.do(Move(orc, (5, 2))), SaveRolled).dc.value == 15
    assert has(fight, hero, "fascinated") == (die == 14)


@pytest.mark.rule("condition.fascinated-obvious-threat")
@pytest.mark.parametrize("threat", ["weapon", "spell", "blow"])
def test_a_plain_threat_ends_fascination_with_no_roll(threat):
    fight, _, hero, friend, orc = bewitched("fascinated")
    fight.give(orc, "dagger")
    fight.add(orc, Position(4, 1))
    next_turn_of(fight, orc)
    action = {"weapon": Wield(orc, "dagger"), "spell": Cast(orc, "zap", friend), "blow": Attack(orc, hero)}[threat]
    assert not of(fight.do(action), SaveRolled)
    assert not has(fight, hero, "fascinated")


@pytest.mark.rule("charm.two-branches", "charm.friend-not-slave", "charm.keeps-allegiance")
def test_the_charmed_gain_one_friend_and_keep_their_side_and_their_turn():
    fight, witch, hero, friend, orc = bewitched("charmed")
    fight.do(EndTurn(witch))
    assert fight.side(hero) == "heroes"
    assert fight.refusal(Cast(hero, "zap", witch)).rule == "charm.friend-not-slave"
    assert fight.refusal(Attack(hero, friend, nonlethal=True)).rule == "charm.keeps-allegiance"
    assert fight.refusal(Attack(hero, at=(5, 0))).rule == "charm.keeps-allegiance"
    assert fight.suggest() == Cast(hero, "zap", orc)


@pytest.mark.rule("charm.former-allies")
def test_it_fights_an_old_ally_only_to_subdue_and_only_while_that_one_threatens_the_charmer():
    fight, witch, hero, friend, _ = bewitched("charmed")
    fight.add(witch, Position(6, 0))
    fight.do(GiveOrder(witch, Attack(hero, friend)))
    assert struck(fight.do(EndTurn(witch))) == [(hero, friend)]
    assert fight.refusal(Attack(hero, friend)).rule == "charm.former-allies"
    fight.add(witch, Position(7, 0))
    assert struck(next_turn_of(fight, hero)) == []


@pytest.mark.rule("charm.no-shared-language", "charm.no-suicidal-orders")
def test_it_does_an_ordinary_order_that_it_understands_but_no_suicidal_one():
    for tongue, nature, obeys in (("Common", "ordinary", 1), ("elven", "ordinary", 0), ("common", "suicidal", 0)):
        fight, witch, hero, *_ = bewitched("charmed", Languages((tongue,)))
        fight.do(GiveOrder(witch, Move(hero, (4, 1)), nature))
        assert fight.refusal(GiveOrder(witch, Move(hero, (4, 1)))).reason == "already-ordered"
        fight.do(EndTurn(witch))
        assert fight.position(hero)[1] == obeys
        assert not fight.refusal(Move(hero, (3, 0)))


@pytest.mark.rule("charm.opposed-charisma")
@pytest.mark.parametrize(("die", "obeys"), [(7, True), (8, False), (9, False)])
def test_an_unusual_order_is_an_opposed_charisma_check(die, obeys):
    fight, witch, hero, *_ = bewitched("charmed")
    fight.add(hero, Abilities(cha=14))
    fight.force_dice(10, die)
    assert only(fight.do(GiveOrder(witch, Move(hero, (4, 1)), "unusual")), OrderAnswered).obeys == obeys
    assert has(fight, hero, "charmed")


@pytest.mark.rule("charm.abhorrent-order")
@pytest.mark.parametrize("die", [14, 15])
def test_an_abhorrent_order_grants_a_fresh_save(die):
    fight, witch, hero, *_ = bewitched("charmed")
    order = GiveOrder(witch, Move(hero, (4, 1)), "abhorrent")
    assert fight.odds(order).chance(hero, "charmed") == Fraction(14, 20)
    fight.force_dice(die)
    fight.do(order)
    assert has(fight, hero, "charmed") == (die == 14)


@pytest.mark.rule("charm.broken-by-attack")
@pytest.mark.parametrize("how", ["miss", "spell"])
def test_an_attack_by_the_charmers_side_breaks_it_and_no_other_does(how):
    fight, _, hero, friend, orc = bewitched("charmed")
    fight.add(orc, Position(3, 1))
    next_turn_of(fight, friend)
    fight.do(Attack(friend, hero))
    fight.do(EndTurn(friend))
    assert has(fight, hero, "charmed")
    fight.force_dice(1)
    fight.do(Attack(orc, hero) if how == "miss" else Cast(orc, "zap", hero))
    assert not has(fight, hero, "charmed")


@pytest.mark.rule("charm.compulsion-obeys")
def test_the_compelled_do_only_as_they_are_told_while_their_master_stands():
    fight, witch, hero, friend, _ = bewitched("compelled")
    fight.add(friend, Position(8, 0))
    fight.do(GiveOrder(witch, Attack(hero, friend), "suicidal"))
    for _ in range(2):
        assert struck(next_turn_of(fight, hero)) == [(hero, friend)]
        assert fight.legal() == [fight.suggest()] == [EndTurn(hero)]
    fight.apply(witch, "unconscious")
    assert struck(next_turn_of(fight, hero)) == []
    assert len(fight.legal()) > 1
    fight.remove(witch, Condition)
    assert fight.legal() == [EndTurn(hero)]


@pytest.mark.rule("charm.volunteers-nothing")
def test_it_tells_only_what_it_is_asked():
    fight, witch, hero, friend, orc = bewitched("compelled")
    fight.give(hero, "dagger")
    fight.give(hero, "wand of magic missile")
    fight.add(friend, Invisible())
    fight.add(friend, Position(30, 5))
    events = next_turn_of(fight, witch)
    assert "charm.volunteers-nothing" not in rules_in(events)
    assert fight.refusal(Demand(witch, orc, "belongings")).reason == "no-hold"
    assert only(fight.do(Demand(witch, hero, "best item")), Disclosed).name == "wand of magic missile"
    assert only(fight.do(Demand(witch, hero, "belongings")), Disclosed).name == "dagger"
    assert fight.awareness(witch, friend) != "located"
    fight.do(Demand(witch, hero, "allies"))
    assert fight.awareness(witch, friend) == "located"


@pytest.mark.parametrize("condition", ["charmed", "compelled"])
def test_the_fight_is_over_when_nobody_has_anyone_left_to_fight(condition):
    fight, _, hero, friend, orc = bewitched(condition)
    fight.despawn(friend)
    assert fight.winner == (None if condition == "charmed" else "monsters")
    fight.despawn(orc)
    assert fight.winner == "monsters"
    fight.remove(hero, Condition)
    assert fight.winner is None


@pytest.mark.parametrize("condition", ["charmed", "compelled", "confused", "fascinated", "frightened", "panicked"])
def test_the_simple_ai_stays_legal_and_finishes(condition):
    fight, *creatures = bewitched(condition)
    for creature in creatures:
        fight.damage(creature, 96)
    for _ in range(400):
        if fight.winner:
            break
        fight.log(fight.do(fight.suggest()), lang="fr")
    assert fight.winner


def test_the_simple_ai_sets_a_thrall_on_a_foe_and_does_not_break_its_friends_charm():
    fight, witch, hero, friend, _ = bewitched("compelled")
    assert fight.suggest() == GiveOrder(witch, Attack(hero, friend), "ordinary")
    assert fight.log(fight.do(fight.suggest()))[-1] == "Dummy will do as Dummy says."
    assert not isinstance(fight.suggest(), GiveOrder)
    fight, _, hero, friend, orc = bewitched("charmed")
    fight.add(friend, Position(12, 0))
    next_turn_of(fight, orc)
    assert fight.suggest().target == friend


def test_the_charmed_keep_their_friend_out_of_an_area_and_take_no_opportunity_on_her():
    flame = Spell("flame", 1, (Damage("1"),), range="personal", area=Area("line", 6))
    fight, witch, hero, *_ = bewitched("charmed", Power(flame, kind="su"))
    fight.add(witch, Position(3, 0))
    assert struck(fight.do(Move(witch, (0, 0)))) == []
    fight.do(EndTurn(witch))
    assert fight.refusal(Cast(hero, "flame", direction=(-1, 0))).reason == "its-friend"
    assert not fight.refusal(Cast(hero, "flame", direction=(0, 1)))


@pytest.mark.parametrize("condition", ["fascinated", "compelled", "panicked", "turned"])
def test_a_mind_that_is_held_takes_no_opportunity(condition):
    fight, _, _, friend, orc = bewitched(condition)
    mover = friend if condition == "compelled" else orc
    fight.add(friend, Position(20, 0))
    fight.despawn(orc if mover == friend else friend)
    fight.add(fight.creatures[1], Speed(land=0))
    next_turn_of(fight, mover)
    fight.add(mover, Position(4, 1))
    assert struck(fight.do(Move(mover, (4, 4)))) == []
