// The glow in the air around a light.

#ifdef FRAGMENT

out vec4 colour;

void main() {
    float falloff = max(1.0 - length(corner * 2.0 - 1.0), 0.0);
    colour = vec4(own_colour * falloff * falloff, 0.0);
}

#endif
