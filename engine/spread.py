"""The chance of each amount of damage, kept in whole numbers for speed."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from math import gcd, lcm
from typing import NamedTuple

from .unknowns import BOTH, ROLLED, SO_FAR, Region, Slopes


class Spread(NamedTuple):
    """An amount's chance is its `ways` times `scale`. Spreads may share one `ways`, so it is never changed."""

    ways: dict[int, int]
    scale: Fraction
    all_ways: int

    @classmethod
    def of(cls, amount: int, chance: Fraction) -> "Spread":
        return cls({amount: 1}, chance, 1)

    @classmethod
    def rolled(cls, counts: Sequence[int], chance: Fraction) -> "Spread":
        """`counts` has the ways of each amount from 0 up."""
        return cls(dict(enumerate(counts)), chance / sum(counts), sum(counts))

    @property
    def chance(self) -> Fraction:
        return self.scale * self.all_ways

    def chances(self) -> Iterator[tuple[int, Fraction]]:
        return ((amount, self.scale * ways) for amount, ways in self.ways.items())

    def times(self, ways: int, out_of: int) -> "Spread":
        return self if ways == out_of else Spread(self.ways, self.scale * Fraction(ways, out_of), self.all_ways)

    def moved(self, region: Region, counts: Sequence[int], slopes: Slopes, offset: int) -> "Spread":
        """Its part in a region, as the spread of a new amount. `counts` has the ways of the open roll."""
        first, second = slopes
        (least, most), (low, high), (floor, ceiling) = (region.bounds[each] for each in (SO_FAR, ROLLED, BOTH))
        whole = len(counts) == 1 and least <= min(self.ways) and max(self.ways) <= most and floor < least
        if whole and most < ceiling and (first, offset) == (1, 0):
            return self
        found: dict[int, int] = {}
        for so_far, ways in self.ways.items():
            if least <= so_far <= most:
                for total in range(max(low, floor - so_far), min(high, ceiling - so_far) + 1):
                    amount = first * so_far + second * total + offset
                    found[amount] = found.get(amount, 0) + ways * counts[total]
        return Spread(found, self.scale / sum(counts), sum(found.values()))


def summed(spreads: Iterable[Spread]) -> Spread:
    parts: dict[int, Spread] = {}
    for spread in spreads:
        twin = parts.get(id(spread.ways))
        parts[id(spread.ways)] = spread if twin is None else spread._replace(scale=spread.scale + twin.scale)
    if len(parts) == 1:
        return parts.popitem()[1]
    denominator = lcm(*(part.scale.denominator for part in parts.values()))
    found: dict[int, int] = {}
    for part in parts.values():
        factor = part.scale.numerator * (denominator // part.scale.denominator)
        for amount, ways in part.ways.items():
            found[amount] = found.get(amount, 0) + ways * factor
    common = gcd(*found.values())
    ways_of = {amount: ways // common for amount, ways in found.items()}
    return Spread(ways_of, Fraction(common, denominator), sum(ways_of.values()))
