"""Shows pictures at rest, and makes picture files that Pillow can't."""
import json
import struct
import zlib

import numpy as np

from support import motes, render

ADAM7 = [(0, 0, 8, 8), (0, 4, 8, 8), (4, 0, 8, 4), (0, 2, 4, 4), (2, 0, 4, 2), (0, 1, 2, 2),
         (1, 0, 2, 1)]


def slideshow(pictures, width, height, **keys):
    """A preset in which slide i rests from frame 3i to frame 3i + 2."""
    return {"resolution": f"{width}x{height}", "fps": 12, "background": "transparent",
            "layers": [{"type": "morph", "pictures": list(pictures), "hold": 0.17, "scatter": 0.04,
                        "gather": 0.04, **keys}]}


def shown(pictures, width, height, **keys):
    """Each picture as a morph shows it at rest, as signed [picture, row, column, RGBA]."""
    frames = ",".join(str(3 * i + 1) for i in range(len(pictures)))
    return render(slideshow(pictures, width, height, **keys), frames).astype(int)


def refusal(picture, **options):
    """The one line with which `check` turns a picture down."""
    preset = json.dumps(slideshow([picture], 16, 16), default=str)
    lines = motes("check", "-", input=preset, status=2, **options).stderr.splitlines()
    assert len(lines) == 1
    return lines[0]


def warnings(pictures):
    """What `check` says of pictures that it accepts."""
    return motes("check", "-", input=json.dumps(slideshow(pictures, 16, 16), default=str)).stderr


def assert_shown(expected, size, within=0):
    """Checks a dict from paths to RGBA pixels."""
    for (path, pixels), frame in zip(expected.items(), shown(expected, *size)):
        assert abs(visible(frame) - visible(pixels)).max() <= within, path.name


def with_alpha(colors, alpha=255):
    colors = np.broadcast_to(colors, (*colors.shape[:2], 3))
    return np.dstack([colors, np.broadcast_to(alpha, colors.shape[:2])])


def svg(body, size='viewBox="0 0 4 2"'):
    return ('<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
            f'xmlns:xi="http://www.w3.org/2001/XInclude" {size}>{body}</svg>')


def visible(pixels):
    """RGBA without the colours that alpha 0 hides."""
    pixels = np.asarray(pixels).astype(int)
    return pixels * (pixels[..., 3:] > 0)


def bounds(frame):
    """The left, top, right and bottom edges of what isn't transparent."""
    rows, columns = np.nonzero(frame[..., 3])
    return columns.min(), rows.min(), columns.max() + 1, rows.max() + 1


def noise(width, height, channels=3, seed=0):
    return np.random.default_rng(seed).integers(0, 256, (height, width, channels), np.uint8)


def png_chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png_bytes(samples, depth, color_type, chunks=(), interlaced=False, size=None):
    """A PNG of [row, column, channel] samples. `size` overrides what the header says."""
    data = b""
    for top, left, down, across in ADAM7 if interlaced else [(0, 0, 1, 1)]:
        part = samples[top::down, left::across]
        for row in part if part.size else []:
            bits = row.reshape(-1, 1) >> np.arange(depth - 1, -1, -1) & 1
            data += b"\0" + np.packbits(bits.astype(np.uint8)).tobytes()
    width, height = size or samples.shape[1::-1]
    header = struct.pack(">IIBBBBB", width, height, depth, color_type, 0, 0, interlaced)
    chunks = [(b"IHDR", header), *chunks, (b"IDAT", zlib.compress(data)), (b"IEND", b"")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(png_chunk(*chunk) for chunk in chunks)


def icc_bytes(space, tags, kind=b"mntr", connection=b"XYZ "):
    """A version 2 ICC profile."""
    offset = 132 + 12 * len(tags)
    table = body = b""
    for name, data in tags.items():
        table += struct.pack(">4sII", name, offset + len(body), len(data))
        body += data + bytes(-len(data) % 4)
    header = struct.pack(">I4xI4s4s4s12x4s28x3i48x", offset + len(body), 0x02100000, kind, space,
                         connection, b"acsp", 63190, 65536, 54061)
    return header + struct.pack(">I", len(tags)) + table + body


LINEAR_CURVE = b"curv" + bytes(8)


def linear_grey_profile():
    return icc_bytes(b"GRAY", {b"kTRC": LINEAR_CURVE})


def linear_bgr_profile():
    """Linear light, with sRGB's primaries in the opposite order."""
    primaries = {b"b": (0.43607, 0.22249, 0.01392), b"g": (0.38515, 0.71687, 0.09708),
                 b"r": (0.14307, 0.06061, 0.71410)}
    tags = {name + b"TRC": LINEAR_CURVE for name in primaries}
    for name, xyz in primaries.items():
        tags[name + b"XYZ"] = struct.pack(">4s4x3i", b"XYZ ", *(round(v * 65536) for v in xyz))
    return icc_bytes(b"RGB ", tags)


def cyan_only_profile():
    """A press on which cyan ink prints black and the other inks print nothing."""
    ramp = bytes(range(256))
    corners = bytes([255, 128, 128] * 8 + [0, 128, 128] * 8)
    table = struct.pack(">4s4x3Bx9i", b"mft1", 4, 3, 2, *(np.eye(3, dtype=int).ravel() << 16))
    return icc_bytes(b"CMYK", {b"A2B0": table + ramp * 4 + corners + ramp * 3}, b"prtr", b"Lab ")


def encode_srgb(linear):
    return 255 * np.where(linear <= 0.0031308, linear * 12.92, 1.055 * linear ** (1 / 2.4) - 0.055)
