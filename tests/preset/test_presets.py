"""Presets as people write and save them, the built-in ones, and the documents about them."""
import json
import os
import re
import wave

import jsonschema
import numpy as np
import pytest
import yaml
from PIL import Image

from support import ROOT, motes, render

BUILT_IN = sorted(path.stem for path in (ROOT / "presets").glob("*.yaml"))

SAMPLE = """\
resolution: 64x36
fps: 29.97
bloom: 0.5
layers:
  - type: emitter
    life: 1..2
    velocity: [0, 1]
    color: red
    size: {0: 0.1, 2: 0.2}
"""


def summary(text, *arguments, **options):
    data = text if isinstance(text, bytes) else text.encode()
    return motes("check", "-", *arguments, input=data, text=False, **options).stdout.decode()


def save_grey(path, level):
    path.parent.mkdir(exist_ok=True)
    Image.new("RGB", (4, 4), (level,) * 3).save(path, "PNG")


def save_silence(path, samples, rate):
    with wave.open(str(path), "wb") as track:
        track.setparams((1, 2, rate, 0, "NONE", ""))
        track.writeframes(bytes(2 * samples))


@pytest.mark.parametrize("duration, fps, frames", [
    ("4.1", "60", 246), ("0.56", "12.5", 7), ("1.1", "50", 55), ("1.001", "29.97", 30),
    ("1.001", "30000/1001", 30), ("1001", "23.976", 24000), ("10", "29.97", 300),
    ("1/3", "30", 10), ("1e-9", "30", 1),
])
def test_frame_count_is_exact(duration, fps, frames):
    assert f" {frames} frame" in summary(f"{{duration: {duration}, fps: {fps}}}")


@pytest.mark.parametrize("text", [
    SAMPLE.replace("\n", "\r\n").encode("utf-8-sig"),
    SAMPLE.encode("utf-16"),
    "%YAML 1.1\n---\n# note\n" + SAMPLE.replace("\n", "  # note\n\n") + "...\n---\n",
    json.dumps(yaml.safe_load(SAMPLE), indent="\t", sort_keys=True),
    yaml.safe_dump(yaml.safe_load(SAMPLE)),
    SAMPLE.replace("[0, 1]", "[0,1.0,-0]").replace("red", '"#F00"').replace("29.97", "30000/1001"),
    SAMPLE.replace("0.5", "{strength: 5e-1}") + "    blend: add\nseed: 0\nversion: 1\n",
    SAMPLE.replace("red", "${tint}") + "vars: {tint: red}",
    SAMPLE.replace("type: emitter", "<<: {type: emitter, life: 5}"),
], ids=range(9))
def test_spelling_leaves_the_scene_alone(text):
    assert summary(text) == summary(SAMPLE)


def test_text_may_be_escaped_or_decomposed():
    plain = summary("layers: [{type: emitter, name: \u00e9\U0001F600}]")
    for name in ("\u00e9\U0001F600", "e\u0301\U0001F600"):
        assert summary(json.dumps({"layers": [{"type": "emitter", "name": name}]})) == plain


def test_digest_follows_every_kind_of_change():
    changes = ["seed=0", "seed=1", "duration=4.999", "resolution=36x64", "dither=false",
               "camera.position=[0, 0, 1]", "layers.0.life=1..3", "layers.0.floor=true",
               "layers.0.size.ease=in", "layers.0.children=[{}]", "layers.0.children=[{on: path}]",
               "layers.0.sprite={text: a}", "layers.0.sprite={text: b}",
               "layers.1={type: morph, source: {text: a}}",
               "layers.1={type: morph, source: {text: a}, hold: 0.5, gather: 2.5}"]
    digests = {summary(SAMPLE, "--set", change).split()[-1] for change in changes}
    assert len(digests) == len(changes)


def test_preset_works_from_any_folder_and_in_any_locale(tmp_path):
    for folder in ("one", "two [*]"):
        save_grey(tmp_path / folder / "a.png", 9)
        (tmp_path / folder / "a.yaml").write_text(
            "layers: [{type: morph, hold: 0.5, pictures: [a.png, {glob: '*.png'}]}]")
    german = {**os.environ, "LC_ALL": "de_DE.UTF-8"}
    lines = motes("check", "one/a.yaml", tmp_path / "two [*]/a.yaml", cwd=tmp_path,
                  env=german).stdout.splitlines()
    assert len({line.split(": ")[1] for line in lines}) == 1 and len(lines) == 2


def shown(pictures, frames, *arguments, **keys):
    """The grey level in each frame of a slideshow that cuts from picture to picture."""
    layer = {"type": "morph", "pictures": pictures, "scatter": 0, "gather": 0}
    preset = {"resolution": "4x4", "fps": 1, "layers": [layer], **keys}
    return list(render(preset, frames, *arguments)[:, 0, 0, 0])


@pytest.mark.parametrize("pattern", ["/*.{png,jpg}", ""])
def test_glob_is_in_natural_order(tmp_path, pattern):
    folder = tmp_path / "Holiday [2020]"
    for level, name in enumerate(["1.png", "02.PNG", "10.jpg", "a9.png", "A10.png", "b.png"]):
        save_grey(folder / name, 10 + level)
    save_grey(folder / ".hidden.png", 99)
    (folder / "notes.txt").write_text("no picture")
    (folder / "folder.png").mkdir()
    assert shown([{"glob": f"{folder}{pattern}"}], "0-") == list(range(10, 16))


def test_track_sets_the_length_and_stretches_the_holds(tmp_path):
    save_grey(tmp_path / "a.png", 10)
    save_grey(tmp_path / "b.png", 20)
    save_silence(tmp_path / "a.wav", 9 * 8000, 8000)
    slides = [tmp_path / "a.png", {"image": tmp_path / "b.png", "hold": 3}]
    audio = {"file": tmp_path / "a.wav", "start": 1}
    assert shown(slides, "0-", duration="audio", audio=audio) == [10] * 2 + [20] * 6


def test_track_fits_a_loop_and_must_cover_the_transitions(tmp_path):
    save_silence(tmp_path / "a.wav", 7 * 44100 + 1, 44100)
    text = ("{duration: audio, audio: a.wav, loop: true,"
            " layers: [{type: morph, pictures: [{text: a}, {text: b}]}]}")
    assert " 211 frames" in summary(text, cwd=tmp_path)
    result = motes("check", "-", "--set", "layers.0.gather=3", input=text, cwd=tmp_path, status=2)
    assert "the morph needs 9 s" in result.stderr


def test_check_goes_on_after_a_fault_and_needs_no_device(tmp_path):
    save_grey(tmp_path / "cut.png", 0)
    (tmp_path / "cut.png").write_bytes((tmp_path / "cut.png").read_bytes()[:45])
    (tmp_path / "bad.yaml").write_text("background: {image: cut.png}")
    (tmp_path / "good.yaml").write_text(SAMPLE)
    no_driver = {**os.environ, "__EGL_VENDOR_LIBRARY_FILENAMES": str(tmp_path / "none.json")}
    result = motes("check", "bad.yaml", "gone.yaml", "good.yaml", cwd=tmp_path, env=no_driver,
                   status=2)
    assert result.stdout.startswith("good.yaml: 64x36, 150 frames at 29.97 fps")
    assert re.match(r"bad.yaml:1:21: .*cut.png.*\ngone.yaml: .*\n2 of 3 ", result.stderr)


def test_built_in_presets_are_listed_and_work_when_saved(tmp_path):
    listed = dict(line.split(None, 1) for line in motes("presets").stdout.splitlines())
    assert sorted(listed) == BUILT_IN and "fountain" in listed
    for name in BUILT_IN:
        text = motes("presets", name).stdout
        assert text.startswith(f"# {listed[name]}\n")
        (tmp_path / f"{name}.yaml").write_text(text)
    lines = motes("check", *BUILT_IN, *(tmp_path / f"{name}.yaml" for name in BUILT_IN)).stdout
    digests = np.array([line.split()[-1] for line in lines.splitlines()]).reshape(2, -1)
    assert list(digests[0]) == list(digests[1])
    assert 'did you mean "fountain"' in motes("check", "fountian", status=2).stderr


def test_the_reference_is_current():
    page = (ROOT / "docs" / "reference.md").read_text()
    assert motes("presets", "--reference").stdout == page, "run make reference"


@pytest.fixture(scope="module")
def validator():
    schema = json.loads(motes("presets", "--schema").stdout)
    jsonschema.Draft7Validator.check_schema(schema)
    return jsonschema.Draft7Validator(schema)


def as_json(text):
    """A preset as an editor sees it: keys are text, and `on` is no boolean."""
    text = re.sub(r"\bon:", '"on":', text)
    return json.loads(json.dumps(yaml.safe_load(text)))


def test_schema_accepts_every_preset_in_the_repository(validator):
    paths = [*ROOT.glob("presets/*.yaml"), *ROOT.glob("tests/**/*.yaml")]
    assert len(paths) > len(BUILT_IN)
    for path in paths:
        validator.validate(as_json(path.read_text()))


@pytest.mark.parametrize("text", [
    "resolutoin: 64x36", "resolution: 64", "shutter: 361", "loop: maybe", "background: '#12'",
    "exposure: 0..1", "exposure: {0: 1, ease: bouncy}", "bloom: {radius: 1}", "samples: 1.5",
    "layers: [{count: 1}]", "layers: [{type: emitter, hold: 1}]",
    "layers: [{type: emitter, velocity: [1, 2, 3, 4]}]", "layers: [{type: emitter, life: {0: 1}}]",
    "layers: [{type: emitter, children: [{start: 1}]}]",
    "layers: [{type: morph, pictures: [{txet: a}]}]",
])
def test_schema_and_loader_both_refuse(validator, text):
    assert not validator.is_valid(as_json(text))
    motes("check", "-", input=text, status=2)
