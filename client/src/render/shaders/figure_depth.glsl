// A model, for a shadow map.

#ifdef VERTEX

uniform mat4 world_to_clip;
in vec3 position;
in mat4 to_world;

void main() {
    gl_Position = world_to_clip * (to_world * vec4(position, 1.0));
}

#else

void main() {}

#endif
