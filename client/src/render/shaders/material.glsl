// The colour of a map's material, from its textures.

between vec4 uvs_here, tint_here;

#ifdef FRAGMENT

uniform vec4 base_colour;
uniform float cutoff;
uniform sampler2D colour_map;
uniform mat3 colour_placing;
uniform bool colour_set;

vec2 placed(mat3 placing, bool is_second_set) {
    return (placing * vec3(is_second_set ? uvs_here.zw : uvs_here.xy, 1.0)).xy;
}

// One picture can serve as colour and as data, so it is decoded from sRGB here.
vec4 decoded(vec4 texel) {
    return vec4(texel.rgb * (texel.rgb * (texel.rgb * 0.305 + 0.682) + 0.013), texel.a);
}

vec4 own_colour() {
    return clamp(base_colour * tint_here, 0.0, 1.0) * decoded(texture(colour_map, placed(colour_placing, colour_set)));
}

#endif
