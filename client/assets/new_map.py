"""Makes the model for `treadfall new map`: blender -b --factory-startup -P new_map.py"""

import math
from pathlib import Path

import bpy

Triple = tuple[float, float, float]

COLOURS: dict[str, Triple] = {
    "Grass": (0.2, 0.42, 0.1),
    "Stone": (0.5, 0.46, 0.4),
    "Brick": (0.55, 0.2, 0.11),
    "Leaves": (0.06, 0.25, 0.07),
    "Ice": (0.55, 0.78, 0.88),
    "Gutter": (0.1, 0.2, 0.22),
    "Out of bounds": (0.8, 0.62, 0.12),
    "Collector": (0.12, 0.06, 0.03),
}


def block(name: str, material: str, centre: Triple, size: Triple, tilt: float = 0.0) -> None:
    if material not in bpy.data.materials:
        made = bpy.data.materials.new(material)
        made.diffuse_color = (*COLOURS[material], 1.0)
    bpy.ops.mesh.primitive_cube_add(size=1, location=centre, rotation=(0, tilt, 0))
    bpy.context.object.name = name
    bpy.context.object.scale = size
    bpy.context.object.data.materials.append(bpy.data.materials[material])


def empty(name: str, place: Triple) -> None:
    """An empty that faces the middle of the map."""
    turn = math.atan2(-place[0], place[1])
    bpy.ops.object.empty_add(type="ARROWS", radius=4, location=place, rotation=(0, 0, turn))
    bpy.context.object.name = name


def main() -> None:
    for leftover in list(bpy.data.objects):
        bpy.data.objects.remove(leftover)
    block("Floor", "Grass", (0, 0, -0.5), (110, 80, 1))
    block("Bridge", "Stone", (0, 0, 4.75), (20, 12, 0.5))
    block("Pond", "Ice", (0, 26, -0.48), (22, 14, 1))
    block("Drain", "Collector", (0, -28, -0.48), (10, 10, 1))
    empty("Drop", (0, 0, 5))
    for side in (1, -1):
        block("Ramp", "Stone", (side * 19.9, 0, 2.26), (20.6, 12, 0.5), side * math.atan(0.25))
        block("Pier", "Brick", (side * 9, 0, 2.25), (2, 11, 4.5))
        block("Ditch", "Gutter", (0, side * 43, -0.8), (110, 6, 1))
        block("Wall", "Brick", (0, side * 47, 1), (134, 2, 5))
        block("Fence-colonly", "Stone", (0, side * 47, 9.5), (134, 2, 12))
        block("Verge", "Out of bounds", (side * 61, 0, -0.5), (12, 92, 1))
        empty("Drop", (side * 22, side * 30, 0))
        for row in (1, -1):
            block("Cover", "Brick", (side * 33, row * 20, 1.75), (3, 10, 3.5))
            block("Hedge-nocol", "Leaves", (side * 18, row * 16, 0.6), (6, 1.5, 1.2))
            empty("Spawn", (side * 45, row * 28, 0))
    bpy.ops.export_scene.gltf(filepath=str(Path(__file__).parent / "new-map" / "arena.glb"))


main()
