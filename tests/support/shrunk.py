"""Usage: shrunk.py MOTES ARGUMENT...

Stands in for motes in the manual's commands, and makes each a few tiny frames.
"""
import os
import re
import subprocess
import sys


def takes_a_preset(program, words):
    if words[0] != "compare":
        return words[0] in ("render", "batch", "sheet", "submit")
    listed = subprocess.check_output([program, "presets"], text=True).splitlines()
    built_in = {line.split()[0] for line in listed}
    return any(word.endswith((".yaml", ".yml")) or word in built_in for word in words[1:3])


def shrink(words):
    settings = ["--set", "resolution=64x36"]
    if "scene.yaml" in words:
        pass  # light enough to keep all its frames, which pages go on to compare
    elif "--frames" in words:
        # Its last frame is enough to show that the list fits the clip.
        at = words.index("--frames") + 1
        words[at] = re.findall(r"(?<![x\d])\d+", words[at])[-1]
    else:
        settings += ["--set", "fps=1/2"]
    end = words.index("--") if "--" in words else len(words)
    return words[:end] + settings + words[end:]


def main(program, *arguments):
    words = list(arguments)
    if words[:1] == ["preview"]:  # which would run for ever
        with subprocess.Popen([program, *words], stdout=subprocess.PIPE) as preview:
            address = preview.stdout.readline()
            preview.kill()
        sys.exit(not address.startswith(b"http://"))
    # The checksum scenes are small already, and must stay as they are.
    if words and takes_a_preset(program, words) and not any("tests/" in word for word in words):
        words = shrink(words)
    os.execv(program, [program, *words])


if __name__ == "__main__":
    main(*sys.argv[1:])
