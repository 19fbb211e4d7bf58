"""compare never gives a plain pass when it left something out."""
import shutil

import pytest
from PIL import Image

from comparing import compare, ffmpeg, noise, refusal, save, save_clip, save_sums, statuses
from support import motes

FRAMES = noise(3)


@pytest.fixture
def old(tmp_path):
    return save_clip(tmp_path / "old", FRAMES)


@pytest.fixture
def new(tmp_path):
    return save_clip(tmp_path / "new", FRAMES, name="frame_{}.png")


def left_out(result):
    assert result["verdict"].endswith("but not everything was compared.") and result["left_out"]
    return next(line for line in result["findings"] if line.startswith("Not compared: "))


def animate(path, frames):
    first, *rest = map(Image.fromarray, frames)
    first.save(path, "PNG", save_all=True, append_images=rest)
    return path


def test_subfolders_pair_by_name(old, new, tmp_path):
    for side in old, new:
        save_clip(side / "a/deep.png", FRAMES)
    (old / "a/loop").symlink_to("..")
    assert compare(old, new, status=0)["verdict"] == "Identical: 6 frames."

    save(new / "a/deep.png/0001.png", FRAMES[0])
    save(old / "b/x.png", FRAMES[0])
    save(new / "frame_2.png", FRAMES[0])
    for _ in "first", "beside the earlier heat maps":
        result = compare(old, new, "--diff", new / "maps", status=1)
        assert statuses(result) == {2: "different", "a/deep.png/0001.png": "different",
                                    "b/x.png": "missing_from_b"}
    assert "Pixels differ: frames 2, a/deep.png/0001.png." in result["findings"]
    assert (new / "maps/a/deep.png/0001.png").exists()
    compare(old, new, "--frames", "0-1", status=0)
    assert "replace an input" in refusal(old, new, "--report", old / "b/x.png")
    save(old / "old/0000.png", FRAMES[0])
    assert "replace an input" in refusal(old, new, "--diff", tmp_path)
    lone = old / "b/../lone.png"
    lone.write_bytes(next(old.rglob("*.png")).read_bytes())
    assert "replace an input" in refusal(lone, lone, "--junit", old / "missing/../lone.png")


def test_folders_of_folders_and_a_side_within_the_other(old, tmp_path):
    for side in "xy":
        shutil.copytree(old, tmp_path / side / "row")
    assert compare(tmp_path / "x", tmp_path / "y", status=0)["counts"]["compared"] == 3
    assert compare(old, save_clip(old / "again", FRAMES), status=0)["left_out"] == 0


def test_a_subfolder_is_named_where_the_other_side_has_none(old, tmp_path):
    sums = save_sums(tmp_path / "x.sums", old)
    save(old / "small/0000.png", FRAMES[0])
    assert "small/0000.png" in left_out(compare(old, sums, status=0))
    assert compare(old / "%04d.png", sums, status=0)["left_out"] == 0


def test_other_pictures_and_videos_are_named_unless_they_are_copies(old, new):
    for side in old, new:
        (side / "same.mp4").write_text("same")
        (side / "notes.txt").write_text(side.name)
    assert compare(old, new, status=0)["verdict"] == "Identical: 3 frames."
    for side in old, new:
        (side / "0000.EXR").write_text(side.name)
    assert left_out(compare(old, new, status=0)) == f"Not compared: {old}/0000.EXR, {new}/0000.EXR."


@pytest.mark.parametrize("extension", ["png", "apng"])
def test_an_animation_has_all_its_frames(old, tmp_path, extension):
    animation = animate(tmp_path / f"x.{extension}", FRAMES)
    compare(old, animation, status=0)
    other = animate(tmp_path / f"y.{extension}", [FRAMES[0], FRAMES[1], FRAMES[0]])
    assert statuses(compare(animation, other, status=1)) == {2: "different"}


def test_a_webp_has_all_its_frames(old, tmp_path):
    def webp(name, frames):
        first, *rest = (Image.fromarray(frame) for frame in frames)
        first.save(tmp_path / name, save_all=True, append_images=rest, lossless=True, duration=40)
        return tmp_path / name

    compare(old, webp("x.webp", FRAMES), status=0)
    other = webp("y.webp", [FRAMES[0], FRAMES[1], FRAMES[0]])
    assert statuses(compare(old, other, status=1)) == {2: "different"}
    other.write_bytes(other.read_bytes()[:-20])
    assert "cut short" in refusal(old, other)


def test_an_animation_among_frames_is_named(old, new):
    animate(old / "0000.png", FRAMES)
    assert f"the later frames of {old}/0000.png" in left_out(compare(old, new, status=0))


def test_sound_depth_and_rate_are_pointed_out(old, tmp_path):
    def encode(name, rate, *options):
        ffmpeg("-r", rate, "-i", old / "%04d.png", *options, "-c:v", "ffv1", "-pix_fmt", "gbrp16le",
               tmp_path / name)
        return tmp_path / name

    result = compare(encode("a.mkv", 10), encode("b.mkv", 20, "-f", "lavfi", "-i", "sine=d=0.1"),
                     status=0)
    assert "the sound of" in left_out(result) and "beyond 8 bits" in left_out(result)
    assert "A is at 10 fps and B at 20." in result["findings"]


def test_older_heat_maps_are_pointed_out(old, new, tmp_path):
    save(tmp_path / "maps/0007.png", FRAMES[0])
    assert "already holds 1 PNG" in motes("compare", old, new, "--diff", tmp_path / "maps").stderr
