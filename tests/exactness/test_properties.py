"""What holds for any valid preset. MOTES_SEEDS=100-199 tries those seeds in place of the usual."""
import json
import os
import random

import numpy as np
import pytest

from random_pictures import write_files
from random_presets import Maker
from random_values import DEFINITIONS, FRAMES, keys_of
from support import dump, motes, render


def seeds():
    if "MOTES_SEEDS" in os.environ:
        first, last = map(int, os.environ["MOTES_SEEDS"].split("-"))
        return range(first, last + 1)
    return ["small", *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(4))]


def preset_of(seed, pictures, extreme=False):
    """The small one has few shaders to compile, however the seeds' presets change."""
    presets = [Maker(number, pictures, extreme).preset()
               for number in (range(10) if seed == "small" else [seed])]
    return min(presets, key=lambda preset: len(names_in(preset)))


@pytest.fixture(scope="module")
def pictures(tmp_path_factory):
    return write_files(tmp_path_factory.mktemp("pictures"))


def names_in(value):
    if isinstance(value, dict):
        return set(value).union(*map(names_in, value.values()))
    return set().union(*map(names_in, value)) if isinstance(value, list) else set()


def test_random_presets_are_valid_and_use_every_key(tmp_path, pictures):
    jsonschema = pytest.importorskip("jsonschema")
    presets = [Maker(seed, pictures, extreme=seed % 2).preset() for seed in range(200)]
    for seed, preset in enumerate(presets):
        (tmp_path / f"{seed}.json").write_text(json.dumps(preset))
    assert motes("check", *tmp_path.iterdir()).stdout.count(", digest ") == len(presets)

    schema = json.loads(motes("presets", "--schema").stdout)
    for preset in presets[:40]:
        jsonschema.Draft7Validator(schema).validate(json.loads(json.dumps(preset)))

    drawing = {name for section in DEFINITIONS if section[0].isupper() and section != "Audio"
               for name in keys_of(section)}
    assert drawing - names_in(presets) == {"$schema", "vars"}, "add the key to random_presets.py"


@pytest.mark.parametrize("seed", seeds())
def test_random_preset_renders_and_seeks_exactly(pictures, seed):
    preset = preset_of(seed, pictures)
    in_order = render(preset, "0-")
    assert len(in_order) == FRAMES
    assert (in_order != in_order[0]).any(), json.dumps(preset)

    order = random.Random(seed).sample(range(FRAMES), 6)
    sought = render(preset, ",".join(map(str, order)), "--block-limit", 65536, "--threads", 1,
                    "--state-limit", 1)
    assert np.array_equal(sought, in_order[order]), json.dumps(preset)


@pytest.mark.parametrize("seed", seeds())
def test_extreme_values_give_no_nan_hang_or_crash(pictures, seed):
    preset = preset_of(seed, pictures, extreme=True)
    forward = render(preset, "1,4,11")
    assert np.array_equal(render(preset, "11,4,1"), forward[::-1]), json.dumps(preset)
    ends = preset["loop"] or "forever" in json.dumps(preset)
    for time in (0.3, 1.5 if ends else 999999):
        particles = dump(preset, time)
        for column in "x y z size r g b a".split():
            assert np.isfinite(particles[column]).all(), json.dumps(preset)


def spark(**keys):
    return [{"type": "emitter", "count": 20, "size": 0.2, "prewarm": True, **keys}]


# Corners that chance seldom reaches, and whether anything shows in the first frame.
CORNERS = {
    "no layers": ({"layers": []}, False),
    "no life": ({"layers": spark(life=0)}, False),
    "no size": ({"layers": spark(size=0)}, False),
    "no scale": ({"layers": spark(transform={"scale": 0})}, False),
    "behind the camera": ({"layers": spark(position=[0, 0, 5])}, False),
    "through the camera": ({"layers": spark(velocity=[0, 0, 2])}, True),
    "no direction": ({"layers": spark(speed=0.1, direction=[0, 0, 0], radial_speed=0.1)}, True),
    "huge speed": ({"layers": spark(speed=1e6, spread=180, start=-1)}, False),
    "huge size": ({"layers": spark(size=1000)}, True),
    "late": ({"layers": spark(delay=1e6, start=1e6)}, True),
    "camera on its target": ({"camera": {"position": [0, 0, 0]}, "layers": spark(size=0)}, False),
    "camera overhead": ({"camera": {"position": [0, 2, 0]}, "layers": spark()}, True),
    "most samples": ({"samples": 256, "layers": spark()}, True),
    "shortest loop": ({"loop": True, "fps": 1000, "duration": 1e-9, "layers": spark(life=0.001)},
                      True),
    "longest loop": ({"loop": True, "fps": 0.001, "duration": 1e6, "layers": spark(life=1e6)},
                     True),
    "brief lives in a long loop": ({"loop": True, "duration": 1e6, "layers": spark(life=1)}, True),
    "most segments": ({"layers": spark(velocity=[1, 0], trail={"length": 9, "segments": 256})},
                      True),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", CORNERS)
def test_corner_case_draws_what_it_should(name):
    keys, shows = CORNERS[name]
    preset = {"resolution": "16x16", **keys}
    assert render(preset)[..., :3].any() == shows
    particles = dump(preset, 0)
    assert all(np.isfinite(particles[column]).all() for column in "x y z size r g b a".split())


@pytest.mark.slow
@pytest.mark.parametrize("motion", ["smooth", "classic"])
def test_longest_transition_seeks_exactly(pictures, motion):
    layer = {"type": "morph", "source": pictures[1], "motion": motion, "hold": 0, "scatter": 600,
             "gather": 600, "curl": 0.001, "grid": 2}
    preset = {"resolution": "8x6", "fps": 0.01, "layers": [layer]}
    frames = render(preset, "0-")
    assert frames[5, ..., :3].any() and not np.array_equal(frames[5], frames[0])
    assert np.array_equal(render(preset, "11,5"), frames[[11, 5]])
