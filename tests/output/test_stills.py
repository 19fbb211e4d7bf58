"""PNG and EXR sequences, .sums files and raw frames."""
import hashlib
import json
import struct
import subprocess
import zlib

import numpy as np
import pytest
from PIL import Image

from clips import chart, needs_ffmpeg, probe, ramp, samples, sparks, write
from support import MOTES, read_png, render


def names_in(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file())


@pytest.mark.parametrize("background, mode", [("black", "RGB"), ("transparent", "RGBA")])
def test_png_sums_and_raw_hold_the_same_frames(tmp_path, background, mode):
    preset = sparks(background=background, resolution="97x65")
    write(preset, "-o", "out/", "-o", "x.sums", "--threads", 4, cwd=tmp_path)
    frames = render(preset, "0-5")
    assert frames[..., :3].std() > 10
    for number, frame in enumerate(frames):
        with Image.open(tmp_path / f"out/{number:04}.png") as image:
            assert image.mode == mode
            assert np.array_equal(image.convert("RGBA"), frame)
    lines = (tmp_path / "x.sums").read_text().splitlines()
    assert lines[:4] == ["# motes-sums 1", "# resolution 97x65", "# fps 30/1", "# frames 6"]
    assert lines[5:] == [f"{n} {hashlib.md5(frame).hexdigest()}" for n, frame in enumerate(frames)]


def test_a_sums_header_tells_a_changed_preset_from_a_changed_input(tmp_path):
    def header(preset):
        write(preset, "-o", tmp_path / "x.sums", "--frames", "2,0")
        lines = [line.split() for line in (tmp_path / "x.sums").read_text().splitlines()]
        assert [line[0] for line in lines if line[0] != "#"] == ["0", "2"]
        return {line[1]: line[2] for line in lines if line[0] == "#"}

    preset = chart(tmp_path)
    first, exposed = header(preset), header({**preset, "exposure": 1})
    Image.new("RGB", (128, 96), "red").save(tmp_path / "chart.png")
    repainted = header(preset)
    assert [key for key in first if first[key] != exposed[key]] == ["preset"]
    assert [key for key in first if first[key] != repainted[key]] == ["input"]


def test_patterns_and_plain_names(tmp_path):
    write(ramp(200, resolution="1x1"), "--frames", "7,123", "-o", "a/%04d.png", "-o", "b/f##.PNG",
          "-o", "100%/", "-o", "c/%s 12:30 %d.png", cwd=tmp_path)
    write(ramp(9, resolution="1x1"), "--frames", 7, "-o", "50% #1.png", cwd=tmp_path)
    assert [name for name in names_in(tmp_path) if ".motes-resume" not in name] == [
        "100%/0007.png", "100%/0123.png", "50% #1.png", "a/0007.png", "a/0123.png", "b/f07.PNG",
        "b/f123.PNG", "c/%s 12:30 123.png", "c/%s 12:30 7.png"]
    assert "one-%04d.png" in write(ramp(2), "-o", "one.png", cwd=tmp_path, status=2).stderr


def test_the_frames_of_a_hold_are_files_of_their_own(tmp_path):
    write(chart(tmp_path, duration=3), "-o", "out/", "--threads", 8, cwd=tmp_path)
    paths = sorted((tmp_path / "out").glob("*.png"))
    assert len(paths) == len({path.stat().st_ino for path in paths}) == 90
    assert len({path.read_bytes() for path in paths}) == 1
    assert np.array_equal(read_png(paths[-1]), read_png(tmp_path / "chart.png"))


def test_eight_jobs_at_once_in_one_folder(tmp_path):
    preset = ramp(20)
    (tmp_path / "p.json").write_text(json.dumps(preset))
    command = [MOTES, "render", "p.json", "-o", "out/", "-o", "out/x.sums", "--quiet"]
    jobs = [subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL) for _ in range(8)]
    assert [job.wait() for job in jobs] == [0] * 8
    assert not list((tmp_path / "out").glob(".*.tmp"))
    written = [read_png(path) for path in sorted((tmp_path / "out").glob("*.png"))]
    assert np.array_equal(written, render(preset, "0-19"))


@needs_ffmpeg
def test_sixteen_bits_hold_levels_between_the_eight_bit_ones(tmp_path):
    preset = {"resolution": "1024x4", "duration": "1/30", "dither": False,
              "background": {"gradient": ["#202020", "#303030"], "angle": 0}}
    write(preset, "-o", "x.png", "-o", "x.mkv", "--bit-depth", 16, cwd=tmp_path)
    video = probe(tmp_path / "x.png")["video"]
    assert video["pix_fmt"] == "rgb48be"
    deep = samples(tmp_path / "x.png", video, "rgb48le", "<u2").reshape(4, 1024, 3)
    assert len(np.unique(deep)) > 900
    assert np.abs(deep / 257 - render(preset)[0, ..., :3]).max() <= 0.51
    assert np.array_equal(samples(tmp_path / "x.mkv", video, "rgb48le", "<u2"), deep.ravel())


def read_exr(path, width, height):
    """The channels of a half-float file in ZIP blocks, by the OpenEXR file layout."""
    data = path.read_bytes()
    assert data[:5] == b"\x76\x2f\x31\x01\x02"
    header, at = {}, 8
    while data[at]:
        name, kind, _ = data[at:].split(b"\0", 2)
        at += len(name) + len(kind) + 6
        size, = struct.unpack_from("<i", data, at - 4)
        header[name], at = data[at:at + size], at + size
    assert header[b"compression"] == b"\3"
    channels = list(struct.iter_unpack("<cxi12x", header[b"channels"][:-1]))
    assert all(kind == 1 for _, kind in channels)
    rows = b""
    for offset in struct.unpack_from(f"<{(height + 15) // 16}Q", data, at + 1):
        top, size = struct.unpack_from("<ii", data, offset)
        block = data[offset + 8:offset + 8 + size]
        if size < min(16, height - top) * width * len(channels) * 2:
            steps = np.frombuffer(zlib.decompress(block), np.uint8)
            block = (np.cumsum(steps + 128, dtype=np.uint8) + 128).reshape(2, -1).T.tobytes()
        rows += block
    planes = np.frombuffer(rows, "<f2").reshape(height, len(channels), width).astype(float)
    return {name.decode(): planes[:, i] for i, (name, _) in enumerate(channels)}


def test_exr_is_linear_and_premultiplied(tmp_path):
    write(chart(tmp_path, alpha=True), "-o", "x##.exr", cwd=tmp_path)
    planes = read_exr(tmp_path / "x02.exr", 128, 96)
    source = read_png(tmp_path / "chart.png") / 255
    linear = np.where(source <= 0.04045, source / 12.92, ((source + 0.055) / 1.055) ** 2.4)
    assert planes["A"] == pytest.approx(source[..., 3], rel=0.002, abs=1e-5)
    for i, name in enumerate("RGB"):
        assert planes[name] == pytest.approx(linear[..., i] * source[..., 3], rel=0.003, abs=1e-5)


def test_exr_keeps_highlights_unclipped(tmp_path):
    preset = sparks(resolution="97x65")
    preset["layers"][0].update(count=1, size=0.5, velocity=[0, 0, 0], color="white", intensity=40)
    write(preset, "-o", "x.exr", "--frames", 0, cwd=tmp_path)
    planes = read_exr(tmp_path / "x.exr", 97, 65)
    assert sorted(planes) == ["B", "G", "R"]
    assert planes["G"][32, 48] == pytest.approx(40, rel=0.01) and planes["G"][0, 0] == 0
