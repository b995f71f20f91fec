"""The options and errors of the verbs that run long jobs."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

from zerosum.cli import options, output


def _option(description: str, **more: Any) -> Any:
    return typer.Option(help=description, rich_help_panel="Long jobs", **more)


JournalOption = Annotated[
    Path | None, _option("Record the pieces in this file, so that the same command resumes.")
]
ClusterOption = Annotated[
    str | None, _option("Run the pieces on this Dask scheduler.", metavar="ADDRESS")
]
WorkersOption = Annotated[
    int | None, _option("Run the pieces on this many local threads, not one a core.", min=1)
]
PieceNodesOption = Annotated[
    int | None, _option("Split a piece after this many nodes, not 20 million.", min=1)
]
GameBoundsOption = Annotated[bool, _option(options.GAME_BOUNDS_HELP)]
TableOption = Annotated[int, _option("Size of the table in MiB; on a cluster, of each worker's.")]


def given(**choices: Any) -> dict[str, Any]:
    """Keep the options that are on the command line."""
    return {name: value for name, value in choices.items() if value is not None}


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
