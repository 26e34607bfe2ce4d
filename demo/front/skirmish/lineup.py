"""A skirmish as it is being set up. It never changes: each edit gives a new one, or raises `StonegazeError`."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from ....components.creature import Creature
from ....components.ruleset import Ruleset
from ....components.surroundings import Environment
from ....engine.geometry import Cell, Grid, measure
from ....errors import InvalidValueError
from ....formats.content import Content
from ....formats.mistakes import MistakeError
from ....formats.placement import place_sides
from ....formats.placement_ground import Ground
from ....formats.scenarios import PERSON, Entrant, Scenario, named_apart
from ....systems.space import side_for
from ...board.plan import SIDES

TITLE = "Skirmish"
SIDE_NAMES = ("heroes", "monsters", "raiders", "guards")
MOST_MEMBERS = 200
_CELLS_TRIED = 4000
_SAFE_GROUND = ".~sf"


class Lineup(Struct, frozen=True, kw_only=True):
    title: str = TITLE
    grid: Grid
    environment: Environment = Environment()
    ruleset: Ruleset = Ruleset()
    players: dict[str, str]
    """Each side in order, with "person" or the name of an AI."""
    members: tuple[Entrant, ...] = ()
    """Those that share a name are not yet numbered."""

    @classmethod
    def of(cls, scenario: Scenario, opponents: str) -> "Lineup":
        """Its map and its creatures, without its story, objective or script."""
        sides = dict.fromkeys((scenario.player, *(each.side for each in scenario.entrants)), opponents)
        if len(sides) == 1:
            sides[next(name for name in SIDE_NAMES if name not in sides)] = opponents
        lineup = cls(
            title=scenario.title,
            grid=scenario.grid,
            environment=scenario.environment,
            ruleset=scenario.ruleset,
            players={**sides, scenario.player: PERSON, **scenario.played_by},
            members=tuple(_unnumbered(scenario.entrants)),
        )
        return lineup if all(member.at for member in lineup.members) else lineup.placed_afresh()

    @property
    def named(self) -> tuple[Entrant, ...]:
        """The members, as a fight will call them."""
        return named_apart(self.members, [member.creature.name for member in self.members])

    @property
    def sides_present(self) -> list[str]:
        return [side for side in self.players if any(member.side == side for member in self.members)]

    @property
    def player(self) -> str:
        """The side from whose point of view the fight is won or lost."""
        present = self.sides_present
        return next((side for side in present if self.players[side] == PERSON), present[0])

    def scenario(self) -> Scenario:
        if len(self.sides_present) < 2:
            raise MistakeError("two-sides")
        return Scenario(
            source=self.title,
            title=self.title,
            goal="",
            player=self.player,
            seed=None,
            ruleset=self.ruleset,
            environment=self.environment,
            grid=self.grid,
            entrants=self.named,
            order=None,
            dice=(),
            script=(),
            expectations=(),
            content=Content(),
            played_by={side: self.players[side] for side in self.sides_present},
        )

    def member_at(self, cell: Cell | None) -> int | None:
        return next((number for number, member in enumerate(self.members) if cell in _cells(member)), None)

    def has_room(self, member: Entrant, cell: Cell, *, leaving: int | None = None) -> bool:
        """Whether it could stand with its top left corner there, once the member `leaving` has been lifted."""
        size, ground = side_for(member.creature), _ground(self.grid)
        if not self.grid.contains(cell, size) or not ground.fits(ground.place(cell), size):
            return False
        wanted = _cells(replace(member, at=cell))
        return all(wanted.isdisjoint(_cells(other)) for n, other in enumerate(self.members) if n != leaving)

    def moved(self, number: int, cell: Cell) -> "Lineup":
        member = self.members[number]
        if not self.has_room(member, cell, leaving=number):
            raise MistakeError("no-room-there")
        return replace(self, members=(*self.members[:number], replace(member, at=cell), *self.members[number + 1 :]))

    def without(self, number: int) -> "Lineup":
        return replace(self, members=self.members[:number] + self.members[number + 1 :])

    def joined_by(self, creature: Creature, side: str) -> "Lineup":
        """It stands as near to its side as it can. Only if there is no such place does anyone else move."""
        if len(self.members) >= MOST_MEMBERS:
            raise MistakeError("too-many-members", limit=MOST_MEMBERS)
        member = Entrant(creature, side)
        with suppress(InvalidValueError):
            for cell in islice(_outward(self.grid, self._rallying_point(member)), _CELLS_TRIED):
                if self.has_room(member, cell):
                    return replace(self, members=(*self.members, replace(member, at=cell)))
        return replace(self, members=(*self.members, member)).placed_afresh()

    def _rallying_point(self, member: Entrant) -> Cell:
        firsts = {each.side: (each.at[0], each.at[1]) for each in reversed(self.members)}
        if member.side in firsts:
            return firsts[member.side]
        sizes = {side: [1] for side in self.players} | {member.side: [side_for(member.creature)]}
        return place_sides(self.grid, sizes, firsts)[member.side][0]

    def placed_afresh(self) -> "Lineup":
        sizes = {side: [side_for(m.creature) for m in self.members if m.side == side] for side in self.players}
        try:
            cells = {side: iter(places) for side, places in place_sides(self.grid, sizes).items()}
        except InvalidValueError:
            raise MistakeError("no-room-for-all", width=self.grid.width, height=self.grid.height) from None
        return replace(self, members=tuple(replace(member, at=next(cells[member.side])) for member in self.members))

    def on(self, grid: Grid, environment: Environment) -> "Lineup":
        return replace(self, grid=grid, environment=environment).placed_afresh()

    def played(self, side: str, player: str) -> "Lineup":
        """A side that is new is added."""
        return replace(self, players={**self.players, side: player})

    def without_side(self, side: str) -> "Lineup":
        """One of the last two is only emptied."""
        players = {name: player for name, player in self.players.items() if name != side or len(self.players) <= 2}
        return replace(self, players=players, members=tuple(each for each in self.members if each.side != side))

    def with_changed(self, old: Creature, new: Creature) -> "Lineup":
        members = tuple(replace(m, creature=new) if is_same(m.creature, old) else m for m in self.members)
        changed = replace(self, members=members)
        return changed if side_for(new) <= side_for(old) else changed.placed_afresh()


def is_same(one: Creature, other: Creature) -> bool:
    """A scenario fills in the species of a creature that gives none."""
    return one.name == other.name and replace(one, species=other.species) == other


def _unnumbered(entrants: Sequence[Entrant]) -> Iterator[Entrant]:
    """Only numbers that count from 1 were added to tell twins apart. Any other is part of a name."""
    numbers: dict[str, list[str]] = defaultdict(list)
    for entrant in entrants:
        stem, _, number = entrant.creature.name.rpartition(" ")
        numbers[stem] += [number] * number.isdigit()
    for entrant in entrants:
        stem, _, number = entrant.creature.name.rpartition(" ")
        counted = [str(place + 1) for place in range(len(numbers[stem]))]
        is_a_twin = bool(stem) and number in counted and len(counted) > 1 and numbers[stem] == counted
        yield replace(entrant, creature=replace(entrant.creature, name=stem)) if is_a_twin else entrant


def _cells(member: Entrant) -> set[Cell]:
    return set(measure.cells_of(member.at, side_for(member.creature)))


@lru_cache(maxsize=1)
def _ground(grid: Grid) -> Ground:
    return Ground(grid)


def _outward(grid: Grid, start: Cell) -> Iterator[Cell]:
    """The cells that can be walked to, the nearest first."""
    seen, waiting = {start}, deque([start])
    while waiting:
        yield (cell := waiting.popleft())
        for near in ((cell[0] + dx, cell[1] + dy) for dx, dy in SIDES):
            is_ground = grid.contains(near) and grid.rows[near[1]][near[0]] in _SAFE_GROUND
            if is_ground and near not in seen and grid.line_of_effect(cell, near):
                seen.add(near)
                waiting.append(near)
