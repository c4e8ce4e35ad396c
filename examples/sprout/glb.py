"""Builds shapes from rings of points, and writes them as a .glb file. Metres, with Z up and the
front towards +X, as the engine has them."""

import json
import math
import struct
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

Point = tuple[float, float, float]
Profile = Sequence[tuple[float, float]]  # radius and height, from the bottom
Json = dict[str, object]


def turned(point: Point, axis: int, angle: float) -> Point:
    a, b = (axis + 1) % 3, (axis + 2) % 3
    result = list(point)
    result[a] = point[a] * math.cos(angle) - point[b] * math.sin(angle)
    result[b] = point[a] * math.sin(angle) + point[b] * math.cos(angle)
    return result[0], result[1], result[2]


def in_file_axes(point: Point) -> Point:
    return point[1], point[2], point[0]


def linear(color: int) -> list[float]:
    stored = [(color >> shift & 255) / 255 for shift in (16, 8, 0)]
    return [c / 12.92 if c <= 0.04045 else math.pow((c + 0.055) / 1.055, 2.4) for c in stored]


@dataclass
class Shape:
    """It has no normals unless it is smooth, so its faces are flat."""

    roughness: float = 0.9
    glow: int = 0
    smooth: bool = False
    points: list[Point] = field(default_factory=list)
    colors: list[int] = field(default_factory=list)
    indices: list[int] = field(default_factory=list)

    def lathe(self, profile: Profile, sides: int, color: int, at: Point = (0, 0, 0),
              scale: Point = (1, 1, 1), turn: Point = (0, 0, 0)) -> None:
        """Scaled, then turned about X, Y and Z, then moved."""
        first = len(self.points)
        for ring, (radius, height) in enumerate(profile):
            for side in range(sides):
                x, y, z = turned((radius, 0, height), 2, math.tau * (side + 0.5) / sides)
                point = x * scale[0], y * scale[1], z * scale[2]
                for axis in range(3):
                    point = turned(point, axis, turn[axis])
                self.points.append((point[0] + at[0], point[1] + at[1], point[2] + at[2]))
                self.colors.append(color)
                a = first + ring * sides + side
                b = first + ring * sides + (side + 1) % sides
                if ring > 0 and radius > 0:
                    self.indices += [a - sides, b, a]
                if ring > 0 and profile[ring - 1][0] > 0:
                    self.indices += [a - sides, b - sides, b]

    def ball(self, color: int, at: Point, size: Point, rings: int = 8,
             turn: Point = (0, 0, 0)) -> None:
        angles = [math.pi * ring / rings for ring in range(rings + 1)]
        profile = [(round(math.sin(angle), 6), -math.cos(angle)) for angle in angles]
        self.lathe(profile, rings + rings // 2 + 1, color, at, size, turn)

    def block(self, color: int, foot: Point, size: Point, angle: float = 0) -> None:
        corner = math.sqrt(0.5)
        bevel = 0.06 / max(size[2], 0.2)
        profile = [(corner, 0.0), (corner, 1 - bevel), (corner * 0.86, 1.0), (0.0, 1.0)]
        self.lathe(profile, 4, color, foot, size, (0, 0, angle))

    def normals(self) -> list[Point]:
        sums: dict[Point, Point] = {}
        for start in range(0, len(self.indices), 3):
            a, b, c = (self.points[index] for index in self.indices[start : start + 3])
            u, v = [b[i] - a[i] for i in range(3)], [c[i] - a[i] for i in range(3)]
            x, y, z = (u[i - 2] * v[i - 1] - u[i - 1] * v[i - 2] for i in range(3))
            for point in (a, b, c):
                old = sums.get(point, (0, 0, 0))
                sums[point] = old[0] + x, old[1] + y, old[2] + z
        ways = [(sums[point], math.hypot(*sums[point])) for point in self.points]
        return [(way[0] / size, way[1] / size, way[2] / size) for way, size in ways]


class Model:
    def __init__(self) -> None:
        self.lists: dict[str, list[Json]] = {}
        self.children: dict[int | None, list[int]] = {}
        self.clips: dict[str, tuple[list[Json], list[Json]]] = {}
        self.data = bytearray()

    def add(self, kind: str, item: Json) -> int:
        self.lists.setdefault(kind, []).append(item)
        return len(self.lists[kind]) - 1

    def table(self, rows: Sequence[Sequence[float]], code: str = "f", normalized: bool = False) -> int:
        packed = b"".join(struct.pack(f"<{len(row)}{code}", *row) for row in rows)
        stored = list(struct.iter_unpack(f"<{len(rows[0])}{code}", packed))
        view: Json = {"buffer": 0, "byteOffset": len(self.data), "byteLength": len(packed)}
        self.data += packed + bytes(-len(packed) % 4)
        return self.add("accessors", {
            "bufferView": self.add("bufferViews", view),
            "componentType": {"f": 5126, "H": 5123}[code],
            "normalized": normalized,
            "count": len(rows),
            "type": "SCALAR" if len(rows[0]) == 1 else f"VEC{len(rows[0])}",
            "min": [min(column) for column in zip(*stored)],
            "max": [max(column) for column in zip(*stored)]})

    def primitive(self, shape: Shape) -> Json:
        colors = [[round(c * 65535) for c in [*linear(color), 1]] for color in shape.colors]
        attributes = {"POSITION": self.table([in_file_axes(point) for point in shape.points]),
                      "COLOR_0": self.table(colors, "H", normalized=True)}
        if shape.smooth:
            attributes["NORMAL"] = self.table([in_file_axes(way) for way in shape.normals()])
        finish = {"metallicFactor": 0, "roughnessFactor": shape.roughness}
        material: Json = {"pbrMetallicRoughness": finish, "emissiveFactor": linear(shape.glow)}
        return {"attributes": attributes, "material": self.add("materials", material),
                "indices": self.table([[index] for index in shape.indices], "H")}

    def node(self, *shapes: Shape, at: Point = (0, 0, 0), parent: int | None = None) -> int:
        mesh = self.add("meshes", {"primitives": [self.primitive(shape) for shape in shapes]})
        node = self.add("nodes", {"mesh": mesh, "translation": in_file_axes(at)})
        self.children.setdefault(parent, []).append(node)
        return node

    def animate(self, clip: str, seconds: float, node: int, path: str, keys: Sequence[Point]) -> None:
        """The keys are evenly spaced. Those of a rotation are its axis times its angle."""
        values: list[Sequence[float]] = []
        for key in map(in_file_axes, keys):
            angle = math.hypot(*key)
            share = math.sin(angle / 2) / angle if angle else 0
            turn = [part * share for part in key] + [math.cos(angle / 2)]
            values.append(turn if path == "rotation" else key)
        times = [[seconds * index / (len(keys) - 1)] for index in range(len(keys))]
        samplers, channels = self.clips.setdefault(clip, ([], []))
        channels.append({"sampler": len(samplers), "target": {"node": node, "path": path}})
        samplers.append({"input": self.table(times), "output": self.table(values)})

    def write(self, path: Path) -> None:
        for parent, children in self.children.items():
            if parent is not None:
                self.lists["nodes"][parent]["children"] = children
        for name, (samplers, channels) in self.clips.items():
            self.add("animations", {"name": name, "samplers": samplers, "channels": channels})
        document = {"asset": {"version": "2.0"}, "scene": 0,
                    "scenes": [{"nodes": self.children[None]}],
                    "buffers": [{"byteLength": len(self.data)}], **self.lists}
        text = json.dumps(document, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text
        chunks += struct.pack("<I4s", len(self.data), b"BIN") + self.data
        path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)
