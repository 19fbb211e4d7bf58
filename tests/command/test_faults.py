"""Each fault gets a clear error and the right status, and leaves older output as it was."""
import json
import os
import resource
import shutil
import signal
import subprocess

import pytest
from PIL import Image

from running import FRAME_BYTES, contents, obey_permissions, start, write_preset
from support import MOTES, ROOT, motes, read_png

OLDER = b"an older file"
SINGLE_FILES = ["x.mp4", "x.gif", "x.sums"]
ENDLESS = ("--set", "duration=9000")


@pytest.fixture
def work(tmp_path):
    """A preset, and older files in out/ for the outputs to replace."""
    write_preset(tmp_path)
    (tmp_path / "rows.csv").write_text("seed\n" + "".join(f"{n}\n" for n in range(8)))
    (tmp_path / "out").mkdir()
    for name in SINGLE_FILES + ["x.png", "x.csv", "x.ply"]:
        (tmp_path / "out" / name).write_bytes(OLDER)
    return tmp_path


def assert_untouched(work):
    assert len(os.listdir(work / "out")) == 6
    assert set(contents(work / "out").values()) == {OLDER}


def last_line(errors):
    return errors.splitlines()[-1]


WRITERS = ["render scene.yaml -o out/x.mp4", "render scene.yaml -o out/x.gif",
           "render scene.yaml -o out/x.sums", "render scene.yaml -o out/",
           "dump scene.yaml --time 0 -o out/x.csv", "dump scene.yaml --time 0 -o out/x.ply",
           "sheet scene.yaml -o out/x.png"]


@pytest.mark.parametrize("arguments", WRITERS)
def test_a_write_that_fails_part_way(work, arguments):
    motes(*arguments.replace("out/", "unlimited/").split(), cwd=work)  # fills the shader cache
    result = motes(*arguments.split(), status=4, cwd=work,
                   preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (60, 60)))
    assert "out/" in last_line(result.stderr) and "too large" in last_line(result.stderr)
    assert "100%" not in result.stderr or arguments.startswith("sheet")
    assert_untouched(work)


def test_a_full_disk_leaves_whole_frames_and_resumes(work):
    mount = "mount -t tmpfs -o size=32k tmpfs out"
    private = ["unshare", "--map-root-user", "--mount", "sh", "-c"]
    if subprocess.run([*private, mount], cwd=work, capture_output=True).returncode:
        pytest.skip("can't mount a small disk here")
    script = f"""{mount}; "$0" render scene.yaml -o out/; echo $?; cp -r out full
                 mount -o remount,size=1m out; "$0" render scene.yaml -o out/ --resume
                 cp -r out resumed"""
    result = subprocess.run([*private, script, MOTES], cwd=work, capture_output=True, text=True)
    assert result.stdout == "4\n" and "No space left on device" in result.stderr
    motes("render", "scene.yaml", "-o", "whole/", cwd=work)
    whole, full = contents(work / "whole"), contents(work / "full")
    assert full and full.items() < whole.items()
    assert contents(work / "resumed") == whole


@pytest.mark.parametrize("arguments", [WRITERS[0], WRITERS[3] + "new/", WRITERS[4], WRITERS[6]])
def test_an_unwritable_folder(work, arguments):
    (work / "out").chmod(0o555)
    if not subprocess.run(["test", "-w", work / "out"], preexec_fn=obey_permissions).returncode:
        pytest.skip("permissions don't bind this user")
    result = motes(*arguments.split(), status=4, cwd=work, preexec_fn=obey_permissions)
    assert "out" in last_line(result.stderr) and "Permission denied" in last_line(result.stderr)
    assert_untouched(work)


@pytest.mark.parametrize("arguments", [
    "render scene.yaml --set duration=9000 -o out/x.mp4 -o -",
    "dump scene.yaml --set layers.0.count=1e5 --time 0 -o -"])
def test_a_closed_pipe(work, arguments):
    job = start(*arguments.split(), cwd=work)
    assert len(job.stdout.read(FRAME_BYTES)) == FRAME_BYTES
    job.stdout.close()
    assert "Broken pipe" in last_line(job.stderr.read().decode())
    assert job.wait() == 4
    assert_untouched(work)


@pytest.mark.parametrize("arguments", ["--help", "devices", "render scene.yaml -o - --frames 0"])
def test_a_full_standard_output(work, arguments):
    with open("/dev/full", "wb") as full:
        result = subprocess.run([MOTES, *arguments.split()], stdout=full, stderr=subprocess.PIPE,
                                cwd=work, text=True)
    assert result.returncode == 4 and "standard output" in last_line(result.stderr)


def test_closed_streams_leave_files_alone(work):
    motes("render", "scene.yaml", "-o", "open.sums", cwd=work)
    subprocess.run(["sh", "-c", '"$0" render scene.yaml -o closed.sums <&- >&- 2>&-', MOTES],
                   cwd=work, check=True)
    assert (work / "closed.sums").read_text() == (work / "open.sums").read_text()


def start_endless(work, *outputs, **options):
    """A render that is known to be under way, since it has sent frames to a pipe."""
    job = start("render", "scene.yaml", *ENDLESS, "-o-", *(f"-o{name}" for name in outputs),
                cwd=work, **options)
    assert len(job.stdout.read(30 * FRAME_BYTES)) == 30 * FRAME_BYTES
    return job


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_a_signal_in_mid_render(work, number):
    def heed():
        if number != signal.SIGKILL:
            signal.signal(number, signal.SIG_DFL)

    job = start_endless(work, "frames/", *(f"out/{name}" for name in SINGLE_FILES), preexec_fn=heed)
    job.send_signal(number)
    errors = job.communicate()[1].decode()
    assert job.returncode == -number and "Rendered" not in errors
    frames = list((work / "frames").glob("[!.]*"))
    assert frames and all(read_png(frame).any() for frame in frames)
    if number == signal.SIGKILL:
        motes("render", "scene.yaml", "--frames", 0, "-o", "out/next.png", cwd=work)
        (work / "out/next.png").unlink()
    assert_untouched(work)


def test_a_signal_ends_a_render_whose_reader_is_stuck(work):
    job = start_endless(work, "out/x.mp4")
    job.terminate()
    assert job.wait(60) == -signal.SIGTERM
    job.communicate()
    assert (work / "out/x.mp4").read_bytes() == OLDER


def test_an_ignored_signal_stays_ignored(work):
    job = start_endless(work, preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN))
    job.send_signal(signal.SIGHUP)
    assert len(job.stdout.read(100 * FRAME_BYTES)) == 100 * FRAME_BYTES
    job.terminate()
    job.communicate()
    assert job.returncode == -signal.SIGTERM


def test_a_signal_stops_a_batch(work):
    (work / "rows.csv").write_text("seconds\n0.1\n9000\n9000\n")
    job = start("batch", "scene.yaml", "--rows", "rows.csv", "--set", "duration=${seconds}",
                "-o", "rows/${row}.mp4", "--log", "-", cwd=work)
    assert json.loads(job.stdout.readline())["status"] == "done"
    job.terminate()
    assert job.communicate()[0] == b"" and job.returncode == -signal.SIGTERM
    assert set(contents(work / "rows")) == {"0001.mp4"}


@pytest.mark.parametrize("arguments", ["devices", "render scene.yaml -o out/new/", WRITERS[4]])
def test_no_egl_driver(work, arguments):
    environment = {**os.environ, "__EGL_VENDOR_LIBRARY_FILENAMES": str(work / "none.json")}
    assert "EGL" in motes(*arguments.split(), status=3, cwd=work, env=environment).stderr
    assert_untouched(work)


@pytest.fixture(scope="module")
def failing_driver(tmp_path_factory):
    if not shutil.which("cc"):
        pytest.skip("no compiler")
    library = tmp_path_factory.mktemp("driver") / "failing.so"
    subprocess.run(["cc", "-D_GNU_SOURCE", "-shared", "-fPIC", "-o", library,
                    ROOT / "tests/faults/failing_driver.c", "-ldl"], check=True)

    def environment(fault, after):
        options = os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0"
        return {**os.environ, "LD_PRELOAD": str(library), "ASAN_OPTIONS": options,
                "FAULT": fault, "FAULT_AFTER": str(after)}
    return environment


@pytest.mark.parametrize("fault, after, message", [
    ("memory", 0, "memory"), ("memory", 6, "memory"), ("lost", 6, "lost"), ("wait", 6, "device"),
    ("map", 0, "device")])
def test_a_failing_device_never_gives_wrong_frames(work, failing_driver, fault, after, message):
    result = motes("render", "scene.yaml", "-o", "out/x.mp4", "-o", "frames/", status=3, cwd=work,
                   env=failing_driver(fault, after))
    assert message in last_line(result.stderr)
    assert_untouched(work)
    motes("render", "scene.yaml", "-o", "whole/", cwd=work)
    assert contents(work / "frames").items() < contents(work / "whole").items()


@pytest.mark.parametrize("fault", ["memory", "lost"])
def test_a_batch_outlives_a_bad_row_but_not_the_device(work, failing_driver, fault):
    result = motes("batch", "scene.yaml", "--rows", "rows.csv", "-o", "rows/${row}.sums",
                   "--threads", 2, "--log", "-", status=3, cwd=work, env=failing_driver(fault, 18))
    log = [json.loads(line) for line in result.stdout.splitlines()]
    done = {f"{line['row']:04}.sums" for line in log if line["status"] == "done"}
    assert set(contents(work / "rows")) == done
    if fault == "memory":
        assert (len(log), len(done)) == (8, 7)
    else:  # rows in hand at the third failure fail too
        assert len(done) <= 1 and 3 <= len(log) - len(done) <= 5


@pytest.mark.parametrize("arguments", [
    "render --frames 0 -o in/0003.png", "render -o in/", "render -o ./in/../in/####.png",
    "render -o missing/../in/", "render --frames 0 -o link.png", "render -o linked/",
    "render -o x.mp4 --stats-json scene.yaml", "sheet -o link.png", "dump --time 0 -o link.csv"])
def test_an_output_may_not_overwrite_an_input(tmp_path, arguments):
    (tmp_path / "in").mkdir()
    Image.new("RGB", (8, 8), "teal").save(tmp_path / "in/0003.png")
    write_preset(tmp_path, background={"image": "in/0003.png"})
    for link, target in [("link.png", "in/0003.png"), ("linked", "in"), ("link.csv", "scene.yaml")]:
        (tmp_path / link).symlink_to(target)
    before = contents(tmp_path)
    result = motes(*arguments.split(), "scene.yaml", status=2, cwd=tmp_path)
    assert "would overwrite the input" in result.stderr
    assert contents(tmp_path) == before
