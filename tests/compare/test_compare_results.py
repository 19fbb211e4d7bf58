"""The files that compare writes: heat maps, JUnit XML, and the report as a browser shows it."""
import io
import os
import shutil
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from browsing import driven_chromium
from comparing import compare, noise, refusal, save, save_clip, save_sums
from support import motes, read_png

MARKUP = "<img src=x onerror=document.body.remove()> & \"'{{data}}<!--<script>"


@pytest.fixture(scope="module")
def clips(tmp_path_factory):
    """Frame 1 is a level off at one pixel, and frame 3 is red in A and blue in B."""
    folder = tmp_path_factory.mktemp("clips")
    frames = noise(5, channels=4)
    frames[3] = 200, 0, 0, 255
    a = save_clip(folder / "a", frames)
    frames[1, 6, 9, 2] += 1
    frames[3] = 0, 0, 200, 255
    return a, save_clip(folder / "<" / f"script>{MARKUP}", frames)


def test_heat_maps_are_opaque_and_mark_just_what_changed(clips, tmp_path):
    compare(*clips, "--diff", tmp_path / "new/heat", status=1)
    assert sorted(os.listdir(tmp_path / "new/heat")) == ["0001.png", "0003.png"]
    slight, strong = (read_png(tmp_path / f"new/heat/000{n}.png").astype(int) for n in (1, 3))
    assert (slight[..., 3] == 255).all() and (strong[..., 3] == 255).all()
    assert np.argwhere(slight[..., :3].max(axis=2) > 64).tolist() == [[6, 9]]
    assert (strong.sum(axis=2) > slight[6, 9].sum()).all()


def test_results_never_replace_an_input(clips, tmp_path):
    a = shutil.copytree(clips[0], tmp_path / "a")
    sums = save_sums(tmp_path / "a.sums", a)
    (tmp_path / "link").symlink_to(a)
    before = {path: path.read_bytes() for path in [sums, *a.iterdir()]}
    for arguments in ([a, clips[1], "--diff", tmp_path / "link"],
                      [a / "0000.png", a / "0001.png", "--diff", a],
                      [a, sums, "--junit", sums], [a, sums, "--report", a / "0002.png"]):
        assert "replace an input" in refusal(*arguments)
    assert {path: path.read_bytes() for path in [sums, *a.iterdir()]} == before


@pytest.mark.parametrize("flag", ["--diff", "--junit", "--report"])
def test_a_result_that_cannot_be_written_is_status_4(clips, tmp_path, flag):
    (tmp_path / "file").touch()
    assert "file" in refusal(*clips, flag, tmp_path / "file" / "x", status=4)


def test_junit(clips, tmp_path):
    def suite(a, b, status):
        motes("compare", a, b, "--junit", tmp_path / "result.xml", status=status)
        return ElementTree.parse(tmp_path / "result.xml").find("testsuite")

    failed = suite(*clips, 1)
    assert (failed.get("tests"), failed.get("failures")) == ("1", "1")
    assert failed.find("testcase").get("name") == "{} against {}".format(*clips)
    failure = failed.find("testcase/failure")
    assert failure.get("message") == "Different: 2 of 5 frames."
    assert "largest error 1 at x 9, y 6" in failure.text
    passed = suite(clips[0], clips[0], 0)
    assert passed.get("failures") == "0" and passed.find("testcase/failure") is None


def test_names_that_are_not_text_still_give_valid_results(tmp_path):
    a = save(tmp_path / os.fsdecode(b"caf\xe9\x1b[2J.png"), noise(1)[0])
    b = save(tmp_path / "b.png", noise(1, seed=1)[0])
    assert "caf\ufffd" in compare(a, b, "--junit", tmp_path / "result.xml", status=1)["a"]["name"]
    assert "caf\ufffd" in ElementTree.parse(tmp_path / "result.xml").find(".//testcase").get("name")
    assert "\x1b" not in motes("compare", a, b, status=1).stdout


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    with driven_chromium(tmp_path_factory.mktemp("profile"), "window-size=1280,1500") as driver:
        yield driver


def open_report(browser, folder, *arguments, status):
    """Loads the report from a folder of its own. Returns a function that finds its elements."""
    path = folder / "alone" / "report.html"
    motes("compare", *arguments, "--report", path, status=status)
    assert os.listdir(path.parent) == ["report.html"]
    browser.get(path.as_uri())
    assert browser.get_log("browser") == []
    return lambda selector: browser.find_elements("css selector", selector)


def blue_share(element):
    """How much of an element shows frame 3 of B, by a screenshot."""
    pixels = np.asarray(Image.open(io.BytesIO(element.screenshot_as_png)).convert("RGB"))
    red, blue = ((pixels == color).all(axis=2).mean() for color in ([200, 0, 0], [0, 0, 200]))
    return blue if red + blue > 0.95 else None


def check_a_difference(browser, folder, clips):
    find = open_report(browser, folder, *clips, status=1)
    assert find("h1")[0].text == "Different: 2 of 5 frames."
    assert find("#name-b")[0].text == str(clips[1])
    slight, strong = find("#plot .measured")
    assert slight.rect["x"] < strong.rect["x"]
    assert 0 < 20 * slight.rect["height"] < strong.rect["height"]
    for button in find("#metrics button"):
        button.click()
        slight, strong = find("#plot .measured")
        assert slight.rect["height"] < strong.rect["height"]

    stage, wipe = find("#stage")[0], find("#wipe")[0]
    assert [button.text for button in find("#exhibits button")] == ["Frame 3", "Frame 1"]
    assert blue_share(stage) == pytest.approx(0.5, abs=0.02)
    wipe.send_keys("\ue011")  # Home
    assert blue_share(stage) > 0.95
    wipe.send_keys("\ue010")  # End
    assert blue_share(stage) < 0.01
    find("#modes button")[1].click()
    assert blue_share(stage) is None
    find("#plot .shown")[0].click()
    assert find("#place")[0].text == "Around x 9, y 6, the largest error"
    assert browser.get_log("browser") == []


def check_results_with_no_pictures(browser, folder, clips):
    find = open_report(browser, folder, clips[0], clips[0], status=0)
    assert find("h1")[0].text == "Identical: 5 frames."
    assert not find("#viewer")[0].is_displayed()
    find = open_report(browser, folder, clips[1], save_sums(folder / "a.sums", clips[0]), status=1)
    assert len(find("#plot .unmeasured")) == len(find("#rows tr")) == 2


def check_frames_paired_by_name(browser, folder):
    for side, frame in zip("ab", noise(2)):
        save(folder / side / f"{MARKUP}.png", frame)
    find = open_report(browser, folder, folder / "a", folder / "b", status=1)
    for selector in "#rows td", "#exhibits button":
        assert find(selector)[0].get_attribute("textContent") == f"{MARKUP}.png"


def check_a_spike_in_a_long_clip(browser, folder):
    black = save(folder / "black.png", np.zeros((1, 1, 3), np.uint8))
    for side in "long-a", "long-b":
        (folder / side).mkdir()
        for number in range(2500):
            os.link(black, folder / side / f"{number}.png")
    (folder / "long-b/1875.png").unlink()
    save(folder / "long-b/1875.png", np.full((1, 1, 3), 9, np.uint8))
    find = open_report(browser, folder, folder / "long-a", folder / "long-b", status=1)
    (spike,) = find("#plot .measured")
    axis = find("#plot line")[0].rect
    assert (spike.rect["x"] - axis["x"]) / axis["width"] == pytest.approx(0.75, abs=0.005)


@pytest.mark.slow
def test_report_in_a_browser(browser, clips, tmp_path):
    """One test, so that parallel runs start one browser."""
    check_a_difference(browser, tmp_path, clips)
    check_results_with_no_pictures(browser, tmp_path, clips)
    check_frames_paired_by_name(browser, tmp_path)
    check_a_spike_in_a_long_clip(browser, tmp_path)
