"""Bad settings and limits are refused with an error that names them."""

import math

import numpy as np
import pytest
from support import fingerprint, guarded

import zerosum as zs

START = zs.game("tictactoe").position()


@pytest.mark.parametrize(
    ("name", "value", "error"),
    [
        ("table_mb", -1, ValueError),
        ("table_mb", math.nan, ValueError),
        ("table_mb", "64", TypeError),
        ("threads", 0, ValueError),
        ("threads", -2, ValueError),
        ("threads", 1.5, TypeError),
        ("algorithm", "mcts", ValueError),
        ("ordering", "good", ValueError),
        ("seed", "lucky", TypeError),
        ("tabel_mb", 1, TypeError),
    ],
)
def test_a_bad_setting_is_refused_by_name(name, value, error):
    with pytest.raises(error, match=name):
        zs.Engine(**{name: value})
    with pytest.raises(error, match=name):
        zs.search(START, 1, **{name: value})


@pytest.mark.parametrize("table_mb", [10**9, 1e30])
def test_a_table_larger_than_memory_is_refused(table_mb):
    with pytest.raises(zs.TooLargeError, match="memory"):
        zs.Engine(table_mb=table_mb)


@pytest.mark.parametrize("verb", ["search", "analyse"])
@pytest.mark.parametrize(
    ("name", "value", "error"),
    [
        ("depth", -1, ValueError),
        ("depth", 201, ValueError),
        ("depth", 2**70, ValueError),
        ("depth", 2.5, TypeError),
        ("depth", "3", TypeError),
        ("time_ms", -1, ValueError),
        ("time_ms", math.nan, ValueError),
        ("time_ms", "100", TypeError),
        ("nodes", -1, ValueError),
        ("nodes", "many", TypeError),
        ("progress", "yes", TypeError),
    ],
)
def test_a_bad_limit_is_refused_by_name_and_harms_nothing(engine, verb, name, value, error):
    with pytest.raises(error, match=name):
        getattr(engine, verb)(START, **{name: value})
    assert engine.search(START, 2).depth == 2


@pytest.mark.parametrize("verb", ["solve", "solve_moves"])
def test_a_solve_refuses_a_negative_time(engine, verb):
    with pytest.raises(ValueError, match="time_ms"):
        getattr(engine, verb)(START, time_ms=-1)


@pytest.mark.parametrize(
    ("depth", "error"), [(-1, ValueError), (1.5, TypeError), (None, TypeError)]
)
def test_perft_refuses_a_bad_depth(depth, error):
    with pytest.raises(error, match="depth"):
        zs.perft(START, depth)


@pytest.mark.parametrize("not_a_position", ["4453", None, START.game, np.zeros((6, 7))])
@pytest.mark.parametrize(
    ("verb", "arguments"),
    [
        ("search", [2]),
        ("analyse", [2]),
        ("solve", []),
        ("solve_moves", []),
        ("perft", [2]),
        ("evaluate", []),
    ],
)
def test_every_verb_refuses_what_is_not_a_position(verb, arguments, not_a_position):
    with pytest.raises(TypeError, match=r"[Pp]osition"):
        getattr(zs, verb)(not_a_position, *arguments)


def test_numpy_integers_serve_as_ints():
    engine = zs.Engine(table_mb=np.int64(1), threads=np.int32(1), seed=np.uint8(7))
    expected = zs.Engine(table_mb=1, seed=7).search(START, 3)
    assert fingerprint(engine.search(START, np.int64(3))) == fingerprint(expected)


@pytest.mark.parametrize("limit", [{"time_ms": 1e30}, {"nodes": 2**70}], ids=str)
def test_a_limit_too_large_to_reach_does_not_wrap_round(engine, limit):
    assert guarded(engine.search, zs.game("connect4:9x7").position(), 8, **limit).depth == 8
