"""Wrong arguments, rules that answer nonsense and damaged pickles raise, and never crash."""

from pathlib import Path

import pytest
from support import run_python

RUN = "import runpy, sys; sys.argv.pop(0); runpy.run_path(sys.argv[0], run_name='__main__')"


@pytest.mark.parametrize("kind", ["wrong_arguments", "wrong_answers", "damaged_pickles"])
def test_the_interpreter_survives(kind, tmp_path):
    script = Path(__file__).with_name("misuse.py")
    process = run_python(RUN, str(script), kind, str(tmp_path), PYTHONFAULTHANDLER="1")
    assert process.returncode == 0, process.stderr
    accepted, refused = map(int, process.stdout.split())
    assert min(accepted, refused) > 50
