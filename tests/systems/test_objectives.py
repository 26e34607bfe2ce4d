import pytest
from arena import arena, dummy, next_turn_of, of, only

from stonegaze import Encounter, EndTurn, FileError, Grid, InvalidValueError, Move, Objective, read_scenario, stage
from stonegaze.api.guide import Guide
from stonegaze.events import CaptiveFreed, FightEnded, ObjectiveDecided
from stonegaze.formats.messages import Messages
from stonegaze.formats.scenario_story import in_language, progress

WAY_OUT = ((5, 0), (5, 1), (5, 2))


def field(*rows, walls=()):
    """Two heroes on the left, and two monsters far off."""
    fight = arena(*rows, walls=walls)
    heroes = [fight.spawn(dummy(name=name), at=(1, y), side="heroes") for y, name in enumerate(("Ann", "Bob"))]
    foes = [fight.spawn(dummy(name=name), at=(18, y), side="monsters") for y, name in enumerate(("Chief", "Guard"))]
    return fight, heroes, foes


def begun(fight, objective):
    fight.set_objective(objective)
    fight.start(order=fight.creatures)


def test_felling_the_named_foe_wins_though_others_stand():
    fight, _, (chief, guard) = field()
    begun(fight, Objective("defeat", "heroes", (chief,)))
    events = fight.damage(chief, 200)
    assert (fight.over, fight.winner, only(events, ObjectiveDecided).rule) == (True, "heroes", "objective.defeat")
    assert fight.log(events, side="heroes")[-2:] == [
        "The heroes have defeated their foes.",
        "The fight is over: victory to the heroes.",
    ]
    fight.damage(guard, 1)
    assert fight.winner == "heroes"


def test_a_new_objective_reopens_a_fight_that_the_last_one_decided():
    fight, _, (chief, _) = field()
    begun(fight, Objective("defeat", "heroes", (chief,)))
    fight.damage(chief, 200)
    fight.set_objective(Objective("escape", "heroes", cells=WAY_OUT))
    assert (fight.over, fight.mission.needed) == (False, 2)


def test_an_escape_needs_everyone_who_is_standing():
    fight, (ann, bob), _ = field()
    begun(fight, Objective("escape", "heroes", cells=WAY_OUT))
    events = fight.do(Move(ann, (5, 0)))
    assert (fight.over, fight.log(events, lang="fr")[-1]) == (False, "À la sortie\u00a0: 1 sur 2.")
    assert progress(fight.view("heroes").mission, Messages()) == "At the way out: 1 of 2"
    fight.do(EndTurn(ann))
    assert only(fight.do(Move(bob, (5, 1))), FightEnded).winner == "heroes"


@pytest.mark.parametrize(("at_least", "winner"), [(1, "heroes"), (2, "monsters")])
def test_the_fallen_are_left_behind_unless_too_few_remain(at_least, winner):
    fight, (ann, bob), _ = field()
    begun(fight, Objective("escape", "heroes", cells=WAY_OUT, at_least=at_least))
    fight.do(Move(ann, (5, 0)))
    fight.damage(bob, 200)
    assert fight.winner == winner


@pytest.mark.parametrize(("objective", "winner"), [({"kind": "survive"}, "heroes"), ({"kind": "defeat"}, "monsters")])
def test_the_last_round_decides_as_it_ends(objective, winner):
    fight, (ann, _), (_, guard) = field()
    begun(fight, Objective(side="heroes", rounds=2, **objective))
    next_turn_of(fight, ann)
    next_turn_of(fight, guard)
    assert (fight.round, fight.over) == (2, False)
    fight.do(EndTurn(guard))
    assert fight.winner == winner


def test_with_no_foe_left_any_objective_is_met():
    fight, _, foes = field()
    begun(fight, Objective("survive", "heroes", rounds=9))
    for foe in foes:
        fight.damage(foe, 200)
    assert (fight.winner, fight.mission.outcome) == ("heroes", "met")


def with_captive(walls=()):
    fight, heroes, foes = field(walls=walls)
    captive = fight.spawn(dummy(name="Scribe"), at=(4, 1), side="heroes")
    begun(fight, Objective("rescue", "heroes", (captive,), cells=((5, 2),)))
    return fight, heroes, foes, captive


def test_a_captive_wakes_when_an_ally_comes_and_must_then_walk_to_safety():
    fight, (ann, _), _, captive = with_captive()
    assert "unconscious" in fight.sheet(captive)["conditions"]
    assert only(fight.do(Move(ann, (3, 0))), CaptiveFreed).rescuer == ann
    fight = Encounter.loads(fight.dumps())
    assert ("unconscious" in fight.sheet(captive)["conditions"], fight.over) == (False, False)
    next_turn_of(fight, captive)
    fight.do(Move(captive, (5, 2)))
    assert fight.winner == "heroes"


def test_nobody_is_freed_from_two_squares_away():
    fight, (ann, _), _, captive = with_captive()
    assert of(fight.do(Move(ann, (2, 0))), CaptiveFreed) == []
    assert Grid.distance(fight.position(ann), fight.position(captive)) == 2


def test_nobody_is_freed_through_a_wall():
    fight, (ann, _), _, _ = with_captive(walls=[((4, 0), (4, 5), "glass")])
    assert of(fight.do(Move(ann, (3, 0))), CaptiveFreed) == []


def test_losing_the_captive_loses_the_fight_for_good():
    fight, _, foes, captive = with_captive()
    assert only(fight.apply(captive, "petrified"), ObjectiveDecided).failure == "captive-lost"
    for foe in foes:
        fight.damage(foe, 200)
    assert fight.winner == "monsters"


def test_a_failure_among_three_sides_has_no_winner():
    fight, (ann, _), _ = field()
    fight.spawn(dummy(), at=(9, 9), side="wolves")
    begun(fight, Objective("survive", "heroes", rounds=3, at_least=2))
    assert fight.log(fight.damage(ann, 200))[-1] == "The fight is over, and no side has won."


@pytest.mark.parametrize(
    ("objective", "fault"),
    [
        (Objective("escape", "heroes"), "needs `cells`"),
        (Objective("escape", "heroes", cells=((99, 0), (0, 0))), "off the map"),
        (Objective("escape", "heroes", cells=((0, 0),)), "a cell for each of the 2"),
        (Objective("survive", "heroes", (3,), rounds=2), "takes no `creatures`"),
        (Objective("defeat", "heroes", (1,)), "wrong side"),
        (Objective("defeat", "heroes", (99,)), "not in the fight"),
        (Objective("defeat", "nobody"), "there are 0"),
    ],
)
def test_an_objective_that_makes_no_sense_is_refused(objective, fault):
    fight, _, _ = field()
    with pytest.raises(InvalidValueError, match=fault):
        fight.set_objective(objective)
    assert fight.mission is None


SCENARIO = """
format = 1
briefing = { en = "Run.", fr = "Fuyez." }
order = ["Fighter", "Ogre"]
map = { rows = "......\\n......\\n######\\n......\\n......" }
place = [{ creature = "fighter", side = "heroes", at = [0, 0] }, { creature = "ogre", side = "monsters", at = [3, 3] }]
objective = { kind = "escape", cells = [[5, 0]] }
hint = [
    { text = "Welcome." },
    { text = "Again.", turn = "Fighter", round = 2 },
    { text = "An ogre!", sees = "Ogre" },
    { text = "Get up.", condition = "prone" },
    { text = "Out.", rule = "objective.escape", round = 3 },
]
"""


def written(tmp_path, text=SCENARIO):
    (tmp_path / "level.toml").write_text(text, encoding="utf-8")
    return read_scenario(tmp_path / "level.toml")


def test_a_scenario_sets_its_objective_but_not_on_another_map(tmp_path):
    scenario = written(tmp_path)
    assert in_language(scenario.briefing, "fr") == "Fuyez."
    assert stage(scenario).mission.objective == Objective("escape", "heroes", cells=((5, 0),))
    assert stage(scenario, grid=Grid.from_rows(["." * 20] * 9)).mission is None


def test_each_hint_comes_once_at_its_moment_and_tells_of_nothing_unseen(tmp_path):
    scenario = written(tmp_path)
    fight = stage(scenario)
    guide, fighter = Guide(scenario, fight), fight.current

    def due():
        return [hint.text for hint in guide.due()]

    assert (due(), due()) == (["Welcome."], [])
    next_turn_of(fight, fighter)
    assert due() == ["Again."]
    fight.apply(fighter, "prone")
    next_turn_of(fight, fighter)
    assert due() == ["Get up.", "Out."]
    fight.edit_map(cells={(x, 2): "." for x in range(6)})
    assert due() == ["An ogre!"]


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [(", cells = [[5, 0]]", "", "needs `cells`"), ('sees = "Ogre"', 'sees = "Orge"', "unknown placed creature")],
)
def test_a_mistake_in_an_objective_or_a_hint_names_the_file(tmp_path, old, new, fault):
    with pytest.raises(FileError, match=f"level.toml.*{fault}"):
        written(tmp_path, SCENARIO.replace(old, new))


def test_an_objective_can_be_taken_back():
    fight, _, _, captive = with_captive()
    fight.set_objective(None)
    assert fight.mission is None
    assert "helpless" not in fight.sheet(captive)["conditions"]
    assert not fight.over
