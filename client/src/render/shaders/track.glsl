// Darkens the ground in the pattern of a tyre.

between vec3 tread; // across, along, and how dark

#ifdef VERTEX

in vec3 position, print;

void main() {
    tread = print;
    gl_Position = world_to_clip * vec4(position, 1.0);
}

#else

out vec4 albedo;

void main() {
    float phase = 3.0 * tread.y + 0.4 * abs(tread.x);
    float lug = clamp((abs(fract(phase) - 0.5) - 0.2) / fwidth(phase) + 0.5, 0.0, 1.0);
    albedo = vec4(vec3(1.0 - 0.5 * tread.z * (0.45 + 0.75 * lug)), 1.0);
}

#endif
