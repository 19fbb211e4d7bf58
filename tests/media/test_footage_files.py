"""Video files as people have them, whole and damaged."""
import json
import re

import numpy as np
import pytest
from PIL import Image

from clips import COLORS, needs_ffmpeg, probe, write
from filming import H264, backdrop, ffmpeg, film, numbered, shown
from support import DATA, motes, needs_data, render

pytestmark = needs_ffmpeg
EXACT = "bicubic+accurate_rnd+bitexact+full_chroma_int"


def pattern(count=3):
    """Patches with hard edges, over a moving ramp, with a ramp of alpha."""
    frames = np.empty((count, 48, 64, 4), np.uint8)
    frames[..., :3] = COLORS.repeat(16, 0).repeat(16, 1)
    frames[:, 20:28, :, :3] = (np.arange(64) * 3 + np.arange(count)[:, None] * 9)[:, None, :, None]
    frames[..., 3] = np.arange(64) * 4 + 3
    return frames


def at_own_size(picture, size="64x48", frames="0-2", **keys):
    background = {"image": picture, "color": "transparent"}
    preset = backdrop(None, resolution=size, background=background, **keys)
    return render(preset, frames).astype(int)


def by_ffmpeg(path, shape, decoder=""):
    pixels = ffmpeg(decoder, "-i", path, f"-frames:v 3 -vf scale=flags={EXACT} -pix_fmt rgba",
                    "-f rawvideo -")
    return np.frombuffer(pixels, np.uint8).reshape(shape)


def turned(clip, matrix):
    data = bytearray(clip.read_bytes())
    for place, value in zip((0, 1, 3, 4), matrix):
        at = data.rindex(b"tkhd") + 44 + 4 * place
        data[at:at + 4] = (value << 16).to_bytes(4, "big", signed=True)
    clip.write_bytes(data)
    return clip


def tagged(matrix, levels="tv"):
    name = {"bt709": "bt709", "smpte170m": "bt601", "bt2020nc": "bt2020"}[matrix]
    return (f" -vf scale=out_color_matrix={name}:out_range={levels} -colorspace {matrix}"
            f" -color_range {levels}")


@pytest.mark.parametrize("name, options", [
    ("untagged.mp4", H264),
    ("709.mp4", H264 + tagged("bt709")),
    ("709-full.mp4", H264 + tagged("bt709", "pc")),
    ("601.mp4", H264 + tagged("smpte170m") + " -color_primaries smpte170m -color_trc smpte170m"),
    ("601-full.mkv", H264 + tagged("smpte170m", "pc")),
    ("2020.mp4", "-c:v libx265 -x265-params log-level=0 -pix_fmt yuv420p10" + tagged("bt2020nc")),
    ("2020-full.webm", "-c:v libvpx-vp9 -pix_fmt yuv420p" + tagged("bt2020nc", "pc")),
    ("av1.mp4", "-c:v libaom-av1 -cpu-used 8 -pix_fmt yuv420p"),
    ("422.mov", "-c:v prores_ks -pix_fmt yuv422p10"),
    ("alpha.mov", "-c:v prores_ks -profile:v 4444 -pix_fmt yuva444p10"),
    ("alpha.webm", "-c:v libvpx-vp9 -pix_fmt yuva420p"),
])
def test_a_clip_at_its_own_size_is_ffmpegs_conversion(tmp_path, name, options):
    clip = film(tmp_path / name, pattern(), options)
    ours = at_own_size(clip)
    theirs = by_ffmpeg(clip, ours.shape, "-c:v libvpx-vp9" if name == "alpha.webm" else "")
    assert np.abs(ours - theirs).max() <= 1
    assert np.abs(ours[0, 8::32, 8::16, :3] - COLORS[::2]).max() < 16
    assert (ours[..., 3].min() < 20) == name.startswith("alpha")


@pytest.mark.parametrize("pixels, width, height", [
    ("yuv420p", 150, 38), ("yuv420p", 83, 37), ("yuv422p10", 82, 37), ("yuv444p", 83, 37),
    ("yuv411p", 84, 5)])
def test_noise_is_ffmpegs_conversion(tmp_path, pixels, width, height):
    frames = np.random.default_rng(1).integers(40, 216, (3, height, width, 4), np.uint8)
    clip = film(tmp_path / "a.mkv", frames, f"-c:v ffv1 -pix_fmt {pixels}")
    ours = at_own_size(clip, f"{width}x{height}")
    assert np.abs(ours - by_ffmpeg(clip, ours.shape)).max() <= 1


@pytest.mark.parametrize("size, matrix", [
    ("21x30", (0, 1, -1, 0)), ("150x40", (-1, 0, 0, 1)), ("9x9", (0, -1, 1, 0))])
def test_yuv_is_scaled_cropped_and_turned_as_rgb_is(tmp_path, size, matrix):
    y, x = np.mgrid[:48, :64]
    frame = np.dstack([x * 3 + 20, y * 4 + 20, 128 + 60 * np.sin(x / 9 + y / 7), x * 0 + 255])
    frames = np.uint8([frame] * 3)
    ours, rgb = (at_own_size(turned(film(tmp_path / name, frames, options), matrix), size, "0")
                 for name, options in [("a.mov", H264 + " -qp 0"), ("b.mov", "-c:v png")])
    assert np.abs(ours - rgb).max() <= 5 and np.abs(ours - rgb).mean() < 0.7


@needs_data
def test_a_real_clip_is_ffmpegs_conversion():
    clip = DATA / "video" / "cockatoo.mp4"
    ours = at_own_size(clip, "1280x720", fps=20)
    assert np.abs(ours - by_ffmpeg(clip, ours.shape)).max() <= 1


@needs_data
def test_a_phones_clip_is_upright_and_tone_mapped():
    clip = DATA / "video" / "iphone_rotated_hlg.mov"
    background = {"image": clip, "fit": "contain", "color": "transparent"}
    frame = render(backdrop(None, resolution="96x96", background=background))[0]
    picture = frame[:, frame[48, :, 3] > 0, :3].astype(float)
    assert picture.shape[:2] == (96, 54)
    assert picture[:12].mean() > picture[-12:].mean() + 20
    flat = np.frombuffer(ffmpeg("-i", clip, "-frames:v 1 -s 54x96 -pix_fmt rgb24 -f rawvideo -"),
                         np.uint8).reshape(picture.shape)
    assert np.ptp(picture, axis=2).mean() > 1.2 * np.ptp(flat, axis=2).mean()


@pytest.mark.parametrize("transfer, grey, white",
                         [("arib-std-b67", 97, 191), ("smpte2084", 97, 148)])
def test_hdr_puts_grey_and_white_where_they_belong(tmp_path, transfer, grey, white):
    """The levels of ITU-R BT.2408: 26 and 203 nits."""
    frames = np.full((3, 48, 64, 4), white, np.uint8)
    frames[:, :, :32] = grey
    clip = film(tmp_path / "a.mkv", frames,
                "-c:v ffv1 -pix_fmt yuv420p10 -vf setparams=color_primaries"
                f"=bt2020:color_trc={transfer} -color_primaries bt2020 -color_trc {transfer}")
    row = at_own_size(clip)[0, 24]
    assert np.abs(row[8, :3] - 100).max() <= 4 and np.abs(row[56, :3] - 218).max() <= 4


@pytest.mark.parametrize("matrix, turn", [
    ((0, 1, -1, 0), lambda a: np.rot90(a, -1)), ((0, -1, 1, 0), np.rot90),
    ((-1, 0, 0, -1), lambda a: np.rot90(a, 2)), ((-1, 0, 0, 1), np.fliplr)])
def test_rotated_and_mirrored(tmp_path, matrix, turn):
    clip = turned(film(tmp_path / "a.mov", pattern() | np.uint8([0, 0, 0, 255]), "-c:v png"),
                  matrix)
    upright = turn(pattern()[0, ..., :3])
    size = f"{upright.shape[1]}x{upright.shape[0]}"
    assert np.array_equal(at_own_size(clip, size, "0")[0, ..., :3], upright)


def test_pixels_that_are_not_square(tmp_path):
    clip = film(tmp_path / "a.mp4", pattern(), H264 + " -vf setsar=2")
    background = {"image": clip, "fit": "contain", "color": "transparent"}
    frame = render(backdrop(None, resolution="128x128", background=background))[0]
    assert (frame[..., 3] > 0).sum(0).tolist() == [48] * 128


def refusal(picture, frames="0-"):
    preset = backdrop(picture, duration=4)
    return write(preset, "--discard", "--frames", frames, status=2).stderr


def time_in(message):
    return float(re.search(r"(?:damaged|cut short) at ([\d.]+) s", message)[1])


def noisy(count):
    frames = numbered(count)
    frames[:, :6, :, :3] = np.random.default_rng(1).integers(0, 256, (count, 6, 64, 3))
    return frames


@pytest.mark.parametrize("name, options", [
    ("a.mp4", H264 + " -g 10 -qp 10 -movflags faststart"), ("a.mkv", H264 + " -g 10 -qp 10"),
    ("a.avi", "-c:v ffv1"), ("a.gif", ""), ("a.apng", ""), ("a.webp", "-c:v libwebp_anim")])
def test_a_clip_that_is_cut_short_says_where(tmp_path, name, options):
    clip = film(tmp_path / name, noisy(100), options, 25)
    clip.write_bytes(clip.read_bytes()[:clip.stat().st_size // 2])
    message = refusal({"video": clip}, "0")
    assert name in message and 1.5 < time_in(message) < 2.3


@pytest.mark.parametrize("name, options, before", [
    ("a.mp4", H264 + " -g 30 -qp 10", 0),
    ("a.mov", "-c:v libx265 -x265-params log-level=none:keyint=30", 0),
    ("a.mkv", H264 + " -g 30 -qp 10 -cluster_time_limit 500", 12)])
def test_damage_in_the_middle_says_where(tmp_path, name, options, before):
    """Wiping what comes before a packet makes Matroska's reader skip a whole cluster."""
    clip = film(tmp_path / name, noisy(120), options)
    packet = probe(clip)["video"]["packets"][45]
    data, start = bytearray(clip.read_bytes()), int(packet["pos"])
    data[start - before:start + int(packet["size"])] = bytes(int(packet["size"]) + before)
    clip.write_bytes(data)
    assert abs(time_in(refusal(clip)) - float(packet["pts_time"])) < 0.2
    checked = motes("check", "-", input=json.dumps(backdrop(clip), default=str), status=2)
    assert abs(time_in(checked.stderr) - float(packet["pts_time"])) < 0.2
    assert shown(clip, "5,100") == [5, 100]  # neither is decoded from there


@pytest.mark.parametrize("text", ["ffconcat version 1.0\nfile real.mp4\n",
                                  "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nreal.mp4\n"])
def test_a_file_cannot_open_another(tmp_path, text):
    film(tmp_path / "real.mp4", numbered(3), H264)
    (tmp_path / "list.mp4").write_text(text)
    assert re.search("in the format (concat|hls)|not a known kind", refusal(tmp_path / "list.mp4"))
    assert "No such file" in refusal({"video": f"concat:{tmp_path}/real.mp4"})


def test_a_frame_past_the_limit_is_refused_undecoded(tmp_path):
    (tmp_path / "a.y4m").write_text("YUV4MPEG2 W9000 H9000 F30:1 Ip C420\nFRAME\n")
    assert "9000x9000 is too large: the limit for a video" in refusal(tmp_path / "a.y4m")


def test_cover_art_is_no_video(tmp_path):
    Image.new("RGB", (16, 16)).save(tmp_path / "cover.png")
    ffmpeg("-f lavfi -i sine=d=0.2 -i", tmp_path / "cover.png",
           "-map 0 -map 1 -c:v copy -disposition:v attached_pic", tmp_path / "song.mp4")
    assert "the file has no video" in refusal(tmp_path / "song.mp4")


def test_keys_that_cannot_work_are_refused(tmp_path):
    clip = film(tmp_path / "a.mp4", numbered(3), H264)
    assert "ends at 0.1 s" in refusal({"video": clip, "start": 1})
    assert '"fps" has no effect' in refusal({"video": clip, "fps": 12})
    assert '"start" has no effect' in refusal({"image": "builtin:logo", "start": 1})
    for layer, words in [
        ({"type": "emitter", "life": 31, "birth": {"picture": clip}}, "at most 30 s"),
        ({"type": "emitter", "children": [{"birth": {"picture": clip}}]}, "a child can't"),
    ]:
        assert words in write({"layers": [layer]}, "--discard", status=2).stderr
