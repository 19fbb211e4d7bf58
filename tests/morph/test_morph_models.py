"""A model as a morph's slide: its look at rest, its pairing and its fronts."""
import json

import numpy as np
import pytest
from PIL import Image
from scipy.ndimage import binary_fill_holes
from scipy.optimize import linear_sum_assignment
from scipy.spatial import cKDTree
from scipy.spatial.distance import cdist
from scipy.spatial.transform import Rotation

from modelling import (TETRAHEDRON, Gltf, ball, morph, save_obj, save_ply, save_stl, scene,
                       subdivided)
from particles import linear, places
from support import dump, motes, render


@pytest.fixture(scope="module")
def sphere(tmp_path_factory):
    vertices, faces = ball(40)
    return str(Gltf(vertices, faces, NORMAL=2 * vertices).save(
        tmp_path_factory.mktemp("models") / "ball.glb"))


def layers_at(time, *layers):
    records = dump(scene(*layers), time)
    return [records[records["layer"] == str(n)] for n in range(len(layers))]


def sphere_normals(side, diameter):
    """As a camera that is far away sees them, and where they are well inside the outline."""
    x, y = np.meshgrid(*[(np.arange(side) + 0.5 - side / 2) * 2 / (side * diameter)] * 2)
    return np.stack([x, -y, np.sqrt(np.maximum(1 - x * x - y * y, 0))], -1), np.hypot(x, y) < 0.9


def test_a_model_is_lit_by_its_normals_and_a_picture_beside_it_is_not(sphere, tmp_path):
    picture = np.random.default_rng(0).integers(0, 256, (64, 64, 3), np.uint8)
    Image.fromarray(picture).save(tmp_path / "a.png")
    toward = np.array([2, 1, 2]) / 3
    layer = morph({"model": sphere, "points": 40000}, tmp_path / "a.png", light={
        "direction": toward.tolist(), "color": "white", "ambient": "black"})
    first, last = render(scene(layer, camera={"fov": 1}, samples=1, dither=False), "0,149")
    normals, inside = sphere_normals(64, 1)
    wanted = 0.6 * np.maximum(normals @ toward, 0)
    assert abs(linear(first[..., 0]) - wanted)[inside].max() < 0.025
    assert np.array_equal(last[..., :3], picture)


@pytest.mark.slow
def test_the_scenes_lights_shade_a_model_which_shadows_others_and_not_itself(sphere):
    toward = np.array([0.6, 0, 0.8])
    blocker = morph(sphere, scale=0.2, transform={"position": (1.2 * toward).tolist()})
    keys = {"camera": {"fov": 1}, "samples": 1, "resolution": "256x256", "volume": {"size": 2.5},
            "lights": [{"direction": toward.tolist()}], "ambient": "black"}
    [frame] = render(scene(morph(sphere), blocker, **keys))
    normals, inside = sphere_normals(256, 1)
    cosines, found = normals @ toward, linear(frame[..., 0]) / 0.6
    assert found[cosines > 0.995].max() < 0.4
    assert abs(found - cosines)[inside & (cosines > 0.3) & (cosines < 0.85)].max() < 0.08


def test_a_surface_has_no_pinholes_however_it_is_cut(tmp_path):
    def frame(name, vertices, faces, **camera):
        path = save_obj(tmp_path / name, vertices, faces)
        return render(scene(morph(path), resolution="200x200", background="transparent", samples=1,
                            camera=camera))[0]

    # Half of a rough ball, so that nothing lies behind a hole.
    vertices, faces = ball(60, bumps=0.01)
    half = frame("half.obj", vertices, faces[vertices[faces][..., 2].min(1) > -0.01], fov=1)
    assert (half[sphere_normals(200, 1)[1], 3] == 255).all()

    whole = frame("whole.obj", *TETRAHEDRON, orbit=30, tilt=20).astype(int)
    cut = frame("cut.obj", *subdivided(*subdivided(*TETRAHEDRON)), orbit=30, tilt=20)
    assert (whole[..., 3] > 0).mean() > 0.1 and (abs(whole - cut).max(-1) > 2).mean() < 0.002


def test_transport_is_nearly_the_best_pairing_in_three_dimensions(sphere, tmp_path):
    other = save_obj(tmp_path / "a.obj", *TETRAHEDRON)
    slides = {"model": sphere, "points": 700}, {"model": other, "points": 700}
    start, end = map(places, layers_at(0, *[
        morph(*slides, match="transport", delay=delay) for delay in (0, -9)]))
    costs = cdist(start, end, "sqeuclidean")
    # The part of the cost that no pairing changes is left out.
    start, end = start - start.mean(0), end - end.mean(0)
    assert (start * end).sum() > 0.995 * (start * end[linear_sum_assignment(costs)[1]]).sum()


def test_each_end_shows_its_own_points_once(sphere, tmp_path):
    (tmp_path / "cloud.xyz").write_text("".join(f"{n % 5} {n // 5} {n % 3}\n" for n in range(25)))
    slides = tmp_path / "cloud.xyz", {"model": sphere, "points": 900}
    cloud, ball_points = layers_at(0, *[morph(*slides, scale=0.5, anchor="left", delay=delay)
                                        for delay in (0, -9)])
    wanted = [[(n % 5) / 8 - 0.5, (n // 5 - 2) / 8, (n % 3 - 1) / 8] for n in range(25)]
    assert len(cloud) == 25 and cKDTree(places(cloud)).query(wanted)[0].max() < 1e-6
    radii = np.linalg.norm(places(ball_points) - [-0.25, 0, 0], axis=1)
    assert len(radii) == 900 and abs(radii - 0.25).max() < 0.005


@pytest.mark.parametrize("order, measure", [
    ({"by": "direction", "tilt": 90}, lambda at: at[:, 2] + 0.5),
    pytest.param({"by": "radius", "center": [0, 0.3], "depth": -0.4},
                 lambda at: np.linalg.norm(at - [0, 0.3, -0.4], axis=1), marks=pytest.mark.slow)])
def test_a_front_sweeps_through_the_model(sphere, order, measure):
    layer = morph({"model": sphere, "points": 3000}, "none", hold=0, scatter=2, wind=[9, 0, 0],
                  leave=order | {"stagger": 0.9, "ragged": 0})
    home, now = map(places, layers_at(0, layer, layer | {"delay": -0.9}))
    left, along = (home != now).any(1), measure(home)
    assert left[along < 0.47].all() and not left[along > 0.52].any() and 0.1 < left.mean() < 0.9


@pytest.mark.slow
def test_sparks_are_born_on_the_model(sphere):
    layer = morph({"model": sphere, "points": 3000}, "none",
                  children=[{"name": "sparks", "cells": 300, "life": 9}])
    records = dump(scene(layer), 3)
    at = places(records[records["layer"] == "sparks"])
    assert len(at) == 300 and abs(np.linalg.norm(at, axis=1) - 0.5).max() < 0.002
    assert at[:, 2].std() > 0.25


@pytest.mark.slow
def test_footage_plays_on_either_side_of_a_model_in_any_frame_order(sphere, tmp_path):
    noise = np.random.default_rng(0).integers(0, 256, (9, 32, 32, 3), np.uint8)
    for n, pixels in enumerate(noise):
        Image.fromarray(pixels).save(tmp_path / f"{n}.png")
    clip = {"video": str(tmp_path / "%d.png"), "fps": 4}
    layer = morph(clip, {"model": sphere, "points": 3000}, clip, hold=0.5, scatter=0.5, gather=0.5,
                  match="transport", curl=0.2)
    preset = scene(layer, resolution="32x32", fps=4, samples=1, dither=False)
    frames = render(preset, "0-")
    assert np.array_equal(frames[:2, ..., :3], noise[:2])
    assert any(np.array_equal(frames[-1, ..., :3], pixels) for pixels in noise)
    assert np.ptp(frames[7, ..., :3], axis=-1).max() == 0 and frames[7, 16, 16, 0] > 99
    assert np.array_equal(render(preset, "13,4,10,7"), frames[[13, 4, 10, 7]])


def prism(sides):
    """Upright, a unit high and wide, with both ends closed."""
    turn = (np.arange(sides) + 0.5) * 2 * np.pi / sides
    ring = np.stack([np.sin(turn), np.ones(sides), np.cos(turn)], 1) / 2
    a = np.arange(sides)
    b, hub = (a + 1) % sides, np.full(sides, 2 * sides)
    faces = [a, a + sides, b, b, a + sides, b + sides, hub, a, b, hub + 1, b + sides, a + sides]
    return (np.vstack([ring, ring * [1, -1, 1], [[0, 0.5, 0], [0, -0.5, 0]]]),
            np.stack(faces, 1).reshape(-1, 3))


def test_curves_without_normals_are_smooth_and_edges_stay_sharp(tmp_path):
    def shades(path):
        """Across the middle, and just under the rim."""
        layer = morph({"model": path, "points": 30000}, scale=0.9, light={
            "direction": [1, 0, 1], "ambient": "black"})
        [frame] = render(scene(layer, camera={"fov": 1}, samples=1))
        return linear(frame[[32, 6], 22:56, 1])

    x = (np.arange(22, 56) + 0.5 - 32) / (32 * 0.9)
    lambert = (x + np.sqrt(1 - x * x)) / np.sqrt(2)
    stl = bytearray(save_stl(tmp_path / "a.stl", *prism(16)).read_bytes())
    corners = prism(16)[0][prism(16)[1]]
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    np.frombuffer(stl, [("normal", "<f4", 3), ("rest", "V38")], offset=84)["normal"] = normals
    (tmp_path / "a.stl").write_bytes(stl)
    for path in tmp_path / "a.stl", save_obj(tmp_path / "a.obj", *prism(16)):
        shade = shades(path)
        assert abs(shade / shade.max() - lambert).max() < 0.04
    for path in save_obj(tmp_path / "b.obj", *prism(8)), Gltf(*prism(16)).save(tmp_path / "a.glb"):
        shade = shades(path)[0]
        # Flat faces, but for the dither.
        assert abs(shade / shade.max() - lambert).max() > 0.06
        assert (abs(np.diff(shade)) > 0.007).sum() <= 5


def test_points_hardly_overhang_a_sharp_edge_but_leave_no_gaps(tmp_path):
    box = {"model": save_obj(tmp_path / "a.obj", *prism(4)), "points": 20000}
    [own] = layers_at(0, morph(box))
    usual = own["size"].max()
    margins = np.array([0.5 ** 1.5, 0.5, 0.5 ** 1.5]) - abs(places(own))
    from_edge = np.sort(margins, 1)[:, 1]
    assert (own["size"] / 2 - from_edge).max() < 0.2 * usual
    assert (own["size"][from_edge > usual / 2] == usual).all()
    [frame] = render(scene(morph(box, scale=0.6), samples=1, background="transparent",
                           camera={"orbit": 40, "tilt": 25}))
    covered = frame[..., 3] == 255
    assert covered.mean() > 0.2 and np.array_equal(binary_fill_holes(covered), covered)


@pytest.mark.parametrize("width, height", [(128, 72), (72, 128)])
def test_a_turntable_fills_its_room_and_never_leaves_it(tmp_path, width, height):
    vertices, faces = prism(6)
    stretches = [1, 1, 1], [9, 1, 1], [1, 8, 1], [1, 2, 5]
    layers = [morph({"model": save_obj(tmp_path / f"{n}.obj", vertices * stretch, faces),
                     "points": 3000}, bounds="turntable", scale=0.8)
              for n, stretch in enumerate(stretches)]
    records = dump(scene(*layers, resolution=f"{width}x{height}"), 0)
    distance = 0.5 / np.tan(np.radians(12))
    views = Rotation.from_euler("yx", [[turn, 12] for turn in range(0, 360, 5)], degrees=True)
    for n in range(len(layers)):
        at = places(records[records["layer"] == str(n)])
        seen = np.einsum("vij,pj->vpi", views.as_matrix(), at)
        shown = seen[..., :2] / (1 - seen[..., 2:] / distance) / [width / height / 2, 0.5]
        assert 0.77 < abs(shown).max() < 0.801
        assert np.ptp(at[:, 2]) < 1.5 * np.ptp(at[:, 0])


@pytest.mark.slow
@pytest.mark.parametrize("width, height", [(128, 72), (72, 128)])
def test_the_built_in_frames_a_model_of_any_size_and_shape(tmp_path, width, height):
    vertices, faces = ball(12)
    for stretch in [1e-3, 1e-3, 1e-3], [900, 90, 90], [1, 8, 1], [1, 1, 9]:
        path = save_obj(tmp_path / "a.obj", (vertices + 50) * stretch, faces)
        motes("render", "model", "--var", f"model={path}", "--set", f"resolution={width}x{height}",
              "--set", "background=transparent", "--frames", 110, "-o", tmp_path / "a.png")
        at = np.argwhere(np.array(Image.open(tmp_path / "a.png"))[..., 3] > 200)
        assert 0.75 < (np.ptp(at, axis=0) / [height, width]).max() < 0.9
        assert abs((at.min(0) + at.max(0) + 1 - [height, width]) / 2).max() < 3


@pytest.mark.slow
def test_the_built_in_shows_a_black_model_and_its_dust(tmp_path):
    path = save_ply(tmp_path / "a.ply", *ball(12), color=(8, 8, 8))
    motes("render", "model", "--var", f"model={path}", "--set", "resolution=128x72",
          "--frames", "0,110,225", "-o", tmp_path / "%d.png")
    empty, rest, dust = [np.array(Image.open(tmp_path / f"{n}.png").convert("L"), int)
                         for n in (0, 110, 225)]
    assert np.median((empty - rest)[20:52, 48:80]) > 35 and rest[20:52, 48:80].max() > 140
    assert (dust - empty > 20).mean() > 0.03


def test_a_morphs_up_and_bounds_serve_its_models_and_pass_pictures_over(tmp_path):
    path = save_obj(tmp_path / "a.obj", *TETRAHEDRON)
    Image.new("RGB", (2, 2), "red").save(tmp_path / "a.png")
    keys, model = {"up": "z", "bounds": "sphere"}, {"model": path, "points": 50}
    own, inherited, globbed, overruled, plain, picture = map(places, layers_at(
        0, morph(model | keys), morph(model, **keys), morph({"glob": path, "points": 50}, **keys),
        morph(model | {"up": "y", "bounds": "box"}, **keys), morph(model),
        morph(tmp_path / "a.png", path, grid=4, **keys)))
    assert np.array_equal(own, inherited) and np.array_equal(own, globbed)
    assert np.array_equal(overruled, plain) and not np.array_equal(own, plain)
    assert len(picture) and not picture[:, 2].any()
    for layer, home in [(morph(path, points=9), "a slide"),
                        ({"type": "emitter", "up": "z"}, "a birth")]:
        refusal = motes("check", "-", input=json.dumps(scene(layer), default=str), status=2).stderr
        assert f"it belongs in {home}" in refusal


def test_a_glob_takes_models_and_pictures(tmp_path):
    save_obj(tmp_path / "1.obj", *TETRAHEDRON)
    Image.new("RGB", (2, 2), "red").save(tmp_path / "2.png")
    layer = morph({"glob": f"{tmp_path}/*", "points": 50}, grid=4)
    assert [len(own) for own in layers_at(0, layer, layer | {"delay": -9})] == [50, 16]


def test_what_cannot_go_with_a_model_is_refused_by_name(sphere):
    for slide, words in [({"model": sphere, "caption": "Hi"}, '"caption" can\'t go with a model'),
                         ({"image": sphere, "tint": "red"}, '"tint" can\'t go with a model'),
                         ({"text": "Hi", "up": "z"}, '"up" has no effect'),
                         ({"model": "builtin:vas"}, "builtin:vase")]:
        assert words in motes("check", "-", input=json.dumps(scene(morph(slide))), status=2).stderr
    refusal = motes("render", "-", "--pipeline", "raster", "--discard", status=2,
                    input=json.dumps(scene(morph(sphere)))).stderr
    assert '"model"' in refusal


def test_the_digest_covers_how_a_model_is_taken(sphere):
    digests = {motes("check", "-", input=json.dumps(scene(morph({"model": sphere} | keys)))).stdout
               for keys in ({}, {"up": "z"}, {"points": 9}, {"bounds": "sphere"})}
    assert len(digests) == 4
