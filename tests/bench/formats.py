"""Quality, size and speed of the lossy encoders on particle clips, as a Markdown table.

Takes a scratch folder, in which the clips are rendered once. Needs the ffmpeg program.
"""
import json
import re
import subprocess
import sys
from pathlib import Path
from statistics import mean

from harness import ENCODER_RATE, MOTES, ROOT, saved, variables

PHOTOS = ROOT.parent / "shared" / "data" / "photos"
CLIPS = {  # one second of each
    "fountain": ["--frames", "60-89"],
    "fireworks": ["--frames", "90-119"],
    "morph": ["--frames", "45-74",
              *variables({"source": PHOTOS / "coffee.png", "target": PHOTOS / "chelsea.png"})],
}
X264_OWN = "preset=medium chromaoffset=0 b_qfactor=1.3"
ROWS = [  # what it is called, the extension, the codec and the encoder's options
    ("H.264, the default", "mp4", "h264", ""),
    ("H.264, `--crf 17`: version 1.0's default", "mp4", "h264", "crf=17"),
    ("H.264, `--crf 23`", "mp4", "h264", "crf=23"),
    ("H.264, `--draft`", "mp4", "h264", "preset=ultrafast trellis=0"),
    ("x264's own defaults: `medium`, CRF 23", "mp4", "h264", f"{X264_OWN} crf=23"),
    ("x264's `medium` at CRF 18", "mp4", "h264", f"{X264_OWN} crf=18"),
    ("HEVC", "mp4", "hevc", ""),
    ("AV1", "mp4", "av1", ""),
    ("VP9", "webm", "vp9", ""),
]
METRICS = ("[0]settb=1/30,setpts=N,split[a][b];[1]settb=1/30,setpts=N,split[c][d];"
           "[a][c]psnr;[b][d]ssim")


def measure(ready, output, codec, options):
    settings = [word for option in options.split() for word in ("--encoder-option", option)]
    run = json.loads(subprocess.check_output([ENCODER_RATE, ready, output, "--codec", codec,
                                              *settings]))
    log = subprocess.run(["ffmpeg", "-nostdin", "-i", output, "-i", ready, "-lavfi", METRICS,
                          "-f", "null", "-"], capture_output=True, text=True, check=True).stderr
    luma, blue, red = map(float, re.search(r"PSNR y:(\S+) u:(\S+) v:(\S+)", log).groups())
    return (run["bytes"] * 8 / 1e6, luma, (blue + red) / 2, float(re.search(r"All:(\S+)", log)[1]),
            1000 * run["cpu_seconds"] / run["frames"])


def main(folder):
    clips = [folder / f"{name}.mkv" for name in CLIPS]
    for clip in clips:
        if not clip.exists():
            subprocess.run([MOTES, "render", saved(clip.stem), *CLIPS[clip.stem], "-o", clip,
                            "--set",
                            "resolution=720p", "--codec", "h264", "--crf", "0", "--encoder-option",
                            "preset=ultrafast"], check=True)
    print("| setting | Mbit/s | luma PSNR | chroma PSNR | SSIM | CPU ms a frame |")
    print("| --- | --- | --- | --- | --- | --- |")
    for name, extension, codec, options in ROWS:
        figures = [measure(clip, folder / f"trial.{extension}", codec, options) for clip in clips]
        print("| {} | {:.1f} | {:.1f} | {:.1f} | {:.3f} | {:.0f} |".format(
            name, *map(mean, zip(*figures))), flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]).resolve())
