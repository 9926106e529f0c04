"""Finds the browser that the page is tested in. Run as a program, it gets one if needed."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.tools import apt

PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
MISSING = (
    "The browser tests need Chromium: run `apt-get install chromium` or"
    " `.venv/bin/playwright install chromium`, or set CHROMIUM to its path."
)
NO_BACKGROUND_TRAFFIC = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
NO_NEEDLESS_WORK = [
    "--disable-gpu",
    # Even a headless window builds its address bar, which costs more than the page under test.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,"
    "WebUIReloadButton,PreloadTopChromeWebUI,SpareRendererForSitePerProcess,"
    # The flag replaces Playwright's own, so what that keeps off the network is named again.
    "MediaRouter,DialMediaRouteProvider,OptimizationHints,Translate,HttpsUpgrades",
]


def find(playwright):
    if chosen := os.environ.get("CHROMIUM"):
        return shutil.which(chosen) or sys.exit(f"CHROMIUM is {chosen}, which is no program.")
    downloaded = Path(playwright.chromium.executable_path)
    found = filter(None, map(shutil.which, [*PROGRAMS, downloaded]))
    return next(found, None)


def install():
    """Debian's package for root, and for others Playwright's build, in the user's cache."""
    print("Installing Chromium for the browser tests", file=sys.stderr)
    apt("update")
    if not apt("install", "--yes", "chromium"):
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=False)


def launch(playwright):
    return playwright.chromium.launch(
        executable_path=find(playwright) or sys.exit(MISSING),
        args=[*NO_BACKGROUND_TRAFFIC, *NO_NEEDLESS_WORK],
    )


if __name__ == "__main__":
    with sync_playwright() as playwright:
        if not find(playwright):
            install()
        sys.exit(None if find(playwright) else MISSING)
