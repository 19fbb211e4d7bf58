"""motes preview, as its page uses it."""
import json
import statistics
import subprocess
import sys
import time

from harness import MEGABYTE, MOTES, ROOT, Result, figure, resolution, row

sys.path.append(str(ROOT / "tests" / "support"))
from previewing import Preview, numbers_in, save  # noqa: E402


def start(bench, path, *arguments):
    return Preview(MOTES, path, *arguments, *bench.options.device_arguments,
                   stderr=subprocess.DEVNULL)


def time_save(preview, path, text, frame):
    """The seconds, and the server's CPU seconds, from a save until the new draft is fetched."""
    look = preview.report()["clip"]["look"]
    started, spent = time.perf_counter(), preview.cpu_seconds()
    save(path, text)
    report = preview.until(lambda report: report["clip"]["look"] != look and
                           frame in numbers_in(report["draft"]))
    assert preview.ask("frame", look=report["clip"]["look"], number=frame)[0] == 200
    return time.perf_counter() - started, preview.cpu_seconds() - spent


@row("cpu")
def preview_save(bench):
    """from saving a changed number in title to its new draft"""
    text, path = bench.run(MOTES, "presets", "title")[0], bench.folder / "title.yaml"
    save(path, text)
    with start(bench, path, "--set", f"resolution={resolution(bench.size)}") as preview:
        count, saves = preview.report()["clip"]["frames"], 0
        for share, amid_full in (0.2, False), (0.5, False), (0.8, False), (0.8, True):
            frame, runs = int(share * count), []
            preview.frame(frame)
            for _ in range(bench.count(5, 5)):
                saves += 1
                runs.append(time_save(preview, path, f"{text}exposure: {saves / 100}\n", frame))
                if amid_full:
                    time.sleep(0.6)
                else:
                    preview.until(lambda report: frame in numbers_in(report["full"]))
            wall, cpu = map(statistics.median, zip(*runs))
            doing = "the full frame is being drawn" if amid_full else "the cache is filling"
            yield Result(f"save to draft, frame {frame} of title, while {doing}; "
                         f"median of {len(runs)}", f"{figure(wall)} s ({figure(cpu)} s of CPU)", "",
                         "0.5 s", wall < 0.5)


@row("cpu")
def preview_rest(bench):
    """a preview's CPU while idle, and its memory over a thousand saves"""
    def text(seed):
        return json.dumps({"resolution": "64x36", "duration": 0.1, "seed": seed, "layers": [
            {"type": "emitter", "count": 100, "size": 0.05, "velocity": ["-1..1", "-1..1"]},
            {"type": "picture", "text": f"take {seed}"}]})

    path, saves, seconds = bench.folder / "tiny.json", bench.count(1000, 100), bench.count(30, 30)
    save(path, text(0))
    with start(bench, path) as preview:
        preview.frame(1)
        started, spent = time.perf_counter(), preview.cpu_seconds()
        preview.until(lambda report: time.perf_counter() > started + seconds)
        share = (preview.cpu_seconds() - spent) / (time.perf_counter() - started)
        yield Result("the server's CPU with a page open and its cache full",
                     f"{figure(100 * share)}% of a core", "", "1%", share < 0.01)
        sizes = []
        for seed in range(1, saves + 1):
            time_save(preview, path, text(seed), 1)
            sizes.append(preview.resident_bytes() / MEGABYTE)
    early, late = (statistics.median(sizes[saves * n // 10:saves * (n + 1) // 10]) for n in (1, 9))
    yield Result(f"memory near the end of {saves} saves, each with new words",
                 f"{late:.1f} MB", f"{early:.1f} MB in the second tenth", "5 MB more",
                 late < early + 5)
