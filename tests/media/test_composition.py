"""Text of a set size, spans, stacks, and what a picture may be dressed in."""
import numpy as np
import pytest
from PIL import Image, ImageDraw
from scipy import ndimage

from picturing import bounds, refusal, shown, slideshow
from support import render

WIDTH, HEIGHT = 240, 120
CAP_HEIGHT = 0.727  # of Inter, in ems


def drawn(*pictures, **keys):
    return shown(pictures, WIDTH, HEIGHT, **keys)


def lines(frame):
    """The left, top, right and bottom of each band of ink."""
    labels, _ = ndimage.label((frame[..., 3] > 127).any(1))
    found = []
    for rows, in ndimage.find_objects(labels):
        columns = np.nonzero((frame[rows, :, 3] > 127).any(0))[0]
        found.append((columns[0], rows.start, columns[-1] + 1, rows.stop))
    return found


def heights(frame):
    return [bottom - top for _, top, _, bottom in lines(frame)]


def where(frame, color):
    """The bounds of what has exactly this colour."""
    return bounds((frame == [*color, 255]).all(-1, keepdims=True).repeat(4, -1))


def block(folder, color, size=(20, 20)):
    path = folder / f"{color}-{size[0]}.png"
    Image.new("RGB", size, color).save(path)
    return path


def test_text_keeps_its_size_wraps_evenly_and_shrinks_last():
    short, wrapped, word, essay = drawn(
        *({"text": text, "font_size": 0.2} for text in ("HI", "HHH " * 4, "H" * 20, "HH " * 40)),
        margin=0.1)
    cap = pytest.approx(0.2 * HEIGHT * CAP_HEIGHT, abs=1)
    assert heights(short) == [cap] and heights(wrapped) == [cap, cap]
    first, second = lines(wrapped)
    assert first[0] == second[0] and abs(first[0] + first[2] - WIDTH) <= 2
    assert len(lines(word)) == 1 and bounds(word)[2] - bounds(word)[0] >= WIDTH - 26
    assert len(lines(essay)) > 3 and 5 < max(heights(essay)) < 15
    for frame in word, essay:
        left, top, right, bottom = bounds(frame)
        assert min(left, top, WIDTH - right, HEIGHT - bottom) >= 12


def test_sizes_follow_the_shorter_side_and_lines_follow_the_anchor():
    text = {"text": "H\nHHH", "font_size": 0.2}
    wide = drawn(text, anchor="bottom-right", margin=0.1)[0]
    tall = shown([text], HEIGHT, WIDTH, anchor="bottom-right", margin=0.1)[0]
    assert (wide[:, -HEIGHT:] == tall[-HEIGHT:]).all()
    assert [right for _, _, right, _ in lines(wide)] == pytest.approx([WIDTH - 13] * 2, abs=1)


def test_spans_are_one_text():
    size = {"font_size": 0.3, "weight": 400}
    whole, split, styled, markup = drawn(
        {"text": "AVA To", **size}, {"spans": ["A", "VA ", "To"], **size},
        {"spans": [{"text": "H", "color": "red", "font_size": 0.6},
                   {"text": "H", "color": "lime", "weight": 900}, "H"], **size},
        {"spans": ["<b>", "&"], **size})
    assert (split == whole).all()
    red, green, white = (where(styled, color) for color in ([255, 0, 0], [0, 255, 0], [255] * 3))
    assert red[2] < green[0] and green[2] < white[0] and red[3] == green[3] == white[3]
    assert abs(red[3] - red[1] - 2 * (white[3] - white[1])) <= 2
    assert (styled[..., 0] == 0)[styled[..., 3] > 127].sum() > 1.5 * (styled[..., 2] > 127).sum()
    assert ndimage.label(markup[..., 3] > 127, np.ones((3, 3)))[1] == 4


def test_spans_join_and_wrap_from_the_right():
    red, blue = {"color": "red"}, {"color": "blue"}
    whole, split, wrapped = drawn(
        {"text": "سسس", "font_size": 0.4},
        {"spans": [{"text": "س", **red}, {"text": "سس", **blue}], "font_size": 0.4},
        {"spans": [{"text": "سسس ", **red}, {"text": "سسس ", **blue}, "سسس سسس"],
         "font_size": 0.25})
    assert bounds(split) == bounds(whole) and ndimage.label(split[..., 3] > 127)[1] == 1
    assert where(split, [255, 0, 0])[0] >= where(split, [0, 0, 255])[2] - 1
    first, second, rest = (where(wrapped, color) for color in ([255, 0, 0], [0, 0, 255], [255] * 3))
    assert second[2] < first[0] and second[1] == first[1] and first[3] < rest[1]


def test_a_stack_gives_images_the_room_that_is_left(tmp_path):
    red, blue = block(tmp_path, "red"), block(tmp_path, "blue", (40, 20))
    even, fixed, worded = drawn(
        {"stack": [red, blue], "gap": 1 / 6},
        {"stack": [{"image": red, "height": 0.25}, blue], "gap": 0, "align": "left"},
        {"stack": [red, {"text": "H"}], "font_size": 0.2, "color": "lime"})
    assert (where(even, [255, 0, 0]), where(even, [0, 0, 255])) == ((95, 0, 145, 50),
                                                                    (70, 70, 170, 120))
    assert (where(fixed, [255, 0, 0]), where(fixed, [0, 0, 255])) == ((30, 0, 60, 30),
                                                                      (30, 30, 210, 120))
    assert heights(worded) == pytest.approx([120 - 2 - 30, 0.2 * HEIGHT * CAP_HEIGHT], abs=1)
    assert where(worded, [0, 255, 0])[1] > 90


def test_an_empty_part_leaves_no_gap(tmp_path):
    red = block(tmp_path, "red")
    preset = {"resolution": "32x32", "vars": {"none": ""}, "layers": [
        {"type": "morph", "source": {"stack": ["${none}", red, {"text": "${none}"}], "gap": 0.3}},
        {"type": "morph", "source": {"stack": [{"text": "${none}"}]}}]}
    assert (render(preset) == [255, 0, 0, 255]).all()


def disc(folder):
    """A white disc of radius 20, in a picture of 60 by 60."""
    distance = np.hypot(*np.indices((60, 60)) - 29.5)
    pixels = np.full((60, 60, 4), 255, np.uint8)
    pixels[..., 3] = np.clip(20.5 - distance, 0, 1) * 255 + 0.5
    Image.fromarray(pixels).save(folder / "disc.png")
    return {"image": folder / "disc.png", "height": 0.5}


def test_tint_outline_plate_and_shadow(tmp_path):
    base = disc(tmp_path)
    plain, tinted, outlined, plated, shaded = drawn(
        base, base | {"tint": "#4080c080"}, base | {"outline": {"color": "red", "width": 0.045}},
        base | {"plate": {"color": "blue", "padding": [0.25, 0.1], "radius": 0.2}},
        base | {"drop_shadow": {"color": "black", "blur": 0.1, "offset": [0.25, -0.05]}})
    solid = plain[..., 3] == 255
    assert (tinted[solid] == [0x40, 0x80, 0xc0, 0x80]).all()
    assert all((frame[solid] == 255).all() for frame in (outlined, plated, shaded))

    distance = np.hypot(*(np.indices((HEIGHT, WIDTH)).T - [59.5, 119.5]).T)
    assert abs(outlined[..., 3] / 255 - np.clip(25.9 - distance, 0, 1)).max() < 0.12
    assert (outlined[(distance > 21) & (distance < 24)] == [255, 0, 0, 255]).all()

    assert bounds(plated) == (60, 18, 180, 102)
    assert plated[..., 3].sum() / 255 == pytest.approx(120 * 84 - (4 - np.pi) * 24 ** 2, abs=4)

    shadow = ndimage.gaussian_filter(np.roll(plain[..., 3], (6, 30), (0, 1)) * 1.0, 6.5)
    assert abs(shaded[..., 3] - shadow)[plain[..., 3] == 0].max() < 6


def test_round_corners(tmp_path):
    Image.new("RGB", (60, 60), "#c06020").save(tmp_path / "a.png")
    square = {"image": tmp_path / "a.png", "height": 0.5}
    rounded, round_ = drawn(square | {"corner_radius": 0.1}, square | {"corner_radius": 1})
    assert bounds(rounded) == (90, 30, 150, 90)
    assert rounded[..., 3].sum() / 255 == pytest.approx(60 * 60 - (4 - np.pi) * 12 ** 2, abs=4)
    distance = np.hypot(*(np.indices((HEIGHT, WIDTH)).T - [59.5, 119.5]).T)
    assert abs(round_[..., 3] / 255 - np.clip(30.5 - distance, 0, 1)).max() < 0.05
    assert (round_[distance < 29] == [0xc0, 0x60, 0x20, 255]).all()


def test_no_shadow_lies_beneath_a_plate(tmp_path):
    plated = disc(tmp_path) | {"plate": {"color": "#fff4", "padding": 0.1, "radius": 0}}
    shadow = {"drop_shadow": {"blur": 0.05, "offset": [0.05, -0.05]}}
    bare, *shaded = drawn(plated, plated | shadow, {"stack": [plated]} | shadow)
    inside = bare[..., 3] > 0
    for frame in shaded:
        assert (frame[inside] == bare[inside]).all() and frame[~inside, 3].max() > 30


def test_start_is_the_side_that_a_text_is_read_from():
    def pictures(word, align):
        return [{"stack": [{"text": word * 4}, {"text": word}], "align": align, "font_size": 0.2},
                {"text": f"{word * 4}\n{word}", "align": align}]

    cases = [("ab", "start", "left"), ("ab", "end", "right"), ("שם", "start", "right")]
    logical, physical = (drawn(*(each for case in cases for each in pictures(case[0], case[i])))
                         for i in (1, 2))
    assert (logical == physical).all() and (logical[0] != logical[2]).any()


@pytest.mark.parametrize("version, keys, counts", [
    (1, {}, True), (2, {}, False), (1, {"font_size": 0.2}, False)])
def test_spaces_at_a_lines_start_count_only_as_released(version, keys, counts):
    pictures = [{"text": text} | keys for text in ("Li\nWelcome", "   Li\n\tWelcome")]
    bare, padded = render(slideshow(pictures, WIDTH, HEIGHT) | {"version": version}, "1,4")
    assert (bare != padded).any() == counts


@pytest.mark.parametrize("background, inks, expected", [
    ("#101018", ["black", "black"], ["white", "white", "white"]),
    ("#101018", ["#d02020", "black"], ["#d02020", "white", "white"]),
    ("white", ["white", "white"], ["black", "black", "black"]),
    ("transparent", ["black", "black"], ["black", "black", "black"]),
    ("transparent", ["white", "#d02020"], ["white", "#d02020", "white"]),
])
def test_an_automatic_tint_saves_only_what_would_be_lost(background, inks, expected, tmp_path):
    logo = Image.new("RGBA", (80, 40))
    for i, ink in enumerate(inks):
        ImageDraw.Draw(logo).rectangle((40 * i + 4, 4, 40 * i + 36, 36), ink)
    logo.save(tmp_path / "logo.png")
    frame = render({"resolution": "80x120", "background": background, "layers": [
        {"type": "picture", "tint": "auto", "anchor": "top",
         "stack": [tmp_path / "logo.png", {"text": "I", "font_size": 0.7}]}]})[0]
    assert [tuple(frame[y, x]) for x, y in ((20, 20), (60, 20), (40, 75))] == [
        Image.new("RGBA", (1, 1), color).getpixel((0, 0)) for color in expected]


def test_a_composed_picture_goes_wherever_a_picture_does(tmp_path):
    stack = {"stack": [block(tmp_path, "red"), block(tmp_path, "blue")], "gap": 0}
    frame = render({"resolution": "32x32", "background": {"image": stack}})[0]
    assert (where(frame, [255, 0, 0]), where(frame, [0, 0, 255])) == ((8, 0, 24, 16),
                                                                      (8, 16, 24, 32))


@pytest.mark.parametrize("picture, words", [
    ({"stack": [{"stack": ["a.png"]}]}, "can't hold a stack"),
    ({"stack": []}, "from 1 to 64"),
    ({"spans": [{"text": "a", "font_size": 0.1}]}, "only if its text has one"),
    ({"spans": ["a", {"text": "b", "font": "Intre"}]}, 'did you mean "Inter"'),
    ({"spans": ["a" * 4000] * 2}, "4096 bytes"),
    ({"image": "a.png", "font_size": 0.1}, "no effect"),
    ({"text": "a", "tint": "automatic"}, "may also be auto"),
    ({"image": "none", "plate": True}, "no effect on none"),
], ids=range(8))
def test_what_cannot_be_composed_is_named(picture, words):
    assert words in refusal(picture)
