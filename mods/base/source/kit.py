"""Shapes for building models in Blender, in the game's frame: X left, Y up, Z forward."""

import math
from collections.abc import Sequence
from pathlib import Path

import bmesh
import bpy
from mathutils import Matrix, Vector

Point = tuple[float, float, float]

TO_BLENDER = Matrix.Rotation(math.pi / 2, 4, "X")
# Turns a shape that is built along Z to lie along another axis.
ALONG = {
    "x": Matrix.Rotation(math.pi / 2, 4, "Y"),
    "y": Matrix.Rotation(-math.pi / 2, 4, "X"),
    "z": Matrix.Identity(4),
}

# Linear RGB. The game multiplies the material called `paint` by the player's colour.
COLOURS: dict[str, Point] = {
    "paint": (1.0, 1.0, 1.0),
    "steel": (0.16, 0.18, 0.22),
    "dark": (0.045, 0.05, 0.065),
    "rubber": (0.05, 0.048, 0.055),
    "cream": (0.9, 0.85, 0.7),
    "wood": (0.56, 0.3, 0.11),
    "dark wood": (0.3, 0.14, 0.05),
    "red": (0.8, 0.05, 0.03),
    "green": (0.06, 0.6, 0.14),
    "lacquer": (0.22, 0.03, 0.42),
    "amber": (0.95, 0.6, 0.03),
    "lamp": (1.0, 0.9, 0.55),
    "tail lamp": (1.0, 0.1, 0.04),
}
ROUGHNESS = {"paint": 0.3, "steel": 0.45, "lacquer": 0.1}


def material(name: str) -> bpy.types.Material:
    if name not in bpy.data.materials:
        made = bpy.data.materials.new(name)
        made.use_nodes = True
        made.use_backface_culling = True
        inputs = made.node_tree.nodes["Principled BSDF"].inputs
        inputs["Base Color"].default_value = (*COLOURS[name], 1.0)
        inputs["Roughness"].default_value = ROUGHNESS.get(name, 1.0)
        if name.endswith("lamp"):
            inputs["Emission"].default_value = (*COLOURS[name], 1.0)
    return bpy.data.materials[name]


class Part:
    """One object of a model, which turns about its pivot."""

    def __init__(self, name: str, pivot: Point = (0, 0, 0)) -> None:
        self.name = name
        self.pivot = Vector(pivot)
        self.mesh = bmesh.new()
        self.colours: list[str] = []

    def solid(self, colour: str, corners: Sequence[Point], bevel: float = 0.0) -> None:
        """The convex shape around some points."""
        shape = bmesh.new()
        bmesh.ops.convex_hull(shape, input=[shape.verts.new(corner) for corner in corners])
        bmesh.ops.dissolve_limit(shape, angle_limit=0.01, verts=shape.verts, edges=shape.edges)
        if bevel:
            bmesh.ops.bevel(shape, geom=shape.edges[:], offset=bevel, affect="EDGES", profile=0.5)
        bmesh.ops.recalc_face_normals(shape, faces=shape.faces)
        for face in shape.faces:
            self.face(colour, [vertex.co for vertex in face.verts])
        shape.free()

    def box(self, colour: str, centre: Point, size: Point, bevel: float = 0.0) -> None:
        xs, ys, zs = ((at - span / 2, at + span / 2) for at, span in zip(centre, size, strict=True))
        self.solid(colour, [(x, y, z) for x in xs for y in ys for z in zs], bevel)

    def mirrored(self, colour: str, corners: Sequence[Point], bevel: float = 0.0) -> None:
        """The convex shape around some points on the left, and their twins on the right."""
        self.solid(colour, [(x * side, y, z) for x, y, z in corners for side in (1, -1)], bevel)

    def lathe(
        self,
        colour: str,
        origin: Point,
        axis: str,
        profile: Sequence[tuple[float, float]],
        sides: int = 14,
    ) -> None:
        """A closed round shape, from (radius, distance along the axis) pairs in order."""
        place = Matrix.Translation(origin) @ ALONG[axis]
        turns = [math.tau * side / sides for side in range(sides)]
        rings = [
            [place @ Vector((r * math.cos(turn), r * math.sin(turn), along)) for turn in turns]
            for r, along in (profile if profile[0][1] < profile[-1][1] else profile[::-1])
        ]
        self.face(colour, rings[0][::-1])
        self.face(colour, rings[-1])
        for low, high in zip(rings, rings[1:], strict=False):
            for side in range(sides):
                self.face(colour, [low[side - 1], low[side], high[side], high[side - 1]])

    def face(self, colour: str, corners: Sequence[Vector]) -> None:
        """A face whose corners run anticlockwise, seen from outside."""
        if colour not in self.colours:
            self.colours.append(colour)
        places = [TO_BLENDER @ (Vector(corner) - self.pivot) for corner in corners]
        face = self.mesh.faces.new([self.mesh.verts.new(place) for place in places])
        face.material_index = self.colours.index(colour)
        face.smooth = True

    def finish(self) -> None:
        """Adds the part to the scene. Welding lets gentle curves shade smoothly."""
        bmesh.ops.remove_doubles(self.mesh, verts=self.mesh.verts, dist=1e-4)
        data = bpy.data.meshes.new(self.name)
        self.mesh.to_mesh(data)
        data.use_auto_smooth = True
        data.auto_smooth_angle = math.radians(27)
        for colour in self.colours:
            data.materials.append(material(colour))
        made = bpy.data.objects.new(self.name, data)
        made.location = TO_BLENDER @ self.pivot
        bpy.context.scene.collection.objects.link(made)


def clear() -> None:
    for leftover in list(bpy.data.objects):
        bpy.data.objects.remove(leftover)


def export(path: Path) -> None:
    """Writes the scene as binary glTF, and empties it."""
    bpy.ops.export_scene.gltf(filepath=str(path), export_format="GLB", export_texcoords=False)
    clear()


def empty(name: str, place: Point, heading: float = 0.0) -> None:
    """A marker, turned this many degrees to the left of +Z."""
    made = bpy.data.objects.new(name, None)
    made.location = TO_BLENDER @ Vector(place)
    made.rotation_euler = (0, 0, math.radians(heading))
    bpy.context.scene.collection.objects.link(made)
