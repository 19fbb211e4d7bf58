"""Which frame of a video is shown when."""
import json
import os
from fractions import Fraction

import numpy as np
import pytest
from PIL import Image

from clips import listen, needs_ffmpeg, probe, shown_times, write
from filming import H264, backdrop, ffmpeg, film, numbered, numbers, shown
from running import measures_memory
from support import MOTES, motes, render

pytestmark = needs_ffmpeg


@pytest.fixture(scope="module")
def long_gop(tmp_path_factory):
    """Twenty seconds at 24 fps, with B-frames and a key frame every five."""
    return film(tmp_path_factory.mktemp("gop") / "clip.mp4", numbered(480), H264 + " -g 120", 24)


@pytest.mark.parametrize("fps", ["24", "30", "7", "60000/1001"])
def test_unlike_rates(long_gop, fps):
    assert shown(long_gop, "0-59", fps=fps) == [int(n * 24 / Fraction(fps)) for n in range(60)]


@pytest.mark.parametrize("name, options", [
    ("closed.mp4", H264 + " -g 120"),
    ("open.mp4", H264 + ":open-gop=1 -g 50"),
    ("late.mkv", H264 + " -g 120 -output_ts_offset 7.3"),
    ("broadcast.ts", H264 + " -g 120"),
    ("old.avi", "-c:v mpeg4 -q:v 2 -bf 2 -g 120"),
    ("hevc.mov", "-c:v libx265 -preset ultrafast -x265-params log-level=none:keyint=50"),
    ("rounded.webm", "-c:v libvpx-vp9 -deadline realtime -pix_fmt yuv420p -g 120"),
    ("animation.gif", ""),
])
def test_seeks_in_both_directions(tmp_path, name, options):
    fps = 25 if name.endswith("gif") else 30
    clip = film(tmp_path / name, numbered(300), options, fps)
    wanted = [0, 1, 259, 260, 261, 126, 125, 124, 8, 9, 10, 11, 12, 250, 79, 80, 81, 78, 779, 395]
    looping = {"video": clip, "start": 40 / fps, "loop": True}
    assert shown(looping, ",".join(map(str, wanted)), fps=fps) == [40 + n % 260 for n in wanted]


def test_variable_rate(tmp_path):
    clip = film(tmp_path / "phone.mp4", numbered(40),
                H264 + " -vf settb=1/600,setpts=N*N+7*N -fps_mode vfr -enc_time_base 1/600")
    times = shown_times(probe(clip)["video"])
    assert len(set(np.diff(times))) > 30
    assert shown(clip, "0-119") == [
        sum(time - times[0] <= Fraction(n, 30) for time in times) - 1 for n in range(120)]


def test_an_edit_list_hides_what_was_trimmed(long_gop, tmp_path):
    ffmpeg("-ss 1.5 -i", long_gop, "-c copy -t 2", tmp_path / "cut.mp4")
    assert shown(tmp_path / "cut.mp4", "0-3,40", fps=24) == [36, 37, 38, 39, 76]


def test_the_last_frame_stays_and_a_layer_has_its_own_time(long_gop):
    assert shown(long_gop, "478-481,9000,0", fps=24) == [478, 479, 479, 479, 479, 0]
    layer = {"type": "picture", "video": long_gop, "delay": 1}
    preset = backdrop(None, fps=24, background="black", layers=[layer])
    assert numbers(render(preset, "0,24-26")) == [0, 0, 1, 2]


def test_numbered_stills(tmp_path):
    for n, frame in enumerate(numbered(6)):
        Image.fromarray(frame).save(tmp_path / f"{n + 1001:04}.png")
    pattern = tmp_path / "%04d.png"
    assert shown({"video": pattern}, "0-6") == [0, 1, 2, 3, 4, 5, 5]
    assert shown({"video": pattern, "fps": 15, "loop": True}, "9-13") == [4, 5, 5, 0, 0]
    (tmp_path / "1003.png").unlink()
    assert "1003.png is missing" in write(backdrop({"video": pattern}), "--discard",
                                          status=2).stderr


@pytest.mark.parametrize("name", ["a.gif", "a.webp", "a.png"])
def test_animations_keep_each_frames_own_length(tmp_path, name):
    first, *rest = [Image.fromarray(frame[..., :3]) for frame in numbered(5)[1:]]
    first.save(tmp_path / name, save_all=True, append_images=rest, lossless=True,
               duration=[100, 300, 100, 200])
    looping = {"video": tmp_path / name, "loop": True}
    assert shown(looping, "0-8", fps=10) == [1, 2, 2, 2, 3, 4, 4, 1, 2]
    if name != "a.webp":
        assert shown(tmp_path / name, "0,5", fps=10) == [1, 1]


@pytest.mark.parametrize("name, options, fps, count", [
    ("a.webm", "-deadline realtime -pix_fmt yuv420p", "30", 20), ("a.mp4", H264, "30000/1001", 31)])
def test_duration_is_the_longest_videos(tmp_path, name, options, fps, count):
    clip = film(tmp_path / name, numbered(count), options, fps)
    preset = backdrop({"video": clip, "start": 0.2}, fps=fps, duration="video",
                      layers=[{"type": "picture", "image": clip}])
    assert numbers(render(preset, "0-")) == list(range(count))
    assert "has no video" in motes("check", "-", input="duration: video", status=2).stderr


@pytest.mark.parametrize("name, picture_delay, sound_delay", [
    ("a.mp4", 0, 0), ("late-sound.mkv", 0, 0.3), ("late-picture.mkv", 0.3, 0), ("a.ts", 0, 0)])
def test_a_clips_own_sound_is_in_sync(tmp_path, name, picture_delay, sound_delay):
    """It beeps as frame 15 appears."""
    silent = film(tmp_path / "silent.mp4", numbered(30), H264)
    beep = 0.5 + picture_delay - sound_delay
    ffmpeg(f"-itsoffset {picture_delay} -i", silent, f"-itsoffset {sound_delay} -f lavfi",
           f"-i aevalsrc=sin(5000*t)*gte(t\\,{beep}):d=1:s=48000 -c:v copy -c:a aac",
           tmp_path / name)
    preset = backdrop(tmp_path / name, audio=tmp_path / name, duration="video")
    write(preset, "-o", tmp_path / "out.mov")
    heard = np.argmax(np.abs(listen(tmp_path / "out.mov")[:, 0]) > 0.3) / 48000
    assert abs(numbers(render(preset, "0-")).index(15) / 30 - heard) < 1 / 30


def cost(preset, frames, folder):
    """The bytes that a render reads, and its peak memory."""
    (folder / "cost.json").write_text(json.dumps(preset, default=str))
    child = os.spawnv(os.P_NOWAIT, MOTES, [MOTES, "render", str(folder / "cost.json"), "--frames",
                                           frames, "--discard", "--quiet", "--threads", "2",
                                           "--stats-json", str(folder / "stats.json")])
    os.waitid(os.P_PID, child, os.WEXITED | os.WNOWAIT)
    with open(f"/proc/{child}/io") as counts:
        read = int(counts.readline().split()[1])
    assert os.waitpid(child, 0)[1] == 0
    return read, json.loads((folder / "stats.json").read_text())["peak_memory_bytes"]


@pytest.mark.slow
def test_an_hour_in_reads_no_more_than_a_minute_in(tmp_path):
    frames = numbered(3700)
    frames[:, :4, :, :3] = np.random.default_rng(1).integers(0, 256, (3700, 4, 64, 3))
    clip = film(tmp_path / "hour.mp4", frames, H264 + " -qp 1 -g 10", 1)
    assert shown(clip, "60,3600", fps=1) == [60, 3600]
    minute, hour = (cost(backdrop(clip, fps=1), frame, tmp_path)[0] for frame in ("60", "3600"))
    assert hour - minute < clip.stat().st_size / 8 and clip.stat().st_size > 2e6


@pytest.mark.slow
@measures_memory
def test_memory_does_not_grow_with_the_clips_length(tmp_path):
    ffmpeg("-f lavfi -i testsrc2=s=320x240:d=10 -preset ultrafast", tmp_path / "a.mp4")
    preset = backdrop(tmp_path / "a.mp4", fps=25)
    cost(preset, "0", tmp_path)  # fills the shader cache
    short, long = (cost(preset, frames, tmp_path)[1] for frames in ("0-24", "0-249"))
    assert long - short < 225 * 320 * 240 * 1.5 / 3
