"""Stepped emitters follow the closed forms and their flow, and what they keep is only a cache."""
import json

import numpy as np
import pytest

from particles import emitter, live, places
from support import dump, motes, render

FLOW = {"strength": 0.3, "size": 0.3, "octaves": 2, "drift": [0.1, 0, 0], "onset": 0.2}
THROWN = {"count": 300, "life": "0.7..1.3", "birth": {"shape": "sphere", "size": 0.2},
          "position": {0: [-0.2, 0], 1.4: [0.2, 0.1]}, "radial_speed": "0.1..0.4",
          "acceleration": [0, -0.4], "drag": "0..2", "wind": [0.1, 0, 0], "prewarm": True}
SPARKS = {"name": "sparks", "count": 3, "life": 0.4, "radial_speed": 0.2, "inherit_velocity": 0.5}


@pytest.mark.slow
@pytest.mark.parametrize("scene, time", [({}, 1.234), ({"duration": 1e5}, 86400.01),
                                         ({"loop": True, "duration": 2.01}, 0.3)])
def test_steps_without_a_flow_are_the_closed_form(scene, time):
    keys = THROWN | {"orbit": {"speed": 40, "falloff": 2}, "children": [SPARKS]}
    closed, stepped = (dump(emitter(scene, **keys, **more), time) for more in ({}, {"flow": 0}))
    assert len(closed) > 400 and (closed["id"] == stepped["id"]).all()
    assert abs(places(closed) - places(stepped)).max() < 2e-4
    assert abs(closed["a"] - stepped["a"]).max() < 1e-5


def test_a_stepped_bounce_is_the_closed_form():
    keys = {"count": 200, "start": 0, "life": 9, "position": [0, "0..0.3"], "velocity": [0.2, 0],
            "acceleration": [0, -2], "floor": {"height": -0.3, "bounce": 0.6}}
    for time, error in (0.9, 1e-3), (1.5, 2e-3), (8, 0.01):
        closed, stepped = (places(live(emitter(**keys, **more), time))
                           for more in ({}, {"flow": 0}))
        assert abs(closed - stepped).max() < error
    assert stepped[:, 1] == pytest.approx(-0.3, abs=1e-6)


def cloud(flow, **keys):
    return emitter(**{"count": 3000, "start": 0, "life": 20, "flow": flow,
                      "birth": {"shape": "box", "size": 3}} | keys)


def test_a_flow_has_its_strength_and_its_onset():
    def speed(flow, time):
        moved = places(live(cloud(flow), time + 0.05)) - places(live(cloud(flow), time))
        return np.sqrt((moved ** 2).sum(1).mean()) / 0.05
    assert speed(0.2, 0) == pytest.approx(0.2, rel=0.05)
    assert speed({"strength": 0.2, "onset": 2}, 0.975) == pytest.approx(0.1, rel=0.05)


def test_a_field_that_drifts_with_its_particles_acts_as_if_both_stood_still():
    flow, wind = {"strength": 0.1, "evolve": 0}, [0.3, -0.1, 0.2]
    still = places(live(cloud(flow), 1))
    carried = places(live(cloud(flow | {"drift": wind}, velocity=wind), 1)) - wind
    crossed = places(live(cloud(flow, velocity=wind), 1)) - wind
    assert abs(carried - still).max() < 0.003 and abs(crossed - still).max() > 0.05


def test_layers_with_one_flow_move_as_one_fluid():
    def end(name, flow):
        return places(live(cloud(flow, name=name, birth="point", count=1), 2, name))
    assert (end("a", 0.3) == end("b", 0.3)).all()
    assert abs(end("a", 0.3) - end("a", {"strength": 0.3, "seed": 1})).max() > 0.01


@pytest.mark.slow
@pytest.mark.parametrize("scene", [{}, {"loop": True, "duration": 1.5, "fps": 24}])
def test_what_is_kept_changes_no_pixel(scene):
    keys = THROWN | {"flow": FLOW, "size": 0.02, "trail": {"length": 0.1, "segments": 3},
                     "children": [SPARKS | {"flow": FLOW, "size": 0.02}]}
    preset = emitter(scene | {"shutter": 180}, **keys)
    run = render(preset, "0-35")
    assert all((run[i] != run[i + 1]).any() for i in range(35))
    order = [35, 3, 20, 19, 34, 0]
    frames = ",".join(map(str, order))
    assert (render(preset, frames) == run[order]).all()
    cramped = ["--block-limit", 65536, "--state-limit", 70000]
    assert (render(preset, frames, *cramped) == run[order]).all()


def test_a_long_life_is_stepped_to_its_end():
    """It takes more steps than one dispatch may."""
    preset = cloud(0, count=5, life=600, birth="point", velocity=[0.001, 0, 0])
    assert places(live(preset, 599))[:, 0] == pytest.approx(0.599, abs=1e-3)


@pytest.mark.parametrize("keys", [{"delay": -100}, {"start": -100}, {"start": [-100]}])
def test_an_endless_life_may_begin_long_before_the_clip(keys):
    preset = emitter({"duration": 2}, count=1, life="forever", velocity=[1, 0, 0], flow=0, **keys)
    assert live(preset, 1)["x"] == pytest.approx([101], abs=0.02)


def test_an_endless_life_is_not_stepped_past_the_clip():
    preset = json.dumps(emitter({"duration": 2}, life="forever", flow=0))
    assert 'raise "duration"' in motes("dump", "-", "--time", 99, input=preset, status=2).stderr


@pytest.mark.parametrize("keys, words", [
    ({"life": 601, "flow": 1}, "at most 600 s"),
    ({"life": "forever", "delay": -600, "flow": 1}, "up to 600 s"),
    ({"life": 4e5, "children": [{"flow": 1}]}, "at most 36000 s"),
    ({"flow": {"size": 1}}, 'flow needs "strength"')])
def test_what_cannot_be_stepped_is_refused(keys, words):
    assert words in motes("check", "-", input=json.dumps(emitter(**keys)), status=2).stderr
