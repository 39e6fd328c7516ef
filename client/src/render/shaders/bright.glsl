// Shrinks the picture to a quarter of its width, and keeps only the light above a threshold.

#ifdef FRAGMENT

uniform sampler2D picture;
uniform float threshold;
out vec4 colour;

// No light blooms more than this, so that a blast never hides what is beside it.
const float BRIGHTEST = 2.0;

vec3 bright(vec2 offset) {
    vec3 light = texture(picture, uv + offset / vec2(textureSize(picture, 0))).rgb;
    float most = max(max(light.r, light.g), max(light.b, 1e-4));
    return light * clamp(most - threshold, 0.0, BRIGHTEST) / most;
}

void main() {
    colour = vec4(0.25 * (bright(vec2(-1.0)) + bright(vec2(1.0)) + bright(vec2(-1.0, 1.0)) + bright(vec2(1.0, -1.0))), 1.0);
}

#endif
