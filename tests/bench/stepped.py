"""Forces and collisions."""
from harness import Result, figure, frame_ms, row


@row("gpu")
def collisions(bench):
    """10 million particles with two moving attractors and a text collider, in sequence."""
    count = bench.count(10_000_000, 2_000)
    attractors = [{"position": f"= vec({side} * 0.5, 0.2 * sin(time), 0)", "swirl": 0.5}
                  for side in (-1, 1)]
    layer = {"type": "emitter", "count": count, "life": 2, "prewarm": True, "size": 0.0009,
             "position": ["-0.7..0.7", 0.5], "acceleration": [0, -0.5], "intensity": 0.05,
             "attract": attractors, "collide": {"picture": {"text": "Motes"}, "size": 1.2}}
    stats = bench.render(bench.preset(layer), "--frames", "0-3" if bench.options.small else "0-39")
    yield Result(f"{count:,} particles, two attractors and a text collider",
                 f"{figure(frame_ms(stats))} ms", "", "8 ms", frame_ms(stats) <= 8)
