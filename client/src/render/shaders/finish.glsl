// Turns linear light into display colours, blurring along edges to hide their steps.

#ifdef FRAGMENT

uniform sampler2D picture;
out vec4 colour;

// Leaves colours alone up to a knee, and bends the rest towards white.
vec3 tone_mapped(vec3 light) {
    const float KNEE = 0.75;
    vec3 over = max(light - KNEE, 0.0);
    return min(light, KNEE) + (1.0 - KNEE) * over / (over + 1.0 - KNEE);
}

vec3 srgb(vec3 light) {
    return mix(light * 12.92, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));
}

vec3 light_at(vec2 offset) {
    return textureLod(picture, uv + offset / vec2(textureSize(picture, 0)), 0.0).rgb;
}

float brightness(vec3 light) {
    return sqrt(min(dot(light, vec3(0.3, 0.55, 0.15)), 1.0));
}

vec3 smoothed() {
    float low_left = brightness(light_at(vec2(-0.5, -0.5))), low_right = brightness(light_at(vec2(0.5, -0.5)));
    float high_left = brightness(light_at(vec2(-0.5, 0.5))), high_right = brightness(light_at(vec2(0.5, 0.5)));
    vec2 slope = vec2(low_right + high_right - low_left - high_left, high_left + high_right - low_left - low_right);
    // Where there is no edge, both samples fall on the pixel itself.
    vec2 along = vec2(-slope.y, slope.x) / max(length(slope), 0.12);
    // Steps are longer on an edge that is nearly level or upright.
    along *= 0.55 + 0.6 * abs(abs(along.x) - abs(along.y));
    return 0.5 * (tone_mapped(light_at(along)) + tone_mapped(light_at(-along)));
}

void main() {
#ifndef LOW_QUALITY
    colour = vec4(srgb(smoothed()), 1.0);
#else
    colour = vec4(srgb(tone_mapped(light_at(vec2(0.0)))), 1.0);
#endif
}

#endif
