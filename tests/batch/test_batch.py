"""A render for each row of a CSV file."""
import json
import os

import pytest
from PIL import Image

from running import contents, measures_memory, rewritten, stamps, write_preset
from support import motes, read_png

ROWS = "id,tint\na,red\nb,lime\nc,blue\n"


@pytest.fixture
def work(tmp_path):
    write_preset(tmp_path)
    (tmp_path / "rows.csv").write_text(ROWS)
    return tmp_path


def batch(work, *arguments, rows="rows.csv", **options):
    return motes("batch", "scene.yaml", "--rows", rows, *arguments, cwd=work, **options)


def read_log(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def test_a_row_is_that_row_rendered_alone(work):
    result = batch(work, "-o", "out/${id}.mp4", "-o", "out/${row}/", "--var", "seed=${row}")
    assert result.stderr.count("Device: ") == 1 and "Rendered 3 rows" in result.stderr
    for row, (name, tint) in enumerate([("a", "red"), ("b", "lime"), ("c", "blue")], 1):
        motes("render", "scene.yaml", "--var", f"tint={tint}", "--var", f"seed={row}",
              "-o", f"alone/{name}.mp4", "-o", f"alone/{row:04}/", cwd=work)
    made = contents(work / "out")
    assert made == contents(work / "alone") and len(set(made.values())) == 3 * 13


def test_a_spreadsheets_file_gives_the_same_result(work):
    batch(work, "-o", "plain/${id}.sums")
    saved = '\ufeff ID ;"Main Colour";Notes\r\n;;\r\na;red;"x;\r\ny"\r\nb;lime;\r\nc;blue;\r\n\r\n'
    batch(work, "-o", "saved/${id}.sums", "--var", "tint=${main_colour}", rows="-", input=saved)
    assert contents(work / "saved") == contents(work / "plain")


def test_values_stay_text(work):
    names = ["${tint}", "$(touch x)", "-rf", "50%d", "a: [b", "12:30", "Zoë 李", "'"]
    (work / "rows.csv").write_text("id,TINT\n" + "".join(f"{name},red\n" for name in names))
    batch(work, "-o", "out/${id}.sums", "--frames", 0, "--log", "log.jsonl")
    assert set(contents(work / "out")) == {f"{name}.sums" for name in names}
    assert {line["outputs"][0] for line in read_log(work / "log.jsonl")} == {
        f"out/{name}.sums" for name in names}


@pytest.mark.parametrize("template, values, name", [
    ("${id}####.png", ["C#", "##", "50%d", "%04d"], "{}0000.png"),
    ("##${id}.png", ["#1", "a"], "00{}.png"),
    ("%d${id}.png", ["a", "#"], "0{}.png"),
    ("${id}d.png", ["50%", "%04", "a##"], "{}d.png"),
    ("#${id}.png", ["#", "a"], "#{}.png"),
    ("%${id}.png", ["d", "04d"], "%{}.png"),
])
def test_a_value_is_never_part_of_a_pattern(work, template, values, name):
    (work / "rows.csv").write_text("id,tint\n" + "".join(f"{value},red\n" for value in values))
    batch(work, "-o", f"o/{template}", "--frames", 0)
    assert set(contents(work / "o")) == {name.format(value) for value in values}


@pytest.mark.parametrize("arguments, folder", [
    ([], "table"), (["--var", "photo=${photo}"], "table"), (["--var", "photo=./${photo}"], ".")])
def test_a_path_starts_where_its_first_character_was_written(work, arguments, folder):
    (work / "table").mkdir()
    (work / "table/rows.csv").write_text("photo\nback.png\n")
    Image.new("RGB", (8, 8), (10, 20, 30)).save(work / folder / "back.png")
    write_preset(work, background={"image": "${photo}"})
    batch(work, "-o", "${row}.png", "--frames", 0, *arguments, rows="table/rows.csv")
    assert read_png(work / "0001.png").min(axis=(0, 1)).tolist() == [10, 20, 30, 255]


@pytest.mark.parametrize("rows, arguments, message", [
    (ROWS + "d,rde\n", "-o out/${id}.mp4", "rows.csv:5: scene.yaml:"),
    (ROWS + "d,rde\n", "-o out/${id}.mp4 --shard 4/4", "rows.csv:5: "),
    (ROWS + "a,red\n", "-o out/${id}.mp4 --shard 1/4", "rows.csv:5: out/a.mp4 collides"),
    (ROWS + "a,red\n", "-o out/${id}/ --shard 4/4", "rows.csv:5: out/a/ collides"),
    (ROWS + ",red\n", "-o out/${id}.mp4 --shard 1/4", "is empty"),
    (ROWS, "-o out/${id}/ --stats-json out/c/0005.png --shard 1/3", "written twice"),
    (ROWS + "d\n", "-o out/${id}.mp4", 'rows.csv:5: this row ends before its "tint" column'),
    (ROWS + "a,red\n", "-o out/${id}.mp4", "rows.csv:5: out/a.mp4 collides with the output of "
     "line 2"),
    (ROWS, "-o out/x.mp4", "rows.csv:3: out/x.mp4 collides"),
    (ROWS, "-o out/${id}/../%d.png", "collides"),
    ("id,tint\n1,red\n11,red\n", "-o out/${id}%d.png", "collides"),
    (ROWS + "../d,red\n", "-o out/${id}.mp4", "another folder"),
    (ROWS + "/d,red\n", "-o ${id}.mp4", "another folder"),
    (ROWS + "..,red\n", "-o out/${id}/", "another folder"),
    (ROWS + ".,red\n", "-o out/${id}${id}/", "another folder"),
    (ROWS + ",red\n", "-o out/${id}.mp4", "is empty"),
    (ROWS + '"d\ne",red\n', "-o out/${id}.mp4", "line break"),
    (ROWS + "d" * 300 + ",red\n", "-o out/${id}.mp4", "at most 255 bytes"),
    ("id,tint\nd##,red\n", "-o out/${id}.png", "one file can't hold 12 frames"),
    (ROWS, "-o -", "standard output"),
    (ROWS, "-o out/${name}.mp4", 'no column "name"; the header, which is line 1, has "id", "tint"'),
    (ROWS, "-o out/${id}.mp4 --var tint=${colour}", 'no column "colour"'),
    (ROWS, "-o out/${id}.mp4 --var tint=red", "no column reaches the preset"),
    ("id,colour\na,red\n", "-o out/${id}.mp4", "no column reaches the preset"),
    (ROWS, "-o out/${id}.mp4 --log rows.csv", "would overwrite the input rows.csv"),
    (ROWS, "-o out/${id}.mp4 --log scene.yaml", "would overwrite the input scene.yaml"),
    (ROWS, "-o out/${id}.mp4 --log out/b.mp4", "written twice"),
    ("photo\nmissing.png\n", "-o out/${row}.mp4 --set background.image=${photo}", "missing.png"),
    ("id,tint\n", "-o out/${id}.mp4", "no rows"),
])
def test_a_bad_row_is_found_before_anything_is_written(work, rows, arguments, message):
    (work / "rows.csv").write_text(rows)
    before = contents(work)
    result = batch(work, *arguments.split(), status=2)
    assert message in result.stderr and "Device" not in result.stderr
    assert contents(work) == before and not (work / "out").exists()


def test_a_misspelt_column_is_pointed_out(work):
    (work / "rows.csv").write_text("seed,tints\n1,red\n")
    assert 'no column fills ${tint}; is the column "tints"' in batch(work, "-o", "x.sums").stderr


def test_several_bad_rows_are_listed_together(work):
    (work / "rows.csv").write_text("id,tint\na,rde\nb,lime\nc,bleu\n")
    lines = batch(work, "-o", "${id}.mp4", status=2).stderr.splitlines()
    assert [line[:11] for line in lines] == ["rows.csv:2:", "rows.csv:4:", "2 of 3 rows"]


@pytest.mark.parametrize("shard", ["1/1", "1/2", "2/2"])
def test_one_row_may_not_overwrite_anothers_input(work, shard):
    for name in ("a", "b"):
        Image.new("RGB", (8, 8)).save(work / f"{name}.png")
    (work / "rows.csv").write_text("id,photo\nb,a.png\nc,b.png\n")
    result = batch(work, "-o", "${id}.png", "--frames", 0, "--set", "background.image=${photo}",
                   "--shard", shard, status=2)
    assert "rows.csv:2: b.png would overwrite the input" in result.stderr


def test_a_row_that_fails_later_stops_no_other_and_resumes(work):
    (work / "out").mkdir()
    (work / "out/b").write_text("in the way")
    arguments = ("-o", "out/${id}/x.mp4", "--log", "logs/x.jsonl")
    result = batch(work, *arguments, status=1)
    assert "rows.csv:3: " in result.stderr and "1 of 3 rows failed" in result.stderr
    assert set(contents(work / "out")) == {"a/x.mp4", "b", "c/x.mp4"}
    log = sorted(read_log(work / "logs/x.jsonl"), key=lambda line: line["row"])
    assert [(line["row"], line["line"], line["status"], line["frames"]) for line in log] == [
        (1, 2, "done", 12), (2, 3, "failed", 12), (3, 4, "done", 12)]
    assert "out/b" in log[1]["error"] and "error" not in log[0]

    (work / "out/b").unlink()
    before = stamps(work / "out")
    batch(work, *arguments, "--resume")
    assert rewritten(work / "out", before) == ["b/x.mp4"]
    assert {line["row"]: line["status"] for line in read_log(work / "logs/x.jsonl")[3:]} == {
        1: "skipped", 2: "done", 3: "skipped"}


def test_resuming_renders_rows_that_were_edited_added_or_cut_off(work):
    batch(work, "-o", "out/${id}.mp4")
    (work / "rows.csv").write_text("id,tint\nnew,red\na,red\nb,teal\nc,blue\n")
    os.truncate(work / "out/c.mp4", 500)
    before = stamps(work / "out")
    batch(work, "-o", "out/${id}.mp4", "--resume")
    assert rewritten(work / "out", before) == ["b.mp4", "c.mp4", "new.mp4"]
    assert "kept 4" in batch(work, "-o", "out/${id}.mp4", "--resume", "--device", 63).stderr


def test_shards_divide_the_rows(work):
    for shard, names in [("1/2", {"0001.gif", "0002.gif"}), ("2/2", {"0003.gif"}), ("4/4", set())]:
        out = work / shard.replace("/", "-")
        batch(work, "-o", out / "${row}.gif", "--shard", shard)
        assert set(contents(out)) == names


def test_a_shard_loads_only_its_own_rows(work):
    (work / "rows.csv").write_text(ROWS + "d,rde\n")
    for _ in "first", "over its own output":
        batch(work, "-o", "out/${id}.sums", "--shard", "1/4")
    assert set(contents(work / "out")) == {"a.sums"}


def test_shards_see_a_clash_behind_a_linked_folder(work):
    (work / "real").mkdir()
    (work / "out").symlink_to("real")
    (work / "rows.csv").write_text(ROWS + "a,teal\n")
    assert "collides" in batch(work, "-o", "out/${id}.mp4", "--shard", "1/4", status=2).stderr


@measures_memory
def test_padded_rows_take_little_more_memory_than_their_file(work):
    def peak(padding):
        header = "id,tint" + "".join(f",Column{n}" for n in range(padding))
        rows = [f"{n},red" + "," * padding for n in range(300)]
        (work / "rows.csv").write_text("\n".join([header, *rows]))
        result = batch(work, "-o", "${id}.mp4", "--shard", "301/301", "--stats-json", "-")
        return json.loads(result.stdout)["peak_memory_bytes"]

    assert peak(16382) < peak(0) + 5 * 300 * 16384


@pytest.mark.slow
@measures_memory
def test_memory_is_flat_in_rows(work):
    def peak(count):
        (work / "rows.csv").write_text("seed\n" + "".join(f"{n}\n" for n in range(count)))
        result = batch(work, "-o", "out/${row}.mp4", "--frames", "0-2", "--stats-json", "-",
                       "--set", "resolution=256x144", "--threads", 2)
        assert len(contents(work / "out")) == count
        return json.loads(result.stdout)["peak_memory_bytes"]

    peak(1)
    few = peak(30)
    assert peak(300) < few + 12e6
