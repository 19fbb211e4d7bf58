"""Makes valid presets at random, from a seed. Between them they use every key that draws."""
from random_pictures import Pictures
from random_values import DURATION, FLIGHT, FRAMES, OWN
from support import ROOT

# These would make the longest lives too much work.
LONG_WORK = {"every", "children", "trail", "flow", "force", "attract", "collide"}


class Maker(Pictures):
    def __init__(self, seed, stills, extreme=False):
        super().__init__(seed, stills, extreme)
        self.lit = self.chance()

    def sprite(self):
        sprite = {"picture": self.picture()}
        if self.chance():
            sprite |= self.all("Sprite", "columns rows shuffle still")
            sprite |= {} if sprite["still"] else self.some("Sprite", "rate")
        return sprite

    def look(self):
        look = self.all("Look", "blend shape size color")
        look |= self.some("Look", "seed opacity intensity angle spin offset")
        look |= self.some("Look", "tumble" if "spin" in look else "")
        own = {"disc": "softness aspect", "cube": ""}
        look |= self.some("Look", own.get(look["shape"], "aspect"))
        look |= {"sprite": self.sprite()} if look["shape"] == "sprite" else {}
        if self.lit and self.chance(0.7):
            return look | {"light": True} | self.some("Look", "shadow anisotropy")
        if look["blend"] == "volume":
            return look | self.group("light", lambda: False)
        keys = "direction color ambient glint"
        return look | self.group("light", lambda: self.some("Light", keys))

    def placement(self, section):
        return self.some(section, "delay") | self.group(
            "transform", lambda: self.some("Transform", "position rotation scale"))

    def curl(self):
        curl = self.all("Curl", "strength")
        return curl | self.some("Curl", "size octaves roughness depth evolve")

    def flow(self):
        if self.chance(0.25):
            return self.all("Flow", "velocity") | self.some("Flow", "onset")
        return self.curl() | self.some("Flow", "velocity drift seed onset")

    def attractor(self):
        attractor = self.some("Attractor", "position strength radius swirl")
        return attractor | self.some("Attractor", "axis" if "swirl" in attractor else "")

    def collider(self):
        collider = self.all("Collider", "shape position")
        collider |= self.some("Collider", "rotation bounce friction")
        collider |= self.group("kill", lambda: True, 0.1)
        if collider["shape"] == "plane":
            return collider
        least = self.random.choice([1e-9, 0.2] if self.extreme else [0.2])
        collider |= self.group("size", lambda: {0: least, 1: self.between(0.1, 0.5)}, 0.7)
        return collider | ({"picture": self.still()} if collider["shape"] == "picture" else {})

    def props(self):
        props = self.all("Emitter", "force") if self.chance(0.1) else {}
        props |= self.group("attract", lambda: [self.attractor(), self.attractor()], 0.1)
        return props | self.group("collide", lambda: [self.collider(), self.collider()], 0.15)

    def child(self, parent, depth):
        child = self.particles(depth + 1) | self.group("on", lambda: "path")
        if "collide" in parent and self.chance(0.7):
            child |= {"on": "hit"} | self.some("Child", "hits least_speed")
        # What a colour knows of its flight isn't always kept for a child.
        inherits = not any(name in str(parent["color"]) for name in ("p.", "age", "progress"))
        return child | self.some("Child", "inherit_color" if inherits else "")

    def route(self):
        route = {"path": self.random.choice(["builtin:logo", {"text": "Ag"}])}
        route |= self.all("Follow", "trace along") | self.group("lift", lambda: 0.3)
        return route | self.some("Follow", "order" if route["trace"] != "middle" else "")

    def model(self):
        file = self.random.choice(["builtin:vase", str(ROOT / "tests/scenes/points.csv")])
        return {"model": file} | self.some("Birth", "up")

    def birth(self, plays):
        birth = self.all("Birth", "shape")
        birth |= self.model() | self.some("Birth", "colored") if birth["shape"] == "model" else {}
        birth |= self.route() | self.some("Birth", "colored") if birth["shape"] == "path" else {}
        own = {"box": "surface", "sphere": "surface", "ring": "inner", "picture": "weight colored"}
        if birth["shape"] != "point":
            birth |= self.some("Birth", "size rotation " + own.get(birth["shape"], ""))
        return birth | ({"picture": self.picture(plays)} if birth["shape"] == "picture" else {})

    def particles(self, depth, inherits=True):
        self.own, self.known = OWN, FLIGHT
        layer = self.look() | self.some(
            "Emitter", "position velocity speed radial_speed acceleration drag size_over_life "
                       "opacity_over_life color_over_life emission")
        layer |= {"count": self.random.choice([1, 3, 5] if depth else [7, 30, 65]),
                  "life": f"{self.between(0.4, 0.8)}..{self.between(0.8, 1.2)}"}
        if self.extreme and self.chance(0.3):
            layer["life"] = self.random.choice([0, "0..1", DURATION])
        elif self.chance(0.1):
            layer["life"] = "= 0.4 + 0.7 * random(2) * u"
        if self.chance(0.6 if layer["blend"] == "volume" else 0.1):
            del layer["size"]
            layer |= self.all("Emitter", "density")
        layer |= self.some("Emitter", "direction spread" if "speed" in layer else "")
        layer |= self.some("Emitter", "wind" if "drag" in layer else "")
        if inherits and (depth or "ease" in layer.get("position", [])):
            layer |= self.some("Emitter", "inherit_velocity")
        layer |= self.group("birth", lambda: self.birth(plays=not depth), 0.7)
        layer |= self.group(
            "follow", lambda: self.route() | self.some("Follow", "size rotation"), 0.04)
        if not depth and layer["blend"] in ("add", "mix"):
            layer |= self.group("links", lambda: self.all("Links", "distance width") |
                                self.some("Links", "color opacity fade ease"))
        layer |= self.group("turbulence", self.curl)
        layer |= self.group("flow", self.flow, 0.3) | self.props()
        layer |= self.group("floor", lambda: self.some("Floor", "height bounce friction"))
        layer |= self.group("twinkle", lambda: self.all("Twinkle", "amount rate"))
        layer |= self.group("orbit", lambda: self.all("Orbit", "speed center falloff") |
                            {"axis": [self.between(-1, 1), 1, self.between(-1, 1)]})
        if layer["blend"] != "solid":
            layer |= self.group("trail", lambda: self.all("Trail", "taper fade") | {
                "length": self.between(0, 0.5), "segments": self.random.randint(1, 4)})
        if depth < 2:
            layer |= self.group("children", lambda: [self.child(layer, depth)])
        return layer

    def emitter(self):
        layer = {"type": "emitter"} | self.particles(0) | self.placement("Emitter")
        layer |= self.some("Emitter", "stop")
        if self.chance(0.2):
            times = sorted(self.between(0, 1.9) for _ in range(3))
            return layer | {"start": "beats" if self.listens and self.chance() else times}
        if not self.loop and "children" not in layer and self.chance(0.1):
            return layer | {"life": "forever", "delay": self.random.choice([0, -9])}
        layer |= self.some("Emitter", "start repeat")
        if layer.get("repeat", True):
            layer |= self.some("Emitter", "reseed prewarm") | self.group("every", lambda: DURATION)
        if self.extreme and not self.loop and not LONG_WORK & layer.keys():
            layer |= self.group("life", lambda: self.random.choice([2e-9, 1e6, "0..1e6"]))
        return layer

    def order(self):
        order = self.all("Order", "by") | self.some("Order", "reverse stagger ragged detail fray")
        if order["by"] == "radius":
            order["center"] = self.value("Order", "center")[:2]
        order |= self.some("Order", "angle" if order["by"] == "direction" else "")
        return order | ({"mask": self.picture(plays=False)} if order["by"] == "mask" else {})

    def slides(self, zooms):
        slides = [self.picture(), self.random.choice(["none", self.picture()])]
        if self.chance():
            return dict(zip(["source", "target"], self.random.sample(slides, 2)))
        last = {"image": self.still()} if self.chance() else {"glob": f"{self.folder}/[co]*.png"}
        return {"pictures": slides + [last | {"hold": 0.2} | self.staging(zooms)]}

    def model_slides(self, morph):
        model = self.model() | self.some("Slide", "bounds")
        model |= self.group("points", lambda: self.random.choice([1, 300]), 0.5)
        ends = [end for end in ("source", "target") if morph[end] != "none"]
        keys = {self.random.choice(ends): model} | self.some("Morph", "gloss up bounds")
        for name in "leave", "land":
            own = {"direction": "tilt", "radius": "depth"}.get(morph.get(name, {}).get("by"))
            keys |= {name: morph[name] | self.some("Order", own)} if own else {}
        return keys

    def spark(self, morph):
        spark = self.particles(1, inherits=False) | self.some("Spark", "on inherit_color")
        if "none" in (morph.get("source"), morph.get("target")):
            spark["on"] = "land" if morph["source"] == "none" else "leave"
        return spark | {"cells": self.random.choice([1, 5, 20])}

    def morph(self):
        has_children = self.chance()
        self.own, self.known = [] if has_children else OWN, FLIGHT + ["home.x", "luma(picture)"]
        layer = {"type": "morph"} | (self.look() if self.chance(0.6) else {})
        if "size" in layer and self.chance():
            del layer["size"]
        layer |= self.placement("Morph") | self.layout("Morph")
        layer |= self.all("Morph", "motion match") | self.some("Morph", "crossfade")
        layer |= {key: self.between(0.05, 0.15) for key in ("hold", "scatter", "gather")}
        if self.extreme:
            layer[self.random.choice(["hold", "scatter", "gather"])] = self.random.choice([0, 1e-6])
        layer |= self.group("grid", lambda: self.random.choice(["source", 1, 9]), 0.5)
        layer |= self.group("curl", self.curl, 0.6)
        layer |= self.some("Morph", "color_weight" if layer["match"] == "transport" else "")
        layer |= self.group("bar", lambda: 1, 0.5 * (self.listens and not self.loop))
        layer |= self.slides(zooms="crossfade" not in layer)
        if layer["motion"] == "classic":
            return layer | self.some("Morph", "pull jitter")
        layer |= self.some("Morph", "wind burst vortex diffusion flight_size flight_opacity "
                                    "flight_color flight_glow flight_even flight_mirror")
        if "vortex" in layer:
            layer["center"] = self.value("Morph", "center")[:2]
        layer |= self.group("grains", lambda: self.random.choice([4, 9]))
        layer |= {"children": [self.spark(layer)]} if has_children else {}
        return layer | self.group("leave", self.order, 0.6) | self.group("land", self.order, 0.6)

    def picture_layer(self):
        layer = {"type": "picture"} | self.full_picture() | self.layout("Picture-layer")
        layer |= self.some("Picture-layer", "blend color intensity")
        return layer | self.all("Picture-layer", "opacity") | self.placement("Picture-layer")

    def points(self):
        self.own, self.known = OWN, FLIGHT + ["home.x", "luma(picture)"]
        layer = {"type": "points", "file": str(ROOT / "tests/scenes/points.csv")} | self.look()
        if self.chance():
            del layer["size"]
            layer |= self.group("density", lambda: self.between(0.05, 1), 0.5)
        layer |= self.placement("Emitter") | self.some("Points", "up")
        layer |= self.random.choice([{"fit": [1.2, 0.6]}, {"fill": 0.8},
                                     {"origin": [665180, 5648340, 250]}])
        most = 1000 if self.extreme else 2
        return layer | {"size_scale": self.between(0.5, most), "plain_color": "#804020",
                        "velocity_scale": self.between(0, most)}

    def lights(self):
        lamps = [self.some("Lamp", "direction color intensity")
                 for _ in range(self.random.choice([1, 1, 2, 4]))]
        return {"lights": lamps} | self.some("Scene", "ambient") | self.group(
            "volume", lambda: self.some("Volume", "center size detail scatter"), 0.5)

    def background(self):
        gradient = self.all("Background", "gradient radial")
        gradient |= {} if gradient["radial"] else self.some("Background", "angle")
        return self.random.choice([
            "transparent", self.all("Background", "color light"), gradient,
            {"image": self.picture()} | self.some("Background", "fit")])

    def camera(self):
        camera = self.some("Camera", "position target fov orbit tilt roll aperture least_width")
        return camera | self.some("Camera", "focus" if "aperture" in camera else "")

    def preset(self):
        sizes = ["1x1", "37x1", "2x41", "33x19"] if self.extreme else ["40x24", "33x19"]
        sizes += ["208x200"] * self.lit  # the least that has haze
        preset = {"resolution": self.random.choice(sizes), "duration": DURATION, "loop": self.loop,
                  "fps": self.random.choice([FRAMES / DURATION, "6000/1001"])}
        # Version 2 refuses keys that happen to have no effect. Its defaults are among the choices.
        preset |= {"version": 1, "let": {"sway": "= sin(tau * phase)"}}
        preset |= self.some("Scene", "seed shutter exposure rolloff dither")
        preset |= self.some("Scene", "solid_blur highlights stretch")
        preset |= self.some("Scene", "whiten" if preset.get("highlights") == "hue" else "")
        preset |= self.group("samples", lambda: self.random.choice([1, 2, 3]))
        preset |= self.group("background", self.background, 0.6)
        preset |= self.group("camera", self.camera, 0.6)
        preset |= self.group("bloom", lambda: self.all("Bloom", "strength radius threshold"))
        preset["layers"] = [self.emitter() if self.chance(0.6) else self.morph()
                            for _ in range(self.random.randint(1, 2))]
        for layer in preset["layers"]:
            layer |= self.model_slides(layer) if "source" in layer and self.chance() else {}
        if self.chance():
            preset["layers"][0]["name"] = "first"
        elif len(preset["layers"]) > 1:
            preset["layers"][0]["hidden"] = bool(self.extreme)
        if self.chance(0.3):
            preset["layers"].insert(self.random.randint(0, 2), self.picture_layer())
        if self.listens:
            preset["audio"] = {"file": str(self.folder / "track.wav"), "bpm": 100, "first_beat": 0}
        preset |= self.lights() if self.lit else {}
        preset["layers"] += [self.points()] if self.chance(0.2) else []
        return preset
