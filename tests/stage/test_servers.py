"""What servers have: a virtual machine's adapter, and a container's first process."""
import os
import shutil
import signal
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest

from running import wait_until, write_preset
from support import MOTES, ROOT, motes

CONTAINED = ["unshare", "--map-root-user", "--pid", "--fork", "--kill-child"]


@pytest.fixture(scope="module")
def virtual_machine(tmp_path_factory):
    if not shutil.which("cc"):
        pytest.skip("no compiler")
    library = tmp_path_factory.mktemp("driver") / "virtual.so"
    subprocess.run(["cc", "-D_GNU_SOURCE", "-shared", "-fPIC", "-o", library,
                    ROOT / "tests/faults/virtual_adapter.c", "-ldl"], check=True)
    options = os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0"
    return {**os.environ, "LD_PRELOAD": str(library), "ASAN_OPTIONS": options}


@pytest.mark.parametrize("gpu, arguments, status, message", [
    (False, "--require-gpu", 3, "--require-gpu forbids"),
    (False, "", 0, "rendering in software"),
    (True, "--require-gpu", 0, "Device: Real GPU"),
    (True, "", 0, "Device: Real GPU"),
    (True, "--require-gpu --device 0", 3, "--require-gpu forbids"),
    (True, "--device 0", 0, "Device: llvmpipe"),
])
def test_an_adapter_that_opens_as_software_is_no_gpu(virtual_machine, tmp_path, gpu, arguments,
                                                     status, message):
    environment = virtual_machine | ({"REAL_GPU": "Real GPU"} if gpu else {})
    result = motes("render", write_preset(tmp_path), "--discard", "--frames", 0, *arguments.split(),
                   status=status, env=environment)
    assert message in result.stderr


@pytest.mark.parametrize("state", ["reading", "rendering", "stalled"])
def test_term_ends_a_containers_first_process(tmp_path, state):
    if subprocess.run([*CONTAINED, "true"], capture_output=True).returncode:
        pytest.skip("no namespaces")
    os.mkfifo(tmp_path / "pipe.yaml")
    preset = tmp_path / "pipe.yaml" if state == "reading" else write_preset(tmp_path, duration=9000)
    output = "-" if state == "stalled" else f"{tmp_path}/out/"
    with subprocess.Popen([*CONTAINED, MOTES, "render", preset, "-o", output],
                          stdout=subprocess.PIPE) as container, ExitStack() as held:
        if state == "reading":
            held.enter_context(open(preset, "w"))
        elif state == "stalled":
            container.stdout.read(1)
        else:
            wait_until((tmp_path / "out/0001.png").exists, container)
        try:
            children = Path(f"/proc/{container.pid}/task/{container.pid}/children").read_text()
            os.kill(int(children), signal.SIGTERM)
            assert container.wait(60) == 143
        finally:
            container.kill()
