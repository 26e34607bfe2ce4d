from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from arena import arena, dummy, of, only, rules_in, start

from stonegaze import Cast, StonegazeError
from stonegaze.components import Aim, Area, Damage, Position, Power, Saves, Speed, Spell
from stonegaze.events import AreaFilled, Damaged, DiceRolled, SaveRolled

OPEN = ["." * 20] * 20
WINGS = Speed(fly=6)


def blast(shape, size, width=1, **fields):
    """10 damage, Reflex half."""
    reach = "close" if shape == "emanation" else "personal"
    usual = {"range": reach, "area": Area(shape, size, width), "save": "ref", "on_save": "half", "affects": "others"}
    return Spell("blast", 1, (Damage("10"),), **{**usual, **fields})


class Scene:
    """A caster whose turn it is, and foes known by where they stand."""

    def __init__(self, spell, at, *foes, rows=OPEN, size="medium", foe_size="medium", **options):
        self.fight = arena(*rows, **options)
        self.caster = self.fight.spawn(dummy(Power(spell, kind="su", dc=15), size=size, speed=WINGS), at=at, side="a")
        self.foes = {spot: self.fight.spawn(dummy(size=foe_size, speed=WINGS), at=spot, side="b") for spot in foes}
        self.fight.start(order=self.fight.creatures)

    def action(self, **aim):
        return Cast(self.caster, "blast", **aim)

    def cells(self, **aim):
        return set(self.fight.footprint(self.action(**aim)).cells)

    def hits(self, **aim):
        """Cast, and give the Reflex bonus of each foe that had to save."""
        foreseen = self.fight.footprint(self.action(**aim)).creatures
        self.events = self.fight.do(self.action(**aim))
        saves = of(self.events, SaveRolled)
        assert [save.creature for save in saves] == [e.creature for e in of(self.events, Damaged)] == list(foreseen)
        return {self.fight.position(save.creature): save.bonus.value for save in saves}

    def refused(self, **aim):
        before, foretold = self.fight.dumps(), self.fight.refusal(self.action(**aim))
        with pytest.raises(StonegazeError) as refusal:
            self.fight.do(self.action(**aim))
        assert (str(foretold), self.fight.dumps()) == (str(refusal.value), before)
        return getattr(refusal.value, "rule", str(refusal.value))


def counts(cells, axis):
    return [count for _, count in sorted(Counter(cell[axis] for cell in cells).items())]


@pytest.mark.rule("area.four-shapes", "emanation.from-corner", "area.measured-like-movement")
@pytest.mark.rule("effect.single-target-default")
def test_an_emanation_of_4_catches_everyone_in_its_44_squares():
    scene = Scene(blast("emanation", 4), (4, 10), (13, 10), (14, 10), (13, 11), (12, 12), (13, 13), (7, 7))
    assert counts(scene.cells(at=(10, 10)), 1) == [2, 6, 6, 8, 8, 6, 6, 2]
    assert scene.hits(at=(10, 10)) == {(13, 10): 0, (12, 12): 0, (7, 7): 0}


@pytest.mark.parametrize(("affects", "hurt"), [("all", "cab"), ("others", "ab"), ("allies", "ca"), ("foes", "b")])
def test_an_area_says_whom_it_spares(affects, hurt):
    scene = Scene(blast("aura", 2, affects=affects), (5, 5), (6, 5))
    who = {"c": scene.caster, "b": scene.foes[6, 5], "a": scene.fight.spawn(dummy(), at=(4, 5), side="a")}
    assert {e.creature for e in of(scene.fight.do(scene.action()), Damaged)} == {who[letter] for letter in hurt}


@pytest.mark.rule("emanation.partial-overlap")
def test_one_square_of_a_big_creature_is_enough_and_it_is_hit_once():
    scene = Scene(blast("emanation", 1), (1, 1), (5, 5), (2, 6), foe_size="huge")
    assert scene.hits(at=(5, 5)) == {(5, 5): 0}
    assert Scene(blast("aura", 1), (0, 0), (1, 1), foe_size="huge").hits() == {(1, 1): 0}


@pytest.mark.rule("area.ignores-terrain")
@pytest.mark.parametrize("ground", "~fp")
@pytest.mark.parametrize("shape", ["aura", "cone", "emanation", "line"])
def test_rubble_fog_and_bars_never_shorten_an_area(shape, ground):
    scene = Scene(blast(shape, 4), (0, 0), (4, 0), (5, 0), rows=[f".{ground * 3}.."])
    aim = {"aura": {}, "emanation": {"at": (1, 0)}}.get(shape, {"direction": (1, 0)})
    assert scene.hits(**aim) == {(4, 0): 2 if ground == "p" else 0}


WALLED = ["......", "......", "..#...", "..#...", "..#...", "......", "......"]


@pytest.mark.rule("line-of-effect.from-area-origin", "emanation.cover-and-walls")
def test_a_wall_keeps_an_emanation_off_and_no_save_is_rolled():
    scene = Scene(blast("emanation", 4), (0, 3), (3, 3), (1, 3), rows=WALLED)
    assert (3, 3) in scene.fight.footprint(scene.action(at=(1, 3))).clipped
    assert scene.hits(at=(1, 3)) == {(1, 3): 0}


@pytest.mark.rule("line-of-effect.from-area-origin")
@pytest.mark.parametrize("shape", ["cone", "line"])
@pytest.mark.parametrize("barrier", "#g")
def test_stone_and_glass_stop_a_cone_or_a_line(shape, barrier):
    scene = Scene(blast(shape, 6), (0, 3), (1, 3), (3, 3), rows=[row.replace("#", barrier) for row in WALLED])
    assert scene.hits(direction=(1, 0)) == {(1, 3): 0}


@pytest.mark.rule("aura.sealed-off", "aura.cover-applies", "d20.cover")
def test_an_aura_goes_round_a_wall_as_far_as_a_walk_would_and_gives_cover():
    # The walk is a diagonal and five straight steps, since it cuts no corner.
    assert Scene(blast("aura", 6), (0, 3), (3, 3), rows=WALLED).hits() == {(3, 3): 2}
    assert Scene(blast("aura", 5), (0, 3), (3, 3), rows=WALLED).hits() == {}


@pytest.mark.rule("aura.sealed-off")
def test_an_aura_never_leaves_a_sealed_box():
    assert Scene(blast("aura", 9), (1, 1), (3, 1), rows=["###.", "#.#.", "###."]).hits() == {}


@pytest.mark.parametrize(
    ("switch", "aura", "emanation"), [("none", {}, {}), ("auras", 2, {}), ("auras-and-emanations", 2, 2)]
)
def test_the_switch_says_which_areas_go_round_corners(switch, aura, emanation):
    def hits(shape, **aim):
        scene = Scene(blast(shape, 9), (0, 3), (3, 3), rows=WALLED, areas_round_corners=switch)
        return scene.hits(**aim).get((3, 3), {})

    assert (hits("aura"), hits("emanation", at=(1, 3))) == (aura, emanation)
    assert hits("cone", direction=(1, 0)) == hits("line", direction=(1, 0)) == {}


@pytest.mark.rule("d20.cover", "emanation.cover-and-walls")
@pytest.mark.parametrize(("save", "bonus"), [("ref", 2), ("fort", 0), ("will", 0)])
def test_cover_from_the_origin_helps_reflex_only_and_creatures_give_none(save, bonus):
    scene = Scene(blast("emanation", 4, save=save, range=9), (0, 0), (2, 0), (3, 0), (5, 0), rows=["....p."])
    assert scene.hits(at=(2, 0)) == {(2, 0): 0, (3, 0): 0, (5, 0): bonus}
    scene = Scene(blast("emanation", 4), (0, 0), (5, 0), rows=["...p.."])
    assert scene.hits(at=(4, 0)) == {(5, 0): 0}  # the bars shelter it from the caster, not from the origin
    assert Scene(blast("emanation", 4), (0, 0), (3, 0), rows=["..p..."]).hits(at=(1, 0)) == {(3, 0): 2}


@pytest.mark.rule("aura.from-space-edges")
@pytest.mark.parametrize(("size", "side", "ring", "around"), [("medium", 1, 8, 120), ("large", 2, 12, 144)])
def test_an_aura_is_measured_from_the_edges_of_the_space(size, side, ring, around):
    assert len(Scene(blast("aura", 1), (8, 8), size=size).cells()) == ring + side**2
    scene = Scene(blast("aura", 6), (8, 8), (2, 8), (1, 8), (13 + side, 8), (14 + side, 8), size=size)
    assert len(scene.cells()) == around + side**2
    assert scene.hits() == {(2, 8): 0, (13 + side, 8): 0}


@pytest.mark.rule("cone.quarter-circle", "cone.first-square")
@pytest.mark.parametrize(("length", "rows"), [(3, [1, 3, 3]), (6, [1, 3, 5, 7, 7, 3])])
def test_a_straight_cone_widens_from_the_square_ahead(length, rows):
    scene = Scene(blast("cone", length), (8, 8), (9, 8), (9, 9), (10, 9), (8 + length, 8), (9 + length, 8), (7, 8))
    assert counts(scene.cells(direction=(1, 0)), 0) == rows
    assert set(scene.hits(direction=(1, 0))) == {(9, 8), (10, 9), (8 + length, 8)}


@pytest.mark.rule("cone.quarter-circle", "cone.first-square")
@pytest.mark.parametrize(("dx", "dy"), list(product((1, -1), repeat=2)))
def test_a_diagonal_cone_starts_at_the_corner(dx, dy):
    scene = Scene(blast("cone", 3), (8, 8), (8 + dx, 8 + dy), (8 + dx, 8))
    quadrant = [(1, 1), (1, 2), (1, 3), (2, 1), (2, 2), (3, 1)]
    assert scene.cells(direction=(dx, dy)) == {(8 + i * dx, 8 + j * dy) for i, j in quadrant}
    assert set(scene.hits(direction=(dx, dy))) == {(8 + dx, 8 + dy)}


@pytest.mark.parametrize(("at", "direction"), [((11, 9), (1, 0)), ((10, 9), (1, 1)), ((8, 2), (0, -1))])
def test_a_cone_pointed_at_a_cell_takes_the_nearest_direction(at, direction):
    scene = Scene(blast("cone", 6), (8, 8), at)
    assert scene.cells(at=at) == scene.cells(target=scene.foes[at]) == scene.cells(direction=direction)


@pytest.mark.rule("cone.large-creator", "cone.excludes-creator")
def test_a_big_creator_starts_a_cone_from_any_square_that_keeps_it_out():
    scene = Scene(blast("cone", 3), (5, 5), (7, 5), (7, 6), size="large")
    assert min(scene.cells(direction=(1, 0), origin=(6, 5))) == (7, 5)
    assert min(scene.cells(direction=(1, 1), origin=(5, 6))) == (6, 7)
    assert scene.refused(direction=(1, 0), origin=(5, 5)) == "cone.excludes-creator"
    assert scene.refused(direction=(1, 1), origin=(5, 5)) == "cone.excludes-creator"
    assert scene.refused(at=(6, 6)) == "cone.excludes-creator"
    assert scene.refused(direction=(1, 0), origin=(7, 5)) == "cone.large-creator"
    assert set(scene.hits(direction=(1, 0), origin=(6, 6))) == {(7, 6)}


@pytest.mark.parametrize("shape", ["cone", "line"])
def test_a_big_creator_aims_upward_from_the_top_of_its_space(shape):
    scene = Scene(blast(shape, 2, affects="all"), (5, 5), (0, 0), size="large")
    scene.fight.add(scene.foes[0, 0], Position(5, 5, 3))
    assert scene.refused(direction=(0, 0, 1), origin=(5, 5, 0))
    assert scene.hits(direction=(0, 0, 1)) == {(5, 5, 3): 0}


@pytest.mark.rule("cone.other-origin")
def test_a_cone_can_issue_from_another_creatures_space():
    scene = Scene(blast("cone", 3, range="close"), (0, 5), (4, 5), (8, 5), (1, 6), foe_size="large")
    assert set(scene.hits(target=scene.foes[4, 5], direction=(1, 0))) == {(8, 5)}


@pytest.mark.rule("line.straight", "line.partial-overlap")
def test_a_line_runs_its_length_and_catches_every_square_that_it_crosses():
    scene = Scene(blast("line", 12), (0, 0), (1, 0), (1, 1), (2, 1), (0, 1), (2, 0))
    assert scene.cells(direction=(1, 0)) == {(x, 0) for x in range(1, 13)}
    assert scene.cells(direction=(1, 1)) == {(n, n) for n in range(1, 9)}
    assert set(scene.hits(at=(2, 1))) == {(1, 0), (1, 1), (2, 1)}


@pytest.mark.rule("line.straight")
@pytest.mark.parametrize(("left_hand", "lane"), [(False, 6), (True, 4)])
def test_a_wide_line_has_a_second_lane_on_the_chosen_hand(left_hand, lane):
    scene = Scene(blast("line", 6, 2), (0, 5), (3, 4), (3, 5), (3, 6))
    assert set(scene.hits(direction=(1, 0), left_hand=left_hand)) == {(3, 5), (3, lane)}


def test_a_line_aimed_at_a_big_creature_goes_to_its_nearest_square():
    scene = Scene(blast("line", 3), (8, 8), (3, 6), foe_size="huge")
    assert set(scene.hits(target=scene.foes[3, 6])) == {(3, 6)}


@pytest.mark.parametrize(
    ("shape", "aim", "highest"),
    [
        ("emanation", {"at": (7, 5)}, 2),
        ("aura", {}, 2),
        ("cone", {"direction": (1, 0)}, 1),
        ("line", {"at": (7, 5)}, 0),
    ],
)
def test_areas_have_height(shape, aim, highest):
    scene = Scene(blast(shape, 3), (5, 5), (0, 0), (1, 0))
    low, high = scene.foes.values()
    scene.fight.add(low, Position(7, 5, highest))
    scene.fight.add(high, Position(7, 5, highest + 2 if shape == "aura" else highest + 1))
    assert [at[2:] for at in scene.hits(**aim)] == [(highest,) if highest else ()]


@pytest.mark.rule("range.spell-range")
def test_the_range_to_a_corner_is_that_to_the_nearest_cube_round_it():
    scene = Scene(blast("emanation", 1, range=4), (5, 5))
    for near, far in [((10, 5), (11, 5)), ((1, 5), (0, 5)), ((5, 5, 5), (5, 5, 6))]:
        assert scene.fight.refusal(scene.action(at=near)) is None
        assert scene.refused(at=far) == "range.spell-range"
    scene.fight.add(scene.caster, Position(5, 5, 5))
    assert scene.fight.refusal(scene.action(at=(5, 5, 1))) is None
    assert scene.refused(at=(5, 5)) == "range.spell-range"


@pytest.mark.rule("line-of-effect.required", "emanation.from-corner")
def test_an_emanation_needs_an_open_corner_that_the_caster_has_a_line_to():
    scene = Scene(blast("emanation", 2), (0, 0), rows=["..g.##", "..g.##"])
    assert scene.refused(at=(4, 1)) == "line-of-effect.required"
    assert scene.refused(at=(5, 1)) == "emanation.from-corner"
    assert scene.cells(at=(2, 1)) == {(0, 0), (0, 1), (1, 0), (1, 1)}


@pytest.mark.rule("emanation.from-corner", "line-of-effect.required")
def test_a_corner_on_a_thin_wall_bursts_on_the_casters_side():
    scene = Scene(blast("emanation", 2), (8, 3), (4, 3), (5, 3), walls=[((5, 0), (5, 9))])
    assert scene.refused(at=(5, 3), origin=(4, 3)) == "line-of-effect.required"
    assert "not an open cell" in scene.refused(at=(5, 3), origin=(7, 3))
    assert set(scene.hits(at=(5, 3))) == {(5, 3)}


def test_a_caster_with_a_line_to_both_sides_of_a_corner_must_name_one():
    scene = Scene(blast("emanation", 1), (0, 2), (4, 2), (4, 3), size="large", walls=[((3, 3), (9, 3))])
    assert "name a side" in scene.refused(at=(4, 3))
    assert scene.cells(at=(4, 3), origin=(4, 2)) == {(3, 2), (4, 2)}
    assert set(scene.hits(target=scene.foes[4, 3])) == {(4, 3)}


BAD_POINTS = [(), (1,), (1, 1, 1, 1)]


@pytest.mark.parametrize(
    ("shape", "aim"),
    [
        *((shape, {"at": at}) for shape in ("cone", "emanation", "line") for at in (None, *BAD_POINTS)),
        *(("emanation", {"at": at}) for at in [(-1, 3), (3, 21), (3, 3, -1), (10**12, 0)]),
        *(("emanation", {"at": (3, 3), "origin": origin}) for origin in BAD_POINTS),
        *(("cone", {"direction": direction}) for direction in [(0, 0), (2, 0), *BAD_POINTS]),
        *(("line", {"direction": (1, 0), "origin": origin}) for origin in [(2, 2), (1, 1, 1), *BAD_POINTS]),
        *((shape, {"at": (3, 3), "target": 99}) for shape in ("aura", "cone", "emanation", "line")),
        ("line", {"at": (1, 1)}),
        ("aura", {"targets": (1, 1)}),
    ],
)
def test_a_bad_aim_is_refused_and_changes_nothing(shape, aim):
    assert Scene(blast(shape, 3), (1, 1)).refused(**aim)


@pytest.mark.parametrize(
    ("shape", "aim"),
    [
        ("aura", Aim(at=(2, 2))),
        ("emanation", Aim(at=(4, 2))),
        ("cone", Aim(origin=(2, 2), direction=(1, 0))),
        ("line", Aim(origin=(2, 2), at=(3, 2))),
    ],
)
def test_the_referee_can_fill_an_area_from_nobody(shape, aim):
    scene = Scene(blast(shape, 2), (0, 0), (4, 2), (6, 2))
    events = scene.fight.apply(None, blast(shape, 2), aim=aim, dc=17)
    assert (only(events, SaveRolled).creature, only(events, SaveRolled).dc.value) == (scene.foes[4, 2], 17)
    assert only(events, AreaFilled).creature is None
    assert scene.fight.explain(events)


@pytest.mark.parametrize("at", [(1, 0), (9, 0), (0, 0, -1), None])
def test_the_referee_cannot_start_an_area_in_a_wall_or_off_the_map(at):
    with pytest.raises(StonegazeError):
        arena(".#.").apply(None, blast("aura", 2), aim=Aim(at=at))


def fireball_on_three():
    """2d6 at DC 14, on Reflex +0, on +5, and on +0 with cover and 7 hp."""
    fight = arena("......p..")
    spell = Spell("ball", 4, (Damage("1d6", "fire", 10),), area=Area("emanation", 4), save="ref", on_save="half")
    caster = fight.spawn(dummy(Power(spell, 2, kind="spell")), at=(0, 0), side="a")
    kinds = {4: dummy(), 5: dummy(saves=Saves(ref=5)), 7: dummy(hp=7)}
    foes = [fight.spawn(kind, at=(x, 0), side="b") for x, kind in kinds.items()]
    start(fight)
    return fight, Cast(caster, "ball", at=(5, 0)), foes


def test_one_damage_roll_serves_the_area_and_each_saves_for_half():
    fight, cast, foes = fireball_on_three()
    fight.force_dice(3, 4, 13, 9, 12)
    events = fight.do(cast)
    assert only(events, DiceRolled).roll.total == 7
    assert [(e.creature, e.amount) for e in of(events, Damaged)] == list(zip(foes, (7, 3, 3), strict=True))
    assert "d20.rounding-and-multiples" in rules_in(events)


def test_the_odds_of_an_area_are_exact_for_every_target():
    fight, cast, foes = fireball_on_three()
    odds = fight.odds(cast)
    assert odds.exact
    for foe, bonus in zip(foes, (0, 5, 2), strict=True):
        spread = Counter()
        for a, b, die in product(range(1, 7), range(1, 7), range(1, 21)):
            spread[(a + b) // 2 if die + bonus >= 14 else a + b] += Fraction(1, 720)
        assert odds.damage(foe) == spread
    assert odds.chance(foes[2], "dying") == Fraction(15, 36) * Fraction(11, 20)
    assert odds.expected_events(SaveRolled, "success") == Fraction(7 + 12 + 9, 20)
    assert odds.expected_damage(cast.actor) == 0


@pytest.mark.parametrize("size", ["large", "huge"])
@pytest.mark.parametrize(("at", "partly"), [((3, 3), False), ((7, 4), True)])
def test_only_a_creature_that_sticks_out_of_an_emanation_is_said_to_be_caught_in_part(size, at, partly):
    scene = Scene(blast("emanation", 4), (0, 0), at, foe_size=size)
    assert list(scene.hits(at=(4, 4))) == [at]
    assert ("emanation.partial-overlap" in rules_in(scene.events)) == partly
