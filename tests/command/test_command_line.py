"""Flags, help, the generated manual and the list of devices."""
import json
import re
import shutil
import subprocess

import pytest

from support import MOTES, ROOT, motes


def command_names():
    listing = motes("--help").stdout.split("Commands:\n")[1].split("\n\n")[0]
    return re.findall(r"^  (\w+)", listing, re.M)


def manual(form):
    return motes("help", "--format", form).stdout


def test_the_page_of_commands_is_current():
    assert manual("markdown") == (ROOT / "docs/commands.md").read_text(), "run make manual"


def test_version():
    assert re.fullmatch(r"motes \d+\.\d+\.\d+\n", motes("--version").stdout)


def test_every_command_explains_itself_within_the_terminal():
    names = command_names()
    assert {"render", "dump", "sheet", "check", "compare", "batch", "submit", "join", "devices",
            "presets"} <= set(names)
    for name in names:
        text = motes(name, "--help").stdout
        assert text.startswith(f"Usage: motes {name}")
        assert max(map(len, text.split("Examples:")[0].splitlines()[1:])) < 80


def test_no_arguments_is_an_error_with_the_overview():
    result = motes(status=2)
    assert "Commands:" in result.stderr and not result.stdout


@pytest.mark.parametrize("arguments, message", [
    ("rendr", 'did you mean "render"?'),
    ("render p -o x/ --frame 3", "did you mean --frames?"),
    ("render p -output x/", "did you mean --output?"),
    ("render p -o x/ --zzzzzz=1", "unknown flag --zzzzzz for render"),
    ("render p -o", "-o needs a value"),
    ("render p -o --quiet", "-o needs a value"),
    ("render p --output=", "empty value"),
    ("render p -o x/ --quiet=no", "--quiet takes no value"),
    ("render p -o x/ --frames 1 --frames 2", "--frames is given twice"),
    ("render p -o x/ --pipeline rastr", 'did you mean "raster"?'),
    ("render p -o x/ --threads 0", "--threads: "),
    ("render p -o x/ --shard 0/4", "K must be from 1 to 4"),
    ("render p -o x/ --var name", "write NAME=VALUE"),
    ("render p", "-o is missing"),
    ("render -o x/", "usage: motes render PRESET"),
    ("render p q -o x/", 'unexpected argument "q"'),
    ("render -o x/ -- --quiet", "--quiet"),
    ("dump p --time 1,5", "comma"),
    ("dump p --time -1", "out of range"),
    ("dump p", "--time is missing"),
    ("dump p --time 1 -o x.txt", ".csv or .ply"),
    ("sheet p -o x.jpg", ".png"),
])
def test_a_bad_argument_gets_one_line(arguments, message, tmp_path):
    result = motes(*arguments.split(), status=2, cwd=tmp_path)
    assert message in result.stderr and result.stderr.count("\n") == 1
    assert not result.stdout and not list(tmp_path.iterdir())


@pytest.mark.parametrize("line, offered", [
    ("ren", ["render"]),
    ("render --re", ["--require-gpu", "--resume"]),
    ("render --pipeline r", ["raster"]),
    ("render fount", ["fountain", "fountain pen.yaml"]),
    ("batch --rows fount", ["fountain pen.yaml"]),
])
def test_bash_completes(line, offered, tmp_path):
    (tmp_path / "fountain pen.yaml").touch()
    script = '''eval "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
                _motes "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
                printf '%s\\n' "${COMPREPLY[@]}"'''
    replies = subprocess.check_output(
        ["bash", "-c", script, "bash", manual("bash"), MOTES, *line.split()],
        text=True, cwd=tmp_path)
    assert sorted(replies.splitlines()) == offered


@pytest.mark.skipif(not shutil.which("groff"), reason="no groff")
def test_the_man_page_sets_without_warnings():
    result = subprocess.run(["groff", "-man", "-ww", "-Tascii", "-P-cbou"], input=manual("man"),
                            capture_output=True, text=True)
    assert not result.stderr
    assert "-o, --output OUTPUT" in result.stdout and "'text=${name}'" in result.stdout


def test_devices_agree_in_text_and_json():
    devices = json.loads(motes("devices", "--json").stdout)
    assert [device["index"] for device in devices] == list(range(len(devices)))
    [default] = [device for device in devices if device["default"]]
    assert default["usable"] and default["exact"] and default["driver"]

    result = motes("devices")
    assert f"{default['index']}: {default['name']}" in result.stdout
    assert ("10_nvidia.json" in result.stderr) == default["software"]
