"""Python's headers for any platform. PyPI has none, so they come from conda-forge."""

import asyncio
from pathlib import Path

from rattler import Client, Gateway, Subdir
from rattler.package_streaming import download_and_extract


def fetch_python(version: str, platform: str | None, folder: Path) -> Path:
    """Unpacks that Python into the folder, and returns the folder of its headers."""
    asyncio.run(_unpack(version, Subdir(platform) if platform else Subdir.current(), folder))
    return next(folder.glob("include/**/Python.h")).parent


async def _unpack(version: str, platform: Subdir, folder: Path) -> None:
    wanted = f"python {version}.*"
    found = await Gateway().query(["conda-forge"], [platform], [wanted], recursive=False)
    # Not the builds for PyPy, for debugging or without the GIL, whose ABIs differ.
    endings = ("_cpython", f"_cp{version.replace('.', '')}")
    builds = [it for some in found for it in some if str(it.build).endswith(endings)]
    builds = [it for it in builds if "debug" not in str(it.build)]
    if not builds:
        raise SystemExit(
            f"Python {version} has no headers here, and conda-forge has none for {platform}. "
            "Install them. On Debian and Ubuntu: apt install python3-dev"
        )
    latest = max(builds, key=lambda it: (it.version, it.build_number))
    await download_and_extract(Client(), latest.url, folder, latest.sha256)
