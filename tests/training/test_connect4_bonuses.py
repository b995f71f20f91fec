"""The tuning of the bonuses in the Connect Four prover's move order."""

import random

import numpy as np
from in_process import command

import zerosum as zs
from zerosum.games.connect4 import bonuses
from zerosum.games.weight_tables import read_tables
from zerosum.training import connect4_bonuses as trainer
from zerosum.training.self_play import trainee


def test_the_command_makes_a_table_for_each_family_from_zeros(tmp_path, monkeypatch):
    monkeypatch.setattr(trainer, "_LEAST_NODES", 100)
    monkeypatch.setattr(trainer, "_MOST_NODES", 3000)
    path = tmp_path / "bonuses.json"
    assert (
        command("train", "connect4-bonuses", "--pairs", "20", "--jobs", "1", "-o", path).code == 0
    )
    assert read_tables(path, bonuses.FAMILIES, bonuses.SHAPE).any((1, 2)).all()


def test_the_installed_bonuses_make_smaller_proofs_than_none():
    plain = trainee(zs.ConnectFour, zs.ConnectFour().load_core(np.zeros(bonuses.SHAPE, np.int16)))
    rng = random.Random(0)  # They save a few percent, which a handful of proofs would not show.
    openings = [trainer._random_position(zs.ConnectFour(), 10, rng).text for _ in range(150)]
    without, tuned = (
        sum(zs.solve(game.position(moves), book=False).nodes for moves in openings)
        for game in (plain, zs.ConnectFour())
    )
    assert tuned < without
