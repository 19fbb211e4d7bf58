"""Text as a picture: shaped, fitted, never markup, and never in a font that wasn't asked for."""
import json
import shutil
import subprocess

import numpy as np
import pytest
from fontTools import fontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables.TupleVariation import TupleVariation
from scipy import ndimage

from picturing import bounds, refusal, shown, slideshow
from support import motes

WIDTH, HEIGHT = 192, 96


def font_files(pattern):
    return subprocess.run(["fc-list", "--format", "%{file}\n", pattern], capture_output=True,
                          text=True, check=True).stdout.splitlines()


def needs_font_for(character):
    return pytest.mark.skipif(not font_files(f":charset={ord(character):x}"),
                              reason=f"no installed font has {character}")


def drawn(*texts, **keys):
    pictures = [{"text": text} if isinstance(text, str) else text for text in texts]
    return shown(pictures, WIDTH, HEIGHT, **keys)


def pieces(frame):
    """The left, top, right and bottom of each connected piece of ink, from the left."""
    labels, _ = ndimage.label(frame[..., 3] > 127, np.ones((3, 3)))
    return sorted((x.start, y.start, x.stop, y.stop) for y, x in ndimage.find_objects(labels))


def ink(frame):
    return frame[..., 3].sum() / 255


def test_colour_weight_slant_and_spacing():
    plain, tinted, thin, slanted, spaced = drawn(
        "HH", {"text": "HH", "color": "#3080f080"}, {"text": "HH", "weight": 200},
        {"text": "HH", "italic": True}, {"text": "HH", "letter_spacing": 0.5})
    assert len(pieces(plain)) == 2 and 0 < (plain[..., 3] % 255).sum()
    assert (plain[plain[..., 3] > 0][:, :3] == 255).all()
    assert (tinted[tinted[..., 3] > 0][:, :3] == [0x30, 0x80, 0xf0]).all()
    assert abs(tinted[..., 3] - plain[..., 3] * 128 / 255).max() <= 0.5
    assert ink(thin) < ink(plain) / 2
    top, bottom = bounds(slanted)[1] + 2, bounds(slanted)[3] - 3
    assert slanted[top, :, 3].argmax() > slanted[bottom, :, 3].argmax() + 5
    em = HEIGHT / 1.21
    assert abs(pieces(spaced)[1][0] - pieces(spaced)[0][2]
               - (pieces(plain)[1][0] - pieces(plain)[0][2]) - em / 2) < 2


def test_text_is_never_markup():
    bold, entity, broken = drawn("<b>H</b>", "&amp;", "a < b")
    assert [len(pieces(frame)) for frame in (bold, entity, broken)] == [8, 6, 3]


def test_lines_are_aligned():
    left, center, right, loose, ended = drawn(
        *({"text": "H\nHHHH", "align": align} for align in ("left", "center", "right")),
        {"text": "H\nHHHH", "line_height": 2}, "H\r\nHHHH\n")
    for frame, share in (left, 0), (center, 0.5), (right, 1):
        upper, lower = bounds(frame[:HEIGHT // 2]), bounds(frame[HEIGHT // 2:])
        assert abs((1 - share) * (upper[0] - lower[0]) + share * (upper[2] - lower[2])) <= 1
    assert ink(loose) < ink(center) * 0.6
    assert (ended == center).all()


@pytest.mark.parametrize("fit", ["contain", "cover"])
def test_a_long_name_is_shrunk_to_fit(fit):
    short, long = drawn("H" * 12, "Hubert Blaine Wolfeschlegelsteinhausenbergerdorff " * 2, fit=fit)
    assert len(pieces(short)) == 12
    left, top, right, bottom = bounds(long)
    assert left <= 1 and right >= WIDTH - 1 and bottom - top < 8
    assert abs((top + bottom) / 2 - HEIGHT / 2) <= 1


@needs_font_for("س")
def test_arabic_is_joined_and_runs_from_the_right():
    joined, apart, ordered = drawn("سسس", "س س س", "ا س")
    assert (len(pieces(joined)), len(pieces(apart))) == (1, 3)
    seen, alef = pieces(ordered)
    assert alef[2] - alef[0] < (seen[2] - seen[0]) / 3


@needs_font_for("三")
def test_chinese_is_in_order():
    frame, = drawn("一三")
    assert len(pieces(frame[:, :WIDTH // 2])) == 1 and len(pieces(frame[:, WIDTH // 2:])) == 3


@needs_font_for("🟩")
@pytest.mark.skipif(not font_files(":color=true"), reason="no colour font is installed")
def test_emoji_keep_their_colours():
    red, green, blue, alpha = drawn("🟩")[0, HEIGHT // 2, WIDTH // 2]
    assert alpha == 255 and green > red + 30 and green > blue + 30


def test_a_font_file_is_used_whatever_is_installed(tmp_path):
    copy = shutil.copy(font_files("Inter:weight=0:slant=0")[0], tmp_path / "Brand.OTF")
    from_file, by_name, default = drawn({"text": "Ag", "font": copy},
                                        {"text": "Ag", "font": "inter", "weight": 100}, "Ag")
    assert abs(ink(from_file) / ink(by_name) - 1) < 0.05 and ink(from_file) < ink(default) / 2
    assert "Brand.OTF has no glyph for U+4E09" in refusal({"text": "a三", "font": copy})


def use_fontconfig(folder, monkeypatch, body):
    (folder / "fonts.conf").write_text(f"<fontconfig>{body}</fontconfig>")
    monkeypatch.setenv("FONTCONFIG_FILE", str(folder / "fonts.conf"))


def test_desktop_font_settings_change_nothing(tmp_path, monkeypatch):
    usual = drawn("Hinted text, small")
    settings = {"antialias": "<bool>false</bool>", "autohint": "<bool>true</bool>",
                "hintstyle": "<const>hintfull</const>", "rgba": "<const>bgr</const>"}
    edits = "".join(f'<edit name="{name}">{value}</edit>' for name, value in settings.items())
    use_fontconfig(tmp_path, monkeypatch, "<include>/etc/fonts/fonts.conf</include>"
                   f'<match target="font">{edits}</match>')
    assert (drawn("Hinted text, small") == usual).all()


def bar_font(path, axis=None, flavor=None):
    """The family Bar, whose I is a bar. At the far end of the axis, its top moves right."""
    builder = fontBuilder.FontBuilder(1000)
    builder.setupGlyphOrder([".notdef", "I"])
    builder.setupCharacterMap({ord("I"): "I"})
    pen = TTGlyphPen(None)
    pen.moveTo((100, 0))
    for corner in (100, 700), (200, 700), (200, 0):
        pen.lineTo(corner)
    pen.closePath()
    builder.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "I": pen.glyph()})
    builder.setupHorizontalMetrics({".notdef": (500, 0), "I": (500, 100)})
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Bar", "styleName": "Regular"})
    builder.setupOS2(usWeightClass=400)
    builder.setupPost()
    if axis:
        tag, far = axis
        builder.setupFvar([(tag, min(far, 0), 0, max(far, 0), tag)], [])
        moves = [(0, 0), (250, 0), (250, 0), (0, 0)] + [(0, 0)] * 4
        end = np.sign(far)
        builder.setupGvar({"I": [TupleVariation({tag: (min(end, 0), end, max(end, 0))}, moves)]})
    builder.font.flavor = flavor
    builder.save(path)
    return path


def install(folder, monkeypatch):
    use_fontconfig(folder, monkeypatch, f"<cachedir>{folder}/cache</cachedir><dir>{folder}</dir>"
                   "<include>/etc/fonts/fonts.conf</include>")


def lean(frame):
    """How far right of its foot the top of the ink is, for its height."""
    _, top, _, bottom = bounds(frame)
    solid = frame[..., 3] > 127
    return (solid[top + 2].argmax() - solid[bottom - 3].argmax()) / (bottom - top - 5)


def test_web_fonts_are_read(tmp_path, monkeypatch):
    fonts = [bar_font(tmp_path / f"bar.{flavor or 'ttf'}", flavor=flavor)
             for flavor in (None, "woff", "woff2")]
    plain, *packed = drawn(*({"text": "II", "font": font} for font in fonts))
    assert len(pieces(plain)) == 2 and (packed == plain).all()
    fonts[0].unlink()
    fonts[1].write_bytes(fonts[1].read_bytes()[:100])
    assert "bar.woff: can't unpack" in refusal({"text": "I", "font": fonts[1]})
    install(tmp_path, monkeypatch)
    assert f"give {fonts[2]} as the font" in refusal({"text": "I", "font": "Bar"})


@pytest.mark.parametrize("axis", [("slnt", -10), ("ital", 1)], ids=["slnt", "ital"])
def test_italic_follows_a_variable_fonts_axis(axis, tmp_path, monkeypatch):
    font = bar_font(tmp_path / "bar.ttf", axis)
    install(tmp_path, monkeypatch)
    frames = drawn(*({"text": "I", "font": name, "italic": italic}
                     for name in (font, "Bar") for italic in (True, False)))
    assert [lean(frame) for frame in frames] == pytest.approx([250 / 700, 0] * 2, abs=0.03)


def test_a_file_with_no_italic_is_named(tmp_path):
    picture = {"text": "I", "font": str(bar_font(tmp_path / "bar.ttf")), "italic": True}
    result = motes("check", "-", input=json.dumps(slideshow([picture], 16, 16)))
    assert "bar.ttf has no italic" in result.stderr


def test_no_bold_is_made_up(tmp_path, monkeypatch):
    font = bar_font(tmp_path / "bar.ttf")
    install(tmp_path, monkeypatch)
    by_path, by_name, thin, bold_thin = drawn(
        {"text": "I", "font": font}, {"text": "I", "font": "Bar"},
        {"text": "H", "weight": 100}, {"text": "H", "font": "Inter Thin"})
    assert (by_name == by_path).all() and (bold_thin == thin).all()


@needs_font_for("س")
@needs_font_for("क")
def test_spacing_keeps_joins():
    words = "سَسـس", "कमल"
    frames = drawn(*({"text": word, "letter_spacing": ems} for word in words for ems in (0, 0.2)),
                   *({"text": "HH سس", "letter_spacing": ems} for ems in (0, 0.5)))
    assert (frames[0] == frames[1]).all() and (frames[2] == frames[3]).all()
    close, apart = (pieces(frame) for frame in frames[4:])
    assert len(close) == len(apart) == 3
    assert apart[1][0] - apart[0][2] > 2 * (close[1][0] - close[0][2])


@pytest.mark.parametrize("align", ["center", "right"])
def test_spaces_at_the_end_of_a_line_do_not_count(align):
    bare, *padded = drawn(*({"text": text, "align": align} for text in (
        "Li\nWelcome", "Li \nWelcome", "Li\t \r\nWelcome\u3000", "Li\u2003\u2028Welcome \n")))
    assert (padded == bare).all()


def test_only_text_needs_fonts(tmp_path, monkeypatch):
    use_fontconfig(tmp_path, monkeypatch, f"<cachedir>{tmp_path}</cachedir>")
    assert "fonts-inter" in refusal({"text": "a"})
    monkeypatch.setenv("FONTCONFIG_FILE", str(tmp_path / "missing.conf"))
    assert "ontconfig" not in motes("check", "morph", "classic", "logo-reveal").stderr


@pytest.mark.parametrize("picture, words", [
    ({"text": "a", "font": "Intre"}, '"Intre" is not installed; did you mean "Inter"?'),
    ({"text": "a", "font": "sans-serif"}, "not installed"),
    ({"text": "a", "font": "missing.ttf"}, "missing.ttf: No such file"),
    ({"text": "a", "font": __file__}, "not a TrueType"),
    ({"text": "a\u0378"}, "no installed font has a glyph for U+0378"),
    ({"text": " \n "}, "nothing visible"),
], ids=range(6))
def test_text_that_cannot_be_drawn_is_an_error(picture, words):
    assert words in refusal(picture)
