"""Makes the base mod's models: blender -b --factory-startup -P mods/base/source/models.py"""

import math
import sys
from pathlib import Path

from mathutils import Matrix, Vector

SOURCE = Path(__file__).resolve().parent
sys.path.insert(0, str(SOURCE))
sys.dont_write_bytecode = True

from kit import Part, clear, export

# These match tanks/standard.toml.
WHEEL_RADIUS = 0.56
HALF_TRACK = 1.15
AXLES = (1.45, 0.0, -1.45)
HINGE = 1.68
SIDES = (1, -1)
SPHERE = [(max(math.sin(math.pi * n / 16), 0.02), -math.cos(math.pi * n / 16)) for n in range(17)]


def hull() -> None:
    part = Part("hull")
    tub = [(0.7, 0.5, 1.6), (0.8, 0.95, 2.1), (0.7, 0.5, -1.75), (0.8, 0.95, -2.1)]
    part.mirrored("steel", tub, 0.04)
    deck = [(0.86, 0.9, 2.25), (0.8, 1.08, 2.2), (0.8, 1.42, 1.0), (0.8, 1.45, -1.85)]
    part.mirrored("paint", [*deck, (0.9, 1.2, -2.15), (0.9, 0.9, -2.15)], 0.05)
    part.box("steel", (0, 0.8, 2.22), (1.5, 0.2, 0.2), 0.04)
    part.box("steel", (0, 1.46, -1.45), (1.1, 0.1, 0.62), 0.02)
    for slat in range(4):
        part.box("dark", (0, 1.52, -1.66 + slat * 0.14), (0.94, 0.03, 0.07))
    part.mirrored("cream", [(0.17, y, z) for y, z in ((1.1, 2.15), (1.42, 1.02), (1.3, 1.02))])
    part.box("dark wood", (0, 1.1, -2.2), (0.74, 0.32, 0.2), 0.03)
    for side in SIDES:
        fender = [(0.8, 1.4), (1.25, 1.38), (1.42, 1.24), (0.8, 1.24)]
        for ends in (
            ((0, 1.75), (0, -1.75)),
            ((0, 1.75), (-0.26, 2.2)),
            ((0, -1.75), (-0.24, -2.16)),
        ):
            corners = [(x * side, y + drop, z) for x, y in fender for drop, z in ends]
            part.solid("paint", corners, 0.025)
        part.box("steel", (1.08 * side, 1.47, -1.05), (0.36, 0.2, 0.8), 0.03)
        part.lathe("steel", (1.05 * side, 1.45, 1.6), "z", [(0.08, -0.15), (0.15, 0), (0.15, 0.14)])
        part.lathe("lamp", (1.05 * side, 1.45, 1.6), "z", [(0.115, 0.1), (0.09, 0.18)])
        part.box("tail lamp", (1.1 * side, 1.16, -2.12), (0.3, 0.1, 0.1), 0.015)
        part.lathe(
            "steel", (0.6 * side, 1.22, -2.0), "z", [(0.12, -0.36), (0.14, -0.1), (0.14, 0.1)]
        )
        part.lathe("dark", (0.6 * side, 1.22, -2.0), "z", [(0.085, -0.37), (0.085, -0.3)])
    part.finish()


def wheel(side: int, number: int, z: float) -> None:
    hub = (HALF_TRACK * side, WHEEL_RADIUS, z)
    part = Part(f"wheel {'left' if side > 0 else 'right'} {number}", hub)
    tyre = [(0.4, -0.24), (0.51, -0.17), (0.51, 0.17), (0.4, 0.24)]
    part.lathe("rubber", hub, "x", tyre, 18)
    part.lathe("cream", hub, "x", [(0.32, 0.2 * side), (0.29, 0.265 * side)])
    part.lathe("paint", hub, "x", [(0.13, 0.2 * side), (0.1, 0.33 * side)], 8)
    part.lathe("steel", hub, "x", [(0.1, -0.5 * side), (0.1, 0.0)], 6)
    for lug in range(10):
        turn = Matrix.Translation(hub) @ Matrix.Rotation(math.tau * lug / 10, 4, "X")
        block = [(x, y, z) for x, y in ((0.25, 0.42), (0.2, WHEEL_RADIUS)) for z in (-0.085, 0.085)]
        corners = [turn @ Vector((x * edge, y, z)) for x, y, z in block for edge in SIDES]
        part.solid("rubber", corners)
        if lug % 2:
            bolt = turn @ Vector((0, 0.21, 0))
            part.lathe("steel", bolt, "x", [(0.045, 0.2 * side), (0.045, 0.28 * side)], 6)
    part.finish()


def turret() -> None:
    part = Part("turret", (0, HINGE, 0))
    part.lathe("steel", (0, 0, 0), "y", [(0.74, 1.38), (0.74, 1.52)], 18)
    skirt = [(0.42, 1.5, 0.88), (0.85, 1.5, 0.3), (0.85, 1.5, -0.5), (0.55, 1.56, -1.05)]
    roof = [(0.32, 1.98, 0.6), (0.62, 2.04, 0.2), (0.62, 2.04, -0.45), (0.44, 1.98, -0.95)]
    part.mirrored("paint", skirt + roof, 0.05)
    part.lathe("steel", (0.2, 0, -0.25), "y", [(0.33, 2.0), (0.33, 2.12)])
    part.lathe("cream", (0.2, 0, -0.25), "y", [(0.27, 2.1), (0.26, 2.17), (0.14, 2.23)])
    part.box("steel", (-0.3, 2.08, 0.18), (0.24, 0.16, 0.24), 0.02)
    part.box("lamp", (-0.3, 2.09, 0.3), (0.16, 0.07, 0.02))
    part.box("steel", (0, 1.76, -1.08), (0.7, 0.28, 0.22), 0.03)
    part.lathe("steel", (-0.42, 0, -0.72), "y", [(0.05, 1.9), (0.025, 2.15), (0.02, 2.75)], 5)
    part.solid(
        "paint",
        [
            (-0.42 + x, y, z)
            for x in (-0.01, 0.01)
            for y, z in ((2.75, -0.72), (2.5, -0.72), (2.62, -1.15))
        ],
    )
    for side in SIDES:
        stripe = [(0.82, 1.62), (0.73, 1.84), (0.6, 1.7)]
        part.solid("cream", [(x * side, y, z) for x, y in stripe for z in (-0.4, 0.2)])
    part.finish()


def barrel() -> None:
    hinge = (0, HINGE, 0)
    part = Part("barrel", hinge)
    part.lathe("steel", hinge, "z", [(0.27, 0.5), (0.27, 0.95), (0.2, 1.1)])
    part.lathe("paint", hinge, "z", [(0.18, 1.0), (0.18, 1.6), (0.14, 1.66), (0.13, 2.5)])
    part.lathe("cream", hinge, "z", [(0.145, 2.14), (0.145, 2.28)])
    part.lathe("steel", hinge, "z", [(0.14, 2.42), (0.21, 2.5), (0.21, 2.84), (0.18, 2.9)])
    part.lathe("dark", hinge, "z", [(0.125, 2.8), (0.125, 2.91)])
    part.finish()


def tank() -> None:
    hull()
    turret()
    barrel()
    for side in SIDES:
        for number, z in enumerate(AXLES, start=1):
            wheel(side, number, z)


def light_tank() -> None:
    """The game scales a tank's model to its length, so this is built at the standard size."""
    tank()
    part = Part("spoiler")
    part.box("paint", (0, 1.95, -2.1), (2.5, 0.08, 0.55), 0.02)
    for side in SIDES:
        part.box("steel", (0.7 * side, 1.68, -2.0), (0.08, 0.5, 0.25))
        part.box("cream", (1.27 * side, 1.98, -2.1), (0.06, 0.34, 0.62), 0.02)
    part.finish()


def heavy_tank() -> None:
    tank()
    part = Part("skirts")
    for side in SIDES:
        for z in AXLES:
            part.box("paint", (1.48 * side, 0.98, z), (0.12, 0.66, 1.36), 0.04)
    part.mirrored("steel", [(1.3, 0.45, 2.3), (1.3, 1.0, 2.15), (1.3, 0.45, 2.1), (0.1, 0.45, 2.5)])
    part.finish()
    armour = Part("turret armour", (0, HINGE, 0))
    for side in SIDES:
        armour.box("steel", (0.88 * side, 1.78, -0.1), (0.3, 0.46, 1.3), 0.06)
    armour.finish()


def flag() -> None:
    part = Part("flag")
    part.lathe("steel", (0, 0, 0), "y", [(0.5, 0), (0.45, 0.15), (0.08, 0.3), (0.07, 4.6)], 10)
    part.lathe("amber", (0, 0, 0), "y", [(0.05, 4.55), (0.17, 4.7), (0.02, 4.95)], 8)
    folds = [(0.16 * math.sin(1.5 * step), -0.45 * step, 0.75 - 0.11 * step) for step in range(7)]
    for fold in zip(folds, folds[1:], strict=False):
        edges = [(x, 3.7 + up * half, z) for x, z, half in fold for up in SIDES]
        part.solid("paint", [(x + 0.03 * side, y, z) for x, y, z in edges for side in SIDES])
    part.finish()


def pin() -> None:
    part = Part("pin")
    body = [(0.5, -1), (0.85, -0.72), (1.0, -0.42), (0.9, -0.15), (0.55, 0.14), (0.4, 0.3)]
    part.lathe("enamel", (0, 0, 0), "y", body, 18)
    for colour, low in (("red", 0.3), ("enamel", 0.36), ("red", 0.41)):
        part.lathe(colour, (0, 0, 0), "y", [(0.4, low), (0.39, low + 0.06)], 18)
    head = [(0.38, 0.46), (0.52, 0.7), (0.52, 0.82), (0.36, 0.95), (0.1, 1.0)]
    part.lathe("enamel", (0, 0, 0), "y", head, 18)
    part.finish()


def bowling_ball() -> None:
    part = Part("ball")
    part.lathe("lacquer", (0, 0, 0), "z", SPHERE, 32)
    for x, y in ((-0.2, 0.17), (0.2, 0.17), (0.0, -0.26)):
        part.lathe("cream", (x, y, 0), "z", [(0.12, 0.8), (0.11, 0.99)], 10)
    part.finish()


def missile() -> None:
    part = Part("missile")
    part.lathe("cream", (0, 0, 0), "z", [(0.12, -1.3), (0.18, -1.1), (0.18, -0.45)])
    part.lathe("paint", (0, 0, 0), "z", [(0.19, -0.45), (0.16, -0.22), (0.02, 0.05)])
    part.lathe("lamp", (0, 0, 0), "z", [(0.02, -2.0), (0.17, -1.5), (0.1, -1.3)], 8)
    for fin in range(4):
        turn = Matrix.Rotation(math.tau * (fin + 0.5) / 4, 4, "Z")
        blade = [(0.1, -0.8), (0.42, -1.2), (0.42, -1.4), (0.1, -1.25)]
        part.solid("paint", [turn @ Vector((x, y, z)) for x in (-0.02, 0.02) for y, z in blade])
    part.finish()


def crate(colour: str, emblem: list[list[tuple[float, float]]]) -> None:
    """A wooden crate with a painted panel and a convex-piece emblem on each side and the lid."""
    part = Part("crate")
    for plank in range(4):
        part.box("wood", (0, 0.155 + plank * 0.23, 0), (0.92, 0.225, 0.92), 0.014)
    for a in (-0.44, 0.44):
        for b in (-0.44, 0.44):
            part.box("dark wood", (a, 0.5, b), (0.13, 1.0, 0.13), 0.012)
            part.box("dark wood", (0, 0.5 + a, b), (0.8, 0.115, 0.115), 0.012)
            part.box("dark wood", (b, 0.5 + a, 0), (0.115, 0.115, 0.8), 0.012)
    faces = [Matrix.Rotation(math.tau * side / 4, 4, "Y") for side in range(4)]
    panel = [(x, y) for x in (-0.27, 0.27) for y in (-0.27, 0.27)]
    for turn in [*faces, Matrix.Rotation(-math.pi / 2, 4, "X")]:
        place = Matrix.Translation((0, 0.5, 0)) @ turn
        for paint, out, piece in [(colour, 0.475, panel), *(("cream", 0.487, p) for p in emblem)]:
            part.solid(paint, [place @ Vector((x, y, z)) for x, y in piece for z in (0.4, out)])
    part.finish()


def health_crate() -> None:
    bar = [(x, y) for x in (-0.2, 0.2) for y in (-0.065, 0.065)]
    crate("green", [bar, [(y, x) for x, y in bar]])


def ammo_crate() -> None:
    shell = [(-0.05, -0.19), (0.05, -0.19), (0.05, 0.08), (0.0, 0.21), (-0.05, 0.08)]
    crate("red", [[(x + shift, y) for x, y in shell] for shift in (-0.14, 0.0, 0.14)])


def parachute() -> None:
    """Striped gores, seen from both sides, and the cords to the top of a crate."""
    gores = 12
    profile = [(1.7, 2.75), (1.62, 3.2), (1.28, 3.62), (0.72, 3.9), (0.1, 4.0)]

    def point(gore: float, radius: float, height: float) -> Vector:
        billow = 1.0 if gore % 1 else 0.93
        hem = 0.14 if gore % 1 and height == profile[0][1] else 0.0
        turn = math.tau * gore / gores
        return Vector(
            (radius * billow * math.sin(turn), height + hem, radius * billow * math.cos(turn))
        )

    canopy = Part("canopy")
    for half in range(2 * gores):
        left, right = half / 2, (half + 1) / 2
        for low, high in zip(profile, profile[1:], strict=False):
            quad = [point(left, *low), point(right, *low), point(right, *high), point(left, *high)]
            colour = "paint" if half // 2 % 2 else "cream"
            canopy.face(colour, quad)
            canopy.face(colour, [corner - Vector((0, 0.02, 0)) for corner in quad[::-1]])
    for gore in range(0, gores, 2):
        ends = (point(gore, *profile[0]), point(gore, 0.4, 0.98))
        spread = ((0.012, 0, 0), (-0.006, 0, 0.01), (-0.006, 0, -0.01))
        canopy.solid("dark", [end + Vector(offset) for end in ends for offset in spread])
    canopy.finish()


def ball() -> None:
    """A patch on each corner of an icosahedron."""
    part = Part("ball")
    part.blob("enamel", (0, 0, 0), (0.985, 0.985, 0.985), detail=4)
    golden = (1 + math.sqrt(5)) / 2
    corners = [(0, a, b * golden) for a in SIDES for b in SIDES]
    for turn, colour in enumerate(("red", "blue", "amber")):
        for corner in corners:
            way = Vector(corner[turn:] + corner[:turn]).normalized()
            angles = (0.36, 0.33, 0.2, 0.02)
            path = [way * math.cos(angle) * (0.96 if angle > 0.35 else 1) for angle in angles]
            part.tube(colour, path, [math.sin(angle) for angle in angles], 20)
    part.finish()


def main() -> None:
    clear()
    for name, build in {
        "tank": tank,
        "missile": missile,
        "crate-health": health_crate,
        "crate-ammo": ammo_crate,
        "parachute": parachute,
        "ball": ball,
        "bowling-ball": bowling_ball,
        "pin": pin,
        "flag": flag,
        "tank-light": light_tank,
        "tank-heavy": heavy_tank,
    }.items():
        build()
        export(SOURCE.parent / "models" / f"{name}.glb")


main()
