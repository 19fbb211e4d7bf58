"""What the host paints for llvmpipe is what a GPU's shaders draw; see gles/draw/marks.h."""
import pytest

from support import render

SPRAY = {"type": "emitter", "count": 300, "start": 0, "life": 9, "speed": "0..0.6", "spread": 180,
         "size": {"range": "0.002..0.2", "bias": 6}, "color": "red..cyan", "opacity": "0.1..1"}
WALL = {"type": "emitter", "count": 1, "start": 0, "life": 9, "size": 0.4, "blend": "solid"}
# It leaves every block that it was in, and in the end the frame.
TRAVELLER = {"type": "emitter", "count": 1, "start": 0, "life": 9, "size": 0.1,
             "position": [-0.7, -0.4], "velocity": [0.6, 0.3]}
CROWD = SPRAY | {"count": 5000, "speed": 0, "size": 0.05, "opacity": 1}
CARD = {"type": "morph", "source": "builtin:scene-1", "scale": 0.8, "hold": 0.5, "scatter": 3,
        "wind": [0.3, 0.2], "grid": 256}
STOPS = ["red", "blue", "white", "lime", "gray"]

SCENES = {
    "streaks": {"shutter": 200, "layers": [SPRAY, SPRAY | {"blend": "mix", "seed": 2}]},
    "a traveller": {"layers": [TRAVELLER]},
    "two travellers": {"layers": [TRAVELLER | {"blend": "mix"},
                                  TRAVELLER | {"position": [0.7, -0.4], "velocity": [-0.5, 0]}]},
    "a glowing traveller": {"bloom": 1, "layers": [TRAVELLER]},
    "a changing background": {"background": {"color": {0: "navy", 1: "navy", 2: "olive"}},
                              "layers": [TRAVELLER]},
    "trails behind a wall": {"layers": [WALL, SPRAY | {"trail": 0.5, "blend": "mix"}]},
    "a lens": {"camera": {"aperture": 0.05}, "layers": [SPRAY]},
    "sums that wrap": {"layers": [CROWD | {"blend": "mix", "start": 0.5},
                                  CROWD | {"intensity": 1e-4, "position": [0.3, 0]}]},
    "a veil": {"shutter": 180, "layers": [CARD]},
    "a narrow frame": {"resolution": "5x131", "shutter": 200, "layers": [SPRAY]},
    "a sliver": {"resolution": "3x70", "layers": [SPRAY]},
    **{f"{count} stops": {"background": {"gradient": STOPS[:count]}, "layers": [TRAVELLER]}
       for count in (3, 4, 5)},
}
QUICK = "streaks", "a traveller"


@pytest.mark.parametrize("name", [
    pytest.param(name, marks=() if name in QUICK else pytest.mark.slow) for name in SCENES])
def test_marks_give_a_gpus_pixels_on_any_number_of_threads(witness, monkeypatch, name):
    preset = {"resolution": "262x150", "fps": 1, "duration": 4, "samples": 1} | SCENES[name]
    painted = [render(preset, "0,3,1,2", "--device", "cpu", "--threads", threads)
               for threads in (2, 5)]
    assert ("mark_storage" in witness()) == (name != "a sliver")

    monkeypatch.setenv("MESA_EXTENSION_OVERRIDE", "-GL_OES_texture_buffer")
    drawn = render(preset, "0,3,1,2", "--device", "cpu")
    assert "mark_storage" not in witness()
    assert (drawn != drawn[0, 0, 0]).any()
    assert (painted[0] == drawn).all() and (painted[1] == drawn).all()


def test_long_specks_are_drawn_in_a_frame_too_narrow_for_marks(monkeypatch):
    layer = {"type": "emitter", "count": 40000, "start": 0, "life": 9, "size": 0.001,
             "position": [0, -0.5], "velocity": [0, "0..1"], "opacity": 0.02}
    preset = {"resolution": "3x600", "fps": 1, "duration": 2, "shutter": 360, "samples": 1,
              "layers": [layer]}
    painted = render(preset, "1", "--device", "cpu")
    monkeypatch.setenv("MESA_EXTENSION_OVERRIDE", "-GL_OES_texture_buffer")
    assert (render(preset, "1", "--device", "cpu") == painted).all()
    assert painted[0, :100, :, :3].any()
