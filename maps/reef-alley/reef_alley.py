"""Makes this map's model: blender -b --factory-startup -P maps/reef-alley/reef_alley.py"""

import math
import sys
from pathlib import Path
from random import choice, seed, uniform

HERE = Path(__file__).resolve().parent
sys.path[:0] = [str(HERE), str(HERE.parents[1] / "mods/base/source")]
sys.dont_write_bytecode = True

import corals
import patterns
from finishes import FINISHES, Finish
from kit import WHITE, Part, Point, clear, empty, export, place
from nature import around, boulder, land, steps, swell

PLANKS = patterns.planks()
FINISHES.update(
    {
        "lane": Finish((0.85, 0.48, 0.16), 0.5, pattern=PLANKS, size=10),
        "deck": Finish((0.5, 0.27, 0.12), pattern=PLANKS, size=14),
        "gutter": Finish((0.02, 0.14, 0.26), 0.25),
        "rail": Finish((0.85, 0.16, 0.08), 0.7),
        "sand, out of bounds": Finish(
            (0.74, 0.64, 0.38), pattern=patterns.ripples("sand"), size=16
        ),
        "collector": Finish((0.02, 0.015, 0.04)),
        "coral": Finish(WHITE),
        "brain coral": Finish(WHITE, pattern=patterns.stones("polyps", 7, 7, 0.4), size=5),
        "reef": Finish((0.3, 0.3, 0.48), pattern=patterns.stones("crags", 4, 7, 0.35), size=16),
        "frond": Finish(WHITE, is_double_sided=True),
        "shell": Finish(WHITE, 0.35, is_double_sided=True),
        "pearl": Finish((1.0, 0.85, 0.6), glow=5),
    }
)
HUES: list[Point] = [
    (0.95, 0.1, 0.2),
    (1.0, 0.4, 0.04),
    (0.6, 0.1, 0.8),
    (0.95, 0.72, 0.05),
    (1.0, 0.25, 0.5),
]
# Half the lane's width, where it ends, a gutter's width, and how far back the approach goes.
LANE, END, GUTTER, APPROACH = 8, 72, 4.6, 34
EDGE = LANE + GUTTER
SIDES = (1, -1)

seed(2)
clear()
DETAIL = empty("Detail-nocol")
SOLID, DRAWN = Part("Alley-colonly"), Part("Alley", crease=35)


def block(colour: str, centre: Point, size: Point, bevel: float = 0.0) -> None:
    SOLID.box(colour, centre, size)
    DRAWN.box(colour, centre, size, bevel)


def lane() -> None:
    block("lane", (0, -1, END / 2), (2 * LANE, 2, END))
    DRAWN.box("red", (0, 0, 0.3), (2 * LANE, 0.03, 0.6))
    for x in range(-6, 7, 2):
        tip = 24 - abs(x)
        DRAWN.face(
            "dark wood", [(x + 0.4, 0.02, tip - 2), (x - 0.4, 0.02, tip - 2), (x, 0.02, tip)]
        )
        DRAWN.lathe("dark wood", (x, 0, 6), "y", [(0.25, -0.1), (0.25, 0.02)], 8)
    block("deck", (0, -1, -APPROACH / 2), (2 * EDGE + 14, 2, APPROACH))
    block("rail", (0, 0, -APPROACH - 0.5), (2 * EDGE + 16, 4, 1), 0.2)
    block("collector", (0, -2.6, END + 5), (2 * EDGE, 1, 10))
    SOLID.box("sand, out of bounds", (0, -3.5, 25), (170, 1, 220))
    SOLID.box("plain", (0, 3, END + 10.5), (2 * EDGE + 2, 12, 1))
    SOLID.box("plain", (0, 9.5, END + 2), (2 * EDGE + 4, 2.4, 18))
    for side in SIDES:
        block("gutter", ((LANE + GUTTER / 2) * side, -2.2, END / 2), (GUTTER, 1.6, END))
        block("rail", ((EDGE + 0.5) * side, -1.3, END / 2), (1, 3.4, END), 0.2)
        block("rail", ((EDGE + 7.5) * side, 0, -APPROACH / 2), (1, 4, APPROACH), 0.2)
        SOLID.box("plain", ((EDGE + 0.5) * side, 3, END + 2), (1.2, 12, 17))
        for z in steps(2, END - 10, 5):
            foot = ((EDGE + 1.8) * side, -3, z)
            DRAWN.lathe("dark wood", foot, "y", [(0.6, 0), (0.5, 4.6), (0.9, 5), (0.9, 5.2)], 8)
            DRAWN.blob("pearl", around(foot, 0, 0, 5.8), (0.75, 0.75, 0.75))
        for z in (END - 5, END + 1, END + 7):
            boulder(DRAWN, "reef", ((EDGE + 3.6) * side, -3, z), 4, 10 + (z - END) / 3)
        empty("spawn", (12 * side, 0, -26))
    DRAWN.tint = (0.25, 0.22, 0.3)
    DRAWN.box("reef", (0, 1, END + 10.4), (2 * EDGE + 4, 9, 1), 0.3)
    corals.scallop(DRAWN, (0, 0, END + 4), 27, 9)
    DRAWN.blob("pearl", (0, 14, END + 7), (2.6, 2.6, 2.6), detail=3)
    empty("ball", (0, 0, -5))
    empty("pins", (0, 0, END - 14))


def bed(x: float, z: float) -> float:
    beyond = max(abs(x) - 24, abs(z - 25) - 72, 0)
    return -3 + min(beyond / 45, 1) * (13 + 9 * swell(x, z, 22))


def on_the_bed(nearest: float, farthest: float) -> Point:
    while True:
        x, z = uniform(-90, 90), uniform(-90, 150)
        if nearest < max(abs(x) - (21 if z < 3 else 15), abs(z - 27) - 63) < farthest:
            return (x, bed(x, z), z)


def reef() -> None:
    sand = Part("Sea bed", crease=60)
    land(sand, "sand, out of bounds", steps(-140, 140, 46), steps(-130, 190, 52), bed)
    sand.finish(DETAIL)
    kinds = [make(hue) for hue in HUES for make in (corals.staghorn, corals.sponges, corals.table)]
    kinds += [corals.brain(hue) for hue in HUES[1:3]]
    rocks, weeds = Part("Rocks"), [corals.kelp() for _ in range(3)]
    for _ in range(46):
        foot, size = on_the_bed(7, 44), uniform(3.5, 7.5)
        boulder(rocks, "reef", foot, size, size * 1.2)
        place(choice(kinds), around(foot, 0, 0, size), uniform(0, 360), uniform(1, 1.6), 0, DETAIL)
        for turn in (0, 0.33, 0.66):
            x, _, z = around(foot, size * 1.1, turn + uniform(0, 0.3))
            place(
                choice(kinds),
                (x, bed(x, z), z),
                uniform(0, 360),
                uniform(0.8, 1.5),
                uniform(0, 15),
                DETAIL,
            )
    for z in (20, 42):
        arch = [
            (27 * math.cos(angle), 29 * math.sin(angle) - 4, z + uniform(-1.5, 1.5))
            for angle in steps(0, math.pi, 12)
        ]
        rocks.tube(
            "reef", arch, [uniform(1.8, 2.8) + abs(step - 6) ** 2 / 12 for step in range(13)], 7
        )
        for at in arch[3:-3]:
            place(
                choice(kinds), around(at, 0, 0, 1.6), uniform(0, 360), 0.9, uniform(0, 25), DETAIL
            )
    rocks.finish(DETAIL)
    stars = [corals.starfish(hue) for hue in HUES[:2]]
    for shapes, count, reach in ((kinds, 50, (2, 10)), (weeds, 70, (6, 55)), (stars, 30, (0, 12))):
        for _ in range(count):
            place(choice(shapes), on_the_bed(*reach), uniform(0, 360), uniform(0.7, 1.2), 0, DETAIL)
    for hue in HUES + HUES[1::2]:
        fish, middle, heading = (
            corals.fish(hue),
            around(on_the_bed(0, 14), 0, 0, uniform(12, 22)),
            uniform(60, 120),
        )
        for _ in range(14):
            place(
                fish,
                around(middle, uniform(0, 6), uniform(0, 1), uniform(-2, 2)),
                heading + uniform(-12, 12),
                1,
                0,
                DETAIL,
            )
    for _ in range(16):
        empty("effect bubbles", on_the_bed(1, 12))


lane()
reef()
SOLID.finish()
DRAWN.finish(DETAIL)
export(HERE / "reef-alley.glb")
