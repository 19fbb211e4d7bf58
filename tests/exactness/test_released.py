"""Files that a released Motes wrote, under released/VERSION, still work as they did.

    scenes/     presets and their checksums, which test_checksums.py renders; saved-* were built in
    deep        digests of a scene's 16-bit and EXR pixels, with the flags that gave them
    keys/       presets that between them use every key and choice
    digests     what check printed for those, and for the saved built-ins
    jobs/       finished work, made by the commands in its `list`
    interface   the names that scripts use
    artwork     the SHA-256 of each built-in picture
"""
import hashlib
import json
import re
import shutil

import pytest

from clips import listen, needs_ffmpeg, probe
from pinning import deep_digest, interface, preset_digest
from running import stamps
from support import ROOT, motes

VERSIONS = sorted((ROOT / "tests" / "released").iterdir())


def rows_of(name):
    """That file's lines in every version, as the folder and the words."""
    return [pytest.param(folder, line.split(), id=f"{folder.name} {line[-60:]}")
            for folder in VERSIONS for line in (folder / name).read_text().splitlines()]


@pytest.fixture(params=VERSIONS, ids=lambda folder: folder.name)
def stored(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / "stored")


def test_the_preset_keeps_its_pixels_and_its_digests(stored):
    result = json.loads(motes("compare", "scene.yaml", "scene.sums", "--json", cwd=stored).stdout)
    assert result["counts"]["identical"] == 6
    assert result["changed"] == {"preset": False, "inputs": [], "renderer": False}


@pytest.mark.parametrize("output, kept", [(["frames/"], 6), (["clip.mp4", "--shard", "2/2"], 3)])
def test_finished_work_is_kept(stored, output, kept):
    before = stamps(stored)
    resume = ["render", "scene.yaml", "--resume", "-o", *output]
    assert f"kept {kept} " in motes(*resume, cwd=stored).stderr
    assert stamps(stored) == before
    assert "kept" not in motes(*resume, "--set", "seed=1", cwd=stored).stderr


@pytest.mark.parametrize("lost", [None, "1", "2"])
def test_segments_join_even_with_one_made_today(stored, lost):
    if lost:
        (stored / f"clip.mp4.segment-{lost}-of-2").unlink()
        motes("render", "scene.yaml", "-o", "clip.mp4", "--shard", f"{lost}/2", cwd=stored)
    motes("join", "clip.mp4", cwd=stored)
    assert "6 of 6" in motes("compare", "clip.mp4", "frames", "--min-psnr", 18, cwd=stored).stdout


def test_every_name_that_scripts_use_remains(stored):
    assert set((stored / "interface").read_text().splitlines()) - set(interface()) == set()


def test_presets_keep_their_digests(stored):
    digests = dict(line.split()[::-1] for line in (stored / "digests").read_text().splitlines())
    lines = motes("check", *digests, cwd=stored).stdout.splitlines()
    assert dict(zip(digests, map(preset_digest, lines))) == digests


@pytest.mark.parametrize("folder, row", rows_of("artwork"))
def test_artwork_never_changes(folder, row):
    digest, name = row
    assert hashlib.sha256((ROOT / "presets" / "artwork" / name).read_bytes()).hexdigest() == digest


def test_the_slideshow_finds_the_same_artwork(stored):
    def inputs(path):
        return re.findall(r"^# input \w+ (.*)", path.read_text(), re.M)
    motes("render", "scenes/saved-slideshow.yaml", "--set", "resolution=16x9", "--frames", 0,
          "-o", "now.sums", cwd=stored)
    assert inputs(stored / "now.sums") == inputs(stored / "scenes/saved-slideshow.sums") != []


@needs_ffmpeg
@pytest.mark.parametrize("folder, row", rows_of("deep"))
def test_deep_frames_keep_their_pixels(folder, row, tmp_path):
    digest, suffix, *flags = row
    assert deep_digest(folder / "scenes/1080p.yaml", suffix, flags, tmp_path) == digest


@pytest.mark.parametrize("folder, command", rows_of("jobs/list"))
def test_a_finished_job_is_not_done_again(folder, command, tmp_path):
    jobs = shutil.copytree(folder, tmp_path / "stored") / "jobs"
    before = stamps(jobs)
    assert "kept" in motes(*command, "--resume", cwd=jobs).stderr
    assert stamps(jobs) == before


@needs_ffmpeg
@pytest.mark.parametrize("name", ["sound.mp4", "sound.webm", "clear.mov", "deep.mkv"])
def test_segments_of_each_container_join(stored, name):
    # A segment names its sound by a full path, and these have moved since.
    sound = ["--audio", "tone.wav"] if name.startswith("sound") else []
    motes("join", name, *sound, cwd=stored / "jobs")
    path = stored / "jobs" / name
    assert ("audio" in probe(path)) == bool(sound)
    assert not sound or abs(listen(path)).max() > 0.2
    clear = ["--set", "background=transparent"] if name == "clear.mov" else []
    result = motes("compare", path, stored / "scene.yaml", "--min-psnr", 18, *clear)
    assert "6 of 6" in result.stdout
