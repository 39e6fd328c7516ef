// The light that stays where it is: the baked volumes', and how much of the sun's gets through.

#ifdef FRAGMENT

uniform vec3 skylight;
uniform sampler2DShadow ground_shadows, figure_shadows;
uniform mat4 to_ground_shadows, to_figure_shadows;
uniform float ground_texel, figure_texel, caustics;

vec3 light_around(vec3 position, vec3 normal) {
    return baked_light(position, normal, 0.35 * normal + 0.12 * normalize(eye - position), skylight);
}

// Shadows fade out at the edges of their map.
float shadow_lookup(sampler2DShadow map, vec3 place) {
    vec2 from_middle = abs(place.xy - 0.5);
    place.z = min(place.z, 1.0);
#ifdef SOFT_SHADOWS
    vec2 reach = 0.7 / vec2(textureSize(map, 0));
    float lit = smoothstep(0.6, 3.4, texture(map, place + vec3(reach.x, reach.y, 0.0))
              + texture(map, place + vec3(-reach.x, reach.y, 0.0))
              + texture(map, place + vec3(reach.x, -reach.y, 0.0))
              + texture(map, place + vec3(-reach.x, -reach.y, 0.0)));
#else
    float lit = texture(map, place);
#endif
    return max(lit, clamp(max(from_middle.x, from_middle.y) * 20.0 - 9.0, 0.0, 1.0));
}

// A net of bright lines, where two sets of drifting waves cancel.
float ripples(vec3 position) {
    vec2 place = (position.xz - to_sun.xz / max(to_sun.y, 0.3) * position.y) * 0.55;
    place += 0.9 * sin(place.yx * 0.83 + time * vec2(0.7, 0.9));
    float swell = sin(place.x + time * 0.5) + sin(0.87 * place.y - 0.5 * place.x) + sin(-0.87 * place.y - 0.5 * place.x + time * 0.4);
    return 1.0 + caustics * (1.15 * smoothstep(0.34, 0.08, abs(swell + 0.3)) - 0.3);
}

// 1 in the sun and 0 in shadow. Lookups start a few texels off the surface, or it would shade itself.
float sun_visibility(vec3 position, vec3 normal) {
    float lit = 0.0;
#ifdef SHADOWS
    vec3 away = normal * 2.0 + to_sun * 1.5;
    vec3 in_ground = (to_ground_shadows * vec4(position + away * ground_texel, 1.0)).xyz;
    vec3 in_figures = (to_figure_shadows * vec4(position + away * figure_texel, 1.0)).xyz;
    lit = min(shadow_lookup(ground_shadows, in_ground), shadow_lookup(figure_shadows, in_figures));
#endif
#ifdef CAUSTICS
    lit *= ripples(position);
#endif
    return lit;
}

#endif
