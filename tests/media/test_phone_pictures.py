"""HEIC, AVIF and JPEG XL, colour spaces given in numbers, and folders as phones leave them."""
import json
import os
import struct
import subprocess

import numpy as np
import pytest
from PIL import Image

from picturing import (assert_shown, encode_srgb, icc_bytes, linear_bgr_profile, noise, png_bytes,
                       refusal, shown, slideshow, warnings, with_alpha)
from support import DATA, motes, needs_data

SIZE = 64, 48
COLORS = np.uint8([[[220, 40, 90], [30, 160, 60], [0, 0, 0], [250, 200, 20]],
                   [[20, 70, 230], [255, 255, 255], [128, 128, 128], [60, 30, 25]]])
# To linear sRGB, as published in ITU-R BT.2407 and CSS Color 4.
TO_SRGB = {1: np.eye(3),
           9: [[1.6605, -0.5876, -0.0728], [-0.1246, 1.1329, -0.0083], [-0.0182, -0.1006, 1.1187]],
           12: [[1.22494, -0.22494, 0], [-0.04206, 1.04206, 0], [-0.01964, -0.07864, 1.09827]]}


def patches(colors=COLORS):
    return colors.repeat(24, 0).repeat(16, 1)


def assert_patches(expected, within):
    """Compares the middle of each patch, away from what lossy coding blurs."""
    for (path, colors), frame in zip(expected.items(), shown(expected, *SIZE)):
        colors = colors if colors.shape[2] == 4 else with_alpha(colors)
        assert abs(frame[12::24, 8::16] - colors).max() <= within, path.name


def encode(source, target, options=""):
    program = {".heic": ["heif-enc", "-q", 95, "-p", "preset=ultrafast", source, "-o", target],
               ".avif": ["avifenc", "-s", 10, "--min", 0, "--max", 0, source, target],
               ".jxl": ["cjxl", "-e", 3, source, target]}[target.suffix]
    subprocess.run([program[0], *options.split(), *map(str, program[1:])], check=True,
                   capture_output=True)
    return target


def converted(values, primaries, transfer):
    """What docs/pictures.md says becomes of values from 0 to 1."""
    if transfer == 16:
        root = values ** (1 / 78.84375)
        light = (np.maximum(root - 0.8359375, 0) / (18.8515625 - 18.6875 * root)) ** (16384 / 2610)
        light *= 10000 / 203
    elif transfer == 18:
        light = np.where(values <= 0.5, values ** 2 / 3,
                         (np.exp((values - 0.55991073) / 0.17883277) + 0.28466892) / 12)
        light *= (light @ [0.2627, 0.678, 0.0593])[..., None] ** 0.2 * 1000 / 203
    elif transfer in (4, 8):
        light = values ** {4: 2.2, 8: 1}[transfer]
    else:
        light = np.where(values <= 0.04045, values / 12.92, ((values + 0.055) / 1.055) ** 2.4)
    light = light @ np.transpose(TO_SRGB[primaries])
    if transfer in (16, 18):
        peak = np.maximum(light.max(axis=2, keepdims=True), 0.7)
        light *= (1 - 0.09 / (peak - 0.4)) / peak
    return encode_srgb(light.clip(0, 1)).round()


def test_png_with_colour_in_numbers(tmp_path):
    expected = {}
    for depth in 8, 16:
        top = 2 ** depth - 1
        stored = np.random.default_rng(depth).integers(0, top + 1, (13, 21, 3))
        for space in (12, 13), (9, 16), (9, 18), (1, 8), (1, 4), (9, 1), (1, 13):
            path = tmp_path / f"{depth}-{space[0]}-{space[1]}.png"
            path.write_bytes(png_bytes(stored, depth, 2, [(b"cICP", bytes([*space, 0, 1]))]))
            expected[path] = with_alpha(converted(stored / top, *space))
        path = tmp_path / f"{depth}-narrow.png"
        path.write_bytes(png_bytes(stored, depth, 2, [(b"cICP", bytes([1, 13, 0, 0]))]))
        expected[path] = with_alpha(((stored / 2 ** (depth - 8) - 16) * 255 / 219).clip(0, 255))
    tagged = icc_bytes(b"RGB ", {b"cicp": b"cicp" + bytes([0, 0, 0, 0, 9, 16, 0, 1])})
    Image.fromarray(noise(21, 13)).save(tmp_path / "pq.tif", icc_profile=tagged)
    expected[tmp_path / "pq.tif"] = with_alpha(converted(noise(21, 13) / 255, 9, 16))
    assert_shown(expected, (21, 13), within=1)


def test_hdr_white_is_near_white_and_highlights_stay_apart(tmp_path):
    ramps = {16: [0, 0.38, 0.58, 0.65, 0.75], 18: [0, 0.38, 0.75, 0.87, 1]}  # BT.2408's levels
    for transfer, ramp in ramps.items():
        grey = (np.array(ramp) * 65535).astype(int).reshape(1, 5, 1).repeat(3, 2)
        (tmp_path / f"{transfer}.png").write_bytes(
            png_bytes(grey, 16, 2, [(b"cICP", bytes([9, transfer, 0, 1]))]))
    for frame in shown(sorted(tmp_path.iterdir()), 5, 1):
        black, card, white, bright, peak = frame[0, :, 1]
        assert black == 0 and 95 < card < 105 and 235 < white < bright < peak
        assert np.ptp(frame[..., :3], axis=2).max() == 0


def test_an_unknown_colour_space_is_named(tmp_path):
    (tmp_path / "a.png").write_bytes(png_bytes(noise(4, 4), 8, 2, [(b"cICP", b"\x63\x0d\0\1")]))
    assert "primaries 99" in warnings([tmp_path / "a.png"])


def test_every_depth_sampling_matrix_and_range(tmp_path):
    alpha = np.uint8([[255, 200, 128, 255], [90, 255, 255, 160]])
    sources = {"color": COLORS, "clear": with_alpha(COLORS, alpha).astype(np.uint8),
               "grey": COLORS[..., 1:2]}
    for name, colors in sources.items():
        Image.fromarray(patches(colors).squeeze()).save(tmp_path / f"{name}.png")
    sources["deep"], sources["grey"] = sources["clear"], with_alpha(sources["grey"])
    (tmp_path / "deep.png").write_bytes(png_bytes(patches(sources["deep"]) * np.int32(257), 16, 6))
    kinds = [("color", "heic", ""), ("clear", "heic", ""), ("grey", "heic", ""),
             ("deep", "heic", "-b 10"),
             ("color", "avif", "-y 420 -r limited --cicp 1/13/1"),
             ("color", "avif", "-y 422 -d 10 -r limited --cicp 1/13/9"),
             ("clear", "avif", "-y 420 -d 12"), ("clear", "avif", "-y 444 --cicp 1/13/0"),
             ("clear", "avif", "--premultiply"), ("grey", "avif", "-y 400"),
             ("grey", "avif", "-y 400 -d 10"), ("grey", "avif", "-y 400 -r limited"),
             ("color", "jxl", "-d 0.1"), ("clear", "jxl", "-d 0"), ("grey", "jxl", "-d 0"),
             ("deep", "jxl", "-d 0 --container=1")]
    assert_patches({encode(tmp_path / f"{name}.png", tmp_path / f"{number}-{name}.{kind}", options):
                    sources[name] for number, (name, kind, options) in enumerate(kinds)}, within=3)


def test_profiles_and_numbered_colour_spaces(tmp_path):
    colors = COLORS // 2 + 48
    Image.fromarray(patches(colors)).save(tmp_path / "icc.png", icc_profile=linear_bgr_profile())
    Image.fromarray(patches(colors)).save(tmp_path / "plain.png")
    Image.fromarray(patches(colors)).save(tmp_path / "plain.ppm")
    expected = {encode(tmp_path / "icc.png", tmp_path / name, options):
                encode_srgb(colors[..., ::-1] / 255)
                for name, options in [("icc.heic", ""), ("icc.avif", ""), ("icc.jxl", "-d 0"),
                                      ("lossy.jxl", "-d 0.1")]}
    for primaries, transfer, name in [(12, 13, "DCI_Rel_SRG"), (9, 16, "202_Rel_PeQ"),
                                      (9, 18, "202_Rel_HLG")]:
        for source, kind, options in [
                ("png", "avif", f"-d 12 --cicp {primaries}/{transfer}/9"),
                ("ppm", "jxl", f"-d 0 -x color_space=RGB_D65_{name}")]:
            path = encode(tmp_path / f"plain.{source}", tmp_path / f"{name}.{kind}", options)
            expected[path] = converted(colors / 255, primaries, transfer)
    assert_patches(expected, within=3)


def test_turned_pictures_are_upright(tmp_path):
    upright = Image.fromarray(patches())
    upright.transpose(Image.ROTATE_270).save(tmp_path / "right.png")
    upright.transpose(Image.FLIP_TOP_BOTTOM).save(tmp_path / "flipped.png")
    exif = Image.Exif()
    exif[274] = 6
    upright.transpose(Image.ROTATE_90).save(tmp_path / "a.jpg", quality=100, exif=exif)
    paths = [encode(tmp_path / "right.png", tmp_path / "a.avif", "--irot 1"),
             encode(tmp_path / "flipped.png", tmp_path / "b.avif", "--imir 0"),
             encode(tmp_path / "right.png", tmp_path / "a.heic"),
             encode(tmp_path / "a.jpg", tmp_path / "a.jxl")]
    # heif-enc can't turn a picture, so a box that nothing needs gives its place to one that does.
    paths[2].write_bytes(paths[2].read_bytes().replace(b"pixi\0", b"irot\1"))
    assert_patches({path: COLORS for path in paths}, within=4)


def test_a_grid_of_tiles_as_phones_save(tmp_path):
    Image.fromarray(patches().repeat(3, 0).repeat(2, 1)).save(tmp_path / "a.png")
    path = encode(tmp_path / "a.png", tmp_path / "a.avif",
                  "--grid 2x2 -y 420 -r limited --cicp 12/13/1")
    frame = shown([path], 128, 144)[0]
    assert abs(frame[36::72, 16::32, :3] - converted(COLORS / 255, 12, 13)).max() <= 4


@pytest.mark.parametrize("kind", ["heic", "avif", "jxl"])
def test_truncated_and_oversized_files_are_refused(tmp_path, kind):
    Image.fromarray(noise(64, 64)).save(tmp_path / "a.png")
    path = encode(tmp_path / "a.png", tmp_path / f"a.{kind}")
    whole = path.read_bytes()
    for length in 40, len(whole) - 100:
        path.write_bytes(whole[:length])
        assert "truncated" in refusal(path)
    if kind != "jxl":
        at = whole.index(b"ispe") + 8
        path.write_bytes(whole[:at] + struct.pack(">II", 20000, 20000) + whole[at + 8:])
        assert "20000x20000 is too large" in refusal(path)


def test_further_pictures_and_frames_are_named(tmp_path):
    first, second = (Image.fromarray(noise(*SIZE, seed=seed)) for seed in (0, 1))
    first.save(tmp_path / "1.png")
    first.save(tmp_path / "moving.png", save_all=True, append_images=[second])
    paths = [encode(tmp_path / "1.png", tmp_path / "two.heic", f"{tmp_path / '1.png'}"),
             encode(tmp_path / "1.png", tmp_path / "moving.avif", f"{tmp_path / '1.png'}"),
             encode(tmp_path / "moving.png", tmp_path / "moving.jxl")]
    text = warnings(paths)
    assert "two.heic: the file holds several" in text
    assert "moving.avif: this is an animation" in text and "jxl: this is an animation" in text


def slides_and_warnings(glob, folder):
    result = motes("render", "-", "--frames", 0, "-o", "a.sums", "--device", "cpu", cwd=folder,
                   input=json.dumps(slideshow([{"glob": str(glob)}], 16, 16)))
    lines = (folder / "a.sums").read_text().splitlines()
    return [line.split()[-1] for line in lines if line.startswith("# input")], result.stderr


@needs_data
def test_a_phones_folder(tmp_path):
    slides, text = slides_and_warnings(DATA / "faults" / "phone-folder", tmp_path)
    assert slides == ["1.JPG", "2.HEIC", "3.HEIC", "4.avif", "5.jfif", "6.PNG"]
    assert "Warning" not in text


def test_what_a_folder_or_a_glob_leaves_out_is_named(tmp_path):
    folder = tmp_path / "in"
    for name in "1.png", "2.jfif", "unnamed", "more/3.png", "._1.png":
        (folder / name).parent.mkdir(exist_ok=True)
        Image.new("RGB", (4, 4)).save(folder / name, "PNG")
    for name in "4.DNG", "5.MOV", "notes.txt", "1.xmp":
        (folder / name).write_text("<a/>")
    (folder / "empty").mkdir()
    (folder / "gone.png").symlink_to("nowhere")
    os.mkfifo(folder / "pipe.png")
    slides, text = slides_and_warnings("in", tmp_path)
    assert slides == ["1.png", "2.jfif"] and ": 4.DNG, 5.MOV, more, unnamed\n" in text
    assert "gone.png is left out" in text and "pipe.png is left out" in text
    slides, text = slides_and_warnings("in/{1.png,mo*,em*,go*}", tmp_path)
    assert slides == ["1.png"] and "more is left out" in text and "gone.png is left out" in text
    assert "empty" not in text
