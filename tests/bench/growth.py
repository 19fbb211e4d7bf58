"""How the time grows with what a scene reads."""
from footage import make_clip
from harness import MOTES, Result, figure, resolution, row
from music import make_song
from points import write_hills


def tenfold(work, seconds_for, amount):
    """The best of three, so that the first run may fill the caches."""
    few, many = (min(run() for _ in range(3))
                 for run in map(seconds_for, (amount, 10 * amount)))
    return Result(work.format(10 * amount), f"{figure(many)} s: {figure(many / few)}x",
                  f"{work.format(amount)}: {figure(few)} s", "11x", many <= 11 * few)


@row("gpu", "cpu")
def scaling_inputs(bench):
    """ten times the footage, the sound and the points, each as a whole process"""
    size = bench.scaled(1280, 720)

    def footage(seconds):
        clip = f"{seconds}.mp4"
        bench.run("ffmpeg", "-stream_loop", seconds - 1, "-i", second, "-vf",
                  "scale={}:{}".format(*size), "-preset", "veryfast", clip)
        preset = bench.preset(size=size, duration=seconds, background={"image": clip})
        return lambda: bench.render(preset)["process_seconds"]

    def sound(seconds):
        preset = bench.preset(audio=make_song(bench, seconds), duration=1)
        return lambda: bench.run(MOTES, "listen", preset)[1]

    def points(count):
        write_hills(bench.folder / f"{count}.ply", count)
        preset = bench.preset({"type": "points", "file": f"{count}.ply", "size": 0.001},
                              size=size, camera={"tilt": 40})
        return lambda: bench.render(preset, "--frames", "0")["process_seconds"]

    second = make_clip(bench, 30, 30)
    yield tenfold(f"{{}} s of H.264 at {resolution(size)} as a background", footage,
                  bench.count(3, 3))
    yield tenfold("listening to {} s of MP3", sound, bench.count(120, 60))
    yield tenfold("a frame of {:,} points", points, bench.count(2_000_000))
