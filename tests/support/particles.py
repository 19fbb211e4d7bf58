"""Emitters as dump shows them."""
import numpy as np
from scipy import stats

from support import dump


def emitter(scene=None, **keys):
    """A preset with one emitter, and any other top-level keys."""
    return {"resolution": "64x36", "layers": [{"type": "emitter", "name": "e", **keys}],
            **(scene or {})}


def burst(**keys):
    """Particles that are all born at time 0, and outlast a test."""
    return emitter(**{"count": 4000, "start": 0, "life": 100} | keys)


def live(preset, time, layer="e"):
    records = dump(preset, time)
    return records[records["layer"] == layer]


def live_at_times(preset, times):
    """The same at several times in one run, from delayed copies of a layer with no random draws."""
    layer = preset["layers"][0]
    copies = [layer | {"name": f"at{n}", "delay": layer.get("delay", 0) - time}
              for n, time in enumerate(times)]
    records = dump(preset | {"layers": copies}, 0)
    return [(time, records[records["layer"] == f"at{n}"]) for n, time in enumerate(times)]


def places(records):
    return np.stack([records[axis] for axis in "xyz"], axis=-1)


def colors(records):
    return np.stack([records[channel] for channel in "rgb"], axis=-1)


def velocities(preset):
    """Of a burst with no forces."""
    return places(live(preset, 1)) - places(live(preset, 0))


def linear(encoded):
    encoded = np.asarray(encoded) / 255
    return np.where(encoded <= 0.04045, encoded / 12.92, ((encoded + 0.055) / 1.055) ** 2.4)


def assert_uniform(*shares):
    """Each is uniform from 0 to 1, and no two depend on each other. Seeds are fixed, so the odds
    of one in 10,000 are those of a correct new hash failing once, not of a flaky test."""
    for index, share in enumerate(shares):
        assert -1e-4 <= share.min() and share.max() <= 1 + 1e-4
        assert stats.kstest(share, "uniform").pvalue > 1e-4
        for other in shares[:index]:
            counts = np.histogram2d(share.clip(0, 1), other.clip(0, 1), 6, [[0, 1], [0, 1]])[0]
            assert stats.chisquare(counts.ravel()).pvalue > 1e-4


def turn_share(x, y):
    """The angle of each point, as a share of a turn."""
    return np.arctan2(y, x) / (2 * np.pi) + 0.5
