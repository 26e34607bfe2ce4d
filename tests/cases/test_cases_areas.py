"""Cases on the shapes of areas, and on what stops them."""

from collections import Counter
from itertools import product

import pygame
import pytest
from arena import arena, dummy, of, start
from duels import spell_of, wounds

from stonegaze import Cast, Move
from stonegaze.components import Area, Damage, Modifier, Power, Spell, Zone
from stonegaze.demo.board import draw_spell_area
from stonegaze.demo.board.camera import Camera
from stonegaze.events import Damaged, SaveRolled

OPEN = ["." * 24] * 24
DIAGONALS = list(product((1, -1), repeat=2))
STRAIGHTS = [(1, 0), (-1, 0), (0, 1), (0, -1)]
FIREBALL, BOLT, HANDS = (spell_of("wizard", name) for name in ("fireball", "lightning bolt", "burning hands"))
BLESS = spell_of("cleric", "bless")
WARD = Modifier("ac", 4, "morale")


def blast(shape, size):
    reach = "close" if shape == "emanation" else "personal"
    return Spell(
        "blast", 1, (Damage("10"),), range=reach, area=Area(shape, size), save="ref", on_save="half", affects="others"
    )


class Scene:
    """A caster whose turn it is, and bystanders of its own side known by where they stand."""

    def __init__(self, spell, at, *others, rows=OPEN, walls=(), size="medium", their_size="medium"):
        self.fight, self.spell = arena(*rows, walls=walls), spell.name
        self.caster = self.fight.spawn(dummy(Power(spell, 5, kind="spell"), size=size), at=at, side="a")
        self.others = {spot: self.fight.spawn(dummy(size=their_size), at=spot, side="a") for spot in others}
        self.fight.start(order=self.fight.creatures)

    def cells(self, **aim):
        return set(self.fight.footprint(Cast(self.caster, self.spell, **aim)).cells)

    def hits(self, **aim):
        """Cast, and give the place of the victim of each save. Those are all that take damage."""
        events = self.fight.do(Cast(self.caster, self.spell, **aim))
        savers = [save.creature for save in of(events, SaveRolled)]
        assert savers == [event.creature for event in of(events, Damaged)]
        return sorted(self.fight.position(creature) for creature in savers)

    def blessed(self):
        """Cast, and give the places of the bystanders that now attack at +1."""
        self.fight.do(Cast(self.caster, self.spell))
        return [spot for spot, other in self.others.items() if self.fight.sheet(other)["attacks"][0]["bonus"] == 1]


def square(x, y, side):
    return set(product(range(x, x + side), range(y, y + side)))


def rows_along(cells, direction):
    """How many cells each row holds, from the nearest row to the farthest."""
    dx, dy = direction
    return [count for _, count in sorted(Counter(x * dx + y * dy for x, y in cells).items())]


@pytest.mark.rule("emanation.from-corner")
def test_w40_a_fireball_fills_44_squares():
    scene = Scene(FIREBALL, (0, 10), (13, 10), (14, 10), (12, 12), (13, 13))
    assert len(scene.cells(at=(10, 10))) == 44
    assert scene.hits(at=(10, 10)) == [(12, 12), (13, 10)]


@pytest.mark.rule("line-of-effect.from-area-origin")
def test_w41_a_wall_keeps_a_fireball_off():
    scene = Scene(FIREBALL, (0, 4), (7, 4), (9, 4), rows=["........#..."] * 9)
    assert (9, 4) in scene.fight.footprint(Cast(scene.caster, "fireball", at=(7, 4))).clipped
    assert scene.hits(at=(7, 4)) == [(7, 4)]
    assert wounds(scene.fight, scene.others[9, 4]) == (0, 0)


@pytest.mark.parametrize(("size", "side", "around"), [("medium", 1, 120), ("large", 2, 144)])
def test_w42_bless_is_measured_from_the_edges_of_the_space(size, side, around):
    scene = Scene(BLESS, (8, 8), (1, 8), (2, 8), (13 + side, 8), (14 + side, 8), size=size)
    assert len(scene.cells() - square(8, 8, side)) == around
    assert scene.blessed() == [(2, 8), (13 + side, 8)]


def test_w43_an_aura_never_leaves_a_sealed_box():
    corners = [(8, 8), (9, 8), (9, 9), (8, 9)]
    box = list(zip(corners, corners[1:] + corners[:1], strict=True))
    neighbours = sorted(square(7, 7, 3) - {(8, 8)})
    scene = Scene(BLESS, (8, 8), *neighbours, walls=box)
    assert (scene.cells(), scene.blessed()) == ({(8, 8)}, [])
    assert Scene(blast("aura", 6), (8, 8), *neighbours, walls=box).hits() == []
    assert Scene(BLESS, (8, 8), *neighbours, walls=box[1:]).blessed() == neighbours  # with the lid off


@pytest.mark.rule("cone.quarter-circle")
@pytest.mark.parametrize("size", ["medium", "huge"])
def test_w44_a_cone_of_six_is_24_squares_on_a_diagonal_and_26_straight(size):
    corner = 8 if size == "medium" else 6  # the dragon's last square is (8, 8)
    scene = Scene(blast("cone", 6), (corner, corner), (14, 8), (15, 8), (14, 9), size=size)
    diagonal, straight = (scene.cells(direction=way, origin=(8, 8)) for way in ((1, 1), (1, 0)))
    assert (len(diagonal), rows_along(diagonal, (1, 0))[0], rows_along(diagonal, (0, 1))[0]) == (24, 6, 6)
    assert (len(straight), rows_along(straight, (1, 0))) == (26, [1, 3, 5, 7, 7, 3])
    assert scene.hits(direction=(1, 0), origin=(8, 8)) == [(14, 8), (14, 9)]


@pytest.mark.rule("line.straight")
@pytest.mark.parametrize(("dy", "squares"), [(0, 12), (1, 8)], ids=["row", "diagonal"])
def test_w45_lightning_runs_12_squares_along_a_row_and_8_along_a_diagonal(dy, squares):
    *line, beyond = [(n, n * dy) for n in range(1, squares + 2)]
    scene = Scene(BOLT, (0, 0), line[-1], beyond)
    assert scene.cells(direction=(1, dy)) == set(line)
    assert scene.hits(direction=(1, dy)) == [line[-1]]


@pytest.mark.parametrize(
    ("shape", "size", "aim", "affected"),
    [
        pytest.param("aura", 6, {}, True, marks=pytest.mark.rule("aura.sealed-off")),
        *(("emanation", 4, {"at": corner}, False) for corner in sorted(square(3, 3, 2))),
    ],
)
def test_x25_an_aura_goes_round_a_wall_and_an_emanation_does_not(shape, size, aim, affected):
    """The case's (0, 0) is (3, 3) here."""
    rows = ["........."] * 2 + [".....#..."] * 3 + ["........."] * 2
    assert Scene(blast(shape, size), (3, 3), (6, 3), rows=rows).hits(**aim) == [(6, 3)] * affected


def test_f01_a_burst_takes_in_no_square_beyond_its_radius():
    four_out_one_across, four_out_two_across = (13, 10), (13, 11)
    scene = Scene(blast("emanation", 4), (4, 10), four_out_one_across, four_out_two_across)
    cells = scene.cells(at=(10, 10))
    assert len(cells) == 44
    assert rows_along(cells, (0, 1)) == rows_along(cells, (1, 0)) == [2, 6, 6, 8, 8, 6, 6, 2]
    assert four_out_two_across not in cells
    assert scene.hits(at=(10, 10)) == [four_out_one_across]


@pytest.mark.parametrize("direction", DIAGONALS + STRAIGHTS, ids=str)
def test_f02_a_short_cone_has_the_same_spread_in_every_direction(direction):
    dx, dy = direction
    scene = Scene(HANDS, (8, 8), (8 + dx, 8 + dy), (8 - dx, 8 - dy))
    cells = scene.cells(direction=direction)
    if direction in DIAGONALS:
        assert (len(cells), rows_along(cells, (dx, 0)), rows_along(cells, (0, dy))) == (6, [3, 2, 1], [3, 2, 1])
    else:
        assert (len(cells), rows_along(cells, direction)) == (7, [1, 3, 3])
    assert (8, 8) not in cells
    assert scene.hits(direction=direction) == [(8 + dx, 8 + dy)]


@pytest.mark.parametrize("pixels", [75, 100])
@pytest.mark.parametrize(("dx", "dy"), DIAGONALS)
def test_f03_a_cone_keeps_its_squares_at_any_tile_size(dx, dy, pixels):
    """The engine knows no pixels, so the cone is aimed through the game's camera and read back off its drawing."""
    camera = Camera((0, 0, 9 * pixels, 9 * pixels), (9, 9), pixels, (0, 0))
    pointed_at = camera.cell_at(camera.rect_of((4 + 2 * dx, 4 + 2 * dy)).center)
    cells = Scene(HANDS, (4, 4), rows=["." * 9] * 9).cells(at=pointed_at)
    surface = pygame.Surface(camera.viewport.size)
    draw_spell_area(surface, camera, cells, (4.5, 4.5))
    painted = {cell for cell in square(0, 0, 9) if any(surface.get_at(camera.rect_of(cell).move(9, 9).center)[:3])}
    quadrant = [(1, 1), (1, 2), (1, 3), (2, 1), (2, 2), (3, 1)]
    assert cells == painted == {(4 + i * dx, 4 + j * dy) for i, j in quadrant}


@pytest.mark.parametrize(("size", "side", "count"), [("large", 2, 12), ("medium", 1, 8)])
def test_f04_an_aura_round_a_big_creature_includes_its_corners(size, side, count):
    ring = square(7, 7, side + 2) - square(8, 8, side)
    scene = Scene(blast("aura", 1), (8, 8), *ring, size=size)
    assert scene.cells() - square(8, 8, side) == ring
    hit = scene.hits()
    assert (len(hit), hit) == (count, sorted(ring))


def test_f05_one_square_in_an_aura_affects_a_big_creature_once():
    assert Scene(blast("aura", 1), (0, 0), (1, 1), their_size="huge").hits() == [(1, 1)]


@pytest.mark.rule("aura.follows-owner", "line-of-effect.ongoing-areas")
def test_f18_leaving_one_of_two_like_auras_keeps_the_bonus():
    fight = arena()
    for x in (0, 4):
        fight.spawn(dummy(Zone(Area("aura", 2), (WARD,), "allies")), at=(x, 0), side="a")
    friend, foe = fight.spawn(dummy(), at=(2, 0), side="a"), fight.spawn(dummy(attacks=()), at=(2, 1), side="b")
    start(fight, friend, *(other for other in fight.creatures if other != friend))
    bonuses = [fight.sheet(friend)["ac"] - 10]
    for x in (6, 7):
        fight.do(Move(friend, to=(x, 0)))
        bonuses.append(fight.sheet(friend)["ac"] - 10)
    assert (bonuses, fight.sheet(foe)["ac"]) == ([4, 4, 0], 10)
