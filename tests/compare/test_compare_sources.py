"""Each kind of side that compare takes, and how their frames pair."""
import hashlib
import json
import os
import struct
import subprocess
import zlib

import numpy as np
import pytest
from PIL import Image

from comparing import compare, ffmpeg, noise, refusal, save, save_clip, save_sums, statuses
from running import run_measured
from support import DATA, MOTES, motes, needs_data, read_png

FRAMES = noise(6)


@pytest.fixture(scope="module")
def clip(tmp_path_factory):
    """A folder with the same six frames as frames/, clip.mkv and clip.sums."""
    folder = tmp_path_factory.mktemp("clip")
    save_clip(folder / "frames", FRAMES)
    ffmpeg("-i", folder / "frames/%04d.png", "-c:v", "ffv1", folder / "clip.mkv")
    save_sums(folder / "clip.sums", folder / "frames")
    return folder


SIDES = ["frames", "frames/", "frames/%04d.png", "frames/####.png", "clip.mkv", "clip.sums"]


@pytest.mark.parametrize("side", SIDES)
def test_each_kind_matches_and_can_fail(clip, tmp_path, side):
    side = f"{clip}/{side}"
    for other in clip / "clip.mkv", clip / "clip.sums":
        assert motes("compare", side, other).stdout == "Identical: 6 frames.\n"
    changed = FRAMES.copy()
    changed[4, 1, 2, 0] += 1
    result = compare(side, save_clip(tmp_path, changed, [0, 1, 3, 4]), status=1)
    assert statuses(result) == {2: "missing_from_b", 4: "different", 5: "missing_from_b"}


def test_frames_pair_by_number_whatever_the_names(clip, tmp_path):
    save_clip(tmp_path, FRAMES, name="take2_{}.PNG")
    for clutter in "._take2_0.PNG", ".DS_Store", "Thumbs.db", "notes.txt":
        (tmp_path / clutter).write_text("not a picture")
    assert compare(clip / "frames", tmp_path, status=0)["counts"]["identical"] == 6


def test_counting_from_one_is_pointed_out(clip, tmp_path):
    ffmpeg("-i", clip / "clip.mkv", tmp_path / "%d.png")
    assert "B seems to count from 1" in motes("compare", clip / "frames", tmp_path, status=1).stdout


def test_unnumbered_files_pair_by_name(clip, tmp_path):
    for name, frame in {"a/logo": 0, "a/sky2": 1, "a/sea2": 2, "b/logo": 0, "b/sky2": 3,
                        "b/zoo": 4}.items():
        save(tmp_path / f"{name}.png", FRAMES[frame])
    result = compare(tmp_path / "a", tmp_path / "b", "--diff", tmp_path / "heat", status=1)
    assert statuses(result) == {"sea2.png": "missing_from_b", "sky2.png": "different",
                                "zoo.png": "missing_from_a"}
    assert os.listdir(tmp_path / "heat") == ["sky2.png"]
    assert "logo.png" in refusal(tmp_path / "a", clip / "clip.sums")


def test_odd_names_are_plain_names(clip, tmp_path):
    save(tmp_path / "a%d.png", FRAMES[0])
    save(tmp_path / "a1.png", FRAMES[1])
    save_clip(tmp_path / "100%", FRAMES)
    (tmp_path / "12:30.mkv").write_bytes((clip / "clip.mkv").read_bytes())
    motes("compare", "a%d.png", "100%/0000.png", cwd=tmp_path)
    motes("compare", "100%", "12:30.mkv", cwd=tmp_path)
    motes("compare", "100%/%04d.png", "12:30.mkv", cwd=tmp_path)


def test_two_by_eight_is_not_eight_by_two(tmp_path):
    wide = save_clip(tmp_path / "wide", np.zeros((1, 2, 8, 3), np.uint8))
    tall = save_clip(tmp_path / "tall", np.zeros((1, 8, 2, 3), np.uint8))
    result = compare(wide, tall, "--tolerance", 255, status=1)
    assert result["first"] == {"frame": 0, "status": "other_size", "size_a": [8, 2],
                               "size_b": [2, 8]}
    sums = save_sums(tmp_path / "wide.sums", wide, size="8x2")  # the digests are equal
    compare(wide, sums, status=0)
    assert statuses(compare(tall, sums, status=1)) == {0: "other_size"}


def test_nothing_to_compare_is_an_error(clip, tmp_path):
    for name in "a", "b":
        (tmp_path / name).mkdir()
    (tmp_path / "none.sums").write_text("# motes-sums 1\n")
    assert "nothing to compare" in refusal(tmp_path / "a", tmp_path / "b")
    assert "nothing to compare" in refusal(clip / "frames", clip / "frames/x%d.png")
    assert "none.sums" in refusal(tmp_path / "none.sums", tmp_path / "none.sums")
    assert "nothing to compare" in refusal(clip / "frames", clip / "clip.mkv", "--frames", "6-")


@pytest.mark.parametrize("name", ["no.png", "no.mp4", "no.sums", "no.yaml", "gone/", "gone"])
def test_a_side_that_is_not_there_is_named(clip, tmp_path, name):
    assert name in refusal(clip / "frames", name, cwd=tmp_path)


def test_damaged_input_is_an_error_and_not_a_difference(clip, tmp_path):
    cut = save_clip(tmp_path / "cut", FRAMES) / "0003.png"
    cut.write_bytes(cut.read_bytes()[:900])
    assert "0003.png" in refusal(cut.parent, cut.parent, "--junit", tmp_path / "result.xml")
    assert not (tmp_path / "result.xml").exists()
    for name in "text.mp4", "text.sums", "text.exr":
        (tmp_path / name).write_text("not what it says\n")
        assert name in refusal(tmp_path / name, clip / "frames")


def test_a_cut_off_video_never_passes(clip, tmp_path):
    whole = (clip / "clip.mkv").read_bytes()
    (tmp_path / "cut.mkv").write_bytes(whole[:len(whole) // 2])
    result = subprocess.run([MOTES, "compare", tmp_path / "cut.mkv", clip / "frames"],
                            capture_output=True)
    assert result.returncode in (1, 2)


def test_frames_picks_some(clip, tmp_path):
    part = save_clip(tmp_path, FRAMES, [1, 3, 4])
    for side in "frames", "clip.mkv", "clip.sums":
        result = compare(clip / side, part, "--frames", "4,1-3x2", status=0)
        assert result["counts"]["compared"] == 3
        result = compare(clip / side, part, "--frames", "3-", status=1)
        assert statuses(result) == {5: "missing_from_b"}
        assert "neither side has 4" in refusal(clip / side, part, "--frames", "3-9")


def test_a_lone_picture_stands_for_the_one_frame_picked(clip, tmp_path):
    picture = clip / "frames/0004.png"
    compare(picture, clip / "clip.mkv", "--frames", 4, status=0)
    compare(picture, clip / "clip.mkv", "--frames", 3, status=1)
    compare(picture, save_sums(tmp_path / "one.sums", clip / "frames", [4]), status=0)
    compare(clip / "frames/0000.png", clip / "clip.mkv", status=1)


def test_partial_sums_check_their_frames_and_the_length(clip, tmp_path):
    some = save_sums(tmp_path / "some.sums", clip / "frames", [1, 4])
    longer = save_sums(tmp_path / "longer.sums", clip / "frames", [1, 4], length=7)
    for side in "frames", "clip.mkv", "clip.sums":
        assert compare(clip / side, some, status=0)["counts"]["compared"] == 2
        result = compare(clip / side, longer, status=1)
        assert result["findings"] == ["Lengths differ: A has 6 frames and B has 7."]
    compare(save_clip(tmp_path / "just those", FRAMES, [1, 4]), some, status=0)
    result = compare(save_clip(tmp_path / "short", FRAMES, [1]), some, status=1)
    assert statuses(result) == {4: "missing_from_a"}


@pytest.mark.parametrize("flags", ["--tolerance 1", "--min-psnr 30", "--diff heat", "--set seed=1"])
def test_flags_that_could_do_nothing_are_refused(clip, tmp_path, flags):
    message = refusal(clip / "frames", clip / "clip.sums", *flags.split(), cwd=tmp_path)
    assert "needs pixels" in message or "neither side is one" in message
    assert os.listdir(tmp_path) == []


def test_a_lossy_video_is_read_in_order_and_by_its_colour_tags(tmp_path):
    frames = np.zeros((9, 32, 32, 3), np.uint8)
    frames[:] = np.array([[250 - 25 * n, 30 + 20 * n, 60] for n in range(9)])[:, None, None]
    folder = save_clip(tmp_path / "frames", frames)
    ffmpeg("-i", folder / "%04d.png", "-vf", "scale=out_color_matrix=bt709", "-colorspace", "bt709",
           "-pix_fmt", "yuv420p", "-crf", 1, "-bf", 2, tmp_path / "clip.mp4")
    compare(folder, tmp_path / "clip.mp4", "--tolerance", 3, status=0)


@pytest.mark.parametrize("name, options", [("a.mkv", "-c:v ffv1"), ("a.webm", "-lossless 1")])
def test_a_video_keeps_its_alpha(tmp_path, name, options):
    frames = np.full((2, 16, 16, 4), 128, np.uint8)
    folder = save_clip(tmp_path / "frames", frames)
    ffmpeg("-i", folder / "%04d.png", *options.split(), tmp_path / name)
    compare(folder, tmp_path / name, "--tolerance", 2, status=0)


def png_chunk(kind, data):
    return len(data).to_bytes(4, "big") + kind + data + zlib.crc32(kind + data).to_bytes(4, "big")


def raw_png(random, width, height, channels, extra=b""):
    """Random residuals under each filter in turn, in data chunks of uneven sizes."""
    rows = random.integers(0, 256, (height, 1 + width * channels), dtype=np.uint8)
    rows[:, 0] = (np.arange(height) + width) % 5
    data = zlib.compress(rows.tobytes())
    header = struct.pack(">IIBBxxx", width, height, 8, {3: 2, 4: 6}[channels])
    pieces = data[:1], b"", data[1:-5], data[-5:]
    return (b"\x89PNG\r\n\x1a\n" + png_chunk(b"IHDR", header) + extra +
            b"".join(png_chunk(b"IDAT", piece) for piece in pieces) + png_chunk(b"IEND", b""))


def test_any_kind_of_png_is_the_values_that_pillow_reads(tmp_path):
    random = np.random.default_rng(0)
    for number, size in enumerate([(1, 1), (2, 3), (3, 6), (4, 5), (5, 7), (167, 141)]):
        for channels in 3, 4:
            (tmp_path / f"{number}-{channels}.png").write_bytes(raw_png(random, *size, channels))
        for mode in "1", "L", "LA", "P":
            picture = Image.fromarray(noise(1, *size, 4)[0]).convert(mode)
            picture.save(tmp_path / f"{number}{mode}.png")
    (tmp_path / "gamma.png").write_bytes(raw_png(random, 9, 9, 3, png_chunk(b"gAMA", b"\0\1\0\0")))
    Image.fromarray(FRAMES[0]).save(tmp_path / "keyed.png", transparency=tuple(FRAMES[0, 1, 1]))

    for path in sorted(tmp_path.iterdir()):
        digest = hashlib.md5(read_png(path).tobytes()).hexdigest()
        (tmp_path / "one.sums").write_text(f"# motes-sums 1\n0 {digest}\n")
        motes("compare", path, tmp_path / "one.sums")


def test_any_damage_to_a_png_is_an_error(tmp_path):
    whole = raw_png(np.random.default_rng(0), 6, 5, 3)
    huge = whole[:8] + png_chunk(b"IHDR", struct.pack(">IIBBxxx", 16384, 16384, 8, 2)) + whole[33:]
    taller = whole[:8] + png_chunk(b"IHDR", struct.pack(">IIBBxxx", 6, 6, 8, 2)) + whole[33:]
    flipped = whole[:90] + bytes([whole[90] ^ 1]) + whole[91:]
    for damaged in whole[:5], whole[:20], whole[:100], whole[:-12], flipped, taller, huge:
        (tmp_path / "a.png").write_bytes(damaged)
        assert "a.png" in refusal(tmp_path / "a.png", tmp_path / "a.png")


@needs_data
def test_the_eight_bit_pngsuite_matches_pillow(tmp_path):
    for path in (DATA / "pngsuite").glob("*.png"):
        if not path.stem.endswith(("16", "g04")):  # Pillow misreads deep and low-depth tRNS
            save(tmp_path / "b" / path.name, read_png(path))
            (tmp_path / path.name).symlink_to(path)
    assert compare(tmp_path, tmp_path / "b", status=0)["counts"]["identical"] > 20


@pytest.fixture
def scene(tmp_path):
    """A preset with one input and one variable, and its checksums."""
    save(tmp_path / "back.png", FRAMES[0] // 4)
    path = tmp_path / "scene.yaml"
    path.write_text(json.dumps({
        "resolution": "32x24", "duration": 0.2, "vars": {"tint": "white"},
        "background": {"image": "back.png"},
        "layers": [{"type": "emitter", "count": 50, "prewarm": True, "size": 0.05,
                    "velocity": ["-1..1", "-1..1", 0], "color": "${tint}"}]}))
    motes("render", path, "-o", tmp_path / "scene.sums", "-o", f"{tmp_path}/out/")
    return path


def test_a_preset_is_rendered_as_it_is_compared(scene, tmp_path):
    assert compare(scene, tmp_path / "out", status=0)["counts"]["identical"] == 6
    assert compare(scene, scene, "--frames", "1,4", status=0)["counts"]["identical"] == 2
    motes("compare", "-", "scene.sums", input=scene.read_text(), cwd=tmp_path)
    compare(tmp_path / "out", scene, "--var", "tint=red", status=1)
    result = compare(scene, tmp_path / "out", "--set", "duration=0.1", status=1)
    assert result["findings"] == ["Missing from A: frames 3-5."]
    compare(tmp_path / "scene.sums", save_sums(tmp_path / "md5.sums", tmp_path / "out"), status=0)


def test_digests_say_what_changed_and_never_fail(scene, tmp_path):
    def changed(*flags, status=1):
        return compare(scene, sums, *flags, status=status)["changed"]

    sums = tmp_path / "scene.sums"
    nothing = {"preset": False, "inputs": [], "renderer": False}
    assert changed(status=0) == nothing
    assert changed("--set", "seed=1") == nothing | {"preset": True}
    assert changed("--set", "layers.0.stop=100", status=0) == nothing | {"preset": True}
    sums.write_text(sums.read_text()[:-33] + 32 * "0" + "\n")
    assert changed() == nothing | {"renderer": True}
    save(tmp_path / "back.png", FRAMES[1])
    assert changed() == nothing | {"inputs": ["back.png"]}


def test_a_built_in_is_not_mistaken_for_the_folder_of_its_name(tmp_path):
    save_clip(tmp_path / "fountain", FRAMES, [5])
    result = motes("compare", "fountain", "fountain/", "--frames", 0, cwd=tmp_path, status=1)
    assert "fountain (preset" in result.stdout


@pytest.mark.skipif("MOTES_SANITIZED" in os.environ, reason="a sanitizer holds freed memory")
def test_memory_is_flat_in_length(tmp_path):
    def peak(count):
        for side, frame in zip("ab", noise(2, 160, 120)):
            first = save(tmp_path / f"{side}{count}" / "0.png", frame)
            for number in range(1, count):
                os.link(first, first.with_name(f"{number}.png"))
        lines, most = run_measured("compare", f"a{count}", f"b{count}", "--threads", 2,
                                   "--report", "report.html", status=1, cwd=tmp_path)
        assert f"{count} of {count}" in "".join(lines)
        return most

    assert peak(800) < 1.1 * peak(40)
