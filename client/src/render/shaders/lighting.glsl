// The camera, and cel shading by the sun, the sky and nearby lights. All light is linear.

uniform mat4 world_to_clip;
uniform vec3 eye, view_forward, view_right, view_up;
uniform vec2 view_extent;
uniform float time;

uniform vec3 to_sun, sunlight, skylight, groundlight, zenith, horizon;

uniform sampler2DShadow ground_shadows, figure_shadows;
uniform mat4 to_ground_shadows, to_figure_shadows;
uniform float ground_texel, figure_texel;

const int MAX_LIGHTS = 16;
uniform int light_count;
uniform vec4 light_places[MAX_LIGHTS]; // position and reach
uniform vec3 light_colours[MAX_LIGHTS];
uniform vec4 light_cones[MAX_LIGHTS]; // direction, and the cosine at the beam's edge

#ifdef FRAGMENT

// 0 below `edge` and 1 above it, blended over about a pixel.
float band(float edge, float value) {
    return clamp((value - edge) / max(fwidth(value), 1e-5) + 0.5, 0.0, 1.0);
}

// Shadows fade out at the edges of their map.
float shadow_lookup(sampler2DShadow map, vec3 place) {
    vec2 reach = 0.7 / vec2(textureSize(map, 0)), from_middle = abs(place.xy - 0.5);
    place.z = min(place.z, 1.0);
    float lit = texture(map, place + vec3(reach.x, reach.y, 0.0))
              + texture(map, place + vec3(-reach.x, reach.y, 0.0))
              + texture(map, place + vec3(reach.x, -reach.y, 0.0))
              + texture(map, place + vec3(-reach.x, -reach.y, 0.0));
    return max(smoothstep(1.2, 2.8, lit), smoothstep(0.45, 0.5, max(from_middle.x, from_middle.y)));
}

// 1 in the sun and 0 in shadow. Lookups start a few texels off the surface, or it would shade itself.
float sun_visibility(vec3 position, vec3 normal) {
    vec3 away = normal * 2.0 + to_sun * 1.5;
    vec3 in_ground = (to_ground_shadows * vec4(position + away * ground_texel, 1.0)).xyz;
    vec3 in_figures = (to_figure_shadows * vec4(position + away * figure_texel, 1.0)).xyz;
    return min(shadow_lookup(ground_shadows, in_ground), shadow_lookup(figure_shadows, in_figures));
}

vec3 nearby_light(vec3 position, vec3 normal) {
    vec3 sum = vec3(0.0);
    for (int index = 0; index < light_count; index++) {
        vec3 to_light = light_places[index].xyz - position;
        float range = length(to_light);
        float facing = clamp(0.55 + 0.9 * dot(normal, to_light) / max(range, 0.01), 0.0, 1.0);
        float strength = max(1.0 - range / light_places[index].w, 0.0) * facing;
        strength *= clamp(12.0 * (dot(light_cones[index].xyz, -to_light) / max(range, 0.01) - light_cones[index].w), 0.0, 1.0);
        vec3 steps = smoothstep(vec3(0.06, 0.22, 0.4), vec3(0.09, 0.25, 0.43), vec3(strength));
        sum += light_colours[index] * dot(steps, vec3(0.12, 0.2, 0.3));
    }
    return sum;
}

// All the light that reaches a surface, to be multiplied by the surface's own colour.
vec3 light_on(vec3 position, vec3 normal) {
    float facing = dot(normal, to_sun);
    float sun = 0.42 * band(0.14, facing) + 0.27 * band(0.44, facing) + 0.2 * band(0.74, facing);
    vec3 ambient = mix(groundlight, skylight, 0.62 + 0.38 * normal.y);
    // Walls that face different ways stay apart in the shade.
    ambient *= 1.0 + dot(normal.xz, vec2(0.16, -0.07));
    return ambient + sunlight * sun * sun_visibility(position, normal) + nearby_light(position, normal);
}

vec3 hazed(vec3 colour, vec3 position) {
    float range = max(distance(eye, position) - 60.0, 0.0);
    return mix(colour, horizon, 1.0 - exp(-range / 1900.0));
}

// What the outline pass needs to know about this pixel. Parts above zero are always outlined.
vec2 shape_of(float part) {
    return vec2(gl_FragCoord.w, part);
}

#endif
