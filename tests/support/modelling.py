"""Writes meshes in each format, and reads back the points that Motes takes from them."""
import base64
import json
import struct

import numpy as np

from particles import colors, places
from support import dump

SQUARE = np.array([[0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 1, 0]]), np.array([[0, 1, 2], [0, 2, 3]])
TETRAHEDRON = (np.array([[0, 0, 0], [4, 0, 0], [0, 2, 0], [0, 0, 1]]),
               np.array([[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]]))

# That tetrahedron, as draco_encoder 1.5.5 wrote it.
DRACO = base64.b64decode("RFJBQ08CAgEBAAAABAQAAwAAAS8BARAB/wAAAQAJAwAAAgEBAQAPNwFAAQAAAAAAAAIA////"
                         "BwD8/wBAAPD/AwAAAAAA/z8AAAAAAAAAAAAAAAAAAAAAgEAO")


def subdivided(vertices, faces):
    """Each triangle as four."""
    a, b, c = np.moveaxis(vertices[faces], 1, 0)
    ab, bc, ca = (a + b) / 2, (b + c) / 2, (c + a) / 2
    corners = np.stack([a, ab, ca, ab, b, bc, ca, bc, c, ab, bc, ca], 1).reshape(-1, 3)
    return corners, np.arange(len(corners)).reshape(-1, 3)


def ball(rows, bumps=0):
    """A sphere of diameter 1 in 4 rows^2 triangles, whose vertices may stray in and out."""
    tilt, turn = np.meshgrid(np.linspace(0, np.pi, rows + 1), np.arange(2 * rows) * np.pi / rows,
                             indexing="ij")
    reach = np.sin(tilt)
    vertices = np.stack([reach * np.cos(turn), np.cos(tilt), reach * np.sin(turn)], -1)
    vertices[1:-1] *= 1 - bumps * np.random.default_rng(0).random((rows - 1, 2 * rows, 1))
    a = np.arange(2 * rows * rows)
    b = a // (2 * rows) * (2 * rows) + (a + 1) % (2 * rows)
    faces = np.stack([a, b, a + 2 * rows, b, b + 2 * rows, a + 2 * rows], 1).reshape(-1, 3)
    return vertices.reshape(-1, 3) / 2, faces


def lines(prefix, rows):
    return "".join(f"{prefix}{' '.join(map(str, row))}\n" for row in np.asarray(rows).tolist())


def save_obj(path, vertices, faces):
    path.write_text(lines("v ", vertices) + lines("f ", faces + 1))
    return path


def save_stl(path, vertices, faces, binary=True):
    if binary:
        records = np.zeros(len(faces), [("normal", "V12"), ("at", "<f4", (3, 3)), ("rest", "V2")])
        records["at"] = vertices[faces]
        path.write_bytes(b"solid".ljust(80) + struct.pack("<I", len(faces)) + records.tobytes())
    else:
        path.write_text("solid s\n" + "".join(
            f"facet normal 0 0 0\nouter loop\n{lines('vertex ', vertices[face])}endloop\nendfacet\n"
            for face in faces) + "endsolid s\n")
    return path


def save_ply(path, vertices, faces, binary=True, color=(200, 100, 50)):
    header = (f"ply\nformat {'binary_little_endian' if binary else 'ascii'} 1.0\n"
              f"element vertex {len(vertices)}\n" +
              "".join(f"property float {a}\n" for a in "xyz") +
              "".join(f"property uchar {c}\n" for c in ("red", "green", "blue")) +
              f"element face {len(faces)}\nproperty list uchar int vertex_indices\nend_header\n")
    points = np.zeros(len(vertices), [("at", "<f4", 3), ("color", "u1", 3)])
    points["at"], points["color"] = vertices, color
    corners = np.zeros(len(faces), [("count", "u1"), ("corners", "<i4", 3)])
    corners["count"], corners["corners"] = 3, faces
    if binary:
        body = points.tobytes() + corners.tobytes()
    else:
        body = (lines("", [[*at, *color] for at, color in zip(
            points["at"].tolist(), points["color"].astype(str).tolist())]) +
            lines("3 ", faces)).encode()
    path.write_bytes(header.encode() + body)
    return path


class Gltf:
    """A document with one mesh, which tests go on to change."""

    def __init__(self, vertices, faces, **attributes):
        self.data = b""
        self.json = {"asset": {"version": "2.0"}, "bufferViews": [], "accessors": [], "scene": 0,
                     "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}]}
        self.part = {"indices": self.accessor(np.ravel(faces), "<u4"), "attributes": {
            name: self.accessor(values, "<u2" if name == "JOINTS_0" else "<f4")
            for name, values in ({"POSITION": vertices} | attributes).items()}}
        self.json["meshes"] = [{"primitives": [self.part]}]

    def view(self, data):
        self.json["bufferViews"].append(
            {"buffer": 0, "byteOffset": len(self.data), "byteLength": len(data)})
        self.data += data + bytes(-len(data) % 4)
        return len(self.json["bufferViews"]) - 1

    def accessor(self, values, kind):
        values = np.asarray(values, kind).reshape(len(values), -1)
        self.json["accessors"].append({
            "bufferView": self.view(values.tobytes()), "count": len(values),
            "componentType": {"<f4": 5126, "<u4": 5125, "<u2": 5123}[kind],
            "type": {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}[values.shape[1]]})
        return len(self.json["accessors"]) - 1

    def paint(self, image, factor=(1, 1, 1, 1), transform=None, **material):
        """The image is a PNG's bytes, or a URI."""
        texture = {"index": 0}
        if transform:
            texture["extensions"] = {"KHR_texture_transform": transform}
            self.json["extensionsUsed"] = ["KHR_texture_transform"]
        self.part["material"] = 0
        self.json |= {
            "images": [{"uri": image} if isinstance(image, str) else
                       {"bufferView": self.view(image), "mimeType": "image/png"}],
            "textures": [{"source": 0}],
            "materials": [material | {"pbrMetallicRoughness": {
                "baseColorTexture": texture, "baseColorFactor": factor}}]}
        return self

    def save(self, path, uri=None):
        buffer = {"byteLength": len(self.data)}
        if path.suffix == ".gltf":
            path.with_suffix(".bin").write_bytes(self.data)
            buffer["uri"] = uri or path.with_suffix(".bin").name
        text = json.dumps(self.json | {"buffers": [buffer]}).encode()
        text += b" " * (-len(text) % 4)
        path.write_bytes(text if path.suffix == ".gltf" else struct.pack(
            "<4sIII4s", b"glTF", 2, 28 + len(text) + len(self.data), len(text), b"JSON") + text +
            struct.pack("<I4s", len(self.data), b"BIN") + self.data)
        return path


def morph(*slides, **keys):
    return {"type": "morph", "pictures": list(slides), "curl": 0} | keys


def scene(*layers, **keys):
    return {"resolution": "64x64", "layers": list(layers)} | keys


def sampled(*paths, points=2000, **keys):
    """Each model's places and linear colours, where its longest side is 1."""
    records = dump(scene(*[morph({"model": path, "points": points} | keys) for path in paths]), 0)
    layers = [records[records["layer"] == str(n)] for n in range(len(paths))]
    return [(places(own), colors(own)) for own in layers]


def fitted(vertices):
    low, high = vertices.min(0), vertices.max(0)
    return (vertices - (low + high) / 2) / (high - low).max()
