"""What a formula may not be, and how that is told."""
import json

import pytest

from particles import emitter
from support import motes


def refusal(preset, *arguments):
    text = preset if isinstance(preset, str) else json.dumps(preset)
    return motes("check", "-", *arguments, input=text, status=2).stderr


@pytest.mark.parametrize("quote", ["", '"'])
def test_a_mistake_has_a_place_a_caret_and_a_suggestion(quote, tmp_path):
    (tmp_path / "a.yaml").write_text(
        f"layers:\n  - type: emitter\n    size: {quote}= 0.1 * progres + 1{quote}\n")
    assert motes("check", "a.yaml", cwd=tmp_path, status=2).stderr == (
        f'a.yaml:3:{19 + len(quote)}: size: unknown name "progres"; did you mean "progress"?\n'
        "    = 0.1 * progres + 1\n"
        "            ^\n")


# The caret belongs where the @ is.
@pytest.mark.parametrize("key, marked, words", [
    ("size", "= @lerp(1, 2, u)", 'did you mean "mix"'),
    ("size", "= 1 +@", "ends where a value should be"),
    ("size", "= 2 @** u", "a power is written ^"),
    ("size", "= 2@u", "to multiply, write *"),
    ("size", "= u > 1 @? 1 : 0", "if(condition, a, b)"),
    ("size", "= 0 < u @< 1", "don't chain"),
    ("size", "= sin@(u", "never closed"),
    ("size", "= 1 + @clamp(u)", "clamp(x, low, high)"),
    ("size", "= @sin", "written sin(x)"),
    ("size", "= @time(2)", "is no function"),
    ("size", "= @_sine(1)", "unknown function"),
    ("size", "= p.@w", "x, y and z"),
    ("size", "= u.@x", "a number has no part"),
    ("size", "= @1e30", "up to 1e+18"),
    ("size", "= smooth(@2 * bass, 0, 1)", "one of the sound's values"),
    ("size", "= smooth(bass, 0, @time)", "takes a constant"),
    ("size", "= @v.x", 'only "force"'),
    ("size", "= luma(@picture)", "only a morph's"),
    ("color", "= hsv(@p, 1, 1)", "takes a number here"),
    ("position", "= vec(@home.xy, 1)", "before the particle has a place"),
    ("speed", "= @age", "before the particle sets out"),
    ("life", "= 1 + @time", "only index, count, u and random"),
    ("intensity", "= @u", "the same for all particles"),
    ("softness", "= @bass", "only a constant formula"),
    ("count", "= 5 * @u", "only a constant formula"),
    ("count", "= 5 * @time", 'give "emission" a formula'),
    ("count", "= 500 * @bass", 'give "emission" a formula'),
])
def test_mistakes(key, marked, words):
    message, text, caret = refusal(emitter(**{key: marked.replace("@", "")})).splitlines()[-3:]
    assert f" {key}: " in message and words in message
    assert caret.index("^") - text.index("=") == marked.index("@")


@pytest.mark.parametrize("scene, keys, words", [
    ({}, {"size": "= p"}, "gives a vector, where a number belongs"),
    ({}, {"color": "= vec(1, 2)"}, "a colour is rgb() or hsv()"),
    ({}, {"life": "= 1 / random(1)"}, "no telling how long"),
    ({"let": {"a": "= b + 1", "b": "= 2 * c", "c": "= a"}}, {}, "a -> b -> c -> a"),
    ({"let": {"unused": "= 1 +"}}, {}, "unused: the formula ends"),
    ({"let": {"a b": 1}}, {}, "can't be a name"),
    ({"let": {"a": "sin(time)"}}, {}, 'written with "=" first'),
    ({"let": {"old": "= age"}}, {"speed": "= old"}, 'speed: "age" can\'t be used here'),
    ({"loop": True}, {"life": "forever", "flow": 1}, "can't live for ever"),
    ({}, {"life": "forever", "children": [{}]}, "never born"),
    ({}, {"children": [{"life": "forever"}]}, "a child can't live for ever"),
    ({}, {"flow": 1, "children": [{"size": "= home.x"}]}, "it or an ancestor is stepped"),
    # The limits.
    ({}, {"size": "= " + "u + " * 1100 + "1"}, "may be 4096 bytes long"),
    ({}, {"size": "= " + "(" * 2000 + "u" + ")" * 2000}, "nested 64 deep"),
    ({}, {"size": "= " + "-" * 4000 + "u"}, "nested 64 deep"),
    ({"let": {f"a{n}": f"= a{n + 1}" for n in range(200)} | {"a200": 1}}, {}, "nested 64 deep"),
    ({"let": {f"a{n}": 1 for n in range(257)}}, {}, "may be 256 names"),
    ({}, {"size": "= " + "+".join(f"noise(u, {n})" for n in range(60))}, "2000 operations"),
    ({"let": {"a": "= " + "+".join(f"noise(u, {n})" for n in range(40))}},
     {"size": "= a", "speed": "= a", "opacity": "= a"}, "there may be 4000"),
    ({"let": {"a": "= 1" + " " * 4000}}, {"size": {"each": ["= a"] * 256},
                                          "opacity": {"each": ["= a"] * 256},
                                          "speed": {"each": ["= a"] * 256}}, "2 MiB of text"),
])
def test_refusals(scene, keys, words):
    assert words in refusal(emitter(scene, **keys))


def test_lets_that_double_are_not_written_out_again():
    lets = {f"a{n}": f"= a{n + 1} * a{n + 1}" for n in range(30)} | {"a30": "= u"}
    motes("check", "-", input=json.dumps(emitter({"let": lets}, size="= a0")))


@pytest.mark.parametrize("text, words", [
    ("layers: [{type: emitter, color: = hsv(u, 1, 1)}]", "a formula with commas needs quotes"),
    ("layers: [{type: emitter, position: [= min(u, 1), 0]}]", "a formula with commas needs quotes"),
    ("layers:\n- type: emitter\n  color: = mix(u, #f00, 1)", "put the formula in quotes"),
])
def test_what_yaml_cuts_short(text, words):
    assert words in refusal(text)


def size_with(size, value):
    return emitter({"vars": {"a": value}}, count=1, life="forever", size=size)


@pytest.mark.parametrize("size, value", [
    ("${a}", "= 1 + 1"), ("= ${a}", "1 + 1"), ("= 2 * ${a}", "time"), ("= (1 ${a} 2)", "+"),
    ("${a}= 1", ""), ("= sin${a}", "(1)"), ("= 1${a}", "0")])
def test_a_variable_is_never_a_formula(size, value):
    assert "size" in refusal(size_with(size, value))
    assert "size" in refusal(size_with(size, 1), "--var", f"a={value}")


def test_a_variable_is_one_number_and_a_let_is_no_way_round():
    printed = motes("dump", "-", "--time", 0, input=json.dumps(size_with("= ${a}^2", "-3"))).stdout
    assert printed.splitlines()[1].split(",")[5] == "9"
    assert "is no number" in refusal(size_with("= b", "= 1") | {"let": {"b": "${a}"}})


def test_a_cell_is_never_a_formula(tmp_path):
    (tmp_path / "a.json").write_text(json.dumps(size_with("${a}", 0.1) | {"duration": 0.01}))
    (tmp_path / "rows.csv").write_text("id,a\nplain,0.5\nsly,=0.25+0.25\n")
    result = motes("batch", "a.json", "--rows", "rows.csv", "-o", "${id}.png", "--frames", 0,
                   cwd=tmp_path, status=2)
    assert "=0.25+0.25" in result.stderr and not (tmp_path / "sly.png").exists()


def test_text_is_still_text():
    motes("check", "-", input=json.dumps({"layers": [
        {"type": "morph", "name": "let", "source": {"text": "= hello ("}}]}))


def digest(tmp_path, scene=None, **keys):
    motes("render", "-", "--frames", 0, "-o", tmp_path / "a.sums",
          input=json.dumps(emitter(scene, count=1, **keys)))
    return next(line for line in (tmp_path / "a.sums").read_text().splitlines() if "preset" in line)


@pytest.mark.slow
def test_digests_follow_meaning(tmp_path):
    assert digest(tmp_path, size="= 1 / 4") == digest(tmp_path, size=0.25)
    first = digest(tmp_path, size="= 2 * u")
    assert first == digest(tmp_path, {"let": {"k": 2}}, size="=(k)*u")
    assert first not in [digest(tmp_path, size=text) for text in ("= 3 * u", "= 2 + u")]


def test_a_plain_let_out_of_range():
    assert "1e40 is out of range" in refusal(emitter(size="= a", let={"a": "1e40"}))
