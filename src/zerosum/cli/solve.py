"""`zerosum solve`: exact values."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

import zerosum as zs
from zerosum.cli import jobs, options, output, solutions
from zerosum.cli.inputs import InputPosition, UnansweredError, answer_each


@options.with_engine
@options.with_group("job", jobs.PieceOptions)
def solve(
    job: jobs.PieceOptions,
    chosen: options.EngineOptions,
    game: options.GameArgument,
    position: options.PositionArgument = None,
    weak: Annotated[bool, typer.Option("--weak", help="Find only who wins.")] = False,
    pv: Annotated[
        bool | None,
        typer.Option(help="Show best play to the end. On in a plain report of one position."),
    ] = None,
    all_moves: options.AllMovesOption = False,
    time_ms: Annotated[
        float | None, typer.Option(min=0, help="Give up on a position after this long.")
    ] = None,
    certificate: Annotated[
        Path | None, typer.Option(help="Find only who wins, and write a proof of it to this file.")
    ] = None,
    guess: Annotated[
        int | None,
        jobs.option("Start from this guess at the value, which saves time if it is right."),
    ] = None,
    file: options.FileOption = None,
    file_format: options.FormatOption = None,
    as_json: options.JsonOption = False,
    progress: options.ProgressOption = None,
) -> None:
    """Find the exact value of a position, a best move and the line of best play."""
    settings = chosen.settings_for(rules := options.read_game(game))
    from_file = file is not None or position == ["-"]
    in_pieces = job.keywords() | ({} if guess is None else {"guess": guess})
    if guess is not None and all_moves:
        output.fail("a guess is at one value, so it cannot go with --all-moves", output.EXIT_USAGE)
    if certificate and (from_file or all_moves or pv or in_pieces):
        others = "--file, --all-moves, --pv or the options of a long job"
        output.fail(f"a certificate is for one outcome, without {others}", output.EXIT_USAGE)
    if pv is None:
        # Without a prover, a line can be endless or cost as much as the solve.
        is_plain = not (weak or all_moves or as_json or from_file or certificate)
        may_cycle = rules.may_never_end and rules.core.scores_count_plies
        pv = is_plain and time_ms is None and rules.core.has_prover and not may_cycle
    asks: dict[str, Any] = {} if certificate else {"weak": weak, "pv": pv}
    asks |= {"time_ms": time_ms, "progress": options.shows_progress(progress)}
    if job.journal and from_file:
        output.fail("a journal is for one position, not for a file", output.EXIT_USAGE)
    solver: Callable[..., Any]
    if certificate:
        engine = options.make_engine(settings)
        solver = functools.partial(zs.Certificate.write, path=certificate, engine=engine)
    elif in_pieces:
        solver = _job_solver(settings, in_pieces, all_moves)
    else:
        solver = _engine_solver(settings, all_moves)

    def answer(given: InputPosition) -> None:
        try:
            with jobs.reporting(job.journal):
                found = solver(given.position, **asks)
        except zs.SearchStopped as stop:
            raise UnansweredError(
                f"not solved after {output.duration(stop.time_ms)} and {stop.nodes:,} nodes; "
                f"the value is between {stop.lower} and {stop.upper}"
            ) from None
        solutions.show(given, found, pv=pv, as_json=as_json)

    answer_each(rules, position, file, answer, file_format)


def _engine_solver(settings: dict[str, Any], all_moves: bool) -> Callable[..., Any]:
    engine = options.make_engine(settings)

    def solver(position: zs.Position, **asks: Any) -> Any:
        engine.clear()  # So that an answer does not depend on the lines before it.
        return (engine.solve_moves if all_moves else engine.solve)(position, **asks)

    return solver


def _job_solver(
    settings: dict[str, Any], job: dict[str, Any], all_moves: bool
) -> Callable[..., Any]:
    if settings["database"] is not None or not isinstance(settings["book"], bool):
        output.fail("a solve in pieces uses neither a book nor a database", output.EXIT_USAGE)
    if settings["threads"] > 1:
        job = {"workers": settings["threads"]} | job
    solver: Callable[..., Any] = zs.solve_moves_in_pieces if all_moves else zs.solve_in_pieces
    shared = {name: settings[name] for name in ("table_mb", "game_bounds")}
    return functools.partial(solver, **shared, **job)
