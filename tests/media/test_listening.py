"""What is heard in a track: amplitudes, onsets and beats."""
import hashlib
import json

import numpy as np
import pytest

from clips import run
from running import measures_memory, run_measured
from sounds import RATE, clicks, drums, hear, noise, onset_frames, place, save, tone
from support import DATA, motes, needs_data, read_png

AMPLITUDES = ["level", "bass", "mid", "treble", "spectrum"]
BEATS = 0.3 + np.arange(20) * 60 / 104


def band_of(hertz):
    return 63 * np.log(hertz / 40) / np.log(16000 / 40)


@pytest.mark.parametrize("rate", [16000, 44100, 96000])
def test_a_tone_sounds_in_its_own_band_at_its_own_strength(tmp_path, rate):
    pitches = {"bass": 80, "mid": 1000, "treble": 6000}
    parts = [gain * np.hanning(rate) ** 0.25 * tone(hertz, 1, rate)
             for hertz in pitches.values() for gain in (0.8, 0.4)]
    heard = hear(save(tmp_path / "a.wav", np.concatenate(parts), rate))
    for i, (name, hertz) in enumerate(pitches.items()):
        loud, soft = 60 * i + 15, 60 * i + 45
        assert heard[name][[loud, soft]] == pytest.approx([1, 0.5], abs=0.04)
        assert heard["level"][[loud, soft]] == pytest.approx([1, 0.5], abs=0.04)
        assert all(heard[other][loud] < 0.05 for other in pitches if other != name)
        lit = np.flatnonzero(heard["spectrum"][loud] > 0.5)
        assert round(band_of(hertz)) in lit and lit[-1] - band_of(hertz) < 8


def test_sound_is_heard_on_either_side_and_out_of_phase(tmp_path):
    note = 0.5 * tone(500, 1)[:, None]
    sides = np.concatenate([note * gains for gains in ([1, 1], [1, -1], [0, 1], [1, 0])])
    heard = hear(save(tmp_path / "a.wav", sides))
    assert heard["mid"][15::30] == pytest.approx([1, 1, 0.707, 0.707], abs=0.03)


@pytest.mark.parametrize("levels", [np.zeros(RATE), noise(1) / 2 ** 16], ids=["zeros", "dither"])
def test_silence_gives_zero(tmp_path, levels):
    heard = hear(save(tmp_path / "a.wav", levels))
    assert len(heard["time"]) == 30
    assert not any(heard[name].any() for name in AMPLITUDES + ["onset", "beat", "bpm"])


def test_a_band_of_only_noise_stays_near_zero(tmp_path):
    notes = place(0.5 * np.hanning(RATE // 2) * tone(100, 0.5), range(6), 6)
    heard = hear(save(tmp_path / "a.wav", notes + 0.002 * noise(6)))
    assert heard["bass"].max() == 1
    assert heard["mid"].mean() < 0.03 and heard["treble"].mean() < 0.03
    assert heard["spectrum"][:, 25:].mean() < 0.03


def test_steady_sound_has_one_onset_and_no_beat(tmp_path):
    for levels in (0.1 * noise(5), 0.5 * tone(440, 5)):
        heard = hear(save(tmp_path / "a.wav", levels))
        assert onset_frames(heard) == [0] and not heard["bpm"].any()


def test_a_quieter_master_gives_the_same_values(tmp_path):
    song = drums(BEATS, 12) + 0.05 * tone(700, 12) * tone(0.4, 12)
    loud = hear(save(tmp_path / "loud.wav", song))
    quiet = hear(save(tmp_path / "quiet.wav", song * 10 ** (-30 / 20)))
    assert onset_frames(loud) == onset_frames(quiet)
    for name in AMPLITUDES + ["beat", "bpm"]:
        assert loud[name].max() >= 1 and np.abs(loud[name] - quiet[name]).max() < 0.02, name


@pytest.mark.parametrize("suffix", ["wav", "mp3", "m4a", "opus"])
def test_a_click_lands_in_the_frame_in_which_it_sounds(tmp_path, suffix):
    frames = np.array([15, 31, 47, 62, 80, 101])
    times = (frames + [0, 0.03, 0.25, 0.5, 0.75, 0.93]) / 30
    save(tmp_path / "clicks.wav", clicks(times, 4))
    run("ffmpeg", "-i", tmp_path / "clicks.wav", tmp_path / f"a.{suffix}")
    heard = hear(tmp_path / f"a.{suffix}")
    assert onset_frames(heard) == frames.tolist()
    for name in ("level", "mid"):
        assert heard[name][frames].min() > 0.6 and heard[name][frames - 1].max() < 0.25, name
    assert not heard["onset"][frames - 1].any()
    assert 0.5 < heard["onset"][16] < 0.55 and heard["onset"][20] < 0.05


def test_start_and_the_frame_rate_move_what_is_heard(tmp_path):
    track = save(tmp_path / "a.wav", clicks([0.5, 1.51, 2.25], 3))
    heard = hear(track, "audio.start=1.01", "fps=24", "duration=4")
    assert onset_frames(heard) == [12, 29] and len(heard["level"]) == 96
    assert heard["level"].argmax() in (12, 29) and not heard["level"][50:].any()


@pytest.mark.parametrize("bpm", [72, 104, 128, 150])
def test_the_beat_is_found(tmp_path, bpm):
    beats = 0.3 + np.arange(20) * 60 / bpm
    heard = hear(save(tmp_path / "a.wav", drums(beats, beats[-1] + 1)))
    assert heard["bpm"][0] == pytest.approx(bpm, abs=0.3)
    assert heard["beat"] == pytest.approx((heard["time"] - 0.3) * bpm / 60, abs=0.05)


def test_the_beat_follows_a_drifting_tempo(tmp_path):
    beats = np.cumsum(np.linspace(0.52, 0.46, 30))
    heard = hear(save(tmp_path / "a.wav", drums(beats, 16)))
    assert np.interp(beats, heard["time"], heard["beat"]) == pytest.approx(range(30), abs=0.05)


@pytest.mark.parametrize("sets, first, bpm, slack", [
    (["audio.bpm=90", "audio.first_beat=1.25"], 1.25, 90, 1e-5),
    (["audio.bpm=90", "audio.first_beat=1.25", "audio.start=2"], -0.75, 90, 1e-5),
    (["audio.bpm=208"], 0.3, 208, 0.05),
    (["audio.first_beat=1.2"], 1.2, 104, 0.05)])
def test_a_given_tempo_or_first_beat_wins(tmp_path, sets, first, bpm, slack):
    heard = hear(save(tmp_path / "a.wav", drums(BEATS, 12)), "duration=20", *sets)
    assert heard["beat"] == pytest.approx((heard["time"] - first) * bpm / 60, abs=slack)


@needs_data
def test_a_guitars_notes_and_tempo_are_found():
    heard = hear(DATA / "audio" / "guitar.flac", "fps=200")
    found, marked = heard["time"][onset_frames(heard)], np.loadtxt(DATA / "audio" / "guitar.onsets")
    near = np.abs(found[:, None] - marked)
    matched = {near[:, i].argmin() for i in range(len(marked)) if near[:, i].min() <= 0.05}
    assert 2 * len(matched) / (len(found) + len(marked)) >= 0.8
    assert heard["bpm"][0] == pytest.approx(129, abs=0.5)


def test_the_values_have_the_same_bits_everywhere(tmp_path):
    """The track is made of integers. A changed digest changes the pixels of all that listens."""
    count = np.arange(3 * RATE)
    levels = (count * count // 7 % 4001 - 2000) * (16000 - count % 16000) / 2 ** 26
    printed = motes("listen", save(tmp_path / "a.wav", levels), text=False).stdout
    assert hashlib.md5(printed).hexdigest() == "67ceba15c14ff54538a2f57ded0f2f16"


def test_a_track_may_change_its_rate_and_channels(tmp_path):
    parts = [run("ffmpeg", "-f", "lavfi", "-i", f"sine={hertz}:d=1:r={rate}", "-ac", channels,
                 "-f", "adts", "-") for hertz, rate, channels in ((80, 44100, 1), (1000, 32000, 2))]
    (tmp_path / "a.aac").write_bytes(b"".join(parts))
    heard = hear(tmp_path / "a.aac")
    assert heard["bass"][15] > 0.9 and heard["spectrum"][50, round(band_of(1000))] > 0.9
    assert heard["bass"][50] < 0.05


def test_a_plot_shows_the_clicks(tmp_path):
    motes("listen", save(tmp_path / "a.wav", clicks([1, 3], 4)), "-o", tmp_path / "a.png")
    level_lane = read_png(tmp_path / "a.png")[100, 12:-12, 2] > 200
    assert np.unique(np.flatnonzero(level_lane) * 4 // 1600).tolist() == [1, 3]


@pytest.mark.parametrize("arguments, words", [
    (["missing.wav"], "missing.wav"), (["a.wav", "-o", "a.txt"], ".png or .csv"),
    (["snow"], "there is no track"), (["a.wav", "--audio", "a.wav"], "goes with a preset"),
    (["a.wav", "--set", "audio.bpm=0"], "out of range"), (["slow.wav"], "samples a second"),
    (["long.yaml"], "at most 4 hours")])
def test_what_cannot_be_heard_is_refused(tmp_path, arguments, words):
    save(tmp_path / "a.wav", tone(100, 0.1))
    save(tmp_path / "slow.wav", tone(100, 1, 500), 500)
    with open(save(tmp_path / "long.wav", [0], 8000), "r+b") as file:
        file.seek(40)
        file.write((5 * 3600 * 8000 * 4).to_bytes(4, "little"))
        file.truncate(44 + 5 * 3600 * 8000 * 4)
    (tmp_path / "long.yaml").write_text("audio: long.wav")
    assert words in motes("listen", *arguments, status=2, cwd=tmp_path).stderr


@pytest.mark.slow
@measures_memory
def test_an_hour_takes_little_memory(tmp_path):
    save(tmp_path / "bar.wav", drums([0, 0.5, 1, 1.5], 2))
    run("ffmpeg", "-stream_loop", 1799, "-i", tmp_path / "bar.wav", "-compression_level", 0,
        "-sample_fmt", "s16", tmp_path / "hour.flac")
    (tmp_path / "a.json").write_text(json.dumps({"audio": {"file": "hour.flac", "start": 3590}}))
    lines, peak = run_measured("listen", tmp_path / "a.json", "--set", "duration=1")
    assert peak < 200 << 20
    row = lines[1].split(",")
    assert float(row[7]) == pytest.approx(7180, abs=0.1) and float(row[8]) == 120
