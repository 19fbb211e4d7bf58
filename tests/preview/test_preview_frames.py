"""What a preview draws, and when it draws again."""
import ctypes
import io
import json
import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from previewing import Preview, numbers_in, save
from running import measures_memory, write_preset
from support import MOTES, motes, read_png

SCENE = """\
resolution: 48x32
fps: 12
duration: 1
vars: {tint: white, "odd $name": 0.05}
layers:
  - &dots {type: emitter, count: 200, life: 1, start: -1..0, color: "${tint}",
           size: "${odd $name}", velocity: [-0.5..0.5, -0.5..0.5, 0]}
  - {<<: *dots, name: bloom, color: red}
"""


def rendered(folder, *arguments, frame=5):
    motes("render", *arguments, "--frames", frame, "-o", "still.png", cwd=folder)
    return (folder / "still.png").read_bytes()


def words_of(command):
    """As a shell splits it."""
    printed = subprocess.check_output(["bash", "-c", f"printf '%s\\0' {command}"])
    return [os.fsdecode(word) for word in printed.split(b"\0")[:-1]]


def rendered_as_told(preview, folder):
    words = words_of(preview.report()["clip"]["command"])
    assert words[:2] == ["motes", "render"] and words[-2] == "-o"
    return rendered(folder, *words[2:-2])


def pixels(file):
    return read_png(io.BytesIO(file)).astype(int)


@pytest.fixture
def scene(tmp_path):
    save(tmp_path / "scene.yaml", SCENE)
    return tmp_path / "scene.yaml"


def test_the_full_frame_is_the_file_that_render_writes(scene, tmp_path):
    with Preview(MOTES, scene, "--var", "tint=green", "--set", "seed=3") as preview:
        draft, full = preview.frame(5, "draft"), preview.frame(5)
        assert full == rendered(tmp_path, scene, "--var", "tint=green", "--set", "seed=3")
        assert pixels(full)[..., :3].mean() > 20
        assert 0 < abs(pixels(draft) - pixels(full)).mean() < 5
        assert preview.until(lambda report: report["draft"] == [[0, 11]])["full"] == [[5, 5]]


def test_a_save_redraws_and_a_mistake_keeps_the_last_frames(scene, tmp_path):
    with Preview(MOTES, "scene.yaml", cwd=tmp_path) as preview:
        preview.after(lambda: save(scene, SCENE.replace("red", "tan")))
        preview.after(lambda: scene.write_text(SCENE.replace("red", "blue")))
        good = preview.frame(5)
        assert good == rendered(tmp_path, scene)

        save(scene, SCENE.replace("duration", "duraton"))
        report = preview.until(lambda report: report["mistake"])
        mistake = report["mistake"]
        assert 'did you mean "duration"' in mistake["message"]
        assert mistake["line"] == 3 and mistake["lines"][3 - mistake["first"]] == "duraton: 1"
        look = report["clip"]["look"]
        assert preview.ask("frame", look=look, number=5, quality="full") == (200, good)

        scene.unlink()
        preview.until(lambda report: "No such file" in report["mistake"]["message"])
        save(scene, "# Only a comment is new.\n" + SCENE.replace("red", "blue"))
        mended = preview.until(lambda report: not report["mistake"])
        assert mended["clip"] == report["clip"] and mended["full"] == [[5, 5]]


def test_the_command_renders_what_the_switches_show(scene, tmp_path):
    name = "-it's a $(scene)\n\udcff.yaml"
    scene.rename(tmp_path / name)
    with Preview(MOTES, "--var", "tint=blue", "--", name, cwd=tmp_path) as preview:
        layers = preview.report()["clip"]["layers"]
        assert [layer["id"] for layer in layers] == ["layers.0", "bloom"]
        preview.choose("variables", "tint", "#00ff00")
        preview.choose("variables", "odd $name", "0.08")
        clip = preview.choose("frame", "shape", "9:16")["clip"]
        assert (clip["width"], clip["height"]) == (32, 56)
        assert pixels(preview.frame(5)).max(axis=(0, 1)).tolist() == [255, 255, 0, 255]

        preview.choose("hidden", "bloom", True)
        green = preview.frame(5)
        assert pixels(green).max(axis=(0, 1)).tolist() == [0, 255, 0, 255]
        assert green == rendered_as_told(preview, tmp_path)
        preview.choose("solo", "bloom", True)
        red = preview.frame(5)
        assert pixels(red).max(axis=(0, 1)).tolist() == [255, 0, 0, 255]
        assert red == rendered_as_told(preview, tmp_path)

        # Choices about what has since gone are passed over.
        preview.after(lambda: write_preset(tmp_path, name, vars={"seed": 0}))
        assert "odd" not in preview.report()["clip"]["command"]
        assert pixels(preview.frame(5))[..., 1].max() == 255


def test_a_variable_without_a_value_can_be_given_one_in_the_page(tmp_path):
    with Preview(MOTES, write_preset(tmp_path, vars={"seed": 0})) as preview:
        report = preview.report()
        assert report["clip"] is None and "${tint} has no value" in report["mistake"]["message"]
        assert {"name": "tint", "initial": None} in report["variables"]
        assert preview.choose("variables", "tint", "red")["clip"]["frames"] == 12


def test_a_save_abandons_a_frame_that_would_take_hours(scene, tmp_path):
    save(scene, SCENE.replace("count: 200", "count: 2e9") + "  - *dots\n" * 50)
    with Preview(MOTES, scene) as preview:
        preview.move(5)
        preview.until(lambda report: report["progress"] > 0)
        preview.after(lambda: save(scene, SCENE))
        assert preview.frame(5) == rendered(tmp_path, scene)


def test_the_cache_is_bounded_and_follows_the_playhead(tmp_path):
    with Preview(MOTES, write_preset(tmp_path, duration=1000), "--cache", 1) as preview:
        preview.move(7, tab=2)
        preview.until(lambda report: 90 in numbers_in(report["draft"]), tab=2)
        preview.move(11990)
        preview.until(lambda report: {11999, 0, 70} < set(numbers_in(report["draft"])))
        preview.move(5000)
        report = preview.until(lambda report: 5090 in numbers_in(report["draft"]))
        kept = numbers_in(report["draft"])
        assert len(kept) <= 1e6 / 8192 and 7 in kept and 70 not in kept


def test_the_sound_is_the_clips_own(tmp_path):
    def record(hertz):
        subprocess.run(["ffmpeg", "-v", "error", "-y", "-f", "lavfi", "-i", f"sine={hertz}:r=48000",
                        "-t", "4", "new.flac"], cwd=tmp_path, check=True)
        (tmp_path / "new.flac").rename(tmp_path / "a.flac")

    def heard(clip):
        pieces = [preview.ask("sound", id=clip["sound"], piece=n)[1] for n in (1, 0, 2)]
        return np.frombuffer(pieces[1] + pieces[0] + pieces[2], "<i2").reshape(-1, 2)

    def expected(hertz):
        time = np.arange(3 * 48000) / 48000
        return (4096 * np.sin(2 * np.pi * hertz * (time + 0.5)) * np.minimum(time, 1))[:, None]

    record(441)
    scene = write_preset(tmp_path, duration=3, audio={"file": "a.flac", "start": 0.5, "fade_in": 1})
    with Preview(MOTES, scene) as preview:
        clip = preview.report()["clip"]
        assert abs(heard(clip) - expected(441)).max() < 8
        assert preview.choose("variables", "seed", "2")["clip"]["sound"] == clip["sound"]
        record(303)
        new = preview.until(lambda report: report["clip"]["sound"] != clip["sound"])["clip"]
        assert abs(heard(new) - expected(303)).max() < 8


def picture_file(color):
    file = io.BytesIO()
    Image.new("RGB", (12, 8), color).save(file, "png")
    return file.getvalue()


def font_file(family):
    return subprocess.check_output(["fc-match", "-f", "%{file}", family], text=True)


@pytest.mark.slow
def test_every_kind_of_input_is_watched(tmp_path):
    (tmp_path / "photos").mkdir()
    for name in "photos/1.png", "linked.png":
        save(tmp_path / name, picture_file("red"))
    save(tmp_path / "a.svg", '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 12 8">'
         '<image href="linked.png" width="12" height="8"/></svg>')
    shutil.copy(font_file("DejaVu Sans"), tmp_path / "a.ttf")
    save(tmp_path / "scene.json", json.dumps({"resolution": "48x32", "fps": 8, "layers": [
        {"type": "morph", "match": "transport", "scale": 0.7, "hold": 0.1,
         "pictures": [{"glob": "photos/*.png"}, "late.png"]},
        {"type": "picture", "image": "a.svg", "scale": 0.2, "anchor": "left"},
        {"type": "picture", "text": "Rag", "font": "a.ttf", "scale": 0.5}]}))
    changes = [
        lambda: save(tmp_path / "late.png", picture_file("blue")),
        lambda: (tmp_path / "photos/1.png").write_bytes(picture_file("green")),
        lambda: save(tmp_path / "photos/0.png", picture_file("white")),
        lambda: save(tmp_path / "linked.png", picture_file("yellow")),
        lambda: shutil.copy(font_file("DejaVu Serif"), tmp_path / "a.ttf"),
        lambda: save(tmp_path / "a.ttf", Path(font_file("DejaVu Sans Mono")).read_bytes()),
        lambda: preview.choose("hidden", "layers.1", True),
        lambda: preview.choose("hidden", "layers.0", True),
    ]
    with Preview(MOTES, "scene.json", cwd=tmp_path) as preview:
        assert "late.png: No such file" in preview.report()["mistake"]["message"]
        seen = set()
        for change in changes:
            preview.after(change)
            seen.add(file := preview.frame(5))
            assert file == rendered_as_told(preview, tmp_path)
        assert len(seen) == len(changes)


@pytest.mark.slow
def test_paths_points_models_and_videos_are_watched(tmp_path):
    def draw(shape):
        save(tmp_path / "a.svg",
             f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 90 9">{shape}</svg>')

    def model(top):
        save(tmp_path / "a.obj", f"v -1 0 0\nv 1 0 0\nv {top} 1 0\nf 1 2 3\n")

    def film(color):
        subprocess.run(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", f"color={color}:16x16:d=1",
                        "new.mp4"], cwd=tmp_path, check=True)
        (tmp_path / "new.mp4").rename(tmp_path / "a.mp4")

    draw('<rect x="9" y="1" width="70" height="7" fill="white"/>')
    model(0)
    film("navy")
    save(tmp_path / "1.xyz", "0 0.4 0\n")
    dots = {"type": "emitter", "count": 300, "life": 1, "start": "-1..0", "size": 0.03}
    path = {"path": "a.svg", "size": 1.4, "colored": True, "trace": "${trace}"}
    save(tmp_path / "scene.json", json.dumps({
        "resolution": "48x32", "fps": 8, "duration": 1, "vars": {"trace": "outline", "seed": 1},
        "seed": "${seed}", "background": {"image": "a.mp4"}, "layers": [
            dots | {"birth": path}, dots | {"birth": {"model": "a.obj"}},
            {"type": "points", "file": "%d.xyz", "size": 0.1}]}))
    changes = [
        lambda: preview.choose("variables", "trace", "middle"),
        lambda: preview.choose("variables", "seed", "2"),  # the lines are those of the last time
        lambda: draw('<rect x="9" y="1" width="70" height="7" fill="red"/>'),
        lambda: draw('<rect x="9" y="1" width="30" height="7" fill="red"/>'),
        lambda: model(1),
        lambda: film("green"),
        lambda: save(tmp_path / "1.xyz", "0.5 0.4 0\n"),
        lambda: save(tmp_path / "2.xyz", "-0.5 0.4 0\n"),
    ]
    with Preview(MOTES, "scene.json", cwd=tmp_path) as preview:
        seen = {preview.frame(5)}
        for change in changes:
            preview.after(change)
            seen.add(file := preview.frame(5))
            assert file == rendered_as_told(preview, tmp_path)
        assert len(seen) == 1 + len(changes)


@pytest.mark.slow
@pytest.mark.parametrize("grains", [1, 4])
def test_a_morph_in_many_small_chunks_is_what_render_writes(tmp_path, grains):
    for color in "red", "green":
        save(tmp_path / f"{color}.png", picture_file(color))
    save(tmp_path / "scene.json", json.dumps({"resolution": "192x128", "fps": 8, "layers": [
        {"type": "morph", "hold": 0.1, "grains": grains, "pictures": ["red.png", "green.png"]}]}))
    with Preview(MOTES, "scene.json", cwd=tmp_path) as preview:
        file = preview.frame(5)
        assert file == rendered_as_told(preview, tmp_path)
        assert len(np.unique(pixels(file))) > 50


@pytest.mark.slow
def test_unchanged_files_are_not_opened_again(tmp_path):
    for color in "red", "green":
        save(tmp_path / f"{color}.png", picture_file(color))
    subprocess.run(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", "sine=d=4", "a.wav"],
                   cwd=tmp_path, check=True)
    preset = {"resolution": "48x32", "fps": 8, "audio": "a.wav", "duration": "audio",
              "layers": [{"type": "morph", "match": "transport", "scale": 0.7, "hold": 0.1,
                          "pictures": ["red.png", "green.png"]}]}
    save(tmp_path / "scene.json", json.dumps(preset))
    with Preview(MOTES, "scene.json", cwd=tmp_path) as preview:
        before = preview.frame(5)
        libc, opening = ctypes.CDLL(None), 0x20
        with open(libc.inotify_init1(os.O_NONBLOCK), "rb") as events:
            libc.inotify_add_watch(events.fileno(), bytes(tmp_path), opening)
            preview.after(lambda: save(tmp_path / "scene.json", json.dumps(preset | {"seed": 2})))
            after = preview.frame(5)
            opened = events.read()
        assert b"scene.json" in opened and b".png" not in opened and b".wav" not in opened
        assert before != after == rendered_as_told(preview, tmp_path)


@pytest.mark.slow
def test_it_draws_after_letting_go_of_many_formulas(scene):
    def with_terms(count):
        return SCENE.replace("${odd $name}", "= 0.05" + " + sin(index + age) / 1e3" * count)

    save(scene, with_terms(1))
    with Preview(MOTES, scene) as preview:
        first = preview.frame(5)
        preview.move(-1)  # so the others aren't compiled
        for count in [*range(2, 40), 1]:
            preview.after(lambda: save(scene, with_terms(count)))
        assert preview.frame(5) == first


@pytest.mark.slow
@measures_memory
def test_memory_is_flat_over_many_readings(tmp_path):
    with Preview(MOTES, write_preset(tmp_path, duration=0.2)) as preview:
        sizes = []
        for seed in range(1, 301):
            preview.choose("variables", "seed", str(seed))
            preview.frame(1, "draft")
            sizes.append(preview.resident_bytes())
    assert min(sizes[-50:]) - max(sizes[50:100]) < 2e6
