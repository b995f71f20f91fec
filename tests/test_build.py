"""What setup.py says when it cannot build. tools/check_packages.py tries whole builds."""

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import HANG_SECONDS

ROOT = Path(__file__).resolve().parents[1]


def build(folder, source, compiler):
    """Build one module with the project's setup.py."""
    shutil.copy(ROOT / "setup.py", folder)
    modules = folder / "engine_core" / "modules"
    modules.mkdir(parents=True)
    (modules / "tiny.pyx").write_text(source)
    settings = {name: value for name, value in os.environ.items() if "ZEROSUM" not in name}
    return subprocess.run(
        [sys.executable, "setup.py", "build_ext"],
        cwd=folder,
        env=settings | {"CC": compiler},
        capture_output=True,
        text=True,
        timeout=HANG_SECONDS,
        check=False,
    )


def test_a_missing_compiler_is_named_with_the_way_to_get_one(tmp_path):
    process = build(tmp_path, "", "no-such-compiler")
    assert process.returncode == 1
    assert "needs a C compiler, and 'no-such-compiler' was not found" in process.stderr
    assert "apt-get install build-essential" in process.stderr
    assert "Traceback" not in process.stderr


@pytest.mark.skipif(platform.machine() != "x86_64", reason="only x86 has builds that need C++")
def test_without_cpp_a_wide_board_gets_its_portable_build_and_a_warning(tmp_path):
    compiler = tmp_path / "only-c"
    compiler.write_text('#!/bin/sh\ncase "$*" in *"-x c++"*) exit 1;; esac\nexec cc "$@"\n')
    compiler.chmod(0o755)
    source = "# builds: portable avx2\n# distutils: define_macros=ZS_WIDE_BOARD=1\n"
    process = build(tmp_path, source, str(compiler))
    assert process.returncode == 0, process.stderr
    assert "no C++ compiler" in process.stderr
    assert [path.parent.name for path in tmp_path.rglob("*.so")] == ["portable"]
