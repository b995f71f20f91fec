"""`zerosum solve`: exact values."""

from collections.abc import Mapping
from typing import Annotated

import typer

import zerosum as zs
from zerosum.cli import options, output
from zerosum.cli.inputs import Question, UnansweredError, answer_each


@options.with_engine
def solve(
    engine: zs.Engine,
    game: options.GameArgument,
    position: options.PositionArgument = None,
    weak: Annotated[bool, typer.Option("--weak", help="Find only who wins.")] = False,
    pv: Annotated[bool, typer.Option("--pv", help="Show best play to the end.")] = False,
    all_moves: options.AllMovesOption = False,
    time_ms: Annotated[
        float | None, typer.Option(min=0, help="Give up on a position after this long.")
    ] = None,
    file: options.FileOption = None,
    as_json: options.JsonOption = False,
    progress: options.ProgressOption = None,
) -> None:
    """Find the exact value of a position, and a best move."""
    live = options.shows_progress(progress)

    def answer(question: Question) -> None:
        engine.clear()  # So that an answer does not depend on the lines before it.
        asked = question.position
        try:
            if all_moves:
                each = engine.solve_moves(asked, weak=weak, pv=pv, time_ms=time_ms, progress=live)
                _show_moves(question, each, pv=pv, as_json=as_json)
            else:
                solution = engine.solve(asked, weak=weak, pv=pv, time_ms=time_ms, progress=live)
                _show(question, solution, pv=pv, as_json=as_json)
                _compare_with_expected(question, solution)
        except zs.SearchStopped as stop:
            raise UnansweredError(
                f"not solved after {output.duration(stop.time_ms)} and {stop.nodes:,} nodes; "
                f"the value is between {stop.lower} and {stop.upper}"
            ) from None

    answer_each(options.read_game(game), position, file, answer)


def _show(question: Question, solution: zs.Solution, *, pv: bool, as_json: bool) -> None:
    position = question.position
    if as_json:
        question.emit_json(output.json_fields(position, solution))
    elif question.from_file:
        line = position.line_names(solution.pv) if pv else []
        output.emit(position.text, _value(solution), *line)
    else:
        rows = [
            ("result", output.verdict(position, solution.outcome, solution.plies_to_end)),
            ("value", solution.value),
            ("best move", solution.move_name),
            ("line", output.line_text(position, solution.pv) if pv and solution.pv else None),
            ("nodes", f"{solution.nodes:,}"),
            ("time", output.duration(solution.time_ms)),
        ]
        output.emit_report(position, rows)


def _show_moves(
    question: Question, solutions: Mapping[int, zs.Solution], *, pv: bool, as_json: bool
) -> None:
    position = question.position
    if as_json:
        question.emit_json(output.json_by_move(position, solutions))
    elif question.from_file:
        values = (f"{position.move_name(move)}:{_value(s)}" for move, s in solutions.items())
        output.emit(position.text, *values)
    else:
        rows = [
            (
                position.move_name(move),
                _value(solution),
                output.verdict(position, solution.outcome, solution.plies_to_end),
                output.line_text(position, solution.pv) if pv else "",
            )
            for move, solution in solutions.items()
        ]
        output.emit_report(position, [("move", "value", "result", "line" if pv else ""), *rows])


def _value(solution: zs.Solution) -> str:
    return solution.outcome.value if solution.value is None else str(solution.value)


def _compare_with_expected(question: Question, solution: zs.Solution) -> None:
    expected = question.expected
    if expected is None:
        return
    if solution.value is None:
        sign = {zs.Outcome.WIN: 1, zs.Outcome.DRAW: 0, zs.Outcome.LOSS: -1}[solution.outcome]
        agrees = sign == (expected > 0) - (expected < 0)
    else:
        agrees = solution.value == expected
    if not agrees:
        question.complain(f"warning: the file says {expected}, the solver {_value(solution)}")


def register(app: typer.Typer) -> None:
    app.command()(solve)
