"""The paths that only some devices take give the same pixels when llvmpipe is sent down them."""
import os
import re
import subprocess

import pytest

from clips import chart
from support import MOTES, ROOT, render

# Between them: every blend and shape, and more frames than there are buffers to read back.
SCENES = [pytest.param(name, marks=pytest.mark.slow) for name in (
    "children", "flats", "forces", "orders", "rounds", "sizes", "solids", "released/1/1080p")]
POOLED = re.compile(r"^#define POOLED 1", re.M)


def check(name):
    subprocess.run([ROOT / "tools/checksums", "check", name, "--device", "cpu"], check=True,
                   env=os.environ | {"MOTES": MOTES}, timeout=280)


@pytest.mark.parametrize("name", [
    "released/1/saved-fountain", *SCENES,
    *(pytest.param(name, marks=pytest.mark.slow) for name in ("links", "points", "volumes"))])
def test_the_shaders_of_a_gpu_give_the_same_checksums(witness, monkeypatch, name):
    """Without buffer textures, llvmpipe gets none of the code that is shaped for it."""
    monkeypatch.setenv("VENDOR", "NVIDIA Corporation")
    monkeypatch.setenv("MESA_EXTENSION_OVERRIDE", "-GL_OES_texture_buffer")
    check(name)
    asked = witness()
    assert POOLED.search(asked) and "#define SOFTWARE 1" not in asked


@pytest.mark.parametrize("keys", [
    {}, *(pytest.param(keys, marks=pytest.mark.slow)
          for keys in ({"shape": "square", "angle": 30}, {"blend": "volume"}))])
def test_specks_that_turn_out_large_are_drawn_once(witness, monkeypatch, keys):
    """A few come near the camera in the second frame, and are left to the full program."""
    layer = {"type": "emitter", "count": 40000, "start": 0, "life": 9, "size": 0.02,
             "position": ["-0.2..0.2", "-0.2..0.2", 0], "velocity": [0, 0, "0..1.5"],
             "opacity": 0.005} | keys
    preset = {"resolution": "128x72", "fps": 1, "duration": 3, "layers": [layer]}
    specks = render(preset, "0-", "--device", "cpu")
    drawing = [text for text in witness().split("#version") if "uint footprint_draw" in text]
    assert ["#define SPECKS 1" in text for text in drawing] == [True, False]

    monkeypatch.setenv("MESA_EXTENSION_OVERRIDE", "-GL_OES_texture_buffer")
    assert (render(preset, "0-", "--device", "cpu") == specks).all()
    assert "#define SPECKS 1" not in witness() and specks[1, ..., :3].any()


@pytest.mark.parametrize("name", SCENES)
def test_plain_read_back_gives_the_same_checksums(witness, monkeypatch, name):
    monkeypatch.setenv("MESA_EXTENSION_OVERRIDE", "-GL_EXT_buffer_storage")
    check(name)
    asked = witness()
    assert "mapped for a while" in asked and "mapped for good" not in asked


def test_plain_read_back_of_frames_that_rest_and_then_move(witness, monkeypatch, tmp_path):
    """A frame like the last is copied from a buffer that stays mapped, and drawn anew without."""
    preset = chart(tmp_path, duration=1, layers=[{"type": "emitter", "count": 50, "start": 0.5}])
    usual = render(preset, "0-", "--device", "cpu")
    asked = witness()
    assert "mapped for good" in asked and not POOLED.search(asked)
    assert (usual[0] == usual[10]).all() and (usual[0] != usual[-1]).any()

    monkeypatch.setenv("MESA_EXTENSION_OVERRIDE", "-GL_EXT_buffer_storage")
    assert (render(preset, "0-", "--device", "cpu") == usual).all()
    assert "mapped for good" not in witness()


@pytest.mark.slow
def test_a_far_seek_reaches_the_device_in_pieces(witness):
    """A watchdog times all that one flush sends. This is 200 million steps."""
    morph = {"type": "morph", "source": "builtin:scene-1", "scatter": 60, "curl": 0,
             "wind": [0.001, 0]}
    preset = {"resolution": "320x180", "layers": [morph]}
    render(preset, "0", "--device", "cpu")
    assert witness().count("\nflushed") == 1
    render(preset, "1800", "--device", "cpu")
    assert witness().count("\nflushed") >= 7
