"""How a morph fits its pictures, pairs their cells and keeps them in memory."""
import json

import numpy as np
import pytest
from PIL import Image
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from picturing import bounds, noise, shown, slideshow, visible
from running import measures_memory
from support import DATA, dump, motes, needs_data, read_png, render

PHOTOS = DATA / "photos"


def saved(path, pixels):
    Image.fromarray(np.asarray(pixels, np.uint8)).save(path)
    return path


def morph(source, target, width, height, **keys):
    """Frame 0 rests on the source, frame 2 is in mid-flight, and frame 4 rests on the target."""
    return {"resolution": f"{width}x{height}", "fps": 10, "duration": 0.5,
            "background": "transparent",
            "layers": [{"type": "morph", "source": source, "target": target, "hold": 0.1,
                        "scatter": 0.1, "gather": 0.1, **keys}]}


@needs_data
@pytest.mark.parametrize("name, other", [("astronaut.png", "rocket.jpg"),
                                         ("chelsea.png", "astronaut.png"),
                                         ("coffee.png", "chelsea.png")])
def test_a_photograph_is_exactly_the_first_and_last_frame(name, other):
    photo = read_png(PHOTOS / name)
    preset = slideshow([PHOTOS / name, PHOTOS / other, PHOTOS / name], *photo.shape[1::-1],
                       hold=0, scatter=0.25, gather=0.25)
    preset |= {"fps": 4, "duration": 1.25, "background": "black"}
    first, middle, between, last = render(preset, "0,1,2,4").astype(int)
    assert (first == photo).all() and (last == photo).all()
    assert abs(middle - photo).mean() > 5 and abs(middle - between).mean() > 5


def test_four_corners_are_upright_in_every_use(tmp_path):
    corners = np.uint8([[[255, 0, 0], [0, 255, 0]], [[0, 0, 255], [255, 255, 0]]])
    picture = saved(tmp_path / "a.png", corners.repeat(16, 0).repeat(16, 1))
    other = saved(tmp_path / "b.png", noise(9, 20))
    sprite = {"type": "emitter", "count": 1, "start": 0, "size": 1, "sprite": picture,
              "color": "white"}
    for frame in [render(morph(picture, other, 32, 32), "0")[0],
                  render(morph(other, picture, 32, 32), "4")[0],
                  render(morph(other, picture, 32, 32, match="transport"), "4")[0],
                  render({"resolution": "32x32", "layers": [sprite]}, "1")[0],
                  render({"resolution": "32x32", "layers": [sprite | {"start": 1}],
                          "background": {"image": picture}})[0]]:
        assert abs(frame[8::16, 8::16, :3] - corners.astype(int)).max() <= 2


def test_fit_and_scale(tmp_path):
    pixels = noise(20, 10)
    path = saved(tmp_path / "a.png", pixels)
    contained = shown([path], 20, 15)[0]
    assert bounds(contained) == (0, 2, 20, 12) and (contained[2:12, :, :3] == pixels).all()
    assert (shown([path], 8, 10, fit="cover")[0, ..., :3] == pixels[:, 6:14]).all()
    scaled = shown([path], 40, 40, scale=0.5)[0]
    assert bounds(scaled) == (10, 15, 30, 25) and (scaled[15:25, 10:30, :3] == pixels).all()
    assert bounds(shown([path], 40, 40, scale=0.5, fit="cover")[0]) == (10, 10, 30, 30)


def test_scaling_agrees_with_lanczos(tmp_path):
    images = [Image.fromarray(noise(*size) // 2 + 64) for size in [(7, 5), (333, 190), (48, 99)]]
    paths = [saved(tmp_path / f"{number}.png", image) for number, image in enumerate(images)]
    for image, frame in zip(images, shown(paths, 48, 32, fit="stretch")):
        assert abs(frame[..., :3] - np.asarray(image.resize((48, 32), Image.LANCZOS))).max() <= 1
        assert (frame[..., 3] == 255).all()


def test_scaling_leaves_no_fringe_or_halo(tmp_path):
    paths = []
    for side in 12, 300:
        pixels = np.full((side, side, 4), [0, 255, 0, 0])
        pixels[side // 3:-side // 3, side // 3:-side // 3] = [200, 30, 90, 255]
        paths.append(saved(tmp_path / f"{side}.png", pixels))
    for frame in shown(paths, 50, 50):
        assert abs(frame[frame[..., 3] > 0][:, :3] - [200, 30, 90]).max() <= 1
        assert not frame[:13, 25, 3].any() and (frame[20:30, 20:30, 3] == 255).all()


def test_the_grid_sets_the_number_of_particles(tmp_path):
    small, large = saved(tmp_path / "a.png", noise(6, 4)), saved(tmp_path / "b.png", noise(90, 60))
    for grid, columns, rows in ("output", 30, 20), ("source", 6, 4), (10, 15, 10):
        particles = dump(morph(small, large, 40, 20, grid=grid), 0)
        assert len(particles) == columns * rows
        assert np.allclose(np.unique(particles["y"]), (np.arange(rows) + 0.5) / rows - 0.5,
                           atol=1e-5)
        assert np.allclose(particles["size"], 1 / rows, atol=1e-5)


def test_a_grid_too_fine_is_refused(tmp_path):
    preset = morph(saved(tmp_path / "a.png", noise(40, 2)), "none", 8, 8, grid=16000)
    result = motes("check", "-", input=json.dumps(preset, default=str), status=2)
    assert "320000x16000 cells" in result.stderr


def test_transparent_cells_cost_no_particles(tmp_path):
    pixels = noise(16, 16, 4) * (noise(16, 16, 1, seed=1) > 200)
    path = saved(tmp_path / "a.png", pixels)
    for source, target, time in (path, "none", 0), ("none", path, 0.4), (path, path, 0.2):
        particles = dump(morph(source, target, 16, 16), time)
        assert len(particles) == np.count_nonzero(pixels[..., 3])


@pytest.mark.parametrize("match", ["grid", "transport"])
def test_every_rest_is_exact_between_unlike_pictures(tmp_path, match):
    wide, tall = noise(24, 7, 4), noise(9, 24, 4, seed=1) * (noise(9, 24, 1, seed=2) > 128)
    expected = np.zeros((6, 24, 24, 4), int)
    expected[0, 8:15] = expected[5, 8:15] = wide
    expected[1, :, 7:16] = tall
    expected[3] = noise(24, 24, 4, seed=3)
    paths = [saved(tmp_path / f"{number}.png", pixels)
             for number, pixels in enumerate([wide, tall, expected[2], expected[3]])]
    frames = render(slideshow([*paths, "none", paths[0]], 24, 24, match=match, scatter=0,
                              gather=0.08), "0-17")
    assert (visible(frames) == visible(expected).repeat(3, axis=0)).all()


def transport_points(particles, color_weight):
    """Position and OKLab, in order of id."""
    particles = np.sort(particles, order="id")
    cones = np.column_stack([particles[c] for c in "rgb"]) @ np.transpose([
        [0.4122214708, 0.5363325363, 0.0514459929], [0.2119034982, 0.6806995451, 0.1073969566],
        [0.0883024619, 0.2817188376, 0.6299787005]])
    lab = np.cbrt(cones) @ np.transpose([
        [0.2104542553, 0.7936177850, -0.0040720468], [1.9779984951, -2.4285922050, 0.4505937099],
        [0.0259040371, 0.7827717662, -0.8086757660]])
    return np.column_stack([particles["x"], particles["y"], lab * color_weight ** 0.5])


def assert_near_optimal(source, target, color_weight):
    preset = morph(source, target, 64, 64, fit="cover", match="transport",
                   color_weight=color_weight)
    start, end = (transport_points(dump(preset, time), color_weight) for time in (0, 0.4))
    assert len(np.unique(start, axis=0)) == len(np.unique(end, axis=0)) == len(start) > 1000
    # Centring changes no pairing's rank, and SciPy finishes much sooner.
    _, best = linear_sum_assignment(cdist(start - start.mean(0), end - end.mean(0), "sqeuclidean"))
    optimum = ((start - end[best]) ** 2).sum()
    assert ((start - end) ** 2).sum() < 1.1 * optimum
    in_reading_order = end[np.lexsort((end[:, 0], -end[:, 1]))]
    assert ((start - in_reading_order) ** 2).sum() > 1.1 * optimum


@needs_data
@pytest.mark.slow
def test_transport_between_photographs_is_near_the_optimum():
    assert_near_optimal(PHOTOS / "astronaut.png", PHOTOS / "coffee.png", 2)


def test_transport_between_shapes_is_near_the_optimum(tmp_path):
    y, x = np.mgrid[:64, :64] - 31.5
    paths = []
    for name, distance in ("ring", abs(np.hypot(x, y) - 24)), ("cross", np.minimum(x * x, y * y)):
        pixels = np.zeros((64 * 64, 4))
        pixels[np.argsort(distance, axis=None, kind="stable")[:1777]] = 255
        paths.append(saved(tmp_path / f"{name}.png", pixels.reshape(64, 64, 4)))
    assert_near_optimal(*paths, 1)


def test_color_weight_trades_distance_for_colour(tmp_path):
    halves = np.uint8([[[255, 0, 0], [0, 0, 255]]]).repeat(16, 0).repeat(8, 1)
    source, target = saved(tmp_path / "a.png", halves), saved(tmp_path / "b.png", halves[:, ::-1])
    for color_weight, kept in (0, slice(0, 2)), (20, slice(2, 5)):
        preset = morph(source, target, 16, 16, match="transport", color_weight=color_weight)
        start, end = (transport_points(dump(preset, time), 1) for time in (0, 0.4))
        assert np.allclose(start[:, kept], end[:, kept], atol=1e-4)
        assert not np.allclose(start, end, atol=0.1)


def test_a_seek_decodes_only_the_slides_near_it(tmp_path):
    good = saved(tmp_path / "a.jpg", noise(40, 40))
    (tmp_path / "cut.jpg").write_bytes(good.read_bytes()[:900])
    preset = slideshow([good, tmp_path / "cut.jpg", *[good] * 9, tmp_path / "cut.jpg"], 40, 40)
    assert (render(preset, "19")[0] == read_png(good)).all()
    preset["layers"][0]["pictures"][1] = tmp_path / "missing.jpg"
    motes("render", "-", "--frames", 19, "-o", "-", input=json.dumps(preset, default=str), status=2)


@pytest.mark.slow
@measures_memory
def test_200_slides_peak_at_the_memory_of_3(tmp_path):
    photo = Image.fromarray(noise(16, 12)).resize((1200, 900))
    data = saved(tmp_path / "a.jpg", photo).read_bytes()
    for number in range(200):
        (tmp_path / f"{number}.jpg").write_bytes(data)

    def peak(count):
        preset = slideshow([f"{number}.jpg" for number in range(count)], 160, 120)
        motes("render", "-", "--discard", "--stats-json", "stats.json", input=json.dumps(preset),
              cwd=tmp_path)
        return json.loads((tmp_path / "stats.json").read_text())["peak_memory_bytes"]

    peak(3)  # compiles the shaders, which takes more than either
    assert peak(200) < 1.2 * peak(3)
