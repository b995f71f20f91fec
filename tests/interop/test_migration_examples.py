"""The examples of docs/migrating.md and docs/protocols.md print what the pages say."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import HANG_SECONDS

DOCS = Path(__file__).resolve().parents[2] / "docs"
HEADING_OR_BLOCK = re.compile(r"^##+ ([^\n]+)|^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
PEERS = ("bitbully", "easyAI", "kaggle_environments", "pettingzoo", "pyspiel")


def examples(page):
    """A `python` or `sh` block prints the next `text` block; a `console` block has its own."""
    waiting = []
    for heading, language, body in HEADING_OR_BLOCK.findall((DOCS / page).read_text("utf-8")):
        if heading:
            assert not waiting, f"an example before {heading!r} shows no output"
            section = heading
        elif language == "console":
            command, output = body.removeprefix("$ ").split("\n", 1)
            yield pytest.param("sh", command, output, id=section)
        elif language in ("python", "sh"):
            waiting.append((language, body))
        elif language == "text":
            yield from (pytest.param(*example, body, id=section) for example in waiting)
            waiting.clear()
    assert not waiting, "the last example shows no output"


def run_shell(command):
    if "| c4solver" in command and not shutil.which("c4solver"):
        pytest.skip("Pons's c4solver is not on the PATH")
    command = command.replace("| zerosum", f"| {shlex.quote(sys.executable)} -m zerosum")
    return subprocess.check_output(command, shell=True, text=True, timeout=HANG_SECONDS)


@pytest.mark.parametrize(
    ("language", "code", "output"), [*examples("migrating.md"), *examples("protocols.md")]
)
def test_an_example_prints_what_the_page_says(language, code, output, capsys):
    if language == "sh":
        printed = run_shell(code)
    else:
        for peer in PEERS:
            if peer in code:
                pytest.importorskip(peer, reason=f"{peer} is not installed")
        capsys.readouterr()
        exec(code, {"__name__": "example"})
        printed = capsys.readouterr().out
    assert [line.rstrip() for line in printed.splitlines()] == output.splitlines()
