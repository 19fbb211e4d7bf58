"""What holds for any valid preset. MOTES_SEEDS=100-199 tries those seeds in place of the usual."""
import json
import os
import random

import jsonschema
import numpy as np
import pytest
from PIL import Image

from random_presets import DEFINITIONS, FRAMES, Maker, keys_of
from support import ROOT, dump, motes, render


def seeds(quick, slow):
    if "MOTES_SEEDS" in os.environ:
        first, last = map(int, os.environ["MOTES_SEEDS"].split("-"))
        return range(first, last + 1)
    return [*range(quick),
            *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(quick, quick + slow))]


@pytest.fixture(scope="module")
def pictures(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pictures")
    noise = np.random.default_rng(0).integers(0, 256, (12, 16, 4), np.uint8)
    Image.fromarray(noise[..., :3]).save(folder / "opaque.png")
    noise[:4, :, 3] = 0
    Image.fromarray(noise[:, :7]).save(folder / "clear.png")
    return sorted(folder.iterdir())


def names_in(value):
    if isinstance(value, dict):
        return set(value).union(*map(names_in, value.values()))
    return set().union(*map(names_in, value)) if isinstance(value, list) else set()


def test_random_presets_are_valid_and_use_every_key(tmp_path, pictures):
    presets = [Maker(seed, pictures, extreme=seed % 2).preset() for seed in range(200)]
    for seed, preset in enumerate(presets):
        (tmp_path / f"{seed}.json").write_text(json.dumps(preset))
    assert len(motes("check", *tmp_path.iterdir()).stdout.splitlines()) == len(presets)

    schema = json.loads((ROOT / "docs" / "preset.schema.json").read_text())
    for preset in presets[:40]:
        jsonschema.Draft7Validator(schema).validate(json.loads(json.dumps(preset)))

    drawing = {name for section in DEFINITIONS if section.istitle()
               and section not in ("Audio", "Picture", "Slide") for name in keys_of(section)}
    assert drawing - names_in(presets) == {"$schema", "audio", "vars", "version"}


@pytest.mark.parametrize("seed", seeds(1, 4))
def test_random_preset_renders_and_seeks_exactly(pictures, seed):
    preset = Maker(seed, pictures).preset()
    in_order = render(preset, "0-")
    assert len(in_order) == FRAMES
    assert (in_order != in_order[0]).any(), json.dumps(preset)

    order = random.Random(seed).sample(range(FRAMES), 6)
    sought = render(preset, ",".join(map(str, order)), "--block-limit", 65536, "--threads", 1)
    assert np.array_equal(sought, in_order[order]), json.dumps(preset)


@pytest.mark.parametrize("seed", seeds(1, 4))
def test_extreme_values_give_no_nan_hang_or_crash(pictures, seed):
    preset = Maker(seed, pictures, extreme=True).preset()
    forward = render(preset, "1,4,11")
    assert np.array_equal(render(preset, "11,4,1"), forward[::-1]), json.dumps(preset)
    for time in (0.3, 1.5 if preset["loop"] else 999999):
        particles = dump(preset, time)
        for column in "x y z size r g b a".split():
            assert np.isfinite(particles[column]).all(), json.dumps(preset)
