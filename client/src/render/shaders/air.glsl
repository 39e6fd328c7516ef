// The sun's colour, and fog.

uniform vec3 sunlight, fog_colour;
uniform float fog_start, fog_distance;

// How much is seen of a thing, by one over its depth.
float clearness(float nearness) {
    float share = nearness * fog_distance, beyond = max(1.0 - nearness * fog_start, 0.0);
    return share * share / (share * share + beyond * (0.6 * share + 0.4 * beyond) + 1e-12);
}

vec3 fogged(vec3 colour, float nearness) {
    return mix(fog_colour, colour, clearness(nearness));
}
