"""A bad preset gets one line that says where, what, and what would work."""
import os
import resource
import socket

import pytest

from support import motes


def emitter(keys):
    return "layers:\n  - {type: emitter, " + keys + "}\n"


def morph(keys):
    return "layers:\n  - {type: morph, " + keys + "}\n"


BLOCK = "layers:\n  - type: emitter\n    "
WORDS = "layers:\n  - type: picture\n    text: Hi\n    "

# The preset, the place, and words of the message.
FAULTS = [
    (BLOCK + "velocty: [0, 1]", "3:5",
     'unknown key "velocty" in an emitter; did you mean "velocity"?'),
    (BLOCK + "spred: 1", "3:5", 'did you mean "spread"?'),
    (BLOCK + "gravity: 1", "3:5", 'did you mean "acceleration"?'),
    (BLOCK + "rate: 1", "3:5", 'did you mean "count"? It is the births in a second, times'),
    (BLOCK + "startLifetime: 1", "3:5", 'did you mean "life"?'),
    (BLOCK + "birth: {text: HI}", "3:13", "picture: {text: ...}"),
    (WORDS + "shadow: true", "4:5", 'did you mean "drop_shadow"?'),
    (WORDS + "stroke: red", "4:5", 'did you mean "outline"?'),
    (WORDS + "anchor: left-bottom", "4:13", 'did you mean "bottom-left"?'),
    (WORDS + "transform: {rotation: 10}", "4:27", "write [0, 0, 10]"),
    (WORDS + "font_size: 48", "4:16", "a share of the frame's shorter side"),
    (WORDS + "outline: {width: 3}", "4:22", "a share of the frame's shorter side"),
    (morph("source: a.png, gravity: 1"), "2:34", 'did you mean "wind"?'),
    ("motion-blur: 1", "1:1", 'did you mean "shutter"?'),
    (BLOCK + "hold: 1", "3:5", "it belongs in a morph"),
    ("background: clip.mp4\n" + BLOCK + "count: 1", "1:13", "takes a file as {image: FILE}"),
    ("layers:\n  - type: morph\n    key: true", "3:5", "it belongs in a slide"),
    (BLOCK + "bloom: 1", "3:5", "it belongs at the top of a preset"),
    (BLOCK + "color: #00cc00", "3:5", "quote it"),
    (BLOCK + "color: {pick: [#00cc00, red]}\n    size: 1", "3:5", "quote it"),
    (morph("source: {text: ${name}}"), "2:35", "quote it"),
    (BLOCK + "size: 0,5", "3:11", "decimal comma"),
    (BLOCK + "velocity: [0,5, 1,5]", "3:16", "decimal comma"),
    (BLOCK + "velocity: [0,5, 1]", "3:16", "decimal comma"),
    (BLOCK + "velocity: [0,5,1,5]", "3:15", "decimal comma"),
    (emitter("size: 0,5"), "2:29", "decimal comma"),
    ("a: &x [*x]", "1:8", "inside its own anchor"),
    ("fps: 30\nfps: 60", "2:1", '"fps" is repeated; it is also on line 1'),
    ("# only\n# comments\n", "1:1", "the preset is empty"),
    ("layers:\n\t- type: emitter", "2:1", "not tabs"),
    ("fps:\u00a030\nseed: 1", "1:1", "no-break spaces"),
    ("```yaml\nfps: 30\n```", "1:1", "remove the ``` lines"),
    ("fps: 30\n---\nfps: 60", "3:1", "second YAML document"),
    ("fps: 30\n# caf\xe9 \n".encode("latin-1"), "2:7", "UTF-8"),
    ("version: 3\nfuture: 1", "1:10", "needs a newer Motes"),
    ("layers: {type: emitter}", "1:9", "expected a list"),
    ("layers: [{count: 1}]", "1:10", '"type: picture" or "type: points"'),
    ("background: purpel", "1:13", 'did you mean "purple"?'),
    ("bloom: {strenght: 1}", "1:9", 'did you mean "strength"?'),
    ("bloom: {radius: 1}", "1:8", 'needs "strength"'),
    ("duration: 0", "1:11", "above 0"),
    ("duration: audio", "1:11", "there is no track"),
    ("exposure: 0..1", "1:11", "can't be a range"),
    ("exposure: {1: 0, 1.0: 1}", "1:11", "two keyframes"),
    ("exposure: {0: 0, 1: 1, ease: inout}", "1:30", 'did you mean "in-out"?'),
    ("vars: {n: many}\nseed: ${n}", "2:7", 'seed (from "${n}"): "many" is not a number'),
    ("seed: ${n}", "1:7", "--var n=VALUE"),
    (BLOCK + "opacity: 0..2", "3:14", "from 0 to 1"),
    (BLOCK + "size: .nan", "3:11", "not a number"),
    (BLOCK + "life: [1, 2]", "3:11", "a range is a..b"),
    (BLOCK + "life: {0: 1, 1: 2}", "3:11", "can't have keyframes"),
    (BLOCK + "size_over_life: {0: 1, 2: 0}", "3:28", "from 0 to 1"),
    (BLOCK + "wind: [1, 0]", "3:5", 'no effect unless "drag" is given'),
    (BLOCK + "inherit_velocity: 1", "3:5", '"position" has keyframes'),
    (BLOCK + "shape: sprite", "2:5", 'needs "sprite"'),
    (emitter("blend: solid, trail: 1"), "2:35", '"blend" is "add", "mix" or "volume"'),
    (emitter("life: 1..3, every: 2"), "2:40", "less than the longest life, 3 s"),
    (emitter("name: a, children: [{name: a}]"), "2:48", "already names the layer at"),
    (emitter("children: [{start: 1}]"), "2:33", "it belongs in an emitter"),
    ("loop: true\nduration: 2\n" + emitter("life: 1..3"), "4:27", "longer than the loop"),
    ("loop: true\nduration: 2\n" + morph("source: a.png"), "4:5", "longer than the loop"),
    ("loop: true\nexposure: {0: 0, 6: 1}", "2:18", "outside the loop"),
    (morph("source: a.png, pull: 0.2"), "2:34", '"motion" is "classic"'),
    (morph("target: a.png"), "2:5", 'needs "source"'),
    (morph("pictures: [a.png, none, none]"), "2:43", "none can't follow none"),
    (morph("pictures: [a.png, {image: none, gather: 0}]"), "2:51", "the slide before"),
    (morph("pictures: [{glob: 'p/*.png'}]"), "2:37", 'no picture matches "p/*.png"'),
    (morph("pictures: ['*.png']"), "2:30", '{glob: "*.png"}'),
    (morph("source: 'builtin:nothing'"), "2:27", "no artwork"),
    (morph("source: missing.png"), "2:27", "missing.png"),
]


@pytest.mark.parametrize("text, place, words", FAULTS, ids=range(len(FAULTS)))
def test_fault_is_named_with_its_place(tmp_path, text, place, words):
    (tmp_path / "a.yaml").write_bytes(text if isinstance(text, bytes) else text.encode())
    result = motes("check", "a.yaml", status=2, cwd=tmp_path)
    assert result.stderr.startswith(f"a.yaml:{place}: ")
    assert words in result.stderr
    assert result.stderr.count("\n") == 1 and not result.stdout


@pytest.mark.parametrize("flag, value, words", [
    ("--set", "sparks.cuont=1", '--set sparks.cuont: unknown key "cuont" in an emitter; did you'),
    ("--set", "spraks.count=1", 'did you mean "sparks"?'),
    ("--set", "count=1", "as in layers.0.count"),
    ("--set", "layers.3.count=1", "list of 1"),
    ("--set", "sparks.count", "expected KEY=VALUE"),
    ("--set", "sparks.count=", "empty"),
    ("--set", "sparks.drag=null", "no such key"),
    ("--var", "tnit=red", 'did you mean "tint"?'),
])
def test_fault_in_a_flag_is_named(flag, value, words):
    preset = emitter("name: sparks, color: '${tint}'") + "vars: {tint: red}"
    assert words in motes("check", "-", flag, value, input=preset, status=2).stderr


def doubling(leaf, levels):
    lines = [f"l0: &l0 {leaf}"]
    lines += [f"l{i}: &l{i} [*l{i - 1}, *l{i - 1}]" for i in range(1, levels)]
    return "\n".join(lines)


def chain(levels):
    return "\n".join(["l0: &l0 [0]"] + [f"l{i}: &l{i} [*l{i - 1}]" for i in range(1, levels)])


def repeated(item, count):
    return "[" + ", ".join([item] * count) + "]"


EXCESSES = {
    "bytes": ("#" * (2**20 + 1), "at most 1 MiB"),
    "brackets": ("[" * 40000, "32 deep"),
    "braces": ("{a: " * 40000, "32 deep"),
    "alias depth": (chain(40), "32 deep"),
    "alias count": (doubling("0", 30), "aliases expanded"),
    "alias text": (doubling("x" * 500000, 10), "aliases expanded"),
    "variable": ("vars: {v: " + "x" * 500000 + "}\nseed: " + "${v}" * 100000, "1 MiB"),
    "variables": ("vars: {v: " + "x" * 500000 + "}\nseed: " + repeated("'${v}'", 50000), "8 MiB"),
    "keys": ("".join(f"k{i}: 0\n" for i in range(49000)), "unknown key"),
    "side": ("resolution: 16385x1", "16384"),
    "duration": ("duration: 1000001", "1000000"),
    "rate": ("fps: 1001", "1000"),
    "samples": ("samples: 257", "256"),
    "count": (emitter("count: 2147483649"), "2147483648"),
    "children": (emitter("count: 1e5, children: [{count: 1e5}]"), "2^31"),
    "trail": (emitter("count: 1e9, trail: 1"), "2^31"),
    "outlasting": (emitter("count: 1e4, life: 0.001, children: [{life: 1e6}]"), "2^31"),
    "segments": (emitter("trail: {length: 1, segments: 257}"), "256"),
    "generations": (emitter("children: [{" * 4 + "}]" * 4), "3 generations"),
    "layers": ("layers: " + repeated("{type: emitter}", 257), "256 layers"),
    "entries": (emitter("size: {each: " + repeated("1", 257) + "}"), "256 entries"),
    "slides": (morph("pictures: " + repeated("a.png", 10001)), "10000 slides"),
    "text": (morph("source: {text: " + "x" * 4097 + "}"), "4096 bytes"),
    "glob": (morph("pictures: {glob: " + "d*/../" * 30 + "x}"), "100000 names"),
}


def cap_memory():
    if not os.environ.get("MOTES_SANITIZED"):
        resource.setrlimit(resource.RLIMIT_DATA, (200 << 20, 200 << 20))
        resource.setrlimit(resource.RLIMIT_CPU, (5, 5))


@pytest.mark.parametrize("name", EXCESSES)
def test_limit_is_refused_under_a_memory_cap(tmp_path, name):
    text, words = EXCESSES[name]
    for folder in ("d1", "d2"):
        (tmp_path / folder).mkdir()
    result = motes("check", "-", input=text, status=2, cwd=tmp_path, preexec_fn=cap_memory)
    assert words in result.stderr


@pytest.mark.parametrize("text", [
    "#" * (2**20 - 3) + "\n{}",
    "{resolution: 16384x16384, duration: 1e6, fps: 1000, samples: 256}",
    emitter("count: 2147483648"),
    emitter("children: [{" * 3 + "}]" * 3),
    "layers: " + repeated("{type: emitter}", 256),
], ids=range(5))
def test_limit_itself_is_accepted(text):
    assert "digest" in motes("check", "-", input=text).stdout


@pytest.mark.parametrize("use", [
    "background: {image: 'PATH'}", "audio: 'PATH'", "{duration: audio, audio: 'PATH'}",
    morph("source: {text: a, font: 'PATH'}"),
], ids=["picture", "audio", "length", "font"])
def test_preset_opens_no_url_and_runs_no_program(tmp_path, use):
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.getsockname()[1]}/a.png"
        result = motes("check", "-", input=use.replace("PATH", url), status=2)
        assert "is a URL" in result.stderr
        (tmp_path / "list.m3u8").write_text(
            f"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{url}\n#EXT-X-ENDLIST\n")
        for path in (f"cache:{url}", "./list.m3u8", "./$(touch ran)`touch ran`|touch ran"):
            motes("check", "-", input=use.replace("PATH", path), status=2, cwd=tmp_path)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert not (tmp_path / "ran").exists()


def test_tags_are_refused():
    result = motes("check", "-", input="seed: !!python/object/apply:os.system [true]", status=2)
    assert "no YAML tags" in result.stderr
