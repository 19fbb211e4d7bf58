"""Children, trails and loops: what must hold across a rebirth."""
from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial import KDTree

from particles import assert_uniform, colors, emitter, live, places
from support import dump, motes, render

ROCKETS = {"count": 20, "start": 0, "life": 1, "velocity": ["-1..1", "1..2", "-1..1"],
           "acceleration": [0, -1, 0], "color": "red..blue"}


def deaths(preset, birth):
    """Where the rockets born at a time will die, and their velocity then."""
    launch = places(live(preset, birth + 0.5)) / 0.5 + [0, 0.25, 0]
    return launch + [0, -0.5, 0], launch + [0, -1, 0]


def owners(found, expected, each, within=1e-4):
    """Which of the expected places each particle is at. Every place must have its share."""
    distance, index = KDTree(expected).query(places(found))
    assert np.bincount(index, minlength=len(expected)).tolist() == [each] * len(expected)
    assert distance.max() < within
    return index


def test_children_start_where_their_parent_died_and_outlive_its_rebirths():
    preset = emitter(**ROCKETS, children=[{"name": "c", "count": 5, "life": 2.4}])
    assert len(live(preset, 0.99, "c")) == 0
    ends = [deaths(preset, birth)[0] for birth in range(4)]
    for time, lives in {1: [0], 2.5: [0, 1], 3.3: [0, 1, 2], 3.5: [1, 2], 4.1: [1, 2, 3]}.items():
        found = live(preset, time, "c")
        owners(found, np.concatenate([ends[life] for life in lives]), 5)
        assert len(set(found["id"])) == len(found)


def test_children_inherit_velocity_and_colour():
    child = {"name": "c", "count": 3, "life": 0.9, "inherit_velocity": 0.5, "inherit_color": True,
             "position": [0.1, 0, 0], "velocity": [0, 0, 0.2]}
    preset = emitter(**ROCKETS, children=[child])
    end, velocity = deaths(preset, 0)
    found = live(preset, 1.4, "c")
    expected = end + [0.1, 0, 0] + 0.4 * (0.5 * velocity + [0, 0, 0.2])
    parent = owners(found, expected, 3, within=3e-4)  # the velocity is the mean of the last 2 ms
    assert_allclose(colors(found), colors(live(preset, 0.5))[parent], atol=1e-3)


def test_each_child_of_each_life_draws_its_own_values():
    preset = emitter(count=40, start=0, life=1,
                     children=[{"name": "c", "count": 50, "life": 0.9, "position": ["0..1", 0, 0]}])
    first, second = live(preset, 1.5, "c")["x"], live(preset, 2.5, "c")["x"]
    assert len(first) == 2000 and len(set(first)) > 1990
    assert_uniform(first, second)


@pytest.mark.slow
def test_grandchildren_start_where_children_died():
    grandchild = {"name": "g", "count": 2, "life": 0.8}
    child = {"name": "c", "count": 3, "life": 1.5, "velocity": ["-1..1", "-1..1", 0],
             "children": [grandchild]}
    preset = emitter(**ROCKETS | {"repeat": False}, children=[child])
    early, late = (places(live(preset, time, "c")) for time in (1.5, 2))
    assert len(live(preset, 2.49, "g")) == len(live(preset, 3.31, "g")) == 0
    owners(live(preset, 3, "g"), 2 * late - early, 2)

    preset["layers"][0]["repeat"] = True
    owners(live(preset, 3, "g"), 2 * late - early, 2)
    assert len(live(preset, 1000.7, "g")) == 20 * 3 * 2


def test_children_on_the_path_are_spread_along_it_and_stay_behind():
    child = {"name": "c", "on": "path", "count": 200, "life": 0.5, "velocity": [0, 0, 1]}
    preset = emitter(count=1, start=0, life=1, velocity=[1, 2, 0], acceleration=[0, -4, 0],
                     children=[child])
    x, y, age = places(live(preset, 1.202, "c")).T
    assert_allclose((x + age - 1.202 + 0.5) % 1, 0.5, atol=1e-4)
    assert_allclose(y, 2 * x - 2 * x * x, atol=1e-4)
    assert abs(len(x) - 100) <= 1 and np.diff(np.sort(age)).max() <= 2 / 200


def test_children_of_the_last_parents_are_born_after_the_stop():
    preset = emitter(count=1, start=0, life=1, stop=1.5,
                     children=[{"name": "c", "count": 4, "life": 0.5}])
    assert [len(live(preset, time, "c")) for time in (1.2, 2.2, 3.2)] == [4, 4, 0]


def trail_light(frame, **trail):
    """The light in each column, for a particle that moves 100 pixels in each life of 1 s."""
    preset = emitter({"resolution": "128x32", "fps": 10, "dither": False}, count=1, start=0, life=1,
                     size=0.125, opacity=0.5, position=[-50 / 32, 0, 0], velocity=[100 / 32, 0, 0],
                     trail={"length": 0.4, **trail})
    return render(preset, str(frame))[0, ..., 0].astype(int).sum(axis=0)


def assert_lit(light, *spans):
    """Lit over these spans of columns, and dark elsewhere, apart from the particle's radius."""
    expected, edges = np.zeros(len(light), bool), np.zeros(len(light), bool)
    for left, right in spans:
        expected[left:right] = True
        edges[left - 4:left + 4] = edges[right - 4:right + 4] = True
    assert_array_equal((light > 0)[~edges], expected[~edges])


def test_a_trail_covers_the_recent_path_evenly_and_no_more():
    light = trail_light(7, taper=0, fade=0)
    assert_lit(light, (44, 84))
    assert np.ptp(light[50:78]) <= 0.05 * light[50:78].max()
    assert_lit(trail_light(2, taper=0, fade=0), (14, 34))


def test_a_trail_outlives_its_particle_and_is_not_joined_to_the_next_life():
    assert_lit(trail_light(12, taper=0, fade=0), (14, 34), (94, 114))


@pytest.mark.parametrize("keys", [{"taper": 1, "fade": 0}, {"taper": 0, "fade": 1}])
def test_a_trail_dwindles_toward_its_tail(keys):
    light = trail_light(7, **keys)[[47, 57, 67, 77]]
    assert (np.diff(light) > 0).all() and light[0] < 0.5 * light[-1]


def test_twinkle_dims_each_particle_in_its_own_time():
    preset = emitter(count=2000, start=0, life=9, twinkle={"amount": 0.6, "rate": 5})
    now, soon, later = (found["r"] * found["a"] for found in
                        (live(preset, time) for time in (1, 1.002, 2.37)))
    assert 0.4 - 1e-3 <= now.min() < 0.5 and 0.9 < now.max() <= 1 + 1e-3
    assert np.abs(soon - now).max() < 0.05 < np.abs(later - now).mean()


def loop(fps, duration, **keys):
    sparks = {"name": "c", "count": 2, "life": 0.4, "velocity": ["-0.1..0.1", "-0.1..0.1", 0]}
    layer = {"count": 400, "life": "0.5..1.3", "size": 0.04, "opacity": 0.3, "color": "red..blue",
             "position": {0: [-0.3, 0, 0], duration / 2: [0.3, 0, 0]},
             "velocity": ["-0.3..0.3", "-0.3..0.3", 0], "opacity_over_life": [0, 1, 0],
             "turbulence": {"strength": 0.1, "evolve": 0.37},
             "twinkle": {"amount": 0.5, "rate": 1.3},
             "shape": "square", "spin": "10..100", "children": [sparks]}
    return emitter({"loop": True, "fps": fps, "duration": duration, "shutter": 180}, **layer | keys)


@pytest.mark.slow
@pytest.mark.parametrize("fps, duration, period", [(30, 2, Fraction(2)),
                                                   (29.97, 10, Fraction(300 * 1001, 30000)),
                                                   (24, 1.9, Fraction(46, 24))])
def test_a_loop_repeats_exactly_in_its_whole_number_of_frames(fps, duration, period):
    preset = loop(fps, duration)
    for time in Fraction(0), Fraction(3, 8):
        once = dump(preset, time)
        assert len(once) > 400 and {"e", "c"} == set(once["layer"])
        assert_array_equal(dump(preset, time + period), once)
    assert_array_equal(dump(preset, time + 5000 * period), once)
    assert not np.array_equal(dump(preset, time + period / 2), once)


def test_nothing_jumps_where_a_loop_closes():
    preset = loop(29.97, 10)
    before, after = live(preset, "10.0099"), live(preset, "0.0001")
    _, i, j = np.intersect1d(before["id"], after["id"], return_indices=True)
    moved = np.linalg.norm(places(before)[i] - places(after)[j], axis=1)
    assert len(i) > 0.98 * len(before) > 250
    assert (moved > 1e-3).mean() < 0.01 and np.median(np.abs(before["a"][i] - after["a"][j])) < 1e-3


@pytest.mark.slow
def test_the_step_from_a_loops_last_frame_to_its_first_is_like_any_other():
    frames = render(loop(30, 2), "0-59")[..., :3].astype(int)
    steps = np.abs(np.roll(frames, -1, axis=0) - frames).mean(axis=(1, 2, 3))
    light = frames.mean(axis=(1, 2, 3))
    assert 0 < 0.9 * steps[:-1].min() < steps[-1] < 1.1 * steps[:-1].max()
    assert light[0] > 0.7 * np.median(light)


def test_in_a_loop_a_period_grows_to_divide_it_and_the_slot_is_dark_for_the_rest():
    preset = emitter({"loop": True, "duration": 3}, count=1, start=0, life=0.8, velocity=[1, 0, 0])
    ages = [live(preset, time)["x"].tolist() for time in (0.7, 0.9, 1.1, 2.7, 2.9)]
    assert ages == [pytest.approx(age, abs=1e-5) for age in ([0.7], [], [0.1], [0.7], [])]


def test_a_life_longer_than_the_loop_is_an_error():
    text = "{loop: true, duration: 2, layers: [{type: emitter, life: 1..2.5}]}"
    assert "loop" in motes("check", "-", input=text, status=2).stderr
