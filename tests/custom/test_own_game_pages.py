"""The examples in the pages on users' games and batches run, and print what is shown."""

import doctest
from pathlib import Path

import pytest

DOCS = Path(__file__).resolve().parents[2] / "docs"


@pytest.mark.parametrize("page", ["your-own-game.md", "batches.md"])
def test_the_examples_of_a_page_are_true(page):
    pytest.importorskip("numba")
    failed, tried = doctest.testfile(str(DOCS / page), module_relative=False)
    assert (failed, tried > 5) == (0, True)
