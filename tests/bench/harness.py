"""What the benchmark's rows share: running Motes, its figures, test pictures and the results."""
import json
import os
import re
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

from PIL import Image, ImageOps

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
MOTES = os.path.abspath(os.environ.get("MOTES", ROOT / "build" / "motes"))
ENCODER_RATE = os.path.abspath(
    os.environ.get("ENCODER_RATE", Path(MOTES).parent / "tests" / "bench" / "encoder_rate"))
RELEASED_MOTES = os.path.abspath(
    os.environ.get("RELEASED_MOTES", Path(MOTES).parent / "released" / "build" / "motes"))
MEGABYTE = 1e6

ROWS = {}


def row(*groups):
    """Registers a generator of Results under its own name."""
    def register(function):
        ROWS[function.__name__.replace("_", "-")] = (function, groups)
        return function
    return register


class Failure(Exception):
    """A measurement that could not be made, or whose frames were blank."""


@dataclass
class Result:
    work: str
    measured: str
    baseline: str
    target: str
    met: bool


class Bench:
    """One row's scratch folder and settings."""

    def __init__(self, folder, options):
        self.folder = folder
        self.options = options
        self.size = self.scaled(1920, 1080)

    def count(self, full, divisor=1000):
        return max(full // divisor, 1) if self.options.small else full

    def scaled(self, width, height):
        return (width // 6 // 2 * 2, height // 6 // 2 * 2) if self.options.small else (
            width, height)

    def run(self, *command):
        """Runs a program in the scratch folder. Returns what it printed and the seconds taken."""
        start = time.perf_counter()
        result = subprocess.run([str(word) for word in command], cwd=self.folder, text=True,
                                capture_output=True, timeout=self.options.timeout)
        seconds = time.perf_counter() - start
        if result.returncode:
            last = (result.stderr.strip().splitlines() or ["no message"])[-1]
            raise Failure(f"{Path(command[0]).name} exited with {result.returncode}: {last}")
        return result.stdout, seconds

    def preset(self, *layers, size=None, **keys):
        """Saves a preset, with one sample unless the keys say otherwise, and returns its path."""
        path = self.folder / f"preset{len(list(self.folder.glob('preset*')))}.json"
        scene = {"resolution": resolution(size or self.size), "samples": 1, "layers": layers}
        path.write_text(json.dumps(scene | keys, default=str))
        return path

    def render(self, preset, *arguments, program=MOTES):
        """The figures of --stats-json, and the whole process's time as process_seconds."""
        discard = [] if "-o" in arguments else ["--discard"]
        _, seconds = self.run(program, "render", preset, *arguments, *discard, "--quiet",
                              *self.options.device_arguments, "--stats-json", "stats.json")
        stats = json.loads((self.folder / "stats.json").read_text())
        if stats["last_frame_lit"] < 1e-4:
            raise Failure(f"{Path(preset).name} gave a blank frame")
        return stats | {"process_seconds": seconds}

    def frame_count(self, preset, *arguments):
        printed, _ = self.run(MOTES, "check", preset, *arguments)
        return int(re.search(r"(\d+) frames? at", printed)[1])

    def photo(self, name, size):
        """A photograph cropped and scaled to a size, as a PNG."""
        path = self.folder / f"{name}-{resolution(size)}.png"
        with Image.open(self.options.photos / f"{name}.png") as image:
            ImageOps.fit(image.convert("RGB"), size, Image.LANCZOS).save(path, compress_level=1)
        return path

    def photos(self, size=None):
        return {"source": self.photo("astronaut", size or self.size),
                "target": self.photo("coffee", size or self.size)}


def saved(name):
    """A built-in as version 1 had it, so that figures stay comparable as its look changes."""
    return str(ROOT / "tests/released/1/scenes" / f"saved-{name}.yaml")


def resolution(size):
    return "{}x{}".format(*size)


def variables(values):
    return [word for name, value in values.items() for word in ("--var", f"{name}={value}")]


def frame_ms(stats):
    """The device's time for a frame, with every pass but the read-back."""
    passes = stats["gpu_ms_per_frame"]
    return passes["total"] - passes["read_back"]


def passes(stats):
    """Where a frame's time went, in milliseconds."""
    return ", ".join(f"{name} {figure(ms)}" for name, ms in stats["gpu_ms_per_frame"].items()
                     if name not in ("total", "read_back") and ms >= 0.005)


def megabytes(stats):
    return stats["peak_memory_bytes"] / MEGABYTE


def figure(value):
    """Three significant digits, with no exponent."""
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
