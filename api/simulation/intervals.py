"""Confidence intervals at 95%. Sums are whole numbers, so the order of the fights cannot change a digit."""

from math import sqrt
from statistics import NormalDist

from .results import Estimate

_Z = NormalDist().inv_cdf(0.975)
_SMALL_T = (12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365)
_DIGITS = 6


def _estimate(value: float, low: float, high: float) -> Estimate:
    return Estimate(*(round(figure, _DIGITS) + 0.0 for figure in (value, low, high)))  # never -0.0


def per_fight(total: int, fights: int) -> float:
    return round(total / max(1, fights), _DIGITS)


def rate(count: int, fights: int) -> Estimate:
    """Wilson's interval, which stays honest at 0% and at 100%."""
    if not fights:
        return Estimate(0.0, 0.0, 1.0)
    middle = (count + _Z**2 / 2) / (fights + _Z**2)
    margin = _Z * sqrt(count * (fights - count) / fights + _Z**2 / 4) / (fights + _Z**2)
    return _estimate(count / fights, middle - margin, middle + margin)


def paired_rates(gained: int, lost: int, fights: int) -> Estimate:
    """Bonett and Price's interval for a difference of rates on the same trials: one more of each kind of change."""
    up, down = (gained + 1) / (fights + 2), (lost + 1) / (fights + 2)
    margin = _Z * sqrt((up + down - (up - down) ** 2) / (fights + 2))
    return _estimate((gained - lost) / max(1, fights), max(-1, up - down - margin), min(1, up - down + margin))


def _student(freedom: int) -> float:
    """The t that leaves 2.5% above it: from the table, then by Fisher's series, which is within 0.2% from there on."""
    if freedom <= len(_SMALL_T):
        return _SMALL_T[freedom - 1]
    return _Z + (_Z**3 + _Z) / (4 * freedom) + (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / (96 * freedom**2)


class Moments:
    """Enough about a series of whole numbers for its mean and Student's interval around it."""

    def __init__(self) -> None:
        self._count = self._total = self._squares = 0

    def add(self, value: int) -> None:
        self._count += 1
        self._total += value
        self._squares += value * value

    def mean(self) -> Estimate:
        count = max(1, self._count)
        variance = (count * self._squares - self._total**2) / (count * max(1, count - 1))
        mean, margin = self._total / count, _student(count - 1) * sqrt(variance / count)
        return _estimate(mean, mean - margin, mean + margin)
