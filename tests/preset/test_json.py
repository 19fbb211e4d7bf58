"""Valid JSON is read, however it is laid out."""
import json

import pytest

from support import motes

PRESET = {"layers": [{"type": "emitter", "velocity": [0, 1, 0],
                      "name": "a\x80\x85\u2028\uffff\U0001f600"}]}
RAW = json.dumps(PRESET, ensure_ascii=False)


@pytest.mark.parametrize("text", [
    "\t" + RAW + "\n\t\n",
    RAW.replace(": ", "\n\t:"),
    "\ufeff\r\n\t" + json.dumps(PRESET, indent="\t").replace("\n", "\r\n"),
    RAW.replace("[0, 1, 0]", "[0,1, 0E+0]"),
], ids=range(4))
def test_layout_changes_nothing(text):
    plain = motes("check", "-", input=json.dumps(PRESET)).stdout
    assert motes("check", "-", input=text.encode(), text=False).stdout.decode() == plain


def test_a_fault_keeps_its_place():
    result = motes("check", "-", input='\t{"fps"\n:\t30,\n\t"seed"\n\t: "x"}', status=2)
    assert result.stderr.startswith("<stdin>:4:4: seed")
