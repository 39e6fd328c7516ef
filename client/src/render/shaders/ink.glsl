// Inks each pixel that has a model, or a nearer ridge of ground, within one line's width of it.

#ifdef FRAGMENT

uniform sampler2D shapes; // one over the depth, and the part: 0 for ground or sky, below 0 for smoke
uniform float line_width;
out vec4 colour;

// It multiplies what is under it, so that a line never shows in the dark.
const vec3 INK = vec3(0.035, 0.025, 0.04);

// A line lies on whichever side of an edge is farther away, or is not a model at all.
float beside_model(vec2 here, vec2 there) {
    bool is_edge = there.y > 0.0 && there.y != here.y && (there.x > here.x || here.y == 0.0);
    // Far things get paler lines, or they would be nothing but line.
    return is_edge ? clamp(0.45 + there.x * 30.0, 0.0, 1.0) : 0.0;
}

// One over the depth changes evenly across any flat surface, so what is left over is a step.
float behind_ridge(vec2 here, vec2 a, vec2 b) {
    float nearest = max(max(a.x, b.x), 1e-6);
    bool is_ground = a.y == 0.0 && b.y == 0.0 && here.y == 0.0;
    return is_ground ? 0.55 * smoothstep(0.05, 0.2, (a.x + b.x - 2.0 * here.x) / nearest) : 0.0;
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy), last = textureSize(shapes, 0) - 1;
    int straight = int(line_width), slanted = int(line_width * 0.7071 + 0.5);
    ivec2 offsets[4] = ivec2[](ivec2(straight, 0), ivec2(0, straight), ivec2(slanted), ivec2(slanted, -slanted));

    vec2 here = texelFetch(shapes, pixel, 0).xy;
    float ink = 0.0;
    for (int index = 0; index < 4; index++) {
        ivec2 ahead = pixel + offsets[index], behind = pixel - offsets[index];
        ivec2 first = clamp(ahead, ivec2(0), last), second = clamp(behind, ivec2(0), last);
        vec2 a = texelFetch(shapes, first, 0).xy, b = texelFetch(shapes, second, 0).xy;
        ink = max(ink, max(beside_model(here, a), beside_model(here, b)));
        ink = max(ink, first == ahead && second == behind ? behind_ridge(here, a, b) : 0.0);
    }
    if (ink == 0.0) discard;
    colour = vec4(mix(vec3(1.0), INK, ink), 1.0);
}

#endif
