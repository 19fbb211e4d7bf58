"""From linear light to pixels: exposure, bloom, roll-off, dither, backgrounds and alpha."""
import numpy as np
import pytest
from PIL import Image

from lighting import SIDE, light, linear, lone, scene
from support import render

SPARKS = {"type": "emitter", "count": 3000, "prewarm": True, "birth": {"shape": "cloud"},
          "size": "0.001..0.02", "color": "#ff6020..#40a0ff"}


def wall(**keys):
    return lone(4 * SIDE, **keys)


@pytest.fixture
def every_level(tmp_path):
    """A morph at rest on a picture with every level at every alpha."""
    level, alpha = np.meshgrid(np.arange(256), np.arange(256))
    pixels = np.dstack([level, 255 - level, level * 7 % 256, alpha]).astype(np.uint8)
    Image.fromarray(pixels).save(tmp_path / "levels.png")
    return pixels, {"type": "morph", "source": tmp_path / "levels.png"}


def test_a_picture_at_rest_keeps_its_colour_and_alpha_through_every_finish(every_level):
    pixels, layer = every_level
    plain = scene(layer, resolution="256x256", background="transparent", dither=True)
    for preset in plain, plain | {"bloom": 1, "rolloff": 0.8, "shutter": 360}:
        for frame in render(preset, "0,30,120"):
            assert (frame[1:] == pixels[1:]).all()
            assert not frame[0].any()


def test_a_tenth_of_white_on_a_transparent_background():
    frame, = render(scene(wall(blend="mix", opacity=0.1), background="transparent", dither=True))
    assert (frame == [255, 255, 255, 26]).all()


@pytest.mark.parametrize("color", [(0, 0, 0), (40, 120, 200)])
def test_a_transparent_render_laid_over_a_colour_is_the_render_on_it(color):
    layers = lone(70, blend="mix", color="#80c04080"), SPARKS
    look = {"bloom": 0.6, "rolloff": 0.5, "dither": True}
    clear, = render(scene(*layers, background="transparent", **look)).astype(float)
    opaque, = render(scene(*layers, background="#%02x%02x%02x" % color, **look))
    alpha = clear[..., 3:] / 255
    laid = clear[..., :3] * alpha + np.multiply(color, 1 - alpha)
    assert np.abs(laid - opaque[..., :3]).max() <= 2
    assert 0 < alpha[8, 64] < 0.2, "the glow is there, and faint"


def test_intensity_and_exposure_multiply_linear_light():
    frames = light(scene(wall(color="#404040", intensity=3), exposure={0: 0, 1: 2}), "0,15,30")
    assert frames[:, 64, 64] == pytest.approx(linear(64) * np.array([3, 6, 12]), rel=0.01)


def test_roll_off_leaves_dim_light_alone_and_keeps_bright_light_apart():
    ramp = wall(intensity={0: 0.4, 1: 1, 2: 2, 3: 4, 4: 16})
    rolled = render(scene(ramp, rolloff=0.5), "0-120x30")[:, 64, 64, 1].astype(int)
    clipped = render(scene(ramp), "0-120x30")[:, 64, 64, 1]
    assert rolled[0] == clipped[0] and (clipped[1:] == 255).all()
    assert (np.diff(rolled) > 3).all() and rolled[-1] > 250


def test_bloom_adds_its_share_of_light_at_many_scales():
    frame, = light(scene(lone(12, intensity=0.5), bloom=0.8, resolution="256x256"))
    assert frame.sum() == pytest.approx(0.5 * np.pi * 12 ** 2 * 1.8, rel=0.03)
    glow = frame[128, [143, 150, 165, 190]]
    assert (np.diff(glow) < 0).all() and glow[-1] > 0


def test_an_emitter_has_the_same_mean_light_at_4k_and_720p():
    preset = scene(SPARKS | {"intensity": 0.03}, bloom=0.7, dither=True)
    frames = [render(preset | {"resolution": size})[0, ..., :3]
              for size in ("1280x720", "3840x2160")]
    assert max(frame.max() for frame in frames) < 255
    small, large = (linear(range(256))[frame].mean() for frame in frames)
    assert small > 1e-4
    assert large == pytest.approx(small, rel=0.03)


def test_dither_follows_a_shallow_gradient_that_would_band():
    preset = scene(background={"gradient": ["#202020", "#242424"], "angle": 0})
    true = 32 + 4 * (np.arange(SIDE) + 0.5) / SIDE
    banded, dithered = (render(preset | {"dither": on})[0, ..., 1] for on in (False, True))
    assert (banded == np.round(true)).all()
    assert np.abs(dithered.mean(axis=0) - true).max() < 0.08


def test_gradients_run_down_or_outward():
    down, = render(scene(background={"gradient": ["red", "blue"]}))
    assert down[0, 9, :3].tolist() == [254, 0, 1] and down[-1, 9, :3].tolist() == [1, 0, 254]
    outward, = render(scene(background={"gradient": ["white", "black"], "radial": True}))
    rows, columns = np.indices((SIDE, SIDE)) - 63.5
    assert np.abs(outward[..., 0] - 255 * (1 - np.hypot(rows, columns) / 90.51)).max() < 0.51


def test_keyframes_ease_and_a_delay_shifts_them():
    eases = {"linear": 0.25, "in": 0.25 ** 3, "out": 1 - 0.75 ** 3, "in-out": 0.15625, "step": 0}
    for ease, share in eases.items():
        layer = wall(opacity={0: 0, 2: 1, "ease": ease}, delay=0.5)
        assert light(scene(layer), "0,30,75")[:, 0, 0] == pytest.approx([0, share, 1], abs=0.004)
