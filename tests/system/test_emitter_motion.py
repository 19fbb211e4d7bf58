"""The closed forms of drag, orbit and bounce, against their equations integrated in float64."""
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.integrate import solve_ivp
from scipy.spatial.transform import Rotation

from particles import burst, colors, live, live_at_times, places

START = np.array([0.1, 0.3, -0.2])
LAUNCHES = np.array([[0.6, 1.2, 0.1], [-0.4, 0, 0.5], [0.2, -1.5, -0.3]])
GRAVITY = np.array([0, -2.0, 0])
PRECISELY = {"method": "DOP853", "rtol": 1e-10, "atol": 1e-12}


def thrown(**keys):
    return burst(**{"count": 3, "position": START.tolist(), "size": 1e-5,
                    "velocity": {"each": LAUNCHES.tolist()}} | keys)


def flight(acceleration, drag=0, wind=0):
    return lambda _, state: np.concatenate([state[3:], acceleration + drag * (wind - state[3:])])


@pytest.mark.parametrize("time", [0.01, 0.7, 6])
def test_drag_with_wind(time):
    drags = [0, 1e-4, 0.02, 0.5, 3, 40, 900]
    wind, force = np.array([0.5, 0.1, -0.2]), [0.3, -2, 0.1]
    preset = thrown(count=21, drag={"each": drags}, wind=wind.tolist(), acceleration=force)
    found = live(preset, time)
    expected = [solve_ivp(flight(force, drags[n % 7], wind), [0, time], [*START, *LAUNCHES[n % 3]],
                          **PRECISELY | {"method": "LSODA"}).y[:3, -1] for n in range(21)]
    assert_allclose(places(found), expected, rtol=2e-5, atol=2e-5)


@pytest.mark.parametrize("falloff", [0, 4])
@pytest.mark.parametrize("time", [0.4, 30])
def test_orbit(time, falloff):
    axis, center, speeds = np.array([1, 2, -2]) / 3, np.array([0.2, -0.1, 0.05]), [90, -200]
    preset = burst(count=6, position={"each": (LAUNCHES / 2).tolist()},
                   velocity=(0.03 * axis).tolist(),
                   orbit={"speed": {"each": speeds}, "axis": [1, 2, -2], "center": center.tolist(),
                          "falloff": falloff})

    def carried(n):
        def velocity(_, place):
            around = np.cross(axis, place - center)
            rate = np.radians(speeds[n % 2]) / (1 + falloff * np.linalg.norm(around))
            return rate * around + 0.03 * axis
        return solve_ivp(velocity, [0, time], LAUNCHES[n % 3] / 2, **PRECISELY).y[:, -1]

    assert_allclose(places(live(preset, time)), [carried(n) for n in range(6)], atol=2e-4)


def bounced(launch, time, floor, drag=0):
    """Flies from one impact to the next, until the hops are too small to matter."""
    def above(_, state):
        return state[1] - floor["height"]
    above.terminal, above.direction = True, -1

    now, state = 0, np.array([*START, *launch])
    while True:
        first_step = min(abs(state[4]) / 10 + 1e-9, time - now)
        path = solve_ivp(flight(GRAVITY, drag), [now, time], state, events=above, **PRECISELY,
                         first_step=first_step)
        now, state = path.t[-1], path.y[:, -1]
        if path.status == 0:
            return state[:3]
        state[3:] *= [1 - floor["friction"], -floor["bounce"], 1 - floor["friction"]]
        if state[4] < 1e-6:  # the endless small hops take all of the speed, or none
            state[3:] *= [not floor["friction"], 0, not floor["friction"]]
            return solve_ivp(flight(0, drag), [now, time], state, **PRECISELY).y[:3, -1]


@pytest.mark.parametrize("bounce, friction, drag", [
    (0.6, 0.25, 0), (0.9, 0.05, 0), (1, 0, 0), (0.5, 0, 0), (0, 1, 0), (0.7, 0.2, 0.8)])
def test_bounces(bounce, friction, drag):
    floor = {"height": -0.4, "bounce": bounce, "friction": friction}
    preset = thrown(acceleration=GRAVITY.tolist(), floor=floor, drag=drag)
    for time, found in live_at_times(preset, [0.3, 1.1, 2.3, 4.1, 25]):
        expected = [bounced(launch, time, floor, drag) for launch in LAUNCHES]
        assert_allclose(places(found), expected, atol=1e-3, err_msg=f"at {time} s")


def test_particles_come_to_rest_on_the_floor_and_never_sink():
    preset = burst(count=2000, position=[0, "-0.4..1", 0], velocity=["-1..1", "-3..3", 0],
                   acceleration=GRAVITY.tolist(), floor={"height": -0.4, "bounce": 0.7}, size=1e-5)
    for time in 0.5, 3, 7:
        assert live(preset, time)["y"].min() >= -0.4 - 1e-5
    resting = places(live(preset, 40))
    assert_allclose(resting[:, 1], -0.4, atol=1e-5)
    assert_allclose(places(live(preset, 90)), resting, atol=1e-5)


def test_the_cone_radial_speed_and_velocity_add_up():
    preset = burst(count=200, birth={"shape": "sphere", "size": 1}, position=[3, 0, 0],
                   velocity=[0, 0, 0.3], speed=2, direction=[3, 4, 0], radial_speed=0.5)
    start = places(live(preset, 0))
    outward = (start - [3, 0, 0]) / np.linalg.norm(start - [3, 0, 0], axis=1, keepdims=True)
    assert_allclose(places(live(preset, 1)) - start, 0.5 * outward + [1.2, 1.6, 0.3], atol=1e-4)


def test_a_transform_carries_particles_in_flight():
    transform = {"position": {0: [0, 0, 0], 2: [2, 0, -1]}, "rotation": [20, 30, 40], "scale": 2}
    found = live(thrown(transform=transform), 0.5)
    turned = Rotation.from_euler("xyz", [20, 30, 40], degrees=True).apply(START + LAUNCHES / 2)
    assert_allclose(places(found), 2 * turned + [0.5, 0, -0.25], atol=1e-5)
    assert_allclose(found["size"], 2e-5, rtol=1e-4)


def test_turbulence_moves_neighbours_together_at_its_strength():
    def drift(offset):
        preset = burst(life=1.6, birth={"shape": "box", "size": 8}, position=[offset, 0, 0],
                       turbulence={"strength": 0.1, "size": 0.5})
        return (places(live(preset, 0.51)) - places(live(preset, 0.5))) / 0.01

    here, beside = drift(0), drift(0.002)
    assert np.sqrt((here ** 2).sum(axis=1).mean()) == pytest.approx(0.1, rel=0.15)
    assert np.sqrt(((here - beside) ** 2).sum(axis=1).mean()) < 0.01


@pytest.mark.parametrize("force", [{"drag": "1..2"}, {"turbulence": 0.3}, {"orbit": "30..60"},
                                   {"floor": -0.1}])
def test_a_force_changes_no_colour_or_size(force):
    keys = {"count": 300, "life": "1..2", "velocity": ["-1..1", "-1..1", 0], "size": "0.01..0.05",
            "color": "red..blue", "opacity": "0.2..1"}
    free, forced = live(burst(**keys), 2.9), live(burst(**keys, **force), 2.9)
    assert len(np.unique(colors(free), axis=0)) > 100
    assert_array_equal(free[["id", "size", *"rgba"]], forced[["id", "size", *"rgba"]])
    assert (places(free) != places(forced)).any(axis=1).mean() > 0.2
