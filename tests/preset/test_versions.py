"""Version 2 changes defaults and strictness, and scripts written for version 1 go on working."""
import json

import pytest
import yaml

from support import ROOT, motes

SAVED = ROOT / "tests/released/1/scenes"
FINISH = "highlights: hue\nsolid_blur: smooth\nbackground: {light: add}\n"
RELEASED_TOP = ("version resolution fps duration loop seed vars layers background camera shutter "
                "samples exposure bloom rolloff dither audio $schema").split()


def digest(preset, *arguments):
    return motes("check", "-", *arguments, input=preset).stdout.split()[-1]


def test_version_2_is_version_1_with_other_defaults():
    layers = "layers: [{type: emitter, blend: solid}]\n"
    assert digest(layers + "version: 2") == digest(layers + FINISH)
    assert digest(layers) == digest(layers + "version: 1")
    changes = ["", "version: 2", "highlights: hue", "highlights: hue\nwhiten: 1",
               "solid_blur: smooth", "background: {light: add}"]
    assert len({digest(layers + change) for change in changes}) == len(changes)


def test_reference_and_schema_show_both_defaults():
    assert "| `channels`; in version 2, `hue` |" in motes("presets", "--reference").stdout
    assert "The default is channels, and in version 2 hue" in motes("presets", "--schema").stdout


def test_a_layer_wins_over_every_top_level_key_that_came_later():
    schema = json.loads(motes("presets", "--schema").stdout)
    names = set(schema["definitions"]["Scene"]["properties"]) - set(RELEASED_TOP)
    assert "highlights" in names

    def layers(**keys):
        return json.dumps({"layers": [{"type": "emitter", "name": name} | keys
                                      for name in sorted(names)]})
    sets = [f"--set={name}.count=7" for name in names]
    assert digest(layers(), *sets) == digest(layers(count=7))


def test_a_released_key_still_wins_over_a_layer():
    preset = "layers: [{type: emitter, name: bloom}]\n"
    assert digest(preset, "--set", "bloom=1") == digest(preset + "bloom: 1")


def leaves(value, path=""):
    """Each dotted path to a plain value, with that value."""
    if isinstance(value, (dict, list)):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            if "." in str(key):
                continue
            yield from leaves(inner, f"{path}{'on' if key is True else key}.")
    elif "$" not in str(value):
        yield f"{path[:-1]}={json.dumps(value)}"


@pytest.mark.parametrize("name", sorted(path.stem[6:] for path in SAVED.glob("saved-*.yaml")))
def test_every_value_of_a_released_built_in_can_still_be_set(name):
    released = yaml.safe_load((SAVED / f"saved-{name}.yaml").read_text())
    assert "digest" in motes("check", name, *(f"--set={s}" for s in leaves(released))).stdout


def test_a_setting_that_lost_its_place_is_left_out_and_the_rest_apply():
    result = motes("check", "fountain", "--set", "layers.1.type=morph",
                   "--set", "layers.1.source.text=Hi", "--set", "fps=10")
    assert "at 10 fps" in result.stdout
    assert "--set layers.1.type=morph is left out" in result.stderr


def test_a_key_that_lost_its_effect_gets_a_warning():
    result = motes("check", "snow", "--set", "near.shape=square")
    assert '"softness" has no effect' in result.stderr and "left out" not in result.stderr
    assert result.stdout != motes("check", "snow").stdout


def test_a_setting_that_never_worked_on_a_built_in_is_still_an_error():
    for setting in "sparks.cuont=1", "layers.9.count=1", "sparks.count=-1":
        assert setting.split("=")[0] in motes("check", "fountain", "--set", setting,
                                              status=2).stderr
