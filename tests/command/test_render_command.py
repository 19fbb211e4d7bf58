"""What render, dump and sheet do around the pixels: frames, outputs, messages and figures."""
import csv
import hashlib
import json
import os
import pty
import re
import subprocess
import wave
import time

import numpy as np
import pytest
from PIL import Image

from running import HEIGHT, WIDTH, contents, measures_memory, start, wait_until, write_preset
from support import MOTES, motes, read_png


def raw_frames(*arguments):
    data = motes("render", *arguments, "-o", "-", text=False).stdout
    return np.frombuffer(data, np.uint8).reshape(-1, HEIGHT, WIDTH, 4)


@pytest.fixture
def scene(tmp_path):
    return write_preset(tmp_path)


@pytest.fixture(scope="module")
def reference(tmp_path_factory):
    frames = raw_frames(write_preset(tmp_path_factory.mktemp("reference")), "--threads", 1)
    assert len({frame.tobytes() for frame in frames}) == 12
    return frames


def test_several_outputs_get_the_same_frames_from_one_render(scene, reference, tmp_path):
    frames = raw_frames(scene, "-o", f"{tmp_path}/a/b/", "--threads=16",
                        f"-o{tmp_path}/x.sums", "--stats-json", tmp_path / "stats.json")
    assert np.array_equal(frames, reference)
    sums = (tmp_path / "x.sums").read_text()
    for number, frame in enumerate(reference):
        assert np.array_equal(read_png(tmp_path / f"a/b/{number:04}.png"), frame)
        assert f"\n{number} {hashlib.md5(frame.tobytes()).hexdigest()}\n" in sums
    assert json.loads((tmp_path / "stats.json").read_text())["frames"] == 12


def test_frames_come_in_the_order_written(scene, reference):
    assert np.array_equal(raw_frames(scene, "--frames", "7,0-4x2,10-"),
                          reference[[7, 0, 2, 4, 10, 11]])


def test_shards_divide_the_chosen_frames(scene, reference):
    parts = [raw_frames(scene, "--frames", "1-9x2", "--shard", f"{k}/3") for k in (1, 2, 3)]
    assert [len(part) for part in parts] == [2, 2, 1]
    assert np.array_equal(np.concatenate(parts), reference[1:10:2])


def test_an_empty_shard_needs_no_device(scene, tmp_path):
    motes("render", scene, "-o", f"{tmp_path}/out/", "--shard", "13/13", "--device", 63)
    assert contents(tmp_path / "out") == {}


def test_messages(scene, tmp_path):
    result = motes("render", scene, "-o", "out/", cwd=tmp_path)
    lines = [line for line in result.stderr.splitlines() if not line.startswith("Warning")]
    assert lines[0].startswith("Device: ") and "not exact" not in lines[0]
    assert all(re.fullmatch(r"Progress: \d+%", line) for line in lines[1:-1])
    assert lines[-2] == "Progress: 100%"
    assert lines[-1].startswith("Rendered 12 frames to out/ in ")
    assert not result.stdout


def test_software_is_a_warning_unless_asked_for_or_forbidden(scene, tmp_path):
    devices = json.loads(motes("devices", "--json").stdout)
    if not all(device["software"] for device in devices):
        pytest.skip("this machine has a GPU")
    arguments = ("render", scene, "-o", f"{tmp_path}/out/", "--quiet")
    assert "10_nvidia.json" in motes(*arguments, "--require-gpu", status=3).stderr
    assert not (tmp_path / "out").exists()
    assert "rendering in software" in motes(*arguments).stderr
    assert motes(*arguments, "--device", "cpu").stderr == f"Device: {devices[0]['name']}\n"


def test_a_terminal_gets_a_bar_that_is_then_erased(scene):
    ours, theirs = pty.openpty()
    subprocess.run([MOTES, "render", scene, "--discard"], stderr=theirs, check=True,
                   env={**os.environ, "TERM": "xterm"})
    os.close(theirs)
    text = ""
    with open(ours, "rb", buffering=0) as terminal:
        while "Rendered" not in text:
            text += terminal.read(4096).decode()
    assert re.search(r"\[#+\] 100%  12/12  [\d.]+ fps  00:00 left\r\x1b\[KRendered", text)
    assert "Progress" not in text


def test_stats(scene, reference):
    result = motes("render", scene, "--discard", "--stats", "--stats-json", "-", "--threads", 3)
    stats = json.loads(result.stdout)
    assert (stats["frames"], stats["threads"], stats["width"]) == (12, 3, WIDTH)
    assert 0 < stats["startup_seconds"] < stats["wall_seconds"]
    assert stats["peak_memory_bytes"] > 1e6
    passes = stats["gpu_seconds"]
    assert passes.pop("total") == pytest.approx(sum(passes.values()))
    assert stats["gpu_ms_per_frame"].keys() == {"total", *passes}
    last = reference[-1]
    assert stats["last_frame_lit"] == pytest.approx((last != last[0, 0]).any(axis=2).mean())
    assert "peak memory" in result.stderr and "read_back" in result.stderr


@pytest.mark.parametrize("output", ["x.mp4", "x.mov", "x.exr"])
def test_stats_look_at_the_form_that_the_output_takes(scene, reference, tmp_path, output):
    result = motes("render", scene, "--frames", 11, "-o", tmp_path / output, "--stats-json", "-")
    lit = (reference[-1] != reference[-1, 0, 0]).any(axis=2).mean()
    assert json.loads(result.stdout)["last_frame_lit"] == pytest.approx(lit, rel=0.2)


@pytest.mark.parametrize("resolution, size", [("1000x1500", (540, 810)), ("45x31", (45, 31))])
def test_a_draft_is_smaller_only_if_the_frame_is_large(scene, resolution, size, tmp_path):
    motes("render", scene, "--draft", "--set", f"resolution={resolution}", "--frames", 3,
          "-o", tmp_path / "x.png")
    with Image.open(tmp_path / "x.png") as image:
        assert image.size == size and image.getbbox()
    assert sorted(os.listdir(tmp_path)) == ["scene.yaml", "x.png"]


@pytest.mark.parametrize("arguments, message", [
    ("-o out/ --frames 0-12", "the clip has frames 0 to 11"),
    ("-o out/ -o out/x.avi", "x.avi"),
    ("-o out/ -o ./out/../out/%04d.png", "written twice"),
    ("-o - --stats-json -", "written twice"),
    ("-o out/ --audio song.mp3", "no output can carry sound"),
    ("-o out/ --discard", "--discard"),
    ("-o out/ --set background.image=missing.png --device 63", "missing.png"),
])
def test_bad_input_is_one_line_and_writes_nothing(scene, arguments, message, tmp_path):
    result = motes("render", scene, *arguments.split(), status=2, cwd=tmp_path)
    assert message in result.stderr and result.stderr.count("\n") == 1
    assert os.listdir(tmp_path) == ["scene.yaml"]


def test_an_encoder_that_refuses_its_settings_stops_every_output(scene, tmp_path):
    result = motes("render", scene, "-o", "out/", "-o", "x.mp4", "--encoder-option", "preset=nope",
                   status=2, cwd=tmp_path)
    assert "nope" in result.stderr and set(contents(tmp_path)) == {"scene.yaml"}


def test_the_locale_never_matters(scene, tmp_path):
    if not os.path.exists("/usr/share/i18n/locales/de_DE"):
        pytest.skip("no locale sources")
    subprocess.run(["localedef", "-i", "de_DE", "-f", "ISO-8859-1", tmp_path / "de_DE"], check=True)
    german = {**os.environ, "LOCPATH": str(tmp_path), "LC_ALL": "de_DE"}
    assert subprocess.check_output(["printf", "%.1f", "1"], env=german) == b"1,0"
    arguments = ("dump", scene, "--time", "0.5")
    assert motes(*arguments, env=german).stdout == motes(*arguments).stdout


def test_dump_writes_the_same_particles_as_csv_and_ply(tmp_path):
    layer = {"type": "emitter", "count": 50, "start": 0, "velocity": ["0..1", 1, 0],
             "color": "#ff8000"}
    scene = write_preset(tmp_path, layers=[{**layer, "name": "sparks"}, {**layer, "count": 7}])
    motes("dump", scene, "--time", "1/4", "-o", tmp_path / "new/x.csv")
    motes("dump", scene, "--time", "0.25", "-o", tmp_path / "x.PLY")

    with open(tmp_path / "new/x.csv", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["layer"] for row in rows] == ["sparks"] * 50 + ["1"] * 7
    assert all(float(row["y"]) == pytest.approx(0.25, abs=1e-6) for row in rows)

    header, body = (tmp_path / "x.PLY").read_bytes().split(b"end_header\n", 1)
    assert header.startswith(b"ply\nformat binary_little_endian 1.0\n")
    assert b"element vertex 57\n" in header
    types = {"float": "<f4", "uchar": "u1", "uint": "<u4"}
    vertices = np.frombuffer(body, [(name, types[kind]) for kind, name in
                                    re.findall(r"property (\w+) (\w+)", header.decode())])
    for column in "id x y z size r g b a".split():
        assert np.array_equal(vertices[column], np.float32([row[column] for row in rows]))
    assert vertices["layer"].tolist() == [0] * 50 + [1] * 7
    assert vertices[["red", "green", "blue", "alpha"]][0].tolist() == (255, 128, 0, 255)


def find_tile(sheet, tile):
    windows = np.lib.stride_tricks.sliding_window_view(sheet, tile.shape)[:, :, 0]
    probe = np.unravel_index(tile[..., 0].argmax(), tile.shape[:2])
    candidates = np.argwhere((windows[:, :, probe[0], probe[1]] == tile[probe]).all(axis=2))
    [place] = [(y, x) for y, x in candidates if np.array_equal(windows[y, x], tile)]
    return place


def test_a_sheet_has_evenly_spaced_frames_each_with_a_label(reference, tmp_path):
    scene = write_preset(tmp_path, "<b>&.yaml")
    result = motes("sheet", scene, "--count", 3, "--columns", 2, "-o", tmp_path / "sheet.png")
    assert "Pango" not in result.stderr
    sheet = read_png(tmp_path / "sheet.png")
    first, middle, last = places = [find_tile(sheet, reference[n]) for n in (0, 6, 11)]
    assert first[0] == middle[0] < last[0] and first[1] == last[1] < middle[1]
    labels = [sheet[y + HEIGHT:y + HEIGHT + 22, x:x + 130, 0] for y, x in places]
    assert all(label.max() > 150 for label in labels)
    assert len({label.tobytes() for label in labels}) == 3


def test_a_sheet_shrinks_frames_in_linear_light(scene, reference, tmp_path):
    motes("sheet", scene, "--frames", 5, "--tile-width", WIDTH // 2, "-o", tmp_path / "sheet.png")
    encoded = reference[5][..., :3] / 255
    light = np.where(encoded <= 0.04045, encoded / 12.92, ((encoded + 0.055) / 1.055) ** 2.4)
    mean = light.reshape(HEIGHT // 2, 2, WIDTH // 2, 2, 3).mean(axis=(1, 3))
    expected = np.where(mean <= 0.0031308, mean * 12.92, 1.055 * mean ** (1 / 2.4) - 0.055) * 255
    tile = read_png(tmp_path / "sheet.png")[42:, 12:][:HEIGHT // 2, :WIDTH // 2, :3]
    assert np.abs(tile - expected).max() <= 0.51


def test_eight_jobs_share_a_folder(scene, reference, tmp_path):
    out = tmp_path / "out"
    jobs = [start("render", scene, "-o", out / f"{n}-%d.png", "-o", out / "same.sums")
            for n in range(8)]
    for job in jobs:
        errors = job.communicate()[1]
        assert job.returncode == 0, errors
    assert set(contents(out)) == {f"{n}-{f}.png" for n in range(8) for f in range(12)} | {
        "same.sums"}
    assert all(np.array_equal(read_png(out / f"{n}-11.png"), reference[11]) for n in range(8))
    assert len((out / ".motes-resume").read_text().splitlines()) == 8 * 12


def peak_memory(*arguments):
    return json.loads(motes(*arguments, "--stats-json", "-").stdout)["peak_memory_bytes"]


@pytest.mark.slow
@measures_memory
def test_ten_thousand_frames_take_the_memory_of_a_few_hundred(scene, tmp_path):
    arguments = ("render", scene, "--set", "duration=834", "-o", f"{tmp_path}/out/",
                 "-o", tmp_path / "x.mp4", "--threads", 2)
    motes(*arguments, "--frames", 0)
    few = peak_memory(*arguments, "--frames", "0-299")
    many = peak_memory(*arguments, "--frames", "0-9999")
    assert len(list((tmp_path / "out").glob("*.png"))) == 10000
    assert many < few + 8e6


@pytest.mark.slow
@measures_memory
def test_8k_frames_wait_for_a_stuck_reader_in_bounded_memory(tmp_path):
    frame = 7680 * 4320 * 4
    scene = write_preset(tmp_path, resolution="7680x4320", duration=2, layers=[])
    one = peak_memory("render", scene, "--frames", 0, "--discard")
    job = start("render", scene, "--threads", 64, "-o", "-", "-o", f"{tmp_path}/out/")

    def memory():
        with open(f"/proc/{job.pid}/status") as status:
            return int(re.search(r"VmRSS:\s*(\d+)", status.read())[1]) * 1024

    # A frame's PNG is written at once, but its slot stays full until the pipe takes it too.
    wait_until(lambda: (tmp_path / "out/0007.png").exists(), job)
    time.sleep(2)
    held, written = memory(), len(list(tmp_path.glob("out/*.png")))
    job.kill()
    job.communicate()
    assert written == 2**30 // frame
    assert held < one + 2**30 + frame
    with Image.open(tmp_path / "out/0007.png") as image:
        assert image.size == (7680, 4320)


def test_every_command_that_takes_a_preset_takes_its_sound(tmp_path):
    def run(*arguments, **options):
        return motes(*arguments, "--audio", "song.wav", cwd=tmp_path, **options)

    write_preset(tmp_path)
    assert "song.wav" in run("dump", "scene.yaml", "--time", 0, status=2).stderr
    with wave.open(str(tmp_path / "song.wav"), "wb") as song:
        song.setparams((1, 2, 8000, 0, "NONE", ""))
        song.writeframes(bytes(8000))
    write_preset(tmp_path, "timed.yaml", duration=0.5)
    write_preset(tmp_path, duration="audio")
    assert " 6 frames" in run("check", "scene.yaml").stdout
    assert "Identical: 6 frames." in run("compare", "scene.yaml", "timed.yaml").stdout
    assert run("dump", "scene.yaml", "--time", 0).stdout.count("\n") > 100
    assert "Rendered 6 frames" in run("render", "scene.yaml", "-o", "x.sums").stderr
    run("compare", "scene.yaml", "x.sums")
    run("sheet", "scene.yaml", "-o", "x.png", "--frames", 6, status=2)
    run("sheet", "scene.yaml", "-o", "x.png")
    assert "neither side" in run("compare", "x.png", "x.png", status=2).stderr
