"""Whatever an SVG file holds is drawn, or named in a warning."""
import base64
import gzip
import io
import json
import os
from urllib.parse import quote

import numpy as np
from PIL import Image

from picturing import (assert_shown, encode_srgb, linear_bgr_profile, noise, refusal, shown,
                       slideshow, svg, warnings, with_alpha)
from support import DATA, motes, needs_data

SIZE = 16, 8
BOX = 'viewBox="0 0 16 8"'
ORANGE = [255, 102, 0, 255]


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def embedded(data, media_type):
    return f"data:{media_type};base64,{base64.encodebytes(data).decode()}"


def picture(link):
    return f'<image width="16" height="8" xlink:href="{link}"/>'


def rect(attributes):
    return f'<rect width="16" height="8" {attributes}/>'


def write(folder, bodies):
    paths = [folder / f"{number}.svg" for number in range(len(bodies))]
    for path, body in zip(paths, bodies):
        path.write_text(svg(body, BOX))
    return paths


def test_pictures_inside_are_drawn_like_any_other(tmp_path):
    pixels = noise(*SIZE) | 16
    image = Image.fromarray(pixels)
    png = saved(image, "PNG")
    exif = Image.Exif()
    exif[274] = 3
    (tmp_path / "art").mkdir()
    image.save(tmp_path / "art" / "a b.png")
    image.save(tmp_path / "a.tif")
    webp = embedded(saved(image, "WEBP", lossless=True), "image/webp")
    links = [embedded(png, "image/png"), embedded(png, "img/png"), embedded(png, "image/jpeg"),
             embedded(png[:-12], "image/png"), webp, "art/a%20b.png", "./art/a b.png", "a.tif",
             tmp_path / "a.tif", embedded(saved(image.rotate(180), "PNG", exif=exif), "image/png"),
             "data:image/svg+xml," + quote(svg(picture(webp), BOX)),
             embedded(saved(image, "PNG", icc_profile=linear_bgr_profile()), "image/png")]
    paths = write(tmp_path, [picture(link) for link in links])
    expected = {path: with_alpha(pixels) for path in paths}
    expected[paths[-1]] = with_alpha(encode_srgb(pixels[..., ::-1] / 255).round())
    assert_shown(expected, SIZE, within=1)
    assert warnings(paths) == ""


def test_a_jpeg_inside_may_lack_its_last_marker(tmp_path):
    jpeg = saved(Image.new("RGB", SIZE, "#f60"), "JPEG", quality=100)
    paths = write(tmp_path, [picture(embedded(data, "image/jpg")) for data in (jpeg, jpeg[:-2])])
    assert abs(shown(paths, *SIZE) - ORANGE).max() <= 2


def test_links_stay_in_the_folder(tmp_path):
    folder = tmp_path / "in"
    for path in tmp_path / "secret.png", tmp_path / "inner" / "secret.png", folder / "a.png":
        path.parent.mkdir(exist_ok=True)
        Image.new("RGB", SIZE, "red").save(path)
    (folder / "link.png").symlink_to("../secret.png")
    os.mkfifo(folder / "pipe.png")
    links = ["../secret.png", "../inner/secret.png", "%2e%2e/secret.png", tmp_path / "secret.png",
             "link.png", "pipe.png", "missing.png", (folder / "a.png").as_uri()]
    paths = write(folder, [picture(link) for link in links])
    assert not shown(paths, *SIZE)[..., 3].any()
    text = warnings(paths)
    for path, link in zip(paths, links):
        assert f"{path}: the picture {link} is left out" in text


def test_a_linked_picture_is_an_input(tmp_path):
    (tmp_path / "a.svgz").write_bytes(gzip.compress(svg(picture("a.png"), BOX).encode()))
    (tmp_path / "a.svg").write_text(svg(picture("a.png"), BOX))
    inputs = []
    for corner in 0, 1:
        image = Image.new("L", (2048, 1024))
        image.putpixel((5, 5), corner)
        image.save(tmp_path / "a.png")
        preset = json.dumps(slideshow([["a.svg", "a.svgz"][corner]], *SIZE))
        result = motes("render", "-", "--frames", 0, "-o", "a.png", cwd=tmp_path, input=preset,
                       status=2)
        assert "would overwrite the input" in result.stderr
        motes("render", "-", "--frames", 0, "-o", "a.sums", cwd=tmp_path,
              input=json.dumps(slideshow(["a.svg"], *SIZE)))
        inputs += [line for line in (tmp_path / "a.sums").read_text().splitlines()
                   if line.startswith("# input")]
    assert len(set(inputs)) == 2


def test_variables_and_newer_colours(tmp_path):
    paths = write(tmp_path, [
        rect('fill="var(--b, #f60)"'), rect('style="fill: var(--a,var(--b, rgb(255, 102, 0)))"'),
        '<style>/* var(--no) */ :root { --b: #f60 } svg > .a { fill: var(--b, red) }</style>'
        + rect('class="a"'),
        '<g style="--b: red"><g style="--b: #f60">' + rect('fill="var(--b)"') + "</g></g>",
        rect('style="fill: light-dark(#f60, red)"'),
        rect('fill="oklch(69.58% 0.2043 43.49)"'), rect('fill="oklab(0.6958 0.1482 0.1406 / 1)"'),
        rect('style="--h: 43.49deg; fill: oklch(0.6958 51.08% var(--h) / 50%)"')])
    expected = {path: np.tile(ORANGE, (8, 16, 1)) for path in paths}
    expected[paths[-1]][..., 3] = 128
    assert_shown(expected, SIZE, within=1)
    assert warnings(paths) == ""


def test_a_drop_shadow(tmp_path):
    shadow = '<feDropShadow dx="6" dy="0" stdDeviation="0" style="flood-color: blue"/>'
    paths = write(tmp_path, [
        f'<filter id="s" x="0" y="0" width="4" height="1">{steps}</filter>'
        '<rect width="4" height="8" fill="#f60" filter="url(#s)"/>'
        for steps in (shadow, '<feOffset dx="2"/>' + shadow)])
    pixels = np.zeros((8, 16, 4))
    pixels[:, :4], pixels[:, 6:10] = ORANGE, [0, 0, 255, 255]
    assert_shown(dict(zip(paths, [pixels, np.roll(pixels, 2, 1)])), SIZE, within=1)


def test_what_is_not_drawn_is_named(tmp_path):
    features = {
        "color-mix()": rect('fill="color-mix(in srgb, red, blue)"'),
        "oklch()": rect('fill="oklch(from red l c h)"'),
        "var(--none) has no value": rect('fill="var(--none)"'),
        "var(--a) has several": "<style>a{--a:red} b{--a:blue} rect{fill:var(--a)}</style>",
        "var()": rect('style="--a: var(--a) var(--a); fill: var(--a)"'),
        "circle()": rect('clip-path="circle(40%)"'),
        "transform-origin": rect('transform-origin="center"'),
        "@media": "<style>@media screen { rect { fill: red } }</style>",
        ":is": "<style>:is(rect) { fill: red }</style>",
        "rem": '<text font-size="2rem">a</text>',
        "rotate": rect('style="rotate: 5deg"'),
        "@font-face": "<style>@font-face { font-family: a }</style>",
        "url(b.svg#a)": rect('fill="url(b.svg#a)"'),
        "<use> of b.svg#a": '<use href="b.svg#a"/>',
        "<foreignObject>": "<foreignObject/>",
        "<textPath>": '<text><textPath href="#a">a</textPath></text>',
        "<flowRoot>": "<flowRoot><flowPara>a</flowPara></flowRoot>",
        "<animate>": "<animate/>",
        "text that is placed": '<text x="1 5">ab</text>',
        "the picture on line": picture(embedded(b"\x89PNG", "image/png")),
        "the picture comes out wholly transparent": rect('fill="none"')}
    paths = write(tmp_path, list(features.values()))
    text = warnings(paths)
    for path, feature in zip(paths, features):
        assert f"{path}: {feature}" in text


def test_what_editors_leave_behind_gets_no_warning(tmp_path):
    paths = write(tmp_path, [
        '<flowRoot><flowPara/></flowRoot><switch><foreignObject requiredExtensions="a"/>'
        '<a href="b.html">'
        + rect('data-name="color(1)" style="vector-effect:none;text-transform:none;'
               'dominant-baseline:auto;transform-origin:0px 0px"') + "</a></switch>"])
    assert warnings(paths) == ""


def test_a_large_file_with_illustrators_entities(tmp_path):
    pixels = noise(*SIZE)
    padded = saved(Image.fromarray(pixels), "PNG") + bytes(9_000_000)
    (tmp_path / "a.svg").write_text('<!DOCTYPE svg [<!ENTITY box "0 0 16 8">]>' + svg(
        picture(embedded(padded, "image/png")), 'viewBox="&box;"'))
    assert (tmp_path / "a.svg").stat().st_size > 12e6
    assert_shown({tmp_path / "a.svg": with_alpha(pixels)}, SIZE)


def test_files_past_the_limits_are_refused(tmp_path):
    path = tmp_path / "a.svg"
    path.write_text("<svg>")
    os.truncate(path, 256_000_001)
    assert "the limit is 256 MB" in refusal(path)
    laughs = '<!DOCTYPE svg [<!ENTITY e0 "ha">' + "".join(
        f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(12)) + "]>"
    for padding in "", " " * 10_000_000:
        for document in laughs + svg('<g id="&e12;"/>' + padding), svg("<g>" * 999 + padding):
            path.write_text(document)
            assert "not a valid SVG" in refusal(path)


@needs_data
def test_exported_drawings():
    names = ["var-fallback", "oklch", "drop-shadow", "img-png", "webp", "linked"]
    frames = shown([DATA / "faults" / f"{name}.svg" for name in names], 80, 60)
    assert abs(frames[:3, 30, 40] - ORANGE).max() < 12
    with Image.open(DATA / "faults" / "photo.png") as photo:
        assert abs(frames[3:] - np.asarray(photo.convert("RGBA"))).mean(axis=(1, 2, 3)).max() < 3
