"""The soundtrack of a video: its length, its place in time and its fades."""
import numpy as np
import pytest

from clips import (RATE, assert_evenly_timed, assert_sounds_like, listen, needs_ffmpeg, probe, ramp,
                   run, save_track, sweep, write)

pytestmark = needs_ffmpeg


def times(seconds, start=0):
    return start + np.arange(round(seconds * RATE)) / RATE


def test_each_format_trims_the_track_and_keeps_it_in_step(tmp_path):
    codecs = {"x.mp4": "aac", "x.mov": "pcm_s24le", "x.webm": "opus", "x.mkv": "flac"}
    write(ramp(30), "--audio", save_track(tmp_path / "12:30.wav", 3), "--frames", "9-23",
          *[word for name in codecs for word in ("-o", tmp_path / name)])
    for name, codec in codecs.items():
        found, heard = probe(tmp_path / name), listen(tmp_path / name)
        assert found["audio"]["codec_name"] == codec
        assert_evenly_timed(found["video"], 15, 30)
        assert float(found["duration"]) == pytest.approx(0.5, abs=1 / 60)
        assert 0 <= len(heard) / RATE - 0.5 < 1 / 30
        assert_sounds_like(heard, sweep(times(0.5, start=0.3)))


def test_a_short_track_is_padded_to_the_sample(tmp_path):
    track = save_track(tmp_path / "a.wav", 0.25, rate=8000, channels=2)
    write(ramp(30, "30000/1001", audio=track), "-o", tmp_path / "x.mkv")
    heard = listen(tmp_path / "x.mkv")
    assert len(heard) == 48048
    assert_sounds_like(heard, sweep(times(0.24)))
    assert not heard[round(0.26 * RATE):].any()


def test_start_and_fades_belong_to_the_clip_and_the_sound_is_cut_with_the_picture(tmp_path):
    audio = {"file": save_track(tmp_path / "a.wav", 3), "start": 1, "fade_in": 0.2, "fade_out": 0.5}
    write(ramp(30, audio=audio), "-o", tmp_path / "x.mov", "--frames", "21-29,0-8")
    at = np.concatenate([times(0.3, start=0.7), times(0.3)])
    gain = np.minimum(at / 0.2, 1) * np.minimum((1 - at) / 0.5, 1)
    assert_sounds_like(listen(tmp_path / "x.mov"), sweep(at + 1) * gain, tolerance=0.001)


@pytest.mark.parametrize("name, flags", [
    ("a.mp3", "-ac 2"), ("a.flac", "-ar 96000"), ("a.ogg", ""),
    ("a.mov", "-f lavfi -i color=s=16x16:d=0.5 -c:a alac"),
])
def test_duration_audio_takes_the_length_of_a_track_as_people_have_it(tmp_path, name, flags):
    run("ffmpeg", "-i", save_track(tmp_path / "a.wav", 0.49, channels=2), *flags.split(),
        tmp_path / name)
    write({**ramp(1), "duration": "audio", "audio": tmp_path / name}, "-o", tmp_path / "x.mkv")
    assert len(probe(tmp_path / "x.mkv")["video"]["packets"]) == 15
    assert_sounds_like(listen(tmp_path / "x.mkv"), sweep(times(0.45)), tolerance=0.03)


def test_surround_sound_is_mixed_down_without_clipping(tmp_path):
    write(ramp(6, audio=save_track(tmp_path / "a.wav", 1, channels=6)), "-o", tmp_path / "x.mkv")
    assert_sounds_like(listen(tmp_path / "x.mkv"), sweep(times(0.2)))


@pytest.mark.parametrize("make", [
    lambda path: None,
    lambda path: path.write_text("not a sound"),
    lambda path: save_track(path, 0),
])
def test_a_bad_track_is_named_and_nothing_is_written(tmp_path, make):
    make(tmp_path / "a.wav")
    assert "a.wav" in write(ramp(3), "--audio", "a.wav", "-o", "out/x.mp4", cwd=tmp_path,
                            status=2).stderr
    assert not (tmp_path / "out").exists()
