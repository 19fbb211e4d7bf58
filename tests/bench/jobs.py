"""Whole processes: pictures in, files out."""
import json
import os
import shlex
import shutil

from PIL import Image, ImageDraw

from encoders import clip
from harness import (ENCODER_RATE, MOTES, Failure, Result, figure, megabytes, resolution, row,
                     saved, variables)


def photo_morph(bench, frames):
    """The arguments for the built-in morph on photographs, as this many frames."""
    scene = [saved("morph"), *variables(bench.photos()),
             "--set", f"resolution={resolution(bench.size)}"]
    milliseconds = bench.frame_count(*scene, "--set", "fps=1000")
    scene += ["--set", f"fps={frames * 1000}/{milliseconds}"]
    bench.render(*scene, "--frames", frames // 2)  # fills the shader cache
    return scene


def waits(stats):
    return (f"start-up {stats['startup_seconds']:.2f} s, waited "
            f"{stats['wait_device_seconds']:.2f} s for the device and "
            f"{stats['wait_output_seconds']:.2f} s for output")


@row("gpu")
def png(bench):
    """morph on photographs, 600 frames to PNG"""
    stats = bench.render(*photo_morph(bench, bench.count(600, 20)), "-o", "frames/")
    written = len(list(bench.folder.glob("frames/*.png")))
    rate = written / stats["process_seconds"]
    yield Result(f"`morph`, {written} frames to PNG", f"{figure(rate)} fps ({waits(stats)})", "",
                 "300 fps", rate >= 300)


def beside_encoder(bench, scene, work):
    bench.render(*scene, "-o", "ready.mkv", "--codec", "h264", "--crf", "0",
                 "--encoder-option", "preset=ultrafast")

    def trial():
        stats = bench.render(*scene, "-o", "whole.mp4")
        alone = json.loads(bench.run(ENCODER_RATE, "ready.mkv", "alone.mp4")[0])
        if abs(alone["bytes"] / (bench.folder / "whole.mp4").stat().st_size - 1) > 0.1:
            raise Failure("the encoder alone did different work")
        rate = stats["frames"] / stats["process_seconds"]
        return rate / alone["fps"], rate, alone["fps"], stats

    # An encoder's rate wanders with whatever else the server is doing.
    trials = sorted((trial() for _ in range(3)), key=lambda found: found[0])
    share, rate, alone_rate, stats = trials[1]
    return Result(f"{work}, {stats['frames']} frames to MP4; median of 3",
                  f"{figure(rate)} fps ({waits(stats)})",
                  f"the encoder alone {figure(alone_rate)} fps: {share:.0%} "
                  f"({trials[0][0]:.0%} to {trials[-1][0]:.0%})", "95%", share >= 0.95)


@row("gpu")
def mp4(bench):
    """fountain, fireworks and morph to MP4, beside the encoder alone"""
    for name in "fountain", "fireworks", "morph":
        yield beside_encoder(bench, *clip(bench, name, bench.size, alpha=False))


@row("gpu")
def last_frame(bench):
    """the last frame of a transition, alone, with a warm shader cache"""
    preset = bench.preset({"type": "morph", **bench.photos(), "hold": 0}, samples="auto")
    last = bench.frame_count(preset) - 1
    runs = [bench.render(preset, "--frames", last, "-o", "last.png") for _ in range(4)]
    stats = sorted(runs[1:], key=lambda run: run["process_seconds"])[1]
    yield Result(f"frame {last} of a morph, alone; median of 3",
                 f"{figure(stats['process_seconds'])} s ({waits(stats)})", "", "0.6 s",
                 stats["process_seconds"] <= 0.6)


@row("gpu", "cpu")
def transport(bench):
    """matching two photographs by transport, at 1080p and at a quarter of it"""
    def seconds(size):
        layer = {"type": "morph", **bench.photos(size), "hold": 0, "match": "transport"}
        return bench.render(bench.preset(layer, size=size), "--frames", "1")["load_seconds"]

    quarter_size = bench.scaled(960, 540)
    full, quarter = seconds(bench.size), seconds(quarter_size)
    most = 3 if bench.options.on_gpu else 30
    yield Result(f"transport at {resolution(bench.size)}, with fitting", f"{figure(full)} s",
                 f"{resolution(quarter_size)} {figure(quarter)} s: {figure(full / quarter)}x",
                 f"{most} s, 5x", full <= most and full <= 5 * quarter)


@row("gpu")
def batch(bench):
    """100 short rows, beside a shell loop over render"""
    count, few = bench.count(100, 10), bench.count(20, 10)
    for n in range(count):
        badge = Image.new("RGBA", (400, 400))
        ImageDraw.Draw(badge).regular_polygon((200, 200, 190), 3 + n % 9, 7 * n,
                                              (255, 60 + n, 250 - 2 * n))
        badge.save(bench.folder / f"{n}.png")
    scene = [saved("logo-reveal"), "--set", f"resolution={resolution(bench.scaled(640, 360))}",
             "--set", "fps=10", "--quiet", *bench.options.device_arguments]
    frames = bench.frame_count(*scene[:5])
    bench.render(*scene[:5], "--var", "image=0.png", "--frames", frames // 2)

    def run_batch(rows):
        (bench.folder / "rows.csv").write_text(
            "id,image\n" + "".join(f"{n},{n}.png\n" for n in range(rows)))
        _, seconds = bench.run(MOTES, "batch", *scene, "--rows", "rows.csv",
                               "-o", f"batch{rows}/${{id}}.mp4", "--stats-json", "stats.json")
        return seconds / rows, megabytes(json.loads((bench.folder / "stats.json").read_text()))

    row_seconds, peak = run_batch(count)
    _, few_peak = run_batch(few)
    render = shlex.join([MOTES, "render", *scene])
    _, loop = bench.run("sh", "-ec", f"for n in $(seq 0 {few - 1}); do "
                        f"{render} --var image=$n.png -o loop/$n.mp4; done")
    if len({path.read_bytes() for path in bench.folder.glob(f"batch{count}/*.mp4")}) != count:
        raise Failure("some rows are missing or alike")
    ratio = loop / few / row_seconds
    yield Result(f"{count} rows of `logo-reveal`, {frames} frames each at {scene[2].split('=')[1]}",
                 f"{figure(row_seconds)} s a row",
                 f"a loop over {few} of them, {figure(loop / few)} s a row: {figure(ratio)}x", "3x",
                 ratio >= 3)
    yield Result("the same, peak memory", f"{figure(peak)} MB",
                 f"{few} rows: {figure(few_peak)} MB", "within 10%", peak <= 1.1 * few_peak)


@row("cpu")
def compare(bench):
    """100 pairs of 1080p frames, beside ImageMagick's compare in a loop"""
    count = bench.count(100, 10)
    scene = bench.preset({"type": "morph", **bench.photos(), "hold": 0, "grid": 270,
                          "scatter": 2, "gather": 2}, fps=25)
    bench.render(scene, "--frames", f"0-{count - 1}", "-o", "a/")
    shutil.copytree(bench.folder / "a", bench.folder / "same")
    os.mkdir(bench.folder / "changed")
    os.mkdir(bench.folder / "shifted")
    for path in bench.folder.glob("a/*.png"):
        with Image.open(path) as image:
            image.point(lambda level: level ^ 1).save(bench.folder / "shifted" / path.name,
                                                      compress_level=1)
            image.putpixel((9, 9), tuple(level ^ 1 for level in image.getpixel((9, 9))))
            image.save(bench.folder / "changed" / path.name, compress_level=1)

    for other, work, target in (("same", "equal", 5), ("changed", "each with one pixel changed", 5),
                                ("shifted", "with every pixel changed", 6)):
        _, ours = bench.run(MOTES, "compare", "a", other, "--tolerance", "1")
        _, theirs = bench.run("sh", "-ec", f'for f in a/*.png; do compare -metric AE "$f" '
                              f'"{other}/${{f#a/}}" null: || [ $? = 1 ]; done')
        yield Result(f"comparing {count} pairs at {resolution(bench.size)}, {work}",
                     f"{figure(ours)} s",
                     f"ImageMagick {figure(theirs)} s: {figure(theirs / ours)}x",
                     f"{target}x", theirs >= target * ours)
