// Reads what `solid.glsl` noted. Places are shares of the view.

#ifdef FRAGMENT

uniform sampler2D shapes, albedos, normals, glows;
uniform vec2 pixel_size;
// Light is worked out for one pixel in each square of this side.
uniform float light_step;

// The shape is one over the depth, with the part in its lowest bits. The sky's is zero.
float shape_at(vec2 place) {
    return texture(shapes, place).r;
}

int part_of(float shape) {
    return floatBitsToInt(shape) & 255;
}

vec3 position_at(vec2 place, float shape) {
    return eye + ray_through(place) / max(shape, 1e-4);
}

// With the reflectivity.
vec4 normal_at(vec2 place) {
    vec4 texel = texture(normals, place);
    return vec4(normalize(texel.xyz - 0.5), texel.a);
}

// The middle of the pixel that stands for a square.
vec2 lit_place(vec2 square) {
    return min((floor(square * light_step) + 0.5) * pixel_size, 1.0 - 0.5 * pixel_size);
}

// Where a pixel falls among those squares, whose middles are at the halves.
vec2 among_squares() {
    return (gl_FragCoord.xy - 0.5 - floor(0.5 * light_step)) / light_step + 0.5;
}

#endif
