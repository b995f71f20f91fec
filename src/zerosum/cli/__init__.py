"""The `zerosum` command. A module of this package adds its verbs by defining `register(app)`."""

import importlib
import pkgutil
import re
import sys
from collections.abc import Sequence
from importlib.metadata import version
from typing import Annotated

import typer

from zerosum.cli.output import EXIT_BAD_INPUT, complain

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for _entry in pkgutil.iter_modules(__path__):
    _module = importlib.import_module(f"{__name__}.{_entry.name}")
    if hasattr(_module, "register"):
        _module.register(app)

_DASHED_DIAGRAM = re.compile(r"-[-.xo*/\s]{2}[-.xo*/\s0-9]*(?:;.*)?", re.IGNORECASE)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"zerosum {version('zerosum')}")
        raise typer.Exit


@app.callback()
def _top_level(
    _version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Search and solve two-player games."""


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the command line, and exit."""
    words = sys.argv[1:] if arguments is None else arguments
    # A diagram whose first cell is "-" would be taken for an option. Positions ignore spaces.
    words = [f" {word}" if _DASHED_DIAGRAM.fullmatch(word) else word for word in words]
    try:
        app(words, prog_name="zerosum")
    except OSError as error:  # The verbs report their files' errors, and Typer a closed pipe.
        complain(f"cannot write the results: {error.strerror or error}")
        sys.stdout = None  # Or Python would try once more as it exits.
        sys.exit(EXIT_BAD_INPUT)
