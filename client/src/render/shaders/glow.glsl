// A halo around a light.

#ifdef VERTEX

void main() {
    place_sprite();
}

#else

out vec4 colour;

void main() {
    float falloff = max(1.0 - length(corner), 0.0);
    colour = vec4(own_colour * falloff * falloff, 0.0);
}

#endif
