"""Chromium as an independent reader of files."""
import json
import os
import shutil
import subprocess

import pytest

needs_chromium = pytest.mark.skipif(not shutil.which("chromium"), reason="no chromium")


def browse(folder, page):
    """Opens the page in the folder, and gives the JSON list that it logs after "result "."""
    (folder / "page.html").write_text(page)
    command = ["timeout", "120", "chromium", "--headless", "--disable-gpu", "--disable-quic",
               "--no-first-run", "--disable-background-networking", "--disable-component-update",
               "--disable-sync", f"--user-data-dir={folder}/profile", "--mute-audio",
               "--allow-file-access-from-files", "--enable-logging=stderr",
               *["--no-sandbox"] * (os.geteuid() == 0), (folder / "page.html").as_uri()]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as browser:
        report = next((line for line in browser.stderr if '"result ' in line), "")
        browser.terminate()
    return json.loads(report[report.index("result ") + 7:report.rindex("]") + 1])


def driven_chromium(profile, *flags):
    """A Selenium driver, for a with statement. Skips the test if there can be none."""
    webdriver = pytest.importorskip("selenium.webdriver")
    if not (shutil.which("chromium") and shutil.which("chromedriver")):
        pytest.skip("needs chromium and chromedriver")
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in ["headless", "disable-gpu", "disable-quic", "no-first-run", "disable-sync",
                 "disable-background-networking", "disable-component-update", "mute-audio",
                 f"user-data-dir={profile}", *flags, *["no-sandbox"] * (os.geteuid() == 0)]:
        options.add_argument(f"--{flag}")
    service = webdriver.chrome.service.Service(shutil.which("chromedriver"))
    return webdriver.Chrome(options=options, service=service)
