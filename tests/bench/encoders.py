"""Whole processes whose time goes in encoding or writing, beside the released build."""
import math
import os
import re
import shutil
from statistics import mean

from drawing import dust
from harness import MOTES, RELEASED_MOTES, Failure, Result, figure, resolution, row, saved

PROGRAMS = {"ours": MOTES, "released": RELEASED_MOTES}
MOST_GROWTH = 1.25


def bytes_in(folder):
    return sum(path.stat().st_size for path in folder.glob("[!.]*"))


def timed(bench, program, arguments, output):
    """The seconds, the CPU seconds and the bytes written of the median of three runs."""
    runs = []
    for _ in range(1 if bench.options.small else 3):
        shutil.rmtree(bench.folder / "out", ignore_errors=True)
        (bench.folder / "out").mkdir()
        before = os.times()
        _, seconds = bench.run(program, *arguments, "-o", f"out/{output}",
                               *bench.options.device_arguments)
        runs.append((seconds, sum(os.times()[2:4]) - sum(before[2:4]),
                     bytes_in(bench.folder / "out")))
    return sorted(runs)[len(runs) // 2]


def clip(bench, name, size, alpha):
    """The arguments for a saved built-in, and what to call it."""
    scene = [saved(name), "--set", f"resolution={resolution(size)}"]
    scene += ["--set", "background=transparent"] if alpha else []
    scene += ["--set", "fps=3"] if bench.options.small else []
    return scene, f"`{name}`{' with alpha' if alpha else ''} at {resolution(size)}"


def beside_released(bench, name, output, target, size=None, alpha=False):
    scene, work = clip(bench, name, size or bench.size, alpha)
    middle = bench.frame_count(*scene) // 2
    bench.render(*scene, "--frames", middle)  # fails if it is blank
    figures = []
    for program in PROGRAMS.values():
        bench.run(program, "render", *scene, "--frames", f"0,{middle}", "-o", f"warm/{output}",
                  *bench.options.device_arguments)  # fills the shader cache
        figures.append(timed(bench, program, ["render", *scene], output))
    ours, theirs = figures
    if not 0.5 < ours[2] / theirs[2] <= MOST_GROWTH:
        raise Failure(f"{output} has {ours[2]} bytes, where the released build's has {theirs[2]}")
    ours_text, theirs_text = (f"{figure(seconds)} s, {figure(cpu)} s of CPU, {figure(n / 1e6)} MB"
                              for seconds, cpu, n in figures)
    gain = theirs[0] / ours[0]
    return Result(f"{work} to `{output}`", ours_text, f"released: {theirs_text}: {figure(gain)}x",
                  f"{target}x", gain >= target)


@row("gpu")
def masters(bench):
    """logo-reveal with alpha to ProRes, EXR, WebM and FFV1, and without to GIF"""
    for output, target in ("x.mov", 5), ("%04d.exr", 5), ("x.webm", 2), ("x.mkv", 2):
        yield beside_released(bench, "logo-reveal", output, target, alpha=True)
    yield beside_released(bench, "logo-reveal", "x.gif", 5, bench.scaled(960, 540))


@row("gpu")
def deliveries(bench):
    """fountain, fireworks and morph to MP4"""
    for name in "fountain", "fireworks", "morph":
        yield beside_released(bench, name, "x.mp4", 1.2)


@row("gpu")
def dump(bench):
    """20 million particles to PLY"""
    count = bench.count(20_000_000)
    arguments = ["dump", bench.preset(dust(count, bench.size)), "--time", 1]
    rates = []
    for program in PROGRAMS.values():
        seconds, cpu, _ = timed(bench, program, arguments, "x.ply")
        with open(bench.folder / "out/x.ply", "rb") as file:
            written = int(re.search(rb"element vertex (\d+)", file.read(200))[1])
        if written < count / 2:
            raise Failure(f"the dump has only {written} particles")
        rates.append((written / seconds / 1e6, cpu))
    ours, theirs = (f"{figure(rate)} million a second, {figure(cpu)} s of CPU"
                    for rate, cpu in rates)
    size = (bench.folder / "out/x.ply").stat().st_size
    shutil.rmtree(bench.folder / "out")
    _, plain = bench.run("dd", "if=/dev/zero", "of=zeros", "bs=8M", f"count={size}",
                         "iflag=count_bytes", "conv=fdatasync")
    yield Result(f"`dump` of {written:,} particles to PLY", ours,
                 f"released: {theirs}; the disk, by dd: {figure(written / plain / 1e6)} million",
                 "30 million", rates[0][0] >= 30)


def psnr(bench, video):
    """Of a whole clip against exact.mkv. Colour counts only as far as its alpha lets it show."""
    shown = "settb=1,setpts=N,format=gbrap,premultiply=inplace=1,format=gbrp"
    decoder = ["-c:v", "libvpx-vp9"] if video.endswith(".webm") else []  # no other reads its alpha
    printed, _ = bench.run(
        "ffmpeg", "-nostdin", *decoder, "-i", video, "-i", "exact.mkv", "-lavfi",
        f"sws_flags=bicubic+accurate_rnd+full_chroma_int;[0]{shown}[a];[1]{shown}[b];"
        "[a][b]psnr,metadata=print:key=lavfi.psnr.mse_avg:file=-", "-f", "null", "-")
    error = mean(float(found) for found in re.findall(r"mse_avg=(\S+)", printed))
    return 10 * math.log10(255 ** 2 / error) if error else math.inf


@row("cpu")
def fidelity(bench):
    """the size and PSNR of one second of logo-reveal in each kind of video"""
    size = bench.scaled(960, 540)
    for alpha, outputs in (True, ["x.mov", "x.webm", "x.mkv"]), (False, ["x.mp4", "x.gif"]):
        scene, work = clip(bench, "logo-reveal", size, alpha)
        scene += ["--frames", "3-5" if bench.options.small else "30-59"]
        for folder, program in PROGRAMS.items():
            bench.run(program, "render", *scene, *bench.options.device_arguments,
                      *(word for name in outputs for word in ("-o", f"{folder}/{name}")))
        bench.render(*scene, "-o", "exact.mkv")
        for name in outputs:
            ours, theirs = figures = [
                (psnr(bench, f"{folder}/{name}"), (bench.folder / folder / name).stat().st_size)
                for folder in PROGRAMS]
            ours_text, theirs_text = (f"{decibels:.2f} dB, {figure(n / 1e6)} MB"
                                      for decibels, n in figures)
            yield Result(f"{work} to `{name}`", ours_text, f"released: {theirs_text}",
                         "within 0.5 dB, and at most a quarter larger",
                         ours[0] >= theirs[0] - 0.5 and ours[1] <= MOST_GROWTH * theirs[1])
