"""The materials that models and maps are made of, by name. Colours are linear RGB."""

from dataclasses import dataclass

import bpy
from patterns import Pattern

Colour = tuple[float, float, float]


@dataclass
class Finish:
    colour: Colour
    roughness: float = 1.0
    metalness: float = 0.0
    # Multiplies its colour, or its pattern if it has one.
    glow: float = 0.0
    opacity: float = 1.0
    pattern: Pattern | None = None
    # The pattern's width, in metres.
    size: float = 8.0
    is_double_sided: bool = False


# The game multiplies the material called `paint` by the player's colour.
FINISHES = {
    "paint": Finish((1.0, 1.0, 1.0), 0.5),
    "steel": Finish((0.11, 0.13, 0.18), 0.55),
    "dark": Finish((0.045, 0.05, 0.065)),
    "rubber": Finish((0.05, 0.048, 0.055)),
    "cream": Finish((0.9, 0.85, 0.7)),
    "wood": Finish((0.56, 0.3, 0.11)),
    "dark wood": Finish((0.3, 0.14, 0.05)),
    "red": Finish((0.8, 0.05, 0.03)),
    "blue": Finish((0.04, 0.3, 0.9)),
    "green": Finish((0.06, 0.6, 0.14)),
    "lacquer": Finish((0.22, 0.03, 0.42), 0.1),
    "enamel": Finish((0.92, 0.9, 0.84), 0.2),
    "amber": Finish((0.95, 0.6, 0.03)),
    "lamp": Finish((1.0, 0.85, 0.45), glow=2.2),
    "tail lamp": Finish((1.0, 0.08, 0.03), glow=1.8),
    # For shapes that are coloured by their tint, and for those that only collide.
    "plain": Finish((1.0, 1.0, 1.0)),
}


def material(name: str) -> bpy.types.Material:
    if name in bpy.data.materials:
        return bpy.data.materials[name]
    made, finish = bpy.data.materials.new(name), FINISHES[name]
    made.use_nodes = True
    made.use_backface_culling = not finish.is_double_sided
    made.blend_method = "BLEND" if finish.opacity < 1 else "OPAQUE"
    nodes, links = made.node_tree.nodes, made.node_tree.links
    inputs = nodes["Principled BSDF"].inputs
    # What glows brightly would only be bleached by light from elsewhere.
    dimming = 1 / (1 + finish.glow)
    inputs["Base Color"].default_value = (*(part * dimming for part in finish.colour), 1.0)
    inputs["Roughness"].default_value = finish.roughness
    inputs["Metallic"].default_value = finish.metalness
    inputs["Alpha"].default_value = finish.opacity
    if finish.glow:
        inputs["Emission"].default_value = (*finish.colour, 1.0)
        inputs["Emission Strength"].default_value = finish.glow

    def texture(picture: bpy.types.Image, socket: bpy.types.NodeSocket) -> None:
        node = nodes.new("ShaderNodeTexImage")
        node.image = picture
        links.new(node.outputs["Color"], socket)

    if finish.pattern:
        texture(finish.pattern.colour_image(), inputs["Emission" if finish.glow else "Base Color"])
        if normals := finish.pattern.normal_image():
            bump = nodes.new("ShaderNodeNormalMap")
            texture(normals, bump.inputs["Color"])
            links.new(bump.outputs["Normal"], inputs["Normal"])
    return made
