"""Fixtures for the whole suite."""

import signal
from pathlib import Path

import pytest

import zerosum as zs

pytest.register_assert_rewrite("support")

# A shell starts a background job with Ctrl-C ignored, and the processes that tests interrupt would
# inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


@pytest.fixture
def engine():
    """A fresh engine, with a table small enough to make for every test."""
    return zs.Engine(table_mb=4)


@pytest.fixture
def shared_data():
    """The folder of published test sets, which lies beside the repository or nowhere."""
    if not SHARED_DATA.is_dir():
        pytest.skip("there is no ../shared/data")
    return SHARED_DATA
