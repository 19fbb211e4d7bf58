"""A driver that tells what it was asked; see faults/other_driver.c."""
import os
import shutil
import subprocess

import pytest

from support import ROOT


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    if not shutil.which("cc"):
        pytest.skip("no compiler")
    path = tmp_path_factory.mktemp("driver") / "other.so"
    subprocess.run(["cc", "-D_GNU_SOURCE", "-shared", "-fPIC", "-o", path,
                    ROOT / "tests/faults/other_driver.c", "-ldl"], check=True)
    return path


@pytest.fixture
def witness(library, tmp_path, monkeypatch):
    """Gives what the driver was asked since it was last called."""
    path = tmp_path / "witness"
    monkeypatch.setenv("LD_PRELOAD", str(library))
    monkeypatch.setenv("WITNESS", str(path))
    monkeypatch.setenv("ASAN_OPTIONS", os.getenv("ASAN_OPTIONS", "") + ":verify_asan_link_order=0")

    def take():
        text = path.read_text()
        path.unlink()
        return text
    return take
