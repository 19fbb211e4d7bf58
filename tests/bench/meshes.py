"""Meshes in."""
import sys

from harness import ROOT, Result, figure, row


@row("cpu")
def mesh(bench):
    """A million triangles read and sampled to 2 million points, less their drawing."""
    sys.path.append(str(ROOT / "tests" / "support"))
    from modelling import Gltf, ball, save_obj, save_ply, save_stl

    vertices, faces = ball(bench.count(500, 25))
    points = bench.count(2_000_000)
    for path in (Gltf(vertices, faces, NORMAL=2 * vertices).save(bench.folder / "ball.glb"),
                 save_stl(bench.folder / "ball.stl", vertices, faces),
                 save_ply(bench.folder / "ball.ply", vertices, faces),
                 save_obj(bench.folder / "ball.obj", vertices.round(6), faces)):
        slides = [{"model": path, "points": points}, "none"]
        preset = bench.preset({"type": "morph", "name": "m", "pictures": slides}, size=(64, 64))
        if path.suffix == ".glb":  # fills the shader cache
            bench.render(preset, "--frames", "0", "--set", "m.pictures.0.points=1000")
        stats = bench.render(preset, "--frames", "0")
        seconds = stats["process_seconds"] - stats["gpu_ms_per_frame"]["total"] / 1000
        yield Result(f"{len(faces):,} triangles of {path.suffix[1:].upper()} to {points:,} points",
                     f"{figure(seconds)} s", "", "3 s", seconds <= 3)
