"""Captions, fills and zooms of slides."""
import json

import numpy as np
import pytest
from PIL import Image

from picturing import bounds, noise, shown, slideshow
from support import motes, render


def save(path, pixels):
    Image.fromarray(np.asarray(pixels, np.uint8)).save(path)
    return path


def test_a_fill_leaves_no_bars_and_the_picture_exact(tmp_path):
    pixels = noise(24, 48) // 4 + np.uint8([160, 0, 0])
    photo = save(tmp_path / "a.png", pixels)
    blurred, colored, bare = shown(
        [photo, {"image": photo, "fill": "navy"}, {"image": photo, "fill": "none"}], 96, 48,
        fill="blur")
    for frame in blurred, colored, bare:
        assert (frame[:, 36:60, :3] == pixels).all()
    assert (colored[:, :36] == [0, 0, 128, 255]).all() and not bare[:, :36].any()
    side = blurred[:, :36]
    assert (side[..., 3] == 255).all() and abs(side[..., 0].mean() - 0.6 * 191) < 8
    assert abs(np.diff(side, axis=1)).max() <= 4


@pytest.fixture
def album(tmp_path):
    for name in "01_First_dance.png", "25 Years.PNG", "Zoë.png":
        Image.new("RGB", (4, 3), "teal").save(tmp_path / name, "PNG")
    return tmp_path


def test_captions_come_from_names_and_tables(album):
    (album / "captions.csv").write_text(
        "Photo;Words\nelsewhere/01_first_dance.png;<i>A\n25 Years;\nZoe\u0308.png;B\n")
    every = {"glob": album}
    photo = {"image": album / "Zoë.png"}
    written = ["First dance", "25 Years", "Zoë", "<i>A", "", "B"]
    preset = slideshow([every | {"caption": {"from": "name"}}, every,
                        *(photo | {"caption": text} for text in written)], 120, 90,
                       caption={"from": album / "captions.csv", "column": "words",
                                "font_size": 0.15, "anchor": "top-left", "plate": "red"})
    frames = render(preset, "1-34x3")
    assert (frames[:6] == frames[6:]).all() and len({frame.tobytes() for frame in frames}) == 6
    assert (frames[4] == [0, 128, 128, 255]).all()
    left, top, _, _ = bounds((frames[0, ..., :1] > 0).repeat(4, -1))
    assert (left, top) == (6, 6)


def test_what_a_table_lacks_is_named(album):
    (album / "captions.csv").write_text("file,caption\nZoë.png,B\n")
    caption = {"from": str(album / "captions.csv")}
    preset = slideshow([{"glob": str(album), "caption": caption}], 16, 16)
    assert "no row for" in motes("check", "-", input=json.dumps(preset)).stderr
    caption["column"] = "title"
    assert 'no column "title"' in motes("check", "-", input=json.dumps(preset), status=2).stderr


def zooming(pictures, **keys):
    """Each slide is held for 20 frames, and takes 10 to become the next."""
    return slideshow(pictures, 96, 64, hold=2, scatter=0.5, gather=0.5, **keys) | {"fps": 10}


def test_a_zoom_is_smooth_and_starts_from_the_picture(tmp_path):
    x = np.arange(96) - 47.5
    pixels = np.tile(128 + 100 * np.cos(x * 2 * np.pi / 6), (64, 1)).round()
    photo = save(tmp_path / "a.png", pixels)
    frames = render(zooming([photo], zoom=[1, 1.25]), "0-20")[:, 32, :, 0].astype(int)
    assert (frames[0] == pixels[0]).all()
    trials = np.linspace(1, 1.3, 1201)
    errors = abs(128 + 100 * np.cos(x / trials[:, None] * 2 * np.pi / 6)
                 - frames[:, None])[..., 4:-4].max(-1)
    assert errors.min(1).max() <= 3
    zooms = trials[errors.argmin(1)]
    steps = np.diff(zooms)
    assert zooms[-1] == pytest.approx(1.25, abs=0.001) and (steps > 0).all()
    assert max(steps[0], steps[-1]) < steps[10] / 4 and abs(np.diff(steps)).max() < 0.005


@pytest.mark.parametrize("keys", [{"fill": "blur", "caption": {"text": "Hi", "font_size": 0.2}},
                                  {"fit": "cover", "scale": 0.8, "grains": 4},
                                  {"grid": 16, "match": "transport"}], ids=range(3))
def test_nothing_jumps_as_a_hold_begins_or_ends(keys, tmp_path):
    cutout = noise(30, 40, 4, seed=1)
    cutout[:10] = 0
    pictures = [save(tmp_path / "a.png", noise(50, 20)), save(tmp_path / "b.png", cutout)]
    preset = zooming(pictures, zoom=[1.1, 1.3], **keys) | {"fps": 1000, "background": "gray"}
    frames = render(preset, "0,1999,2000,2001,2999,3000,3001,4999").astype(int)
    assert abs(frames[0] - frames[1]).max() > 50 and abs(frames[6] - frames[7]).max() > 50
    for first in 1, 2, 4, 5:
        assert abs(frames[first] - frames[first + 1]).max() <= 1
    assert (render(preset, "4999")[0] == frames[7]).all()


def test_a_zoom_loops(tmp_path):
    preset = zooming([save(tmp_path / "a.png", noise(48, 32))], zoom=[1, 1.2])
    first, last = render(preset | {"loop": True, "duration": 3.5}, "0,34")
    assert (first == last).all()
    preset["layers"][0]["crossfade"] = 0.5
    assert "crossfade" in motes("check", "-", input=json.dumps(preset, default=str),
                                status=2).stderr


@pytest.mark.parametrize("loop", [False, True])
def test_a_caption_waits_until_the_last_has_gone(loop, tmp_path):
    photo = save(tmp_path / "a.png", np.zeros((64, 96, 3)))
    slides = [{"image": photo, "caption": {"text": color, "font_size": 0.2, "plate": color,
                                           "color": color}} for color in ("red", "blue")]
    frames = render(zooming(slides, curl=0) | {"loop": loop}, "0-59" if loop else "0-49")
    red, blue = frames[..., 0].max((1, 2)), frames[..., 2].max((1, 2))
    assert not ((red > 0) & (blue > 0)).any()
    assert (red[4:21] == 255).all() and red[0] == (0 if loop else 255)
    assert blue[30] == 0 < blue[31] < blue[32] < blue[33] and (blue[34:50] == 255).all()
