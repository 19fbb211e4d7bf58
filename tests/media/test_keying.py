"""Cutting a picture out, by a screen's colour or by a matte."""
import numpy as np
import pytest
from PIL import Image

from clips import needs_ffmpeg
from filming import backdrop, film, tinted
from support import render

SKIN, GREY, YELLOW, NAVY = (224, 172, 140), (128, 128, 128), (240, 200, 20), (30, 30, 70)


def cut_out(picture, size, frames="0"):
    background = {"image": picture, "color": "transparent"}
    return render(backdrop(None, resolution=size, background=background), frames).astype(int)


def keyed(folder, colors, key):
    Image.fromarray(np.uint8([colors, colors])).save(folder / "a.png")
    return cut_out({"image": folder / "a.png", "key": key}, f"{len(colors)}x2")[0, 0]


@pytest.mark.parametrize("key, screen", [(True, (0, 177, 64)), (True, (50, 190, 80)),
                                         ("#00ff00", (0, 255, 0)), ("#1040d0", (16, 64, 208))])
def test_the_screen_goes_with_its_shadows_and_the_rest_stays(tmp_path, key, screen):
    kept = [SKIN, GREY, YELLOW, (0, 0, 0), (255, 255, 255)]
    pixels = keyed(tmp_path, [screen, np.array(screen) * 0.5, *kept], key)
    assert pixels[:, 3].tolist() == [0, 0] + [255] * 5
    assert np.array_equal(pixels[2:, :3], kept)


def test_spill_is_removed_and_an_edge_is_soft(tmp_path):
    screen = np.array([0, 200, 0])
    ramp = [screen + (np.array(GREY) - screen) * share for share in np.linspace(0, 1, 11)]
    pixels = keyed(tmp_path, [(150, 165, 150), *ramp], "#00c800")
    assert pixels[0, 3] == 255 and np.ptp(pixels[0, :3]) <= 1
    edge = pixels[1:]
    assert np.all(np.diff(edge[:, 3]) >= 0) and len(set(edge[:, 3])) >= 5
    seen = edge[edge[:, 3] > 0, :3]
    assert np.ptp(seen, axis=1).max() <= 1 and np.abs(seen - GREY).max() <= 13
    hard = keyed(tmp_path, ramp, {"color": "#00c800", "tolerance": 0.2, "softness": 0})
    assert set(hard[:, 3]) == {0, 255} and (hard[:, 3] > 0).sum() > (edge[:, 3] > 0).sum()


def test_grain_leaves_no_specks_or_holes_and_a_hair_stays(tmp_path):
    picture = np.full((40, 80, 3), (43, 90, 52))
    picture[:, 40:] = 16
    picture[:, 20] = (40, 48, 35)
    picture += np.random.default_rng(1).integers(-7, 8, picture.shape)
    Image.fromarray(np.uint8(picture)).save(tmp_path / "a.png")
    alpha = cut_out({"image": tmp_path / "a.png", "key": "#2b5a34"}, "80x40")[0, ..., 3]
    assert alpha[:, :16].max() == 0 and alpha[:, 44:76].min() >= 250 and alpha[:, 20].mean() > 128


def test_a_screen_without_a_hue(tmp_path):
    pixels = keyed(tmp_path, [(250, 252, 255), NAVY], {"color": "white", "tolerance": 0.1})
    assert pixels.tolist() == [[0, 0, 0, 0], [*NAVY, 255]]


@needs_ffmpeg
def test_a_matte_keeps_step_with_its_picture(tmp_path):
    mattes = tinted(20, 8, 4)
    mattes[..., 1] = mattes[..., 2] = mattes[..., 0]
    picture = {"video": film(tmp_path / "a.mkv", tinted(20)), "start": 0.5, "loop": True,
               "alpha_from": film(tmp_path / "matte.mkv", mattes)}
    pixels = cut_out(picture, "32x16", "3-6")[:, 8, 16]
    assert pixels.tolist() == [[level, 90, 160, level] for level in (180, 190, 150, 160)]


@needs_ffmpeg
def test_a_text_or_a_still_can_be_either_side(tmp_path):
    clip = film(tmp_path / "a.mkv", tinted(5, 64, 32))
    frames = cut_out({"video": clip, "alpha_from": {"text": "I"}}, "64x32", "2,4")
    assert frames[:, 16, 32].tolist() == [[20, 90, 160, 255], [40, 90, 160, 255]]
    assert frames[:, :, :20, 3].max() == 0
    Image.new("RGB", (64, 32), "red").save(tmp_path / "red.png")
    frames = cut_out({"image": tmp_path / "red.png", "alpha_from": clip}, "64x32", "0,4")
    assert frames[:, 16, 32].tolist() == [[255, 0, 0, 76], [255, 0, 0, 85]]
