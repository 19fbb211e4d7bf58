"""Small jobs, and ways to stop them, for the tests of the commands that run renders."""
import ctypes
import json
import os
import subprocess
import sys
import time

import pytest

from support import MOTES

WIDTH, HEIGHT = 48, 32
FRAME_BYTES = WIDTH * HEIGHT * 4

measures_memory = pytest.mark.skipif("MOTES_SANITIZED" in os.environ,
                                     reason="a sanitizer has its own use of memory")


def write_preset(folder, name="scene.yaml", **keys):
    """Twelve frames that all differ, with the variables `tint` and `seed`."""
    preset = {
        "resolution": f"{WIDTH}x{HEIGHT}", "fps": 12, "duration": 1, "seed": "${seed}",
        "vars": {"tint": "white", "seed": 0},
        "layers": [{"type": "emitter", "count": 200, "life": 1, "start": "-1..0", "size": 0.05,
                    "velocity": ["-0.5..0.5", "-0.5..0.5", 0], "color": "${tint}"}],
        **keys,
    }
    (folder / name).write_text(json.dumps(preset))
    return folder / name


def contents(folder):
    """The bytes of every file but the resume records, by path."""
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*")
            if path.is_file() and path.name != ".motes-resume"}


def stamps(folder):
    """What changes when a visible file is written again, by path."""
    return {str(path.relative_to(folder)): (path.stat().st_ino, path.stat().st_mtime_ns)
            for path in folder.rglob("[!.]*") if path.is_file()}


def rewritten(folder, earlier_stamps):
    return sorted(name for name, stamp in stamps(folder).items()
                  if earlier_stamps.get(name) != stamp)


def start(*arguments, **options):
    return subprocess.Popen([MOTES, *map(str, arguments)], stdout=subprocess.PIPE,
                            stderr=subprocess.PIPE, **options)


def run_measured(*arguments, status=0, **options):
    """The lines that a command prints, and its peak memory in bytes."""
    # A child's peak starts at its parent's, so a small process launches it.
    launch = ("import os, sys; _, status, use = os.wait4(os.spawnv(os.P_NOWAIT, sys.argv[1], "
              "sys.argv[1:]), 0); print(use.ru_maxrss); sys.exit(status >> 8 or status)")
    result = subprocess.run([sys.executable, "-Sc", launch, MOTES, *map(str, arguments)],
                            text=True, capture_output=True, **options)
    assert result.returncode == status, result.stderr
    *lines, peak = result.stdout.splitlines()
    return lines, int(peak) * 1024


def obey_permissions():
    """For preexec_fn: makes files' permissions bind root too."""
    drop_from_bounding_set, override_permissions, read_anything = 24, 1, 2
    for capability in override_permissions, read_anything:
        ctypes.CDLL(None).prctl(drop_from_bounding_set, capability, 0, 0, 0)


def wait_until(condition, process):
    """Returns when the condition holds or the process has ended."""
    deadline = time.monotonic() + 250
    while not condition() and process.poll() is None:
        assert time.monotonic() < deadline
        time.sleep(0.001)
