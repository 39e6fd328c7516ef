"""Rocks, crystals and the ground, for more than one map."""

import math
from collections.abc import Callable, Sequence
from random import uniform

from kit import Part, Point
from mathutils import Matrix, Vector, noise


def around(centre: Point, radius: float, turn: float, rise: float = 0.0) -> Point:
    """`turn` is in whole turns, to the left of +Z."""
    x, y, z = centre
    return (
        x + radius * math.sin(math.tau * turn),
        y + rise,
        z + radius * math.cos(math.tau * turn),
    )


def blend(first: Point, second: Point, share: float) -> Point:
    x, y, z = Vector(first).lerp(Vector(second), min(max(share, 0), 1))
    return (x, y, z)


def swell(x: float, z: float, size: float) -> float:
    """From about -1 to 1, in waves of this many metres."""
    return float(1.6 * noise.noise((x / size, size, z / size)))


def drum(foot: Point, radii: tuple[float, float], height: float, sides: int = 7) -> list[Point]:
    """The corners of a rough slab, with these radii at its bottom and its top."""
    twist = uniform(0, 1)
    spokes = [
        (twist + (side + uniform(-0.25, 0.25)) / sides, uniform(0.82, 1.12))
        for side in range(sides)
    ]
    return [
        around(foot, radius * reach, turn, rise)
        for radius, rise in zip(radii, (0, height), strict=True)
        for turn, reach in spokes
    ]


def boulder(part: Part, colour: str, foot: Point, radius: float, height: float) -> list[Point]:
    """It reaches below its foot, to stand on a slope. Returns its corners."""
    corners = [
        *drum(around(foot, 0, 0, -0.25 * height), (0.85 * radius, radius), 0.7 * height, 6),
        *(
            around(foot, radius * uniform(0.3, 0.65), n / 4, height * uniform(0.8, 1))
            for n in range(4)
        ),
    ]
    part.solid(colour, corners, 0.05 * radius if radius > 1 else 0)
    return corners


def crystals(part: Part, colours: Sequence[str], count: int, height: float) -> None:
    """One tall prism at the origin, and shorter ones that lean away from it."""
    for number in range(count):
        length = height * (uniform(0.3, 0.72) if number else 1)
        lean = uniform(0.35, 0.85) if number else 0.1
        turn = Matrix.Rotation(number * 2.4, 3, "Y") @ Matrix.Rotation(lean, 3, "X")
        foot = turn @ Vector((0, -0.06 * height, 0.09 * height * bool(number)))
        prism = drum((0, 0, 0), (0.1 * length, 0.15 * length), 0.78 * length, 6)
        corners = [foot + turn @ Vector(corner) for corner in [*prism, (0, length, 0)]]
        for side in range(6):
            last = (side - 1) % 6
            part.face(
                colours[side % len(colours)], [corners[n] for n in (last, side, side + 6, last + 6)]
            )
            part.face(
                colours[side // 2 % 2 % len(colours)],
                [corners[n] for n in (last + 6, side + 6, 12)],
            )


def spike(part: Part, colour: str, foot: Point, radius: float, height: float) -> None:
    """A stalagmite or, with a height below zero, a stalactite or an icicle."""
    shares = (-0.2, 0.1, 0.3, 0.55, 0.8, 1.0)
    path = [around(foot, radius * 0.1, uniform(0, 1), height * share) for share in shares]
    part.tube(colour, path, [radius * width for width in (1.5, 0.9, 0.62, 0.5, 0.25, 0.04)], 6)


def land(
    part: Part,
    colour: str,
    xs: Sequence[float],
    zs: Sequence[float],
    height: Callable[[float, float], float],
) -> None:
    part.sheet(colour, [[(x, height(x, z), z) for z in zs] for x in xs])


def steps(low: float, high: float, count: int) -> list[float]:
    return [low + (high - low) * step / count for step in range(count + 1)]
