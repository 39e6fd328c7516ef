// Adds one moving light to the light that reaches each pixel.

#ifdef FRAGMENT

out vec4 light;

void main() {
    vec2 place = lit_place(gl_FragCoord.xy);
    vec4 normal = normal_at(place);
    float strength = lamp_strength(own_sphere, own_beam, position_at(place, shape_at(place)), normal.xyz, normal.w);
    light = vec4(own_colour * strength, 0.0);
}

#endif
