"""The statistics of a match, on results whose true strength is known."""

import math
import random

import pytest

from zerosum.play.elo import Sprt, elo_interval, elo_of, mean_score, score_of


def simulated_pair(chance, elo, bias):
    """Half-points from two games, of which a fifth are drawn and `bias` favours one colour."""
    win = score_of(elo) - 0.1
    rolls = ((chance.random(), win + shift) for shift in (bias, -bias))
    return sum(2 if roll < wins else 1 if roll < wins + 0.2 else 0 for roll, wins in rolls)


def simulated_match(chance, elo, pairs, bias=0.0):
    results = [simulated_pair(chance, elo, bias) for _ in range(pairs)]
    return [results.count(n) for n in range(5)]


def test_elo_and_score_are_inverses():
    assert elo_of(0.75) == pytest.approx(190.85, abs=0.01)
    assert score_of(400) == pytest.approx(10 / 11)
    assert elo_of(score_of(-123)) == pytest.approx(-123)
    assert (elo_of(0), elo_of(1)) == (-math.inf, math.inf)


def test_many_games_give_the_interval_and_ratio_of_the_normal_approximation():
    pairs = [400, 2300, 4400, 2450, 450]
    mean, count = mean_score(pairs), sum(pairs)
    variance = sum(n * (i / 4 - mean) ** 2 for i, n in enumerate(pairs)) / count**2
    margin = 1.96 * math.sqrt(variance)
    expected = (elo_of(mean - margin), elo_of(mean + margin))
    assert elo_interval(pairs) == pytest.approx(expected, abs=0.02)
    h0, h1 = score_of(0), score_of(10)
    llr = (h1 - h0) * (2 * mean - h0 - h1) / (2 * variance)
    assert Sprt().llr(pairs) == pytest.approx(llr, abs=0.05)


@pytest.mark.parametrize(("elo", "bias"), [(0, 0), (100, 0), (30, 0.3)])
def test_the_interval_holds_the_truth_about_95_times_in_100(elo, bias):
    chance = random.Random(elo)
    intervals = [elo_interval(simulated_match(chance, elo, 50, bias)) for _ in range(150)]
    assert 134 <= sum(low <= elo <= high for low, high in intervals) <= 149


@pytest.mark.parametrize(("elo", "wrong"), [(0, "H1"), (60, "H0")])
def test_the_sprt_errs_about_5_times_in_100(elo, wrong):
    chance, test = random.Random(elo), Sprt(0, 60)
    verdicts = []
    for _ in range(120):
        pairs = [0] * 5
        while True:
            pairs[simulated_pair(chance, elo, 0.1)] += 1
            if (verdict := test.verdict(pairs)) != "undecided":
                break
        verdicts.append(verdict)
    assert 1 <= verdicts.count(wrong) <= 12


def test_a_clean_sweep_gives_a_bound_on_one_side():
    low, high = elo_interval([0, 0, 0, 0, 20])
    assert high == math.inf
    assert score_of(low) ** 20 == pytest.approx(math.exp(-3.841 / 2), rel=0.01)
    assert elo_interval([20, 0, 0, 0, 0]) == pytest.approx((-math.inf, -low))


def test_a_few_like_results_prove_nothing():
    low, high = elo_interval([0, 0, 3, 0, 0])
    assert low < -100 < 100 < high
    assert Sprt().verdict([0, 0, 3, 0, 0]) == Sprt().verdict([0, 0, 0, 0, 3]) == "undecided"


@pytest.mark.parametrize("arguments", [(5, 5), (0, math.nan), (0, 1e9), (0, 5, 0), (0, 5, 0.1, 1)])
def test_an_impossible_test_is_refused(arguments):
    with pytest.raises(ValueError, match="must"):
        Sprt(*arguments)
