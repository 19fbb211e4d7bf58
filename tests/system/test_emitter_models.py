"""A model as an emitter's birth."""
import numpy as np
import pytest
from scipy.spatial import cKDTree
from scipy.spatial.transform import Rotation

from modelling import SQUARE, Gltf, ball, scene
from particles import assert_uniform, colors, linear, places
from support import dump, render


def test_births_take_the_models_place_colour_and_normal(tmp_path):
    # A ramp that leans back, and grows greener to the right.
    vertices = SQUARE[0] @ [[2, 0, 0], [0, 1, -1], [0, 0, 0]]
    path = Gltf(vertices, SQUARE[1], COLOR_0=SQUARE[0] * [1, 0, 0] @ np.roll(np.eye(3), 1, 1)).save(
        tmp_path / "ramp.glb")
    size, angles = np.array([1, 2, 0.5]), [10, 20, 30]
    layer = {"type": "emitter", "start": 0, "life": 9, "radial_speed": 0.5, "count": 3000,
             "birth": {"model": path, "size": size.tolist(), "rotation": angles}}
    records = dump(scene(layer | {"name": "few"}, layer | {"name": "many", "count": 20000},
                         layer | {"name": "later", "delay": -2}), 0)
    few, many, later = (records[records["layer"] == name] for name in ("few", "many", "later"))

    def unturned(own):
        return Rotation.from_euler("xyz", angles, degrees=True).inv().apply(places(own))

    at = unturned(few) / size
    assert abs(at[:, 1] + at[:, 2]).max() < 1e-4
    assert_uniform((at[:, 0] + 0.5).clip(0, 1), (2 * at[:, 1] + 0.5).clip(0, 1))
    assert abs(colors(few) - np.outer(at[:, 0] + 0.5, [0, 1, 0])).max() < 0.01

    # Enough slots have a point each, in an order that has nothing to do with their places.
    at = unturned(many) / size
    spacing = np.sqrt(np.sqrt(0.5) / len(at))
    assert cKDTree(at).query(unturned(few) / size)[0].max() < 1.5 * spacing
    assert_uniform((at[:, 0] + 0.5).clip(0, 1), many["id"] / len(many))

    normal = np.array([0, 1, 1]) / size
    assert abs(unturned(later) @ normal / np.linalg.norm(normal) - 1).max() < 0.005


@pytest.mark.slow
def test_particles_are_lit_by_the_normal_that_they_were_born_on(tmp_path):
    vertices, faces = ball(40)
    path = Gltf(vertices, faces, NORMAL=2 * vertices).save(tmp_path / "ball.glb")
    layer = {"type": "emitter", "life": "forever", "count": 60000, "size": 0.02, "blend": "solid",
             "birth": {"model": path, "size": 1, "colored": False},
             "light": {"direction": [1, 0, 0], "color": "white", "ambient": "black"}}
    [frame] = render(scene(layer, camera={"fov": 1}, samples=1))
    wanted = np.maximum((np.arange(64) - 31.5) / 32, 0)
    assert abs(linear(frame[32, :, 0]) - wanted)[4:-4].max() < 0.04
