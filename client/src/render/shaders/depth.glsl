// A shape, for a shadow map.

#ifdef VERTEX

uniform mat4 world_to_clip;
in vec3 position;

#ifdef INSTANCED
in mat4 to_world;
#else
const mat4 to_world = mat4(1.0);
#endif

void main() {
    gl_Position = world_to_clip * (to_world * vec4(position, 1.0));
}

#else

void main() {}

#endif
