"""Remake docs/images/search.png: python -m tests.report.screenshot [OPTIONS OF SEARCH]"""

import io
import sys
import tempfile
from pathlib import Path

from refalign.cli import main

PICTURE = Path(__file__).resolve().parents[2] / "docs" / "images" / "search.png"
WINDOW = {"width": 1200, "height": 960, "deviceScaleFactor": 1, "mobile": False}


def remake(*search):
    from PIL import Image

    from tests.report.browser import chromium

    with tempfile.TemporaryDirectory() as folder, chromium() as tab:
        page = Path(folder, "search.html")
        assert main(["search", *search, "--format", "html", "-o", str(page)]) == 0
        tab.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", WINDOW)
        tab.execute_cdp_cmd("Emulation.setScrollbarsHidden", {"hidden": True})
        tab.get(page.as_uri())
        tab.execute_script("document.querySelectorAll('tbody tr')[2].click()")
        picture = Image.open(io.BytesIO(tab.get_screenshot_as_png())).convert("RGB")
    PICTURE.parent.mkdir(exist_ok=True)
    picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1).save(PICTURE, optimize=True)


if __name__ == "__main__":
    remake("--example", *sys.argv[1:])
