"""Why, why not, the odds, the overlays and the entity panel."""

from fractions import Fraction

import pygame
import pytest

from stonegaze import Attack, Cast, Creature, Encounter, Grid
from stonegaze.components import Invisible, Trait
from stonegaze.rules import Plugin


def duel(foe, at=(1, 0), rows=("......",) * 4, hero="fighter", **options):
    fight = Encounter(Grid.from_rows(rows), seed=1, **options)
    pair = fight.spawn(hero, at=(0, 0), side="heroes"), fight.spawn(foe, at=at, side="monsters")
    fight.start(pair)
    return fight, *pair


def test_a_petrification_is_explained_from_the_turn_down(visit, petrified):
    person = visit(petrified, event=petrified.stone)
    fired = [row.rule for row in person.rows() if row.verdict == "happened"]
    assert fired[1:] == ["gaze.start-of-turn", "gaze.averted-eyes", "d20.saves", "gaze.effects", "condition.petrified"]
    assert "gaze.eyes-shut" in [row.rule for row in person.rows() if row.verdict == "skipped"]
    page = person.reads()
    assert all(words in page for words in ("Why is Rogue petrified?", "d% 63", "against DC 15", "Blocked by wall"))
    person.click_row("d20.saves")
    assert {"DC: +10 base", "DC: +2 Cha"} <= {row.text for row in person.rows()}
    person.click_row("d20.saves")
    assert "fails a Fortitude save" in person.told


def test_a_rule_shows_its_ruling_and_branches_on_its_switch(visit):
    fight, *_ = duel("wolf")
    person = visit(fight)
    person.click("tab rules", "search")
    person.type("condition.dying-check")
    person.click("row condition.dying-check", "ruling")
    assert "English SRD:" in person.reads()
    person.click("flip dying_check")
    assert person.page.desk.tab == "branch"
    assert person.page.tabs["branch"].result.fight.ruleset.dying_check != fight.ruleset.dying_check


def test_a_bonus_that_antimagic_holds_off_is_greyed_with_its_reason(visit):
    fight, hero, wolf = duel("wolf")
    fight.apply(wolf, "antimagic field")
    roll = next(event for event in fight.do(Attack(hero, wolf)) if event.rule == "d20.attack-roll")
    greyed = [row for row in visit(fight, event=roll.id).rows() if row.verdict == "skipped"]
    assert any(row.detail == "Suppressed by antimagic field." for row in greyed)


@pytest.mark.parametrize(
    ("verb", "answer"),
    [("see", "Yes."), ("reach", "No."), ("target", "No."), ("charge", "No."), ("gaze", "No.")],
)
def test_why_not_through_glass(visit, verb, answer):
    fight, *_ = duel("wolf", (4, 0), ("..g...",) * 4)
    person = visit(fight)
    person.click("tab why", (0, 0))
    person.click((4, 0), button=pygame.BUTTON_RIGHT)
    person.click(verb)
    assert f"Wolf? {answer}" in person.reads()
    assert (verb == "target") <= ("Blocked by glass: 16" in person.reads())


def test_why_not_for_any_action_and_from_the_other_side(visit):
    fight, hero, wolf = duel("wolf", (5, 3))
    person = visit(fight)
    person.click("tab why", (0, 0), "other", "Wolf", "swap", "any action")
    assert (person.study.subject, person.study.other) == (wolf, hero)
    person.answer("attack fighter")
    assert [row.verdict for row in person.rows("why")] == ["note", "no"]


def test_viewed_as_a_creature_the_board_has_only_what_it_knows(visit):
    fight, hero, wolf = duel("wolf", (5, 3))
    fight.add(wolf, Invisible())
    person = visit(fight, event=fight.events[-1].id)
    assert person.page.map.scene.figures[wolf].hp
    person.click("view as Fighter")
    assert [each.id for each in person.page.map.scene.view.creatures if each.hp] == [hero]
    person.click("view as Wolf")
    assert {each.id for each in person.page.map.scene.view.creatures if each.hp} == {hero, wolf}


@pytest.mark.parametrize(
    ("layer", "cell", "words"),
    [
        ("effect", (2, 0), "Line of effect"),
        ("cover", (3, 1), "Cover"),
        ("threat", (1, 1), "Threatened"),
        ("path", (2, 0), "10 ft"),
        ("antimagic", (5, 2), "Antimagic"),
        ("ethereal", (0, 3), "Force"),
    ],
)
def test_an_overlay_says_what_a_square_is(visit, layer, cell, words):
    fight, _, wolf = duel("wolf", (5, 3), ("......", "..#...", "..#...", "F....."))
    fight.apply(wolf, "antimagic field")
    person = visit(fight, event=fight.events[-1].id)
    person.click((0, 0))
    person.hover(cell)
    assert f"· {words}" not in person.reads()
    person.click(f"layer {layer}")
    person.hover(cell)
    assert f"· {words}" in person.reads()


def test_a_sense_is_chosen_and_a_template_is_aimed(visit):
    fight, *_ = duel("wolf", (5, 0), ("......", "......", "######", "......"))
    person = visit(fight)
    person.click((5, 0), "layer sense")
    person.answer("scent")
    assert person.page.map.layers.marks("sense")[4, 0] == "located"
    person.click("layer template")
    person.answer("emanation 15 ft")
    person.hover((2, 1))
    footprint = person.page.map.layers.footprint((2, 1), (2, 1))
    assert (2, 0) in footprint.cells
    assert (2, 3) in footprint.clipped


def test_a_spell_shows_its_own_template(visit):
    fight, wizard, _ = duel("wolf", (8, 0), ("." * 12,) * 3, hero="wizard")
    fight.do(Cast(wizard, "fireball", at=(9, 1)))
    person = visit(fight)
    person.click("layer template", "confirm")
    assert (8, 0) in person.page.map.layers.footprint(None, None).cells


def test_the_odds_of_an_attack_are_a_tree_and_a_histogram(visit):
    fight, hero, dummy = duel(Creature(name="Dummy", hp=200, ac=22))
    needed = 22 - fight.sheet(hero)["attacks"][0]["bonus"]
    fight.do(Attack(hero, dummy))
    person = visit(fight)
    person.click("tab odds")
    shown = person.page.tabs["odds"].shown
    roots = {row.outcome.text: row.outcome.chance for row in shown.rows if row.depth == 0}
    assert sum(roots.values()) == 1
    assert next(chance for text, chance in roots.items() if "misses" in text) == Fraction(needed - 1, 20)
    assert shown.damage[dummy][0] == Fraction(needed - 1, 20)
    assert "DAMAGE: DUMMY" in person.reads()
    person.click((1, 0), "another action")
    person.answer("end turn")
    assert "Nothing is left to chance." in person.reads()


class Luck(Trait, frozen=True):
    points: int = 3


def test_a_hosts_component_is_listed_and_leads_to_its_last_change(visit):
    (plugin := Plugin("luck")).register(Luck)
    fight, hero, wolf = duel("wolf", plugins=[plugin])
    given = fight.add(hero, Luck(7))[0]
    fight.do(Attack(hero, wolf))
    person = visit(fight)
    person.click((0, 0), "filter")
    person.type("luck")
    person.click("Luck.points")
    assert person.study.event == given.id
    assert "Luck\nADDED" in person.reads()


def test_the_panel_shows_old_and_new_values(visit):
    fight, hero, _ = duel("wolf")
    fight.damage(hero, 4)
    fight.damage(hero, 5)
    assert "4 → 9" in visit(fight).reads()


def test_damage_reduction_says_what_the_weapon_lacked(visit):
    fight, hero, werewolf = duel("werewolf")
    fight.force_dice(18)
    stopped = next(event for event in fight.do(Attack(hero, werewolf)) if event.rule == "dr.subtracts")
    assert "it takes silver, and this blow counts as slashing, magic, steel" in visit(fight, event=stopped.id).reads()
