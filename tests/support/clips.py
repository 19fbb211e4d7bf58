"""Small clips with known contents, and the ffmpeg program as an independent reader of files."""
import json
import shutil
import subprocess
import wave
from fractions import Fraction

import numpy as np
import pytest
from PIL import Image

from support import motes

needs_ffmpeg = pytest.mark.skipif(not shutil.which("ffmpeg"), reason="no ffmpeg program")

PATCH = 32
COLORS = np.array([
    [[255, 0, 0], [0, 0, 0], [255, 255, 255], [0, 255, 0]],
    [[200, 120, 40], [128, 128, 128], [20, 30, 60], [0, 170, 200]],
    [[0, 0, 255], [250, 220, 190], [90, 10, 130], [255, 255, 0]],
], np.uint8)
ALPHAS = np.array([[255, 0, 26, 255], [128, 255, 200, 64], [255, 1, 254, 255]], np.uint8)
RATE = 48000


def chart(folder, alpha=False, **keys):
    """A still of patches with four different corners, three frames long."""
    cells = np.dstack([COLORS, ALPHAS]) if alpha else COLORS
    path = folder / "chart.png"
    Image.fromarray(cells.repeat(PATCH, 0).repeat(PATCH, 1)).save(path)
    background = {"image": str(path), "color": "transparent" if alpha else "black"}
    return {"resolution": "128x96", "duration": 0.1, "background": background, **keys}


def patches(frames):
    """The middle pixel of each of a chart's patches, as signed numbers."""
    return frames[..., PATCH // 2::PATCH, PATCH // 2::PATCH, :].astype(int)


def ramp(frames, fps=30, **keys):
    """A clip whose frames are all different, each of one colour."""
    seconds = frames / Fraction(fps)
    return {"resolution": "64x64", "fps": str(fps), "duration": str(seconds),
            "background": {"color": {"0": "#302010", str(float(seconds)): "#f0e0ff"}}, **keys}


def sparks(**keys):
    """Six frames of small bright particles."""
    layer = {"type": "emitter", "count": 400, "life": 1, "prewarm": True, "size": 0.03,
             "velocity": ["-0.7..0.7", "-0.5..0.5", 0], "color": {"pick": ["orange", "#40a0ff"]}}
    return {"resolution": "96x64", "duration": 0.2, "layers": [layer], **keys}


def write(preset, *arguments, **options):
    """Runs motes render on a preset given as a dict."""
    return motes("render", "-", *arguments, input=json.dumps(preset, default=str), **options)


def run(program, *arguments):
    result = subprocess.run([program, "-v", "error", *map(str, arguments)], capture_output=True,
                            stdin=subprocess.DEVNULL)
    assert result.returncode == 0 and not result.stderr, result.stderr
    return result.stdout


def probe(path):
    """What ffprobe says of a file. Its video stream has a list of `packets` too."""
    found = json.loads(run("ffprobe", "-of", "json", "-show_format", "-show_streams",
                           "-show_packets", f"file:{path}"))
    for stream in found["streams"]:
        stream["packets"] = [p for p in found["packets"] if p["stream_index"] == stream["index"]]
    return {**found["format"], **{stream["codec_type"]: stream for stream in found["streams"]}}


def samples(path, video, pixel_format, dtype=np.uint8):
    decoder = ["-c:v", "libvpx-vp9"] if video["codec_name"] == "vp9" else []  # it alone reads alpha
    return np.frombuffer(run("ffmpeg", *decoder, "-i", f"file:{path}", "-fps_mode", "passthrough",
                             "-sws_flags", "accurate_rnd+full_chroma_int", "-pix_fmt", pixel_format,
                             "-f", "rawvideo", "-"), dtype)


def decode(path, video=None):
    """A video's frames as [frame, row, column, RGBA], converted by its own tags."""
    video = video or probe(path)["video"]
    return samples(path, video, "rgba").reshape(-1, video["height"], video["width"], 4)


def shown_times(stream):
    return sorted(packet["pts"] * Fraction(stream["time_base"]) for packet in stream["packets"])


def assert_evenly_timed(video, count, fps):
    """Exactly in MP4 and QuickTime; Matroska rounds to milliseconds."""
    slack = Fraction(1, 2000) if video["time_base"] == "1/1000" else 0
    times = shown_times(video)
    assert len(times) == count
    assert all(abs(time - n / Fraction(fps)) <= slack for n, time in enumerate(times)), times


def which_frames(decoded, originals):
    """For each decoded frame of a ramp, the number of the original that it is most like."""
    means = [frames.mean((1, 2)) for frames in (decoded, originals)]
    return np.abs(means[0][:, None] - means[1]).sum(2).argmin(1).tolist()


def sweep(times):
    """A rising tone: no stretch of it is like another, so a shift in time shows."""
    return 0.5 * np.sin(2 * np.pi * (200 * times + 300 * times ** 2))


def save_track(path, seconds, rate=44100, channels=1):
    levels = np.rint(sweep(np.arange(round(seconds * rate)) / rate) * 32767).astype("<i2")
    with wave.open(str(path), "wb") as file:
        file.setparams((channels, 2, rate, 0, "NONE", ""))
        file.writeframes(levels.repeat(channels).tobytes())
    return path


def listen(path):
    """A file's sound as [sample, channel]."""
    return np.frombuffer(run("ffmpeg", "-i", f"file:{path}", "-vn", "-f", "f32le", "-"),
                         "<f4").reshape(-1, 2)


def assert_sounds_like(heard, expected, tolerance=0.02):
    """By RMS. The sweep, shifted by a fifth of a millisecond, is off by more than 0.08."""
    assert len(heard) >= len(expected) > 0
    assert np.sqrt(np.mean((heard[:len(expected)] - expected[:, None]) ** 2)) < tolerance
