// A map's model, for a shadow map. What is cut out of it lets the sun through.

#ifdef VERTEX

uniform mat4 world_to_clip;
in vec3 position;
in vec4 uvs, tint;

void main() {
    uvs_here = uvs;
    tint_here = tint;
    gl_Position = world_to_clip * vec4(position, 1.0);
}

#else

void main() {
    if (own_colour().a < cutoff) discard;
}

#endif
