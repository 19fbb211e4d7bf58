"""What compare measures, against NumPy and scikit-image, and what its thresholds let pass."""
import numpy as np
import pytest
from PIL import Image
from scipy.ndimage import gaussian_filter
from skimage.metrics import peak_signal_noise_ratio, structural_similarity

from comparing import compare, ffmpeg, noise, refusal, save, save_clip, statuses
from support import DATA, motes, needs_data


def measure(folder, a, b):
    return compare(save(folder / "a.png", a), save(folder / "b.png", b), status=1)["worst"]


def check_against_scikit_image(folder, a, b):
    found = measure(folder, a, b)
    errors = np.abs(a.astype(int) - b).max(axis=2)
    rows, columns = np.nonzero(errors)
    y, x = np.unravel_index(errors.argmax(), errors.shape)
    assert found["pixels_changed"] == len(rows)
    assert found["largest_error"] == errors.max()
    assert (found["worst_pixel"]["x"], found["worst_pixel"]["y"]) == (x, y)
    assert found["bounds"] == {"left": columns.min(), "top": rows.min(), "right": columns.max(),
                               "bottom": rows.max()}
    assert found["psnr"] == pytest.approx(peak_signal_noise_ratio(a, b), abs=1e-9)
    loss = 1 - structural_similarity(a, b, channel_axis=2)
    assert 1 - found["ssim"] == pytest.approx(loss, rel=1e-4)


def patched(picture):
    changed = picture.copy()
    changed[20:31, 9:14] //= 2
    return changed


def cornered(picture):
    changed = picture.copy()
    changed[0, -1, 0] ^= 64
    changed[-1, 0, -1] ^= 128
    return changed


CHANGES = {
    "blur": lambda picture: gaussian_filter(picture, (1, 1, 0)),
    "shift": lambda picture: np.roll(picture, 1, axis=1),
    "invert": lambda picture: 255 - picture,
    "low bit": lambda picture: picture ^ 1,
    "patch": patched,
    "corners": cornered,
}


@pytest.mark.parametrize("channels", [3, 4])
@pytest.mark.parametrize("change", CHANGES)
def test_figures_agree_with_scikit_image(tmp_path, change, channels):
    picture = gaussian_filter(noise(1, 61, 47, channels)[0], (0.7, 0.7, 0))
    check_against_scikit_image(tmp_path, picture, CHANGES[change](picture))


@pytest.mark.parametrize("shape", [(263, 255, 3), (9, 503, 4), (520, 254, 3)])
def test_figures_agree_across_the_strips_that_ssim_is_summed_in(tmp_path, shape):
    a, b = np.random.default_rng(1).integers(0, 256, (2, *shape), np.uint8)
    check_against_scikit_image(tmp_path, a, a // 2 + b // 2)


def test_ssim_keeps_its_precision_where_the_picture_is_bright_and_flat(tmp_path):
    picture = 255 - noise(1, 4000, 9)[0] % 2
    check_against_scikit_image(tmp_path, picture, np.roll(picture, 1, axis=0))


@needs_data
def test_figures_agree_on_a_photograph_and_its_jpeg(tmp_path):
    photo = Image.open(DATA / "photos" / "chelsea.png").convert("RGB")
    photo.save(tmp_path / "lossy.jpg", quality=40)
    lossy = Image.open(tmp_path / "lossy.jpg")
    check_against_scikit_image(tmp_path, np.asarray(photo), np.asarray(lossy))


def test_the_window_shrinks_in_a_tiny_picture(tmp_path):
    a, b = noise(2, 5, 5)
    expected = structural_similarity(a, b, channel_axis=2, win_size=5)
    assert measure(tmp_path, a, b)["ssim"] == pytest.approx(expected, abs=1e-6)
    grey = np.full((1, 1, 3), 100, np.uint8)
    assert measure(tmp_path, grey, grey // 2)["ssim"] == pytest.approx(0.8, abs=1e-3)


@pytest.mark.parametrize("channel", range(4))
def test_one_level_in_one_pixel_of_one_frame_is_located(tmp_path, channel):
    frames = noise(12, channels=4)
    a = save_clip(tmp_path / "a", frames)
    before = frames[7, 5, 19].tolist()
    frames[7, 5, 19, channel] += 1
    b = save_clip(tmp_path / "b", frames)

    result = compare(a, b, status=1)
    assert statuses(result) == {7: "different"}
    assert result["first"] == result["worst"]
    assert result["first"]["worst_pixel"] == {"x": 19, "y": 5, "bits": 8, "a": before,
                                              "b": frames[7, 5, 19].tolist()}
    printed = motes("compare", a, b, status=1).stdout
    for words in "1 of 12", "frame 7: 1 pixel changed", "error 1 at x 19, y 5", "PSNR", "SSIM":
        assert words in printed


@pytest.mark.parametrize("threads", [1, 7])
def test_first_and_worst(tmp_path, threads):
    frames = noise(30)
    a = save_clip(tmp_path / "a", frames)
    frames[2] += 2
    frames[4, 0, 0] += 5
    frames[20:22, 3, 3] += 40
    b = save_clip(tmp_path / "b", frames)

    result = compare(a, b, "--threads", threads, status=1)
    assert (result["first"]["frame"], result["worst"]["frame"]) == (2, 2)
    result = compare(a, b, "--threads", threads, "--tolerance", 2, status=1)
    assert (result["first"]["frame"], result["worst"]["frame"]) == (4, 20)
    assert list(statuses(result).items()) == [(2, "tolerated"), (4, "different"),
                                              (20, "different"), (21, "different")]
    assert "Pixels differ: frames 4,20-21." in result["findings"]


def test_transparent_is_not_opaque_black(tmp_path):
    clear = np.zeros((8, 8, 4), np.uint8)
    found = measure(tmp_path, clear, clear[..., :3])
    assert (found["largest_error"], found["pixels_changed"]) == (255, 64)
    for flags in ["--tolerance", 254], ["--min-psnr", 10], ["--min-ssim", 0.8]:
        compare(tmp_path / "a.png", tmp_path / "b.png", *flags, status=1)


def test_sixteen_bit_pictures_are_compared_in_full(tmp_path):
    def save_deep(name, pixels):
        ffmpeg("-f", "rawvideo", "-pix_fmt", "rgb48be", "-s", "32x24", "-i", "-", tmp_path / name,
               input=pixels.astype(">u2").tobytes())
        return tmp_path / name

    shallow = noise(1)[0]
    deep = shallow.astype(int) * 257
    a = save_deep("a.png", deep)
    before = deep[3, 4].tolist()
    deep[3, 4, 1] += 1
    b = save_deep("b.png", deep)

    found = compare(a, b, status=1)["worst"]
    assert found["worst_pixel"] == {"x": 4, "y": 3, "bits": 16, "a": before + [65535],
                                    "b": deep[3, 4].tolist() + [65535]}
    assert found["psnr"] == pytest.approx(10 * np.log10(65535.0 ** 2 * deep.size))
    compare(a, b, "--tolerance", 1, status=0)
    compare(save(tmp_path / "shallow.png", shallow), b, status=0)


@pytest.fixture(scope="module")
def pair(tmp_path_factory):
    """1000 pixels: 20 off by 2 levels and 7 by 9. PSNR is 50.02 dB and SSIM above 0.999."""
    folder = tmp_path_factory.mktemp("pair")
    a = noise(1, 40, 25)[0]
    b = a.copy()
    b[5, :20] += 2
    b[12, 10:17] += 9
    return save(folder / "a.png", a), save(folder / "b.png", b)


@pytest.mark.parametrize("flags, status", [
    ("", 1), ("--tolerance 8", 1), ("--tolerance 9", 0),
    ("--max-pixels 26", 1), ("--max-pixels 27", 0),
    ("--tolerance 2 --max-pixels 6", 1), ("--tolerance 2 --max-pixels 7", 0),
    ("--tolerance 2 --max-pixels 0.69%", 1), ("--tolerance 2 --max-pixels 0.7%", 0),
    ("--min-psnr 50.1", 1), ("--min-psnr 50", 0), ("--min-ssim 1", 1), ("--min-ssim 0.999", 0),
    ("--min-psnr 50 --min-ssim 1", 1), ("--min-psnr 50 --tolerance 0", 1),
    ("--min-psnr 51 --tolerance 9", 1), ("--min-psnr 50 --min-ssim 0.9 --max-pixels 3%", 0),
])
def test_thresholds(pair, flags, status):
    result = compare(*pair, *flags.split(), status=status)
    assert statuses(result) == {0: "different" if status else "tolerated"}


@pytest.mark.parametrize("flag, value", [
    ("--tolerance", "256"), ("--tolerance", "-1"), ("--tolerance", "0.5"), ("--max-pixels", "0.5"),
    ("--max-pixels", "101%"), ("--max-pixels", "%"), ("--min-ssim", "99"), ("--min-psnr", "nan"),
])
def test_bad_thresholds_are_refused(pair, flag, value):
    assert flag in refusal(*pair, flag, value)
