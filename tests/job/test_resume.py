"""--resume keeps what is complete and its own, and nothing else."""
import os
import random
import shutil
import subprocess
import time
import wave

import pytest
from PIL import Image

from running import contents, obey_permissions, rewritten, stamps, start, wait_until, write_preset
from support import motes


@pytest.fixture
def work(tmp_path):
    """A folder with a preset that has a picture for an input."""
    Image.new("RGB", (8, 8), "navy").save(tmp_path / "back.bmp")
    write_preset(tmp_path, background={"image": "back.bmp"})
    return tmp_path


def render(work, *arguments):
    return motes("render", "scene.yaml", *arguments, cwd=work)


def change_in_place(path, offset):
    """Keeps the size and the times."""
    status, data = path.stat(), bytearray(path.read_bytes())
    data[offset] ^= 0x80
    path.write_bytes(data)
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


def test_only_missing_and_damaged_frames_are_rendered(work):
    out = work / "out"
    render(work, "-o", "out/")
    whole = contents(out)
    (out / "0001.png").unlink()
    os.truncate(out / "0003.png", len(whole["0003.png"]) // 2)
    change_in_place(out / "0005.png", 100)
    shutil.copy(out / "0000.png", out / "0007.png")
    before = stamps(out)

    assert "kept 8 " in render(work, "-o", "out/", "--resume").stderr
    assert rewritten(out, before) == ["0001.png", "0003.png", "0005.png", "0007.png"]
    assert contents(out) == whole


def test_finished_work_can_move_and_needs_no_device(work, tmp_path_factory):
    for shard in ("1/2", "2/2"):
        render(work, "-o", "out/", "--shard", shard, "--frames", "0-9")
    moved = tmp_path_factory.mktemp("elsewhere") / "work"
    shutil.copytree(work, moved, copy_function=shutil.copy)
    with open(moved / "scene.yaml", "a") as preset:
        preset.write("\n# a comment\n")
    before = stamps(moved)
    render(moved, "-o", "out/####.png", "--resume", "--frames", "2-8", "--threads", 1,
           "--device", 63)
    assert rewritten(moved, before) == []


@pytest.mark.parametrize("change", [
    "--var tint=red", "--set fps=24", "--bit-depth 16", "--draft", "picture", "records"])
def test_output_from_anything_else_is_replaced(work, change):
    arguments = ["-o", "out/", "--frames", "0-1", "--resume"]
    render(work, *arguments)
    if change == "picture":
        change_in_place(work / "back.bmp", -1)
    elif change == "records":
        (work / "out/.motes-resume").unlink()
    else:
        arguments += change.split()
    before = stamps(work / "out")
    render(work, *arguments)
    assert rewritten(work / "out", before) == ["0000.png", "0001.png"]


def test_a_file_replaced_without_a_record_is_not_kept(work):
    render(work, "-o", "out/x.png", "--frames", 1, "--resume")
    first = contents(work / "out")
    render(work, "-o", "out/x.png", "--frames", 2)
    assert contents(work / "out") != first
    render(work, "-o", "out/x.png", "--frames", 1, "--resume")
    assert contents(work / "out") == first
    render(work, "-o", "out/x.png", "--frames", 2, "--resume")
    assert contents(work / "out") != first


def test_each_output_resumes_by_itself(work):
    with wave.open(str(work / "song.wav"), "wb") as song:
        song.setparams((1, 2, 8000, 0, "NONE", ""))
        song.writeframes(bytes(16000))
    arguments = ["-o", "out/x.mp4", "-o", "out/", "--audio", "song.wav", "--resume"]

    def again(*more):
        before = stamps(work / "out")
        render(work, *arguments, *more)
        return rewritten(work / "out", before)

    render(work, *arguments)
    (work / "out/0004.png").unlink()
    assert again() == ["0004.png"]
    change_in_place(work / "song.wav", -1)
    assert again() == ["x.mp4"]
    assert again("--crf", 30) == ["x.mp4"]
    assert again("--crf", 30, "--frames", "0-5") == ["x.mp4"]


def test_a_video_shard_resumes(work):
    arguments = ("-o", "out/x.mp4", "--shard", "2/3", "--resume")
    render(work, *arguments)
    [(name, whole)] = contents(work / "out").items()
    before = stamps(work / "out")
    render(work, *arguments, "--device", 63)
    assert rewritten(work / "out", before) == []

    os.truncate(work / "out" / name, len(whole) - 1)
    render(work, *arguments)
    assert contents(work / "out") == {name: whole}
    change_in_place(work / "back.bmp", -1)
    render(work, *arguments)
    assert contents(work / "out")[name] != whole


@pytest.mark.parametrize("mode", [0o444, 0o000])
def test_a_second_user_of_a_folder_resumes_too(work, mode):
    def render_as_another(frames):
        return motes("render", "scene.yaml", "-o", "out/", "--resume", "--frames", frames, cwd=work,
                     preexec_fn=obey_permissions).stderr

    render(work, "-o", "out/", "--frames", "0-1")
    ledger = work / "out/.motes-resume"
    ledger.chmod(mode)
    if not subprocess.run(["test", "-w", ledger], preexec_fn=obey_permissions).returncode:
        pytest.skip("permissions don't bind this user")
    first = render_as_another("0-4")
    assert ("kept 2 " if mode else "can't read out/.motes-resume") in first
    assert "kept 5 " in render_as_another("0-5")


def paused_after_checks(work, *arguments):
    """A batch that has checked its rows, and goes on once its log is opened."""
    os.mkfifo(work / "log")
    job = start("batch", "scene.yaml", "--rows", "rows.csv", "--log", "log", *arguments, cwd=work)
    assert job.stderr.readline().startswith(b"Device")
    return job


@pytest.mark.parametrize("changed", ["a.bmp", "a.wav"])
def test_what_is_recorded_is_what_was_decoded(work, changed):
    for name in "abcd":
        Image.new("RGB", (8, 8), "navy").save(work / f"{name}.bmp")
        with wave.open(str(work / f"{name}.wav"), "wb") as song:
            song.setparams((1, 2, 8000, 0, "NONE", ""))
            song.writeframes(bytes(2000))
    (work / "rows.csv").write_text("id\na\nb\nc\nd\n")
    arguments = ["-o", "out/${id}.mkv", "--set", "background.image=${id}.bmp", "--frames", "0-1",
                 "--audio", "${id}.wav"]
    job = paused_after_checks(work, *arguments)
    change_in_place(work / changed, -1)
    (work / "log").read_text()
    assert f"{changed} changed during the run".encode() in job.communicate()[1]
    assert job.returncode == 0
    change_in_place(work / changed, -1)

    before = stamps(work / "out")
    motes("batch", "scene.yaml", "--rows", "rows.csv", *arguments, "--resume", cwd=work)
    assert rewritten(work / "out", before) == ["a.mkv"]


@pytest.mark.parametrize("slide, status", [(5, 2), (None, 0)])
def test_a_shard_fails_only_if_it_may_have_read_a_changed_picture(work, slide, status):
    for n in range(6):
        Image.new("RGB", (8, 8), (40 * n, 0, 200)).save(work / f"{n}.bmp")
    if slide:
        write_preset(work, duration=12, layers=[{
            "type": "morph", "pictures": [f"{n}.bmp" for n in range(6)], "hold": 1.5,
            "scatter": 0.2, "gather": 0.2}])
    job = start("render", "scene.yaml", "--set", "resolution=160x120", "-o", "-", "-o", "x.mkv",
                "--shard", "1/1", cwd=work)
    job.stdout.read(1)  # it now waits for its reader, a few frames in
    change_in_place(work / (f"{slide}.bmp" if slide else "back.bmp"), -1)
    errors = job.communicate()[1].decode()
    assert job.returncode == status and ("5.bmp changed" in errors) == bool(slide)
    assert (work / "x.mkv.segment-1-of-1").exists() == (status == 0)


@pytest.mark.parametrize("kills", [2, pytest.param(15, marks=pytest.mark.slow)])
@pytest.mark.parametrize("command", ["render", "batch"])
def test_killed_at_random_then_resumed_gives_the_uninterrupted_result(work, command, kills):
    (work / "rows.csv").write_text("seed\n" + "".join(f"{n}\n" for n in range(3 * kills)))

    def arguments(out):
        if command == "render":
            return ["render", "scene.yaml", "--set", f"duration={5 * kills}", "-o", f"{out}/"]
        return ["batch", "scene.yaml", "--rows", "rows.csv", "-o", out + "/${row}.mp4",
                "-o", out + "/${row}-%02d.png"]

    motes(*arguments("whole"), cwd=work)
    whole, out, chance = contents(work / "whole"), work / "out", random.Random(kills)
    counts = []
    for target in sorted(chance.sample(range(1, len(whole) * 3 // 4), kills)):
        job = start(*arguments("out"), "--resume", cwd=work)
        wait_until(lambda: out.exists() and len(os.listdir(out)) > target, job)
        time.sleep(chance.uniform(0, 0.003))
        job.kill()
        job.communicate()
        left = {name: data for name, data in contents(out).items() if not name.startswith(".")}
        assert left.items() <= whole.items()
        counts.append(len(left))

    motes(*arguments("out"), "--resume", cwd=work)
    assert contents(out) == whole
    if counts[0] == len(whole):
        pytest.skip("the job outran the first kill")
