"""The stored checksums hold on the software renderer, and the tool that checks them can fail."""
import hashlib
import json
import os
import re
import subprocess
from collections import defaultdict

import pytest
from PIL import Image

from support import MOTES, ROOT

SCENES = ROOT / "tests" / "scenes"


def checksums(*arguments, scenes=SCENES, status=0):
    """With `scenes` empty, the tool finds its own, the released ones among them."""
    # With no PATH, the tool can use nothing but the shell and the program.
    environment = os.environ | {"MOTES": MOTES, "SCENES": str(scenes), "PATH": "/nonexistent"}
    result = subprocess.run([ROOT / "tools" / "checksums", *arguments], env=environment,
                            capture_output=True, text=True, timeout=280)
    assert result.returncode == status, result.stdout + result.stderr
    return result.stdout


NAMES = checksums("list").split()
RELEASED = [name for name in checksums("list", scenes="").split() if name not in NAMES]


def sums_of(name):
    folder, _, scene = name.rpartition("/")
    return ROOT / "tests" / folder / "scenes" / f"{scene}.sums"


def assert_passes(name, *flags):
    printed = checksums("check", name, "--device", "cpu", *flags)
    if f"skipped {name}" in printed:
        pytest.skip(f"this machine draws the scene's text or SVG differently:\n{printed}")
    assert f"passed {name}" in printed


# Most of the time goes in compiling shaders, so the quick tests take one scene of each kind.
QUICK = {"builtin-morph", "flats", "footage", "forces", "grains", "overlays", "volumes"}


@pytest.mark.parametrize("name", [
    name if name in QUICK else pytest.param(name, marks=pytest.mark.slow) for name in NAMES])
def test_scene_matches_its_checksums_with_any_block_limit(name):
    assert_passes(name)
    assert_passes(name, "--block-limit", "65536")


@pytest.mark.parametrize("name", [
    name if name.endswith("/1080p") else pytest.param(name, marks=pytest.mark.slow)
    for name in RELEASED])
def test_released_scene_keeps_its_pixels(name):
    assert_passes(name)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["released/1/4k", "released/1/wide"])
def test_large_scene_keeps_its_pixels_in_many_bands(name):
    assert_passes(name, "--block-limit", str(8 << 20))


def test_released_scenes_are_all_listed_and_never_updated():
    assert set(map(sums_of, RELEASED)) == set(ROOT.glob("tests/released/*/scenes/*.sums")) != set()
    before = sums_of(RELEASED[0]).stat()
    checksums("update", RELEASED[0], scenes="", status=2)
    assert sums_of(RELEASED[0]).stat().st_mtime_ns == before.st_mtime_ns


def test_every_built_in_and_scene_has_checksums_and_none_is_left_over():
    built_in = {f"builtin-{path.stem}" for path in (ROOT / "presets").glob("*.yaml")}
    assert built_in <= set(NAMES)
    assert {path.stem for path in SCENES.glob("*.sums")} == set(NAMES)


@pytest.mark.parametrize("name", NAMES + RELEASED)
def test_checksums_are_not_of_blank_frames(name):
    rows = [line.split() for line in sums_of(name).read_text().splitlines()]
    size = next(row[2] for row in rows if row[:2] == ["#", "resolution"])
    width, height = map(int, size.split("x"))
    blank = {hashlib.md5(pixel * width * height).hexdigest() for pixel in (b"\0\0\0\xff", bytes(4))}
    digests = [row[1] for row in rows if row[0] != "#"]
    assert set(digests) - blank
    assert len(set(digests)) > 1 or len(digests) == 1


@pytest.fixture
def scenes(tmp_path):
    """A folder with a space in its name and one scene, which shows a picture."""
    folder = tmp_path / "my scenes"
    folder.mkdir()
    Image.new("RGB", (8, 8), "red").save(folder / "back.png")
    write_scene(folder)
    (folder / "list").write_text("# name frames inputs\n\none 1,3 fixed --set resolution=16x8")
    assert "1 written" in checksums("update", scenes=folder)
    return folder


def write_scene(folder, **keys):
    scene = {"duration": 0.2, "background": {"image": "back.png"},
             "layers": [{"type": "emitter", "count": 50}]}
    (folder / "one.yaml").write_text(json.dumps(scene | keys))


def test_update_takes_the_listed_frames_and_flags(scenes):
    lines = (scenes / "one.sums").read_text().splitlines()
    assert "# resolution 16x8" in lines
    assert [line.split()[0] for line in lines if line[0] != "#"] == ["1", "3"]
    printed = checksums("check", "--device", "cpu", scenes=scenes)
    assert "llvmpipe" in printed and "1 passed, 0 skipped, 0 failed" in printed


def test_check_fails_on_a_changed_length_or_a_missing_file(scenes):
    write_scene(scenes, duration=0.3)
    assert "FAILED one" in checksums("check", scenes=scenes, status=1)
    (scenes / "one.sums").unlink()
    assert "FAILED one" in checksums("check", scenes=scenes, status=1)


def test_only_a_drawn_input_is_excused(scenes):
    Image.new("RGB", (8, 8), "blue").save(scenes / "back.png")
    assert "An input changed" in checksums("check", scenes=scenes, status=1)
    (scenes / "list").write_text("one 1,3 drawn --set resolution=16x8\n")
    assert "skipped one" in checksums("check", scenes=scenes)
    write_scene(scenes, seed=1)
    assert "FAILED one" in checksums("check", scenes=scenes, status=1)
    write_scene(scenes, background={"image": {"text": "a", "font": "No Such Family"}})
    assert "skipped one" in checksums("check", scenes=scenes)


def test_no_scenes_is_not_a_pass(tmp_path):
    (tmp_path / "list").touch()
    assert "0 passed" in checksums("check", scenes=tmp_path, status=2)


def names_of(choice):
    table = (ROOT / "shaders/choices.def").read_text()
    return re.search(rf"CHOICE\({choice},(.*?)\)", table, re.S)[1].split(",")


@pytest.mark.slow
def test_the_scenes_together_use_every_shader_feature(witness, monkeypatch):
    monkeypatch.setenv("IDLE", "1")  # only what they ask for matters, so none passes
    checksums("check", "--device", "cpu", status=1)
    used = defaultdict(set)
    for name, numbers in set(re.findall(r"^#define (\w+) (?:ivec4\()?([\d, ]+)", witness(), re.M)):
        used[name] |= set(map(int, numbers.split(",")))

    table = (ROOT / "shaders/features.def").read_text()
    wanted = {(name.upper(), value) for name, most in re.findall(r"FEATURE\((\w+), (\d)", table)
              for value in range(1, int(most) + 1)}
    wanted |= {(name.upper(), "any") for name in re.findall(r"FEATURES\((\w+)", table)}
    for name, choice in ("BIRTHS", "birth_shape"), ("ORDERS", "order_by"), ("TRAITS", "trait"):
        wanted |= {(name, value) for value in range(len(names_of(choice)))}
    used["TRAITS"] = {bit for bits in used["TRAITS"] for bit in range(32) if bits >> bit & 1}
    # Checksums are of the compute path's 8-bit frames, not of dumps, and pooling is a GPU's way to
    # the same sums.
    beyond = {"RASTER", "DEEP", "HALF", "EVERY_GRAIN", "POOLED"}
    assert {(name, value) for name, value in wanted if name not in beyond and not
            (any(used[name]) if value == "any" else value in used[name])} == set()
