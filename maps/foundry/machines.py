"""The foundry's furniture: each is a shape to place, standing on its origin."""

import math

from kit import WHITE, Part, Point, Shape
from nature import around, steps

RUST: Point = (0.5, 0.17, 0.06)
TEAL: Point = (0.06, 0.33, 0.36)
IRON: Point = (0.2, 0.22, 0.28)


def rivets(part: Part, centre: Point, radius: float, count: int) -> None:
    for turn in steps(0, 1, count)[1:]:
        part.blob("steel", around(centre, radius, turn), (0.17, 0.17, 0.17), detail=1)


def barrel(tint: Point) -> Shape:
    part = Part("Barrel", crease=40)
    part.tint = tint
    hoops = [
        (radius, y + rise)
        for y in (0.75, 1.65)
        for radius, rise in ((0.85, -0.1), (0.93, 0), (0.85, 0.1))
    ]
    part.lathe(
        "iron", (0, 0, 0), "y", [(0.9, 0), (0.85, 0.1), *hoops, (0.85, 2.3), (0.92, 2.4)], 10
    )
    return part.shape()


def ingots() -> Shape:
    """A stack 6 m square and 3.3 m high."""
    part = Part("Ingots")
    for layer in range(3):
        for along in (-2, 0, 2):
            part.tint = ((0.85, 0.42, 0.12), (0.7, 0.28, 0.1))[(layer + along // 2) % 2]
            corners = [
                (along + x * half, 1.1 * layer + rise, z * (2 + half))
                for half, rise in ((0.95, 0), (0.72, 1.1))
                for x in (1, -1)
                for z in (1, -1)
            ]
            part.solid(
                "brass", [(z, y, x) if layer % 2 else (x, y, z) for x, y, z in corners], 0.07
            )
    return part.shape()


def boiler() -> Shape:
    """4 m in radius, with a glowing door in front."""
    part = Part("Boiler", crease=35)
    part.lathe("brickwork", (0, 0, 0), "y", [(4.2, 0), (4.2, 1.2)], 12)
    part.tint = TEAL
    part.lathe(
        "iron", (0, 0, 0), "y", [(3.8, 1.2), (3.8, 6), (3.2, 7.2), (1.8, 8), (1, 8.2), (1, 9)], 18
    )
    part.tint = WHITE
    for height in (1.5, 5.7):
        part.lathe("steel", (0, height, 0), "y", [(3.95, -0.3), (3.95, 0.3)], 18)
        rivets(part, (0, height, 0), 3.97, 14)
    part.lathe("steel", (0, 3.4, 0), "z", [(1.5, 3), (1.5, 4.1), (1.3, 4.2)], 12)
    part.lathe("firebox", (0, 3.4, 0), "z", [(1.1, 4), (1.1, 4.25)], 12)
    for x in (-0.6, 0, 0.6):
        part.box("dark", (x, 3.4, 4.28), (0.2, 2.2, 0.12))
    return part.shape()


def gear(teeth: int) -> Shape:
    """One metre in radius, about Z."""
    part = Part("Gear")
    part.tint = (0.6, 0.33, 0.1)
    rim = [
        (math.sin(math.tau * turn), math.cos(math.tau * turn)) for turn in steps(0, 1, 2 * teeth)
    ]
    for number, ((x, y), (next_x, next_y)) in enumerate(zip(rim, rim[1:], strict=False)):
        radii = (0.7, 1.05 if number % 2 else 0.88)
        part.solid(
            "brass",
            [
                (a * r, b * r, z)
                for a, b in ((x, y), (next_x, next_y))
                for r in radii
                for z in (-0.1, 0.1)
            ],
        )
        if number % (teeth // 3) == 0:
            part.beam("brass", (0, 0, 0), (0.75 * x, 0.75 * y, 0), 0.12)
    part.lathe("steel", (0, 0, 0), "z", [(0.24, -0.2), (0.24, 0.15), (0.12, 0.2)], 8)
    return part.shape()


def truss(length: float) -> Shape:
    """Along X, and 3 m deep below its origin."""
    part = Part("Truss")
    part.tint = RUST
    joints = steps(-length / 2, length / 2, 2 * round(length / 8))
    for y in (0, -3):
        part.box("iron", (0, y, 0), (length, 0.6, 0.9))
    for number, (x, far) in enumerate(zip(joints, joints[1:], strict=False)):
        part.beam("iron", (x, -3 * (number % 2), 0), (far, -3 * (1 - number % 2), 0), 0.4)
    return part.shape()


def column() -> Shape:
    """It holds up the upper floor."""
    part = Part("Column")
    part.box("hazard", (0, 0.8, 0), (2, 1.6, 2), 0.1)
    part.tint = RUST
    part.box("iron", (0, 4.8, 0), (1.1, 7, 0.5))
    for x in (-0.65, 0.65):
        part.box("iron", (x, 4.8, 0), (0.25, 7, 1.5))
    for turn in (0, 0.5):
        part.beam("iron", (0, 6, 0), around((0, 8.6, 0), 2.8, turn), 0.5)
    return part.shape()


def chain() -> Shape:
    """It hangs 8 m."""
    part = Part("Chain", crease=70)
    for link in range(8):
        loop = [
            (0.3 * math.sin(turn), 0.62 * math.cos(turn) - link - 0.5)
            for turn in steps(0, math.tau, 6)
        ]
        part.tube("steel", [(0, y, x) if link % 2 else (x, y, 0) for x, y in loop], [0.11] * 7, 3)
    return part.shape()


def lamp() -> Shape:
    """It hangs 1 m."""
    part = Part("Lamp", crease=40)
    part.tint = TEAL
    part.lathe("iron", (0, 0, 0), "y", [(1.1, -0.9), (0.5, -0.4), (0.1, 0)], 8)
    part.tint = WHITE
    part.lathe("bulb", (0, 0, 0), "y", [(0.6, -1.1), (0.9, -0.9)], 6)
    return part.shape()


def ladle() -> Shape:
    """It tips about its origin."""
    part = Part("Ladle", crease=35)
    part.tint = IRON
    part.lathe(
        "iron",
        (0, 0, 0),
        "y",
        [(2, -5), (3.4, -4.2), (4.2, -1), (4.2, 2), (4.7, 2.3), (4.7, 3)],
        18,
    )
    part.tint = WHITE
    part.lathe("lava", (0, 0, 0), "y", [(4, 2.9), (4, 3.05)], 12)
    part.lathe("hazard", (0, 0, 0), "y", [(4.35, -0.7), (4.35, 0.7)], 18)
    part.lathe("steel", (0, 0, 0), "x", [(0.8, -5.6), (0.8, 5.6)], 8)
    rivets(part, (0, 1.5, 0), 4.22, 18)
    return part.shape()


def pipe(part: Part, path: list[Point], radius: float, tint: Point) -> None:
    """With a flange at each point."""
    for start, end in zip(path, path[1:], strict=False):
        part.tint = tint
        part.tube("iron", [start, end], [radius] * 2, 8)
    part.tint = IRON
    for joint in path:
        part.blob("iron", joint, (1.35 * radius,) * 3, detail=2)
    part.tint = WHITE
