// Puts a finished view on the screen, blurring along edges to hide their steps.

#ifdef FRAGMENT

uniform sampler2D picture, pixels; // the same, blended and not
uniform vec2 pixel_size;
out vec4 colour;

vec3 shown_at(vec2 offset) {
    return texture(picture, uv + offset * pixel_size).rgb;
}

float brightness(vec2 offset) {
    return texture(pixels, uv + offset * pixel_size).a;
}

void main() {
#ifdef SMOOTH_EDGES
    float low_left = brightness(vec2(-1.0, -1.0)), low_right = brightness(vec2(1.0, -1.0));
    float high_left = brightness(vec2(-1.0, 1.0)), high_right = brightness(vec2(1.0, 1.0));
    vec2 slope = vec2(low_right + high_right - low_left - high_left, high_left + high_right - low_left - low_right);
    // Where there is no edge, both samples fall on the pixel itself.
    vec2 along = vec2(-slope.y, slope.x) / max(length(slope), 0.12);
    // Steps are longer on an edge that is nearly level or upright.
    along *= 0.55 + 0.6 * abs(abs(along.x) - abs(along.y));
    colour = vec4(0.5 * (shown_at(along) + shown_at(-along)), 1.0);
#else
    colour = vec4(shown_at(vec2(0.0)), 1.0);
#endif
}

#endif
