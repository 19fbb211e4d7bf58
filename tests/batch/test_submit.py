"""motes submit: its scripts, a real Slurm cluster, and the GNU parallel line in its place."""
import json
import os
import re
import shutil
import subprocess
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from cluster import running_cluster, wait_until
from running import rewritten, stamps
from support import MOTES, ROOT, motes, read_png

SCENE = {"resolution": "64x36", "fps": "30000/1001", "duration": 0.73, "vars": {"tint": "orange"},
         "layers": [{"type": "emitter", "count": 300, "life": 1, "prewarm": True, "size": 0.05,
                     "velocity": ["-1..1", "-0.5..0.5", 0], "color": "${tint}"}]}
FRAMES = 22
AWKWARD = "it's $(touch made) `touch made` \"a\" \\ * ; \r\n#SBATCH --hold\n#PBS -h\n é"


@pytest.fixture(autouse=True)
def scene(tmp_path, monkeypatch):
    folder = tmp_path / "a folder's $name"
    folder.mkdir()
    monkeypatch.chdir(folder)
    Path("scene.yaml").write_text(json.dumps(SCENE))


def assert_same_frames(folder, single, count):
    names = sorted(path.name for path in Path(folder).glob("*.png"))
    assert names == [f"{n:04}.png" for n in range(count)]
    for name in names:
        assert (Path(folder) / name).read_bytes() == (Path(single) / name).read_bytes()
    assert read_png(Path(folder) / names[-1])[..., :3].any()


def assert_whole_video(path):
    """Every frame is there, at its own time, and is more like itself than any other."""
    probe = json.loads(subprocess.check_output(
        ["ffprobe", "-v", "error", "-of", "json", "-show_entries", "frame=pts:stream=time_base",
         "-select_streams", "v", path]))
    tick = Fraction(probe["streams"][0]["time_base"])
    assert [frame["pts"] * tick for frame in probe["frames"]] == [
        n / Fraction(SCENE["fps"]) for n in range(FRAMES)]

    decoded, rendered = (np.frombuffer(raw, np.uint8).reshape(FRAMES, -1).astype(int) for raw in (
        subprocess.check_output(["ffmpeg", "-v", "error", "-i", path, "-f", "rawvideo",
                                 "-pix_fmt", "rgba", "-"]),
        motes("render", "scene.yaml", "-o", "-", text=False).stdout))
    assert [abs(rendered - frame).sum(axis=1).argmin() for frame in decoded] == list(range(FRAMES))


def dry_run(*arguments, **options):
    printed = motes("submit", *arguments, "--dry-run", text=False, **options).stdout.decode()
    return ["#!" + script for script in re.split(r"^#!", printed, flags=re.M)[1:]]


def run_script(script, task=""):
    subprocess.run(["sh"], input=script.encode(), cwd="/", check=True,
                   env=os.environ | {"SLURM_ARRAY_TASK_ID": str(task)})


def test_the_scripts_keep_arguments_as_text_and_make_the_video():
    output = f"-{AWKWARD}.mp4"
    array, join = dry_run("render", "scene.yaml", f"--output={output}", "--tasks", 2)
    assert os.listdir() == ["scene.yaml"]
    for script in array, join:
        assert "\r\n" not in script and "\n#PBS" not in script and "\n#SBATCH --hold" not in script
    assert "#SBATCH --array=1-2\n" in array

    for task in 1, 2:
        run_script(array, task)
    run_script(join)
    assert {name for name in os.listdir() if name[0] != "."} == {"scene.yaml", output}
    assert_whole_video(f"./{output}")


def run_all(scripts):
    array, join = scripts
    for task in 1, 2:
        run_script(array, task)
    run_script(join)


def test_a_finished_job_sent_again_has_nothing_to_do():
    scripts = dry_run("render", "scene.yaml", "-o", "film.mp4", "--tasks", 2)
    for task in 1, 2:
        run_script(scripts[0], task)
    segment = Path("film.mp4.segment-2-of-2")
    saved = segment.read_bytes()
    run_script(scripts[1])
    before = stamps(Path())
    run_all(dry_run("render", "scene.yaml", "-o", "film.mp4", "--tasks", 2, "--device", 63))
    assert rewritten(Path(), before) == []

    segment.write_bytes(saved)  # as if the join had been killed while it cleaned
    run_script(scripts[1])
    assert stamps(Path()) == before

    os.truncate("film.mp4", 900)
    assert "no segments" in motes("join", "film.mp4", status=2).stderr
    run_all(scripts)
    assert_whole_video("film.mp4")


def test_a_joined_video_stands_in_only_for_its_own_segments():
    def render(tint):
        return motes("render", "scene.yaml", "--var", f"tint={tint}", "-o", "film.mp4",
                     "--shard", "1/1", "--resume").stderr

    render("red")
    motes("join", "film.mp4", "--clean")
    red = Path("film.mp4").read_bytes()
    assert "kept" not in render("blue") and "kept" not in render("red")
    motes("join", "film.mp4", "--clean")
    assert Path("film.mp4").read_bytes() == red


@pytest.mark.parametrize("reply, options, warned, cluster", [
    ("41;gpu", "--join-option=--partition=cpu -- --clusters=gpu", False, ["--clusters=gpu"]),
    ("3 jobs ahead\n41;b", "-- -Ma,b", False, ["--clusters=b"]),
    ("41", "--join-option=--partition=cpu", False, []),
    ("41", "--join-option=-Mcpu", True, []),
])
def test_the_join_goes_to_the_arrays_cluster(reply, options, warned, cluster):
    Path("sbatch").write_text(f'#!/bin/sh\ncat >script\necho "$@" >>calls\necho "{reply}"\n')
    Path("sbatch").chmod(0o755)
    result = motes("submit", "render", "scene.yaml", "-o", "x.mp4", "--tasks", 2, *options.split(),
                   env=os.environ | {"PATH": f"{Path.cwd()}:{os.environ['PATH']}"})
    assert result.stdout == "array 41\njoin 41\n" and ("Warning" in result.stderr) == warned
    join = Path("calls").read_text().splitlines()[1].split()
    assert join[join.index("--dependency=afterok:41") + 2:] == cluster


def test_a_sequence_needs_no_join_and_gets_no_idle_tasks():
    array, = dry_run("render", "scene.yaml", "--frames", "3-5", "-o", "out/", "--resume",
                     "--tasks", 8, "--max-running", 2)
    assert "#SBATCH --array=1-3%2\n" in array
    assert array.endswith('--frames 3-5 -o out/ --resume --shard "$SLURM_ARRAY_TASK_ID/3"\n')


@pytest.mark.parametrize("arguments, message", [
    ("sheet scene.yaml -o x.png --tasks 2", "render or batch"),
    ("render scene.yaml -o x.mp4", "--tasks"),
    ("render scene.yaml -o x.mp4 --tasks 0", "--tasks"),
    ("render scene.yaml -o x.mp4 --tasks 2 --shard 1/2", "--shard"),
    ("render scene.yaml -o x.mp4 --tasks 2 --gpus=1", "--gpus"),
    ("render scene.yaml -o x.mp4 --tasks 2 -- --array=1-9", "--max-running"),
    ("render scene.yaml -o x.gif --tasks 2", "x.gif"),
    ("render scene.yaml -o - --tasks 2", "standard output"),
    ("render - -o x.mp4 --tasks 2", "standard input"),
    ("render missing.yaml -o x.mp4 --tasks 2", "missing.yaml"),
    ("render morph --var source=missing.png -o x.mp4 --tasks 2", "missing.png"),
    ("batch scene.yaml --rows missing.csv -o ${row}.mp4 --tasks 2", "missing.csv"),
])
def test_a_job_that_would_fail_is_refused_before_it_is_sent(arguments, message):
    result = motes("submit", "--dry-run", *arguments.split(), status=2, input=json.dumps(SCENE))
    assert message in result.stderr and not result.stdout


def test_without_slurm_the_error_says_so():
    result = motes("submit", "render", "scene.yaml", "-o", "x.mp4", "--tasks", 2, status=2,
                   env=os.environ | {"PATH": os.getcwd()})
    assert "sbatch" in result.stderr and "--dry-run" in result.stderr


@pytest.mark.skipif(not shutil.which("parallel"), reason="GNU parallel is not installed")
def test_the_documented_parallel_line():
    page = (ROOT / "docs" / "servers.md").read_text()
    commands, = re.findall(r"```sh norun\n(parallel .*?)```", page, re.S)
    Path("bin").mkdir()
    Path("bin/motes").symlink_to(MOTES)
    subprocess.run(["bash", "-ec", commands.replace("--require-gpu", "")], check=True,
                   env=os.environ | {"PATH": f"{Path.cwd()}/bin:{os.environ['PATH']}"})
    assert_whole_video("film.mp4")


@pytest.fixture(scope="module")
def cluster():
    with running_cluster() as running:
        yield running


def submit(cluster, *arguments, status=0):
    result = motes("submit", *arguments, env=cluster.environment, status=status)
    return dict(line.split() for line in result.stdout.splitlines())


@pytest.mark.slow
def test_an_array_makes_the_frames_and_the_video_of_a_single_run(cluster):
    jobs = submit(cluster, "render", "scene.yaml", "-o", f"{AWKWARD}/", "-o", "film.mp4",
                  "--tasks", 3, "--join-option=--comment=light", "--", "--comment=heavy")
    for job, comment in ("array", "heavy"), ("join", "light"):
        assert f"Comment={comment}" in cluster.run("scontrol", "show", "job", jobs[job])
    assert cluster.finish(jobs["array"]) == ["COMPLETED"] * 3
    assert cluster.finish(jobs["join"]) == ["COMPLETED"]
    motes("render", "scene.yaml", "-o", "single/")
    assert_same_frames(AWKWARD, "single", FRAMES)
    assert_whole_video("film.mp4")


@pytest.mark.slow
def test_an_array_shares_a_batch(cluster):
    tints = ["red", "lime", "blue"]
    Path("rows.csv").write_text("\n".join(["tint", *tints]))
    jobs = submit(cluster, "batch", "scene.yaml", "--rows", "rows.csv", "-o", "${tint}/",
                  "--tasks", 2)
    assert list(jobs) == ["array"]
    assert cluster.finish(jobs["array"]) == ["COMPLETED"] * 2
    for tint in tints:
        motes("render", "scene.yaml", "--var", f"tint={tint}", "-o", "single/")
        assert_same_frames(tint, "single", FRAMES)


@pytest.mark.slow
def test_a_requeued_task_resumes(cluster):
    scene = ["scene.yaml", "--set", "fps=30", "--set", "duration=20"]
    job = submit(cluster, "render", *scene, "-o", "out/", "--tasks", 1)["array"]
    wait_until(Path("out/0100.png").exists, "some frames")
    before = Path("out/0000.png").stat()
    cluster.run("scontrol", "requeue", job)
    assert cluster.finish(job) == ["COMPLETED"]
    assert "Restarts=1" in cluster.run("scontrol", "show", "job", job)
    assert Path("out/0000.png").stat().st_mtime_ns == before.st_mtime_ns
    motes("render", *scene, "-o", "single/")
    assert_same_frames("out", "single", 600)


@pytest.mark.slow
def test_a_failed_task_cancels_the_join(cluster):
    jobs = submit(cluster, "render", "scene.yaml", "-o", "film.mp4", "--device", "63", "--tasks", 1)
    assert cluster.finish(jobs["array"]) == ["FAILED"]
    assert cluster.finish(jobs["join"]) == ["CANCELLED"]
    assert not Path("film.mp4").exists()


@pytest.mark.slow
def test_what_sbatch_refuses_is_passed_on(cluster):
    job = ["render", "scene.yaml", "-o", "film.mp4", "--tasks", 1]
    result = motes("submit", *job, "--", "--partition=absent", env=cluster.environment, status=2)
    assert "absent" in result.stderr and not result.stdout

    result = motes("submit", *job, "--join-option=--partition=absent", "--", "--hold",
                   env=cluster.environment, status=2)
    assert f"{result.stdout.strip()} is queued" in result.stderr and "motes join" in result.stderr
