"""Particles that are born from a morph's cells."""
import json

import numpy as np
import pytest
from PIL import Image

from particles import colors, linear, live, places
from support import motes, render

SWEEP = {"by": "direction", "stagger": 0.5, "ragged": 0}


@pytest.fixture
def morph(tmp_path):
    """Makes a preset of a red top half and a blue bottom half, swept from left to right."""
    for name, color, rows in ("red", (200, 0, 0, 255), slice(16)), ("blue", (0, 0, 90, 255),
                                                                    slice(16, 32)):
        pixels = np.zeros((32, 32, 4), np.uint8)
        pixels[rows] = color
        Image.fromarray(pixels).save(tmp_path / f"{name}.png")

    def make(child, names=("red", "blue"), **keys):
        layer = {"type": "morph", "hold": 1, "scatter": 2, "gather": 2, "leave": SWEEP,
                 "pictures": [n if n == "none" else tmp_path / f"{n}.png" for n in names],
                 "land": SWEEP, "children": [{"name": "e"} | child]}
        return {"resolution": "32x32", "layers": [layer | keys]}
    return make


@pytest.mark.parametrize("on, names, start, side, color", [
    ("leave", ["red", "blue"], 1, 1, [200, 0, 0]),
    ("land", ["red", "blue"], 4, -1, [0, 0, 90]),
    ("land", ["none", "blue"], 1, -1, [0, 0, 90]),
])
def test_children_are_born_where_and_when_their_cells_leave_or_land(morph, on, names, start, side,
                                                                    color):
    preset = morph({"on": on, "cells": 200, "count": 3, "life": 5, "velocity": [0, 0, 1],
                    "inherit_color": True}, names)
    assert len(live(preset, start + 0.5)) == pytest.approx(300, abs=45)
    born = live(preset, start + 1.5)
    x, y, age = places(born).T
    assert len(born) == 600 and (side * y > 0).all() and len(set(zip(x, y))) > 190
    assert start + 1.5 - age == pytest.approx(start + x + 0.5, abs=1e-3)
    assert np.abs(colors(born) - linear(color)).max() < 1e-4


def test_children_keep_their_own_colour_unless_they_inherit(morph):
    born = live(morph({"cells": 20, "life": 5, "color": "#00ff80"}), 3)
    assert len(born) == 20 and np.abs(colors(born) - linear([0, 255, 128])).max() < 1e-4


def test_children_outlast_their_transition_and_a_loop(morph):
    preset = morph({"cells": 50, "life": 8, "inherit_color": True}) | {"loop": True}
    for time, reds, blues in (0.5, 0, 50), (3, 50, 50), (5.5, 50, 0), (8, 50, 50):
        found = live(preset, time)
        assert ((found["r"] > 0).sum(), (found["b"] > 0).sum()) == (reds, blues)


@pytest.mark.slow
@pytest.mark.parametrize("loop", [False, True])
def test_children_are_the_same_in_any_order_and_any_blocks(morph, loop):
    child = {"cells": 300, "life": "1..2.5", "size": 0.05, "flow": 0.3,
             "children": [{"count": 2, "life": 0.5, "size": 0.05, "speed": 0.2}]}
    preset = morph(child, ["red", "blue", "red", "none"], hold=0.1, scatter=0.6, gather=0.4,
                   grains=4) | {"fps": 7, "shutter": 180, "duration": 4, "loop": loop}
    whole = render(preset, "0-27")
    assert len({frame.tobytes() for frame in whole}) == 28
    order = [26, 1, 17, 16, 9]
    shuffled = render(preset, ",".join(map(str, order)), "--block-limit", 65536)
    assert {frame.tobytes() for frame in shuffled} == {whole[n].tobytes() for n in order}


def test_a_hold_without_sparks_is_the_picture_and_set_reaches_a_child(morph):
    preset = morph({"life": 0.5, "size": 0.1})
    bare = {**preset, "layers": [{**preset["layers"][0], "children": []}]}
    frames, plain = render(preset, "20,45,160"), render(bare, "20,45,160")
    assert (frames == plain).all(axis=(1, 2, 3)).tolist() == [True, False, True]
    assert (render(preset, "45", "--set", "e.on=land")[0] == plain[1]).all()


@pytest.mark.parametrize("child, names, message", [
    ({"on": "death"}, ["red"], "leave"),
    ({"on": "land"}, ["red", "none"], "no cell lands in a picture"),
    ({"inherit_velocity": 1}, ["red"], "leaves and lands at rest"),
    ({"children": [{"cells": 3}]}, ["red"], "it belongs in a morph's child"),
    ({"cells": 1e6, "life": 100}, ["red"] * 9, "too many cells"),
])
def test_what_cannot_work_is_refused(morph, child, names, message):
    result = motes("check", "-", status=2, input=json.dumps(morph(child, names), default=str))
    assert message in result.stderr
