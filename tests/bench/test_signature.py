"""The searches behave as recorded, in every CPU build."""

import json

import pytest
from support import run_python

import zerosum as zs
from zerosum.bench import signature
from zerosum.bench.suites import shipped_suites

REFRESH = "if the change is meant, run: python benchmarks/refresh_signature.py"
FAMILIES = sorted({suite.family for suite in shipped_suites()})


@pytest.mark.parametrize("family", FAMILIES)
def test_node_counts_are_as_recorded(family):
    computed = signature.computed_parts(shipped_suites([family]))
    assert computed[family] == signature.recorded_parts().get(family), f"{REFRESH} {family}"


@pytest.mark.parametrize("build", [b for b in zs.cpu_builds() if b != zs.cpu_build()])
def test_node_counts_are_the_same_in_the_other_cpu_builds(build):
    code = """
        import json
        from zerosum.bench.signature import computed_parts
        print(json.dumps(computed_parts()))
    """
    process = run_python(code, ZEROSUM_CPU=build)
    assert process.returncode == 0, process.stderr
    assert json.loads(process.stdout) == signature.recorded_parts()


def test_every_recorded_game_has_a_suite():
    assert sorted(signature.recorded_parts()) == FAMILIES


def test_the_signature_is_the_sum_of_the_parts_on_file(tmp_path):
    signature.record({"a": {"a-1": 1, "a-2": 20}, "b": {"b-1": 7}}, tmp_path)
    signature.record({"b": {"b-1": 300}}, tmp_path)
    assert signature.total(signature.recorded_parts(tmp_path)) == 321
