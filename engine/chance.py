"""Where outcomes come from: seeded streams in play, every branch in turn for the odds."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Protocol

from .dice import Dice, Roll, ways_to_roll
from .unknowns import ROLLED, SO_FAR, Region

_MASK = (1 << 64) - 1
_GOLDEN = 0x9E3779B97F4A7C15


class Chance(Protocol):
    def face(self, stream: int, sides: int, cuts: Sequence[int]) -> int:
        """One die. `cuts` are the faces at which its meaning changes, so faces between two cuts are alike."""

    def roll(self, stream: int, dice: Dice) -> Roll: ...


def _mixed(state: int) -> int:
    """SplitMix64's output function. We own the generator so that a seed keeps its meaning on any Python."""
    state = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 & _MASK
    state = (state ^ state >> 27) * 0x94D049BB133111EB & _MASK
    return state ^ state >> 31


def draw(seed: int, stream: int, position: int, sides: int) -> int:
    """The face of the die at one position of one stream."""
    start = _mixed(_mixed(seed + _GOLDEN & _MASK) + stream * _GOLDEN & _MASK)
    return (_mixed(start + (position + 1) * _GOLDEN & _MASK) * sides >> 64) + 1


class Streams:
    """A stream of dice per creature, so that one's hidden rolls never shift another's."""

    def __init__(self, seed: int, positions: Mapping[int, int], forced: Sequence[int | None] = ()) -> None:
        self._seed = seed
        self._start = positions
        self.positions: dict[int, int] = {}
        self.forced = list(forced)

    def face(self, stream: int, sides: int, cuts: Sequence[int] = ()) -> int:
        position = self.positions.get(stream) or self._start.get(stream, 0)
        self.positions[stream] = position + 1  # for a forced die too, so that the later ones fall as they would have
        if self.forced and (face := self.forced.pop(0)):
            return min(face, sides)
        return draw(self._seed, stream, position, sides)

    def roll(self, stream: int, dice: Dice) -> Roll:
        faces = tuple(
            self.face(stream, sides) * (1 if count > 0 else -1)
            for count, sides in dice.groups
            for _ in range(abs(count))
        )
        return Roll(str(dice), sum(faces) + dice.bonus, faces)


class TooManyBranchesError(Exception):
    """Exact odds would take too long."""


class Branches:
    """Gives each run of a step the next combination of outcomes, until all have been tried."""

    _MOST_TOTALS = 5000

    def __init__(self) -> None:
        self._path: list[list[int]] = []  # per request: the outcome to give, and how many there are
        self._depth = 0
        self.ways = 1
        self.out_of = 1

    def advance(self) -> bool:
        """Move on to the next combination. False when there is none."""
        path = self._path
        while path and path[-1][0] + 1 == path[-1][1]:
            path.pop()
        if path:
            path[-1][0] += 1
        self._depth, self.ways, self.out_of = 0, 1, 1
        return bool(path)

    def _pick(self, ways: Sequence[int]) -> int:
        if self._depth == len(self._path):
            self._path.append([0, len(ways)])
        outcome = self._path[self._depth][0]
        self._depth += 1
        self.ways *= ways[outcome]
        self.out_of *= sum(ways)
        return outcome

    def face(self, stream: int, sides: int, cuts: Sequence[int]) -> int:
        bounds = sorted({1, sides + 1, *(cut for cut in cuts if 1 < cut <= sides)})
        return bounds[self._pick([high - low for low, high in pairwise(bounds)])]

    def roll(self, stream: int, dice: Dice) -> Roll:
        lowest = dice.lowest
        if dice.highest - lowest > self._MOST_TOTALS:
            raise TooManyBranchesError
        return Roll("", lowest + self._pick(ways_to_roll(dice.groups)))


class OpenBranches(Branches):
    """Also branches on comparisons with the numbers that are left open, among them the first roll or two."""

    def __init__(self, stride: int, opens_two: bool) -> None:
        """It branches on the first roll's remainder by `stride`, so that a rule can halve it. With 0, none is open.

        If it `opens_two`, the second roll takes the place of the damage so far.
        """
        super().__init__()
        self._stride, self._opens_two = stride, opens_two
        self._start_over()

    def _start_over(self) -> None:
        self.region = Region(self._either_way)
        self.open_roll: Sequence[int] = (1,)
        """The ways to roll each value of the open number, from 0 up."""
        self.second_roll: Sequence[int] = ()

    def advance(self) -> bool:
        self._start_over()
        return super().advance()

    def _either_way(self) -> bool:
        outcome = self._pick((1, 1))
        self.out_of //= 2  # it is no toss: the region says how likely each side is
        return bool(outcome)

    def roll(self, stream: int, dice: Dice) -> Roll:
        spread, stride = dice.highest - dice.lowest, self._stride
        if len(self.open_roll) > 1 and self._opens_two and not self.second_roll and 0 < spread <= self._MOST_TOTALS:
            self.second_roll = ways_to_roll(dice.groups)
            return Roll("", self.region.open(SO_FAR, 0, spread) + dice.lowest)
        if len(self.open_roll) > 1 or not 0 < 2 * stride - 1 <= spread <= self._MOST_TOTALS:
            return super().roll(stream, dice)
        ways = ways_to_roll(dice.groups)
        remainder = self._pick([sum(ways[start::stride]) for start in range(stride)])
        self.open_roll = ways[remainder::stride]
        strides = self.region.open(ROLLED, 0, len(self.open_roll) - 1)
        return Roll("", strides * stride + dice.lowest + remainder)
