"""Makes this map's model: blender -b --factory-startup -P maps/foundry/foundry.py"""

import math
import sys
from pathlib import Path
from random import choice, seed

HERE = Path(__file__).resolve().parent
sys.path[:0] = [str(HERE), str(HERE.parents[1] / "mods/base/source")]
sys.dont_write_bytecode = True

import machines
import patterns
from finishes import FINISHES, Finish
from kit import WHITE, Part, Point, Shape, clear, empty, export, place
from machines import IRON, RUST, TEAL
from mathutils import Vector
from nature import around, blend, steps

PLATES, LAVA = patterns.plates(), patterns.lava()
FINISHES.update(
    {
        "deck": Finish((0.44, 0.52, 0.64), pattern=PLATES, size=12),
        "brickwork": Finish((0.5, 0.27, 0.2), pattern=patterns.bricks(), size=9),
        "hazard": Finish(WHITE, pattern=patterns.stripes(), size=3),
        "iron": Finish(WHITE, 0.6),
        "brass": Finish(WHITE, 0.35, 0.45),
        "lava": Finish((0.02, 0.01, 0.01), glow=7, pattern=LAVA, size=20),
        "pouring lava": Finish((0.02, 0.01, 0.01), glow=6, pattern=LAVA, size=9),
        "firebox": Finish((1.0, 0.3, 0.03), glow=6),
        "bulb": Finish((0.7, 0.92, 1.0), glow=40),
        "window": Finish((0.16, 0.42, 1.0), glow=2.4),
        "red neon": Finish((1.0, 0.04, 0.03), glow=7),
        "blue neon": Finish((0.03, 0.25, 1.0), glow=9),
    }
)
# Halves of the hall and of its pit; the upper floor's height and inner edge, and the roof's height.
WIDTH, LENGTH, PIT_WIDTH, PIT_LENGTH = 46, 70, 17, 30
UPPER, GALLERY, ROOF = 9, 31, 30
RAMP_TOP, RAMP_FOOT = 24, 54
SIDES = (1, -1)
CORNERS = [(x, z) for x in SIDES for z in SIDES]

seed(1)
clear()
DETAIL = empty("Detail-nocol")
SOLID, SHELL = Part("Hall-colonly"), Part("Hall", crease=35)


def block(colour: str, low: Point, high: Point, is_solid: bool = True) -> None:
    centre, size = blend(low, high, 0.5), Vector(high) - Vector(low)
    SHELL.box(colour, centre, (abs(size.x), abs(size.y), abs(size.z)))
    if is_solid:
        SOLID.box(
            "lava" if colour == "lava" else "plain", centre, (abs(size.x), abs(size.y), abs(size.z))
        )


def kerb(start: Point, end: Point) -> None:
    """A striped edge with a rail on it, which keeps tanks from falling."""
    SHELL.beam("hazard", around(start, 0, 0, 0.1), around(end, 0, 0, 0.1), 1.0)
    SHELL.tint = (0.85, 0.55, 0.05)
    SHELL.tube("iron", [around(at, 0, 0, 1.35) for at in (start, end)], [0.16] * 2, 6)
    for share in steps(0, 1, max(round(math.dist(start, end) / 3), 1)):
        foot = blend(start, end, share)
        SHELL.tube("iron", [foot, around(foot, 0, 0, 1.35)], [0.13] * 2, 4)
    SHELL.tint = WHITE
    SOLID.beam("plain", around(start, 0, 0, 0.75), around(end, 0, 0, 0.75), 1.2)


def furnish(shape: Shape, at: Point, heading: float, radius: float, height: float) -> None:
    place(shape, at, heading, parent=DETAIL)
    SOLID.lathe("plain", at, "y", [(radius, 0), (radius, height)], 8)


def floors() -> None:
    block("lava", (-PIT_WIDTH, -5, -PIT_LENGTH), (PIT_WIDTH, -3.5, PIT_LENGTH))
    for side in SIDES:
        block("deck", (PIT_WIDTH * side, -5, -PIT_LENGTH), (WIDTH * side, 0, PIT_LENGTH))
        block("deck", (-WIDTH, -5, PIT_LENGTH * side), (WIDTH, 0, LENGTH * side))
        block("deck", (GALLERY * side, UPPER - 0.8, -RAMP_TOP), (WIDTH * side, UPPER, RAMP_TOP))
        block("deck", (-GALLERY, UPPER - 0.8, 12 * side), (GALLERY, UPPER, RAMP_TOP * side))
        block("deck", (6 * side, -1, -6), (PIT_WIDTH * side, 0, 6))
        block("deck", (-6, -1, 0), (6, 0, PIT_LENGTH * side))
        for z in (12, RAMP_TOP):
            place(
                machines.truss(2 * GALLERY),
                (0, UPPER - 0.9, z * side),
                size=(1, 0.4, 1),
                parent=DETAIL,
            )
        kerb((-GALLERY, UPPER, 12.5 * side), (GALLERY, UPPER, 12.5 * side))
        kerb(((GALLERY + 0.5) * side, UPPER, -12), ((GALLERY + 0.5) * side, UPPER, 12))
    column = machines.column()
    for x, z in CORNERS:
        # The upper floor is open towards each base, for a quick way down.
        kerb((8 * x, UPPER, (RAMP_TOP - 0.5) * z), (GALLERY * x, UPPER, (RAMP_TOP - 0.5) * z))
        rim = [(6, 6), (PIT_WIDTH, 6), (PIT_WIDTH, PIT_LENGTH), (6, PIT_LENGTH), (6, 6)]
        for (a, b), (c, d) in zip(rim, rim[1:], strict=False):
            if a == c == 6:
                SHELL.beam("hazard", (a * x, -0.55, b * z), (c * x, -0.55, d * z), 1.2)
            else:
                kerb((a * x, 0, b * z), (c * x, 0, d * z))
        slope = [
            (edge * x, y, along * z)
            for edge in (GALLERY + 2, WIDTH)
            for y, along in ((UPPER, RAMP_TOP), (0, RAMP_TOP), (0, RAMP_FOOT))
        ]
        SHELL.solid("deck", list(slope))
        SOLID.solid("plain", list(slope))
        kerb(
            ((GALLERY + 2.4) * x, UPPER, RAMP_TOP * z),
            ((GALLERY + 2.4) * x, 1.2, (RAMP_FOOT - 4) * z),
        )
        for at in ((GALLERY * x, 0, 9 * z), (19.5 * x, 0, 18 * z)):
            furnish(column, at, 0, 1.15, UPPER - 1)


def window(centre: Point, turn: float) -> None:
    """It faces into the hall, which lies `turn` from it."""

    def on_wall(aside: float, up: float, out: float) -> Point:
        return around(around(centre, aside, turn + 0.25, up), out, turn)

    arch = [(3 * math.cos(angle), 2 + 3 * math.sin(angle)) for angle in steps(0, math.pi, 6)]
    outline = [(3.0, -4.0), *arch, (-3.0, -4.0)]
    SHELL.face("window", [on_wall(aside, up, 0.1) for aside, up in outline])
    bars = [*zip(outline, [*outline[1:], outline[0]], strict=True)]
    bars += [((x, -4), (x, 4.8)) for x in (-1, 1)] + [((-3, y), (3, y)) for y in (-2, 0, 2)]
    for number, (start, end) in enumerate(bars):
        SHELL.beam("dark", on_wall(*start, 0.1), on_wall(*end, 0.1), 0.7 if number < 9 else 0.28)


def walls() -> None:
    SHELL.tint = (0.5, 0.5, 0.6)
    block("deck", (-WIDTH, ROOF, -LENGTH), (WIDTH, ROOF + 1, LENGTH))
    SHELL.tint = WHITE
    girder, chain, lamp = machines.truss(2 * WIDTH), machines.chain(), machines.lamp()
    bays = steps(-LENGTH, LENGTH, 10)
    for z in bays[1:-1]:
        place(girder, (0, ROOF - 1, z), parent=DETAIL)
    for side in SIDES:
        block("brickwork", (WIDTH * side, -1, -LENGTH), ((WIDTH + 1) * side, ROOF + 1, LENGTH))
        block("brickwork", (-WIDTH, -1, LENGTH * side), (WIDTH, ROOF + 1, (LENGTH + 1) * side))
        for z in bays[1:]:
            window((WIDTH * side, 20, z - 7), -0.25 * side)
            SHELL.tint = IRON
            SHELL.box("iron", (WIDTH * side, ROOF / 2, z), (1.2, ROOF, 1.6), 0.15)
            SHELL.beam("iron", (WIDTH * side, ROOF - 9, z), ((WIDTH - 6) * side, ROOF - 4, z), 0.7)
        for height, radius, tint in ((14.4, 0.7, TEAL), (12.8, 0.42, RUST), (26.6, 0.8, RUST)):
            machines.pipe(
                SHELL, [((WIDTH - 0.9) * side, height, z) for z in bays[::2]], radius, tint
            )
    for side in SIDES:
        for z in bays[1:-1]:
            place(GEARS[1], ((WIDTH - 1.9) * side, 14.4, z), 90, 1, parent=DETAIL)
    for x, z in CORNERS:
        place(lamp, (38 * x, UPPER - 0.8, 11 * z), parent=DETAIL)
        for at in (
            (14 * x, ROOF - 4, 42 * z),
            (36 * x, ROOF - 4, 56 * z),
            (30 * x, ROOF - 4, 14 * z),
        ):
            place(chain, at, parent=DETAIL)
            place(lamp, around(at, 0, 0, -8), size=2, parent=DETAIL)


def base(side: int, team: str) -> None:
    """A furnace in the team's colour, with gears beside it and cover in front."""
    back, heading = LENGTH * side, 90 + 90 * side
    SHELL.tint = FINISHES[team].colour
    SHELL.mirrored(
        "iron",
        [
            (x, y, back - out * side)
            for x, y, out in ((13, 13, 0), (13, 13, 5), (5, 22, 0), (5, 22, 3))
        ],
        0.2,
    )
    SHELL.box("iron", (0, 26, back), (8, 8, 5), 0.2)
    SHELL.lathe("iron", (0, 0, 52 * side), "y", [(7.6, -1), (7.6, 0.02)], 32)
    SHELL.tint = IRON
    SHELL.lathe("iron", (0, 0, 52 * side), "y", [(6, -1), (6, 0.04)], 32)
    SHELL.tint = WHITE
    block("brickwork", (-12, 0, back - 4 * side), (12, 13, back))
    block("hazard", (-12.3, 0, back - 4.3 * side), (12.3, 1.4, back), False)
    block(f"{team} neon", (-13, 12.2, back - 5.2 * side), (13, 13, back), False)
    SHELL.lathe("steel", (0, 6.6, back), "z", [(5, 0), (5, -4.3 * side), (4.6, -4.5 * side)], 20)
    SHELL.lathe("pouring lava", (0, 6.6, back), "z", [(4, -4 * side), (4, -4.55 * side)], 16)
    for x in steps(-3, 3, 4):
        SHELL.box("dark", (x, 6.6, back - 4.6 * side), (0.45, 2 * math.sqrt(18 - x * x), 0.3))
    for x in SIDES:
        for number, (aside, height, size) in enumerate(
            ((22, 13, 7), (32.2, 19, 5), (33, 7.5, 4.4))
        ):
            place(
                GEARS[number > 0], (aside * x, height, back - 0.8 * side), size=size, parent=DETAIL
            )
            # This keeps cameras out of the gear.
            rim = [(1.05 * size, 0), (1.05 * size, (-0.8 - 0.1 * size) * side)]
            SOLID.lathe("plain", (aside * x, height, back), "z", rim, 10)
        machines.pipe(
            SHELL,
            [(a * x, y, back - 2 * side) for a, y in ((8, 17), (15, 24), (42, 26), (42, 0))],
            1.1,
            TEAL,
        )
        block(f"{team} neon", (45.6 * x, 3, 56 * side), (46 * x, 3.5, 68 * side), False)
        furnish(BOILER, (24 * x, 0, 42 * side), heading + 30 * x * side, 4.2, 8)
        empty("effect steam", (24 * x, 9, 42 * side))
        for at, turn in (((11 * x, 0, 39 * side), 12), ((40 * x, 0, 18 * side), 0)):
            place(INGOTS, at, turn * x, parent=DETAIL)
            place(PALLET, at, turn * x)
        for number, (aside, out) in enumerate(((44, 2), (42, 2), (44, 4), (15, 1.6), (17, 1.8))):
            furnish(choice(BARRELS), (aside * x, 0, back - out * side), 0, 1, 2.4)
            place(choice(BARRELS), (44.6 * x, UPPER, (1 + 2 * number) * side), parent=DETAIL)
        for at in ((14 * x, 0, 56 * side), (30 * x, 0, 59 * side)):
            empty(f"spawn {team}", at, heading)
        empty("drop", (25 * x, 0, 28 * side))
    SOLID.box("plain", (44.8 * side, UPPER + 1.2, 0), (2.4, 2.4, 20))
    empty(f"flag {team}", (0, 0, 52 * side))
    empty("drop", (0, UPPER, 18 * side))
    empty("drop", (26 * side, 0, 0))


def pouring() -> None:
    """Two ladles on a crane empty themselves into the pit."""
    ladle, chain = machines.ladle(), machines.chain()
    for side in SIDES:
        x, lip = 11.5 * side, 8.9 * side
        place(ladle, (x, 19, 3.6 * side), 90 - 90 * side, lean=52, parent=DETAIL)
        SHELL.box("hazard", (0, 27, 3.6 * side), (2 * WIDTH, 1.6, 1.8))
        for aside in (-5.2, 5.2):
            place(chain, (x + aside, 27, 3.6 * side), parent=DETAIL)
        fall = [
            (x, 17.6 - drop, lip - (0.6 - 0.35 * math.sqrt(min(drop, 6))) * side)
            for drop in (0, 0.8, 3, 9, 20, 21.2)
        ]
        SHELL.tube("pouring lava", fall, (1.5, 1.1, 0.8, 0.62, 0.6, 2), 8)
        empty("effect sparks", (x, -2.8, lip))
    empty("drop", (0, 0, 0))
    for x, z in CORNERS:
        empty("effect pit embers", (11.5 * x, -3, 18 * z))


BOILER, INGOTS, GEARS = machines.boiler(), machines.ingots(), [machines.gear(18), machines.gear(12)]
BARRELS = [machines.barrel(tint) for tint in (RUST, TEAL, (0.8, 0.5, 0.04))]
pallet = Part("Ingots-colonly")
pallet.box("plain", (0, 1.65, 0), (5.9, 3.3, 5.9))
PALLET = pallet.shape()
floors()
walls()
base(-1, "red")
base(1, "blue")
pouring()
SHELL.finish(DETAIL)
SOLID.finish()
export(HERE / "foundry.glb")
