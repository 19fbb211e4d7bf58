"""When particles are born and where the formula puts them, worked out again in float64."""
from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from particles import assert_uniform, burst, emitter, live, live_at_times, places
from support import dump, render

CLOCK = {"velocity": [1, 0, 0]}  # x is the age


@pytest.mark.parametrize("time", ["0.1", "0.2501", "1.0003", "2.7003", "9.1003", "86400.3003"])
def test_formula_across_rebirths(time):
    count, lives = 200, [0.7, 1.3, 2.1]
    origin, acceleration = np.array([0.1, -0.4, 0.2]), np.array([0.3, -1, 0.05])
    launches = np.array([[0.2, 1.1, 0], [-0.5, 0.8, 0.3]])
    found = live(emitter(count=count, start="0.25..2.25", life={"each": lives},
                         position=origin.tolist(), velocity={"each": launches.tolist()},
                         acceleration=acceleration.tolist()), time)

    ids = np.arange(count)
    since = float(time) - (0.25 + 2 * ids / count)
    age = (since % np.take(lives, ids, mode="wrap"))[:, None]
    expected = origin + launches[ids % 2] * age + acceleration * age * age / 2
    assert_array_equal(found["id"], ids[since >= 0])
    assert_allclose(places(found), expected[since >= 0], atol=2e-5)


def test_a_slot_keeps_its_life_and_draws_the_rest_afresh():
    preset = emitter(count=3000, start=0, life="1..2", size="0.01..0.02",
                     velocity=[1, "0..1", 0], position=[0, 0, "0..1"])
    first = live(preset, 0.5)
    life = 2 - live(preset, 2)["x"]
    assert_uniform(life - 1, first["y"] / 0.5, first["z"], first["size"] / 0.01 - 1)

    later = live(preset, 20)
    error = (later["x"] - 20 % life + life / 2) % life - life / 2
    assert np.abs(error).max() < 1e-4
    assert_uniform(first["z"], later["z"], later["size"] / 0.01 - 1, first["size"] / 0.01 - 1)

    preset["layers"][0]["reseed"] = False
    assert_array_equal(live(preset, 0.5)[["z", "size"]], live(preset, 20)[["z", "size"]])


def test_a_stream_fills_over_the_longest_life_unless_prewarmed():
    assert len(live(emitter(count=1000, life="1..2", **CLOCK), 0.501)) == 251
    ages = live(emitter(count=1000, life=2, prewarm=True, **CLOCK), 0.001)["x"]
    assert_allclose(np.sort(ages), 0.001 + np.arange(1000) * 0.002, atol=1e-5)


@pytest.mark.parametrize("keys, ages", [
    ({"repeat": False}, {0.99: None, 1: 0, 1.4: 0.4, 1.5: None, 3.2: None}),
    ({}, {1.5: 0, 1.7: 0.2, 3.2: 0.2}),
    ({"every": 2}, {1.4: 0.4, 1.6: None, 2.99: None, 3: 0, 101.2: 0.2}),
    ({"every": 2, "stop": 5}, {3.2: 0.2, 5: None, 5.2: None}),
    ({"delay": 2}, {1.2: None, 3.2: 0.2}),
])
def test_bursts(keys, ages):
    preset = emitter(count=70, start=1, life=0.5, **CLOCK, **keys)
    for time, found in live_at_times(preset, ages):
        expected = [] if ages[time] is None else [ages[time]] * 70
        assert found["x"].tolist() == pytest.approx(expected, abs=1e-5), time


def test_those_born_before_the_stop_live_out_their_lives():
    preset = emitter(count=100, life=1, stop=2.505, **CLOCK)
    births = np.sort(3.003 - live(preset, 3.003)["x"])
    assert_allclose(births, np.arange(201, 251) / 100, atol=1e-5)
    assert len(live(preset, 3.51)) == 0


def test_frames_before_the_start_are_the_bare_background():
    preset = emitter({"background": "#204060", "fps": 10}, count=500, start=1, size=0.1)
    frames = render(preset, "0-10")
    assert (frames[:10] == [0x20, 0x40, 0x60, 255]).all()
    assert (frames[10, 18, 32] == 255).all()


SPRAY = {"count": 300, "life": "0.3..0.7", "size": 0.03, "velocity": ["-1..1", "-1..1", 0]}


def test_the_frame_rate_does_not_change_the_frame_at_one_second():
    frames = [render(emitter({"fps": fps}, **SPRAY), str(fps))[0] for fps in (24, 30, 60)]
    assert frames[0][..., :3].any()
    assert_array_equal(frames[0], frames[1])
    assert_array_equal(frames[0], frames[2])


@pytest.mark.parametrize("second", [1, 86400])
def test_motion_is_as_even_at_hour_24_as_at_the_start(second):
    preset = emitter(count=1, start=0, life=1.7, **CLOCK)
    times = [second + Fraction(step, 60) for step in range(4)]
    found = [live(preset, time)["x"][0] for time in times]
    assert_allclose(np.diff(found), 1 / 60, atol=1e-6)
    assert found[0] == pytest.approx(float(second % Fraction("1.7")), abs=2e-5)


def test_an_animated_emitter_leaves_each_particle_where_it_was_born():
    keys = {"count": 1000, "life": 1, "position": {0: [-1, 0, 0], 2: [1, 0.5, 0]},
            "velocity": {0: [0, 0, 0], 2: [0, 0, 4]}}
    found = live(emitter(**keys), 1.5005)
    birth = 0.501 + (found["id"] - 501) % 1000 / 1000
    age = 1.5005 - birth
    expected = np.stack([birth - 1, birth / 4, 2 * birth * age], axis=1)
    assert len(found) == 1000
    assert_allclose(places(found), expected, atol=2e-5)

    found = live(emitter(**keys, inherit_velocity=0.5), 1.5005)
    assert_allclose(places(found), expected + 0.5 * age[:, None] * [1, 0.25, 0], atol=2e-4)


def test_a_fast_emitter_at_ten_frames_a_second_draws_an_unbroken_line():
    preset = emitter({"fps": 10, "resolution": "128x32"}, count=2000, life=1, size=0.1,
                     opacity=0.01, position={0: [-2, 0, 0], 0.4: [2, 0, 0]})
    row = render(preset, "4")[0, 16, 4:-4, 0].astype(int)
    assert row.min() > 20 and row.max() - row.min() <= 0.1 * row.max()


def test_curves_follow_the_share_of_life():
    found = live(emitter(count=100, life=2, size=0.1, opacity=0.8, **CLOCK,
                         size_over_life=[0, 2, 1], opacity_over_life={0.5: 1, 1: 0},
                         color_over_life=["white", "red"]), 1.99)
    share = found["x"] / 2
    assert_allclose(found["size"], 0.1 * np.interp(share, [0, 0.5, 1], [0, 2, 1]), atol=1e-5)
    assert_allclose(found["a"], 0.8 * np.interp(share, [0.5, 1], [1, 0]), atol=1e-4)
    green = found["g"][np.argsort(share)]
    assert_allclose(found["r"], 1, atol=1e-3)
    assert green[0] > 0.97 and green[-1] < 0.03 and (np.diff(green) < 0).all()


def test_two_identical_layers_have_different_particles():
    layer = {"type": "emitter", "count": 2000, "start": 0, "position": ["0..1", 0, 0]}
    found = dump({"layers": [layer, layer]}, 0)
    assert len(found) == 4000
    assert_uniform(found["x"][:2000], found["x"][2000:])


def test_a_named_layer_keeps_its_particles_when_another_is_put_before_it():
    preset = burst(count=100, position=["0..1", 0, 0])
    alone = live(preset, 0)
    preset["layers"].insert(0, {"type": "emitter", "count": 10})
    assert_array_equal(live(preset, 0), alone)
    assert not np.isin(live(preset | {"seed": 1}, 0)["x"], alone["x"]).any()


@pytest.mark.parametrize("count", [1, 63, 65, 129])
def test_awkward_counts_draw_every_particle(count):
    pixels = [(3 + 4 * (n % 15), 1 + 4 * (n // 15)) for n in range(count)]
    spots = [[(x + 0.5 - 32) / 36, (18 - y - 0.5) / 36, 0] for x, y in pixels]
    preset = burst(count=count, position={"each": spots}, size=1 / 36)
    assert live(preset, 0)["id"].tolist() == list(range(count))
    rows, columns = np.nonzero(render(preset)[0, ..., 0] > 128)
    assert list(zip(columns, rows)) == pixels


@pytest.mark.slow
def test_more_particles_than_one_dispatch_holds_are_all_drawn():
    """A moving emitter spreads the ids over the columns, so a lost run would leave a dark one."""
    def row(count):
        preset = emitter({"resolution": "64x16", "fps": 1}, count=count, start="0..1", life=2,
                         position={0: [-2, 0.03, 0], 1: [2, 0.03, 0]}, size=0.01,
                         opacity=1000 / count)
        return render(preset, "1")[0, ..., 0].max(axis=0).astype(int)

    few, many = row(100_000), row(65535 * 256 + 400_001)
    assert 30 < few.min() and few.max() < 250
    assert np.abs(many - few).max() <= 3
