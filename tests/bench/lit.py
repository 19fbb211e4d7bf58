"""Stepped emitters under light."""
from harness import Result, figure, frame_ms, row


@row("gpu")
def ink(bench):
    """100 million stepped particles under two lights, all alive, in sequence."""
    count = bench.count(100_000_000, 10_000)
    starts = [word for name in ("left", "right") for word in ("--set", f"{name}.start=-1..7")]
    stats = bench.render("ink", "--var", f"count={count // 2}", *starts, "--frames", "220-239",
                         "--set", "resolution={}x{}".format(*bench.size))
    yield Result(f"ink, {count:,} particles", f"{figure(frame_ms(stats))} ms", "", "200 ms",
                 frame_ms(stats) <= 200)


@row("cpu")
def ink_draft(bench):
    """The whole of ink as a draft."""
    small = ["--var", "count=2000", "--set", "resolution=128x72", "--frames", "0-2"]
    stats = bench.render("ink", "--draft", *(small if bench.options.small else []))
    seconds = stats["process_seconds"] / stats["frames"]
    yield Result("ink --draft, a frame", f"{figure(seconds)} s", "", "1 s", seconds <= 1)
