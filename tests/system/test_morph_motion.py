"""How a morph moves, and that a frame is the same however it is reached."""
import numpy as np
import pytest
from PIL import Image
from scipy import ndimage

from support import dump, render


@pytest.fixture
def morph(tmp_path):
    """Makes a preset that goes from one smooth picture to another."""
    rows, columns = np.indices((48, 48)) * 4 + 60
    Image.fromarray(np.dstack([rows, columns, 0 * rows + 250]).astype(np.uint8)).save(
        tmp_path / "a.png")
    Image.fromarray(np.dstack([0 * rows + 250, rows, columns]).astype(np.uint8)).save(
        tmp_path / "b.png")
    pictures = {"source": tmp_path / "a.png", "target": tmp_path / "b.png"}
    return lambda **keys: {"resolution": "48x48", "layers": [{"type": "morph"} | pictures | keys]}


def positions(preset, step):
    """At a 60th of a second."""
    particles = dump(preset, f"{step}/60")
    return np.column_stack([particles[axis] for axis in "xyz"])


def test_the_classic_gather_shrinks_the_distance_by_a_tenth_a_step_and_lands(morph):
    preset = morph(motion="classic", hold=0, scatter=0.5, gather=0.5)
    home = positions(preset, 0)
    scattered = positions(preset, 30) - home
    assert np.linalg.norm(scattered, axis=1).mean() > 0.3
    for steps in 1, 10, 24:
        assert positions(preset, 30 + steps) - home == pytest.approx(scattered * 0.9 ** steps,
                                                                     abs=2e-6)
    assert positions(preset, 57) - home == pytest.approx(scattered * 0.9 ** 27 / 2, abs=2e-6)
    assert (positions(preset, 60) == home).all()


def test_the_classic_colour_is_lerped_across_scatter_and_gather(morph):
    preset = morph(motion="classic", hold=0, scatter=0.5, gather=1.5)
    first, between, last = (dump(preset, time)["r"] for time in (0, 0.5, 2))
    assert between == pytest.approx(0.75 * first + 0.25 * last, abs=1e-5)


def test_the_classic_scatter_steps_a_twentieth_and_is_interpolated(morph):
    preset = morph(motion="classic", hold=0, scale=16, grid=100)
    step = positions(preset, 1) - positions(preset, 0)
    assert np.sqrt((step ** 2).sum(axis=1).mean()) == pytest.approx(0.05, rel=0.05)
    half = dump(preset, "1/120")["z"]
    assert half == pytest.approx(step[:, 2] / 2, abs=1e-6)


def test_the_curl_field_has_no_divergence():
    # Turbulence samples the field at any point in space: an emitter's first, brief push is the
    # field at its birthplace. Six particles around each point give the derivatives.
    nudge = 0.002
    centres = np.random.default_rng(1).uniform(-1, 1, (40, 1, 3))
    points = (centres + nudge * np.vstack([np.eye(3), -np.eye(3)])).reshape(-1, 3)
    layer = {"type": "emitter", "count": 240, "start": 0, "life": 16,
             "position": {"each": points.tolist()}, "turbulence": {"strength": 1, "octaves": 3}}
    field = (positions({"layers": [layer]}, 60) - points).reshape(40, 6, 3)
    slopes = (field[:, :3] - field[:, 3:]) / (2 * nudge)
    assert np.abs(slopes).mean() > 0.5
    assert np.abs(np.trace(slopes, axis1=1, axis2=2)).max() < 0.002 * np.abs(slopes).mean()


def test_smooth_motion_has_no_jump_in_speed_and_lands_exactly(morph):
    preset = morph(hold=0.1, scatter=0.5, gather=0.5, grid=8, leave={"stagger": 0.3},
                   land={"stagger": 0.3})
    for joint in 6, 36, 66:
        path = np.array([positions(preset, joint + offset) for offset in (-1, 0, 1)])
        before, after = np.linalg.norm(np.diff(path, axis=0), axis=2) * 60
        assert np.abs(after - before).max() < 0.12
        assert (before.mean() > 0.2) == (joint == 36)
    assert (path[1] == positions(preset, 0)).all()


def test_nothing_pops_where_a_hold_meets_a_transition(morph):
    preset = morph(hold=0.5) | {"shutter": 180}
    frames = render(preset, "14-16,60,61,104-106").astype(int)
    assert (frames[0] == frames[1]).all() and (frames[6] == frames[7]).all()
    assert np.abs(frames[2] - frames[1]).max() <= 2 and np.abs(frames[6] - frames[5]).max() <= 2
    assert np.abs(frames[4] - frames[3]).max() > 30


def pinholes(preset):
    """The share of dark pixels in the parts of some frames that are bright all around."""
    frames = render(preset | {"resolution": "256x256"}, "55,65,75")[..., :3].max(axis=3) / 255
    around = ndimage.median_filter(frames, (1, 9, 9))
    inside = ndimage.minimum_filter(around, (1, 9, 9), mode="constant") > 0.8
    assert inside.mean() > 0.3
    return (frames[inside] < 0.5).mean()


def test_a_flowing_picture_has_no_pinholes_unless_it_is_dust(morph):
    assert pinholes(morph()) < 0.0005
    assert pinholes(morph(diffusion=1e-6)) > 0.01


@pytest.mark.parametrize("order, measure", [
    ({"by": "direction", "angle": 90}, lambda p: p["y"]),
    ({"by": "radius", "reverse": True}, lambda p: -np.hypot(p["x"], p["y"])),
    ({"by": "brightness"}, lambda p: p["g"]),
    ({"mask": "b.png"}, lambda p: -p["y"]),
])
def test_particles_leave_in_their_order(morph, tmp_path, order, measure):
    if "mask" in order:
        order = {"mask": tmp_path / order["mask"]}
    preset = morph(hold=0, scatter=1, curl={"strength": 0}, wind=[0, 0, 1],
                   leave=order | {"stagger": 0.9, "ragged": 0})
    travelled = dump(preset, 1)["z"]
    assert np.corrcoef(measure(dump(preset, 0)), travelled)[0, 1] < -0.9


def test_burst_vortex_and_shrinking_in_flight(morph):
    still = {"hold": 0, "curl": {"strength": 0}, "leave": {"stagger": 0}}
    home = positions(morph(**still), 0)
    spun = morph(vortex=90, flight_size=0.5, flight_opacity=0.25, **still)
    before, after = (positions(spun, step) @ [1, 1j, 0] for step in (70, 80))
    assert np.abs(after) == pytest.approx(np.abs(home @ [1, 1j, 0]), abs=1e-4)
    assert np.degrees(np.angle(after / before)) == pytest.approx(15, abs=0.01)
    corner = dump(spun, 1.2)[0]
    assert (corner["size"], corner["a"]) == pytest.approx((0.5 / 48, 0.25), rel=1e-4)
    before, after = (positions(morph(burst=0.6, **still), step)[0] for step in (70, 80))
    assert after - before == pytest.approx(0.1 * home[0] / np.linalg.norm(home[0]), abs=1e-3)


def test_none_begins_and_ends_with_nothing_unless_there_is_no_gather(morph, tmp_path):
    preset = morph()
    preset["layers"] = [{"type": "morph", "pictures": ["none", tmp_path / "a.png", "none"]}]
    lit = render(preset, "0,45,165")[..., :3].any(axis=3).mean(axis=(1, 2))
    assert lit.tolist() == [0, 1, 0]
    preset["layers"] = [{"type": "morph", "pictures": [tmp_path / "a.png", "none"], "gather": 0}]
    assert 0.3 < render(preset, "100")[..., :3].any(axis=3).mean() < 1


@pytest.mark.parametrize("motion", ["smooth", "classic"])
def test_a_frame_alone_is_the_frame_in_any_sequence(morph, motion):
    preset = morph(motion=motion, hold=0.3, scatter=4.5, gather=1)
    preset |= {"fps": 7, "shutter": 180}
    preset["layers"].append({"type": "emitter", "speed": 0.3, "spread": 180, "size": 0.03})
    whole = render(preset, "0-42")
    assert len({frame.tobytes() for frame in whole}) == 43
    assert (render(preset, "37")[0] == whole[37]).all()
    order = [40, 3, 35, 34, 11]
    shuffled = render(preset, ",".join(map(str, order)))
    assert {frame.tobytes() for frame in shuffled} == {whole[n].tobytes() for n in order}
