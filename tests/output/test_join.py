"""Shards of a video, and motes join."""
import json
import shutil

import numpy as np
import pytest

from clips import (RATE, assert_evenly_timed, assert_sounds_like, chart, decode, listen,
                   needs_ffmpeg, probe, ramp, save_track, sweep, which_frames, write)
from support import motes, render

pytestmark = needs_ffmpeg


def shards(preset, output, count, *flags, **options):
    for index in range(1, count + 1):
        write(preset, "-o", output, "--shard", f"{index}/{count}", *flags, **options)


def segment(output, index, count):
    return output.with_name(f"{output.name}.segment-{index}-of-{count}")


def record(path):
    return json.loads(path.read_bytes().splitlines()[-1])


def assert_whole(output, preset, numbers, fps=30):
    video = probe(output)["video"]
    assert_evenly_timed(video, len(numbers), fps)
    decoding = [packet["dts"] for packet in video["packets"] if "dts" in packet]
    assert decoding == sorted(set(decoding))
    assert which_frames(decode(output, video), render(preset, "0-")) == list(numbers)


@pytest.mark.parametrize("name, flags", [
    ("x.mp4", ""), ("x.mp4", "--codec hevc"), ("x.mp4", "--codec av1"), ("x.mkv", "--codec h264"),
])
def test_joined_frames_are_all_there_in_order_and_on_time(tmp_path, name, flags):
    output, preset = tmp_path / name, ramp(21, "30000/1001")
    for index in 1, 2:
        write(preset, "-o", output, "--shard", f"{index}/2", "--threads", index, *flags.split())
    assert not output.exists()
    motes("join", output)
    assert_whole(output, preset, range(21), "30000/1001")
    assert float(probe(output)["duration"]) == pytest.approx(0.7007, abs=0.001)


def test_a_short_segment_without_reordering_joins_long_ones_with_it(tmp_path):
    """Shards of 10, 2 and 10 frames, which no even split gives: the records are written here."""
    output, preset = tmp_path / "x.mp4", ramp(22)
    delays = []
    for index, (first, count) in enumerate([(0, 10), (10, 2), (12, 10)], 1):
        write(preset, "-o", output, "--shard", "1/1", "--frames", f"{first}-{first + count - 1}")
        made = segment(output, 1, 1)
        line = {**record(made), "identity": "0" * 32, "shard": index, "shards": 3, "first": first,
                "total": 22, "first_frame": 0}
        delays.append(line["reorder_delay"])
        segment(output, index, 3).write_bytes(
            made.read_bytes()[:line["bytes"]] + f"\n{json.dumps(line)}\n".encode())
        made.unlink()
    assert delays[0] > 0 and delays[1] == 0
    motes("join", output)
    assert_whole(output, preset, range(22))
    assert output.read_bytes().index(b"moov") < output.read_bytes().index(b"mdat")


def test_more_shards_than_frames(tmp_path):
    output = tmp_path / "12:30 100%.mp4"
    shards(ramp(3), output, 5)
    motes("join", output, "--clean")
    assert set(tmp_path.iterdir()) == {output, tmp_path / ".motes-resume"}
    assert_whole(output, ramp(3), range(3))


def test_alpha_and_tags_survive(tmp_path):
    preset, names = chart(tmp_path, alpha=True), ["x.mov", "x.webm", "x.mkv"]
    shards(preset, names[0], 2, "-o", names[1], "-o", names[2], cwd=tmp_path)
    write(preset, *[word for name in names for word in ("-o", f"whole/{name}")], cwd=tmp_path)
    for name in names:
        motes("join", tmp_path / name)
        joined, whole = probe(tmp_path / name)["video"], probe(tmp_path / "whole" / name)["video"]
        for key in "pix_fmt", "color_space", "color_range", "color_transfer", "codec_tag", "tags":
            assert joined[key] == whole[key], (name, key)
        expected = decode(tmp_path / "whole" / name, whole).astype(int)
        difference = decode(tmp_path / name, joined) - expected
        assert np.abs(difference).mean() <= (1 if name == "x.webm" else 0)


def test_the_sound_is_added_once_and_in_step(tmp_path):
    track, output = save_track(tmp_path / "a.wav", 2), tmp_path / "x.mp4"
    shards(ramp(30), "x.mp4", 2, "--audio", "a.wav", "--frames", "6-20", cwd=tmp_path)
    motes("join", output)
    assert_whole(output, ramp(30), range(6, 21))
    assert_sounds_like(listen(output), sweep(0.2 + np.arange(RATE // 2) / RATE))
    assert float(probe(output)["audio"]["duration"]) == pytest.approx(0.5, abs=0.001)

    joined, moved = output.read_bytes(), track.rename(tmp_path / "b.wav")
    assert "--audio" in motes("join", output, status=2).stderr
    save_track(track, 1)
    assert "a.wav has changed" in motes("join", output, status=2).stderr
    motes("join", output, "--audio", moved)
    assert output.read_bytes() == joined


def test_every_missing_cut_or_foreign_segment_is_named_and_resume_mends_them(tmp_path):
    output, preset = tmp_path / "x.mp4", ramp(12)
    assert "no segments" in motes("join", output, status=2).stderr
    shards(preset, output, 6)
    output.write_text("older")
    paths = [segment(output, index, 6) for index in range(1, 7)]
    write(preset, "-o", output, "--shard", "1/6", "--crf", 30)
    paths[1].unlink()
    paths[2].write_bytes(paths[2].read_bytes()[:-1])
    shutil.copy(paths[4], paths[3])
    lines = motes("join", output, status=2).stderr.splitlines()[1:]
    faults = ["is foreign", "is missing", "is cut off", "is foreign"]
    assert len(lines) == 4
    assert all(f"{path.name} {fault}" in line for path, fault, line in zip(paths, faults, lines))
    assert output.read_text() == "older"

    kept = [path.stat().st_mtime_ns for path in paths[4:]]
    shards(preset, output, 6, "--resume")
    assert [path.stat().st_mtime_ns for path in paths[4:]] == kept
    motes("join", output)
    assert_whole(output, preset, range(12))


def rewrite_record(path, **changes):
    """A key set to None is left out."""
    line = {key: value for key, value in {**record(path), **changes}.items() if value is not None}
    path.write_bytes(path.read_bytes()[:line["bytes"]] + f"\n{json.dumps(line)}\n".encode())


def test_damage_anywhere_in_a_segment_is_refused_and_resume_mends_it(tmp_path):
    output, preset = tmp_path / "x.mkv", ramp(12)
    shards(preset, output, 5)
    paths = [segment(output, index, 5) for index in range(1, 6)]
    whole = [path.read_bytes() for path in paths]
    middle = record(paths[0])["bytes"] // 2
    paths[0].write_bytes(whole[0][:middle] + bytes(64) + whole[0][middle + 64:])
    rewrite_record(paths[1], fps_numerator=20)
    rewrite_record(paths[2], frames="0-1")
    said = motes("join", output, "--clean", status=2).stderr
    assert [f"{path.name} is damaged" in said for path in paths] == [True] * 3 + [False] * 2
    assert sorted(tmp_path.iterdir()) == paths

    shards(preset, output, 5, "--resume")
    assert [path.read_bytes() for path in paths] == whole


def test_the_set_that_was_rendered_or_resumed_last_is_joined(tmp_path):
    output = tmp_path / "x.mkv"
    red, blue = (ramp(3, background=color) for color in ("red", "blue"))
    shards(red, output, 2)
    shards(blue, output, 3)
    write(red, "-o", output, "--shard", "1/2", "--resume")
    said = motes("join", output, status=2).stderr
    assert "-of-2" in said and "-of-3" in said and not output.exists()

    assert "kept" in write(red, "-o", output, "--shard", "2/2", "--resume").stderr
    assert "-of-3 are an older, different video" in motes("join", output, "--clean").stderr
    assert "already joined" in motes("join", output, status=2).stderr
    assert (decode(output) == [255, 0, 0, 255]).all()

    shards(blue, output, 3, "--resume")
    motes("join", output)
    assert (decode(output) == [0, 0, 255, 255]).all()


@pytest.mark.parametrize("heard_by_shards", [False, True])
def test_the_sound_follows_the_frames_that_were_chosen(tmp_path, heard_by_shards):
    flags = ["--frames", "0-4,20-24,9,12-18x3,7"]
    sound = ["--audio", save_track(tmp_path / "a.wav", 1)]
    write(ramp(30), "-o", tmp_path / "whole.mkv", *flags, *sound)
    shards(ramp(30), tmp_path / "x.mkv", 2, *flags, *sound * heard_by_shards)
    motes("join", tmp_path / "x.mkv", *sound * (not heard_by_shards))
    heard = listen(tmp_path / "x.mkv")
    assert np.array_equal(heard, listen(tmp_path / "whole.mkv"))
    assert_sounds_like(heard[RATE // 6:], sweep(20 / 30 + np.arange(RATE // 6) / RATE))


def test_older_silent_segments_say_which_sound_they_get(tmp_path):
    output = tmp_path / "x.mkv"
    shards(ramp(30), output, 1, "--frames", "3-4,20")
    rewrite_record(segment(output, 1, 1), frames=None, crc64=None)
    assert "Warning" not in motes("join", output).stderr
    said = motes("join", output, "--audio", save_track(tmp_path / "a.wav", 1)).stderr
    assert "the sound is that of frames 3-5" in said
