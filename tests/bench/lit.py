"""Stepped emitters under light."""
from harness import Result, figure, frame_ms, row


@row("gpu")
def ink(bench):
    """100 million stepped particles under two lights, all alive, in sequence."""
    count = bench.count(100_000_000, 10_000)
    starts = [word for name in ("left", "right") for word in ("--set", f"{name}.start=-1..7")]
    stats = bench.render("ink", "--var", f"count={count // 2}", *starts, "--frames", "220-239",
                         "--set", "resolution={}x{}".format(*bench.size))
    yield Result(f"ink, {count:,} particles", f"{figure(frame_ms(stats))} ms", "", "100 ms",
                 frame_ms(stats) <= 100)


@row("cpu")
def ink_draft(bench):
    """The fullest frames of ink as a draft: its last second, without the seek."""
    small = ["--var", "count=2000", "--set", "resolution=128x72"] if bench.options.small else []
    count = bench.count(30, 15)
    _, one, whole = (bench.render("ink", "--draft", *small, "--frames", frames)
                     for frames in ("60", "209", f"209-{209 + count}"))
    seconds, cpu = ((whole[name] - one[name]) / count
                    for name in ("process_seconds", "cpu_seconds"))
    yield Result("ink --draft, a frame at its fullest",
                 f"{figure(seconds)} s, with {figure(cpu)} s of CPU time", "", "1 s", seconds <= 1)
