"""Videos in morphs, emitters and sprites, in any order of frames."""
import json
import re

import numpy as np
import pytest
from PIL import Image

from clips import needs_ffmpeg, write
from filming import film, tint_numbers, tinted
from running import contents, rewritten, stamps, start
from support import ROOT, dump, motes, render

pytestmark = needs_ffmpeg


@pytest.fixture(scope="module")
def clip(tmp_path_factory):
    """Frame n is shown from n / 10 s on."""
    return film(tmp_path_factory.mktemp("clip") / "tinted.mkv", tinted(25), fps=10)


def scene(*layers, **keys):
    return {"version": 2, "resolution": "32x16", "fps": 10, "layers": layers, **keys}


def sweep(source, target="none", **keys):
    """Column c leaves at 0.5 + (c + 0.5) / 32 s."""
    return {"type": "morph", "pictures": [source, target], "hold": 0.5, "scatter": 2, "gather": 1,
            "leave": {"by": "direction", "angle": 0, "stagger": 0.5, "ragged": 0}, "curl": 0,
            "wind": [0, 0.2, 0], **keys}


LEFT_ON = (5 + (np.arange(32) + 0.5) / 3.2).astype(int)


def test_a_cell_is_tinted_as_it_stops_playing_though_it_has_not_moved(clip):
    row = render(scene(sweep(clip, wind=[0, 0], flight_color="#ff0000")), "8")[0, 8, :, :3]
    assert (row[1:8] == (255, 0, 0)).all() and (row[10:] == tinted(9)[8, 0, 0, :3]).all()


def test_a_front_crosses_all_the_ground_that_a_cut_out_covers(clip, tmp_path):
    mattes = np.zeros((26, 16, 32, 4), np.uint8)
    for n, matte in enumerate(mattes):
        matte[:, max(n - 5, 0):][:, :4] = 255  # from columns 0-3 to 20-23 over the scatter
    walker = {"video": clip, "alpha_from": film(tmp_path / "matte.mkv", mattes, fps=10)}
    shown = render(scene(sweep(walker, wind=[0, 0]), background="transparent"), "0,14")
    assert shown[0, 8, :, 3].nonzero()[0].tolist() == [0, 1, 2, 3]
    # The front takes 24 columns a second, so it takes column c with frame 5 + (c + 0.5) / 2.4.
    left_on = (5 + (np.arange(32) + 0.5) / 2.4).astype(int)
    expected = [c for c in range(24) if mattes[left_on[c], 8, c, 0]]
    assert shown[1, 8, :, 3].nonzero()[0].tolist() == expected and len(expected) > 4


@pytest.mark.parametrize("time", [0.3, 0.95, 1.9])
def test_a_cell_plays_until_it_leaves_and_keeps_that_colour(clip, time):
    cells = dump(scene(sweep(clip)), time)
    assert np.array_equal(tint_numbers(cells["r"]).reshape(16, 32),
                          np.tile(np.minimum(LEFT_ON, int(time * 10)), (16, 1)))


def test_children_take_the_colour_that_their_cell_left_with(clip):
    child = {"name": "flakes", "cells": 64, "life": 3, "inherit_color": True}
    particles = dump(scene(sweep(clip, children=[child])), 1.9)
    flakes = particles[particles["layer"] == "flakes"]
    assert len(flakes) == 64
    assert np.array_equal(tint_numbers(flakes["r"]), LEFT_ON[((flakes["x"] + 1) * 16).astype(int)])


@pytest.fixture(scope="module")
def opaque_clip(tmp_path_factory):
    """The same frames, in a format that has no alpha."""
    return film(tmp_path_factory.mktemp("opaque") / "a.mkv", tinted(25), "-c:v ffv1 -pix_fmt bgr0",
                fps=10)


@pytest.mark.parametrize("fps, order", [(10, "0-29"), (4, "0-11"), (10, "6,12,9,13,36,14,7,20")])
def test_children_learn_an_opaque_clips_colours_as_it_plays(clip, opaque_clip, fps, order):
    """With alpha, the whole scatter is decoded at the first birth. The two must look the same."""
    child = {"cells": 64, "life": 3, "size": 0.1, "velocity": [0, -0.3, 0], "inherit_color": True}
    ahead, learnt = (render(scene(sweep(source, children=[child], scale=0.5), fps=fps, duration=4),
                            order) for source in (clip, opaque_clip))
    assert np.array_equal(ahead, learnt)
    assert learnt[-1, 13:, :, :3].any()  # only children fall


def test_children_need_no_frame_from_the_future(tmp_path):
    clip = film(tmp_path / "a.mov", tinted(25), "-c:v png -pix_fmt rgb24", fps=10)
    data = clip.read_bytes()
    start = [found.start() for found in re.finditer(b"\x89PNG", data)][12]
    clip.write_bytes(data[:start] + bytes(16) + data[start + 16:])
    preset = scene(sweep(clip, children=[{"cells": 64, "life": 3, "inherit_color": True}]))
    assert len(dump(preset, 0.95)) > 32 * 16
    assert "damaged at 1.2" in write(preset, "--discard", status=2).stderr


def test_a_video_zooms_as_a_still_does(tmp_path):
    frames = np.random.default_rng(1).integers(0, 256, (3, 16, 32, 4), np.uint8)
    frames[..., 3] = 255
    keys = {"zoom": [1, 1.5], "hold": 1, "fit": "cover"}
    preset = scene(sweep(film(tmp_path / "a.mkv", frames, fps=2), **keys))
    whole = render(preset, "0-10")
    for number in 0, 4, 5, 8, 10:
        Image.fromarray(frames[number // 5]).save(tmp_path / "still.png")
        still = render(scene(sweep(tmp_path / "still.png", **keys)), str(number))
        assert np.array_equal(whole[number], still[0]), number
    assert len({frame.tobytes() for frame in whole}) == 11
    assert np.array_equal(render(preset, "8,3,4"), whole[[8, 3, 4]])


def test_a_caption_plays_and_leaves_with_its_slide(tmp_path, clip):
    Image.new("RGB", (32, 16)).save(tmp_path / "black.png")
    caption = {"video": clip, "height": 0.5, "anchor": "top-left", "margin": 0}
    cells = dump(scene(sweep(tmp_path / "black.png", caption=caption)), 0.95)
    assert np.array_equal(tint_numbers(cells["r"]).reshape(16, 32)[:8, :16],
                          np.tile(np.minimum(LEFT_ON[:16], 9), (8, 1)))
    assert not cells["r"].reshape(16, 32)[8:].any()


def test_a_later_clip_starts_as_its_gather_begins(clip):
    frames = render(scene(sweep(clip, clip), duration=5), "0,4,35,36,45")
    assert np.array_equal(frames, tinted(25)[[0, 4, 10, 11, 20]])


def test_a_loop_plays_on_across_its_seam(clip):
    morph = {"type": "morph", "source": clip, "hold": 0.5, "scatter": 0.5, "gather": 0.5}
    frames = render(scene(morph, loop=True, duration=1.7), "15,16,0-2")
    assert np.array_equal(frames, tinted(25)[5:10])


def test_a_clip_with_alpha_uses_every_cell(tmp_path):
    frames = tinted(5)
    for n, frame in enumerate(frames):
        frame[:, np.arange(32) // 6 != n] = 0
    preset = scene(sweep(film(tmp_path / "a.mkv", frames, fps=10)), background="transparent")
    assert np.array_equal(render(preset, "0-4"), frames)


def test_a_mask_is_read_as_the_scatter_starts(tmp_path, clip):
    masks = np.full((10, 16, 32, 4), 255, np.uint8)
    masks[:, :, :16, :3] = 0
    masks[5] = masks[5, :, ::-1]
    leave = {"mask": film(tmp_path / "mask.mkv", masks, fps=10), "stagger": 0.5, "ragged": 0}
    left_on = tint_numbers(dump(scene(sweep(clip, leave=leave)), 1.9)["r"]).reshape(16, 32)
    assert left_on[:, :12].min() >= 14 and left_on[:, 20:].max() == 5


def test_a_sprite_plays(clip):
    emitter = {"type": "emitter", "count": 1, "start": 0, "life": 5, "size": 4, "blend": "mix",
               "sprite": {"video": clip, "start": 1}}
    assert np.abs(render(scene(emitter), "1,7")[:, 8, 16] - tinted(25)[[11, 17], 0, 0].astype(int)
                  ).max() <= 1


@pytest.fixture(scope="module")
def wanderer(tmp_path_factory):
    """Only column n of frame n isn't black, and frame 20 is all black."""
    frames = tinted(25)
    for n, frame in enumerate(frames):
        frame[:, (np.arange(32) != n) | (n == 20), :3] = 0
    return film(tmp_path_factory.mktemp("wanderer") / "a.mkv", frames, fps=10)


def sparks(picture, **keys):
    birth = {"picture": picture, "size": [2, 1], "weight": "brightness", "threshold": 0.3}
    return {"type": "emitter", "count": 100, "life": 1, "start": "0.005..1.005", "birth": birth,
            **keys}


@pytest.mark.parametrize("time, keys, scene_keys", [
    (1.5, {}, {}), (2.4, {}, {}), (3601.5, {}, {}), (1.5, {"flow": 1e-6}, {}),
    (0.5, {"start": "0.005..2.005", "life": 2, "count": 200}, {"loop": True, "duration": 2}),
])
def test_a_birth_takes_its_place_and_colour_from_its_own_frame(wanderer, time, keys, scene_keys):
    layer = sparks({"video": wanderer, "loop": True}, **keys)
    particles = dump(scene(layer, **{"duration": 4000, **scene_keys}), time)
    slots = np.arange(layer["count"])
    born = time - (time - 0.005 - slots / 100) % layer["life"]
    frame = (born % (2 if scene_keys else 2.5) * 10).astype(int)
    assert particles["id"].tolist() == slots[frame != 20].tolist()
    assert np.abs((particles["x"] + 1) * 16 - 0.5 - frame[frame != 20]).max() < 0.7
    tints = tint_numbers(particles["r"] / particles["b"] * 0.3515)  # scaling dims a column's edges
    assert np.abs(tints - frame[frame != 20]).max() <= 1
    assert np.ptp(particles["y"]) > 0.8


@pytest.mark.parametrize("loop", [False, True])
def test_bursts_and_their_children_stay_on_their_frames(wanderer, loop):
    layer = sparks(wanderer, start=[0, 0.3, 1.2], life=0.5, count=10,
                   children=[{"name": "late", "count": 1, "life": 1.5}])
    children = dump(scene(layer, loop=loop, duration=2.5), 1.9)
    assert sorted(((children["x"] + 1) * 16).astype(int)) == [0] * 10 + [3] * 10 + [12] * 10


@pytest.mark.slow
def test_frames_alone_and_in_any_order_equal_the_full_run():
    path = ROOT / "tests" / "scenes" / "footage.yaml"

    def frames(numbers, *flags):
        pixels = motes("render", path, "-o", "-", "--frames", numbers, *flags, text=False).stdout
        return np.frombuffer(pixels, np.uint8).reshape(-1, 48 * 64 * 4)

    whole = frames("0-")
    assert len({frame.tobytes() for frame in whole}) == len(whole) == 36
    assert np.array_equal(frames("17", "--threads", "1"), whole[[17]])
    order = [35, 9, 7, 5, 8, 14, 2, 24, 21, 26, 0]
    assert np.array_equal(frames(",".join(map(str, order)), "--threads", "7"), whole[order])


def test_shards_resume_and_sums_know_the_clip(tmp_path):
    clip = film(tmp_path / "a.mkv", tinted(25), fps=10)
    preset = scene(sweep(clip), duration=1.2)
    write(preset, "-o", tmp_path / "whole/%02d.png", "-o", tmp_path / "before.sums")
    parts = tmp_path / "parts"
    write(preset, "-o", parts / "%02d.png", "--shard", "2/2")
    before = stamps(parts)
    write(preset, "-o", parts / "%02d.png", "--resume")
    assert len(rewritten(parts, before)) == 6 and contents(parts) == contents(tmp_path / "whole")

    changed = tinted(25)
    changed[9] = 255
    film(clip, changed, fps=10)
    before = stamps(parts)
    write(preset, "-o", parts / "%02d.png", "-o", tmp_path / "after.sums", "--resume")
    assert len(rewritten(parts, before)) == 12
    assert "a.mkv" in motes("compare", tmp_path / "before.sums", tmp_path / "after.sums",
                            status=1).stdout


@pytest.mark.parametrize("picture", [{"video": "%d.png"}, "links.svg"])
def test_resume_knows_every_file_of_a_picture(tmp_path, picture):
    for n in range(2):
        Image.new("RGB", (8, 8), "red").save(tmp_path / f"{n}.png")
    (tmp_path / "links.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8">'
        '<image href="1.png" width="8" height="8"/></svg>')
    (tmp_path / "a.json").write_text(json.dumps(scene(duration=0.2, background={"image": picture})))
    for color in "red", "blue":
        Image.new("RGB", (8, 8), color).save(tmp_path / "1.png")
        motes("render", "a.json", "-o", "out/", "--resume", cwd=tmp_path)
    assert Image.open(tmp_path / "out/0001.png").getpixel((16, 8))[:3] == (0, 0, 255)


def test_a_clip_that_is_touched_during_the_run_is_noticed(tmp_path):
    """The pipe holds the render up until the clip has been touched."""
    clip = film(tmp_path / "a.mkv", tinted(25), fps=10)
    preset = scene(resolution="128x128", duration=12,
                   background={"image": {"video": str(clip), "loop": True}})
    (tmp_path / "a.json").write_text(json.dumps(preset))
    process = start("render", "a.json", "-o", "-", "-o", "out/", "--threads", "2", cwd=tmp_path)
    process.stdout.read(1)
    clip.touch()
    assert b"a.mkv changed during the run" in process.communicate()[1]
