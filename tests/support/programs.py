"""The programs that the whole suite runs. It needs only Python, so CI can run it before a build."""

import glob
import os
import platform
import shutil
import subprocess
import sys

# Debian keeps servers off a user's path.
SEARCHED = os.pathsep.join(
    [os.environ["PATH"], "/usr/sbin", *sorted(glob.glob("/usr/lib/postgresql/*/bin"), reverse=True)]
)
# Each with its Debian package.
NEEDED = {
    "c++": "g++",
    "caddy": "caddy",
    "initdb": "postgresql",
    "msgfmt": "gettext",
    "pgbouncer": "pgbouncer",
    "redis-server": "redis-server",
}
# Without these the tests use Playwright's own Chromium, and skip Firefox and WebKit.
BROWSERS = {
    "chromium-headless-shell": "chromium-headless-shell",
    "firefox-esr": "firefox-esr",
    "WebKitWebDriver": "webkit2gtk-driver",
    "Xvfb": "xvfb",
}


def find(program):
    return shutil.which(program, path=SEARCHED)


def install_missing():
    """Installs them on Debian. Elsewhere it returns a sentence that names them."""
    if not _is_debian():
        missing = ", ".join(program for program in NEEDED if not find(program))
        return missing and f"Install {missing}, or run `pytest --quick`, which needs none of them."
    packages = [package for program, package in (NEEDED | BROWSERS).items() if not find(program)]
    if packages:
        print("Installing what the tests need:", *packages, file=sys.stderr, flush=True)
        as_root = ["sudo"] if os.geteuid() else []
        apt = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        subprocess.run([*apt, "update"], check=True)
        subprocess.run([*apt, "install", "-y", *packages], check=True, stdout=subprocess.DEVNULL)
    return None


def _is_debian():
    return sys.platform == "linux" and platform.freedesktop_os_release()["ID"] == "debian"


if __name__ == "__main__":
    sys.exit(install_missing() or 0)
