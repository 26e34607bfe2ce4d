from fractions import Fraction

import pytest
from arena import arena, dummy, start

from stonegaze import Attack, Cast, EndTurn, FullAttack, InvalidValueError, Move, bestiary
from stonegaze.components import (
    Body,
    Component,
    Duration,
    Ethereal,
    Inflict,
    Invisible,
    Manifested,
    Rider,
    TemporaryHp,
    Vulnerability,
    Weapon,
)
from stonegaze.engine.chance import Branches, OpenBranches
from stonegaze.events import AttackRolled, Damaged, DiceRolled, SaveRolled
from stonegaze.rules import Harm, Plugin, hp


def duel(attacker, target):
    fight = arena()
    a, b = fight.spawn(attacker, at=(0, 0), side="a"), fight.spawn(target, at=(1, 0), side="b")
    start(fight)
    return fight, a, b


def test_one_attack_counts_its_criticals():
    fight, a, b = duel(dummy(), dummy(ac=15))
    odds = fight.odds(Attack(a, b))
    hit, critical = Fraction(6, 20), Fraction(1, 20) * Fraction(6, 20)
    assert odds.exact
    assert odds.expected_events(AttackRolled, "hit", "critical") == hit
    assert odds.expected_damage(b) == (hit + critical) * Fraction(7, 2)
    assert (odds.damage(b)[0], odds.damage(b)[12], sum(odds.damage(b).values())) == (1 - hit, critical / 36, 1)


def test_six_attacks_are_merged_and_stay_exact():
    claws = Weapon("claw", "2d6", grip="natural", count=6)
    fight, a, b = duel(dummy(attacks=(claws,)), dummy(hp=500))
    odds = fight.odds(FullAttack(a, b))
    assert odds.exact
    assert odds.expected_damage(b) == 6 * Fraction(11, 20) * Fraction(21, 20) * 7


def test_too_many_branches_are_sampled_and_say_so():
    fight, a, b = duel(dummy(attacks=(Weapon("avalanche", "20d400"),)), dummy(hp=100_000))
    odds = fight.odds(Attack(a, b))
    assert not odds.exact
    assert odds.expected_damage(b) == pytest.approx(0.55 * 1.05 * 20 * 200.5, rel=0.1)


def test_asking_changes_nothing():
    fight, a, b = duel("wizard", "medusa")
    before = fight.dumps()
    fight.odds(Cast(fight.current, "burning hands", b) if fight.current == a else EndTurn(b))
    fight.legal(), fight.view("a"), fight.suggest(), fight.reachable(a), fight.sheet(b)
    assert fight.dumps() == before


def test_odds_keep_their_answers_after_the_fight_moves_on():
    fight, a, b = duel(dummy(), dummy())
    odds = fight.odds(Attack(a, b))
    fight.damage(b, 200)
    assert odds.chance(b, "dead") == 0


def test_a_sides_odds_leave_out_what_it_does_not_know():
    fight = arena()
    walker = fight.spawn(dummy(), at=(0, 0), side="a")
    lurker = fight.spawn(dummy(Invisible()), at=(1, 1), side="b")
    start(fight)
    walk = Move(walker, to=(4, 0))
    assert fight.odds(walk).expected_damage(walker) > 0
    assert fight.odds(walk, side="a").expected_damage(walker) == 0
    assert [figure.id for figure in fight.view("a").creatures] == [walker]
    assert [figure.id for figure in fight.view("b").creatures] == [walker, lurker]


def test_a_misspelt_condition_is_not_given_a_chance_of_nothing():
    fight, a, b = duel(dummy(), dummy())
    with pytest.raises(InvalidValueError, match="did you mean 'petrified'"):
        fight.odds(Attack(a, b)).chance(b, "petrifed")


def test_the_length_of_a_paralysis_does_not_cost_a_full_attack_its_exact_odds():
    numb = Rider(Inflict("paralyzed", Duration(rounds=1, times="10d10")))
    claws = Weapon("claw", "1", grip="natural", count=3, riders=(numb,))
    fight, a, b = duel(dummy(attacks=(claws,)), dummy())
    odds = fight.odds(FullAttack(a, b))
    assert (odds.exact, odds.chance(b, "paralyzed")) == (True, 1 - Fraction(9, 20) ** 3)


def face_to_face(attacker, defender="fighter", plugins=()):
    fight = arena(plugins=plugins)
    first = fight.spawn(attacker, at=(3, 3), side="a")
    second = fight.spawn(defender, at=(3 + max(1, int(fight.sheet(first)["space_ft"] // 5)), 3), side="b")
    start(fight, first, second)
    return fight, first, second


@pytest.mark.parametrize("name", bestiary())
def test_every_bundled_full_attack_on_the_fighter_has_exact_odds(name):
    fight, monster, fighter = face_to_face(name)
    if fight.refusal(Attack(monster, fighter)):  # too tiny to reach, or on another plane
        fight.add(monster, Body("medium") if fight.get(monster, Ethereal) is None else Manifested())
    single = fight.refusal(FullAttack(monster, fighter)) is not None
    odds = fight.odds((Attack if single else FullAttack)(monster, fighter))
    assert odds.exact
    assert sum(odds.damage(fighter).values()) == 1


def test_a_fireball_on_eight_has_exact_odds():
    fight = arena()
    wizard = fight.spawn("wizard", at=(0, 0), side="a")
    targets = [fight.spawn(dummy(), at=(10 + n % 4, 5 + n // 4), side="b") for n in range(8)]
    start(fight, wizard, *targets)
    odds = fight.odds(Cast(wizard, "fireball", at=(12, 6)))
    # 7d6 at DC 17, against +0: four faces in twenty halve it, and half of all totals then lose half a point.
    whole = Fraction(49, 2)
    assert odds.exact
    assert {odds.expected_damage(target) for target in targets} == {whole * 4 / 5 + (whole / 2 - Fraction(1, 4)) / 5}


AREAS = ["fireball", "ice storm", "web"]


def crowd(*creatures):
    fight = arena()
    wizard = fight.spawn("level 8 wizard", at=(0, 0), side="a")
    targets = [fight.spawn(each, at=(8 + n % 3, 3 + n // 3), side="b") for n, each in enumerate(creatures)]
    start(fight, wizard, *targets)
    return fight, wizard, targets


@pytest.mark.parametrize("name", AREAS)
def test_taking_targets_singly_with_open_dice_changes_no_figure(name, monkeypatch):
    fight, wizard, targets = crowd("rogue", dummy(TemporaryHp(3), Vulnerability("fire"), hp=12))

    def figures():
        odds = fight.odds(Cast(wizard, name, at=(9, 4)))
        fates = [odds.chance(each, fate) for each in targets for fate in ("dead", "dying", "disabled", "entangled")]
        counts = [odds.expected_events(kind) for kind in (DiceRolled, Damaged, SaveRolled)]
        return odds.exact, [odds.damage(each) for each in targets], fates, counts

    singly = figures()
    monkeypatch.setattr("stonegaze.engine.branching._SPLITS", {})
    monkeypatch.setattr(OpenBranches, "roll", Branches.roll)
    assert figures() == singly


@pytest.mark.parametrize("name", AREAS)
def test_an_area_takes_a_few_branches_for_each_target(name, monkeypatch):
    """Nine targets have 512 joint fates, 8d6 has 41 totals, and 3d6 with 2d6 has 176."""
    fight, wizard, _ = crowd(*[dummy(hp=100)] * 9)
    monkeypatch.setattr("stonegaze.engine.branching.MAX_STEPS", 9 * 20)
    assert fight.odds(Cast(wizard, name, at=(9, 4))).exact


class Scar(Component, frozen=True):
    depth: int


quirks = Plugin("quirks")
quirks.register(Scar)


@quirks.after(Damaged)
def odd_wounds_scar(play, event):
    """It asks of an amount what no sum or comparison can tell, and stores it."""
    if event.amount % 2:
        play.set(event.creature, Scar(event.hp))


@quirks.answers(Harm)
def the_wounded_bleed_more(play, harm):
    if isinstance(harm.amount, int) and 2 * hp(play, harm.target) < 30:
        harm.amount += 1


@pytest.mark.parametrize(
    ("attacker", "defender", "plugins"),
    [
        ("troll", "wizard", ()),
        ("fighter", "troll", ()),
        ("fighter", "skeleton", ()),
        ("fighter", "werewolf", ()),
        ("ghoul", dummy(TemporaryHp(5), hp=6), ()),
        ("fighter", "shadow", ()),
        ("fighter", dummy(hp=20), (quirks,)),
    ],
)
def test_leaving_the_damage_open_changes_no_figure(attacker, defender, plugins, monkeypatch):
    fight, first, second = face_to_face(attacker, defender, plugins)

    def figures():
        odds = fight.odds(FullAttack(first, second))
        fates = [odds.chance(second, fate) for fate in ("dead", "dying", "disabled", "staggered", "down", Scar)]
        return odds.exact, odds.damage(second), fates, odds.expected_events(Damaged, "none")

    left_open = figures()
    monkeypatch.setattr(OpenBranches, "roll", Branches.roll)
    assert figures() == left_open
