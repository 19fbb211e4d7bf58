"""Runs motes preview, and asks of it what its page would."""
import http.client
import json
import os
import subprocess
import time
from pathlib import Path
from urllib.parse import urlencode, urlsplit

PATIENCE = 250


def save(path, content):
    """As most editors do: beside the file, and then renamed over it."""
    beside = path.with_name(path.name + "~")
    beside.write_bytes(content if isinstance(content, bytes) else content.encode())
    beside.rename(path)


def numbers_in(runs):
    return [number for first, last in runs for number in range(first, last + 1)]


class Preview:
    def __init__(self, program, *arguments, **options):
        self.process = subprocess.Popen([program, "preview", *map(str, arguments)], text=True,
                                        stdout=subprocess.PIPE, **options)
        self.url = self.process.stdout.readline().strip()
        assert self.url, f"motes preview exited with {self.process.wait()}"
        self.port, self.prefix = urlsplit(self.url).port, urlsplit(self.url).path

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def request(self, method, path, body=None, headers=()):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        try:
            connection.request(method, path, body, dict(headers))
            response = connection.getresponse()
            return response.status, response.read()
        finally:
            connection.close()

    def ask(self, route, body=None, **query):
        method = "GET" if body is None else "POST"
        return self.request(method, f"{self.prefix}{route}?{urlencode(query)}", body)

    def until(self, condition, tab=1):
        """The first report that meets the condition, once the preset has been read."""
        deadline, serial = time.monotonic() + PATIENCE, 0
        while True:
            report = json.loads(self.ask("report", tab=tab, after=serial)[1])
            if not report["reading"] and condition(report):
                return report
            assert time.monotonic() < deadline, report
            serial = report["serial"]

    def report(self):
        return self.until(lambda report: True)

    def move(self, frame, tab=1, moving=False):
        assert self.ask("playhead", b"", tab=tab, frame=frame, moving=json.dumps(moving))[0] == 204

    def choose(self, group, name, value):
        """Gives the report that follows."""
        text = value if isinstance(value, str) else json.dumps(value)
        status, reason = self.ask("choice", text.encode(), group=group, name=name,
                                  reset=json.dumps(value is None))
        assert status == 204, reason
        return self.report()

    def frame(self, number, quality="full"):
        """Moves to a frame, and gives its file."""
        self.move(number, moving=quality == "draft")
        report = self.until(lambda report: report["mistake"] or
                            number in numbers_in(report[quality]))
        assert not report["mistake"], report["mistake"]
        status, file = self.ask("frame", look=report["clip"]["look"], number=number,
                                quality=quality)
        assert status == 200
        return file

    def after(self, change):
        """Makes a change, and gives the first report with other pixels and no mistake."""
        look = (self.report()["clip"] or {}).get("look")
        change()
        return self.until(lambda report: not report["mistake"] and report["clip"]["look"] != look)

    def cpu_seconds(self):
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def resident_bytes(self):
        pages = Path(f"/proc/{self.process.pid}/statm").read_text().split()[1]
        return int(pages) * os.sysconf("SC_PAGE_SIZE")
