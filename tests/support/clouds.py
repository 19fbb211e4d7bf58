"""Point clouds as files."""
import numpy as np

PLY_TYPES = {"f4": "float", "f8": "double", "u1": "uchar", "u2": "ushort"}


def write_ply(path, form="binary_little_endian", **columns):
    """Each keyword is a property. Floats are saved in single precision, unless they are doubles
    in an array already."""
    arrays = {name: np.asarray(values, getattr(values, "dtype", "f4"))
              for name, values in columns.items()}
    order = ">" if "big" in form else "<"
    rows = np.empty(len(arrays["x"]),
                    [(name, order + a.dtype.str[1:]) for name, a in arrays.items()])
    header = f"ply\nformat {form} 1.0\nelement vertex {len(rows)}\n"
    for name, array in arrays.items():
        rows[name] = array
        header += f"property {PLY_TYPES[array.dtype.str[1:]]} {name}\n"
    body = rows.tobytes()
    if form == "ascii":
        body = "".join(" ".join(map(repr, row)) + "\n" for row in rows.tolist()).encode()
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(f"{header}end_header\n".encode() + body)
    return path


def axes(points, prefix=""):
    return {prefix + axis: points[:, n] for n, axis in enumerate("xyz")}


def cloud(file, scene=None, **keys):
    """A preset with one points layer, and any other top-level keys."""
    return {"version": 2, "resolution": "64x36",
            "layers": [{"type": "points", "name": "p", "file": str(file), **keys}], **(scene or {})}
