"""What lives on the reef: each is a shape to place, standing on its origin."""

import math
from random import uniform

from kit import WHITE, Part, Point, Shape
from mathutils import Vector
from nature import around, blend, steps


def living(name: str, foot: Point, height: float, crease: float = 75) -> Part:
    """It grows paler towards its top."""
    part = Part(name, crease=crease)
    part.tint = lambda at: blend(
        blend(foot, (0, 0, 0), 0.35), blend(foot, WHITE, 0.22), at.y / height
    )
    return part


def staghorn(colour: Point) -> Shape:
    part = living("Staghorn", colour, 7)

    def branch(foot: Vector, way: Vector, radius: float, forks: int) -> None:
        length = radius * uniform(4.2, 5.6)
        end = foot + (way + Vector((0, 0.5, 0))).normalized() * length
        tip = [] if forks else [end + Vector((0, 0.6 * radius, 0))]
        radii = [radius, 0.85 * radius, 0.75 * radius, 0.3 * radius][: 3 + len(tip)]
        part.tube("coral", [foot, foot + way * length / 2, end, *tip], radii, 5)
        for fork in range(forks and forks + 1):
            aside = Vector(around((0, 0.7, 0), 0.8, fork / (forks + 1) + uniform(0, 0.2)))
            branch(end - way * radius, (aside + way / 2).normalized(), 0.78 * radius, forks - 1)

    branch(Vector((0, -0.8, 0)), Vector((0, 1, 0)), 0.62, 2)
    return part.shape()


def sponges(colour: Point) -> Shape:
    part = living("Sponges", colour, 5)
    for number in range(5):
        foot, tall = (
            around((0, -0.5, 0), 0.55 * math.sqrt(number), 0.382 * number),
            5.6 - 0.75 * number,
        )
        path = [
            around(foot, 0.35 * number * share, 0.382 * number, tall * share)
            for share in (0, 0.5, 0.92, 1)
        ]
        part.tube("coral", path, (0.35, 0.66, 0.6, 0.72), 7)
        part.tube("dark", [path[2], around(path[3], 0, 0, 0.03)], (0.4, 0.48), 6)
    return part.shape()


def brain(colour: Point) -> Shape:
    part = living("Brain", colour, 2.4)
    part.blob("brain coral", (0, 0.6, 0), (2.4, 1.9, 2.4), 0.18, 3)
    return part.shape()


def table(colour: Point) -> Shape:
    part = living("Table", colour, 4, 40)
    for number in range(3):
        wide = 3.2 - 0.8 * number
        part.lathe(
            "coral",
            around((0, 1.4 * number, 0), 0.7, 0.4 * number),
            "y",
            [(0.4, -1.2), (0.6, 0.6), (wide, 1.2), (wide, 1.5)],
            9,
        )
    return part.shape()


def kelp() -> Shape:
    part = living("Kelp", (0.07, 0.42, 0.1), 22)
    for frond in range(3):
        tall, edges = uniform(13, 24), []
        for share in steps(0, 1, 14):
            spine = around(
                (math.sin(7 * share + frond), tall * share - 1, 0), 1 + 1.5 * share, frond / 3
            )
            half = 0.15 + 0.85 * math.sin(math.pi * share) ** 0.5 if share < 1 else 0.02
            edges.append([around(spine, half * side, share + frond / 3) for side in (1, -1)])
        part.sheet("frond", edges)
    return part.shape()


def fish(colour: Point) -> Shape:
    part = Part("Fish", crease=70)
    part.tint = lambda at: WHITE if abs(at.z) < 0.1 else colour
    part.blob("coral", (0, 0, 0), (0.24, 0.55, 0.9), detail=1)
    part.tint = colour
    part.face("frond", [(0, 0, -0.7), (0, 0.5, -1.45), (0, -0.5, -1.45)])
    return part.shape()


def starfish(colour: Point) -> Shape:
    part = living("Starfish", colour, 0.4)
    for arm in range(5):
        part.tube(
            "coral",
            [around((0, 0.1, 0), out, arm / 5) for out in (0, 0.8, 1.6)],
            (0.45, 0.28, 0.08),
            4,
        )
    return part.shape()


def scallop(part: Part, hinge: Point, radius: float, bulge: float) -> None:
    """An upright shell, open towards -Z."""
    rows = []
    for number, angle in enumerate(steps(-1.75, 1.75, 52)):
        ridge = (0, 0.7, 1, 0.7)[number % 4]
        rows.append(
            [
                Vector(hinge)
                + Vector((math.sin(angle), math.cos(angle), 0))
                * out
                * radius
                * (0.94 + 0.06 * ridge)
                + Vector((0, 0, bulge * (1 - out**2.5) - 1.6 * ridge * out))
                for out in steps(0.02, 1, 8)
            ]
        )
    part.tint = lambda at: blend(
        (0.95, 0.8, 0.7), (0.9, 0.16, 0.3), ((at - Vector(hinge)).xy.length / radius) ** 2
    )
    part.sheet("shell", rows)
    part.tint = WHITE
