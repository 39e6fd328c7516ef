"""Makes the models of both glaciers: blender -b --factory-startup -P maps/glacier/glacier.py"""

import math
import sys
from pathlib import Path
from random import choice, seed, uniform

HERE = Path(__file__).resolve().parent
sys.path[:0] = [str(HERE), str(HERE.parents[1] / "mods/base/source")]
sys.dont_write_bytecode = True

import bpy
import patterns
from finishes import FINISHES, Finish
from kit import WHITE, Part, Point, Shape, clear, empty, export, place
from nature import around, blend, crystals, drum, land, steps, swell

FINISHES.update(
    {
        "snow": Finish((0.74, 0.8, 0.88), pattern=patterns.ripples("drifts"), size=22),
        "snowcap": Finish((0.74, 0.8, 0.88)),
        "rink": Finish((0.36, 0.64, 0.82), 0.22, pattern=patterns.ice(), size=30),
        "ice blocks": Finish((0.45, 0.78, 0.95), 0.4, pattern=patterns.bricks(), size=11),
        "berg": Finish(WHITE, 0.45),
        "gutter": Finish((0.01, 0.25, 0.34), 0.08),
        "fir": Finish((0.02, 0.17, 0.12)),
        "collector red": Finish((0.6, 0.04, 0.03)),
        "collector blue": Finish((0.03, 0.18, 0.65)),
        "glass": Finish((0.5, 0.8, 1.0), 0.05, opacity=0.16),
    }
)
# What is only paint by day glows at night, this brightly.
LIGHTS: dict[str, tuple[Point, float]] = {
    "red trim": ((0.9, 0.05, 0.04), 4.5),
    "blue trim": ((0.03, 0.26, 0.95), 6),
    "markings": ((0.05, 0.3, 0.62), 2),
    "floodlight": ((0.85, 0.92, 1.0), 55),
    "lantern": ((1.0, 0.55, 0.12), 7),
}
# Half the pitch's width and length, how much each corner is cut off, and half a goal's mouth.
WIDTH, LENGTH, CORNER, MOUTH = 38, 60, 20, 13
GOAL_DEPTH, GOAL_HEIGHT, GUTTER = 12, 10, 4.5
SIDES = (1, -1)

Flat = tuple[float, float]


def wall(
    part: Part, colour: str, ends: tuple[Flat, Flat], low: float, high: float, out: Flat = (1, 1.04)
) -> None:
    """It is thick on the side away from the middle."""
    feet = [(x * scale, z * scale) for x, z in ends for scale in out]
    part.solid(colour, [(x, y, z) for x, z in feet for y in (low, high)])


def ring(part: Part, colour: str, centre: Flat, radius: float, width: float) -> None:
    middle = (centre[0], 0.012, centre[1])
    part.sheet(
        colour,
        [[around(middle, r, turn) for turn in steps(0, 1, 40)] for r in (radius + width, radius)],
    )


def pitch(solid: Part, drawn: Part) -> None:
    edge = WIDTH - GUTTER
    for part in (solid, drawn):
        land(part, "rink", (-edge, edge), (-LENGTH - 2, LENGTH + 2), lambda x, z: 0)
        for side in SIDES:
            land(
                part,
                "gutter",
                sorted((edge * side, (WIDTH + 1) * side)),
                (-LENGTH, LENGTH),
                lambda x, z: 0,
            )
    ring(drawn, "markings", (0, 0), 13, 0.7)
    ring(drawn, "markings", (0, 0), 0.1, 1.6)
    for side, team in ((-1, "red"), (1, "blue")):
        drawn.box("markings", (23.5 * side, 0, 0), (20, 0.024, 0.7))
        drawn.box("markings", (edge * side, 0, 0), (0.4, 0.024, 2 * (LENGTH - CORNER) + 8))
        drawn.box(f"{team} trim", (0, 0, 22 * side), (2 * edge, 0.024, 0.7))
        drawn.box(f"{team} trim", (0, 0, LENGTH * side), (2 * MOUTH, 0.024, 1))
        for x in (-17, 17):
            ring(drawn, f"{team} trim", (x, 39 * side), 6, 0.5)


def end(solid: Part, drawn: Part, side: int, team: str) -> None:
    front, back = LENGTH * side, (LENGTH + GOAL_DEPTH) * side
    for hand in SIDES:
        posts = [(WIDTH, 0), (WIDTH, LENGTH - CORNER), (WIDTH - CORNER, LENGTH), (MOUTH, LENGTH)]
        turned: list[Flat] = [(x * hand, z * side) for x, z in posts]
        for ends in zip(turned, turned[1:], strict=False):
            wall(solid, "plain", ends, -1, 40)
            wall(drawn, "ice blocks", ends, -1, 3.4)
            wall(drawn, f"{team} trim", ends, 2.7, 3.1, (0.997, 1.01))
            wall(drawn, "snowcap", ends, 3.4, 3.9, (0.995, 1.05))
            wall(drawn, "glass", ends, 3.9, 6.5, (1.01, 1.012))
        solid.box(
            "plain",
            ((MOUTH + 0.5) * hand, 4.5, (front + back) / 2),
            (1, GOAL_HEIGHT + 1, GOAL_DEPTH),
        )
        frame = [
            (0, front),
            (GOAL_HEIGHT - 1, front),
            (GOAL_HEIGHT, front + side),
            (GOAL_HEIGHT, back),
            (0, back),
        ]
        drawn.tube(f"{team} trim", [((MOUTH + 0.6) * hand, y, z) for y, z in frame], [0.7] * 5, 10)
        empty(f"spawn {team}", (13 * hand, 0, 36 * side), 90 + 90 * side)
    drawn.tube(
        f"{team} trim",
        [(x, GOAL_HEIGHT, front + 0.5 * side) for x in (-MOUTH, MOUTH)],
        [0.7] * 2,
        10,
    )
    for x in steps(-MOUTH, MOUTH, 16):
        drawn.tube(
            "cream", [(x, GOAL_HEIGHT, front), (x, GOAL_HEIGHT, back), (x, 0, back)], [0.09] * 3, 3
        )
    for share in steps(0, 1, 7):
        y, z = GOAL_HEIGHT * share, front + (back - front) * share
        drawn.tube(
            "cream",
            [(-MOUTH, y, front), (-MOUTH, y, back), (MOUTH, y, back), (MOUTH, y, front)],
            [0.09] * 4,
            3,
        )
        drawn.tube(
            "cream",
            [(-MOUTH, 0, z), (-MOUTH, GOAL_HEIGHT, z), (MOUTH, GOAL_HEIGHT, z), (MOUTH, 0, z)],
            [0.09] * 4,
            3,
        )
    wall(solid, "plain", ((-MOUTH, front), (MOUTH, front)), GOAL_HEIGHT, 40)
    solid.box("plain", (0, 4.5, back), (2 * MOUTH + 2, GOAL_HEIGHT + 1, 1))
    for part in (solid, drawn):
        part.box(f"collector {team}", (0, -0.48, (LENGTH + 7) * side), (2 * MOUTH, 1, 10))
    empty(f"flag {team}", (0, 0, 48 * side))
    empty("drop", (26 * side, 0, 0))
    empty("drop", (0, 0, 24 * side))


def penguin(scarf: str) -> Shape:
    part = Part("Penguin", crease=80)
    part.lathe(
        "dark", (0, 0, 0), "y", [(0.6, 0), (0.85, 0.7), (0.6, 1.6), (0.58, 2.1), (0.25, 2.5)], 8
    )
    part.blob("enamel", (0, 0.85, 0.32), (0.66, 0.8, 0.62), detail=1)
    part.lathe(scarf, (0, 0, 0), "y", [(0.72, 1.45), (0.66, 1.75)], 8)
    part.lathe("amber", (0, 1.95, 0), "z", [(0.22, 0.45), (0.02, 1)], 4)
    for side in SIDES:
        part.solid(
            "dark",
            [
                (0.6 * side, 1.3, -0.3),
                (0.6 * side, 1.3, 0.3),
                (0.6 * side, 0.8, 0),
                (1.5 * side, choice((0.5, 2.1)), 0),
            ],
        )
        part.lathe("enamel", (0.24 * side, 2.17, 0), "z", [(0.13, 0.3), (0.11, 0.54)], 4)
    return part.shape()


def stands(drawn: Part, group: bpy.types.Object) -> None:
    fans = {side: [penguin(team) for _ in range(3)] for side, team in ((-1, "red"), (1, "blue"))}
    for side in SIDES:
        for tier in range(4):
            x, top = (WIDTH + 4.5 + 3 * tier) * side, 3.6 + 1.9 * tier
            drawn.box("ice blocks", (x, top / 2, 0), (3, top, 76))
            for z in steps(-36, 36, 26):
                if uniform(0, 1) < 0.75:
                    place(
                        choice(fans[1 if z > 0 else -1]),
                        (x, top, z),
                        uniform(-25, 25) - 90 * side,
                        uniform(0.85, 1.15),
                        0,
                        group,
                    )
        poles = [((WIDTH + 15.5) * side, 18, z) for z in steps(-38, 38, 4)]
        for x, y, z in poles:
            drawn.tube("dark wood", [(x, 0, z), (x, y, z)], (0.4, 0.3), 6)
            drawn.blob("lantern", (x, y + 0.5, z), (0.8, 0.8, 0.8), detail=1)
        for start, stop in zip(poles, poles[1:], strict=False):
            cord = [
                around(blend(start, stop, share), 0, 0, -9 * share * (1 - share))
                for share in steps(0, 1, 9)
            ]
            for number, (left, right) in enumerate(zip(cord, cord[1:], strict=False)):
                pennant = [left, right, around(blend(left, right, 0.5), 0, 0, -2.2)]
                drawn.face(("red", "amber", "blue")[number % 3], pennant[::side])
        for z in (-52, 52):
            mast(drawn, (42 * side, 0, z))


def mast(drawn: Part, foot: Point) -> None:
    turn = math.atan2(-foot[0], -0.7 * foot[2]) / math.tau
    legs = [
        [around(foot, 2 - y / 18, turn + leg / 3, y) for y in steps(0, 24, 6)] for leg in range(3)
    ]
    for leg, other in zip(legs, [*legs[1:], legs[0]], strict=True):
        drawn.beam("steel", leg[0], leg[-1], 0.4)
        for low, high in zip(leg, other[1:], strict=False):
            drawn.beam("steel", low, high, 0.22)
    for aside in (-2.6, 0, 2.6):
        for height in (24, 26.6):
            lamp = around(foot, aside, turn + 0.25, height)
            drawn.tube("steel", [lamp, around(lamp, 1.6, turn, -0.8)], (0.7, 1.35), 8)
            drawn.tube(
                "floodlight",
                [around(lamp, 1.58, turn, -0.79), around(lamp, 1.64, turn, -0.82)],
                (1.1, 1.1),
                6,
            )


def height(x: float, z: float) -> float:
    beyond = max(math.hypot(x / 62, z / 82) - 1, 0)
    return -0.6 + min(beyond, 1) * (13 + 9 * swell(x, z, 40))


def wilds(group: bpy.types.Object) -> None:
    snow, fir, berg = Part("Snowfield", crease=60), Part("Fir"), Part("Berg", crease=5)
    land(snow, "snow", steps(-190, 190, 48), steps(-220, 220, 54), height)
    snow.finish(group)
    fir.lathe("dark wood", (0, 0, 0), "y", [(0.5, -1), (0.4, 2)], 5)
    for tier in range(3):
        low, wide = 1.6 + 2.5 * tier, 3.3 - 0.85 * tier
        fir.lathe("fir", (0, low, 0), "y", [(wide, 0), (0.72 * wide, 1.2)], 7)
        fir.lathe("snowcap", (0, low, 0), "y", [(0.76 * wide, 1.15), (0.05, 4)], 7)
    berg.tint = lambda at: blend((0.08, 0.4, 0.7), (0.5, 0.8, 0.95), at.y)
    crystals(berg, ["berg"], 7, 1)
    for shape, count, sizes in ((fir.shape(), 130, (0.9, 1.8)), (berg.shape(), 26, (12, 30))):
        for _ in range(count):
            x, _, z = around((0, 0, 0), uniform(1.08, 1.9), uniform(0, 1))
            place(
                shape,
                (62 * x, height(62 * x, 82 * z), 82 * z),
                uniform(0, 360),
                uniform(*sizes),
                0,
                group,
            )
    peaks = Part("Peaks", crease=5)
    for turn in steps(0, 1, 22)[1:]:
        x, _, z = around((0, 0, 0), uniform(1, 1.15), turn)
        foot, tall = (185 * x, 0, 215 * z), uniform(42, 80)
        slopes = drum(foot, (62, 20), 0.68 * tall)
        line = [around(corner, 0, 0, uniform(-6, 6)) for corner in slopes[7:]]
        peaks.tint = (0.16, 0.24, 0.42)
        peaks.skin("plain", [slopes[:7], line])
        peaks.tint = WHITE
        peaks.skin("snowcap", [line, drum(around(foot, 5, uniform(0, 1), tall), (0.1, 0), 0)[:7]])
    peaks.finish(group)


def build(path: Path, is_night: bool) -> None:
    seed(1)
    clear()
    for name, (colour, glow) in LIGHTS.items():
        FINISHES[name] = Finish(colour, glow=glow * is_night)
        if name in bpy.data.materials:
            bpy.data.materials.remove(bpy.data.materials[name])
    group = empty("Detail-nocol")
    solid, drawn = Part("Rink-colonly"), Part("Rink", crease=40)
    pitch(solid, drawn)
    end(solid, drawn, -1, "red")
    end(solid, drawn, 1, "blue")
    stands(drawn, group)
    wilds(group)
    solid.finish()
    drawn.finish(group)
    empty("ball", (0, 0, 0))
    export(path)


build(HERE / "glacier.glb", False)
build(HERE.parent / "glacier-night/glacier-night.glb", True)
