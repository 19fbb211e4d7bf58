"""Each way to get Motes gives a program that works away from the checkout."""
import io
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

import sounds
from filming import H264, film, numbered, numbers
from modelling import Gltf, ball
from previewing import Preview
from support import MOTES, ROOT, read_png

BUILD = Path(MOTES).parent
TITLE = {"resolution": "64x36", "fps": 5, "duration": 1,
         "layers": [{"type": "morph", "source": {"text": "Hi"}, "hold": 2}]}

pytestmark = pytest.mark.skipif(BUILD.resolve() != ROOT / "build",
                                reason="MOTES is not the checkout's ordinary build")


def needs(*programs):
    return pytest.mark.skipif(not all(map(shutil.which, programs)),
                              reason=f"needs {' and '.join(programs)}")


def run(*command, **options):
    # An outer make's settings and job server are not for the makes run here.
    environment = {name: value for name, value in os.environ.items()
                   if name not in ("MAKEFLAGS", "MFLAGS", "MAKELEVEL")}
    result = subprocess.run([str(word) for word in command], capture_output=True, text=True,
                            env=environment, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def make(*arguments):
    """Leaves the program alone, since other tests are running it."""
    run("make", "-C", ROOT, "--old-file=build/motes", "--old-file=build/libmotes.a",
        "--old-file=build/cli/main.o", *arguments)


def files(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file()}


def assert_renders(folder, *program):
    """Text needs the default font, and any frame needs the shaders."""
    (folder / "title.json").write_text(json.dumps(TITLE))
    run(*program, "render", "title.json", "-o", "title.mp4", cwd=folder)
    raw = subprocess.check_output(["ffmpeg", "-v", "error", "-i", folder / "title.mp4",
                                   "-f", "rawvideo", "-pix_fmt", "gray", "-"])
    frames = np.frombuffer(raw, np.uint8).reshape(5, 36, 64)
    assert 0.05 < (frames > 200).mean() < 0.9
    assert "fireworks" in run(*program, "presets", cwd=folder)


def render_job(folder, program, name, **keys):
    """Gives four frames of 64x16, as RGBA."""
    preset = {"version": 2, "resolution": "64x16", "fps": 4, "duration": 1} | keys
    (folder / f"{name}.json").write_text(json.dumps(preset))
    run(program, "render", f"{name}.json", "-o", f"{name}/", "-o", f"{name}.mp4", cwd=folder)
    return np.array([read_png(path) for path in sorted((folder / name).glob("*.png"))])


def assert_does_each_job(folder, program):
    """Footage, a model, music and the preview each need libraries that a title doesn't."""
    film(folder / "clip.mp4", numbered(8), H264, fps=8)
    frames = render_job(folder, program, "footage", background={"image": "clip.mp4"})
    assert numbers(frames) == [0, 2, 4, 6]

    Gltf(*ball(8)).save(folder / "ball.glb")
    frames = render_job(folder, program, "model", samples=1,
                        layers=[{"type": "morph", "source": "ball.glb", "scale": 0.75}])
    assert (frames[0, ..., 0] > 0).sum() == pytest.approx(np.pi * 6 ** 2, rel=0.3)

    sounds.save(folder / "tone.wav", sounds.place(sounds.tone(440, 0.5) / 2, [0.5], 1))
    run("ffmpeg", "-v", "error", "-i", "tone.wav", "tone.mp3", cwd=folder)
    frames = render_job(folder, program, "music", audio="tone.mp3",
                        background={"color": "= rgb(level)"})
    assert list(frames[:, 0, 0, 0] > 127) == [False, False, True, True]
    assert run("ffprobe", "-v", "error", "-show_entries", "stream=codec_name", "-of", "csv=p=0",
               folder / "music.mp4").split() == ["h264", "aac"]

    with Preview(program, "footage.json", cwd=folder) as preview:
        assert b"<script" in preview.ask("")[1]
        assert preview.frame(3) == (folder / "footage" / "0003.png").read_bytes()
        assert numbers(read_png(io.BytesIO(preview.frame(1, "draft")))[None]) == [2]


def test_install_and_uninstall(tmp_path):
    stage = tmp_path / "a stage"
    prefix = stage / "opt" / "m"
    (prefix / "bin").mkdir(parents=True)
    (prefix / "bin" / "other").touch()

    make("install", f"DESTDIR={stage}", "PREFIX=/opt/m")
    assert files(prefix) > {"share/man/man1/motes.1", "share/bash-completion/completions/motes",
                            "share/zsh/site-functions/_motes", "share/motes/preset.schema.json",
                            "share/doc/motes/docs/tutorial.md"}
    for path, arguments in [("man/man1/motes.1", "help --format man"),
                            ("bash-completion/completions/motes", "help --format bash"),
                            ("zsh/site-functions/_motes", "help --format zsh"),
                            ("motes/preset.schema.json", "presets --schema")]:
        assert (prefix / "share" / path).read_text() == run(MOTES, *arguments.split())
    assert_renders(tmp_path, prefix / "bin" / "motes")

    make("uninstall", f"DESTDIR={stage}", "PREFIX=/opt/m")
    assert files(stage) == {"opt/m/bin/other"}
    assert not list(stage.rglob("motes"))


@pytest.mark.slow
@needs("dpkg-shlibdeps", "apt-get")
def test_deb(tmp_path):
    make("deb", f"PACKAGE_FOLDER={tmp_path}")
    package, = tmp_path.glob("motes_*.deb")
    depends = run("dpkg-deb", "--field", package, "Depends")
    for name in "libavcodec", "libegl1", "libegl-mesa0", "fonts-inter", "libassimp", "libdraco":
        assert name in depends
    assert "\nInst motes " in run("apt-get", "install", "--simulate", "--reinstall", package)
    run("dpkg-deb", "--extract", package, tmp_path / "root")
    assert_renders(tmp_path, tmp_path / "root" / "usr" / "bin" / "motes")
    assert_does_each_job(tmp_path, tmp_path / "root" / "usr" / "bin" / "motes")


@pytest.mark.slow
@needs("dpkg-query", "unshare")
def test_tarball(tmp_path):
    make("tarball", f"PACKAGE_FOLDER={tmp_path}", "TARBALL_SUFFIX=.tar")
    archive, = tmp_path.glob("motes-*.tar")
    run("tar", "-xf", archive, "-C", tmp_path)
    home = archive.with_suffix("").rename(tmp_path / "moved away")
    (tmp_path / "link").symlink_to(home / "bin" / "motes")

    found = dict(re.findall(r"(\S+) => (.*) \(", run("ldd", home / "libexec" / "motes")))
    for name, path in found.items():
        assert (path.startswith(str(home)) or (home / "lib" / "spare" / name).exists()
                or re.match(r"lib(c|m|mvec|dl|rt|pthread|resolv)\.so", name)), name
    assert {"libassimp", "libdraco"} < {path.name.split(".")[0] for path in home.glob("lib/*")}
    assert not any(found[name].startswith(str(home)) for name in ("libEGL.so.1", "libc.so.6"))
    assert {"fonts-inter", "libyaml-0-2"} < files(home / "share" / "doc" / "licences")

    script = run(tmp_path / "link", "submit", "render", "fountain", "-o", "x/", "--tasks", 2,
                 "--dry-run", cwd=tmp_path)
    assert f"exec {tmp_path}/link render" in script
    assert_renders(tmp_path, tmp_path / "link")
    assert_does_each_job(tmp_path, tmp_path / "link")

    if subprocess.run(["unshare", "--map-root-user", "--mount", "true"]).returncode:
        pytest.skip("can't hide the host's fonts without a user namespace")
    hide_fonts = 'mount -t tmpfs none /usr/share/fonts && mount -t tmpfs none /etc/fonts && "$@"'
    assert_renders(tmp_path, "unshare", "--map-root-user", "--mount", "sh", "-c", hide_fonts, "-",
                   tmp_path / "link")


@pytest.mark.slow
@needs("git")
@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="not a git checkout")
def test_fresh_clone(tmp_path):
    clone = tmp_path / "a clone"
    run("git", "clone", "--quiet", ROOT.as_uri(), clone)
    run("make", "-C", clone, "CFLAGS=-O0")
    assert run("git", "-C", clone, "status", "--porcelain") == ""
    shutil.move(clone / "build" / "motes", tmp_path)
    shutil.rmtree(clone)
    assert_renders(tmp_path, tmp_path / "motes")
    assert_does_each_job(tmp_path, tmp_path / "motes")
