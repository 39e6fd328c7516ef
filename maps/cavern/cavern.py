"""Makes this map's model: blender -b --factory-startup -P maps/cavern/cavern.py"""

import math
import sys
from pathlib import Path
from random import choice, seed, uniform

HERE = Path(__file__).resolve().parent
sys.path[:0] = [str(HERE), str(HERE.parents[1] / "mods/base/source")]
sys.dont_write_bytecode = True

from collections.abc import Callable

import patterns
from finishes import FINISHES, Finish
from hollow import CHAMBERS, PILLARS, REACH, floor, meet, rockiness, shell
from kit import WHITE, Part, Point, Shape, clear, empty, export, place
from mathutils import Vector
from nature import around, blend, boulder, crystals, land, spike, steps, swell

ROCK: Point = (0.36, 0.33, 0.46)
FINISHES.update(
    {
        "rock": Finish(ROCK, pattern=patterns.stones("crags", 4, 7, 0.35), size=13),
        "dripstone": Finish(ROCK),
        "cave floor": Finish(
            (0.44, 0.38, 0.4), pattern=patterns.stones("cobbles", 7, 7, 0.4), size=12
        ),
        "crystal": Finish((0.55, 0.4, 0.95), 0.1, 0.7),
        "toadstool": Finish((0.1, 0.9, 0.7), glow=1.6),
        "pool": Finish((0.05, 0.3, 0.45), 0.05, 0.5, opacity=0.7),
    }
)
# A glowing crystal's faces come in three tones, or it would have no shape.
TONES = {"pale": (0.16, 1.0), "bright": (0.0, 0.9), "deep": (0.0, 0.36)}
for hue, light in {
    "cyan": (0.05, 0.75, 1.7),
    "rose": (2.1, 0.12, 1.1),
    "lime": (0.25, 1.5, 0.3),
}.items():
    for tone, (whiteness, strength) in TONES.items():
        colour = blend(blend((0, 0, 0), light, 1 / max(light)), WHITE, whiteness)
        FINISHES[f"{tone} {hue} crystal"] = Finish(colour, 0.1, 0.7, glow=strength * max(light))
# The chambers that have none are the dark ones.
GLOWS = ["rose crystal", None, "lime crystal", "rose crystal", None, "lime crystal"]

seed(1)
clear()
DETAIL = empty("Detail-nocol")
SOLID = Part("Cave-colonly")


def grounded(point: Point, rise: float = 0.0) -> Point:
    return (point[0], floor(point[0], point[2]) + rise, point[2])


def post(at: Point, radius: float, height: float) -> None:
    SOLID.lathe("plain", at, "y", [(radius, -2), (radius * 0.8, height)], 7)


def pave(part: Part, colour: str, cell: float) -> None:
    lines = steps(-REACH, REACH, int(2 * REACH / cell))
    for x, far_x in zip(lines, lines[1:], strict=False):
        for z, far_z in zip(lines, lines[1:], strict=False):
            if rockiness(Vector((x + cell / 2, 0, z + cell / 2))) < cell + 1:
                land(part, colour, (x, far_x), (z, far_z), floor)


def cave() -> None:
    walls, ground = Part("Walls", crease=24), Part("Floor")
    walls.tint = lambda at: blend(
        (0.7, 0.8, 1), (1, 0.85, 0.8), 0.5 + swell(at.x + 3 * at.y, at.z, 14)
    )
    shell(walls, "rock", 1.6, 2.2)
    walls.finish(DETAIL)
    ground.tint = lambda at: blend((0.6, 0.75, 0.9), (1, 0.95, 0.85), 0.6 + swell(at.x, at.z, 16))
    pave(ground, "cave floor", 3.2)
    ground.finish(DETAIL)
    shell(SOLID, "plain", 3.4, 0)
    pave(SOLID, "plain", 6.4)


def cluster(colour: str, count: int) -> Shape:
    part = Part(colour, crease=5)
    crystals(
        part, [colour] if colour == "crystal" else [f"{tone} {colour}" for tone in TONES], count, 1
    )
    return part.shape()


def shapes(name: str, build: Callable[[Part], object], crease: float = 27) -> list[Shape]:
    parts = [Part(name, crease=crease) for _ in range(3)]
    for part in parts:
        build(part)
    return [part.shape() for part in parts]


def toadstools(part: Part) -> None:
    for number in range(4):
        foot, tall = around((0, 0, 0), 0.3 * number, number * 0.4), 1.5 - 0.3 * number
        top = around(foot, 0.25, number * 0.4, tall)
        part.tube("cream", [around(foot, 0, 0, -0.2), top], (0.11 * tall, 0.06 * tall), 5)
        cap = [(0.46 * tall, 0), (0.36 * tall, 0.17 * tall), (0.1 * tall, 0.26 * tall)]
        part.lathe("toadstool", top, "y", cap, 7)


def at_the_wall() -> tuple[Vector, float]:
    """Somewhere at the foot of a wall, and the heading away from it."""
    while True:
        start = Vector((uniform(-REACH, REACH), 1.5, uniform(-REACH, REACH)))
        if -5 < rockiness(start) < -1:
            turn = max(steps(0, 1, 12), key=lambda turn: rockiness(Vector(around(start, 2, turn))))
            return Vector(grounded(meet(start, around((0, 0, 0), 1, turn)))), 360 * turn + 180


def growths() -> None:
    rocks = shapes("Boulder", lambda part: boulder(part, "dripstone", (0, 0, 0), 1.1, 1.3))
    spikes = shapes("Spike", lambda part: spike(part, "dripstone", (0, 0, 0), 1, 5), 40)
    dull, caps = [cluster("crystal", 6) for _ in range(2)], shapes("Toadstools", toadstools, 50)
    for kinds, count, sizes, lean in (
        (rocks, 150, (0.7, 1.6), 0),
        (spikes, 90, (0.5, 1.2), 0),
        (dull, 70, (2.5, 6), 18),
    ):
        for _ in range(count):
            at, heading = at_the_wall()
            place(choice(kinds), at, heading + uniform(-30, 30), uniform(*sizes), lean, DETAIL)
    for _ in range(46):
        at, heading = at_the_wall()
        place(choice(caps), around(at, 1.2, heading / 360), heading, uniform(0.8, 1.5), 0, DETAIL)
    for _ in range(900):
        start = (uniform(-REACH, REACH), 4, uniform(-REACH, REACH))
        if rockiness(Vector(start)) < -2 and (roof := meet(start, (0, 1, 0))).y > 10:
            size = uniform(0.4, 1) * min((roof.y - 7) / 5, 1.7)
            place(choice(spikes), around(roof, 0, 0, 0.6), uniform(0, 360), size, 180, DETAIL)


def geodes() -> None:
    cyan = cluster("cyan crystal", 11)
    place(cyan, grounded((0, 0, 0)), 0, 17, 0, DETAIL)
    place(cyan, around(meet((0, 5, 0), (0, 1, 0)), 0, 0, 0.5), 70, 7, 180, DETAIL)
    post(grounded((0, 0, 0)), 4.6, 12)
    for turn in steps(0, 1, 9)[1:]:
        boulder(basin := Part("Rim"), "dripstone", grounded(around((0, 0, 0), 3.6, turn)), 1.5, 1.8)
        basin.finish(DETAIL)
    pool = Part("Pool")
    pool.face(
        "pool",
        [
            around((0, floor(0, 0) + 0.36, 0), 11 + math.sin(19 * turn), turn)
            for turn in steps(0, 1, 36)[1:]
        ],
    )
    pool.finish(DETAIL)
    for centre, _ in PILLARS:
        place(cyan, grounded(around(centre, 2.6, uniform(0, 1))), uniform(0, 360), 4, 0, DETAIL)
    for number, (centre, glow) in enumerate(zip(CHAMBERS, GLOWS, strict=True)):
        shape, outwards = cluster(glow or "crystal", 9), (number + 0.5) / 6
        heart = grounded(around(centre, 3, outwards))
        place(shape, heart, uniform(0, 360), 9.5, 0, DETAIL)
        post(heart, 2.7, 7)
        for aside, rise in ((-0.13, 0), (0.02, 0.5), (0.14, 0.1), (-0.3, 1.4), (0.4, 1.8)):
            at = meet(grounded(centre, 1), around((0, rise, 0), 1, outwards + aside))
            place(shape, at, 360 * (outwards + aside) + 180, uniform(4, 6), 25 + 60 * rise, DETAIL)
        team = ("red", "", "blue", "blue", "", "red")[number]
        empty(f"spawn {team}", grounded(around(centre, -8, outwards)), 360 * outwards + 100)
        empty("drop", grounded(around(centre, 11, outwards + 0.25)))
    for turn in (0.125, 0.375, 0.625, 0.875):
        empty("drop", grounded(around((0, 0, 0), 16, turn)))
    empty("flag red", grounded(around((0, 0, 0), 54, 0)))
    empty("flag blue", grounded(around((0, 0, 0), 54, 0.5)))


def timbers() -> Shape:
    part = Part("Timbers")
    for side in (1, -1):
        part.beam("dark wood", (8 * side, -3, 0), (7.3 * side, 7.4, 0), 1, 0.08)
        part.beam("dark wood", (7.5 * side, 4.6, 0), (4.6 * side, 7.6, 0), 0.7, 0.06)
        part.box("steel", (7.5 * side, 4.6, 0), (1.2, 0.4, 1.2), 0.04)
        part.beam("steel", (7.6 * side, 3, 0), (6.3 * side, 3.8, 0), 0.2)
        part.lathe("steel", (6.3 * side, 3.7, 0), "y", [(0.12, 0), (0.5, 0.4), (0.6, 0.75)], 7)
    part.beam("wood", (-9.5, 7.8, 0), (9.5, 7.8, 0), 1.1, 0.08)
    return part.shape()


def mine() -> None:
    """Timbers with torches in the tunnels, and rails along the ring."""
    frame, rails = timbers(), Part("Rails")
    frames = [(blend(CHAMBERS[n], (0, 0, 0), 0.4), (n + 0.5) / 6) for n in (0, 2, 3, 5)]
    frames += [(blend(CHAMBERS[n], CHAMBERS[n - 1], 0.5), n / 6 + 0.25) for n in range(6)]
    for number, (centre, turn) in enumerate(frames):
        place(frame, grounded(centre), 360 * turn, 1, 0, DETAIL)
        for side in (0.25, -0.25):
            if number in (0, 1, 2, 3, 4, 7) or side > 0:
                empty("effect torch", around(grounded(centre), 6.3, turn + side, 4.5))
    ring = [around((0, 0, 0), 54, turn) for turn in steps(0, 1, 170)]
    for step, sleeper in enumerate(ring[1:], start=1):
        ends = [grounded(around(sleeper, reach, step / 170), -0.14) for reach in (-1.5, 1.5)]
        rails.beam("dark wood", ends[0], ends[1], 0.45)
    for radius in (53.1, 54.9):
        path = [grounded(around((0, 0, 0), radius, turn), 0.1) for turn in steps(0, 1, 85)]
        rails.tube("steel", path, [0.12] * len(path), 4)
    rails.finish(DETAIL)


cave()
growths()
geodes()
mine()
SOLID.finish()
patterns.save_facets(HERE / "facets.png")
export(HERE / "cavern.glb")
