"""The shape of the cave: a field that is below zero in its air, and the mesh where that ends."""

import math

import numpy as np
from kit import Part, Point
from mathutils import Vector, noise
from nature import around

CHAMBERS = [around((0, 0, 0), 62, (number + 0.5) / 6) for number in range(6)]
# Each is a capsule on the floor: its two ends, its half width and its height.
HOLLOWS: list[tuple[Point, Point, float, float]] = [
    ((0, 0, -5), (0, 0, 5), 32, 25),
    *((centre, centre, 19, 15) for centre in CHAMBERS),
    *((CHAMBERS[number], CHAMBERS[number - 1], 8, 10) for number in range(6)),
    *((CHAMBERS[number], (0, 0, 0), 8.5, 11) for number in (0, 2, 3, 5)),
]
# Where rock runs from the floor to the roof, and how thick it is.
PILLARS = [(around((0, 0, 0), 21, turn), 2.6) for turn in (0, 0.25, 0.5, 0.75)]
REACH = 88


def floor(x: float, z: float) -> float:
    return 1.1 * math.sin(x / 17 + 1) * math.cos(z / 21) + 1.6 * math.tanh(
        (math.hypot(x, z) - 40) / 14
    )


def rockiness(point: Vector) -> float:
    """About how many metres into the rock a point is, leaving out the floor."""
    x, y, z = point
    air = 0.0
    for (ax, _, az), (bx, _, bz), width, height in HOLLOWS:
        length = (bx - ax) ** 2 + (bz - az) ** 2
        along = min(max(((x - ax) * (bx - ax) + (z - az) * (bz - az)) / (length or 1), 0), 1)
        aside = math.hypot(x - ax - along * (bx - ax), z - az - along * (bz - az))
        air += math.exp((width - math.hypot(aside, max(y - 3.5, 0) * width / (height - 2))) / 1.5)
    depth = -1.5 * math.log(air + 1e-30)
    for (px, _, pz), radius in PILLARS:
        depth = max(
            depth, radius + 0.03 * (y - 6) ** 2 * (1 if y > 6 else 0.2) - math.hypot(x - px, z - pz)
        )
    return depth + 2.4 * float(noise.noise((x / 11, y / 22, z / 11)))


def meet(start: Point, way: Point) -> Vector:
    """Where a line from the air first meets rock."""
    point = Vector(start)
    while rockiness(point) < 0:
        point += Vector(way).normalized() * 0.3
    return point


def shell(part: Part, colour: str, cell: float, crags: float) -> None:
    """Each cube that the surface crosses gets one corner, and each crossed edge a face."""
    size = (int(2 * REACH / cell), int(35 / cell) + 1, int(2 * REACH / cell))
    origin = Vector((-REACH, -4.5, -REACH))
    field = np.zeros(size)
    for index in np.ndindex(size):
        point = origin + Vector(index) * cell
        field[index] = rockiness(point)
        if crags and abs(field[index]) < 3:
            distances = noise.voronoi((point.x / 5, point.y / 8, point.z / 5))[0]
            field[index] += crags * min(0.5 + max(point.y - 3, 0) / 5, 1.6) * (0.55 - distances[0])

    crossings: dict[tuple[int, ...], list[Vector]] = {}
    faces = []
    for axis in range(3):
        step, across, along = np.roll(np.eye(3, dtype=int), -axis, 0)
        for start in np.argwhere(np.diff(field > 0, axis=axis)):
            here, there = field[tuple(start)], field[tuple(start + step)]
            cubes = [tuple(start - shift) for shift in (0 * step, across, across + along, along)]
            for cube in cubes:
                crossings.setdefault(cube, []).append(Vector(start + step * here / (here - there)))
            faces.append(cubes if here > 0 else cubes[::-1])
    corners = {
        cube: origin + sum(points, Vector()) / len(points) * cell
        for cube, points in crossings.items()
    }
    for cubes in faces:
        a, b, c, d = (corners[cube] for cube in cubes)
        if max(a.y, c.y) > floor(a.x, a.z) - cell:
            part.face(colour, [a, b, c])
            part.face(colour, [a, c, d])
