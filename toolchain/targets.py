"""The platforms that have a wheel."""

from typing import NamedTuple

WHEELS_PYTHON = "3.12"
"""The first whose stable ABI nanobind can use. A wheel works on it and on every later one."""


class Target(NamedTuple):
    """A platform, as each tool names it."""

    zig: str
    conda: str
    pip: str

    @property
    def wheel_tag(self) -> str:
        return f"cp{WHEELS_PYTHON.replace('.', '')}-abi3-{self.pip}"


TARGETS = {
    "linux-x86_64": Target("x86_64-linux-gnu.2.28", "linux-64", "manylinux_2_28_x86_64"),
    "linux-aarch64": Target("aarch64-linux-gnu.2.28", "linux-aarch64", "manylinux_2_28_aarch64"),
    "macos-arm64": Target("aarch64-macos.13.0", "osx-arm64", "macosx_13_0_arm64"),
    "windows-x86_64": Target("x86_64-windows-gnu", "win-64", "win_amd64"),
}
