"""Picture layers: exact where they lie still, and untouched by the camera."""
import json

import numpy as np
import pytest
from PIL import Image

from picturing import bounds, noise, visible
from support import dump, motes, render


def scene(*layers, **keys):
    return {"resolution": "48x32", "fps": 4, "duration": 2, "background": "transparent",
            "layers": [{"type": "picture", **layer} for layer in layers], **keys}


@pytest.fixture
def tile(tmp_path):
    """A file of 8 by 8 pixels, the keys that show it at that size, and its pixels."""
    pixels = noise(8, 8, 4)
    pixels[..., 3] |= 1
    Image.fromarray(pixels).save(tmp_path / "tile.png")
    return {"image": tmp_path / "tile.png", "scale": 0.25}, pixels


@pytest.mark.parametrize("flags", [[], ["--block-limit", "65536"], ["--pipeline", "raster"]],
                         ids=["plain", "bands", "raster"])
def test_a_picture_is_exact_whatever_the_camera_does(flags, tmp_path):
    pixels = noise(96, 64, 4)
    Image.fromarray(pixels).save(tmp_path / "a.png")
    preset = scene({"image": tmp_path / "a.png"}, resolution="96x64",
                   camera={"orbit": {0: 20, 1: 50}, "roll": 30})
    assert (render(preset, "2", *flags)[0] == visible(pixels)).all()


def test_anchors_and_margins(tile):
    keys, pixels = tile
    places = {"top-left": (4, 4), "top": (20, 4), "top-right": (36, 4), "left": (4, 12),
              "center": (20, 12), "right": (36, 12), "bottom-left": (4, 20), "bottom": (20, 20),
              "bottom-right": (36, 20)}
    layers = [keys | {"anchor": anchor, "margin": 0.125,
                      "opacity": {i / 4 - 0.25: 0, i / 4: 1, i / 4 + 0.25: 0}}
              for i, anchor in enumerate(places)]
    for frame, (left, top) in zip(render(scene(*layers, duration=3), "0-8"), places.values()):
        assert bounds(frame) == (left, top, left + 8, top + 8)
        assert (frame[top:top + 8, left:left + 8] == pixels).all()


def test_colour_multiplies_and_layers_lie_in_order(tmp_path):
    Image.new("RGB", (3, 2), "white").save(tmp_path / "white.png")
    white = {"image": tmp_path / "white.png"}
    preset = scene(white | {"color": "#ff8000"},
                   white | {"color": "blue", "scale": [0.5, 1], "fit": "stretch", "delay": 0.5,
                            "opacity": {0: 0, 1: 1}},
                   white | {"color": "lime", "blend": "add", "scale": 0.25, "anchor": "bottom"},
                   dither=False)
    start, half, end = render(preset, "2,4,6").astype(int)
    assert start[0, 24].tolist() == end[0, 11].tolist() == [255, 128, 0, 255]
    assert abs(half[0, 24] - [188, 92, 188, 255]).max() <= 1
    assert end[0, 12].tolist() == [0, 0, 255, 255] and end[31, 24].tolist() == [0, 255, 255, 255]


def test_a_transform_works_about_the_anchor(tile):
    keys, pixels = tile
    corner = keys | {"anchor": "top-left"}
    moves = {"position": {0: [0, 0], 0.25: [0.5, -0.25]},
             "rotation": {0.25: [0, 0, 0], 0.5: [0, 0, -90]}, "scale": {0.5: 1, 0.75: 0}}
    still, moved, turned, gone = render(scene(corner | {"transform": moves}), "0-3").astype(int)
    assert (still[:8, :8] == pixels).all() and (moved[8:16, 16:24] == pixels).all()
    assert abs(turned[8:16, 8:16] - np.rot90(pixels, -1)).max() <= 1
    assert not gone.any()


def test_movement_is_blurred_and_shrinking_is_smooth(tmp_path):
    Image.new("RGB", (8, 8), "white").save(tmp_path / "white.png")
    sliding = {"image": tmp_path / "white.png", "scale": 0.25, "anchor": "left",
               "transform": {"position": {0: [0, 0], 0.25: [0.5, 0]}}}
    alpha = render(scene(sliding, shutter=360), "1")[0, 16, :, 3].astype(int)
    assert abs(alpha.sum() - 8 * 255) < 20 and abs(alpha[9:15] - 128).max() <= 8

    checks = np.indices((32, 48)).sum(0) % 2 * 255
    Image.fromarray(checks.astype(np.uint8)).save(tmp_path / "checks.png")
    frame = render(scene({"image": tmp_path / "checks.png", "transform": {"scale": 0.45}}))[0]
    assert abs(frame[12:20, 16:32, 0].astype(int) - 128).max() < 16


def test_an_empty_variable_draws_nothing():
    preset = scene({"text": "${a} ${a}", "plate": "red"}, {"image": "${a}"},
                   {"stack": ["${a}", {"spans": ["${a}", " "]}], "plate": "red"}, vars={"a": ""})
    assert not render(preset).any()
    assert len(dump(preset, 0)) == 0
    preset["layers"][0]["weight"] = "heavy"
    assert "weight" in motes("check", "-", input=json.dumps(preset), status=2).stderr
    assert "empty" in motes("check", "-", input=json.dumps(scene({"text": ""})), status=2).stderr


def test_every_key_reaches_the_digest():
    preset = json.dumps(scene({"name": "p", "font_size": 0.1, "stack": [{"spans": ["a", "b"]}]}))
    settings = ["name=p", "gap=0.1", "scale=[1, 0.5]", "scale=[0.5, 1]", "anchor=top", "margin=0.1",
                "tint=red", "tint=auto", "plate=true", "plate.padding=0", "outline.width=0.01",
                "drop_shadow=red", "font_size=0.2", "stack.0.spans.1.color=red",
                "stack.0.spans.1=c", "stack.0.plate=true", "stack.1=builtin:logo"]
    digests = {motes("check", "-", "--set", f"p.{setting}", input=preset).stdout.split()[-1]
               for setting in settings}
    assert len(digests) == len(settings)


@pytest.mark.parametrize("keys, words", [
    ({"color": "pink", "outline": "white"}, 'outline too; "tint"'),
    ({"color": "pink", "plate": "navy"}, 'plate too; "tint"'),
    ({"color": "pink", "plate": True}, ""),
    ({"color": {0: "pink", 1: "red"}, "outline": "white"}, ""),
    ({"tint": "pink", "outline": "white", "font_size": 0.2}, ""),
    ({"text": "m" * 60, "font_size": 0.2}, "set smaller"),
    ({"text": "a\n" * 9, "font_size": 0.2}, "set smaller")])
def test_surprises_are_warned_of(keys, words):
    said = motes("check", "-", input=json.dumps(scene({"text": "Hi"} | keys))).stderr
    assert words in said and said.count("Warning") == bool(words)


def test_a_margin_for_each_axis(tile):
    layer = tile[0] | {"anchor": "bottom-left", "margin": [0.25, 0.125]}
    assert bounds(render(scene(layer), "0")[0]) == (8, 20, 16, 28)
