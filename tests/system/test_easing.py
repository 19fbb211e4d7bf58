"""Bezier and smooth easing, as the CPU reads it for a frame and as a shader does for a birth."""
import json

import numpy as np
import pytest

from support import dump, motes, render

BACK = [0.3, -0.6, 0.6, 1.8]
KNOTS = {0.5: 0, 1: 1, 2.5: 1.5, 3: -1}


def bezier(points, x):
    t = np.linspace(0, 1, 100001)
    xs, ys = (3 * (1 - t) ** 2 * t * points[i] + 3 * (1 - t) * t ** 2 * points[i + 2] + t ** 3
              for i in (0, 1))
    return np.interp(x, xs, ys)


def at_births(keys, ease, **scene):
    """The curve at every hundredth of a second from 0 to 4."""
    position = {time: [value, 0] for time, value in keys.items()} | {"ease": ease}
    layer = {"type": "emitter", "count": 400, "life": 4, "start": "0..4", "position": position}
    return dump({"duration": 4, "layers": [layer], **scene}, 3.995)["x"]


def at_frame(keys, ease, time, **scene):
    position = {time: [value, 0] for time, value in keys.items()} | {"ease": ease}
    layer = {"type": "emitter", "count": 1, "life": 4, "transform": {"position": position}}
    return dump({"duration": 4, "layers": [layer], **scene}, time)["x"][0]


@pytest.mark.parametrize("points", [[0.25, 0.1, 0.25, 1], [0, 1, 0, 1], BACK])
def test_a_bezier_is_that_of_css(points):
    expected = 2 * bezier(points, (np.arange(400) / 100 - 1) / 2)
    assert at_births({1: 0, 3: 2}, points)[101:] == pytest.approx(expected[101:], abs=1e-3)
    for index in (50, 130, 270):
        assert at_frame({1: 0, 3: 2}, points, index / 100) == pytest.approx(expected[index],
                                                                            abs=1e-5)


@pytest.mark.parametrize("keys, loop", [(KNOTS, False), (KNOTS, True),
                                        ({0: 0, 1: 1, 3: -1, 4: 0}, True)])
def test_a_spline_passes_through_its_keys_with_no_corner_and_no_overshoot(keys, loop):
    curve = at_births(keys, "smooth", loop=loop)
    assert curve[[round(time * 100) % 400 for time in keys]] == pytest.approx(
        list(keys.values()), abs=1e-4)
    assert min(keys.values()) - 1e-6 <= curve.min() and curve.max() <= max(keys.values()) + 1e-6
    steps = np.diff(curve, append=curve[0] if loop else curve[-1])
    assert np.abs(steps - np.roll(steps, 1)).max() < 0.007
    assert steps[100 if keys is KNOTS else 0] > 0.005, "it doesn't stop at a key that it passes"
    for index in (20, 170, 380):
        assert at_frame(keys, "smooth", index / 100, loop=loop) == pytest.approx(curve[index],
                                                                                 abs=3e-4)


def test_an_overshoot_is_held_within_the_keys_range():
    layer = {"type": "emitter", "count": 50, "life": 1, "start": "0..1",
             "opacity_over_life": {0: 0, 1: 1, "ease": BACK}}
    alphas = dump({"layers": [layer]}, 0.99)["a"]
    assert (alphas == 0).sum() > 5 and (alphas == 1).sum() > 5
    assert 0 <= alphas.min() and alphas.max() <= 1


def test_a_frame_whose_shutter_ends_agree_is_not_taken_for_still():
    """The fade is held at 1 from 0.2 s to 0.4 s and from 0.9 s on, and dips between."""
    layer = {"type": "morph", "pictures": ["builtin:logo"], "hold": 9, "grid": 8, "samples": 4,
             "opacity": {0: 0, 1: 1, "ease": [0.3, 9, 0.7, -3]}}
    preset = {"resolution": "16x16", "fps": 1, "shutter": 340, "samples": layer.pop("samples"),
              "layers": [layer]}
    frames = render(preset, "1-2")
    assert np.array_equal(frames[1:], render(preset, "2"))
    assert not np.array_equal(frames[0], frames[1])


def test_a_beziers_numbers_are_in_the_digest():
    def digest(ease):
        preset = {"exposure": {0: 0, 1: 1, "ease": ease}}
        return motes("check", "-", input=json.dumps(preset)).stdout

    assert len({digest(BACK), digest([0.3, 0, 0.6, 1]), digest("smooth")}) == 3


@pytest.mark.parametrize("ease, words", [([0, 1, 1], "four numbers"),
                                         ([2, 0, 1, 1], "out of range")])
def test_a_bad_bezier_is_refused(ease, words):
    preset = json.dumps({"exposure": {0: 0, 1: 1, "ease": ease}})
    assert words in motes("check", "-", input=preset, status=2).stderr
