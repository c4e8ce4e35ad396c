#!/usr/bin/env python3
"""Writes the models in assets/meshes."""

import math
import random
from collections.abc import Callable
from pathlib import Path

from glb import Model, Point, Shape, turned

WALL = 8.5  # garden_radius


def sprout() -> Model:
    body = Shape(roughness=0.55, smooth=True)
    bulb = [(0, 0), (0.2, 0.02), (0.37, 0.11), (0.47, 0.26), (0.5, 0.42), (0.46, 0.58),
            (0.36, 0.73), (0.21, 0.85), (0.09, 0.95), (0.05, 1.05), (0.04, 1.25), (0, 1.26)]
    body.lathe(bulb[:9], 20, 0xF6EDC3)
    body.lathe(bulb[8:], 20, 0x7CC24A)
    face = Shape(roughness=0.25, smooth=True)
    for side in (-1, 1):
        face.ball(0x2A1E1A, (0.42, 0.17 * side, 0.55), (0.05, 0.06, 0.085))
        face.ball(0xFFFFFF, (0.455, 0.17 * side + 0.015, 0.585), (0.02, 0.02, 0.022), 4)
        body.ball(0xF6A08C, (0.385, 0.285 * side, 0.42), (0.035, 0.075, 0.05), 6, (0, 0, 0.6 * side))
    face.ball(0x8C3B30, (0.485, 0, 0.42), (0.02, 0.055, 0.032), 6)
    model = Model()
    trunk = model.node(body, face, at=(0, 0, 0.12))

    def swing(clip: str, seconds: float, node: int, path: str, key: Callable[[float], Point]) -> None:
        model.animate(clip, seconds, node, path, [key(math.tau * i / 16) for i in range(17)])

    swing("idle", 2.4, trunk, "scale", lambda t: (1, 1, 1 + 0.03 * math.sin(t)))
    swing("walk", 1, trunk, "translation", lambda t: (0, 0, 0.12 + 0.12 * abs(math.sin(t))))
    swing("walk", 1, trunk, "rotation", lambda t: (0.13 * math.sin(t), 0.14, 0))
    swing("cheer", 0.6, trunk, "translation", lambda t: (0, 0, 0.12 + 0.5 * math.sin(t / 2)))
    for side in (-1, 1):
        blade = Shape(roughness=0.5, smooth=True)
        blade.ball(0x58B33C, (0, 0.3 * side, 0.13), (0.19, 0.34, 0.04), 8, (0.42 * side, 0, 0))
        leaf = model.node(blade, at=(0, 0, 1.2), parent=trunk)
        swing("idle", 2.4, leaf, "rotation", lambda t: (0.12 * side * math.sin(t), 0, 0))
        swing("walk", 1, leaf, "rotation", lambda t: (0.3 * side * math.cos(2 * t), -0.25, 0))
        swing("cheer", 0.6, leaf, "rotation", lambda t: (0.55 * side * math.cos(t), 0, 0))
        shoe = Shape(smooth=True)
        shoe.ball(0xC98F52, (0.04, 0, 0), (0.16, 0.11, 0.08), 6)
        foot = model.node(shoe, at=(0, 0.2 * side, 0.07))
        swing("walk", 1, foot, "translation",
              lambda t: (0.27 * side * math.sin(t), 0.2 * side, 0.07 + max(0, 0.14 * side * math.cos(t))))
        swing("cheer", 0.6, foot, "translation", lambda t: (0, 0.2 * side, 0.07 + 0.45 * math.sin(t / 2)))
    return model


def drop() -> Model:
    gem = Shape(roughness=0.25, glow=0x1C6E9E)
    gem.lathe([(0, -0.36), (0.22, -0.27), (0.32, -0.06), (0.24, 0.17), (0, 0.52)], 6, 0x4CC4F5)
    model = Model()
    model.node(gem)
    return model


def door() -> Model:
    wood = Shape()
    for plank in range(6):
        wood.block((0xA9713C, 0x9A6534)[plank % 2], (plank * 0.38 - 0.95, 0, 0), (0.36, 0.16, 2.55))
    for height in (0.35, 1.75):
        wood.block(0x4F4A4A, (0, -0.06, height), (2.28, 0.14, 0.18))
    emblem = Shape(roughness=0.3, glow=0x14506E)
    emblem.lathe([(0, -0.2), (0.2, -0.05), (0, 0.32)], 6, 0x4CC4F5, (0, -0.09, 1), (1, 0.35, 1))
    model = Model()
    model.node(wood, emblem)
    return model


def add_wall(land: Shape, dice: random.Random) -> None:
    greys = (0xB9B2A4, 0xA8A396, 0xC7BFAE, 0x9D9C90)
    for course in range(2):
        for stone in range(52):
            angle = math.tau * (stone + course / 2) / 52
            foot = turned((WALL + 0.3, 0, 0.36 * course), 2, angle)
            if foot[1] < 0 or abs(foot[0]) > 1.7:
                size = 0.62 - 0.08 * course, 1.02, dice.uniform(0.36, 0.44)
                land.block(dice.choice(greys), foot, size, angle + dice.uniform(-0.05, 0.05))
    for side in (-1, 1):
        for course in range(5):
            land.block(greys[course % 3], (1.5 * side, WALL + 0.3, course / 2), (0.8, 0.85, 0.52))
    land.block(greys[2], (0, WALL + 0.3, 2.5), (4, 0.95, 0.42))


def add_plants(land: Shape, dice: random.Random) -> None:
    def spot(nearest: float, farthest: float, lane: float) -> Point:
        while True:
            at = turned((dice.uniform(nearest, farthest), 0, 0), 2, dice.uniform(0, math.tau))
            if at[1] < 0 or abs(at[0]) > lane:
                return at

    for _ in range(110):
        x, y, _z = spot(11.5, 30, 3.2)
        size = dice.uniform(0.8, 1.4)
        if y < -4 and abs(x) < 13:  # it would stand before the camera
            continue
        land.lathe([(0.24, 0), (0.15, 1.6)], 5, 0x7B5536, (x, y, 0), (size, size, size))
        green = dice.choice((0x4E9A3E, 0x66AB42, 0x3F8A48, 0x8DB840, 0xE9A6B8))
        land.ball(green, (x, y, 2.2 * size), (1.3 * size, 1.3 * size, 1.1 * size), 4, (0.2, 0, x))
    for _ in range(46):
        x, y, _z = spot(9.7, 12, 2.4)
        size = dice.uniform(0.45, 0.8)
        land.ball(dice.choice((0x4C9440, 0x5FA544)), (x, y, 0.25), (size, size, size * 0.8), 4, (0, 0, y))
    for _ in range(170):
        x, y, _z = spot(6.8, 8.1, 1.4) if dice.random() < 0.55 else spot(9.4, 17, 1.4)
        tall = dice.uniform(0.22, 0.42)
        petals = dice.choice((0xFFFFFF, 0xFFD44A, 0xF58CA8, 0xB79CF0))
        land.lathe([(0.025, 0), (0.015, tall)], 3, 0x3F8A38, (x, y, 0))
        land.lathe([(0, -0.05), (0.14, 0.03), (0, 0.01)], 5, petals, (x, y, tall), turn=(0.3, 0, x))
        land.lathe([(0.05, 0), (0, 0.05)], 4, 0xF0A020, (x, y, tall + 0.02))
    for _ in range(150):
        x, y, _z = spot(1.6, 4.5, 0) if dice.random() < 0.35 else spot(6.5, 16, 1.3)
        for blade in range(3):
            lean = 0.45, 0, x + blade * 2.1
            land.lathe([(0.04, 0), (0, dice.uniform(0.16, 0.3))], 3, 0x74BC48, (x, y, 0), turn=lean)


def garden() -> Model:
    dice = random.Random(8)
    land = Shape()
    for radii, color in (((80, WALL), 0x6FA548), ((WALL, 6.2), 0x80B850), ((6.2, 4.8), 0xD9C08A),
                         ((4.8, 3), 0x80B850), ((3, 1.1), 0x8AC056), ((1.1, 0), 0x8A6240)):
        land.lathe([(radius, 0) for radius in radii], 48, color)
    for step in range(14):
        at = dice.uniform(-0.2, 0.2), 6.8 + step * 0.85, 0
        land.lathe([(0.46, 0), (0.42, 0.04), (0, 0.04)], 7, 0xCFC6B0, at, (1.35, 0.85, 1), (0, 0, at[0]))
    add_wall(land, dice)
    add_plants(land, dice)
    model = Model()
    model.node(land)
    return model


if __name__ == "__main__":
    for make in (sprout, drop, door, garden):
        make().write(Path(__file__).parent / "assets" / "meshes" / f"{make.__name__}.glb")
