"""A blurred solid is as even as the true blur, with no separate copies."""
import numpy as np
import pytest

from lighting import CAMERA_DISTANCE, SIDE, lone, passing, scene
from support import render

ROWS, COLUMNS = np.indices((SIDE, SIDE)) - 63.5


def cover(preset):
    """The share of each pixel that a white solid covers."""
    return render(preset)[..., 1] / 255


def blocks(frame, side):
    return frame.reshape(SIDE // side, side, SIDE // side, side).mean(axis=(1, 3))


@pytest.mark.parametrize("opacity", [1, 0.5])
def test_a_streak_is_even(opacity):
    bar = lone(100, blend="solid", shape="square", aspect=0.03, opacity=opacity, **passing(60, 0))
    preset = scene(bar, shutter=360, samples=8)
    old, new = (cover(preset | {"version": version})[0, 14:114, 8:60].mean(axis=0)
                for version in (1, 2))
    # Samples lie up to a pixel apart, so their stretches may overlap by a third of the bar.
    assert new == pytest.approx(np.full(52, opacity * 3 / 60), rel=1 / 3)
    assert old.min() == 0


def test_a_spinning_bar_sweeps_an_even_fan():
    bar = lone(120, blend="solid", shape="square", aspect=0.02, spin=180 * 30)
    frame, = cover(scene(bar, shutter=360, version=2))
    radius, turns = np.hypot(ROWS, COLUMNS), np.arctan2(ROWS, COLUMNS) / np.pi % 1
    ring = (radius > 30) & (radius < 55)
    fan = [frame[ring & (np.floor(turns * 40) == part)].mean() for part in range(40)]
    assert fan == pytest.approx([2.4 / (np.pi * 42.5)] * 40, rel=0.35)


def defocused(radius, **keys):
    """A square 6 pixels wide, blurred to a circle of this radius."""
    camera = {"aperture": 4 * radius / SIDE, "focus": 2 * CAMERA_DISTANCE}
    return scene(lone(6, blend="solid", shape="square", **keys), camera=camera, version=2)


def test_a_lens_gives_an_even_disc():
    frame, = cover(defocused(50))
    assert frame.sum() == pytest.approx(36, rel=0.1)
    inside = blocks(np.hypot(ROWS, COLUMNS), 8) < 42
    assert blocks(frame, 8)[inside] == pytest.approx(36 / (np.pi * 50 ** 2), rel=0.65)
    assert not frame[np.hypot(ROWS, COLUMNS) > 56].any()
    assert (blocks(cover(defocused(50) | {"version": 1})[0], 8)[inside] == 0).any()


def test_a_fast_particle_out_of_focus_is_no_string_of_beads():
    frame, = cover(defocused(10, **passing(64, 0)) | {"shutter": 360})
    assert frame.sum() == pytest.approx(36, rel=0.15)
    assert blocks(frame, 8)[7:9, 2:6] == pytest.approx(np.full((2, 4), 0.031), rel=0.3)
