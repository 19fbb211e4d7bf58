"""What the recipes promise of the built-in titles, logos and ash."""
import numpy as np
import pytest
from PIL import Image

from support import motes


def frames(name, numbers, *arguments):
    result = motes("render", name, "--set", "resolution=160x90", "--var", "grains=4", "--frames",
                   numbers, *arguments, "-o", "-", text=False)
    return np.frombuffer(result.stdout, np.uint8).reshape(-1, 90, 160, 4).astype(int)


@pytest.mark.parametrize("color", [(255, 255, 255), (0, 0, 0), (230, 60, 20)])
def test_any_logo_flies_as_light_and_rests_in_its_own_colour(tmp_path, color):
    Image.new("RGB", (64, 64), color).save(tmp_path / "logo.png")
    flying, rest = frames("logo-reveal", "45,149", "--var", f"image={tmp_path}/logo.png",
                          "--var", "tagline=North", "--set", "background=transparent")
    assert (flying[..., 2] * flying[..., 3] > 128 * 255).sum() > 100
    assert (rest[30:50, 70:90] == [*color, 255]).all() and not rest[:, :40, 3].any()
    assert rest[66:74, :, 3].max() > 100


def test_a_title_burns_in_holds_still_and_leaves_nothing():
    first, burning, held, later, leaving, last = frames("title", "0,48,104,124,150,218")
    assert (held == later).all() and (first == last).all()
    for frame, fiery in (burning, True), (held, False), (leaving, True):
        assert ((frame[..., 0] - frame[..., 2] > 80).sum() > 50) == fiery
        assert (frame[:, :80, :3].min(axis=2) > 240).any()


def test_a_portrait_is_exact_until_the_fire_reaches_it(tmp_path):
    noise = np.random.default_rng(1).integers(0, 200, (63, 63, 3), np.uint8)
    Image.fromarray(noise).save(tmp_path / "face.png")
    rest, burning = frames("dust", "0,60", "--var", f"image={tmp_path}/face.png",
                           "--set", "bloom=0")
    assert (burning[:, :64] == rest[:, :64]).all()
    assert (burning[16:40, 100:110, :3] != rest[16:40, 100:110, :3]).mean() > 0.9
