"""Makes what is strewn over the desert: blender -b --factory-startup -P maps/desert/desert.py"""

import math
import sys
from pathlib import Path
from random import choice, seed, uniform

HERE = Path(__file__).resolve().parent
sys.path[:0] = [str(HERE), str(HERE.parents[1] / "mods/base/source")]
sys.dont_write_bytecode = True

import patterns
from finishes import FINISHES, Finish
from kit import WHITE, Part, Point, clear, empty, export
from nature import around, blend, boulder, drum, steps

FINISHES.update(
    {
        "sandstone": Finish(WHITE),
        "masonry": Finish((0.86, 0.66, 0.42), pattern=patterns.bricks(), size=7),
        "dressed stone": Finish((0.74, 0.56, 0.34)),
        "glaze": Finish((0.02, 0.42, 0.46)),
        "cactus": Finish(WHITE),
    }
)
STRATA: list[Point] = [(0.5, 0.17, 0.075), (0.8, 0.47, 0.23), (0.55, 0.2, 0.09), (0.72, 0.36, 0.16)]


class Kit:
    """A shape to be strewn, with convex shapes that collide for it. They are modelled in a row."""

    count = 0

    def __init__(self, name: str, crease: float = 27) -> None:
        Kit.count += 1
        self.group = empty(name, (40 * Kit.count, 0, 0))
        self.part = Part("Shape-nocol", crease=crease)

    def collide(self, corners: list[Point]) -> None:
        hull = Part("Hull-convcolonly")
        hull.solid("plain", corners)
        hull.finish(self.group)

    def collide_box(self, centre: Point, size: Point) -> None:
        hull = Part("Hull-convcolonly")
        hull.box("plain", centre, size)
        hull.finish(self.group)

    def stack(self, x: float, z: float, radii: list[float], layer: float) -> None:
        """Slabs of the cliff's own rock, one on another."""
        for number, (low, high) in enumerate(zip(radii, radii[1:], strict=False)):
            self.part.tint = STRATA[number % 4]
            bottom = layer * number - (0 if number else 2)
            foot = (x + uniform(-0.25, 0.25), bottom, z + uniform(-0.25, 0.25))
            self.part.solid(
                "sandstone", drum(foot, (low, high), layer * (number + 1) - bottom, 8), 0.2
            )
        width = sum(radii[:3]) / 3 * 0.95
        self.collide(
            [
                around((x, -2, z), radius, n / 7, rise)
                for n in range(7)
                for radius, rise in (
                    (width, 0),
                    (min(width, radii[-2]), 2 + layer * (len(radii) - 1)),
                )
            ]
        )

    def rubble(self, colour: str, reach: float) -> None:
        for _ in range(6):
            self.part.tint = choice(STRATA) if colour == "sandstone" else WHITE
            boulder(
                self.part,
                colour,
                around((0, 0, 0), reach * uniform(0.7, 1), uniform(0, 1)),
                uniform(0.3, 0.7),
                uniform(0.4, 0.8),
            )

    def column(self, x: float, z: float, height: float, is_whole: bool) -> None:
        part = self.part
        part.box("masonry", (x, -0.4, z), (2.9, 3.2, 2.9), 0.12)
        part.lathe(
            "dressed stone",
            (x, 0, z),
            "y",
            [(1.3, 1.2), (1.3, 1.5), (1.05, 1.8), (0.92, height)],
            10,
        )
        part.lathe("glaze", (x, 0, z), "y", [(1.1, 2.3), (1.09, 2.8)], 10)
        if is_whole:
            part.lathe("glaze", (x, height, z), "y", [(0.95, -1), (1.0, -0.6), (1.45, 0)], 10)
        else:
            part.solid(
                "dressed stone",
                [*drum((x, height, z), (0.85, 0.6), 0.3), (x + 0.5, height + 1.1, z)],
            )
        self.collide_box((x, height / 2 - 1, z), (2.5, height + 2, 2.5))

    def finish(self) -> None:
        self.part.finish(self.group)


def rocks() -> None:
    for stacks in (
        [(0, 0, [4.6, 4.2, 3.9, 4.1, 3.0], 1.5)],
        [(0, 0, [3.2, 2.6, 2.0, 1.5, 1.3, 3.0, 2.3], 1.8)],
        [(-1.6, 0, [3.8, 3.4, 3.0, 2.6, 2.7, 1.6], 1.6), (2.4, 0.5, [3.0, 2.9, 2.6, 1.8], 1.3)],
    ):
        kit = Kit("Rock")
        for x, z, radii, layer in stacks:
            kit.stack(x, z, list(radii), layer)
        kit.rubble("sandstone", 5.5)
        kit.finish()


def arch() -> None:
    kit = Kit("Ruin arch")
    for side in (1, -1):
        kit.stack(7.5 * side, 0, [3.1, 2.7, 2.3, 2.1, 2.3, 2.9], 1.7)
    for number, (width, depth) in enumerate(((10.2, 2.7), (9.4, 2.9), (6.5, 2.2))):
        kit.part.tint = STRATA[(number + 1) % 4]
        slab = drum((0, 8.4 + 1.2 * number, 0), (1, 0.94), 1.2, 12)
        kit.part.solid("sandstone", [(x * width, y, z * depth) for x, y, z in slab], 0.2)
    kit.collide_box((0, 9.8, 0), (17, 2.6, 4))
    kit.finish()


def gate() -> None:
    kit = Kit("Ruin gate")
    for side in (1, -1):
        kit.column(5.6 * side, 0, 8, True)
    kit.part.box("masonry", (0, 8.9, 0), (14.6, 1.8, 2.7), 0.15)
    kit.part.box("glaze", (0, 10, 0), (14.2, 0.45, 2.9), 0.06)
    kit.part.box("dressed stone", (-2.2, 10.7, 0), (10.6, 1, 3.3), 0.2)
    kit.part.lathe(
        "amber", (0, 9.2, 0), "z", [(0.9, -1.75), (1.25, -1.5), (1.25, 1.5), (0.9, 1.75)]
    )
    kit.collide_box((0, 9.4, 0), (14.6, 2.8, 2.7))
    kit.finish()


def wall() -> None:
    kit = Kit("Ruin wall")
    for x, height in ((-4.4, 6.1), (-1.75, 5.25), (0.9, 3.5), (3.5, 4.4)):
        kit.part.box("masonry", (x, height / 2 - 1, 0), (2.7, height + 2, 1.8), 0.1)
        kit.collide_box((x, height / 2 - 1, 0), (2.7, height + 2, 1.8))
    kit.part.box("glaze", (-0.45, 2.4, 0), (10.7, 0.45, 1.95), 0.05)
    kit.column(-6.4, 0, 7.4, False)
    kit.rubble("dressed stone", 5)
    kit.finish()


def obelisk() -> None:
    kit = Kit("Ruin obelisk")
    kit.part.box("masonry", (0, 0.3, 0), (5.6, 4.6, 5.6), 0.15)
    kit.part.box("glaze", (0, 2.75, 0), (4.9, 0.5, 4.9), 0.06)
    shaft = [
        (x * half, y, z * half)
        for half, y in ((1.6, 2.6), (1.05, 14))
        for x in (1, -1)
        for z in (1, -1)
    ]
    kit.part.solid("dressed stone", list(shaft), 0.1)
    kit.part.solid("amber", [*shaft[4:], (0, 16, 0)])
    for height in steps(4.5, 12, 4):
        width = 3.3 - (height - 2.6) * 0.0965
        kit.part.box("glaze", (0, height, 0), (width, 0.8, 0.7))
        kit.part.box("glaze", (0, height, 0), (0.7, 0.8, width))
    kit.collide_box((0, 0.5, 0), (5.6, 5, 5.6))
    kit.collide(list(shaft))
    kit.rubble("dressed stone", 5)
    kit.finish()


def cactus(arms: int) -> None:
    kit = Kit("Cactus", crease=35)
    kit.part.tint = lambda point: blend((0.05, 0.2, 0.07), (0.16, 0.42, 0.1), point.y / 6)
    kit.part.tube(
        "cactus", [(0, y, 0) for y in (-1, 2, 5.4, 5.9, 6.1)], (0.55, 0.66, 0.6, 0.42, 0.1), 9
    )
    for arm in range(arms):
        low = uniform(2.2, 3.4)
        bends = ((0.2, 0), (1.1, 0.05), (1.55, 0.5), (1.6, 1.7), (1.6, 2), (1.6, 2.1))
        path = [around((0, low, 0), out, arm / arms, up) for out, up in bends]
        kit.part.tube("cactus", path, (0.36, 0.4, 0.42, 0.4, 0.28, 0.06), 7)
    kit.part.tint = (0.9, 0.12, 0.3)
    kit.part.blob("cactus", (0, 6.15, 0), (0.28, 0.18, 0.28), detail=1)
    kit.collide_box((0, 2.5, 0), (1.1, 7, 1.1))
    kit.finish()


def litter() -> None:
    for colour in ((0.3, 0.36, 0.07), (0.5, 0.36, 0.08), (0.1, 0.3, 0.16)):
        kit = Kit("Litter shrub")
        kit.part.tint = colour
        for blade in range(11):
            tip = around((0, 0, 0), uniform(0.3, 1), blade * 0.382, uniform(0.6, 1.2))
            kit.part.tube(
                "cactus", [(0, -0.1, 0), blend((0, 0.2, 0), tip, 0.5), tip], (0.05, 0.13, 0.01), 3
            )
        kit.finish()
    kit = Kit("Litter pebbles")
    kit.rubble("sandstone", 1.3)
    kit.finish()
    kit = Kit("Bones", crease=60)
    for number, z in enumerate(steps(-1.8, 1.8, 4)):
        size = 1.5 - 0.12 * (number - 1) ** 2
        for side in (1, -1):
            rib = [
                (side * size * math.cos(turn), 1.3 * size * math.sin(turn), z)
                for turn in steps(-0.5, 1.25, 4)
            ]
            kit.part.tube("cream", rib, (0.16, 0.16, 0.14, 0.11, 0.03), 5)
    kit.finish()


seed(1)
clear()
rocks()
arch()
gate()
wall()
obelisk()
cactus(2)
cactus(3)
litter()
export(HERE / "desert.glb")
