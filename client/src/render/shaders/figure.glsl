// A model in flat colours and a texture, with a hard highlight on its paint.

between vec3 world_position, world_normal;
flat between vec2 own_gloss;
flat between vec4 look; // painted, glows, flash, part

#ifdef VERTEX

in vec3 position, normal, albedo;
in vec2 finish, gloss, uv;
in mat4 to_world;
in vec3 paint;
in float flash, part;

void main() {
    world_position = (to_world * vec4(position, 1.0)).xyz;
    world_normal = mat3(to_world) * normal;
    tint_here = vec4(albedo * mix(vec3(1.0), paint, finish.x), 1.0);
    uvs_here = uv.xyxy;
    own_gloss = gloss;
    look = vec4(finish, flash, part);
    gl_Position = world_to_clip * vec4(world_position, 1.0);
}

#else

layout(location = 0) out vec4 colour;
layout(location = 1) out vec2 shape;

void main() {
    vec4 albedo = tint_here * decoded(texture(colour_map, uvs_here.xy));
    vec3 facet = cross(dFdx(world_position), dFdy(world_position));
    vec3 normal = normalize(world_normal == vec3(0.0) ? facet : gl_FrontFacing ? world_normal : -world_normal);
    vec3 halfway = normalize(normalize(eye - world_position) + to_sun);
    float highlight = 0.1 * look.x * band(0.955, dot(normal, halfway));
    vec3 lit = shaded(albedo.rgb + highlight, own_gloss, world_position, normal);
    lit = mix(lit, albedo.rgb * 1.8, look.y);
    // A faint flash, such as a shield's, must not give a tank away in the dark.
    float white = max(look.z, 0.0);
    lit = mix(lit * (1.0 + 0.96 * look.z) + white * dot(lit, vec3(0.7)), vec3(1.5), white * white * white);
    if (albedo.a < cutoff) discard;
    colour = vec4(hazed(lit, world_position), 1.0);
    shape = shape_of(look.w);
}

#endif
