"""What setup.py says when it cannot build. tools/check_packages.py tries whole builds."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from support import HANG_SECONDS

ROOT = Path(__file__).resolve().parents[1]


def test_a_missing_compiler_is_named_with_the_way_to_get_one(tmp_path):
    shutil.copy(ROOT / "setup.py", tmp_path)
    modules = tmp_path / "engine_core" / "modules"
    modules.mkdir(parents=True)
    (modules / "empty.pyx").touch()
    settings = {name: value for name, value in os.environ.items() if "ZEROSUM" not in name}
    process = subprocess.run(
        [sys.executable, "setup.py", "build_ext"],
        cwd=tmp_path,
        env=settings | {"CC": "no-such-compiler"},
        capture_output=True,
        text=True,
        timeout=HANG_SECONDS,
        check=False,
    )
    assert process.returncode == 1
    assert "needs a C compiler, and 'no-such-compiler' was not found" in process.stderr
    assert "apt-get install build-essential" in process.stderr
    assert "Traceback" not in process.stderr
