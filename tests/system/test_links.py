"""Links are the pairs that a brute-force search finds, and each line's light is its area."""
import json

import numpy as np
import pytest
from scipy.spatial.distance import pdist

from particles import linear, places
from support import dump, motes, render

SIDE = 200
LINKS = {"distance": 0.15, "width": 0.002, "ease": 0}


def scene(*layers, **keys):
    return {"version": 2, "resolution": f"{SIDE}x{SIDE}", "dither": False, "rolloff": 0, "fps": 10,
            "layers": [{"type": "emitter", "start": 0, "life": 9, "size": 0} | layer
                       for layer in layers]} | keys


def light(preset, frames="0", *arguments):
    return linear(render(preset, frames, *arguments)[..., :3])


def smoothed(x):
    x = np.clip(x, 0, 1)
    return x * x * (3 - 2 * x)


def brute_force(points, links):
    """Every pair's line, as a fine picture made of dots and then binned; and how many there are."""
    lengths = pdist(points)
    near = lengths < links["distance"]
    first, second = (points[ends[near]] for ends in np.triu_indices(len(points), 1))
    lengths = lengths[near]
    shown = smoothed((1 - lengths / links["distance"]) / links.get("fade", 1))
    dots = first + (second - first) * ((np.arange(200) + 0.5) / 200)[:, None, None]
    weights = np.tile(shown * lengths * links["width"] * SIDE ** 2 / 200, 200)
    return np.histogram2d(-dots[..., 1].ravel(), dots[..., 0].ravel(), SIDE, [[-0.5, 0.5]] * 2,
                          weights=weights)[0], near.sum()


def blocks(picture):
    return picture.reshape(SIDE // 10, 10, SIDE // 10, 10).sum((1, 3))


def assert_as_brute_force(preset, frame):
    links = preset["layers"][0]["links"]
    expected, count = brute_force(places(dump(preset, frame / 10)), links)
    drawn = light(preset, str(frame))[0, ..., 1]
    assert count > 500 and drawn.max() < 1
    assert drawn.sum() == pytest.approx(expected.sum(), rel=0.003)
    assert np.corrcoef(drawn.ravel(), expected.ravel())[0, 1] > 0.95
    assert abs(blocks(drawn) - blocks(expected)).max() < 0.1 * blocks(expected).max()


CLOUD = {"count": 150, "birth": {"shape": "box", "size": [0.8, 0.8, 0]},
         "links": LINKS | {"width": 0.0003, "fade": 0.3}}


def test_links_are_those_of_a_brute_force_search():
    assert_as_brute_force(scene(CLOUD), 0)


def test_bands_and_batches_change_nothing():
    preset = scene(CLOUD | {"links": LINKS | {"distance": 0.3, "opacity": 0.05}})
    assert (render(preset) == render(preset, "0", "--block-limit", 65536)).all()


def pair(a, b, **keys):
    return {"count": 2, "position": {"each": [a, b]},
            "links": {"distance": 100, "fade": 0.01, "width": 0.002, "ease": 0}} | keys


def test_a_line_has_the_same_light_at_every_angle_and_all_along():
    turning = pair([-0.4, 0], [0.4, 0], color={"each": ["red", "blue"]},
                   transform={"rotation": {0: [0, 0, 0], 2: [0, 0, 150]}})
    frames = light(scene(turning), "0-20")
    assert frames.sum((1, 2, 3)) == pytest.approx(0.8 * 0.002 * SIDE ** 2, rel=0.01)
    columns = frames[3].sum(0)[30:170]
    assert columns.sum(1) == pytest.approx(0.4 / np.cos(np.radians(22.5)), rel=0.02)
    assert columns[0, 0] > 0.38 and columns[-1, 2] > 0.38
    assert columns[70, 0] == pytest.approx(columns[70, 2], rel=0.05)


def test_no_line_pops_at_its_distance_or_with_a_life():
    links = {"distance": 0.5, "width": 0.002, "ease": 1}
    parting = pair([0, 0.2], [0.2, 0.2], velocity={"each": [[0, 0], [0.1, 0]]}, start=-2,
                   links=links | {"distance": 0.7}, transform={"position": [-0.45, 0]})
    brief = pair([0, -0.2], [0.2, -0.2], velocity={"each": [[0, 0], [0, 0]]}, life=3, repeat=False,
                 links=links)
    frames = light(scene(parting, brief), "0-35")[..., 1] / (0.002 * SIDE ** 2)
    times = np.arange(36) / 10
    lengths = 0.4 + 0.1 * times
    assert frames[:, :100].sum((1, 2)) == pytest.approx(
        lengths * smoothed(1 - lengths / 0.7), abs=0.004)
    assert frames[:, 100:].sum((1, 2)) == pytest.approx(
        0.2 * smoothed(0.6) * smoothed(np.minimum(times, 3 - times)), abs=0.003)


def spread(column):
    rows = np.arange(len(column))
    return np.sqrt(np.cov(rows, aweights=column, ddof=0))


@pytest.mark.slow
def test_the_lens_and_the_shutter_blur_each_part_of_a_line():
    keys = {"shutter": 360, "camera": {"position": [0, 0, 2], "aperture": 0.2}}
    wide = {"links": pair(0, 0)["links"] | {"width": 0.004}}
    focal = SIDE / 2 / np.tan(np.radians(15))
    deep = pair([-0.4, 0, 0], [0.3, 0, 0.5], velocity={"each": [[0, 0], [0, 0]]}, **wide)
    swung = pair([-0.4, 0], [0.4, -0.1], velocity={"each": [[0, 0], [0, 1]]}, **wide)
    blurred, streaked = (light(scene(layer, **keys), "1")[0, ..., 1] for layer in (deep, swung))
    for column in 60, 100, 140:
        share = (column + 0.5 - 100 + 0.2 * focal) / (0.4 * focal)
        nearness = 0.5 + share / 6
        assert blurred[:, column].sum() == pytest.approx(0.004 * focal * nearness, rel=0.02)
        assert spread(blurred[:, column]) == pytest.approx(
            np.hypot(0.1 * focal * (nearness - 0.5) / 2, 0.45), rel=0.05)
        assert streaked[:, column].sum() == pytest.approx(0.002 * focal, rel=0.02)
        assert spread(streaked[:, column]) == pytest.approx(
            np.hypot(0.05 * focal * share / np.sqrt(12), 0.45), rel=0.05)


@pytest.mark.slow
def test_links_follow_steps_and_close_a_loop():
    stepped = CLOUD | {"birth": {"shape": "box", "size": [0.7, 0.7, 0]}, "life": 2, "start": "0..2",
                       "flow": {"strength": 0.05, "depth": 0}, "trail": 0.2,
                       "links": CLOUD["links"] | {"width": 0.0002}}
    preset = scene(stepped, loop=True, duration=2)
    assert_as_brute_force(preset, 7)
    frames = render(preset, "0-19").astype(int)
    changes = abs(frames - np.roll(frames, 1, 0)).mean((1, 2, 3))
    assert 0 < changes[0] < 1.1 * changes[1:].max()
    assert (render(preset, "13")[0] == frames[13]).all()


@pytest.mark.slow
def test_a_mixed_line_has_alpha_passes_the_camera_and_goes_behind_solids():
    wall = {"count": 1, "blend": "solid", "shape": "square", "size": 0.2, "color": "blue"}
    line = {"blend": "mix", "color": "red", "links": pair(0, 0)["links"] | {"width": 0.03}}
    behind, passing = pair([-0.4, 0, -0.1], [0.4, 0, -0.1]), pair([0, -0.2, 0], [0, -0.2, 9])
    frame, = render(scene(wall, behind | line, passing | line, background="transparent"))
    assert frame[[100, 100, 20, 150, 199], [50, 100, 50, 100, 100]].tolist() == [
        [255, 0, 0, 255], [0, 0, 255, 255], [0, 0, 0, 0], [255, 0, 0, 255], [255, 0, 0, 255]]


def refusal(layer, *arguments):
    return motes("render", "-", "-o", "-", "--frames", "0", *arguments, status=2,
                 input=json.dumps(scene(CLOUD | layer))).stderr


def test_what_cannot_be_linked_is_refused_by_name():
    assert "at most 100000 particles" in refusal({"count": 100001})
    assert "may have 150000" in refusal({"children": [{"count": 500, "links": 0.1}]})
    assert "more than 20 million pairs" in refusal({"count": 100000})
    assert '"links" has no effect unless "blend"' in refusal({"blend": "solid"})
    assert 'draw "links"' in refusal({}, "--pipeline", "raster")
