"""Redraw report.png from the sample essay: `python docs/images/render.py`. Needs chromium."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

IMAGES = Path(__file__).resolve().parent


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        report = Path(folder, "report.html")
        command = [sys.executable, "-m", "spacy_cscerr", "check", "essay.txt", "-o", str(report)]
        subprocess.run(command, cwd=IMAGES.parents[1] / "examples")
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 960, "height": 200}, device_scale_factor=1.5)
        page.goto(report.as_uri())
        page.screenshot(path=IMAGES / "report.png", full_page=True)


if __name__ == "__main__":
    main()
