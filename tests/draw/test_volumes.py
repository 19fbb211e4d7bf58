"""Volumes and their light, against the laws that they stand for."""
import json

import numpy as np
import pytest
from scipy.ndimage import uniform_filter

from lighting import linear
from particles import live
from sorting import decibels, sorted_frame, two_inks
from support import motes, render

SIDE = 96
FAR = {"fov": 1}  # nearly parallel rays


def medium(**keys):
    return {"type": "emitter", "blend": "volume", "start": 0, "life": 100, "count": 100000} | keys


def ball(size, extinction, **keys):
    return medium(birth={"shape": "sphere", "size": size},
                  density=extinction * np.pi * size ** 3 / 6) | keys


def scene(*layers, side=SIDE, **keys):
    return {"version": 2, "resolution": f"{side}x{side}", "dither": False, "camera": FAR,
            "background": "transparent", "layers": list(layers)} | keys


def light_of(frames):
    """Linear and premultiplied."""
    return linear(frames[..., :3]) * frames[..., 3:] / 255


@pytest.mark.parametrize("count, thickness", [(3000, 0.2), (3000, 0), (300000, 0.2)])
@pytest.mark.parametrize("depth", [0.3, 1, 3])
def test_a_slab_follows_beer_and_lambert_at_any_count(count, thickness, depth):
    slab = medium(count=count, density=depth * 1.44,
                  birth={"shape": "box", "size": [1.2, 1.2, thickness]})
    coverage = render(scene(slab))[0, ..., 3].mean() / 255
    assert coverage == pytest.approx(1 - np.exp(-depth), abs=0.02)


@pytest.mark.parametrize("shape, area", [("disc", np.pi / 4), ("square", 1)])
def test_a_density_is_the_summed_area(shape, area):
    sizes = live(scene(medium(name="e", count=500, density=3, shape=shape)), 0)["size"]
    assert (sizes ** 2).sum() * area == pytest.approx(3, rel=1e-4)


def marched(radius, extinction, toward, albedo, scatter, g):
    """A lit ball, by steps along each pixel's ray."""
    line = (np.arange(SIDE) + 0.5) / SIDE - 0.5
    y, x, z = np.meshgrid(-line, line, np.linspace(radius, -radius, 200), indexing="ij")
    points, toward = np.stack([x, y, z], -1), np.array(toward) / np.linalg.norm(toward)
    room = radius ** 2 - (points ** 2).sum(-1)
    along = points @ toward
    depth = (extinction * (np.sqrt((along ** 2 + room).clip(0)) - along).clip(0))[..., None]
    phase = (1 - g * g) / (1 + g * g + 2 * g * toward[2]) ** 1.5
    once, twice, thrice = (np.exp(-depth / 4 ** k) for k in range(3))
    kept = scatter * albedo
    deeper = (twice - once) * (1 + phase) / 2 + kept * (thrice - twice)
    lit = albedo * (once * phase + kept * deeper)
    step = (room > 0) * extinction * 2 * radius / 199
    return (lit * (np.exp(step - step.cumsum(-1)) * -np.expm1(-step))[..., None]).sum(2)


@pytest.mark.slow
@pytest.mark.parametrize("toward, scatter, g", [([-0.6, 0.7, 0.4], 0, 0), ([1, 0, 0], 0.8, 0),
                                                ([0.5, 0, -0.8], 0.5, 0.4)])
def test_a_lit_ball_agrees_with_a_ray_march(toward, scatter, g):
    preset = scene(ball(0.8, 5, count=300000, color="#c08040", anisotropy=g),
                   lights=[{"direction": toward, "intensity": 0.7}],
                   volume={"scatter": scatter, "detail": 2}, side=3 * SIDE)
    expected = 0.7 * marched(0.4, 5, toward, linear(np.array([192, 128, 64])), scatter, g)
    shown = light_of(render(preset)[0]).reshape(SIDE, 3, SIDE, 3, 3).mean((1, 3))
    error = uniform_filter(shown - expected, (5, 5, 1))
    assert expected.max() > 0.25 and np.sqrt((error ** 2).mean()) < 0.025 * expected.max()


def test_unshadowed_it_shows_its_colour_and_ambient_light_dims_inside():
    def shown(shadow, **keys):
        preset = scene(ball(0.6, 30, count=30000, color="#c08040", shadow=shadow), **keys)
        return render(preset)[0, 44:52, 44:52, :3].mean((0, 1))
    assert shown(0, lights=[{"direction": [0, 1, -1]}]) == pytest.approx([192, 128, 64], abs=1)
    ambient = {"lights": [{"intensity": 0}], "ambient": "white"}
    assert shown(0, **ambient) == pytest.approx([192, 128, 64], abs=1)
    dimmed = shown(3, **ambient) / [192, 128, 64]
    assert 0.3 < dimmed[2] < dimmed[0] < 0.9


@pytest.mark.parametrize("caster", [
    ball(0.2, 1e3, count=3000), medium(count=1, size=0.2, shadow=9, blend="solid", light=True),
    # Beyond the lit box, and so dense that its sums overflow.
    ball(0.2, 0, count=3000, density=30, shadow=100, position=[0, 3])])
def test_what_is_lit_casts_a_shadow_on_what_is_lit(caster):
    caster = {"position": [0, 0.3]} | caster
    floor = medium(count=20000, size=0.02, position=[0, -0.3], blend="mix", light=True, shadow=0,
                   birth={"shape": "box", "size": [1, 0.1, 0]})
    preset = scene(floor, caster, lights=[{"direction": [0, 1, 0]}], volume={"scatter": 0})
    row = render(preset)[0, 77]
    assert row[44:52, 0].max() < 20 and row[:20, 0].min() > 250 and row[-20:, 0].min() > 250


@pytest.mark.parametrize("count, height, least", [
    (100000, 180, 26), pytest.param(1500000, 1080, 32, marks=pytest.mark.slow)])
def test_two_inks_mingle_as_if_sorted_in_either_order(tmp_path, count, height, least):
    preset = two_inks(count, height)
    frame = render(preset)[0]
    assert decibels(frame, sorted_frame(preset, tmp_path)) > least
    assert (render(preset | {"layers": preset["layers"][::-1]})[0] == frame).all()


LIT = {"lights": [{"direction": [-0.6, 0.7, 0.4]}], "ambient": "#404040"}


@pytest.mark.slow
@pytest.mark.parametrize("keys", [
    {"camera": {"orbit": {0: 0, 1: 6}}},
    {"lights": [{"direction": {0: [-0.1, 1, 0], 1: [0.1, 1, 0]}}]}])
def test_a_slow_camera_or_light_changes_a_still_cloud_smoothly(keys):
    frames = light_of(render(scene(ball(0.6, 12), **LIT | keys), "0-7"))
    frames = uniform_filter(frames, (1, 5, 5, 1))
    assert abs(frames[-1] - frames[0]).max() > 0.01
    assert abs(np.diff(frames, 2, axis=0)).max() < 0.012


def test_a_stray_particle_changes_nothing_else():
    cloud = ball(0.5, 12, count=20000)
    stray = medium(count=1, density=1e-4, position=[40, -30, -20])
    assert (render(scene(cloud, stray, **LIT)) == render(scene(cloud, **LIT))).all()


@pytest.mark.slow
def test_the_count_changes_only_the_grain_and_a_draft_lowers_it():
    def shown(count, *arguments):
        return light_of(render(scene(ball(0.7, 8, count=count), **LIT), "0", *arguments)[0])
    fine = shown(1000000)
    for coarse in shown(20000), shown(2000000000, "--draft"):
        assert np.sqrt((uniform_filter(coarse - fine, (12, 12, 1)) ** 2).mean()) < 0.015


def test_lone_specks_become_a_haze_with_the_same_coverage_in_any_bands():
    veil = medium(count=6000, density=0.1, birth={"shape": "box", "size": [0.8, 0.8, 0]})
    preset = scene(veil, side=200)
    frame = render(preset)[0]
    inside = frame[40:160, 40:160, 3] / 255
    assert inside.mean() == pytest.approx(1 - np.exp(-0.1 / 0.64), abs=0.01)
    dots = render(scene(veil, side=199))[0, 40:160, 40:160, 3] / 255  # too small a frame for a haze
    assert inside.std() < 0.2 * dots.std()
    assert (render(preset, "0", "--block-limit", 400000)[0] == frame).all()


def test_grids_in_pieces_and_frames_in_any_order_give_the_same_pixels():
    moving = {"count": 3000, "velocity": [0.3, 0]}
    sparks = medium(count=50, size=0.03, blend="add", light=True, birth="sphere")
    preset = scene(ball(0.4, 20, **moving), sparks, ball(0.4, 20, color="red", count=3000), **LIT)
    run = render(preset, "0,20,21")
    assert (run[0] != run[1]).any()
    assert (render(preset, "21,0", "--block-limit", 65536) == run[[2, 0]]).all()


@pytest.mark.parametrize("keys", [{"blend": "volume"}, {"light": True}])
def test_a_lit_picture_at_rest_is_the_picture(keys):
    morph = {"type": "morph", "source": "builtin:logo", "scale": 0.8}
    plain = render(scene(morph, camera={}), "0,75")
    lit = render(scene(morph | keys, camera={}, **LIT), "0,75")
    opaque = plain[0, ..., 3] == 255
    assert opaque.any() and (lit[0][opaque] == plain[0][opaque]).all()
    assert abs(light_of(lit[0]) - light_of(plain[0])).max() < 0.005
    assert abs(light_of(lit[1]) - light_of(plain[1])).max() > 0.1


def check(preset, *arguments, status=0):
    return motes("check", "-", *arguments, input=json.dumps(preset), status=status)


def test_presets_that_are_lit_differently_have_different_digests():
    dust = medium(blend="mix")
    presets = [scene(medium(), dust | light, **LIT | more) for light, more in [
        ({}, {}), ({"light": True}, {}), ({"light": {}}, {}), ({}, {"lights": [{}]}),
        ({}, {"lights": [{}, {}]})]]
    assert len({check(preset).stdout for preset in presets}) == len(presets)


def test_a_size_that_is_set_replaces_a_density_and_a_light_can_be_set():
    preset = scene(medium(name="e", density=2), **LIT)
    changed = scene(medium(name="e", size=0.01),
                    **LIT | {"lights": [LIT["lights"][0], {"color": "red"}]})
    settings = ["--set", "e.size=0.01", "--set", "lights.1.color=red"]
    assert check(preset, *settings).stdout == check(changed).stdout


@pytest.mark.parametrize("preset, words", [
    (scene(medium(), lights=[{}] * 5), "at most 4"),
    (scene(medium(size=1, density=1)), 'give "size" or "density", not both'),
    (scene(medium(shadow=2)), '"shadow" has no effect'),
    (scene(medium(blend="add"), lights=[{}]), '"lights" has no effect')])
def test_mistakes_are_named(preset, words):
    assert words in check(preset, status=2).stderr
