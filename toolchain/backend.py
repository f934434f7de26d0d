"""The package's build backend: scikit-build-core, and whatever this machine lacks for it.

With no C++20 compiler it brings Zig's, and with no Python headers it brings conda-forge's.
`--config-setting target=NAME` builds the wheel for one of `TARGETS`, with both.
"""

import os
import shlex
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path

from scikit_build_core import build
from scikit_build_core.build import build_sdist, get_requires_for_build_sdist
from targets import TARGETS, WHEELS_PYTHON

__all__ = [
    "build_editable",
    "build_sdist",
    "build_wheel",
    "get_requires_for_build_editable",
    "get_requires_for_build_sdist",
    "get_requires_for_build_wheel",
    "prepare_metadata_for_build_editable",
    "prepare_metadata_for_build_wheel",
]

Settings = dict[str, str | list[str]]

FOR_ZIG = ["ziglang>=0.17,<0.18", "ninja>=1.11"]
FOR_HEADERS = ["py-rattler>=0.30,<0.31"]
# The player's vectors are an extension of GCC and Clang.
NEEDED_OF_A_COMPILER = b"""
#include <span>
using Lanes = float __attribute__((vector_size(32)));
auto first(auto all) { return std::span(all)[0]; }
"""

prepare_metadata_for_build_wheel = build.prepare_metadata_for_build_wheel
prepare_metadata_for_build_editable = build.prepare_metadata_for_build_editable


def get_requires_for_build_wheel(config_settings: Settings | None = None) -> list[str]:
    settings = dict(config_settings or {})
    target = settings.pop("target", None)
    return [
        *build.get_requires_for_build_wheel(settings),
        *(FOR_ZIG if target or not _has_compiler() else []),
        *(FOR_HEADERS if target or not _has_headers() else []),
    ]


get_requires_for_build_editable = get_requires_for_build_wheel


def build_wheel(
    wheel_directory: str,
    config_settings: Settings | None = None,
    metadata_directory: str | None = None,
) -> str:
    with _toolchain(config_settings) as settings:
        return build.build_wheel(wheel_directory, settings, metadata_directory)


def build_editable(
    wheel_directory: str,
    config_settings: Settings | None = None,
    metadata_directory: str | None = None,
) -> str:
    with _toolchain(config_settings) as settings:
        return build.build_editable(wheel_directory, settings, metadata_directory)


def _has_compiler() -> bool:
    if sys.platform == "win32":  # where CMake would choose Microsoft's
        return False
    command = [*shlex.split(os.environ.get("CXX") or "c++"), "-std=c++20", "-fsyntax-only"]
    try:
        trial = subprocess.run(
            [*command, "-x", "c++", "-"], input=NEEDED_OF_A_COMPILER, capture_output=True
        )
    except OSError:
        return False
    return trial.returncode == 0


def _has_headers() -> bool:
    return Path(sysconfig.get_path("include"), "Python.h").exists()


@contextmanager
def _toolchain(config_settings: Settings | None) -> Iterator[Settings]:
    settings = dict(config_settings or {})
    name = settings.pop("target", None)
    if name and str(name) not in TARGETS:
        raise SystemExit(f"There is no target {name}. There are: {', '.join(TARGETS)}.")
    target = TARGETS[str(name)] if name else None
    if target or not _has_compiler():
        # In the environment, since CMake reads zig.cmake again for each of its trial builds.
        os.environ["SPIDER_ZIG_HOME"] = str(files("ziglang"))
        os.environ["SPIDER_ZIG_TARGET"] = target.zig if target else "native"
        os.environ["CMAKE_GENERATOR"] = "Ninja"
        settings["cmake.toolchain-file"] = str(Path(__file__).with_name("zig.cmake"))
    with tempfile.TemporaryDirectory() as folder:
        if target or not _has_headers():
            from headers import fetch_python

            version = WHEELS_PYTHON if target else sysconfig.get_python_version()
            include = fetch_python(version, target.conda if target else None, Path(folder))
            settings["cmake.define.FETCHED_PYTHON_INCLUDE"] = include.as_posix()
        if target:
            settings["wheel.tags"] = [target.wheel_tag]
        yield settings
