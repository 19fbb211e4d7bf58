"""Added and mixed particles put the right light in the right place."""
import numpy as np
import pytest
from PIL import Image

from lighting import CAMERA_DISTANCE, SIDE, centroid, light, linear, lone, passing, scene
from support import render

AREAS = {"disc": np.pi / 4, "square": 1}


@pytest.mark.parametrize("shape", AREAS)
@pytest.mark.parametrize("pixels", [0.5, 1, 2.2, 3.1, 3.6, 3.9, 4.5, 7, 30])
def test_a_drifting_particle_keeps_its_light_and_moves_smoothly(shape, pixels):
    frames = light(scene(lone(pixels, shape=shape, **passing(0.1, 0.07))), "0-14")
    assert frames.sum(axis=(1, 2)) == pytest.approx(AREAS[shape] * pixels ** 2, rel=0.02)
    path = np.array([centroid(frame) for frame in frames])
    assert np.abs(path - SIDE / 2 - np.outer(range(15), [0.1, 0.07])).max() < 0.06


@pytest.mark.parametrize("pixels", [4, 5.2, 6.5, 40])
def test_a_soft_disc_keeps_its_light_too(pixels):
    frames = light(scene(lone(pixels, softness=1, **passing(0.1, 0.07))), "0-14")
    assert frames.sum(axis=(1, 2)) == pytest.approx(np.pi / 16 * pixels ** 2, rel=0.02)


@pytest.mark.parametrize("shape", AREAS)
@pytest.mark.parametrize("pixels, right, down", [(2, 80, 0), (2, -50, 60), (9, 80, 0), (9, 30, -70),
                                                 (20, 3, 2)])
def test_a_streak_has_its_length_and_its_particles_light(shape, pixels, right, down):
    frame, = light(scene(lone(pixels, shape=shape, **passing(right, down)), shutter=180))
    assert frame.sum() == pytest.approx(AREAS[shape] * pixels ** 2, rel=0.02)
    streak = np.array([right, down]) / 2
    middle = centroid(frame)
    assert middle == pytest.approx(SIDE / 2 - streak / 2, abs=0.1)

    # A streak of length L adds L^2 / 12 to the variance along it.
    length = np.hypot(*streak)
    rows, columns = np.indices(frame.shape) + 0.5
    along = ((columns - middle[0]) * streak[0] + (rows - middle[1]) * streak[1]) / length
    own = pixels ** 2 / (16 if shape == "disc" else 12)
    variance = (frame * along ** 2).sum() / frame.sum()
    assert variance == pytest.approx(own + length ** 2 / 12, rel=0.03)


@pytest.mark.parametrize("shape", AREAS)
@pytest.mark.parametrize("pixels", [2, 9])
def test_a_streak_is_even_and_not_a_row_of_ghosts(shape, pixels):
    frame, = light(scene(lone(pixels, shape=shape, **passing(60, 0)), shutter=360))
    columns = frame.sum(axis=0)[12:56]
    assert columns == pytest.approx(AREAS[shape] * pixels ** 2 / 60, rel=0.03)


def test_a_moving_camera_streaks_a_still_particle():
    camera = {"target": {-1: [-15, 0, 0], 1: [15, 0, 0]}}
    frame, = light(scene(lone(2), shutter=180, camera=camera))
    assert np.count_nonzero(frame.sum(axis=0) > 0.05) == pytest.approx(SIDE / 4, abs=1)


@pytest.mark.parametrize("shape", AREAS)
@pytest.mark.parametrize("z", [0.6, -1.5])
def test_a_blur_circle_is_round_with_the_thin_lens_diameter(shape, z):
    aperture, depth = 0.5, CAMERA_DISTANCE - z
    layer = lone(1, shape=shape, position=[0, 0, z], intensity=100)
    frame, = light(scene(layer, camera={"aperture": aperture}))
    diameter = aperture * abs(z) / depth * SIDE
    rows, columns = np.nonzero(frame > frame.max() / 2)
    assert 2 * np.sqrt(len(rows) / np.pi) == pytest.approx(diameter, rel=0.03)
    assert np.hypot(rows - 63.5, columns - 63.5).max() < diameter / 2 + 1
    assert frame.sum() == pytest.approx(100 * AREAS[shape] * (CAMERA_DISTANCE / depth) ** 2,
                                        rel=0.02)


def test_ten_million_particles_on_one_pixel_are_white_and_counted():
    crowd = lone(1, count=10_000_000, shape="square", position=[0.5 / SIDE, -0.5 / SIDE, 0])
    frames = render(scene(crowd | {"intensity": {0: 1, 1: 1e-4}}, exposure={0: 0, 1: -12}), "0,30")
    assert np.argwhere(frames[0, ..., :3].any(axis=2)).tolist() == [[64, 64]]
    assert frames[0, 64, 64].tolist() == [255] * 4
    assert linear(frames[1, 64, 64, 1]) == pytest.approx(1e3 / 4096, rel=0.01)


def test_a_crowd_that_mixes_keeps_its_colour():
    # 4096 whole coverages are exactly 2^34, which a wrapping sum would take for nothing.
    crowd = lone(1, count=4096, shape="square", position=[0.5 / SIDE, -0.5 / SIDE, 0],
                 blend="mix", color="#e08020")
    assert render(scene(crowd))[0, 64, 64].tolist() == [224, 128, 32, 255]


def test_faint_particles_do_not_round_away():
    crowd = lone(1, count=400_000, shape="square", position=[0.5 / SIDE, -0.5 / SIDE, 0],
                 opacity=5e-8, intensity=20)
    assert light(scene(crowd))[0, 64, 64] == pytest.approx(0.4, rel=0.02)


def test_mixing_favours_the_nearer_particle():
    pair = lone(20, count=2, blend="mix", color={"each": ["red", "blue"]},
                position={"each": [[0, 0, 0.1], [0, 0, -0.1]]})
    red, _, blue = linear(render(scene(pair))[0, 64, 64, :3])
    assert red > 10 * blue > 0
    assert red + blue == pytest.approx(1, abs=0.01)


@pytest.mark.parametrize("keys", [{}, {"shape": "square"}, {"shape": "cube", "blend": "solid"}])
def test_one_particle_that_fills_the_frame_is_drawn_whole(keys):
    preset = scene(lone(3 * SIDE, color="#4080c0", **keys), resolution="640x360", samples=1)
    assert (render(preset)[0] == [64, 128, 192, 255]).all()


@pytest.fixture
def book(tmp_path):
    """A flipbook of red, lime, blue, and a fine checkerboard."""
    pixels = np.zeros((1024, 1024, 3), np.uint8)
    pixels[:512, :512, 0] = pixels[:512, 512:, 1] = pixels[512:, :512, 2] = 255
    pixels[512:, 512:] = (np.indices((512, 512)) // 8).sum(axis=0)[..., None] % 2 * 255
    Image.fromarray(pixels).save(tmp_path / "book.png")
    return {"picture": tmp_path / "book.png", "columns": 2, "rows": 2}


def test_a_flipbook_plays_once_in_a_life(book):
    frames = render(scene(lone(40, sprite=book, start=0, life=4)), "15,45,75")
    assert frames[:, 64, 64, :3].tolist() == [[255, 0, 0], [0, 255, 0], [0, 0, 255]]


@pytest.mark.parametrize("pixels", [2, 5, 8])
def test_a_small_sprite_does_not_shimmer(book, pixels):
    layer = lone(pixels, sprite=book, start=-1, life=1.2, **passing(0.23, 0.11))
    frames = light(scene(layer), "0-5")
    totals = frames.sum(axis=(1, 2))
    assert totals == pytest.approx(totals.mean(), rel=0.02)
    assert totals.mean() == pytest.approx(pixels ** 2 / 2, rel=0.02)
    assert frames.max() < 0.6


def test_spin_turns_a_shape_anticlockwise():
    frames = light(scene(lone(60, shape="square", aspect=10, angle=-90, spin=90)), "0,15")
    assert frames[0, 64, 90] == 1 and frames[0, 45, 82] == 0
    assert frames[1, 64, 90] == 0 and frames[1, 45, 82] == 1
    assert frames.sum(axis=(1, 2)) == pytest.approx(360, rel=0.02)


def test_a_narrow_frame_zooms_out_to_the_cameras_least_width():
    def place(resolution):
        dot = {"type": "emitter", "count": 1, "start": 0, "size": 0.1, "position": [0.5, 0]}
        return centroid(light(scene(dot, resolution=resolution, camera={"least_width": 1.5}))[0])
    assert place("30x60") == pytest.approx([15 + 30 / 3, 30], abs=0.05)
    assert place("120x60") == pytest.approx([60 + 30, 30], abs=0.05)
