"""The device's time for a frame."""
import shutil
import subprocess

from harness import (MOTES, RELEASED_MOTES, Failure, Result, figure, frame_ms, megabytes, passes,
                     resolution, row, saved)


def dust(count, size):
    """Additive particles a pixel wide that drift all over the frame, with perspective."""
    return {"type": "emitter", "count": count, "life": "2..3", "prewarm": True,
            "position": ["-0.8..0.8", "-0.45..0.45", "-0.1..0.1"],
            "velocity": ["-0.03..0.03", "-0.03..0.03", "-0.03..0.03"],
            "size": round(1 / size[1], 6), "color": "#ffb060",
            "opacity": round(min(1, 0.5 * size[0] * size[1] / count), 6)}


def against_raster(bench, work, preset, frames, most_ms, least_ratio):
    stats = bench.render(preset, "--frames", frames[0])
    compute = frame_ms(stats)
    raster = frame_ms(bench.render(preset, "--frames", frames[1], "--pipeline", "raster"))
    return Result(work, f"{figure(compute)} ms ({passes(stats)})",
                  f"raster {figure(raster)} ms: {figure(raster / compute)}x",
                  (f"{most_ms} ms, " if most_ms else "") + f"{least_ratio}x",
                  compute <= (most_ms or compute) and raster >= least_ratio * compute)


@row("gpu")
def points(bench):
    """16 and 100 million additive particles, on both pipelines"""
    for count in bench.count(16_000_000), bench.count(100_000_000):
        yield against_raster(bench, f"{count:,} additive particles",
                             bench.preset(dust(count, bench.size)), ("0-20", "0-4"), 16, 15)


def render_watching_gpu(bench, *arguments):
    """Also gives the most memory that nvidia-smi saw in use, in MiB, or None without it."""
    if not shutil.which("nvidia-smi"):
        return bench.render(*arguments), None
    query = ["--query-gpu=memory.used", "--format=csv,noheader,nounits", "--loop-ms=20"]
    with subprocess.Popen(["nvidia-smi", *query], stdout=subprocess.PIPE, text=True) as watcher:
        try:
            stats = bench.render(*arguments)
        finally:
            watcher.terminate()
        samples = [int(word) for word in watcher.stdout.read().split() if word.isdigit()]
    return stats, max(samples, default=None)


def against_released(bench, work, stats, preset, most_ms):
    released = frame_ms(bench.render(preset, "--frames", "0-8", program=RELEASED_MOTES))
    return Result(work, f"{figure(frame_ms(stats))} ms ({passes(stats)})",
                  f"released: {figure(released)} ms", f"{most_ms} ms", frame_ms(stats) <= most_ms)


@row("gpu")
def turbulence(bench):
    """100 million mixed particles in turbulence"""
    count = bench.count(100_000_000, 10_000)
    preset = bench.preset(dust(count, bench.size) | {"turbulence": 0.1, "blend": "mix"})
    yield against_released(bench, f"{count:,} mixed particles in turbulence",
                           bench.render(preset, "--frames", "0-8"), preset, 35)


@row("gpu")
def billion(bench):
    """a billion particles: time, and memory beside a million's"""
    counts = bench.count(1_000_000_000), bench.count(1_000_000)
    presets = [bench.preset(dust(count, bench.size)) for count in counts]
    for preset in presets:
        bench.render(preset, "--frames", "0")  # so that no compiler's memory is counted
    many, many_gpu = render_watching_gpu(bench, presets[0], "--frames", "0-8")
    few, few_gpu = render_watching_gpu(bench, presets[1], "--frames", "0-149")
    yield against_released(bench, f"{counts[0]:,} additive particles", many, presets[0], 100)
    yield Result("the same, peak memory", f"{figure(megabytes(many))} MB",
                 f"{counts[1]:,}: {figure(megabytes(few))} MB", "within 10%",
                 megabytes(many) <= 1.1 * megabytes(few))
    if many_gpu and few_gpu:
        yield Result("the same, GPU memory", f"{many_gpu} MiB", f"{counts[1]:,}: {few_gpu} MiB",
                     "within 10%", many_gpu <= 1.1 * few_gpu)


@row("gpu")
def cubes(bench):
    """a cube for each pixel of 1080p, simulated and drawn, on both pipelines"""
    layer = {"type": "morph", **bench.photos(), "hold": 0, "motion": "classic", "grid": "source",
             "shape": "cube", "blend": "solid"}
    yield against_raster(bench, f"{bench.size[0] * bench.size[1]:,} cubes, a step a frame",
                         bench.preset(layer, fps=60), ("1-60", "1-60"), 1, 20)


@row("gpu")
def grains(bench):
    """2 million cells as 16 grains each in flight, and as 256 each before they leave"""
    layer = {"type": "morph", **bench.photos(), "hold": 0, "scatter": 2, "leave": {"stagger": 0.1},
             "curl": {"strength": 0.15}, "diffusion": 0.02, "flight_opacity": [1, 0.3],
             "flight_color": ["#ffc060", "#8040ff80"], "flight_glow": [2, 0]}
    stats = bench.render(bench.preset(layer | {"grains": 16}, shutter=180), "--frames", "20-50")
    yield Result(f"{16 * bench.size[0] * bench.size[1]:,} grains in flight",
                 f"{figure(frame_ms(stats))} ms ({passes(stats)})", "", "15 ms",
                 frame_ms(stats) <= 15)

    # The front takes ten minutes, so next to nothing has left.
    layer |= {"scatter": 600, "leave": {"by": "direction", "stagger": 0.95, "ragged": 0}}
    whole, split = (frame_ms(bench.render(bench.preset(layer | {"grains": count}, shutter=180),
                                          "--frames", "1-10")) for count in (1, 256))
    yield Result("256 grains for each cell, at rest", f"{figure(split)} ms",
                 f"without grains: {figure(whole)} ms", "1.5x", split <= 1.5 * whole)


@row("gpu")
def discs(bench):
    """10,000 discs 100 pixels wide, on both pipelines"""
    count = bench.count(10_000, 10)
    layer = dust(count, bench.size) | {"size": round(100 / 1080, 6), "opacity": 0.015}
    yield against_raster(bench, f"{count:,} discs {bench.size[1] * 100 // 1080} px wide",
                         bench.preset(layer), ("0-20", "0-20"), None, 1)


@row("gpu")
def presets(bench):
    """each built-in preset at its own quality, over the middle third of its clip"""
    printed, _ = bench.run(MOTES, "presets")
    for name in [line.split()[0] for line in printed.splitlines()]:
        most = 3 if name == "morph" else 8
        try:
            count = bench.frame_count(name)
            first, last = count // 3, count // 3 + bench.count(count // 3, 30)
            scene = [name, "--set", f"resolution={resolution(bench.size)}", "--frames"]
            bench.render(*scene, f"{first}-{last}")  # fills the shader cache
            stats = bench.render(*scene, f"{first}-{last}")
        except Failure as failure:
            yield Result(f"`{name}`", f"failed: {failure}", "", f"{most} ms", False)
            continue
        yield Result(f"`{name}`, frames {first}-{last}",
                     f"{figure(frame_ms(stats))} ms ({passes(stats)})", "", f"{most} ms",
                     frame_ms(stats) <= most)


@row("gpu", "cpu")
def formulas(bench):
    """a formula that restates a key, beside the key"""
    count = bench.count(50_000_000 if bench.options.on_gpu else 1_000_000, 100)
    layer = dust(count, bench.size)
    for work, keys, formula in [
        ("velocity", {}, {"velocity": "= (random(vec(1, 2, 3)) - 0.5) * 0.06"}),
        ("acceleration", {"acceleration": [0, -0.02]}, {"offset": "= vec(0, -0.01 * age^2)"}),
        ("opacity_over_life", {"opacity_over_life": [1, 0]},
         {"opacity": f"= {layer['opacity']} * (1 - progress)"}),
    ]:
        keyed, formed = (frame_ms(bench.render(bench.preset(layer | more), "--frames", "0-10"))
                         for more in (keys, formula))
        yield Result(f"`{work}` as a formula, {count:,} particles", f"{figure(formed)} ms",
                     f"the key: {figure(keyed)} ms", "within 20%", formed <= 1.2 * keyed)


@row("gpu", "cpu")
def seek(bench):
    """fountain at hour 24, beside the same at the start"""
    scene = [saved("fountain"), "--set", f"resolution={resolution(bench.scaled(1280, 720))}",
             "--set", "fps=30", "--set", "duration=90000"]
    first = 24 * 3600 * 30
    bench.render(*scene, "--frames", "90")
    early, late = (bench.render(*scene, "--frames", f"{n}-{n + 9}")["process_seconds"]
                   for n in (90, first + 90))
    yield Result("10 frames of `fountain` at hour 24, whole process", f"{figure(late)} s",
                 f"at second 3: {figure(early)} s", "within 25%", late <= 1.25 * early)


@row("gpu", "cpu")
def scaling(bench):
    """ten times the particles, the pixels and the frames"""
    count = bench.count(20_000_000 if bench.options.on_gpu else 200_000, 100)
    size, tenfold = bench.scaled(1280, 720), bench.scaled(4048, 2276)
    layer = dust(count, size)
    base = bench.preset(layer, size=size, duration=100)
    one = frame_ms(bench.render(base, "--frames", "0-6"))
    for work, preset in [
        (f"{10 * count:,} particles", bench.preset(dust(10 * count, size), size=size)),
        (f"{resolution(tenfold)}, the same scene", bench.preset(layer, size=tenfold)),
    ]:
        ms = frame_ms(bench.render(preset, "--frames", "0-6"))
        yield Result(work, f"{figure(ms)} ms: {figure(ms / one)}x",
                     f"{count:,} at {resolution(size)}: {figure(one)} ms", "11x", ms <= 11 * one)

    frames = 100 if bench.options.on_gpu else 20
    short, long = (bench.render(base, "--frames", f"0-{n - 1}", "-o", f"{n}/")
                   for n in (frames, 10 * frames))
    ratio = long["process_seconds"] / short["process_seconds"]
    yield Result(f"{10 * frames:,} frames to PNG",
                 f"{figure(long['process_seconds'])} s: {figure(ratio)}x, "
                 f"{figure(megabytes(long))} MB",
                 f"{frames}: {figure(short['process_seconds'])} s, {figure(megabytes(short))} MB",
                 "11x, memory within 10%",
                 ratio <= 11 and megabytes(long) <= 1.1 * megabytes(short))
