"""Tracks made to measure, and what Motes hears in them."""
import csv
import io
import wave

import numpy as np

from support import motes

RATE = 44100


def save(path, levels, rate=RATE):
    """Levels, as [sample] or [sample, channel], to a 32-bit WAV."""
    levels = np.rint(np.reshape(levels, (len(levels), -1)) * (2 ** 31 - 1)).astype("<i4")
    with wave.open(str(path), "wb") as file:
        file.setparams((levels.shape[1], 4, rate, 0, "NONE", ""))
        file.writeframes(levels.tobytes())
    return path


def tone(hertz, seconds, rate=RATE):
    return np.sin(2 * np.pi * hertz * np.arange(round(seconds * rate)) / rate)


def noise(seconds, seed=0):
    return np.random.default_rng(seed).normal(size=round(seconds * RATE))


def place(sound, times, seconds):
    """A short sound at each of some times, in silence."""
    levels = np.zeros(round(seconds * RATE) + len(sound))
    for time in times:
        levels[round(time * RATE):][:len(sound)] += sound
    return levels[:-len(sound)]


def fading(levels, seconds):
    return levels * np.exp(-np.arange(len(levels)) / (seconds * RATE))


def clicks(times, seconds):
    return place(0.8 * fading(tone(3000, 0.01), 0.001), times, seconds)


def drums(beats, seconds):
    """A kick on each beat, a snare on every other, and a hat between them."""
    beats = np.asarray(beats)
    between = (beats[1:] + beats[:-1]) / 2
    return (place(0.5 * fading(tone(60, 0.4), 0.06), beats, seconds)
            + place(0.05 * fading(noise(0.2), 0.03), beats[1::2], seconds)
            + place(0.01 * fading(np.diff(noise(0.1)), 0.01), between, seconds))


def hear(source, *sets, **options):
    """The columns of `motes listen` by name, with the spectrum as [frame, band]."""
    printed = motes("listen", source, *(f"--set={text}" for text in sets), **options).stdout
    names, *rows = csv.reader(io.StringIO(printed))
    columns = dict(zip(names, np.array(rows, float).T))
    return columns | {"spectrum": np.transpose([columns[f"spectrum_{i}"] for i in range(64)])}


def onset_frames(heard):
    return np.flatnonzero(heard["onset"] == 1).tolist()
