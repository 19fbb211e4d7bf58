"""Video in."""
from harness import Result, figure, resolution, row
from jobs import waits


def make_clip(bench, frames, fps):
    """A photograph that slides, with grain, as H.264 of about a phone's bits a frame."""
    width, height = bench.size
    photo = bench.photo("astronaut", (width * 3 // 2, height))
    bench.run("ffmpeg", "-v", "error", "-i", photo, "-vf",
              f"format=yuv420p,loop={frames}:1,settb=1/{fps},setpts=N,"
              f"crop={width}:{height}:n*(iw-ow)/{frames}:0,noise=alls=6:allf=t",
              "-r", fps, "-frames:v", frames, "-c:v", "libx264", "-preset", "veryfast",
              "-b:v", width * height * fps // 4, "clip.mp4")
    return "clip.mp4"


@row("gpu")
def footage(bench):
    """dust on an H.264 clip, with a new frame of it for each frame drawn"""
    frames = bench.count(600, 20)
    fps = frames // 5
    scene = ["dust", "--set", f"resolution={resolution(bench.size)}", "--set", f"fps={fps}"]
    clip = ["--var", f"image={make_clip(bench, frames, fps)}"]
    still = ["--var", f"image={bench.photo('astronaut', bench.size)}"]

    def rate(*picture):
        bench.render(*scene, *picture, "--frames", frames // 2)  # fills the shader cache
        stats = bench.render(*scene, *picture, "--frames", f"0-{frames - 1}")
        return frames / stats["process_seconds"], stats

    moving, stats = rate(*clip)
    yield Result(f"`dust` on H.264 at {resolution(bench.size)}, {frames} frames, discarded",
                 f"{figure(moving)} fps ({waits(stats)}, and {stats['load_seconds']:.2f} s for "
                 "pictures)", f"on a still {figure(rate(*still)[0])} fps", "150 fps", moving >= 150)
