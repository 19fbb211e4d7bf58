"""Each birth shape and each random draw has the distribution that it should."""
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image
from scipy import stats
from scipy.spatial.transform import Rotation

from particles import assert_uniform, burst, colors, linear, live, places, turn_share, velocities


def born(shape, **keys):
    return places(live(burst(birth={"shape": shape, **keys}), 0))


def assert_frequencies(kinds, weights):
    counts = np.bincount(kinds, minlength=len(weights))
    assert stats.chisquare(counts, np.divide(weights, np.sum(weights)) * len(kinds)).pvalue > 1e-4


def quartered(folder, values):
    """A picture twice as wide as it is high, with four values in reading order."""
    pixels = np.array(values, np.uint8).reshape(2, 2, -1).repeat(128, 0).repeat(256, 1)
    Image.fromarray(pixels).save(folder / "quarters.png")
    return folder / "quarters.png"


def test_line():
    points = born("line", size=[2, -1, 0.5])
    assert_uniform(points[:, 0] / 2 + 0.5)
    assert_allclose(points, points[:, :1] * [1, -0.5, 0.25], atol=1e-6)


def test_box():
    assert_uniform(*(born("box", size=[2, 1, 0.5]) / [2, 1, 0.5] + 0.5).T)


def test_a_box_surface_is_even_over_faces_of_unequal_area():
    unit = born("box", size=[2, 1, 0.5], surface=True) / [1, 0.5, 0.25]
    axis = np.abs(unit).argmax(axis=1)
    side = unit[np.arange(len(unit)), axis]
    assert_allclose(np.abs(side), 1, atol=1e-5)
    assert_frequencies(axis * 2 + (side > 0), np.repeat([0.5, 1, 2], 2))
    for face in range(3):
        assert_uniform(*np.delete(unit[axis == face], face, axis=1).T / 2 + 0.5)


@pytest.mark.parametrize("shape, keys, hole", [("disc", {}, 0), ("ring", {"inner": 0.6}, 0.6)])
def test_disc_and_wide_ring(shape, keys, hole):
    x, y, z = born(shape, size=[2, 1], **keys).T
    assert_uniform((x * x + 4 * y * y - hole ** 2) / (1 - hole ** 2), turn_share(x, 2 * y))
    assert_array_equal(z, 0)


def test_a_thin_ring_turned_about_x_then_y_then_z():
    turn = Rotation.from_euler("xyz", [20, 30, 40], degrees=True)
    x, y, z = turn.inv().apply(born("ring", size=2, rotation=[20, 30, 40])).T
    assert_allclose(np.hypot(x, y), 1, atol=1e-4)
    assert_allclose(z, 0, atol=1e-5)
    assert_uniform(turn_share(x, y))


@pytest.mark.parametrize("surface", [False, True])
def test_sphere(surface):
    x, y, z = born("sphere", size=2, surface=surface).T
    radius = np.sqrt(x * x + y * y + z * z)
    assert_uniform(turn_share(x, z), y / radius / 2 + 0.5, *[] if surface else [radius ** 3])
    assert not surface or np.abs(radius - 1).max() < 1e-4


def test_cloud():
    assert_uniform(*stats.norm.cdf(born("cloud", size=[4, 2, 1]) / [1, 0.5, 0.25]).T)


@pytest.mark.parametrize("weight, levels", [
    ("alpha", [(255, 255), (255, 85), (255, 0), (0, 170)]),
    ("brightness", [(255, 255), (255, 85), (0, 255), (9, 0)])])
def test_a_picture_weights_its_quarters(tmp_path, weight, levels):
    picture = quartered(tmp_path, [[grey, grey, grey, alpha] for grey, alpha in levels])
    x, y, _ = born("picture", picture=picture, size=2, weight=weight).T
    weights = np.array([alpha * (weight == "alpha" or grey == 255) for grey, alpha in levels])
    inside = (np.abs(x) > 0.01) & (np.abs(y) > 0.01)  # scaling may soften the edges
    quarter = ((y < 0) * 2 + (x > 0))[inside]
    assert weights[quarter].all()
    assert_frequencies(np.searchsorted(np.nonzero(weights)[0], quarter), weights[weights > 0])
    assert_uniform(np.abs(x), np.abs(y) * 2)


def test_a_picture_passes_on_its_colours_upright(tmp_path):
    corners = [[255, 0, 0], [0, 200, 0], [0, 0, 90], [255, 128, 30]]
    found = live(burst(birth={"picture": quartered(tmp_path, corners), "size": 2}), 0)
    found = found[(np.abs(found["x"]) > 0.02) & (np.abs(found["y"]) > 0.02)]
    assert len(found) > 3000
    quarter = (found["y"] < 0) * 2 + (found["x"] > 0)
    assert_allclose(colors(found), linear(corners)[quarter], atol=1e-3)


@pytest.mark.parametrize("spread, direction", [
    (25, [1, 2, -2]), (90, [0, 0, -3]), (180, [0, 3, 0])])
def test_directions_are_even_over_the_cone(spread, direction):
    found = velocities(burst(speed="1..3", spread=spread, direction=direction))
    speed = np.linalg.norm(found, axis=1)
    axis = np.array(direction) / 3
    across = np.cross(axis, [1, 0, 0]) / np.linalg.norm(np.cross(axis, [1, 0, 0]))
    cap = (1 - found @ axis / speed) / (1 - np.cos(np.radians(spread)))
    assert_uniform(cap, turn_share(found @ across, found @ np.cross(axis, across)), speed / 2 - 0.5)


def test_ranges_are_independent_and_neighbouring_ids_unrelated():
    found = live(burst(position=["0..1", "0..1", "0..1"], size="0..1", opacity="0..1"), 0)
    assert_uniform(*places(found).T, found["size"], found["a"], np.roll(found["x"], 1))


def test_bias_gives_many_small_and_a_few_large():
    size = live(burst(size={"range": "0..0.5", "bias": 3}), 0)["size"]
    assert_uniform(np.cbrt(size / 0.5))


def test_palettes():
    names = ["#ff8000", "#0040c0", "white"]
    values = linear([[255, 128, 0], [0, 64, 192], [255] * 3])
    in_turn = live(burst(color={"each": names}), 0)
    assert_allclose(colors(in_turn), values[in_turn["id"] % 3], atol=1e-3)

    def picked(time):
        found = colors(live(burst(color={"pick": names}, life=1), time))
        errors = np.abs(found[:, None] - values).max(axis=2)
        assert errors.min(axis=1).max() < 1e-3
        return errors.argmin(axis=1)

    assert_frequencies(picked(0.5) * 3 + picked(1.5), [1] * 9)
    assert_array_equal(picked(0.1), picked(0.9))


def test_a_colour_range_draws_one_point_between_its_ends():
    found = colors(live(burst(color="#000000..#ffff00"), 0))
    assert_array_equal(found[:, 0], found[:, 1])
    assert_array_equal(found[:, 2], 0)
    assert found[:, 0].min() < 0.01 and found[:, 0].max() > 0.99
