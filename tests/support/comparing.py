"""Small clips made without Motes, and the result of comparing them."""
import json
import subprocess

import numpy as np
from PIL import Image

from support import motes


def noise(count=5, width=32, height=24, channels=3, seed=0):
    """Frames as [frame, row, column, channel], with room to add a few levels."""
    random = np.random.default_rng(seed)
    return random.integers(0, 200, (count, height, width, channels), dtype=np.uint8)


def save(path, pixels):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(pixels).save(path, "PNG", compress_level=1)
    return path


def save_clip(folder, frames, numbers=None, name="{:04d}.png"):
    for number in range(len(frames)) if numbers is None else numbers:
        save(folder / name.format(number), frames[number])
    return folder


def ffmpeg(*arguments, **options):
    return subprocess.run(["ffmpeg", "-v", "error", *map(str, arguments)], check=True,
                          stdout=subprocess.PIPE, **options).stdout


def save_sums(path, folder, numbers=None, length=None, size="32x24"):
    """A .sums file of a folder's frames, from FFmpeg's framemd5."""
    printed = ffmpeg("-i", folder / "%04d.png", "-pix_fmt", "rgba", "-f", "framemd5", "-",
                     text=True)
    digests = [line.split()[-1] for line in printed.splitlines() if line[0] != "#"]
    lines = ["# motes-sums 1", f"# resolution {size}", f"# frames {length or len(digests)}"]
    lines += [f"{number} {digests[number]}" for number in numbers or range(len(digests))]
    path.write_text("\n".join(lines) + "\n")
    return path


def compare(a, b, *flags, status):
    result = json.loads(motes("compare", a, b, "--json", *flags, status=status).stdout)
    assert result["passed"] == (status == 0)
    return result


def statuses(result):
    """The frames that aren't identical."""
    return {frame.get("name", frame["frame"]): frame["status"] for frame in result["frames"]}


def refusal(*arguments, status=2, **options):
    result = motes("compare", *arguments, status=status, **options)
    assert result.stdout == ""
    return result.stderr
