"""Picture files as people have them come out right, and the rest are refused by name."""
import gzip
import io
import json
import resource
import shutil
import socket
import struct
import subprocess
import zlib

import numpy as np
import pytest
from PIL import Image, ImageCms

import picturing
from picturing import (bounds, cyan_only_profile, encode_srgb, linear_bgr_profile,
                       linear_grey_profile, noise, png_bytes, refusal, shown, slideshow, svg,
                       warnings, with_alpha)
from running import measures_memory
from support import DATA, motes, needs_data, read_png

WIDTH, HEIGHT = 21, 13
SIZE = WIDTH, HEIGHT
CHANNELS = {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}  # by PNG colour type


def assert_shown(expected, size=SIZE, within=0):
    picturing.assert_shown(expected, size, within)


def samples_as_rgba(samples, depth, clear=None):
    """What PNG samples without a palette mean, given the colour that tRNS makes transparent."""
    levels = np.floor(samples * 255 / (2 ** depth - 1) + 0.5)
    if samples.shape[2] % 2 == 0:
        return with_alpha(levels[..., :-1], levels[..., -1])
    return with_alpha(levels, 255 if clear is None else 255 * (samples != clear).any(axis=2))


def test_every_kind_of_png(tmp_path):
    random = np.random.default_rng(1)
    palette = noise(256, 1, 4)[0]
    kinds = {0: (1, 2, 4, 8, 16), 2: (8, 16), 3: (1, 2, 4, 8), 4: (8, 16), 6: (8, 16)}
    expected = {}
    for color_type, depth in ((kind, depth) for kind in kinds for depth in kinds[kind]):
        for interlaced, keyed in (False, False), (False, True), (True, True):
            samples = random.integers(0, 2 ** depth, (HEIGHT, WIDTH, CHANNELS[color_type]))
            clear = samples[2, 3] if keyed and color_type < 3 else None
            chunks = [] if clear is None else [(b"tRNS", clear.astype(">u2").tobytes())]
            pixels = samples_as_rgba(samples, depth, clear)
            if color_type == 3:
                entries = palette[:2 ** depth] | np.uint8([0, 0, 0, 0 if keyed else 255])
                chunks = [(b"PLTE", entries[:, :3].tobytes())]
                chunks += [(b"tRNS", entries[:, 3].tobytes())] * keyed
                pixels = entries[samples[..., 0]]
            path = tmp_path / f"{color_type}-{depth}-{interlaced}-{keyed}.png"
            path.write_bytes(png_bytes(samples, depth, color_type, chunks, interlaced))
            expected[path] = pixels
    assert_shown(expected)


def test_untagged_deep_grey_is_not_taken_for_linear_light(tmp_path):
    (tmp_path / "a.png").write_bytes(png_bytes(np.full((HEIGHT, WIDTH, 1), 32768), 16, 0))
    assert (shown([tmp_path / "a.png"], *SIZE) == [128, 128, 128, 255]).all()


def stored_values(path):
    """Pillow drops the low byte of 16, and misses some transparent greys."""
    data, chunks = path.read_bytes()[8:], {}
    while data:
        length, kind = struct.unpack(">I4s", data[:8])
        chunks[kind] = chunks.get(kind, b"") + data[8:8 + length]
        data = data[12 + length:]
    width, height, depth, color_type = struct.unpack(">IIBB", chunks[b"IHDR"][:10])
    if color_type == 3:
        return read_png(path)
    step = max(1, CHANNELS[color_type] * depth // 8)
    lines = np.frombuffer(zlib.decompress(chunks[b"IDAT"]), np.uint8).reshape(height, -1)
    rows = [[0] * (lines.shape[1] - 1 + step)]
    for method, *line in lines.tolist():
        row = [0] * step
        for x, byte in enumerate(line):
            left, up, corner = row[x], rows[-1][x + step], rows[-1][x]
            paeth = min(left, up, corner, key=lambda value: abs(left + up - corner - value))
            row.append((byte + [0, left, up, (left + up) // 2, paeth][method]) % 256)
        rows.append(row)
    bits = np.unpackbits(np.uint8(rows)[1:, step:], axis=1).reshape(height, width, -1, depth)
    clear = np.frombuffer(chunks[b"tRNS"], ">u2") if b"tRNS" in chunks else None
    return samples_as_rgba(bits @ 2 ** np.arange(depth - 1, -1, -1), depth, clear)


@needs_data
def test_pngsuite_gives_the_stored_values():
    expected = {path: stored_values(path) for path in (DATA / "pngsuite").glob("*.png")}
    assert len(expected) > 30
    for size in {pixels.shape[1::-1] for pixels in expected.values()}:
        assert_shown({path: pixels for path, pixels in expected.items()
                      if pixels.shape[1::-1] == size}, size)


def test_other_formats_are_told_by_content(tmp_path):
    color, clear = Image.fromarray(noise(*SIZE)), Image.fromarray(noise(*SIZE, 4))
    kinds = [
        (color, "JPEG", {}), (color, "JPEG", {"progressive": True, "subsampling": 0}),
        (color.convert("L"), "JPEG", {}), (color.convert("CMYK"), "JPEG", {}),
        (color, "WEBP", {"lossless": True}), (clear, "WEBP", {"lossless": True}),
        (color, "TIFF", {"compression": "tiff_lzw"}), (color, "TIFF", {"compression": "jpeg"}),
        (clear, "TIFF", {}), (clear.convert("LA"), "TIFF", {}), (color.convert("CMYK"), "TIFF", {}),
        (color.convert("1"), "TIFF", {"compression": "group4"}), (color.quantize(), "TIFF", {}),
        (color, "BMP", {}), (color.quantize(), "BMP", {}), (color.convert("1"), "BMP", {}),
        (color.quantize(9), "GIF", {"transparency": 2}),
        (color.quantize(), "GIF", {"save_all": True, "append_images": [color.rotate(180)]}),
        (clear, "PNG", {"save_all": True, "append_images": [clear.rotate(180)]}),
    ]
    expected = {}
    for number, (image, kind, options) in enumerate(kinds):
        path = tmp_path / f"{number}-{kind}{['.PNG', '.Jpg', ''][number % 3]}"
        image.save(path, kind, **options)
        expected[path] = read_png(path)
    assert_shown(expected)


def test_lossy_webp_keeps_its_colours_and_alpha(tmp_path):
    pixels = with_alpha(np.full((HEIGHT, WIDTH, 3), [220, 40, 90]), noise(*SIZE, 1)[..., 0] | 1)
    Image.fromarray(pixels.astype(np.uint8)).save(tmp_path / "a.webp", quality=100)
    assert_shown({tmp_path / "a.webp": pixels}, within=2)


@pytest.mark.skipif(not shutil.which("convert"), reason="needs ImageMagick")
def test_deep_tiled_and_planar_tiff(tmp_path):
    pixels = noise(*SIZE, 4) | np.uint8([0, 0, 0, 128])
    Image.fromarray(pixels).save(tmp_path / "a.png")
    expected = {}
    for number, options in enumerate(["-depth 16 -define tiff:endian=msb", "-interlace plane",
                                      "-depth 16 -define tiff:tile-geometry=16x16",
                                      "-define tiff:alpha=associated"]):
        path = tmp_path / f"{number}.tif"
        subprocess.run(["convert", tmp_path / "a.png", *options.split(), path], check=True)
        expected[path] = pixels
    assert_shown(expected, within=1)


def test_every_orientation_in_every_format(tmp_path):
    upright = Image.fromarray(noise(*SIZE))
    turns = {2: Image.FLIP_LEFT_RIGHT, 3: Image.ROTATE_180, 4: Image.FLIP_TOP_BOTTOM,
             5: Image.TRANSPOSE, 6: Image.ROTATE_90, 7: Image.TRANSVERSE, 8: Image.ROTATE_270}
    expected = {}
    for orientation in range(10):
        stored = upright.transpose(turns[orientation]) if orientation in turns else upright
        exif = Image.Exif()
        exif[274] = orientation
        for kind in "png", "webp", "tif", "jpg":
            path = tmp_path / f"{orientation}.{kind}"
            options = {"webp": {"lossless": True}, "jpg": {"quality": 100, "subsampling": 0}}
            stored.save(path, exif=exif, **options.get(kind, {}))
            expected[path] = upright.convert("RGBA")
    assert_shown(expected, within=4)


@needs_data
def test_camera_orientations_are_all_upright():
    paths = sorted((DATA / "exif").glob("*.jpg"))
    with Image.open(DATA / "exif" / "Landscape_1.jpg") as image:
        upright = np.asarray(image.resize((90, 60), Image.LANCZOS))
    differences = abs(shown(paths, 90, 60)[..., :3] - upright).mean(axis=(1, 2, 3))
    assert len(paths) == 9 and differences.max() < 2


def test_profiles_are_applied(tmp_path):
    stored = noise(*SIZE, 4) | np.uint8([16, 16, 16, 1])
    converted = with_alpha(encode_srgb(stored[..., 2::-1] / 255).round(), stored[..., 3])
    expected = {tmp_path / f"a.{kind}": converted for kind in ("png", "webp", "tif")}
    for path in expected:
        Image.fromarray(stored).save(path, lossless=True, icc_profile=linear_bgr_profile())

    # Eight bits of linear light couldn't hold these shadows apart.
    deep = np.arange(WIDTH * HEIGHT).reshape(HEIGHT, WIDTH, 1) * 3
    for color_type, profile in (0, linear_grey_profile()), (2, linear_bgr_profile()):
        path = tmp_path / f"deep{color_type}.png"
        path.write_bytes(png_bytes(deep.repeat(CHANNELS[color_type], 2), 16, color_type,
                                   [(b"iCCP", b"linear\0\0" + zlib.compress(profile))]))
        expected[path] = with_alpha(encode_srgb(deep / 65535).round())

    grey = Image.new("L", SIZE, 55)
    grey.save(tmp_path / "grey.jpg", quality=100, icc_profile=linear_grey_profile())
    expected[tmp_path / "grey.jpg"] = with_alpha(np.full((HEIGHT, WIDTH, 1), 128))
    for ink, level in ((255, 0, 0, 0), 0), ((0, 255, 0, 90), 255):
        for path in tmp_path / f"ink{level}.jpg", tmp_path / f"ink{level}.tif":
            Image.new("CMYK", SIZE, ink).save(path, icc_profile=cyan_only_profile())
            expected[path] = with_alpha(np.full((HEIGHT, WIDTH, 1), level))
    assert_shown(expected, within=1)


def test_srgb_and_useless_profiles_change_nothing(tmp_path):
    image = Image.fromarray(noise(*SIZE, 4))
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    for number, profile in enumerate([srgb, srgb[:200], cyan_only_profile()]):
        image.save(tmp_path / f"{number}.png", icc_profile=profile)
    assert_shown({path: image for path in tmp_path.iterdir()})


@needs_data
def test_an_adobe_rgb_photograph_is_converted():
    path = DATA / "photos" / "rocket.jpg"
    with Image.open(path) as image:
        converted = ImageCms.profileToProfile(image, io.BytesIO(image.info["icc_profile"]),
                                              ImageCms.createProfile("sRGB"))
    assert abs(read_png(path)[..., 0] - np.int32(converted)[..., 0]).mean() > 10
    assert_shown({path: converted.convert("RGBA")}, converted.size, within=1)


def test_names_are_never_patterns_or_protocols(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "100%").mkdir()
    names = ["a%d.png", "a1.png", "100%/b.png", "12:30.png", "concat:a1.png", "[a]*.png"]
    for seed, name in enumerate(names):
        Image.fromarray(noise(*SIZE, seed=seed)).save(tmp_path / name)
    for seed, frame in enumerate(shown(names, *SIZE)):
        assert (frame[..., :3] == noise(*SIZE, seed=seed)).all()


def test_svg_is_drawn_at_the_size_needed(tmp_path):
    body = ('<rect width="1" height="1" fill="#f80"/>'
            '<rect x="3" y="1" width="1" height="1" fill="#00f"/>')
    files = [svg(body).encode(), gzip.compress(svg(body).encode()), svg(body, "").encode(),
             b"\xef\xbb\xbf" + svg(body, 'width="4" height="2"').encode(),
             b"\r\n<!-- a -->" + svg(body, 'width="8mm" height="4mm" viewBox="0 0 4 2"').encode(),
             svg(body, 'width="100%" height="100%" viewBox="0 0 4 2"').encode()]
    pixels = np.zeros((40, 64, 4))
    pixels[4:20, :16], pixels[20:36, 48:] = [255, 136, 0, 255], [0, 0, 255, 255]
    for number, data in enumerate(files):
        (tmp_path / f"{number}.SVG").write_bytes(data)
    assert_shown({path: pixels for path in tmp_path.iterdir()}, (64, 40))


def test_nothing_outside_a_picture_is_opened(tmp_path):
    Image.new("RGB", (4, 2), "red").save(tmp_path / "red.png")
    path = tmp_path / "drawings" / "a.svg"
    path.parent.mkdir()
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.getsockname()[1]}/a.png"
        links = "".join(f'<image width="4" height="2" xlink:href="{link}"/>'
                        for link in (url, "../red.png", (tmp_path / "red.png").as_uri()))
        path.write_text(svg(
            f'<style>@import url("{url}");</style>{links}<rect width="1" height="1"/>'
            f'<xi:include href="{url}"><xi:fallback/></xi:include>'))
        assert bounds(shown([path], 64, 32)[0]) == (0, 0, 16, 16)
        assert "URL" in refusal(url)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.mark.parametrize("kind, options", [
    ("PNG", {}), ("JPEG", {}), ("JPEG", {"progressive": True}), ("WEBP", {}), ("TIFF", {}),
    ("TIFF", {"compression": "tiff_lzw"}), ("BMP", {}), ("GIF", {})])
def test_truncated_files_are_refused(tmp_path, kind, options):
    whole = io.BytesIO()
    Image.fromarray(noise(40, 40)).save(whole, kind, **options)
    ending = 12 if kind == "PNG" else 0  # IEND, which holds no pixels
    for length in 16, whole.tell() // 2, whole.tell() - ending - 9:
        (tmp_path / "cut").write_bytes(whole.getvalue()[:length])
        assert f"cut: the {kind} file is".lower() in refusal(tmp_path / "cut").lower()


def test_files_with_every_pixel_are_read(tmp_path):
    image, files = Image.fromarray(noise(*SIZE)), {}
    for name, options in {"a.jpg": {}, "b.jpg": {"progressive": True}, "a.png": {}, "a.gif": {},
                          "a.bmp": {}}.items():
        image.save(tmp_path / name, **options)
        files[name] = (tmp_path / name).read_bytes()
    png, bmp = files["a.png"], files["a.bmp"]
    flawed = [("a.jpg", files["a.jpg"][:-2]), ("b.jpg", files["b.jpg"][:-2]),
              ("a.gif", files["a.gif"][:-1]), ("a.png", png[:-12]), ("a.png", png[:-3]),
              ("a.png", png[:33] + b"\0\0\0\3tEXtk\0v1234" + png[33:]),
              ("a.png", png[:-12] + b"\0\0\1\0tEXtcut"),
              ("a.bmp", bmp[:2] + struct.pack("<I", len(bmp) + 54) + bmp[6:])]
    for number, (name, data) in enumerate(flawed):
        (tmp_path / f"{number}-{name}").write_bytes(data)
    assert_shown({tmp_path / f"{number}-{name}": read_png(tmp_path / name)
                  for number, (name, _) in enumerate(flawed)})

    (tmp_path / "cut").write_bytes(files["b.jpg"][:files["b.jpg"].rindex(b"\xff\xc4")])
    assert "truncated" in refusal(tmp_path / "cut")
    (tmp_path / "cut").write_bytes(png[:33] + b"\0\0\0\6tRNS\0\0\0\0\0\0bad!" + png[33:])
    assert "tRNS chunk is damaged" in refusal(tmp_path / "cut")


@needs_data
def test_a_tiff_of_uncompressed_tiles():
    path = DATA / "faults" / "tiled.tif"
    assert_shown({path: read_png(path)}, (300, 300))


def test_frames_pages_and_channels_that_are_left_out_are_named(tmp_path):
    image = Image.fromarray(noise(*SIZE))
    for kind in "gif", "png", "tif":
        image.save(tmp_path / f"one.{kind}")
        image.save(tmp_path / f"two.{kind}", save_all=True, append_images=[image.rotate(180)])
    image.convert("RGBX").save(tmp_path / "extra.tif")
    image.save(tmp_path / "raw.tif", tiffinfo={254: 1})
    Image.new("RGBA", SIZE, (255, 0, 0, 0)).save(tmp_path / "clear.png")
    lines = warnings(sorted(tmp_path.iterdir())).replace(f"Warning: {tmp_path}/", "").splitlines()
    words = ["clear.png: the picture comes out wholly transparent", "extra.tif: channels other",
             "raw.tif: only a small preview", "two.gif: this is an animation",
             "two.png: this is an animation", "two.tif: the file has several pages"]
    assert len(lines) == len(words) and all(map(str.startswith, sorted(lines), words))


@pytest.mark.parametrize("data, words", [
    (b"", "empty"),
    (b"id,name\n", "not a picture"),
    (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC"),
    (b"\0\0\0\x1cftypavif\0\0\0\0", "AVIF"),
    (b"%PDF-1.7\n", "PDF"),
    (b"RIFF\x0c\0\0\0WEBPANIM\0\0\0\0", "animated WebP"),
    (b"<html><body>Not found</body></html>", "not a valid SVG"),
    (svg("<g/>").encode()[:-3], "not a valid SVG"),
    (svg("", 'width="0" height="5"').encode(), "viewBox"),
    (png_bytes(noise(4, 4), 8, 2).replace(b"IDATx", b"IDATy"), "damaged"),
], ids=range(10))
def test_what_cannot_be_read_is_named(tmp_path, data, words):
    (tmp_path / "a.jpg").write_bytes(data)
    assert words in refusal(tmp_path / "a.jpg").partition("a.jpg: ")[2]


def test_a_bad_picture_has_its_place_and_nothing_is_written(tmp_path):
    Image.fromarray(noise(40, 40)).save(tmp_path / "a.jpg")
    (tmp_path / "b.jpg").write_bytes((tmp_path / "a.jpg").read_bytes()[:900])
    for name, words in ("b.jpg", "truncated"), ("c.jpg", "No such file"), (".", "folder"):
        (tmp_path / "p.yaml").write_text(
            f"layers:\n  - type: morph\n    pictures: [a.jpg, a.jpg, a.jpg,\n      {name}]\n")
        result = motes("render", "p.yaml", "-o", "out/", cwd=tmp_path, status=2)
        assert "p.yaml:4:7: " in result.stderr and words in result.stderr
        assert not (tmp_path / "out").exists()


@measures_memory
def test_too_many_pixels_are_refused_before_decoding(tmp_path):
    def cap_memory():
        resource.setrlimit(resource.RLIMIT_AS, (800 << 20, 800 << 20))

    def saved(kind, old, new):
        file = io.BytesIO()
        Image.new("RGB", (19, 19)).save(file, kind)
        return file.getvalue().replace(old, new)

    for data in [png_bytes(noise(1, 1), 8, 2, size=(20000, 20000)),
                 saved("JPEG", b"\0\x13\0\x13", struct.pack(">HH", 20000, 20000)),
                 saved("GIF", b"\x13\0\x13\0", struct.pack("<HH", 20000, 20000)),
                 saved("BMP", b"\x13\0\0\0", struct.pack("<I", 20000)),
                 saved("TIFF", b"\x13\0\0\0", struct.pack("<I", 20000))]:
        (tmp_path / "big").write_bytes(data)
        message = refusal(tmp_path / "big", preexec_fn=cap_memory)
        assert "20000x20000 is too large" in message and "268 million" in message


def test_a_png_just_beyond_ffmpeg_is_not_called_damaged(tmp_path):
    (tmp_path / "big.png").write_bytes(png_bytes(noise(1, 1), 8, 2, size=(16384, 16384)))
    assert "16384x16384 is too large for FFmpeg" in refusal(tmp_path / "big.png")


@pytest.mark.slow
def test_a_photograph_of_100_megapixels(tmp_path):
    small = Image.fromarray(noise(8, 6)).resize((96, 72), Image.BICUBIC)
    exif = Image.Exif()
    exif[274] = 6
    small.resize((11600, 8700), Image.NEAREST).save(tmp_path / "a.jpg", exif=exif)
    frame = shown([tmp_path / "a.jpg"], 72, 96)[0]
    assert abs(frame[..., :3] - np.asarray(small.transpose(Image.ROTATE_270))).mean() < 1.5


def test_digests_follow_the_decoded_pixels(tmp_path):
    pixels = noise(*SIZE)
    Image.fromarray(pixels).save(tmp_path / "same.png")
    Image.fromarray(pixels).save(tmp_path / "same.bmp")
    Image.fromarray(pixels.reshape(WIDTH, HEIGHT, 3)).save(tmp_path / "reshaped.png")
    pixels[5, 5, 1] ^= 1
    Image.fromarray(pixels).save(tmp_path / "changed.png")
    names = ["same.png", "same.bmp", "reshaped.png", "changed.png"]
    motes("render", "-", "--frames", 0, "-o", "a.sums", cwd=tmp_path,
          input=json.dumps(slideshow(names, *SIZE)))
    lines = (tmp_path / "a.sums").read_text().splitlines()
    digests = [next(line for line in lines if name in line).replace(name, "") for name in names]
    assert digests[0] == digests[1] and len(set(digests)) == 3
