"""Elo differences, their intervals and the sequential probability ratio test (SPRT).

The two games of an opening are not independent: a lopsided opening gives each side one win. So
the unit is the pair, which scores 0, 1/2, 1, 3/2 or 2 points, and the data are five counts. Both
the interval and the test come from one function, the likelihood of those counts given a mean
score. Unlike a normal approximation, it stays sound when every pair ends alike.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

MAX_ELO = 2000

_PAIR_SCORES = (0.0, 0.25, 0.5, 0.75, 1.0)
_UNSEEN = 1e-6  # The count of a result that has not happened, so that it remains possible.
_DROP_AT_95_PERCENT = 3.841 / 2  # Half the chi-squared quantile, for one degree of freedom.

Verdict = Literal["H0", "H1", "undecided"]


def elo_of(score: float) -> float:
    """The rating difference at which a side expects this share of the points."""
    if not 0 < score < 1:
        return math.copysign(math.inf, score - 0.5)
    return 400 * math.log10(score / (1 - score))


def score_of(elo: float) -> float:
    """The share of the points that a side expects with this lead."""
    return 1 / (1 + math.pow(10, -elo / 400))


def mean_score(pairs: Sequence[int]) -> float:
    return sum(n * score for n, score in zip(pairs, _PAIR_SCORES, strict=True)) / sum(pairs)


def elo_interval(pairs: Sequence[int]) -> tuple[float, float]:
    """The 95% profile-likelihood interval. After a clean sweep one end is infinite."""
    mean = mean_score(pairs)
    centre = min(max(mean, 1e-9), 1 - 1e-9)
    least = _log_likelihood(pairs, centre) - _DROP_AT_95_PERCENT
    low = _crossing(lambda score: _log_likelihood(pairs, score) < least, 1e-9, centre)
    high = _crossing(lambda score: _log_likelihood(pairs, score) > least, centre, 1 - 1e-9)
    return elo_of(low if mean > 0 else 0), elo_of(high if mean < 1 else 1)


@dataclass(frozen=True)
class Sprt:
    """A test of H0, "A leads by `elo0`", against H1, "A leads by `elo1`".

    It accepts H1 wrongly with probability `alpha`, and H0 wrongly with probability `beta`.
    """

    elo0: float = 0
    elo1: float = 10
    alpha: float = 0.05
    beta: float = 0.05

    def __post_init__(self) -> None:
        if not -MAX_ELO <= self.elo0 < self.elo1 <= MAX_ELO:
            raise ValueError(
                f"elo0 must be less than elo1, and both within {MAX_ELO} of 0, "
                f"not {self.elo0} and {self.elo1}"
            )
        if not (0 < self.alpha < 0.5 and 0 < self.beta < 0.5):
            raise ValueError(
                f"alpha and beta must lie between 0 and 0.5, not {self.alpha} and {self.beta}"
            )

    @property
    def bounds(self) -> tuple[float, float]:
        """The log-likelihood ratios at which H0 and H1 are accepted."""
        return math.log(self.beta / (1 - self.alpha)), math.log((1 - self.beta) / self.alpha)

    def llr(self, pairs: Sequence[int]) -> float:
        """The log of the ratio of H1's likelihood to H0's."""
        under_h0, under_h1 = (_log_likelihood(pairs, score_of(e)) for e in (self.elo0, self.elo1))
        return under_h1 - under_h0

    def verdict(self, pairs: Sequence[int]) -> Verdict:
        llr = self.llr(pairs)
        lower, upper = self.bounds
        return "H0" if llr <= lower else "H1" if llr >= upper else "undecided"


def _log_likelihood(pairs: Sequence[int], mean: float) -> float:
    """The log-likelihood of the best-fitting distribution with this mean, up to a constant.

    By Lagrange's method it gives result i the probability frequency[i] / (1 + tilt * gap[i]),
    where gap[i] is that result's score less the mean, and the tilt makes the gaps average zero.
    """
    terms = [(n or _UNSEEN, score - mean) for n, score in zip(pairs, _PAIR_SCORES, strict=True)]
    tilt = _crossing(
        lambda tilt: sum(n * gap / (1 + tilt * gap) for n, gap in terms) > 0,
        -1 / (1 - mean),
        1 / mean,
    )
    return -sum(n * math.log1p(tilt * gap) for n, gap in terms)


def _crossing(holds: Callable[[float], bool], low: float, high: float) -> float:
    """Bisect for the point where a condition that holds near `low` stops holding."""
    for _ in range(44):
        middle = (low + high) / 2
        low, high = (middle, high) if holds(middle) else (low, middle)
    return (low + high) / 2
