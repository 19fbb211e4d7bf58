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
