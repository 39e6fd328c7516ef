// Starts the light that reaches each pixel: the baked light, and beside it the sun's share.

#ifdef FRAGMENT

out vec4 light;

void main() {
    vec2 place = lit_place(gl_FragCoord.xy);
    vec3 position = position_at(place, shape_at(place)), normal = normal_at(place).xyz;
    light = vec4(light_around(position, normal), sun_visibility(position, normal));
}

#endif
