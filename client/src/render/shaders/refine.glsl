// Brings the baked light up to full resolution without carrying it over an edge, and adds sharp shadows.

#ifdef FRAGMENT

uniform sampler2D arriving;
uniform vec2 square_size;
out vec4 light;

void main() {
    float shape = shape_at(uv);
    vec2 square = among_squares(), first = floor(square - 0.5) + 0.5;
    // The most alike of the four squares around, and how unlike the least alike is.
    vec3 best = vec3(square, 1e9);
    float worst = 0.0;
    for (int index = 0; index < 4; index++) {
        vec2 other = first + vec2(index & 1, index >> 1);
        float gap = abs(shape_at(lit_place(other)) - shape);
        best = gap < best.z ? vec3(other, gap) : best;
        worst = max(worst, gap);
    }
    vec3 around = texture(arriving, (worst > 0.03 * shape ? best.xy : square) * square_size).rgb;
    light = vec4(around, sun_visibility(position_at(uv, shape), normal_at(uv).xyz));
}

#endif
