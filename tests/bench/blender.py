"""Two scenes that exist for both Blender and Motes, on the CPU, to PNG."""
import json

from PIL import Image

from harness import HERE, Failure, Result, figure, megabytes, row, variables

FIRST, LAST = 55, 64
MODES = {
    "Workbench": ["--engine", "workbench", "--variant", "nostamp"],
    "Workbench, uncoloured points": ["--engine", "workbench", "--variant", "points"],
    "Eevee": ["--engine", "eevee", "--variant", "nostamp"],
    "Cycles": ["--engine", "cycles", "--variant", "nostamp"],
}


def blender_ms(bench, script, mode, last):
    """CPU time for a frame, from the end of the first to the end of the last."""
    printed, _ = bench.run("blender", "-b", "--python-exit-code", "1", "-P", script, "--",
                           "--out", bench.folder / mode, "--frames", f"{FIRST}-{last}",
                           *MODES[mode])
    with Image.open(bench.folder / mode / f"{last:04}.png") as image:
        if image.convert("L").getextrema()[1] < 32:
            raise Failure(f"{mode} gave a blank frame")
    marks = json.loads(printed.split("MARKS")[1].splitlines()[0])
    return 1000 * (marks[-1][1] - marks[1][1]) / (last - FIRST)


def against_blender(bench, name, arguments, least_ratio):
    last = FIRST + bench.count(LAST - FIRST, 9)

    def render(frames):
        return bench.render(HERE / f"{name}.yaml", *arguments, "--frames", frames, "-o", "motes/")

    def least_cpu(frames):
        runs = [render(frames) for _ in range(bench.count(3))]
        return min(runs, key=lambda stats: stats["cpu_seconds"])

    render(FIRST)  # fills the shader cache
    one, whole = least_cpu(FIRST), least_cpu(f"{FIRST}-{last}")
    ours = 1000 * (whole["cpu_seconds"] - one["cpu_seconds"]) / (last - FIRST)
    script = bench.options.peers / f"{name}.py"
    theirs = sorted((blender_ms(bench, script, mode, last), mode) for mode in MODES)
    ratio = theirs[0][0] / ours
    return Result(f"the {name}, CPU time a frame, without the first",
                  f"{figure(ours)} ms, {figure(megabytes(whole))} MB",
                  "; ".join(f"{mode} {figure(ms)} ms" for ms, mode in theirs)
                  + f": {figure(ratio)}x the fastest",
                  f"{least_ratio}x, 300 MB", ratio >= least_ratio and megabytes(whole) < 300)


@row("cpu")
def blender_fountain(bench):
    """100,000 particles at 720p, beside each of Blender's engines"""
    yield against_blender(bench, "fountain", [], 10)


@row("cpu")
def blender_dissolve(bench):
    """262,144 particles between two photographs at 720p, beside each of Blender's engines"""
    yield against_blender(bench, "dissolve", variables(bench.photos((512, 512))), 7)
