"""A turn among 2,000 creatures on 512 x 512, beside one among 20 at the same local density."""

from collections.abc import Iterator
from functools import cache
from itertools import cycle
from random import Random

from maps import open_cells, warren
from timing import Line, Stopwatch

from stonegaze import AI, Encounter, EndTurn, Environment, Grid

SIDE, MANY, FEW = 512, 2000, 20
KINDS = ("fighter", "wolf", "skeleton", "grimlock", "rogue", "ghoul", "zombie", "cleric", "wight")
SIDES = ("red", "green")
TORCH_BEARERS = ("fighter", "rogue", "cleric")

Entrant = tuple[tuple[int, int], str, str]


@cache
def dungeon() -> tuple[Grid, list[Entrant]]:
    """Both sides are spread over the whole map, so each knows of hundreds of foes."""
    rows = warren(SIDE)
    places = Random(5).sample(open_cells(rows), MANY)
    return Grid(rows), list(zip(places, cycle(KINDS), cycle(SIDES), strict=False))


def begun(entrants: list[Entrant], light: str = "bright") -> Encounter:
    fight = Encounter(dungeon()[0], seed=1, policies=dict.fromkeys(SIDES, AI.named("simple")))
    fight.set_environment(Environment(light=light))
    for place, kind, side in entrants:
        creature = fight.spawn(kind, at=place, side=side)
        if light == "dark" and kind in TORCH_BEARERS:
            fight.give(creature, "torch", "worn")
    fight.start()
    return fight


def play_turns(fight: Encounter, count: int, watch: Stopwatch) -> None:
    """Each is chosen by the `simple` AI, and then played."""
    enough = watch.did + count
    with watch:
        while watch.did < enough and not fight.over:
            action = fight.suggest("simple")
            fight.do(action)
            watch.did += isinstance(action, EndTurn)


def around(entrants: list[Entrant], x: int, y: int) -> list[Entrant]:
    return sorted(entrants, key=lambda entrant: max(abs(entrant[0][0] - x), abs(entrant[0][1] - y)))[:FEW]


def turns(rounds_of_few: int = 30) -> Iterator[Line]:
    """The first round of the great fight, in stretches. Between them comes the first round of 20 cut out of it."""
    entrants = dungeon()[1]
    for light in ("bright", "dark"):
        few, many, dice = Stopwatch(), Stopwatch(), Random(6)
        with begun(entrants, light) as crowd:
            for _ in range(rounds_of_few):
                with begun(around(entrants, dice.randrange(32, 480), dice.randrange(32, 480)), light) as skirmish:
                    play_turns(skirmish, FEW, few)
                play_turns(crowd, FEW, many)
        yield Line(f"{light} light", few.microseconds, many.microseconds)


def one_round() -> None:
    """The largest case from start to finish, for its memory to be measured."""
    with begun(dungeon()[1]) as crowd:
        play_turns(crowd, MANY, Stopwatch())
