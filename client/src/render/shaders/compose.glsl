// Multiplies each solid surface by the light that reaches it, and adds its own glow, outlines and fog.

#ifdef FRAGMENT

uniform sampler2D arriving;
uniform vec2 square_size;
out vec4 colour;

void main() {
    float shape = shape_at(uv);
    vec3 albedo = texture(albedos, uv).rgb;
    vec4 glow = texture(glows, uv), light = texture(arriving, among_squares() * square_size);
    #ifndef SUNLESS
    light.rgb += sunlight * (glow.a * light.a);
#endif
    vec3 lit = albedo * albedo * light.rgb + 4.0 * glow.rgb * glow.rgb;
    colour = vec4(fogged(lit * (4.0 * ink_at(uv, shape)), shape), 1.0);
}

#endif
