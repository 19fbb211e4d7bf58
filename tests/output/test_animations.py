"""Animated WebP and PNG, and GIF with transparency, read back by Pillow and by a browser."""
import base64
import json
from fractions import Fraction

import numpy as np
import pytest
from PIL import Image, ImageSequence

from browsing import browse, needs_chromium
from clips import ALPHAS, COLORS, chart, needs_ffmpeg, patches, ramp, run, sparks, write
from running import rewritten, stamps, write_preset
from support import motes, render

pytestmark = needs_ffmpeg

NAMES = ["x.apng", "x.webp", "x.gif"]
ALL = [word for name in NAMES for word in ("-o", name)]


@pytest.fixture(scope="module")
def webp():
    if b" libwebp " not in run("ffmpeg", "-encoders"):
        assert 'no encoder "libwebp"' in write(ramp(1), "-o", "x.webp", status=2).stderr
        pytest.skip("this FFmpeg has no libwebp")


def read(path):
    """Frames as signed RGBA, and their lengths in milliseconds. It must loop for ever."""
    with Image.open(path) as image:
        assert image.info["loop"] == 0
        frames, delays = zip(*[(np.asarray(frame.convert("RGBA")), frame.info["duration"])
                               for frame in ImageSequence.Iterator(image)])
    return np.stack(frames).astype(int), delays


def wanderer(**keys):
    """A soft spot that crosses a clear frame of odd size, so that only part of it changes."""
    layer = {"type": "emitter", "count": 1, "start": 0, "life": 0.15, "size": 0.3, "blend": "mix",
             "position": [-0.3, -0.1, 0], "velocity": [5, 2, 0], "color": "#c87828"}
    return sparks(**{"resolution": "97x65", "background": "transparent", "layers": [layer], **keys})


def assert_shows(name, found, originals):
    """APNG is exact, WebP has exact alpha, and a GIF's is all or nothing. None leaves a trail."""
    alpha = originals[..., 3]
    assert np.array_equal(found[..., 3], (alpha >= 128) * 255 if name == "x.gif" else alpha), name
    solid = alpha >= 128
    assert solid.any()
    error = np.abs(found[..., :3] - originals[..., :3])[solid].mean()
    assert error <= {"x.apng": 0, "x.webp": 4, "x.gif": 2}[name], name


@pytest.mark.parametrize("background", [
    "transparent", "#203040",
    {"color": {"0": "#2040f000", "0.03": "#2040f0", "0.07": "#2040f0", "0.1": "#2040f000"}},
    {"color": {"0.03": "#2040f0", "0.06": "#2040f000"}}])
def test_frames_come_back_with_their_alpha(tmp_path, webp, background):
    preset = wanderer(background=background)
    write(preset, *ALL, cwd=tmp_path)
    for name in NAMES:
        assert_shows(name, read(tmp_path / name)[0], render(preset, "0-"))


def test_an_apng_is_lossless_at_any_number_of_threads(tmp_path):
    for threads in 1, 4:
        write(sparks(background="transparent"), "-o", f"{threads}.APNG", "--threads", threads,
              cwd=tmp_path)
    assert (tmp_path / "1.APNG").read_bytes() == (tmp_path / "4.APNG").read_bytes()
    assert np.array_equal(read(tmp_path / "4.APNG")[0],
                          render(sparks(background="transparent"), "0-"))


def test_a_still_keeps_its_frames_and_its_colours(tmp_path, webp):
    write(chart(tmp_path, alpha=True), *ALL, cwd=tmp_path)
    for name in NAMES:
        frames, delays = read(tmp_path / name)
        assert len(frames) == 3 and sum(delays) == 100
        assert np.abs(patches(frames)[..., :3] - COLORS)[:, ALPHAS >= 128].max() <= 3, name
        assert np.abs(frames - frames[0]).max() <= (3 if name == "x.webp" else 0)


@pytest.mark.parametrize("count, fps", [
    (1, 30), (31, "30000/1001"), (7, 24), (20, 60), (9, 144), (3, 1000), (2, "1/100")])
def test_the_clip_keeps_its_length(tmp_path, webp, count, fps):
    preset = {**ramp(count, fps), "resolution": "3x1"}
    said = write(preset, "-o", "x.apng", "-o", "x.webp", cwd=tmp_path).stderr
    assert ("browsers" in said) == (Fraction(fps) > 90)
    for name in NAMES[:2]:
        due = [float(1000 * (n + 1) / Fraction(fps)) for n in range(count)]
        assert np.cumsum(read(tmp_path / name)[1]) == pytest.approx(due, abs=0.501), name


def test_webp_takes_a_quality_or_is_lossless(tmp_path, webp):
    def size(*flags):
        write(sparks(), "-o", "x.webp", *flags, cwd=tmp_path)
        return (tmp_path / "x.webp").stat().st_size

    assert size("--encoder-option", "quality=20") < size() / 2
    size("--encoder-option", "lossless=1")
    assert np.array_equal(read(tmp_path / "x.webp")[0], render(sparks(), "0-"))


@pytest.mark.parametrize("flags, said", [
    ("--set resolution=16384x2", "16383 pixels a side"),
    ("--encoder-option quality=101", "quality=101"), ("--crf 20", "quality=")])
def test_webp_refuses_before_anything_is_written(tmp_path, webp, flags, said):
    assert said in write(ramp(3), "-o", "x.webp", *flags.split(), cwd=tmp_path, status=2).stderr
    assert not list(tmp_path.iterdir())


def test_a_gif_warns_when_most_of_the_picture_is_too_faint_for_it(tmp_path):
    assert "x.gif:" not in write(chart(tmp_path, alpha=True), "-o", "x.gif", cwd=tmp_path).stderr
    said = write(ramp(2, background="#ff000040"), "-o", "x.gif", cwd=tmp_path).stderr
    assert "x.gif: most of the picture is under half opaque" in said
    assert not read(tmp_path / "x.gif")[0][..., 3].any()


def test_batches_write_them_and_resume(tmp_path, webp):
    write_preset(tmp_path, background="transparent")
    (tmp_path / "rows.csv").write_text("tint\nred\nblue\n")
    command = ["batch", "scene.yaml", "--rows", "rows.csv", "--resume",
               *[word for name in NAMES for word in ("-o", "out/${tint}/" + name)]]
    motes(*command, cwd=tmp_path)
    before, cut = stamps(tmp_path / "out"), tmp_path / "out/blue/x.webp"
    cut.write_bytes(cut.read_bytes()[:-1])
    motes(*command, cwd=tmp_path)
    assert rewritten(tmp_path / "out", before) == ["blue/x.webp"]
    for tint, channel in ("red", 0), ("blue", 2):
        for name in NAMES:
            frames, delays = read(tmp_path / "out" / tint / name)
            assert sum(delays) == 1000
            assert frames[frames[..., 3] >= 128][:, :3].mean(0).argmax() == channel


PAGE = """<script>
Promise.all(FILES.map(async ([type, text]) => {
    const data = Uint8Array.from(atob(text), letter => letter.charCodeAt(0));
    const decoder = new ImageDecoder({type, data});
    await decoder.tracks.ready;
    const track = decoder.tracks.selectedTrack, frames = [];
    let microseconds = 0;
    for (let frameIndex = 0; frameIndex < track.frameCount; frameIndex++) {
        const {image} = await decoder.decode({frameIndex});
        const canvas = new OffscreenCanvas(97, 65).getContext("2d");
        canvas.drawImage(image, 0, 0);
        frames.push([...canvas.getImageData(0, 0, 97, 65).data]);
        microseconds += image.duration;
    }
    return {loops: track.repetitionCount === Infinity, microseconds, frames};
})).catch(error => [String(error)]).then(found => console.log("result " + JSON.stringify(found)));
</script>"""


@needs_chromium
def test_a_browser_shows_every_frame_for_its_time(tmp_path, webp):
    write(wanderer(), *ALL, cwd=tmp_path)
    files = [[f"image/{kind}", base64.b64encode((tmp_path / name).read_bytes()).decode()]
             for kind, name in zip(["png", "webp", "gif"], NAMES)]
    results = browse(tmp_path, PAGE.replace("FILES", json.dumps(files)))
    assert len(results) == 3, results
    for name, shown in zip(NAMES, results):
        assert shown["loops"] and shown["microseconds"] == 200000
        frames, expected = np.reshape(shown["frames"], (6, 65, 97, 4)), read(tmp_path / name)[0]
        assert np.array_equal(frames[..., 3], expected[..., 3]), name
        # A canvas holds colour multiplied by alpha.
        assert np.abs(frames - expected)[expected[..., 3] >= 128].max() <= 2, name
