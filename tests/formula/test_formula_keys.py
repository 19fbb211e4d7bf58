"""When each key reads its formula, and what the formula sees there."""
import json
import os
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from particles import colors, emitter, linear, live, places
from support import ROOT, dump, motes, render

FOREVER = {"life": "forever"}


def test_birth_keys_see_the_birth_and_look_keys_the_frame():
    scene = emitter(count=8, start="0..2", life=5, delay=0.5, position="= vec(time, u, life)",
                    velocity="= vec(0, 0, home.y)", size="= time + age / 10",
                    opacity="= progress", color="= rgb(index / 8, p.x / 2, 1)",
                    offset=[0, "= time * count"])
    records, born = live(scene, 3.5), np.arange(8) / 4
    age, u = 3 - born, np.arange(8) / 8
    assert places(records).T == pytest.approx(np.array([born, u + 24, 5 + u * age]), abs=1e-5)
    assert records["size"] == pytest.approx(3 + age / 10, abs=1e-5)
    assert records["a"] == pytest.approx(age / 5, abs=1e-5)
    assert colors(records).T == pytest.approx(
        linear(255 * np.array([u, born / 2, u ** 0])), abs=1e-5)


@pytest.mark.parametrize("scene, keys", [
    ({}, {"start": "-1..1", "life": "3..4"}), ({"loop": True, "duration": 9}, {"life": 4}),
    ({}, {"start": [3597.1, 3598.3], "life": 4})])
def test_a_birth_has_the_same_time_in_every_frame(scene, keys):
    preset = emitter(scene, count=200, position="= vec(time, random(time), random(1))", **keys)
    first, second = ({row[2]: tuple(row) for row in places(live(preset, time))}
                     for time in (3600, 3600.37))
    both = first.keys() & second.keys()
    assert len(both) > 100 and all(first[key] == second[key] for key in both)


def test_a_restated_key_moves_particles_as_the_key_does():
    keys = {"count": 50, "life": 2, "speed": 1, "spread": 30, "drag": 2, "acceleration": [0, -1],
            "orbit": 90, "birth": {"shape": "box", "size": [1, 2, 3], "rotation": [0, 0, 40]}}
    same = "= {} + 0 * u".format
    restated = keys | {"life": same(2), "speed": same(1), "spread": same(30), "drag": same(2),
                       "acceleration": same("vec(0, -1)"), "orbit": same(90),
                       "birth": {"shape": "box", "size": same("vec(1, 2, 3)"),
                                 "rotation": [0, 0, same(40)]}}
    assert places(live(emitter(**restated), 2.5)) == pytest.approx(
        places(live(emitter(**keys), 2.5)), abs=1e-5)


def test_results_are_held_in_range_and_constants_go_anywhere():
    scene = emitter({"let": {"n": "= 2 * half", "half": 2.5, "tint": "red", "at": [1, "= n"]},
                     "duration": "= n / 2"}, count="= n", life="= 1 + u", start="= -n / 10",
                    position={0: "= at", 9: "= at"}, size="= (u - 0.5) * 1e9", opacity="= 7 * u",
                    color="= mix(tint, #00f, 1 + u)", size_over_life=["= n / 5", 1])
    records = live(scene, 0)
    assert np.all(places(records) == [1, 5, 0]) and np.allclose(colors(records), [0, 0, 1])
    assert list(records["size"]) == [0, 0, 0, 1000, 1000] and list(records["a"]) == [0, 1, 1, 1, 1]


def test_a_life_that_is_a_formula():
    scene = emitter(count=10, start=0, repeat=False, life="= 1 + index", size="= life")
    assert live(scene, 4.5)["size"] == pytest.approx(np.arange(5, 11))


def test_lets_are_scoped():
    child = {"name": "c", "count": 1, "on": "path", "life": 9, "let": {"b": 30},
             "position": "= vec(a, b, c)"}
    scene = emitter({"let": {"a": 1, "b": 2, "c": "= b"}}, count=1, let={"a": 10}, **FOREVER,
                    children=[child], size="= a + b")
    scene["layers"].append({"type": "emitter", "count": 1, "size": "= a"})
    records = dump(scene, 1)
    assert list(records["size"][[0, 2]]) == [12, 1] and list(places(records)[1]) == [10, 30, 2]


def test_forever():
    scene = emitter({"duration": 4}, count=3, velocity=[1, 0], size="= progress", **FOREVER)
    for time, progress in (0, 0), (1, 0.25), (5000, 1):
        records = live(scene, time)
        assert records["x"] == pytest.approx([time] * 3) and len(records) == 3
        assert records["size"] == pytest.approx([progress] * 3)


def test_emission_thins_births():
    def births(emission):
        return live(emitter(count=4000, start="0..4", life=9, emission=emission,
                            position={0: [0, 0], 4: [4, 0]}), 4)["x"]
    assert len(births(0.25)) == pytest.approx(1000, abs=100)
    window = births("= time >= 1 and time < 2.5")
    assert np.array_equal(window.round(3), np.arange(1000, 2500) / 1000)
    assert np.histogram(births({0: 0, 4: 1}), 2, (0, 4))[0] == pytest.approx([500, 1500], abs=100)
    child = {"name": "c", "count": 10, "life": 5, "emission": "= index < 3"}
    scene = emitter(count=4, start=0, life=1, repeat=False, emission="= index != 1",
                    children=[child])
    assert len(live(scene, 2, "c")) == 9


def test_children_start_where_their_parent_is_drawn():
    child = {"name": "c", "count": 4, "on": "path", "life": 9, "inherit_color": True,
             "inherit_velocity": 1, "position": "= vec(0, 0, time)"}
    scene = emitter(count=1, start=0, life=2, repeat=False, offset="= vec(3 * time, 1)",
                    color="= rgb(progress, 1, 1)", children=[child])
    records, born = live(scene, 3, "c"), np.arange(4) / 2
    assert places(records).T == pytest.approx(np.array([[9] * 4, [1] * 4, [3] * 4]), abs=2e-3)
    assert records["r"] == pytest.approx(linear(255 * born / 2), abs=1e-5)


def test_flow():
    """A circling flow keeps its radius, and a flow of time is its integral."""
    scene = emitter(count=5, start=0, life=20, position="= vec(0.1 + u, 0)",
                    flow="= vec(-p.y * pi, p.x * pi, 2 * time + home.x)")
    radius = 0.1 + np.arange(5) / 5
    assert places(live(scene, 4.5)).T == pytest.approx(
        np.array([0 * radius, radius, 4.5 ** 2 + 4.5 * radius]), abs=0.01)


@pytest.mark.slow
def test_a_stepped_formula_is_the_same_in_any_order():
    child = {"count": 2, "life": 0.5, "flow": "= curl(p * 9, time)", "emission": "= time % 0.5 * 2"}
    scene = emitter({"fps": 7, "shutter": 180}, count=60, life="= 0.5 + random(1)", size=0.05,
                    position="= (random(vec(time, 2)) - 0.5) * 0.8", children=[child],
                    flow="= curl(p.xy * 20, time * 3) * age", emission="= random(time) + 0.3")
    in_turn = render(scene, "0-16")
    assert in_turn[16, ..., :3].any() and np.array_equal(in_turn[16], render(scene, "16")[0])


STREAK = {"count": 1, "size": 0.06, "blend": "mix", **FOREVER}


@pytest.mark.parametrize("more", [
    {}, pytest.param({"trail": {"length": 0.4, "segments": 4}}, marks=pytest.mark.slow)])
def test_blur_and_trails_follow_an_offset(more):
    def frame(**keys):
        scene = emitter({"fps": 4, "shutter": 270}, position=[-0.5, 0], **STREAK, **more, **keys)
        return render(scene, "3")[0].astype(int)
    flown = frame(velocity=[1, 0.25])
    assert np.count_nonzero(flown[..., 0].any(axis=0)) >= 8
    for offset in "= vec(1, 0.25) * time", "= vec(1, 0.25) * age", {0: [0, 0], 4: [4, 1]}:
        assert np.abs(frame(offset=offset) - flown).max() <= 1


def test_a_morph_knows_its_cells(tmp_path):
    pixels = np.array([[[255, 0, 0], [0, 128, 0]], [[0, 0, 64], [9, 9, 9]]], np.uint8)
    Image.fromarray(pixels).save(tmp_path / "a.png")
    layer = {"type": "morph", "source": tmp_path / "a.png", "grid": "source"}
    plain, formed = (dump({"resolution": "8x8", "layers": [layer | keys]}, 0.5) for keys in [
        {}, {"offset": "= vec(home.xy * time, picture.g + picture.b)", "opacity": "= u"}])
    assert places(formed)[:, :2] == pytest.approx(1.5 * places(plain)[:, :2])
    assert linear(255 * formed["z"][:3]) == pytest.approx((plain["g"] + plain["b"])[:3], abs=2e-3)
    assert formed["a"] == pytest.approx(plain["id"] / 4)


@pytest.mark.slow
@pytest.mark.parametrize("grains", [1, 4])
def test_a_morph_flies_by_formulas(grains, tmp_path):
    Image.new("RGB", (3, 2), "white").save(tmp_path / "a.png")
    layer = {"type": "morph", "source": tmp_path / "a.png", "grid": "source", "grains": grains}
    plain, formed = (dump({"resolution": "9x6", "layers": [layer | keys]}, 2.4) for keys in [
        {"diffusion": 0.5, "flight_size": 3},
        {"diffusion": "= 0.5 + 0 * u", "flight_size": "= count / 2", "opacity": "= u"}])
    assert places(formed) == pytest.approx(places(plain))
    assert formed["size"] == pytest.approx(plain["size"])
    assert formed["a"].max() == pytest.approx(5 / 6)


@pytest.mark.slow
@pytest.mark.parametrize("keys", [{"intensity": "= 1 - time / 2"}, {"opacity": "= 1 - u * time"},
                                  {"offset": "= vec(time / 4, 0)"}])
def test_a_picture_at_rest_is_not_copied_while_a_formula_moves(keys, tmp_path):
    Image.new("RGB", (4, 4), "white").save(tmp_path / "a.png")
    layer = {"type": "morph", "source": tmp_path / "a.png", "hold": 5, **keys}
    frames = render({"resolution": "16x16", "fps": 2, "layers": [layer]}, "0-2")
    assert len({frame.tobytes() for frame in frames}) == 3


def test_the_raster_pipeline_draws_formulas_but_knows_no_home():
    scene = emitter(count=1, size=0.2, offset="= vec(time + u, 0) * 0.5", **FOREVER)
    lit = render(scene, "30", "--pipeline", "raster")[0, ..., 0].any(axis=0)
    assert np.flatnonzero(lit).mean() == pytest.approx(49.5, abs=1)
    scene["layers"] = [{"type": "morph", "source": "builtin:logo", "blend": "add",
                        "offset": "= home"}]
    assert '"home"' in motes("render", "-", "-o", "-", "--pipeline", "raster", status=2,
                             input=json.dumps(scene)).stderr


def test_a_loop_with_phase():
    scene = emitter({"loop": True, "duration": 1.05, "fps": 10, "shutter": 180}, **STREAK,
                    offset="= vec(sin(tau * phase), cos(tau * phase)) * 0.3")
    assert live(scene, 0.275)["x"] == pytest.approx([0.3])
    first, middle, again = render(scene, "0,5,10")[:, ..., 0].astype(int)
    assert first.sum() == pytest.approx(middle.sum(), rel=0.15) and np.any(first != again)


@pytest.mark.parametrize("scene, keys, warning", [
    ({}, {"size": "= 0.1 * time"}, "size: this formula breaks the loop, jumping from 0.5"),
    ({}, {"offset": "= noise(p, time)"}, "offset: this formula breaks"),
    ({}, {"opacity": "= progress", **FOREVER}, "opacity: this formula breaks"),
    ({}, {"speed": 1, **FOREVER}, '"speed" breaks the loop'),
    ({"exposure": "= sin(time)"}, {}, "exposure: this formula breaks"),
    ({"camera": {"orbit": "= 360 * phase"}}, {"opacity": "= progress * fract(u + phase)"}, None),
    ({}, {"offset": "= noise(p, phase, 1) + wiggle(1, 1)", "orbit": 72, **FOREVER}, None),
])
def test_a_broken_loop_is_told(scene, keys, warning):
    printed = motes("check", "-", input=json.dumps(emitter({"loop": True} | scene, **keys))).stderr
    assert warning in printed if warning else "breaks" not in printed


def test_sound_is_heard_alike_everywhere(tmp_path):
    """On the CPU, from the frame's spectrum, and from the table at each birth."""
    track = tmp_path / "sweep.wav"
    subprocess.run(["ffmpeg", "-v", "error", "-f", "lavfi", "-i",
                    "aevalsrc='sin(2*PI*100*8^t)*(0.5+0.4*sin(9*t))':d=2", track], check=True)
    heard = "= vec(smooth(level, 0, 0.2), total(band(300, 3000)), smooth(spectrum({}), 0, 0.3))"
    layers = [{"count": 1, "transform": {"position": heard.format(n / 8)}, **FOREVER}
              for n in range(8)]
    layers += [{"count": 8, "offset": heard.format("u"), "delay": 0.25, **FOREVER},
               {"count": 8, "position": heard.format("u"), "delay": 0.25, "start": 0.76}]
    layers = [{"type": "emitter", **keys} for keys in layers]
    records = dump({"audio": track, "layers": layers}, 1.01)
    shared, by_row, by_table = places(records).reshape(3, 8, 3)
    assert np.all(shared.max(axis=0) > 0.05) and np.ptp(shared[:, 2]) > 0.05
    assert by_row == pytest.approx(shared, abs=1e-4) and by_table == pytest.approx(shared, abs=1e-4)


def shaders_for(preset, folder, *arguments):
    """The texts that Mesa is given for the preset's first frame."""
    folder.mkdir()
    motes("render", "-", "--frames", 0, "-o", folder / "x.sums", "--device", "cpu", *arguments,
          input=json.dumps(preset), env=os.environ | {"MESA_SHADER_DUMP_PATH": str(folder)})
    return {path.read_text() for path in folder.glob("*.glsl")}


EVERYTHING = emitter(
    {"shutter": 180, "vars": {"a": 1, "b": 2}}, count=9, life="= 1 + u * ${b}",
    position="= vec(level, spectrum(u), gauss(1)) ^ ${a}", color="= hsv(u / ${b}, 1, spectrum(u))",
    offset="= curl(p * 2, time * ${a}) * atan(age, ${b}) + noise(p) % 3")


@pytest.mark.slow
def test_a_changed_constant_needs_no_new_shader(tmp_path):
    first = shaders_for(EVERYTHING, tmp_path / "first")
    assert any("formula_curl(t" in text for text in first)
    assert first == shaders_for(EVERYTHING, tmp_path / "second", "--var", "a=0", "--var", "b=3.5")


def test_generated_code_keeps_the_rules_of_exact_arithmetic(tmp_path):
    sys.path.insert(0, str(ROOT / "tools" / "shaders"))
    from rules import blank, text_faults, tree_faults
    from tree import parse_tree
    text, = (text for text in shaders_for(EVERYTHING, tmp_path / "a") if "formula_curl(t" in text)
    compiled = subprocess.run(["glslangValidator", "--stdin", "-S", "comp", "-i"], input=text,
                              capture_output=True, text=True, check=True).stdout
    assert "formula_curl" in compiled and not list(tree_faults(parse_tree(compiled)))
    generated = text[text.index("vec4 formula_1("):text.index("#define FORMED")]
    assert not list(text_faults(blank(r"//[^\n]*", generated), set()))
