"""Lines between near particles."""
from harness import Result, figure, row


@row("cpu", "gpu")
def links(bench):
    """5,000 drifting particles with some 20,000 links, sharp and through a lens."""
    count = bench.count(5000, 10)
    layer = {"type": "emitter", "count": count, "life": 4, "prewarm": True, "flow": 0.05,
             "birth": {"shape": "box", "size": [1.7, 0.95, 0.4]}, "links": 0.067}
    for name, aperture in ("sharp", 0), ("through a lens", 0.03):
        scene = {"version": 2, "camera": {"aperture": aperture}, "shutter": 180}
        linked, bare = (
            bench.render(bench.preset(layer | keys, **scene), "--frames",
                         f"0-{bench.count(30, 10)}")["fps"] for keys in ({}, {"links": False}))
        yield Result(f"{count:,} particles with links, {name}", f"{figure(linked)} fps",
                     f"without links {figure(bare)} fps", "2 fps", linked >= 2)
