"""Sound files as people have them: padded, tagged, late, or with a dropout."""
import re
import struct

import numpy as np
import pytest

from clips import (RATE, assert_sounds_like, listen, needs_ffmpeg, ramp, run, save_track, sweep,
                   write)
from support import DATA, motes, needs_data

pytestmark = needs_ffmpeg

BEEPS = ["-f", "lavfi", "-i", "aevalsrc='0.8*sin(6000*t)*between(mod(t,1),0.5,0.55)':s=44100:d=3"]
PICTURE = ["-f", "lavfi", "-i", "color=s=16x16:r=25:d=4"]


def frames_for(track, fps=30):
    result = motes("check", "-", input=f"{{duration: audio, fps: {fps}, audio: '{track}'}}")
    return int(re.search(r"(\d+) frames", result.stdout)[1])


def beeps_in(track, folder):
    """When each begins, in a video as long as the track."""
    write({**ramp(1, 2), "resolution": "2x2", "duration": "audio", "audio": track},
          "-o", folder / "out.mkv")
    loud = np.flatnonzero(np.abs(listen(folder / "out.mkv")[:, 0]) > 0.1)
    return (loud[np.diff(loud, prepend=-RATE) > RATE / 5] / RATE).tolist()


@pytest.mark.parametrize("name, seconds, frames", [
    ("a.m4a", 2, 60), ("a.m4a", 22 / 30, 22), ("a.m4a", 2.002, 61), ("a.mka", 2, 60),
    ("a.webm", 2, 60), ("a.mp3", 2, 60)])
def test_an_encoders_padding_is_not_part_of_the_length(tmp_path, name, seconds, frames):
    run("ffmpeg", "-i", save_track(tmp_path / "a.wav", seconds), tmp_path / name)
    assert frames_for(tmp_path / name) == frames


def test_apples_note_of_the_length_counts(tmp_path):
    """The note takes the place of a comment as long as itself. The rest of the sound is padding."""
    def atom(name, body):
        return struct.pack(">I", 8 + len(body)) + name + body

    note = atom(b"----", atom(b"mean", bytes(4) + b"com.apple.iTunes")
                + atom(b"name", bytes(4) + b"iTunSMPB")
                + atom(b"data", b"\0\0\0\1\0\0\0\0 00000000 00000400 00000800 %016X" % 88200))
    path = tmp_path / "a.m4a"
    run("ffmpeg", "-i", save_track(tmp_path / "a.wav", 2.04), "-use_editlist", 0,
        "-metadata", "comment=" + "x" * (len(note) - 24), path)
    data = path.read_bytes()
    start = data.index(b"\xa9cmt") - 4
    path.write_bytes(data[:start] + note + data[start + len(note):])
    assert frames_for(path) == 60


@needs_data
@pytest.mark.parametrize("name, beeps", [
    ("gap.webm", [0.5, 1.5, 2.5]), ("late.mp4", [1.5, 2.5, 3.5])])
def test_recordings_keep_their_timing(tmp_path, name, beeps):
    assert beeps_in(DATA / "faults" / name, tmp_path) == pytest.approx(beeps, abs=0.005)


@pytest.mark.parametrize("name, flags, beeps", [
    ("dropout.mkv", [*BEEPS, "-af", "aselect='not(between(t,0.8,1.3))'", "-c:a", "flac"],
     [0.5, 1.5, 2.5]),
    ("overlap.mkv", [*BEEPS, "-c:a", "pcm_s16le", "-af",
                     "asetpts='if(gt(T,1),max(T-0.2,1+T/1000),T)/TB'"], [0.5, 1.3, 2.3]),
    ("late.mkv", [*PICTURE, "-itsoffset", 1, *BEEPS, "-c:a", "flac"], [1.5, 2.5, 3.5]),
    ("late.ts", [*PICTURE, "-itsoffset", 1, *BEEPS], [1.5, 2.5, 3.5]),
    ("early.mkv", ["-itsoffset", 1, *PICTURE, *BEEPS, "-c:a", "flac"], [0.5, 1.5, 2.5]),
    ("excerpt.mka", [*BEEPS, "-c:a", "flac", "-output_ts_offset", 3600], [0.5, 1.5, 2.5]),
])
def test_sound_is_placed_by_its_timestamps(tmp_path, name, flags, beeps):
    run("ffmpeg", *flags, tmp_path / name)
    assert beeps_in(tmp_path / name, tmp_path) == pytest.approx(beeps, abs=0.005)


@pytest.mark.parametrize("name, codec", [("a.ts", "mp2"), ("a.ogg", "libvorbis")])
def test_files_put_end_to_end_play_on(tmp_path, name, codec):
    for part in 1, 2:
        run("ffmpeg", *BEEPS, "-c:a", codec, tmp_path / f"{part}{name}")
    (tmp_path / name).write_bytes(b"".join((tmp_path / f"{n}{name}").read_bytes() for n in (1, 2)))
    assert beeps_in(tmp_path / name, tmp_path) == pytest.approx(np.arange(6) + 0.5, abs=0.05)


def test_wavering_timestamps_leave_the_samples_alone(tmp_path):
    run("ffmpeg", "-i", save_track(tmp_path / "a.wav", 1, RATE), "-c:a", "pcm_s16le", "-af",
        "asetnsamples=2400,asetpts='(T+0.015*mod(N/2400,2))/TB'", tmp_path / "a.mka")
    write(ramp(2, 2, audio=tmp_path / "a.mka"), "-o", tmp_path / "x.mkv")
    assert_sounds_like(listen(tmp_path / "x.mkv"), sweep(np.arange(RATE) / RATE), tolerance=1e-4)


def ape_tag():
    item = struct.pack("<II", 5, 0) + b"Title\0Motes"
    header, footer = (b"APETAGEX" + struct.pack("<4I8x", 2000, len(item) + 32, 1, flags)
                      for flags in (0xa0000000, 0x80000000))
    return header + item + footer


ID3V1 = b"TAGMotes".ljust(128, b"\0")
TAGS = [ID3V1, b"TAG+".ljust(227, b"\0") + ID3V1,
        ape_tag() + b"LYRICSBEGININD0000211" + b"000021LYRICS200" + ID3V1,
        b"ID3\4\0\x10\0\0\0\x10" + b"TIT2\0\0\0\6\0\0\3Motes" + b"3DI\4\0\x10\0\0\0\x10"]


@pytest.mark.parametrize("name", ["a.flac", "a.aac", "a.ac3", "a.ogg", "a.mp3", "a.m4a", "b.wav"])
def test_tags_after_the_sound_are_not_damage(tmp_path, name):
    path = tmp_path / name
    run("ffmpeg", "-i", save_track(tmp_path / "a.wav", 0.5), path)
    plain, length = path.read_bytes(), frames_for(path, 1000)
    for tag in TAGS if name == "a.flac" else TAGS[2:3]:
        path.write_bytes(plain + tag)
        assert frames_for(path, 1000) == length > 490


def test_a_cut_flac_is_still_refused_under_a_tag(tmp_path):
    path = tmp_path / "a.flac"
    run("ffmpeg", "-i", save_track(tmp_path / "a.wav", 0.5), path)
    path.write_bytes(path.read_bytes()[:-300] + ID3V1)
    said = motes("check", "-", input=f"{{audio: '{path}'}}", status=2).stderr
    assert "a.flac: the file is damaged or cut short" in said
