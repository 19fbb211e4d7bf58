"""The preview's page, as a person uses it in Chromium. Every step waits for what it expects."""
import base64
import contextlib
import io
import socket
import socketserver
import subprocess
import threading
import time

import numpy as np
import pytest

from browsing import driven_chromium
from previewing import PATIENCE, Preview, save
from support import MOTES, motes, read_png

pytestmark = pytest.mark.slow

MARKUP = "<img src=x onerror=document.body.remove()>&amp;"
SCENE = """\
resolution: 48x32
fps: 12
duration: 2
vars: {tint: white, count: 200}
layers:
  - &dots {type: emitter, count: "${count}", life: 1, start: -1..0, color: "${tint}",
           size: 0.05, velocity: [-0.5..0.5, -0.5..0.5, 0]}
  - {<<: *dots, name: embers, color: red}
"""
# Selenium's codes for keys.
ENTER, ESCAPE, TAB, END, HOME, LEFT, UP, RIGHT, DOWN, PAGE_DOWN = (
    "\ue007\ue00c\ue004\ue010\ue011\ue012\ue013\ue014\ue015\ue00f")
SELECT_ALL, BACKSPACE, SHIFT = "\ue009a\ue000", "\ue003", "\ue008"
START = "#frame=0"


class Page:
    def __init__(self, browser):
        self.browser = browser
        self.run = browser.execute_script

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def read(self, selector, member="textContent"):
        return self.run(f"return document.querySelector(arguments[0])?.{member}", selector)

    def wait(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not (result := condition()):
            assert time.monotonic() < deadline, self.read("body", "innerText")
            time.sleep(0.1)
        return result

    def press(self, keys):
        self.browser.switch_to.active_element.send_keys(keys)

    def pixels(self, canvas="#picture"):
        url = self.read(canvas, "toDataURL()")
        return read_png(io.BytesIO(base64.b64decode(url.partition(",")[2])))

    def rest_on(self, number):
        self.wait(lambda: self.read("#picture", "dataset.number") == str(number) and
                  self.read("#quality-text") == "Full quality")

    def show(self, expected):
        self.wait(lambda: np.array_equal(self.pixels(), expected))

    def record_frames(self):
        """From now on, `seen` lists the number and quality of all that is put on the screen."""
        self.run("""window.seen = [];
            const picture = document.querySelector("#picture"), data = picture.dataset;
            new MutationObserver(() => seen.push([Number(data.number), data.quality]))
                .observe(picture, {attributeFilter: ["data-number"]});""")


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    with driven_chromium(tmp_path_factory.mktemp("profile"), "window-size=900,760") as driver:
        yield driver


@pytest.fixture
def page(browser):
    yield Page(browser)
    browser.get("about:blank")
    assert not [entry for entry in browser.get_log("browser") if entry["source"] != "network"]


@pytest.fixture
def scene(tmp_path):
    save(tmp_path / "scene.yaml", SCENE)
    return tmp_path / "scene.yaml"


def still(scene, frame, *arguments):
    motes("render", scene, *arguments, "--frames", frame, "-o", scene.with_name("still.png"))
    return read_png(scene.with_name("still.png"))


def test_scrubbing_stepping_and_playing(page, scene):
    from selenium.webdriver import ActionChains
    with Preview(MOTES, scene) as preview:
        page.browser.get(preview.url)
        page.rest_on(8)
        page.browser.get(preview.url + "#frame=3")
        page.rest_on(3)
        page.press(RIGHT)
        page.browser.refresh()
        page.rest_on(4)
        page.record_frames()
        bar = page.find("#timeline")
        step = bar.size["width"] / 24
        ActionChains(page.browser, 0).move_to_element(bar).click_and_hold() \
            .move_by_offset(int(3.5 * step), 0).perform()
        page.wait(lambda: [15, "draft"] in page.run("return seen"))
        assert page.read("#quality-text") == "Draft"
        ActionChains(page.browser, 0).release().perform()
        page.rest_on(15)
        assert np.array_equal(page.pixels(), still(scene, 15))
        assert (page.read("#time"), page.read("#number", "value")) == ("1.25 s", "15")

        for keys, number in (LEFT * 3 + RIGHT, 13), (END, 23), (HOME + PAGE_DOWN, 12):
            page.press(keys)
            assert page.read("#timeline", "ariaValueNow") == str(number)
        page.find("#number").click()
        page.press("20" + ENTER)
        page.rest_on(20)
        page.wait(lambda: (page.pixels("#filmstrip")[..., 3] == 255).mean() > 0.9)

        page.run("seen.length = 0")
        page.press(" ")
        page.wait(lambda: any(number < 20 for number, _ in page.run("return seen")))
        page.wait(lambda: page.read("#quality-text") == "Draft, in real time")
        page.press("l")
        page.rest_on(23)
        assert page.read("#play", "ariaPressed") == "false"


def test_saving_breaking_and_mending(page, scene):
    with Preview(MOTES, scene.name, cwd=scene.parent) as preview:
        page.browser.get(preview.url + START)
        page.rest_on(0)
        page.press(RIGHT * 5)
        save(scene, SCENE.replace("red", "blue"))
        page.show(good := still(scene, 5))

        save(scene, SCENE.replace("fps: 12", f"fps: {MARKUP}"))
        page.wait(page.find("#mistake").is_displayed)
        assert page.read("#mistake-title") == "scene.yaml, line 2"
        assert MARKUP in page.read("#mistake-text")
        assert page.read("#mistake .guilty") == f"fps: {MARKUP}"
        assert page.read("#quality-text") == "Last good frame"
        assert np.array_equal(page.pixels(), good)

        save(scene, SCENE.replace("duration: 2", "duration: 0.25")
             .replace("vars: {", f"vars: {{'{MARKUP}': '{MARKUP}', constructor: 1, "))
        page.show(still(scene, 2))
        assert not page.find("#mistake").is_displayed()
        assert page.read("#variables label") == page.read("#variables textarea", "value") == MARKUP
        assert page.read("[name=constructor]", "value") == "1"
        assert page.run("return document.images.length") == 1


def test_fields_and_switches_reach_both_tabs(page, scene):
    browser = page.browser
    with Preview(MOTES, scene.name, cwd=scene.parent) as preview:
        browser.get(preview.url + START)
        first = browser.current_window_handle
        page.rest_on(0)
        page.find("[name=tint]").send_keys(
            SELECT_ALL + "#00ff00" + ENTER + TAB + TAB + UP + ESCAPE + RIGHT)
        changes = ["--var", "tint=#00ff00", "--var", "count=210"]
        page.show(still(scene, 1, *changes))

        browser.switch_to.new_window("tab")
        browser.get(preview.url + START)
        page.rest_on(0)
        assert page.read("[name=count]", "value") == "210"
        page.find("[aria-label='Hide embers']").send_keys(" ")
        page.find("#shape [value='1:1']").click()
        changes += ["--set", "resolution=32x32", "--set", "layers.1.hidden=true"]
        page.show(still(scene, 0, *changes))
        second = browser.current_window_handle

        browser.switch_to.window(first)
        page.show(still(scene, 1, *changes))
        browser.execute_cdp_cmd("Browser.grantPermissions", {
            "permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"]})
        page.find("#copy").click()
        assert page.wait(lambda: page.run("return navigator.clipboard.readText()")) == (
            "motes render scene.yaml --var 'tint=#00ff00' --var count=210 --set resolution=32x32 "
            "--set layers.1.hidden=true -o scene.mp4")
        page.find("[aria-label='Reset count']").click()
        page.find("[aria-label='Solo embers']").click()
        page.show(still(scene, 1, "--set", "resolution=32x32", "--set", "layers.0.hidden=true"))
        browser.switch_to.window(second)
        browser.close()
        browser.switch_to.window(first)


def test_fields_show_their_mistakes_and_let_go_of_the_keys(page, scene):
    def marked():
        return page.run("""return Array.from(document.querySelectorAll("[aria-invalid=true]"),
            field => [field.name, field.closest(".row").querySelector("p").textContent])""")

    save(scene, SCENE.replace("0.05", '"${size}"').replace("vars: {", "vars: {size: 0.02, "))
    with Preview(MOTES, scene.name, cwd=scene.parent) as preview:
        page.browser.get(preview.url)
        page.rest_on(8)
        page.run("""window.copied = [];
            navigator.clipboard.writeText = async text => copied.push(text);""")
        for keys, value in (DOWN * 3, "0.008"), (SHIFT + DOWN, "0.0007"), (UP, "0.0008"):
            page.find("[name=size]").send_keys(keys)
            assert page.read("[name=size]", "value") == value

        page.find("[name=tint]").send_keys(SELECT_ALL + "#ff")
        page.run("""const button = document.querySelector("#copy");
            new MutationObserver(() => window.refused ||= button.textContent.includes("Not copied"))
                .observe(button, {childList: true});""")
        page.find("#copy").click()
        page.wait(lambda: page.run("return window.refused"))
        [(name, words)] = marked()
        assert name == "tint" and words.startswith('color: "#ff" is not a colour')
        assert not page.find("#mistake").is_displayed() and not page.run("return copied")

        page.find("[aria-label='Reset tint']").click()
        page.press("z")
        assert page.read("#viewport", "dataset.zoom") == "actual"
        page.find("[name=count]").send_keys(SELECT_ALL + BACKSPACE + ENTER + "z")
        assert page.read("#viewport", "dataset.zoom") == "fit"
        page.wait(lambda: marked() == [
            ["count", "count: the value is empty; expected a whole number"]])

        page.find("[name=count]").send_keys("7" + ENTER + "c")
        assert page.wait(lambda: page.run("return copied")) == [
            "motes render scene.yaml --var size=0.0008 --var count=7 -o scene.mp4"]
        assert not marked()
        assert page.read("#command", "lastChild.textContent") == "-o scene.mp4"

        save(scene, SCENE.replace("life: 1", "life: x"))  # on the line that uses the field
        page.wait(page.find("#mistake").is_displayed)
        assert not marked()


def test_old_thumbnails_go_when_the_look_changes(page, scene):
    with Preview(MOTES, scene) as preview:
        page.browser.get(preview.url)
        page.wait(lambda: (page.pixels("#filmstrip")[..., 3] == 255).mean() > 0.9)
        page.run("window.createImageBitmap = () => new Promise(() => {})")  # so no new ones come
        save(scene, SCENE.replace("red", "blue"))
        page.wait(lambda: not page.pixels("#filmstrip").any())


def test_the_view_in_a_narrow_window_in_light_and_dark(page, scene):
    def corner(canvas="#picture"):
        return read_png(io.BytesIO(page.find(canvas).screenshot_as_png))[3, 3, :3].tolist()

    with Preview(MOTES, scene, "--set", "background=transparent", "--var", "count=1") as preview:
        page.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": 360, "height": 700, "deviceScaleFactor": 1, "mobile": False})
        page.browser.get(preview.url + START)
        page.rest_on(0)
        assert page.read("html", "scrollWidth") <= 360
        assert page.read("#picture", "clientWidth") > 300
        page.press("b")
        assert corner() == corner("#filmstrip") == [0, 0, 0]
        page.press("bz")
        assert corner() == [255, 255, 255] and page.read("#picture", "clientWidth") == 48

        brightness = []
        for scheme in "dark", "light":
            page.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {
                "features": [{"name": "prefers-color-scheme", "value": scheme}]})
            brightness.append(read_png(io.BytesIO(page.browser.get_screenshot_as_png()))[..., 1])
        assert brightness[0].mean() < 60 and brightness[1].mean() > 200

        page.press("z")
        save(scene, SCENE.replace("fps", "fsp"))
        page.wait(page.find("#mistake").is_displayed)
        picture, notice = page.find("#picture").rect, page.find("#mistake").rect
        assert 0.6 < (notice["y"] - picture["y"]) / picture["height"] < 1
        assert page.read("html", "scrollWidth") <= 360
        page.browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})


def test_sound_is_laid_without_gaps_and_the_frames_follow_it(page, scene):
    """The track is a ramp, so a sample tells its own time. The speakers are made half a second
    late, so that no other clock would do."""
    track = scene.with_name("a.wav")
    subprocess.run(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", "aevalsrc=t/4:s=48000:d=3",
                    track], check=True)
    with Preview(MOTES, scene, "--audio", track, "--set", "duration=3") as preview:
        page.browser.get(preview.url + START)
        page.rest_on(0)
        page.run("""window.laid = [], window.shown = [];
            const {start, stop} = AudioBufferSourceNode.prototype;
            AudioBufferSourceNode.prototype.start = function (when, offset) {
                window.context = this.context;
                const time = 4 * this.buffer.getChannelData(0)[Math.round(offset * 48000)];
                laid.push({when, time, seconds: this.buffer.duration - offset});
                start.call(this, when, offset);
            };
            AudioBufferSourceNode.prototype.stop = function () {
                laid.length = shown.length = 0;
                stop.call(this);
            };
            AudioContext.prototype.getOutputTimestamp = function () {
                return {contextTime: this.currentTime - 0.5, performanceTime: performance.now()};
            };
            const bar = document.querySelector("#timeline");
            new MutationObserver(() => laid.length && shown.push(
                [context.getOutputTimestamp().contextTime, bar.ariaValueNow / 12]))
                .observe(bar, {attributeFilter: ["aria-valuenow"]});""")
        page.press(PAGE_DOWN + " ")

        # On a busy machine a piece may come late, so this waits for two joins that didn't.
        def are_joined(pieces):
            return len(pieces) == 3 and all(
                abs(a["when"] + a["seconds"] - b["when"]) < 1e-6 and
                abs((a["time"] + a["seconds"] + 0.5) % 3 - 0.5 - b["time"]) < 1e-3
                for a, b in zip(pieces, pieces[1:]))

        def is_in_step():
            laid, shown = page.run("return [laid, shown.slice(-24)]")
            if not are_joined(laid[-3:]) or len(shown) < 24:
                return False
            origin = laid[-1]["when"] - laid[-1]["time"]
            lags = [(now - origin - time + 1.5) % 3 - 1.5 for now, time in shown]
            return -0.01 < min(lags) and np.median(lags) < 0.1 + 1 / 12
        page.wait(is_in_step)


def test_late_frames_are_dropped_and_the_sound_goes_on(page, scene):
    """Once the clock runs, no frame is decoded until the playhead has passed it by a second."""
    track = scene.with_name("a.wav")
    subprocess.run(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", "sine=d=3", track], check=True)
    with Preview(MOTES, scene, "--audio", track, "--set", "duration=3") as preview:
        page.browser.get(preview.url)
        preview.until(lambda report: report["draft"] == [[0, 35]])
        page.press(" ")
        page.wait(lambda: page.run("""
            if (document.querySelector("#quality-text").textContent !== "Draft, in real time")
                return false;
            const decode = createImageBitmap, bar = document.querySelector("#timeline");
            window.late = 0;
            window.createImageBitmap = async (...what) => {
                const first = bar.ariaValueNow;
                while ((bar.ariaValueNow - first + 36) % 36 < 12)
                    await new Promise(requestAnimationFrame);
                late++;
                return decode(...what);
            };
            return true;"""))
        page.wait(lambda: page.run("return late") > 0)
        page.record_frames()
        page.run("window.stops = 0; AudioBufferSourceNode.prototype.stop = () => stops++")
        page.wait(lambda: page.run("return late > 12 && seen.length > 2"))
        assert page.run("return stops") == 0


class Tunnel(socketserver.ThreadingTCPServer):
    """Forwards a port of its own to a preview's, as ssh -L does."""
    daemon_threads = True

    def __init__(self, target):
        super().__init__(("127.0.0.1", 0), None)
        self.target, self.ends, self.lock = target, [], threading.Lock()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def finish_request(self, near, _):
        with self.lock:
            target = self.target
            self.ends.append(near)
        if target:
            with socket.create_connection(("127.0.0.1", target)) as far:
                threading.Thread(target=self.pump, args=(far, near), daemon=True).start()
                self.pump(near, far)

    def pump(self, source, sink):
        with contextlib.suppress(OSError):
            while data := source.recv(65536):
                sink.sendall(data)
            sink.shutdown(socket.SHUT_RDWR)

    def cut(self):
        with self.lock:
            self.target, ends, self.ends = None, self.ends, []
        for end in ends:
            with contextlib.suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)


def test_it_says_when_the_server_is_gone_and_picks_up_again(page, scene):
    with Preview(MOTES, scene) as preview, Tunnel(preview.port) as tunnel:
        page.browser.get(f"http://localhost:{tunnel.server_address[1]}{preview.prefix}{START}")
        page.rest_on(0)
        tunnel.cut()
        page.wait(lambda: page.find("#offline-title").text == "The preview has stopped")
        page.press(RIGHT)
        page.find("[aria-label='Hide embers']").click()
        save(scene, SCENE.replace("white", "yellow"))
        tunnel.target = preview.port
        page.show(still(scene, 1, "--set", "embers.hidden=true"))
        assert not page.find("#offline").is_displayed()

        with Preview(MOTES, scene) as other:
            tunnel.cut()
            tunnel.target = other.port
            page.wait(lambda: page.find("#offline-title").text == "A new preview has started here")
            tunnel.shutdown()
