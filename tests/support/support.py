"""Runs the program as a user would, and reads what it writes."""
import io
import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
MOTES = os.environ.get("MOTES", str(ROOT / "build" / "motes"))
DATA = ROOT.parent / "shared" / "data"

needs_data = pytest.mark.skipif(not DATA.is_dir(), reason="no public pictures in ../shared/data")


def motes(*arguments, status=0, text=True, **options):
    """Runs motes and checks its exit status."""
    result = subprocess.run([MOTES, *map(str, arguments)], capture_output=True, text=text,
                            timeout=280, **options)
    assert result.returncode == status, result.stderr
    return result


def read_png(path):
    """A picture as rows of 8-bit RGBA."""
    with Image.open(path) as image:
        return np.asarray(image.convert("RGBA"))


def render(preset, frames="0", *arguments):
    """Frames of a preset, given as a dict with a resolution, as [frame, row, column, RGBA]."""
    width, height = map(int, preset["resolution"].split("x"))
    result = motes("render", "-", "-o", "-", "--frames", frames, *arguments, text=False,
                   input=json.dumps(preset, default=str).encode())
    return np.frombuffer(result.stdout, np.uint8).reshape(-1, height, width, 4)


def dump(preset, time):
    """The live particles of a preset, given as a dict, as records with the CSV's columns."""
    result = motes("dump", "-", "--time", time, "-o", "-", input=json.dumps(preset, default=str))
    columns = [("layer", "U64"), ("id", "i8")] + [(c, "f8") for c in "x y z size r g b a".split()]
    rows = io.StringIO(result.stdout).readlines()[1:]
    return np.array([tuple(row.strip().split(",")) for row in rows], dtype=columns)
