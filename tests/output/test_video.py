"""Video files and GIFs, read back by the ffmpeg program and by a browser."""
import json
import os
import re
import resource
import shutil
import subprocess
from fractions import Fraction

import numpy as np
import pytest
from PIL import Image, ImageSequence

from browsing import browse, needs_chromium
from clips import (ALPHAS, COLORS, assert_evenly_timed, chart, decode, needs_ffmpeg, patches, probe,
                   ramp, samples, save_track, sparks, which_frames, write)
from support import ROOT, read_png, render

pytestmark = needs_ffmpeg


def luma_and_chroma(rgb, depth):
    """BT.709 of limited range, from its definition."""
    r, g, b = np.moveaxis(rgb / 255, -1, 0)
    y = 0.2126 * r + 0.7152 * g + 0.0722 * b
    planes = [16 + 219 * y, 128 + 224 * (b - y) / 1.8556, 128 + 224 * (r - y) / 1.5748]
    return np.stack(planes, -1) * 2 ** (depth - 8)


def stored_patches(path, video):
    """The chart's YUV in the first frame, at the file's own depth."""
    depth = int(re.fullmatch(r"yuva?4..p(\d*)(le)?", video["pix_fmt"])[1] or 8)
    planes = samples(path, video, f"yuv444p{depth}le" if depth > 8 else "yuv444p",
                     "<u2" if depth > 8 else np.uint8).reshape(-1, 3, 96, 128)
    return patches(np.moveaxis(planes[0], 0, -1)), depth


@pytest.mark.parametrize("name, flags, codec, pixel_format", [
    ("x.mp4", "", "h264", "yuv420p"),
    ("x.mp4", "--bit-depth 10", "h264", "yuv420p10le"),
    ("x.mp4", "--encoder-option pix_fmt=yuv422p", "h264", "yuv422p"),
    ("x.mp4", "--codec hevc", "hevc", "yuv420p"),
    ("x.mov", "--codec h265 --bit-depth 10", "hevc", "yuv420p10le"),
    ("x.mp4", "--codec av1 --bit-depth 10", "av1", "yuv420p10le"),
    ("x.webm", "--codec libaom-av1", "av1", "yuv420p"),
    ("x.WEBM", "", "vp9", "yuv420p"),
    ("x.mov", "", "prores", "yuv444p12le"),
    ("x.mkv", "--codec h264", "h264", "yuv420p"),
])
def test_count_rate_tags_and_colours(tmp_path, name, flags, codec, pixel_format):
    path = tmp_path / name
    assert write(chart(tmp_path), "-o", path, "--quiet", *flags.split()).stdout == ""
    found = probe(path)
    video = found["video"]
    assert (video["codec_name"], video["pix_fmt"]) == (codec, pixel_format)
    assert video["r_frame_rate"] == "30/1"
    assert float(found["duration"]) == pytest.approx(0.1, abs=0.001)
    assert_evenly_timed(video, 3, 30)
    tags = [video[f"color_{key}"] for key in ("space", "primaries", "transfer", "range")]
    assert tags == ["bt709", "bt709", "bt709", "tv"]
    stored, depth = stored_patches(path, video)
    # Half a level of rounding, and one of loss.
    assert np.abs(stored - luma_and_chroma(COLORS, depth)).max() <= 1.5 * 2 ** (depth - 8)
    assert np.abs(patches(decode(path, video))[..., :3] - COLORS).max() <= 2


def test_mp4_levels_and_faststart(tmp_path):
    path = tmp_path / "x.mp4"
    write(chart(tmp_path), "-o", path)
    red, black, white = stored_patches(path, probe(path)["video"])[0][0, :3].tolist()
    assert (red, black, white) == ([63, 102, 240], [16, 128, 128], [235, 128, 128])
    assert path.read_bytes().index(b"moov") < path.read_bytes().index(b"mdat")


@pytest.mark.parametrize("count, fps, codec", [
    (1, 30, "h264"), (2, 30, "h264"), (30, 30, "h264"), (30, "30000/1001", "h264"),
    (7, "25/2", "h264"), (1, 30, "hevc"), (2, 30, "hevc"), (1, 30, "av1"),
])
def test_an_mp4_has_every_frame_and_its_exact_length(tmp_path, count, fps, codec):
    path = tmp_path / "x.mp4"
    write(ramp(count, fps), "-o", path, "--codec", codec)
    found = probe(path)
    assert_evenly_timed(found["video"], count, fps)
    assert Fraction(found["video"]["avg_frame_rate"]) == Fraction(fps)
    assert float(found["duration"]) == pytest.approx(count / Fraction(fps), abs=1e-5)
    assert len(decode(path, found["video"])) == count


def test_chosen_frames_follow_each_other_from_time_zero(tmp_path):
    path = tmp_path / "x.mp4"
    write(ramp(20), "-o", path, "--frames", "12-15,3,4-10x3")
    assert_evenly_timed(probe(path)["video"], 8, 30)
    assert which_frames(decode(path), render(ramp(20), "0-19")) == [12, 13, 14, 15, 3, 4, 7, 10]


def test_alpha_formats_keep_it_and_the_matte_fills_the_others(tmp_path):
    names = ["x.mov", "x.webm", "x.mkv", "x.mp4", "x.gif"]
    write(chart(tmp_path, alpha=True), "--matte", "#204060",
          *[word for name in names for word in ("-o", tmp_path / name)])
    assert probe(tmp_path / "x.mov")["video"]["codec_tag_string"] == "ap4h"
    for name in names[:3]:
        found = patches(decode(tmp_path / name))
        assert len(found) == 3
        assert np.abs(found[..., 3] - ALPHAS).max() <= 1, name
        assert (found[:, ALPHAS == 255, 3] == 255).all() and (found[:, ALPHAS == 0, 3] == 0).all()
        assert np.abs(found[..., :3] - COLORS)[:, ALPHAS > 1].max() <= 2, name
    cover = ALPHAS[..., None] / 255
    matted = COLORS * cover + np.array([0x20, 0x40, 0x60]) * (1 - cover)
    for name in names[3:]:
        assert np.abs(patches(decode(tmp_path / name))[..., :3] - matted.round()).max() <= 2, name

    deep = tmp_path / "deep.mp4"  # converted on the CPU
    write(chart(tmp_path, alpha=True), "--matte", "#204060", "--bit-depth", 10, "-o", deep)
    stored, depth = stored_patches(deep, probe(deep)["video"])
    assert np.abs(stored - luma_and_chroma(matted, depth)).max() <= 4


@pytest.mark.parametrize("background, resolution", [("black", "96x64"), ("transparent", "97x65")])
def test_ffv1_decodes_to_the_png_frames(tmp_path, background, resolution):
    write(sparks(background=background, resolution=resolution),
          "-o", tmp_path / "x.mkv", "-o", f"{tmp_path}/frames/")
    stills = np.stack([read_png(path) for path in sorted((tmp_path / "frames").glob("*.png"))])
    assert len(stills) == 6 and stills[..., :3].std() > 10
    assert np.array_equal(decode(tmp_path / "x.mkv"), stills)


@pytest.mark.parametrize("resolution", ["451x301", "1x1"])
def test_formats_that_take_any_size(tmp_path, resolution):
    names = ["x.mov", "x.webm", "x.mkv", "x.gif"]
    write({"resolution": resolution, "duration": "2/30", "background": "#c87828"},
          *[word for name in names for word in ("-o", tmp_path / name)])
    for name in names:
        frames = decode(tmp_path / name).astype(int)
        assert "{2}x{1}".format(*frames.shape) == resolution and len(frames) == 2
        assert np.abs(frames - [200, 120, 40, 255]).max() <= 2, name


def test_quality_settings_reach_the_encoder_and_a_rerun_repeats(tmp_path):
    def encoded(*flags):
        write(sparks(), "-o", tmp_path / "x.mp4", *flags)
        return (tmp_path / "x.mp4").read_bytes()

    default = encoded()
    assert encoded() == default
    assert len(encoded("--crf", 40)) < len(default) / 2
    chosen = encoded("--encoder-option", "b=100k", "--encoder-option", "x264-params=ref=5")
    assert b" rc=abr " in chosen and b" ref=5 " in chosen and b" stitchable=1" in chosen


@pytest.mark.parametrize("flags, search", [
    ("", b"me=dia subme=1"), ("--crf 17", b"me=hex subme=2"),
    ("--encoder-option preset=slow", b"me=hex subme=8")])
def test_x264_searches_less_only_where_nothing_is_chosen(tmp_path, flags, search):
    write(sparks(), "-o", tmp_path / "x.mp4", *flags.split())
    assert search in (tmp_path / "x.mp4").read_bytes()


@pytest.mark.parametrize("flags, lossless", [
    ("--crf 0", True), ("--encoder-option qp=0", True), ("--crf 1", False)])
def test_lossless_h264_comes_with_a_warning(tmp_path, flags, lossless):
    said = write(ramp(2), "-o", tmp_path / "x.mp4", *flags.split()).stderr
    assert (probe(tmp_path / "x.mp4")["video"]["profile"] == "High 4:4:4 Predictive") == lossless
    assert ("High 4:4:4 Predictive" in said) == lossless


@pytest.mark.skipif("MOTES_SANITIZED" in os.environ or not shutil.which("cc"),
                    reason="needs a compiler, and the C library's own allocator")
def test_an_encoder_without_memory_says_so(tmp_path):
    library = tmp_path / "starved.so"
    subprocess.run(["cc", "-D_GNU_SOURCE", "-shared", "-fPIC", "-o", library,
                    ROOT / "tests/faults/starved_encoder.c", "-ldl"], check=True)
    for blocks, stage in (1, "would not start at 64x64"), (200, "failed"):
        said = write(ramp(120), "-o", tmp_path / "x.mp4", "--threads", 1,
                     "--encoder-option", "rc-lookahead=100", status=4,
                     env={**os.environ, "LD_PRELOAD": str(library),
                          "FAULT_AFTER": str(blocks)}).stderr
        assert f"libx264 {stage}: out of memory" in said
        assert list(tmp_path.iterdir()) == [library]


def test_a_link_is_followed_before_its_target_exists(tmp_path):
    links = {"x.mp4": "next.mp4", "next.mp4": "new/real.mp4", "x.sums": tmp_path / "real.sums",
             "frames": "new/stills", "loop.mp4": "loop.mp4"}
    for name, target in links.items():
        (tmp_path / name).symlink_to(target)
    assert "twice" in write(ramp(2), "-o", "x.mp4", "-o", "new/real.mp4", cwd=tmp_path,
                            status=2).stderr
    assert "symbolic links" in write(ramp(2), "-o", "loop.mp4", cwd=tmp_path, status=4).stderr
    write(ramp(2), "-o", "x.mp4", "-o", "x.sums", "-o", "frames/", cwd=tmp_path)
    assert all((tmp_path / name).is_symlink() for name in links)
    assert len(probe(tmp_path / "new/real.mp4")["video"]["packets"]) == 2
    assert (tmp_path / "real.sums").is_file() and (tmp_path / "new/stills/0001.png").is_file()


@pytest.mark.parametrize("flags, said", [
    ("-o x.mp4 --set resolution=451x300", "even width and height, not 451x300; .*452x300"),
    ("-o x.mp4 --set background=transparent", r"\.mov.*\.webm.*\.mkv.*--matte"),
    ("-o x.mov --set background=transparent --matte white", "keeps its alpha"),
    ("-o x.mp4 --matte #ffffff80", "opaque"),
    ("-o x.mp4 --codec libabsent", 'no encoder "libabsent"'),
    ("-o x.mp4 --codec prores", r"\.mov holds prores"),
    ("-o x.mp4 --encoder-option prest=slow", "prest=slow: no output's encoder"),
    ("-o x.mp4 --encoder-option preset", "KEY=VALUE"),
    ("-o x.mp4 --encoder-option g=many", "g=many"),
    ("-o x.mp4 --encoder-option preset=sloww", "sloww"),
    ("-o x.mp4 --encoder-option x264-params=reff=2", "reff"),
    ("-o x.mp4 --codec hevc --encoder-option x265-params=reff=2", "reff"),
    ("-o x.mp4 --codec av1 --encoder-option svtav1-params=reff=2", "reff"),
    ("-o x.mp4 --crf 60", "0 to 51"),
    ("-o x.mov --crf 20", "--crf"),
    ("-o x.mp4 --bit-depth 16", "--bit-depth 16"),
    ("-o x.gif --set fps=60", "fps=50"),
    ("-o x.gif --set resolution=16384x16384", "too large"),
    ("-o x.gif --shard 1/2", "can't be joined"),
    ("-o x.webp --shard 1/2", "can't be joined"),
    ("-o x.apng --shard 1/2", "can't be joined"),
    ("-o x.apng --set background=transparent --matte white", "keeps its alpha"),
    ("-o x.avi", r"\.mp4"),
])
def test_refusals_come_before_anything_is_written(tmp_path, flags, said):
    assert re.search(said, write(ramp(3), *flags.split(), cwd=tmp_path, status=2).stderr)
    assert not list(tmp_path.iterdir())


def test_a_hardware_encoder_works_or_says_why_not(tmp_path):
    works = subprocess.run("ffmpeg -v quiet -f lavfi -i color=s=256x256:d=0.1 -c:v h264_nvenc "
                           "-f null -".split(), stdin=subprocess.DEVNULL).returncode == 0
    result = write(ramp(3, resolution="256x256"), "-o", "x.mp4", "--codec", "h264_nvenc",
                   cwd=tmp_path, status=0 if works else 2)
    if works:
        assert_evenly_timed(probe(tmp_path / "x.mp4")["video"], 3, 30)
    else:
        assert "h264_nvenc" in result.stderr and not list(tmp_path.iterdir())


def test_names_are_plain_text(tmp_path):
    names = ["12:30.mp4", "100%/a%d.mp4", "pipe:1.webm", "é ##.mkv"]
    write(ramp(2), *[word for name in names for word in ("-o", name)], cwd=tmp_path)
    written = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert sorted(str(path.relative_to(tmp_path)) for path in written) == sorted(names)
    assert all(len(probe(path)["video"]["packets"]) == 2 for path in written)


@pytest.mark.parametrize("name", ["x.mp4", "x.mkv", "x.gif", "x.apng"])
def test_a_failed_write_leaves_the_older_file(tmp_path, name):
    (tmp_path / name).write_text("older")
    result = write(sparks(), "-o", name, cwd=tmp_path, status=4,
                   env={**os.environ, "MESA_SHADER_CACHE_DISABLE": "true"},
                   preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)))
    assert f"can't write {name}: File too large" in result.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["older"]


def read_gif(path):
    with Image.open(path) as image:
        frames = [(np.asarray(frame.convert("RGB")), frame.info["duration"])
                  for frame in ImageSequence.Iterator(image)]
        pictures, delays = zip(*frames)
        return np.stack(pictures), list(delays), image.info["loop"]


def test_a_gif_loops_keeps_its_length_and_has_flat_colours_exactly(tmp_path):
    write(chart(tmp_path, duration=0.2), "-o", tmp_path / "x.gif")
    frames, delays, loops = read_gif(tmp_path / "x.gif")
    assert (delays, loops) == ([30, 40, 30, 30, 40, 30], 0)
    assert (frames == read_png(tmp_path / "chart.png")[..., :3]).all()


def test_a_gif_palette_serves_the_whole_clip(tmp_path):
    preset = sparks(background={"color": {"0": "#001030", "0.2": "#603000"}})
    write(preset, "-o", tmp_path / "x.gif")
    frames, originals = read_gif(tmp_path / "x.gif")[0], render(preset, "0-5")[..., :3]
    assert len(np.unique(originals.reshape(-1, 3), axis=0)) > 1000
    assert len(np.unique(frames.reshape(-1, 3), axis=0)) <= 255
    errors = np.sqrt(((frames.astype(int) - originals) ** 2).mean((1, 2, 3)))
    assert errors.max() < 4


# Plays each to its end, and logs what it then shows.
PAGE = """<script>
Promise.all(["x.mp4", "x.webm"].map(name => new Promise(resolve => {
    const video = Object.assign(document.createElement("video"), {src: name, muted: true});
    video.onerror = () => resolve({error: video.error.message});
    video.onended = () => {
        const canvas = new OffscreenCanvas(128, 96).getContext("2d");
        canvas.drawImage(video, 0, 0);
        resolve({duration: video.duration, heard: video.webkitAudioDecodedByteCount > 0,
                 pixels: [...canvas.getImageData(0, 0, 128, 96).data]});
    };
    video.play();
}))).then(results => console.log("result " + JSON.stringify(results)));
</script>"""


@needs_chromium
def test_mp4_and_webm_play_in_a_browser(tmp_path):
    write(chart(tmp_path, alpha=True, duration=0.4), "-o", "x.mp4", "-o", "x.webm", "--matte",
          "black", "--audio", save_track(tmp_path / "a.wav", 1), cwd=tmp_path)
    mp4, webm = browse(tmp_path, PAGE)
    for played in mp4, webm:
        assert played["duration"] == pytest.approx(0.4, abs=1 / 30) and played["heard"]
        shown = patches(np.reshape(played["pixels"], (96, 128, 4)))
        # Without a GPU, Chromium's conversion holds blue's factor to 2 in place of 2.112.
        assert (np.abs(shown[..., :3] - COLORS)[ALPHAS == 255] <= [2, 2, 14]).all()
        assert np.abs(shown[..., 3] - (ALPHAS if played is webm else 255)).max() <= 1


@pytest.mark.slow
@pytest.mark.skipif("MOTES_SANITIZED" in os.environ, reason="a sanitizer holds on to memory")
def test_a_long_gif_takes_no_more_memory_than_a_short_one(tmp_path):
    def peak(frames):
        write(ramp(frames, resolution="320x180"), "-o", "x.gif", "--stats-json", "stats.json",
              cwd=tmp_path)
        assert len(probe(tmp_path / "x.gif")["video"]["packets"]) == frames
        return json.loads((tmp_path / "stats.json").read_text())["peak_memory_bytes"]

    short = peak(30)
    assert peak(900) < short + 20e6  # even as palette entries, its frames are 50 MB
