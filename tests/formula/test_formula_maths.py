"""What formulas work out, on the device and on the CPU, against answers from elsewhere.

MOTES_SEEDS=100-199 tries those seeds' formulas on the device in place of the usual.
"""
import os
import random
import re

import numpy as np
import pytest
from scipy import stats

from particles import assert_uniform, places
from random_formulas import (FORMULAS_IN_COMPONENT, LETS, SAMPLES, Formula, draw_layer, names_for)
from support import dump

TIME = 1.375


def preset(*layers, **scene):
    plain = {"type": "emitter", "count": 1, "life": "forever"}
    return {"resolution": "64x36", **scene, "layers": [plain | keys for keys in layers]}


def offsets(*formulas, count, time=0, **scene):
    """For each formula of a vector, what it gives for each particle."""
    records = dump(preset(*({"count": count, "offset": text} for text in formulas), **scene), time)
    return places(records).reshape(len(formulas), count, 3)


def assert_agree(cases):
    """The errors are a real bound only if most of them are small."""
    tight = []
    for formula, names, got in cases:
        expected, error = formula.expected(names)
        assert np.all(np.abs(got - expected) <= error), (formula.text, got, expected, error)
        tight.append(error <= 1e-4 * np.maximum(np.abs(expected), 1))
    assert np.mean(tight) > 0.9


def seed_groups():
    """Each seed is a layer, whose shader takes llvmpipe some seconds to compile."""
    if "MOTES_SEEDS" in os.environ:
        first, last = map(int, os.environ["MOTES_SEEDS"].split("-"))
        return [[seed] for seed in range(first, last + 1)]
    return [[0], *(pytest.param([n, n + 1], marks=pytest.mark.slow) for n in range(1, 11, 2))]


@pytest.mark.parametrize("seeds", seed_groups())
def test_random_formulas_on_the_device(seeds):
    drawn = [draw_layer(seed) for seed in seeds]
    results = offsets(*([f"= {text}" for text in texts] for _, texts in drawn),
                      count=FORMULAS_IN_COMPONENT * SAMPLES, time=TIME, let=LETS)
    names = names_for(np.arange(SAMPLES), TIME)
    assert_agree((formula, names, result[k::FORMULAS_IN_COMPONENT, axis])
                 for (groups, _), result in zip(drawn, results)
                 for axis, group in enumerate(groups) for k, formula in enumerate(group))


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2, 3))])
def test_random_formulas_of_time(seed):
    generator = random.Random(seed)
    groups = [[Formula(generator, 3, ["time"]) for _ in range(3)] for _ in range(200)]
    layers = [{"delay": -n / 64, "transform": {"position": [f"= {each.text}" for each in group]}}
              for n, group in enumerate(groups)]
    got = places(dump(preset(*layers), 0.25))
    assert_agree((formula, {"time": np.array(0.25 + n / 64)}, got[n, axis])
                 for n, group in enumerate(groups) for axis, formula in enumerate(group))


KNOWN = {
    "1 + 2 * 3 - 4 / 8": 6.5, "-2^2": -4, "2^3^2": 512, "2^-1": 0.5, "2^2^3": 256,
    "2^2.5": 32 ** 0.5, "acos(-2)": np.pi,
    "10 - 3 - 2": 5, "-7 % 3": 2, "7 % -3": -2, "1 < 2 and 2 < 1 or not 0": 1, "not 1 == 2": 1,
    "0.5 and 0.25": 1, ".5e1 + 1.": 6, "(-2)^3": -8, "vec(1, 2, 3).zy.y": 2, "vec(1, 2).z": 0,
    "(vec(1, 2) + vec(1, 1, 1) * 2).z": 2, "#ff000080.a": 128 / 255, "hsv(1 / 3, 1, 0.5).g": 0.5,
    "hsv(0.75, 0.5, 1).r": 0.75, "luma(rgb(0, 1, 0))": 0.7152, "rgb(0.25, 0.5).b": 0.25,
    "reflect(vec(1, -1), vec(0, 1)).y": 1, "distance(vec(1, 1), vec(4, 5))": 5,
    "rotate(vec(1, 0, 0), pi / 2, vec(0, 2, 0)).z": -1, "rotate(vec(1, 0, 7), 1).z": 7,
    "mod(7, 4) + pow(2, 5)": 35, "fit(5, 1, 0, 10, 20)": 10, "asin(1)": np.pi / 2,
    # Every operation is total.
    "1 / 0": 0, "0 / 0": 0, "3 % 0": 0, "sqrt(-1)": 0, "log(0)": 0, "log(-1)": 0, "0^0": 1,
    "0^-1": 0, "(-8)^0.5": 0, "atan(0, 0)": 0, "normalize(vec(0, 0)).x": 0, "exp(1000)": 1e6,
    "-1e18 * 1e18 * 1e18": -1e6, "exp(999) - exp(999)": 0, "1e-18 * 1e-18 * 1e18": 0,
    "sin(1e18)": 0, "smoothstep(1, 1, 1)": 0,
}


def test_known_answers():
    """As constants, and with each number hidden from the CPU behind the particle's index."""
    texts = list(KNOWN)
    hidden = [re.sub(r"(?<![\w#.])((\d+\.?\d*|\.\d+)(e-?\d+)?)", r"(\1 + index)", text)
              for text in texts]
    constant = offsets({"each": [[f"= {text}", 0] for text in texts]}, count=len(texts))[0]
    picking = " + ".join(f"if(k == {k}, {text.replace('index', 'none')}, 0)"
                         for k, text in enumerate(hidden))
    halves = picking.partition(" + if(k == 25")
    formed = offsets("= vec(a + b, 0)", count=len(texts), let={
        "k": "= index", "none": "= min(index, 0)", "a": f"= {halves[0]}",
        "b": f"= {halves[1]}{halves[2]}"})[0]
    for got in constant, formed:
        assert dict(zip(texts, got[:, 0])) == pytest.approx(KNOWN, rel=2e-6, abs=1e-6)


def test_whole_answers_are_exact():
    """So a grid has no particle in the wrong row."""
    index = np.arange(30000)
    first, second = offsets(
        "= vec(floor(index / 49), index % 49, floor(sqrt(index)))",
        "= vec(floor(u * 300), (index % 9) ^ 3, floor(index / (1 + index % 97)))", count=len(index))
    assert np.array_equal(first.T, [index // 49, index % 49, np.floor(np.sqrt(index))])
    assert np.array_equal(second.T[1:], [(index % 9) ** 3, index // (1 + index % 97)])
    assert np.all(np.abs(second[:, 0] - index // 100) <= (index % 100 == 0))


def test_random_draws():
    shares, normal = offsets("= random(vec(1, 2, 2.5))", "= vec(gauss(1), gauss(2), random(1))",
                             count=4000)
    assert_uniform(*shares.T)
    assert_uniform(*stats.norm.cdf(normal.T[:2]), normal[:, 2])


def test_noise_is_smooth_bounded_and_repeats_when_asked():
    at = {"at": "= (random(vec(1, 2, 3)) - 0.5) * 40"}
    near, later = offsets(
        "= vec(noise(at), noise(at + vec(0.01, 0)), noise(at + vec(2, 0)))",
        "= vec(noise(at, 0.3, 5), noise(at, 5.3, 5), noise(at, 1.3, 5))", count=4000, let=at)
    assert np.abs(near).max() < 1 and 0.3 < near[:, 0].std() < 0.5 and abs(near.mean()) < 0.03
    assert 0 < np.abs(near[:, 0] - near[:, 1]).max() < 0.08
    assert abs(np.corrcoef(near[:, 0], near[:, 2])[0, 1]) < 0.1
    assert later[:, 0] == pytest.approx(later[:, 1], abs=1e-4)
    assert abs(np.corrcoef(later[:, 0], later[:, 2])[0, 1]) < 0.5


@pytest.mark.slow
@pytest.mark.parametrize("parts", ["xy", "xyz"])
def test_curl_neither_gathers_nor_thins(parts):
    steps = [f"vec({0.01 * (a == 'x')}, {0.01 * (a == 'y')}, {0.01 * (a == 'z')}).{parts}"
             for a in "xyz"]
    slopes = [f"= (curl(at + {step}, 1).{a} - curl(at - {step}, 1).{a}) * 50"
              for a, step in zip("xyz", steps)]
    slope, velocity = offsets(slopes, "= curl(at, 1)", count=2000,
                              let={"at": f"= random(vec(1, 2, 3)).{parts} * 20"})
    assert slope.sum(axis=1).std() < 0.01 * slope[:, 0].std()
    assert 0.7 < np.sqrt(np.mean(np.sum(velocity ** 2, axis=1))) < 1.4
    assert np.any(velocity[:, 2]) == (parts == "xyz")


def test_noise_is_the_same_for_all_particles_and_for_each():
    text = "= curl(vec({0}, 0.4, -3), 2.2, 7) + noise(vec(0.7, {0}), {0})"
    shared, own = offsets(text.format("time"), text.format("age"), count=1, time=1.7, seed=5)
    assert own == pytest.approx(shared, abs=1e-4) and np.abs(own).min() > 0.01
    reseeded, = offsets(text.format("time"), count=1, time=1.7, seed=6)
    assert reseeded != pytest.approx(shared, abs=0.01)


def test_wiggles_are_apart_and_loop():
    def wiggles(time, **scene):
        return offsets("= wiggle(3, 0.1)", count=2000, time=time, duration=4, **scene)[0]
    now, end = wiggles(0, loop=True), wiggles(3.9999, loop=True)
    assert np.abs(now).max() < 0.1 and now.std() > 0.025
    assert np.abs(np.corrcoef(now.T) - np.eye(3)).max() < 0.1
    assert np.abs(now - end).max() < 0.001 < np.abs(now - wiggles(0.2, loop=True)).mean()
