"""Outputs whose frames pass between threads, several at once. CI runs this under TSan too."""
import numpy as np
import pytest

from clips import decode, needs_ffmpeg, save_track, sparks, write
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
