"""Install the last commit as users do, outside the checkout, and run check_installed.py on it.

python tools/check_packages.py [--route wheel sdist git] [--python PATH...] [--compiler gcc clang]

Every combination takes a fresh environment and a whole build.
"""

import argparse
import itertools
import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ROUTES = ("wheel", "sdist", "git")


def check(route: str, python: str, compiler: str, folder: Path) -> None:
    settings = {
        name: value
        for name, value in os.environ.items()
        if name != "PYTHONPATH" and not name.startswith("ZEROSUM_")
    } | {"CC": compiler, "PIP_DISABLE_PIP_VERSION_CHECK": "1"}

    def run(*command: str | Path) -> None:
        subprocess.run(command, cwd=folder, env=settings, check=True)

    clone, dist, fresh = folder / "clone", folder / "dist", folder / "venv" / "bin" / "python"
    run("git", "-c", "advice.detachedHead=false", "clone", "--quiet", ROOT, clone)
    run(python, "-m", "venv", "venv")
    package: str | Path = f"git+{clone.as_uri()}"
    if route == "wheel":
        run(fresh, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", dist, clone)
    if route == "sdist":
        run(sys.executable, "-m", "build", "--quiet", "--sdist", "--outdir", dist, clone)
    if route != "git":
        [package] = dist.iterdir()
    run(fresh, "-m", "pip", "install", "--quiet", package)
    run(fresh, clone / "tools" / "check_installed.py")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--route", nargs="+", choices=ROUTES, default=ROUTES)
    parser.add_argument("--python", nargs="+", default=[sys.executable])
    parser.add_argument("--compiler", nargs="+", default=[os.environ.get("CC", "cc")])
    arguments = parser.parse_args()
    for combination in itertools.product(arguments.route, arguments.python, arguments.compiler):
        print(*combination, flush=True)
        with tempfile.TemporaryDirectory() as folder:
            try:
                check(*combination, Path(folder))
            except subprocess.CalledProcessError as error:
                sys.exit(f"failed: {shlex.join(map(str, error.cmd))}")


if __name__ == "__main__":
    main()
