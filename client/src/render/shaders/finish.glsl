// Mixes the picture with its glow, corrects its colour, and turns its light into display colours.

#ifdef FRAGMENT

uniform sampler2D picture, glow;
uniform vec3 exposure;
uniform float scene_weight, glow_weight, bleach, saturation, contrast;
out vec4 colour;

// Leaves light alone up to a knee, and bends the rest towards one. Bending all channels by the brightest
// keeps the hue, and letting some of it clip turns it pale.
vec3 tone_mapped(vec3 light) {
    const float KNEE = 0.75;
    float most = max(max(light.r, light.g), max(light.b, KNEE));
    float scale = (most - KNEE * KNEE) / (most * (most + 1.0 - 2.0 * KNEE));
    return min(light * mix(scale, 1.0, 0.5 * bleach), 1.0);
}

// This follows the standard's curve to within two levels, and costs far less than its power.
vec3 srgb(vec3 light) {
    vec3 root = sqrt(light);
    return min(light * 12.92, max(((0.1723 * root - 0.4688) * root + 1.3251) * root - 0.0284, 0.04));
}

void main() {
    vec3 light = texture(picture, uv).rgb * scene_weight;
#ifdef GLOW
    light += texture(glow, uv).rgb * glow_weight;
#endif
    light *= exposure;
    light = max(mix(vec3(dot(light, vec3(0.2126, 0.7152, 0.0722))), light, saturation), 0.0);
    vec3 shown = srgb(tone_mapped(light));
    // An S-curve, which leaves black and white where they are.
    shown = mix(shown, shown * shown * (3.0 - 2.0 * shown), 2.0 * (contrast - 1.0));
    colour = vec4(shown, 1.0);
#ifdef BRIGHTNESS
    colour.a = dot(shown, vec3(0.3, 0.55, 0.15));
#endif
}

#endif
