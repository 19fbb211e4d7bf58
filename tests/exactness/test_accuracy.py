"""Each function of exact.glsl and color.glsl, run on the device, against the same in doubles."""
import re
from collections import namedtuple

import numpy as np
import pytest

from computing import Computer
from support import ROOT

COUNT = 1 << 16
STEP = 2.0 ** -23  # from 1 to the next float
LIBRARY = "".join(re.sub(r"#include.*", "", next((ROOT / "shaders").rglob(name)).read_text())
                  for name in ("exact.glsl", "color.glsl"))


def between(low, high):
    return lambda random: random.permuted(np.linspace([low] * 4, [high] * 4, COUNT), axis=0)


def magnitudes(low, high, signs=(1,)):
    spread = between(np.log(low), np.log(high))
    return lambda random: np.exp(spread(random)) * random.choice(signs, (COUNT, 4))


def normal(v):
    return v / np.linalg.norm(v, axis=1, keepdims=True)


def axes(random):
    return np.pad(normal(random.normal(size=(COUNT, 3))), [(0, 0), (0, 1)])


def circle(turns):
    return np.stack([np.cos(2 * np.pi * turns), np.sin(2 * np.pi * turns)], 1)


def angles(random):
    return np.tile(circle(random.random(COUNT)), 2)


def turned(v, axis, angle):
    """By a quaternion, which is not the shader's way."""
    half = np.arctan2(angle[:, 1:2], angle[:, :1]) / 2
    q = axis[:, :3] * np.sin(half)
    return v[:, :3] + 2 * np.cross(q, np.cross(q, v[:, :3]) + np.cos(half) * v[:, :3])


def decoded(x):
    return np.where(x <= 0.04045, x / 12.92, ((x + 0.055) / 1.055) ** 2.4)


def encoded(x):
    return np.where(x <= 0.0031308, x * 12.92, 1.055 * x ** (1 / 2.4) - 0.055)


def smoothed(x):
    return 3 * x.clip(0, 1) ** 2 - 2 * x.clip(0, 1) ** 3


def of_x(function):
    return lambda *vectors: function(*(v[:, 0] for v in vectors))


def mixed(size):
    return lambda a, b, c: (a * (1 - c[:, :1]) + b * c[:, :1])[:, :size]


# The error may be `steps` times STEP times the true value's size, or times `floor` if that is more.
Case = namedtuple("Case", "expression inputs truth steps floor")
SHARE, SIGNED, BOTH = between(0, 1), between(-1, 1), (-1, 1)
CASES = [
    Case("reciprocal(a.x)", [magnitudes(1e-37, 1e37, BOTH)], of_x(np.reciprocal), 1, 0),
    Case("safe_reciprocal(a.x)", [magnitudes(1e-30, 1e30, BOTH)],
         of_x(lambda x: np.where(abs(x) < 1e-15, 1e15, 1 / x)), 1, 0),
    Case("inverse_root(a.x)", [magnitudes(1e-30, 1e30)], of_x(lambda x: x ** -0.5), 1.5, 0),
    Case("root(a.x)", [magnitudes(1e-30, 1e30, BOTH)], of_x(lambda x: np.sqrt(x.clip(0))), 2, 0),
    Case("fraction(a.x)", [between(-9, 9)], of_x(lambda x: x % 1), 0.5, 1),
    Case("sine(a.x)", [between(-9, 9)], of_x(lambda x: np.sin(2 * np.pi * x)), 2, 1),
    Case("circle(a.x), 0, 0", [between(-9, 9)], of_x(circle), 6, 1),
    Case("power_of_two(a.x)", [between(-70, 70)], of_x(lambda x: np.exp2(x.clip(-60, 60))), 3, 0),
    Case("logarithm_of_two(a.x)", [magnitudes(1e-37, 1e37)], of_x(np.log2), 2, 1),
    Case("logarithm_of_two(a.x)", [between(0.5, 2)], of_x(np.log2), 3, 0),
    Case("power(a.x, b.x)", [SHARE, magnitudes(0.25, 100)], of_x(np.power), 3, 1),
    Case("lerp(a.x, b.x, c.x)", [SIGNED, SIGNED, SHARE], mixed(1), 2, 1),
    Case("lerp(a.xyz, b.xyz, c.x), 0", [SIGNED, SIGNED, SHARE], mixed(3), 2, 1),
    Case("lerp(a, b, c.x)", [SIGNED, SIGNED, SHARE], mixed(4), 2, 1),
    Case("saturate(a.x)", [between(-1, 2)], of_x(lambda x: x.clip(0, 1)), 0, 0),
    Case("smoothed(a.x)", [between(-1, 2)], of_x(smoothed), 1.5, 0),
    Case("inner(a.xy, b.xy)", [SIGNED] * 2, lambda a, b: (a * b)[:, :2].sum(1), 1, 1),
    Case("inner(a.xyz, b.xyz)", [SIGNED] * 2, lambda a, b: (a * b)[:, :3].sum(1), 2, 1),
    Case("outer(a.xy, b.xy)", [SIGNED] * 2,
         lambda a, b: np.linalg.det(np.stack([a[:, :2], b[:, :2]], 1)), 1, 1),
    Case("outer(a.xyz, b.xyz), 0", [SIGNED] * 2, lambda a, b: np.cross(a[:, :3], b[:, :3]), 1, 1),
    Case("unit(a.xyz), 0", [magnitudes(1e-12, 1e12, BOTH)], lambda a: normal(a[:, :3]), 2, 1),
    Case("unit(a.xyz), 0", [between(0, 0)], lambda a: a, 0, 0),
    Case("turned(a.xyz, b.xyz, c.xy), 0", [SIGNED, axes, angles], turned, 5, 1),
    Case("largest(a.xyz)", [SIGNED], lambda a: a[:, :3].max(1), 0, 0),
    Case("decoded(a.xyz), 0", [SHARE], lambda a: decoded(a[:, :3]), 8, 0),
    Case("decoded(a)", [SHARE], lambda a: np.hstack([decoded(a[:, :3]), a[:, 3:]]), 8, 0),
    Case("encoded(a.xyz), 0", [magnitudes(1e-6, 1)], lambda a: encoded(a[:, :3]), 8, 1),
    Case("from_bytes(uint(a.x) | uint(a.y) << 8 | uint(a.z) << 16 | uint(a.w) << 24)",
         [between(0, 255)], lambda a: np.floor(a) / 255, 1, 0),
]


@pytest.fixture(scope="module")
def computer():
    computer = Computer(LIBRARY, [case.expression for case in CASES])
    yield computer
    computer.close()


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.expression.split("(")[0])
def test_error_is_within_its_bound(computer, case):
    random = np.random.default_rng(0)
    rows = np.zeros((COUNT, 3, 4), np.float32)
    for index, draw in enumerate(case.inputs):
        rows[:, index] = draw(random)
    truth = case.truth(*rows.astype(float).swapaxes(0, 1)[:len(case.inputs)]).reshape(COUNT, -1)
    found = computer.evaluate(case.expression, rows)[:, :truth.shape[1]]
    steps = abs(found - truth) / (STEP * np.maximum(abs(truth), case.floor or 1e-300))
    assert steps.max() <= case.steps, f"worst at {rows[steps.max(1).argmax()].tolist()}"


def test_every_function_has_a_case():
    functions = set(re.findall(r"^\w+ (\w+)\(", LIBRARY, re.M))
    assert functions == {case.expression.split("(")[0] for case in CASES}
