"""Births on a drawing's lines, and emitters that follow them."""
import json
import os

import numpy as np
import pytest
from PIL import Image
from scipy.spatial import KDTree
from scipy.special import ellipe

from particles import assert_uniform, colors, places
from support import dump, motes, render

COUNT = 3000
TWO_LINES = '<path d="M10 50h40 M90 50v-40" fill="none" stroke="red"/>'


@pytest.fixture
def drawing(tmp_path):
    """Saves an SVG of 100 by 100, and gives its path."""
    def save(body):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.svg"
        path.write_text('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100" '
                        f'xmlns:xlink="http://www.w3.org/1999/xlink">{body}</svg>')
        return str(path)
    return save


def layers_at(time, *layers):
    named = [{"type": "emitter", "name": f"n{n}", "count": COUNT, "start": 0, "life": 9} | layer
             for n, layer in enumerate(layers)]
    records = dump({"version": 2, "layers": named}, time)
    return [records[records["layer"] == layer["name"]] for layer in named]


def paged(path):
    return {"image": path, "trim": False} if isinstance(path, str) else path


def walks(*births):
    """Evenly spaced particles, in order along each path. A plain file keeps its page."""
    usual = {"size": 100, "along": "= u", "colored": True}
    return layers_at(0, *({"blend": "mix", "birth": usual | birth | {"path": paged(birth["path"])}}
                          for birth in births))


def on_page(records):
    return places(records)[:, :2] * [1, -1] + 50


def lines_of(points):
    """The runs between the pen's jumps, and their whole length."""
    steps = np.linalg.norm(np.diff(points, axis=0), axis=1)
    step = np.median(steps)
    return np.split(points, np.flatnonzero(steps > 1.5 * step) + 1), step * len(points)


def test_shapes_arcs_transforms_and_subpaths_are_walked_evenly(drawing):
    path = drawing("""
        <defs><path id="bars" d="M0 0h10 m0 5h-10" stroke="blue"/></defs>
        <g transform="translate(25 25) scale(2)" fill="none" stroke="red">
          <circle r="10"/>
          <use xlink:href="#bars" transform="translate(20 -5) rotate(90)"/></g>
        <path d="M10 80a20 20 0 0 1 40 0" fill="none" stroke="lime"/>
        <rect x="60" y="60" width="30" height="20" rx="5" fill="none" stroke="white"/>""")
    records, = walks({"path": path})
    (ring, first, second, arc, box), length = lines_of(on_page(records))
    assert length == pytest.approx(40 * np.pi + 40 + 20 * np.pi + 60 + 10 * np.pi, rel=5e-4)
    assert np.linalg.norm(ring - 25, axis=1) == pytest.approx(20, abs=0.01)
    assert np.linalg.norm(arc - [30, 80], axis=1) == pytest.approx(20, abs=0.01)
    ends = np.array([first[0], first[-1], second[0], second[-1], arc[0], arc[-1]])
    assert abs(ends - [[65, 15], [65, 35], [55, 35], [55, 15], [10, 80], [50, 80]]).max() < 0.11
    corner = np.maximum(abs(box - [75, 70]) - [10, 5], 0)
    assert np.linalg.norm(corner, axis=1) == pytest.approx(5, abs=0.01)
    assert colors(records)[[0, len(ring) + 9, -len(box) - 9, -1]] == pytest.approx(
        np.array([[1, 0, 0], [0, 0, 1], [0, 1, 0], [1, 1, 1]]), abs=0.01)


def test_a_translucent_group_is_walked_as_an_opaque_one_is(drawing, monkeypatch):
    opaque, = walks({"path": drawing(TWO_LINES)})
    path = drawing(f'<g opacity="0.5">{TWO_LINES}</g>')
    # Cairo's own leak is told from ours only by the slow unwinder (tests/leaks.supp), under
    # which llvmpipe hangs. So leaks are looked for in check, which traces without a device.
    usual = os.getenv("ASAN_OPTIONS", "")
    monkeypatch.setenv("ASAN_OPTIONS", usual + ":fast_unwind_on_malloc=0")
    preset = {"version": 2, "layers": [{"type": "emitter", "count": 1, "birth": {"path": path}}]}
    assert motes("check", "-", input=json.dumps(preset)).returncode == 0
    monkeypatch.setenv("ASAN_OPTIONS", usual + ":detect_leaks=0")
    faint, = walks({"path": path})
    assert places(faint) == pytest.approx(places(opaque), abs=0.01)
    assert colors(faint) == pytest.approx(colors(opaque), abs=0.01)


def test_ellipses_polygons_and_lines_stay_even_when_they_are_skewed(drawing):
    records, = walks({"path": drawing("""
        <g transform="translate(10 0) skewX(45) scale(1 0.5)" fill="none" stroke="red">
          <polygon points="0,20 20,20 0,60"/><polyline points="30,20 40,20 30,60"/>
          <line x1="50" y1="20" x2="50" y2="60"/></g>
        <ellipse cx="50" cy="70" rx="40" ry="10" fill="none" stroke="red"/>""")})
    lines, length = lines_of(on_page(records))
    lengths = [40 + 20 * 2 ** 0.5, 10 + 500 ** 0.5, 20 * 2 ** 0.5, 160 * ellipe(15 / 16)]
    assert [len(line) * length / COUNT for line in lines] == pytest.approx(lengths, abs=0.15)
    assert np.hypot(*((lines[-1] - [50, 70]) / [40, 10]).T) == pytest.approx(1, abs=0.001)
    assert np.hypot(*np.diff(lines[-1], axis=0).T) == pytest.approx(length / COUNT, rel=0.005)


def test_only_lines_that_show_are_traced(drawing):
    square = '<rect x="20" y="20" width="40" height="40" {}/>'.format
    page = '<rect width="100" height="100" fill="white"/>'
    lengths = {
        page + square(""): 160,
        page: 400,
        square('fill="red" stroke="blue"'): 160,
        square("") + square('transform="translate(20 20)"'): 240,
        square("") + square('transform="translate(40 0)"'): 240,
        square("") + square('transform="translate(40 0)" fill="red"'): 280,
        '<path d="M0 30h100" stroke="red"/>' + square(""): 220,
        square('transform="translate(60 0)"'): 80,
        '<path d="M0 30h100" stroke="red" stroke-dasharray="15 5"/>': 75,
        f'<clipPath id="c">{square("")}</clipPath><circle r="200" clip-path="url(#c)"/>': 160,
        '<filter id="f"><feGaussianBlur stdDeviation="2"/></filter>' +
        square('filter="url(#f)"'): 160,
        square("") + '<circle r="9" display="none"/><circle r="8" fill="none"/>': 160}
    found = walks(*({"path": drawing(body)} for body in lengths))
    assert [lines_of(on_page(records))[1] for records in found] == pytest.approx(
        list(lengths.values()), rel=0.01)


def test_shapes_are_taken_as_they_are_read(drawing):
    corners = [[60, 60], [60, 12], [10, 58], [10, 10]]
    path = drawing("".join(f'<rect x="{x}" y="{y}" width="20" height="20"/>' for x, y in corners))
    read, filed, arabic = map(on_page, walks({"path": path}, {"path": path, "order": "file"},
                                             {"path": {"text": "ا ا ا", "font": "DejaVu Sans"}}))
    assert abs(np.array([line[0] for line in lines_of(read)[0]]) - [10, 10]
               - [[0, 0], [50, 2], [0, 48], [50, 50]]).max() < 0.2
    assert read[20, 0] == pytest.approx(10, abs=0.01) and read[20, 1] > 11
    assert abs(np.array([line[0] for line in lines_of(filed)[0]]) - corners).max() < 0.2
    lefts = [line[:, 0].min() for line in lines_of(arabic)[0]]
    assert len(lefts) == 3 and lefts == sorted(lefts, reverse=True)


def test_a_middle_is_the_strokes_of_a_pen(drawing):
    path = drawing('<path d="M10 20h30v3H26.5v57h-3V23H10z"/>'
                   '<path fill-rule="evenodd" d="M50 50a20 20 0 0 0 40 0a20 20 0 0 0-40 0z'
                   'M54 50a16 16 0 0 0 32 0a16 16 0 0 0-32 0z"/>')
    middle, letters, outline = map(on_page, walks(
        *({"path": path, "trace": trace} for trace in ("middle", "letters", "outline"))))
    stem, bar, ring = lines_of(middle)[0]
    assert bar[:, 1] == pytest.approx(21.5, abs=0.2) and bar[0, 0] < 12 and bar[-1, 0] > 38
    assert stem[:, 0] == pytest.approx(25, abs=0.2) and stem[0, 1] < 22 and stem[-1, 1] > 78
    assert np.linalg.norm(ring - [70, 50], axis=1) == pytest.approx(18, abs=0.3)
    assert (letters == outline).all()


def test_a_middle_leaves_out_a_bitmap(drawing, tmp_path):
    Image.new("RGB", (2, 20), "red").save(tmp_path / "bar.png")
    path = drawing('<rect x="20" y="20" width="4" height="60"/>'
                   '<image xlink:href="bar.png" x="70" y="20" width="6" height="60"/>')
    records, = walks({"path": path, "trace": "middle"})
    assert on_page(records)[:, 0] == pytest.approx(22, abs=0.2)


def test_an_outline_lies_round_the_same_picture(drawing):
    words = {"text": "Oak & fig", "font_size": 0.3}
    stack = {"stack": [drawing('<circle cx="50" cy="50" r="40"/>'), words]}
    corner = drawing('<path d="M10 20h20v4H14v16h-4z"/>')
    trimmed = {"image": corner, "trim": True}
    for path, picture in [({"text": "Oak"},) * 2, (stack,) * 2, (corner,) * 2, (corner, trimmed)]:
        edge, inside = map(on_page, layers_at(
            0, {"birth": {"path": path, "size": 100, "along": "= u"}},
            {"count": 60000, "birth": {"picture": picture, "size": 100}}))
        assert KDTree(inside).query(edge)[0].max() < 0.8
        assert abs(edge.min(0) - inside.min(0)).max() < 0.25
        assert abs(edge.max(0) - inside.max(0)).max() < 0.25


def test_a_path_is_fitted_by_its_artwork(drawing):
    box = '<rect x="70" y="10" width="{}" height="{}" fill="red"/>'.format
    page = '<rect width="100" height="100" fill="white"/>'
    paths = [drawing(body) for body in (box(20, 10), box(1, 0.5), page + box(20, 10))]
    births = [{"birth": {"path": path, "size": 2}} for path in [*paths, {"stack": paths[:1]}]]
    for records in layers_at(0, *births, {"follow": {"path": paths[0], "size": 2, "along": "= u"}}):
        assert places(records).min(0) == pytest.approx([-1, -0.5, 0], abs=0.015)
        assert places(records).max(0) == pytest.approx([1, 0.5, 0], abs=0.015)


@pytest.mark.parametrize("rule, turn", [("evenodd", 0), ("evenodd", 1), ("nonzero", 1)])
def test_a_hole_has_the_colour_of_its_shape(drawing, rule, turn):
    records, = walks({"path": drawing(f"""
        <linearGradient id="g"><stop stop-color="red"/><stop offset="1" stop-color="blue"/>
        </linearGradient><rect width="100" height="100" fill="white"/>
        <path fill="url(#g)" fill-rule="{rule}" d="M10 50a40 40 0 0 0 80 0a40 40 0 0 0-80 0z
          M30 50a20 20 0 0 {turn} 40 0a20 20 0 0 {turn}-40 0z"/>""")})
    assert len(lines_of(on_page(records))[0]) == 2 and colors(records)[:, 1].max() < 0.02


def test_a_lifted_pen_crosses_a_gap_unseen(drawing):
    path = {"path": paged(drawing(TWO_LINES)), "size": 100, "lift": 0.5, "along": "= u"}
    born, followed = layers_at(0, {"birth": path}, {"follow": path})
    share = np.linspace(0, 1, COUNT)
    way = [np.interp(share, [0, 0.4, 0.6, 1], at) for at in ([10, 50, 90, 90], [50, 50, 50, 10])]
    assert abs(on_page(followed) - np.stack(way, 1)).max() < 0.05
    seen = on_page(born[born["a"] > 0])
    assert len(seen) == pytest.approx(0.8 * COUNT, abs=2) and (abs(seen[:, 0] - 70) > 19.9).all()
    assert (followed["a"] == 1).all() and colors(born[born["a"] > 0]).min() > 0.999


def test_the_short_form_of_follow_makes_one_lap(drawing):
    path = drawing(TWO_LINES)
    laps = path, {"path": path, "along": "= phase"}
    short, full = map(places, layers_at(3, *({"start": "0..3", "follow": lap} for lap in laps)))
    assert (short == full).all() and np.ptp(short[:, 0]) > 0.1


@pytest.mark.slow
def test_write_on_keeps_its_strokes_in_a_longer_clip():
    early, late = (motes("dump", "write-on", "--set", "duration=20", "--time", time, "-o", "-")
                   .stdout.count("\nline,") for time in (5, 19.9))
    assert early == late > 20000


def test_a_text_stands_in_for_a_missing_drawing(drawing):
    logo, words = drawing('<circle cx="50" cy="50" r="40"/>'), {"text": "Oak"}
    alone, given, written, missing = map(on_page, walks(
        {"path": {"image": logo}}, {"path": {"stack": [logo, words | {"unless": logo}]}},
        {"path": words}, {"path": {"stack": [words | {"unless": ""}]}}))
    assert abs(alone - given).max() < 0.1 and abs(written - missing).max() < 0.2


def test_a_pen_and_an_emitter_that_follows(drawing):
    path = {"path": paged(drawing(TWO_LINES)), "size": 1}
    pen = {"count": 40, "start": "0.05..4.05", "inherit_velocity": 0.5}
    laps = {"along": {0: 0, 4: 2}, "rotation": [0, 0, 90]}
    anywhere, end, born, followed = map(places, layers_at(
        4, {"birth": path}, {"birth": path | {"along": 1}}, pen | {"birth": path | laps},
        pen | {"follow": path | laps, "position": [0, 0, 1]}))
    assert_uniform(np.where(anywhere[:, 0] < 0.2, anywhere[:, 0] + 0.4, anywhere[:, 1] + 0.4) / 0.8)
    assert abs(end - [0.4, 0.4, 0]).max() < 1e-4

    times = 0.05 + np.arange(40) / 10
    gone = 0.4 * (times % 2) + 0.2 * (4 - times)
    x, y = np.where(times % 2 < 1, [gone - 0.4, 0 * gone], [0 * gone + 0.4, gone - 0.4])
    assert abs(born - np.stack([-y, x, 0 * x], 1)).max() < 1e-3
    assert abs(followed - born - [0, 0, 1]).max() < 1e-4


@pytest.mark.slow
def test_a_stepped_emitter_laps_a_path_in_a_loop(drawing):
    ring = {"path": paged(drawing('<circle cx="50" cy="50" r="40"/>')), "size": 1, "order": "file"}
    comet = {"type": "emitter", "count": 200, "life": 0.5, "size": 0.02, "follow": ring,
             "inherit_velocity": 1, "force": "= -pi * pi * p"}
    preset = {"version": 2, "resolution": "64x64", "fps": 10, "duration": 2, "loop": True,
              "dither": False, "layers": [comet]}
    # The spring holds each particle in the orbit that it inherits, so all stay with the emitter.
    for time in 0, 0.7, 1.9:
        head = 0.4 * np.array([np.cos(np.pi * time), -np.sin(np.pi * time), 0])
        assert abs(places(dump(preset, time)) - head).max() < 0.01
    frames = render(preset, "0-19").astype(int)
    changes = abs(frames - np.roll(frames, 1, 0)).mean((1, 2, 3))
    assert 0 < changes[0] < 1.1 * changes[1:].max()
    assert (render(preset, "13")[0] == frames[13]).all()


def checked(layer, status):
    preset = {"version": 2, "loop": True, "duration": 2, "layers": [{"type": "emitter"} | layer]}
    return motes("check", "-", input=json.dumps(preset), status=status).stderr


def test_what_has_no_outlines_says_so(drawing, tmp_path):
    Image.new("RGB", (4, 4), "red").save(tmp_path / "red.png")
    bitmap, disc = '<image xlink:href="red.png" width="9" height="9"/>', '<circle r="50"/>'
    dots = "".join(f"M{n % 250 * 0.4:.1f} {n // 250 * 0.4:.1f}h0.2" for n in range(51000))
    for path, words in [(drawing(""), "no outlines"), (drawing(bitmap), "only bitmaps"),
                        (str(tmp_path / "red.png"), "made of pixels"),
                        (drawing(f'<path d="{dots}" stroke="red"/>'), "a path may have 50000"),
                        ({"text": "a", "plate": True}, 'can\'t have "plate"')]:
        assert words in checked({"birth": {"path": path}}, 2)
    assert "no outlines" in checked({"follow": drawing("")}, 2)
    assert "leaves out" in checked({"birth": {"path": drawing(disc + bitmap)}}, 0)
    twice, half = ({"follow": {"path": drawing(disc), "along": f"= {laps} * phase"}}
                   for laps in (2, 0.5))
    assert not checked(twice, 0) and "breaks the loop" in checked(half, 0)


def test_what_would_be_lost_or_left_behind_is_told(drawing):
    half = drawing('<path d="M0 20h90" stroke="black"/><path d="M0 60h90" stroke="red"/>')
    birth = {"birth": {"path": half, "colored": True}}
    assert "50% of the path is black" in checked(birth, 0)
    assert not checked(birth | {"blend": "mix"}, 0) and not checked({"birth": {"path": half}}, 0)
    head = {"follow": half, "count": 1, "life": "forever"}
    assert "stay where they began" in checked(head, 0)
    assert not checked(head | {"life": 0.1}, 0)
    assert not checked(head | {"follow": {"path": half, "along": 0.5}}, 0)


def test_a_missing_sign_is_suggested(drawing, tmp_path):
    assert '"= phase"' in checked({"follow": {"path": drawing(TWO_LINES), "along": "phase"}}, 2)
    assert '"= lap + 1"' in checked({"let": {"lap": 1}, "size": "lap + 1"}, 2)
    for digits in "20e0a0", "FF8800", "2e4053":
        for layer in {"color": digits}, {"let": {"ink": digits}, "color": "= ink"}:
            assert f'did you mean "#{digits}"' in checked(layer, 2)
    Image.new("RGB", (4, 4), "red").save(tmp_path / "red.png")
    picture = {"image": str(tmp_path / "red.png"), "trim": True}
    assert "is for an SVG" in checked({"birth": {"picture": picture}}, 2)
