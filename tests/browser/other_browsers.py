"""Debian's Firefox and WebKit, which Playwright can't drive, behind one small interface."""

import os
import shutil
import subprocess
from contextlib import contextmanager

from marionette_driver.marionette import Marionette
from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService
from selenium.webdriver.remote.command import Command

from tests.support.servers import free_port, wait_until

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
WEBKIT = shutil.which("Xvfb") and shutil.which("WebKitWebDriver")

# The site is on loopback, so Firefox needs no name resolved and has nobody else to talk to.
KEEP_TO_ITSELF = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "toolkit.telemetry.enabled": False,
    "app.update.disabledForTesting": True,
}


class Browser:
    """`driver` is the library's own, and `perform` sends it WebDriver's input actions."""

    def __init__(self, driver, visit, perform):
        self.driver, self.visit, self._perform = driver, visit, perform

    def call(self, function, argument=None):
        """Calls a JavaScript function in the page, and waits for its promise."""
        # Marionette takes a script's arguments as one list.
        given = [argument] if isinstance(self.driver, Marionette) else argument
        return self.driver.execute_script(f"return ({function})(arguments[0])", given)

    def text(self, selector):
        """The text of the first element that matches, once one does."""
        find = "(selector) => document.querySelector(selector)?.innerText.trim()"
        return wait_until(lambda: self.call(find, selector), selector, seconds=60)

    def press(self, key):
        strokes = [{"type": kind, "value": key} for kind in ("keyDown", "keyUp")]
        self._perform([{"type": "key", "id": "keys", "actions": strokes}])

    def drag(self, start, end):
        grab, carry = (
            {"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0}
            for x, y in (start, end)
        )
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self._perform([{"type": "pointer", "id": "mouse", "actions": [grab, down, carry, up]}])


@contextmanager
def firefox(folder):
    driver = Marionette(
        bin=FIREFOX,
        app="fxdesktop",
        port=free_port(),
        headless=True,
        prefs=KEEP_TO_ITSELF | {"ui.prefersReducedMotion": 1},
        workspace=str(folder),
        gecko_log=str(folder / "firefox.log"),
    )
    try:
        driver.start_session()
        yield Browser(driver, driver.navigate, driver.actions.perform)
    finally:
        driver.cleanup()


@contextmanager
def webkit(folder):
    """WebKitGTK has no headless mode, so it gets a virtual screen."""
    # Reduced motion, as in the other tests: each frame is drawn in software.
    (folder / "gtk-3.0").mkdir()
    (folder / "gtk-3.0/settings.ini").write_text("[Settings]\ngtk-enable-animations = false\n")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1500x1300x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            environment = os.environ | {
                "DISPLAY": f":{screen.stdout.readline().strip()}",
                "HOME": str(folder),
                "XDG_CONFIG_HOME": str(folder),
                "NO_AT_BRIDGE": "1",
                # With no GPU, drawing in software is much quicker than emulating one.
                "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            }
            log = str(folder / "webkit.log")
            service = WebKitGTKService(WEBKIT, env=environment, log_output=log)
            with WebKitGTK(WebKitGTKOptions(), service) as driver:

                def perform(actions):
                    driver.execute(Command.W3C_ACTIONS, {"actions": actions})

                yield Browser(driver, driver.get, perform)
        finally:
            screen.terminate()
