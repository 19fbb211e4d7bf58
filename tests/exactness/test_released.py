"""Files that a released Motes wrote, under released/VERSION, still work as they did."""
import json
import shutil

import pytest

from running import stamps
from support import ROOT, motes

VERSIONS = sorted((ROOT / "tests" / "released").iterdir())


@pytest.fixture(params=VERSIONS, ids=lambda folder: folder.name)
def stored(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / "stored")


def test_the_preset_keeps_its_pixels_and_its_digests(stored):
    result = json.loads(motes("compare", "scene.yaml", "scene.sums", "--json", cwd=stored).stdout)
    assert result["counts"]["identical"] == 6
    assert result["changed"] == {"preset": False, "inputs": [], "renderer": False}


@pytest.mark.parametrize("output, kept", [(["frames/"], 6), (["clip.mp4", "--shard", "2/2"], 3)])
def test_finished_work_is_kept(stored, output, kept):
    before = stamps(stored)
    resume = ["render", "scene.yaml", "--resume", "-o", *output]
    assert f"kept {kept} " in motes(*resume, cwd=stored).stderr
    assert stamps(stored) == before
    assert "kept" not in motes(*resume, "--set", "seed=1", cwd=stored).stderr


def test_segments_join(stored):
    motes("join", "clip.mp4", cwd=stored)
    assert "6 of 6" in motes("compare", "clip.mp4", "frames", "--min-psnr", 18, cwd=stored).stdout
