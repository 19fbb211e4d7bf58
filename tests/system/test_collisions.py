"""Particles bounce, slide and rest as mechanics says, and never end inside a collider."""
import json

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage
from scipy.spatial.transform import Rotation

from particles import emitter, live, live_at_times, places
from support import dump, motes, render

SIDE = 1000


@pytest.fixture(scope="module")
def ring(tmp_path_factory):
    """A thick ring, open at the top, with a thin bar in it."""
    down, right = np.mgrid[:SIDE, :SIDE] + 0.5 - SIDE / 2
    band = np.minimum(75 - abs(np.hypot(down, right) - 425), down + 1.2 * abs(right))
    bar = np.minimum(100 - abs(right), 2 - abs(down))
    picture = Image.new("RGBA", (SIDE, SIDE), "white")
    picture.putalpha(Image.fromarray(np.uint8((np.maximum(band, bar) + 0.5).clip(0, 1) * 255)))
    path = tmp_path_factory.mktemp("collider") / "ring.png"
    picture.save(path)
    return path


def among(ring, *colliders, **keys):
    """Every preset has one of each shape, far off, so that they all share a shader."""
    spare = [{"shape": shape, "position": [0, -90]} for shape in ("plane", "sphere", "box")]
    if not any("picture" in collider for collider in colliders):
        spare.append({"picture": ring, "position": [0, -90]})
    return emitter(**{"count": 1, "start": 0, "life": 30, "acceleration": [0, -2],
                      "collide": [*colliders, *spare]} | keys)


def track(preset, *times):
    return [places(records) for _, records in live_at_times(preset, times)]


def test_a_bounce_is_the_closed_form(ring):
    keys = {"count": 200, "position": [0, "0..0.3"], "velocity": [0.2, 0]}
    closed = emitter(start=0, life=30, acceleration=[0, -2], **keys,
                     floor={"height": -0.3, "bounce": 0.6})
    stepped = among(ring, {"position": [0, -0.3], "bounce": 0.6}, **keys)
    for time, error in (0.9, 1e-3), (1.5, 2e-3):
        assert abs(places(live(closed, time)) - places(live(stepped, time))).max() < error


def test_friction_holds_on_a_gentle_slope_and_slows_on_a_steep_one(ring):
    held = track(among(ring, {"rotation": [0, 0, 30], "friction": 0.5}), 0.1, 0.508, 20)
    assert abs(held[0]).max() < 1e-4 and (held[0] == held[1]).all() and (held[0] == held[2]).all()
    slid, = track(among(ring, {"rotation": [0, 0, 30], "friction": 0.2}), 1)
    pull = 2 * (np.sin(np.pi / 6) - 0.25 * np.cos(np.pi / 6))
    assert slid[0] == pytest.approx(-pull / 2 * np.array([np.cos(np.pi / 6), 0.5, 0]), abs=2e-3)


def test_what_falls_into_a_bowl_or_a_corner_comes_to_rest(ring):
    thrown = {"count": 200, "position": ["-0.2..0.2", -0.1], "velocity": ["-0.5..0.5", 0]}
    sides = [{"rotation": [0, 0, angle], "position": [0, -0.5]} for angle in (-50, 35)]
    for colliders in [{"picture": ring, "size": 1}], sides:
        preset = among(ring, *colliders, **thrown)
        early, late = (places(live(preset, time)) for time in (8, 9.004))
        assert len(late) == 200 and abs(late - early).max() < 3e-5 and late[:, 1].max() < -0.3


def test_a_slide_round_a_smooth_bowl_keeps_most_of_its_energy(ring):
    bowl = {"picture": ring, "size": 1, "friction": 0, "bounce": 0}
    path = np.concatenate(track(among(ring, bowl, position=[-0.303, -0.175]), 0.7, 1.3, 1.4, 1.5))
    assert abs(np.hypot(path[:, 0], path[:, 1]) - 0.35).max() < 1e-3
    assert path[:, 0].max() > 0.28


def test_nothing_passes_through_a_thin_collider(ring):
    shots = {"count": 500, "position": ["-0.05..0.05", 0.2], "velocity": [0, "-200..-1"],
             "acceleration": [0, 0]}
    for thin in ({"shape": "box", "size": [0.2, 0]}, {"shape": "sphere", "size": [0.2, 0.0001]},
                 {"picture": ring, "size": 1}):
        found, = track(among(ring, thin | {"bounce": 0, "friction": 1}, **shots), 0.3)
        assert len(found) == 500 and found[:, 1].min() > 0 and found[:, 1].max() < 0.0025


def test_a_moving_collider_pushes_and_a_turning_one_flings(ring):
    still = {"acceleration": [0, 0], "position": [0.3, 0]}
    bat = {"shape": "box", "size": [0, 1], "position": {0: [0, 0], 2: [6, 0]}, "bounce": 0.5}
    assert track(among(ring, bat, **still), 1.1)[0][0] == pytest.approx([4.8, 0, 0], abs=1e-3)
    paddle = {"shape": "box", "size": [1, 0], "rotation": {0: [0, 0, -45], 2: [0, 0, 135]},
              "bounce": 1, "friction": 0}
    assert track(among(ring, paddle, **still), 0.7)[0][0] == pytest.approx(
        [0.3, 2 * 0.3 * np.pi / 2 * 0.2, 0], abs=4e-3)


def depth(collider, points, time, inside_picture):
    """How far each point is inside, or at least above 0 if it is."""
    def now(key):
        return np.array(collider[key][0]) * (1 - time / 4) + np.array(collider[key][4]) * time / 4
    turn = Rotation.from_euler("xyz", now("rotation"), degrees=True)
    local = turn.inv().apply(points - now("position"))
    if collider["shape"] == "plane":
        return -local[:, 1]
    half = now("size") / 2
    if collider["shape"] == "sphere":
        return (1 - np.linalg.norm(local / half, axis=1)) * half.min()
    if collider["shape"] == "box":
        return (half - abs(local)).min(1)
    pixels = local[:, 1::-1] * [-1, 1] * SIDE / (2 * half[:2].min()) + SIDE / 2 - 0.5
    alpha = ndimage.map_coordinates(inside_picture, pixels.T, order=1, mode="grid-constant")
    return np.minimum(alpha - 0.6, half[2] - abs(local[:, 2]))


@pytest.mark.parametrize("seed", range(4))
def test_no_particle_ends_inside_a_collider(ring, seed):
    rng = np.random.default_rng(seed)

    def keys(low, high):
        return {time: rng.uniform(low, high, 3).tolist() for time in (0, 4)}
    colliders = [{"shape": "plane", "position": keys(-0.6, -0.4), "rotation": keys(-20, 20)}] + [
        {"shape": shape, "position": keys(-0.3, 0.3), "size": keys(0.2, 0.7),
         "rotation": keys(-180, 180), "bounce": rng.random(), "friction": rng.random()}
        for shape in ("sphere", "box", "picture")]
    colliders[-1]["picture"] = ring
    preset = among(ring, *colliders, count=1500, start="0..4", position=["-0.4..0.4"] * 3,
                   velocity=["-1..1"] * 3)
    alpha = np.asarray(Image.open(ring))[..., 3] / 255
    for time in 1.5, 3.9876:
        points = places(live(preset, time))
        assert len(points) > 0.85 * 1500 * time / 4
        for collider in colliders:
            depths = depth(collider, points, time, alpha)
            assert depths.max() < 2e-5, collider["shape"]


DROP = {"count": 1, "start": 0, "life": 9, "position": [0, 0.25], "velocity": [0.1, 0],
        "acceleration": [0, -2]}


def test_children_are_born_at_each_hit_with_the_rebound():
    splash = {"name": "splash", "on": "hit", "hits": 3, "least_speed": 0.3, "count": 2, "life": 9,
              "inherit_velocity": 1}
    preset = emitter(**DROP, collide={"friction": 0}, children=[splash])
    assert not len(live(preset, 0.49, "splash"))
    # Hits at 0.5, 1 and 1.25 s, with speeds of 1, 0.5 and 0.25.
    for time, heights in (0.8, [0.15]), (2, [0.75, 0.25]), (7, [3.25, 1.5]):
        found = live(preset, time, "splash")
        assert found["y"] == pytest.approx(np.repeat(heights, 2), rel=5e-3)
        assert found["x"] == pytest.approx(0.1 * time, abs=1e-3)


@pytest.mark.slow
def test_a_collider_kills_and_children_follow():
    children = [{"name": "spray", "on": "hit", "count": 1, "speed": 1, "life": 0.25,
                 "children": [{"name": "mist", "count": 1, "life": 9}]},
                {"name": "stain", "count": 1, "life": 9},
                {"name": "wake", "on": "path", "count": 50, "life": 9}]
    slope = {"rotation": [0, 0, 30], "kill": True}
    preset = emitter(**DROP | {"velocity": [0, 0], "position": [0, 0.3025]}, collide=slope,
                     children=children)
    assert set(dump(preset, 0.54)["layer"]) == {"e", "wake"}
    assert set(dump(preset, 0.56)["layer"]) == {"spray", "stain", "wake"}
    late = dump(preset, 3)
    assert list(late["layer"]) == ["mist", "stain"] + ["wake"] * 4
    assert places(late[:2]) == pytest.approx(np.array([[-0.125, 0.2165, 0], [0, 0, 0]]), abs=1e-3)


@pytest.mark.slow
@pytest.mark.parametrize("scene", [{}, {"loop": True, "duration": 1.5, "fps": 24}])
def test_a_frame_alone_equals_that_frame_in_sequence(scene):
    ball = {"shape": "sphere", "size": 0.3, "position": "= vec(0.2 * sin(tau * time / 1.5), 0, 0)"}
    splash = {"name": "splash", "on": "hit", "hits": 2, "count": 2, "life": 0.4, "speed": 0.3,
              "spread": 50, "size": 0.02, "trail": {"length": 0.1, "segments": 2}}
    preset = emitter(scene | {"shutter": 180}, count=150, life="0.9..1.3", size=0.02,
                     position=["-0.3..0.3", 0.4], acceleration=[0, -2], children=[splash],
                     attract={"position": {0: [-0.3, 0], 0.7: [0.3, 0]}},
                     collide=[ball, {"position": [0, -0.4], "kill": True}])
    run = render(preset, "0-35")
    assert all((run[i] != run[i + 1]).any() for i in range(35))
    order = [35, 3, 20, 19, 34, 0]
    frames = ",".join(map(str, order))
    assert (render(preset, frames) == run[order]).all()
    assert (render(preset, frames, "--block-limit", 65536, "--state-limit", 1) == run[order]).all()
    if scene:
        steps = abs(np.roll(run, -1, 0).astype(int) - run).sum((1, 2, 3))
        assert steps[35] < 1.2 * steps[:35].max()


@pytest.mark.parametrize("scene, keys, words", [
    ({}, {"collide": {"shape": "sphere", "size": 0}}, "this collider is empty"),
    ({}, {"collide": "plane", "life": 601}, "at most 600 s"),
    ({}, {"collide": ["plane"] * 9}, "at most 8"),
    ({}, {"collide": {"picture": {"video": "clip.mp4"}}}, "can't be a video"),
    ({}, {"floor": 0, "children": [{"on": "hit"}]}, 'has no "collide"'),
    ({}, {"children": [{"hits": 2}]}, '"on" is "hit"'),
    ({"fps": 0.1, "shutter": 360, "duration": 20}, {"collide": "box"}, "shutter is open"),
    ({}, {"attract": {"strength": "= time"}, "children": [{"life": 1e5, "count": 1}]},
     "shorten a life"),
    ({}, {"collide": "box", "color": "= hsv(age, 1, 1)", "children": [{"inherit_color": True}]},
     "born by a collision")])
def test_what_cannot_collide_is_refused(scene, keys, words):
    assert words in motes("check", "-", input=json.dumps(emitter(scene, **keys)), status=2).stderr


def test_a_transparent_collider_is_refused(tmp_path):
    Image.new("RGBA", (8, 8)).save(tmp_path / "clear.png")
    preset = json.dumps(emitter(collide={"picture": str(tmp_path / "clear.png")}))
    assert "collider is empty" in motes("dump", "-", "--time", 1, input=preset, status=2).stderr
