"""A volume drawn the slow way, with every pixel's particles sorted by depth."""
import json

import numpy as np

from support import motes

DISTANCE = 0.5 / np.tan(np.radians(15))


def two_inks(count, height):
    """Unlit, on black, and folded through each other. Every particle is smaller than a pixel."""
    ink = {"type": "emitter", "blend": "volume", "count": count // 2, "life": 3, "prewarm": True,
           "shape": "square", "size": min(0.95 / height, (1.5 / count) ** 0.5),
           "birth": {"shape": "ring", "size": 0.1, "rotation": [0, 90, 0]},
           "flow": {"strength": 0.15, "size": 0.3, "octaves": 3}}
    return {"version": 2, "resolution": f"{height * 16 // 9}x{height}", "dither": False, "layers": [
        ink | {"name": "a", "position": [-0.3, 0], "velocity": [0.2, 0], "color": "#ff8030"},
        ink | {"name": "b", "position": [0.3, 0], "velocity": [-0.2, 0], "color": "#40a0ff"}]}


def sorted_frame(preset, folder):
    """Encoded levels and coverage at time 0."""
    width, height = map(int, preset["resolution"].split("x"))
    motes("dump", "-", "--time", 0, "-o", folder / "all.csv", input=json.dumps(preset))
    x, y, z, size, *color = np.loadtxt(folder / "all.csv", np.float32, delimiter=",", skiprows=1,
                                       usecols=range(2, 9), unpack=True)
    scale = DISTANCE * height / (DISTANCE - z)
    place = np.stack([width / 2 + x * scale, height / 2 - y * scale]) - 0.5
    corner, share = np.floor(place).astype(int), place % 1
    pixels, depths = [], []
    for right, down in np.ndindex(2, 2):
        pixels.append((corner[1] + down).clip(0, height - 1) * width
                      + (corner[0] + right).clip(0, width - 1))
        depths.append((size * scale) ** 2 * abs(1 - right - share[0]) * abs(1 - down - share[1]))
    order = np.lexsort((np.tile(-z, 4), np.concatenate(pixels)))
    pixels, depths = np.concatenate(pixels)[order], np.concatenate(depths)[order]
    before = np.cumsum(depths, dtype=np.float64) - depths  # millions of small terms
    before -= before[np.searchsorted(pixels, pixels)]
    seen = np.exp(-before) * -np.expm1(-depths)
    coverage, *sums = (np.bincount(pixels, seen * part, width * height)
                       for part in [1, *(channel[order % len(z)] for channel in color)])
    linear = np.stack(sums, -1) / coverage.clip(1e-12)[:, None]
    encoded = np.where(linear < 0.0031308, 12.92 * linear, 1.055 * linear ** (1 / 2.4) - 0.055)
    levels = 255 * encoded * coverage[:, None]
    return levels.reshape(height, width, 3), coverage.reshape(height, width)


def decibels(frame, reference):
    """PSNR over the cloud alone."""
    levels, coverage = reference
    return 10 * np.log10(255 ** 2 / np.mean((frame[..., :3] - levels)[coverage > 0.05] ** 2))
