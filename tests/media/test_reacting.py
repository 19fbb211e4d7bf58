"""Scenes that follow their track: formulas, bars and the visualizer."""
import json

import numpy as np
import pytest
from PIL import Image

from sounds import drums, hear, noise, save, tone
from support import dump, motes, render

BEATS = 0.25 + np.arange(16) / 2


@pytest.fixture(scope="module")
def song(tmp_path_factory):
    return save(tmp_path_factory.mktemp("song") / "song.wav", drums(BEATS, 8.5))


def test_smooth_and_total_follow_their_definitions(song, tmp_path):
    preset = {"audio": {"file": str(song), "start": 1}, "duration": 10,
              "exposure": "= total(smooth(bass, 0.05, 0.3)) + smooth(total(onset), 0, 1)"}
    (tmp_path / "a.json").write_text(json.dumps(preset))
    heard = hear(tmp_path / "a.json")
    smoothed, bass = heard["smooth(bass, 0.05, 0.3)"], heard["bass"]
    gaps = smoothed[:-1] - bass[1:]
    left = np.exp(-1 / 30 / np.where(gaps < 0, 0.05, 0.3))
    assert smoothed[1:] == pytest.approx(bass[1:] + gaps * left, abs=1e-5)
    assert smoothed[0] > 0.1 and 0 < smoothed[-1] < 1e-3, "it starts before the clip, and dies away"
    assert heard["total(smooth(bass, 0.05, 0.3))"] == pytest.approx(
        (np.cumsum(smoothed) - smoothed) / 30, abs=1e-5)


def test_particles_hear_the_spectrum_now_and_the_bass_at_their_birth(song):
    heard = hear(song)
    layer = {"type": "emitter", "count": 64, "life": 9, "start": f"0..{64 / 30}",
             "position": "= vec(bass, 0)", "offset": "= vec(0, spectrum(index / 63))"}
    found = dump({"audio": song, "layers": [layer]}, "83/30")
    assert found["x"].max() > 0.9 and found["x"] == pytest.approx(heard["bass"][:64], abs=1e-3)
    assert found["y"].max() > 0.5 and found["y"] == pytest.approx(heard["spectrum"][83], abs=1e-4)


@pytest.mark.parametrize("keys", [{}, {"duration": "audio"}], ids=["own length", "track's"])
def test_slides_change_as_bars_start(song, tmp_path, keys):
    for color in "red", "lime", "blue":
        Image.new("RGB", (8, 8), color).save(tmp_path / f"{color}.png")
    layer = {"type": "morph", "bar": 4, "hold": 0.5, "scatter": 0, "gather": 0, "pictures": [
        tmp_path / "red.png", {"image": tmp_path / "lime.png", "hold": 2.1}, tmp_path / "blue.png"]}
    preset = {"resolution": "8x8", "fps": 10, "audio": song, "layers": [layer], **keys}
    shown = render(preset, "0-66")[:, 4, 4, :3].argmax(1)
    assert (np.flatnonzero(np.diff(shown)) + 1).tolist() == [22, 62]


def test_a_bar_without_a_beat_is_told_of(tmp_path):
    preset = {"audio": str(save(tmp_path / "a.wav", 0.5 * tone(440, 1))),
              "layers": [{"type": "morph", "bar": 4, "source": "builtin:logo"}]}
    assert "no beat was found" in motes("check", "-", input=json.dumps(preset)).stderr


@pytest.mark.slow
def test_the_visualizer_lights_up_for_a_faint_sound_and_lasts_as_long_as_it(tmp_path):
    track = save(tmp_path / "a.wav", np.concatenate([0 * noise(1), 0.001 * noise(1)]))
    arguments = ["visualizer", "--audio", track, "--set", "resolution=96x54"]
    assert "60 frames" in motes("check", *arguments).stdout
    frames = motes("render", *arguments, "--frames", "25,55", "-o", "-", text=False).stdout
    silent, sounding = np.frombuffer(frames, np.uint8).reshape(2, -1, 4)[..., :3].mean((1, 2))
    assert sounding > 1.3 * silent > 0


@pytest.mark.slow
def test_the_visualizer_takes_a_hue_in_degrees_or_in_turns(tmp_path):
    track = save(tmp_path / "a.wav", 0.1 * noise(1))
    degrees, turns, other = (
        motes("render", "visualizer", "--audio", track, "--set", "resolution=96x54", "--frames", 20,
              "--var", f"hue={hue}", "-o", "-", text=False).stdout for hue in (90, 0.25, 200))
    assert degrees == turns != other
