"""Headless Chromium, for the tests of the pages and for the README's screenshot."""

import contextlib
import os
import shutil
import tempfile

FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
    " --disable-component-update --disable-sync --window-size=1366,900"
)


@contextlib.contextmanager
def chromium():
    from selenium import webdriver  # only one test environment has it

    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    # Chromium refuses to start its sandbox as root.
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    with tempfile.TemporaryDirectory() as profile:
        for flag in [*FLAGS.split(), f"--user-data-dir={profile}", *["--no-sandbox"] * as_root]:
            options.add_argument(flag)
        with webdriver.Chrome(
            options, webdriver.ChromeService(shutil.which("chromedriver"))
        ) as tab:
            yield tab
