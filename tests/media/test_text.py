"""Text as a picture: shaped, fitted, never markup, and never in a font that wasn't asked for."""
import shutil
import subprocess

import numpy as np
import pytest
from scipy import ndimage

from picturing import bounds, refusal, shown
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
