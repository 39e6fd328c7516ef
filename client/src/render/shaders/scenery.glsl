// A map's model.

#ifdef VERTEX

uniform vec4 base_colour;

in vec3 position, normal;
in vec4 uvs, tint;

void main() {
    world_position = position;
    world_normal = normal;
    place_textures(uvs);
    tint_here = clamp(base_colour * tint, 0.0, 1.0);
    gl_Position = world_to_clip * vec4(position, 1.0);
}

#else

uniform vec3 emission, gloss;
uniform float part;

void main() {
    vec4 albedo = own_colour();
#ifndef DEPTH_ONLY
    vec3 normal = own_normal();
    put(vec4(reflecting(albedo.rgb, normal, gloss), albedo.a), world_position, normal, gloss.z, own_glow(emission), part);
#endif
    cut_out(albedo.a);
}

#endif
