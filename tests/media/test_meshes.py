"""Meshes are read rightly in every format, sampled evenly, and refused clearly."""
import io
import json
import os

import numpy as np
import pytest
from PIL import Image
from scipy.spatial import cKDTree
from scipy.spatial.transform import Rotation

from modelling import (DRACO, SQUARE, TETRAHEDRON, Gltf, ball, fitted, lines, morph, sampled,
                       save_obj, save_ply, save_stl, scene, subdivided)
from particles import linear, places
from support import DATA, dump, motes, needs_data, render

QUARTERS = np.array([[[250, 40, 40, 255], [40, 200, 40, 255]],
                     [[40, 40, 150, 255], [99, 99, 99, 0]]])
SQUARE_UVS = [[0, 1], [1, 1], [1, 0], [0, 0]]  # as glTF has them, from the top left


def texture(kind="png"):
    data = io.BytesIO()
    Image.fromarray(QUARTERS.repeat(32, 0).repeat(32, 1).astype(np.uint8)).save(
        data, kind, lossless=True, exact=True)
    return data.getvalue()


def assert_textured(uvs, found, factor=1):
    """Away from the borders, where texels are mixed."""
    inside = (abs(uvs * 2 % 1 - 0.5) < 0.47).all(1)
    column, row = (uvs * 2 % 2).astype(int).T
    assert inside.mean() > 0.8
    assert abs(linear(QUARTERS[row, column, :3]) * factor - found)[inside].max() < 0.006


def square_uvs(at):
    return at[:, :2] * [1, -1] + 0.5


def assert_lies_on(at, vertices, faces, tolerance=1e-5):
    """Every point is on a face, and each face has its share by area."""
    a, b, c = np.moveaxis(fitted(vertices)[faces], 1, 0)
    normals = np.cross(b - a, c - a)
    areas = np.linalg.norm(normals, axis=1)
    local = np.einsum("fij,pfj->pfi", np.linalg.inv(np.stack(
        [b - a, c - a, normals / areas[:, None]], -1)), at[:, None] - a)
    astray = abs(local[..., 2]) + np.maximum(
        np.maximum(-local[..., :2].min(-1), local[..., :2].sum(-1) - 1), 0)
    assert astray.min(1).max() < tolerance
    shares = np.bincount(astray.argmin(1), minlength=len(faces)) / len(at)
    assert abs(shares - areas / areas.sum()).max() < 0.01


def test_every_format_and_any_subdivision_give_the_same_points(tmp_path):
    starts_with_a_newline = TETRAHEDRON[0].astype("<f4")
    starts_with_a_newline.view("u1")[0, 0] = 10
    draco = Gltf(*TETRAHEDRON)
    draco.part["extensions"] = {"KHR_draco_mesh_compression": {
        "bufferView": draco.view(DRACO), "attributes": {"POSITION": 0}}}
    for accessor in draco.json["accessors"]:
        del accessor["bufferView"]
    draco.json["extensionsUsed"] = draco.json["extensionsRequired"] = list(draco.part["extensions"])
    first, *others, (compressed, _) = sampled(
        save_obj(tmp_path / "a.obj", *TETRAHEDRON),
        save_stl(tmp_path / "binary.STL", *TETRAHEDRON),
        save_stl(tmp_path / "100% text.stl", *TETRAHEDRON, binary=False),
        save_ply(tmp_path / "binary.ply", *TETRAHEDRON),
        save_ply(tmp_path / "text.ply", *TETRAHEDRON, binary=False),
        Gltf(*TETRAHEDRON).save(tmp_path / "a.gltf"),
        Gltf(*subdivided(*subdivided(*subdivided(*TETRAHEDRON)))).save(tmp_path / "fine.glb"),
        save_ply(tmp_path / "newline.ply", starts_with_a_newline, TETRAHEDRON[1]),
        draco.save(tmp_path / "draco.glb"))
    assert len(first[0]) == 2000
    assert_lies_on(first[0], *TETRAHEDRON)
    assert_lies_on(compressed, *TETRAHEDRON, tolerance=1e-3)
    for at, _ in others:
        # The few that are left out to make the count exact depend on the triangles' order.
        assert len(at) == 2000 and (cKDTree(first[0]).query(at)[0] < 1e-5).mean() > 0.94
    assert abs(first[1] - 0.6).max() < 0.005
    assert abs(others[2][1] - linear([200, 100, 50])).max() < 1e-4
    assert abs(others[3][1] - linear([200, 100, 50])).max() < 1e-4


def test_points_are_more_even_than_chance_and_leave_no_gaps(tmp_path):
    count = 20000
    [(at, _)] = sampled(Gltf(*ball(60)).save(tmp_path / "ball.glb"), points=count)
    probes = np.random.default_rng(1).normal(size=(100000, 3))
    probes /= 2 * np.linalg.norm(probes, axis=1, keepdims=True)
    tree, spacing = cKDTree(at), np.sqrt(np.pi / count)
    gaps = tree.query(probes)[0] / spacing
    # By chance, 1.6% of the surface would be further than this, and the worst over 2.
    assert (gaps > 1.15).mean() < 1e-4 and gaps.max() < 1.4
    near = tree.query_ball_point(probes[:500], 0.1, return_length=True)
    assert abs(near.mean() / (count * 0.01) - 1) < 0.01 and near.std() < 0.4 * np.sqrt(near.mean())


def test_factor_vertex_colours_and_texture_multiply(tmp_path):
    def square(**attributes):
        return Gltf(*SQUARE, TEXCOORD_0=SQUARE_UVS, **attributes)

    (tmp_path / "maps").mkdir()
    (tmp_path / "maps" / "a b.png").write_bytes(texture())
    (tmp_path / "my paint.mtl").write_text("newmtl m\nKd 1 1 0.6\nTr 1\nmap_Kd maps\\a b.png\n")
    (tmp_path / "a.obj").write_text(
        "mtllib my paint.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n"
        "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n")
    ramp = [[1, 0.2, 1], [1, 1, 1], [1, 1, 1], [1, 0.2, 1]]
    turn = {"offset": [0.3, 0.1], "scale": [2, 1.5], "rotation": 0.5}
    webp = square().paint(texture("webp"))
    webp.json["textures"] = [{"extensions": {"EXT_texture_webp": {"source": 0}}}]
    (at, color), tinted, masked, turned, obj = sampled(
        webp.save(tmp_path / "webp.glb"),
        square(COLOR_0=ramp).paint(texture(), [0.5, 1, 0.8, 1]).save(tmp_path / "tinted.glb"),
        square().paint("maps/a%20b.png", alphaMode="MASK").save(tmp_path / "masked.gltf"),
        square().paint(texture(), transform=turn).save(tmp_path / "turned.glb"), tmp_path / "a.obj")

    assert_textured(square_uvs(at), color)
    uvs = square_uvs(tinted[0])
    assert len(uvs) == 2000
    assert_textured(uvs, tinted[1], (ramp[0] + uvs[:, :1] * [0, 0.8, 0]) * [0.5, 1, 0.8])
    uvs = square_uvs(masked[0])
    assert abs(len(uvs) - 1500) < 30 and not (uvs > 0.51).all(1).any()
    assert_textured(uvs, masked[1])
    cosine, sine = np.cos(0.5), np.sin(0.5)
    uvs = square_uvs(turned[0]) * turn["scale"] @ [[cosine, -sine], [sine, cosine]] + turn["offset"]
    assert_textured(uvs, turned[1])
    assert_textured(square_uvs(obj[0]), obj[1], linear([255, 255, 153]))


def test_ply_obj_and_stl_have_their_own_ways_to_give_colour(tmp_path):
    (tmp_path / "skin.png").write_bytes(texture())
    (tmp_path / "a.ply").write_text(
        "ply\nformat ascii 1.0\ncomment TextureFile skin.png\nelement vertex 4\n" +
        "".join(f"property float {name}\n" for name in "xyzst") +
        "element face 1\nproperty list uchar int vertex_indices\nend_header\n" +
        lines("", np.hstack([SQUARE[0], SQUARE[0][:, :2]])) + "4 0 1 2 3\n")
    obj = save_obj(tmp_path / "a.obj", np.hstack([SQUARE[0], [[1, 0.4, 0.2]] * 4]), SQUARE[1])
    stl = bytearray(save_stl(tmp_path / "a.stl", *SQUARE).read_bytes())
    stl[132:134] = stl[182:184] = (1 << 15 | 31 << 10 | 12 << 5).to_bytes(2, "little")
    (tmp_path / "a.stl").write_bytes(stl)
    (at, textured), (_, vertex), (_, facet) = sampled(tmp_path / "a.ply", obj, tmp_path / "a.stl")
    assert_textured(square_uvs(at), textured)
    assert abs(vertex - linear([255, 102, 51])).max() < 0.002
    assert abs(facet - linear([255, 99, 0])).max() < 0.002


def test_nodes_bones_and_up_place_the_mesh(tmp_path):
    vertices, faces = TETRAHEDRON
    turn = Rotation.from_euler("xyz", [20, 50, -30], degrees=True)
    nested = Gltf(*TETRAHEDRON)
    nested.json["nodes"] = [
        {"children": [1, 2], "rotation": turn.as_quat().tolist(), "translation": [4e6, 0, 0]},
        {"mesh": 0, "scale": [1, -2, 3]}, {"mesh": 0, "translation": [0, 3, 1]}]
    skinned = Gltf(*TETRAHEDRON, JOINTS_0=[[0, 1, 0, 0]] * 4,
                   WEIGHTS_0=[[1, 0, 0, 0]] * 3 + [[0.5, 0.5, 0, 0]])
    skinned.json |= {
        "scenes": [{"nodes": [0, 1]}],
        "nodes": [{"mesh": 0, "skin": 0, "scale": [9, 1, 1]}, {"children": [2]},
                  {"translation": [0, 0, 4]}],
        "skins": [{"joints": [1, 2],
                   "inverseBindMatrices": skinned.accessor([np.eye(4)] * 2, "<f4")}]}
    (both, _), (posed, _) = sampled(nested.save(tmp_path / "nested.glb"),
                                    skinned.save(tmp_path / "skinned.glb"), up="z")

    def upright(points):
        return points[:, [0, 2, 1]] * [1, 1, -1]

    twins = turn.apply(np.vstack([vertices * [1, -2, 3], vertices + [0, 3, 1]]))
    assert_lies_on(both, upright(twins), np.vstack([faces, faces + 4]))
    assert_lies_on(posed, upright(vertices * [1, 1, 3]), faces)


def test_any_axis_may_be_up_and_auto_goes_by_the_file(tmp_path):
    vertices, faces = TETRAHEDRON
    obj = save_obj(tmp_path / "a.obj", *TETRAHEDRON)
    stl = save_stl(tmp_path / "a.stl", *TETRAHEDRON)
    turns = {"x": ("z", 90), "-x": ("z", -90), "z": ("x", -90), "-z": ("x", 90), "-y": ("x", 180),
             "auto": ("x", 0)}
    cases = [(obj, up, turn) for up, turn in turns.items()] + [(stl, "auto", turns["z"])]
    records = dump(scene(*[morph({"model": path, "points": 2000}, up=up)
                           for path, up, _ in cases]), 0)
    for n, (_, _, turn) in enumerate(cases):
        assert_lies_on(places(records[records["layer"] == str(n)]),
                       Rotation.from_euler(*turn, degrees=True).apply(vertices), faces)

    ground = np.random.default_rng(0).random((500, 3)) * [9, 9, 1]
    (tmp_path / "a.xyz").write_text(lines("", ground))
    [(at, _)] = sampled(tmp_path / "a.xyz", up="auto")
    assert abs(at - fitted(ground)[:, [0, 2, 1]] * [1, 1, -1]).max() < 1e-5


def check(path, status=0):
    return motes("check", "-", input=json.dumps(scene(morph({"model": str(path)}))), status=status)


def test_a_model_opens_only_regular_files_in_its_own_folder(tmp_path):
    folder = tmp_path / "model"
    folder.mkdir()
    (tmp_path / "secret.png").write_bytes(texture())
    (folder / "link.png").symlink_to(tmp_path / "secret.png")
    (folder / "broken.png").write_bytes(texture()[:40])
    os.mkfifo(folder / "pipe.png")
    for name, reason in {
        "gone.png": "no such file", "../secret.png": "outside the model's folder; copy it beside",
        str(tmp_path / "secret.png"): "outside", "link.png": "outside", "pipe.png": "regular file",
        (tmp_path / "secret.png").as_uri(): "never URLs", "broken.png": "",
    }.items():
        path = Gltf(*SQUARE, TEXCOORD_0=SQUARE_UVS).paint(name).save(folder / "a.glb")
        warning = check(path).stderr
        assert f'the texture "{name}" is left out' in warning and reason in warning

    Gltf(*SQUARE).save(tmp_path / "out.gltf")
    refusal = check(Gltf(*SQUARE).save(folder / "a.gltf", "../out.bin"), 2).stderr
    assert '"../out.bin": it is outside' in refusal
    (tmp_path / "out.mtl").write_text("newmtl m\nKd 1 0 0\n")
    (folder / "a.obj").write_text(
        "mtllib ../out.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 1 1 0\nf 1 2 3\n")
    assert '"../out.mtl" are left out: it is outside' in check(folder / "a.obj").stderr
    assert np.ptp(sampled(folder / "a.obj", points=10)[0][1]) == 0


def test_bad_models_are_refused_by_their_cause(tmp_path):
    def written(name, data):
        (tmp_path / name).write_bytes(data)
        return tmp_path / name

    packed = Gltf(*SQUARE)
    packed.json["extensionsRequired"] = ["EXT_meshopt_compression"]
    whole = save_ply(tmp_path / "whole.ply", *ball(6)).read_bytes()
    text = save_ply(tmp_path / "text.ply", *ball(6), binary=False).read_bytes()
    stl = save_stl(tmp_path / "whole.stl", *ball(6)).read_bytes()
    words = save_stl(tmp_path / "words.stl", *ball(6), binary=False).read_text()
    obj = save_obj(tmp_path / "whole.obj", *SQUARE).read_text()
    for path, cause in {
        written("cut.stl", stl[:-99]): "cut short: its header promises 144 triangles in 7284 bytes",
        written("long.stl", stl + bytes(7)): "too long",
        written("cut-text.stl", words[:-99].encode()): "cut short",
        written("wide.stl", words.encode("utf-16")): "UTF-16; save it as UTF-8",
        written("wide.obj", obj.encode("utf-16")): "UTF-16; save it as UTF-8",
        written("unmarked.obj", obj.encode("utf-16-be")): "UTF-16; save it as UTF-8",
        packed.save(tmp_path / "packed.glb"): "compressed with EXT_meshopt_compression",
        written("cut.glb", Gltf(*ball(6)).save(tmp_path / "a.glb").read_bytes()[:-99]): "GLB",
        written("cut.ply", whole[:-99]): "cut short",
        written("cut-text.ply", text[:-99]): "cut short",
        written("boastful.ply", whole.replace(b"face 144", b"face 2000000000")): "promises",
        save_ply(tmp_path / "stray.ply", SQUARE[0], SQUARE[1] + 2): "corner that doesn't exist",
        written("lines.obj", b"v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3\n"): "no faces with any area",
        written("a.fbx", b"; FBX 7.4.0 project file\n"): "those are glTF, GLB, OBJ, STL",
        written("off.stl", b"OFF\n3 1 0\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n" + bytes(99)): "STL",
        tmp_path / "gone.glb": "No such file",
    }.items():
        refusal = check(path, 2).stderr
        assert path.name in refusal and cause in refusal and "motes-model" not in refusal

    packed.json["extensionsRequired"] = ["KHR_texture_basisu"]
    assert "KHR_texture_basisu are left out" in check(packed.save(tmp_path / "ktx.glb")).stderr
    vertices = np.vstack([SQUARE[0], [np.nan, 0, 0]])
    path = save_stl(tmp_path / "nan.stl", vertices, np.vstack([SQUARE[1], [0, 1, 4]]))
    assert "aren't finite are left out: 1" in check(path).stderr


@pytest.mark.parametrize("changed", [pytest.param("a.bin", marks=pytest.mark.slow), "paint.png"])
def test_sums_and_resume_notice_a_changed_part(tmp_path, changed):
    def digest():
        run("render", "-o", "a.sums")
        return [line for line in (tmp_path / "a.sums").read_text().splitlines() if "a.gltf" in line]

    def run(command, *flags, status=0):
        preset = json.dumps(scene(morph("a.gltf"), samples=1))
        return motes(command, "-", "--frames", 0, *flags, input=preset, cwd=tmp_path, status=status)

    (tmp_path / "paint.png").write_bytes(texture())
    Gltf(*SQUARE, TEXCOORD_0=SQUARE_UVS).paint("paint.png").save(tmp_path / "a.gltf")
    before = digest()
    run("render", "-o", "out/", "--resume")
    assert "kept 1 " in run("render", "-o", "out/", "--resume").stderr
    if changed == "a.bin":
        Gltf(SQUARE[0] * [1, 2, 1], SQUARE[1], TEXCOORD_0=SQUARE_UVS).save(tmp_path / "b.gltf")
        (tmp_path / "b.bin").replace(tmp_path / "a.bin")
    else:
        assert "paint.png" in run("render", "-o", "paint.png", status=2).stderr
        Image.new("RGB", (2, 2), "red").save(tmp_path / "paint.png")
    assert "kept 1 " not in run("render", "-o", "out/", "--resume").stderr
    assert len(before) == 1 and digest() != before


@needs_data
def test_each_arrow_of_the_orientation_test_points_at_its_target():
    [(at, color)] = sampled(DATA / "models" / "OrientationTest.glb", points=60000)
    for axis in range(3):
        for side in 1, -1:
            # Red, green and blue are on the positive faces, and their opposites on the others.
            hue = np.eye(3)[axis] if side > 0 else 1 - np.eye(3)[axis]
            own = at[(abs(color / color.max(1, keepdims=True) - hue) < 0.1).all(1)]
            assert len(own) > 100 and (own[:, axis] * side > 0.4).all()
            # An arrow and its target make one narrow line through the middle of the face.
            flat = np.delete(own, axis, 1)
            across = np.linalg.eigh(flat.T @ flat)[1][:, 0]
            assert abs(flat @ across).max() < 0.08 and np.linalg.norm(flat, axis=1).max() > 0.28


@needs_data
@pytest.mark.slow
def test_the_orientation_test_looks_like_its_reference():
    def arrows(pixels):
        """Where the red, green and blue ones lie among themselves, and which way each runs."""
        middles, turns = [], []
        for c in range(3):
            own = pixels[..., c].astype(int)
            others = np.delete(pixels[..., :3], c, -1).max(-1).astype(int)
            at = np.argwhere((own > 90) & (own > 2 * others)) @ [1j, 1]
            middles.append(at.mean())
            turns.append(((at - at.mean()) ** 2).sum())
        middles = np.array(middles) - np.mean(middles)
        return middles / abs(middles).mean(), np.array(turns)

    path = DATA / "models" / "OrientationTest.glb"
    [frame] = render(scene(morph(path, scale=0.6, light=False), resolution="200x200", samples=1,
                           camera={"orbit": 47, "tilt": 27, "fov": 30}))
    reference = np.array(Image.open(path.with_suffix(".png")).convert("RGB"))
    found, wanted = arrows(frame), arrows(reference)
    assert abs(found[0] - wanted[0]).max() < 0.15
    assert abs(np.angle(found[1] / wanted[1], deg=True) / 2).max() < 6
