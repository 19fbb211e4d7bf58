"""Bursts at a list of times, on the beats and on the onsets."""
import json

import numpy as np
import pytest

from sounds import clicks, drums, save
from support import dump, motes, render

TIMES = [0.5, 1, 1.1, 1.7, 4]
SPRAY = {"type": "emitter", "count": 40, "life": "0.4..0.9", "size": 0.05, "speed": "0.2..0.5",
         "spread": 180, "intensity": 0.3}
FAMILY = {"trail": {"length": 0.3, "segments": 3},
          "children": [{"count": 3, "life": 0.5, "speed": 0.2, "spread": 180, "size": 0.03}]}
FLOW = {"flow": {"strength": 0.4}}


def scene(*layers, **keys):
    return {"resolution": "48x32", "fps": 10, "duration": 5, "layers": layers, **keys}


def ages(start, time, life=1, **keys):
    """Of the bursts that are alive, read from particles that move at speed 1."""
    layer = {"type": "emitter", "count": 3, "life": life, "velocity": [1, 0], "start": start}
    found = dump(scene(layer, **keys), time)
    assert len(set(found["id"])) == len(found)
    return sorted(found["x"])[::3]


@pytest.mark.parametrize("time", [0.4, 0.5, 1.2, 1.9, 2.6, 3.5, 4.5, 9])
def test_each_time_has_one_burst(time):
    expected = sorted(time - start for start in TIMES if 0 <= time - start < 1)
    assert ages(TIMES[::-1], time) == pytest.approx(expected, abs=1e-5)


def test_a_late_burst_is_as_precise_as_an_early_one():
    assert ages([1, 86400.001], 86400.25) == pytest.approx([0.249], abs=1e-5)


def test_a_loop_brings_bursts_round():
    assert ages([0.1, 4.5, 7], 0.25, life=4, loop=True) == pytest.approx([0.15, 0.75, 3.25])


@pytest.mark.slow
@pytest.mark.parametrize("keys, loop", [(FAMILY, False), (FAMILY | FLOW, False), (FLOW, True)],
                         ids=["family", "stepped", "stepped-loop"])
def test_bursts_together_are_those_bursts_apart(keys, loop):
    layer = SPRAY | keys | {"name": "spray", "reseed": False, "count": 1200, "intensity": 0.01}
    times = [0.5, 1, 1.1, 1.7, 4.8]
    together = scene(layer | {"start": times}, loop=loop)
    del layer["reseed"]
    for time in (0.2, 1.3, 2.1):
        apart = np.concatenate([
            dump(scene(layer | {"start": start, "repeat": False}, loop=loop), time)
            for start in times if (time - start) % 5 < 1.4 and (loop or start < time)] or [[]])
        found = dump(together, time)
        assert len(found) == len(apart) and (len(found) or time < 0.5)
        assert not len(found) or np.sort(found["x"]) == pytest.approx(np.sort(apart["x"]), abs=1e-4)
    frames = render(together, "0-24")
    assert frames[5:24, ..., :3].any(axis=(1, 2, 3)).all()
    assert np.array_equal(render(together, "22,13,18", "--block-limit", "65536"),
                          frames[[22, 13, 18]])


def test_each_burst_draws_afresh_and_keeps_its_ids():
    preset = scene(SPRAY | {"life": 1, "start": TIMES})
    first, second = dump(preset, 0.75), dump(preset, 4.25)
    assert len(first) == len(second) == 40 and not np.allclose(first["x"], second["x"])
    later = dump(preset, 1.25)
    assert later[np.isin(later["id"], first["id"])]["x"] == pytest.approx(3 * first["x"], abs=1e-5)


def test_only_the_bursts_that_overlap_count_toward_the_limit():
    def check(gap, status):
        layer = SPRAY | {"count": 10 ** 8, "start": [i * gap for i in range(1000)]}
        return motes("check", "-", input=json.dumps(scene(layer)), status=status)

    check(0.5, 0)
    assert "2^31" in check(0.01, 2).stderr


def test_a_burst_is_born_in_the_frame_in_which_its_click_sounds(tmp_path):
    track = save(tmp_path / "a.wav", clicks([0.53, 1.2, 1.29, 2.47], 3))
    found = ages("onsets", 2.4, life=9, audio={"file": track, "start": 0.1})
    assert found == pytest.approx([0.1, 1.3, 2])


def test_bursts_fall_on_the_beats_and_the_clip_lasts_as_long_as_its_track(tmp_path):
    track = save(tmp_path / "a.wav", drums(0.25 + np.arange(12) / 2, 6.5))
    assert ages("beats", 3, life=1.5, audio=track) == pytest.approx([0.3, 0.8, 1.3])
    given = {"file": track, "bpm": 60, "first_beat": 1.5}
    assert ages("beats", 3, life=9, audio=given) == pytest.approx([0.5, 1.5])
    preset = {"audio": str(track), "layers": [SPRAY | {"start": "beats"}]}
    printed = motes("check", "-", input=json.dumps(preset)).stdout
    assert "(6.5 s)" in printed and "120 bpm, first beat at 0.25" in printed


def test_without_a_track_there_are_no_beats_and_a_warning():
    result = motes("dump", "-", "--time", 1, input=json.dumps(scene(SPRAY | {"start": "beats"})))
    assert result.stdout.count("\n") == 1 and "there is no track" in result.stderr


def test_a_changed_track_is_noticed_by_sums_and_by_resume(tmp_path):
    (tmp_path / "a.json").write_text(json.dumps(scene(SPRAY | {"start": "onsets"}, duration=1)))

    def run(time, sums):
        save(tmp_path / "a.wav", clicks([time], 1))
        for output in (["frames/", "--resume"], [sums]):
            motes("render", "a.json", "--audio", "a.wav", "-o", *output, cwd=tmp_path)
        return [path.read_bytes() for path in sorted(tmp_path.glob("frames/*.png"))]

    assert run(0.2, "a.sums")[4] != run(0.6, "b.sums")[4]
    result = motes("compare", "a.sums", "b.sums", status=1, cwd=tmp_path)
    assert "a.wav" in result.stdout + result.stderr


@pytest.mark.parametrize("keys, words", [
    ({"start": []}, "no times"), ({"start": "beat"}, '"beats"'), ({"start": ["1..2"]}, "range"),
    ({"start": [1], "every": 2}, "don't repeat"), ({"start": [1], "prewarm": True}, "don't repeat"),
    ({"start": "beats", "repeat": True}, "don't repeat")])
def test_mistakes_are_named(keys, words):
    assert words in motes("check", "-", input=json.dumps(scene(SPRAY | keys)), status=2).stderr
