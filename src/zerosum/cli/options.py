"""Arguments and options that several verbs share."""

import functools
import inspect
import sys
from collections.abc import Callable
from enum import Enum
from pathlib import Path
from typing import Annotated, Any

import typer

import zerosum as zs
from zerosum.cli.output import usage_errors

GameArgument = Annotated[
    str,
    typer.Argument(metavar="GAME", help="A spec such as connect4:6x5; see 'zerosum games'."),
]
PositionArgument = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[POSITION]",
        help="Moves or a diagram; the start if left out; - reads positions from standard input.",
    ),
]
FileOption = Annotated[
    Path | None,
    typer.Option("--file", "-f", help="Read a position a line from a file, or - for stdin."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]
AllMovesOption = Annotated[bool, typer.Option("--all-moves", help="Answer for every legal move.")]
ProgressOption = Annotated[
    bool | None,
    typer.Option(
        "--progress/--no-progress", help="Show progress on stderr. On when that is a terminal."
    ),
]


class Algorithm(str, Enum):
    minimax = "minimax"
    alphabeta = "alphabeta"
    pvs = "pvs"


class Ordering(str, Enum):
    best = "best"
    none = "none"
    random = "random"
    worst = "worst"


def read_game(spec: str) -> zs.Game:
    with usage_errors():
        return zs.game(spec)


def shows_progress(choice: bool | None) -> bool:
    return sys.stderr.isatty() if choice is None else choice


def _setting(description: str) -> Any:
    return typer.Option(help=description, rich_help_panel="Engine")


def _make_engine(
    *,
    table_mb: Annotated[int, _setting("Size of the transposition table in MiB.")] = 64,
    threads: Annotated[int, _setting("Number of search threads.")] = 1,
    seed: Annotated[int | None, _setting("Pick at random among moves that tie.")] = None,
    algorithm: Annotated[Algorithm, _setting("The depth-limited search.")] = Algorithm.pvs,
    ordering: Annotated[Ordering, _setting("The order in which moves are tried.")] = Ordering.best,
    selective: Annotated[bool, _setting("Allow what can change a fixed-depth score.")] = True,
    book: Annotated[bool, _setting("Use the opening book.")] = True,
) -> zs.Engine:
    with usage_errors():
        return zs.Engine(
            table_mb=table_mb,
            threads=threads,
            seed=seed,
            algorithm=algorithm.value,
            ordering=ordering.value,
            selective=selective,
            book=book,
        )


def with_engine(verb: Callable[..., None]) -> Callable[..., None]:
    """Give a verb the engine's options, and pass it the `engine` that they describe.

    Typer reads options from a signature, so this joins the verb's to `_make_engine`'s.
    """
    settings = inspect.signature(_make_engine).parameters
    own = [p for name, p in inspect.signature(verb).parameters.items() if name != "engine"]

    @functools.wraps(verb)
    def command(**options: Any) -> None:
        engine = _make_engine(**{name: options.pop(name) for name in settings})
        verb(engine=engine, **options)

    signature = inspect.Signature([*own, *settings.values()])
    vars(command)["__signature__"] = signature
    command.__annotations__ = {name: p.annotation for name, p in signature.parameters.items()}
    return command
