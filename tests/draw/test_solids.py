"""Solid layers, their lighting and depth, and the raster pipeline as an independent check."""
import json

import numpy as np
import pytest
from scipy import ndimage

from lighting import CAMERA_DISTANCE, SIDE, light, linear, lone, passing, scene
from support import ROOT, motes, render


def cube(pixels, **keys):
    return lone(pixels, shape="cube", blend="solid", **keys)


def coverage(preset):
    return render(preset | {"background": "transparent"})[..., 3] / 255


def test_a_cube_is_seen_in_perspective_with_smooth_edges():
    frame, = coverage(scene(cube(40)))
    side = 40 * CAMERA_DISTANCE / (CAMERA_DISTANCE - 20 / SIDE)
    assert frame.sum() == pytest.approx(side ** 2, rel=0.01)
    assert 0.5 < frame[64, 85] < 0.95


def test_faces_take_the_light_by_their_direction():
    lamp = {"direction": [0, 0.6, 0.8], "color": "#c0c0c0", "ambient": "#404040"}
    frame, = light(scene(cube(40, light=lamp), camera={"orbit": 40, "tilt": 30}))
    front, side, top = frame[72, 52], frame[72, 78], frame[48, 64]
    expected = linear(64) + linear(192) * np.array([0.8, 0, 0.6])
    assert [front, side, top] == pytest.approx(expected, abs=0.005)


def test_the_nearest_wins_and_a_tie_goes_to_the_greater_id():
    colors = {"each": ["lime", "blue", "red"]}
    tied = render(scene(cube(30, count=3, color=colors)))[0, 64, 64]
    places = {"each": [[0, 0, 0], [0, 0, 0.01], [0, 0, -0.01]]}
    apart = render(scene(cube(30, count=3, color=colors, position=places)))[0, 64, 64]
    assert (tied.tolist(), apart.tolist()) == ([255, 0, 0, 255], [0, 0, 255, 255])


@pytest.mark.parametrize("blend", ["add", "mix", "solid"])
def test_a_solid_hides_what_is_behind_it_in_later_layers(blend):
    places = {"each": [[-0.15, 0, -0.5], [0.1, 0, 0.5]]}
    later = lone(16, count=2, blend=blend, color="lime", position=places)
    frame, = render(scene(cube(32, color="red"), later))
    assert frame[64, 51, :3].tolist() == [255, 0, 0]
    assert frame[64, 44, 1] == frame[64, 78, 1] == 255


def test_samples_give_a_solid_its_opacity_and_its_streak():
    assert render(scene(cube(20, opacity=0.5)))[0, 64, 64].tolist() == [128, 128, 128, 255]
    frame, = coverage(scene(lone(8, shape="square", blend="solid", **passing(40, 0)), shutter=360))
    assert frame.sum() == pytest.approx(64, rel=0.06)
    # A pixel is covered for 3.2 of the 16 samples' intervals: 2 whole at least, and touching 5.
    hits = np.round(frame[64, 30:58] * 16)
    assert 2 <= hits.min() and hits.max() <= 5
    assert hits.mean() == pytest.approx(3.2, abs=0.2)


CLOUD = {"type": "emitter", "count": 40, "prewarm": True, "size": "0.08..0.16",
         "birth": {"shape": "box", "size": [0.8, 0.8, 0.8]}, "velocity": [0, "0..0.1", 0],
         "color": "#203080..#a06020"}


@pytest.mark.parametrize("layer", [
    CLOUD,
    CLOUD | {"shape": "cube", "blend": "solid", "angle": "0..360", "tumble": True, "light": True},
    {"type": "morph", "source": "builtin:logo", "grid": 12, "shape": "cube", "blend": "solid",
     "curl": {"octaves": 1}},
], ids=["discs", "cubes", "morph"])
def test_the_pipelines_agree_apart_from_edges(layer):
    preset = scene(layer, resolution="384x384", samples=1, camera={"orbit": 20, "tilt": 10})
    compute, raster = (render(preset, "70", "--pipeline", name)[0, ..., :3].astype(int)
                       for name in ("compute", "raster"))
    around = (5, 5, 1)
    level = (ndimage.maximum_filter(raster, around) == ndimage.minimum_filter(raster, around))
    level = level.all(axis=2)
    assert (level & raster.any(axis=2)).mean() > 0.08
    differing = np.abs(compute - raster).max(axis=2) > 1
    assert differing[level].mean() < 0.001
    assert linear(compute).sum() == pytest.approx(linear(raster).sum(), rel=0.01)


@pytest.mark.parametrize("feature, layer, keys", [
    ("blend: mix", {"blend": "mix"}, {}), ("trail", {"trail": 0.1}, {}),
    ("softness", {"softness": 1}, {}), ("shape: sprite", {"sprite": "builtin:logo"}, {}),
    ("shutter", {}, {"shutter": 180}), ("camera.aperture", {}, {"camera": {"aperture": 0.1}})])
def test_the_raster_pipeline_refuses_the_rest_by_name(tmp_path, feature, layer, keys):
    result = motes("render", "-", "--pipeline", "raster", "-o", tmp_path / "x.sums", status=2,
                   input=json.dumps(scene(lone(4, **layer), **keys)))
    assert f'"{feature}"' in result.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("blend", ["solid", "mix"])
def test_a_face_glints_only_where_it_mirrors_the_light(blend):
    def seen(direction, orbit):
        lamp = {"direction": direction, "color": "white", "ambient": "black"}
        dull, foil = (light(scene(lone(40, shape="square", blend=blend, color="#808080",
                                       light=lamp | {"glint": glint}),
                                  camera={"orbit": orbit}))[0][64, 64].mean() for glint in (0, 2))
        return (foil - dull) / linear(128)

    # An unturned square faces the camera.
    assert seen([1, 0, 1], 45) == pytest.approx(2, rel=0.03)
    assert seen([0, 0, 1], 45) == pytest.approx(2 * np.cos(np.pi / 8) ** 32, abs=0.02)


@pytest.mark.slow
def test_a_rebuilt_builtin_that_the_raster_pipeline_drew_is_still_drawn(tmp_path):
    flags = ["--pipeline", "raster", "--frames", 0, "--set", "resolution=64x36"]
    for layer in "sky", "arms", "disc", "core":
        flags += ["--set", f"{layer}.count=200"]
    result = motes("render", "galaxy", *flags, "-o", tmp_path / "now.png")
    assert "draws its version 1" in result.stderr
    motes("render", ROOT / "tests/released/1/scenes/saved-galaxy.yaml", *flags,
          "-o", tmp_path / "saved.png")
    assert (tmp_path / "now.png").read_bytes() == (tmp_path / "saved.png").read_bytes()
