"""Point clouds, in and out."""
import functools
import math
import struct

from harness import MEGABYTE, Result, figure, frame_ms, megabytes, row

VERTEX = struct.Struct("<3f3B")
HEADER = ("ply\nformat binary_little_endian 1.0\nelement vertex {}\n"
          + "".join(f"property float {axis}\n" for axis in "xyz")
          + "".join(f"property uchar {part}\n" for part in ("red", "green", "blue"))
          + "end_header\n")


def write_hills(path, count, phase=0):
    """A landscape in rows, as an aircraft scans it."""
    side = math.isqrt(count)
    steps = [i / (side - 1) - 0.5 for i in range(side)]

    @functools.cache
    def profile(swell):
        heights = (swell * math.sin(14 * x + phase) for x in steps)
        return bytearray().join(
            VERTEX.pack(x, 0.08 * y, 0, int(140 + 90 * y), int(140 + 40 * y), int(140 - 60 * y))
            for x, y in zip(steps, heights))

    with open(path, "wb") as file:
        file.write(HEADER.format(side * side).encode())
        for z in steps:
            line = profile(round(math.cos(11 * z), 2))
            for place, byte in enumerate(struct.pack("<f", z), 8):
                line[place::VERTEX.size] = bytes([byte]) * side
            file.write(line)
    return side * side


@row("gpu", "cpu")
def points_load(bench):
    """Reading a binary PLY of coloured points, which the system has cached."""
    count = write_hills(bench.folder / "hills.ply", bench.count(20_000_000))
    preset = bench.preset({"type": "points", "file": "hills.ply", "size": 0.001},
                          camera={"tilt": 40})
    rate = count / bench.render(preset, "--frames", "0")["load_seconds"] / 1e6
    yield Result(f"{count:,} points from PLY", f"{figure(rate)} M a second", "", "20 M", rate >= 20)


@row("gpu", "cpu")
def points_sequence(bench):
    """A file for each frame, each loaded while the one before it draws."""
    frames = 12
    for frame in range(frames):
        count = write_hills(bench.folder / f"{frame}.ply",
                            bench.count(10_000_000 if bench.options.on_gpu else 1_000_000), frame)
    scene = ["scan", "--set", "resolution={}x{}".format(*bench.size), "--frames", f"0-{frames - 1}"]
    bench.render(*scene[:-1], "0", "--var", "cloud=0.ply")  # fills the shader cache
    moving, still = (bench.render(*scene, "--var", f"cloud={name}")["process_seconds"]
                     for name in ("%d.ply", "0.ply"))
    yield Result(f"`scan` on {frames} files of {count:,} points", f"{figure(moving)} s",
                 f"on one file {figure(still)} s", "1.5x", moving <= 1.5 * still)


@row("gpu")
def points_large(bench):
    """scan on 100 million points."""
    def run(count):
        count = write_hills(bench.folder / "hills.ply", count)
        return count, bench.render("scan", "--var", "cloud=hills.ply", "--frames", "0-9", "--set",
                                   "resolution={}x{}".format(*bench.size))

    _, empty = run(10_000)
    count, stats = run(bench.count(100_000_000))
    size = (bench.folder / "hills.ply").stat().st_size / MEGABYTE
    added = megabytes(stats) - megabytes(empty)
    yield Result(f"`scan` on {count:,} points",
                 f"{figure(frame_ms(stats))} ms a frame, in {figure(added)} MB more memory",
                 f"the file has {figure(size)} MB", "1.25x the file", added <= 1.25 * size)
