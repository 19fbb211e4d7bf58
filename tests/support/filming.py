"""Clips whose frames show their own numbers, made by the ffmpeg program."""
import subprocess

import numpy as np

from support import render

BITS, BAR, HEIGHT = 16, 4, 16
WIDTH = BITS * BAR
H264 = "-c:v libx264 -preset veryfast -pix_fmt yuv420p -bf 3 -x264-params scenecut=0:b-adapt=0"
LOSSLESS = "-c:v ffv1 -pix_fmt bgra"


def numbered(count):
    """RGBA frames with a white bar for each bit that is set."""
    bits = (np.arange(count)[:, None] >> np.arange(BITS) & 1).astype(np.uint8) * 255
    frames = np.full((count, HEIGHT, WIDTH, 4), 255, np.uint8)
    frames[..., :3] = bits.repeat(BAR, 1)[:, None, :, None]
    return frames


def numbers(frames):
    bars = frames[:, HEIGHT // 2, BAR // 2::BAR, 1] > 127
    return (bars << np.arange(BITS)).sum(1).tolist()


def ffmpeg(*arguments, **options):
    words = [word for argument in arguments
             for word in (argument.split() if isinstance(argument, str) else [str(argument)])]
    return subprocess.run(["ffmpeg", "-v", "error", "-y", *words], check=True,
                          stdout=subprocess.PIPE, **options).stdout


def film(path, frames, options=LOSSLESS, fps=30):
    """Saves RGBA frames as a clip."""
    ffmpeg(f"-f rawvideo -pix_fmt rgba -s {frames.shape[2]}x{frames.shape[1]} -framerate {fps}",
           "-i -", options, path, input=np.ascontiguousarray(frames).tobytes())
    return path


def backdrop(picture, **keys):
    """A preset that shows only a picture."""
    return {"version": 2, "resolution": f"{WIDTH}x{HEIGHT}", "duration": 4000,
            "background": {"image": picture}, **keys}


def shown(picture, frames, **keys):
    """The numbers of the clip's frames that some frames of such a preset show."""
    return numbers(render(backdrop(picture, **keys), frames))


def tinted(count, width=32, height=16):
    """Flat frames whose red is ten times their number."""
    frames = np.full((count, height, width, 4), 255, np.uint8)
    frames[..., 0] = 10 * np.arange(count)[:, None, None]
    frames[..., 1:3] = 90, 160
    return frames


def tint_numbers(linear_reds):
    """Which of those frames a dump's particles have the colour of."""
    encoded = np.where(linear_reds > 0.0031308, 1.055 * linear_reds ** (1 / 2.4) - 0.055,
                       12.92 * linear_reds)
    return np.rint(encoded * 25.5).astype(int)
