"""Makes valid presets at random, from a seed. Between them they use every key that draws."""
import json
import random

from support import motes

DEFINITIONS = json.loads(motes("presets", "--schema").stdout)["definitions"]
FRAMES = 12
DURATION = 2


def keys_of(section):
    """A section's keys in the schema, which gives their bounds and choices."""
    definition = DEFINITIONS[section]
    return definition.get("anyOf", [definition])[0]["properties"]


# The usual range of each number. Keys that are left out here have rules of their own below.
USUAL = {
    "Scene": {"seed": (0, 99), "shutter": (0, 360), "exposure": (-1, 1), "rolloff": (0, 1),
              "whiten": (0, 2)},
    "Camera": {"target": (-0.1, 0.1), "fov": (20, 70), "orbit": (-40, 40), "tilt": (-40, 40),
               "roll": (-180, 180), "aperture": (0, 0.1), "focus": (1, 3), "position": (1, 2)},
    "Bloom": {"strength": (0, 1), "radius": (0.05, 0.5), "threshold": (0, 1)},
    "Background": {"angle": (-180, 180)},
    "Look": {"seed": (0, 99), "size": (0.02, 0.15), "opacity": (0.4, 1), "intensity": (0.5, 3),
             "softness": (0, 1), "aspect": (0.5, 2), "angle": (0, 360), "spin": (-200, 200)},
    "Sprite": {"columns": (1, 3), "rows": (1, 3), "rate": (0, 20)},
    "Light": {"direction": (-1, 1)},
    "Transform": {"position": (-0.1, 0.1), "rotation": (-30, 30), "scale": (0.7, 1.3)},
    "Emitter": {"position": (-0.2, 0.2), "velocity": (-0.4, 0.4), "speed": (0, 0.5),
                "direction": (-1, 1), "spread": (0, 180), "radial_speed": (-0.3, 0.3),
                "inherit_velocity": (0, 1), "acceleration": (-0.5, 0.5), "drag": (0, 3),
                "wind": (-0.3, 0.3), "size_over_life": (0.3, 2), "opacity_over_life": (0.3, 1),
                "start": (-0.5, 0.5), "stop": (1, 2), "delay": (-0.3, 0.3)},
    "Birth": {"size": (0.1, 0.6), "rotation": (-90, 90), "inner": (0, 1)},
    "Orbit": {"speed": (-200, 200), "center": (-0.2, 0.2), "falloff": (0, 5)},
    "Floor": {"height": (-0.4, -0.2), "bounce": (0, 1), "friction": (0, 1)},
    "Curl": {"strength": (0, 0.5), "size": (0.1, 1), "octaves": (1, 3), "roughness": (0, 1),
             "depth": (0, 1), "evolve": (0, 1)},
    "Trail": {"taper": (0, 1), "fade": (0, 1)},
    "Twinkle": {"amount": (0, 1), "rate": (0, 20)},
    "Morph": {"color_weight": (0, 4), "crossfade": (0, 1), "pull": (0.05, 0.3), "wind": (-1, 1),
              "burst": (-1, 1), "vortex": (-200, 200), "center": (-0.3, 0.3), "diffusion": (0, 0.3),
              "flight_size": (0.3, 2), "flight_opacity": (0, 1), "delay": (-0.3, 0.3)},
    "Order": {"angle": (0, 360), "center": (-0.3, 0.3), "stagger": (0, 0.95), "ragged": (0, 1)},
}


class Maker:
    """With `extreme`, numbers are often at their bounds, except those that set the work to do."""

    def __init__(self, seed, pictures, extreme=False):
        self.random = random.Random(seed)
        self.pictures = [str(path) for path in pictures]
        self.extreme = extreme
        self.loop = self.chance(0.3)

    def chance(self, share=0.4):
        return self.random.random() < share

    def between(self, low, high):
        return round(self.random.uniform(low, high), 3)

    def color(self):
        rgb = self.random.randrange(2**24) | 0x202020
        return f"#{rgb:06x}" + self.random.choice(["", "", "c0"])

    def picture(self):
        return self.random.choice(self.pictures)

    def varied(self, form, draw):
        """A value in any of the ways that the schema's name for its form allows."""
        def entry():
            def part():
                return f"{draw()}..{draw()}" if "drawn" in form and self.chance(0.6) else draw()
            return [part(), part(), part()] if form.startswith(("vector", "extent")) else part()

        def keyframes(end):
            ease = self.random.choice(["linear", "in", "out", "in-out", "step"])
            return {0: entry(), end / 2: entry(), end: entry(), "ease": ease}

        if "curve" in form:
            return keyframes(1) if self.chance() else [entry(), entry()]
        if "timed" in form and self.chance(0.3):
            return keyframes(DURATION)
        if "drawn" in form and self.chance(0.3):
            return self.random.choice([{"each": [entry(), entry()]}, {"pick": [entry(), entry()]},
                                       {"range": entry(), "bias": self.between(0.3, 4)}])
        return entry()

    def value(self, section, name):
        key = keys_of("Emitter" if section == "Look" else section)[name]
        form = key["anyOf"][-1]["$ref"].split("/")[-1]
        if "enum" in key["anyOf"][0]:
            return self.random.choice(key["anyOf"][0]["enum"])
        if form == "flag":
            return self.chance(0.5)
        if form.startswith("color"):
            return self.varied(form, self.color)
        low, high = USUAL[section][name]
        least = max(key["minimum"], 0) if (section, name) == ("Birth", "size") else key["minimum"]
        wild = self.extreme and self.chance(0.35)

        def number():
            if wild and self.chance(0.7):
                return self.random.choice([least, key["maximum"], max(least, 0)] +
                                          [max(least, 2e-9)] * (form != "whole"))
            return self.random.randint(low, high) if form == "whole" else self.between(low, high)
        return self.varied(form, number)

    def all(self, section, names):
        return {name: self.value(section, name) for name in names.split()}

    def some(self, section, names):
        return self.all(section, " ".join(name for name in names.split() if self.chance()))

    def group(self, name, make, share=0.25):
        return {name: make()} if self.chance(share) else {}

    def sprite(self):
        sprite = {"picture": self.picture()}
        if self.chance():
            sprite |= self.all("Sprite", "columns rows shuffle still")
            sprite |= {} if sprite["still"] else self.some("Sprite", "rate")
        return sprite

    def look(self):
        look = self.all("Look", "blend shape size color")
        look |= self.some("Look", "seed opacity intensity angle spin")
        look |= self.some("Look", "tumble" if "spin" in look else "")
        own = {"disc": "softness aspect", "cube": ""}
        look |= self.some("Look", own.get(look["shape"], "aspect"))
        look |= {"sprite": self.sprite()} if look["shape"] == "sprite" else {}
        return look | self.group("light", lambda: self.some("Light", "direction color ambient"))

    def placement(self, section):
        return self.some(section, "delay") | self.group(
            "transform", lambda: self.some("Transform", "position rotation scale"))

    def curl(self):
        curl = self.all("Curl", "strength")
        return curl | self.some("Curl", "size octaves roughness depth evolve")

    def birth(self):
        birth = self.all("Birth", "shape")
        own = {"box": "surface", "sphere": "surface", "ring": "inner", "picture": "weight colored"}
        if birth["shape"] != "point":
            birth |= self.some("Birth", "size rotation " + own.get(birth["shape"], ""))
        return birth | ({"picture": self.picture()} if birth["shape"] == "picture" else {})

    def particles(self, depth):
        layer = self.look() | self.some(
            "Emitter", "position velocity speed radial_speed acceleration drag size_over_life "
                       "opacity_over_life color_over_life")
        layer |= {"count": self.random.choice([1, 3, 5] if depth else [7, 30, 65]),
                  "life": f"{self.between(0.4, 0.8)}..{self.between(0.8, 1.2)}"}
        if self.extreme and self.chance(0.3):
            layer["life"] = self.random.choice([0, "0..1", DURATION])
        layer |= self.some("Emitter", "direction spread" if "speed" in layer else "")
        layer |= self.some("Emitter", "wind" if "drag" in layer else "")
        if depth or "ease" in layer.get("position", []):
            layer |= self.some("Emitter", "inherit_velocity")
        layer |= self.group("birth", self.birth, 0.7) | self.group("turbulence", self.curl)
        layer |= self.group("floor", lambda: self.some("Floor", "height bounce friction"))
        layer |= self.group("twinkle", lambda: self.all("Twinkle", "amount rate"))
        layer |= self.group("orbit", lambda: self.all("Orbit", "speed center falloff") |
                            {"axis": [self.between(-1, 1), 1, self.between(-1, 1)]})
        if layer["blend"] != "solid":
            layer |= self.group("trail", lambda: self.all("Trail", "taper fade") | {
                "length": self.between(0, 0.5), "segments": self.random.randint(1, 4)})
        if depth < 2:
            layer |= self.group("children", lambda: [
                self.particles(depth + 1) | self.some("Child", "on inherit_color")])
        return layer

    def emitter(self):
        layer = {"type": "emitter"} | self.particles(0) | self.placement("Emitter")
        layer |= self.some("Emitter", "start stop repeat")
        if layer.get("repeat", True):
            layer |= self.some("Emitter", "reseed prewarm") | self.group("every", lambda: DURATION)
        if self.extreme and not self.loop and not {"every", "children", "trail"} & layer.keys():
            layer |= self.group("life", lambda: self.random.choice([2e-9, 1e6, "0..1e6"]))
        return layer

    def order(self):
        order = self.all("Order", "by") | self.some("Order", "reverse stagger ragged")
        if order["by"] == "radius":
            order["center"] = self.value("Order", "center")[:2]
        order |= self.some("Order", "angle" if order["by"] == "direction" else "")
        return order | ({"mask": self.picture()} if order["by"] == "mask" else {})

    def morph(self):
        layer = {"type": "morph"} | (self.look() if self.chance() else {}) | self.placement("Morph")
        layer |= self.all("Morph", "motion match") | self.some("Morph", "fit crossfade")
        layer |= {key: self.between(0.05, 0.2) for key in ("hold", "scatter", "gather")}
        if self.extreme:
            layer[self.random.choice(["hold", "scatter", "gather"])] = self.random.choice([0, 1e-6])
        layer |= self.group("grid", lambda: self.random.choice(["source", 1, 9]), 0.5)
        layer |= self.group("scale", lambda: 0.001 if self.extreme else self.between(0.5, 1.2))
        layer |= self.group("curl", self.curl, 0.6)
        layer |= self.some("Morph", "color_weight" if layer["match"] == "transport" else "")
        slides = [self.picture(), self.random.choice(["none", self.picture()])]
        if self.chance():
            layer |= dict(zip(["source", "target"], self.random.sample(slides, 2)))
        else:
            layer["pictures"] = slides + [{"image": self.picture(), "hold": 0.3}]
        if layer["motion"] == "classic":
            return layer | self.some("Morph", "pull")
        layer |= self.some("Morph", "wind burst vortex diffusion flight_size flight_opacity")
        if "vortex" in layer:
            layer["center"] = self.value("Morph", "center")[:2]
        return layer | self.group("leave", self.order, 0.6) | self.group("land", self.order, 0.6)

    def background(self):
        gradient = self.all("Background", "gradient radial")
        gradient |= {} if gradient["radial"] else self.some("Background", "angle")
        return self.random.choice([
            "transparent", self.all("Background", "color light"), gradient,
            {"image": self.picture()} | self.some("Background", "fit")])

    def camera(self):
        camera = self.some("Camera", "position target fov orbit tilt roll aperture")
        return camera | self.some("Camera", "focus" if "aperture" in camera else "")

    def preset(self):
        sizes = ["1x1", "37x1", "2x41", "33x19"] if self.extreme else ["40x24", "33x19"]
        preset = {"resolution": self.random.choice(sizes), "duration": DURATION, "loop": self.loop,
                  "fps": self.random.choice([FRAMES / DURATION, "6000/1001"])}
        preset |= self.some("Scene", "seed shutter exposure rolloff dither")
        preset |= self.some("Scene", "solid_blur highlights stretch")
        preset |= self.some("Scene", "whiten" if preset.get("highlights") == "hue" else "")
        preset |= self.group("samples", lambda: self.random.choice([1, 2, 3]))
        preset |= self.group("background", self.background, 0.6)
        preset |= self.group("camera", self.camera, 0.6)
        preset |= self.group("bloom", lambda: self.all("Bloom", "strength radius threshold"))
        preset["layers"] = [self.emitter() if self.chance(0.6) else self.morph()
                            for _ in range(self.random.randint(1, 2))]
        if self.chance():
            preset["layers"][0]["name"] = "first"
        return preset
