"""Forces and attractors agree with closed forms."""
import numpy as np
import pytest

from particles import emitter, live, live_at_times, places

ONE = {"count": 1, "start": 0, "life": 100}


def track(times, scene=None, **keys):
    found = live_at_times(emitter(scene, **ONE | keys), times)
    return np.concatenate([places(records) for _, records in found])


@pytest.mark.parametrize("keys", [{"force": "= -9 * p"}, {"attract": {"strength": 9, "radius": 1}}])
def test_a_spring_is_a_cosine(keys):
    times = np.array([0.01, 0.4, 1.237, 5])
    found = track(times, position=[0.3, 0], **keys)
    assert abs(found[:, 0] - 0.3 * np.cos(3 * times)).max() < 5e-4
    assert not found[:, 1:].any()


def test_an_orbit_keeps_to_keplers_ellipse_and_its_energy_for_a_minute():
    pull, start, speed = 0.1, 0.4, 0.4  # strength * radius^2, and the far end of the ellipse
    keys = {"position": [start, 0], "velocity": [0, speed],
            "attract": {"strength": pull / 0.05 ** 2, "radius": 0.05}}
    energy = speed ** 2 / 2 - pull / start
    axis = -pull / (2 * energy)
    period = 2 * np.pi * np.sqrt(axis ** 3 / pull)
    near, far = track([period / 2, period], **keys)
    assert abs(near - [start - 2 * axis, 0, 0]).max() < 2e-3
    assert abs(far - [start, 0, 0]).max() < 2e-3

    late = round(19 * period * 60) / 60
    before, then, after = track([late - 1 / 60, late, late + 1 / 60], **keys)
    velocity = (after - before) * 30
    assert late > 59
    assert velocity @ velocity / 2 - pull / np.linalg.norm(then) == pytest.approx(energy, rel=1e-3)


def test_an_attractor_repels_swirls_and_moves():
    times = np.array([0.5, 1.5])
    wide = {"radius": 10}
    repelled = track(times, position=[0.1, 0], attract=wide | {"strength": -10})
    assert abs(repelled[:, 0] - 0.1 * np.cosh(times)).max() < 1e-4

    # In the plane, as a complex number, z'' = i z.
    swirled = track(times, position=[0.1, 0], attract=wide | {"strength": 0, "swirl": 10})
    assert abs(swirled[:, 0] + 1j * swirled[:, 1] - 0.1 * np.cosh(1j ** 0.5 * times)).max() < 1e-4

    halves = [wide | {"strength": 20, "position": {0: [0, y], 100: [100, y]}} for y in (1, -1)]
    towed = track([0.5, 1.5, 40], attract=halves)
    assert abs(towed[:, 0] - [t - np.sin(2 * t) / 2 for t in (0.5, 1.5, 40)]).max() < 3e-3


def test_a_force_may_be_keyframed_or_steer_by_the_velocity():
    assert track([2], force={0: [0, 0], 2: [1.2, 0]})[0, 0] == pytest.approx(0.8, abs=1e-4)
    times = np.array([1, 6.1])
    circling = track(times, velocity=[0, 0.6], force="= 2 * vec(-v.y, v.x, 0)")
    circle = 0.3 * (np.exp(2j * times) - 1)
    assert abs(circling[:, 0] + 1j * circling[:, 1] - circle).max() < 1e-3


def test_the_frame_rate_changes_no_path():
    keys = {"count": 200, "life": 2, "radial_speed": 0.5, "acceleration": [0, -1],
            "attract": {"position": "= vec(sin(3 * time), 0.2, 0)", "swirl": 1},
            "collide": {"position": {0: [0, -0.3], 4: [0, 0]}}}
    slow, fast = (live(emitter({"fps": fps}, **keys), 3) for fps in (7, 50))
    assert len(slow) == 200 and (places(slow) == places(fast)).all()
