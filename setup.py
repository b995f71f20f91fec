"""Builds each module of engine_core/modules once for each CPU level that it asks for.

A module lists its levels in a first line such as `# builds: portable avx2`, and is installed as
zerosum._core.LEVEL.NAME. One without that line is built once, as zerosum._core.NAME.
ZEROSUM_BUILDS and ZEROSUM_MODULES, each a list of names, restrict a development build.
"""

import copy
import multiprocessing
import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from Cython.Compiler import Errors
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import PlatformError

CORE = Path("engine_core")
AVX2 = ["-mavx2", "-mbmi", "-mbmi2", "-mpopcnt"]
AVX512BW = [*AVX2, "-mavx512f", "-mavx512bw", "-mavx512dq", "-mavx512vl"]  # Skylake, Cascade Lake
AVX512 = [*AVX512BW, "-mavx512vpopcntdq", "-mavx512vnni"]  # Ice Lake, Zen 4 and later
LEVEL_FLAGS = {"portable": []}
if sysconfig.get_platform().endswith("x86_64"):  # the target's, in a cross build
    LEVEL_FLAGS |= {"avx2": AVX2, "avx512bw": AVX512BW, "avx512": AVX512}
# Python's own flags include -g, which doubles the build time, and -fwrapv, which costs speed.
COMMON_FLAGS = ["-O3", "-g0", "-fno-wrapv", "-fvisibility=hidden", "-Wno-psabi"]
# Without -w, gcc 12 prints pages of false warnings about its own intrinsics.
AS_CPP = ["-x", "c++", "-std=gnu++17", "-fno-exceptions", "-fno-rtti", "-w"]
DIRECTIVES = {
    "language_level": 3,
    "boundscheck": False,
    "wraparound": False,
    "cdivision": True,
    "auto_pickle": False,
}


def refuse_hint(position: object, message: str, environment: object) -> None:
    """A "performance hint" means that hot code takes the GIL, which halves its speed."""
    Errors.error(position, f"performance hint: {message}")


def is_wanted(name: str, variable: str) -> bool:
    return name in os.environ.get(variable, name).split()


def at_level(extension: Extension, level: str) -> Extension:
    built = copy.copy(extension)
    built.name = extension.name.replace("._core.", f"._core.{level}.")
    built.extra_compile_args = extension.extra_compile_args + LEVEL_FLAGS[level]
    return built


def extensions() -> list[Extension]:
    Errors.performance_hint = refuse_hint
    sources = [
        path
        for path in sorted(CORE.glob("modules/*.pyx"))
        if is_wanted(path.stem, "ZEROSUM_MODULES")
    ]
    translated = cythonize(
        [
            Extension(
                f"zerosum._core.{path.stem}",
                [path.as_posix()],
                include_dirs=[str(CORE)],
                depends=[header.as_posix() for header in CORE.glob("base/*.h")],
                extra_compile_args=COMMON_FLAGS + os.environ.get("ZEROSUM_CFLAGS", "").split(),
            )
            for path in sources
        ],
        build_dir="build/c",
        nthreads=os.cpu_count() if multiprocessing.get_start_method() == "fork" else 0,
        include_path=[str(CORE)],
        compiler_directives=DIRECTIVES,
    )
    result = []
    for path, extension in zip(sources, translated, strict=True):
        levels = re.match(r"# builds: (.*)", path.read_text(encoding="utf-8"))
        if levels is None:
            result.append(extension)
            continue
        result += [
            at_level(extension, level)
            for level in levels[1].split()
            if level in LEVEL_FLAGS and is_wanted(level, "ZEROSUM_BUILDS")
        ]
    return result


def has_wide_lanes(extension: Extension) -> bool:
    """Such a build is compiled as C++, for base/wide_lanes.h. It uses no library of C++'s."""
    return "ZS_WIDE_BOARD" in dict(extension.define_macros) and ".portable." not in extension.name


class BuildLevels(build_ext):
    """Builds on all cores. Extensions share sources, so each has its own folder of objects."""

    def finalize_options(self) -> None:
        super().finalize_options()
        self.parallel = self.parallel or os.cpu_count()

    def build_extensions(self) -> None:
        if self.extensions:
            self.require_tools()
        if any(map(has_wide_lanes, self.extensions)) and not self.compiles_cpp():
            self.warn("no C++ compiler: Connect Four past 64 bits gets only its portable build")
            self.extensions = [each for each in self.extensions if not has_wide_lanes(each)]
        super().build_extensions()

    def require_tools(self) -> None:
        if os.name != "posix":
            raise PlatformError("zerosum needs a POSIX system. On Windows, install it in WSL.")
        if shutil.which(command := self.compiler.compiler_so[0]) is None:
            raise PlatformError(
                f"zerosum needs a C compiler, and {command!r} was not found. Install gcc or clang "
                "(Debian: apt-get install build-essential; macOS: xcode-select --install), "
                "or name one in the variable CC."
            )

    def compiles_cpp(self) -> bool:
        trial = [*self.compiler.compiler_so, *AS_CPP, "-fsyntax-only", "-"]
        run = subprocess.run(trial, input=b"#include <cstdlib>", capture_output=True, check=False)
        return run.returncode == 0

    def build_extension(self, extension: Extension) -> None:
        command = copy.copy(self)
        command.build_temp = str(Path(self.build_temp, extension.name))
        if has_wide_lanes(extension):
            command.compiler = copy.copy(self.compiler)
            command.compiler.compiler_so = [*self.compiler.compiler_so, *AS_CPP]
        build_ext.build_extension(command, extension)


setup(ext_modules=extensions(), cmdclass={"build_ext": BuildLevels})
