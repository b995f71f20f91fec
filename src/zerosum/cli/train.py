"""`zerosum train`: making each set of weights from nothing. A trainer is imported on use."""

import importlib
import os
from enum import Enum
from pathlib import Path
from typing import Annotated, Any

import typer

from zerosum.cli import options, output
from zerosum.support.cores import usable_cores
from zerosum.support.files import replacing

Output = Annotated[Path, typer.Option("--output", "--out", "-o", help="The file to write.")]
Seed = Annotated[int, typer.Option(help="The same seed gives the same weights.")]
Jobs = Annotated[int | None, typer.Option(min=1, help="Cores to use; by default, all.")]
Rounds = Annotated[int, typer.Option(min=1, help="Times to gather examples and fit.")]
Nodes = Annotated[int, typer.Option(min=100, max=10**12, help="Nodes to search for each move.")]
Size = Enum("Size", {size: size for size in "468"})  # type: ignore[misc]
Networks = Enum("Networks", {kind: kind for kind in ("rankers", "estimators")})  # type: ignore[misc]

train = typer.Typer(no_args_is_help=True, help="Make a set of weights from nothing.")


def _number(description: str, least: int = 1, most: int | None = None) -> Any:
    return typer.Option(min=least, max=most, help=description)


def _make(trainer: str, path: Path, seed: int, jobs: int | None, *sizes: object) -> None:
    """Save what a module of `zerosum.training` returns from `train(run, *sizes)`."""
    from zerosum.training.run import Run

    if path.is_dir() or not path.parent.is_dir() or not os.access(path.parent, os.W_OK):
        output.fail(f"cannot write {path}: name a file in a writable folder", output.EXIT_USAGE)
    module = importlib.import_module(f"zerosum.training.{trainer}")
    with options.file_errors(), replacing(path) as draft:
        draft.write_bytes(module.train(Run(seed, jobs or usable_cores(), output.emit), *sizes))
    output.emit(f"wrote {path}")


@train.command()
def connect4(
    positions: Annotated[int, _number("Positions to solve.", 5)] = 20_000,
    path: Output = Path("weights.pxi"),
    seed: Seed = 0,
    jobs: Jobs = None,
) -> None:
    """Connect Four's evaluation, from solved positions."""
    _make("connect4", path, seed, jobs, positions)


@train.command()
def connect4_order(
    rounds: Rounds = 3,
    nodes: Annotated[float, _number("Nodes to spend on a round's samples.", 1, 10**12)] = 5e8,
    root_nodes: Annotated[int, _number("Nodes in the largest proof.", 1, 10**12)] = 60_000,
    epochs: Annotated[int, _number("Passes over the samples in a fit.")] = 30,
    start: Annotated[Path | None, typer.Option(help="Go on from this file's networks.")] = None,
    afresh: Annotated[bool, typer.Option(help="Use --start only to sample.")] = False,
    only: Annotated[Networks | None, typer.Option(help="Leave the others as they are.")] = None,
    path: Output = Path("connect4-order.bin"),
    seed: Seed = 0,
    jobs: Jobs = None,
) -> None:
    """The networks that order the Connect Four prover's moves, from its own proofs."""
    with output.usage_errors():  # "nan" is a float.
        sizes = rounds, int(nodes), root_nodes, epochs, start, afresh, only and only.name
    _make("connect4_order.training", path, seed, jobs, *sizes)


@train.command()
def connect4_bonuses(
    pairs: Annotated[int, _number("Positions to solve twice, for each family of boards.")] = 1500,
    path: Output = Path("connect4-bonuses.json"),
    seed: Seed = 0,
    jobs: Jobs = None,
) -> None:
    """What the Connect Four prover adds to its networks' ranks, from the size of whole proofs."""
    _make("connect4_bonuses", path, seed, jobs, pairs)


@train.command()
def gomoku(
    games: Annotated[int, _number("Games in all.", 10)] = 3400,
    nodes: Nodes = 2500,
    path: Output = Path("gomoku-weights.json"),
    seed: Seed = 0,
    jobs: Jobs = None,
) -> None:
    """Gomoku's evaluation and move ranks, by self-play."""
    _make("gomoku", path, seed, jobs, games, nodes)


@train.command()
def gomoku_network(
    games: Annotated[int, _number("Games in all.", 10)] = 60_000,
    nodes: Nodes = 1500,
    path: Output = Path("gomoku-network.npz"),
    seed: Seed = 0,
    jobs: Jobs = None,
) -> None:
    """The neural network that judges five in a row, by self-play."""
    _make("gomoku_network.training", path, seed, jobs, games, nodes)


@train.command()
def morris(
    games: Annotated[int, _number("Games in a round.", 10)] = 800,
    rounds: Rounds = 6,
    nodes: Nodes = 3000,
    path: Output = Path("morris-weights.json"),
    seed: Seed = 0,
    jobs: Jobs = None,
) -> None:
    """The evaluation of Nine Men's Morris, by self-play."""
    _make("morris", path, seed, jobs, games, rounds, nodes)


@train.command()
def othello(
    size: Annotated[Size, typer.Option(help="The side of the board.")] = Size["8"],
    games: Annotated[int | None, _number("Games in all; by default, by size.")] = None,
    path: Annotated[Path | None, typer.Option("--output", "-o", help="The file to write.")] = None,
    seed: Seed = 0,
    jobs: Jobs = None,
) -> None:
    """Othello's evaluation, by self-play."""
    path = path or Path(f"othello-{size.name}x{size.name}.npz")
    _make("othello.training", path, seed, jobs, int(size.name), games)


@train.command()
def othello_order(
    positions: Annotated[int, _number("Endgames to solve.")] = 100,
    empties: Annotated[int, _number("Their empty cells.", 8, 26)] = 17,
    sweeps: Annotated[int, _number("Passes over the numbers.")] = 2,
    afresh: Annotated[bool, typer.Option(help="Start from guesses, not today's numbers.")] = True,
    seed: Seed = 0,
) -> None:
    """Print numbers by which the Othello prover could order its moves."""
    from zerosum.games.othello.weights import Ordering
    from zerosum.training.othello.tuning import GUESSES, endgames, tune

    start = GUESSES if afresh else Ordering()
    output.emit(tune(endgames(positions, empties, seed), start, sweeps, output.emit))
