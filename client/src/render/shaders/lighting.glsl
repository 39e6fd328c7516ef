// The camera, and cel shading by the sun, the baked light and nearby lights. All light is linear.

uniform mat4 world_to_clip;
uniform vec3 eye, view_forward, view_right, view_up;
uniform vec2 view_extent;
uniform float time;

uniform vec3 to_sun, sunlight, skylight, zenith, horizon;
uniform float haze;
uniform bool shows_light_alone;

uniform samplerCube first_reflection, second_reflection;
uniform vec2 reflection_shares;

uniform sampler2DShadow ground_shadows, figure_shadows;
uniform mat4 to_ground_shadows, to_figure_shadows;
uniform float ground_texel, figure_texel;

const int MAX_LIGHTS = 16;
uniform int light_count;
uniform vec4 light_places[MAX_LIGHTS]; // position and reach
uniform vec3 light_colours[MAX_LIGHTS];

// Shadows fade out at the edges of their map.
float shadow_lookup(sampler2DShadow map, vec3 place) {
    vec2 reach = 0.7 / vec2(textureSize(map, 0)), from_middle = abs(place.xy - 0.5);
    place.z = min(place.z, 1.0);
    float lit = textureLod(map, place + vec3(reach.x, reach.y, 0.0), 0.0)
              + textureLod(map, place + vec3(-reach.x, reach.y, 0.0), 0.0)
              + textureLod(map, place + vec3(reach.x, -reach.y, 0.0), 0.0)
              + textureLod(map, place + vec3(-reach.x, -reach.y, 0.0), 0.0);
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
        vec3 steps = smoothstep(vec3(0.06, 0.22, 0.4), vec3(0.09, 0.25, 0.43), vec3(strength));
        sum += light_colours[index] * dot(steps, vec3(0.12, 0.2, 0.3));
    }
    return sum;
}

vec3 plain_if_asked(vec3 albedo) {
    return shows_light_alone ? vec3(0.5) : albedo;
}

#ifdef FRAGMENT

// 0 below `edge` and 1 above it, blended over about a pixel.
float band(float edge, float value) {
    return clamp((value - edge) / max(fwidth(value), 1e-5) + 0.5, 0.0, 1.0);
}

// The surroundings along `ray`, with a mean brightness of one.
vec3 reflection(vec3 ray, float roughness) {
    float blur = 5.0 * roughness;
    return textureLod(first_reflection, ray, blur).rgb * reflection_shares.x
         + textureLod(second_reflection, ray, blur).rgb * reflection_shares.y
         + (1.0 - reflection_shares.x - reflection_shares.y);
}

// A surface's colour, in all the light that reaches it. `gloss` is its roughness and its metalness. Only
// the sun is cut into bands, since bands would lose the colour of bounced light.
vec3 shaded(vec3 albedo, vec2 gloss, vec3 position, vec3 normal) {
    float facing = dot(normal, to_sun);
    float sun = 0.42 * band(0.14, facing) + 0.27 * band(0.44, facing) + 0.2 * band(0.74, facing);
    vec3 to_eye = normalize(eye - position);
    vec3 around = baked_light(position, normal, 0.35 * normal + 0.12 * to_eye, skylight) + nearby_light(position, normal);
    vec3 colour = plain_if_asked(albedo) * (around + sunlight * sun * sun_visibility(position, normal));
    if (gloss.x < 0.95 && !shows_light_alone) {
        float polish = 1.0 - gloss.x, grazing = pow(1.0 - clamp(dot(normal, to_eye), 0.0, 1.0), 4.0);
        vec3 mirror = polish * mix(vec3(polish * (0.2 + 0.7 * grazing)), albedo + (1.0 - albedo) * grazing, gloss.y);
        // A reflection is only as bright as the light here, so that nothing shines in the dark.
        vec3 seen = reflection(reflect(-to_eye, normal), gloss.x) * dot(around, vec3(1.0 / 3.0));
        colour = colour * (1.0 - max(mirror.g, 0.8 * polish * gloss.y)) + mirror * seen;
    }
    return colour;
}

vec3 hazed(vec3 colour, vec3 position) {
    float range = max(distance(eye, position) - 60.0, 0.0);
    return mix(colour, horizon, 1.0 - exp(-range * haze));
}

// What the outline pass needs to know about this pixel. Parts above zero are always outlined.
vec2 shape_of(float part) {
    return vec2(gl_FragCoord.w, part);
}

#endif
