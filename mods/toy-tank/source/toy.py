"""Makes this mod's model: blender -b --factory-startup -P mods/toy-tank/source/toy.py"""

import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parents[1] / "base/source"))
sys.dont_write_bytecode = True

from finishes import FINISHES, Finish
from kit import Part, clear, export

FINISHES["yellow block"] = Finish((0.95, 0.7, 0.04))
FINISHES["green block"] = Finish((0.1, 0.6, 0.15))

clear()
hull = Part("hull")
hull.box("paint", (0, 1.0, 0), (2.0, 0.9, 4.4), 0.15)
for x, z in ((x, z) for x in (-0.5, 0.5) for z in (-1.6, 1.6)):
    hull.lathe("paint", (x, 0, z), "y", [(0.3, 1.4), (0.3, 1.62)])
hull.finish()
turret = Part("turret", (0, 1.68, 0))
turret.lathe("yellow block", (0, 0, 0), "y", [(0.95, 1.45), (0.95, 2.0), (0.7, 2.4), (0.2, 2.6)])
turret.finish()
barrel = Part("barrel", (0, 1.68, 0))
barrel.lathe("green block", (0, 1.75, 0), "z", [(0.25, 0.5), (0.25, 2.3), (0.5, 2.9)])
barrel.finish()
for hub in ((x, 0.75, z) for x in (-1.25, 1.25) for z in (-1.4, 1.4)):
    wheel = Part("wheel", hub)
    wheel.lathe("red", hub, "x", [(0.75, -0.22), (0.75, 0.22)], 16)
    wheel.box("cream", hub, (0.54, 0.2, 0.8), 0.04)
    wheel.finish()
(HERE.parent / "models").mkdir(exist_ok=True)
export(HERE.parent / "models/tank.glb")
