"""Outputs whose frames pass between threads, several at once. CI runs this under TSan too."""
import numpy as np
import pytest

from clips import chart, decode, needs_ffmpeg, save_track, sparks, write
from support import render

pytestmark = needs_ffmpeg


@pytest.mark.parametrize("background", ["black", "transparent"])
def test_lossless_outputs_agree_when_written_together(tmp_path, background):
    preset = sparks(background=background, resolution="128x96")
    # tests/races.supp says why FFV1 has no threads of its own.
    write(preset, "-o", "x.mkv", "-o", "x.apng", "-o", "x.gif", "--threads", 4, "--encoder-option",
          "threads=1", "--audio", save_track(tmp_path / "a.wav", 1), cwd=tmp_path)
    originals = render(preset, "0-")
    for name in "x.mkv", "x.apng":
        assert np.array_equal(decode(tmp_path / name), originals), name


def with_holds(folder, background):
    """Frames 0 to 5 are alike, and so are 15 to 39."""
    picture = chart(folder)["background"]["image"]
    morph = {"type": "morph", "pictures": ["builtin:logo", picture], "hold": 0.5,
             "scatter": 0.5, "gather": 0.5}
    return {"resolution": "67x45", "fps": 10, "duration": 4, "background": background,
            "layers": [morph]}


@pytest.mark.parametrize("background", ["black", "transparent"])
def test_files_do_not_depend_on_the_threads(tmp_path, background):
    names = ["x.mov", "x.gif", "07.exr", "30.exr"]
    sound = save_track(tmp_path / "a.wav", 4)
    for threads in 1, 3:
        write(with_holds(tmp_path, background), "-o", f"{threads}/x.mov", "-o", f"{threads}/x.gif",
              "-o", f"{threads}/##.exr", "--audio", sound,
              "--frames", "20-39,0-19", "--threads", threads, cwd=tmp_path)
        for name in names:
            assert (tmp_path / f"{threads}" / name).read_bytes() == (
                tmp_path / "1" / name).read_bytes(), (threads, name)


@pytest.mark.parametrize("name, option", [
    ("x.mov", "threads=1"), ("x.webm", "cpu-used=8"), ("x.mkv", "threads=1")])
def test_encoders_side_by_side_give_what_one_does(tmp_path, name, option):
    """Any option, even one that changes nothing, leaves all the frames to one encoder."""
    preset = with_holds(tmp_path, "transparent")
    write(preset, "-o", f"one/{name}", "--encoder-option", option, "--threads", 16, cwd=tmp_path)
    # The frame is too small for FFV1 to share among threads of its own.
    write(preset, "-o", f"many/{name}", "--threads", 16, cwd=tmp_path)
    one, many = (decode(tmp_path / folder / name) for folder in ("one", "many"))
    assert np.array_equal(one, many) and len(many) == 40
    assert np.abs(many[..., 3] - render(preset, "0-")[..., 3].astype(int)).mean() < 2
