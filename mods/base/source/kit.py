"""Shapes for building models in Blender, in the game's frame: X left, Y up, Z forward."""

import math
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeAlias

import bmesh
import bpy
from finishes import FINISHES, material
from mathutils import Matrix, Vector, noise

Point = tuple[float, float, float]
Shape: TypeAlias = bpy.types.Mesh

TO_BLENDER = Matrix.Rotation(math.pi / 2, 4, "X")
# Turns a shape that is built along Z to lie along another axis.
ALONG = {
    "x": Matrix.Rotation(math.pi / 2, 4, "Y"),
    "y": Matrix.Rotation(-math.pi / 2, 4, "X"),
    "z": Matrix.Identity(4),
}

WHITE: Point = (1.0, 1.0, 1.0)


class Part:
    """One object of a model, which turns about its pivot."""

    def __init__(self, name: str, pivot: Point = (0, 0, 0), crease: float = 27) -> None:
        """Edges that are sharper than `crease` degrees are shaded sharply."""
        self.name = name
        self.pivot = Vector(pivot)
        self.crease = crease
        self.mesh = bmesh.new()
        self.colours: list[str] = []
        self.vertices: dict[tuple[float, ...], bmesh.types.BMVert] = {}
        # These are on vertices because Blender 3.4 exports colours on corners wrongly.
        self.tints = self.mesh.verts.layers.float_color.new("Tint")
        # Multiplies the colour of the faces that are added next, and may depend on the place.
        self.tint: Point | Callable[[Vector], Point] = WHITE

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
        frame = Matrix.Translation(origin) @ ALONG[axis]
        turns = [math.tau * side / sides for side in range(sides)]
        rings = [
            [frame @ Vector((r * math.cos(turn), r * math.sin(turn), along)) for turn in turns]
            for r, along in (profile if profile[0][1] < profile[-1][1] else profile[::-1])
        ]
        self.skin(colour, rings)

    def beam(self, colour: str, start: Point, end: Point, width: float, bevel: float = 0.0) -> None:
        turn = (Vector(end) - Vector(start)).to_track_quat("Z", "Y")
        square = [turn @ Vector((x, y, 0)) * width / 2 for x in (-1, 1) for y in (-1, 1)]
        self.solid(colour, [Vector(at) + corner for at in (start, end) for corner in square], bevel)

    def tube(
        self, colour: str, path: Sequence[Point], radii: Sequence[float], sides: int = 8
    ) -> None:
        """A closed round shape that follows a path."""
        points, rings = [Vector(point) for point in path], []
        across = (points[1] - points[0]).orthogonal()
        for index, (point, radius) in enumerate(zip(points, radii, strict=True)):
            way = (points[min(index + 1, len(points) - 1)] - points[max(index - 1, 0)]).normalized()
            across = (across - across.project(way)).normalized()
            turns = [Matrix.Rotation(math.tau * side / sides, 3, way) for side in range(sides)]
            rings.append([point + turn @ across * radius for turn in turns])
        self.skin(colour, rings)

    def blob(
        self, colour: str, centre: Point, size: Point, lumps: float = 0, detail: int = 2
    ) -> None:
        """A ball with these radii, pushed in and out by noise."""
        shape = bmesh.new()
        bmesh.ops.create_icosphere(shape, subdivisions=detail, radius=1)
        for vertex in shape.verts:
            swell = 1 + lumps * noise.noise(vertex.co * 1.4 + Vector(centre) + Vector(size))
            vertex.co = Vector(centre) + vertex.co * Vector(size) * swell
        for face in shape.faces:
            self.face(colour, [vertex.co for vertex in face.verts])
        shape.free()

    def sheet(self, colour: str, rows: Sequence[Sequence[Point]]) -> None:
        """It faces up if its rows run along Z and follow each other along X."""
        for first, second in zip(rows, rows[1:], strict=False):
            for step in range(len(first) - 1):
                self.face(colour, [first[step], first[step + 1], second[step + 1], second[step]])

    def skin(self, colour: str, rings: Sequence[Sequence[Point]]) -> None:
        self.face(colour, rings[0][::-1])
        self.face(colour, rings[-1])
        self.sheet(colour, [[*ring, ring[0]] for ring in rings])

    def face(self, colour: str, corners: Sequence[Point]) -> None:
        """A face whose corners run anticlockwise, seen from outside."""
        if colour not in self.colours:
            self.colours.append(colour)
        finish = FINISHES[colour]
        points = [Vector(corner) for corner in corners]
        vertices = [
            self.vertex(point, finish.colour if finish.pattern else WHITE) for point in points
        ]
        if len(set(vertices)) < len(vertices) or self.mesh.faces.get(vertices):
            return
        face = self.mesh.faces.new(vertices)
        face.material_index = self.colours.index(colour)
        face.smooth = True
        if finish.pattern:
            # It is projected along whichever axis the face is most turned to.
            face.normal_update()
            across, down = max(zip(map(abs, face.normal), ((2, 1), (0, 1), (0, 2)), strict=True))[1]
            places = self.mesh.loops.layers.uv.verify()
            for loop, point in zip(face.loops, points, strict=True):
                loop[places].uv = (point[across] / finish.size, point[down] / finish.size)

    def vertex(self, point: Vector, colour: Point) -> bmesh.types.BMVert:
        """Faces share those with one place and tint, which lets gentle curves shade smoothly."""
        tint = Vector(self.tint(point) if callable(self.tint) else self.tint) * Vector(colour)
        key = tuple(round(part, 4) for part in (*point, *tint))
        if key not in self.vertices:
            self.vertices[key] = self.mesh.verts.new(TO_BLENDER @ (point - self.pivot))
            self.vertices[key][self.tints] = (*tint, 1)
        return self.vertices[key]

    def shape(self) -> Shape:
        """To `place` any number of times."""
        if all(key[3:] == WHITE for key in self.vertices):
            self.mesh.verts.layers.float_color.remove(self.tints)
        data = bpy.data.meshes.new(self.name)
        self.mesh.to_mesh(data)
        data.use_auto_smooth = True
        data.auto_smooth_angle = math.radians(self.crease)
        if data.color_attributes:
            data.color_attributes.render_color_index = 0
        for colour in self.colours:
            data.materials.append(material(colour))
        return data

    def finish(self, parent: bpy.types.Object | None = None) -> None:
        """Adds the part to the scene."""
        place(self.shape(), self.pivot, parent=parent)


def place(
    shape: Shape,
    at: Point,
    heading: float = 0.0,
    size: float | Point = 1.0,
    lean: float = 0.0,
    parent: bpy.types.Object | None = None,
) -> None:
    """A copy of a shape, turned this many degrees to the left of +Z, and tipped forwards."""
    width, height, length = size if isinstance(size, tuple) else (size, size, size)
    made = add_object(shape.name, shape, at, heading)
    made.scale, made.parent = (width, length, height), parent
    made.rotation_euler.x = math.radians(lean)


def empty(name: str, at: Point = (0, 0, 0), heading: float = 0.0) -> bpy.types.Object:
    """A marker, or a group."""
    return add_object(name, None, at, heading)


def add_object(
    name: str, mesh: bpy.types.Mesh | None, at: Point, heading: float
) -> bpy.types.Object:
    made = bpy.data.objects.new(name, mesh)
    made.location = TO_BLENDER @ Vector(at)
    made.rotation_euler.z = math.radians(heading)
    bpy.context.scene.collection.objects.link(made)
    return made


def clear() -> None:
    for leftover in list(bpy.data.objects):
        bpy.data.objects.remove(leftover)


def export(path: Path) -> None:
    """Writes the scene as binary glTF, and empties it."""
    bpy.ops.export_scene.gltf(filepath=str(path), export_format="GLB")
    clear()
