"""What lies beside a job's frames: its statistics, other outputs, and what older clips left."""
import pytest

from running import contents, write_preset
from support import motes


@pytest.fixture
def work(tmp_path):
    write_preset(tmp_path)
    (tmp_path / "rows.csv").write_text("id,seconds\na1,1\na11,1\n")
    (tmp_path / "folder").mkdir()
    return tmp_path


def render(work, *arguments, **options):
    return motes("render", "scene.yaml", "--device", "cpu", *arguments, cwd=work, **options).stderr


@pytest.mark.parametrize("arguments", [
    "-o s/ --stats-json s/0005.png", "-o s/ --stats-json folder/../s/0011.png --shard 1/2",
    "-o s/ --stats-json s", "-o x.mp4 --stats-json x.mp4/stats.json",
    "-o x.mp4 --shard 1/2 --stats-json x.mp4", "-o - --stats-json -",
    "-o s/%d.png -o s/%02d.png", "-o s/1%d.png -o s/%d.png"])
def test_two_writers_of_one_file_are_refused(work, arguments):
    assert "written twice" in render(work, *arguments.split(), status=2)
    assert not (work / "s").exists()


def test_names_that_only_look_alike_are_written(work):
    render(work, "-o", "s/", "-o", "s/%d.png", "--frames", "0-1", "--stats-json", "s/0005.png")
    assert len(contents(work / "s")) == 5


@pytest.mark.parametrize("command", [
    "render scene.yaml -o s/ --stats-json",
    "batch scene.yaml --rows rows.csv --set duration=${seconds} -o s/${id}/ --stats-json",
    "compare scene.yaml scene.yaml --junit", "compare scene.yaml scene.yaml --report"])
@pytest.mark.parametrize("name", ["folder", "x" * 300])
def test_a_side_file_that_cannot_be_written_stops_the_job_at_its_start(work, command, name):
    result = motes(*command.split(), name, cwd=work, status=4)
    assert f"can't write {name}" in result.stderr and not result.stdout
    assert not (work / "s").exists()


def test_a_sheet_that_cannot_be_written_is_not_drawn(work):
    errors = motes("sheet", "scene.yaml", "-o", "rows.csv/x.png", cwd=work, status=4).stderr
    assert "rows.csv" in errors and "Progress" not in errors


def test_frames_of_another_clip_are_named_and_stay(work):
    for frames in "0-5", "6", "7-11":
        assert "Warning" not in render(work, "-o", "s/", "--frames", frames)
    assert "Warning" not in render(work, "-o", "s/", "--shard", "2/2")
    assert "s/ keeps 9 frames of another clip: s/0000.png, s/0004.png to s/0011.png" in render(
        work, "-o", "s/", "--var", "tint=red", "--frames", "1-3")
    (work / "s/.motes-resume").unlink()
    assert "s/ keeps 6 frames of another clip: s/0006.png to s/0011.png" in render(
        work, "-o", "s/", "--set", "duration=0.5", "--quiet")
    assert len(contents(work / "s")) == 12


def test_a_batch_names_each_rows_leftovers_and_no_other_rows_frames(work):
    arguments = ["batch", "scene.yaml", "--rows", "rows.csv", "--set", "duration=${seconds}",
                 "-o", "s/${id}####.png", "--device", "cpu"]
    motes(*arguments, cwd=work)
    (work / "rows.csv").write_text("id,seconds\na1,1\na11,0.75\n")
    errors = motes(*arguments, cwd=work).stderr
    assert errors.count("Warning") == 1 and "s/a110009.png to s/a110011.png" in errors
