"""--resume keeps what is complete and its own, and nothing else."""
import os
import random
import shutil
import time
import wave

import pytest
from PIL import Image

from running import contents, rewritten, stamps, start, wait_until, write_preset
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
