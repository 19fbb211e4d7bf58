"""With `duration: audio`, a preset equals the one whose times were worked out by hand."""
import json
import wave

import pytest

from support import motes


@pytest.fixture
def fitted(tmp_path):
    def digest(preset, status):
        result = motes("check", "-", input=json.dumps({"version": 2} | preset), cwd=tmp_path,
                       status=status)
        return result.stderr if status else result.stdout

    def compare(seconds, given, expected=None):
        with wave.open(str(tmp_path / "a.wav"), "wb") as track:
            track.setparams((1, 2, 8000, 0, "NONE", ""))
            track.writeframes(bytes(int(16000 * seconds)))
        result = digest(given | {"audio": "a.wav", "duration": "audio"}, 0 if expected else 2)
        assert not expected or result == digest(expected | {"duration": seconds}, 0)
        return result
    return compare


def morph(*holds, travel=1, **keys):
    return {"type": "morph", "scatter": travel / 2, "gather": travel / 2,
            "pictures": [{"text": "a", "hold": hold} for hold in holds]} | keys


def layers(*items, **keys):
    return {"layers": list(items)} | keys


def test_a_lone_morph_keeps_its_delay_and_its_holds_in_proportion(fitted):
    fitted(15, layers(morph(1, 3, delay=2)), layers(morph(3, 9, delay=2)))
    fitted(5, layers(morph(0, 0)), layers(morph(2, 2)))


def test_a_shorter_morph_moves_with_the_slides_that_it_moved_with(fitted):
    fitted(20, layers(morph(5, 1), morph(2, 2, 2)), layers(morph(13, 3), morph(6, 6, 6)))


def test_version_1_stretches_only_the_morph_that_ends_last(fitted):
    fitted(20, layers(morph(5, 1), morph(2, 2, 2), version=1),
           layers(morph(5, 1), morph(6, 6, 6), version=1))


def test_a_delayed_morph_arrives_with_its_slide(fitted):
    fitted(20, layers(morph(2, 2, 2), morph(2, 2, delay=3)),
           layers(morph(6, 6, 6), morph(6, 6, delay=7)))


def test_a_transition_that_leads_into_another_keeps_its_lead(fitted):
    fitted(20, layers(morph(2, 2, 2), morph(1.75, 0.75, travel=0.5)),
           layers(morph(6, 6, 6), morph(5.75, 0.75, travel=0.5)))


def test_keyframes_and_bursts_follow_unless_they_outlast_the_morphs(fitted):
    def preset(hold, delay, fade, start, zoom):
        sparks = {"type": "emitter", "delay": delay, "start": start, "opacity": {0: 0, fade: 1}}
        return layers(morph(hold, hold, hold), sparks, camera={"fov": {0: 30, zoom: 20}},
                      exposure={19: 0, 20: -9})
    fitted(20, preset(2, 3, 1, 2, 8), preset(6, 7, 3, 6, 20))


def test_a_short_track_shrinks_holds_as_far_as_it_can(fitted):
    given = layers(morph(2, 2, 2), morph(5, 2))
    fitted(3.5, given, layers(morph(0.5, 0.5, 0.5), morph(2, 0.5)))
    assert "the morph needs 2 s" in fitted(1.5, given)


def test_a_loop_stays_in_step(fitted):
    def preset(hold, delay, peak):
        return layers(morph(hold, hold), morph(hold, hold, delay=delay), loop=True,
                      exposure={0: 0, peak: 1})
    fitted(12, preset(2, 3, 5), preset(5, 6, 11))
    fitted(4, preset(2, 3, 5), preset(1, 2, 3))
