"""A few seconds of `make soak`."""

import sys

import pytest
from soak import Soak

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads memory use from /proc")


def test_shared_engines_claim_only_what_is_true_while_they_are_stopped_at_random():
    counts = Soak(seed=1).run(3)
    assert counts["answered"] > 0
    assert counts["stopped"] > 0
