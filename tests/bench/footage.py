"""Video in."""
from harness import Result, figure, resolution, row
from jobs import waits


def make_clip(bench, frames, fps):
    """Two photographs that flow into each other and never rest, as H.264."""
    seconds = frames / fps
    photos = {name: str(path) for name, path in bench.photos().items()}
    morph = {"type": "morph", "hold": 0, "scatter": seconds / 2, "gather": seconds / 2} | photos
    bench.render(bench.preset(morph, fps=fps), "-o", "clip.mp4")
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
