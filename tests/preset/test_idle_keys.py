"""A key without effect gets a warning in version 1, and is an error in version 2."""
import copy
import json
import re

import pytest

from support import motes, render

EMITTER = {"type": "emitter", "count": 40, "life": 1, "birth": "box", "size": 0.1}
MORPH = {"type": "morph", "source": "builtin:scene-1", "hold": 0, "scatter": 0.4, "gather": 0.4}


def emitter(**keys):
    return {"layers": [EMITTER | keys]}


def morph(**keys):
    return {"layers": [{k: v for k, v in (MORPH | keys).items() if v is not None}]}


# A preset, and the path to its idle key.
IDLE = [
    (emitter(spin=90), "layers.0.spin"),
    (emitter(shape="square", angle=0, tumble=True), "layers.0.tumble"),
    (emitter(speed=0, spread=40), "layers.0.spread"),
    (emitter(drag=0, wind=[1, 0]), "layers.0.wind"),
    (emitter(drag=3), "layers.0.drag"),
    (emitter(orbit={"speed": 0, "falloff": 2}), "layers.0.orbit.falloff"),
    (emitter(trail={"length": 0, "fade": 0}), "layers.0.trail.fade"),
    (emitter(twinkle={"amount": 0, "rate": 2}), "layers.0.twinkle.rate"),
    (emitter(turbulence={"strength": 0, "size": 2}), "layers.0.turbulence.size"),
    (emitter(turbulence={"strength": 1, "octaves": 1, "roughness": 0.1}),
     "layers.0.turbulence.roughness"),
    (emitter(children=[{"speed": 0, "direction": [1, 0]}]), "layers.0.children.0.direction"),
    (emitter(sprite={"picture": "builtin:scene-1", "rows": 1, "rate": 9}), "layers.0.sprite.rate"),
    (emitter(prewarm=True) | {"loop": True}, "layers.0.prewarm"),
    (morph(burst=0, center=[0.3, 0]), "layers.0.center"),
    (morph(leave={"stagger": 0, "reverse": True}), "layers.0.leave.reverse"),
    (morph(land={"ragged": 1, "by": "radius"}), "layers.0.land.by"),
    (morph(scatter=0, leave="radius"), "layers.0.leave"),
    (morph(target="none", match="transport"), "layers.0.match"),
    (morph(motion="classic", curl={"roughness": 0.1}), "layers.0.curl.roughness"),
    (morph(source=None, pictures=[{"image": "builtin:scene-1", "gather": 1}, "none"]),
     "layers.0.gather"),
    (emitter() | {"bloom": {"strength": 0, "radius": 1}}, "bloom.radius"),
    (emitter() | {"bloom": {"strength": 1, "threshold": 0.1}}, "bloom.threshold"),
    (emitter() | {"camera": {"aperture": 0, "focus": 1}}, "camera.focus"),
    (emitter() | {"samples": 4}, "samples"),
    (emitter() | {"solid_blur": "smooth"}, "solid_blur"),
    (emitter() | {"stretch": "all"}, "stretch"),
    ({"background": {"color": "red", "gradient": ["blue", "white"]}}, "background.color"),
    (emitter() | {"background": {"color": "transparent", "light": "add"}}, "background.light"),
]
EACH = pytest.mark.parametrize("preset, path", IDLE, ids=[path for _, path in IDLE])


def check(preset, *arguments, status=0):
    return motes("check", "-", *arguments, input=json.dumps(preset), status=status).stderr


@EACH
def test_idle_key_is_a_warning_and_then_an_error(preset, path):
    message = rf'<stdin>:1:\d+: "{path.split(".")[-1]}" has no effect unless .*\n'
    assert re.fullmatch("Warning: " + message, check(preset))
    assert re.fullmatch(message, check(preset | {"version": 2}, status=2))


@pytest.mark.slow
@EACH
def test_idle_key_changes_no_pixel(preset, path):
    preset = copy.deepcopy(preset) | {"resolution": "32x18", "duration": 2}
    frames = render(preset, "8,17,40")
    assert frames[..., :3].any()
    assert (frames == render(preset, "8,17,40", "--set", f"{path}=null")).all()


def test_only_the_file_itself_can_be_at_fault():
    lens = {"version": 2, "camera": {"aperture": 0.1, "focus": 1}} | emitter(speed=1, spread=9)
    assert check(lens, "--set", "camera.aperture=0") == ""
    assert check(lens | {"vars": {"v": 0}} | emitter(speed="${v}", spread=9)) == ""
    assert 'Warning: --set layers.0.spin: "spin" has no' in check(lens, "--set", "layers.0.spin=9")
    shared = "{version: 2, layers: [&a {type: emitter, speed: 1, spread: 9}, {<<: *a, speed: 0}]}"
    assert motes("check", "-", input=shared).stderr == ""


def test_no_built_in_has_an_idle_key():
    names = [line.split()[0] for line in motes("presets").stdout.splitlines() if line.strip()]
    assert "no effect" not in motes("check", *names).stderr
