"""Measures Motes beside its baselines, and prints a Markdown table.

MOTES names the program. RELEASED_MOTES names the build of version 1.0 that `make bench` makes, and
ENCODER_RATE that of encoder_rate.c, if they have been moved.
Needs Pillow; the cpu rows also need `tools/packages bench`.
"""
import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import drawing  # noqa: F401
import edition  # noqa: F401
import encoders  # noqa: F401
import footage  # noqa: F401
import growth  # noqa: F401
import jobs  # noqa: F401
import links  # noqa: F401
import lit  # noqa: F401
import meshes  # noqa: F401
import music  # noqa: F401
import points  # noqa: F401
import previews  # noqa: F401
import stepped  # noqa: F401
import blender  # noqa: F401
from harness import MOTES, ROOT, ROWS, Bench, Result

SHARED = ROOT.parent / "shared"


def parse_options():
    listing = "\n".join(f"  {name:17} {'+'.join(groups):8} {function.__doc__}"
                        for name, (function, groups) in ROWS.items())
    parser = argparse.ArgumentParser(description=__doc__, epilog=f"rows:\n{listing}",
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("rows", nargs="*", metavar="ROW",
                        help="a row's name, or gpu or cpu for a group; default: the device's group")
    parser.add_argument("--photos", type=Path, default=SHARED / "data" / "photos",
                        help="a folder with astronaut.png and coffee.png")
    parser.add_argument("--peers", type=Path, default=SHARED / "peers" / "blender",
                        help="a folder with the Blender scenes")
    parser.add_argument("--device", help="as for motes render")
    parser.add_argument("--small", action="store_true",
                        help="try the rows on tiny work, whose figures mean nothing")
    parser.add_argument("--timeout", type=float, default=300, help="seconds for one process")
    parser.add_argument("--keep", type=Path, help="keep each row's files under this folder")
    options = parser.parse_args()
    for name in set(options.rows) - set(ROWS) - {"gpu", "cpu"}:
        parser.error(f"there is no row {name}; --help lists them")
    options.peers = options.peers.resolve()
    options.device_arguments = ["--device", options.device] if options.device else []
    return options


def device_name(options):
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), options)
        preset = bench.preset(drawing.dust(100, (64, 36)), size=(64, 36))
        return bench.render(preset, "--frames", "0")["device"]


def results(function, folder, options):
    """A row's results. A failure ends the row and becomes its last result."""
    try:
        yield from function(Bench(folder, options))
    except Exception as failure:
        yield Result(function.__doc__, f"failed: {failure!r}", "", "", False)


def print_cells(*cells):
    print("|", " | ".join(" ".join(cell.replace("|", "/").split()) for cell in cells), "|",
          flush=True)


def main():
    options = parse_options()
    device = device_name(options)
    options.on_gpu = "llvmpipe" not in device
    wanted = set(options.rows or ["gpu" if options.on_gpu else "cpu"])
    version = subprocess.check_output([MOTES, "--version"], text=True).splitlines()[0]
    print(f"{version} on {device}, {len(os.sched_getaffinity(0))} cores, "
          f"load {os.getloadavg()[0]:.1f}\n")
    print_cells("row", "work", "Motes", "baseline", "target", "met")
    print_cells(*["---"] * 6)

    failed, seconds = False, {}
    for name, (function, groups) in ROWS.items():
        if not wanted & {name, *groups}:
            continue
        start = time.perf_counter()
        with tempfile.TemporaryDirectory() as scratch:
            folder = options.keep.resolve() / name if options.keep else Path(scratch)
            folder.mkdir(parents=True, exist_ok=True)
            for result in results(function, folder, options):
                failed |= result.measured.startswith("failed")
                print_cells(name, result.work, result.measured, result.baseline, result.target,
                            "" if options.small else "yes" if result.met else "no")
        seconds[name] = round(time.perf_counter() - start)
    print("\nSeconds taken by each row:", json.dumps(seconds), file=sys.stderr)
    return failed


if __name__ == "__main__":
    sys.exit(main())
