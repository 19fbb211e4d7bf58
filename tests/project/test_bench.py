"""The benchmark's own logic, on tiny work. No time is judged here."""
import math
import os
import re
import subprocess
import sys

import pytest

from clips import needs_ffmpeg
from support import MOTES, ROOT

pytestmark = pytest.mark.slow


def bench(*arguments, program=MOTES):
    result = subprocess.run([sys.executable, ROOT / "tests" / "bench" / "run.py", "--small",
                             *arguments], env=os.environ | {"MOTES": str(program)},
                            capture_output=True, text=True, timeout=280)
    rows = [line.split(" | ") for line in result.stdout.splitlines() if line.startswith("| ")]
    return result, {cells[0].strip("| "): cells for cells in rows[2:]}


def test_a_failing_row_leaves_the_others(tmp_path):
    result, rows = bench("points", "cubes", "discs", "--photos", tmp_path)
    assert result.returncode == 1 and list(rows) == ["points", "cubes", "discs"]
    assert rows["cubes"][2].startswith("failed")
    assert all(" ms" in rows[name][2] and "raster" in rows[name][3] for name in ("points", "discs"))


def test_blank_frames_are_not_a_result(tmp_path):
    program = tmp_path / "motes"
    program.write_text('#!/bin/sh\ncase "$*" in *raster*) set -- "$@" --set layers.0.opacity=0; '
                       f'esac\nexec "{MOTES}" "$@"\n')
    program.chmod(0o755)
    result, rows = bench("points", program=program)
    assert result.returncode == 1 and "blank" in rows["points"][2]


def test_other_pixels_than_the_release_has_are_not_a_result(tmp_path, monkeypatch):
    program = tmp_path / "motes"
    program.write_text(f'#!/bin/sh\nexec "{MOTES}" "$@" --set seed=7\n')
    program.chmod(0o755)
    monkeypatch.setenv("RELEASED_MOTES", str(program))
    result, rows = bench("released")
    assert result.returncode == 1 and "other pixels" in rows["released"][2]


@needs_ffmpeg
def test_fidelity_tells_a_worse_encoder(tmp_path, monkeypatch):
    program = tmp_path / "motes"
    program.write_text('#!/bin/sh\ncase "$*" in render*x.mp4*) set -- "$@" --crf 40; esac\n'
                       f'exec "{MOTES}" "$@"\n')
    program.chmod(0o755)
    monkeypatch.setenv("RELEASED_MOTES", str(program))
    result, _ = bench("fidelity")
    decibels = {name: (float(ours), float(theirs)) for name, ours, theirs in re.findall(
        r"`x\.(\w+)` \| (\S+) dB.*released: (\S+) dB", result.stdout)}
    assert decibels["mkv"] == (math.inf, math.inf)
    assert decibels["mp4"][0] > decibels["mp4"][1] + 3
    assert 40 < decibels["mov"][0] == decibels["mov"][1] < math.inf
