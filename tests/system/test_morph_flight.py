"""A morph's grains, and its curves over a flight."""
import json

import numpy as np
import pytest
from PIL import Image

from particles import colors, linear, places
from support import dump, motes, render

FLIGHT = {"grains": 9, "diffusion": "0..0.05", "flight_color": ["#ff8000", "#0040ff80"],
          "flight_glow": [3, 0.5, 1], "flight_size": ["0.5..2", 0.5],
          "flight_opacity": {"pick": [0.3, 0.9]}, "leave": {"fray": 0, "detail": 8}}
SWEEP = {"by": "direction", "stagger": 0.5, "ragged": 0}
STRAIGHT = {"hold": 0, "scatter": 1, "gather": 1, "curl": {"strength": 0}, "wind": [0, 0, 0.5],
            "leave": {"stagger": 0}, "land": {"stagger": 0}}


@pytest.fixture
def morph(tmp_path):
    """Makes a preset that goes through noise, a ramp with holes, and none."""
    noise = np.random.default_rng(3).integers(0, 256, (32, 32, 4), np.uint8)
    Image.fromarray(noise[..., :3]).save(tmp_path / "a.png")
    rows, columns = np.indices((32, 32)) * 7
    Image.fromarray(np.dstack([rows, columns, rows, noise[..., 3] & 0xc0]).astype(np.uint8)).save(
        tmp_path / "b.png")
    Image.new("RGB", (32, 32)).save(tmp_path / "black.png")

    def make(*names, **keys):
        pictures = [name if name == "none" else tmp_path / f"{name}.png" for name in names]
        return {"resolution": "32x32", "layers": [{"type": "morph", "pictures": pictures} | keys]}
    return make


def test_pictures_at_rest_are_exact_with_every_key_and_no_hold_begins_or_ends_with_a_jump(morph):
    timing = {"hold": 0.5, "scatter": 1, "gather": 1}
    preset = morph("none", "a", "b", "none", **timing, **FLIGHT) | {"shutter": 180}
    frames = render(preset, "0-185").astype(int)
    plain = render(morph("none", "a", "b", "none", **timing), "35,110")
    assert (frames[35] == plain[0]).all() and (frames[110] == plain[1]).all()
    assert (frames[35] == np.asarray(Image.open(preset["layers"][0]["pictures"][1])
                                     .convert("RGBA"))).all()
    changes = np.abs(np.diff(frames, axis=0)).mean(axis=(1, 2, 3))
    assert changes.max() > 3
    for joint in 1, 30, 45, 105, 120, 180:
        assert changes[joint - 1:joint + 1].max() < 0.1


def test_cells_that_the_front_has_not_reached_are_exact(morph):
    preset = morph("a", "none", hold=0, scatter=2, wind=[-1, 0], curl=0.05, **FLIGHT | {
        "leave": {"by": "direction", "stagger": 0.9, "ragged": 0}})
    rest, half = render(preset, "0,27")
    assert (half[:, 18:] == rest[:, 18:]).all() and (half[:, :12] != rest[:, :12]).mean() > 0.6


def test_grains_tile_their_cells_at_rest(morph):
    cells, grains = (dump(morph("a", grains=count), 0) for count in (1, 9))
    assert (grains["id"] == np.arange(9 * 32 * 32)).all()
    assert grains["size"] == pytest.approx(1 / 96, rel=1e-5)
    offsets = (places(grains).reshape(-1, 9, 3) - places(cells)[:, None]) * 96
    assert np.abs(offsets - [[x, -y, 0] for y in (-1, 0, 1) for x in (-1, 0, 1)]).max() < 1e-3
    assert (colors(grains).reshape(-1, 9, 3) == colors(cells)[:, None]).all()


def test_grains_follow_the_flow_that_finer_cells_do(morph):
    keys = {"hold": 0, "leave": {"by": "radius", "ragged": 0}}
    fine = places(dump(morph("a", "none", grid=128, **keys), 1)).reshape(64, 2, 64, 2, 3)
    grains = places(dump(morph("a", "none", grid=64, grains=4, **keys), 1)).reshape(64, 64, 4, 3)
    assert np.abs(fine[..., 2]).mean() > 0.02
    apart = np.linalg.norm(grains.mean(axis=2) - fine.mean(axis=(1, 3)), axis=-1)
    assert apart.mean() < 0.25 / 64


def test_a_moving_sheet_of_grains_keeps_its_light(morph):
    preset = morph("a", "a", blend="add", scale=0.5, grains=16, **STRAIGHT | {"wind": [0.2, 0.1]})
    rest, moving = linear(render(preset | {"shutter": 360}, "0,30")[..., :3])
    assert np.abs(moving - rest).mean() > 0.03
    assert moving.sum() == pytest.approx(rest.sum(), rel=0.01)


@pytest.mark.parametrize("grains", [1, 4])
def test_curves_run_over_the_flight_and_a_black_picture_glows(morph, grains):
    preset = morph("black", "black", grains=grains, flight_color=["#ff000080", "#0000ff80"],
                   flight_glow=[0, 4], flight_size=[1, 3], flight_opacity=[1, 0], **STRAIGHT)
    flying = dump(preset, 1.5)
    tint = linear([255 * 0.25, 0, 255 * 0.75])
    assert np.abs(colors(flying) - tint * (128 / 255 + 3)).max() < 1e-3
    assert flying["size"] == pytest.approx(2.5 / 32 / grains ** 0.5, rel=1e-4)
    assert flying["a"] == pytest.approx(0.25, rel=1e-4)


def test_a_flight_from_none_starts_at_the_birth(morph):
    preset = morph("none", "black", flight_color="white", flight_glow=[0, 4], **STRAIGHT)
    assert dump(preset, 0.25)["r"] == pytest.approx(2, rel=1e-4)


def test_even_flights_to_none_last_the_gather_and_mirror_those_from_it(morph):
    keys = STRAIGHT | {"flight_even": True, "flight_mirror": True, "flight_color": "white",
                       "flight_glow": [0, 4], "leave": SWEEP, "land": SWEEP, "grid": 8}
    x = dump(morph("black", grid=8), 0)["x"] + 0.5
    going = dump(morph("black", "none", **keys), 0.75)
    assert going["r"] == pytest.approx(1 + 4 * (0.75 - 0.5 * x), abs=2e-3)
    coming = dump(morph("none", "black", **keys), 0.5)[2:8]
    assert coming["r"] == pytest.approx(1 + 4 * x[2:8], abs=2e-3)


@pytest.mark.parametrize("blend", ["mix", "solid"])
def test_a_glow_needs_no_light(morph, blend):
    preset = morph("a", "a", blend=blend, light={"color": "black", "ambient": "black"},
                   flight_color="#00ff0000", flight_glow=0.5, **STRAIGHT)
    rest, flying = render(preset, "0,30")[:, 16, 16, :3]
    assert not rest.any() and flying[1] > 150 and not flying[[0, 2]].any()


def test_classic_cubes_jitter_off_their_rows_and_still_land(morph):
    preset = morph("a", "a", motion="classic", hold=0, curl=0, jitter=1)
    home, off, landed = (places(dump(preset, time)) * 32 for time in (0, 1, 3))
    assert (landed == home).all() and np.abs(off - home).max() <= 0.5001
    assert (off - home).std(axis=0) == pytest.approx(12 ** -0.5, rel=0.1)


def test_each_grain_draws_its_own_size_and_way(morph):
    keys = STRAIGHT | {"grains": 16, "flight_size": "1..2"}
    still = dump(morph("a", "a", **keys), 1)
    sizes = still["size"].reshape(-1, 16) * 128
    assert 1 <= sizes.min() < 1.01 and 1.99 < sizes.max() <= 2 and sizes.std(axis=1).mean() > 0.25
    strayed = places(dump(morph("a", "a", diffusion={"pick": [0, 0, 0, 1]}, **keys), 1))
    assert (np.abs(strayed - places(still)).max(axis=1) > 0).mean() == pytest.approx(0.25, abs=0.03)


def test_a_front_without_fray_is_one_line(morph):
    def crossings(fray):
        leave = {"by": "direction", "stagger": 0.9, "ragged": 0.3, "detail": 0.5, "fray": fray}
        left = dump(morph("a", "none", **STRAIGHT | {"leave": leave}), 0.45)["z"] > 0
        return np.diff(left.reshape(32, 32), axis=1).sum(axis=1)
    assert (crossings(0) == 1).all() and crossings(1).mean() > 3


@pytest.mark.parametrize("keys", [{}, {"flight_even": True}, {"blend": "solid", "shape": "disc"}])
def test_grains_are_the_same_in_any_order_and_any_blocks(morph, keys):
    preset = morph("none", "a", "b", "none", hold=0.2, scatter=1.5, gather=0.6, **FLIGHT, **keys)
    preset |= {"fps": 7, "shutter": 180, "samples": 2}
    whole = render(preset, "0-37")
    assert len({frame.tobytes() for frame in whole}) >= 30
    order = [36, 3, 21, 20, 11, 33, 4, 19]
    shuffled = render(preset, ",".join(map(str, order)), "--block-limit", 65536)
    assert {frame.tobytes() for frame in shuffled} == {whole[n].tobytes() for n in order}


def test_a_draft_has_fewer_grains(morph):
    draft = render(morph("a", "b", grains=64), "60", "--draft")
    assert (draft == render(morph("a", "b", grains=4), "60")).all()


@pytest.mark.parametrize("keys, flags, message", [
    ({"grains": 10}, [], "square number, such as 9 or 16"),
    ({"grains": 4, "motion": "classic"}, [], '"grains" has no effect'),
    ({"flight_glow": {"0": 1, "2": 0}}, [], "from 0 to 1"),
    ({"grains": 4, "blend": "add"}, ["--pipeline", "raster"], '"grains"'),
])
def test_what_cannot_work_is_refused_by_name(morph, keys, flags, message):
    result = motes("render", "-", "-o", "-", "--frames", 0, *flags, status=2,
                   input=json.dumps(morph("a", **keys), default=str))
    assert message in result.stderr
