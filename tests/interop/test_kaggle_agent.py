"""The ConnectX agent. The tests that need `kaggle-environments` skip without it."""

import random
from types import SimpleNamespace

import pytest
from reference.connect4 import ConnectFour
from support import answer_of, late_samples, solver_for

import zerosum as zs
from zerosum.interop.connect_x import ConnectX
from zerosum.interop.kaggle import Agent, agent, position_of

# Columns, rows and inarow: three that the core has, then too large, too short and too long for it.
BOARDS = [(7, 6, 4), (5, 4, 3), (10, 8, 5), (12, 12, 5), (40, 3, 4), (5, 5, 2), (9, 9, 7)]


def configuration(columns=7, rows=6, inarow=4, **more):
    return {"columns": columns, "rows": rows, "inarow": inarow, **more}


def observation(columns, rows, moves):
    board = [0] * (columns * rows)
    for ply, column in enumerate(moves):
        cell = max(i for i in range(column, len(board), columns) if not board[i])
        board[cell] = 1 + ply % 2
    return {"board": board, "mark": 1 + len(moves) % 2}


def make(**settings):
    reason = "kaggle-environments is not installed"
    kaggle = pytest.importorskip("kaggle_environments", reason=reason)
    return kaggle.make("connectx", configuration=settings, debug=True)


@pytest.mark.parametrize("board", BOARDS, ids=str)
def test_the_agent_beats_kaggles_random_agent(board):
    random.seed(0)
    ours = Agent(nodes=1500, table_mb=1)
    env = make(**configuration(*board))
    assert env.run([ours, "random"])[-1][0].reward == 1
    assert [side.status for side in env.run(["random", ours])[-1]] == ["DONE", "DONE"]


def test_a_submission_file_beats_kaggles_negamax_within_the_clock(tmp_path):
    random.seed(0)
    submission = tmp_path / "main.py"
    submission.write_text("from zerosum.interop.kaggle import agent\n")
    env = make(actTimeout=0.2)
    assert env.run([str(submission), "negamax"])[-1][0].reward == 1


@pytest.mark.parametrize(("columns", "rows", "inarow"), BOARDS)
@pytest.mark.parametrize("limit", [{"nodes": 2000}, {"time_ms": 0}])
def test_the_agent_takes_a_win_and_blocks_one(columns, rows, inarow, limit):
    player, settings = Agent(table_mb=1, **limit), configuration(columns, rows, inarow)
    if inarow <= rows:
        race, win = [columns - 1, 0] * (inarow - 1), columns - 1
    else:
        race, win = [c for i in range(inarow - 1) for c in (i, columns - 1 - 2 * i)], inarow - 1
    for moves in (race, race[:-1]) if inarow > 2 else (race,):
        move = player(observation(columns, rows, moves), settings)
        assert type(move) is int
        assert move == win or (inarow == 2 and move == win - 1)


@pytest.mark.parametrize(
    "board", [(1, 1, 1), (1, 5, 4), (3, 1, 1), (3, 3, 50), (60, 60, 9)], ids=str
)
def test_odd_boards_get_a_legal_move(board):
    seen = SimpleNamespace(**observation(*board[:2], []))
    assert agent(seen, SimpleNamespace(**configuration(*board, actTimeout=0))) in range(board[0])


@pytest.mark.parametrize("rules", [ConnectFour(7, 6), ConnectFour(8, 6, connect=5)], ids=str)
def test_the_python_rules_agree_with_brute_force(rules, engine):
    game = zs.CustomGame(ConnectX(rules.width, rules.height, rules.connect))
    for case in late_samples(rules):
        seen = observation(rules.width, rules.height, case.line)
        position = game.from_state(game.rules.read(seen["board"], seen["mark"]))
        assert answer_of(engine.solve(position))[:2] == solver_for(rules).solve(case.state)[:2]


def test_the_standard_board_runs_on_the_compiled_rules_whichever_mark_began():
    seen = observation(7, 6, [3, 3, 4])
    swapped = {"board": [-cell % 3 for cell in seen["board"]], "mark": 1}
    assert position_of(seen) == position_of(swapped) == zs.game("connect4").position("445")


def test_a_board_set_up_by_hand_is_played():
    assert Agent(depth=3, table_mb=1)({"board": [0] * 35 + [2, 2, 2, 0, 0, 0, 0], "mark": 1}) == 3


@pytest.mark.parametrize("timeout_s", [0.1, 2])
def test_the_search_is_given_less_than_the_clock(timeout_s, monkeypatch):
    player, times = Agent(time_ms=60_000, table_mb=1), []
    search = player.engine.search

    def spy(position, depth, time_ms, nodes):
        times.append(time_ms)
        return search(position, 2)

    monkeypatch.setattr(player.engine, "search", spy)
    player(observation(7, 6, []), configuration(actTimeout=timeout_s))
    assert times[0] <= 900 * timeout_s


@pytest.mark.parametrize(
    ("seen", "cause"),
    [
        ({"board": [0] * 42}, "a mark of 1 or 2"),
        ({"board": [0] * 41, "mark": 1}, "shape"),
        ({"board": [1] + [0] * 41, "mark": 2}, "floating"),
        (observation(7, 6, [0, 1] * 3 + [0]), "the game is over"),
    ],
)
def test_bad_observations_name_their_cause(seen, cause):
    with pytest.raises(ValueError, match=cause):
        agent(seen, configuration())
