"""Makes this map's model: blender -b --factory-startup -P maps/reef-alley/reef_alley.py"""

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
        "plank": (0.62, 0.4, 0.17),
        "pale plank": (0.7, 0.5, 0.25),
        "deck": (0.36, 0.22, 0.1),
        "gutter": (0.03, 0.2, 0.26),
        "rail": (0.75, 0.28, 0.2),
        "sand, out of bounds": (0.62, 0.56, 0.34),
        "collector": (0.04, 0.03, 0.05),
        "coral": (0.85, 0.2, 0.32),
        "sponge": (0.85, 0.5, 0.08),
        "kelp": (0.06, 0.36, 0.2),
    }
)
ROUGHNESS.update({"plank": 0.3, "pale plank": 0.3})

# Half the lane's width, where it ends, a gutter's width, and how far back the approach goes.
LANE, END, GUTTER, APPROACH = 8, 72, 4.6, 34
SIDES = (1, -1)


def lane() -> None:
    solid, boards = Part("Lane-colonly"), Part("Boards-nocol")
    solid.box("plank", (0, -1, END / 2), (2 * LANE, 2, END))
    for board in range(16):
        colour = "plank" if board % 2 else "pale plank"
        boards.box(colour, (board - LANE + 0.5, -1, END / 2), (1, 2, END))
    boards.box("red", (0, 0, 0.3), (2 * LANE, 0.03, 0.6))
    for x in range(-6, 7, 2):
        tip = 24 - abs(x)
        arrow = [(x - 0.4, tip - 2), (x + 0.4, tip - 2), (x, tip)]
        boards.solid("dark wood", [(a, y, b) for a, b in arrow for y in (-0.1, 0.015)])
    solid.finish()
    boards.finish()


def surroundings() -> None:
    part, edge = Part("Alley"), LANE + GUTTER
    part.box("deck", (0, -1, -APPROACH / 2), (2 * edge + 14, 2, APPROACH))
    part.box("rail", (0, 0, -APPROACH - 0.5), (2 * edge + 16, 4, 1), 0.2)
    part.box("sand, out of bounds", (0, -3.5, 25), (170, 1, 220))
    part.box("collector", (0, -2.6, END + 5), (2 * edge, 1, 10))
    part.box("kelp", (0, 3, END + 10.5), (2 * edge + 2, 12, 1))
    part.box("rail", (0, 9.5, END + 2), (2 * edge + 4, 2.4, 18), 0.4)
    for side in SIDES:
        part.box("gutter", ((LANE + GUTTER / 2) * side, -2.2, END / 2), (GUTTER, 1.6, END))
        part.box("rail", ((edge + 0.5) * side, -1.3, END / 2), (1, 3.4, END), 0.2)
        part.box("kelp", ((edge + 0.5) * side, 3, END + 2), (1.2, 12, 17))
        part.box("rail", ((edge + 7.5) * side, 0, -APPROACH / 2), (1, 4, APPROACH), 0.2)
        empty("spawn", (12 * side, 0, -26))
    part.finish()


def reef() -> None:
    part = Part("Reef-nocol")
    for _ in range(70):
        x, z = random.uniform(24, 60) * random.choice(SIDES), random.uniform(-50, 110)
        colour = random.choice(("coral", "sponge", "kelp"))
        for arm in range(random.randint(3, 6)):
            tall, turn = random.uniform(5, 15), arm * 2.4
            foot = (x + 1.8 * math.sin(turn), -3, z + 1.8 * math.cos(turn))
            shape = [(1.1, 0), (0.8, tall * 0.5), (1.25, tall * 0.88), (0.6, tall)]
            part.lathe(colour, foot, "y", shape, 7)
    part.finish()


random.seed(2)
clear()
lane()
surroundings()
reef()
empty("ball", (0, 0, -5))
empty("pins", (0, 0, END - 14))
export(HERE / "reef-alley.glb")
