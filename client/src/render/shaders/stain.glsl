// Darkens the map within a flattened sphere, by taking from the light that reaches it. Red is the darkness, and
// green chooses a soft edge over a ragged one.

#ifdef FRAGMENT

out vec4 share;

void main() {
    vec2 place = lit_place(gl_FragCoord.xy);
    float shape = shape_at(place);
    vec3 offset = (position_at(place, shape) - own_sphere.xyz) * vec3(1.0, 2.0, 1.0) / own_sphere.w;
    vec2 way = normalize(offset.xz + 1e-5);
    vec3 phases = vec3(way, way.x - way.y) * vec3(2.3, 1.9, 1.3) + own_sphere.xyz;
    float range = length(offset) * (1.0 + dot(abs(fract(phases) - 0.5), vec3(0.5)));
    float cover = dot(clamp((vec2(1.0, 0.66) - range) * 50.0, 0.0, 1.0), vec2(0.5));
    float soft = max(1.0 - dot(offset, offset), 0.0);
    cover = mix(cover, min(2.2 * soft * soft, 1.0), own_colour.g);
    share = vec4(part_of(shape) > 1 && part_of(shape) < 128 ? 1.0 - own_colour.r * cover : 1.0);
}

#endif
