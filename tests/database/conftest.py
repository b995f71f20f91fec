"""Databases that several tests share."""

import functools

import pytest

import zerosum as zs


@pytest.fixture(scope="session")
def database_of(tmp_path_factory):
    """Builds each game's database once. Tests must leave these files as they are."""

    @functools.cache
    def build(spec):
        return zs.Database.build(spec, tmp_path_factory.mktemp("database") / "built.zsdb")

    return build
