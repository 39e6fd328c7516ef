// Sand in bands of colour with wind ripples, and layered rock wherever it is steep.

between vec3 world_position, world_normal;
between vec4 soil_here; // paleness, digging, rockiness and the strength of ripples
between vec2 waves; // the phases of the ripples and of the rock's layers

#ifdef VERTEX

uniform sampler2D grain;
uniform float floor_radius;
in vec3 position, normal;
in vec2 soil;

void main() {
    vec4 broad = textureLod(grain, position.xz / 70.0, 0.0) - 0.5;
    float beyond_floor = smoothstep(4.0, 9.0, length(position.xz) - floor_radius);
    world_position = position;
    world_normal = normal;
    soil_here = vec4(soil.x + 0.16 * broad.b, soil.y, 1.0 - normal.y + 0.08 * broad.a + 0.5 * beyond_floor, broad.r);
    waves = vec2(dot(position.xz, vec2(0.8, 0.55)) + 5.0 * broad.g, position.y * 0.62 + 1.1 * broad.r + 0.25 * broad.b);
    gl_Position = world_to_clip * vec4(position, 1.0);
}

#else

uniform sampler2D grain;
uniform vec3 crest, hollow, foxhole, cliff, strata;

// Like a sine wave with a period of one, and far cheaper.
float zigzag(float phase) {
    return abs(fract(phase) - 0.5) * 4.0 - 1.0;
}

vec3 sand() {
    vec4 fine = vec4(0.0);
#ifdef FINE_GRAIN
    fine = texture(grain, world_position.xz / 9.0) - 0.5;
#endif
    float is_near = 1.0 - smoothstep(0.1, 0.35, fwidth(waves.x));
    float paleness = soil_here.x + 0.05 * fine.g * is_near;
    vec3 albedo = mix(hollow, crest, (band(0.22, paleness) + band(0.5, paleness) + band(0.8, paleness)) / 3.0);
    float dug = soil_here.y + 0.14 * fine.r * is_near;
    albedo = mix(albedo, foxhole, 0.4 * band(0.3, dug) + 0.5 * band(0.58, dug));

    float ripple = band(0.0, 0.5 * (soil_here.w + 0.45 * fine.g) - 0.5 * zigzag(waves.x + 0.7 * fine.r) - 0.42);
    float pebble = band(0.5, fine.a + 0.35 * fine.b);
    return albedo * (1.0 - is_near * max(0.17 * ripple, 0.26 * pebble));
}

vec3 rock() {
    float seam = 1.2 * zigzag(waves.y * 0.3) + 0.85 * zigzag(waves.y * 0.68 + 0.16);
    return mix(cliff * (0.78 + 0.22 * band(-0.8, seam)), strata, band(0.55, seam));
}

void main() {
    vec3 albedo = mix(sand(), rock(), band(0.27, soil_here.z));
    put(vec4(albedo, 1.0), world_position, normalize(world_normal), 0.0, vec3(0.0), 2.0);
}

#endif
