"""The manual's lower thirds and wedding slideshow do what it says of them."""
import re
import subprocess

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage

from picturing import bounds
from support import ROOT, motes, read_png


def save_recipe(folder, *names):
    page = (ROOT / "docs" / "recipes.md").read_text()
    for name in names:
        (folder / name).write_text(re.search(rf"```\w+ {name}\n(.*?)```", page, re.S)[1])


@pytest.mark.parametrize("count, width, height", [
    (6, 480, 270), (6, 270, 480), pytest.param(500, 270, 270, marks=pytest.mark.slow)])
def test_lower_thirds_are_one_size_inside_the_margin(count, width, height, tmp_path):
    save_recipe(tmp_path, "third.yaml")
    longest = "Li Wolfeschlegel Montgomery-Wickham van der Westhuizen Womma"
    names = [longest[:round(n)] for n in np.linspace(2, 60, count)]
    (tmp_path / "names.csv").write_text("id,name,role\n" + "".join(
        f"{i},{name},{f'Host {i}' * (i % 2)}\n" for i, name in enumerate(names)))
    motes("batch", "third.yaml", "--rows", "names.csv", "--frames", 60, "-o", "${id}.png",
          "--set", f"resolution={width}x{height}", cwd=tmp_path)
    inks = []
    for i in range(count):
        frame = read_png(tmp_path / f"{i}.png")
        left, top, right, bottom = bounds(frame)
        assert (left, bottom) == (27, height - 27)
        assert right <= width - 27 and top >= height / 2 - 27
        first = frame[top:top + 22, left:left + 17, 0].astype(int) - 16
        letter = ndimage.find_objects(ndimage.label(first > 100)[0])[0]
        inks.append((letter[0].stop - letter[0].start, letter[0].start))
    assert len(set(inks)) == 1 and abs(inks[0][0] - 0.052 * 270 * 0.727) < 1  # a capital of Inter


def test_the_wedding_fills_the_frame_and_ends_with_its_music(tmp_path):
    save_recipe(tmp_path, "wedding.yaml", "captions.csv")
    (tmp_path / "photos").mkdir()
    turned = Image.Exif()
    turned[0x112] = 6
    Image.new("RGB", (80, 60), "#c04040").save(tmp_path / "photos" / "1.jpg", exif=turned)
    Image.new("RGB", (80, 60), "#40c040").save(tmp_path / "photos" / "2.jpg")
    Image.new("RGB", (60, 60), "#4040c0").save(tmp_path / "photo.jpg")
    subprocess.run(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", "sine=duration=13.9",
                    "music.mp3"], cwd=tmp_path, check=True)
    small = "--set", "resolution=320x180", "--set", "fps=10"
    assert "139 frames" in motes("check", "wedding.yaml", *small, cwd=tmp_path).stdout
    motes("render", "wedding.yaml", *small, "--frames", "33,39,65,112,138", "-o", "%d.png",
          cwd=tmp_path)
    early, late, wide, last = (read_png(tmp_path / f"{n}.png").astype(int)
                               for n in (33, 39, 65, 112))
    assert not read_png(tmp_path / "138.png")[..., :3].any()
    for frame, channel in (early, 0), (wide, 1), (last, 2):
        assert frame[:140, :, channel].min() > 100
        assert frame[150:170, :, :3].min(-1).max() > 180
    assert 135 <= (early[20, :, 0] > 160).sum() < (late[20, :, 0] > 160).sum() <= 145
