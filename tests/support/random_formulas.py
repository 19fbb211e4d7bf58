"""Seeded random formulas, each with its meaning in NumPy.

Run with a number of layers, it prints a preset whose pixels show the last bits of 45 formulas a
layer. tests/scenes/formulas.yaml is that for 4; more make a harder test of a new device.
"""
import json
import random
import sys

import numpy as np

HUGE = 1e18
ULP = 2.0 ** -23
FORMULAS_IN_COMPONENT = 15
SAMPLES = 16  # particles for each formula
LETS = {"k": f"= index % {FORMULAS_IN_COMPONENT}",
        "s": f"= floor(index / {FORMULAS_IN_COMPONENT})",
        "x": "= (s - 7.25) * 0.375", "y": "= (s * 7 % 16) * 0.125 - 0.6875"}


def names_for(sample, time):
    return {"x": (sample - 7.25) * 0.375, "y": sample * 7 % 16 * 0.125 - 0.6875,
            "time": time + 0 * sample}


def divide(a, b):
    return np.where(b == 0, 0, a / b)


def power(a, b):
    return np.where((a == 0) | ((a < 0) & (b != np.floor(b))), b == 0, np.power(a, b))


def share(x, low, high):
    return np.clip(divide(x - low, high - low), 0, 1)


def smoothstep(low, high, x):
    return share(x, low, high) ** 2 * (3 - 2 * share(x, low, high))


# How each is written, what it means, and its error in ULPs: of the result, and of 1 + an operand.
OPERATIONS = [
    *[("({} + {})", np.add, 1, 0), ("({} - {})", np.subtract, 1, 0),
      ("({} * {})", np.multiply, 1, 0), ("({} / {})", divide, 2, 0)] * 3,
    ("({} % {})", lambda a, b: np.where(b == 0, 0, np.mod(a, b)), 1, 2),
    ("(({}) ^ {})", power, 40, 0), ("({})^2", np.square, 1, 0), ("(-{})", np.negative, 0, 0),
    ("({} < {})", np.less, 0, 0), ("({} >= {})", np.greater_equal, 0, 0),
    ("({} > 0 and not {} <= 0.5)", lambda a, b: (a > 0) & (b > 0.5), 0, 0),
    ("({} > 1 or {} != 2)", lambda a, b: (a > 1) | (b != 2), 0, 0),
    ("if({} > 0, {}, {})", lambda c, a, b: np.where(c > 0, a, b), 0, 0),
    ("min({}, {})", np.minimum, 0, 0), ("max({}, {})", np.maximum, 0, 0),
    ("clamp({}, {}, {})", lambda x, a, b: np.minimum(np.maximum(x, a), b), 0, 0),
    ("mix({}, {}, {})", lambda a, b, t: a + (b - a) * t, 2, 2),
    ("fit({}, -1, 2, {}, {})", lambda x, a, b: a + (b - a) * share(x, -1, 2), 2, 2),
    ("step({}, {})", np.less_equal, 0, 0), ("smoothstep({}, {}, {})", smoothstep, 8, 0),
    ("abs({})", np.abs, 0, 0), ("sign({})", np.sign, 0, 0), ("floor({})", np.floor, 0, 0),
    ("ceil({})", np.ceil, 0, 0), ("round({})", lambda x: np.floor(x + 0.5), 0, 0),
    ("trunc({})", np.trunc, 0, 0), ("fract({})", lambda x: x - np.floor(x), 1, 0),
    ("sqrt({})", lambda x: np.sqrt(np.maximum(x, 0)), 2, 0),
    ("inversesqrt({})", lambda x: divide(1, np.sqrt(np.maximum(x, 0))), 3, 0),
    ("exp({})", np.exp, 20, 0), ("exp2({})", np.exp2, 3, 0),
    ("log({})", lambda x: np.where(x > 0, np.log(x), 0), 3, 0),
    ("log2({})", lambda x: np.where(x > 0, np.log2(x), 0), 3, 0),
    ("tanh({})", np.tanh, 0, 2), ("sinh({})", np.sinh, 20, 2), ("cosh({})", np.cosh, 20, 0),
    *[("sin({})", np.sin, 0, 4), ("cos({})", np.cos, 0, 4)] * 2,
    ("tan(tanh({}))", lambda x: np.tan(np.tanh(x)), 8, 8),
    ("asin(sin({}) / 2)", lambda x: np.arcsin(np.sin(x) / 2), 4, 4),
    ("acos(cos({}) / 2)", lambda x: np.arccos(np.cos(x) / 2), 4, 4),
    ("atan({})", np.arctan, 4, 0), ("atan({}, {})", lambda y, x: np.arctan2(y + 0, x + 0), 4, 0),
    ("radians({})", np.radians, 1, 0), ("degrees({})", np.degrees, 1, 0),
    ("length(vec({}, {}))", np.hypot, 3, 0),
    ("dot(vec({}, {}), vec(2, 3, 4))", lambda a, b: 2 * a + 3 * b, 1, 4),
    ("cross(vec({}, {}, 1), vec(1, 2, 3)).z", lambda a, b: 2 * a - b, 1, 2),
    ("normalize(vec({}, {}, 1)).y", lambda a, b: b / np.sqrt(a * a + b * b + 1), 4, 0),
    ("rotate(vec({}, 1), {}).x", lambda a, t: a * np.cos(t) - np.sin(t), 4, 8),
]

# These have no twin in NumPy, and are only for comparing devices.
UNTWINNED = [(text, None, 0, 0) for text in [
    "random({})", "gauss({})", "noise(vec({}, {}), time)", "curl(vec({}, y, x), {}, 3).z",
    "luma(hsv({}, 0.8, 1))"]]


class Formula:
    def __init__(self, generator, depth, names, operations=OPERATIONS):
        self.parts = []
        if depth == 0 or (depth < 3 and generator.random() < 0.25):
            number = round(generator.choice([generator.uniform(0, 4), generator.randrange(4)]), 2)
            self.text = generator.choice([*names, *names, str(number)])
            return
        form, self.function, self.relative, self.absolute = generator.choice(operations)
        self.parts = [Formula(generator, depth - 1, names, operations)
                      for _ in range(form.count("{}"))]
        self.text = form.format(*(part.text for part in self.parts))

    def value(self, names, shake):
        """With each result moved by its error, times what `shake` gives."""
        if not self.parts:
            if self.text in names:
                return names[self.text]
            number = float(self.text)
            return number * (1 + shake() * ULP * (number % 1 != 0)) + 0 * names["time"]
        operands = [part.value(names, shake) for part in self.parts]
        with np.errstate(all="ignore"):
            result = np.clip(1.0 * self.function(*operands), -HUGE, HUGE)
        size = 1 + np.max(np.abs(operands), axis=0)
        result = result + shake() * ULP * (self.relative * np.abs(result) + self.absolute * size)
        return np.where(np.abs(result) < 1 / HUGE, 0, result)

    def expected(self, names):
        """Its value as a length, and how far the operations' errors together can move that."""
        generator = np.random.default_rng(0)
        exact, *shaken = (np.clip(self.value(names, shake), -1e6, 1e6) for shake in [
            lambda: 0, *[lambda: generator.choice([-1, 1]) * generator.uniform(0.5, 1)] * 12])
        spread = np.max(np.abs(np.array(shaken) - exact), axis=0)
        return exact, 4 * spread + ULP * np.abs(exact) + 1e-9


def draw_layer(seed, operations=OPERATIONS):
    """For each of x, y and z, its formulas and one that picks among them by the index."""
    generator = random.Random(seed)
    while True:
        groups = [[Formula(generator, 3, ["x", "y", "x", "time"], operations)
                   for _ in range(FORMULAS_IN_COMPONENT)] for _ in range(3)]
        texts = [" + ".join(f"if(k == {k}, {formula.text}, 0)" for k, formula in enumerate(group))
                 for group in groups]
        if sum(text.count("noise") + text.count("curl") for text in texts) <= 8:
            return groups, texts


def print_scene(layer_count):
    """A change in the last bit of a result moves a particle by a 128th of the frame."""
    print(f"# Written by tests/support/random_formulas.py {layer_count}\nversion: 2\n"
          "resolution: 96x96\nduration: 3\nfps: 1\nlayers:")
    for seed in range(layer_count):
        _, texts = draw_layer(seed, OPERATIONS + UNTWINNED)
        lets = LETS | {name: f"= {text}" for name, text in zip("abc", texts)} | {
            "all": "= vec(a, b, c)",
            "bits": "= fract(all * exp2(16 - floor(log2(abs(all)))) + u) - 0.5"}
        print(f"  - type: emitter\n    count: {FORMULAS_IN_COMPONENT * SAMPLES}\n"
              "    life: forever\n    size: 0.01\n    intensity: 0.3\n"
              "    offset: = bits * vec(0.8, 0.8, 0.5)\n    let:")
        for name, text in lets.items():
            print(f"      {name}: {json.dumps(text)}")


if __name__ == "__main__":
    print_scene(int(sys.argv[1]))
