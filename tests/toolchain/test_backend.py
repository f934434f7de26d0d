"""What the build asks for on each kind of machine. docs/hosting.md lists the real builds."""

import importlib
import sys
import tomllib
from types import ModuleType
from unittest.mock import Mock

import pytest
from packaging.requirements import Requirement

from tests.support.sites import ROOT

pytestmark = pytest.mark.slow


@pytest.fixture
def backend(monkeypatch):
    """With a stand-in for scikit-build-core, which only a build's own environment has."""
    package = ModuleType("scikit_build_core")
    package.build = Mock(get_requires_for_build_wheel=lambda settings: [])
    monkeypatch.setitem(sys.modules, "scikit_build_core", package)
    monkeypatch.setitem(sys.modules, "scikit_build_core.build", package.build)
    monkeypatch.syspath_prepend(ROOT / "toolchain")
    return importlib.import_module("backend")


@pytest.mark.parametrize(
    ("compiler", "has_headers", "settings", "brought"),
    [
        ("true", True, None, set()),
        ("no-such-compiler", True, None, {"ziglang", "ninja"}),
        ("false", True, None, {"ziglang", "ninja"}),  # as one that is too old fails
        ("true", False, None, {"py-rattler"}),
        ("true", True, {"target": "macos-arm64"}, {"ziglang", "ninja", "py-rattler"}),
    ],
)
def test_it_brings_only_what_the_machine_lacks(
    backend, monkeypatch, tmp_path, compiler, has_headers, settings, brought
):
    monkeypatch.setenv("CXX", compiler)
    monkeypatch.setattr("sysconfig.get_path", lambda name: tmp_path)
    if has_headers:
        (tmp_path / "Python.h").touch()
    asked = backend.get_requires_for_build_editable(settings)
    assert {Requirement(each).name for each in asked} == brought


@pytest.mark.parametrize(("machine", "wanted"), [("x86_64", 1), ("aarch64", 1), ("armv7l", 0)])
def test_psycopgs_binary_is_asked_for_only_where_there_is_one(machine, wanted):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    [binary] = [it for it in map(Requirement, project["dependencies"]) if "binary" in it.extras]
    assert binary.marker.evaluate({"platform_machine": machine}) == wanted
