"""Builds each module of engine_core/modules once for each CPU level that it asks for.

A module lists its levels in a first line such as `# builds: portable avx2`, and is installed as
zerosum._core.LEVEL.NAME. One without that line is built once, as zerosum._core.NAME.
docs/installing.md lists the variables that steer a build.
"""

import copy
import functools
import multiprocessing
import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from Cython.Compiler import Errors
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CompileError, PlatformError

CORE = Path("engine_core")
# MSVC has neither 128-bit integers nor vector types, so Windows takes clang from PyPI's ziglang.
# That clang builds for every other system too, which is how tools/build_wheels.py works.
WINDOWS_TARGETS = {"win-amd64": "x86_64-windows-gnu", "win-arm64": "aarch64-windows-gnu"}
TARGET = os.environ.get("ZEROSUM_TARGET") or WINDOWS_TARGETS.get(sysconfig.get_platform(), "")
ZIG = [sys.executable, "-m", "ziglang"]
CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
AVX2 = ["-mavx2", "-mbmi", "-mbmi2", "-mpopcnt"]
AVX512BW = [*AVX2, "-mavx512f", "-mavx512bw", "-mavx512dq", "-mavx512vl"]  # Skylake, Cascade Lake
AVX512 = [*AVX512BW, "-mavx512vpopcntdq", "-mavx512vnni"]  # Ice Lake, Zen 4 and later
LEVEL_FLAGS = {"portable": []}
if "x86_64" in (TARGET or sysconfig.get_platform()):
    LEVEL_FLAGS |= {"avx2": AVX2, "avx512bw": AVX512BW, "avx512": AVX512}
# Python's own flags include -g, which doubles the build time, and -fwrapv, which costs speed.
COMMON_FLAGS = ["-O3", "-g0", "-fno-wrapv", "-fvisibility=hidden", "-Wno-psabi"]
STABLE_ABI = ["-DPy_LIMITED_API=0x030A0000"]
# Without -w, gcc 12 prints pages of false warnings about its own intrinsics.
AS_CPP = ["-x", "c++", "-std=gnu++17", "-fno-exceptions", "-fno-rtti", "-w"]
# Wide lanes make so much code that gcc would stop inlining, which costs a third of the speed.
INLINE_MORE = ["--param=inline-unit-growth=300", "--param=max-inline-insns-single=2000"]
if "-fsanitize" in os.environ.get("ZEROSUM_CFLAGS", ""):
    INLINE_MORE = []  # Its frames would outgrow `ply_size` in search/kernel.pxi.
DIRECTIVES = {
    "language_level": 3,
    "boundscheck": False,
    "wraparound": False,
    "cdivision": True,
    "auto_pickle": False,
    "binding": False,  # Plain built-in methods are quicker to call, above all on the stable ABI.
}


def refuse_hint(position: object, message: str, environment: object) -> None:
    """A "performance hint" means that hot code takes the GIL, which halves its speed."""
    Errors.error(position, f"performance hint: {message}")


def is_wanted(name: str, variable: str) -> bool:
    return name in os.environ.get(variable, name).split()


@functools.cache
def native_macros() -> str:
    """The macros that the compiler defines for this very processor, such as __AVX2__."""
    compiler = [*ZIG, "cc"] if TARGET else shlex.split(os.environ.get("CC", "cc"))
    if shutil.which(compiler[0]) is None:
        return ""  # The build will say so.
    command = [*compiler, "-march=native", "-dM", "-E", "-x", "c", "-"]
    return subprocess.run(command, input="", capture_output=True, text=True, check=False).stdout


def runs_here(level: str) -> bool:
    return all(f"__{flag[2:].upper()}__" in native_macros() for flag in LEVEL_FLAGS[level])


def wanted_levels(listed: list[str]) -> list[str]:
    levels = [level for level in listed if level in LEVEL_FLAGS]
    if os.environ.get("ZEROSUM_BUILDS") == "native":
        return [level for level in levels if runs_here(level)][-1:]
    return [level for level in levels if is_wanted(level, "ZEROSUM_BUILDS")]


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
        nthreads=CORES if multiprocessing.get_start_method() == "fork" else 0,
        include_path=[str(CORE)],
        compiler_directives=DIRECTIVES,
    )
    result = []
    for path, extension in zip(sources, translated, strict=True):
        levels = re.match(r"# builds: (.*)", path.read_text(encoding="utf-8"))
        if levels is None:
            result.append(extension)
            continue
        result += [at_level(extension, level) for level in wanted_levels(levels[1].split())]
    return result


def has_wide_lanes(extension: Extension) -> bool:
    """Such a build is compiled as C++, for base/wide_lanes.h. It uses no library of C++'s."""
    return "ZS_WIDE_BOARD" in dict(extension.define_macros) and ".portable." not in extension.name


class BuildLevels(build_ext):
    """Builds on all cores. Extensions share sources, so each has its own folder of objects."""

    def finalize_options(self) -> None:
        super().finalize_options()
        self.parallel = self.parallel or CORES

    def build_extensions(self) -> None:
        if self.extensions:
            self.require_tools()
        if any(map(has_wide_lanes, self.extensions)) and not self.compiles_cpp():
            self.warn("no C++ compiler: Connect Four past 64 bits gets only its portable build")
            self.extensions = [each for each in self.extensions if not has_wide_lanes(each)]
        super().build_extensions()

    def require_tools(self) -> None:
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
            command.compiler.compiler_so = [*self.compiler.compiler_so, *AS_CPP, *INLINE_MORE]
        build_ext.build_extension(command, extension)


class BuildWithZig(build_ext):
    """Builds for TARGET, on the stable ABI, so that the result serves every Python from 3.10."""

    def finalize_options(self) -> None:
        super().finalize_options()
        self.parallel = self.parallel or CORES

    def get_ext_filename(self, name: str) -> str:
        return str(Path(*name.split("."))) + (".pyd" if "windows" in TARGET else ".abi3.so")

    def build_extension(self, extension: Extension) -> None:
        python = Path(os.environ.get("ZEROSUM_TARGET_PYTHON", sys.base_prefix))
        headers = next(python.glob("include/**/Python.h")).parent
        [source] = extension.sources
        compiled = Path(self.build_temp, f"{extension.name}.o")
        linked = Path(self.get_ext_fullpath(extension.name))
        for path in compiled, linked:
            path.parent.mkdir(parents=True, exist_ok=True)
        compiler = ["c++", *AS_CPP] if has_wide_lanes(extension) else ["cc"]
        macros = [f"-D{name}={value}" for name, value in extension.define_macros]
        flags = ["-DNDEBUG", "-fPIC", *STABLE_ABI, *macros, *extension.extra_compile_args]
        self.zig(*compiler, *flags, "-I", headers, "-I", CORE, "-c", source, to=compiled)
        flags = []
        if "windows" in TARGET:
            flags = [python / "libs" / "python3.lib", f"-Wl,--out-implib,{compiled}.lib"]
        elif "macos" in TARGET:
            flags = ["-undefined", "dynamic_lookup"]
        self.zig("cc", "-shared", "-O2", "-s", compiled, *flags, to=linked)

    def zig(self, *arguments: str | Path, to: Path) -> None:
        command = [*ZIG, *arguments, "-target", TARGET, "-mcpu=baseline", "-o", to]
        if subprocess.run(command, check=False).returncode:
            raise CompileError(f"ziglang could not make {to}")


setup(ext_modules=extensions(), cmdclass={"build_ext": BuildWithZig if TARGET else BuildLevels})
