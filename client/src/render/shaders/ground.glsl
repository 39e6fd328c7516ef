// Sand in bands of colour with wind ripples, and layered rock wherever it is steep.

between vec3 world_position, world_normal;
between vec2 soil_here;

#ifdef VERTEX

in vec3 position, normal;
in vec2 soil;

void main() {
    world_position = position;
    world_normal = normal;
    soil_here = soil;
    gl_Position = world_to_clip * vec4(position, 1.0);
}

#else

uniform sampler2D grain;
uniform float floor_radius;
uniform vec3 crest, hollow, foxhole, cliff, strata;

layout(location = 0) out vec4 colour;
layout(location = 1) out vec2 shape;

vec3 sand(vec4 broad, vec4 fine) {
    float paleness = soil_here.x + 0.16 * broad.b + 0.05 * fine.g;
    float shade = (band(0.22, paleness) + band(0.5, paleness) + band(0.8, paleness)) / 3.0;
    vec3 albedo = mix(hollow, crest, shade);
    float dug = soil_here.y + 0.14 * fine.r;
    albedo = mix(albedo, foxhole, 0.4 * band(0.3, dug) + 0.5 * band(0.58, dug));

    float wave = dot(world_position.xz, vec2(0.8, 0.55)) + 5.0 * broad.g + 0.7 * fine.r;
    float is_near = 1.0 - smoothstep(0.1, 0.35, fwidth(wave));
    float ripple = band(0.0, 0.5 * (broad.r + 0.45 * fine.g) - abs(fract(wave) - 0.5) * 2.0 + 0.08);
    float pebble = band(0.5, fine.a + 0.35 * fine.b);
    return albedo * (1.0 - is_near * max(0.17 * ripple, 0.26 * pebble));
}

vec3 rock(vec4 broad) {
    float layer = world_position.y * 0.62 + 1.1 * broad.r + 0.25 * broad.b;
    float seam = sin(layer * 1.9) + 0.7 * sin(layer * 4.3 + 1.0);
    return mix(cliff * (0.78 + 0.22 * band(-0.8, seam)), strata, band(0.55, seam));
}

void main() {
    vec4 broad = texture(grain, world_position.xz / 70.0);
    vec4 fine = texture(grain, world_position.xz / 9.0);
    vec3 smooth_normal = normalize(world_normal);
    vec3 facet = normalize(cross(dFdx(world_position), dFdy(world_position)));
    float beyond_floor = smoothstep(4.0, 9.0, length(world_position.xz) - floor_radius);
    float is_rock = band(0.27, 1.0 - smooth_normal.y + 0.08 * broad.a + 0.5 * beyond_floor);

    vec3 albedo = mix(sand(broad, fine), rock(broad), is_rock);
    vec3 normal = normalize(mix(smooth_normal, facet, 0.12 * is_rock));
    colour = vec4(hazed(shaded(albedo, vec2(1.0, 0.0), world_position, normal), world_position), 1.0);
    shape = shape_of(0.0);
}

#endif
