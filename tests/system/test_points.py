"""The points layer. tests/media/test_point_file.c has the readers' own tests."""
import json
import re
import subprocess
import sys

import numpy as np
import pytest

from clouds import axes, cloud, write_ply
from particles import colors, linear, places
from running import measures_memory, rewritten, stamps
from support import DATA, ROOT, dump, motes, needs_data, read_png, render

MODELS = DATA / "models"


def ball(count, seed=0):
    points = np.random.default_rng(seed).normal(size=(count, 3))
    return points / np.linalg.norm(points, axis=1, keepdims=True)


def with_layers(file, *layers):
    """Several points layers, named a, b and so on, so that one run tries them all."""
    return cloud(file) | {"layers": [{"type": "points", "name": name, "file": str(file), **keys}
                                     for name, keys in zip("abcdefgh", layers)]}


def by_layer(records):
    return [records[records["layer"] == name] for name in sorted(set(records["layer"]))]


def check(preset, status=0):
    return motes("check", "-", input=json.dumps(preset, default=str), status=status)


def write_sequence(folder, first=7):
    """File n has n points at x = n / 10, which move right at 1 a second."""
    for n in range(4):
        write_ply(folder / f"{first + n:04d}.ply", x=[n / 10] * n, y=[0] * n, z=[0] * n, vx=[1] * n,
                  vy=[0] * n, vz=[0] * n, size=[0.1] * n)
    return folder / "%04d.ply"


def test_points_are_where_the_file_and_the_keys_say(tmp_path):
    points = ball(300).astype("f4")
    red, sizes = np.arange(300).astype("u1"), np.linspace(0, 0.1, 300, dtype="f4")
    file = write_ply(tmp_path / "a.ply", **axes(points), red=red, green=red[::-1], blue=red * 0,
                     alpha=red, size=sizes)
    plain, z_up, flipped, dense = by_layer(dump(with_layers(
        file, {}, {"up": "z", "origin": [1, 2, 3], "size": 0.5, "color": "#808080"},
        {"up": "-y", "size_scale": 3}, {"density": 3, "opacity": 0.5}), 0))
    assert (places(plain).astype("f4") == points).all()
    assert (plain["size"].astype("f4") == sizes).all()
    np.testing.assert_allclose(colors(plain), linear(np.c_[red, red[::-1], red * 0]), atol=1e-5)
    np.testing.assert_allclose([plain["a"], 2 * dense["a"]], [red / 255] * 2, atol=1e-6)
    upright = (points - [1, 2, 3])[:, [0, 2, 1]] * [1, 1, -1]
    np.testing.assert_allclose(places(z_up), upright, atol=1e-6)
    np.testing.assert_allclose(colors(z_up), colors(plain) * linear(128), atol=1e-5)
    assert (z_up["size"] == 0.5).all()
    np.testing.assert_allclose(places(flipped), points * [1, -1, -1], atol=1e-6)
    np.testing.assert_allclose(flipped["size"], 3 * sizes, atol=1e-6)
    assert (np.pi / 4 * dense["size"] ** 2).sum() == pytest.approx(3, 1e-4)


def test_a_fit_frames_a_survey_and_ignores_its_strays(tmp_path):
    site = np.array([665180.0, 5648340.0, 240.0])
    points = np.r_[ball(5000) * [0.2, 0.2, 0.05] + site, [site + 900, site - [0, 50, 0]]]
    file = write_ply(tmp_path / "a.ply", **axes(points))
    fitted, oval, moved = by_layer(dump(with_layers(
        file, {"fit": 1, "up": "auto"}, {"fit": [4, 0.25], "up": "z"}, {"origin": list(site)}), 0))
    upright = (points - site)[:5000, [0, 2, 1]] * [1, 1, -1]
    np.testing.assert_allclose(places(fitted)[:5000], upright * 2.5, atol=2e-3)
    np.testing.assert_allclose(places(oval)[:5000], upright * 2.5, atol=2e-3)
    np.testing.assert_allclose(places(moved)[:5000], (points - site)[:5000], atol=1e-6)
    result = motes("dump", "-", "--time", 0, input=json.dumps(cloud(file)))
    assert '"fit" or "origin" would bring them into view' in result.stderr


def test_points_without_sizes_close_up(tmp_path):
    grid = np.mgrid[:400, :400, :1].reshape(3, -1).T / 800 - [0.25, 0.25, 0]
    preset = cloud(write_ply(tmp_path / "a.ply", **axes(grid.astype("f4"))), plain_color="#ff8000")
    motes("dump", "-", "--time", 0, "-o", tmp_path / "b.ply", input=json.dumps(preset))
    size = np.frombuffer((tmp_path / "b.ply").read_bytes()[-44:], "f4")[3]
    assert 2 ** 0.5 <= size * 800 <= 2
    assert (tmp_path / "b.ply").read_bytes()[-12:-8] == bytes([255, 128, 0, 255])


def test_a_file_with_alpha_alone_takes_the_plain_colour(tmp_path):
    file = write_ply(tmp_path / "a.ply", x=[0, 1], y=[0, 0], z=[0, 0], alpha=[0.2, 1])
    records = dump(cloud(file, plain_color="#ff8000"), 0)
    np.testing.assert_allclose(colors(records), linear(np.array([[255, 128, 0]] * 2)), atol=1e-5)
    np.testing.assert_allclose(records["a"], [0.2, 1], atol=1e-6)


def test_a_dump_reads_back_as_the_same_particles(tmp_path):
    scene = {"version": 2, "resolution": "64x36", "dither": False}
    source = scene | {"layers": [{
        "type": "emitter", "count": 3000, "start": 0, "life": 9, "size": "0.005..0.03",
        "birth": {"shape": "sphere", "size": 0.9}, "color": "#204080..#ff8000", "opacity": "0..1"}]}
    original = dump(source, 0)
    for name in "a.ply", "a.csv":
        motes("dump", "-", "--time", 0, "-o", tmp_path / name, input=json.dumps(source))
        again = dump(cloud(tmp_path / name), 0)
        for column in "x y z size r g b a".split():
            assert (again[column] == original[column]).all()
    drawn, wanted = render(cloud(tmp_path / "a.ply", scene)).astype(int), render(source)
    assert wanted[..., :3].max() > 100 and abs(drawn - wanted).max() <= 1


def test_formats_and_pieces_change_no_pixel(tmp_path):
    points = (ball(9000) * 0.4).astype("f4")
    shade = (np.arange(9000) % 256).astype("u1")
    columns = axes(points) | {"red": shade, "green": shade[::-1], "blue": shade // 2}
    frames = [render(cloud(write_ply(tmp_path / "a.ply", form, **columns), size=0.01), "0", *flags)
              for form, flags in [("binary_little_endian", []), ("ascii", []),
                                  ("binary_big_endian", ["--block-limit", 65536])]]
    assert frames[0][..., :3].max() > 100
    assert (frames[0] == frames[1]).all() and (frames[0] == frames[2]).all()


def test_numbered_files_follow_the_clock(tmp_path):
    files = write_sequence(tmp_path)
    layers = by_layer(dump(with_layers(
        files, {"delay": 0.9}, {}, {"loop": True}, {"fps": 2.5}, {"fps": 2.5, "velocity_scale": -2},
        {"delay": 5}), 1))
    # The last layer still shows the first file, which has no points.
    assert [len(layer) for layer in layers] == [3, 3, 2, 2, 2]
    np.testing.assert_allclose([layer["x"][0] for layer in layers], [0.3, 0.3, 0.2, 0.4, -0.2],
                               atol=1e-6)


@pytest.mark.parametrize("scene, keys, frames", [
    ({"fps": "30000/1001"}, {}, 4), ({"fps": 30}, {"fps": 10, "delay": 1}, 42),
    ({"fps": 30, "loop": True}, {"fps": 10, "delay": 1}, 12), ({"fps": 30, "duration": 2}, {}, 60)])
def test_numbered_files_set_the_duration(tmp_path, scene, keys, frames):
    assert f", {frames} frames" in check(cloud(write_sequence(tmp_path), scene, **keys)).stdout


def test_the_clip_outlasts_both_files_and_morphs(tmp_path):
    morph = {"type": "morph", "pictures": [{"text": "a", "hold": 2}]}
    for rate, frames in (0.5, 240), (30, 210):  # the morph alone takes 7 s
        preset = cloud(write_sequence(tmp_path), {"fps": 30}, fps=rate)
        preset["layers"].append(morph)
        assert f", {frames} frames" in check(preset).stdout
    assert ", 150 frames" in check(cloud(tmp_path / "0008.ply", {"fps": 30})).stdout


def test_a_wildcard_is_answered_with_a_numbered_name(tmp_path):
    write_sequence(tmp_path)
    for name in "*.ply", "????.ply":
        assert f'write "{tmp_path}/%04d.ply"' in check(cloud(tmp_path / name), 2).stderr
    check(cloud(write_ply(tmp_path / "*.ply", x=[0], y=[0], z=[0])))


def test_solid_points_take_the_scenes_lights(tmp_path):
    file = write_ply(tmp_path / "a.ply", x=[0], y=[0], z=[0], size=[0.5])
    scene = {"lights": [{"direction": [0, 0, 1], "color": "red"}], "ambient": "black"}
    red, green = render(cloud(file, scene, blend="solid", shadow=0))[0, 18, 32, :2]
    assert red > 200 and green < 5
    for keys in {"blend": "solid", "light": False}, {"blend": "add"}:
        refusal = check(cloud(file, scene, shadow=2, **keys), 2).stderr
        assert 'has no effect unless the layer has "light: true"' in refusal


@pytest.mark.parametrize("sides, up, tilt, width", [
    ([9, 4, 0.2], "z", 33, 64), ([1, 8, 1], "-y", 33, 64), ([1, 1, 1], "y", -20, 16),
    ([5, 1, 5], "y", 90, 64), ([8, 1, 2], "-x", 33, 64)])
def test_fill_spans_its_share_of_the_frame_in_an_orbit(tmp_path, sides, up, tilt, width):
    corners = np.mgrid[:2, :2, :2].reshape(3, -1).T
    points = np.r_[corners, np.random.default_rng(2).random((50, 3))]
    points = points[points[:, 0] + points[:, 1] < 2] * sides + 70  # lopsided
    scene = {"resolution": f"{width}x36", "camera": {"tilt": tilt, "fov": 40}}
    preset = cloud(write_ply(tmp_path / "a.ply", **axes(points)), scene, up=up, fill=0.8)
    x, y, z = places(dump(preset, 0)).T[..., None]
    turn, tilt = np.radians(np.arange(720) / 2), np.radians(tilt)
    x, z = x * np.cos(turn) - z * np.sin(turn), x * np.sin(turn) + z * np.cos(turn)
    distance = 0.5 / np.tan(np.radians(20))
    scale = 2 * distance / (distance - y * np.sin(tilt) - z * np.cos(tilt))
    across, high = x * scale * 36 / width, (y * np.cos(tilt) - z * np.sin(tilt)) * scale
    assert max(across.max(), min(high.max(), -high.min())) == pytest.approx(0.8, abs=1e-3)
    assert abs(high).max() < 0.801


def test_setting_a_placing_removes_the_others():
    for key in "fit=1", "origin=[0, 0, 0]":
        assert "720 frames" in motes("check", "scan", "--set", f"scan.{key}").stdout
    assert '"fit"' in check(cloud("builtin:cherry", fit=1, fill=1), 2).stderr


def test_velocity_blurs_and_frames_come_in_any_order(tmp_path):
    scene = {"resolution": "200x100", "fps": 5, "shutter": 360, "dither": False}
    preset = cloud(write_sequence(tmp_path), scene, size=0.02)
    frames = render(preset, "0-3")
    assert not frames[0, ..., :3].any()
    for n in 1, 2, 3:
        lit = np.flatnonzero(frames[n, ..., 0].max(axis=0) > 8)
        assert abs(lit[0] - (79 + 10 * n)) <= 1 and abs(lit[-1] - (100 + 10 * n)) <= 1
    assert (render(preset, "2") == frames[2]).all()
    assert (render(preset, "3,1,0") == frames[[3, 1, 0]]).all()


def test_formulas_know_a_points_place_and_colour(tmp_path):
    file = write_ply(tmp_path / "a.ply", x=[1, 2], y=[0, 0], z=[0, 0], red=[0.25, 1], green=[0, 0],
                     blue=[0, 0])
    preset = cloud(file, offset="= vec(0, home.x * time, index / count)", size="= picture.x")
    records = dump(preset, 2)
    np.testing.assert_allclose(places(records), [[1, 2, 0], [2, 4, 0.5]], atol=1e-5)
    np.testing.assert_allclose(records["size"], [64 / 255, 1], atol=1e-5)


def test_sums_and_resume_notice_a_changed_file(tmp_path):
    preset = cloud(write_sequence(tmp_path / "sim"), {"fps": 4, "duration": 1})
    (tmp_path / "a.json").write_text(json.dumps(preset))

    def run(sums):
        motes("render", "a.json", "-o", sums, cwd=tmp_path)
        before = stamps(tmp_path / "out")
        motes("render", "a.json", "-o", "out/", "--resume", cwd=tmp_path)
        return rewritten(tmp_path / "out", before)

    assert len(run("old.sums")) == 4 and run("old.sums") == []
    write_ply(tmp_path / "sim" / "0009.ply", x=[0], y=[0.2], z=[0], size=[0.1])
    assert "0002.png" in run("new.sums")
    result = motes("compare", "old.sums", "new.sums", cwd=tmp_path, status=1)
    assert "0007.ply" in result.stdout + result.stderr


def test_faults_are_found_before_anything_is_written(tmp_path):
    files = write_sequence(tmp_path / "sim")
    last = tmp_path / "sim" / "0010.ply"
    last.write_bytes(last.read_bytes()[:-1])
    result = motes("render", "-", "-o", tmp_path / "out" / "%d.png", status=2,
                   input=json.dumps(cloud(files)))
    assert "0010.ply: the file is cut short" in result.stderr
    assert not list(tmp_path.glob("out/*.png"))
    (tmp_path / "sim" / "0008.ply").unlink()
    assert "0008.ply is missing; the files go on to number 10" in check(cloud(files), 2).stderr

    text = tmp_path / "a.xyz"
    text.write_text("1 2 3\nnan 0 0\n")
    assert "1 of its 2 points is left out" in check(cloud(text)).stderr
    text.write_text("1 2 3\n#N/A 0 0\n# 4 5 6\n0 #DIV/0! 0\n0 0 NA\n")
    assert "3 of its 4 points are left out" in check(cloud(text)).stderr
    assert '"fps" has no effect unless' in check(cloud(text, fps=3), 2).stderr
    assert "only built-in cloud" in check(cloud("builtin:logo"), 2).stderr
    result = motes("render", "-", "--discard", "--pipeline", "raster", status=2,
                   input=json.dumps(cloud(text)))
    assert "type: points" in result.stderr
    text.write_text("1 2 3\n4 5 six\n")
    assert "line 2 has no number in column 3" in check(cloud(text), 2).stderr


@measures_memory
def test_memory_stays_near_the_files_size(tmp_path):
    def peak(count):
        behind = np.full(count, 9, "f4")
        preset = cloud(write_ply(tmp_path / "a.ply", x=behind, y=behind, z=behind), size=0.01)
        motes("render", "-", "--discard", "--frames", 0, "--stats-json", tmp_path / "s.json",
              "--block-limit", 1 << 22, input=json.dumps(preset))
        return json.loads((tmp_path / "s.json").read_text())["peak_memory_bytes"]

    few = 40_000  # enough to be drawn by the programs that draw many
    peak(few)  # compiling takes memory too
    assert peak(few + 4_000_000) - peak(few) < 1.3 * 12 * 4_000_000


@pytest.mark.slow
@needs_data
def test_autzen_looks_like_its_picture_from_above():
    """The picture has a pixel for every 3 feet, from the survey's south-west corner."""
    file = MODELS / "autzen_55k.ply"
    rows = np.frombuffer(file.read_bytes()[-27 * 55000:], [("p", "3f8"), ("color", "3u1")])
    low = rows["p"].min(axis=0)
    wanted = read_png(MODELS / "autzen_55k_top.png")[..., :3].astype(float)
    pixel = 3
    scene = {"resolution": "{1}x{0}".format(*wanted.shape), "camera": {"fov": 1}, "samples": 1}
    drawn = render(cloud(file, scene, blend="solid", shape="square", size=pixel,
                         origin=list(low + [200 * pixel, 100 * pixel, 20]),
                         transform={"scale": 1 / (pixel * wanted.shape[0])}))[0, ..., :3]

    def blocks(picture):
        """The mean colour of what is lit in each 10 by 10 pixels, and how many pixels those are."""
        cut = picture[:200, :400].reshape(20, 10, 40, 10, 3)
        count = (cut.sum(axis=-1) > 10).sum(axis=(1, 3))
        return cut.sum(axis=(1, 3)) / np.maximum(count, 1)[..., None], count

    (ours, our_count), (theirs, their_count) = blocks(drawn), blocks(wanted)
    assert np.corrcoef(our_count.ravel(), their_count.ravel())[0, 1] > 0.98
    covered = their_count > 30
    assert covered.sum() > 300 and abs(ours - theirs)[covered].mean() < 3
    assert abs(ours[:, ::-1] - theirs)[covered].mean() > 20


@pytest.mark.slow
@pytest.mark.parametrize("width, height", [(128, 72), (72, 128), (96, 96)])
def test_scan_frames_clouds_of_any_shape(tmp_path, width, height):
    random = np.random.default_rng(1)
    for sides in [1, 30, 1], [900, 500, 20], [1e-3, 1e-3, 1e-3]:
        file = write_ply(tmp_path / "a.ply", **axes((random.random((20000, 3)) + 3) * sides))
        result = motes("render", "scan", "--var", f"cloud={file}", "--frames", "40,130,250",
                       "--set", f"resolution={width}x{height}", "--set", "background=transparent",
                       "--set", "bloom.strength=0", "-o", "-", text=False)
        frames = np.frombuffer(result.stdout, np.uint8).reshape(3, height, width, 4)
        seen = (frames[..., 3] > 40).any(axis=0)
        assert not seen[[0, -1]].any() and not seen[:, [0, -1]].any()
        assert max(seen.any(axis=1).mean(), seen.any(axis=0).mean()) > 0.75


@pytest.mark.slow
def test_the_manuals_simulation_becomes_smoke(tmp_path):
    page = (ROOT / "docs" / "points.md").read_text()
    for name, fence in ("simulate.py", "python simulate.py"), ("plume.yaml", "yaml norun"):
        (tmp_path / name).write_text(re.search(f"```{fence}\n(.*?)```", page, re.S)[1])
    subprocess.run([sys.executable, "simulate.py", "5000"], cwd=tmp_path, check=True)
    result = motes("render", "plume.yaml", "--set", "resolution=128x72", "--frames", "20,110",
                   "-o", "-", cwd=tmp_path, text=False)
    assert ", 120 frames" in motes("check", "plume.yaml", cwd=tmp_path).stdout
    early, late = (np.frombuffer(result.stdout, np.uint8).reshape(2, 72, 128, 4)[..., 1] > 50)
    assert early[50:].any() and not early[:40].any() and late[:30].sum() > 50


def test_normals_shade_a_lit_cloud(tmp_path):
    normals = ball(30000).astype("f4")
    file = write_ply(tmp_path / "a.ply", **axes(normals * 0.4), **axes(normals * 7, "n"))
    light = {"direction": [1, 0, 0], "color": "white", "ambient": "black"}
    scene = {"resolution": "100x100", "camera": {"fov": 1}, "samples": 1}
    row = render(cloud(file, scene, blend="solid", light=light, size=0.03))[0, 50, :, 0]
    x = (np.arange(100) - 49.5) / 40
    np.testing.assert_allclose(linear(row[15:85]), x[15:85].clip(0), atol=0.05)
