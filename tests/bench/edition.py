"""The built-ins as version 1 had them, beside the program of that release, on the CPU."""
import os
import tempfile
from statistics import geometric_mean

from harness import MOTES, RELEASED_MOTES, ROOT, Failure, Result, figure, resolution, row, saved

NAMES = sorted(path.stem.removeprefix("saved-")
               for path in (ROOT / "tests/released/1/scenes").glob("saved-*.yaml"))
FRAMES = 8


def cpu_seconds(bench, program, name, frames, cache):
    """Of a whole process, with the checksums of its frames."""
    sums = bench.folder / "frames.sums"
    sums.unlink(missing_ok=True)
    before = os.times()
    bench.run("env", f"MESA_SHADER_CACHE_DIR={cache}", program, "render", saved(name), "--set",
              "resolution=" + resolution(bench.scaled(1280, 720)), "--frames", frames, "-o", sums,
              "--device", "cpu", "--quiet")
    after = os.times()
    lines = [line for line in sums.read_text().splitlines() if not line.startswith("#")]
    return sum(after[2:4]) - sum(before[2:4]), lines


def measure(bench, program, name):
    """Seconds without and with a shader cache, for one frame and for more; and their checksums."""
    first = bench.frame_count(saved(name)) // 3
    more = f"{first}-{first + bench.count(FRAMES, FRAMES)}"
    with tempfile.TemporaryDirectory() as cache:
        # The first frame needs every shader, and no seek.
        runs = [cpu_seconds(bench, program, name, frames, cache) for frames in (0, 0, first, more)]
    return [seconds for seconds, _ in runs], runs[-1][1]


def least_of(bench, tries):
    """Seconds for a frame and for compiling, and the checksums. A busy machine only adds time."""
    cold, warm, one, whole = map(min, zip(*(seconds for seconds, _ in tries)))
    return (max(whole - one, 1e-3) / bench.count(FRAMES, FRAMES), max(cold - warm, 1e-3),
            tries[0][1])


@row("cpu")
def released(bench):
    """CPU time for a 720p frame a third into each built-in, and for compiling its shaders"""
    drawing, compiling = [], []
    for name in ["title"] if bench.options.small else NAMES:
        rounds = [[measure(bench, program, name) for program in (MOTES, RELEASED_MOTES)]
                  for _ in range(bench.count(3))]
        ours, theirs = (least_of(bench, tries) for tries in zip(*rounds))
        if ours[2] != theirs[2]:
            raise Failure(f"{name} has other pixels than it had")
        drawing.append(theirs[0] / ours[0])
        compiling.append(theirs[1] / ours[1])
        yield Result(f"{name}: a frame; compiling",
                     f"{figure(1000 * ours[0])} ms; {ours[1]:.2f} s",
                     f"{figure(1000 * theirs[0])} ms: {drawing[-1]:.2f}x; "
                     f"{theirs[1]:.2f} s: {compiling[-1]:.2f}x", "no slower", drawing[-1] >= 1)
    for work, ratios in ("a frame", drawing), ("compiling", compiling):
        mean = geometric_mean(ratios)
        yield Result(f"{work}, geometric mean", f"{mean:.2f}x as fast", "", "2x", mean >= 2)
