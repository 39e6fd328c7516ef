// A tank, a crate or the like, with a hard highlight on its paint.

flat between vec4 own_gloss; // and whether it is painted
flat between vec3 own_emission;
flat between vec2 look; // the flash and the part

#ifdef VERTEX


in vec3 position, normal, albedo, emission;
in vec4 gloss, uvs;
in mat4 to_world;
in vec3 paint;
in float flash, part;

void main() {
    world_position = (to_world * vec4(position, 1.0)).xyz;
    world_normal = mat3(to_world) * normal;
    tint_here = vec4(clamp(albedo, 0.0, 1.0) * mix(vec3(1.0), paint, gloss.w), 1.0);
    place_textures(uvs);
    own_gloss = gloss;
    own_emission = emission;
    look = vec2(flash, part);
    gl_Position = world_to_clip * vec4(world_position, 1.0);
}

#else

void main() {
    vec4 albedo = own_colour();
    vec3 normal = own_normal();
    vec3 halfway = normalize(normalize(eye - world_position) + to_sun);
    #ifndef SUNLESS
    albedo.rgb *= 1.0 + 0.3 * own_gloss.w * band(0.955, dot(normal, halfway));
#endif
    vec3 colour = reflecting(albedo.rgb, normal, own_gloss.xyz);
    // A faint flash, such as a shield's, must not give a tank away in the dark.
    float white = max(look.x, 0.0), charred = 1.0 + min(look.x, 0.0);
    colour = colour * (1.0 + 0.96 * look.x) + white * dot(colour, vec3(0.7));
    vec3 glow = own_glow(own_emission) * step(0.5, charred) + 4.0 * max(white - 0.4, 0.0);
    put(vec4(colour, 1.0), world_position, normal, 0.0, glow, look.y);
    cut_out(albedo.a);
}

#endif
