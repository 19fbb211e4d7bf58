"""The threads that decode and scale footage. CI runs this under TSan too."""
import numpy as np
import pytest

from clips import needs_ffmpeg
from filming import H264, backdrop, film, numbered, numbers
from support import render

pytestmark = needs_ffmpeg


# tests/races.supp says why TSan gets only the first.
@pytest.mark.parametrize("name, codec", [
    ("a.avi", "-c:v wmv2 -q:v 2"), pytest.param("a.mp4", H264, marks=pytest.mark.slow)])
def test_many_threads_play_seek_and_stop_as_one_does(tmp_path, name, codec):
    """Each jump drops shots that are still being made, and so does the end."""
    clip = film(tmp_path / name, numbered(90), codec + " -g 30")
    preset = backdrop(clip, duration=3)
    order = [*range(20, 60), 80, 81, 82, *range(5, 11), *range(64, 68)]
    listed = ",".join(map(str, order))
    many = render(preset, listed, "--threads", "12")
    assert numbers(many) == order
    assert np.array_equal(many, render(preset, listed, "--threads", "1"))
