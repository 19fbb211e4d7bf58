"""Pictures at random, from a seed: stills, footage, text and stacks, dressed and staged."""
import numpy as np
from PIL import Image

from clips import save_track
from random_values import Values

TEXT_KEYS = "weight italic color letter_spacing"


def write_files(folder):
    """What random presets read. Returns the two stills."""
    noise = np.random.default_rng(0).integers(0, 256, (12, 16, 4), np.uint8)
    Image.fromarray(noise[..., :3]).save(folder / "opaque.png")
    noise[:4, :, 3] = 0
    Image.fromarray(noise[:, :7]).save(folder / "clear.png")
    frames = [Image.fromarray(np.roll(noise, 2 * n, 0)) for n in range(5)]
    for n, frame in enumerate(frames):
        frame.save(folder / f"still{n}.png")
    frames[0].convert("RGB").save(folder / "film.gif", save_all=True, duration=270,
                                  append_images=[frame.convert("RGB") for frame in frames[1:]])
    (folder / "words.csv").write_text("file,words\nclear.png,One\nopaque.png,Two\n")
    save_track(folder / "track.wav", 2, 8000)
    return [folder / "clear.png", folder / "opaque.png"]


class Pictures(Values):
    def __init__(self, seed, stills, extreme):
        super().__init__(seed, extreme)
        self.stills = [str(path) for path in stills]
        self.folder = stills[0].parent
        self.filmed = self.chance(0.3)

    def still(self):
        return self.random.choice(self.stills)

    def footage(self):
        footage = self.random.choice([{"video": str(self.folder / "film.gif")},
                                      {"video": str(self.folder / "still%d.png"), "fps": 4}])
        return footage | self.some("Picture", "loop") | self.group("start", lambda: 0.3)

    def image(self, plays):
        image = self.footage() if plays and self.chance(0.7) else {"image": self.still()}
        image |= self.group("key", lambda: self.some("Key", "color tolerance softness"))
        image |= self.group("alpha_from", self.footage if plays and self.chance() else self.still)
        return image | self.group("height", lambda: self.value("Picture", "height"))

    def text(self):
        text = self.some("Picture", TEXT_KEYS + " font_size align line_height")
        text |= self.group("font", lambda: "Inter")
        if self.chance(0.7):
            return text | {"text": self.random.choice(["M", "Mo\ntes", "a b c"])}
        return text | {"spans": ["M ", {"text": "o"} | self.some("Picture", TEXT_KEYS)]}

    def dressing(self):
        dress = self.group("tint", lambda: self.random.choice(["auto", self.color()]))
        dress |= self.group("corner_radius", lambda: self.value("Picture", "corner_radius"))
        dress |= self.group("outline", lambda: self.some("Outline", "color width"))
        dress |= self.group("plate", lambda: self.some("Plate", "color radius") | {
            "padding": self.value("Plate", "padding")[:2]})
        return dress | self.group("drop_shadow", lambda: self.some("Drop-shadow", "color blur") | {
            "offset": self.value("Drop-shadow", "offset")[:2]})

    def full_picture(self, plays=True):
        if self.filmed and plays:
            return self.image(True)
        kind = self.random.random()
        if kind < 0.15:
            spare = {"text": "or", "unless": self.random.choice(["", "logo.svg"])}
            logo = {"image": "builtin:logo"} | self.some("Picture", "trim")
            picture = {"stack": [self.image(False), self.text(), spare, logo]}
            picture |= self.some("Picture", "gap")
        else:
            picture = self.text() if kind < 0.4 else self.image(False)
        return picture | self.dressing()

    def picture(self, plays=True):
        return self.full_picture(plays) if self.chance(0.5) else self.still()

    def layout(self, section):
        def scale():
            return self.random.choice([0.001, 16]) if self.extreme else self.between(0.5, 1.2)
        return self.some(section, "fit anchor margin") | self.group(
            "scale", lambda: [scale(), scale()] if self.chance() else scale())

    def staging(self, zooms):
        staging = self.group("fill", lambda: self.random.choice(["blur", self.color()]))
        staging |= self.group("caption", lambda: self.some("Caption", "anchor margin") | {
            "font_size": self.value("Picture", "font_size")} | self.random.choice([
                {"text": "Hi"}, {"from": "name"},
                {"from": str(self.folder / "words.csv"), "column": "words"}]))
        ends = [0.5, 4] if self.extreme else [1, 1.3]
        return staging | self.group("zoom", lambda: self.random.sample(ends, 2), 0.25 * zooms)
