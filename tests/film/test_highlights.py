"""Version 2's finish, and light at the limits of what a preset allows."""
import colorsys

import numpy as np
import pytest
from PIL import Image

from lighting import SIDE, linear, lone, scene
from support import render

GOLD = "#ffb040"
DOUBLINGS = {frame / 30: 2.0 ** (frame - 2) for frame in range(12)}


def wall(**keys):
    return lone(4 * SIDE, **keys)


def hue(pixel):
    return 360 * colorsys.rgb_to_hsv(*pixel[:3].astype(float))[0]


def centres(preset, frames="0"):
    return render(preset, frames)[:, 64, 64].astype(int)


@pytest.mark.parametrize("blend", ["add", "mix"])
def test_a_glow_has_the_colour_of_its_source(blend):
    gold = lone(24, blend=blend, color=GOLD, intensity=2)
    frame, = render(scene(gold, bloom=1, version=2))
    glow = linear(frame[64, 79:86, :3]).sum(axis=0)
    assert glow / glow[0] == pytest.approx(linear([255, 176, 64]), abs=0.02)


def test_a_low_threshold_keeps_the_colour_too():
    preset = scene(lone(24, blend="mix", color=GOLD), bloom={"strength": 2, "threshold": 0.5})
    glow = linear(render(preset | {"version": 2})[0, 64, 79:86, :3]).sum(axis=0)
    assert glow / glow[0] == pytest.approx(linear([255, 176, 64]), abs=0.02)
    assert render(preset)[0, 64, 80, 1] == 0, "version 1 glows red"


@pytest.mark.parametrize("blend", ["add", "mix"])
def test_bright_light_pales_along_one_hue(blend):
    pixels = centres(scene(wall(blend=blend, color=GOLD, intensity=DOUBLINGS), version=2), "0-11")
    excess = np.array(list(DOUBLINGS.values()))[2:, None] - 1
    expected = 255 - np.array([0, 79, 191]) * 2 ** (-0.25 * excess)
    assert blend == "mix" or np.abs(pixels[2:, :3] - expected).max() <= 1
    # Nearer to white, 8 bits are too few to tell a hue.
    assert [hue(pixel) for pixel in pixels[:6]] == pytest.approx([35.2] * 6, abs=4)
    assert (pixels[-1] == 255).all()
    assert (np.diff(pixels, axis=0) >= 0).all()


def test_roll_off_keeps_the_hue():
    ramp = wall(color=GOLD, intensity=DOUBLINGS)
    pixels = centres(scene(ramp, version=2, rolloff=0.6), "0-6")
    assert [hue(pixel) for pixel in pixels] == pytest.approx([35.2] * 7, abs=3)
    assert (np.diff(pixels[:, 0]) > 0).all()


def test_light_adds_to_an_opaque_background():
    preset = scene(wall(color="#803000"), background="#6080c0", version=2)
    total = linear([0x60, 0x80, 0xc0]) + linear([0x80, 0x30, 0])
    assert linear(centres(preset)[0, :3]) == pytest.approx(total, abs=0.005)


@pytest.mark.parametrize("rolloff", [0, 0.7])
def test_light_never_darkens_a_background(rolloff):
    behind = scene(background={"gradient": ["white", "#e0d8c8", "lime", "blue", "black"]})
    ramp = wall(color="#ff3010", intensity=DOUBLINGS)
    frames = render(behind | {"layers": [ramp], "version": 2, "rolloff": rolloff}, "0-11")
    assert (frames >= render(behind)).all()
    assert (frames[-1] == 255).all()


def test_on_a_transparent_background_light_raises_alpha_as_before():
    preset = scene(lone(60, color=GOLD, intensity=0.5, softness=1), background="transparent")
    old, new = (render(preset | {"version": version}).astype(int) for version in (1, 2))
    assert np.abs(old - new).max() <= 1 and 0 < new[0, 64, 64, 3] < 255


@pytest.mark.parametrize("background", ["transparent", "#c08040"])
def test_a_picture_at_rest_is_exact(tmp_path, background):
    level, alpha = np.meshgrid(np.arange(256), np.arange(256))
    alpha = alpha if background == "transparent" else np.full_like(alpha, 255)
    pixels = np.dstack([level, 255 - level, level * 7 % 256, alpha]).astype(np.uint8)
    Image.fromarray(pixels).save(tmp_path / "levels.png")
    preset = scene({"type": "morph", "source": tmp_path / "levels.png"}, version=2, dither=True,
                   resolution="256x256", background=background, bloom=1, rolloff=0.8, shutter=360)
    assert (render(preset, "0,120")[:, 1:] == pixels[1:]).all()


@pytest.mark.parametrize("look", [{}, {"rolloff": 0.5, "bloom": 100}, {"version": 2}], ids=str)
def test_the_brightest_light_is_white(look):
    dots = {"type": "emitter", "count": 1000, "start": 0, "life": 9, "size": 0.5,
            "color": "#ff8040", "intensity": 1e4}
    preset = scene(wall(blend="mix", color="#406080"), dots, resolution="16x16",
                   exposure={0: -5, 1: 20}, **look)
    assert (render(preset, "0-30x2")[:, 8, 8] == 255).all()


def test_the_brightest_light_does_not_leak_through_a_solid():
    glare = wall(intensity=1e4, position=[0, 0, -0.5])
    preset = scene(glare, wall(blend="solid", color="black"), exposure=20, samples=41,
                   resolution="8x8")
    assert not render(preset)[..., :3].any()
