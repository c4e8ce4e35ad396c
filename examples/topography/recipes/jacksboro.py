#!/usr/bin/env python3
"""Turn Matplotlib's elevation sample, of the Jacksboro fault in Tennessee, into a GeoTIFF file that
`orrery map` reads. Debian has the sample in python-matplotlib-data."""

import argparse
import ast
import struct
import sys
import zipfile
from dataclasses import dataclass
from pathlib import Path

SAMPLE = Path("/usr/share/matplotlib/mpl-data/sample_data/jacksboro_fault_dem.npz")
TIFF_TYPES = {"H": 3, "I": 4, "d": 12}


@dataclass(frozen=True)
class Array:
    shape: tuple[int, ...]
    data: bytes


@dataclass(frozen=True)
class Tag:
    number: int
    form: str  # a letter of the struct module
    values: tuple[float, ...]


def read_array(archive: zipfile.ZipFile, name: str, kind: str) -> Array:
    """One of NumPy's format 1, whose items must be of that kind and stored row by row."""
    raw = archive.read(f"{name}.npy")
    if not raw.startswith(b"\x93NUMPY\x01"):
        raise ValueError(f"{name} is not an array of NumPy's format 1")
    start = 10 + int.from_bytes(raw[8:10], "little")
    header = ast.literal_eval(raw[10:start].decode("ascii").strip())
    if header["descr"] != kind or header["fortran_order"]:
        raise ValueError(f"{name} does not hold rows of {kind}")
    return Array(header["shape"], raw[start:])


def read_number(archive: zipfile.ZipFile, name: str) -> float:
    return float(struct.unpack("<d", read_array(archive, name, "<f8").data)[0])


def tiff(samples: bytes, tags: list[Tag]) -> bytes:
    """The header, the samples, the values too long for their tags, and then the tags."""
    body = samples
    entries = b""
    for tag in tags:
        value = struct.pack(f"<{len(tag.values)}{tag.form}", *tag.values)
        if len(value) > 4:
            body, value = body + value, struct.pack("<I", 8 + len(body))
        entries += struct.pack("<HHI4s", tag.number, TIFF_TYPES[tag.form], len(tag.values), value)
    header = struct.pack("<2sHI", b"II", 42, 8 + len(body))
    return header + body + struct.pack("<H", len(tags)) + entries + bytes(4)


def convert(archive: zipfile.ZipFile) -> bytes:
    heights = read_array(archive, "elevation", "<i2")
    rows, columns = heights.shape
    # The rows run from the north, and so the sample's "ymin" is its northern edge.
    west, north = read_number(archive, "xmin"), read_number(archive, "ymin")
    step = (read_number(archive, "dx"), read_number(archive, "dy"), 0)
    geographic_wgs84 = (1, 1, 0, 3, 1024, 0, 1, 2, 1025, 0, 1, 1, 2048, 0, 1, 4326)
    tags = [
        Tag(256, "I", (columns,)),
        Tag(257, "I", (rows,)),
        Tag(258, "H", (16,)),  # bits in a sample
        Tag(259, "H", (1,)),  # not compressed
        Tag(262, "H", (1,)),  # grey
        Tag(273, "I", (8,)),  # where the one strip begins
        Tag(278, "I", (rows,)),
        Tag(279, "I", (len(heights.data),)),
        Tag(339, "H", (2,)),  # signed integers
        Tag(33550, "d", step),
        Tag(33922, "d", (0, 0, 0, west, north, 0)),
        Tag(34735, "H", geographic_wgs84),
    ]
    return tiff(heights.data, tags)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    beside = Path(__file__).with_suffix(".tif")
    parser.add_argument("output", nargs="?", type=Path, default=beside, help="(beside this script)")
    parser.add_argument("--sample", type=Path, default=SAMPLE, help="the .npz file")
    arguments = parser.parse_args()
    try:
        with zipfile.ZipFile(arguments.sample) as archive:
            converted = convert(archive)
    except (OSError, KeyError, ValueError, zipfile.BadZipFile) as problem:
        fix = "Install python-matplotlib-data, or give --sample."
        print(f"cannot read {arguments.sample}: {problem}. {fix}", file=sys.stderr)
        return 2
    try:
        arguments.output.write_bytes(converted)
    except OSError as problem:
        print(f"cannot write {arguments.output}: {problem.strerror}.", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
