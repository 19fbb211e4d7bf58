"""Reads from the program the facts that tests/released stores."""
import hashlib
import json
import re

import yaml

from clips import run
from support import motes


def flags_of(command):
    rows = re.findall(r"^  (?:(-\w), )?(--[\w-]+)", motes(command, "--help").stdout, re.M)
    return [name for row in rows for name in row if name]


def layer_names(layers):
    """As --set knows them: a layer with no name goes by its type."""
    for layer in layers:
        if name := layer.get("name", layer.get("type")):
            yield name
        yield from layer_names(layer.get("children", []))


def interface():
    """Every name that a script may use, as a line each."""
    listing = motes("--help").stdout.split("Commands:\n")[1].split("\n\n")[0]
    for command in re.findall(r"^  (\w+)", listing, re.M):
        yield f"command {command}"
        yield from (f"flag {command} {flag}" for flag in flags_of(command))

    definitions = json.loads(motes("presets", "--schema").stdout)["definitions"]
    for section in filter(str.istitle, definitions):
        for form in definitions[section].get("anyOf", [definitions[section]]):
            for name, key in form.get("properties", {}).items():
                yield f"key {section} {name}"
                for option in key.get("anyOf", []):
                    yield from (f"choice {section} {name} {c}" for c in option.get("enum", []))

    for name in re.findall(r"^\S+", motes("presets").stdout, re.M):
        preset = yaml.safe_load(motes("presets", name).stdout)
        yield f"built-in {name}"
        yield from (f"variable {name} {variable}" for variable in preset.get("vars", {}))
        yield from (f"layer {name} {layer}" for layer in layer_names(preset["layers"]))
    yield from (f"artwork {name}" for name in motes("presets", "--artwork").stdout.split())


def preset_digest(line):
    """From a line that check printed."""
    return re.search(r"\b[0-9a-f]{32}\b", line)[0]


def deep_digest(preset, suffix, flags, folder):
    """Of frame 3 as FFmpeg decodes it: 16-bit integers from a PNG, and floats from an EXR."""
    path = folder / f"deep.{suffix}"
    motes("render", preset, "--frames", 3, "-o", path, *flags)
    form = {"png": "rgba64le", "exr": "gbrapf32le"}[suffix]
    pixels = run("ffmpeg", "-i", path, "-pix_fmt", form, "-f", "rawvideo", "-")
    return hashlib.md5(pixels).hexdigest()
