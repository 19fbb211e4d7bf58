"""Who may ask a preview for what, and how it starts and stops."""
import json
import re
import signal
import socket
import subprocess
from pathlib import Path

import pytest
from PIL import Image

from previewing import PATIENCE, Preview
from running import write_preset
from support import MOTES, motes


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    """The preset's folder, the working one, and a third whose name starts like the first's."""
    root = tmp_path_factory.mktemp("root")
    for name in "scenes", "work", "scenes-private":
        (root / name / "inner").mkdir(parents=True)
        Image.new("RGB", (4, 4), "red").save(root / name / "inner" / "1.png")
    (root / "work" / "door").symlink_to(root / "scenes-private")
    (root / "work" / "links").mkdir()
    (root / "work" / "links" / "1.png").symlink_to(root / "scenes-private/inner/1.png")
    return root


@pytest.fixture(scope="module")
def preview(root):
    """No page moves its playhead, so it draws nothing."""
    preset = {"resolution": "16x16", "background": {"image": "${image}"}, "audio": "${track}",
              "vars": {"image": "inner/1.png", "glob": "inner", "font": "Inter", "up": "",
                       "stills": "inner/%d.png", "track": "../scenes-private/a.wav"},
              "layers": [{"type": "morph", "pictures": [
                  {"glob": "${glob}"}, {"text": "a", "font": "${font}"}, "${up}inner/1.png",
                  {"video": "${stills}", "fps": 1}]}]}
    (root / "scenes" / "scene.json").write_text(json.dumps(preset))
    subprocess.run(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", "sine=d=0.1",
                    root / "scenes-private" / "a.wav"], check=True)
    with Preview(MOTES, "../scenes/scene.json", cwd=root / "work") as preview:
        assert preview.report()["mistake"] is None
        yield preview


def test_it_listens_on_loopback_with_a_long_token(preview):
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/[0-9a-f]{32}/", preview.url)
    sockets = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()]
    assert [row[1] for row in sockets if row[1].endswith(f":{preview.port:04X}") and
            row[3] == "0A"] == [f"0100007F:{preview.port:04X}"]


@pytest.mark.parametrize("route", ["", "main.js", "report?tab=1&after=0", "frame", "choice"])
def test_every_route_needs_the_token(preview, route):
    almost = preview.prefix[:-2] + "x/"
    for prefix in "/", almost, preview.prefix[:9] + "/", "/" + preview.prefix:
        for method in "GET", "POST":
            status, text = preview.request(method, prefix + route)
            assert status == 403 and preview.prefix[1:-1].encode() not in text


def test_the_hosts_name_is_checked_but_not_its_port(preview):
    def status(host):
        return preview.request("GET", preview.prefix, headers={"Host": host})[0]
    assert set(map(status, ["localhost", "LocalHost:1", "127.0.0.1:9", "[::1]:9"])) == {200}
    assert {status(host) for host in ("a.test", "localhost.a.test", "127.0.0.1.a.test:80", "",
                                      "a.test:localhost", "localhost:80@a.test")} == {403}


def test_no_route_names_a_file(preview, root):
    for route in "../scenes/scene.json", "inner/1.png", "%2e%2e/scenes/scene.json", root, "page.js":
        assert preview.request("GET", f"{preview.prefix}{route}")[0] == 404


def test_bad_requests_change_nothing(preview):
    def choice(body, group="variables", name="font"):
        return preview.ask("choice", body, group=group, name=name)[0]
    assert [choice(b"\xff"), choice(b"a\0b"), choice(b"x", "sets"), choice(b"x", "solo"),
            choice(b"4:3", "frame", "shape")] == [400] * 5
    assert [choice(b"x", name="other"), choice(b"true", "hidden", "layers.9")] == [404] * 2
    assert preview.request("POST", preview.prefix, headers={"Content-Length": "16385"})[0] == 413
    assert preview.request("PUT", preview.prefix)[0] == 405
    assert preview.ask("choice", group="variables", name="font")[0] == 404  # as GET
    for number in "-1", "1e9", "9" * 30, "":
        assert preview.ask("frame", look="x", number=number)[0] == 400
    assert preview.ask("frame", look="x", number=0) == (204, b"")
    with pytest.raises(ConnectionError):
        choice(iter([b"x" * 9000] * 2))  # in chunks, so with no length to go by
    assert not any(preview.report()["choices"].values())


@pytest.mark.parametrize("name, value, allowed", [
    ("image", "inner/1.png", True), ("image", "{root}/scenes/inner/1.png", True),
    ("image", "builtin:logo", True), ("glob", "inn*/*.png", True), ("stills", "inner/%d.png", True),
    ("image", "../scenes-private/inner/1.png", False), ("image", "door/inner/1.png", False),
    ("image", "{root}/scenes-private/absent.png", False), ("image", "links/1.png", False),
    ("image", "absent/../../scenes-private/inner/1.png", False),
    ("up", "../scenes-private/", False),
    ("glob", "d*/inner/*.png", False), ("glob", "links", False), ("glob", "..", False),
    ("stills", "links/%d.png", False), ("font", "../a.ttf", False), ("track", "door/a.wav", False),
])
def test_a_field_names_only_files_in_the_two_folders(preview, root, name, value, allowed):
    mistake = preview.choose("variables", name, value.format(root=root))["mistake"]
    assert preview.choose("variables", name, None)["mistake"] is None
    assert mistake is None if allowed else "leads outside" in mistake["message"]


def test_stalled_clients_hold_up_nobody(preview):
    stalled = [socket.create_connection(("127.0.0.1", preview.port)) for _ in range(150)]
    stalled[-1].sendall(f"GET {preview.prefix} HTTP/1.1\r\nHo".encode())
    assert preview.ask("")[0] == 200
    for connection in stalled:
        connection.close()


@pytest.mark.slow
def test_a_request_that_trickles_in_is_cut_off(preview):
    with socket.create_connection(("127.0.0.1", preview.port), timeout=1) as connection:
        connection.sendall(b"GET / HTTP/1.1\r\nSlow: ")
        with pytest.raises(ConnectionError):
            for _ in range(PATIENCE):
                connection.sendall(b"x")
                try:
                    assert connection.recv(1) == b""
                except TimeoutError:
                    pass


def test_faults_that_no_save_could_mend_end_it(preview, tmp_path):
    scene = write_preset(tmp_path)
    for arguments, words in [([scene, "--port", preview.port], f"port {preview.port} is in use"),
                             ([tmp_path / "absent.yaml"], "No such file"),
                             ([scene, "--var", "tnit=red"], 'did you mean "tint"'),
                             ([scene, "--set", "fps=x"], "--set fps")]:
        result = motes("preview", *arguments, status=2)
        assert words in result.stderr and result.stdout == ""


def test_ctrl_c_ends_it_and_frees_the_port(tmp_path):
    scene = write_preset(tmp_path)
    with Preview(MOTES, scene, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) \
            as first, socket.create_connection(("127.0.0.1", first.port)) as waiting:
        waiting.sendall(f"GET {first.prefix}report?tab=1&after={first.report()['serial']} "
                        "HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        first.process.send_signal(signal.SIGINT)
        assert first.process.wait(PATIENCE) == -signal.SIGINT
    with Preview(MOTES, scene, "--port", first.port) as second:
        assert second.port == first.port and second.prefix != first.prefix
