"""Small scenes whose right answers are known, and the linear light in their frames."""
import numpy as np

from support import render

SIDE = 128
CAMERA_DISTANCE = 0.5 / np.tan(np.radians(15))


def linear(levels):
    share = np.asarray(levels) / 255
    return np.where(share <= 0.04045, share / 12.92, ((share + 0.055) / 1.055) ** 2.4)


def lone(pixels, **keys):
    """An emitter of one long-lived particle, this many pixels wide."""
    return {"type": "emitter", "count": 1, "start": -1, "life": 100, "size": pixels / SIDE} | keys


def scene(*layers, **keys):
    return {"resolution": f"{SIDE}x{SIDE}", "dither": False, "layers": list(layers)} | keys


def light(preset, frames="0", *arguments):
    """The green channel's linear light, as [frame, row, column]."""
    return linear(render(preset, frames, *arguments)[..., 1])


def centroid(frame):
    rows, columns = np.indices(frame.shape) + 0.5
    return np.array([(frame * columns).sum(), (frame * rows).sum()]) / frame.sum()


def passing(right, down):
    """Keys that bring a lone particle to the centre at time 0, at this many pixels a frame."""
    velocity = [right * 30 / SIDE, -down * 30 / SIDE, 0]
    return {"velocity": velocity, "position": [-part for part in velocity]}
