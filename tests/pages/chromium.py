"""Starts the system's Chromium, for the tests and for the scripts that look at pages."""

import os
import shutil
from contextlib import contextmanager

NAMES = ("chromium", "chromium-browser", "google-chrome")
UNWANTED = [
    # These load hidden pages with every window, which doubles the time of a test.
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,SpareRendererForSitePerProcess",
    # These use the network. Playwright turns them off too, but this list replaces its own.
    "MediaRouter,DialMediaRouteProvider,OptimizationHints,Translate,AutofillServerCommunication",
]
FLAGS = ["--disable-gpu", "--disable-quic", f"--disable-features={','.join(UNWANTED)}"]


class NoBrowser(Exception):
    pass


@contextmanager
def chromium():
    """The browser that OPTREE_CHROMIUM names, or else the first on PATH."""
    names = [os.environ["OPTREE_CHROMIUM"]] if os.environ.get("OPTREE_CHROMIUM") else NAMES
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        raise NoBrowser(f"found no {names[0]}: install it, or set OPTREE_CHROMIUM to its path")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        raise NoBrowser("Playwright is not installed: pip install -e '.[dev]'") from None
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield browser
        browser.close()
