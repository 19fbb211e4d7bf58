"""Values at random for any key of the schema, from a seed: plain, drawn, keyframed or a formula."""
import json
import random

from random_formulas import OPERATIONS, Formula
from support import motes

DEFINITIONS = json.loads(motes("presets", "--schema").stdout)["definitions"]
FRAMES = 12
DURATION = 2


def keys_of(section):
    """A section's keys in the schema, which gives their bounds and choices."""
    definition = DEFINITIONS[section]
    return definition.get("anyOf", [definition])[0]["properties"]


# The usual range of each number. Keys that are left out here have rules of their own.
USUAL = {
    "Scene": {"seed": (0, 99), "shutter": (0, 360), "exposure": (-1, 1), "rolloff": (0, 1),
              "whiten": (0, 2)},
    "Camera": {"target": (-0.1, 0.1), "fov": (20, 70), "orbit": (-40, 40), "tilt": (-40, 40),
               "roll": (-180, 180), "aperture": (0, 0.1), "focus": (1, 3), "position": (1, 2),
               "least_width": (0, 2.5)},
    "Bloom": {"strength": (0, 1), "radius": (0.05, 0.5), "threshold": (0, 1)},
    "Background": {"angle": (-180, 180)},
    "Look": {"seed": (0, 99), "size": (0.02, 0.15), "opacity": (0.4, 1), "intensity": (0.5, 3),
             "softness": (0, 1), "aspect": (0.5, 2), "angle": (0, 360), "spin": (-200, 200),
             "offset": (-0.1, 0.1), "shadow": (0, 3), "anisotropy": (-0.6, 0.6)},
    "Sprite": {"columns": (1, 3), "rows": (1, 3), "rate": (0, 20)},
    "Light": {"direction": (-1, 1), "glint": (0, 3)},
    "Lamp": {"direction": (-1, 1), "intensity": (0.5, 2)},
    "Volume": {"center": (-0.3, 0.3), "size": (0.5, 3), "detail": (0.1, 2), "scatter": (0, 1)},
    "Transform": {"position": (-0.1, 0.1), "rotation": (-30, 30), "scale": (0.7, 1.3)},
    "Emitter": {"position": (-0.2, 0.2), "velocity": (-0.4, 0.4), "speed": (0, 0.5),
                "direction": (-1, 1), "spread": (0, 180), "radial_speed": (-0.3, 0.3),
                "inherit_velocity": (0, 1), "acceleration": (-0.5, 0.5), "drag": (0, 3),
                "wind": (-0.3, 0.3), "size_over_life": (0.3, 2), "opacity_over_life": (0.3, 1),
                "start": (-0.5, 0.5), "stop": (1, 2), "delay": (-0.3, 0.3),
                "density": (0.05, 1), "emission": (0.5, 1), "force": (-0.5, 0.5)},
    "Child": {"hits": (1, 3), "least_speed": (0, 0.1)},
    "Attractor": {"position": (-0.3, 0.3), "strength": (-1, 2), "radius": (0.05, 0.5),
                  "swirl": (-1, 1), "axis": (-1, 1)},
    "Collider": {"position": (-0.3, 0.1), "rotation": (-40, 40), "bounce": (0, 1),
                 "friction": (0, 1)},
    "Follow": {"along": (-1, 2), "size": (0.1, 0.6), "rotation": (-90, 90)},
    "Links": {"distance": (0.1, 0.4), "width": (0, 0.03), "opacity": (0.2, 1), "fade": (0.1, 1),
              "ease": (0, 0.5)},
    "Birth": {"size": (0.1, 0.6), "rotation": (-90, 90), "inner": (0, 1)},
    "Orbit": {"speed": (-200, 200), "center": (-0.2, 0.2), "falloff": (0, 5)},
    "Floor": {"height": (-0.4, -0.2), "bounce": (0, 1), "friction": (0, 1)},
    "Curl": {"strength": (0, 0.5), "size": (0.1, 1), "octaves": (1, 3), "roughness": (0, 1),
             "depth": (0, 1), "evolve": (0, 1)},
    "Flow": {"velocity": (-0.3, 0.3), "drift": (-0.3, 0.3), "seed": (0, 9), "onset": (0, 1)},
    "Trail": {"taper": (0, 1), "fade": (0, 1)},
    "Twinkle": {"amount": (0, 1), "rate": (0, 20)},
    "Morph": {"color_weight": (0, 4), "crossfade": (0, 1), "pull": (0.05, 0.3), "wind": (-1, 1),
              "burst": (-1, 1), "vortex": (-200, 200), "center": (-0.3, 0.3), "diffusion": (0, 0.3),
              "flight_size": (0.3, 2), "flight_opacity": (0, 1), "flight_glow": (0, 2),
              "jitter": (0, 2), "gloss": (0, 1),
              "delay": (-0.3, 0.3), "margin": (0, 0.2)},
    "Order": {"angle": (0, 360), "center": (-0.3, 0.3), "stagger": (0, 0.95), "ragged": (0, 1),
              "detail": (1, 9), "fray": (0, 1), "tilt": (-90, 90), "depth": (-0.3, 0.3)},
    "Picture-layer": {"margin": (0, 0.2), "opacity": (0.3, 0.8), "intensity": (0.5, 2),
                      "delay": (-0.3, 0.3)},
    "Picture": {"gap": (0, 0.1), "height": (0.3, 0.8), "font_size": (0.2, 0.5),
                "weight": (100, 1000), "letter_spacing": (-0.1, 0.3), "line_height": (0.8, 1.5),
                "corner_radius": (0, 0.2)},
    "Caption": {"margin": (0, 0.1)},
    "Key": {"tolerance": (0, 0.5), "softness": (0, 0.5)},
    "Outline": {"width": (0, 0.05)},
    "Plate": {"padding": (0, 0.1), "radius": (0, 0.2)},
    "Drop-shadow": {"blur": (0, 0.1), "offset": (-0.1, 0.1)},
}

# What a formula may read, by when its key is read. `sway` is a let of the scene's.
FRAME = ["time", "phase", "sway"]
SOUND = ["level", "bass", "onset", "beat", "total(mid)", "smooth(treble, 0, 0.2)", "spectrum(0.3)"]
OWN = ["index", "u", "count", "random(1)", "wiggle(2, 1)", "gauss(2)"]
FLIGHT = ["age", "progress", "p.x", "p.y"]
READ_IN_FLIGHT = {("Look", name) for name in ("size", "color", "opacity", "offset")} | {
    ("Flow", "velocity"), ("Emitter", "force")}
READ_ONCE = {("Morph", name) for name in ("diffusion", "flight_size", "flight_opacity")}
EASES = [*DEFINITIONS["ease"]["anyOf"][0]["enum"], [0.3, -0.5, 0.6, 1.6]]
NOISES = [(text, None, 0, 0) for text in ["noise(vec({}, 1), {})", "curl(vec({}, {}, 1)).x"]]


class Values:
    """With `extreme`, numbers are often at their bounds, except those that set the work to do."""

    def __init__(self, seed, extreme):
        self.random = random.Random(seed)
        self.extreme = extreme
        self.loop = self.chance(0.3)
        self.listens = self.chance(0.25)
        self.formula_share = self.random.choice([0, 0.1, 0.3])
        # What the particles that are being made know from their birth, and in flight.
        self.own, self.known = OWN, FLIGHT

    def chance(self, share=0.4):
        return self.random.random() < share

    def between(self, low, high):
        return round(self.random.uniform(low, high), 3)

    def color(self):
        rgb = self.random.randrange(2**24) | 0x202020
        return f"#{rgb:06x}" + self.random.choice(["", "", "c0"])

    def varied(self, form, draw):
        """A value in any of the ways that the schema's name for its form allows."""
        def entry():
            def part():
                return f"{draw()}..{draw()}" if "drawn" in form and self.chance(0.6) else draw()
            return [part(), part(), part()] if form.startswith(("vector", "extent")) else part()

        def keyframes(end):
            return {0: entry(), end / 2: entry(), end: entry(), "ease": self.random.choice(EASES)}

        if "curve" in form and ("drawn" not in form or self.chance(0.5)):
            return keyframes(1) if self.chance() else [entry(), entry()]
        if "timed" in form and self.chance(0.3):
            return keyframes(DURATION)
        if "drawn" in form and self.chance(0.3):
            return self.random.choice([{"each": [entry(), entry()]}, {"pick": [entry(), entry()]},
                                       {"range": entry(), "bias": self.between(0.3, 4)}])
        return entry()

    def names_seen(self, section, name, form):
        if (section, name) in READ_ONCE:
            return ["index", "u", "count", "random(1)"]
        names = FRAME + SOUND * self.listens
        if "drawn" in form:
            names = names + ["life"] + self.own + ["spectrum(life)"] * self.listens
        return names + 2 * self.known * ((section, name) in READ_IN_FLIGHT)

    def formula(self, form, names, bounds):
        """One that stays within the bounds, if there are any."""
        def part():
            text = Formula(self.random, 2, names, OPERATIONS + NOISES).text
            return f"fit(sin({text}), -1, 1, {bounds[0]}, {bounds[1]})" if bounds else text

        if form.startswith("color"):
            return f"= hsv({part()}, 0.6, 1)" if bounds else f"= rgb({part()}, {part()}, 1)"
        if form.startswith(("vector", "extent")):
            return f"= vec({part()}, {part()}, {part()})"
        return f"= {part()}"

    def value(self, section, name):
        key = keys_of("Emitter" if section == "Look" else section)[name]
        form = key["anyOf"][-1]["$ref"].split("/")[-1]
        if "enum" in key["anyOf"][0] and not form.startswith(("color", "number")):
            return self.random.choice(key["anyOf"][0]["enum"])
        if form == "flag":
            return self.chance(0.5)
        wild = self.extreme and self.chance(0.35)
        low, high = (0, 1) if form.startswith("color") else USUAL[section][name]
        if ("timed" in form or "drawn" in form) and self.chance(self.formula_share):
            names = self.names_seen(section, name, form)
            return self.formula(form, names + ["1e17", "1e-17"] * wild, not wild and (low, high))
        if form.startswith("color"):
            return self.varied(form, self.color)
        least = max(key["minimum"], 0) if (section, name) == ("Birth", "size") else key["minimum"]

        def number():
            if wild and self.chance(0.7):
                return self.random.choice([least, key["maximum"], max(least, 0)] +
                                          [max(least, 2e-9)] * (form != "whole"))
            return self.random.randint(low, high) if form == "whole" else self.between(low, high)
        if name == "margin" or (section, name) == ("Follow", "size"):
            return number() if self.chance() else [number(), number()]
        return self.varied(form, number)

    def all(self, section, names):
        return {name: self.value(section, name) for name in names.split()}

    def some(self, section, names):
        return self.all(section, " ".join(name for name in names.split() if self.chance()))

    def group(self, name, make, share=0.25):
        return {name: make()} if self.chance(share) else {}
