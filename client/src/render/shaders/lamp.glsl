// How much of a moving light's colour arrives at a surface, in soft bands.

float lamp_strength(vec4 sphere, vec3 beam, vec3 position, vec3 normal, float reflectivity) {
    vec3 offset = sphere.xyz - position;
    float range = max(length(offset), 0.01);
    vec3 to_light = offset / range;
    float cone = dot(beam, beam) == 0.0 ? 1.0 : smoothstep(0.76, 0.92, -dot(to_light, beam));
    float facing = dot(normal, to_light), nearness = max(1.0 - range / sphere.w, 0.0) * cone;
    float strength = nearness * clamp(0.6 + 1.1 * facing, 0.0, 1.0);
    vec3 steps = clamp((strength - vec3(0.1, 0.25, 0.42)) * 30.0, 0.0, 1.0);
    // A facet that mirrors the light flashes.
    float glint = reflectivity * smoothstep(0.9, 0.97, dot(normal, normalize(to_light + normalize(eye - position))));
    return 0.45 * strength * strength + dot(steps, vec3(0.06, 0.12, 0.16)) + 2.5 * glint * nearness;
}
