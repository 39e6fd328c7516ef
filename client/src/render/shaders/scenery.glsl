// A map's model.

between vec3 world_position, world_normal;

#ifdef VERTEX

in vec3 position, normal;
in vec4 uvs, tint;

void main() {
    world_position = position;
    world_normal = normal;
    uvs_here = uvs;
    tint_here = tint;
    gl_Position = world_to_clip * vec4(position, 1.0);
}

#else

uniform vec3 emission;
uniform vec2 gloss;
uniform float normal_strength;
uniform sampler2D normal_map, emission_map;
uniform mat3 normal_placing, emission_placing;
uniform bool normal_set, emission_set;

layout(location = 0) out vec4 colour;
layout(location = 1) out vec2 shape;

// The texture's axes in the world are found from how both change across the screen, so a model
// needs no tangents.
vec3 bumped(vec3 normal) {
    vec2 uv = placed(normal_placing, normal_set);
    vec3 bump = texture(normal_map, uv).xyz * 2.0 - 1.0;
    vec3 across_x = cross(dFdy(world_position), normal), across_y = cross(normal, dFdx(world_position));
    vec3 right = across_x * dFdx(uv.x) + across_y * dFdy(uv.x);
    vec3 down = across_x * dFdx(uv.y) + across_y * dFdy(uv.y);
    float size = inversesqrt(max(max(dot(right, right), dot(down, down)), 1e-30));
    return normalize((right * bump.x - down * bump.y) * size * normal_strength + normal * max(bump.z, 0.05));
}

void main() {
    vec4 albedo = own_colour();
    vec3 facet = normalize(cross(dFdx(world_position), dFdy(world_position)));
    bool is_flat = dot(world_normal, world_normal) < 0.01;
    vec3 normal = is_flat ? facet : normalize(gl_FrontFacing ? world_normal : -world_normal);
    if (normal_strength != 0.0) normal = bumped(normal);

    vec3 lit = shaded(albedo.rgb, gloss, world_position, normal);
    lit += emission * decoded(texture(emission_map, placed(emission_placing, emission_set))).rgb;
    if (albedo.a < cutoff) discard;
    colour = vec4(hazed(lit, world_position), albedo.a);
    shape = shape_of(0.0);
}

#endif
