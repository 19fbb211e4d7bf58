"""Runs the manual's commands, each page from top to bottom in a folder of its own.

    ```sh              is run, but for lines that need the checkout or root; `sh norun` is not
    ```yaml NAME.yaml  is saved under that name, like any block that has one
    ```yaml            goes through motes check, if it is a whole preset
"""
import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest
from PIL import Image, ImageDraw

from support import MOTES, ROOT, motes

PAGES = [*ROOT.glob("*.md"), *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^( *)```(\w*) *(\S*)\n(.*?)^\1```", re.M | re.S)
NOT_RUN = re.compile(r"^(make|sudo|git) .*|^make$|^tools/(setup( && make.*)?|packages .*)$", re.M)

SCENE = """\
duration: 2
layers:
  - {type: emitter, name: sparks, count: 2000, size: 0.02, velocity: [-1..1, -1..1, 0]}
"""
LOGO = """\
<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64">
<circle cx="32" cy="32" r="22" fill="none" stroke="#f50" stroke-width="12"/></svg>
"""


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    """The files that the pages take a reader to have."""
    folder = tmp_path_factory.mktemp("inputs")
    (folder / "photos").mkdir()
    photos = "a.jpg b.jpg c.jpg a.png b.png photo.jpg mask.png photos/1.jpg photos/2.jpg".split()
    for n, name in enumerate(photos):
        ramp = Image.linear_gradient("L").resize((64, 48))
        Image.merge("RGB", [ramp.rotate(40 * n + 90 * c) for c in range(3)]).save(folder / name)
    for name in "logo.png", "sprite.png":
        logo = Image.new("RGBA", (64, 64))
        ImageDraw.Draw(logo).ellipse((4, 4, 60, 60), outline="#f50", width=12)
        logo.save(folder / name)
    (folder / "logo.svg").write_text(LOGO)
    (folder / "scene.yaml").write_text(SCENE)
    (folder / "names.csv").write_text("id,name\n1,Ada\n2,Grace\n")
    subprocess.run(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", "sine=duration=12", "music.mp3",
                    "music.wav"], cwd=folder, check=True)
    subprocess.run(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", "testsrc2=s=64x36:r=5:d=4", "-f",
                    "lavfi", "-i", "sine=duration=4", "clip.mp4"], cwd=folder, check=True)
    shutil.copy(folder / "clip.mp4", folder / "person.mp4")

    (folder / "build").mkdir()
    command = shlex.join([sys.executable, "-IS", str(ROOT / "tests/support/shrunk.py"), MOTES])
    (folder / "build" / "motes").write_text(f'#!/bin/sh\nexec {command} "$@"\n')
    (folder / "build" / "motes").chmod(0o755)
    return folder


def blocks(page):
    for indent, language, name, text in BLOCK.findall(page.read_text()):
        yield language, name, re.sub(f"^{indent}", "", text, flags=re.M)


LONG_PAGES = {"README.md", "batch.md", "formats.md", "paths.md", "recipes.md"}


@pytest.mark.parametrize("page", [
    pytest.param(page, id=page.name, marks=[pytest.mark.slow] * (page.name in LONG_PAGES))
    for page in PAGES])
def test_commands_work(page, inputs, tmp_path):
    shutil.copytree(inputs, tmp_path, dirs_exist_ok=True)
    for name in "tests", "tools", "presets":
        (tmp_path / name).symlink_to(ROOT / name)
    environment = os.environ | {"PATH": f"{tmp_path}/build:{os.environ['PATH']}"}
    environment.pop("MOTES", None)

    for language, name, text in blocks(page):
        if language == "sh" and not name:
            script = NOT_RUN.sub("", text.replace("\\\n", "")).replace("tools/setup && ", "")
            result = subprocess.run(["bash", "-exo", "pipefail", "-c", script], cwd=tmp_path,
                                    env=environment, capture_output=True, text=True,
                                    errors="replace", stdin=subprocess.DEVNULL, timeout=280)
            assert result.returncode == 0, result.stdout + result.stderr
        elif "." in name:
            (tmp_path / name).write_text(text)
        if language == "yaml" and name != "norun" and re.search(r"^layers:", text, re.M):
            motes("check", "-", input=text, cwd=tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", page.read_text()))
    for target in re.findall(r"\]\((?!https?:)([^)]+)\)", prose):
        name, _, anchor = target.partition("#")
        path = page.parent / name if name else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", BLOCK.sub("", path.read_text()), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")
                              for heading in headings], target


def test_reel_has_the_size_and_length_of_its_preset():
    checked = motes("check", ROOT / "docs/gallery/opening.yaml")
    assert not checked.stderr
    with Image.open(ROOT / "docs/gallery/opening.webp") as reel:
        assert f"{reel.width}x{reel.height}, {reel.n_frames} frames" in checked.stdout
