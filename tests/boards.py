"""Random maps and creatures with every sort of terrain and sense, for property tests."""

from arena import dummy
from hypothesis import strategies as st

from stonegaze import Encounter, Grid, Light, StonegazeError
from stonegaze import components as c

WIDTH, HEIGHT = 14, 9
SENSES = [
    (), (c.Darkvision(4),), (c.LowLightVision(),), (c.Scent(3),), (c.Tremorsense(4),), (c.Blindsense(3),),
    (c.Blindsight(3),), (c.SeeInvisible(),), (c.LightSource(2, 4),), (c.Darkness(2),), (c.MaskingOdor(2),),
]  # fmt: skip
GUISES = [(), (c.Invisible(),), (c.Ethereal(),), (c.Incorporeal(), c.Invisible()), (c.Gaseous(),)]

cells = st.tuples(st.integers(0, WIDTH - 1), st.integers(0, HEIGHT - 1))


@st.composite
def grids(draw):
    rows = [["."] * WIDTH for _ in range(HEIGHT)]
    for (x, y), symbol in draw(st.lists(st.tuples(cells, st.sampled_from("####+fgws~")), max_size=30)):
        rows[y][x] = symbol
    runs = st.tuples(cells, st.integers(1, 6), st.booleans(), st.sampled_from(["wall", "wall", "door", "glass"]))
    walls = [
        ((x, y), (min(x + length, WIDTH), y) if across else (x, min(y + length, HEIGHT)), kind)
        for (x, y), length, across, kind in draw(st.lists(runs, max_size=4))
    ]
    return Grid(
        ["".join(row) for row in rows], walls, lights=[Light(at, 2) for at in draw(st.lists(cells, max_size=2))]
    )


environments = st.builds(
    c.Environment,
    light=st.sampled_from(["bright", "shadowy", "moonlight", "dark"]),
    wind=st.sampled_from([None, c.Wind((1, 0))]),
)


def creatures(senses=SENSES, guises=((),)):
    traits = st.tuples(st.sampled_from(senses), st.sampled_from(guises))
    return traits.map(lambda both: dummy(*both[0], *both[1]))


def board(grid, environment, entrants, seed=1):
    """A fight with those of the (creature, cell, side) entrants for which there is room."""
    fight = Encounter(grid, seed=seed)
    fight.set_environment(environment)
    for creature, at, side in entrants:
        try:
            fight.spawn(creature, at=at, side=side)
        except StonegazeError:
            continue
    return fight
