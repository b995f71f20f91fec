"""The options and errors of the verbs that run long jobs."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import typer

from zerosum.cli import options, output


def option(description: str, **more: Any) -> Any:
    return typer.Option(help=description, rich_help_panel="Long jobs", **more)


@dataclass(kw_only=True)
class PieceOptions:
    journal: Annotated[
        Path | None, option("Record the pieces in this file, so that the same command resumes.")
    ] = None
    cluster: Annotated[
        str | None, option("Run the pieces on this Dask scheduler.", metavar="ADDRESS")
    ] = None
    workers: Annotated[
        int | None, option("Run the pieces on this many local threads, not one a core.", min=1)
    ] = None
    piece_nodes: Annotated[
        int | None, option("Split a piece after this many nodes, not 20 million.", min=1)
    ] = None

    def keywords(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value is not None}


@dataclass(kw_only=True)
class AllOptions(PieceOptions):
    """For a verb that lacks the engine's options."""

    game_bounds: Annotated[bool, option(options.GAME_BOUNDS_HELP)] = True
    table_mb: Annotated[
        int, option("Size of the table in MiB; on a cluster, of each worker's.")
    ] = 256


@contextmanager
def reporting(journal: Path | None) -> Iterator[None]:
    """Turn what can end a job into a message and an exit code."""
    try:
        with output.usage_errors(), options.file_errors():
            yield
    except KeyboardInterrupt:
        if journal is not None:
            output.complain(f"interrupted; the same command resumes from {journal}")
        raise
