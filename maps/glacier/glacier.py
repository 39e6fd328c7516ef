"""Makes this map's model: blender -b --factory-startup -P maps/glacier/glacier.py"""

import math
import random
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parents[1] / "mods/base/source"))
sys.dont_write_bytecode = True

from kit import COLOURS, ROUGHNESS, Part, clear, empty, export  # noqa: E402

COLOURS.update(
    {
        "snow": (0.62, 0.7, 0.78),
        "ice": (0.25, 0.55, 0.75),
        "berg": (0.3, 0.56, 0.74),
        "line": (0.06, 0.16, 0.36),
        "blue": (0.04, 0.3, 0.9),
        "collector red": (0.6, 0.04, 0.03),
        "collector blue": (0.03, 0.18, 0.65),
    }
)
ROUGHNESS.update({"ice": 0.12, "berg": 0.35})

# Half the pitch's width and length, how much each corner is cut off, and half a goal's mouth.
WIDTH, LENGTH, CORNER, MOUTH = 38, 60, 20, 13
GOAL_DEPTH, GOAL_HEIGHT = 12, 10

Flat = tuple[float, float]


def wall(part: Part, colour: str, start: Flat, end: Flat, low: float, high: float) -> None:
    """It is thick on the side away from the middle."""
    feet = [(x * out, z * out) for x, z in (start, end) for out in (1.0, 1.04)]
    part.solid(colour, [(x, y, z) for x, z in feet for y in (low, high)])


def pitch() -> None:
    floor, lines = Part("Floor"), Part("Lines-nocol")
    floor.box("snow", (0, -0.5, 0), (2 * WIDTH + 6, 1, 2 * LENGTH + 6))
    floor.lathe("ice", (0, 0, 0), "y", [(14, -0.5), (14, 0.02)], 40)
    lines.lathe("line", (0, 0, 0), "y", [(14.6, -0.5), (14.6, 0.01)], 40)
    for z in (-LENGTH + 16, 0, LENGTH - 16):
        lines.box("line", (0, 0, z), (2 * WIDTH - (10 if z else 0), 0.02, 0.6))
    floor.finish()
    lines.finish()


def end(side: int, team: str) -> None:
    walls, fence, goal = Part(f"Boards {team}"), Part("Fence-colonly"), Part(f"Goal {team}")
    for hand in (1, -1):
        posts = [(WIDTH, 0), (WIDTH, LENGTH - CORNER), (WIDTH - CORNER, LENGTH), (MOUTH, LENGTH)]
        turned = [(x * hand, z * side) for x, z in posts]
        for start, stop in zip(turned, turned[1:], strict=False):
            wall(walls, "berg", start, stop, -1, 3.4)
            wall(walls, team, start, stop, 3.4, 4)
            wall(fence, "snow", start, stop, 4, 40)
        middle = (LENGTH + GOAL_DEPTH / 2) * side
        goal.box(team, ((MOUTH + 0.5) * hand, 4.5, middle), (1, GOAL_HEIGHT + 1, GOAL_DEPTH))
        empty(f"spawn {team}", (13 * hand, 0, 36 * side), 90 + 90 * side)
    wall(fence, "snow", (-MOUTH, LENGTH * side), (MOUTH, LENGTH * side), GOAL_HEIGHT, 40)
    goal.box(team, (0, GOAL_HEIGHT, (LENGTH + 0.5) * side), (2 * MOUTH + 2, 1, 1))
    goal.box("berg", (0, 4.5, (LENGTH + GOAL_DEPTH) * side), (2 * MOUTH + 2, GOAL_HEIGHT + 1, 1))
    goal.box(f"collector {team}", (0, -0.48, (LENGTH + 7) * side), (2 * MOUTH, 1, 10))
    empty(f"flag {team}", (0, 0, 48 * side))
    empty("drop", (26 * side, 0, 0))
    empty("drop", (0, 0, 24 * side))
    for part in (walls, fence, goal):
        part.finish()


def bergs() -> None:
    part = Part("Bergs-nocol")
    part.box("snow", (0, -1.2, 0), (260, 1, 300))
    for step in range(30):
        turn, height = math.tau * step / 30, random.uniform(12, 34)
        x, z = 78 * math.sin(turn), 108 * math.cos(turn)
        ring = [(math.sin(n * 1.05), math.cos(n * 1.05), random.uniform(11, 18)) for n in range(6)]
        waist = [(x + a * r * 0.5, height * 0.7, z + b * r * 0.5) for a, b, r in ring]
        part.solid("berg", [*waist, *((x + a * r, -1, z + b * r) for a, b, r in ring)])
        part.solid("snow", [*waist, (x + random.uniform(-3, 3), height, z)])
    part.finish()


random.seed(1)
clear()
pitch()
end(-1, "red")
end(1, "blue")
bergs()
empty("ball", (0, 0, 0))
export(HERE / "glacier.glb")
